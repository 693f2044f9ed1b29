// The conformance suite's driver. The calls themselves are generated into calls.rs.
#![allow(unused)]

use pier::*;
use std::any::Any;
use std::cell::Cell;
use std::ffi::*;
use std::sync::atomic::{AtomicI64, AtomicUsize, Ordering::SeqCst};
use std::sync::Mutex;

include!("calls.rs");

static HOST: Mutex<Option<Host>> = Mutex::new(None);
static OPEN: Mutex<Vec<Box<dyn Any + Send>>> = Mutex::new(Vec::new());
static NOTE: AtomicUsize = AtomicUsize::new(0);
static UNRELEASED: AtomicI64 = AtomicI64::new(0);
static SILENT_RUNS: AtomicI64 = AtomicI64::new(0);
static ARMED: [AtomicI64; 4] = [const { AtomicI64::new(0) }; 4];

const WRONG_THREAD: i64 = 6;
const NO_HANDLE: i64 = 11;
const THROWN: i64 = 12;

struct Driver;

// Skips the panic hook, which would print and keep a handle to the thread.
fn boom() -> ! {
    std::panic::resume_unwind(Box::new("Boom"))
}

fn step(index: usize) -> Result<()> {
    match ARMED[index].swap(0, SeqCst) {
        1 => boom(),
        3 => Err(Error::other("Boom")),
        _ => Ok(()),
    }
}

fn forget() {
    let open = std::mem::take(&mut *OPEN.lock().unwrap());
    drop(open);
}

impl Mod for Driver {
    fn load(main: &MainThread) -> Result<Self> {
        forget();
        *HOST.lock().unwrap() = Some(main.host());
        step(0).map(|()| Driver)
    }
    fn enable(&mut self, _: &MainThread) -> Result<()> {
        step(1)
    }
    fn disable(&mut self, _: &MainThread) -> Result<()> {
        step(2)
    }
    fn unload(&mut self, _: &MainThread) -> Result<()> {
        step(3)
    }
}

export_mod!(Driver);

/// Gives zeros once it is exhausted.
#[derive(Default)]
struct Reader(Vec<u8>, Cell<usize>);

impl Reader {
    fn int(&self) -> i64 {
        let Some(word) = self.0.get(self.1.get() + 1..self.1.get() + 9) else { return 0 };
        self.1.set(self.1.get() + 9);
        i64::from_le_bytes(word.try_into().unwrap())
    }
    fn float(&self) -> f64 {
        f64::from_bits(self.int() as u64)
    }
    fn bytes(&self) -> &[u8] {
        let len = self.int() as usize;
        &self.0[self.1.replace(self.1.get() + len)..][..len]
    }
    fn text(&self) -> &str {
        std::str::from_utf8(self.bytes()).unwrap()
    }
    fn address<T>(&self) -> T {
        unsafe { std::mem::transmute_copy(&(self.int() as usize)) }
    }
    fn list<T>(&self, item: impl Fn() -> T) -> Vec<T> {
        (0..self.int()).map(|_| item()).collect()
    }
}

#[derive(Default)]
struct Writer(Vec<u8>);

impl Writer {
    fn word(&mut self, tag: u8, word: u64) {
        self.0.push(tag);
        self.0.extend(word.to_le_bytes());
    }
    fn int(&mut self, value: i64) {
        self.word(b'i', value as u64);
    }
    fn float(&mut self, value: f64) {
        self.word(b'f', value.to_bits());
    }
    fn bytes(&mut self, bytes: &[u8]) {
        self.word(b's', bytes.len() as u64);
        self.0.extend(bytes);
    }
    fn address<T>(&mut self, value: &T) {
        self.int(unsafe { std::mem::transmute_copy::<T, usize>(value) } as i64);
    }
    fn outcome<T>(&mut self, result: Result<T, impl Into<Error>>) -> Option<T> {
        let result = result.map_err(Into::into);
        self.int(match &result {
            Ok(_) => 0,
            Err(Error::NotProvided(missing)) => 1 + i64::from(missing.reason == gate::Reason::Absent),
            Err(Error::Refused { .. }) => 3,
            Err(Error::NoAnswer { .. }) => 4,
            Err(Error::Status { .. }) => 5,
            Err(Error::Unloaded { .. }) => 7,
            Err(Error::Invalid { .. }) => 9,
            Err(Error::NotUtf8 { .. }) => 10,
            Err(_) => -1,
        });
        match &result {
            Err(Error::Status { code, text, .. }) => drop((self.int(*code), self.bytes(text.as_bytes()))),
            Err(Error::NotUtf8 { bytes, .. }) => self.bytes(bytes),
            _ => (),
        }
        result.ok()
    }
    fn send(self) -> Reader {
        let note: extern "C" fn(*const u8, usize, &mut usize) -> *const u8 = unsafe { std::mem::transmute(NOTE.load(SeqCst)) };
        let mut len = 0;
        let answer = note(self.0.as_ptr(), self.0.len(), &mut len);
        Reader(unsafe { std::slice::from_raw_parts(answer, len) }.to_vec(), Cell::new(0))
    }
}

