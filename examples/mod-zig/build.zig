const std = @import("std");

pub fn build(b: *std.Build) void {
    const root = b.createModule(.{
        .root_source_file = b.path("src/main.zig"),
        .target = b.standardTargetOptions(.{}),
        .optimize = b.standardOptimizeOption(.{}),
        .link_libc = true,
    });
    // A mod of your own has its bindings in a folder, as piergen new writes them.
    root.addAnonymousImport("pier", .{ .root_source_file = b.path("../../golden/zig/src/root.zig") });
    b.installArtifact(b.addLibrary(.{ .name = "notice", .linkage = .dynamic, .root_module = root, .use_llvm = true }));
}
