//! The workbook behind a chart, which Word opens for "Edit Data".

use crate::office::{OFFICE, Package, RELATIONS, Relationships, SCHEMAS, escape};

pub const SHEET: &str = "Data";
/// The least that a style sheet holds.
const STYLES: &str = r#"<fonts><font><sz val="11"/><name val="Calibri"/></font></fonts>
<fills><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
<borders><border/></borders><cellStyleXfs><xf/></cellStyleXfs><cellXfs><xf xfId="0"/></cellXfs>
<cellStyles><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>"#;

/// The name is in B1, and the labels and values are in columns A and B below it.
pub fn workbook(name: &str, rows: &[(String, f64)]) -> Vec<u8> {
    let text = |cell: String, text: &str| {
        // To Excel, `_x0041_` is a letter's code.
        let text = escape(text).replace("_x", "_x005F_x");
        format!(r#"<c r="{cell}" t="inlineStr"><is><t>{text}</t></is></c>"#)
    };
    let mut cells = format!(r#"<row r="1">{}</row>"#, text("B1".into(), name));
    for (row, (label, value)) in (2..).zip(rows) {
        let label = text(format!("A{row}"), label);
        cells += &format!(r#"<row r="{row}">{label}<c r="B{row}"><v>{value}</v></c></row>"#);
    }
    let (mut package, mut root, mut sheets) = <(Package, Relationships, Relationships)>::default();
    let (book, main) = ("xl/workbook.xml", format!("{SCHEMAS}/spreadsheetml/2006/main"));
    let id = sheets.add("worksheet", "worksheets/sheet1.xml");
    package.add(
        book,
        &format!("{OFFICE}.spreadsheetml.sheet.main+xml"),
        &format!(
            r#"<workbook xmlns="{main}" xmlns:r="{RELATIONS}"><sheets><sheet name="{SHEET}" sheetId="1" r:id="{id}"/></sheets></workbook>"#
        ),
    );
    package.add(
        "xl/worksheets/sheet1.xml",
        &format!("{OFFICE}.spreadsheetml.worksheet+xml"),
        &format!(
            r#"<worksheet xmlns="{main}"><cols><col min="1" max="2" width="30" customWidth="1"/></cols><sheetData>{cells}</sheetData></worksheet>"#
        ),
    );
    let styles = format!(r#"<styleSheet xmlns="{main}">{STYLES}</styleSheet>"#);
    package.add("xl/styles.xml", &format!("{OFFICE}.spreadsheetml.styles+xml"), &styles);
    sheets.add("styles", "styles.xml");
    package.add_theme("xl", &mut sheets);
    package.relate(book, sheets);
    root.add("officeDocument", book);
    package.relate("", root);
    package.finish()
}
