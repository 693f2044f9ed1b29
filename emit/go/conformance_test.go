package goemit

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/internal/conformance"
	"github.com/piergen/piergen/internal/fixture"
	"github.com/piergen/piergen/internal/toolchain"
	"github.com/piergen/piergen/plan"
)

func driverNames(p *plan.Plan) emit.File {
	n, w := newNames(p), &emit.Writer{}
	w.Line("package main\n\nimport \"driver/pier\"\n\nvar slots = []slot{")
	for _, wrapper := range p.Funcs {
		bytesAsText := slices.ContainsFunc(wrapper.Outputs, func(output *plan.Output) bool { return output.Value.Kind == plan.KindBytes })
		w.Linef("{%q, %q, %t, %t},", n.fieldName(wrapper.Slot.Name), n.safe[&wrapper.Decl], wrapper.Closes() != nil, bytesAsText)
	}
	w.Line("}\n\nvar receivers = []receiver{")
	for _, receiver := range p.Receivers {
		handle := "nil"
		if receiver.Handle != nil {
			handle = "pier." + n.safe[&receiver.Handle.Decl] + "{}"
		}
		w.Linef("{%s, %#v, %#v},", handle,
			emit.Map(receiver.Constructors, func(constructor *plan.Constructor) string { return n.safe[&constructor.Decl] }),
			emit.Map(receiver.Methods, func(method *plan.Method) string { return n.safe[&method.Decl] }))
	}
	w.Line("}\n\nvar getters = map[string][]string{")
	for _, record := range p.Records {
		w.Linef("%q: %#v,", n.safe[&record.Decl], emit.Map(record.Visible(), func(field *plan.Field) string { return n.safe[&field.Decl] }))
	}
	w.Linef("}\n\nvar enums = []any{%s}", emit.Join(emit.Map(p.Enums, func(enum *plan.Enum) string { return "pier." + n.safe[&enum.Decl] + "(0)" })))
	return w.File()
}

func driverFiles(t *testing.T) emit.Files {
	p := fixture.Pier(t)
	bindings, err := Generate(p, emit.Options{Package: "pier"})
	fixture.Must(t, err)
	delete(bindings, ModuleFile)
	files := emit.Files{
		"go.mod":    fixture.Text("module driver\n\ngo 1.24\n"),
		"driver.go": fixture.Text(fixture.Read(t, "testdata", "driver.go")),
		"names.go":  driverNames(p),
	}
	files.Nest("pier", bindings)
	return files
}

func buildDriver(t *testing.T, name string, files emit.Files, env []string, flags ...string) string {
	return filepath.Join(fixture.Built(t, "driver-go-"+name, files, []string{"go", "gcc"}, func(dir string) {
		build := toolchain.Command(t, dir, "go", slices.Concat([]string{"build", "-buildmode=c-shared", "-o", "driver.dll"}, flags)...)
		build.Env = slices.Concat(build.Env, []string{"CGO_ENABLED=1", "CGO_CFLAGS=-O1 -Wall -Werror"}, env)
		toolchain.Output(t, build)
	}), "driver.dll")
}

func TestConformance(t *testing.T) {
	conformance.Run(t, conformance.Native(t, buildDriver(t, "native", driverFiles(t), nil)))
}

func TestConformanceUnderRaceAndCgoCheck(t *testing.T) {
	target := conformance.Linked(t, buildDriver(t, "race", driverFiles(t), []string{"GOEXPERIMENT=cgocheck2"}, "-race", "-buildmode=c-archive"))
	target.Slow = true
	conformance.Run(t, target)
}

func TestConformanceAsA32BitClient(t *testing.T) {
	conformance.NeedNarrow(t)
	target := conformance.Narrow(t, buildDriver(t, "narrow", driverFiles(t), []string{"GOARCH=386"}, "-tags", "pier_client"))
	target.Client = true
	conformance.Run(t, target)
}

func TestConformanceOnWindows(t *testing.T) {
	env := []string{"GOOS=windows", "GOARCH=amd64", "CC=" + toolchain.Need(t, conformance.MinGW)}
	conformance.Run(t, conformance.Windows(t, buildDriver(t, "windows", driverFiles(t), env)))
}

func TestConformanceCatchesFaults(t *testing.T) {
	files := driverFiles(t)
	conformance.Faults{
		DroppedGate:      conformance.Fault{File: "pier/raw_gate.gen.go", Right: "t.size < slot.offset+pgPointerSize", Wrong: "t.size < 16"},
		SwappedArguments: conformance.Fault{File: "pier/safe_calls.gen.go", Right: "SetBlock(dim, x, y,", Wrong: "SetBlock(dim, y, x,"},
		WrongLength:      conformance.Fault{File: "pier/safe_calls.gen.go", Right: "len(entries)/3", Wrong: "len(entries)"},
	}.Apply(t, files)
	conformance.WantCaught(t, conformance.Native(t, buildDriver(t, "faulty", files, nil)))
}
