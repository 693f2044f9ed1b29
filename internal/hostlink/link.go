// Package hostlink builds the generated test host, and drives it as a child process.
package hostlink

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"sync/atomic"
	"time"

	"github.com/piergen/piergen/emit/testhost"
	"github.com/piergen/piergen/plan"
)

// These follow the enums in the host's C.
const (
	orderAnswer = iota
	orderLoad
	orderStep
	orderClose
	orderInvoke
	orderDrive
	orderMode
	orderSleep
)

const (
	reportDone = iota
	reportCall
	reportNote
)

// The ways in which a host ends before its time.
var (
	ErrHang  = errors.New("the mod hung")
	ErrCrash = errors.New("the mod crashed")
)

// Host is a running test host. After its first failure each method does nothing, and Err says why.
type Host struct {
	// OnCall answers a call of the mod's. It may give the host further orders.
	OnCall func(*Call)
	// OnNote answers the conformance suite's mod.
	OnNote func([]any) []any

	plan    *plan.Plan
	calls   []testhost.Call
	command *exec.Cmd
	in      io.WriteCloser
	pipe    io.Closer
	out     *bufio.Reader
	timeout time.Duration
	hung    atomic.Bool
	depth   int
	// replies has a list for each callback that is running.
	replies []*[]Reply
	err     error
}

// Start runs the host's program. The timeout is for each outermost order.
func Start(p *plan.Plan, command *exec.Cmd, timeout time.Duration) (*Host, error) {
	command.Args, command.WaitDelay = append(command.Args, "--serve"), time.Second
	in, inErr := command.StdinPipe()
	out, outErr := command.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return nil, err
	}
	return &Host{plan: p, calls: testhost.Calls(p), command: command, in: in, pipe: out, out: bufio.NewReader(out), timeout: timeout}, command.Start()
}

// Err is the first failure.
func (h *Host) Err() error { return h.err }

// Stop ends the process, and gives Err.
func (h *Host) Stop() error {
	if h.err == nil {
		defer h.watch()()
		_ = h.in.Close() // The exit status says all that matters.
		if err := h.command.Wait(); err != nil && !errors.Is(err, exec.ErrWaitDelay) {
			h.err = h.cause(err)
		}
	}
	return h.err
}

func (h *Host) watch() (stop func() bool) {
	return time.AfterFunc(h.timeout, func() {
		h.hung.Store(true)
		_ = h.command.Process.Kill() // It may have ended by now.
		_ = h.pipe.Close()           // A child of the mod's may hold the other end.
	}).Stop
}

func (h *Host) cause(exit error) error {
	switch {
	case h.hung.Load():
		return fmt.Errorf("%w: it did not return within %v", ErrHang, h.timeout)
	case exit == nil:
		return fmt.Errorf("%w: it ended the process", ErrCrash)
	}
	return fmt.Errorf("%w (%w)", ErrCrash, exit)
}

func (h *Host) fail(err error) {
	if h.err != nil {
		return
	}
	if errors.Is(err, errGarbled) {
		_ = h.command.Process.Kill()
	}
	if h.err = h.cause(h.command.Wait()); errors.Is(err, errGarbled) {
		h.err = fmt.Errorf("%w: %w", ErrCrash, err)
	}
}

func (h *Host) send(values ...any) {
	if h.err != nil {
		return
	}
	message := Encode(make([]byte, 8), values)
	binary.LittleEndian.PutUint64(message, uint64(len(message)-8))
	if _, err := h.in.Write(message); err != nil {
		h.fail(err)
	}
}

func (h *Host) receive() ([]any, error) {
	var size int64
	if err := binary.Read(h.out, binary.LittleEndian, &size); err != nil {
		return nil, err
	}
	var message bytes.Buffer
	if _, err := io.CopyN(&message, h.out, size); err != nil {
		return nil, err
	}
	values, err := Decode(message.Bytes())
	if err != nil || len(values) != 1 {
		return nil, errGarbled
	}
	if report, ok := values[0].([]any); ok && len(report) >= 2 {
		return report, nil
	}
	return nil, errGarbled
}

// order gives the host an order, answers the mod's calls until it is done, and gives its result.
func (h *Host) order(values ...any) any {
	if h.depth++; h.depth == 1 {
		defer h.watch()()
	}
	defer func() { h.depth-- }()
	for h.send(values...); h.err == nil; {
		report, err := h.receive()
		if err != nil {
			h.fail(err)
			break
		}
		if report[0] == int64(reportCall) {
			h.answer(int(report[1].(int64)), report[2] == int64(1), report[3].([]any))
			continue
		}
		content, err := Decode([]byte(report[1].(string)))
		switch {
		case err != nil:
			h.fail(err)
		case report[0] == int64(reportNote):
			h.send(orderAnswer, string(Encode(nil, h.OnNote(content)...)))
		default:
			return content[0]
		}
	}
	return nil
}
