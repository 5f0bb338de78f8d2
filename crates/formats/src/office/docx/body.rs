//! The paragraphs and tables of a Word part.

use super::styles::{Styles, is_on, setting};
use crate::math;
use crate::office::blocks::{Block, Kind};
use crate::office::fields;
use crate::office::line::{Line, TextStyle};
use crate::office::table::{Cell, Table};
use crate::symbol::Font;
use crate::xml::{Node, NodeExt};
use roxmltree::NodeId;
use std::collections::HashMap;

/// Deleted and moved-away text, the second copy of a text box, reading aids, and formatting.
const LEFT_OUT: [&str; 7] = ["del", "moveFrom", "Fallback", "rt", "pPr", "rPr", "sdtPr"];

/// A field whose end has not come yet.
#[derive(Default)]
struct Field {
    instruction: String,
    has_result: bool,
}

#[derive(Default)]
pub struct Body {
    styles: Styles,
    /// The number of each footnote and endnote that the text refers to, by its id.
    pub footnotes: HashMap<String, usize>,
    pub endnotes: HashMap<String, usize>,
    /// The number of the note that is being read.
    pub note: Option<usize>,
    /// Charts and diagrams, by the element that shows each.
    pub graphics: HashMap<NodeId, Vec<Block>>,
    fields: Vec<Field>,
    /// While the field of a table of contents is open, how many fields are around it.
    contents_depth: Option<usize>,
    /// A field that never ends must not turn the rest of the document into contents.
    fields_are_closed: bool,
}

/// A paragraph that is being read.
#[derive(Default)]
struct Inline {
    line: Line,
    is_contents: bool,
    /// Text boxes follow the paragraph that anchors them.
    boxes: Vec<Block>,
}

impl Body {
    pub fn new(styles: Styles, root: Node) -> Self {
        let count = |mark| {
            root.descendants().filter(|it| it.attribute("fldCharType") == Some(mark)).count()
        };
        Self { styles, fields_are_closed: count("begin") == count("end"), ..Self::default() }
    }

    pub fn blocks(&mut self, parent: Node, out: &mut Vec<Block>) {
        children(parent).for_each(|element| self.block(element, out));
    }

    pub fn block(&mut self, element: Node, out: &mut Vec<Block>) {
        let start = out.len();
        match element.name() {
            "p" | "oMathPara" => self.paragraph(element, out),
            "tbl" => self.table(element).push_onto(out),
            _ => self.blocks(element, out),
        }
        if element.name() == "sdt"
            && setting(element, "sdtPr/docPartObj/docPartGallery") == Some("Table of Contents")
        {
            for block in &mut out[start..] {
                if let Block::Paragraph(paragraph) = block {
                    paragraph.kind = Kind::Contents;
                }
            }
        }
    }

    fn paragraph(&mut self, element: Node, out: &mut Vec<Block>) {
        let style = self.styles.of_paragraph(element);
        let mut inline = Inline::default();
        self.inline(element, style.text, &mut inline);
        let mut paragraph =
            inline.line.finish(if inline.is_contents { Kind::Contents } else { style.kind() });
        paragraph.indent = style.indent.unwrap_or(0.0);
        paragraph.push_onto(out);
        out.append(&mut inline.boxes);
    }

