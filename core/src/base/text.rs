//! Numbers and names as they appear in messages.

use crate::base::units::Bytes;

/// A whole number with thousands separators: `16,384`.
pub(crate) fn count(value: impl Into<u64>) -> String {
    grouped(value.into())
}

fn grouped(value: u64) -> String {
    if value < 1000 {
        value.to_string()
    } else {
        format!("{},{:03}", grouped(value / 1000), value % 1000)
    }
}

/// A count and its noun: `1 leaf`, `16 leaves`.
pub(crate) fn counted(value: impl Into<u64>, one: &str, many: &str) -> String {
    let value = value.into();
    format!("{} {}", grouped(value), if value == 1 { one } else { many })
}

/// Three significant digits, or all of the whole part: `0.0125`, `1.46`, `32,870`.
pub(crate) fn number(value: f64) -> String {
    let size = value.abs();
    let sign = if value < 0.0 { "-" } else { "" };
    if !(1e-9..1e15).contains(&size) && size != 0.0 && size.is_finite() {
        let exponent = libm::floor(libm::log10(size));
        return format!(
            "{}e{}",
            number(value / libm::pow(10.0, exponent).max(f64::MIN_POSITIVE)),
            exponent as i32
        );
    }
    let (mut decimals, mut scale) = (0, 1_u64);
    while size != 0.0 && size * (scale as f64) < 99.95 {
        (decimals, scale) = (decimals + 1, scale * 10);
    }
    let scaled = libm::round(size * scale as f64) as u64;
    let fraction = format!(".{:0decimals$}", scaled % scale);
    format!(
        "{sign}{}{}",
        grouped(scaled / scale),
        fraction.trim_end_matches('0').trim_end_matches('.')
    )
}

/// An amount of money. From 0.10 to 100 it has two decimals, as a price does: `2.50`.
pub(crate) fn amount(value: f64) -> String {
    match libm::round(value * 100.0) as u32 {
        cents @ 10..10_000 => format!("{}.{:02}", cents / 100, cents % 100),
        _ if value.is_finite() => number(value),
        _ => "?".into(),
    }
}

/// A share as a percentage: `4.2%`, `35%`.
pub(crate) fn percent(share: f64) -> String {
    format!("{}%", number(rounded_percent(share)))
}

/// A share in hundredths, with a decimal only below 10%, and from 99% to 100% so that nearly all is not all.
pub(crate) fn rounded_percent(share: f64) -> f64 {
    let steps = if share.abs() < 0.1 || (0.99..1.0).contains(&share) {
        10.0
    } else {
        1.0
    };
    libm::round(share * 100.0 * steps) / steps
}

/// An oversubscription ratio: `1.46:1`.
pub(crate) fn ratio(value: f64) -> String {
    format!("{}:1", number(value))
}

/// A size in binary units, as nccl-tests steps through them: `128 MiB`.
pub(crate) fn binary_size(size: Bytes) -> String {
    let (value, unit) = in_steps_of(size.0, 1024.0, &BINARY_UNITS);
    format!("{} {unit}", number(value))
}

pub(crate) const DECIMAL_UNITS: [&str; 6] = ["B", "kB", "MB", "GB", "TB", "PB"];
pub(crate) const BINARY_UNITS: [&str; 6] = ["B", "KiB", "MiB", "GiB", "TiB", "PiB"];

/// A value in the largest of the units that leaves it at least 1.
pub(crate) fn in_steps_of(mut value: f64, step: f64, units: &[&'static str]) -> (f64, &'static str) {
    let mut unit = 0;
    while value >= step && unit + 1 < units.len() {
        (value, unit) = (value / step, unit + 1);
    }
    (value, units[unit])
}

/// A user's text, shortened to fit in a message and kept on one line.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 60;
    let mut short: String = text
        .chars()
        .take(LONGEST)
        .map(|c| if c.is_control() { ' ' } else { c })
        .collect();
    if text.chars().nth(LONGEST).is_some() {
        short.push('…');
    }
    short
}

/// The same, in double quotes.
pub(crate) fn quoted(text: &str) -> String {
    format!("\"{}\"", excerpt(text))
}

/// An FNV hash that ignores case, by which to sort names so that equal ones meet.
pub(crate) fn hash(name: &str) -> u32 {
    name.bytes().fold(1, |hash: u32, byte| {
        (hash ^ u32::from(byte.to_ascii_lowercase())).wrapping_mul(0x0100_0193)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_keep_three_significant_digits() {
        let cases = [
            (0.0, "0"),
            (0.012_54, "0.0125"),
            (1.4615, "1.46"),
            (99.99, "100"),
            (-32_870.4, "-32,870"),
        ];
        for (value, expected) in cases {
            assert_eq!(number(value), expected);
        }
        assert_eq!(number(2.5e21), "2.5e21");
        assert!(number(5e-324).contains("e-"));
    }

    #[test]
    fn units_suit_the_value() {
        assert_eq!(binary_size(Bytes(134_217_728.0)), "128 MiB");
        assert_eq!(percent(0.0423), "4.2%");
    }
}
