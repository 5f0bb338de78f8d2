//! Targets: the readers of files. Those of PDF layout and of services stand beside their code.

use inquest_formats::Contents;
use inquest_fuzz::{assert_sound, run};
use std::io::{Cursor, Write};

fn check(file: &[u8]) {
    if let Ok(Contents { documents, skipped }) = inquest_formats::bytes(file, "file") {
        assert!(documents.len() + skipped.len() > 0, "it gave neither a document nor a reason");
        documents.iter().for_each(assert_sound);
    }
}

macro_rules! targets {
    ($($name:ident: $($fixture:literal)*;)*) => {$(
        #[test]
        fn $name() {
            run(stringify!($name), &[$(concat!("fixtures/", $fixture)),*], check);
        }
    )*};
}

targets! {
    tagged: "records/beans.ris" "records/beans.nbib" "records/beans-wos.txt" "papers/endnote.enw";
    jats: "papers/article.nxml";
    pubmed_xml: "papers/pubmed.xml";
    endnote_xml: "papers/endnote.xml";
    bibtex: "records/beans.bib";
    delimited: "records/beans.csv" "records/beans.tsv" "records/yields.csv";
    json: "records/beans.json";
    jsonl: "records/beans.jsonl" "harbour/news.jsonl";
    html: "documents/ferry.html";
    rtf: ;
    mail: ;
    plain_text: "documents/ferry.md";
    markup: ;
    xls: ;
    archives: "records/beans.xlsx";
}

#[test]
fn encodings() {
    use encoding_rs::{ISO_2022_JP, MACINTOSH, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};
    run("encodings", &["fixtures/records/beans.csv"], |input| {
        let text = String::from_utf8_lossy(input);
        for encoding in [WINDOWS_1252, WINDOWS_1251, MACINTOSH, SHIFT_JIS, ISO_2022_JP] {
            check(&encoding.encode(&text).0);
        }
        let wide = Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
        [&wide, &[b"\xff\xfe", &wide[..]].concat(), &[b"\xfe\xff", input].concat()]
            .into_iter()
            .for_each(|file| check(file));
    });
}

fn zipped(parts: &[(&str, &[u8])]) -> Vec<u8> {
    let stored =
        zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        archive.start_file(*name, stored).unwrap();
        archive.write_all(content).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// An input stands for each part that is read.
#[test]
fn docx() {
    let parts = ["word/document.xml", "word/styles.xml", "word/footnotes.xml", "docProps/core.xml"];
    run("docx", &[], |xml| check(&zipped(&parts.map(|name| (name, xml)))));
}

#[test]
fn pptx() {
    let parts = [
        "ppt/presentation.xml",
        "ppt/_rels/presentation.xml.rels",
        "ppt/slide.xml",
        "ppt/_rels/slide.xml.rels",
        "ppt/chart.xml",
    ];
    run("pptx", &[], |xml| check(&zipped(&parts.map(|name| (name, xml)))));
}

#[test]
fn odf() {
    let kind = ("mimetype", &b"application/vnd.oasis.opendocument.text"[..]);
    run("odf", &[], |xml| check(&zipped(&[kind, ("content.xml", xml), ("meta.xml", xml)])));
}

#[test]
fn ods() {
    let kind = ("mimetype", &b"application/vnd.oasis.opendocument.spreadsheet"[..]);
    run("ods", &[], |xml| check(&zipped(&[kind, ("content.xml", xml)])));
}

#[test]
fn epub() {
    let parts = ["META-INF/container.xml", "book.opf", "a b.xhtml", "a.css"];
    run("epub", &[], |xml| check(&zipped(&parts.map(|name| (name, xml)))));
}

/// An input is a sheet, in which style 1 is a date and style 2 a duration.
#[test]
fn xlsx() {
    let fixed = [
        (
            "xl/workbook.xml",
            r#"<workbook><sheets><sheet name="One" sheetId="1" r:id="a"/></sheets></workbook>"#,
        ),
        (
            "xl/_rels/workbook.xml.rels",
            r#"<Relationships><Relationship Id="a" Target="worksheets/one.xml"
            Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet"/>
            </Relationships>"#,
        ),
        (
            "_rels/.rels",
            r#"<Relationships><Relationship Id="a" Target="xl/workbook.xml"
            Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"/>
            </Relationships>"#,
        ),
        (
            "xl/styles.xml",
            r#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="46"/>
            </cellXfs></styleSheet>"#,
        ),
    ];
    let fixed = fixed.map(|(name, xml)| (name, xml.as_bytes()));
    let workbook =
        |sheet: &[u8]| zipped(&[&fixed[..], &[("xl/worksheets/one.xml", sheet)]].concat());
    let sound =
        inquest_formats::bytes(&workbook(include_bytes!("../../seeds/xlsx/records.xml")), "file")
            .unwrap();
    assert_eq!(sound.documents[0].meta.published.as_deref(), Some("2024-01-01"));
    run("xlsx", &[], |sheet| check(&workbook(sheet)));
}

/// These finds grow steeply up to a limit, so they cannot be kept as seeds.
#[test]
fn merged_cells_cannot_make_a_small_file_huge() {
    let words = "word ".repeat(2000);
    let rows = "<tr><td>Row".repeat(63);
    let page = format!("<html><table><tr><td>One<td rowspan=64 colspan=64>{words}{rows}</table>");
    let rows = "<tr><tc><tcPr><vMerge/></tcPr></tc><tc><p><t>1</t></p></tc></tr>".repeat(500);
    let body = format!("<d><tbl><tr><tc><p><t>{words}</t></p></tc><tc/></tr>{rows}</tbl></d>");
    for file in [page.into_bytes(), zipped(&[("word/document.xml", body.as_bytes())])] {
        let text = &inquest_formats::bytes(&file, "file").unwrap().documents[0].text;
        assert!(text.contains("word word") && text.len() < 40 * file.len(), "{}", text.len());
    }
}

#[test]
fn tags_that_nest_without_ends_are_refused_before_they_are_parsed() {
    for tags in ["<dd><li>", "<font>"] {
        let page = format!("<html>{}", tags.repeat(1_000_000));
        assert!(
            inquest_formats::bytes(page.as_bytes(), "file").unwrap_err().contains("nests deeper")
        );
    }
}
