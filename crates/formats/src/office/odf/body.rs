//! The paragraphs, tables and slides of an OpenDocument file.

use super::styles::Styles;
use crate::math;
use crate::office::blocks::{self, Block, Kind};
use crate::office::line::{Line, TextStyle};
use crate::office::table::{Cell, Table};
use crate::table::MAX_SPAN;
use crate::xml::{Node, NodeExt};

/// Deleted text, comments, descriptions of pictures, and what is not shown.
const LEFT_OUT: [&str; 12] = [
    "tracked-changes",
    "annotation",
    "title",
    "desc",
    "binary-data",
    "hidden-text",
    "ruby-text",
    "forms",
    "script",
    "notes",
    "number",
    "note-citation",
];

pub struct Body<'a> {
    pub styles: &'a Styles,
    pub notes: Vec<Block>,
    /// The text of the embedded object at a path, if it is a formula.
    pub formula: &'a mut dyn FnMut(&str) -> String,
}

impl Body<'_> {
    /// `kind` is what the elements around them make of the paragraphs.
    pub fn blocks(&mut self, parent: Node, kind: Kind, out: &mut Vec<Block>) {
        parent.elements().for_each(|element| self.block(element, kind, out));
    }

    fn block(&mut self, element: Node, kind: Kind, out: &mut Vec<Block>) {
        match (element.name(), element.attribute("class")) {
            (name, _) if LEFT_OUT.contains(&name) => {}
            (_, Some("page-number" | "date-time" | "header" | "footer")) => {}
            _ if element.attribute("display") == Some("none") => {}
            ("p" | "h", _) => self.paragraph(element, kind, out),
            ("table", _) => self.table(element).push_onto(out),
            ("frame", Some("title")) => self.blocks(element, Kind::Title, out),
            ("list-item", _) if kind == Kind::Body => self.blocks(element, Kind::ListItem, out),
            ("table-of-content" | "illustration-index" | "table-index", _) => {
                for entries in element.all("index-body") {
                    self.blocks(entries, Kind::Contents, out);
                }
            }
            _ => self.blocks(element, kind, out),
        }
    }

    pub fn slides(&mut self, presentation: Node, out: &mut Vec<Block>) {
        for (number, page) in (1..).zip(presentation.all("page")) {
            if !self.styles.of(page, "drawing-page").text.is_dropped() {
                let (mut slide, mut notes) = (Vec::new(), Vec::new());
                self.blocks(page, Kind::Body, &mut slide);
                page.all("notes")
                    .into_iter()
                    .for_each(|it| self.blocks(it, Kind::Body, &mut notes));
                blocks::push_slide(out, number, slide, notes);
            }
        }
    }

    fn paragraph(&mut self, element: Node, around: Kind, out: &mut Vec<Block>) {
        let style = self.styles.of(element, "paragraph");
        let level = element.attribute("outline-level").and_then(|it| it.parse::<u8>().ok());
        let kind = match around {
            Kind::Contents | Kind::Title => around,
            _ if element.name() == "h" => Kind::Heading(level.unwrap_or(1).clamp(1, 10)),
            _ => style.kind.unwrap_or(around),
        };
        let (mut line, mut frames) = (Line::default(), Vec::new());
        self.inline(element, style.text, &mut line, &mut frames);
        let mut paragraph = line.finish(kind);
        paragraph.indent = style.indent.unwrap_or(0.0);
        paragraph.push_onto(out);
        out.append(&mut frames);
    }

    fn inline(&mut self, parent: Node, style: TextStyle, line: &mut Line, frames: &mut Vec<Block>) {
        for node in parent.children() {
            match node.name() {
                _ if node.is_text() => line.push(node.text().unwrap_or_default(), style),
                // In a paragraph, `title` is the field that shows the document's title.
                "title" if parent.name() != "frame" => self.inline(node, style, line, frames),
                name if LEFT_OUT.contains(&name) => {}
                "s" | "tab" | "line-break" => line.push(" ", style),
                "span" => {
                    self.inline(node, self.styles.of(node, "text").text.or(style), line, frames)
                }
                "note" if !style.is_dropped() => self.note(node, style, line),
                "note" => {}
                "object" => {
                    let text = match node.attribute("href") {
                        Some(path) => (self.formula)(path),
                        None => node.all("math").into_iter().map(math::mathml).collect(),
                    };
                    line.push(&text, style.in_text_font());
                }
                "p" | "h" | "list" | "table" | "text-box" => self.block(node, Kind::Body, frames),
                _ => self.inline(node, style, line, frames),
            }
        }
    }

    fn note(&mut self, note: Node, style: TextStyle, line: &mut Line) {
        let mark = note.text_at("note-citation").unwrap_or_default();
        line.push_note_mark(&mark, style);
        let mut blocks = Vec::new();
        self.blocks(note, Kind::Body, &mut blocks);
        if let Some(Block::Paragraph(first)) = blocks.first_mut() {
            first.text = format!("{} {}", crate::scripts::superscript(&mark), first.text);
        }
        self.notes.append(&mut blocks);
    }

    fn table(&mut self, element: Node) -> Table {
        let mut table = Table::default();
        self.rows(element, &mut table);
        table.header_rows %= table.rows.len().max(1);
        table
    }

    fn rows(&mut self, parent: Node, table: &mut Table) {
        for element in parent.elements() {
            if element.name() != "table-row" {
                self.rows(element, table);
                continue;
            }
            if parent.name() == "table-header-rows" && table.header_rows == table.rows.len() {
                table.header_rows += 1;
            }
            let cells = element.all("table-cell").into_iter().map(|it| self.cell(it));
            table.rows.push(cells.collect());
        }
    }

    /// A cell that is repeated reads as one that covers as many columns.
    fn cell(&mut self, element: Node) -> Cell {
        let count = |name| element.attribute(name).and_then(|it| it.parse().ok()).unwrap_or(1);
        let width = count("number-columns-spanned").max(count("number-columns-repeated"));
        let (width, height) = (usize::min(width, MAX_SPAN), count("number-rows-spanned"));
        let mut cell = Cell { width, height: height.min(u16::MAX.into()), ..Cell::default() };
        self.blocks(element, Kind::Body, &mut cell.blocks);
        cell
    }
}
