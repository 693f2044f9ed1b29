package compat

import (
	"cmp"
	"fmt"
	"slices"
)

// versions lets breaks pass if, and only if, the version and the minimum moved to one higher number.
func (d *differ) versions() {
	older, newer := d.older.Version, d.newer.Version
	if older == nil {
		return
	}
	name := cmp.Or(older.Name, "version")
	if newer == nil {
		d.add(versionUneven, name, older.Pos, d.newer.start(), "the version was %s and is gone", older.Value)
		return
	}
	name = cmp.Or(newer.Name, name)
	step, minimum := number(newer).Cmp(number(older)), d.newer.Min
	minMoved := minimum != nil && d.older.Min != nil && number(minimum).Cmp(number(d.older.Min)) != 0
	minGone := minimum == nil && d.older.Min != nil && d.newer.shows == everything
	even := !minGone && (minimum == nil || number(minimum).Cmp(number(newer)) == 0)
	broken, partial := slices.ContainsFunc(d.findings, Finding.breaks), max(d.older.shows, d.newer.shows) != everything
	switch {
	case step == 0 && !minMoved && !minGone:
		if slices.ContainsFunc(d.findings, func(f Finding) bool { return f.Level == Break && f.Fails() }) {
			d.add(versionUnmoved, name, older.Pos, newer.Pos, "the ABI breaks, and its version is still %s", newer.Value)
		}
	case step > 0 && !broken && !partial:
		d.add(versionNeedless, name, older.Pos, newer.Pos, "the version moved from %s to %s, and nothing breaks", older.Value, newer.Value)
	case step > 0 && even:
		for i, finding := range d.findings {
			if finding.breaks() && finding.Accepted == "" {
				d.findings[i].Accepted = fmt.Sprint("the version moved to ", newer.Value)
			}
		}
	default:
		stated := "missing"
		if minimum != nil {
			stated = minimum.Value.String()
		}
		d.add(versionUneven, name, older.Pos, newer.Pos, "the version was %s and is %s, and the minimum is %s", older.Value, newer.Value, stated)
	}
}
