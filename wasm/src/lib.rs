//! The WebAssembly module behind the npm package: it converts values and errors, and nothing else.
//!
//! `js/api.ts` gives these functions their types and documentation.

mod host;
mod table;
#[cfg(all(test, target_arch = "wasm32"))]
mod tests;

use fabricalc::{Message, Scenario};
use wasm_bindgen::prelude::*;

use host::{Outcome, answer, named, read, thrown};

/// Smaller and faster than the default.
#[cfg(target_arch = "wasm32")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

#[wasm_bindgen]
pub fn plan(scenario: JsValue) -> Outcome {
    answer(fabricalc::plan(&read(scenario)?))
}

#[wasm_bindgen]
pub fn collective(scenario: JsValue, operation: JsValue, size: JsValue, options: JsValue) -> Outcome {
    answer(fabricalc::collective(
        &read(scenario)?,
        named(operation, "operation")?,
        named(size, "size")?,
        &read(options)?,
    ))
}

#[wasm_bindgen]
pub fn explain(scenario: JsValue) -> Outcome {
    answer(fabricalc::explain(&read(scenario)?))
}

#[wasm_bindgen]
pub fn sweep(scenario: JsValue, axes: JsValue, take: &js_sys::Function) -> Outcome<()> {
    let sweeper = fabricalc::Sweeper::new(&read(scenario)?, &read(axes)?).map_err(thrown)?;
    table::hand_over(&sweeper, take)
}

#[wasm_bindgen]
pub fn recommend(scenario: JsValue, goal: JsValue) -> Outcome {
    answer(fabricalc::recommend(&read(scenario)?, &read(goal)?))
}

#[wasm_bindgen]
pub struct Recommender(fabricalc::Recommender);

#[wasm_bindgen]
impl Recommender {
    #[wasm_bindgen(constructor)]
    pub fn new(scenario: JsValue, goal: JsValue) -> Outcome<Self> {
        fabricalc::Recommender::new(&read(scenario)?, &read(goal)?)
            .map(Self)
            .map_err(thrown)
    }

    pub fn step(&mut self, designs: u32) -> f64 {
        self.0.step(designs)
    }

    pub fn finish(self) -> Outcome {
        answer(self.0.finish())
    }
}

#[wasm_bindgen(js_name = sizeCluster)]
pub fn size_cluster(scenario: JsValue, need: JsValue) -> Outcome {
    answer(fabricalc::size_cluster(&read(scenario)?, &read(need)?))
}

#[wasm_bindgen]
pub fn simulate(scenario: JsValue) -> Outcome {
    answer(fabricalc::simulate(&read(scenario)?))
}

#[wasm_bindgen(js_name = readJobs)]
pub fn read_jobs(content: &[u8]) -> Outcome {
    answer(fabricalc::read_jobs(content))
}

#[wasm_bindgen]
pub fn compare(scenarios: JsValue) -> Outcome {
    answer(fabricalc::compare(&read(scenarios)?))
}

#[wasm_bindgen]
pub fn check(content: &[u8], scenario: JsValue, options: JsValue) -> Outcome {
    let scenario: Option<Scenario> = read(scenario)?;
    answer(fabricalc::check_with(content, scenario.as_ref(), &read(options)?))
}

#[wasm_bindgen(js_name = exportFile)]
pub fn export(scenario: JsValue, format: JsValue, options: JsValue) -> Outcome<String> {
    fabricalc::export(&read(scenario)?, named(format, "format")?, &read(options)?).map_err(thrown)
}

#[wasm_bindgen]
pub fn archive(scenario: JsValue, options: JsValue) -> Outcome<Vec<u8>> {
    fabricalc::archive(&read(scenario)?, &read(options)?).map_err(thrown)
}

#[wasm_bindgen]
pub fn diagram(scenario: JsValue, kind: JsValue, options: JsValue) -> Outcome<String> {
    fabricalc::diagram(&read(scenario)?, named(kind, "kind")?, &read(options)?).map_err(thrown)
}

#[wasm_bindgen(js_name = shareLink)]
pub fn share_link(scenario: JsValue, url: &str) -> Outcome<String> {
    Ok(fabricalc::share_link(&read(scenario)?, url))
}

#[wasm_bindgen(js_name = readLink)]
pub fn read_link(link: &str) -> Outcome {
    answer(fabricalc::read_link(link))
}

#[wasm_bindgen(js_name = readPrices)]
pub fn read_prices(content: &[u8], options: JsValue) -> Outcome {
    answer(fabricalc::read_prices(content, &read(options)?))
}

#[wasm_bindgen(js_name = readModel)]
pub fn read_model(content: &[u8]) -> Outcome {
    answer(fabricalc::read_model(content))
}

#[wasm_bindgen]
pub fn catalog() -> Outcome {
    answer(Ok(fabricalc::catalog()))
}

#[wasm_bindgen(js_name = withValues)]
pub fn with_values(scenario: JsValue, changes: JsValue) -> Outcome {
    answer(fabricalc::with_values(&read(scenario)?, &read(changes)?))
}

#[wasm_bindgen(js_name = renderMessages)]
pub fn render_messages(messages: JsValue, language: JsValue) -> Outcome {
    let messages: Vec<Message> = named(messages, "messages")?;
    answer(Ok(fabricalc::render_messages(&messages, &read(language)?)))
}

#[wasm_bindgen(js_name = englishMessages)]
pub fn english_messages() -> Outcome {
    answer(Ok(fabricalc::english_messages()))
}
