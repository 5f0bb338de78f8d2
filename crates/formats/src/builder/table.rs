//! Writes a table into a document, a sentence for each row, and records the tagged facts.

use super::Builder;
use crate::table::{self, Grid, Line, Origin, ReadTable};
use inquest_document::Span;
use inquest_document::structure::{Cell, Fact, Row};

impl Builder {
    pub fn table(&mut self, grid: Grid) {
        self.table_with_places(grid);
    }

    /// `turns` has the index of each row that starts a further page, with that page's number.
    pub fn table_over_pages(&mut self, grid: Grid, turns: &[(usize, u32)]) {
        self.write_table(grid, turns);
    }

    /// Returns all that was written, and where each of the grid's labels and values stands.
    pub fn table_with_places(&mut self, grid: Grid) -> (Span, Vec<(Origin, Span)>) {
        self.write_table(grid, &[])
    }

    fn write_table(&mut self, grid: Grid, turns: &[(usize, u32)]) -> (Span, Vec<(Origin, Span)>) {
        let start = self.text.len();
        let ReadTable { mut table, lines } = table::read(&grid, &self.text, &mut self.tables);
        grid.caption.iter().for_each(|caption| self.paragraph(caption));
        let mut written = Vec::new();
        for line in lines {
            let origin = match &line {
                Line::Row(row) => row.cells.first().map(|cell| cell.origin).or(row.origin),
                Line::Text(_, origin) => *origin,
            };
            let passed = origin.map_or(0, |(row, _)| turns.partition_point(|it| it.0 <= row));
            if let Some(&(_, page)) = turns[..passed].last() {
                self.page(page);
            }
            let row = match line {
                Line::Row(row) => row,
                Line::Text(text, origin) => {
                    self.paragraph(&text);
                    written.extend(origin.zip(self.just_written(&text)));
                    continue;
                }
            };
            let rendered = table::render(&row, &table.columns);
            self.paragraph(&rendered.text);
            let Some(span) = self.just_written(&rendered.text) else { continue };
            let shift = |part: Span| Span::new(span.start + part.start, span.start + part.end);
            written.extend(row.origin.map(|origin| (origin, shift(rendered.label))));
            let mut cells = Vec::new();
            for (cell, part) in row.cells.into_iter().zip(rendered.cells) {
                written.push((cell.origin, shift(part)));
                cells.push(Cell { span: shift(part), column: cell.column, value: cell.value });
            }
            let mut path = row.sections;
            path.extend(Some(row.label).filter(|label| !label.is_empty()));
            table.rows.push(Row { span, path, cells });
        }
        grid.notes.iter().for_each(|note| self.paragraph(note));
        if let (Some(first), Some(last)) = (table.rows.first(), table.rows.last()) {
            table.span = Span::new(first.span.start, last.span.end);
            self.structure.tables.push(table);
            self.tables.written_to(self.text.len());
        }
        (Span::new(start, self.text.len()), written)
    }

    /// Where `text` stands, if the document ends with it.
    pub fn just_written(&self, text: &str) -> Option<Span> {
        self.text.strip_suffix(text).map(|before| Span::new(before.len(), self.text.len()))
    }

    pub fn text_at(&self, span: Span) -> &str {
        span.of(&self.text)
    }

    /// In the order of the text.
    pub fn fact(&mut self, fact: Fact) {
        self.structure.facts.push(fact);
    }
}
