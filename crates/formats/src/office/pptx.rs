//! PowerPoint presentations: a page for each slide, with its speaker notes.

use super::blocks::{self, Block, Kind};
use super::chart;
use super::line::{Line, Script, TextStyle};
use super::table::{Cell, Table};
use crate::math;
use crate::package::{Package, Relationships};
use crate::symbol::Font;
use crate::xml::{Node, NodeExt};
use crate::{Format, Outcome, Reading, archive};
use roxmltree::NodeId;

const MAIN_PART: &str = "ppt/presentation.xml";
/// In thousandths of a percent of the type's size.
const MIN_SCRIPT_SHIFT: f32 = 10_000.0;

pub const FORMAT: Format = Format::Zip { fits: |zip| archive::has(zip, MAIN_PART), read };

fn read(bytes: &[u8], reading: &mut Reading) -> Outcome {
    let mut package = Package::open(bytes)?;
    let links = package.relationships(MAIN_PART, reading);
    let parts = package.xml(MAIN_PART, |root, _| {
        // A slide has a number called `id` too, with no namespace.
        let part = |slide: Node| {
            let id = slide.attributes().find(|it| it.name() == "id" && it.namespace().is_some())?;
            links.by_id.get(id.value())
        };
        Vec::from_iter(root.all("sldIdLst/sldId").into_iter().map(part))
    })?;
    let mut blocks = Vec::new();
    for (number, part) in (1..).zip(parts) {
        let part = part.ok_or_else(|| "it is missing; get a new copy".to_string());
        match part.and_then(|part| slide(part, &mut package, reading)) {
            Ok([slide, notes]) => blocks::push_slide(&mut blocks, number, slide, notes),
            Err(reason) => reading.skip(&format!("slide {number}"), &reason),
        }
    }
    blocks::finish(blocks, package.core_properties(reading), reading)
}

/// What the slide shows, and its notes. A hidden slide has neither.
fn slide(
    part: &str,
    package: &mut Package,
    reading: &mut Reading,
) -> Result<[Vec<Block>; 2], String> {
    package.xml(part, |root, package| {
        if matches!(root.attribute("show"), Some("0" | "false")) {
            return Default::default();
        }
        let links = package.relationships(part, reading);
        let mut shown = content(root);
        shown.extend(graphics(root, &links, package, reading).into_iter().flat_map(|it| it.1));
        let notes = links.by_type.get("notesSlide");
        [shown, notes.map(|part| package.optional(part, reading, content)).unwrap_or_default()]
    })
}

/// Charts and SmartArt diagrams, which have parts of their own, each with the element that shows
/// it. DOCX has the same.
pub fn graphics(
    root: Node,
    links: &Relationships,
    package: &mut Package,
    reading: &mut Reading,
) -> Vec<(NodeId, Vec<Block>)> {
    let graphic = |element: Node| {
        let (attribute, read): (_, fn(Node) -> Vec<Block>) = match element.name() {
            "chart" => ("id", |root| Vec::from_iter(chart::table(root))),
            "relIds" => ("dm", content),
            _ => return None,
        };
        let part = links.by_id.get(element.attribute(attribute)?)?;
        Some((element.id(), package.optional(part, reading, read)))
    };
    root.descendants().filter_map(graphic).collect()
}

fn content(root: Node) -> Vec<Block> {
    let mut blocks = Vec::new();
    shapes(root, Kind::Body, &mut blocks);
    blocks
}

fn shapes(parent: Node, kind: Kind, out: &mut Vec<Block>) {
    for element in parent.elements() {
        let mut properties = element.elements().take(1).filter(|it| it.name().starts_with("nv"));
        let properties = properties.next();
        let setting = |path, name| properties?.first(path)?.attribute(name);
        match (element.name(), setting("nvPr/ph", "type")) {
            _ if is_true(setting("cNvPr", "hidden")) => {}
            ("Fallback", _) | (_, Some("sldNum" | "dt" | "ftr" | "hdr")) => {}
            (_, Some("title" | "ctrTitle")) => shapes(element, Kind::Title, out),
            ("p", _) => paragraph(element, kind, out),
            ("tbl", _) => table(element).push_onto(out),
            _ => shapes(element, kind, out),
        }
    }
}

fn is_true(value: Option<&str>) -> bool {
    matches!(value, Some("1" | "true"))
}

fn paragraph(element: Node, kind: Kind, out: &mut Vec<Block>) {
    let inherited = element.first("pPr/defRPr").map(text_style).unwrap_or_default();
    let mut line = Line::default();
    for run in element.elements() {
        let style = run.first("rPr").map(text_style).unwrap_or_default().or(inherited);
        match run.name() {
            "r" | "fld" => {
                line.push(run.first("t").and_then(|it| it.text()).unwrap_or_default(), style);
            }
            "br" => line.push(" ", TextStyle::default()),
            "m" => line.push(&String::from_iter(run.elements().map(math::omml)), style),
            _ => {}
        }
    }
    line.finish(kind).push_onto(out);
}

fn text_style(properties: Node) -> TextStyle {
    let font = |path| Some(Font::named(properties.first(path)?.attribute("typeface")?));
    // Strict files give a percentage.
    let shift = properties.attribute("baseline").and_then(|it| match it.strip_suffix('%') {
        Some(percent) => Some(percent.parse::<f32>().ok()? * 1000.0),
        None => it.parse().ok(),
    });
    TextStyle {
        bold: properties.attribute("b").map(|it| is_true(Some(it))),
        struck: properties.attribute("strike").map(|it| it != "noStrike"),
        script: shift.map(|shift| Script::from_shift(shift, MIN_SCRIPT_SHIFT)),
        font: font("latin"),
        symbol_font: font("sym"),
        ..TextStyle::default()
    }
}

fn table(element: Node) -> Table {
    let cell = |element: Node| {
        let span = |name| element.attribute(name).and_then(|it| it.parse::<u16>().ok());
        let span = |name| span(name).map_or(1, usize::from);
        let is_covered =
            is_true(element.attribute("hMerge")) || is_true(element.attribute("vMerge"));
        let (width, height) = (span("gridSpan"), span("rowSpan"));
        (!is_covered).then(|| Cell { blocks: content(element), width, height, ..Cell::default() })
    };
    let row = |row: Node| Vec::from_iter(row.all("tc").into_iter().filter_map(cell));
    let rows = Vec::from_iter(element.all("tr").into_iter().map(row));
    // Only one row can be marked. Where it has merged cells, more rows may be headers.
    let is_marked = is_true(element.first("tblPr").and_then(|it| it.attribute("firstRow")))
        && rows.len() > 1
        && rows[0].iter().all(|cell| cell.width.max(cell.height) < 2);
    Table { header_rows: is_marked.into(), rows }
}
