//! Joins runs of styled text into the text of a paragraph, as a reader sees it.

use super::blocks::{Kind, Paragraph};
use crate::scripts;
use crate::symbol::Font;

/// Raised text with more letters than this is prose that sits a little high, and no exponent.
const MAX_SCRIPT_LETTERS: usize = 20;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Script {
    #[default]
    Baseline,
    Super,
    Sub,
}

impl Script {
    /// Shifts smaller than `threshold` only adjust the layout.
    pub fn from_shift(shift: f32, threshold: f32) -> Self {
        match shift {
            _ if shift >= threshold => Self::Super,
            _ if shift <= -threshold => Self::Sub,
            _ => Self::Baseline,
        }
    }
}

/// What is `None` is inherited.
#[derive(Clone, Copy, Default)]
pub struct TextStyle {
    pub bold: Option<bool>,
    pub struck: Option<bool>,
    pub hidden: Option<bool>,
    pub script: Option<Script>,
    pub font: Option<Font>,
    /// PowerPoint names a second font, for private-use characters alone.
    pub symbol_font: Option<Font>,
    /// In half points.
    pub size: Option<u16>,
}

impl TextStyle {
    pub fn or(self, inherited: Self) -> Self {
        Self {
            bold: self.bold.or(inherited.bold),
            struck: self.struck.or(inherited.struck),
            hidden: self.hidden.or(inherited.hidden),
            script: self.script.or(inherited.script),
            font: self.font.or(inherited.font),
            symbol_font: self.symbol_font.or(inherited.symbol_font),
            size: self.size.or(inherited.size),
        }
    }

    pub fn is_dropped(self) -> bool {
        self.struck == Some(true) || self.hidden == Some(true)
    }

    /// For characters that are not to be mapped through the run's font.
    pub fn in_text_font(self) -> Self {
        Self { font: Some(Font::Text), ..self }
    }
}

#[derive(Default)]
pub struct Line {
    text: String,
    /// Raised or lowered text is held until it ends, since one exponent may be several runs.
    held: String,
    script: Script,
    /// Dropped text held the only space between its neighbours.
    lost_space: bool,
    has_regular_type: bool,
    size: u16,
}

impl Line {
    pub fn push(&mut self, text: &str, style: TextStyle) {
        if style.is_dropped() {
            self.lost_space |= text.contains(char::is_whitespace);
            return;
        }
        if text.is_empty() {
            return;
        }
        let font = |c| style.symbol_font.filter(|_| c > 'ÿ').or(style.font).unwrap_or_default();
        let text = String::from_iter(text.chars().map(|c| font(c).decode(c)));
        let script = style.script.unwrap_or_default();
        if script != self.script {
            self.write_held(&text);
            self.script = script;
        }
        if script != Script::Baseline {
            return self.held.push_str(&text);
        }
        if std::mem::take(&mut self.lost_space) && text.starts_with(char::is_alphanumeric) {
            self.text.extend(self.text.ends_with(char::is_alphanumeric).then_some(' '));
        }
        if text.contains(char::is_alphanumeric) {
            self.has_regular_type |= style.bold != Some(true);
            self.size = self.size.max(style.size.unwrap_or(0));
        }
        self.text.push_str(&text);
    }

    /// A footnote's mark, which stays apart from an exponent or another mark before it.
    pub fn push_note_mark(&mut self, mark: &str, style: TextStyle) {
        let style = TextStyle { script: Some(Script::Super), ..style.in_text_font() };
        if self.held.ends_with(char::is_alphanumeric) {
            self.push(",", style);
        }
        self.push(mark, style);
    }

    fn write_held(&mut self, next: &str) {
        let held = std::mem::take(&mut self.held);
        let inner = held.trim();
        let is_prose = inner.chars().filter(|c| c.is_alphabetic()).count() > MAX_SCRIPT_LETTERS;
        self.text.extend((is_prose || held.starts_with(char::is_whitespace)).then_some(' '));
        let written = match self.script {
            _ if is_prose => inner.into(),
            Script::Super if ["o", "O", "º", "°"].contains(&inner) && is_degree_scale(next) => {
                "°".into()
            }
            Script::Super => scripts::superscript(inner),
            _ => scripts::subscript(&self.text, inner),
        };
        let runs_on = written.ends_with(|c: char| c.is_ascii_digit())
            && next.starts_with(|c: char| c.is_ascii_digit());
        self.text.push_str(&written);
        self.text.extend((runs_on || held.ends_with(char::is_whitespace)).then_some(' '));
    }

    pub fn finish(mut self, kind: Kind) -> Paragraph {
        self.write_held("");
        Paragraph {
            is_bold: !self.has_regular_type && self.text.contains(char::is_alphanumeric),
            text: inquest_common::text::one_line(&self.text),
            size: self.size,
            indent: 0.0,
            kind,
        }
    }
}

/// A raised letter o before one of these is a degree sign.
fn is_degree_scale(text: &str) -> bool {
    inquest_common::regex!(r"^ ?[CF]\b").is_match(text)
}
