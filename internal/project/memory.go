package project

import (
	"runtime/metrics"
	"sync/atomic"
	"time"

	"github.com/piergen/piergen/cparse"
	"github.com/piergen/piergen/internal/textfile"
	"github.com/piergen/piergen/ir"
)

// A parse may grow the heap by so much, and by so much more for each byte that it has read.
const (
	memoryAllowance = 128 << 20
	memoryPerByte   = 1000
)

func heapSize() int64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}

// parseWithinMemory gives up on macros that double the length of one token, since cc limits only the number
// of tokens. cc cannot be stopped, so after that error the process must end.
func parseWithinMemory(sources []cparse.Source, options cparse.Options) (*ir.Header, ir.Diagnostics, error) {
	var limit atomic.Int64
	limit.Store(heapSize() + memoryAllowance)
	for _, source := range sources {
		limit.Add(memoryPerByte * int64(len(source.Text)))
	}
	read := options.ReadFile
	if read == nil {
		read = textfile.Read
	}
	options.ReadFile = func(path string) (string, error) {
		text, err := read(path)
		limit.Add(memoryPerByte * int64(len(text)))
		return text, err
	}
	var header *ir.Header
	var warnings ir.Diagnostics
	done := make(chan error, 1)
	go func() {
		var err error
		header, warnings, err = cparse.Parse(sources, options)
		done <- err
	}()
	for {
		select {
		case err := <-done:
			return header, warnings, err
		case <-time.After(10 * time.Millisecond):
			if heapSize() > limit.Load() {
				return nil, nil, ir.Errorf(ir.Pos{File: sources[0].Name}, "macro expansion is over its limit of memory; look for macros that multiply each other, as nested # or ## does")
			}
		}
	}
}
