//! The state of a handle that the mod must close.

use super::{defer, silence, Error, Host, MainThread, Pending, Result};
use crate::Slot;

#[derive(Debug)]
pub(crate) struct Open {
    pub host: Host,
    raw: u64,
    /// The id of the callbacks that end with it, or 0.
    user: usize,
}

pub(crate) fn open(host: &Host, raw: u64, user: usize) -> Option<Open> {
    let host = host.clone();
    Some(Open { host, raw, user })
}

pub(crate) fn host_of(open: &Option<Open>) -> &Host {
    &open.as_ref().expect("only what consumes a handle empties it").host
}

/// Gives the C value of a handle of this load.
pub(crate) fn borrow(host: &Host, slot: Slot, open: &Option<Open>) -> Result<u64> {
    let own = open.as_ref().filter(|open| open.host == *host);
    own.map(|open| open.raw).ok_or(Error::Unloaded { slot: slot.name() })
}

/// Ends a handle. Its callbacks are released when the second result is dropped, whatever the host answers.
pub(crate) fn claim(host: &Host, slot: Slot, open: &mut Option<Open>) -> Result<(u64, Pending)> {
    let raw = borrow(host, slot, open)?;
    Ok((raw, Pending(open.take().map_or(0, |open| open.user))))
}

/// Closes a handle now if this is the main thread. Otherwise its callbacks stop, and the rest waits.
pub(crate) fn close_on_main(open: Open, close: fn(&MainThread, Open)) {
    let host = open.host.clone();
    match host.main_thread() {
        Some(main) => close(&main, open),
        None => {
            silence(open.user);
            defer(&host, Box::new(move |main| close(main, open)));
        }
    }
}
