use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "{ report(share: number): void }")]
    pub type ProgressListener;

    #[wasm_bindgen(method)]
    fn report(this: &ProgressListener, share: f64);
}

#[wasm_bindgen(js_name = setProgressListener)]
pub fn set_progress_listener(listener: Option<ProgressListener>) {
    spall_core::progress::set_listener(listener.map(|listener| Box::new(move |share| listener.report(share)) as _));
}
