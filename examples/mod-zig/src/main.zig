//! Shows a notice to everyone shortly after a player joins. `/notice TEXT` sets it, and it survives restarts.

const pier = @import("pier");
const std = @import("std");

pub const panic = pier.panic;

comptime {
    pier.exportMod(Notice);
}

const Notice = struct {
    gpa: std.mem.Allocator = std.heap.c_allocator,
    store: pier.KvStore = undefined,
    joins: pier.Listener = undefined,

    pub fn load(self: *Notice, host: pier.Host) !void {
        self.store = try host.kvdbOpen("notice", true);
        try host.registerCommand("notice", "Sets the notice for joining players", .admin, self, onCommand);
    }

    pub fn enable(self: *Notice, host: pier.Host) !void {
        self.joins = try host.subscribeEvent("PlayerJoinEvent", .normal, self, onJoin);
    }

    pub fn disable(self: *Notice, _: pier.Host) !void {
        try self.joins.close();
    }

    pub fn unload(self: *Notice, _: pier.Host) !void {
        try self.store.close();
    }

    fn onCommand(self: *Notice, _: pier.Host, text: []const u8, _: []const u8, success: pier.StrSinkReply, failure: pier.StrSinkReply) void {
        self.store.set("text", text) catch return failure.send("the notice could not be saved");
        success.send("saved");
    }

    fn onJoin(self: *Notice, host: pier.Host, _: []const u8, _: []const u8, _: pier.StrSinkReply) !void {
        _ = try host.scheduleAfterFor(3000, self, show);
    }

    fn show(self: *Notice, host: pier.Host) !void {
        const text = self.store.get(self.gpa, "text") catch |err| return if (err != error.NoAnswer) err;
        defer self.gpa.free(text);
        try host.broadcastMessage(text);
    }
};
