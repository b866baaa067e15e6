//! Fills a template with a message's arguments.
//!
//! | In a template | Gives |
//! |---|---|
//! | `{servers}` | The argument |
//! | `{servers:server\|servers}` | The argument and the noun that agrees with it |
//! | `{servers?is\|are}` | Only the word that agrees; a list agrees by its length |
//! | `{names*, \| and }` | A list with these separators; the second, if given, comes before the last item |
//! | `{@fabric.enabled}` | A key, by the host's label for it |
//!
//! Any other brace is text. A host's template `name.Generic rack` replaces that name wherever it is an argument.

use std::collections::BTreeMap;

use super::english::{self, say};
use super::{Argument, ArgumentKind, Message};
use crate::base::text;

/// Templates that repeat nested phrases multiply, so writing is rationed, in bytes written or looked through.
const MOST_WORK_EACH: usize = 1 << 20;
const MOST_WORK_IN_ALL: usize = 64 << 20;
/// What finding a template or writing an argument counts as.
const STEP_WORK: usize = 32;
const DEEPEST: usize = 64;

settings! {
    /// How a host wants messages written. Whatever it leaves out is as in English.
    pub struct Language {
        /// Translations of `english_messages`, by id.
        templates: BTreeMap<String, String>,
        /// What to call keys, by path: `{"fabric.enabled": "Compute fabric"}`.
        key_labels: BTreeMap<String, String>,
        /// Default `.`.
        decimal_separator: String,
        /// What stands between thousands. Default `,`.
        group_separator: String,
    }
}

/// Every message's English template, by id: the table to translate.
///
/// ```
/// assert_eq!(fabricalc::english_messages()["percent"], "{value}%");
/// ```
pub fn english_messages() -> BTreeMap<&'static str, &'static str> {
    let mut table = BTreeMap::new();
    // One at a time, as collecting would compile a sort.
    for entry in english::entries() {
        table.insert(entry.id(), entry.english());
    }
    table
}

/// Writes messages in a host's language. One whose id this release lacks is written as its id.
///
/// Text that grows past about a megabyte is cut off with `…`.
///
/// ```
/// let error = fabricalc::plan(&fabricalc::Scenario::from_json(r#"{"gpus": 2000000}"#)?).unwrap_err();
/// let mut german = fabricalc::Language::default();
/// german.group_separator = Some(".".into());
/// german.templates = Some([("too_many_gpus".into(), "{gpus} GPUs sind mehr als {limit}".into())].into());
/// let written = fabricalc::render_messages(&[error.fault_translatable.clone()], &german);
/// assert_eq!(written, ["2.000.000 GPUs sind mehr als 1.048.576"]);
/// # Ok::<(), fabricalc::InputError>(())
/// ```
pub fn render_messages(messages: &[Message], language: &Language) -> Vec<String> {
    let mut work_left = MOST_WORK_IN_ALL;
    let write = |message| {
        let ration = work_left.min(MOST_WORK_EACH);
        let (text, unused) = Writer::write(message, language, ration);
        work_left -= ration - unused;
        text
    };
    messages.iter().map(write).collect()
}

pub(super) fn in_english(message: &Message) -> String {
    Writer::write(message, &Language::default(), MOST_WORK_EACH).0
}

impl Message {
    /// In English, for a reader who has never seen a scenario: `fabric.spine_switch` is "fabric spine switch".
    pub(crate) fn without_keys(&self) -> String {
        let language = Language::default();
        let mut writer = Writer {
            keys_as_words: true,
            ..Writer::new(&language, MOST_WORK_EACH)
        };
        writer.message(self);
        writer.out
    }
}

struct Writer<'a> {
    language: &'a Language,
    keys_as_words: bool,
    out: String,
    work_left: usize,
    depth: usize,
}

impl<'a> Writer<'a> {
    fn new(language: &'a Language, ration: usize) -> Self {
        Self {
            language,
            keys_as_words: false,
            out: String::new(),
            work_left: ration,
            depth: 0,
        }
    }

    /// The text, and what is left of the ration.
    fn write(message: &Message, language: &'a Language, ration: usize) -> (String, usize) {
        let mut writer = Self::new(language, ration);
        writer.message(message);
        if writer.work_left == 0 {
            writer.out.push('…');
        }
        (writer.out, writer.work_left)
    }

    /// False once the ration has run out.
    fn spend(&mut self, work: usize) -> bool {
        self.work_left = self.work_left.saturating_sub(work);
        self.work_left > 0
    }

    fn push(&mut self, text: &str) {
        if self.spend(text.len()) {
            self.out.push_str(text);
        }
    }

