use serde_json::json;

use super::*;
use crate::testing::{for_seeds, scenario};

/// Never change this: links that people have sent must open in every later release.
const VERSION_1: &str = "1.eyJ2ZXJzaW9uIjoxLCJncHVzIjoyMDQ4LCJzZXJ2ZXIiOnsiYmFzZSI6ImRneC1oMTAwIiwibmFtZSI6Ikdyw7bDn2Ug4omlIDg_In0sImZhYnJpYyI6eyJ0ZWNobm9sb2d5Ijoicm9jZSIsIm92ZXJzdWJzY3JpcHRpb24iOjN9LCJ0cmFpbmluZyI6e319.02499";

#[test]
fn a_version_1_link_opens() {
    let expected = scenario(json!({
        "version": 1, "gpus": 2048, "server": {"base": "dgx-h100", "name": "Größe ≥ 8?"},
        "fabric": {"technology": "roce", "oversubscription": 3}, "training": {},
    }));
    let forms = [
        VERSION_1.to_string(),
        format!("#fabricalc={VERSION_1}"),
        format!("  https://example.com/fabricalc/?a=1#fabricalc={VERSION_1}\n"),
        format!("https://example.com/?fabricalc={VERSION_1}&utm_source=mail"),
        format!("See (https://example.com/#fabricalc={VERSION_1})."),
        format!("It is https://example.com/#fabricalc={VERSION_1}."),
        format!("https://filter.example/?url=https%3A%2F%2Fexample.com%2F%23fabricalc%3D{VERSION_1}&data=1"),
    ];
    for link in forms {
        assert_eq!(read_link(&link).as_ref(), Ok(&expected), "{link}");
    }
}

#[test]
fn any_scenario_comes_back_from_a_url_safe_link() {
    for_seeds(100, |rng| {
        let name: String = (0..rng.usize(..12)).map(|_| rng.char(..)).collect();
        let given = scenario(json!({"gpus": rng.u32(1..), "server": {"name": name}, "spares": rng.f64()}));
        let link = share_link(&given, "https://example.com/page?x=1#old");
        let token = link.strip_prefix("https://example.com/page?x=1#fabricalc=").unwrap();
        assert!(token.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c)));
        assert_eq!(read_link(&link).unwrap(), given.versioned());
    });
}

#[test]
fn a_link_that_wraps_anywhere_still_opens() {
    let given = scenario(json!({"gpus": 1024, "training": {}}));
    let link = share_link(&given, "https://example.com/");
    for (start, end) in (0..link.len()).map(|at| link.split_at(at)) {
        for gap in ["\n", "\r\n  ", "%20", "%0D%0A"] {
            let wrapped = format!("{start}{gap}{end} is the design.");
            assert_eq!(read_link(&wrapped), Ok(given.versioned()), "{wrapped}");
        }
    }
}

#[test]
fn a_link_cut_anywhere_says_so() {
    for end in 0..VERSION_1.len() {
        let error = read_link(&format!("https://example.com/#fabricalc={}", &VERSION_1[..end])).unwrap_err();
        assert!(error.message.contains("cut off"), "{error}");
    }
}

#[test]
fn a_changed_character_never_gives_another_design() {
    let original = read_link(VERSION_1).unwrap();
    for place in 0..VERSION_1.len() {
        let changed = format!("{}A{}", &VERSION_1[..place], &VERSION_1[place + 1..]);
        assert!(
            read_link(&changed).ok().is_none_or(|read| read == original),
            "{changed}"
        );
    }
}

#[test]
fn other_text_and_newer_links_are_named() {
    for text in ["", "https://example.com/calculator", "ünï"] {
        assert!(read_link(text).unwrap_err().message.contains("holds no scenario"));
    }
    assert_eq!(
        read_link("#fabricalc=2.anything").unwrap_err().code,
        ErrorCode::UnsupportedVersion
    );
}

#[test]
fn prices_neither_leave_nor_arrive_in_a_link() {
    let priced = json!({"server": {"base": "dgx-h100", "price_usd": 123_456}, "prices": {}});
    let bare = scenario(json!({"version": 1, "server": {"base": "dgx-h100"}}));
    assert_eq!(share_link(&scenario(priced), ""), share_link(&bare, ""));

    let forged = json!({"version": 1, "server": {"base": "dgx-h100", "price_usd": 1}, "prices": {"currency": "EUR"}});
    assert_eq!(read_link(&token(&forged.to_string())).unwrap(), bare);
}

#[test]
fn prices_are_removed_at_any_depth() {
    let json = r#"{"catalog":{"switches":[{"id":"a","price_usd":5}]},"site":{"energy_price_per_kwh":0.1}}"#;
    let mut value = Value::from_json(json).unwrap();
    remove_prices(&mut value);
    assert_eq!(
        serde_json::to_string(&value).unwrap(),
        json.replace(r#","price_usd":5"#, "")
    );
}
