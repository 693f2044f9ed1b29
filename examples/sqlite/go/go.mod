module example.com/triple

go 1.23