    fn inline(&mut self, parent: Node, style: TextStyle, out: &mut Inline) {
        for element in children(parent) {
            let attribute = |name| element.attribute(name).unwrap_or_default();
            let line = &mut out.line;
            match element.name() {
                "r" => self.inline(element, self.styles.of_run(element, style), out),
                "t" => {
                    line.push(element.text().unwrap_or_default(), style);
                    out.is_contents |= self.contents_depth.is_some();
                    self.fields.last_mut().into_iter().for_each(|it| it.has_result = true);
                }
                "sym" | "symEx" => {
                    let code = u32::from_str_radix(attribute("char"), 16).ok();
                    let font = Font::named(attribute("font"));
                    let symbol = code.and_then(char::from_u32).map(|c| match u8::try_from(c) {
                        Ok(code) => font.glyph(code),
                        Err(_) => font.decode(c),
                    });
                    line.push(&String::from_iter(symbol), style.in_text_font());
                    self.fields.last_mut().into_iter().for_each(|it| it.has_result = true);
                }
                "noBreakHyphen" => line.push("-", style.in_text_font()),
                "tab" | "ptab" | "br" | "cr" => line.push(" ", style),
                "oMath" => line.push(&math::omml(element), style.in_text_font()),
                "footnoteReference" | "endnoteReference" if !style.is_dropped() => {
                    let notes = match element.name() {
                        "footnoteReference" => &mut self.footnotes,
                        _ => &mut self.endnotes,
                    };
                    let next = notes.len() + 1;
                    let number = notes.entry(attribute("id").into()).or_insert(next);
                    if !matches!(attribute("customMarkFollows"), "1" | "true") {
                        line.push_note_mark(&number.to_string(), style);
                    }
                }
                "footnoteRef" | "endnoteRef" => {
                    self.note.iter().for_each(|it| line.push_note_mark(&it.to_string(), style));
                }
                "instrText" => {
                    if let Some(field) = self.fields.last_mut() {
                        field.instruction.extend(element.text());
                    }
                }
                "fldChar" => self.field_mark(attribute("fldCharType"), style, line),
                "fldSimple" => match fields::symbol(attribute("instr")) {
                    Some(symbol) => line.push(&symbol.to_string(), style.in_text_font()),
                    None => self.inline(element, style, out),
                },
                "txbxContent" | "chart" | "relIds" if style.hidden == Some(true) => {}
                "chart" | "relIds" => {
                    out.boxes.extend(self.graphics.remove(&element.id()).unwrap_or_default());
                }
                "txbxContent" => self.blocks(element, &mut out.boxes),
                _ => self.inline(element, style, out),
            }
        }
    }

    fn field_mark(&mut self, mark: &str, style: TextStyle, line: &mut Line) {
        match (mark, self.fields.last()) {
            ("begin", _) => self.fields.push(Field::default()),
            ("separate", Some(field))
                if self.fields_are_closed && fields::is_contents(&field.instruction) =>
            {
                self.contents_depth.get_or_insert(self.fields.len() - 1);
            }
            ("end", Some(field)) => {
                let symbol = fields::symbol(&field.instruction).filter(|_| !field.has_result);
                line.push(&String::from_iter(symbol), style.in_text_font());
                self.fields.pop();
                self.contents_depth.take_if(|depth| *depth == self.fields.len());
            }
            _ => {}
        }
    }

    fn table(&mut self, element: Node) -> Table {
        let mut rows = outermost(element, "tr");
        rows.retain(|row| row.first("trPr/del").is_none());
        let is_header = |row: &&Node| row.first("trPr/tblHeader").is_some_and(is_on);
        // Some authors mark every row to be repeated.
        let header_rows = rows.iter().take_while(is_header).count() % rows.len().max(1);
        Table { header_rows, rows: rows.into_iter().map(|row| self.row(row)).collect() }
    }

    fn row(&mut self, row: Node) -> Vec<Cell> {
        let count = |parent, path| setting(parent, path).and_then(|it| it.parse::<u16>().ok());
        let continues = |cell: Node, path| {
            cell.first(path).is_some_and(|it| it.attribute("val") != Some("restart"))
        };
        let gap = count(row, "trPr/gridBefore").filter(|&width| width > 0);
        let mut cells = Vec::from_iter(gap.map(|it| Cell { width: it.into(), ..Cell::default() }));
        for element in outermost(row, "tc") {
            let width = usize::from(count(element, "tcPr/gridSpan").unwrap_or(1).max(1));
            let is_continuation = continues(element, "tcPr/vMerge");
            let mut cell = Cell { width, is_continuation, ..Cell::default() };
            self.blocks(element, &mut cell.blocks);
            match cells.last_mut() {
                Some(left) if continues(element, "tcPr/hMerge") => left.width += width,
                _ => cells.push(cell),
            }
        }
        cells
    }
}

fn children<'a, 'x>(parent: Node<'a, 'x>) -> impl Iterator<Item = Node<'a, 'x>> {
    parent.elements().filter(|it| !LEFT_OUT.contains(&it.name()))
}

/// Those of that name, at any depth, that are not inside another.
fn outermost<'a, 'x>(parent: Node<'a, 'x>, name: &str) -> Vec<Node<'a, 'x>> {
    let inside = |it: Node<'a, 'x>| if it.name() == name { vec![it] } else { outermost(it, name) };
    children(parent).flat_map(inside).collect()
}
