use std::cell::Cell;
use std::fmt;
use std::io::Write;
use std::marker::PhantomData;
use std::ops::Deref;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{registry, Error, Result};
use crate::{Slot, Table};

/// The way to the host from any thread, for one load of the mod. It has the any-thread slots.
#[derive(Clone)]
pub struct Host(Arc<Load>);

/// Proof of being on the main thread, which it cannot leave. It has all slots.
#[derive(Clone, Debug)]
pub struct MainThread(Host, PhantomData<*const ()>);

type Deferred = Box<dyn FnOnce(&MainThread) + Send>;

struct Load {
    table: Table,
    this: usize,
    unloaded: AtomicBool,
    /// Closes of handles that were dropped away from the main thread.
    deferred: Mutex<Vec<Deferred>>,
}

/// A thread is main if it was entered during the current load.
static LOAD: AtomicUsize = AtomicUsize::new(1);

thread_local! {
    static ENTERED: Cell<usize> = const { Cell::new(0) };
}

impl Host {
    /// The token for main-thread slots, if the host has entered the mod on this thread as on its main one.
    pub fn main_thread(&self) -> Option<MainThread> {
        let entered = ENTERED.get() == LOAD.load(Ordering::Relaxed);
        entered.then(|| assume_main(self))
    }

    /// Whether the host provides a slot.
    pub fn has(&self, slot: Slot) -> bool {
        table(self, slot).is_ok_and(|table| table.has(slot))
    }

    /// The table under the safe layer, until the mod unloads.
    pub fn raw(&self) -> Option<Table> {
        (!is_unloaded(self)).then_some(self.0.table)
    }

    /// Counts the registrations whose closures are still held. A count that only grows is a leak.
    pub fn live_callbacks(&self) -> usize {
        registry::count(self)
    }
}

impl PartialEq for Host {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Host {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Host").finish_non_exhaustive()
    }
}

impl MainThread {
    /// Gives the safe layer of a table, for code that has an entry point of its own.
    ///
    /// # Safety
    ///
    /// This must be the host's main thread, and the arguments must stay valid until [`Self::detach`].
    pub unsafe fn attach(table: Table SELF_PARAM) -> Self {
        enter_main();
        let load = Load {
            table,
            this: SELF_VALUE,
            unloaded: AtomicBool::new(false),
            deferred: Mutex::default(),
        };
        Self(Host(Arc::new(load)), PhantomData)
    }

    /// Ends a load: all callbacks are released, and every later call fails. `export_mod!` does this itself.
    pub fn detach(&self) {
        // Closures may own handles, which can be closed only while the host is there.
        registry::release_all(self);
        run_deferred(self);
        self.0 .0.unloaded.store(true, Ordering::Release);
        registry::release_all(self);
        run_deferred(self);
    }

    /// The way to the host that other threads can have.
    pub fn host(&self) -> Host {
        self.0.clone()
    }
}

impl Deref for MainThread {
    type Target = Host;

    #[inline]
    fn deref(&self) -> &Host {
        &self.0
    }
}

#[inline]
pub(crate) fn is_unloaded(host: &Host) -> bool {
    host.0.unloaded.load(Ordering::Acquire)
}

#[inline]
pub(crate) fn table(host: &Host, slot: Slot) -> Result<Table> {
    if is_unloaded(host) {
        return Err(Error::Unloaded { slot: slot.name() });
    }
    Ok(host.0.table)
}

#[inline]
pub(crate) fn this<T>(host: &Host) -> *mut T {
    host.0.this as *mut T
}

pub(crate) fn assume_main(host: &Host) -> MainThread {
    MainThread(host.clone(), PhantomData)
}

pub(crate) fn begin_load() {
    LOAD.fetch_add(1, Ordering::Relaxed);
}

pub(crate) fn enter_main() {
    ENTERED.set(LOAD.load(Ordering::Relaxed));
}

/// Has work done at the host's next entry on the main thread.
pub(crate) fn defer(host: &Host, work: Deferred) {
    let mut deferred = lock(&host.0.deferred);
    if !is_unloaded(host) {
        deferred.push(work);
    }
}

pub(crate) fn run_deferred(main: &MainThread) {
    let deferred = std::mem::take(&mut *lock(&main.0 .0.deferred));
    for work in deferred {
        work(main);
    }
}

/// Writes to the host's log, or to standard error if that fails or there is no host.
pub(crate) fn report(host: Option<&Host>, message: &str) {
    if !host.is_some_and(|host| crate::calls::log_error(host, message)) {
        let _ = writeln!(std::io::stderr(), "{message}");
    }
}

/// No code of the mod's runs under these locks, so poison says nothing.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
