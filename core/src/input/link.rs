//! A scenario as a link, and back.
//!
//! A link holds `fabricalc=1.<JSON in base64url>.<checksum>`. The first number is the version of this encoding.

use crate::base::error::{ErrorCode, InputError, Result};
use crate::base::message::say;
use crate::input::read::Value;
use crate::input::scenario::Scenario;

const KEY: &str = "fabricalc=";
const ENCODING: u32 = 1;
const ALPHABET: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/// A link that opens the scenario on the page at `url`, whose own fragment it replaces.
///
/// With an empty `url` it is the fragment alone. It never carries the price list, the price of any part or the
/// quote's terms.
///
/// ```
/// let scenario = fabricalc::Scenario::from_json(r#"{"gpus": 1024}"#)?;
/// let link = fabricalc::share_link(&scenario, "https://example.com/calculator");
/// assert!(link.starts_with("https://example.com/calculator#fabricalc=1."));
/// # Ok::<(), fabricalc::InputError>(())
/// ```
pub fn share_link(scenario: &Scenario, url: &str) -> String {
    let page = url.split('#').next().unwrap_or_default();
    format!("{page}#{KEY}{}", token(&json_without_prices(scenario)))
}

pub(crate) fn json_without_prices(scenario: &Scenario) -> String {
    let mut value = Value::of(&scenario.versioned());
    remove_prices(&mut value);
    crate::input::read::to_json(&value)
}

/// The scenario in a share link: a whole URL, its fragment, or only what follows `fabricalc=`.
///
/// Prices that someone has put into a link are ignored, and so are the line breaks of a printed or mailed one.
///
/// ```
/// let link = fabricalc::share_link(&fabricalc::Scenario::from_json(r#"{"gpus": 1024}"#)?, "");
/// assert_eq!(fabricalc::read_link(&link)?.gpus, Some(1024));
/// # Ok::<(), fabricalc::InputError>(())
/// ```
pub fn read_link(link: &str) -> Result<Scenario> {
    let given = link.trim();
    let link = &without_breaks(given);
    // Mail filters wrap a link inside their own, and escape it.
    let after_key = (0..link.len()).rev().find_map(|start| {
        let rest = link.get(start..)?;
        [KEY, "fabricalc%3D", "fabricalc%3d"]
            .iter()
            .find_map(|key| rest.strip_prefix(key))
    });
    let in_token = |c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_' | '.');
    let mut parts = after_key
        .unwrap_or(link)
        .split(|c| !in_token(c))
        .next()
        .unwrap_or_default()
        .split('.');
    let mut next = || parts.next().unwrap_or_default();
    let (encoding, payload, sum) = (next().parse::<u32>().ok(), next(), next());

    if encoding.is_none() && after_key.is_none() {
        let fault = say::share_link_empty(given);
        return Err(InputError::new(ErrorCode::Unreadable, "link", fault));
    }
    if encoding > Some(ENCODING) {
        let fault = say::share_link_too_new();
        return Err(InputError::new(ErrorCode::UnsupportedVersion, "link", fault));
    }
    let intact = |json: &String| encoding == Some(ENCODING) && sum.starts_with(&checksum(json));
    let json = from_base64(payload).filter(intact).ok_or_else(|| {
        let fault = say::share_link_damaged();
        InputError::new(ErrorCode::Unreadable, "link", fault)
    })?;
    let mut value = Value::from_json(&json)?;
    remove_prices(&mut value);
    value.read()
}

/// A browser escapes the breaks in a link that is pasted into it. Any words after the link now follow its checksum.
fn without_breaks(link: &str) -> String {
    let mut joined = String::new();
    for character in link.chars().filter(|character| !character.is_whitespace()) {
        joined.push(character);
        if ["%20", "%0A", "%0D"].iter().any(|escape| joined.ends_with(escape)) {
            joined.truncate(joined.len() - 3);
        }
    }
    joined
}

fn token(json: &str) -> String {
    format!("{ENCODING}.{}.{}", to_base64(json.as_bytes()), checksum(json))
}

/// Goes by name, so that a price key added later is private from the start. The tariff per kWh is the reader's own.
fn remove_prices(value: &mut Value) {
    match value {
        Value::Object(entries) => {
            let is_price = |key: &str| {
                key.split('_')
                    .any(|word| matches!(word, "price" | "prices" | "usd" | "quote"))
            };
            entries.retain(|(key, _)| !is_price(key) || key.ends_with("kwh"));
            entries.iter_mut().for_each(|(_, value)| remove_prices(value));
        }
        Value::List(items) => items.iter_mut().for_each(remove_prices),
        _ => {}
    }
}

/// The low 16 bits of FNV-1a, so that a changed character cannot pass for another design.
fn checksum(json: &str) -> String {
    let hash = json.bytes().fold(0x811c_9dc5_u32, |hash, byte| {
        (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)
    });
    format!("{:05}", hash & 0xffff)
}

fn to_base64(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.chunks(3) {
        let bits = chunk.iter().fold(0, |bits, byte| bits << 8 | usize::from(*byte)) << (8 * (3 - chunk.len()));
        text.extend((0..=chunk.len()).map(|place| char::from(ALPHABET[bits >> (18 - 6 * place) & 63])));
    }
    text
}

fn from_base64(text: &str) -> Option<String> {
    let (mut bytes, mut bits, mut held) = (Vec::new(), 0, 0);
    for letter in text.bytes() {
        bits = (bits << 6 | ALPHABET.iter().position(|known| *known == letter)?) & 0xffff;
        held += 6;
        if held >= 8 {
            held -= 8;
            bytes.push((bits >> held) as u8);
        }
    }
    String::from_utf8(bytes).ok()
}

#[cfg(test)]
mod tests;
