module example.com/preview

go 1.26

require github.com/yuin/goldmark v1.8.8
