//! What the fuzz targets assert, beyond not panicking.

use std::fmt::Debug;

use fabricalc::{InputError, Scenario, Verdict};

/// An error must say something, and a result must hold no NaN or infinity.
pub fn sound<T: Debug>(result: Result<T, InputError>) -> Option<T> {
    let value = result.inspect_err(|error| assert!(error.message.len() > error.path.len())).ok()?;
    // JSON would turn them into null, so this looks at the debug form, outside its strings.
    let printed = format!("{value:?}").replace("\\\\", "").replace("\\\"", "");
    let words = printed.split('"').step_by(2).flat_map(|code| code.split(|c: char| !c.is_alphanumeric() && c != '_'));
    assert!(!words.into_iter().any(|word| word == "NaN" || word == "inf"), "{printed}");
    Some(value)
}

/// What a reader returns must fit the scenario key that it is meant for.
pub fn scenario_with(scenario: serde_json::Value) -> Scenario {
    Scenario::from_json(&scenario.to_string()).expect("a reader's result fits its key")
}

/// Checks content with and without a scenario.
pub fn check(content: &[u8], scenario: &Scenario) {
    for scenario in [None, Some(scenario)] {
        let Some(check) = sound(fabricalc::check(content, scenario)) else { continue };
        assert!(check.verdict == Verdict::Pass || !check.findings.is_empty(), "a verdict has its reason");
        assert!(check.verdict != Verdict::Pass || scenario.is_some() || check.runs.is_empty());
        for nearest in check.fabrics.iter().filter_map(|fabric| fabric.nearest_scenario.as_ref()) {
            sound(fabricalc::plan(nearest)).expect("the nearest scenario can be planned");
        }
        if let Some(calibration) = check.calibration {
            let calibrated = scenario_with(serde_json::json!({"gpus": 16, "calibration": calibration}));
            sound(fabricalc::check(b"", Some(&calibrated))).expect("a calibration is within its limits");
        }
    }
}
