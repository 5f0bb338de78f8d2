//! PDF, DOCX, HTML and Markdown files, sound and damaged. All are invented.

use crate::common::*;
use serde_json::Value;
use std::io::Write;

const FERRY: &str = "How many passengers has the Tarnvik ferry carried?";
const PICTURE: &str = "q 500 0 0 700 50 50 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q";

/// One content stream a page.
pub fn pdf(pages: &[String], trailer: &str) -> Vec<u8> {
    let kids: Vec<_> = (0..pages.len()).map(|at| format!("{} 0 R", 5 + 2 * at)).collect();
    let mut objects = vec![
        "<</Type/Catalog/Pages 2 0 R>>".into(),
        format!("<</Type/Pages/Count {}/Kids[{}]>>", pages.len(), kids.join(" ")),
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding<</Differences[1/fi/uniE001]>>>>"
            .into(),
        format!("<</Filter/Standard/V 1/R 2/P -4/O<{0}>/U<{0}>>>", "ab".repeat(32)),
    ];
    for content in pages {
        let next = objects.len() + 2;
        objects.push(format!(
            "<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<</F 3 0 R>>>>/Contents {next} 0 R>>"
        ));
        objects.push(format!("<</Length {}>>\nstream\n{content}\nendstream", content.len()));
    }
    let (mut file, size) = (String::from("%PDF-1.4\n"), objects.len() + 1);
    let mut table = format!("xref\n0 {size}\n0000000000 65535 f \n");
    for (number, object) in (1..).zip(objects) {
        table += &format!("{:010} 00000 n \n", file.len());
        file += &format!("{number} 0 obj\n{object}\nendobj\n");
    }
    let start = file.len();
    format!(
        "{file}{table}trailer\n<</Size {size}/Root 1 0 R{trailer}>>\nstartxref\n{start}\n%%EOF\n"
    )
    .into()
}

/// Each piece of text with its x, y and size.
pub fn page(pieces: &[(u32, u32, u32, &str)]) -> String {
    let show = |(x, y, size, text): &(u32, u32, u32, &str)| {
        format!("BT /F {size} Tf {x} {y} Td ({text}) Tj ET")
    };
    pieces.iter().map(show).collect::<Vec<_>>().join("\n")
}

/// Its two columns are drawn line by line, across the gutter.
fn report() -> Vec<String> {
    let first = page(&[
        (72, 760, 9, "Harbour Board Bulletin"),
        (72, 700, 18, "A Year of Crossings"),
        (72, 660, 10, r"The board bought its \001rst battery ship"),
        (260, 660, 10, "quays were rebuilt over the winter"),
        (72, 648, 10, "last spring, after a long public consul-"),
        (260, 648, 10, "months, and the old diesel tanks were"),
        (72, 636, 10, "tation in the town. Both of the old"),
        (260, 636, 10, "taken away by barge before the new"),
        (300, 40, 9, "1"),
    ]);
    let second = page(&[
        (72, 760, 9, "Harbour Board Bulletin"),
        (72, 700, 10, "season began."),
        (72, 670, 13, "Traffic"),
        (72, 650, 10, "The Tarnvik ferry carried 4,200 passengers in March."),
        (300, 620, 10, "2030"),
        (400, 620, 10, "2031"),
        (72, 608, 10, "Bicycles"),
        (300, 608, 10, "310"),
        (400, 608, 10, "455"),
        (300, 40, 9, "2"),
    ]);
    vec![first, second]
}

