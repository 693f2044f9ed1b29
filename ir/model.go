package ir

// Model is one of the ways in which platforms lay out C data. Layout is kept for all of them, so that
// one generated file is right everywhere.
type Model int

// The models, in the order of a PerModel.
const (
	LP64      Model = iota // 64-bit Unix.
	LLP64                  // 64-bit Windows: long is 4 bytes.
	ILP32                  // 32-bit Windows and Arm: 8-byte scalars align to 8.
	ILP32I386              // 32-bit x86 Unix: 8-byte scalars align to 4.
)

// Models lists every Model.
var Models = [...]Model{LP64, LLP64, ILP32, ILP32I386}

// PointerSize is the size of a pointer in bytes.
func (m Model) PointerSize() int64 { return pointerWide[m] }

// PerModel is a size, an alignment or an offset in bytes, indexed by Model.
type PerModel [len(Models)]int64

// Uniform is n on every model.
func Uniform(n int64) PerModel { return PerModel{n, n, n, n} }

// IsUniform reports whether all models agree.
func (p PerModel) IsUniform() bool { return p == Uniform(p[LP64]) }

// ByPointerSize gives the figures for 8-byte and 4-byte pointers; ok is false if more than that matters.
func (p PerModel) ByPointerSize() (wide, narrow int64, ok bool) {
	return p[LP64], p[ILP32], p[LP64] == p[LLP64] && p[ILP32] == p[ILP32I386]
}

// Plus adds two figures, model by model.
func (p PerModel) Plus(q PerModel) PerModel {
	for m := range p {
		p[m] += q[m]
	}
	return p
}

// Target is the platform that the header was preprocessed for, and that single figures are given for.
type Target struct {
	OS    string `json:"os"`
	Arch  string `json:"arch"`
	Model Model  `json:"model"`
}

// String gives the target as os/arch.
func (t Target) String() string { return t.OS + "/" + t.Arch }
