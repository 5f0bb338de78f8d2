//! Reads a grid as rows whose cells have headers and typed values.

use super::cell_text::is_year;
use super::context::{Context, Previous};
use super::dating::Dating;
use super::headers::{self, Block, Stub};
use super::layout::{self, CopyBudget, Origin, Placed};
use super::limits::MAX_LABEL_BYTES;
use super::outline::{self, Entry};
use super::scale::{self, Note};
use super::values::{self, Carried, Hints, Setting};
use super::{Grid, MAX_SPAN, period, short};
use inquest_common::regex;
use inquest_document::structure::{CellValue, Column, Table};
use std::ops::Range;

/// A longer corner is a title, and is not repeated on each row.
const CORNER_BYTES: usize = 48;

pub struct ReadTable {
    /// With no rows or span yet.
    pub table: Table,
    pub lines: Vec<Line>,
}

pub enum Line {
    Text(String, Option<Origin>),
    Row(ReadRow),
}

pub struct ReadRow {
    /// The header over the label, if it is short enough to repeat.
    pub corner: String,
    pub sections: Vec<String>,
    pub label: String,
    pub origin: Option<Origin>,
    pub cells: Vec<ReadCell>,
}

pub struct ReadCell {
    pub text: String,
    pub origin: Origin,
    pub column: usize,
    pub value: Option<CellValue>,
    /// The scale, unless the cell, its header or its label spells it out.
    pub unstated_scale: Option<f64>,
    /// The currency that a note or a header names.
    pub currency: Option<&'static str>,
}

/// `text` is the document so far.
pub fn read(grid: &Grid, text: &str, context: &mut Context) -> ReadTable {
    let mut budget = CopyBudget::of(&grid.rows);
    let rows = layout::place(&grid.rows, &mut budget);
    let stub = Stub::of(&rows);
    let (titles, blocks) = headers::split(&rows, grid.header_rows, stub);
    let above = context.above(text);
    let previous = context.previous.take().filter(|_| above.follows_table);

    let own_titles = titles.iter().rev().map(|it| &*it.text).chain(grid.caption.as_deref());
    let own_titles =
        Vec::from_iter(own_titles.take(4).map(|it| &it[..it.floor_char_boundary(600)]));
    let footer = rows.iter().rev().take_while(|row| row.len() == 1).map(|row| &*row[0].text);
    let mut below = footer.chain(grid.notes.iter().map(|it| &**it));
    let note = own_titles.iter().find_map(|title| scale::note(title));
    let note = note.or(above.note).or_else(|| below.find_map(scale::note_in_prose));
    let has_currency =
        rows.iter().flatten().any(|it| regex!(r"^\(?[A-Z]{0,2}[$€£¥₹₩]").is_match(&it.text));
    let borrowed = previous.as_ref().and_then(|it| it.note).or(context.standing);
    let borrowed = borrowed.filter(|_| has_currency || above.is_empty);
    let mut lead_in =
        Vec::from_iter(own_titles.iter().chain(&above.lines).map(|it| it.to_string()));
    let continued = previous.filter(|_| above.is_empty && grid.caption.is_none());
    if let Some(previous) = continued.as_ref().filter(|_| lead_in.is_empty()) {
        lead_in.clone_from(&previous.lead_in);
    }
    let title = titles.iter().map(|it| &it.text).find(|it| !scale::is_note(it));
    let caption =
        grid.caption.as_ref().or(title).map(|it| short(&inquest_common::text::one_line(it)).into());

    let mut reader = Reader {
        table: Table { caption: caption.or_else(|| above.caption()), ..Table::default() },
        lines: titles.iter().map(|it| Line::Text(it.text.clone(), Some(it.origin))).collect(),
        has_currency,
        is_continued: continued.is_some(),
        paths: continued.as_ref().map(|it| it.paths.clone()).unwrap_or_default(),
        stub,
        budget,
        note,
        borrowed,
        lead_in,
        context,
    };
    blocks.iter().for_each(|block| reader.block(block));
    let Reader { mut table, mut lines, note, paths, lead_in, .. } = reader;
    if let Some(previous) = continued.filter(|it| it.paths == paths) {
        carry_sections(&mut lines, &previous.sections);
    }
    let sections =
        lines.iter().rev().find_map(Line::row).map(|row| row.sections.clone()).unwrap_or_default();
    let values = || {
        lines
            .iter()
            .filter_map(Line::row)
            .flat_map(|row| &row.cells)
            .filter_map(|cell| cell.value.as_ref())
    };
    let used = note.or(borrowed.filter(|_| values().any(|value| value.scale.is_some())));
    table.scale = used.map(|note| note.scale);
    table.currency =
        values().find_map(|value| value.unit.clone().filter(|it| values::is_currency(it)));
    context.previous = Some(Previous { note: used, paths, lead_in, sections });
    ReadTable { table, lines }
}

