//! The two gates before a call: the table reaches the slot, and the slot is not NULL.

const builtin = @import("builtin");
const std = @import("std");

/// Why a host lacks a slot.
pub const Reason = enum {
    /// The host's table ends before the slot.
    host_too_old,
    /// The host left the slot NULL.
    absent,
};

/// A host's table, held as bytes because it may be shorter than its mirror.
pub const Gate = struct {
    base: usize = 0,
    size: usize = 0,

    /// A table that states its own size.
    pub fn sized(comptime Table: type, table: ?*const anyopaque, comptime size_field: []const u8) Gate {
        requireSoundBackend();
        const whole: Gate = .{ .base = @intFromPtr(table orelse return .{}), .size = @sizeOf(Table) };
        return .{ .base = whole.base, .size = toSize(whole.member(Table, size_field).?) };
    }

    /// A table that is known to hold the first `count` of the slots at these offsets.
    pub fn counted(comptime Table: type, table: ?*const anyopaque, offsets: []const usize, count: usize) Gate {
        requireSoundBackend();
        if (table == null or count == 0) return .{};
        const size = if (count < offsets.len) offsets[count - 1] + @sizeOf(usize) else @sizeOf(Table);
        return .{ .base = @intFromPtr(table), .size = size };
    }

    /// Reads one member, if the table reaches it.
    pub inline fn member(self: Gate, comptime Table: type, comptime name: []const u8) ?@FieldType(Table, name) {
        const Member = @FieldType(Table, name);
        if (self.size < @offsetOf(Table, name) + @sizeOf(Member)) return null;
        return @as(*const Member, @ptrFromInt(self.base + @offsetOf(Table, name))).*;
    }

    /// Gives a slot's function, if it passes both gates.
    pub inline fn function(self: Gate, comptime Table: type, comptime name: []const u8) error{NotProvided}!Function(Table, name) {
        const slot = self.member(Table, name) orelse return error.NotProvided;
        return slot orelse error.NotProvided;
    }

    /// Says which gate the slot at an offset fails, if any.
    pub fn missing(self: Gate, offset: usize) ?Reason {
        if (self.size < offset + @sizeOf(usize)) return .host_too_old;
        return if (self.address(offset) == null) .absent else null;
    }

    /// Gives the address in the slot at an offset, if it passes both gates.
    pub fn address(self: Gate, offset: usize) ?*const anyopaque {
        if (self.size < offset + @sizeOf(usize)) return null;
        return @as(*const ?*const anyopaque, @ptrFromInt(self.base + offset)).*;
    }
};

/// Zig 0.15's own x86-64 backend, its default for Debug on Linux, passes some C arguments in the wrong place.
fn requireSoundBackend() void {
    if (builtin.zig_backend != .stage2_x86_64 or builtin.zig_version.major > 0 or builtin.zig_version.minor >= 17) return;
    const message = "this Zig's own x86-64 backend miscompiles C calls; set use_llvm in build.zig, or pass -fllvm";
    if (builtin.is_test) @panic(message) else @compileError(message);
}

fn Function(comptime Table: type, comptime name: []const u8) type {
    return @typeInfo(@FieldType(Table, name)).optional.child;
}

/// Reads a size or a count of the host's. A negative one is 0.
pub inline fn toSize(size: anytype) usize {
    return std.math.cast(usize, size) orelse 0;
}

/// Gives the bits of a value as another type of the same size.
pub inline fn bits(comptime To: type, value: anytype) To {
    return @as(*align(1) const To, @ptrCast(&value)).*;
}

/// The convention of a `__stdcall` function, which only 32-bit Windows tells from C's.
pub const stdcall: std.builtin.CallingConvention = if (builtin.target.os.tag == .windows) .winapi else .c;

/// Picks the figure for 8-byte or for 4-byte pointers.
pub fn byPointer(wide: usize, narrow: usize) usize {
    return byModel(wide, wide, narrow, narrow);
}

/// Picks the figure for this platform's C data model.
pub fn byModel(lp64: usize, llp64: usize, ilp32: usize, ilp32_i386: usize) usize {
    if (@sizeOf(usize) == 8) return if (@sizeOf(c_long) == 8) lp64 else llp64;
    return if (@sizeOf(extern struct { small: u8, wide: u64 }) == 16) ilp32 else ilp32_i386;
}
