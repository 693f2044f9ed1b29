//! The ABI's string view.

use crate::gate::to_size;
use crate::raw;

#[inline]
pub(crate) fn view(bytes: &(impl AsRef<[u8]> + ?Sized)) -> raw::VIEW_TYPE {
    raw::VIEW_TYPE {
        VIEW_PTR: bytes.as_ref().as_ptr() as _,
        VIEW_LEN: bytes.as_ref().len() as _,
    }
}

/// Shows the host's bytes, which are valid only until the call ends.
#[inline]
pub(crate) unsafe fn viewed<'a>(view: raw::VIEW_TYPE) -> &'a [u8] {
    unsafe { super::slice(view.VIEW_PTR.cast(), to_size(view.VIEW_LEN)) }
}
