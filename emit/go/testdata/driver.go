// The conformance suite's driver. It calls by reflection, so only the lists of names are generated.
package main

/*
#include <stddef.h>
#include <stdint.h>
typedef const unsigned char *note_fn(const unsigned char *, size_t, size_t *);
static inline const unsigned char *send_note(uintptr_t note, const unsigned char *bytes, size_t len, size_t *answer_len) {
    return ((note_fn *)note)(bytes, len, answer_len);
}
*/
import "C"

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"reflect"
	"runtime"
	"sync"
	"sync/atomic"
	"time"
	"unsafe"

	"driver/pier"
)

const (
	noHandle = 11
	thrown   = 12
)

var (
	host                   atomic.Pointer[pier.Host]
	note                   atomic.Uintptr
	unreleased, silentRuns atomic.Int64
	armed                  [4]atomic.Int64

	lock       sync.Mutex
	open       = map[reflect.Type][]reflect.Value{}
	lastClosed = map[reflect.Type]reflect.Value{}
)

type mod struct{}

func init() { pier.Register(mod{}) }

func step(i int) error {
	switch armed[i].Swap(0) {
	case 1:
		panic("Boom")
	case 3:
		return errors.New("Boom")
	}
	return nil
}

func (mod) Load(h *pier.Host) error {
	host.Store(h)
	clear(open)
	return step(0)
}
func (mod) Enable(*pier.Host) error  { return step(1) }
func (mod) Disable(*pier.Host) error { return step(2) }
func (mod) Unload(*pier.Host) error  { return step(3) }

// reader gives zeros once it is exhausted.
type reader struct{ rest []byte }

func (r *reader) int() int64 {
	if len(r.rest) == 0 {
		return 0
	}
	value := binary.LittleEndian.Uint64(r.rest[1:])
	r.rest = r.rest[9:]
	return int64(value)
}

// text is on the heap, where cgocheck sees it.
func (r *reader) text() string {
	length := r.int()
	text := string(r.rest[:length])
	r.rest = r.rest[length:]
	return text
}

func (r *reader) get(t reflect.Type) reflect.Value {
	v := reflect.New(t).Elem()
	switch {
	case v.CanInt():
		v.SetInt(r.int())
	case v.CanUint():
		v.SetUint(uint64(r.int()))
	case v.CanFloat():
		v.SetFloat(math.Float64frombits(uint64(r.int())))
	case t.Kind() == reflect.Bool:
		v.SetBool(r.int() != 0)
	case t.Kind() == reflect.String:
		v.SetString(r.text())
	case t.Kind() == reflect.Slice && len(r.rest) > 0 && r.rest[0] == 's':
		v.SetBytes([]byte(r.text()))
	case t.Kind() == reflect.Slice:
		for range r.int() {
			v = reflect.Append(v, r.get(t.Elem()))
		}
	case t.Kind() == reflect.Struct:
		for i := range t.NumField() {
			if t.Field(i).IsExported() {
				v.Field(i).Set(r.get(t.Field(i).Type))
			}
		}
	case t.Kind() == reflect.Func:
		if id := r.int(); id >= 0 {
			v = closure(t, id)
		}
	default:
		*(*uintptr)(v.Addr().UnsafePointer()) = uintptr(r.int())
	}
	return v
}

type writer struct {
	data []byte
	// bytesAsText says that a []byte is one string, and not a list.
	bytesAsText bool
}

func (w *writer) word(tag byte, word uint64) {
	w.data = binary.LittleEndian.AppendUint64(append(w.data, tag), word)
}

func (w *writer) int(value int64) { w.word('i', uint64(value)) }

func (w *writer) text(text string) {
	w.word('s', uint64(len(text)))
	w.data = append(w.data, text...)
}

