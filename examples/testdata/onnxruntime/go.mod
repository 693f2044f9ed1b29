module caller

go 1.23
