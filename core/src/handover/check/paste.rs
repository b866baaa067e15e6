//! Lines and words of pasted text, without what terminals, launchers and Markdown add.
//!
//! Every reader is given the whole `plain` text, takes the lines that it knows through `visit`, and ignores the rest.

use std::borrow::Cow;

use crate::base::message::{Message, say};

/// A line of the paste and its number, from 1.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub number: u32,
    pub text: &'a str,
}

/// Splits at LF, CRLF and lone CR, and skips empty lines.
pub(super) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let (mut rest, mut next_number) = (text, 1);
    core::iter::from_fn(move || {
        while !rest.is_empty() {
            let end = rest
                .bytes()
                .position(|b| b == b'\n' || b == b'\r')
                .unwrap_or(rest.len());
            let line = Line {
                number: next_number,
                text: &rest[..end],
            };
            next_number += u32::from(!rest[end..].starts_with("\r\n"));
            rest = rest.get(end + 1..).unwrap_or("");
            if end > 0 {
                return Some(line);
            }
        }
        None
    })
}

/// The text with these lines left empty. Their numbers are in order.
pub(super) fn without_lines(text: &str, numbers: &[u32]) -> String {
    let last_left_out = numbers.last();
    let (mut rest, mut numbers, mut next_number) = (String::new(), numbers.iter().peekable(), 1);
    for line in lines(text).filter(|line| numbers.next_if_eq(&&line.number).is_none()) {
        rest.extend((next_number..line.number).map(|_| '\n'));
        rest.push_str(line.text);
        next_number = line.number;
    }
    // Only the text's own last line can be cut off.
    let is_last_ended = text.ends_with(['\n', '\r']) || last_left_out > Some(&next_number);
    rest + if is_last_ended { "\n" } else { "" }
}

/// Removes colour codes, raw or as `cat -v` and web forms leave them, and undoes the
/// escapes of a log that was quoted in JSON or HTML.
pub(super) fn plain(text: &str) -> Cow<'_, str> {
    const ESCAPES: [&str; 8] = [
        "\u{1b}", "^[", "\\u001b", "\\x1b", "\\033", "\\e", "\u{241b}", "\u{fffd}",
    ];
    const SPELLINGS: [(&str, &str); 11] = [
        ("\\\\", "/"),
        ("\\n", "\n"),
        ("\\r", ""),
        ("\\t", " "),
        ("\\_", "_"),
        ("&nbsp;", " "),
        ("\u{a0}", " "),
        ("\0", ""),
        ("<br>", "\n"),
        ("^M", ""),
        ("\u{2212}", "-"),
    ];
    let (mut plain, mut uncopied, mut rest) = (String::new(), text, text);
    while let Some(at) = rest
        .bytes()
        .position(|b| matches!(b, 0 | 0x1b | b'^' | b'\\' | b'[' | b'&' | b'<' | 0xc2 | 0xe2 | 0xef))
    {
        rest = &rest[at..];
        let escaped = ESCAPES.iter().find_map(|escape| rest.strip_prefix(escape));
        let colour = after_control_sequence(escaped.unwrap_or(rest), escaped.is_some()).map(|after| ("", after));
        let spelt = |&(spelling, meaning)| Some((meaning, rest.strip_prefix::<&str>(spelling)?));
        if let Some((meaning, after)) = colour.or_else(|| SPELLINGS.iter().find_map(spelt)) {
            plain += &uncopied[..uncopied.len() - rest.len()];
            plain += meaning;
            (uncopied, rest) = (after, after);
        } else {
            rest = &rest[rest.ceil_char_boundary(1)..];
        }
    }
    // Most texts are plain already, and may be tens of megabytes long.
    if uncopied.len() == text.len() {
        text.into()
    } else {
        (plain + uncopied).into()
    }
}

/// What follows `[1;32m`. Where the escape character was lost, only colour codes are taken.
fn after_control_sequence(text: &str, escaped: bool) -> Option<&str> {
    let parameters = text.strip_prefix('[')?;
    let length = parameters
        .bytes()
        .take(24)
        .take_while(|b| matches!(b, b'0'..=b'9' | b';' | b'?'))
        .count();
    let last = *parameters.as_bytes().get(length)?;
    let ends = if escaped {
        last.is_ascii_alphabetic()
    } else {
        last == b'm' && length > 0
    };
    ends.then(|| &parameters[length + 1..])
}

