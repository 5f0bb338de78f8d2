//! Finds tables by where their cells stand. What the cells mean is left to the shared reader.

mod figures;
mod geometry;
mod headers;
mod table;
mod words;

use super::cells::Cells;
use super::columns::Column;
use super::line::Line;
pub use table::{Table, is_continued};

pub enum Part<'a> {
    Line(&'a Line),
    Table(Table),
}

pub fn find(column: &Column) -> Vec<Part<'_>> {
    let (lines, page) = (&column.lines[..], column.page);
    let cells = Vec::from_iter(lines.iter().map(Cells::of));
    // The lines before `done` are among the parts.
    let (mut parts, mut done, mut at) = (Vec::new(), 0, 0);
    while at < lines.len() {
        let (lines, cells) = (&lines[done..], &cells[done..]);
        let found =
            match cells[at - done].is_row() && !headers::is_of_numbers(lines, cells, at - done) {
                true => Some(figures::table(lines, cells, at - done, page)),
                false => words::table(lines, cells, at - done, page),
            };
        at += 1;
        if let Some((table, taken)) = found {
            parts.extend(lines[..taken.start].iter().map(Part::Line));
            parts.push(Part::Table(table));
            done += taken.end;
            at = done;
        }
    }
    parts.extend(lines[done..].iter().map(Part::Line));
    parts
}
