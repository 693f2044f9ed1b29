package scenario

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/piergen/piergen/emit"
	"github.com/piergen/piergen/emit/testhost"
	"github.com/piergen/piergen/internal/hostlink"
	"github.com/piergen/piergen/ir"
	"github.com/piergen/piergen/plan"
	"github.com/piergen/piergen/profile"
)

// Scenario is a checked file. Its steps run between enable and disable.
type Scenario struct {
	Host    Host
	Replies []*Reply
	Steps   []*Step
	// Expect is about the whole run.
	Expect []Expectation
}

// Match picks calls of one slot by their arguments.
type Match struct {
	Pos  ir.Pos
	Slot *ir.Slot
	Args Pattern
	// Text is the match as a message shows it.
	Text string
}

// Matches reports whether a call is one of those.
func (m Match) Matches(call *hostlink.Call) bool { return call.Slot == m.Slot && m.Args(call.Values) }

// Reply scripts the answer to some calls.
type Reply struct {
	Match
	// Times is how many more calls it answers; below 0, all.
	Times int
	Fails bool
	// Returns and each of Written are nil where the file says nothing.
	Returns any
	Written []any
	// Items has, for a sink, the arguments of each of its calls.
	Items map[*plan.Arg][][]any
}

// Step fires the callbacks that matching calls registered, or else waits.
type Step struct {
	Match
	Callback    *plan.Arg
	Values      []any
	OtherThread bool
	// Returns is nil if any result will do. Replies has patterns by the index of the host's sink.
	Returns Pattern
	Replies map[int][]Pattern
	Wait    time.Duration
	Expect  []Expectation
}

// Expectation is a call that must come after the previous expected one, or be made exactly Count times.
type Expectation struct {
	Match
	Count *int
}

// checker collects all that is wrong with a file.
type checker struct {
	plan   *plan.Plan
	calls  []testhost.Call
	where  profile.Positions
	errors ir.Diagnostics
}

// key is the path to a key of the file.
type key []string

func (k key) to(parts ...any) key {
	return append(slices.Clip(k), emit.Map(parts, func(part any) string { return fmt.Sprint(part) })...)
}

func (c *checker) fail(at key, format string, args ...any) {
	c.errors = append(c.errors, ir.Errorf(c.where.Of(at...), format, args...))
}

// Parse reads the decoded text of a scenario. It gives warnings beside the result.
func Parse(p *plan.Plan, name, text string) (*Scenario, ir.Diagnostics, error) {
	if strings.TrimSpace(text) == "" {
		return nil, nil, ir.Errorf(ir.Pos{File: name}, "the file is empty, so it would check nothing; write the scenario, or leave --scenario out")
	}
	var written file
	where, warnings, err := profile.DecodeTOML(name, text, &written)
	if written.Format > Format {
		return nil, nil, ir.Errorf(ir.Pos{File: name}, "format %d is newer than this piergen's %d; upgrade piergen", written.Format, Format)
	}
	if err != nil {
		return nil, nil, err
	}
	c := &checker{plan: p, calls: testhost.Calls(p), where: where}
	if _, err := written.Host.Table(p); err != nil {
		c.fail(key{"host"}, "%v", err)
	}
	scenario := &Scenario{Host: written.Host, Expect: c.expectations(key{"expect"}, written.Expect)}
	for i, entry := range written.Reply {
		scenario.Replies = append(scenario.Replies, c.reply(key{"reply"}.to(i), entry))
	}
	for i, entry := range written.Step {
		scenario.Steps = append(scenario.Steps, c.step(key{"step"}.to(i), entry))
	}
	return scenario, warnings, c.errors.Err()
}

// match gives a nil call if there is no such slot.
func (c *checker) match(at key, slotKey, name, argsKey string, args map[string]any) (Match, *testhost.Call) {
	slot := c.plan.Table.Slot(name)
	if slot == nil {
		c.fail(at.to(slotKey), "%s has no slot %q; set %s to one that piergen inspect lists", c.plan.Table.Name, name, slotKey)
		return Match{}, nil
	}
	call := &c.calls[slot.Ordinal]
	return Match{c.where.Of(at.to(slotKey)...), slot, c.membersPattern(at.to(argsKey), call.Args, args), name + "(" + showMembers(args) + ")"}, call
}

func (c *checker) expectations(at key, entries []expectEntry) []Expectation {
	expectations := make([]Expectation, len(entries))
	for i, entry := range entries {
		expectations[i].Match, _ = c.match(at.to(i), "call", entry.Call, "args", entry.Args)
		if expectations[i].Count = entry.Count; entry.Count != nil && *entry.Count < 0 {
			c.fail(at.to(i, "count"), "count is negative; give 0 for a call that must not be made")
		}
	}
	return expectations
}

