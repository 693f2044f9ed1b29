//! Build the mod with: zig build

const PACKAGE = @import("PACKAGE");

/// Logs a panic through the host before the process ends. Zig cannot recover from one.
pub const panic = PACKAGE.panic;

comptime {
    PACKAGE.exportMod(Hello);
}

const Hello = struct {
    pub const is_client = @import("options").client;

    /// Runs first. A mod may also have `enable`, `disable` and `unload`, of the same type.
    pub fn load(_: *Hello, host: PACKAGE.Host) !void {
        HELLO_CALL;
    }
};