func (w *writer) put(v reflect.Value) {
	switch t := v.Type(); {
	case v.CanInt():
		w.int(v.Int())
	case v.CanUint():
		w.int(int64(v.Uint()))
	case v.CanFloat():
		w.word('f', math.Float64bits(v.Float()))
	case t.Kind() == reflect.Bool:
		w.int(map[bool]int64{true: 1}[v.Bool()])
	case t.Kind() == reflect.String:
		w.text(v.String())
	case t == reflect.TypeFor[[]byte]() && w.bytesAsText:
		w.text(string(v.Bytes()))
	case t.Kind() == reflect.Slice:
		w.int(int64(v.Len()))
		for i := range v.Len() {
			w.put(v.Index(i))
		}
	case isOwned(t):
		lock.Lock()
		defer lock.Unlock()
		open[t] = append(open[t], v)
	case t.Kind() == reflect.Struct:
		for i := range t.NumField() {
			if t.Field(i).IsExported() {
				w.put(v.Field(i))
			}
		}
	default:
		w.int(int64(v.Pointer()))
	}
}

func (w *writer) outcome(result reflect.Value) bool {
	err, _ := result.Interface().(error)
	causes := []error{nil, pier.ErrHostTooOld, pier.ErrAbsent, pier.ErrRefused, pier.ErrNoAnswer, nil, pier.ErrWrongThread, pier.ErrUnloaded, pier.ErrClosed, pier.ErrInvalid}
	for i, cause := range causes {
		if errors.Is(err, cause) {
			w.int(int64(i))
			return err == nil
		}
	}
	w.int(5)
	w.put(reflect.ValueOf(err).Elem().FieldByName("Code"))
	w.put(reflect.ValueOf(err).Elem().FieldByName("Text"))
	return false
}

func (w *writer) send() *reader {
	length := new(C.size_t)
	answer := C.send_note(C.uintptr_t(note.Load()), (*C.uchar)(&w.data[0]), C.size_t(len(w.data)), length)
	return &reader{C.GoBytes(unsafe.Pointer(answer), C.int(*length))}
}

func isOwned(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && t.NumField() == 1 && t.Field(0).Name == "owned"
}

//go:noinline
func deepen(levels int) byte {
	var frame [1024]byte
	if levels > 0 {
		frame[levels] = deepen(levels - 1)
	}
	return frame[levels]
}

type token struct {
	id int64
	_  *byte // Keeps it out of the tiny allocator, which frees in groups.
}

func closure(t reflect.Type, id int64) reflect.Value {
	own := &token{id: id}
	unreleased.Add(1)
	runtime.AddCleanup(own, func(int) { unreleased.Add(-1) }, 0)
	return reflect.MakeFunc(t, func(args []reflect.Value) (results []reflect.Value) {
		answer := &reader{}
		if own.id == 0 {
			silentRuns.Add(1)
		} else {
			answer = report(own.id, args).send()
		}
		switch answer.int() {
		case 1:
			panic("Boom")
		case 2:
			deepen(500)
		}
		for _, arg := range args {
			act(arg, answer)
		}
		if t.NumOut() == 1 {
			results = append(results, answer.get(t.Out(0)))
		}
		return results
	})
}

func report(id int64, args []reflect.Value) *writer {
	w := &writer{}
	w.int(id)
	for _, arg := range args {
		if arg.Kind() == reflect.Pointer {
			for _, getter := range getters[arg.Type().Elem().Name()] {
				if results := arg.MethodByName(getter).Call(nil); w.outcome(append(results, reflect.Zero(reflect.TypeFor[error]()))[1]) {
					w.put(results[0])
				}
			}
		} else if arg.Kind() != reflect.Func {
			w.put(arg)
		}
	}
	return w
}

func act(arg reflect.Value, answer *reader) {
	if arg.Kind() == reflect.Func {
		for range answer.int() {
			arg.Call([]reflect.Value{answer.get(arg.Type().In(0))})
		}
	} else if arg.Kind() == reflect.Pointer {
		for _, getter := range getters[arg.Type().Elem().Name()] {
			if setter := arg.MethodByName("Set" + getter); setter.IsValid() {
				setter.Call([]reflect.Value{answer.get(setter.Type().In(0))})
			} else if buffer, ok := arg.MethodByName(getter).Call(nil)[0].Interface().([]uint16); ok {
				for i := range buffer {
					buffer[i] = uint16(i%100 + 7)
				}
			}
		}
	}
}

