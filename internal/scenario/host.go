package scenario

import (
	"fmt"

	"github.com/piergen/piergen/internal/hostlink"
	"github.com/piergen/piergen/plan"
	"github.com/piergen/piergen/profile"
)

// Table checks the settings, and gives the table that they describe.
func (h Host) Table(p *plan.Plan) (hostlink.Table, error) {
	table, count := hostlink.Table{Slots: h.Slots, Version: h.Version, MinVersion: h.MinVersion, Client: h.Client}, int64(len(p.Table.Slots))
	switch {
	case h.Slots != nil && (*h.Slots < 0 || *h.Slots > count):
		return table, fmt.Errorf("a host cannot have %d slots; give 0 to %d", *h.Slots, count)
	case h.Version != nil && *h.Version < 0 || h.MinVersion != nil && *h.MinVersion < 0:
		return table, fmt.Errorf("an ABI version cannot be negative; give 0 or more")
	case h.Slots != nil && *h.Slots == count:
		table.Slots = nil
	}
	for _, pattern := range h.Without {
		before := len(table.Absent)
		for _, slot := range p.Table.Slots {
			if profile.Matches([]string{pattern}, slot.Name) {
				table.Absent = append(table.Absent, slot.Ordinal)
			}
		}
		if len(table.Absent) == before {
			return table, fmt.Errorf("no slot matches %q; piergen inspect lists them", pattern)
		}
	}
	return table, nil
}
