//! A forest plot as a group of Word's own shapes and text boxes.

use crate::gist::clipped;
use crate::office::{SCHEMAS, escape};
use crate::studies::forest::Forest;

const WORD_2010: &str = "http://schemas.microsoft.com/office/word/2010";
/// Sizes in DrawingML's unit. The greatest height fits a page that lies on its side.
const CENTIMETRE: f64 = 360_000.0;
const LABELS: f64 = 4.6 * CENTIMETRE;
const AXIS: f64 = 7.0 * CENTIMETRE;
const WIDTH: f64 = 16.6 * CENTIMETRE;
const ROW: f64 = 0.6 * CENTIMETRE;
const MAX_HEIGHT: f64 = 16.0 * CENTIMETRE;
const GAP: f64 = 0.3 * CENTIMETRE;
const LABEL_CHARS: usize = 28;
/// Each drawing's shapes are numbered apart from the drawings themselves.
const IDS_A_DRAWING: usize = 1000;
const BLUE: &str = r#"<a:solidFill><a:srgbClr val="1F5FA8"/></a:solidFill>"#;
const GREY: &str = r#"<a:solidFill><a:srgbClr val="5D6572"/></a:solidFill>"#;
const RECTANGLE: &str = r#"<a:prstGeom prst="rect"><a:avLst/></a:prstGeom>"#;
const NO_LINE: &str = "<a:ln><a:noFill/></a:ln>";

type Point = (f64, f64);

struct Shapes {
    xml: String,
    id: usize,
}

/// The run that places the plot in the text.
pub fn drawing(number: usize, forest: &Forest) -> String {
    let count = forest.rows.len() as f64;
    let row = ROW.min((MAX_HEIGHT - ROW) / count);
    let (bottom, height) = (count * row, count * row + ROW);
    let x = |place: f64| LABELS + place.clamp(0.0, 1.0) * AXIS;
    let mut shapes = Shapes { xml: String::new(), id: number * IDS_A_DRAWING };
    shapes.line((x(forest.null), 0.0), (0.0, bottom), GREY, "");
    shapes.line((LABELS, bottom), (AXIS, 0.0), GREY, "");
    for (at, label) in &forest.ticks {
        shapes.line((x(*at), bottom), (0.0, ROW / 6.0), GREY, "");
        shapes.text(
            (x(*at) - ROW, bottom + ROW / 6.0),
            (2.0 * ROW, ROW * 5.0 / 6.0),
            "center",
            label,
        );
    }
    for (at, study) in forest.rows.iter().enumerate() {
        let (top, [low, high]) = (at as f64 * row, study.ends);
        let (middle, length, right) = (top + row / 2.0, x(high) - x(low), LABELS + AXIS + GAP);
        shapes.text((0.0, top), (LABELS - GAP, row), "left", &clipped(&study.label, LABEL_CHARS));
        shapes.text((right, top), (WIDTH - right, row), "left", &study.text);
        let Some(size) = study.size else {
            let diamond = r#"<a:prstGeom prst="diamond"><a:avLst/></a:prstGeom>"#;
            shapes.filled((x(low), top + row * 0.2), (length, row * 0.6), diamond);
            continue;
        };
        let cut = [(low < 0.0, "headEnd"), (high > 1.0, "tailEnd")].into_iter().filter(|it| it.0);
        let arrows = String::from_iter(cut.map(|it| format!(r#"<a:{} type="triangle"/>"#, it.1)));
        shapes.line((x(low), middle), (length, 0.0), BLUE, &arrows);
        let side = row * 0.6 * size.max(0.25);
        shapes.filled((x(study.at) - side / 2.0, middle - side / 2.0), (side, side), RECTANGLE);
    }
    let (description, shapes) = (escape(&forest.description()), shapes.xml);
    let size = format!(r#"cx="{WIDTH:.0}" cy="{height:.0}""#);
    format!(
        r#"<w:r><w:drawing><wp:inline distT="0" distB="0" distL="0" distR="0"><wp:extent {size}/>
        <wp:docPr id="{number}" name="Forest plot {number}" descr="{description}"/><wp:cNvGraphicFramePr/>
        <a:graphic xmlns:a="{SCHEMAS}/drawingml/2006/main"><a:graphicData uri="{WORD_2010}/wordprocessingGroup">
        <wpg:wgp xmlns:wpg="{WORD_2010}/wordprocessingGroup" xmlns:wps="{WORD_2010}/wordprocessingShape"><wpg:cNvGrpSpPr/>
        <wpg:grpSpPr><a:xfrm><a:off x="0" y="0"/><a:ext {size}/><a:chOff x="0" y="0"/><a:chExt {size}/></a:xfrm></wpg:grpSpPr>
        {shapes}</wpg:wgp></a:graphicData></a:graphic></wp:inline></w:drawing></w:r>"#
    )
}

impl Shapes {
    fn add(&mut self, (x, y): Point, (width, height): Point, look: &str, text: &str) {
        self.id += 1;
        let id = self.id;
        self.xml += &format!(
            r#"<wps:wsp><wps:cNvPr id="{id}" name="Shape {id}"/><wps:cNvSpPr/><wps:spPr><a:xfrm><a:off x="{x:.0}" y="{y:.0}"/><a:ext cx="{width:.0}" cy="{height:.0}"/></a:xfrm>{look}</wps:spPr>{text}<wps:bodyPr lIns="0" tIns="0" rIns="0" bIns="0" anchor="ctr"/></wps:wsp>"#
        );
    }

    fn line(&mut self, from: Point, size: Point, colour: &str, arrows: &str) {
        let look = format!(
            r#"<a:prstGeom prst="line"><a:avLst/></a:prstGeom><a:ln w="12700">{colour}{arrows}</a:ln>"#
        );
        self.add(from, size, &look, "");
    }

    fn filled(&mut self, corner: Point, size: Point, outline: &str) {
        self.add(corner, size, &format!("{outline}{BLUE}{NO_LINE}"), "");
    }

    fn text(&mut self, corner: Point, size: Point, side: &str, text: &str) {
        let text = format!(
            r#"<wps:txbx><w:txbxContent><w:p><w:pPr><w:pStyle w:val="TableText"/><w:spacing w:before="0" w:after="0"/><w:jc w:val="{side}"/></w:pPr><w:r><w:t>{}</w:t></w:r></w:p></w:txbxContent></wps:txbx>"#,
            escape(text)
        );
        self.add(corner, size, &format!("{RECTANGLE}<a:noFill/>{NO_LINE}"), &text);
    }
}
