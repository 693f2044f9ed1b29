// Package pier is a binding: generated files, and hand-written helpers beside them.
package pier

//go:generate go tool piergen generate

// Running reports whether the server has finished starting.
func (h *Host) Running() (bool, error) {
	status, err := h.GamingStatus()
	return status == GamingStatusRunning, err
}
