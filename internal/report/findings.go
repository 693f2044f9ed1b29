package report

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/piergen/piergen/compat"
	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/internal/mdtext"
	"github.com/piergen/piergen/ir"
)

// Formats has the forms in which findings are printed.
var Formats = []string{"text", "json", "markdown", "github"}

// Findings prints the result of a check in one of the Formats.
func Findings(w io.Writer, format string, findings compat.Findings) error {
	var out emit.Writer
	switch format {
	case "json":
		return JSON(w, map[string]any{"ok": len(findings.Failing()) == 0, "findings": append(compat.Findings{}, findings...)})
	case "markdown":
		markdown(&out, findings)
	case "github":
		out.Lines(emit.Map(findings, annotation))
	default:
		out.Lines(emit.Map(findings, Line))
	}
	_, err := io.WriteString(w, out.String())
	return err
}

// Line gives a finding as a message.
func Line(f compat.Finding) string {
	return strings.Join(emit.DocLines(fmt.Sprintf("%s: %s [%s]: %s", f.New, f.Level, f.Rule, sentence(f))), "\n    ")
}

func sentence(f compat.Finding) string {
	text := f.Message
	if f.Old.Line > 0 && f.Level != compat.Compatible {
		text += " (old: " + f.Old.String() + ")"
	}
	if f.Accepted != "" {
		return text + "; accepted, " + f.Accepted
	}
	return strings.TrimSuffix(text+"; "+f.Advice, "; ")
}

var (
	annotationData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	annotationProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

func annotation(f compat.Finding) string {
	kind, place := "notice", "file="+annotationProperty.Replace(filepath.ToSlash(f.New.File))
	if f.Fails() {
		kind = "error"
	} else if f.Level == compat.Warning {
		kind = "warning"
	}
	if f.New.Line > 0 {
		place += fmt.Sprintf(",line=%d,col=%d", f.New.Line, max(f.New.Col, 1))
	}
	return fmt.Sprintf("::%s %s,title=%s::%s", kind, place, f.Rule, annotationData.Replace(sentence(f)))
}

func markdown(out *emit.Writer, findings compat.Findings) {
	switch failing := len(findings.Failing()); {
	case failing > 0:
		out.Linef("## ABI check: %d failing", failing)
	case len(findings) == 0:
		out.Line("## ABI check: no change")
	default:
		out.Line("## ABI check: passed")
	}
	section := func(title, head string, pick func(compat.Finding) bool, row func(compat.Finding) []string) {
		picked := slices.DeleteFunc(slices.Clone(findings), func(f compat.Finding) bool { return !pick(f) })
		if len(picked) > 0 {
			out.Lines([]string{"", "### " + title, "", head, strings.Repeat("| --- ", strings.Count(head, "|")-1) + "|"})
			out.Lines(emit.Map(picked, func(f compat.Finding) string { return "| " + strings.Join(row(f), " | ") + " |" }))
		}
	}
	place := func(pos ir.Pos) string { return mdtext.CodeCell(pos.String()) }
	section("Failing", "| Rule | Change | Old | New | What to do |", compat.Finding.Fails, func(f compat.Finding) []string {
		return []string{mdtext.CodeCell(f.Rule), mdtext.Cell(f.Message), place(f.Old), place(f.New), mdtext.Cell(f.Advice)}
	})
	section("New slots", "| Slot | Ordinal | Needs a size of | Doc |", func(f compat.Finding) bool { return f.Slot != nil }, func(f compat.Finding) []string {
		return []string{mdtext.CodeCell(f.Slot.Name), fmt.Sprint(f.Slot.Ordinal), fmt.Sprint(f.Slot.MinStructSize), mdtext.Cell(f.Slot.Doc)}
	})
	section("Other changes", "| Rule | Change | Where | Remark |", func(f compat.Finding) bool { return !f.Fails() && f.Slot == nil }, func(f compat.Finding) []string {
		return []string{mdtext.CodeCell(f.Rule), mdtext.Cell(f.Message), place(f.New), mdtext.Cell(cmp.Or(f.Accepted, f.Advice))}
	})
}
