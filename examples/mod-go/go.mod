module example.com/visits

go 1.23

require pier v0.0.0

// A mod of your own has its bindings in a folder, as piergen new writes them.
replace pier => ../../golden/go
