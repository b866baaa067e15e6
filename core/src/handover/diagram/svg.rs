//! A small SVG writer. It uses presentation attributes alone, so that a strict content security policy allows them.

use crate::base::message::{Language, Message, render_messages};

/// What a character takes, on average, at the usual size.
const CHARACTER_WIDTH: i32 = 6;
pub(super) const LINE_HEIGHT: i32 = 15;

/// Mid tones, which show on white and on black.
const RAIL_COLORS: [&str; 8] = [
    "#0d9b8a", "#0e96b8", "#2b87dd", "#5277ee", "#7a69ee", "#9f5de2", "#c052c6", "#d84e9b",
];

pub(super) const STRONG: &str = r#"font-size="15" font-weight="600""#;
pub(super) const BOLD: &str = r#"font-weight="600""#;
pub(super) const BOLD_CAPTION: &str = r#"text-anchor="middle" font-weight="600""#;
pub(super) const MUTED: &str = r#"class="muted" fill-opacity=".72""#;
pub(super) const CAPTION: &str = r#"class="muted" fill-opacity=".72" text-anchor="middle""#;
pub(super) const FRAME: &str =
    r#"class="enclosure" rx="8" fill-opacity=".035" stroke="currentColor" stroke-opacity=".14""#;

/// A stretch of the horizontal axis.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub(super) left: i32,
    pub(super) width: i32,
}

impl Span {
    pub(super) fn around(middle: i32, width: i32) -> Self {
        Self {
            left: middle - width / 2,
            width,
        }
    }

    pub(super) fn right(self) -> i32 {
        self.left + self.width
    }

    pub(super) fn middle(self) -> i32 {
        self.left + self.width / 2
    }

    pub(super) fn inset(self, margin: i32) -> Self {
        Self::around(self.middle(), (self.width - 2 * margin).max(1))
    }

    /// One of `parts` equal parts.
    pub(super) fn part(self, index: usize, parts: usize) -> Self {
        let edge = |index: usize| self.left + self.width * index as i32 / parts as i32;
        Self {
            left: edge(index),
            width: edge(index + 1) - edge(index),
        }
    }
}

/// One layer of a picture. Its strokes lie over its rectangles and text.
pub(super) struct Svg<'a> {
    language: &'a Language,
    shapes: String,
    /// Each look with the outline of all its strokes: a browser draws a few long paths faster than many short ones.
    paths: Vec<(String, String)>,
}

/// A finished drawing, or one of several that are stacked.
pub(super) struct Figure<'a> {
    pub(super) svg: Svg<'a>,
    pub(super) height: i32,
    pub(super) title: Message,
}

impl Figure<'_> {
    pub(super) fn finish(self, width: i32) -> String {
        let (height, title) = (self.height, escaped(&self.svg.written(self.title)));
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" class="fabricalc-diagram" role="img" width="{width}" height="{height}" viewBox="0 0 {width} {height}" fill="currentColor" font-family="system-ui, sans-serif" font-size="11"><title>{title}</title>{}</svg>"#,
            self.svg.markup()
        )
    }
}

impl<'a> Svg<'a> {
    pub(super) fn new(language: &'a Language) -> Self {
        Self {
            language,
            shapes: String::new(),
            paths: Vec::new(),
        }
    }

    pub(super) fn written(&self, text: Message) -> String {
        render_messages(&[text], self.language).remove(0)
    }

