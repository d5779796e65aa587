module goscript/utils

go 1.26
