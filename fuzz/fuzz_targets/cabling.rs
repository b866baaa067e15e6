#![no_main]

use std::sync::LazyLock;

use fabricalc::Scenario;

static SCENARIOS: LazyLock<[Scenario; 2]> = LazyLock::new(|| {
    [r#"{"servers": 9, "server": "dgx-h100"}"#, r#"{"servers": 3, "fabric": {"technology": "roce", "planes": 2}}"#]
        .map(|json| Scenario::from_json(json).unwrap())
});

libfuzzer_sys::fuzz_target!(|content: &[u8]| fabricalc_fuzz::check(content, &SCENARIOS[content.len() % 2]));
