//! Conversions between Rust's values and C's.

use std::any::Any;
use std::borrow::Cow;
use std::ffi::{c_char, c_void, CStr, CString};
use std::panic::{catch_unwind, resume_unwind, AssertUnwindSafe};

use super::{Error, Result};
use crate::gate::{NotProvided, Reason};
use crate::Slot;

/// Shows the host's array as a slice. NULL is an empty one.
#[inline]
pub(crate) unsafe fn slice<'a, T>(first: *const T, len: usize) -> &'a [T] {
    if first.is_null() {
        return &[];
    }
    unsafe { std::slice::from_raw_parts(first, len) }
}

pub(crate) unsafe fn slice_mut<'a, T>(first: *mut T, len: usize) -> &'a mut [T] {
    if first.is_null() {
        return &mut [];
    }
    unsafe { std::slice::from_raw_parts_mut(first, len) }
}

pub(crate) unsafe fn c_bytes<'a>(text: *const c_char) -> &'a [u8] {
    if text.is_null() {
        return &[];
    }
    unsafe { CStr::from_ptr(text) }.to_bytes()
}

/// The text has been checked for zero bytes.
pub(crate) fn c_string(text: &str) -> CString {
    CString::new(text).unwrap_or_default()
}

pub(crate) fn lossy(bytes: &[u8]) -> Cow<'_, str> {
    std::str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed)
}

pub(crate) fn utf8(slot: Slot, bytes: &[u8]) -> Result<String> {
    String::from_utf8(bytes.to_vec()).map_err(|error| Error::NotUtf8 {
        slot: slot.name(),
        bytes: error.into_bytes(),
    })
}

/// Whether a length is `factor` times a count from `least` to `most`.
pub(crate) fn fits(len: usize, factor: u64, least: u64, most: u64) -> bool {
    let count = len as u64 / factor;
    count * factor == len as u64 && (least..=most).contains(&count)
}

pub(crate) fn require(slot: Slot, holds: bool, problem: &'static str) -> Result<()> {
    let slot = slot.name();
    holds.then_some(()).ok_or(Error::Invalid { slot, problem })
}

/// The gate before a field of one of the host's structs.
pub(crate) fn reach(field: &'static str, size: usize, needed: usize) -> Result<()> {
    let (slot, reason) = (field, Reason::HostTooOld);
    (size >= needed).then_some(()).ok_or(NotProvided { slot, reason }.into())
}

#[inline]
pub(crate) fn erase<T>(value: &mut T) -> *mut c_void {
    std::ptr::from_mut(value).cast()
}

/// Finds a sink's state. A call's context is an array with a pointer for each of its sinks.
#[inline]
pub(crate) unsafe fn place<'a, T>(context: *mut c_void, at: usize) -> &'a mut T {
    unsafe { &mut *context.cast::<*mut T>().add(at).read() }
}

/// What a sink was given: all items, or the last.
pub(crate) struct Gather<T> {
    all: Option<Vec<T>>,
    last: Option<T>,
    not_utf8: Option<Vec<u8>>,
}

impl<T> Gather<T> {
    pub fn new(keep_all: bool) -> Self {
        Self {
            all: keep_all.then(Vec::new),
            last: None,
            not_utf8: None,
        }
    }

    pub fn text(&mut self, bytes: &[u8]) -> String {
        let text = lossy(bytes);
        if matches!(text, Cow::Owned(_)) {
            self.not_utf8.get_or_insert_with(|| bytes.to_vec());
        }
        text.into_owned()
    }

    pub fn put(&mut self, item: T) {
        match &mut self.all {
            Some(all) => all.push(item),
            None => self.last = Some(item),
        }
    }

    pub fn maybe(self, slot: Slot) -> Result<Option<T>> {
        let slot = slot.name();
        self.not_utf8.map_or(Ok(self.last), |bytes| Err(Error::NotUtf8 { slot, bytes }))
    }

    pub fn one(self, slot: Slot) -> Result<T> {
        self.maybe(slot)?.ok_or(Error::NoAnswer { slot: slot.name() })
    }

    pub fn many(mut self, slot: Slot) -> Result<Vec<T>> {
        let all = self.all.take().unwrap_or_default();
        self.maybe(slot).map(|_| all)
    }
}

impl Gather<String> {
    pub fn message(self) -> String {
        self.last.unwrap_or_default()
    }
}

/// A closure that takes items as they come. Its panic waits until the host has returned.
pub(crate) struct Stream<F> {
    pub closure: Option<F>,
    panic: Option<Box<dyn Any + Send>>,
}

impl<F> Stream<F> {
    pub fn new(closure: Option<F>) -> Self {
        let panic = None;
        Self { closure, panic }
    }

    #[inline]
    pub fn run(&mut self, call: impl FnOnce(&mut F)) {
        if let (Some(closure), None) = (&mut self.closure, &self.panic) {
            if let Err(cause) = catch_unwind(AssertUnwindSafe(|| call(closure))) {
                self.panic = Some(cause);
            }
        }
    }

    pub fn finish(self) {
        if let Some(cause) = self.panic {
            resume_unwind(cause);
        }
    }
}
