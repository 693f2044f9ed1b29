//! The conformance suite's driver. The calls themselves are generated, and appended to this text.

const api = @import("pier/src/root.zig");
const raw = api.raw;
const std = @import("std");

const gpa = std.heap.c_allocator;

var host: api.Host = undefined;
var note: *const fn ([*]const u8, usize, *usize) callconv(.c) [*]const u8 = undefined;
var unreleased: std.atomic.Value(i32) = .init(0);
var silent_runs: std.atomic.Value(i32) = .init(0);
var armed: [4]i64 = @splat(0);
var load_count: usize = 0;

comptime {
    api.exportMod(Driver);
}

const Driver = struct {
    pub const is_client = @sizeOf(usize) == 4;

    fn step(index: usize) !void {
        defer armed[index] = 0;
        if (armed[index] != 0) return error.Boom;
    }
    pub fn load(_: *Driver, given: api.Host) !void {
        host = given;
        load_count += 1;
        try step(0);
    }
    pub fn enable(_: *Driver, _: api.Host) !void {
        try step(1);
    }
    pub fn disable(_: *Driver, _: api.Host) !void {
        try step(2);
    }
    pub fn unload(_: *Driver, _: api.Host) !void {
        try step(3);
    }
};

fn bits(comptime To: type, value: anytype) To {
    return @as(*align(1) const To, @ptrCast(&value)).*;
}

/// Gives zeros once it is exhausted.
const Reader = struct {
    rest: []const u8 = "",
    arena: std.heap.ArenaAllocator = .init(gpa),

    fn int(self: *Reader) i64 {
        if (self.rest.len == 0) return 0;
        defer self.rest = self.rest[9..];
        return bits(i64, self.rest[1..9].*);
    }

    fn get(self: *Reader, comptime T: type) T {
        switch (@typeInfo(T)) {
            .bool => return self.int() != 0,
            .float => return @floatCast(bits(f64, self.int())),
            .@"struct" => {
                var value: T = undefined;
                inline for (comptime std.meta.fieldNames(T)) |name| @field(value, name) = self.get(@FieldType(T, name));
                return value;
            },
            .pointer => |pointer| if (pointer.size == .slice) {
                const is_text = self.rest.len > 0 and self.rest[0] == 's';
                const items = self.arena.allocator().alloc(pointer.child, @intCast(self.int())) catch unreachable;
                if (pointer.child == u8 and is_text) {
                    @memcpy(items, self.rest[0..items.len]);
                    self.rest = self.rest[items.len..];
                } else for (items) |*item| item.* = self.get(pointer.child);
                return items;
            },
            else => {},
        }
        return bits(T, self.int());
    }
};

const Writer = struct {
    data: std.ArrayList(u8) = .empty,

    fn word(self: *Writer, tag: u8, value: anytype) void {
        self.data.append(gpa, tag) catch unreachable;
        self.data.appendSlice(gpa, &bits([8]u8, value)) catch unreachable;
    }

    fn int(self: *Writer, value: i128) void {
        self.word('i', value);
    }

    fn list(self: *Writer, items: anytype) void {
        self.int(items.len);
        for (items) |item| self.put(item);
    }

    fn put(self: *Writer, value: anytype) void {
        const T = @TypeOf(value);
        if (T == []const u8) {
            self.word('s', @as(u64, value.len));
            return self.data.appendSlice(gpa, value) catch unreachable;
        }
        switch (@typeInfo(T)) {
            .void => {},
            .bool => self.int(@intFromBool(value)),
            .int => self.int(value),
            .float => self.word('f', @as(f64, value)),
            .@"enum" => self.int(value.toInt()),
            .@"struct" => inline for (comptime std.meta.fieldNames(T)) |name| self.put(@field(value, name)),
            else => self.int(bits(usize, value)),
        }
    }

    fn outcome(self: *Writer, result: anytype, missing: ?api.Reason) ?@typeInfo(@TypeOf(result)).error_union.payload {
        const value = result catch |err| {
            self.int(switch (@as(anyerror, err)) {
                error.NotProvided => if (missing.? == .host_too_old) 1 else 2,
                error.Refused => 3,
                error.NoAnswer => 4,
                error.Status => 5,
                error.WrongThread => 6,
                error.Unloaded => 7,
                error.Closed => 8,
                error.InvalidArgument => 9,
                error.Boom => 12,
                else => -1,
            });
            return null;
        };
        self.int(0);
        return value;
    }

    fn send(self: *Writer) Reader {
        defer self.data.deinit(gpa);
        var len: usize = 0;
        const answer = note(self.data.items.ptr, self.data.items.len, &len);
        var reader: Reader = .{};
        reader.rest = reader.arena.allocator().dupe(u8, answer[0..len]) catch unreachable;
        return reader;
    }
};

