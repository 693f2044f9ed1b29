//! An SQLite extension that adds the SQL function `triple(x)`.

use std::ffi::{c_char, c_int};
use std::ptr::null_mut;
use std::sync::OnceLock;

use sqlite::{raw, Context, Host, MainThread, Slot, Table, Value};

/// Every SQLite 3 that loads extensions has the slots up to this one.
const SLOT_COUNT: usize = Slot::VMPRINTF.ordinal() + 1;

static HOST: OnceLock<Host> = OnceLock::new();

unsafe extern "C" fn triple(
    context: *mut raw::sqlite3_context,
    _count: c_int,
    values: *mut *mut raw::sqlite3_value,
) {
    let Some(host) = HOST.get() else { return };
    if let Ok(n) = host.value_int64(Value::from_raw(*values)) {
        // With no result, SQL gets NULL.
        let _ = host.result_int64(Context::from_raw(context), n.wrapping_mul(3));
    }
}

/// # Safety
///
/// Only SQLite may call it.
#[no_mangle]
pub unsafe extern "C" fn sqlite3_extension_init(
    db: *mut raw::sqlite3,
    _error: *mut *mut c_char,
    api: *const raw::Api,
) -> c_int {
    let table = Table::with_slot_count(api, SLOT_COUNT);
    HOST.get_or_init(|| MainThread::attach(table).host());
    let (name, utf8) = (c"triple".as_ptr(), raw::SQLITE_UTF8);
    table
        .create_function(db, name, 1, utf8, null_mut(), Some(triple), None, None)
        .unwrap_or(raw::SQLITE_ERROR)
}
