//! Walks a page and lists its paragraphs, headings, tables and page breaks.

use super::style::{Look, Script, Stylesheet};
use super::xbrl::Contexts;
use crate::symbol::Font;
use crate::table::{self, Grid, GridCell, Origin};
use crate::{math, scripts, xml};
use dom_query::NodeRef;
use inquest_common::regex;
use inquest_common::text::normalise;
use inquest_document::Span;
use inquest_document::structure::Fact;

/// A longer raised text is only set higher, and is no exponent or footnote mark.
const MAX_SCRIPT_BYTES: usize = 40;
/// Browsers show a longer text in the Symbol font as its own letters, and so its author saw it.
const MAX_SYMBOLS: usize = 8;
const POINTS_IN_SPACE: f32 = 3.0;

pub enum Block {
    Paragraph(Text),
    Heading(u8, Text),
    /// With the text of each cell that holds facts.
    Table(Grid, Vec<(Origin, Text)>),
    PageBreak,
}

/// One line, with single spaces.
#[derive(Default)]
pub struct Text {
    pub words: String,
    /// What all its words have in common, and the indent of the first.
    pub look: Look,
    /// Their spans are in `words`.
    pub facts: Vec<Fact>,
    /// How many of its first bytes are bold or italic.
    pub lead_in: usize,
    has_plain_words: bool,
    has_look: bool,
    needs_space: bool,
    leading_spaces: f32,
}

impl Text {
    fn push(&mut self, text: &str, look: Look) {
        let mut text = normalise(text);
        if look.font != Font::Text && text.trim().chars().count() <= MAX_SYMBOLS {
            text = text.chars().map(|c| look.font.decode(c)).collect();
        }
        if self.words.is_empty() {
            let spaces = text.chars().take_while(|c| c.is_whitespace());
            self.leading_spaces += spaces.filter(|c| !c.is_ascii()).count() as f32;
        }
        for (at, word) in text.split(char::is_whitespace).enumerate() {
            self.needs_space |= at > 0;
            if !word.is_empty() {
                if std::mem::take(&mut self.needs_space) && !self.words.is_empty() {
                    self.words.push(' ');
                }
                self.words.push_str(word);
            }
        }
        let is_stressed = (look.is_bold || look.is_italic) && !look.is_link;
        if is_stressed && !self.has_plain_words {
            self.lead_in = self.words.len();
        }
        if text.contains(char::is_alphanumeric) {
            self.has_plain_words |= !is_stressed;
            self.take_look(Look {
                indent: look.indent + self.leading_spaces * POINTS_IN_SPACE,
                ..look
            });
        }
    }

    fn take_look(&mut self, new: Look) {
        let old = if std::mem::replace(&mut self.has_look, true) { self.look } else { new };
        self.look = Look {
            is_bold: old.is_bold && new.is_bold,
            is_italic: old.is_italic && new.is_italic,
            is_underlined: old.is_underlined && new.is_underlined,
            is_link: old.is_link && new.is_link,
            size: old.size.max(new.size),
            ..old
        };
    }

    fn append(&mut self, other: Self) {
        if other.words.is_empty() {
            return;
        }
        if !self.words.is_empty() {
            self.words.push(' ');
        }
        let shift =
            |span: Span| Span::new(self.words.len() + span.start, self.words.len() + span.end);
        self.facts
            .extend(other.facts.into_iter().map(|fact| Fact { span: shift(fact.span), ..fact }));
        self.words.push_str(&other.words);
        self.has_plain_words = true;
        if other.has_look {
            self.take_look(other.look);
        }
    }
}

pub fn read(root: &NodeRef, sheet: &Stylesheet, contexts: &Contexts) -> Vec<Block> {
    let (blocks, text) = Default::default();
    let mut walker = Walker { sheet, contexts, blocks, text, is_inline: false, last_break: None };
    walker.children(root, Look::default());
    walker.end_paragraph();
    walker.blocks
}

struct Walker<'a> {
    sheet: &'a Stylesheet,
    contexts: &'a Contexts,
    blocks: Vec<Block>,
    text: Text,
    /// Inside a cell or a heading, where blocks only part words.
    is_inline: bool,
    /// The length of the text at the last `br`.
    last_break: Option<usize>,
}

