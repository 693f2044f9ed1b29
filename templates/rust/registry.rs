//! The closures that the host can call. It gets numbers, not addresses, so a late call finds nothing.

use std::any::Any;
use std::collections::BTreeMap;
use std::ffi::c_void;
use std::panic::{catch_unwind, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use super::{assume_main, enter_main, is_unloaded, lock, report, run_deferred, Host, MainThread};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Thread {
    Main,
    Any,
    /// Any thread, and the callback may call no slot.
    Quiet,
    /// The main thread, and the callback may call no slot.
    QuietMain,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Keep {
    Once,
    Always,
    /// For a callback with no user pointer, under its slot's ordinal.
    Group(usize),
    Internal,
}

/// What one user pointer stands for.
pub(crate) struct Kept {
    pub main: MainThread,
    name: &'static str,
    keep: Keep,
    silenced: AtomicBool,
    closures: Vec<Box<dyn Any>>,
}

// SAFETY: a wrapper asks for Send and Sync wherever its closures can run or be dropped on another thread.
unsafe impl Send for Kept {}
unsafe impl Sync for Kept {}

struct Registry {
    last: usize,
    kept: BTreeMap<usize, Arc<Kept>>,
}

static REGISTRY: Mutex<Registry> = Mutex::new(Registry {
    last: 0,
    kept: BTreeMap::new(),
});

pub(crate) fn shared<F: ?Sized + 'static>(closure: Box<F>) -> Box<dyn Any> {
    Box::new(closure)
}

pub(crate) fn single<F: ?Sized + 'static>(closure: Box<F>) -> Box<dyn Any> {
    Box::new(Mutex::new(Some(closure)))
}

impl Kept {
    pub fn shared<F: ?Sized + 'static>(&self, place: usize) -> &F {
        let closure: Option<&Box<F>> = self.closures[place].downcast_ref();
        closure.expect("the host mixed up two user pointers")
    }

    pub fn single<F: ?Sized + 'static>(&self, place: usize) -> Box<F> {
        let cell: Option<&Mutex<Option<Box<F>>>> = self.closures[place].downcast_ref();
        let closure = cell.and_then(|cell| lock(cell).take());
        closure.expect("the host mixed up two user pointers")
    }
}

/// A registration that is released when this is dropped, unless it is committed first.
pub(crate) struct Pending(pub usize);

impl Pending {
    pub fn pointer(&self) -> *mut c_void {
        self.0 as *mut c_void
    }

    pub fn commit(mut self) -> usize {
        std::mem::take(&mut self.0)
    }

    /// Whether this is the first of its group, and so must be registered with the host.
    pub fn leads(&self) -> bool {
        let kept = &lock(&REGISTRY).kept;
        let Some(own) = kept.get(&self.0) else {
            return false;
        };
        let mut earlier = kept.range(..self.0);
        !earlier.any(|(_, other)| other.keep == own.keep && *other.main == *own.main)
    }
}

impl Drop for Pending {
    fn drop(&mut self) {
        if self.0 != 0 {
            // The closures are dropped after the lock, because their drops may come back here.
            let kept = lock(&REGISTRY).kept.remove(&self.0);
            drop(kept);
        }
    }
}

pub(crate) fn keep(host: &Host, name: &'static str, keep: Keep, closures: Vec<Box<dyn Any>>) -> Pending {
    let kept = Arc::new(Kept {
        main: assume_main(host),
        name,
        keep,
        silenced: AtomicBool::new(false),
        closures,
    });
    let mut registry = lock(&REGISTRY);
    let mut id = registry.last.wrapping_add(1);
    while id == 0 || registry.kept.contains_key(&id) {
        id = id.wrapping_add(1);
    }
    registry.last = id;
    if !is_unloaded(host) {
        registry.kept.insert(id, kept);
    }
    Pending(id)
}

/// Stops a registration from running, for a thread that may not drop its closures.
pub(crate) fn silence(id: usize) {
    if let Some(kept) = lock(&REGISTRY).kept.get(&id) {
        kept.silenced.store(true, Ordering::Relaxed);
    }
}

pub(crate) fn count(host: &Host) -> usize {
    let kept = &lock(&REGISTRY).kept;
    let own = kept.values().filter(|kept| *kept.main == *host);
    own.filter(|kept| kept.keep != Keep::Internal).count()
}

pub(crate) fn release_all(host: &Host) {
    let mut registry = lock(&REGISTRY);
    let all = std::mem::take(&mut registry.kept).into_iter();
    let (released, others): (BTreeMap<_, _>, _) = all.partition(|(_, kept)| *kept.main == *host);
    registry.kept = others;
    drop(registry);
    for kept in released.into_values() {
        let name = kept.name;
        guard(Some(host), name, (), || drop(kept));
    }
}

/// Runs a callback, unless it has been released.
pub(crate) fn dispatch<R: Copy>(
    user: *mut c_void,
    thread: Thread,
    fallback: R,
    run: impl FnOnce(&Kept) -> R,
) -> R {
    let (id, mut registry) = (user as usize, lock(&REGISTRY));
    let kept = match registry.kept.get(&id) {
        Some(kept) if kept.keep == Keep::Once => registry.kept.remove(&id),
        kept => kept.cloned(),
    };
    drop(registry);
    kept.map_or(fallback, |kept| call(kept, thread, fallback, run))
}

/// Runs every closure of a slot that has no user pointer. The first result that is not the fallback counts.
pub(crate) fn dispatch_group<R: Copy + PartialEq>(
    ordinal: usize,
    thread: Thread,
    fallback: R,
    run: impl Fn(&Kept) -> R,
) -> R {
    let registry = lock(&REGISTRY);
    let members = registry.kept.values().filter(|kept| kept.keep == Keep::Group(ordinal));
    let members: Vec<_> = members.cloned().collect();
    drop(registry);
    let results = members.into_iter().map(|kept| call(kept, thread, fallback, &run));
    results.fold(fallback, |first, next| if first == fallback { next } else { first })
}

fn call<R: Copy>(kept: Arc<Kept>, thread: Thread, fallback: R, run: impl FnOnce(&Kept) -> R) -> R {
    let (host, name) = (kept.main.host(), kept.name);
    let reporter = matches!(thread, Thread::Main | Thread::Any).then_some(&host);
    if matches!(thread, Thread::Main | Thread::QuietMain) {
        enter_main();
    }
    let result = guard(reporter, name, fallback, || {
        if thread == Thread::Main {
            run_deferred(&kept.main);
        }
        if kept.silenced.load(Ordering::Relaxed) {
            return fallback;
        }
        run(&kept)
    });
    // This may be the last owner, and a closure's drop can panic too.
    guard(reporter, name, (), || drop(kept));
    result
}

/// Lets no panic reach the host.
pub(crate) fn guard<R>(host: Option<&Host>, name: &str, fallback: R, run: impl FnOnce() -> R) -> R {
    catch_unwind(AssertUnwindSafe(run)).unwrap_or_else(|cause| {
        let literal = cause.downcast_ref::<&str>().copied();
        let text = literal.or(cause.downcast_ref::<String>().map(String::as_str));
        report(host, &format!("{name}: panic: {}", text.unwrap_or("no message")));
        if let Err(again) = catch_unwind(AssertUnwindSafe(|| drop(cause))) {
            std::mem::forget(again);
        }
        fallback
    })
}
