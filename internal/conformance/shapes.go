package conformance

import (
	"slices"

	"github.com/piergen/piergen/internal/hostlink"
	"github.com/piergen/piergen/plan"
)

// Stand-ins in a written case, for the mod's handle and for a pointer that is not NULL.
const (
	self    = "<self>"
	pointer = "<pointer>"
)

type list = []any

// written is a case whose values do not come from the plan, which could otherwise agree with itself.
type written struct {
	slot string
	// in is what the mod passes, and arrives the C arguments; nil if the host must not be called.
	in, arrives list
	// sinks has calls of the host's sinks: a parameter's place, then the C arguments after the context.
	sinks   []list
	outs    list
	returns any
	want    list
	// streamed is what the closures get.
	streamed list
}

var writtenCases = []written{
	{slot: "log", in: list{-1, "hi"}, arrives: list{self, -1, "hi"}, want: list{ok}},
	{slot: "gaming_status", arrives: list{}, returns: 99, want: list{ok, 99}},
	{slot: "get_sim_paused", arrives: list{}, returns: false, want: list{ok, false}},
	{slot: "get_current_tick", arrives: list{}, returns: 0, want: list{ok, 0}},
	{slot: "get_tick_delta_time", arrives: list{}, returns: -0.5, want: list{noAnswer}},
	{slot: "get_money", in: list{"x"}, arrives: list{"x"}, returns: 0, want: list{ok, 0}},
	{slot: "set_time", in: list{1 << 20}, arrives: list{1 << 20}, returns: false, want: list{refused}},
	{slot: "get_player_position", in: list{"Alex"}, arrives: list{"Alex"}, returns: list{1.5, 2.5, 3.5, 4, true}, want: list{ok, 1.5, 2.5, 3.5, 4}},
	{slot: "get_player_position", in: list{"Alex"}, arrives: list{"Alex"}, returns: list{1.5, 2.5, 3.5, 4, false}, want: list{noAnswer}},
	{slot: "player_get_num", in: list{1, "xuid", 7}, arrives: list{list{1, "xuid"}, 7, pointer}, outs: list{0.0}, returns: true, want: list{ok, 0.0}},
	{slot: "player_get_num", in: list{1, "xuid", 7}, arrives: list{list{1, "xuid"}, 7, pointer}, outs: list{5.0}, returns: false, want: list{noAnswer}},
	{slot: "player_conn_id", in: list{0, "a"}, arrives: list{list{0, "a"}}, returns: 0, want: list{noAnswer}},
	{slot: "level_get_default_spawn", arrives: list{pointer, pointer, pointer}, outs: list{1, 2, 3}, returns: true, want: list{ok, 1, 2, 3}},
	{slot: "md_get_dimension_rule", in: list{3, 4}, arrives: list{3, 4, pointer}, outs: list{false}, returns: true, want: list{ok, false}},
	{slot: "bus_publish_vetoable", in: list{"t", "p"}, arrives: list{self, "t", "p", pointer}, outs: list{6}, returns: false, want: list{ok, false, 6}},
	{slot: "level_chunks_loaded", in: list{0, 1, 2, 3, 4}, arrives: list{0, 1, 2, 3, 4}, returns: 0, want: list{ok, false}},
	{
		slot: "explode", in: list{0, 1.0, 2.0, 3.0, 4.5, 5.5, 6, true, false, true},
		arrives: list{0, 1.0, 2.0, 3.0, 4.5, 5.5, 6, true, false, true}, returns: true, want: list{ok},
	},
	{
		slot: "container_get_items", in: list{4, 2, "u", 1, 10, 20, 30}, arrives: list{list{4, list{2, "u"}, 1, 10, 20, 30}, pointer, pointer},
		sinks: []list{{2, 0, "air"}, {2, 1, nil}}, returns: true, want: list{ok, 2, 0, "air", 1, ""},
	},
	{
		slot: "get_block", in: list{0, 1, 2, 3}, arrives: list{0, 1, 2, 3, pointer, pointer},
		sinks: []list{{5, 1, 2, 3, "stone", "{}"}}, returns: true, want: list{ok, 1, 2, 3, "stone", "{}"},
	},
	{
		slot: "execute_command", in: list{"list"}, arrives: list{"list", pointer, pointer},
		sinks: []list{{2, true, "a"}, {2, false, "b"}}, returns: true, want: list{ok, 2, true, "a", false, "b"},
	},
	{slot: "service_caller", arrives: list{pointer, pointer}, want: list{ok, "", false}},
	{slot: "service_list", arrives: list{pointer, pointer}, sinks: []list{{1, "[]"}}, want: list{ok, "[]"}},
	{
		slot: "service_call", in: list{"s", "q"}, arrives: list{self, "s", "q", pointer, pointer},
		sinks: []list{{4, "no such user"}}, returns: 2, want: list{status, 2, "no such user"},
	},
	{slot: "service_call", in: list{"s", "q"}, arrives: list{self, "s", "q", pointer, pointer}, returns: 77, want: list{status, 77, ""}},
	{slot: "md_pack_inspect", in: list{"p"}, arrives: list{"p", pointer, pointer}, sinks: []list{{2, "{}"}}, returns: -5, want: list{status, -5, "{}"}},
	{slot: "md_add_dimension_pack", in: list{"n", "p", "s"}, arrives: list{"n", "p", "s"}, returns: -7, want: list{status, -7, ""}},
	{slot: "md_add_dimension_pack", in: list{"n", "p", "s"}, arrives: list{"n", "p", "s"}, returns: 3, want: list{ok, 3}},
	{
		slot: "level_chunk_keys", in: list{0, 1, 2}, arrives: list{0, 1, 2, pointer, pointer},
		sinks: []list{{4, "\x00\xff"}}, returns: 1, want: list{ok, 1, "\x00\xff"},
	},
	{slot: "level_delete_key", in: list{"\x00\xff"}, arrives: list{"\x00\xff"}, returns: true, want: list{ok}},
	{
		slot: "nbt_snbt_to_binary", in: list{"{}", 1}, arrives: list{"{}", 1, pointer, pointer},
		sinks: []list{{3, "\x0a\x00", 2}}, returns: true, want: list{ok, 2, 10, 0},
	},
	{slot: "send_packet", in: list{0, "a", 9, 3, 1, 0, 255}, arrives: list{list{0, "a"}, 9, "\x01\x00\xff", 3}, returns: true, want: list{ok}},
	{slot: "md_set_plot_merges", in: list{3, 6, 1, 2, 3, 4, 5, 6}, arrives: list{3, list{1, 2, 3, 4, 5, 6}, 2}, want: list{ok}},
	{slot: "md_set_plot_merges", in: list{3, 4, 1, 2, 3, 4}, want: list{invalid}},
	{
		slot: "edit_set_blocks", in: list{0, 3, "air", "", "dirt", 1, 10, 20, 30, 2, 3},
		arrives: list{0, list{"air", "", "dirt"}, 3, list{list{10, 20, 30, 2}}, 1, 3}, returns: 1, want: list{ok, 1},
	},
	{
		slot: "scan_region", in: list{0, 1, 2, 3, 4, 5, 6, leftOut, 2}, arrives: list{0, 1, 2, 3, 4, 5, 6, pointer, 0, pointer},
		sinks: []list{{9, 1, 2, 3, "pig", "{}"}}, returns: true, want: list{ok}, streamed: list{2, 1, 2, 3, "pig", "{}"},
	},
	{
		slot: "scan_region_indexed", in: list{0, 1, 2, 3, 4, 5, 6, 1, 2}, arrives: list{0, 1, 2, 3, 4, 5, 6, pointer, pointer, pointer},
		sinks:   []list{{8, 0, "air", ""}, {9, 1, 2, 3, 0}, {8, 1, "dirt", ""}, {9, 4, 5, 6, 1}},
		returns: true, want: list{ok}, streamed: list{1, 0, "air", "", 2, 1, 2, 3, 0, 1, 1, "dirt", "", 2, 4, 5, 6, 1},
	},
	{
		slot: "client_register_key", in: list{"jump", 2, 32, 87, true, 1, 2},
		arrives: list{self, "jump", list{32, 87}, 2, true, pointer, pointer, pointer}, returns: 0, want: list{refused},
	},
	{slot: "packet_hook_register_ids", in: list{3, 1, 9, 1}, arrives: list{self, 3, list{9}, 1, pointer, pointer}, returns: 0x5000, want: list{ok}},
	{slot: "packet_hook_unregister", in: list{newestOpen}, arrives: list{self, 0x5000}, returns: true, want: list{ok}},
	{slot: "schedule_after_for", in: list{50, 1}, arrives: list{self, pointer, pointer, 50}, returns: 8, want: list{ok}},
	{slot: "schedule_cancel", in: list{newestOpen}, arrives: list{self, 8}, returns: false, want: list{ok, false}},
	{slot: "kvdb_open", in: list{"db", true}, arrives: list{self, "db", true}, returns: 1, want: list{ok}},
	{slot: "kvdb_iter", in: list{newestOpen}, arrives: list{1, pointer, pointer}, sinks: []list{{2, "k", "v"}}, want: list{ok, 1, "k", "v"}},
	{slot: "kvdb_close", in: list{newestOpen}, arrives: list{1}, want: list{ok}},
}

