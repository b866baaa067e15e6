use crate::ErrorCode::{self, *};
use crate::Scenario;

#[track_caller]
fn assert_refused(json: &str, code: ErrorCode, message: &str) {
    let error = Scenario::from_json(json)
        .and_then(|scenario| crate::plan(&scenario))
        .unwrap_err();
    assert_eq!((error.code, error.message.as_str()), (code, message));
    assert!(message.starts_with(&error.path));
}

#[test]
fn unknown_names_get_a_suggestion() {
    assert_refused(
        r#"{"fabric": {"swtich": "qm9700"}}"#,
        UnknownKey,
        r#"fabric.swtich: unknown key; did you mean "switch"?"#,
    );
    assert_refused(
        r#"{"server": {"nicGbps": 400}}"#,
        UnknownKey,
        r#"server.nicGbps: unknown key; did you mean "nic_gbps"?"#,
    );
    assert_refused(
        r#"{"server": "dgx-h10"}"#,
        UnknownValue,
        r#"server: unknown id "dgx-h10"; did you mean "dgx-h100"?"#,
    );
    assert_refused(
        r#"{"server": {"gpu": "H100"}}"#,
        UnknownValue,
        r#"server.gpu: unknown id "H100"; did you mean "h100-sxm"?"#,
    );
    assert_refused(
        r#"{"fabric": {"layout": "rail optimised"}}"#,
        UnknownValue,
        r#"fabric.layout: unknown value "rail optimised"; did you mean "rail-optimized"?"#,
    );
    assert_refused(
        r#"{"fabric": {"routing": "x"}}"#,
        UnknownValue,
        r#"fabric.routing: unknown value "x"; use one of adaptive, ecmp"#,
    );
}

#[test]
fn wrong_types_say_what_is_wanted() {
    assert_refused(
        r#"{"gpus": "512"}"#,
        WrongType,
        r#"gpus: found "512"; give a whole number, without quotes"#,
    );
    assert_refused(r#"{"gpus": 1.5}"#, WrongType, "gpus: found 1.5; give a whole number");
    assert_refused(
        r#"{"server": 8}"#,
        WrongType,
        "server: found 8; give a catalog id or an object",
    );
    assert_refused(
        r#"{"growth": {"gpus": 999, "stage_gpus": [8, true]}}"#,
        WrongType,
        "growth.stage_gpus[1]: found true; give a whole number",
    );
    assert_refused(
        r#"{"fabric": {"oversubscription": "3 to 1"}}"#,
        WrongType,
        r#"fabric.oversubscription: found "3 to 1"; give a ratio such as 3 or "3:1""#,
    );
    assert_refused("[]", WrongType, "found a list; give an object");
}

#[test]
fn senseless_values_are_refused() {
    assert_refused(r#"{"gpus": 0}"#, OutOfRange, "gpus: 0 is too few; give 1 or more");
    assert_refused(
        r#"{"gpus": -8}"#,
        OutOfRange,
        "gpus: -8 is negative; give a positive number",
    );
    assert_refused(
        r#"{"fabric": {"planes": 0}}"#,
        OutOfRange,
        "fabric.planes: 0 is out of range; give a number from 1 to 8",
    );
    assert_refused(
        r#"{"gpus": 64, "servers": 4}"#,
        Conflict,
        "servers: these servers hold 32 GPUs, but gpus is 64; give only one of the two",
    );
    assert_refused(r#"{"gpus": 8, "gpus": 16}"#, Conflict, "gpus: given twice; keep one");
    assert_refused(
        r#"{"growth": {"gpus": 256}}"#,
        Conflict,
        "growth.gpus: 256 GPUs is fewer than the cluster's 512; give the final size, not the increase",
    );
}

#[test]
fn limits_are_refused_by_name() {
    assert_refused(
        r#"{"gpus": 1048577}"#,
        LimitExceeded,
        "gpus: 1,048,577 GPUs is over the limit of 1,048,576; plan fewer",
    );
    let deep = format!(r#"{{"catalog": {}{}}}"#, "[".repeat(100_000), "]".repeat(100_000));
    assert_refused(
        &deep,
        LimitExceeded,
        "catalog: nested deeper than the limit of 64 levels; look for an object that contains itself",
    );
}

#[test]
fn a_newer_version_is_refused_for_that_and_not_for_its_new_keys() {
    let message = "version: version 2 is newer than this release reads (version 1); update fabricalc";
    assert_refused(r#"{"warp_drive": true, "version": 2}"#, UnsupportedVersion, message);
}

#[test]
fn null_is_the_same_as_leaving_a_key_out_and_ids_ignore_case() {
    let plan = |json| crate::plan(&Scenario::from_json(json).unwrap()).unwrap();
    assert_eq!(
        plan(r#"{"gpus": null, "fabric": {"switch": null}}"#).bom,
        plan("{}").bom
    );
    assert_eq!(
        plan(r#"{"gpus": 512.0, "server": "DGX-H100", "fabric": {"switch": "QM9700"}}"#).bom,
        plan("{}").bom
    );
}

#[test]
fn a_base_supplies_what_is_left_out() {
    let plan = crate::plan(&Scenario::from_json(r#"{"server": {"base": "dgx-a100", "nics": 4}}"#).unwrap()).unwrap();
    assert_eq!((plan.servers, plan.networks.compute.gbps_per_gpu), (64, Some(100.0)));
}

#[test]
fn half_of_an_eight_gpu_mesh_has_three_of_its_seven_links() {
    let busbw = |gpus: u32, options: &str| {
        let json = format!(r#"{{"servers": 1, "server": {{"gpu": "mi300x", "gpus": {gpus}}}}}"#);
        let (scenario, options) = (
            Scenario::from_json(&json).unwrap(),
            crate::Input::from_json(options).read().unwrap(),
        );
        crate::collective(&scenario, crate::Operation::AllReduce, crate::Size(8e9), &options)
            .unwrap()
            .busbw_gbyte_s
    };
    crate::testing::assert_close(busbw(4, "{}"), busbw(8, r#"{"ranks": 4}"#), 1e-9);
    assert!(busbw(4, "{}") < 3.0 * 64.0);
}

#[test]
fn scenarios_saved_in_version_1_open_whole() {
    let every_key = include_str!("../../../../tests/saved/version-1/every-key.json");
    let quote = include_str!("../../../../tests/saved/version-1/quote.json");
    for saved in [every_key, quote] {
        let written_back = crate::to_json(&Scenario::from_json(saved).unwrap());
        let [saved, written_back] =
            [saved, &written_back].map(|json| serde_json::from_str::<serde_json::Value>(json).unwrap());
        assert_eq!(written_back, saved);
    }
    let plan = crate::plan(&Scenario::from_json(quote).unwrap()).unwrap();
    assert_eq!(
        (plan.gpus, plan.cost.currency.as_str(), plan.cost.complete),
        (1016, "EUR", true)
    );
}

#[test]
fn a_saved_address_plan_opens_whole_and_keeps_its_addresses() {
    let saved = include_str!("../../../../tests/saved/version-1/addressing.json");
    let scenario = Scenario::from_json(saved).unwrap();
    let [saved, written_back] =
        [saved, &crate::to_json(&scenario)].map(|json| serde_json::from_str::<serde_json::Value>(json).unwrap());
    assert_eq!(written_back, saved);
    let addresses = crate::export(&scenario, crate::ExportFormat::AddressesCsv, &Default::default()).unwrap();
    assert!(addresses.contains("train-002,eth1,172.18.0.2/31,"));
}
