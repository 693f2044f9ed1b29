package plan

import (
	"slices"
	"strconv"

	"github.com/piergen/piergen/profile"
)

// slotEntry is all that the profiles say of one slot: each layer's groups in order, then its own entry.
type slotEntry struct {
	profile.Slot
	parts []entryPart
}

type entryPart struct {
	layer profile.Layer
	path  []string
}

func (b *builder) gatherEntries() {
	for _, layer := range b.layers {
		for i, group := range layer.Groups {
			path := []string{"groups", strconv.Itoa(i)}
			for j, name := range group.Slots {
				named := source{layer.Where.Of("groups", path[1], "slots", strconv.Itoa(j)), layer.BuiltIn}
				for _, name := range b.slotsMatching(name) {
					b.addEntry(name, group.Slot, entryPart{layer, path}, named)
				}
			}
		}
		for _, name := range profile.InOrder(profile.Layers{layer}, layer.Slots, "slots") {
			b.addEntry(name, layer.Slots[name], entryPart{layer, []string{"slots", name}}, source{layer.Where.Of("slots", name), layer.BuiltIn})
		}
	}
}

// slotsMatching gives a pattern that matches nothing back as it is, to be reported as missing.
func (b *builder) slotsMatching(pattern string) []string {
	var names []string
	if b.slots[pattern] == nil {
		for _, slot := range b.plan.Table.Slots {
			if profile.Matches([]string{pattern}, slot.Name) {
				names = append(names, slot.Name)
			}
		}
	}
	if names == nil {
		return []string{pattern}
	}
	return names
}

func (b *builder) addEntry(name string, slot profile.Slot, part entryPart, named source) {
	if b.slots[name] == nil {
		b.missing(named, "slot", name)
		return
	}
	if b.entries[name] == nil {
		b.entries[name] = &slotEntry{}
	}
	entry := b.entries[name]
	profile.Overlay(&entry.Slot, slot)
	entry.parts = append(entry.parts, part)
}

// find gives the place of the key that is in force.
func (e *slotEntry) find(path ...string) (source, bool) {
	for _, part := range slices.Backward(e.parts) {
		if full := slices.Concat(part.path, path); part.layer.Where.Has(full...) {
			return source{part.layer.Where.Of(full...), part.layer.BuiltIn}, true
		}
	}
	return source{builtIn: true}, false
}

// at is find, but falls back to the place of the entry.
func (e *slotEntry) at(path ...string) source {
	where, found := e.find(path...)
	if !found {
		where, _ = e.find()
	}
	return where
}
