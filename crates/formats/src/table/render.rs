//! Writes a row as `Section: Label (in millions) — Column: value; Column: value.`

use super::read::{ReadCell, ReadRow};
use super::scale;

use inquest_document::Span;
use inquest_document::structure::Column;

pub struct Rendered {
    pub text: String,
    pub label: Span,
    /// One for each of the row's cells.
    pub cells: Vec<Span>,
}

pub fn render(row: &ReadRow, columns: &[Column]) -> Rendered {
    let corner = row.corner.trim_end_matches([':', ',']);
    let corner = Some(corner).filter(|it| !row.label.is_empty() && *it != row.label);
    let parts = corner.into_iter().chain(row.sections.iter().map(|it| &**it)).chain([&*row.label]);
    let mut text = Vec::from_iter(parts.filter(|part| !part.is_empty())).join(": ");
    let label = Span::new(text.len() - row.label.len(), text.len());
    let note = shared_note(&row.cells).filter(|_| !text.is_empty());
    if let Some(note) = &note
        && !row.sections.iter().any(|section| scale::note(section).is_some())
    {
        text.extend([" (", note, ")"]);
    }
    let mut cells = Vec::new();
    for cell in &row.cells {
        if !text.is_empty() {
            text.push_str(if cells.is_empty() { " — " } else { "; " });
        }
        let header = columns[cell.column].path.join(" ");
        let header = header.trim_end_matches([':', ' ']);
        if !header.is_empty() {
            text.extend([header, ": "]);
        }
        cells.push(Span::new(text.len(), text.len() + cell.text.len()));
        text.push_str(&cell.text);
        if let Some(name) = cell.unstated_scale.and_then(scale::name)
            && note.is_none()
            && cell.value.as_ref().is_some_and(|value| value.number != 0.0)
        {
            text.extend([" ", name]);
        }
    }
    if !text.ends_with(['.', '!', '?']) {
        text.push('.');
    }
    Rendered { text, label, cells }
}

/// The scale of all a row's numbers but its percentages, with their currency if none shows it.
fn shared_note(cells: &[ReadCell]) -> Option<String> {
    let numbers =
        cells.iter().filter_map(|cell| Some((cell, cell.value.as_ref()?.unit.as_deref())));
    let mut numbers = numbers.filter(|(_, unit)| *unit != Some("%"));
    let (first, _) = numbers.clone().next()?;
    let name = scale::name(first.unstated_scale?)?;
    if numbers.clone().any(|(cell, _)| cell.unstated_scale != first.unstated_scale) {
        return None;
    }
    let is_bare = |cell: &ReadCell| !cell.text.contains(['$', '€', '£', '¥', '₹', '₩']);
    let currency = first
        .currency
        .filter(|_| numbers.all(|it| it.0.currency == first.currency && is_bare(it.0)));
    Some(match currency {
        Some("USD") => format!("$ in {name}s"),
        Some(code) => format!("{code} in {name}s"),
        None => format!("in {name}s"),
    })
}
