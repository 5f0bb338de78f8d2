//! A review's flow diagram as a table, whose boxes grow as their text is edited.

use crate::office::escape;
use crate::prisma::{Diagram, FlowBox};

/// The phase, a gap, the main boxes, the arrows and the boxes aside, in twentieths of a point.
const WIDTHS: [usize; 5] = [480, 180, 4180, 560, 4180];
/// Tall enough for the name of a phase, which is written upwards beside its boxes.
const PHASE_HEIGHT: usize = 1300;
const BOX_HEIGHT: usize = 560;

pub fn table(diagram: &Diagram) -> String {
    let mut rows = Vec::new();
    for phase in diagram.rows.chunk_by(|a, b| a.phase == b.phase) {
        for (at, step) in phase.iter().enumerate() {
            if !rows.is_empty() {
                let band = if at == 0 { empty(0) } else { band(None) };
                rows.push(row(0, [band, empty(1), arrow(2, "↓"), empty(3), empty(4)]));
            }
            let (link, aside) = match step.aside[..] {
                [] => (empty(3), empty(4)),
                _ => (arrow(3, "→"), boxed(4, &step.aside)),
            };
            let band = band((at == 0).then_some(step.phase));
            let height = if phase.len() == 1 { PHASE_HEIGHT } else { BOX_HEIGHT };
            let main = boxed(2, std::slice::from_ref(&step.main));
            rows.push(row(height, [band, empty(1), main, link, aside]));
        }
    }
    let grid = String::from_iter(WIDTHS.map(|it| format!(r#"<w:gridCol w:w="{it}"/>"#)));
    format!(
        r#"<w:tbl><w:tblPr><w:tblW w:w="{}" w:type="dxa"/><w:tblLayout w:type="fixed"/>
        <w:tblCellMar><w:left w:w="80" w:type="dxa"/><w:right w:w="80" w:type="dxa"/></w:tblCellMar></w:tblPr>
        <w:tblGrid>{grid}</w:tblGrid>{}</w:tbl>{}"#,
        WIDTHS.iter().sum::<usize>(),
        rows.concat(),
        paragraph("", "", "")
    )
}

fn row(height: usize, cells: [String; 5]) -> String {
    format!(
        r#"<w:tr><w:trPr><w:cantSplit/><w:trHeight w:val="{height}" w:hRule="atLeast"/></w:trPr>{}</w:tr>"#,
        cells.concat()
    )
}

fn cell(column: usize, look: &str, paragraphs: &str) -> String {
    format!(
        r#"<w:tc><w:tcPr><w:tcW w:w="{}" w:type="dxa"/>{look}<w:vAlign w:val="center"/></w:tcPr>{paragraphs}</w:tc>"#,
        WIDTHS[column]
    )
}

/// Each keeps with the next, so that the diagram stays on one page.
fn paragraph(place: &str, look: &str, text: &str) -> String {
    format!(
        r#"<w:p><w:pPr><w:pStyle w:val="TableText"/><w:keepNext/>{place}</w:pPr><w:r><w:rPr>{look}</w:rPr><w:t>{}</w:t></w:r></w:p>"#,
        escape(text)
    )
}

fn centred(look: &str, text: &str) -> String {
    paragraph(r#"<w:jc w:val="center"/>"#, look, text)
}

fn empty(column: usize) -> String {
    cell(column, "", &paragraph("", "", ""))
}

fn arrow(column: usize, arrow: &str) -> String {
    cell(column, "", &centred(r#"<w:sz w:val="28"/>"#, arrow))
}

/// With no name, it goes on from the row above.
fn band(name: Option<&str>) -> String {
    let merge = if name.is_some() { "restart" } else { "continue" };
    let look = format!(
        r#"<w:vMerge w:val="{merge}"/><w:shd w:val="clear" w:color="auto" w:fill="BDD7EE"/><w:textDirection w:val="btLr"/>"#
    );
    cell(0, &look, &centred("<w:b/>", name.unwrap_or_default()))
}

fn boxed(column: usize, boxes: &[FlowBox]) -> String {
    let side =
        |side| format!(r#"<w:{side} w:val="single" w:sz="8" w:space="0" w:color="1F2329"/>"#);
    let borders = String::from_iter(["top", "left", "bottom", "right"].map(side));
    let text = boxes.iter().flat_map(|it| {
        let parts = it.parts.iter().map(|part| paragraph(r#"<w:ind w:left="240"/>"#, "", part));
        [paragraph("", "", &it.head)].into_iter().chain(parts)
    });
    cell(column, &format!("<w:tcBorders>{borders}</w:tcBorders>"), &String::from_iter(text))
}
