//! The two gates before a call: the table reaches the slot, and the slot is not NULL.

use core::ffi::{c_long, c_void};
use core::fmt;
use core::marker::PhantomData;
use core::ptr::NonNull;

/// Why a host lacks a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// The host's table ends before the slot.
    HostTooOld,
    /// The host left the slot NULL.
    Absent,
}

/// A call that did not reach the host, because it lacks the slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NotProvided {
    /// The slot's name in the header.
    pub slot: &'static str,
    /// Which gate it failed.
    pub reason: Reason,
}

impl fmt::Display for NotProvided {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reason = match self.reason {
            Reason::HostTooOld => "the host is too old; update it",
            Reason::Absent => "the capability is absent from this host",
        };
        write!(f, "{}: not provided: {reason}", self.slot)
    }
}

impl core::error::Error for NotProvided {}

/// One slot of the table `T`. Each is a constant of this type.
pub struct Slot<T> {
    name: &'static str,
    ordinal: usize,
    offset: usize,
    table: PhantomData<fn() -> T>,
}

impl<T> Clone for Slot<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Slot<T> {}

impl<T> fmt::Debug for Slot<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

impl<T> Slot<T> {
    pub(crate) const fn at(name: &'static str, ordinal: usize, offset: usize) -> Self {
        Self {
            name,
            ordinal,
            offset,
            table: PhantomData,
        }
    }

    /// Its name in the header.
    pub const fn name(self) -> &'static str {
        self.name
    }

    /// Its place among the slots, from 0.
    pub const fn ordinal(self) -> usize {
        self.ordinal
    }

    /// The least size, in bytes, of a table that holds it.
    pub const fn min_size(self) -> usize {
        self.offset + size_of::<usize>()
    }

    #[inline]
    pub(crate) fn present<F>(self, function: Option<F>) -> Result<F, NotProvided> {
        function.ok_or(NotProvided {
            slot: self.name,
            reason: Reason::Absent,
        })
    }
}

/// A host's table, which may be shorter than `T`. It is never read past its size, or as a whole.
///
/// Each slot has a method of its own name that passes both gates and then calls it. Those methods are
/// unsafe because the arguments and the calling thread must be what the header asks for.
pub struct Table<T> {
    base: *const T,
    size: usize,
}

impl<T> Clone for Table<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Table<T> {}

// SAFETY: the table is only read, and whoever made this value promised that it does not change.
unsafe impl<T> Send for Table<T> {}
unsafe impl<T> Sync for Table<T> {}

impl<T> Table<T> {
    /// Guards a table of a known size in bytes.
    ///
    /// # Safety
    ///
    /// That many bytes at `base` must be the start of a `T`, and stay so while the result is used.
    pub const unsafe fn with_byte_size(base: *const T, size: usize) -> Self {
        Self { base, size }
    }

    /// The size of the host's table in bytes.
    pub const fn byte_size(self) -> usize {
        self.size
    }

    /// Whether the table reaches a slot and the slot is not NULL.
    pub fn has(self, slot: Slot<T>) -> bool {
        self.address_of(slot).is_ok()
    }

    /// The address of a slot's function, or why there is none.
    pub fn address_of(self, slot: Slot<T>) -> Result<NonNull<c_void>, NotProvided> {
        let base = self.reach_slot(slot)?;
        // SAFETY: the table reaches the slot.
        let address = unsafe { base.byte_add(slot.offset).cast::<*mut c_void>().read() };
        slot.present(NonNull::new(address))
    }

    #[inline]
    pub(crate) fn reach_slot(self, slot: Slot<T>) -> Result<*const T, NotProvided> {
        self.reach_size(slot.min_size()).ok_or(NotProvided {
            slot: slot.name,
            reason: Reason::HostTooOld,
        })
    }

    #[inline]
    pub(crate) fn reach_size(self, size: usize) -> Option<*const T> {
        (self.size >= size).then_some(self.base)
    }
}

/// Reads a size or a count of the host's. A negative one is 0.
#[inline]
pub(crate) fn to_size(size: impl TryInto<usize>) -> usize {
    size.try_into().unwrap_or(0)
}

/// Picks the figure for 8-byte or for 4-byte pointers.
pub(crate) const fn by_pointer(wide: usize, narrow: usize) -> usize {
    by_model(wide, wide, narrow, narrow)
}

/// Picks the figure for this platform's C data model.
pub(crate) const fn by_model(lp64: usize, llp64: usize, ilp32: usize, i386: usize) -> usize {
    match (size_of::<usize>(), size_of::<c_long>(), align_of::<u64>()) {
        (8, 8, _) => lp64,
        (8, _, _) => llp64,
        (_, _, 8) => ilp32,
        _ => i386,
    }
}
