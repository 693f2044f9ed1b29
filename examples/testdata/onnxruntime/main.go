package main

// #cgo LDFLAGS: -lonnxruntime
// void *OrtGetApiBase(void);
import "C"

import (
	"fmt"
	"unsafe"

	"caller/ort"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func main() {
	base := ort.NewOrtApiBaseTable((*ort.OrtApiBase)(C.OrtGetApiBase()), 2)
	api := ort.NewOrtApiTable(must(base.GetAPI(ort.ORT_API_VERSION)), 3)
	status := must(api.CreateStatus(ort.ORT_INVALID_ARGUMENT, &[]byte("ping\x00")[0]))
	message := C.GoString((*C.char)(unsafe.Pointer(must(api.GetErrorMessage(status)))))
	fmt.Printf("code %d, message %s, CreateEnv %t\n", must(api.GetErrorCode(status)), message, api.Has(ort.OrtApiSlotCreateEnv))
}
