package profile

// Profile is what C cannot say about an ABI. Every part is optional.
type Profile struct {
	// Prefix is the word that the header's names start with. The safe layer drops it.
	Prefix string `toml:"prefix"`
	// Initialisms are words that Go writes in capitals, beside the usual ones.
	Initialisms []string `toml:"initialisms"`
	// MemberTagWords is how many words after the prefix an enum's members spend on naming the enum.
	MemberTagWords int `toml:"member_tag_words"`
	// Safe set to false leaves the safe layer out.
	Safe *bool `toml:"safe"`
	// ThreadCheck set to false lets Go and Zig call a main-thread slot from any thread.
	ThreadCheck *bool `toml:"thread_check"`
	// CStrings says that a const char pointer with no length is a zero-terminated string.
	CStrings *bool `toml:"c_strings"`
	// Sinks has patterns for the function typedefs that the host calls only during a call.
	Sinks []string `toml:"sinks"`
	// Outputs has patterns for the names of pointer parameters that take one value from the host.
	Outputs []string `toml:"outputs"`

	Version Version `toml:"version"`
	Text    Text    `toml:"text"`
	Entry   Entry   `toml:"entry"`
	Log     Log     `toml:"log"`

	Enums     map[string]Enum     `toml:"enums"`
	Handles   map[string]Handle   `toml:"handles"`
	Structs   map[string]Struct   `toml:"structs"`
	Callbacks map[string]Callback `toml:"callbacks"`
	Groups    []Group             `toml:"groups"`
	Slots     map[string]Slot     `toml:"slots"`
	Receivers map[string]Receiver `toml:"receivers"`
	// Rename maps a declaration's C name, Struct.field or Receiver.method to the name that bindings
	// derive theirs from.
	Rename map[string]string `toml:"rename"`
}

// Version names where the ABI states its version.
type Version struct {
	// Field is the member of the table, and of the vtable, that holds a version.
	Field string `toml:"field"`
	// Macro is the header's version, and MinMacro the oldest that a host accepts.
	Macro    string `toml:"macro"`
	MinMacro string `toml:"min_macro"`
}

// Text names the struct that is a string view.
type Text struct {
	Type string `toml:"type"`
	Ptr  string `toml:"ptr"`
	Len  string `toml:"len"`
}

// Entry describes the function that a mod exports.
type Entry struct {
	// Symbol is the exported name, or a string macro that holds it.
	Symbol string `toml:"symbol"`
	// Type is the typedef of a pointer to the function.
	Type string `toml:"type"`
	// Self is the typedef of the handle by which the host knows the mod.
	Self string `toml:"self"`
	// Instance, Enable, Disable and Unload are members of the vtable that the mod fills.
	Instance string `toml:"instance"`
	Enable   string `toml:"enable"`
	Disable  string `toml:"disable"`
	Unload   string `toml:"unload"`
	// HostFlags and ModFlags are members of the table and the vtable that must agree in ClientFlag.
	HostFlags  string `toml:"host_flags"`
	ModFlags   string `toml:"mod_flags"`
	ClientFlag string `toml:"client_flag"`
}

// Log names the slot through which generated code reports panics and refusals.
type Log struct {
	Slot string `toml:"slot"`
	// Error and Info are members of the enum of its level parameter.
	Error string `toml:"error"`
	Info  string `toml:"info"`
}

// Enum names integers that the header only describes, or gathers macros. It has Values or Macros.
type Enum struct {
	Doc    string           `toml:"doc"`
	Values map[string]int64 `toml:"values"`
	// Macros has names or patterns.
	Macros []string `toml:"macros"`
	// Prefix is what members' names drop. It also applies to an enum of the header.
	Prefix string `toml:"prefix"`
	// Flags says that members combine as bits.
	Flags bool `toml:"flags"`
}

// Handle gives a pointer or an integer its own type.
type Handle struct {
	Doc string `toml:"doc"`
	// Type is the C type. Without it, that is the type of the closing slot's parameter.
	Type string `toml:"type"`
	// Close is the slot that ends the handle. Without it the handle is a plain value.
	Close string `toml:"close"`
}

