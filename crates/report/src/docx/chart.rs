//! A bar chart in DrawingML, which Word draws and can edit.

use super::workbook::{SHEET, workbook};
use crate::blocks::{Bar, Chart};
use crate::office::{OFFICE, Package, RELATIONS, Relationships, escape};
use inquest_common::regex;

const DRAWING: &str = "http://schemas.openxmlformats.org/drawingml/2006/main";
const CHART: &str = "http://schemas.openxmlformats.org/drawingml/2006/chart";
/// Sizes in DrawingML's unit. The greatest height fits a page that lies on its side.
const CENTIMETRE: usize = 360_000;
const WIDTH: usize = 16 * CENTIMETRE;
const MAX_HEIGHT: usize = 16 * CENTIMETRE;
const BLUE: &str = "1F5FA8";
const SHOWS_VALUE: &str = r#"<c:dLblPos val="outEnd"/><c:showLegendKey val="0"/><c:showVal val="1"/><c:showCatName val="0"/><c:showSerName val="0"/><c:showPercent val="0"/><c:showBubbleSize val="0"/>"#;

/// The run that places a chart in the text.
pub fn drawing(number: usize, id: &str, Chart { title, bars }: &Chart) -> String {
    let height = (2 * CENTIMETRE + bars.len() * CENTIMETRE * 2 / 3).min(MAX_HEIGHT);
    let values = bars.iter().map(|bar| format!("{}: {}{}", bar.label, bar.text, bar.note()));
    let description = escape(&format!("{title}. {}", Vec::from_iter(values).join("; ")));
    format!(
        r#"<w:r><w:drawing><wp:inline distT="0" distB="0" distL="0" distR="0"><wp:extent cx="{WIDTH}" cy="{height}"/>
        <wp:docPr id="{number}" name="Chart {number}" descr="{description}"/><wp:cNvGraphicFramePr/>
        <a:graphic xmlns:a="{DRAWING}"><a:graphicData uri="{CHART}"><c:chart xmlns:c="{CHART}" r:id="{id}"/></a:graphicData></a:graphic>
        </wp:inline></w:drawing></w:r>"#
    )
}

/// Adds the chart and its workbook. Returns the chart's path from the document.
pub fn add(package: &mut Package, number: usize, chart: &Chart) -> String {
    let row = |bar: &Bar| (format!("{}{}", bar.label, bar.note()), bar.value);
    let rows = Vec::from_iter(chart.bars.iter().map(row));
    let (path, data) =
        (format!("charts/chart{number}.xml"), format!("embeddings/data{number}.xlsx"));
    let mut relationships = Relationships::default();
    let id = relationships.add("package", &format!("../{data}"));
    let (part, xml) = (format!("word/{path}"), chart_space(chart, &rows, &id));
    package.add(&part, &format!("{OFFICE}.drawingml.chart+xml"), &xml);
    package.relate(&part, relationships);
    let (data, book) = (format!("word/{data}"), workbook(&chart.title, &rows));
    package.add_bytes(&data, &format!("{OFFICE}.spreadsheetml.sheet"), book);
    path
}

fn chart_space(chart: &Chart, rows: &[(String, f64)], workbook: &str) -> String {
    let (title, series) = (escape(&chart.title), series(chart, rows));
    // Left to itself, Word starts the axis near the least value, which exaggerates differences.
    let zero = match chart.extent() {
        (low, _) if low >= 0.0 => r#"<c:min val="0"/>"#,
        (_, high) if high <= 0.0 => r#"<c:max val="0"/>"#,
        _ => "",
    };
    let ticks =
        r#"<c:majorTickMark val="none"/><c:minorTickMark val="none"/><c:tickLblPos val="low"/>"#;
    let line = fill("5D6572");
    format!(
        r#"<c:chartSpace xmlns:c="{CHART}" xmlns:a="{DRAWING}" xmlns:r="{RELATIONS}"><c:roundedCorners val="0"/><c:chart>
        <c:title><c:tx><c:rich><a:bodyPr/><a:p><a:r><a:rPr lang="en-GB" sz="1100" b="1"/><a:t>{title}</a:t></a:r></a:p></c:rich></c:tx><c:overlay val="0"/></c:title>
        <c:autoTitleDeleted val="0"/><c:plotArea><c:layout/>
        <c:barChart><c:barDir val="bar"/><c:grouping val="clustered"/><c:varyColors val="0"/>{series}
        <c:gapWidth val="40"/><c:axId val="1"/><c:axId val="2"/></c:barChart>
        <c:catAx><c:axId val="1"/><c:scaling><c:orientation val="maxMin"/></c:scaling><c:delete val="0"/><c:axPos val="l"/>{ticks}
        <c:spPr><a:ln w="9525">{line}</a:ln></c:spPr><c:crossAx val="2"/><c:crosses val="autoZero"/><c:auto val="0"/><c:tickLblSkip val="1"/></c:catAx>
        <c:valAx><c:axId val="2"/><c:scaling><c:orientation val="minMax"/>{zero}</c:scaling><c:delete val="1"/><c:axPos val="t"/>{ticks}
        <c:crossAx val="1"/><c:crosses val="autoZero"/><c:crossBetween val="between"/></c:valAx>
        <c:spPr><a:noFill/></c:spPr></c:plotArea><c:plotVisOnly val="1"/></c:chart>
        <c:spPr><a:noFill/><a:ln><a:noFill/></a:ln></c:spPr>
        <c:txPr><a:bodyPr/><a:p><a:pPr><a:defRPr sz="900"><a:latin typeface="Calibri"/></a:defRPr></a:pPr></a:p></c:txPr>
        <c:externalData r:id="{workbook}"><c:autoUpdate val="0"/></c:externalData></c:chartSpace>"#
    )
}

