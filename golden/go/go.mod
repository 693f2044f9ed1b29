module pier

go 1.23
