//! One load of the mod: whether it still lasts, and which threads are main.

const api = @import("../root.zig");
const registry = @import("registry.zig");
const std = @import("std");

/// Why a call failed.
pub const Error = error{
    /// The host lacks the slot, and was not called. `whyNotProvided` says which gate it failed.
    NotProvided,
    /// The host did not carry the call out.
    Refused,
    /// The host could not answer the question.
    NoAnswer,
    /// The host answered with a failing status, which the call's `failure` argument receives.
    Status,
    /// A main-thread slot was called elsewhere. The host was not called.
    WrongThread,
    /// The load that this host belongs to has ended.
    Unloaded,
    /// The handle is closed, or its task has run.
    Closed,
    /// The handle cannot be closed while a call uses it.
    Busy,
    /// C cannot take an argument, so the host was not called.
    InvalidArgument,
    OutOfMemory,
};

/// What a `Host` holds.
pub const Load = struct {
    table: api.Table,
    this: usize,
    number: usize,

    pub fn attach(table: api.Table, this: usize) Load {
        enterMain();
        return .{ .table = table, .this = this, .number = current.load(.acquire) };
    }

    pub inline fn lasts(self: Load) bool {
        return self.number == current.load(.acquire);
    }

    pub inline fn onMain(self: Load) bool {
        return entered == self.number;
    }

    pub inline fn anyThread(self: Load) Error!api.Table {
        return if (self.lasts()) self.table else error.Unloaded;
    }

    pub inline fn mainThread(self: Load) Error!api.Table {
        const table = try self.anyThread();
        return if (self.onMain()) table else error.WrongThread;
    }
};

var current: std.atomic.Value(usize) = .init(1);

/// The number of the load in which the host last entered this thread as its main one.
threadlocal var entered: usize = 0;

pub fn enterMain() void {
    entered = current.load(.acquire);
}

pub fn endLoad() void {
    // A context may own handles, which it can close only while the host is there.
    registry.releaseAll();
    _ = current.fetchAdd(1, .acq_rel);
    registry.releaseAll();
}

/// Writes to the host's log, or to standard error if that fails or there is no host.
pub fn report(host: ?api.Host, comptime format: []const u8, args: anytype) void {
    var buffer: [1024]u8 = undefined;
    var writer: std.Io.Writer = .fixed(buffer[0 .. buffer.len - 1]);
    writer.print(format, args) catch {}; // A longer message is cut short.
    buffer[writer.end] = 0;
    const message = buffer[0..writer.end :0];
    if (host == null or !@import("../host.zig").logError(host.?, message)) std.debug.print("{s}\n", .{message});
}
