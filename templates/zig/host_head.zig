    load: rt.Load,

    /// Gives the safe layer of a table, for code that has an entry point of its own. The calling thread
    /// counts as main from then on.
    pub fn attach(raw_table: api.Table SELF_PARAM) Host {
        return .{ .load = .attach(raw_table, SELF_VALUE) };
    }

    /// Ends the load: all callbacks are released, and every later call fails with `error.Unloaded`.
    /// The generated entry point does this itself.
    pub fn detach(self: Host) void {
        if (self.load.lasts()) rt.endLoad();
    }

    /// Gives the table under the safe layer.
    pub fn rawTable(self: Host) api.Table {
        return self.load.table;
    }

    /// Whether the host provides a slot.
    pub fn has(self: Host, table_slot: api.Table.Slot) bool {
        return self.load.lasts() and self.load.table.has(table_slot);
    }

    /// Says why a slot fails with `error.NotProvided`, or gives null if it does not.
    pub fn whyNotProvided(self: Host, table_slot: api.Table.Slot) ?api.Reason {
        return if (self.load.lasts()) self.load.table.whyNotProvided(table_slot) else .absent;
    }

    /// Whether the caller may use main-thread slots.
    pub fn onMainThread(self: Host) bool {
        return self.load.onMain();
    }

    /// Counts the registrations whose contexts are still held. A count that only grows is a leak.
    pub fn liveCallbacks(_: Host) usize {
        return rt.registry.count();
    }
