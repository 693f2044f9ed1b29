package profile

import (
	"reflect"
	"slices"

	"github.com/piergen/piergen/ir"
)

// Layer is one file's profile.
type Layer struct {
	*Config
	// BuiltIn marks a profile that applies by itself to older and newer headers, so what it names may be missing.
	BuiltIn bool
}

// Layers has the profiles that apply, each extending those before it.
type Layers []Layer

// Merged lays the profiles over each other, key by key. Groups and lists of patterns and words add up.
func (l Layers) Merged() *Profile {
	merged := &Profile{}
	for _, layer := range l {
		before := *merged
		Overlay(merged, layer.Profile)
		merged.Groups = slices.Concat(before.Groups, layer.Groups)
		merged.Initialisms = slices.Concat(before.Initialisms, layer.Initialisms)
		merged.Sinks = slices.Concat(before.Sinks, layer.Sinks)
		merged.Outputs = slices.Concat(before.Outputs, layer.Outputs)
	}
	return merged
}

// Find gives the place of the key at path in the last layer that has it, and whether that is built in.
// If none has it, the key above it is tried.
func (l Layers) Find(path ...string) (pos ir.Pos, builtIn bool) {
	for ; len(path) > 0; path = path[:len(path)-1] {
		for _, layer := range slices.Backward(l) {
			if layer.Where.Has(path...) {
				return layer.Where.Of(path...), layer.BuiltIn
			}
		}
	}
	return ir.Pos{}, true
}

// Overlay sets in base each key that is set in top. It changes no map that base shares with another value.
func Overlay[T any](base *T, top T) { overlay(reflect.ValueOf(base).Elem(), reflect.ValueOf(top)) }

func overlay(base, top reflect.Value) {
	switch {
	case top.IsZero():
	case top.Kind() == reflect.Struct:
		for i := range top.NumField() {
			overlay(base.Field(i), top.Field(i))
		}
	case top.Kind() == reflect.Map:
		merged := reflect.MakeMap(top.Type())
		for key, value := range base.Seq2() {
			merged.SetMapIndex(key, value)
		}
		for key, value := range top.Seq2() {
			entry := reflect.New(value.Type()).Elem()
			if earlier := merged.MapIndex(key); earlier.IsValid() && entry.Kind() == reflect.Struct {
				entry.Set(earlier)
			}
			overlay(entry, value)
			merged.SetMapIndex(key, entry)
		}
		base.Set(merged)
	default:
		base.Set(top)
	}
}
