//! A text's paragraphs and table rows, as the page showed them.

use crate::structure::Row;
use crate::{Span, Structure};
use std::borrow::Cow;

pub struct Line<'a> {
    pub span: Span,
    /// A row is its label and its cells, without the headers that the stored text repeats.
    pub text: Cow<'a, str>,
    pub row: Option<&'a Row>,
}

pub fn lines<'a>(text: &'a str, structure: &'a Structure) -> impl Iterator<Item = Line<'a>> {
    let mut next = 0;
    text.split('\n').filter_map(move |line| {
        let start = next + line.len() - line.trim_start().len();
        next += line.len() + 1;
        let line = Some(line.trim()).filter(|it| !it.is_empty())?;
        let row = structure.row_at(start).map(|it| it.1);
        let shown = row.map(|row| {
            let cells = row.cells.iter().map(|cell| cell.span.of(text));
            Vec::from_iter(row.path.last().map(String::as_str).into_iter().chain(cells)).join(" ")
        });
        let span = Span::new(start, start + line.len());
        Some(Line { span, text: shown.map_or(line.into(), Cow::Owned), row })
    })
}

impl Line<'_> {
    /// A row with figures, which a row that only lays out a heading or a citation lacks.
    pub fn is_data(&self) -> bool {
        self.row.is_some_and(|row| row.cells.iter().any(|cell| cell.value.is_some()))
    }
}
