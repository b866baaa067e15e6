use std::collections::BTreeMap;

use super::*;
use crate::base::units::{Bytes, Seconds};

fn written(template: &str, arguments: Vec<(&'static str, Argument)>, mut language: Language) -> String {
    let named = |(name, argument): (&'static str, Argument)| Argument {
        name: name.into(),
        ..argument
    };
    let message = Message {
        id: "test".into(),
        arguments: arguments.into_iter().map(named).collect(),
        entry: None,
    };
    language
        .templates
        .get_or_insert_default()
        .insert("test".into(), template.into());
    render_messages(&[message], &language).remove(0)
}

fn given<Kind>(value: impl Given<Kind>) -> Argument {
    value.argument()
}

#[test]
fn ids_are_unique() {
    assert_eq!(english_messages().len(), english::entries().count());
}

#[test]
fn every_template_has_a_place_for_each_argument_and_no_other() {
    for entry in english::entries() {
        let is_name =
            |character: char| character.is_ascii_lowercase() || character.is_ascii_digit() || character == '_';
        let argument_names: Vec<&str> = entry.0.lines().next().unwrap().split_whitespace().skip(1).collect();
        let places = entry.english().split('{').skip(1);
        let mut names: Vec<&str> = places
            .map(|place| place.split(|c| !is_name(c)).next().unwrap())
            .collect();
        names.retain(|name| !name.is_empty());
        assert!(names.iter().all(|name| argument_names.contains(name)), "{}", entry.id());
        assert!(argument_names.iter().all(|name| names.contains(name)), "{}", entry.id());
    }
}

#[test]
fn words_agree_and_lists_join() {
    let arguments = vec![
        ("one", given::<kinds::Count>(1_u32)),
        ("many", given::<kinds::Count>(16_384_u32)),
        ("names", given::<kinds::List<kinds::Text>>(["a", "b", "c"])),
    ];
    let template = r#"{one:leaf|leaves}, {many:leaf|leaves}: {names*, | or } {names?is|are} {"ports": 64}"#;
    let expected = r#"1 leaf, 16,384 leaves: a, b or c are {"ports": 64}"#;
    assert_eq!(written(template, arguments, Language::default()), expected);
}

#[test]
fn a_host_chooses_separators_units_and_the_names_of_keys() {
    let german = Language {
        templates: Some(
            [
                ("hours".into(), "{value} Stunden".into()),
                ("percent".into(), "{value} %".into()),
            ]
            .into(),
        ),
        key_labels: Some([("fabric.enabled".into(), "Rechennetz".into())].into()),
        decimal_separator: Some(",".into()),
        group_separator: Some(".".into()),
    };
    let arguments = vec![
        ("time", given::<kinds::Time>(Seconds(11_160.0))),
        ("share", given::<kinds::Percent>(0.0423)),
        ("cost", given::<kinds::Money>(Amount(295_021.4, "EUR"))),
        ("size", given::<kinds::BinarySize>(Bytes::GIB * 1.5)),
        ("name", given::<kinds::Text>("Llama 3.1, {time}")),
    ];
    let template = "{time}; {share}; {cost}; {size}; {name}; {@fabric.enabled}; {@gpus}";
    let expected = "3,1 Stunden; 4,2 %; 295.021 EUR; 1,5 GiB; Llama 3.1, {time}; Rechennetz; gpus";
    assert_eq!(written(template, arguments, german), expected);
}

#[test]
fn a_message_that_a_host_passes_back_is_written_as_before() {
    let message = say::too_many_gpus(2_000_000_u32, 1024_u32);
    let returned: Message = crate::Input::from_json(&crate::to_json(&message)).read().unwrap();
    assert_eq!(
        render_messages(&[returned], &Language::default()),
        [message.to_string()]
    );
}

#[test]
fn a_message_that_multiplies_or_nests_without_end_is_cut_off() {
    let nested = |levels| (0..levels).fold(say::value_list(), |inner, _| say::key_unknown(inner));
    let repeating = Language {
        templates: Some([("key_unknown".into(), "{remedy}".repeat(10))].into()),
        ..Language::default()
    };
    assert_eq!(render_messages(&[nested(2)], &repeating), ["a list".repeat(100)]);
    let cut = render_messages(&[nested(30)], &repeating).remove(0);
    assert!(cut.starts_with("a lista list") && cut.ends_with('…'));
    assert!(nested(1000).to_string().ends_with("unknown key; …"));
}

#[test]
fn stray_braces_are_text_and_a_missing_number_is_not_zero() {
    let braces = format!("{}}}", "{".repeat(100_000));
    assert_eq!(written(&braces, Vec::new(), Language::default()), braces);
    let unknown = Argument {
        number: None,
        ..given::<kinds::Percent>(0.5)
    };
    assert_eq!(
        written("{é} {share} {", vec![("share", unknown)], Language::default()),
        "{é} ?% {"
    );
}

#[test]
fn no_template_spells_out_a_key() {
    // Columns and settings of other programs, values of keys, and file names.
    const NOT_KEYS: &str = "submit_s duration_s model_type capital_cost config.json";
    // These show a path or a piece of JSON as it is to be typed.
    const EXAMPLES: &str = "path_malformed changes_malformed axes_missing";
    const KEYS: &str = include_str!("../../../../schema/scenario.schema.json");
    let mut spelled = Vec::new();
    for entry in english::entries().filter(|entry| !EXAMPLES.contains(entry.id())) {
        let outside_places = entry
            .english()
            .split('{')
            .map(|piece| piece.split_once('}').map_or(piece, |(_, rest)| rest));
        for word in outside_places.flat_map(|text| text.split(|c: char| !c.is_alphanumeric() && !"._".contains(c))) {
            let word = word.trim_matches('.');
            let is_path = word.contains(['.', '_']) && word.chars().all(|c| c.is_ascii_lowercase() || "._".contains(c));
            if is_path
                && KEYS.contains(&format!("\"{}\": {{", word.rsplit('.').next().unwrap()))
                && !NOT_KEYS.contains(word)
            {
                spelled.push((entry.id(), word));
            }
        }
    }
    assert_eq!(spelled, []);
}

#[test]
fn values_are_written_as_on_every_other_surface() {
    let cases: BTreeMap<String, Vec<(f64, String)>> =
        serde_json::from_str(include_str!("../../../../tests/formats.json")).unwrap();
    for (kind, cases) in cases {
        for (number, expected) in cases {
            let argument = serde_json::json!({"name": "", "kind": kind, "number": number, "text": "USD"});
            let arguments = vec![("value", serde_json::from_value(argument).unwrap())];
            assert_eq!(written("{value}", arguments, Language::default()), expected);
        }
    }
}