/// The context of a call's functions, with the id of each by its place among the C parameters.
const Token = struct {
    ids: [16]i64,

    fn keep(self: Token) *Token {
        const kept = gpa.create(Token) catch unreachable;
        kept.* = self;
        _ = unreleased.fetchAdd(1, .seq_cst);
        return kept;
    }

    pub fn onRelease(self: *Token) void {
        _ = unreleased.fetchSub(1, .seq_cst);
        gpa.destroy(self);
    }
};

fn ask(id: i64, o: *Writer) !Reader {
    if (id == 0) {
        _ = silent_runs.fetchAdd(1, .seq_cst);
        o.data.deinit(gpa);
        return .{};
    }
    var answer = o.send();
    errdefer answer.arena.deinit();
    return if (answer.int() == 1) error.Boom else answer;
}

fn Held(comptime T: type) type {
    return struct {
        var open: [256]T = undefined;
        var count: usize = 0;
        var last_closed: T = undefined;
        var of_load: usize = 0;
        var locked: std.atomic.Value(bool) = .init(false);

        fn lock() void {
            while (locked.swap(true, .acquire)) std.Thread.yield() catch {};
            if (of_load != load_count) count = 0;
            of_load = load_count;
        }

        fn store(handle: T) void {
            lock();
            defer locked.store(false, .release);
            open[count] = handle;
            count += 1;
        }

        fn take(which: i64, closes: bool) ?T {
            lock();
            defer locked.store(false, .release);
            if (which == 1) return last_closed;
            if (count == 0) return null;
            if (!closes) return open[count - 1];
            count -= 1;
            last_closed = open[count];
            return last_closed;
        }
    };
}

fn callSlot(table: api.Table, layer: i64, ordinal: i64, i: *Reader, o: *Writer) void {
    if (layer == 1) callRaw(table, ordinal, i, o) else safe_calls[@intCast(ordinal)](i, o);
}

fn outcomeOf(table: api.Table, layer: i64, ordinal: i64) i64 {
    var i: Reader = .{};
    var o: Writer = .{};
    defer i.arena.deinit();
    defer o.data.deinit(gpa);
    callSlot(table, layer, ordinal, &i, &o);
    return bits(i64, o.data.items[1..9].*);
}

fn putName(value: anytype, o: *Writer) void {
    var buffer: [100]u8 = undefined;
    var writer: std.Io.Writer = .fixed(&buffer);
    writer.print("{f}", .{value}) catch unreachable;
    o.put(@as([]const u8, writer.buffered()));
}

export fn piergen_drive(host_table: *const raw.PierApi, _: usize, note_fn: @TypeOf(note), request: [*]const u8, len: usize) void {
    note = note_fn;
    const table: api.Table = .fromPtr(host_table);
    var i: Reader = .{ .rest = request[0..len] };
    var o: Writer = .{};
    defer i.arena.deinit();
    o.int(-1);
    switch (i.int()) {
        0, 1 => |op| callSlot(table, op, i.int(), &i, &o),
        2 => receivers[@intCast(i.int())](i.int(), i.int(), &i, &o),
        3 => for ([_]i128{ host.liveCallbacks(), unreleased.load(.seq_cst), silent_runs.load(.seq_cst) }) |number| o.int(number),
        4 => {
            const layer = i.int();
            for (0..safe_calls.len) |ordinal| o.int(outcomeOf(table, layer, @intCast(ordinal)));
        },
        5 => {
            const count: usize = @intCast(i.int());
            const pair = [_]i64{ i.int(), i.int() };
            var succeeded: usize = 0;
            for (0..2 * count) |n| succeeded += @intFromBool(outcomeOf(table, 0, pair[n % 2]) == 0);
            o.int(succeeded);
        },
        6 => printName(i.int(), &i, &o),
        7 => {
            const index: usize = @intCast(i.int());
            armed[index] = i.int();
        },
        else => {},
    }
    var answer = o.send();
    answer.arena.deinit();
}

fn use(_: anytype) void {}

