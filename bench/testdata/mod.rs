use std::hint::black_box;

use pier::{LogLevel, MainThread, Mod, PlayerNumProp, PlayerSel, Result, SelKind};

const COUNT: usize = 1 << 20;

struct Bench;

#[inline(never)]
fn round(main: &MainThread) -> Result<()> {
    let (mut sum, mut names, mut scanned) = (0u64, 0usize, 0i64);
    main.log(LogLevel::INFO, "")?;
    for _ in 0..COUNT {
        sum += main.get_current_tick()?;
    }
    main.log(LogLevel::INFO, "scalar")?;
    let sel = PlayerSel { kind: SelKind::XUID, value: "2535400000000000" };
    for _ in 0..COUNT {
        sum += u64::from(main.player_get_num(sel, PlayerNumProp::LEVEL)? > 0.0);
    }
    main.log(LogLevel::INFO, "num")?;
    main.scan_region_indexed(0, 0, 0, 0, 63, 63, 255, |_, name, _| names += name.len(), |x, y, z, index| {
        scanned += i64::from(x + y + z) + i64::from(index)
    })?;
    main.log(LogLevel::INFO, "scan")?;
    black_box((sum, names, scanned));
    main.broadcast_message("")
}

impl Mod for Bench {
    fn load(main: &MainThread) -> Result<Self> {
        for _ in 0..std::env::var("ROUNDS").unwrap().parse().unwrap() {
            round(main)?;
        }
        Ok(Bench)
    }
}

pier::export_mod!(Bench);
