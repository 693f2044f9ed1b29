//! Conversions between Zig's values and C's.

const Allocator = std.mem.Allocator;
const Error = @import("load.zig").Error;
const bits = @import("../gate.zig").bits;
const std = @import("std");

/// Converts an integer as C does, to another integer or to an enum.
pub inline fn cast(comptime To: type, value: anytype) To {
    const Unsigned = switch (@sizeOf(To)) {
        1 => u8,
        2 => u16,
        4 => u32,
        else => u64,
    };
    const wide: u128 = @bitCast(@as(i128, value));
    return bits(To, @as(Unsigned, @truncate(wide)));
}

/// Shows the host's array as a slice. NULL is an empty one.
pub inline fn slice(comptime T: type, first: anytype, len: usize) []T {
    return if (bits(?[*]T, first)) |items| items[0..len] else &.{};
}

pub fn span(text: anytype) []const u8 {
    return if (bits(?[*:0]const u8, text)) |bytes| std.mem.span(bytes) else "";
}

pub fn hasZero(text: []const u8) bool {
    for (text) |byte| if (byte == 0) return true;
    return false;
}

/// Whether a length is `factor` times a count from `least` to `most`.
pub fn fits(len: usize, factor: u64, least: u64, most: u64) bool {
    return len % factor == 0 and len / factor >= least and len / factor <= most;
}

pub fn eachFits(texts: []const []const u8, most: u64) bool {
    for (texts) |text| if (text.len > most) return false;
    return true;
}

/// Copies whatever a value points at.
pub fn dupe(gpa: Allocator, value: anytype) Allocator.Error!@TypeOf(value) {
    return switch (@typeInfo(@TypeOf(value))) {
        .pointer => |pointer| gpa.dupe(pointer.child, value),
        .@"struct" => if (@hasDecl(@TypeOf(value), "dupe")) value.dupe(gpa) else value,
        else => value,
    };
}

/// Frees a result of `dupe`.
pub fn free(gpa: Allocator, value: anytype) void {
    switch (@typeInfo(@TypeOf(value))) {
        .pointer => gpa.free(value),
        .@"struct" => if (@hasDecl(@TypeOf(value), "dupe")) value.deinit(gpa),
        else => {},
    }
}

/// The items that a call gave. They are the caller's, until `deinit`.
pub fn List(comptime T: type) type {
    return struct {
        items: []T,
        capacity: usize,

        /// Frees the list and all that its items hold.
        pub fn deinit(self: @This(), gpa: Allocator) void {
            for (self.items) |item| free(gpa, item);
            gpa.free(self.items.ptr[0..self.capacity]);
        }
    };
}

/// What the host said with `error.Status`. If the call took an allocator, free the text with it.
pub fn Failure(comptime Code: type) type {
    return struct { code: Code, text: []const u8 };
}

/// Finds a sink's state. A call's context is an array with a pointer for each of its sinks.
pub inline fn place(comptime T: type, context: anytype, at: usize) *T {
    return bits([*]const *T, context)[at];
}

/// What a sink was given: all items, or the last.
pub fn Gather(comptime T: type) type {
    return struct {
        gpa: Allocator,
        keep_all: bool = false,
        all: std.ArrayList(T) = .empty,
        last: ?T = null,
        out_of_memory: bool = false,

        const Self = @This();

        pub fn put(self: *Self, lent: T) void {
            self.keep(lent) catch {
                self.out_of_memory = true;
            };
        }

        fn keep(self: *Self, lent: T) Allocator.Error!void {
            const item = try dupe(self.gpa, lent);
            errdefer free(self.gpa, item);
            if (self.keep_all) return self.all.append(self.gpa, item);
            if (self.last) |earlier| free(self.gpa, earlier);
            self.last = item;
        }

        pub fn check(self: Self, needs_item: bool) Error!void {
            if (self.out_of_memory) return error.OutOfMemory;
            if (needs_item and self.last == null) return error.NoAnswer;
        }

        pub fn takeLast(self: *Self) ?T {
            defer self.last = null;
            return self.last;
        }

        pub fn takeAll(self: *Self) List(T) {
            defer self.all = .empty;
            return .{ .items = self.all.items, .capacity = self.all.capacity };
        }

        pub fn deinit(self: *Self) void {
            if (self.last) |item| free(self.gpa, item);
            self.takeAll().deinit(self.gpa);
        }
    };
}

/// The context of a function that takes items as they come. Its first error ends the delivery.
pub fn Stream(comptime Context: type) type {
    return struct {
        context: Context,
        result: anyerror!void = {},
    };
}

pub fn printValue(writer: *std.Io.Writer, kind: []const u8, value: anytype) std.Io.Writer.Error!void {
    if (value.valueName()) |name| return writer.writeAll(name);
    try writer.print("{s}({d})", .{ kind, value.toInt() });
}

pub fn printFlags(writer: *std.Io.Writer, kind: []const u8, value: anytype) std.Io.Writer.Error!void {
    const Flags = @TypeOf(value);
    var rest = value;
    for (std.enums.values(Flags)) |flag| {
        if (flag.toInt() == 0 or !rest.contains(flag)) continue;
        try writer.print("{s}{s}", .{ if (rest == value) "" else "|", flag.valueName().? });
        rest = Flags.fromInt(rest.toInt() & ~flag.toInt());
    }
    if (rest != value and rest.toInt() == 0) return;
    if (rest != value) try writer.writeAll("|");
    try printValue(writer, kind, rest);
}
