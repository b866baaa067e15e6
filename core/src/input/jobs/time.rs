//! Moments and durations, as schedulers and spreadsheets write them.

use crate::input::read::parse_number;

const DAY: f64 = 86_400.0;

/// Which comes first in a date that ends with its year.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum DateOrder {
    DayFirst,
    MonthFirst,
}

/// A number that is not negative. A comma is a decimal one, unless it could be separating thousands.
pub(super) fn number(text: &str) -> Option<f64> {
    let parsed = match text.split_once(',') {
        Some((whole, fraction)) if fraction.len() != 3 || whole == "0" => parse_number(&format!("{whole}.{fraction}")),
        _ => parse_number(text),
    };
    parsed.filter(|number| number.is_finite() && *number >= 0.0)
}

/// Seconds from a count of `unit` seconds, or from Slurm's `[days-][hours:]minutes:seconds`.
pub(super) fn duration(text: &str, unit: f64) -> Option<f64> {
    if !text.contains(':') {
        return Some(number(text)? * unit);
    }
    // pandas writes "2 days 03:04:05".
    let with_days = [" days ", " day, ", " days, ", "-"]
        .iter()
        .find_map(|mark| text.split_once(mark));
    match with_days {
        Some((days, rest)) => Some(number(days)? * DAY + time_of_day(rest)?),
        None if text.matches(':').count() == 1 => Some(time_of_day(text)? / 60.0),
        None => time_of_day(text),
    }
}

/// `hours:minutes[:seconds]`.
fn time_of_day(text: &str) -> Option<f64> {
    let mut parts = text.trim().split(':').map(number);
    let (hours, minutes) = (parts.next()??, parts.next()??);
    let seconds = parts.next().unwrap_or(Some(0.0))?;
    parts
        .next()
        .is_none()
        .then_some(hours * 3600.0 + minutes * 60.0 + seconds)
}

/// Seconds from a count of `unit` seconds, or from a date with an optional time and zone.
pub(super) fn moment(text: &str, unit: f64, order: DateOrder) -> Option<f64> {
    if let Some(count) = number(text) {
        return Some(count * unit);
    }
    let (date, time) = text.split_once(['T', ' ']).unwrap_or((text, "0:0"));
    Some(days(date, order)? * DAY + zoned_time(time.trim())?)
}

fn zoned_time(text: &str) -> Option<f64> {
    let text = text.trim_end_matches("UTC").trim_end_matches(['Z', ' ']);
    for (mark, offset) in [("AM", 0.0), ("PM", DAY / 2.0)] {
        if let Some(time) = text.strip_suffix(mark) {
            return Some(time_of_day(time)? % (DAY / 2.0) + offset);
        }
    }
    let Some((time, zone)) = text.split_once(['+', '-']) else {
        return time_of_day(text);
    };
    let zone = zone.replace(':', "");
    let (hours, minutes) = zone.split_at_checked(2)?;
    let ahead = number(hours)? * 3600.0 + number(minutes).unwrap_or(0.0) * 60.0;
    Some(time_of_day(time)? + if text.contains('+') { -ahead } else { ahead })
}

fn days(date: &str, order: DateOrder) -> Option<f64> {
    let parts: Vec<u32> = date
        .split(['-', '/', '.'])
        .map(|part| part.parse().ok())
        .collect::<Option<_>>()?;
    let (year, month, day) = match *parts.as_slice() {
        [year, month, day] if year >= 1000 => (year, month, day),
        [day, month, year] if order == DateOrder::DayFirst || date.contains('.') => (year, month, day),
        [month, day, year] => (year, month, day),
        _ => return None,
    };
    if !(1..=12).contains(&month) || !(1..=31).contains(&day) || year > 9999 {
        return None;
    }
    let year = if year < 100 { year + 2000 } else { year };
    // Years that start in March end with their leap day, and each five of their months have 153 days.
    let (year, month) = if month > 2 {
        (year, month - 3)
    } else {
        (year - 1, month + 9)
    };
    let leap_days = year / 4 - year / 100 + year / 400;
    Some(f64::from(365 * year + leap_days + (153 * month + 2) / 5 + day))
}
