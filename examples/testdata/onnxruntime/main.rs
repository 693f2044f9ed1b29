use ort::gate::Table;
use ort::raw;

#[link(name = "onnxruntime")]
extern "C" {
    fn OrtGetApiBase() -> *const raw::OrtApiBase;
}

fn main() -> Result<(), ort::gate::NotProvided> {
    unsafe {
        let base = Table::<raw::OrtApiBase>::with_slot_count(OrtGetApiBase(), 2);
        let api = ort::Table::with_slot_count(base.GetApi(raw::ORT_API_VERSION as u32)?, 3);
        let status = api.CreateStatus(raw::ORT_INVALID_ARGUMENT, c"ping".as_ptr())?;
        let message = std::ffi::CStr::from_ptr(api.GetErrorMessage(status)?).to_string_lossy();
        let has = api.has(ort::Slot::CREATE_ENV);
        println!("code {}, message {message}, CreateEnv {has}", api.GetErrorCode(status)?);
    }
    Ok(())
}