func takeHandle(t reflect.Type, which int64, closes bool) (handle reflect.Value) {
	lock.Lock()
	defer lock.Unlock()
	if which == 1 {
		return lastClosed[t]
	}
	if last := len(open[t]) - 1; last >= 0 {
		if handle = open[t][last]; closes {
			open[t], lastClosed[t] = open[t][:last], handle
		}
	}
	return handle
}

func call(function reflect.Value, safe, closes bool, in *reader, out *writer) {
	defer func() {
		if cause := recover(); cause == "Boom" {
			out.int(thrown)
		} else if cause != nil {
			panic(cause)
		}
	}()
	var args, inOut []reflect.Value
	for i := range function.Type().NumIn() {
		switch t := function.Type().In(i); {
		case isOwned(t):
			if args = append(args, takeHandle(t, in.int(), closes)); !args[i].IsValid() {
				out.int(noHandle)
				return
			}
		case safe && t.Kind() == reflect.Pointer:
			inOut = append(inOut, in.get(t.Elem()))
			args = append(args, inOut[len(inOut)-1].Addr())
		default:
			args = append(args, in.get(t))
		}
	}
	results := function.Call(args)
	if last := len(results) - 1; out.outcome(results[last]) {
		inOut = append(results[:last], inOut...)
	}
	for _, result := range inOut {
		out.put(result)
	}
}

func callSlot(table pier.PierApiTable, layer, ordinal int64, in *reader, out *writer) {
	slot := slots[ordinal]
	if out.bytesAsText = slot.bytesAsText; layer == 1 {
		call(reflect.ValueOf(table).MethodByName(slot.raw), false, false, in, out)
	} else {
		call(reflect.ValueOf(host.Load()).MethodByName(slot.safe), true, slot.closes, in, out)
	}
}

func outcomeOf(table pier.PierApiTable, layer, ordinal int64) int64 {
	out := &writer{}
	callSlot(table, layer, ordinal, &reader{}, out)
	return (&reader{out.data}).int()
}

func callMethod(in *reader, out *writer) {
	receiver, constructor, method := receivers[in.int()], in.int(), in.int()
	var self reflect.Value
	if receiver.handle != nil {
		self = takeHandle(reflect.TypeOf(receiver.handle), 0, false)
	} else {
		construct := reflect.ValueOf(host.Load()).MethodByName(receiver.constructors[constructor])
		var args []reflect.Value
		for i := range construct.Type().NumIn() {
			args = append(args, in.get(construct.Type().In(i)))
		}
		self = construct.Call(args)[0]
	}
	call(self.MethodByName(receiver.methods[method]), true, false, in, out)
}

func stats(out *writer) {
	live := host.Load().LiveCallbacks()
	for tries := 0; tries < 200 && (tries < 2 || live == 0 && unreleased.Load() != 0); tries++ {
		runtime.GC()
		time.Sleep(time.Duration(tries) * time.Millisecond)
	}
	out.int(int64(live))
	out.int(unreleased.Load())
	out.int(silentRuns.Load())
}

//export piergen_drive
func piergen_drive(api unsafe.Pointer, _, noteFn C.uintptr_t, request unsafe.Pointer, length C.size_t) {
	note.Store(uintptr(noteFn))
	in, out := &reader{C.GoBytes(request, C.int(length))}, &writer{}
	table := pier.NewPierApiTable((*pier.PierApi)(api))
	out.int(-1)
	switch op := in.int(); op {
	case 0, 1:
		callSlot(table, op, in.int(), in, out)
	case 2:
		callMethod(in, out)
	case 3:
		stats(out)
	case 4:
		layer := in.int()
		for ordinal := range slots {
			out.int(outcomeOf(table, layer, int64(ordinal)))
		}
	case 5:
		count, pair, succeeded := in.int(), [2]int64{in.int(), in.int()}, int64(0)
		for i := range 2 * count {
			succeeded += 1 - min(outcomeOf(table, 0, pair[i%2]), 1)
		}
		out.int(succeeded)
	case 6:
		out.text(fmt.Sprint(in.get(reflect.TypeOf(enums[in.int()])).Interface()))
	case 7:
		armed[in.int()].Store(in.int())
	}
	out.send()
}

type slot struct {
	raw, safe           string
	closes, bytesAsText bool
}

type receiver struct {
	handle                any
	constructors, methods []string
}

func main() {}
