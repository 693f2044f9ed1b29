const std = @import("std");

pub fn build(b: *std.Build) void {
    const root = b.createModule(.{
        .root_source_file = b.path("src/main.zig"),
        .target = b.standardTargetOptions(.{}),
        .optimize = b.standardOptimizeOption(.{}),
        .link_libc = true,
    });
    root.addAnonymousImport("PACKAGE", .{ .root_source_file = b.path("PACKAGE/src/root.zig") });

    const options = b.addOptions();
    options.addOption(bool, "client", b.option(bool, "client", "Build the mod for a client") orelse false);
    root.addOptions("options", options);

    b.installArtifact(b.addLibrary(.{
        .name = "PROJECT",
        .linkage = .dynamic,
        .root_module = root,
        .use_llvm = true, // Zig 0.15's own backend miscompiles C calls.
    }));
}
