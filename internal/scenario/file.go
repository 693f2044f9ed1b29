// Package scenario reads the TOML files that script the test host, and checks them against a plan.
package scenario

// Format is the version of the file's format.
const Format = 1

type file struct {
	Format int           `toml:"format"`
	Host   Host          `toml:"host"`
	Reply  []replyEntry  `toml:"reply"`
	Step   []stepEntry   `toml:"step"`
	Expect []expectEntry `toml:"expect"`
}

// Host says which host to play.
type Host struct {
	// Slots is how many slots the table has.
	Slots *int64 `toml:"slots"`
	// Without has patterns for the slots that are NULL.
	Without    []string `toml:"without"`
	Client     bool     `toml:"client"`
	Version    *int64   `toml:"abi_version"`
	MinVersion *int64   `toml:"abi_min_version"`
}

type replyEntry struct {
	Slot    string           `toml:"slot"`
	When    map[string]any   `toml:"when"`
	Times   *int             `toml:"times"`
	Fails   bool             `toml:"fails"`
	Returns any              `toml:"returns"`
	Out     map[string]any   `toml:"out"`
	Items   []any            `toml:"items"`
	Sinks   map[string][]any `toml:"sinks"`
}

type stepEntry struct {
	Fire        string           `toml:"fire"`
	When        map[string]any   `toml:"when"`
	Callback    string           `toml:"callback"`
	Args        map[string]any   `toml:"args"`
	OtherThread bool             `toml:"other_thread"`
	Returns     any              `toml:"returns"`
	Replies     map[string][]any `toml:"replies"`
	WaitMS      int64            `toml:"wait_ms"`
	Expect      []expectEntry    `toml:"expect"`
}

type expectEntry struct {
	Call  string         `toml:"call"`
	Args  map[string]any `toml:"args"`
	Count *int           `toml:"count"`
}