func writtenShapes(r *rig) {
	descSize, refSize := map[int64]int{8: 48, 4: 32}[r.Model.PointerSize()], map[int64]int{8: 56, 4: 36}[r.Model.PointerSize()]
	text := map[bool]list{true: {notUTF8, "a\xff"}, false: {ok, "a\xff"}}[r.Checked]
	for _, c := range append(slices.Clone(writtenCases),
		written{slot: "sys_get_env", in: list{"A"}, arrives: list{"A", pointer, pointer}, sinks: []list{{2, "a\xff"}}, returns: true, want: text},
		written{
			slot: "lane_publish", in: list{"l", 1, 42, 0x10000, 0x20000, 0, 0},
			arrives: list{self, "l", list{descSize, 1, 42, 0x10000, 0x20000, 0, 0}}, returns: 5, want: list{ok},
		},
		written{
			slot: "lane_acquire", in: list{"l", 42, 0, 0, 0, 0, 0, 0}, arrives: list{self, "l", 42, list{refSize, 0, 0, 0, 0, 0, 0}},
			outs: list{list{refSize, 0, 43, 0, 0, 0, 0}}, returns: 2, want: list{status, 2, "", 0, 43, 0, 0, 0, 0},
		},
	) {
		r.runWritten(c)
	}
}

