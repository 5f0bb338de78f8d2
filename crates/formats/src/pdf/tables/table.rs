//! A table found on a page, and how it goes on over the next.

use super::geometry::{Extent, nearest};
use super::headers::{self, Header};
use crate::pdf::message::Run;
use crate::table::{Grid, GridCell};

pub struct Table {
    /// Those of the values. The labels' column stands before them.
    pub(super) columns: Vec<Extent>,
    /// The header over the labels.
    pub(super) stub: String,
    /// From the top down.
    pub(super) headers: Vec<Vec<Header>>,
    pub(super) rows: Vec<Row>,
}

pub(super) struct Row {
    pub page: u32,
    pub label: Option<Run>,
    /// One for each column.
    pub values: Vec<Option<Run>>,
}

impl Row {
    pub fn new(page: u32, label: Option<Run>, values: &[Run], columns: &[Extent]) -> Self {
        let mut row = Self { page, label, values: vec![None; columns.len()] };
        row.add(values, columns);
        row
    }

    pub fn add(&mut self, values: &[Run], columns: &[Extent]) {
        for value in values {
            append(&mut self.values[nearest(columns, value)], value);
        }
    }

    pub fn has_values(&self) -> bool {
        self.values.iter().any(Option::is_some)
    }
}

/// Adds the next line of a cell. The cell takes that line's height.
pub fn append(cell: &mut Option<Run>, more: &Run) {
    let Some(cell) = cell else { return *cell = Some(more.clone()) };
    cell.append(if cell.text.ends_with('-') { "" } else { " " }, more);
    cell.y = more.y;
}

impl Table {
    /// Takes in the table that follows with nothing between, if it is more of this one.
    pub fn absorb(&mut self, mut next: Table) -> Option<Table> {
        let Some((places, shift)) = self.places_of(&next) else { return Some(next) };
        let texts = |headers: &[Vec<Header>]| {
            Vec::from_iter(headers.iter().flatten().map(|it| it.text.clone()))
        };
        let is_repeated = texts(&self.headers) == texts(&next.headers)
            && (self.stub == next.stub || is_continued(&next.stub));
        if !is_repeated && !next.headers.is_empty() {
            if places.len() != self.columns.len() {
                return Some(next);
            }
            let section = match headers::relation(&self.headers, &next.headers) {
                headers::Relation::Unrelated => return Some(next),
                headers::Relation::Replaces(headers) => {
                    return Some(Table { headers, stub: self.stub.clone(), ..next });
                }
                headers::Relation::Section(text) => text,
            };
            let first = self.rows.iter().find_map(|row| row.label.clone());
            let label =
                first.map(|it| Run { text: section, left: it.left + shift, is_bold: true, ..it });
            next.rows.insert(0, Row { page: next.rows[0].page, label, values: Vec::new() });
        }
        for mut row in next.rows {
            let mut values = vec![None; self.columns.len()];
            places.iter().zip(row.values).for_each(|(&place, value)| values[place] = value);
            row.label.iter_mut().for_each(|label| label.left -= shift);
            self.rows.push(Row { values, ..row });
        }
        None
    }

    /// The column of this table that each of the other's lines up with, and how far to the right
    /// the other stands, as facing pages have different margins.
    fn places_of(&self, other: &Table) -> Option<(Vec<usize>, f32)> {
        let with_shift = |shift: f32| {
            let place = |&(left, right): &Extent| {
                let mut columns = self.columns.iter();
                columns.position(|it| it.0 < right - shift + 2.0 && left - shift < it.1 + 2.0)
            };
            let places: Vec<usize> = other.columns.iter().map(place).collect::<Option<_>>()?;
            places.is_sorted_by(|a, b| a < b).then_some((places, shift))
        };
        let shift = other.columns.last()?.1 - self.columns.last()?.1;
        let may_shift = other.columns.len() == self.columns.len() && other.columns.len() > 1;
        with_shift(0.0).or_else(|| with_shift(shift).filter(|_| may_shift))
    }

    /// The text of a lone row with no header, which is only a line with a wide gap.
    pub fn as_line(&self) -> Option<String> {
        let ([row], []) = (&self.rows[..], &self.headers[..]) else { return None };
        let cells = row.label.iter().chain(row.values.iter().flatten());
        Some(Vec::from_iter(cells.map(|cell| &*cell.text)).join(" "))
    }

    pub fn first_page(&self) -> u32 {
        self.rows[0].page
    }

    /// With each row that starts a further page, and that page.
    pub fn grid(&self) -> (Grid, Vec<(usize, u32)>) {
        let mut rows = Vec::new();
        for (at, line) in self.headers.iter().enumerate() {
            let is_last = at + 1 == self.headers.len();
            let (mut row, mut next) =
                (vec![GridCell::new(if is_last { &*self.stub } else { "" })], 0);
            for Header { text, columns, .. } in line {
                row.extend((next..columns.start).map(|_| GridCell::default()));
                row.push(GridCell { width: columns.len(), ..GridCell::new(text) });
                next = columns.end;
            }
            row.extend((next..self.columns.len()).map(|_| GridCell::default()));
            rows.push(row);
        }
        // Labels that start within a few points of each other are indented alike.
        let mut lefts =
            Vec::from_iter(self.rows.iter().flat_map(|row| &row.label).map(|it| it.left));
        lefts.sort_by(f32::total_cmp);
        lefts.dedup_by(|next, last| *next - *last < 2.5);
        let cell = |run: &Option<Run>| match run {
            Some(run) => GridCell { is_bold: run.is_bold, ..GridCell::new(&run.text) },
            None => GridCell::default(),
        };
        let mut pages: Vec<(usize, u32)> = Vec::new();
        for row in &self.rows {
            if pages.last().map_or(self.first_page(), |it| it.1) != row.page {
                pages.push((rows.len(), row.page));
            }
            let level = row.label.as_ref().map_or(1, |it| lefts.partition_point(|&x| x <= it.left));
            let label = GridCell { indent: level as f32 - 1.0, ..cell(&row.label) };
            rows.push(std::iter::once(label).chain(row.values.iter().map(cell)).collect());
        }
        (Grid { header_rows: self.headers.len(), rows, ..Grid::default() }, pages)
    }
}

/// Whether a caption or a note says that a table goes on.
pub fn is_continued(text: &str) -> bool {
    text.len() < 200
        && inquest_common::regex!(
            r"(?i)(^|[(.:,—–-] ?|\d )\(?cont(inued|\.|['’]d)( (on|from) [a-z ]+)?\)?\.?$"
        )
        .is_match(text)
}