    fn template(&self, message: &Message) -> Option<&'a str> {
        let in_table = || english::entries().find(|entry| entry.has_id(&message.id));
        look_up(&self.language.templates, &message.id).or_else(|| Some(message.entry.or_else(in_table)?.english()))
    }

    fn message(&mut self, message: &Message) {
        if !self.spend(STEP_WORK + message.id.len()) {
            return;
        }
        let Some(template) = self.template(message) else {
            return self.push(&message.id);
        };
        if !self.spend(template.len()) {
            return;
        }
        let mut pieces = template.split('{');
        self.push(pieces.next().unwrap_or_default());
        for piece in pieces {
            if !self.spend(message.arguments.len()) {
                return;
            }
            match piece.split_once('}') {
                Some((place, following)) if self.place(place, &message.arguments) => self.push(following),
                _ => {
                    self.push("{");
                    self.push(piece);
                }
            }
        }
    }

    /// Fills what stands between two braces. False if that names no argument.
    fn place(&mut self, place: &str, arguments: &[Argument]) -> bool {
        if let Some(path) = place.strip_prefix('@') {
            self.key(path);
            return true;
        }
        let (name, form) = place.split_at(place.find([':', '?', '*']).unwrap_or(place.len()));
        let Some(argument) = arguments.iter().find(|argument| argument.name == name) else {
            return false;
        };
        let words = form.get(1..).unwrap_or(", ");
        let (first, second) = words.split_once('|').unwrap_or((words, words));
        let agreeing = if is_one(argument) { first } else { second };
        match form.as_bytes().first() {
            Some(b'?') => self.push(agreeing),
            Some(b':') => {
                self.argument(argument, ", ", ", ");
                self.push(" ");
                self.push(agreeing);
            }
            _ => self.argument(argument, first, second),
        }
        true
    }

    fn argument(&mut self, argument: &Argument, separator: &str, last_separator: &str) {
        if self.depth == DEEPEST {
            self.work_left = 0;
        }
        if !self.spend(STEP_WORK) {
            return;
        }
        self.depth += 1;
        let number = argument.number.unwrap_or(f64::NAN);
        let text = argument.text.as_deref().unwrap_or_default();
        match argument.kind {
            ArgumentKind::Count | ArgumentKind::Number if !number.is_finite() => self.push("?"),
            ArgumentKind::Count => self.push(&self.localized(&text::count(number as u64))),
            ArgumentKind::Number => self.push(&self.localized(&text::number(number))),
            ArgumentKind::Percent => self.message(&say::percent(text::rounded_percent(number))),
            ArgumentKind::Ratio => self.message(&say::ratio(number)),
            ArgumentKind::Time => self.message(&time(number)),
            ArgumentKind::Size => self.size(text::in_steps_of(number, 1000.0, &text::DECIMAL_UNITS)),
            ArgumentKind::BinarySize => self.size(text::in_steps_of(number, 1024.0, &text::BINARY_UNITS)),
            ArgumentKind::Power => self.size(text::in_steps_of(number, 1000.0, &["kW", "MW", "GW"])),
            ArgumentKind::Money => self.message(&say::money(self.localized(&text::amount(number)), text)),
            ArgumentKind::Text => self.name(text),
            ArgumentKind::Key => self.key(text),
            ArgumentKind::Phrase => argument.message.iter().for_each(|phrase| self.message(phrase)),
            ArgumentKind::List => self.list(argument.items.as_deref().unwrap_or_default(), separator, last_separator),
        }
        self.depth -= 1;
    }

    fn list(&mut self, items: &[Argument], separator: &str, last_separator: &str) {
        for (index, item) in items.iter().enumerate() {
            if self.work_left == 0 {
                return;
            }
            if index > 0 {
                self.push(if index + 1 == items.len() {
                    last_separator
                } else {
                    separator
                });
            }
            self.argument(item, separator, last_separator);
        }
    }

    fn size(&mut self, (value, unit): (f64, &str)) {
        self.message(&say::quantity(value, unit));
    }

    fn name(&mut self, text: &str) {
        let templates = &self.language.templates;
        let translated = templates
            .as_ref()
            .and_then(|_| look_up(templates, &format!("name.{text}")));
        self.push(translated.unwrap_or(text));
    }

    fn key(&mut self, path: &str) {
        if self.keys_as_words {
            return self.push(&path.replace(['.', '_'], " "));
        }
        self.push(look_up(&self.language.key_labels, path).unwrap_or(path));
    }

    /// A number that is in English form, with the language's separators.
    fn localized(&self, english: &str) -> String {
        let Language {
            decimal_separator,
            group_separator,
            ..
        } = self.language;
        let mut written = String::new();
        for character in english.chars() {
            match (character, decimal_separator, group_separator) {
                ('.', Some(separator), _) | (',', _, Some(separator)) => written.push_str(separator),
                _ => written.push(character),
            }
        }
        written
    }
}

fn look_up<'a>(table: &'a Option<BTreeMap<String, String>>, name: &str) -> Option<&'a str> {
    table.as_ref()?.get(name).map(String::as_str)
}

fn is_one(argument: &Argument) -> bool {
    argument.number == Some(1.0) || argument.items.as_ref().is_some_and(|items| items.len() == 1)
}

/// A duration in the unit that suits it.
fn time(seconds: f64) -> Message {
    match seconds {
        172_800.0.. => say::days(seconds / 86_400.0),
        7200.0.. => say::hours(seconds / 3600.0),
        300.0.. => say::minutes(seconds / 60.0),
        0.0 | 1.0.. => say::quantity(seconds, "s"),
        1e-3.. => say::quantity(seconds / 1e-3, "ms"),
        _ => say::quantity(seconds / 1e-6, "µs"),
    }
}
