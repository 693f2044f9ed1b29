const std = @import("std");

pub fn build(b: *std.Build) void {
    const bindings = b.addModule("pier", .{
        .root_source_file = b.path("src/root.zig"),
        .target = b.standardTargetOptions(.{}),
        .optimize = b.standardOptimizeOption(.{}),
        .link_libc = true,
    });
    // Whatever calls the host needs use_llvm: Zig 0.15's own backend miscompiles C calls.
    const tests = b.addTest(.{ .root_module = bindings, .use_llvm = true });
    b.step("test", "Compile every declaration").dependOn(&b.addRunArtifact(tests).step);
}
