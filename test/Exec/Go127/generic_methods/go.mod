module example.com/generic_methods

go 1.27.3
