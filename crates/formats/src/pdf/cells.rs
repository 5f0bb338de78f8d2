//! Tells figures from labels among the runs of a line.

use super::line::Line;
use super::message::Run;
use crate::scripts::superscript;
use inquest_common::regex;

pub const MAX_COLUMNS: usize = 64;

/// A line as a table would hold it.
#[derive(Clone)]
pub struct Cells {
    pub label: Option<Run>,
    pub values: Vec<Run>,
}

impl Cells {
    pub fn of(line: &Line) -> Self {
        let mut values: Vec<Run> = Vec::new();
        for cell in line.cells.iter().flat_map(without_next_sign) {
            let is_first = values.len() == 1;
            match values.last_mut() {
                Some(sign) if is_currency(&sign.text) && is_figure(&cell.text) => {
                    sign.append("", &cell)
                }
                Some(last) if is_suffix(&cell.text) && is_figure(&last.text) => {
                    // The figure's own edge is what lines up with the others.
                    last.text += if cell.text.starts_with(char::is_alphabetic) { " " } else { "" };
                    last.text += &cell.text;
                }
                Some(last) if cell.size < last.size * 0.86 && is_mark(&cell) => {
                    last.text += &superscript(&cell.text);
                }
                Some(marker) if is_first && is_marker(&marker.text) && !is_value(&cell.text) => {
                    marker.append(" ", &cell);
                }
                _ => values.push(cell),
            }
        }
        for value in values.iter_mut().filter(|it| it.text.contains(' ') && is_figure(&it.text)) {
            value.text = regex!(r"([$€£¥(]) | ([)%])").replace_all(&value.text, "$1$2").into();
        }
        let label = values.first().is_some_and(|it| !is_figure(&it.text)).then(|| values.remove(0));
        Self { label, values }
    }

    pub fn figures(&self) -> usize {
        self.values.iter().filter(|cell| is_figure(&cell.text)).count()
    }

    /// Whether it is a label, then cells that are mostly figures.
    pub fn is_row(&self) -> bool {
        let label = self.label.as_ref().filter(|it| it.text.contains(char::is_alphanumeric));
        let stands_apart = |label: &Run| self.values[0].left - label.right > label.size;
        let figures = self.figures();
        // A header's line may hold only the mark of a note.
        if figures == 1 && self.values.len() > 1 && self.values.iter().any(is_mark) {
            return false;
        }
        (figures > 1 || figures == 1 && label.is_some_and(stands_apart))
            && figures * 2 >= self.values.len()
            && self.values.len() <= MAX_COLUMNS
    }
}

/// Parts a figure from the next one's currency sign, which may touch it.
fn without_next_sign(cell: &Run) -> Vec<Run> {
    match cell.text.strip_suffix('$').map(str::trim_end).filter(|it| is_value(it) || is_suffix(it))
    {
        Some(text) => {
            let edge = cell.right - cell.size * 0.5;
            let sign = Run { text: "$".into(), left: edge, ..*cell };
            vec![Run { text: text.into(), right: edge - cell.size * 0.3, ..*cell }, sign]
        }
        None => vec![cell.clone()],
    }
}

/// A number with its signs, range or short unit, or a dash that stands for one. A year or a date
/// is a label.
pub fn is_figure(text: &str) -> bool {
    let figure = regex!(
        r"^[(\[$€£¥+<>≤≥~±−–\- ]*\.?[0-9][^\p{L}]*(?:(?:[mb]illion|\p{L}{1,3})(?:[^\p{L}]+|$)){0,3}$|^[$€£¥]? ?(?:[—–−-]{1,3} ?%?|[Nn]/?[AaMm]|N[RS]|\*{1,2})$"
    );
    let label = regex!(
        r"^\(?(?:19|20)[0-9]{2}(?:$|[^0-9.,%]|\.$)|^[0-9]{1,2}/[0-9]{1,2}/[0-9]{2}|^[1-4][QH]|^[0-9]+(?:st|nd|rd|th)|[,:]$|^[0-9]{1,2}\.$"
    );
    let may_be = text.len() <= 3 || !text.starts_with(|c: char| c.is_ascii_alphabetic());
    may_be && text.len() < 48 && figure.is_match(text) && !label.is_match(text)
        || text == super::glyph::UNREAD_WORD
}

/// Whether a figure goes on in the next line.
pub fn is_cut(text: &str) -> bool {
    text.ends_with(['±', '=']) || text.len() < 60 && is_in_brackets(text)
}

/// Whether a text ends before its bracket closes.
pub fn is_in_brackets(text: &str) -> bool {
    text.matches('(').count() > text.matches(')').count()
}

pub fn is_value(text: &str) -> bool {
    is_currency(text) || is_figure(text)
}

/// The mark of a footnote, or a small loss.
fn is_mark(cell: &Run) -> bool {
    matches!(cell.text.as_bytes(), [b'(', b'1'..=b'9', b')'])
}

fn is_currency(text: &str) -> bool {
    matches!(text, "$" | "€" | "£" | "¥" | "US$")
}

fn is_suffix(text: &str) -> bool {
    matches!(text, "%" | ")" | ")%" | "%)" | ") %" | "bps" | "pts")
        || text.starts_with(['^', '⁽', '¹', '²', '³', '†', '‡']) && text.chars().count() < 8
}

/// A bullet, or the number of a list's item or of a heading.
pub fn is_marker(text: &str) -> bool {
    text.len() < 14
        && regex!(r"^(?:[•▪◦●■·]|\(?[a-z][.)]|[0-9]{1,2}[.)]|(?i:item|note|part) [0-9IV][0-9A-CIV.]*[:.]?)$")
            .is_match(text)
}