/// The words of a line. Table rules, quotes and emphasis marks count as spaces.
pub(super) fn words(line: &str) -> impl Iterator<Item = &str> {
    let is_gap = |c: char| {
        c.is_whitespace()
            || matches!(
                c,
                '|' | ',' | ';' | '"' | '\'' | '`' | '*' | '│' | '\u{200b}' | '\u{feff}'
            )
    };
    line.split(is_gap).filter(|word| !word.is_empty())
}

/// A word without the launcher's tag that may be joined to its front, as in `<stdout>:1024`.
pub(super) fn untagged(word: &str) -> &str {
    let start = word
        .bytes()
        .rposition(|b| matches!(b, b':' | b'>' | b']' | b'#' | b'+'))
        .map_or(0, |at| at + 1);
    &word[start..]
}

/// The text after the first `marker`.
pub(super) fn after<'a>(text: &'a str, marker: &str) -> Option<&'a str> {
    text.split_once(marker).map(|(_, rest)| rest)
}

/// The whole number at the start of `text`, after any spaces.
pub(super) fn leading_integer(text: &str) -> Option<u64> {
    let text = text.trim_start();
    text[..text.bytes().take_while(u8::is_ascii_digit).count()].parse().ok()
}

/// The start of a user's text, for quoting in a message.
pub(super) fn excerpt(text: &str) -> String {
    text.trim().chars().filter(|c| !c.is_control()).take(160).collect()
}

/// The host or file that `pdsh`, `clush` or `grep` names at the start of a line.
fn source(line: &str) -> Option<&str> {
    let line = line.trim_start_matches([' ', '>']);
    let length = line
        .bytes()
        .take_while(|b| b.is_ascii_alphanumeric() || b"._-/".contains(b))
        .count();
    let (name, rest) = line.split_at(length);
    let is_name = name.bytes().any(|b| b.is_ascii_alphabetic()) || name.bytes().filter(|&b| b == b'.').count() == 3;
    (is_name && (rest.starts_with(": ") || rest.starts_with(":#") || rest.starts_with(":\t"))).then_some(name)
}

/// A number that stands for a name (FNV-1a), small enough to be exact in an `f64`.
pub(crate) fn fingerprint(name: &str) -> u64 {
    name.bytes().fold(0xcbf2_9ce4_8422_2325_u64, |hash, b| {
        (hash ^ u64::from(b)).wrapping_mul(0x100_0000_01b3)
    }) & ((1 << 52) - 1)
}

/// Visits every line. Where several hosts printed tables at once, it goes host by host and names the host.
pub(super) fn visit<'a>(text: &'a str, is_row: fn(&str) -> bool, visitor: &mut dyn FnMut(Line<'a>, Option<&'a str>)) {
    let mut sources = lines(text).filter_map(|line| source(line.text).filter(|_| is_row(line.text)));
    let first = sources.next();
    if !sources.any(|other| Some(other) != first) {
        return lines(text).for_each(|line| visitor(line, None));
    }
    // Nothing that matters is shorter, and millions of tiny lines would fill the memory.
    let mut all: Vec<Line> = lines(text).filter(|line| line.text.len() >= 10).collect();
    crate::base::order::sort_by_key(&mut all, |line| source(line.text).map_or(0, fingerprint) as f64);
    all.into_iter().for_each(|line| visitor(line, source(line.text)));
}

/// Puts what was read host by host back in the order of its first lines.
pub(super) fn in_order<T>(mut items: Vec<T>, line: fn(&T) -> u32) -> Vec<T> {
    crate::base::order::sort_by_key(&mut items, |item| f64::from(line(item)));
    items
}

/// Where something is in the paste, for a message: `at line 12`, or `of node7 at line 12`.
pub(super) fn place(source: Option<&str>, line: u32) -> Message {
    source.map_or_else(|| say::at_line(line), |source| say::of_source_at_line(source, line))
}
