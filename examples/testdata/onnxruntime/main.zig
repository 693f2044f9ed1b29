const ort = @import("ort/src/root.zig");
const std = @import("std");

extern fn OrtGetApiBase() ?*const ort.raw.OrtApiBase;

pub fn main() !void {
    const base: ort.tables.OrtApiBaseTable = .withSlotCount(OrtGetApiBase(), 2);
    const api: ort.Table = .withSlotCount(try base.GetApi(ort.raw.ORT_API_VERSION), 3);
    const status = try api.CreateStatus(ort.raw.ORT_INVALID_ARGUMENT, "ping");
    const message: [*:0]const u8 = @ptrCast(try api.GetErrorMessage(status));
    std.debug.print("code {d}, message {s}, CreateEnv {}\n", .{ try api.GetErrorCode(status), message, api.has(.CreateEnv) });
}