/// A table that runs over a page may open in the middle of a section. It does so if its first row
/// is in no section, and has the same label as a later one that is.
fn carry_sections(lines: &mut [Line], sections: &[String]) {
    let mut rows = lines.iter().filter_map(Line::row);
    let Some(first) = rows.next() else { return };
    if rows.any(|row| row.label == first.label && !row.sections.is_empty()) {
        let rows = lines
            .iter_mut()
            .filter_map(|line| if let Line::Row(row) = line { Some(row) } else { None });
        rows.take_while(|row| row.sections.is_empty())
            .for_each(|row| row.sections = sections.into());
    }
}

impl Line {
    fn row(&self) -> Option<&ReadRow> {
        if let Self::Row(row) = self { Some(row) } else { None }
    }
}

struct Reader<'a> {
    table: Table,
    lines: Vec<Line>,
    stub: Stub,
    budget: CopyBudget,
    has_currency: bool,
    /// It follows another table directly, as after a page break.
    is_continued: bool,
    /// The table's own note, and the one that serves if it has none.
    note: Option<Note>,
    borrowed: Option<Note>,
    /// The headers of the last block.
    paths: Vec<Vec<String>>,
    lead_in: Vec<String>,
    context: &'a mut Context,
}

impl Reader<'_> {
    fn block(&mut self, block: &Block) {
        let columns = block.columns(self.stub);
        let (corner, column_hints) = self.headers(block, &columns);
        let entries =
            outline::entries(block.body, self.stub, self.has_currency || self.note.is_some());
        let rows =
            entries.iter().filter_map(|it| if let Entry::Row(row) = it { Some(row) } else { None });
        let rows = Vec::from_iter(rows);
        self.note = self.note.or_else(|| scale::note(rows.first()?.note?));
        let corners = block.corner.iter().rev().map(|it| short(it));
        let lead_in = self.lead_in.clone();
        let around = Vec::from_iter(corners.chain(lead_in.iter().map(|it| &**it)));
        let dating = Dating::new(&self.paths, &rows, &around, self.context.reporting_day());
        self.context.count_days(dating.days());
        let mut values = self.values(&rows, &columns, &column_hints, &around, &dating).into_iter();
        for entry in &entries {
            self.lines.push(match entry {
                Entry::Text(cell) => Line::Text(cell.text.clone(), Some(cell.origin)),
                Entry::Row(row) => Line::Row(ReadRow {
                    corner: match row.sections.iter().any(|section| replaces(section, &corner)) {
                        true => String::new(),
                        false => corner.clone(),
                    },
                    sections: headers::shortened(&Vec::from_iter(
                        row.sections.iter().map(|it| it.trim_end_matches([':', ' '])),
                    )),
                    label: label(row),
                    origin: row.label.filter(|_| row.wrapped.is_none()).map(|it| it.origin),
                    cells: values.next().unwrap_or_default(),
                }),
            });
        }
        self.table.columns.extend(self.paths.iter().map(|path| Column { path: path.clone() }));
    }

    /// Sets `paths`, takes the notes out of the headers, and gives the corner's text for each row.
    fn headers(&mut self, block: &Block, columns: &[Range<usize>]) -> (String, Vec<Hints>) {
        let paths = block.paths(columns);
        // A note alone on its line is for every column, unless it stands over one that is off centre.
        let is_for_one = |cell: &Placed| {
            let first = columns.partition_point(|column| column.end <= cell.left);
            let end = columns.partition_point(|column| column.start < cell.right);
            end == first + 1
                && first > columns.len() / 2 - usize::from(columns.len() == 2)
                && !paths[first].iter().any(|it| period::is_period(it))
        };
        let alone = block
            .head
            .iter()
            .filter(|row| row.len() == 1 && !is_for_one(&row[0]))
            .map(|row| &*row[0].text);
        let notes = block.corner.iter().copied().filter(|it| scale::note(it).is_some());
        let notes = Vec::from_iter(notes.chain(alone.filter(|it| scale::is_note(it))));
        self.note = notes.iter().find_map(|it| scale::note(it)).or(self.note);
        let lead_up = block.corner.iter().find_map(|it| period::lead_up(short(it)));
        let lead_up = lead_up.filter(|_| paths.iter().flatten().any(|it| is_year(it)));
        let is_name =
            |it: &&str| !scale::is_note(it) && lead_up.is_none_or(|words| !it.ends_with(words));
        let names = Vec::from_iter(block.corner.iter().copied().filter(is_name));
        let corner =
            Some(names.join(" ")).filter(|it| it.len() <= CORNER_BYTES).unwrap_or_default();
        // A header over no column, like a long corner, would otherwise be lost.
        let unused = block.head.iter().copied().flatten().filter(|cell| {
            let next = columns.get(columns.partition_point(|it| it.end <= cell.left));
            !cell.is_copy
                && cell.text.len() > CORNER_BYTES
                && next.is_none_or(|it| it.start > cell.right)
                || cell.text.len() > MAX_LABEL_BYTES && self.table.columns.is_empty()
        });
        let corners = block.corner.iter().copied().filter(|it| corner.is_empty() || !is_name(it));
        let apart = corners.filter(|it| Some(*it) != lead_up && self.table.columns.is_empty());
        let apart = apart.chain(unused.map(|cell| &*cell.text));
        self.lines.extend(apart.map(|it| Line::Text(it.into(), None)));
        if self.table.columns.is_empty() {
            self.table.stub = headers::shortened(&names);
        }
        let mut notes = vec![None; columns.len()];
        if block.head.is_empty() && self.is_continued && self.paths.len() == columns.len() {
            self.note = self.note.or(self.borrowed);
        } else {
            self.paths.clear();
            for (mut path, note) in paths.into_iter().zip(&mut notes) {
                let found = path.iter().rev().find(|it| scale::is_note(it));
                *note = found
                    .and_then(|it| scale::note(it))
                    .map(|it| Note { has_exceptions: true, ..it });
                path.retain(|it| !scale::is_note(it));
                if let (Some(words), Some(at)) = (lead_up, path.iter().position(|it| is_year(it))) {
                    path.insert(at, words);
                }
                self.paths.push(headers::shortened(&path));
            }
        }
        let hints = self.paths.iter().zip(notes).map(|(path, note)| {
            let mut hints = Hints::of_header(&path.join(" "));
            hints.note = hints.note.or(note);
            hints
        });
        (corner, hints.collect())
    }

    fn values(
        &mut self,
        rows: &[&outline::Row],
        columns: &[Range<usize>],
        hints: &[Hints],
        around: &[&str],
        dating: &Dating,
    ) -> Vec<Vec<ReadCell>> {
        let is_accounts = self.has_currency
            || self.note.is_some()
            || hints.iter().any(|it| it.note.is_some())
            || rows
                .iter()
                .flat_map(|row| row.cells)
                .any(|it| it.text.starts_with('(') && super::is_value(&it.text));
        // Where thousands are set off by commas, 2031 is a year.
        let has_commas = rows
            .iter()
            .flat_map(|row| row.cells)
            .any(|it| regex!("[0-9],[0-9]{3}").is_match(&it.text));
        let amount = |cell: &Placed| {
            values::amount(&cell.text, is_accounts).filter(|_| !(has_commas && is_year(&cell.text)))
        };
        let amounts = |row: &&outline::Row| Vec::from_iter(row.cells.iter().map(amount));
        let amounts = Vec::from_iter(rows.iter().map(amounts));
        let numbers = || amounts.iter().flatten().flatten().filter(|it| it.unit.is_none());
        let is_rounded = numbers().filter(|it| it.decimals >= 2).count() * 2 < numbers().count();
        let nearest = around.iter().take(2).map(|it| Hints::of_title(it));
        let mut table = nearest.reduce(Hints::under).unwrap_or_default();
        table.note = self.note.or(self.borrowed);
        let last_row =
            rows.last().map(|row| Hints::of_label(short(&label(row)))).unwrap_or_default();
        let mut from_above = vec![(Carried::default(), 0); columns.len()];
        let (mut section, mut section_count) = ((&[][..], None, Hints::default()), 0);
        let mut read = Vec::new();
        for (at, (row, amounts)) in rows.iter().zip(&amounts).enumerate() {
            if (section.0, section.1) != (&row.sections[..], row.note) {
                let texts = row.sections.iter().rev().chain(&row.note);
                let hints = texts.map(|it| Hints::of_label(short(it))).reduce(Hints::under);
                section = (&row.sections, row.note, hints.unwrap_or_default());
            }
            section_count += usize::from(row.opens_section);
            let has_numbers = amounts.iter().any(Option::is_some);
            let own =
                if has_numbers { Hints::of_label(short(&label(row))) } else { Hints::default() };
            let (mut cells, mut first) = (Vec::new(), None);
            for (cell, amount) in row.cells.iter().zip(amounts) {
                for (copy, column) in self.columns_under(cell, columns).into_iter().enumerate() {
                    let mut currency = None;
                    let value = amount.as_ref().map(|amount| {
                        let (carried, seen_in) = &mut from_above[column];
                        if std::mem::replace(seen_in, section_count) != section_count {
                            carried.new_section();
                        }
                        let alike = |(other, _): &(usize, Carried)| {
                            dating.is_dated(column) && self.is_same_measure(*other, column)
                        };
                        let setting = Setting {
                            row: own.under(section.2),
                            column: hints[column],
                            table,
                            from_above: *carried,
                            from_left: first.filter(alike).map(|it| it.1).unwrap_or_default(),
                            last_row,
                            is_borrowed: self.note.is_none(),
                            is_rounded,
                        };
                        let value = setting.value(amount);
                        currency =
                            setting.named_currency().filter(|it| value.unit.as_deref() == Some(it));
                        // A row with a scale of its own stands apart from those below.
                        if own.note.is_none() {
                            carried.see(amount, value.unit.as_deref());
                        }
                        first
                            .get_or_insert_with(|| (column, Carried::of(amount, &value, *carried)));
                        CellValue { period: dating.period(at, column), ..value }
                    });
                    let is_stated = amount.is_some_and(|it| it.scale.is_some())
                        || own.note.or(hints[column].note).is_some_and(|it| !it.has_exceptions);
                    cells.push(ReadCell {
                        text: if copy == 0 { &cell.text } else { short(&cell.text) }.into(),
                        origin: cell.origin,
                        currency,
                        column: self.table.columns.len() + column,
                        unstated_scale: value
                            .as_ref()
                            .and_then(|it| it.scale)
                            .filter(|_| !is_stated),
                        value,
                    });
                }
            }
            read.push(cells);
        }
        read
    }

    /// Whether two columns end in periods, and so differ in little else.
    fn is_same_measure(&self, a: usize, b: usize) -> bool {
        let ends_in_period =
            |at: usize| self.paths[at].last().is_some_and(|it| period::is_period(it));
        ends_in_period(a) && ends_in_period(b) && self.paths[a] != self.paths[b]
    }

    /// A merged cell counts once under each header that it covers.
    fn columns_under(&mut self, cell: &Placed, columns: &[Range<usize>]) -> Vec<usize> {
        let first = columns.partition_point(|column| column.end <= cell.left);
        let end = columns.partition_point(|column| column.start < cell.right);
        let mut under = Vec::from_iter((first..end.min(first + MAX_SPAN)).rev());
        under.dedup_by_key(|at| &self.paths[*at]);
        if under.len() > 1 {
            under.retain(|at| !self.paths[*at].is_empty());
        }
        under.reverse();
        if under.is_empty() || !self.budget.allow(under.len() - 1, &cell.text) {
            under = Vec::from_iter(columns.len().checked_sub(1).map(|last| first.min(last)));
        }
        under
    }
}

/// The corner may name the first section, as "Site A" does when "Site B" follows.
fn replaces(section: &str, corner: &str) -> bool {
    let (own, other) = (section.rsplit_once(' '), corner.rsplit_once(' '));
    own.zip(other).is_some_and(|(own, other)| own.0 == other.0)
        || period::is_period(corner) && period::is_period(section)
}

fn label(row: &outline::Row) -> String {
    let parts = row.wrapped.into_iter().chain(row.label.map(|label| &*label.text));
    let label = Vec::from_iter(parts).join(" ");
    // Dots may lead from a label to its values.
    regex!(r"(?:[ :]|(?:\. ?){2,}|…)+$").replace(&label, "").into()
}
