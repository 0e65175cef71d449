package heartlands

//go:generate go test . -run TestTableIsCurrent -update