// Roles says what the parameters of a function, or the fields of a struct, mean. Keys are their names.
type Roles struct {
	// As gives an enum, a handle, or one of "bool", "bytes", "cstring" and "pointer".
	As map[string]string `toml:"as"`
	// Len makes a pointer an array of "n", "n*3" or "256" elements.
	Len map[string]string `toml:"len"`
}

// Struct describes a struct of the header.
type Struct struct {
	Roles
	// Found is the bool field that says whether a returned struct holds an answer.
	Found string `toml:"found"`
}

// Callback describes a function typedef, a sink's included.
type Callback struct {
	Roles
	// Thread is "main" or "any", which may also mean several at once.
	Thread string `toml:"thread"`
	// Returns is as a value of Roles.As.
	Returns string `toml:"returns"`
	// Fallback is returned after a panic: a bool, a number, or a constant's name.
	Fallback any `toml:"fallback"`
	// NoCalls says that the callback may call no slot.
	NoCalls *bool `toml:"no_calls"`
	// Item names the struct that holds one item of a sink with several values.
	Item string `toml:"item"`
}

// Group gives many slots the same entry.
type Group struct {
	Slot
	// Slots has names or patterns.
	Slots []string `toml:"slots"`
}

// Slot describes a slot. Later entries override earlier ones key by key.
type Slot struct {
	Roles
	// Thread is "main" or "any".
	Thread string `toml:"thread"`
	// Result is "none", "value", "ok", "answer", "fail=0", "fail=NULL", "fail<0" or "status".
	Result string `toml:"result"`
	// Failure is what a failing "fail" result means: "refused" or "no-answer".
	Failure string `toml:"failure"`
	// Status is the enum of a "status" result, or of the negative codes of "fail<0".
	Status string `toml:"status"`
	// Returns is as a value of Roles.As, or "nothing" to check the return value and drop it.
	Returns string `toml:"returns"`
	// Calls is how often the host calls the slot's sinks: "one", "maybe", "many" or "stream".
	Calls string `toml:"calls"`
	// Keep is how long the host keeps the slot's callbacks: "once", "until-closed" or "forever".
	Keep string `toml:"keep"`
	// Out has the pointer parameters that take one value from the host, and In those that give it one.
	Out []string `toml:"out"`
	In  []string `toml:"in"`
	// Optional has the streamed sinks that may be NULL.
	Optional []string `toml:"optional"`
	// OnFailure has the outputs that also carry something when the call fails.
	OnFailure []string `toml:"on_failure"`
	// Unsafe says why the wrapper cannot be safe, and lets raw pointers through it.
	Unsafe string `toml:"unsafe"`
	// Raw set to true leaves the slot without a wrapper, and without a warning.
	Raw *bool `toml:"raw"`
}

// Receiver is a type whose methods are slots with their leading parameters bound.
type Receiver struct {
	Doc string `toml:"doc"`
	// Binds has "name type" for each bound parameter. With Handle instead, methods hang on that handle.
	Binds  []string `toml:"binds"`
	Handle string   `toml:"handle"`
	// Slots has names or patterns; a slot that a pattern matches needs the bound parameters to count.
	Slots []string `toml:"slots"`
	// Strip is what methods' names drop from the start of slots' names.
	Strip string `toml:"strip"`
	// Keys maps a slot to the way its enum parameter expands into one method for each member.
	Keys         map[string]Keys        `toml:"keys"`
	Constructors map[string]Constructor `toml:"constructors"`
}

// Keys says how a key enum expands. Patterns match members' names without their prefix.
type Keys struct {
	// Verb goes before each method's name.
	Verb string `toml:"verb"`
	// Only has the members that get a method; empty means all.
	Only []string `toml:"only"`
	// Bools has the members whose number is a bool.
	Bools []string `toml:"bools"`
}

// Constructor makes a Receiver. Paths name a bound parameter or a field inside it, as "sel.kind".
type Constructor struct {
	Doc string `toml:"doc"`
	// Takes has a path, or "name=path", for each parameter. What is neither taken nor set is zero.
	Takes []string `toml:"takes"`
	// Sets maps a path to a member of its enum.
	Sets map[string]string `toml:"sets"`
}
