package conformance

import (
	"fmt"
	"slices"
	"strings"

	"github.com/piergen/piergen/internal/hostlink"
	"github.com/piergen/piergen/ir"
	"github.com/piergen/piergen/plan"
)

// sweep calls every slot through a layer. The function says which gate each must fail, or ok.
func (r *rig) sweep(what string, layer int, pace hostlink.Pace, gate func(*ir.Slot) int) {
	r.host.SetMode(hostlink.Mode{Counting: true})
	outcomes := r.driveAt(pace, opSweep, layer)
	hits := r.host.SetMode(hostlink.Mode{Counting: true})
	for _, call := range r.calls {
		got, want, hit := int(outcomes[call.Slot.Ordinal].(int64)), gate(call.Slot), hits[call.Slot.Ordinal]
		passed := slices.Contains([]int{ok, noAnswer}, got)
		if got == noHandle && !hit && r.lacksHandle(call.Wrapper, gate) {
			continue
		}
		if hit != (want == ok) || passed != (want == ok) || !passed && got != want {
			r.failf("%s, layer %d: %s has outcome %d, want %d; it reached the host: %t", what, layer, call.Slot.Name, got, want, hit)
		}
	}
}

// lacksHandle reports whether no earlier slot of a sweep can have opened a handle that the wrapper takes.
func (r *rig) lacksHandle(wrapper *plan.Func, gate func(*ir.Slot) int) bool {
	needed := append(wrapper.Borrowed(), wrapper.With(plan.RoleClose)...)[0].Value.Handle
	open := 0
	for _, earlier := range r.Plan.Funcs[:wrapper.Slot.Ordinal] {
		if earlier.Opens() == needed && gate(earlier.Slot) == ok {
			open++
		} else if earlier == needed.Closer {
			open--
		}
	}
	return open <= 0
}

func everySize(r *rig) {
	slots, step := r.Plan.Table.Slots, int64(1)
	if r.Slow {
		step = 37
	}
	r.host.SetMode(hostlink.Mode{Counting: true})
	for size := slots[0].Offsets[r.Model]; size <= slots[len(slots)-1].MinStructSizes[r.Model]+80; size += step {
		gate := func(slot *ir.Slot) int {
			return map[bool]int{true: tooOld, false: ok}[size < slot.MinStructSizes[r.Model]]
		}
		loads := gate(r.Plan.Entry.Reach) == ok
		if refusal := r.tryLoad(hostlink.Table{Size: &size}); (refusal == "") != loads {
			r.failf("a table of %d bytes: the refusal is %q", size, refusal)
		}
		r.sweep(fmt.Sprint("a table of ", size, " bytes"), opRaw, hostlink.Pace{}, gate)
		if loads {
			r.sweep(fmt.Sprint("a table of ", size, " bytes"), opSafe, hostlink.Pace{}, gate)
		}
	}
}

func eachSlotNull(r *rig) {
	r.host.SetMode(hostlink.Mode{Counting: true})
	for _, null := range r.Plan.Table.Slots {
		if r.Slow && null.Ordinal%10 != 0 {
			continue
		}
		r.load(hostlink.Table{Absent: []int{null.Ordinal}})
		for _, layer := range []int{opRaw, opSafe} {
			r.sweep("without "+null.Name, layer, hostlink.Pace{}, func(slot *ir.Slot) int { return map[bool]int{true: absent, false: ok}[slot == null] })
		}
	}
}

func otherThread(r *rig) {
	r.sweep("on another thread", opSafe, hostlink.Pace{Threads: 1}, func(slot *ir.Slot) int {
		return map[plan.Thread]int{plan.ThreadMain: wrongThread, plan.ThreadAny: ok}[r.calls[slot.Ordinal].Wrapper.Thread]
	})
	// A thread on which a main-thread callback runs is main.
	r.host.SetMode(hostlink.Mode{})
	task, nested := r.succeed(r.slot("schedule_for")), r.slot("get_current_tick")
	ran := false
	r.onClosure = func(int64, []any) []any {
		ran = r.succeed(nested) != nil
		return nil
	}
	r.host.Invoke(task.Function(task.Wrapper.Callbacks[0]), hostlink.Pace{Threads: 1}, []any{nil})
	r.want("the task ran", int64(map[bool]int{true: 1}[ran]), 1)
}

func afterUnload(r *rig) {
	event := r.succeed(r.slot("subscribe_event"))
	r.succeed(r.slot("register_command"))
	r.host.SetMode(hostlink.Mode{Counting: true})
	r.host.Run(hostlink.Unload)
	r.wantLive("after unload", 0)
	r.host.SetMode(hostlink.Mode{})
	r.fire(event, event.Wrapper.Callbacks[0])
	r.want("log after unload", r.drive(opSafe, 0, 3, "late"), []any{unloaded})
	r.want("an earlier load's steps", int64(map[bool]int{true: 1}[r.host.Run(hostlink.Enable)]), 0)
	for range 3 {
		r.drive(opForget)
		r.host.CloseLibrary()
		r.load(hostlink.Table{})
		r.wantLive("in a new load", 0)
		r.succeed(r.slot("money_listen_before_event"))
		r.host.Run(hostlink.Unload)
	}
	// A load that never ended leaves nothing to the next.
	r.load(hostlink.Table{})
	event = r.succeed(r.slot("subscribe_event"))
	r.load(hostlink.Table{})
	r.wantLive("in a load over another", 0)
	r.fire(event, event.Wrapper.Callbacks[0])
}

func handshake(r *rig) {
	number := func(n int64) *int64 { return &n }
	side := map[bool]string{true: "built for a client", false: "built for a server"}[r.Client]
	for _, refusal := range []struct {
		table        hostlink.Table
		logged, host string
	}{
		{hostlink.Table{Slots: number(0), Version: number(1)}, "", "returned false"},
		{hostlink.Table{Version: number(1), Client: true}, "needs ABI version 2 and the host has version 1; update the host", "returned false"},
		{hostlink.Table{Client: true}, side, "returned false"},
		{hostlink.Table{Version: number(3)}, "", "it has ABI version 2, and the host's oldest is 3"},
	} {
		if got := r.tryLoad(refusal.table); !strings.Contains(got, refusal.host) || refusal.logged == "" && len(r.logged) > 0 {
			r.failf("the refusal is %q and the log has %q, want %q", got, r.logged, refusal.host)
		}
		if refusal.logged != "" {
			r.wantLogged("a refusal", refusal.logged)
		}
	}
	r.load(hostlink.Table{Version: number(3), MinVersion: number(2)})
	r.load(hostlink.Table{Slots: number(1)})
	r.load(hostlink.Table{Absent: []int{0}})
}

func failingSteps(r *rig) {
	for _, action := range []int{failStep, throw} {
		r.drive(opArm, 0, action)
		if r.tryLoad(hostlink.Table{}) == "" {
			r.failf("a failed load was accepted")
		}
		r.wantLogged("a failed load", "Boom")
		r.load(hostlink.Table{})
		for _, step := range []hostlink.Step{hostlink.Enable, hostlink.Disable, hostlink.Unload} {
			r.drive(opArm, int(step)+1, action)
			if r.host.Run(step) {
				r.failf("%s failed, and says that it did not", step)
			}
			r.wantLogged("a failed "+step.String(), "Boom")
		}
		if !r.host.Run(hostlink.Enable) || !r.host.Run(hostlink.Disable) {
			r.failf("the mod does not work after a failed unload")
		}
	}
}
