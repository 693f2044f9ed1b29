//! Running a mod's steps.

use std::cell::RefCell;
use std::ffi::c_void;
use std::rc::Rc;
use std::sync::Mutex;

use super::{
    assume_main, dispatch, guard, keep, lock, report, shared, Host, Keep, MainThread, Result, Thread,
};

/// A mod, which `export_mod!` hands to the host.
///
/// Each step runs on the main thread. An error or a panic is logged, and fails the step.
pub trait Mod: Sized + 'static {
    /// Makes the mod. Each load makes a new one.
    fn load(main: &MainThread) -> Result<Self>;

    /// Starts the mod's work.
    fn enable(&mut self, _main: &MainThread) -> Result<()> {
        Ok(())
    }

    /// Stops the mod's work. It may be enabled again.
    fn disable(&mut self, _main: &MainThread) -> Result<()> {
        Ok(())
    }

    /// Runs last. If it succeeds, the mod is dropped and all callbacks are released.
    fn unload(&mut self, _main: &MainThread) -> Result<()> {
        Ok(())
    }
}

type Instance<M> = Rc<RefCell<Option<M>>>;

/// The load that has not ended yet.
static CURRENT: Mutex<Option<Host>> = Mutex::new(None);

/// Ends whatever an earlier load in this process left behind.
pub(crate) fn end_load() {
    let current = lock(&CURRENT).take();
    if let Some(host) = current {
        assume_main(&host).detach();
    }
}

/// Runs the mod's load, after `fill` has put the instance into the vtable.
pub(crate) fn load<M: Mod>(main: &MainThread, fill: impl FnOnce(*mut c_void)) -> bool {
    *lock(&CURRENT) = Some(main.host());
    let instance = Instance::<M>::default();
    let closures = vec![shared(Box::new(instance.clone()))];
    let kept = keep(main, "a lifecycle step", Keep::Internal, closures);
    fill(kept.pointer());
    kept.commit();
    let loaded = guard(Some(main), "load", false, move || {
        let made = M::load(main).map(|made| *instance.borrow_mut() = Some(made));
        succeeded(main, "load", made)
    });
    if !loaded {
        end_load();
    }
    loaded
}

fn succeeded(host: &Host, step: &str, result: Result<()>) -> bool {
    let logged = result.inspect_err(|error| report(Some(host), &format!("{step} failed: {error}")));
    logged.is_ok()
}

fn step<M: Mod>(user: *mut c_void, name: &str, run: fn(&mut M, &MainThread) -> Result<()>) -> bool {
    dispatch(user, Thread::Main, false, |kept| {
        let mut instance = kept.shared::<Instance<M>>(0).borrow_mut();
        let result = instance.as_mut().map(|instance| run(instance, &kept.main));
        result.is_some_and(|result| succeeded(&kept.main, name, result))
    })
}

pub(crate) fn enable<M: Mod>(instance: *mut c_void) -> bool {
    step(instance, "enable", M::enable)
}

pub(crate) fn disable<M: Mod>(instance: *mut c_void) -> bool {
    step(instance, "disable", M::disable)
}

pub(crate) fn unload<M: Mod>(instance: *mut c_void) -> bool {
    let unloaded = step(instance, "unload", M::unload);
    if unloaded {
        end_load();
    }
    unloaded
}
