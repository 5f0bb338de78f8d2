use crate::*;

const STYLES: &str = r#"<styles>
    <font-face-decls><font-face name="F1" font-family="'Symbol'"/></font-face-decls><styles>
    <style family="text" name="Up"><text-properties text-position="33% 58%"/></style>
    <style family="text" name="Cite" parent-style-name="Up"/>
    <style family="text" name="Gone"><text-properties text-line-through-style="solid"/></style>
    <style family="text" name="Hidden"><text-properties display="none"/></style>
    <style family="text" name="Greek"><text-properties font-name="F1"/></style>
    <style family="paragraph" name="Bold"><text-properties font-weight="bold"/></style>
    </styles></styles>"#;

fn odf(kind: &str, body: &str, more: &[(&str, &str)]) -> Vec<u8> {
    let media_type = format!("application/vnd.oasis.opendocument.{kind}");
    let content = format!("<content><body><{kind}>{body}</{kind}></body></content>");
    let meta = "<m><meta><title>Log</title><creation-date>2031-04-02</creation-date></meta></m>";
    let parts = [
        ("mimetype", &*media_type),
        ("content.xml", &content),
        ("styles.xml", STYLES),
        ("meta.xml", meta),
    ];
    zip(&[&parts, more].concat())
}

#[test]
fn spans_keep_their_meaning() {
    let body = r#"<tracked-changes><deletion><p>Deleted.</p></deletion></tracked-changes>
        <p>10<span style-name="Cite">6</span><s/><span style-name="Gone">40</span>50 <span
        style-name="Greek">m</span>g<span style-name="Hidden">!</span> in 4,200<note><note-citation
        >12</note-citation><note-body><p>Counted.</p></note-body></note><annotation><p>Sure?</p></annotation
        > <frame><object href="./Object 1"/><desc>formula</desc></frame></p>"#;
    let formula = "<math><semantics><msup><mi>x</mi><mn>2</mn></msup><annotation>x^2</annotation></semantics></math>";
    let document = read(odf("text", body, &[("Object 1/content.xml", formula)]));
    assert_eq!(paragraphs(&document), ["10⁶ 50 µg in 4,200¹² x²", "Footnotes", "¹² Counted."]);
    assert_eq!((&*document.meta.title, document.meta.published), ("Log", None));
}

#[test]
fn headings_lists_and_contents_are_told_apart() {
    let body = r#"<table-of-content><index-body><p>Fees rose 3</p></index-body></table-of-content>
        <h outline-level="1">Harbour</h><h outline-level="2">Boats</h><p style-name="Bold">Ferries</p>
        <list><list-item><p>One sank.</p></list-item></list>"#;
    let document = read(odf("text", body, &[]));
    assert_eq!(section(&document, "Fees rose").1, SectionRole::Contents);
    assert_eq!(section(&document, "- One sank").0, ["Harbour", "Boats", "Ferries"]);
}

#[test]
fn a_table_keeps_its_merged_cells() {
    let cell =
        |format: &str, text: &str| format!("<table-cell {format}><p>{text}</p></table-cell>");
    let plain = |texts: &[&str]| String::from_iter(texts.iter().map(|it| cell("", it)));
    let row = |cells: &[&str]| format!("<table-row>{}</table-row>", cells.concat());
    let (tall, covered) = ("number-rows-spanned='2'", "<covered-table-cell/>");
    let body = format!(
        "<table><table-header-rows>{}{}</table-header-rows>{}{}</table>",
        row(&[
            &cell(tall, "Farm"),
            &cell(tall, "Crop"),
            &cell("number-columns-spanned='2'", "Yield"),
            covered
        ]),
        row(&[covered, covered, &plain(&["2030", "2031"])]),
        row(&[&cell(tall, "North"), &plain(&["Beans", "4", "5"])]),
        row(&[covered, &plain(&["Peas", "6", "7"])]),
    );
    assert_merged_table(&read(odf("text", &body, &[])));
}

#[test]
fn slides_are_pages_with_their_notes() {
    let frame =
        |class, text| format!("<frame class='{class}'><text-box><p>{text}</p></text-box></frame>");
    let body = format!(
        "<page/><page>{}{}{}<notes>{}</notes></page>",
        frame("outline", "Boats came."),
        frame("title", "Harbour"),
        frame("page-number", "2"),
        frame("notes", "Smile."),
    );
    let document = read(odf("presentation", &body, &[]));
    assert_eq!(paragraphs(&document), ["Harbour", "Boats came.", "Speaker notes", "Smile."]);
    assert_eq!(page(&document, "Boats"), Some(2));
}

#[test]
fn a_password_is_named_as_the_cause() {
    let file = odf(
        "text",
        "",
        &[("META-INF/manifest.xml", "<m><file-entry><encryption-data/></file-entry></m>")],
    );
    assert!(inquest_formats::bytes(&file, "file").unwrap_err().contains("password"));
}
