//! A table's cells and footnotes, in the XHTML or the OASIS model.

use crate::table::{Grid, GridCell};
use crate::xml::{Node, NodeExt};
use crate::xml_inline::text;
use inquest_common::regex;
use std::collections::HashMap;

pub fn grid(table: Node) -> Grid {
    let table = table.first("tgroup").unwrap_or(table);
    let names = table.all("colspec").into_iter().enumerate();
    let columns = names.filter_map(|(at, it)| Some((it.attribute("colname")?, at))).collect();
    let rows = |group: Node| -> Vec<Vec<GridCell>> {
        let rows = group.elements().filter(|it| matches!(it.name(), "tr" | "row"));
        rows.map(|row| row.elements().map(|it| cell(it, &columns)).collect()).collect()
    };
    let part = |name| table.all(name).into_iter().flat_map(rows);
    let head = Vec::from_iter(part("thead"));
    let header_rows = head.len();
    let rows = head.into_iter().chain(rows(table)).chain(part("tbody")).chain(part("tfoot"));
    Grid { header_rows, rows: rows.collect(), ..Grid::default() }
}

fn cell(node: Node, columns: &HashMap<&str, usize>) -> GridCell {
    let number = |name| node.attribute(name)?.trim().parse::<usize>().ok();
    let column = |name| columns.get(node.attribute(name)?);
    let named_width = || Some(column("nameend")?.checked_sub(*column("namest")?)? + 1);
    let pieces = || node.descendants().filter(|it| it.is_text());
    let is_bold = |piece: Node| piece.ancestors().take(4).any(|it| it.name() == "bold");
    let mut words =
        pieces().filter(|it| it.text().is_some_and(|it| !it.trim().is_empty())).peekable();
    // Row labels are indented with fixed spaces, or by a style.
    let spaces = pieces().flat_map(|it| it.text().unwrap_or_default().chars());
    let spaces = spaces.take_while(|c| c.is_whitespace()).filter(|c| !c.is_ascii()).count();
    let style = regex!(r"(?:padding-left|margin-left|text-indent): *([0-9.]+)");
    let padding = node.attribute("style").and_then(|it| style.captures(it)?[1].parse::<f32>().ok());
    GridCell {
        width: number("colspan").or_else(named_width).unwrap_or(1),
        height: number("rowspan")
            .or(number("morerows").map(|it| it.saturating_add(1)))
            .unwrap_or(1),
        indent: spaces as f32 + padding.unwrap_or(0.0),
        is_bold: words.peek().is_some() && words.all(is_bold),
        ..GridCell::new(text(node))
    }
}

/// The footnotes of a `table-wrap`.
pub fn notes(wrap: Node) -> Vec<String> {
    let parts = wrap.all("table-wrap-foot").into_iter().flat_map(Node::elements);
    let notes = parts.flat_map(|it| if it.name() == "fn-group" { it.all("fn") } else { vec![it] });
    notes.map(text).filter(|note| !note.is_empty()).collect()
}