impl Walker<'_> {
    fn end_paragraph(&mut self) {
        if self.is_inline {
            self.text.needs_space = true;
            return;
        }
        self.last_break = None;
        let text = std::mem::take(&mut self.text);
        if !text.words.is_empty() {
            self.blocks.push(Block::Paragraph(text));
        }
    }

    fn page_break(&mut self) {
        self.end_paragraph();
        if !self.is_inline && !matches!(self.blocks.last(), None | Some(Block::PageBreak)) {
            self.blocks.push(Block::PageBreak);
        }
    }

    fn children(&mut self, parent: &NodeRef, look: Look) {
        for node in parent.children() {
            match node.node_name() {
                Some(name) => self.element(&node, &name, look),
                None if node.is_text() => self.text.push(&node.text(), look),
                None => {}
            }
        }
    }

    /// An element's content as one line.
    fn line(&mut self, node: &NodeRef, look: Look) -> Text {
        let outer = (std::mem::take(&mut self.text), std::mem::replace(&mut self.is_inline, true));
        self.children(node, look);
        self.is_inline = outer.1;
        std::mem::replace(&mut self.text, outer.0)
    }

    fn element(&mut self, node: &NodeRef, name: &str, parent: Look) {
        let style = self.sheet.style(node, name, parent);
        if style.is_dropped || matches!(name, "head" | "title" | "style" | "ix:header") {
            return;
        }
        // A span's padding parts it from the word before.
        self.text.needs_space |= style.look.indent > parent.indent + POINTS_IN_SPACE;
        if style.breaks_before {
            self.page_break();
        }
        match (name, style.script) {
            ("br", _) => {
                let at = Some(self.text.words.len());
                self.text.needs_space = true;
                if std::mem::replace(&mut self.last_break, at) == at {
                    self.end_paragraph();
                }
            }
            ("h1" | "h2" | "h3" | "h4" | "h5" | "h6", _) if !self.is_inline => {
                self.end_paragraph();
                let text = self.line(node, style.look);
                self.blocks.push(Block::Heading(name.as_bytes()[1] - b'0', text));
            }
            ("table", _) if !self.is_inline && holds_data(node) => {
                self.end_paragraph();
                self.table(node, style.look);
            }
            ("pre", _) if !self.is_inline => {
                for paragraph in regex!(r"\n[ \t]*\n").split(&node.text()) {
                    self.end_paragraph();
                    self.text.push(paragraph, style.look);
                }
                self.end_paragraph();
            }
            _ if is_block(name) => {
                self.end_paragraph();
                self.children(node, style.look);
                self.end_paragraph();
            }
            ("math" | "m:math" | "mml:math", _) => match equation(node) {
                Some(text) => self.text.push(&text, style.look),
                None => self.children(node, style.look),
            },
            ("ix:nonfraction", _) => self.fact(node, style.look),
            (_, Some(script)) => self.script(node, script, style.look),
            _ => self.children(node, style.look),
        }
        if style.breaks_after {
            self.page_break();
        }
    }

    fn fact(&mut self, node: &NodeRef, look: Look) {
        let (start, was_inline) =
            (self.text.words.len(), std::mem::replace(&mut self.is_inline, true));
        self.children(node, look);
        self.is_inline = was_inline;
        let (printed, end) = (self.text.words[start..].trim_start(), self.text.words.len());
        let span = Span::new(end - printed.len(), end);
        self.text.facts.extend(self.contexts.fact(node, printed).map(|fact| Fact { span, ..fact }));
    }

    fn script(&mut self, node: &NodeRef, script: Script, look: Look) {
        let inner = self.line(node, look);
        if inner.words.len() > MAX_SCRIPT_BYTES || !inner.facts.is_empty() {
            return self.text.append(inner);
        }
        let spaced = node.text().starts_with(char::is_whitespace);
        self.text.needs_space |= spaced;
        let written = match script {
            // Pages raise a sign to align it, and sometimes raise a raised text again.
            Script::Raised if regex!(r"^[$€£%]$|^[\^⁰¹²³⁴-⁹⁺⁻⁽]").is_match(&inner.words) => {
                inner.words
            }
            Script::Raised => scripts::superscript(&inner.words),
            Script::Lowered => scripts::subscript(&self.text.words, &inner.words),
        };
        let (look, has_look) = (self.text.look, self.text.has_look);
        self.text.push(&written, look);
        (self.text.look, self.text.has_look) = (look, has_look);
        self.text.needs_space |= inner.needs_space;
    }

    /// The children that are shown, each with its look.
    fn parts<'n>(&self, parent: &NodeRef<'n>, look: Look) -> Vec<(NodeRef<'n>, Look)> {
        let part = |node: NodeRef<'n>| {
            let style = self.sheet.style(&node, &node.node_name()?, look);
            (!style.is_dropped).then_some((node, style.look))
        };
        parent.element_children().into_iter().filter_map(part).collect()
    }

    fn table(&mut self, table: &NodeRef, look: Look) {
        let (mut grid, mut rows, mut footer) = (Grid::default(), Vec::new(), Vec::new());
        for (part, look) in self.parts(table, Look { indent: 0.0, ..look }) {
            if part.has_name("caption") {
                grid.caption = Some(self.line(&part, look).words).filter(|it| !it.is_empty());
                continue;
            }
            for (row, look) in self.parts(&part, look).into_iter().filter(|it| it.0.has_name("tr"))
            {
                let cells = row.element_children();
                let is_header = part.has_name("thead") || cells.iter().all(|it| it.has_name("th"));
                grid.header_rows += usize::from(is_header && grid.header_rows == rows.len());
                let cells = Vec::from_iter(cells.iter().filter_map(|cell| self.cell(cell, look)));
                if part.has_name("tfoot") { &mut footer } else { &mut rows }.push(cells);
            }
        }
        rows.append(&mut footer);
        if grid.caption.is_none() && is_list(&rows) {
            for row in rows {
                row.into_iter().for_each(|(_, text)| self.text.append(text));
                self.end_paragraph();
            }
            return;
        }
        let mut tagged = Vec::new();
        for (top, row) in rows.into_iter().enumerate() {
            let cells = row.into_iter().enumerate().map(|(index, (cell, text))| {
                let cell = GridCell { text: text.words.clone(), ..cell };
                if !text.facts.is_empty() {
                    tagged.push(((top, index), text));
                }
                cell
            });
            grid.rows.push(cells.collect());
        }
        self.blocks.push(Block::Table(grid, tagged));
    }

    /// `None` if it takes up no place. A cell that is struck out or invisible still does.
    fn cell(&mut self, node: &NodeRef, look: Look) -> Option<(GridCell, Text)> {
        let style = self.sheet.style(node, &node.node_name()?, look);
        if style.takes_no_place {
            return None;
        }
        let text = if style.is_dropped { Text::default() } else { self.line(node, style.look) };
        let span = |name| node.attr(name).and_then(|it| it.trim().parse().ok()).unwrap_or(1);
        let (width, height) = (span("colspan"), span("rowspan"));
        let Look { indent, is_bold, .. } = text.look;
        Some((
            GridCell { width, height, indent: indent.round(), is_bold, ..GridCell::default() },
            text,
        ))
    }
}

