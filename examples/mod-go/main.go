// Visits counts how often each player has joined, greets them a moment later, and answers /visits NAME.
package main

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"

	"pier"
)

func init() { pier.Register(&visits{}) }

type visits struct {
	store pier.KVStore
	joins pier.Listener
}

var playerName = regexp.MustCompile(`\bname:"([^"]*)"`)

func (v *visits) Load(h *pier.Host) (err error) {
	if v.store, err = h.KVDBOpen("visits", true); err != nil {
		return err
	}
	return h.RegisterCommand("visits", "Shows how often a player has joined", pier.PermissionAny,
		func(name, _ string, success, failure func(string)) {
			if count, err := v.count(name); err != nil {
				failure(err.Error())
			} else {
				success(fmt.Sprintf("%s has joined %d times", name, count))
			}
		})
}

func (v *visits) Enable(h *pier.Host) (err error) {
	v.joins, err = h.SubscribeEvent("PlayerJoinEvent", pier.PriorityNormal, func(_, snbt string, _ func(string)) {
		if match := playerName.FindStringSubmatch(snbt); match != nil {
			warn(h, v.welcome(h, match[1]))
		}
	})
	return err
}

func (v *visits) Disable(*pier.Host) error { return v.joins.Close() }

func (v *visits) Unload(*pier.Host) error { return v.store.Close() }

func (v *visits) count(name string) (int, error) {
	stored, err := v.store.Get(name)
	if errors.Is(err, pier.ErrNoAnswer) {
		return 0, nil
	} else if err != nil {
		return 0, err
	}
	return strconv.Atoi(stored)
}

func (v *visits) welcome(h *pier.Host, name string) error {
	count, err := v.count(name)
	if err != nil {
		return err
	}
	if err := v.store.Set(name, strconv.Itoa(count+1)); err != nil {
		return err
	}
	player := h.PlayerByName(name)
	_, err = h.ScheduleAfterFor(2000, func() {
		warn(h, player.SendMessage(fmt.Sprintf("Welcome! This is visit %d.", count+1)))
	})
	return err
}

func warn(h *pier.Host, err error) {
	if err != nil {
		_ = h.Log(pier.LogLevelWarn, err.Error()) // There is nowhere else to say it.
	}
}

func main() {}
