//! The ABI's string view.

const gate = @import("../gate.zig");
const raw = @import("../raw.zig");
const std = @import("std");
const values = @import("values.zig");

pub inline fn view(bytes: []const u8) raw.VIEW_TYPE {
    return .{ .VIEW_PTR = @ptrCast(@constCast(bytes.ptr)), .VIEW_LEN = @intCast(bytes.len) };
}

/// Shows the host's bytes, which are valid only until the call ends.
pub inline fn viewed(text: raw.VIEW_TYPE) []const u8 {
    return values.slice(u8, text.VIEW_PTR, gate.toSize(text.VIEW_LEN));
}

pub fn views(gpa: std.mem.Allocator, texts: []const []const u8) std.mem.Allocator.Error![]raw.VIEW_TYPE {
    const all = try gpa.alloc(raw.VIEW_TYPE, texts.len);
    for (all, texts) |*one, text| one.* = view(text);
    return all;
}
