//! Build the mod with: cargo build --release

use PACKAGE::{MainThread, Mod, Result};

struct Hello;

impl Mod for Hello {
    /// Runs first. A mod may also have `enable`, `disable` and `unload`.
    fn load(main: &MainThread) -> Result<Self> {
        HELLO_CALL?;
        Ok(Hello)
    }
}

PACKAGE::export_mod!(Hello);