    pub(super) fn rect(&mut self, span: Span, top: i32, height: i32, look: &str) {
        let (left, width) = (span.left, span.width.max(1));
        self.shapes += &format!(r#"<rect x="{left}" y="{top}" width="{width}" height="{height}" {look}/>"#);
    }

    pub(super) fn text(&mut self, x: i32, baseline: i32, look: &str, text: Message) {
        self.line(x, baseline, look, &self.written(text));
    }

    /// Text that is cut short where it would be wider than `span`, in whose middle it stands.
    pub(super) fn text_within(&mut self, span: Span, baseline: i32, look: &str, text: Message) {
        self.line(
            span.middle(),
            baseline,
            look,
            &shortened(&self.written(text), span.width),
        );
    }

    /// Text in lines of at most `width`. Gives the baseline that follows them.
    pub(super) fn paragraph(&mut self, x: i32, mut baseline: i32, width: i32, look: &str, text: Message) -> i32 {
        let mut line = String::new();
        for word in self.written(text).split(' ') {
            if !line.is_empty() && width_of(&line) + width_of(word) > width {
                self.line(x, baseline, look, &shortened(line.trim_end(), width));
                (line, baseline) = (String::new(), baseline + LINE_HEIGHT);
            }
            line = line + word + " ";
        }
        self.line(x, baseline, look, &shortened(line.trim_end(), width));
        baseline + LINE_HEIGHT
    }

    fn line(&mut self, x: i32, baseline: i32, look: &str, text: &str) {
        self.shapes += &format!(r#"<text x="{x}" y="{baseline}" {look}>{}</text>"#, escaped(text));
    }

    pub(super) fn path(&mut self, outline: &str, look: &str) {
        match self.paths.iter_mut().find(|(known, _)| known == look) {
            Some((_, all)) => *all += outline,
            None if outline.is_empty() => {}
            None => self.paths.push((look.into(), outline.into())),
        }
    }

    /// Three dots, where repeats are left out.
    pub(super) fn ellipsis(&mut self, x: i32, y: i32) {
        let look = r#"class="ellipsis" stroke-width="2" stroke-linecap="round" stroke-opacity=".6""#;
        self.path(&format!("M{} {y}h0m4 0h0m4 0h0", x - 4), look);
    }

    /// This layer over another.
    pub(super) fn over(self, below: Self) -> Self {
        Self {
            shapes: below.markup() + &self.shapes,
            ..self
        }
    }

    /// Adds another picture, moved down to `top`.
    pub(super) fn place(&mut self, other: Self, top: i32) {
        self.shapes += &format!(r#"<g transform="translate(0 {top})">{}</g>"#, other.markup());
    }

    fn markup(mut self) -> String {
        for (look, outline) in &self.paths {
            self.shapes += &format!(r#"<path d="{outline}" fill="none" stroke="currentColor" {look}/>"#);
        }
        self.shapes
    }
}

pub(super) fn width_of(text: &str) -> i32 {
    text.chars().count() as i32 * CHARACTER_WIDTH
}

fn shortened(text: &str, width: i32) -> String {
    if width_of(text) <= width {
        return text.into();
    }
    let kept = (width / CHARACTER_WIDTH - 1).max(0) as usize;
    text.chars().take(kept).chain(['…']).collect()
}

/// Adds a cable to a path's outline. It leaves and arrives vertically.
pub(super) fn cable(outline: &mut String, (x, y): (i32, i32), (to_x, to_y): (i32, i32)) {
    let bend = (to_y - y) * 2 / 5;
    *outline += &format!("M{x} {y}C{x} {} {to_x} {} {to_x} {to_y}", y + bend, to_y - bend);
}

/// The attributes that colour something as one of `rails` rails.
pub(super) fn rail_look(class: &str, rail: u32, rails: u32) -> String {
    let shade = if rails > 1 {
        (rail as usize * RAIL_COLORS.len() / rails as usize).min(7)
    } else {
        3
    };
    format!(r#"class="{class} rail-{shade}" color="{}" "#, RAIL_COLORS[shade])
}

pub(crate) fn escaped(text: &str) -> String {
    let mut safe = String::new();
    for character in text.chars() {
        match character {
            '&' => safe += "&amp;",
            '<' => safe += "&lt;",
            '>' => safe += "&gt;",
            // XML has no way to write these.
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => safe.push(' '),
            _ => safe.push(character),
        }
    }
    safe
}
