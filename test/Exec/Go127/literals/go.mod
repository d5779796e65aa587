module example.com/literals

go 1.27.3