fn series(Chart { title, bars }: &Chart, rows: &[(String, f64)]) -> String {
    let [mut colours, mut labels, mut names, mut values] = <[String; 4]>::default();
    for (at, (bar, (name, value))) in bars.iter().zip(rows).enumerate() {
        let (colour, format) = (fill(colour(bar)), escape(&number_format(bar)));
        colours += &format!(
            r#"<c:dPt><c:idx val="{at}"/><c:invertIfNegative val="0"/><c:spPr>{colour}</c:spPr></c:dPt>"#
        );
        labels += &format!(
            r#"<c:dLbl><c:idx val="{at}"/><c:numFmt formatCode="{format}" sourceLinked="0"/><c:spPr><a:noFill/></c:spPr>{SHOWS_VALUE}</c:dLbl>"#
        );
        names += &format!(r#"<c:pt idx="{at}"><c:v>{}</c:v></c:pt>"#, escape(name));
        values += &format!(r#"<c:pt idx="{at}"><c:v>{value}</c:v></c:pt>"#);
    }
    let (title, blue, count, last) = (escape(title), fill(BLUE), rows.len(), rows.len() + 1);
    format!(
        r#"<c:ser><c:idx val="0"/><c:order val="0"/>
        <c:tx><c:strRef><c:f>{SHEET}!$B$1</c:f><c:strCache><c:ptCount val="1"/><c:pt idx="0"><c:v>{title}</c:v></c:pt></c:strCache></c:strRef></c:tx>
        <c:spPr>{blue}</c:spPr><c:invertIfNegative val="0"/>{colours}<c:dLbls>{labels}{SHOWS_VALUE}</c:dLbls>
        <c:cat><c:strRef><c:f>{SHEET}!$A$2:$A${last}</c:f><c:strCache><c:ptCount val="{count}"/>{names}</c:strCache></c:strRef></c:cat>
        <c:val><c:numRef><c:f>{SHEET}!$B$2:$B${last}</c:f><c:numCache><c:formatCode>General</c:formatCode><c:ptCount val="{count}"/>{values}</c:numCache></c:numRef></c:val>
        </c:ser>"#
    )
}

/// The colours of the HTML report, where a forecast is the paler.
fn colour(bar: &Bar) -> &'static str {
    let [result, forecast] = match () {
        () if bar.disputed => ["92560A", "D9C4A9"],
        () if bar.value < 0.0 => ["B3261E", "E4B3B0"],
        () => [BLUE, "B1C7E1"],
    };
    if bar.forecast { forecast } else { result }
}

fn fill(colour: &str) -> String {
    format!(r#"<a:solidFill><a:srgbClr val="{colour}"/></a:solidFill>"#)
}

/// A format that prints the value as the report does, so that a label follows an edit of the data:
/// `"$"#,##0.0,,," billion"`.
fn number_format(bar: &Bar) -> String {
    let literal = |text: &str| match text.replace('"', "'") {
        text if text.is_empty() => text,
        text => format!("\"{text}\""),
    };
    let pattern = regex!(r"\A-?([^0-9-]*)([0-9][0-9,]*(?:\.([0-9]+))?)([^0-9]*)\z");
    let derived = pattern.captures(&bar.text).and_then(|parts| {
        let shown: f64 = parts[2].replace(',', "").parse().ok()?;
        let decimals = parts.get(3).map_or(0, |it| it.len());
        let half = 0.5001 / 10f64.powi(decimals as i32);
        let fits = |thousands: &usize| {
            (bar.value.abs() / 1000f64.powi(*thousands as i32) - shown).abs() <= half
        };
        let scale = ",".repeat((0..=4).find(fits)?);
        let point = if decimals == 0 { "" } else { "." };
        let (before, after, places) =
            (literal(&parts[1]), literal(&parts[4]), "0".repeat(decimals));
        Some(format!("{before}#,##0{point}{places}{scale}{after}"))
    });
    derived.unwrap_or_else(|| format!("{0};{0}", literal(&bar.text)))
}