func (c *checker) reply(at key, entry replyEntry) *Reply {
	match, call := c.match(at, "slot", entry.Slot, "when", entry.When)
	if call == nil {
		return nil
	}
	reply := &Reply{Match: match, Times: -1, Fails: entry.Fails, Written: make([]any, len(call.Outs)), Items: map[*plan.Arg][][]any{}}
	if entry.Times != nil {
		if reply.Times = *entry.Times; reply.Times < 1 {
			c.fail(at.to("times"), "times must be at least 1; leave it out to answer every call")
		}
	}
	if entry.Fails && (call.Wrapper == nil || call.Wrapper.Result.Check == plan.CheckNever) {
		c.fail(at.to("fails"), "%s has no way to fail; remove fails, or list the slot in without", entry.Slot)
	}
	if entry.Returns != nil {
		reply.Returns = c.value(at.to("returns"), call.Result, entry.Returns)
	}
	c.eachMember(at.to("out"), call.Outs, entry.Out, func(at key, i int, value any) { reply.Written[i] = c.value(at, call.Outs[i], value) })
	var sinks []*plan.Arg
	if call.Wrapper != nil {
		sinks = call.Wrapper.With(plan.RoleSink, plan.RoleStream)
	}
	if entry.Items != nil && len(sinks) != 1 {
		c.fail(at.to("items"), "%s has %d sinks, and items is for a slot with one; use returns, out or sinks", entry.Slot, len(sinks))
	} else if entry.Items != nil {
		reply.Items[sinks[0]] = c.items(at.to("items"), sinks[0].Signature, entry.Items)
	}
	for _, name := range slices.Sorted(maps.Keys(entry.Sinks)) {
		if sink := c.named(at.to("sinks", name), "sink", sinks, name); sink != nil {
			reply.Items[sink] = c.items(at.to("sinks", name), sink.Signature, entry.Sinks[name])
		}
	}
	return reply
}

func (c *checker) named(at key, what string, args []*plan.Arg, name string) *plan.Arg {
	names := emit.Map(args, func(arg *plan.Arg) string { return arg.C.Name })
	if i := slices.Index(names, name); i >= 0 {
		return args[i]
	}
	c.fail(at, "there is no %s %q here; %s", what, name, choices(names))
	return nil
}

// itemMembers lets the one value of a sink stand without its name.
func itemMembers(sink *plan.Signature, item any) map[string]any {
	if members, ok := item.(map[string]any); ok && len(sink.Inputs) > 1 {
		return members
	}
	return map[string]any{sink.Inputs[0].C.Name: item}
}

func (c *checker) items(at key, sink *plan.Signature, written []any) [][]any {
	items := make([][]any, len(written))
	for i, item := range written {
		items[i] = c.members(at.to(i), testhost.ArgShapes(c.plan, sink.Args), itemMembers(sink, item))
	}
	return items
}

func (c *checker) step(at key, entry stepEntry) *Step {
	step := &Step{Wait: time.Duration(entry.WaitMS) * time.Millisecond, OtherThread: entry.OtherThread, Expect: c.expectations(at.to("expect"), entry.Expect)}
	if (entry.Fire == "") == (entry.WaitMS <= 0) {
		c.fail(at, "a step has either fire, or a wait_ms above 0; give one")
	}
	if entry.Fire == "" {
		return step
	}
	var call *testhost.Call
	if step.Match, call = c.match(at, "fire", entry.Fire, "when", entry.When); call == nil {
		return nil
	}
	if call.Wrapper == nil || len(call.Wrapper.Callbacks) == 0 {
		c.fail(at.to("fire"), "%s registers no callback; name a slot that does", entry.Fire)
		return nil
	}
	if step.Callback = call.Wrapper.Callbacks[0]; entry.Callback != "" {
		if step.Callback = c.named(at.to("callback"), "callback", call.Wrapper.Callbacks, entry.Callback); step.Callback == nil {
			return nil
		}
	}
	c.firing(at, step, entry)
	return step
}

func (c *checker) firing(at key, step *Step, entry stepEntry) {
	callback := step.Callback.Signature
	step.Values, step.Replies = c.members(at.to("args"), testhost.ArgShapes(c.plan, callback.Args), entry.Args), map[int][]Pattern{}
	if entry.OtherThread && callback.Thread == plan.ThreadMain {
		c.fail(at.to("other_thread"), "%s runs on the main thread only; remove other_thread", callback.Origin.Key)
	}
	if entry.Returns != nil {
		step.Returns = c.pattern(at.to("returns"), testhost.ShapeOf(c.plan, "returns", callback.Func.Result, callback.Result), entry.Returns)
	}
	for _, name := range slices.Sorted(maps.Keys(entry.Replies)) {
		reply := c.named(at.to("replies", name), "sink", callback.Replies(), name)
		if reply == nil {
			continue
		}
		step.Replies[reply.Index] = []Pattern{}
		for i, item := range entry.Replies[name] {
			pattern := c.membersPattern(at.to("replies", name, i), testhost.ArgShapes(c.plan, reply.Signature.Args), itemMembers(reply.Signature, item))
			step.Replies[reply.Index] = append(step.Replies[reply.Index], pattern)
		}
	}
}
