//! An SQLite extension that adds the SQL function `triple(x)`.

const sqlite = @import("sqlite/src/root.zig");
const raw = sqlite.raw;

/// Every SQLite 3 that loads extensions has the slots up to this one.
const slot_count: usize = @as(usize, @intFromEnum(sqlite.Table.Slot.vmprintf)) + 1;

var host: sqlite.Host = undefined;

fn triple(context: ?*raw.sqlite3_context, _: c_int, values: [*c]?*raw.sqlite3_value) callconv(.c) void {
    // With no result, SQL gets NULL.
    const n = host.valueInt64(.fromInt(@intFromPtr(values[0]))) catch return;
    host.resultInt64(.fromInt(@intFromPtr(context)), n *% 3) catch return;
}

export fn sqlite3_extension_init(db: ?*raw.sqlite3, _: ?*anyopaque, api: *const raw.Api) c_int {
    const table: sqlite.Table = .withSlotCount(api, slot_count);
    host = .attach(table);
    return table.create_function(db, "triple", 1, raw.SQLITE_UTF8, null, triple, null, null) catch raw.SQLITE_ERROR;
}
