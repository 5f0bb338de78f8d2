//! Blocks as Word's paragraphs and runs.

use super::numbering::{self, Numbering};
use super::{chart, flow, forest, link, table};
use crate::blocks::{Block, Chart, Inline, Line};
use crate::office::{Package, Relationships, escape};

/// Collects what the text points to, as it is written.
pub struct Body {
    pub package: Package,
    pub relationships: Relationships,
    pub numbering: Numbering,
    /// Of the text, in twentieths of a point.
    width: usize,
    charts: usize,
}

impl Body {
    pub fn new(width: usize) -> Self {
        let (package, relationships, numbering) = Default::default();
        Self { package, relationships, numbering, width, charts: 0 }
    }

    pub fn blocks(&mut self, blocks: &[Block]) -> String {
        blocks.iter().map(|block| self.block(block)).collect()
    }

    fn block(&mut self, block: &Block) -> String {
        match block {
            Block::Title(line) => paragraph("Heading1", "", &self.runs(line)),
            Block::Heading(level, text) => {
                paragraph(&format!("Heading{}", (*level).clamp(1, 3)), "", &run(None, text))
            }
            Block::Paragraph(line) => {
                let is_label = matches!(line.0[..], [Inline::Strong(_)]);
                paragraph("Normal", if is_label { "<w:keepNext/>" } else { "" }, &self.runs(line))
            }
            Block::Quote(line) => paragraph("Quote", "", &self.runs(line)),
            Block::Bullets(items) => self.list("ListBullet", numbering::BULLETS, items),
            Block::Numbered(items) => {
                let list = self.numbering.start("%1.");
                self.list("ListNumber", list, items)
            }
            Block::References(items) => self.references(items),
            Block::Table(head, rows) => table::table(head, rows, self.width, |line| {
                paragraph("TableText", "", &self.runs(line))
            }),
            Block::Chart(chart) => self.chart(chart),
            Block::Flow(diagram) => {
                flow::table(diagram)
                    + &paragraph("Normal", "", &run(Some("Emphasis"), &diagram.caption))
            }
            Block::Forest(plot) => {
                self.charts += 1;
                paragraph("Normal", "<w:keepNext/>", &forest::drawing(self.charts, plot))
                    + &paragraph("Normal", "", &run(Some("Emphasis"), &plot.caption))
            }
        }
    }

    fn list(&mut self, style: &str, list: usize, items: &[Line]) -> String {
        let place = numbering::item_of(list);
        items.iter().map(|item| paragraph(style, &place, &self.runs(item))).collect()
    }

    /// Each entry has the bookmark that its citations link to.
    fn references(&mut self, items: &[Line]) -> String {
        let place = numbering::item_of(self.numbering.start("[%1]"));
        let entry = |(item, number): (&Line, usize)| {
            let marked = format!(
                r#"<w:bookmarkStart w:id="{number}" w:name="source_{number}"/>{}<w:bookmarkEnd w:id="{number}"/>"#,
                self.runs(item)
            );
            paragraph("Bibliography", &place, &marked)
        };
        items.iter().zip(1..).map(entry).collect()
    }

    fn chart(&mut self, chart: &Chart) -> String {
        if chart.bars.is_empty() {
            return String::new();
        }
        self.charts += 1;
        let target = chart::add(&mut self.package, self.charts, chart);
        let id = self.relationships.add("chart", &target);
        paragraph("Normal", "", &chart::drawing(self.charts, &id, chart))
    }

    fn runs(&mut self, line: &Line) -> String {
        let part = |(at, inline): (usize, &Inline)| match inline {
            Inline::Text(text) if at == 0 => run(None, text.trim_start()),
            Inline::Text(text) => run(None, text),
            Inline::Strong(text) => run(Some("Strong"), text),
            Inline::Emphasis(text) => run(Some("Emphasis"), text),
            Inline::Code(text) => run(Some("Code"), text),
            Inline::InApp { .. } => String::new(),
            Inline::Link(url) => match link::target(url) {
                Some(target) => format!(
                    r#"<w:hyperlink r:id="{}">{}</w:hyperlink>"#,
                    self.relationships.add_link(&target),
                    run(Some("Hyperlink"), url)
                ),
                None => run(None, url),
            },
            Inline::Cite(number, _) => format!(
                r#"<w:hyperlink w:anchor="source_{number}">{}</w:hyperlink>"#,
                run(Some("Citation"), &format!("[{number}]"))
            ),
        };
        line.0.iter().enumerate().map(part).collect()
    }
}

fn paragraph(style: &str, properties: &str, runs: &str) -> String {
    format!(r#"<w:p><w:pPr><w:pStyle w:val="{style}"/>{properties}</w:pPr>{runs}</w:p>"#)
}

fn run(style: Option<&str>, text: &str) -> String {
    if text.is_empty() {
        return String::new();
    }
    let style = style.map(|style| format!(r#"<w:rPr><w:rStyle w:val="{style}"/></w:rPr>"#));
    let (style, text) = (style.unwrap_or_default(), escape(text));
    format!(r#"<w:r>{style}<w:t xml:space="preserve">{text}</w:t></w:r>"#)
}
