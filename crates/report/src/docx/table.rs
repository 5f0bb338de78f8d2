//! Tables that fit the page, with a header row that repeats.

use crate::blocks::{Inline, Line};

/// A letter of a table's type, and a cell's two margins, in twentieths of a point.
const LETTER: usize = 90;
const PADDING: usize = 200;
/// A longer word, such as an address, may be broken.
const LONGEST_WORD: usize = 14;
/// A cell with more letters asks for no more width, and wraps.
const LONGEST_LINE: usize = 60;
/// Word cuts off a row that is kept whole but is taller than a page.
const MOST_LETTERS_KEPT_WHOLE: usize = 400;

pub fn table(
    head: &[String],
    rows: &[Vec<Line>],
    width: usize,
    mut paragraph: impl FnMut(&Line) -> String,
) -> String {
    let widths = widths(&needs(head, rows), width);
    if widths.is_empty() {
        return String::new();
    }
    let mut row = |cells: &[Line], mark: &str| {
        let is_short = cells.iter().all(|cell| shown(cell).len() <= MOST_LETTERS_KEPT_WHOLE);
        let whole = if is_short { "<w:cantSplit/>" } else { "" };
        let cells = String::from_iter(widths.iter().enumerate().map(|(at, width)| {
            let text = paragraph(cells.get(at).unwrap_or(&Line::new()));
            format!(r#"<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/></w:tcPr>{text}</w:tc>"#)
        }));
        format!("<w:tr><w:trPr>{whole}{mark}</w:trPr>{cells}</w:tr>")
    };
    let top = row(&Vec::from_iter(head.iter().map(|it| Line::new().text(it))), "<w:tblHeader/>");
    let rest = String::from_iter(rows.iter().map(|cells| row(cells, "")));
    let grid = String::from_iter(widths.iter().map(|it| format!(r#"<w:gridCol w:w="{it}"/>"#)));
    let total: usize = widths.iter().sum();
    // With no paragraph between them, two tables would be joined.
    format!(
        r#"<w:tbl><w:tblPr><w:tblStyle w:val="ReportTable"/><w:tblW w:w="{total}" w:type="dxa"/><w:tblLayout w:type="fixed"/>
        <w:tblLook w:val="0620" w:firstRow="1" w:lastRow="0" w:firstColumn="0" w:lastColumn="0" w:noHBand="1" w:noVBand="1"/></w:tblPr>
        <w:tblGrid>{grid}</w:tblGrid>{top}{rest}</w:tbl><w:p><w:pPr><w:pStyle w:val="TableText"/></w:pPr></w:p>"#
    )
}

/// The width below which words would be broken.
pub fn least_width(head: &[String], rows: &[Vec<Line>]) -> usize {
    needs(head, rows).iter().map(|need| need.least).sum()
}

struct Need {
    least: usize,
    wanted: usize,
}

fn shown(cell: &Line) -> String {
    let cites = cell.0.iter().filter(|it| matches!(it, Inline::Cite(..))).count();
    cell.words() + &" [1]".repeat(cites)
}

fn needs(head: &[String], rows: &[Vec<Line>]) -> Vec<Need> {
    let need = |column: usize| {
        let cells = rows.iter().filter_map(|row| row.get(column)).map(shown);
        let texts = Vec::from_iter(cells.chain(head.get(column).cloned()));
        let words = texts.iter().flat_map(|text| text.split_whitespace());
        let word = words.map(|it| it.chars().count()).max().unwrap_or(0);
        let line = texts.iter().map(|it| it.chars().count()).max().unwrap_or(0);
        Need {
            least: word.min(LONGEST_WORD) * LETTER + PADDING,
            wanted: line.min(LONGEST_LINE) * LETTER + PADDING,
        }
    };
    (0..rows.iter().map(Vec::len).fold(head.len(), usize::max)).map(need).collect()
}

/// Each column gets its longest word, and the rest is shared by how much more each wants.
fn widths(needs: &[Need], width: usize) -> Vec<usize> {
    let least: usize = needs.iter().map(|it| it.least).sum();
    let wanted: usize = needs.iter().map(|it| it.wanted).sum();
    let share = |it: &Need| match () {
        () if least >= width => it.least * width / least,
        () if wanted <= width => it.wanted * width / wanted,
        () => it.least + (it.wanted - it.least) * (width - least) / (wanted - least),
    };
    needs.iter().map(share).collect()
}
