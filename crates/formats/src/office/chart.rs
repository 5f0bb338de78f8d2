//! The figures behind a chart in DOCX or PPTX, as a table with a column for each series.

use super::blocks::Block;
use crate::table::{Grid, GridCell, MAX_SPAN};
use crate::workbook::NumberFormat;
use crate::xml::{Node, NodeExt};
use std::collections::BTreeMap;

/// Nothing for a scatter plot, whose points have no labels.
pub fn table(root: Node) -> Option<Block> {
    let is_labelled = |it: &Node| it.name() == "ser" && it.first("cat").is_some();
    let series = Vec::from_iter(root.descendants().filter(is_labelled).take(MAX_SPAN - 1));
    let mut header = vec![GridCell::default()];
    let mut rows = BTreeMap::<(u32, String), Vec<GridCell>>::new();
    for (column, &series) in (1..).zip(&series) {
        let name = series.first("tx").and_then(|it| it.descendants().find(|it| it.name() == "v"));
        header.push(GridCell::new(name.map(Node::full_text).unwrap_or_default()));
        let mut values = points(series.first("val")?);
        for (index, label) in labels(series.first("cat")?) {
            let Some(value) = values.remove(&index) else { continue };
            let row =
                rows.entry((index, label.clone())).or_insert_with(|| vec![GridCell::new(label)]);
            row.resize_with(column, GridCell::default);
            row.push(GridCell::new(value));
        }
    }
    let title = |it: Node| {
        let texts = it.descendants().filter(|it| matches!(it.name(), "p" | "v"));
        Vec::from_iter(texts.map(Node::full_text)).join(" ").trim().to_string()
    };
    (!rows.is_empty()).then(|| {
        Block::Table(Grid {
            caption: root.first("chart/title").map(title).filter(|it| !it.is_empty()),
            // The title of the axis gives the unit.
            notes: root.all("chart/plotArea/valAx/title").into_iter().map(title).collect(),
            header_rows: 1,
            rows: std::iter::once(header).chain(rows.into_values()).collect(),
        })
    })
}

/// An outer level, such as the year of some quarters, is given only at its first point.
fn labels(categories: Node) -> BTreeMap<u32, String> {
    let levels = categories.all("multiLvlStrRef/multiLvlStrCache/lvl");
    let mut labels = points(levels.first().copied().unwrap_or(categories));
    for outer in levels.into_iter().skip(1).take(2).map(points) {
        for (index, label) in &mut labels {
            if let Some((_, group)) = outer.range(..=index).next_back() {
                *label = format!("{} {label}", crate::table::short(group));
            }
        }
    }
    labels
}

/// The values that the file keeps from its sheet, as they are shown.
fn points(parent: Node) -> BTreeMap<u32, String> {
    let code = parent.descendants().find(|it| it.name() == "formatCode").map(Node::full_text);
    let format = code.as_deref().map(NumberFormat::new);
    let is_date =
        code.is_some_and(|it| inquest_common::regex!("(?i)yy|mmm|d+[/.-]m|m+[/.-]d").is_match(&it));
    let point = |point: Node| {
        let text = point.text_at("v")?;
        let shown =
            format.as_ref().zip(text.parse::<f64>().ok()).and_then(
                |(format, value)| match is_date {
                    true => Some(format.date(&inquest_document::dates::parse_cell(&text)?, 0, 0)),
                    false => Some(format.show(value)),
                },
            );
        Some((point.attribute("idx")?.parse().ok()?, shown.unwrap_or(text)))
    };
    parent.descendants().filter(|it| it.name() == "pt").filter_map(point).collect()
}