func (r *rig) runWritten(c written) {
	slot, streamed := r.slot(c.slot).Slot, list{}
	request := append(list{opSafe, slot.Ordinal}, c.in...)
	if c.arrives == nil {
		r.want(c.slot, r.drive(request...), c.want)
		return
	}
	r.onClosure = func(id int64, args []any) []any {
		streamed = append(append(streamed, id), args...)
		return nil
	}
	got := r.expecting(slot, func(call *hostlink.Call) {
		arrived := slices.Clone(call.Values)
		for i, want := range c.arrives {
			if want == any(self) && arrived[i] == any(r.self) || want == any(pointer) && arrived[i] != any(int64(0)) {
				arrived[i] = want
			}
		}
		r.want(c.slot+": written arguments", arrived, c.arrives)
		for _, item := range c.sinks {
			r.host.Invoke(call.Function(call.Wrapper.Args[item[0].(int)]), hostlink.Pace{}, item)
		}
		call.Return = c.returns
		copy(call.Written, c.outs)
	}, request...)
	r.want(c.slot+": written results", list{got, streamed}, list{c.want, c.streamed})
}

func hostTextInCallbacks(r *rig) {
	call := r.succeed(r.slot("form_send"))
	var given []any
	r.onClosure = func(_ int64, args []any) []any { given = args; return nil }
	r.host.Invoke(call.Function(call.Wrapper.Callbacks[0]), hostlink.Pace{}, list{nil, "a\xffb"})
	r.want("text that is not UTF-8", given, list{map[bool]string{true: "a\uFFFDb", false: "a\xffb"}[r.Checked]})
}

func enumNames(r *rig) {
	for _, c := range []struct {
		enum  string
		value int
		want  string
	}{
		{"LogLevel", -1, "off"}, {"GameMode", 6, "spectator"}, {"GameMode", 5, "GameMode(5)"}, {"PierDimRule", 11, "piston_cross_cell"},
		{"UpdateFlags", 3, "neighbors|clients"}, {"UpdateFlags", 10, "clients|UpdateFlags(8)"}, {"UpdateFlags", 0, "UpdateFlags(0)"},
	} {
		index := slices.IndexFunc(r.Plan.Enums, func(enum *plan.Enum) bool { return enum.Origin.Key == c.enum })
		r.want(c.enum, r.drive(opName, index, c.value), list{c.want})
	}
}
