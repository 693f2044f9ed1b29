const std = @import("std");

pub fn build(b: *std.Build) void {
    const bindings = b.addModule("PACKAGE", .{
        .root_source_file = b.path("src/root.zig"),
        .target = b.standardTargetOptions(.{}),
        .optimize = b.standardOptimizeOption(.{}),
        .link_libc = true,
    });
    const tests = b.addTest(.{ .root_module = bindings });
    b.step("test", "Compile every declaration").dependOn(&b.addRunArtifact(tests).step);
}
