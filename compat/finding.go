package compat

import (
	"fmt"
	"slices"
	"strings"

	"github.com/piergen/piergen/ir"
	"github.com/piergen/piergen/profile"
)

// Finding is one change, or one breach of a rule.
type Finding struct {
	Rule  string `json:"rule"`
	Level Level  `json:"level"`
	// Name is the declaration, as Struct.member for a member.
	Name    string `json:"name"`
	Message string `json:"message"`
	Advice  string `json:"advice,omitempty"`
	// Old and New are where it is on each side, or else where what holds it is. Lint has no Old.
	Old ir.Pos `json:"old,omitzero"`
	New ir.Pos `json:"new"`
	// Accepted says why it does not fail: a waiver, or a new version.
	Accepted string `json:"accepted,omitempty"`
	// Slot is set for an appended slot.
	Slot *ir.Slot `json:"slot,omitempty"`
}

// Found makes a finding of the rule.
func (r *Rule) Found(name string, older, newer ir.Pos, format string, args ...any) Finding {
	return Finding{Rule: r.ID, Level: r.Level, Name: name, Message: fmt.Sprintf(format, args...), Advice: r.Advice, Old: older, New: newer}
}

func (f Finding) breaks() bool { return f.Level == Break || f.Level == Source }

// Fails reports whether the finding makes the check fail.
func (f Finding) Fails() bool { return f.Accepted == "" && (f.breaks() || f.Level == Error) }

// Findings is the result of a check.
type Findings []Finding

// Failing gives those that fail.
func (list Findings) Failing() Findings {
	return slices.DeleteFunc(slices.Clone(list), func(f Finding) bool { return !f.Fails() })
}

// Waive accepts the findings that the waivers name. A member may be named without its struct.
func (list Findings) Waive(waivers []profile.Waiver) {
	for i, finding := range list {
		for _, waiver := range waivers {
			if waiver.Rule == finding.Rule && (waiver.Name == finding.Name || strings.HasSuffix(finding.Name, "."+waiver.Name)) {
				list[i].Accepted = "waived: " + waiver.Reason
			}
		}
	}
}

// CheckWaivers refuses a waiver that could never apply, or that gives no reason.
func CheckWaivers(waivers []profile.Waiver) error {
	var failures ir.Diagnostics
	for _, waiver := range waivers {
		switch {
		case !slices.ContainsFunc(slices.Concat(DiffRules, LintRules), func(r *Rule) bool { return r.ID == waiver.Rule }):
			failures = append(failures, ir.Errorf(waiver.Pos, "there is no rule %q; copy the id from the finding", waiver.Rule))
		case waiver.Name == "" || strings.TrimSpace(waiver.Reason) == "":
			failures = append(failures, ir.Errorf(waiver.Pos, "a waiver needs a name and a reason; add what is missing"))
		}
	}
	return failures.Err()
}