fn zip(entries: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, content) in entries {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/fixtures/documents/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// The result of a run over one file with no suffix, and the text that was stored.
fn read(content: &[u8]) -> (Value, String) {
    let scratch = Scratch::new();
    scratch.write("corpus/file", content);
    let result = scratch.ask(FERRY, &[]).exits(0).json();
    scratch.inquest(&["verify"]).exits(0);
    (result, scratch.one("SELECT text FROM claims JOIN texts USING (sha256)"))
}

#[test]
fn a_pdf_reads_down_its_columns_and_over_its_pages() {
    let (result, stored) = read(&pdf(&report(), ""));
    let expected = [
        "A Year of Crossings",
        "The board bought its first battery ship last spring, after a long public consultation in \
         the town. Both of the old quays were rebuilt over the winter months, and the old diesel \
         tanks were taken away by barge before the new season began.",
        "Traffic",
        "The Tarnvik ferry carried 4,200 passengers in March.",
        "Bicycles — 2030: 310; 2031: 455.",
    ];
    assert_eq!(stored, expected.join("\n\n"));
    assert_eq!(claims(&result, "support")[0]["page"], 2);
    assert_eq!(result["sources"][0]["title"], "A Year of Crossings");
}

#[test]
fn what_cannot_be_read_is_listed_with_its_cause_and_costs_nothing_else() {
    let garbled = page(&[(72, 500, 10, &r"\002".repeat(40))]);
    let mixed = [report(), vec![PICTURE.into(), PICTURE.into(), garbled]].concat();
    let whole = pdf(&report(), "");
    let deep = "<a>".repeat(300) + &"</a>".repeat(300);
    let names: Vec<_> = (0..10_001).map(|number| number.to_string()).collect();
    let many: Vec<_> =
        names.iter().map(|name| (&**name, "")).chain([("word/document.xml", "")]).collect();
    let files = [
        ("mixed.pdf", pdf(&mixed, ""), "pages 3-4"),
        ("mixed.pdf", pdf(&mixed, ""), "garbled"),
        ("scan.pdf", pdf(&[PICTURE.into()], ""), "OCR"),
        ("locked.pdf", pdf(&report(), "/Encrypt 4 0 R/ID[<00><00>]"), "encrypted"),
        ("cut.pdf", whole[..whole.len() * 2 / 3].into(), "cut short"),
        ("noise.pdf", b"%PDF-1.7\n\x01\x02\n%%EOF".into(), "new copy"),
        ("bomb.docx", zip(&[("word/document.xml", &" ".repeat(40 << 20))]), "expands past"),
        ("deep.docx", zip(&[("word/document.xml", &deep)]), "nests deeper"),
        ("many.docx", zip(&many), "entries"),
        ("cut.docx", zip(&[("word/document.xml", "<a/>")])[..40].into(), "damaged"),
        ("photos.zip", zip(&[("a.png", "\0\0\0")]), "photos.zip/a.png"),
        ("old.doc", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0".into(), "save it as DOCX"),
        ("deep.html", format!("<html>{}", "<div>".repeat(100_000)).into(), "nests deeper"),
        ("app.html", b"<html><script>draw()</script></html>".into(), "no text"),
    ];
    let scratch = Scratch::new();
    files.iter().for_each(|(name, content, _)| scratch.write(&format!("corpus/{name}"), content));
    let listed = scratch.inquest(&["index", "corpus"]).exits(0).out;
    for (name, _, cause) in &files {
        let is_listed = listed.lines().any(|line| line.contains(name) && line.contains(cause));
        assert!(is_listed, "{name} with `{cause}` is not in:\n{listed}");
    }
    assert_quoted(&scratch.ask(FERRY, &[]).exits(0).json(), "support", "mixed.pdf");
}

#[test]
fn a_docx_reads_with_its_changes_accepted() {
    let paragraph = |text: &str| format!("<w:p><w:r><w:t>{text}</w:t></w:r></w:p>");
    let cell =
        |format: &str, text| format!("<w:tc><w:tcPr>{format}</w:tcPr>{}</w:tc>", paragraph(text));
    let rows = [
        [cell("", "Route"), cell("", "Ship"), cell("", "Trips")].concat(),
        [cell("", "North"), cell(r#"<w:vMerge w:val="restart"/>"#, "Tern"), cell("", "12")]
            .concat(),
        [cell("", "South"), cell("<w:vMerge/>", ""), cell("", "9")].concat(),
    ];
    let body = format!(
        r#"<w:document xmlns:w="w"><w:body>
        <w:p><w:pPr><w:pStyle w:val="Titre1"/></w:pPr><w:r><w:t>Traffic</w:t></w:r></w:p>
        <w:p><w:r><w:t>The Tarnvik ferry carried </w:t></w:r><w:del><w:r><w:t>900</w:t></w:r></w:del>
        <w:ins><w:r><w:t>4,200</w:t></w:r></w:ins><w:r><w:t> passengers in March.</w:t></w:r></w:p>
        <w:p><w:pPr><w:numPr/></w:pPr><w:r><w:t>Tea &amp; buns</w:t></w:r></w:p>
        <w:tbl><w:tr>{}</w:tr></w:tbl></w:body></w:document>"#,
        rows.join("</w:tr><w:tr>")
    );
    let (result, stored) = read(&zip(&[
        ("word/document.xml", &body),
        (
            "word/styles.xml",
            r#"<w:styles xmlns:w="w"><w:style w:styleId="Titre1"><w:name w:val="heading 1"/></w:style></w:styles>"#,
        ),
        (
            "word/footnotes.xml",
            &format!("<w:footnotes xmlns:w='w'>{}</w:footnotes>", paragraph("By the purser.")),
        ),
        (
            "docProps/core.xml",
            "<c xmlns:dc='dc' xmlns:d='d'><dc:title>Log</dc:title><d:created>2031-04-02T08:00:00Z</d:created></c>",
        ),
    ]));
    let expected = [
        "Traffic",
        "The Tarnvik ferry carried 4,200 passengers in March.",
        "- Tea & buns",
        "Route: North — Ship: Tern; Trips: 12.",
        "Route: South — Ship: Tern; Trips: 9.",
        "Footnotes",
        "By the purser.",
    ];
    assert_eq!(stored, expected.join("\n\n"));
    assert_eq!(result["sources"][0]["title"], "Log");
    assert_eq!(result["sources"][0]["published"], Value::Null);
}

#[test]
fn a_saved_page_gives_its_article_and_its_description() {
    let (result, stored) = read(&fixture("ferry.html"));
    assert_has(&stored, "Ticket: Adult — Fare 2030: €4; Fare 2031: €5.");
    assert_has(&stored, "Ticket: Child — Fare 2030: free; Fare 2031: free.");
    assert!(!["Sport", "goat", "Subscribe"].iter().any(|it| stored.contains(it)), "{stored}");
    let source = &result["sources"][0];
    assert_eq!(source["title"], "Ferry goes electric");
    assert_eq!(source["published"], "2031-04-02");
    assert_eq!(source["url"], "https://courier.example/ferry");
    assert_eq!(source["doi"], "10.5555/ferry.1");
    assert_has(text(&result["report"]), "Tarnvik Courier");
}

#[test]
fn a_markdown_table_keeps_its_labels() {
    let (_, stored) = read(&fixture("ferry.md"));
    assert_has(
        &stored,
        "Ticket: Adult — 2030: €4; 2031: €5.\n\nTicket: Car | van — 2030: €9; 2031: €11.",
    );
}
