const pier = @import("pier/src/root.zig");
const std = @import("std");

const count = 1 << 20;

comptime {
    pier.exportMod(Bench);
}

fn onPalette(sum: *i64, _: u32, name: []const u8, _: []const u8) void {
    sum.* += @intCast(name.len);
}

fn onCell(sum: *i64, x: i32, y: i32, z: i32, index: u32) void {
    sum.* += @as(i64, x + y + z) + index;
}

noinline fn round(host: pier.Host) !void {
    var sum: u64 = 0;
    var scanned: i64 = 0;
    try host.log(.info, "");
    for (0..count) |_| sum += try host.getCurrentTick();
    try host.log(.info, "scalar");
    for (0..count) |_| sum += @intFromBool(try host.gamingStatus() == .running);
    try host.log(.info, "any-thread");
    for (0..count) |_| sum += @intFromBool(try host.playerGetNum(.{ .kind = .xuid, .value = "2535400000000000" }, .level) > 0);
    try host.log(.info, "num");
    try host.scanRegionIndexed(0, 0, 0, 0, 63, 63, 255, &scanned, onPalette, onCell);
    try host.log(.info, "scan");
    std.mem.doNotOptimizeAway(sum +% @as(u64, @bitCast(scanned)));
    try host.broadcastMessage("");
}

const Bench = struct {
    pub fn load(_: *Bench, host: pier.Host) !void {
        for (0..try std.fmt.parseInt(usize, std.mem.span(std.c.getenv("ROUNDS").?), 10)) |_| try round(host);
    }
};
