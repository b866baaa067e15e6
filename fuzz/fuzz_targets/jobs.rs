#![no_main]

use fabricalc_fuzz::{scenario_with, sound};
use serde_json::json;

libfuzzer_sys::fuzz_target!(|content: &[u8]| {
    if let Some(jobs) = sound(fabricalc::read_jobs(content)) {
        sound(fabricalc::simulate(&scenario_with(json!({"gpus": 64, "jobs": jobs}))));
    }
});
