package plan

import (
	"fmt"
	"slices"

	"github.com/piergen/piergen/ir"
)

// source is the place of a key in a profile.
type source struct {
	pos     ir.Pos
	builtIn bool
}

func (b *builder) at(path ...string) source {
	pos, builtIn := b.layers.Find(path...)
	return source{pos, builtIn}
}

// problem is why something cannot be planned.
type problem struct {
	message string
	// entry is set if a profile's entry does not fit. Otherwise the types alone do not say enough.
	entry *source
	// advice has the lines of TOML that would help.
	advice []string
}

func misfit(entry source, format string, args ...any) *problem {
	return &problem{message: fmt.Sprintf(format, args...), entry: &entry}
}

func unsound(format string, args ...any) *problem {
	return &problem{message: fmt.Sprintf(format, args...)}
}

func (p *problem) advise(format string, args ...any) *problem {
	p.advice = append(p.advice, fmt.Sprintf(format, args...))
	return p
}

// isUsers reports whether the problem is a mistake in the user's own profile.
func (p *problem) isUsers() bool { return p.entry != nil && !p.entry.builtIn }

// report makes the user's mistake an error, and a built-in profile's a warning.
func (b *builder) report(p *problem) {
	if !p.isUsers() {
		b.warnings = append(b.warnings, ir.Warningf(p.entry.pos, "%s; the built-in profile does not fit this header here, so that part is left out", p.message))
		return
	}
	if diagnostic := ir.Errorf(p.entry.pos, "%s", p.message); !slices.Contains(b.errors, diagnostic) {
		b.errors = append(b.errors, diagnostic)
	}
}

// missing reports a name that the header lacks, which is no mistake in a built-in profile.
func (b *builder) missing(entry source, what, name string) {
	if !entry.builtIn {
		b.report(misfit(entry, "the header has no %s %s; check the spelling", what, name))
	}
}

// checkChoice lets an empty value pass.
func checkChoice(entry source, key, value string, choices ...string) *problem {
	if value == "" || slices.Contains(choices, value) {
		return nil
	}
	return misfit(entry, "%s cannot be %q; use one of %q", key, value, choices)
}
