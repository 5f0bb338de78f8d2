//! Workbooks and CSV files of figures. All content is invented.

use inquest_document::Document;
use inquest_formats::Contents;
use std::io::{Cursor, Write};

fn zip(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(content.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// Cells are parted by bars. A number may have a format after `@`, and rich text starts with `<`.
fn xlsx(rows: &str, merges: &[&str]) -> Vec<u8> {
    let (mut sheet, mut formats, mut styles) = (String::new(), String::new(), String::new());
    let mut count = 0;
    for row in rows.lines() {
        sheet += "<row>";
        for cell in row.split('|') {
            sheet += &match cell.split_once('@') {
                Some((number, code)) => {
                    count += 1;
                    let (id, code) =
                        (200 + count, html_escape::encode_double_quoted_attribute(code));
                    formats += &format!(r#"<numFmt numFmtId="{id}" formatCode="{code}"/>"#);
                    styles += &format!(r#"<xf numFmtId="{id}"/>"#);
                    format!(r#"<c s="{count}"><v>{number}</v></c>"#)
                }
                None if cell.starts_with('<') => format!(r#"<c t="inlineStr"><is>{cell}</is></c>"#),
                None => format!(r#"<c t="inlineStr"><is><t>{cell}</t></is></c>"#),
            };
        }
        sheet += "</row>";
    }
    let merges = String::from_iter(merges.iter().map(|it| format!(r#"<mergeCell ref="{it}"/>"#)));
    let link = |kind: &str, target: &str| {
        let kind =
            format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
        format!(
            r#"<Relationships><Relationship Id="a" Target="{target}" Type="{kind}"/></Relationships>"#
        )
    };
    zip(&[
        ("_rels/.rels", &link("officeDocument", "xl/workbook.xml")),
        ("xl/_rels/workbook.xml.rels", &link("worksheet", "worksheets/one.xml")),
        (
            "xl/workbook.xml",
            r#"<workbook><sheets><sheet name="Sheet1" r:id="a"/></sheets></workbook>"#,
        ),
        (
            "xl/styles.xml",
            &format!(
                r#"<styleSheet><numFmts>{formats}</numFmts><cellXfs><xf numFmtId="0"/>{styles}</cellXfs></styleSheet>"#
            ),
        ),
        (
            "xl/worksheets/one.xml",
            &format!(
                "<worksheet><sheetData>{sheet}</sheetData><mergeCells>{merges}</mergeCells></worksheet>"
            ),
        ),
    ])
}

fn read(file: &[u8]) -> Contents {
    inquest_formats::bytes(file, "file").unwrap()
}

fn document(file: &[u8]) -> Document {
    let mut contents = read(file);
    assert!(contents.documents.len() == 1 && contents.skipped.is_empty(), "{contents:?}");
    contents.documents.remove(0)
}

/// Each value as `row / column = text`.
fn cells(file: &[u8]) -> Vec<String> {
    let document = document(file);
    let mut cells = Vec::new();
    for table in &document.structure.tables {
        for (row, cell) in
            table.rows.iter().flat_map(|row| row.cells.iter().map(move |it| (row, it)))
        {
            let (row, column) = (row.path.join(" "), table.columns[cell.column].path.join(" "));
            cells.push(format!("{row} / {column} = {}", cell.span.of(&document.text)));
        }
    }
    cells
}

/// The same layout as a workbook and as CSV.
#[track_caller]
fn assert_cells(rows: &str, wanted: &[&str]) {
    for file in [xlsx(rows, &[]), rows.replace('|', ",").into_bytes()] {
        let cells = cells(&file);
        assert!(wanted.iter().all(|it| cells.iter().any(|cell| cell == it)), "{cells:#?}");
    }
}

#[test]
fn numbers_read_as_they_are_shown_unless_that_changes_their_meaning() {
    for (cell, shown) in [
        ("0.085@0.0%", "8.5%"),
        ("0.08512@0.0%", "8.5%"),
        ("0.085@0%", "8.5%"),
        ("0.996@0%", "99.6%"),
        ("0.049@0.00", "0.049"),
        ("0.0004@0.00", "0.0004"),
        ("1.004@0.00", "1.004"),
        ("2.5@0", "2.5"),
        ("1234.567@#,##0", "1,235"),
        ("-1234.5@#,##0.00;(#,##0.00)", "(1,234.50)"),
        ("-12@0;[Red]0", "-12"),
        ("1200@_(\"$\"* #,##0_)", "$1,200"),
        ("1200@[$€-407]#,##0", "€1,200"),
        ("1234567@#,##0,", "1,235 thousand"),
        ("1234567@0.0,,\"M\"", "1.2M"),
        ("42@00000", "00042"),
        ("42@;;;", "42"),
        ("45292@dd/mm/yy", "2024-01-01"),
        ("45292@mmm-yy", "January 2024"),
    ] {
        let text = document(&xlsx(&format!("Farm|Value|Size\nHill|{cell}|7\nVale|3|8"), &[])).text;
        assert!(text.contains(&format!("Value: {shown};")), "{cell}: {text}");
    }
}

#[test]
fn a_format_never_spoils_a_records_year_or_identifier() {
    let record =
        document(&xlsx("Title|Year|PMID|Text\nBeans|2024@#,##0|12345678@#,##0|0.085@0.0%", &[]));
    assert_eq!(record.meta.published.as_deref(), Some("2024"));
    assert_eq!((record.meta.pmid.as_deref(), &*record.text), (Some("12345678"), "8.5%"));
}

#[test]
fn raised_text_stays_apart_and_struck_text_goes() {
    let run = |format: &str, text: &str| format!("<r><rPr>{format}</rPr><t>{text}</t></r>");
    let raised = run("", "4,200") + &run(r#"<vertAlign val="superscript"/>"#, "12");
    let struck = run("<strike/>", "90") + &run(r#"<strike val="0"/>"#, "95");
    let text = document(&xlsx(&format!("Farm|Trees|Hives\nHill|{raised}|{struck}"), &[])).text;
    assert!(text.contains("4,200¹²") && text.contains("Hives: 95"), "{text}");
}

#[test]
fn an_old_workbook_keeps_raised_text_apart_and_drops_struck_text() {
    let words = |all: &[u16]| Vec::from_iter(all.iter().flat_map(|it| it.to_le_bytes()));
    let record = |kind, data: &[u8]| [&words(&[kind, data.len() as u16]), data].concat();
    let start = |kind| record(0x809, &words(&[0x600, kind, 0, 0, 0, 0, 0, 0]));
    let font = |flags, script| record(0x31, &words(&[200, flags, 0, 400, script, 0, 0, 0]));
    let plain = |text: &str| [&words(&[text.len() as u16])[..], &[0], text.as_bytes()].concat();
    let strings = ["Farm", "Trees", "Hives", "Hill"].map(plain).concat();
    // The fifth string breaks off at the record's end, and goes on in wide letters.
    let table = [&words(&[6, 0, 6, 0])[..], &strings, b"\x07\0\x08\x01\x004,2"].concat();
    let rest = b"\x010\x000\x001\x002\0\x05\0\x01\0\x04\0\x08\x02\x009095\0\0\x02\0\x02\0\0\0";
    let globals = |sheet_at: u16| {
        let sheet = record(0x85, &[&words(&[sheet_at, 0, 0])[..], b"\x01\0A"].concat());
        let formats = [font(0, 0), font(0, 1), font(8, 0), record(0xe0, &[0; 20])].concat();
        let end = [record(0xfc, &table), record(0x3c, rest), record(0x0a, &[])].concat();
        [start(5), formats, sheet, end].concat()
    };
    let cells = (0..6).flat_map(|at| record(0xfd, &words(&[at / 3, at % 3, 0, at, 0])));
    let stream = [globals(globals(0).len() as u16), start(16), cells.collect(), record(0x0a, &[])];
    let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
    file.create_stream("Workbook").unwrap().write_all(&stream.concat()).unwrap();
    let text = document(&file.into_inner().into_inner()).text;
    assert!(text.contains("4,200¹²") && text.contains("Hives: 95"), "{text}");
}

#[test]
fn stacked_tables_keep_their_own_headers() {
    let first = "Depot|Sales 2030|Sales 2031\nAsh|120|135\nBirch|98|101\n";
    for between in ["\n", "\nHeadcount\n", "\n\nHeadcount\n\n", "Headcount\n", ""] {
        let rows = format!("{first}{between}Site|Staff|Vans\nCedar|38|4\nElm|12|2");
        assert_cells(&rows, &["Birch / Sales 2031 = 101", "Cedar / Staff = 38"]);
    }
    assert_cells(&format!("{first}\nSite|Staff\nCedar|38"), &["Cedar / Staff = 38"]);
    assert_cells(&format!("{first}\n|2028|2029|2030\nCedar|3|4|5"), &["Cedar / 2030 = 5"]);
}

#[test]
fn blank_rows_and_words_among_the_figures_do_not_end_a_table() {
    let rows = "Item|2030|2031\n\nSales|120|135\n\nCosts:\nRent|9|10\nFuel|n/a|n/a\nVans|sold|sold\nWages|50|52";
    let cells = cells(&xlsx(rows, &[]));
    assert!(cells.contains(&"Sales / 2030 = 120".into()), "{cells:?}");
    assert!(cells.iter().any(|it| it.ends_with("Wages / 2031 = 52")), "{cells:?}");
}

#[test]
fn a_list_of_names_and_values_has_no_header() {
    let text = document(&xlsx("Owner|Ada\nStaff|38\nTown|Ash", &[])).text;
    assert_eq!(text, "Owner: Ada\n\nStaff: 38\n\nTown: Ash");
}

#[test]
fn tables_side_by_side_keep_their_own_rows() {
    let rows = "Depot|Sales||Site|Staff\nAsh|120||Cedar|38\nBirch|98||Elm|12\n|||Fir|7";
    assert_cells(rows, &["Ash / Sales = 120", "Cedar / Staff = 38", "Fir / Staff = 7"]);
    let spaced = "Depot||2030||2031\nAsh||120||135\nBirch||98||101";
    assert_cells(spaced, &["Ash / 2031 = 135"]);
}

#[test]
fn a_group_of_columns_keeps_its_label_merged_or_not() {
    let rows = "Product|2030||2031|\n|Q1|Q2|Q1|Q2\nKettles|410|455|530|575\nPans|1|2|3|4";
    assert_cells(rows, &["Kettles / 2030 Q2 = 455", "Kettles / 2031 Q2 = 575"]);
    assert_eq!(cells(&xlsx(rows, &["A1:A2", "B1:C1", "D1:E1"])), cells(&xlsx(rows, &[])));
}

#[test]
fn a_note_above_a_table_gives_its_scale() {
    let rows =
        "Tarnvik Ferries\n(in millions of dollars)\n\n|2030|2031\nRevenue|120|135\nCosts|90|95";
    let document = document(&xlsx(rows, &["A1:C1"]));
    assert_eq!(document.meta.title, "Tarnvik Ferries");
    assert_eq!(document.structure.tables[0].scale, Some(1e6));
}

#[test]
fn a_header_is_found_under_many_rows_or_else_reported() {
    let notes = |count| String::from_iter((0..count).map(|at| format!("Export note {at}\n")));
    let records = "Title,Abstract\nBeans,They grew.\nPeas,They did not.\n";
    for count in [35, 100, 900] {
        let contents = read((notes(count) + records).as_bytes());
        assert_eq!(contents.documents.len(), 2, "{count}");
        assert!(contents.skipped[0].contains("outside any record"));
        assert_cells(&(notes(count) + "Farm|2030|2031\nHill|4|5\nVale|6|7"), &["Vale / 2031 = 7"]);
    }
    let contents = read((notes(1500) + records).as_bytes());
    assert!(contents.skipped[0].starts_with("line 1501: a table starts here"), "{contents:?}");
}

#[test]
fn a_report_that_ends_in_a_table_keeps_its_sentences() {
    let report = "The farm sold 4,200 sacks in the spring, and more after it.\n".repeat(40);
    let contents = read(format!("{report}Farm,Beans,Peas\nHill,4,5\nVale,6,7\n").as_bytes());
    assert!(contents.documents[0].text.starts_with(&report));
    assert!(contents.skipped[0].starts_with("line 41: a table starts here"));
}

#[test]
fn an_opendocument_sheet_has_its_formats_merges_and_repeats() {
    let text = |text: &str| format!("<t:table-cell><p>{text}</p></t:table-cell>");
    let content = format!(
        r#"<d><t:table t:name="Sheet1"><t:table-row>{}<t:table-cell t:number-columns-spanned="2"><p>Churn</p></t:table-cell>
        </t:table-row><t:table-row><t:table-cell/>{}{}</t:table-row><t:table-row>{}
        <t:table-cell o:value="0.085" t:number-columns-repeated="2"><o:annotation><p>Check</p></o:annotation><p>8,5 %</p></t:table-cell>
        </t:table-row><t:table-row t:number-rows-repeated="1048000"><t:table-cell t:number-columns-repeated="16384"/></t:table-row></t:table></d>"#,
        text("Firm"),
        text("2030"),
        text("2031"),
        text("Ash &amp; Co")
    );
    let file = zip(&[
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("content.xml", &content),
    ]);
    assert_eq!(cells(&file), ["Ash & Co / Churn 2030 = 8.5%", "Ash & Co / Churn 2031 = 8.5%"]);
}

#[test]
fn an_old_workbook_has_its_formats_and_merges() {
    let cells = cells(include_bytes!("../../fuzz/seeds/xls/churn.xls"));
    assert_eq!(cells[..2], ["Ash / Churn 2030 = 8.5%", "Ash / Churn 2031 = 7.25%"]);
    assert_eq!(cells[2], "Ash / Sales = €1,200");
}