/// Run together, the parts of one half would read as 12.
fn equation(node: &NodeRef) -> Option<String> {
    let markup = node.html().replace("&nbsp;", " ");
    let markup = regex!(r"(</?)\w+:").replace_all(&markup, "$1");
    Some(math::mathml(xml::parse(&markup).ok()?.root_element()))
}

fn is_block(name: &str) -> bool {
    const BLOCKS: [&str; 35] = [
        "address",
        "article",
        "aside",
        "blockquote",
        "body",
        "caption",
        "center",
        "dd",
        "details",
        "div",
        "dl",
        "dt",
        "figcaption",
        "figure",
        "footer",
        "form",
        "h1",
        "h2",
        "h3",
        "h4",
        "h5",
        "h6",
        "header",
        "hr",
        "li",
        "main",
        "ol",
        "p",
        "pre",
        "section",
        "summary",
        "table",
        "td",
        "th",
        "tr",
    ];
    BLOCKS.contains(&name) || name == "ul"
}

/// Other tables only lay out the page.
fn holds_data(table: &NodeRef) -> bool {
    let is_layout = |node: NodeRef| {
        node.qual_name_ref().is_some_and(|it| matches!(&*it.local, "table" | "h1" | "h2" | "h3"))
    };
    table.attr("role").as_deref() != Some("presentation") && !table.descendants_it().any(is_layout)
}

/// Filings set a heading, a footnote or a list's items in a table, to line them up.
fn is_list(rows: &[Vec<(GridCell, Text)>]) -> bool {
    let filled =
        |row: &'_ Vec<(GridCell, Text)>| row.iter().filter(|it| !it.1.words.is_empty()).count();
    let mut rows = Vec::from_iter(rows.iter().filter(|row| filled(row) > 0));
    if let [row] = rows[..] {
        return row.iter().filter(|cell| table::is_amount(&cell.1.words)).count() < 2;
    }
    let marker =
        regex!(r"^(?:[^\w\s$€£]{1,3}|[(\[]\w{1,3}[)\]]|[⁽⁾⁰¹²³⁴-⁹]+|\^\S+|\w{1,2}[.)]|o)$");
    rows.retain(|row| filled(row) > 1);
    let is_item = |row: &&Vec<(GridCell, Text)>| {
        let mut texts = row.iter().map(|cell| &cell.1.words).filter(|it| !it.is_empty());
        filled(row) == 2
            && texts.next().is_some_and(|it| marker.is_match(it))
            && !texts.any(|it| table::is_amount(it))
    };
    !rows.is_empty() && rows.iter().all(is_item)
}
