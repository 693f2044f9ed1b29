package main

// static void nothing(void) {}
import "C"

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"strconv"
	"strings"

	"bench/pier"
)

const count = 1 << 20

var (
	sum  int64
	text string
	xuid = strings.Repeat("25354000", 2) // On the heap, as a real one is.
)

type mod struct{ *pier.Host }

func init() { pier.Register(&mod{}) }

func (m *mod) measure(name string, work func()) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	check(m.Log(pier.LogLevelInfo, ""))
	work()
	check(m.Log(pier.LogLevelInfo, name))
	runtime.ReadMemStats(&after)
	fmt.Println(name, "heap", float64(after.Mallocs-before.Mallocs)/count)
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func onPalette(_ uint32, name, _ string) { sum += int64(len(name)) }

func onCell(x, y, z int32, index uint32) { sum += int64(x+y+z) + int64(index) }

func (m *mod) Load(h *pier.Host) error {
	m.Host = h
	m.measure("scan-1m", func() { check(h.ScanRegionIndexed(0, 0, 0, 0, 63, 63, 255, onPalette, onCell)) })
	m.measure("scan-16m", func() { check(h.ScanRegionIndexed(0, 0, 0, 0, 255, 255, 255, onPalette, onCell)) })
	rounds, err := strconv.Atoi(os.Getenv("ROUNDS"))
	for range rounds {
		m.safeRound(h)
		m.plainRound()
	}
	return err
}

func (m *mod) safeRound(h *pier.Host) {
	sel := pier.PlayerSel{Kind: pier.SelKindXUID, Value: xuid}
	m.measure("empty", func() {
		for range count {
			C.nothing()
		}
	})
	m.measure("scalar", func() {
		for range count {
			tick, err := h.GetCurrentTick()
			check(err)
			sum += int64(tick)
		}
	})
	m.measure("num", func() {
		for range count {
			level, err := h.PlayerGetNum(sel, pier.PlayerNumPropLevel)
			check(err)
			sum += int64(level)
		}
	})
	m.measure("str", func() {
		for range count {
			name, err := h.PlayerGetStr(sel, pier.PlayerStrPropRealName)
			check(err)
			text = name
		}
	})
	m.measure("scan", func() { check(h.ScanRegionIndexed(0, 0, 0, 0, 63, 63, 255, onPalette, onCell)) })
	m.measure("errors", func() {
		for range count {
			_, noAnswer := h.PlayerGetNum(pier.PlayerSel{}, pier.PlayerNumPropLevel)
			if _, absent := h.GetSeed(); !errors.Is(noAnswer, pier.ErrNoAnswer) || !errors.Is(absent, pier.ErrNotProvided) {
				panic("the calls did not fail")
			}
		}
	})
}

func main() {}
