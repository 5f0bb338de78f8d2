use crate::*;

fn epub(dates: &str, more: &[(&str, &str)]) -> Vec<u8> {
    let book = format!(
        r#"<package><metadata><title>Tides</title><creator>Inga Moss</creator>{dates}</metadata>
        <manifest><item id="a" href="text/a.xhtml"/><item id="b" href="text/part%20b.xhtml"/>
        <item id="n" href="nav.xhtml" properties="nav"/></manifest>
        <spine><itemref idref="n"/><itemref idref="b"/><itemref idref="a"/></spine></package>"#
    );
    let parts = [
        ("mimetype", "application/epub+zip"),
        (
            "META-INF/container.xml",
            r#"<c><rootfiles><rootfile full-path="book/all.opf"/></rootfiles></c>"#,
        ),
        ("book/all.opf", &book),
        ("book/nav.xhtml", "<html><p>Spring, Neap</p></html>"),
        (
            "book/text/a.xhtml",
            "<?xml version='1.0'?><html><head><title/><link href='../a.css'/></head>\
            <body><h1>Neap</h1><p>It is <s>4</s>10<span class='up'>6</span>.</p></body></html>",
        ),
        ("book/a.css", "span.up { vertical-align: super }"),
    ];
    zip(&[&parts, more].concat())
}

const FIRST: (&str, &str) =
    ("book/text/part b.xhtml", "<html><body><h1>Spring</h1><p>It is high.</p></body></html>");

#[test]
fn chapters_follow_the_spine() {
    let document = read(epub("", &[FIRST]));
    assert_eq!(paragraphs(&document), ["Spring", "It is high.", "Neap", "It is 10⁶."]);
    assert_eq!((&*document.meta.title, &*document.meta.authors[0]), ("Tides", "Inga Moss"));
}

#[test]
fn only_a_date_of_publication_counts() {
    let date = |dates| read(epub(dates, &[FIRST])).meta.published;
    assert_eq!(
        date("<date event='creation'>2031</date><date>2029-05</date>").as_deref(),
        Some("2029-05")
    );
    assert_eq!(
        date(
            "<date>2031-04-02T08:00:00Z</date><meta property='dcterms:modified'>2031-04-02T08:00:00Z</meta>"
        ),
        None
    );
}

#[test]
fn a_missing_chapter_and_drm_are_named() {
    let contents = inquest_formats::bytes(&epub("", &[]), "file").unwrap();
    assert!(
        contents.documents[0].text.starts_with("Neap") && contents.skipped[0].contains("missing")
    );
    let drm = ("META-INF/encryption.xml", "<e><CipherReference URI='book/text/a.xhtml'/></e>");
    assert!(inquest_formats::bytes(&epub("", &[FIRST, drm]), "file").unwrap_err().contains("DRM"));
}

#[test]
fn an_equation_keeps_its_fractions() {
    let chapter = "<html><p>Take <math><semantics><mfrac><mn>1</mn><mn>2</mn></mfrac>\
        <annotation>half</annotation></semantics></math> of it.</p></html>";
    assert_eq!(paragraphs(&read(epub("", &[(FIRST.0, chapter)])))[0], "Take 1/2 of it.");
}
