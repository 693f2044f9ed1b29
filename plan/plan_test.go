package plan_test

import (
	"strings"
	"testing"

	"github.com/piergen/piergen/abi"
	"github.com/piergen/piergen/internal/fixture"
	"github.com/piergen/piergen/plan"
)

func appended(slot string) string {
	return strings.Replace(abi.Header, "} PierApi;", slot+"\n} PierApi;", 1)
}

func TestANewSlotGetsCautiousDefaults(t *testing.T) {
	p, warnings, err := fixture.Load(appended("bool (*watch)(PierStr name, void* ctx, PierStrSink sink, PierTaskCb cb, void* user);"), "")
	if err != nil || len(warnings) > 0 {
		t.Fatal(err, warnings)
	}
	f := p.Func("watch")
	if !f.Provisional || f.Thread != plan.ThreadMain || f.Result.Check != plan.CheckNever || f.Keep != plan.KeepForever ||
		len(f.Outputs) != 2 || f.Outputs[1].Count != plan.CountMany {
		t.Errorf("the plan is %+v", f)
	}
}

// Each of these must stay raw, and the lines that the warning gives must say what to decide.
func TestANewSlotIsNeverGuessed(t *testing.T) {
	for slot, advice := range map[string]string{
		"void (*f)(const int32_t* entries, int32_t count);": "len",
		"void (*f)(const uint8_t* data, size_t len);":       "len",
		"void (*f)(float* values);":                         "[slots.f]",
		"void (*f)(const char* name);":                      "cstring",
		"void* (*f)(void);":                                 "[",
		"void (*f)(void* data);":                            "[",
		"PierStr (*f)(void);":                               "[slots.f]",
		"void (*f)(PierStrSink sink);":                      "[slots.f]",
	} {
		p, warnings, err := fixture.Load(appended(slot), "")
		if err != nil || p.Func("f") != nil || len(warnings) != 1 || !strings.Contains(warnings[0].Message, advice) {
			t.Errorf("%s gives %v, %v", slot, err, warnings)
		}
	}
}

func TestAnEntryThatDoesNotFitIsAnErrorAtItsPlace(t *testing.T) {
	for _, entry := range []string{
		`slots.nope.thread = "any"`, `slots.log.thread = "some"`, `slots.log.result = "ok"`, `slots.log.as.nope = "LogLevel"`,
		`slots.log.as.level = "Nope"`, `slots.log.as.msg = "LogLevel"`, `slots.log.len.level = "4"`, `slots.log.out = ["level"]`,
		`slots.log.calls = "one"`, `slots.log.keep = "once"`, `slots.send_packet.len.body = "nope"`, `slots.send_packet.len.body = "body_len*0"`,
		`slots.get_current_tick.result = "fail<0"`, `slots.schedule.keep = "until-closed"`, `handles.Nope.close = "nope"`,
		`structs.PierPlayerPos.found = "x"`, `callbacks.PierBusCb.fallback = "NOPE"`, `text.len = "ptr"`, `entry.enable = "instance"`,
		`enums.Nope.macros = ["NOPE_*"]`, `rename.nope = "other"`, `rename.PierStr = "not a name"`, `receivers.Nope.binds = ["x Nope"]`,
		`groups = [{ slots = ["nope_*"], thread = "any" }]`,
	} {
		if _, _, err := fixture.Load(abi.Header, "format = 1\n"+entry); err == nil || !strings.Contains(err.Error(), "piergen.toml:2:") {
			t.Errorf("%s gives %v", entry, err)
		}
	}
}

func TestLaterEntriesOverrideEarlierOnesKeyByKey(t *testing.T) {
	p := fixture.Plan(t, abi.Header, `
groups = [{ slots = ["get_t*"], thread = "any" }]
slots.get_tps.thread = "main"`)
	if f := p.Func("get_time"); f.Thread != plan.ThreadAny || f.Result.Failure != plan.FailureNoAnswer || p.Func("get_tps").Thread != plan.ThreadMain {
		t.Errorf("get_time is %+v", f)
	}
}

func TestTheBuiltInProfileLeavesARetypedSlotRaw(t *testing.T) {
	p, warnings, err := fixture.Load(strings.Replace(abi.Header, "const int32_t* entries, int32_t count", "const int32_t* entries, int32_t total", 1), "")
	if err != nil || p.Func("md_set_plot_merges") != nil || !strings.Contains(warnings.Error(), "md_set_plot_merges") {
		t.Errorf("got %v, %v", err, warnings)
	}
}
