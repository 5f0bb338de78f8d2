//! Tells headings by their type, and ranks them by it.

use super::body::Body;
use super::message::Run;
use inquest_common::regex;
use std::cmp::Reverse;

/// How a heading is set. A higher heading sorts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Style {
    half_points: Reverse<i32>,
    /// 2 for "3.1 Design".
    depth: usize,
    has_lowercase: bool,
    is_light: bool,
    is_italic: bool,
    is_bare: bool,
}

impl Style {
    /// `None` unless a paragraph is a heading. `body` is how most text is set.
    pub fn of<'a>(
        text: &str,
        mut lines: impl Iterator<Item = &'a Run> + Clone,
        body: &Body,
    ) -> Option<Self> {
        let first = lines.clone().next()?;
        let is_underlined = |line: &Run| {
            line.underline.is_some_and(|(left, right)| {
                (left - line.left).abs() + (right - line.right).abs() < line.size
            })
        };
        // Italics and underlining also mark notes, links and the titles of works.
        let is_plain_title = text.len() < 90
            && !text.ends_with('.')
            && !regex!(r"^\(|[@=]|://|www\.").is_match(text);
        let stands_out = |line: &Run| {
            line.size > body.size * 1.09
                || line.is_bold && !body.is_bold && line.size > body.size * 0.88
                || (line.is_italic || is_underlined(line))
                    && is_plain_title
                    && line.size > body.size * 0.95
        };
        let is_heading = text.len() < 180
            && lines.all(stands_out)
            && text.chars().filter(|c| c.is_alphabetic()).count()
                > if text.is_ascii() { 2 } else { 1 }
            && !text.starts_with(|c: char| {
                c.is_lowercase() || "(•".contains(c) && !regex!(r"^\(\w{1,3}\) ").is_match(text)
            })
            && (!text.ends_with(['.', ',', ';'])
                || text.split(' ').count() < 4
                || regex!(r"^(?i:item|note) [0-9]").is_match(text));
        let number = || regex!(r"^(?:[0-9]{1,2}|[A-Z])(?:\.[0-9]{1,2})+").find(text);
        is_heading.then(|| Self {
            half_points: Reverse((first.size * 2.0).round() as i32),
            depth: number().map_or(1, |it| it.as_str().split('.').count()),
            has_lowercase: text.contains(char::is_lowercase),
            is_light: !first.is_bold,
            is_italic: first.is_italic,
            is_bare: !is_underlined(first),
        })
    }
}

/// The styles of one document, from the highest down.
pub struct Levels(Vec<Style>);

impl Levels {
    pub fn new(styles: impl Iterator<Item = Style>) -> Self {
        Self(std::collections::BTreeSet::from_iter(styles).into_iter().collect())
    }

    pub fn of(&self, style: Style) -> u8 {
        self.0.partition_point(|it| *it <= style).try_into().unwrap_or(u8::MAX)
    }
}
