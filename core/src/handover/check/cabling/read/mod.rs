//! Readers of the tools that list links. Each is given the whole paste, and takes the lines that it knows.

pub(super) mod iblinkinfo;
pub(super) mod ibnetdiscover;
pub(super) mod lldp;
pub(super) mod neighbours;

/// The number in hexadecimal digits at the start of `text`, after any `0x`.
fn guid(text: &str) -> Option<u64> {
    let text = text.strip_prefix("0x").unwrap_or(text);
    u64::from_str_radix(&text[..text.bytes().take_while(u8::is_ascii_hexdigit).count()], 16).ok()
}

/// A port's number, which is never 0.
fn port_number(text: &str) -> Option<u32> {
    text.trim().parse::<u8>().ok().filter(|&port| port > 0).map(u32::from)
}

/// Word processors and chats curl them.
fn is_quote(c: char) -> bool {
    matches!(c, '"' | '“' | '”')
}

/// What stands between the first quote and the last, and what follows.
fn quoted(text: &str) -> Option<(&str, &str)> {
    let (inside, rest) = text.split_once(is_quote)?.1.rsplit_once(is_quote)?;
    Some((inside.trim(), rest))
}

/// Whether a line stands for others that were left out.
fn is_elision(line: &str) -> bool {
    let inside = line.trim_matches(|c: char| c.is_whitespace() || "[]()<>-".contains(c));
    matches!(inside, "..." | "…" | "snip" | "truncated")
}
