// Package markdown prints a plan as reference pages: an index, a page for each section of slots, and pages
// of macros, enums and types.
package markdown

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/internal/mdtext"
	"github.com/piergen/piergen/ir"
	"github.com/piergen/piergen/plan"
)

// Name is the target's name on the command line.
const Name = "markdown"

// Options says what the pages show beside the plan.
type Options struct {
	// Languages have their signatures shown.
	Languages []emit.Language
	// Callers has the hand-written functions that reach each slot; nil if there is no binding to look at.
	Callers map[*ir.Slot][]string
}

// page is one file. Its entries get the anchors that GitHub makes of their headings.
type page struct {
	emit.Writer
	file, title string
	anchors     map[string]int
}

func newPage(file, title string) *page {
	p := &page{file: file, title: title, anchors: map[string]int{strings.ToLower(title): 1}}
	p.Line("<!-- " + emit.Banner + " -->")
	p.paragraph("# " + mdtext.Inline(title))
	return p
}

// reserve gives the link to the next entry of that name.
func (p *page) reserve(name string) string {
	anchor := strings.ToLower(name)
	if p.anchors[anchor]++; p.anchors[anchor] > 1 {
		return fmt.Sprintf("%s#%s-%d", p.file, anchor, p.anchors[anchor]-1)
	}
	return p.file + "#" + anchor
}

func (p *page) paragraph(text string) {
	if text != "" {
		p.Blank()
		p.Raw(text + "\n")
	}
}

func (p *page) entry(name, doc string) {
	p.paragraph("## " + mdtext.Code(name))
	p.paragraph(mdtext.Paragraphs(doc))
}

func (p *page) table(head ...string) {
	p.Blank()
	p.row(head...)
	p.Line(strings.Repeat("| --- ", len(head)) + "|")
}

func (p *page) row(cells ...string) { p.Line("| " + strings.Join(cells, " | ") + " |") }

type generator struct {
	Options
	plan                 *plan.Plan
	macros, enums, types *page
	sections             []*page
	pageOf               map[*ir.Slot]*page
	// links has the place of each type by its name, and slotLinks that of each slot.
	links     map[string]string
	slotLinks map[*ir.Slot]string
}

// Generate prints the pages.
func Generate(p *plan.Plan, options Options) emit.Files {
	g := &generator{
		Options: options, plan: p, macros: newPage("macros.md", "Macros"), enums: newPage("enums.md", "Enums"), types: newPage("types.md", "Types"),
		pageOf: map[*ir.Slot]*page{}, links: map[string]string{}, slotLinks: map[*ir.Slot]string{},
	}
	g.placeSlots()
	emit.Walk(p, linker{g})
	g.linkDescribedEnums()
	pages := append([]*page{g.macros, g.enums, g.types}, g.sections...)
	for _, page := range pages {
		page.paragraph("[Index](index.md)")
	}
	emit.Walk(p, declarations{g})
	g.describedEnums()
	g.slots()
	files := emit.Files{}
	for _, page := range append(pages, g.index()) {
		files[page.file] = page.File()
	}
	return files
}

// placeSlots gives sections of one title one page.
func (g *generator) placeSlots() {
	byFile := map[string]*page{}
	for _, table := range g.plan.Header.Tables {
		for _, slot := range table.Slots {
			title := cmp.Or(slot.Section, table.Name)
			if table != g.plan.Table && slot.Section != "" {
				title = table.Name + ": " + title
			}
			file := fmt.Sprintf("slots-%.60s.md", strings.Join(plan.Words(title), "-"))
			if byFile[file] == nil {
				byFile[file] = newPage(file, title)
				g.sections = append(g.sections, byFile[file])
			}
			g.pageOf[slot], g.slotLinks[slot] = byFile[file], byFile[file].reserve(slot.Name)
		}
	}
}

func (g *generator) slotLink(slot *ir.Slot) string {
	return "[" + mdtext.CodeCell(slot.Name) + "](" + g.slotLinks[slot] + ")"
}

func (g *generator) index() *page {
	index := newPage("index.md", g.plan.Table.Name+" reference")
	index.paragraph(mdtext.Paragraphs(g.plan.Header.Doc))
	index.paragraph("[Macros](macros.md), [enums](enums.md) and [types](types.md) have pages of their own. Sizes and offsets are in bytes, for " + g.plan.Header.Target.String() + ".")
	index.paragraph("## Sections")
	index.Blank()
	for _, section := range g.sections {
		index.Linef("- [%s](%s)", mdtext.Inline(section.title), section.file)
	}
	if g.Callers != nil {
		index.paragraph("## Slots that no hand-written function reaches")
		index.Blank()
		for _, slot := range g.plan.Table.Slots {
			if len(g.Callers[slot]) == 0 {
				index.Line("- " + g.slotLink(slot))
			}
		}
	}
	for _, table := range g.plan.Header.Tables {
		index.paragraph("## Slots of " + mdtext.Code(table.Name))
		index.table("Ordinal", "Slot", "Summary")
		for _, slot := range table.Slots {
			summary, _, _ := strings.Cut(slot.Doc, "\n\n")
			index.row(fmt.Sprint(slot.Ordinal), g.slotLink(slot), mdtext.Cell(summary))
		}
	}
	return index
}

// typeCell spells a type, as a link if it is written with a declared name.
func (g *generator) typeCell(t *ir.Type) string {
	spelled, base := mdtext.CodeCell(g.plan.Index.Declare(t, "")), t
	for base.Elem != nil {
		base = base.Elem
	}
	if link := g.links[base.Name]; link != "" {
		return "[" + spelled + "](" + link + ")"
	}
	return spelled
}