/// What a closure owns.
struct Token(i64);

impl Token {
    fn new(id: i64) -> Self {
        UNRELEASED.fetch_add(1, SeqCst);
        Token(id)
    }
    fn ask(&self, args: impl FnOnce(&mut Writer)) -> Reader {
        if self.0 == 0 {
            SILENT_RUNS.fetch_add(1, SeqCst);
            return Reader::default();
        }
        let mut out = Writer::default();
        out.int(self.0);
        args(&mut out);
        let answer = out.send();
        if answer.int() == 1 {
            boom();
        }
        answer
    }
}

impl Drop for Token {
    fn drop(&mut self) {
        UNRELEASED.fetch_sub(1, SeqCst);
    }
}

fn store(handle: impl Any + Send) {
    OPEN.lock().unwrap().push(Box::new(handle));
}

fn take<T: Any>() -> Result<T, i64> {
    let mut open = OPEN.lock().unwrap();
    let newest = open.iter().rposition(|handle| handle.is::<T>()).ok_or(NO_HANDLE)?;
    Ok(*open.remove(newest).downcast().unwrap())
}

/// Puts a borrowed handle back.
struct Lent<T: Any + Send>(Option<T>);

impl<T: Any + Send> Drop for Lent<T> {
    fn drop(&mut self) {
        store(self.0.take().unwrap());
    }
}

fn host() -> Host {
    HOST.lock().unwrap().clone().unwrap()
}

fn main_thread() -> Result<MainThread, i64> {
    host().main_thread().ok_or(WRONG_THREAD)
}

fn attempt(o: &mut Writer, call: impl FnOnce(&mut Writer) -> Result<(), i64>) {
    if let Err(outcome) = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| call(o))).unwrap_or(Err(THROWN)) {
        o.int(outcome);
    }
}

fn call_slot(table: Table, layer: i64, ordinal: i64, i: &Reader, o: &mut Writer) {
    attempt(o, |o| if layer == 1 { RAW[ordinal as usize](table, i, o) } else { SAFE[ordinal as usize](i, o) });
}

fn outcome_of(table: Table, layer: i64, ordinal: i64) -> i64 {
    let mut out = Writer::default();
    call_slot(table, layer, ordinal, &Reader::default(), &mut out);
    Reader(out.0, Cell::new(0)).int()
}

#[no_mangle]
unsafe extern "C" fn piergen_drive(api: *const raw::PierApi, _: usize, note: usize, request: *const u8, len: usize) {
    NOTE.store(note, SeqCst);
    let (table, mut o) = (Table::from_ptr(api), Writer::default());
    let i = &Reader(std::slice::from_raw_parts(request, len).to_vec(), Cell::new(0));
    o.int(-1);
    match i.int() {
        op @ (0 | 1) => call_slot(table, op, i.int(), i, &mut o),
        2 => attempt(&mut o, |o| RECEIVERS[i.int() as usize](i.int(), i.int(), i, o)),
        3 => [host().live_callbacks() as i64, UNRELEASED.load(SeqCst), SILENT_RUNS.load(SeqCst)].into_iter().for_each(|n| o.int(n)),
        4 => {
            let layer = i.int();
            (0..SAFE.len()).for_each(|ordinal| o.int(outcome_of(table, layer, ordinal as i64)));
        }
        5 => {
            let (count, pair) = (i.int() as usize, [i.int(), i.int()]);
            o.int((0..2 * count).filter(|n| outcome_of(table, 0, pair[n % 2]) == 0).count() as i64);
        }
        6 => o.bytes(NAMES[i.int() as usize](i.int()).as_bytes()),
        7 => ARMED[i.int() as usize].store(i.int(), SeqCst),
        _ => drop((forget(), HOST.lock().unwrap().take())),
    }
    o.send();
}
