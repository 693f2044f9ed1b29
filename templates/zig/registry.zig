//! The callbacks that the host can call, and the handles that the mod must close. The host gets numbers,
//! not addresses, so a late call finds nothing.

const api = @import("../root.zig");
const builtin = @import("builtin");
const load = @import("load.zig");
const std = @import("std");

const allocator = if (builtin.link_libc) std.heap.c_allocator else std.heap.page_allocator;

pub const Keep = union(enum) {
    once,
    always,
    /// For a callback with no user pointer, under its slot's ordinal.
    group: usize,
};

/// Where a callback runs, and whether it may call a slot.
pub const Rules = struct { main: bool = false, quiet: bool = false };

/// What one id stands for.
pub const Kept = struct {
    host: api.Host,
    name: []const u8,
    keep: Keep,
    /// The functions, one for each callback of the slot.
    runs: []const *const anyopaque,
    context: usize,
    onRelease: *const fn (usize) void,
    /// The C value of the handle, if it is one.
    raw: u64 = 0,
    uses: usize = 0,
    /// One for the table below, and one for each running callback.
    holders: usize = 1,

    pub fn contextAs(self: *const Kept, comptime Context: type) Context {
        return if (Context == void) {} else @ptrFromInt(self.context);
    }
};

var kept_by_id: std.AutoHashMapUnmanaged(usize, *Kept) = .empty;
var last_id: usize = 0;
var locked: std.atomic.Value(bool) = .init(false);

// No code of the mod's or the host's runs under this lock, so a wait is short.
fn lock() void {
    while (locked.swap(true, .acquire)) std.Thread.yield() catch {};
}

fn unlock() void {
    locked.store(false, .release);
}

fn releaser(comptime Context: type) *const fn (usize) void {
    if (Context != void and (@typeInfo(Context) != .pointer or @sizeOf(Context) != @sizeOf(usize))) {
        @compileError("a callback's context is a pointer to one item, or {}; found " ++ @typeName(Context));
    }
    return struct {
        fn onRelease(address: usize) void {
            if (Context == void) return;
            const Item = @typeInfo(Context).pointer.child;
            if (@typeInfo(Item) == .@"struct" and @hasDecl(Item, "onRelease")) @as(Context, @ptrFromInt(address)).onRelease();
        }
    }.onRelease;
}

/// Takes the context over: it is released exactly once, even if this fails.
pub fn keep(host: api.Host, name: []const u8, how: Keep, context: anytype, runs: []const *const anyopaque) load.Error!usize {
    const onRelease = comptime releaser(@TypeOf(context));
    const address = if (@TypeOf(context) == void) 0 else @intFromPtr(context);
    errdefer onRelease(address);
    const kept = try allocator.create(Kept);
    errdefer allocator.destroy(kept);
    kept.* = .{ .host = host, .name = name, .keep = how, .runs = runs, .context = address, .onRelease = onRelease };
    lock();
    defer unlock();
    if (!host.load.lasts()) return error.Unloaded;
    last_id +%= 1;
    while (last_id == 0 or kept_by_id.contains(last_id)) last_id +%= 1;
    try kept_by_id.put(allocator, last_id, kept);
    return last_id;
}

pub fn release(id: usize) void {
    lock();
    const removed = kept_by_id.fetchRemove(id);
    unlock();
    if (removed) |entry| letGo(entry.value);
}

pub fn releaseAll() void {
    lock();
    var all = kept_by_id;
    kept_by_id = .empty;
    unlock();
    var each = all.valueIterator();
    while (each.next()) |kept| letGo(kept.*);
    all.deinit(allocator);
}

fn letGo(kept: *Kept) void {
    lock();
    kept.holders -= 1;
    const last = kept.holders == 0;
    unlock();
    if (!last) return;
    kept.onRelease(kept.context);
    allocator.destroy(kept);
}

pub fn count() usize {
    lock();
    defer unlock();
    var total: usize = 0;
    var each = kept_by_id.valueIterator();
    while (each.next()) |kept| total += @intFromBool(kept.*.runs.len > 0);
    return total;
}

/// Gives an id the handle that the host returned. A task may have run and ended already.
pub fn open(id: usize, raw: u64) usize {
    lock();
    defer unlock();
    if (kept_by_id.get(id)) |kept| kept.raw = raw;
    return id;
}

/// Keeps a handle open until `giveBack`.
pub fn borrow(id: usize) load.Error!u64 {
    lock();
    defer unlock();
    const kept = kept_by_id.get(id) orelse return error.Closed;
    kept.uses += 1;
    return kept.raw;
}

pub fn giveBack(id: usize) void {
    lock();
    defer unlock();
    if (kept_by_id.get(id)) |kept| kept.uses -= 1;
}

/// Ends a handle. The caller tells the host, and then calls `finish` whatever it answers.
pub fn claim(id: usize) load.Error!*Kept {
    lock();
    defer unlock();
    const kept = kept_by_id.get(id) orelse return error.Closed;
    if (kept.uses > 0) return error.Busy;
    _ = kept_by_id.remove(id);
    return kept;
}

pub const finish = letGo;

/// Whether `id` is the first of its group, and so must be registered with the host.
pub fn leads(ordinal: usize, id: usize) bool {
    return nextInGroup(ordinal, 0) == id;
}

fn nextInGroup(ordinal: usize, after: usize) ?usize {
    lock();
    defer unlock();
    var next: ?usize = null;
    var each = kept_by_id.iterator();
    while (each.next()) |entry| {
        const id = entry.key_ptr.*;
        const how = entry.value_ptr.*.keep;
        if (how == .group and how.group == ordinal and id > after) next = @min(id, next orelse id);
    }
    return next;
}

/// Runs a callback, unless it has been released. An error is reported, and the host gets the fallback.
pub fn dispatch(comptime Run: type, id: usize, place: usize, rules: Rules, fallback: anytype, args: anytype) @TypeOf(fallback) {
    const kept = hold(id) orelse return fallback;
    defer letGo(kept);
    if (rules.main) load.enterMain();
    const run: Run = @ptrCast(@alignCast(kept.runs[place]));
    return @call(.auto, run, .{kept} ++ args) catch |err| {
        load.report(if (rules.quiet) null else kept.host, "{s}: error: {s}", .{ kept.name, @errorName(err) });
        return fallback;
    };
}

/// Runs every callback of a slot that has no user pointer. The first result that is not the fallback counts.
pub fn dispatchGroup(comptime Run: type, ordinal: usize, rules: Rules, fallback: anytype, args: anytype) @TypeOf(fallback) {
    lock();
    const newest = last_id;
    unlock();
    var result = fallback;
    var id: usize = 0;
    while (nextInGroup(ordinal, id)) |next| : (id = next) {
        if (next > newest) break;
        const own = dispatch(Run, next, 0, rules, fallback, args);
        if (result == fallback) result = own;
    }
    return result;
}

fn hold(id: usize) ?*Kept {
    lock();
    defer unlock();
    const kept = kept_by_id.get(id) orelse return null;
    if (kept.keep == .once) _ = kept_by_id.remove(id) else kept.holders += 1;
    return kept;
}
