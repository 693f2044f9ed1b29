//! Running a mod's steps.

const api = @import("../root.zig");
const load = @import("load.zig");
const std = @import("std");

var current_host: ?api.Host = null;

/// Declare this as `pub const panic` in the mod's root file to log a panic through the host.
/// The process still ends, because Zig cannot recover from a panic.
pub const panic = std.debug.FullPanic(logAndAbort);

fn logAndAbort(message: []const u8, first_address: ?usize) noreturn {
    const host = current_host;
    current_host = null; // Logging may panic too.
    if (host != null) load.report(host, "panic: {s}", .{message});
    std.debug.defaultPanic(message, first_address);
}

/// The one instance of a mod, and its steps.
pub fn Steps(comptime Mod: type) type {
    return struct {
        pub var instance: Mod = undefined;

        pub fn start(host: api.Host) bool {
            if (!@hasDecl(Mod, "load") and !@hasDecl(Mod, "enable") and !@hasDecl(Mod, "disable") and !@hasDecl(Mod, "unload")) {
                @compileError(@typeName(Mod) ++ " has no pub fn load, enable, disable or unload");
            }
            current_host = host;
            instance = .{};
            if (run("load")) return true;
            end();
            return false;
        }

        pub fn run(comptime step: []const u8) bool {
            const host = current_host orelse return false;
            load.enterMain();
            if (@hasDecl(Mod, step)) {
                const result: anyerror!void = @field(Mod, step)(&instance, host);
                result catch |err| {
                    load.report(host, step ++ " failed: {s}", .{@errorName(err)});
                    return false;
                };
            }
            if (comptime std.mem.eql(u8, step, "unload")) end();
            return true;
        }
    };
}

/// Ends the load, or whatever an earlier one in this process left behind.
pub fn end() void {
    load.endLoad();
    current_host = null;
}
