use crate::*;

const STYLES: &str = r#"<styles>
    <style styleId="Kop1"><name val="heading 1"/></style>
    <style styleId="Kop2"><name val="heading 2"/></style>
    <style styleId="Mine"><name val="Mine"/><basedOn val="Kop2"/></style>
    <style styleId="Up"><rPr><vertAlign val="superscript"/></rPr></style>
    <style styleId="Cite"><basedOn val="Up"/></style>
    <style styleId="Gone"><basedOn val="Gone"/><rPr><strike/></rPr></style>
    <style styleId="Greek"><rPr><rFonts ascii="Symbol" hAnsi="Symbol"/></rPr></style>
    </styles>"#;
const UP: &str = r#"<vertAlign val="superscript"/>"#;

fn docx(body: &str, more: &[(&str, &str)]) -> Vec<u8> {
    let body = format!("<document><body>{body}</body></document>");
    zip(&[&[("word/document.xml", &*body), ("word/styles.xml", STYLES)], more].concat())
}

fn run(format: &str, text: &str) -> String {
    format!("<r><rPr>{format}</rPr><t>{text}</t></r>")
}

fn styled(style: &str, text: &str) -> String {
    format!(r#"<p><pPr><pStyle val="{style}"/></pPr>{}</p>"#, run("", text))
}

fn line(runs: &[(&str, &str)]) -> String {
    format!("<p>{}</p>", String::from_iter(runs.iter().map(|(format, text)| run(format, text))))
}

fn text(body: &str) -> String {
    read(docx(body, &[])).text
}

#[test]
fn raised_and_lowered_text_stays_apart_from_numbers() {
    for format in [UP, r#"<rStyle val="Cite"/>"#, r#"<position val="6"/>"#] {
        let runs = [("", "2 × 10"), (format, "-"), (format, "6 "), ("", "cells")];
        assert_eq!(text(&line(&runs)), "2 × 10⁻⁶ cells");
    }
    let down = r#"<vertAlign val="subscript"/>"#;
    assert_eq!(
        text(&line(&[("", "CO"), (down, "2"), ("", " and 101"), (down, "2")])),
        "CO2 and 101₂"
    );
    assert_eq!(
        text(&line(&[("", "37"), (UP, "o"), ("", "C on the 3"), (UP, "rd")])),
        "37°C on the 3rd"
    );
}

#[test]
fn a_footnote_has_its_number_and_goes_with_its_reference() {
    let reference = |id| format!(r#"<r><footnoteReference id="{id}"/></r>"#);
    let note = |id, text| {
        format!(r#"<footnote id="{id}"><p><r><footnoteRef/></r>{}</p></footnote>"#, run("", text))
    };
    let body = format!(
        "<p>{}<del>{}</del>{}{}</p>",
        run("", "4,200"),
        reference(4),
        reference(7),
        reference(8)
    );
    let notes = format!(
        "<footnotes>{}{}{}</footnotes>",
        note(4, " Old."),
        note(7, " Counted."),
        note(8, " Twice.")
    );
    let document = read(docx(&body, &[("word/footnotes.xml", &notes)]));
    assert_eq!(paragraphs(&document), ["4,200¹,²", "Footnotes", "¹ Counted.", "² Twice."]);
}

#[test]
fn the_symbol_font_is_mapped_however_it_is_set() {
    let field = r#"<r><fldChar fldCharType="begin"/><instrText>SYMBOL 109 \f "Symbol"</instrText><fldChar fldCharType="end"/></r>"#;
    for micro in [
        r#"<r><sym font="Symbol" char="F06D"/></r>"#.into(),
        r#"<r><sym font="Symbol" char="006D"/></r>"#.into(),
        run(r#"<rFonts ascii="Symbol"/>"#, "m"),
        run(r#"<rFonts ascii="Symbol"/>"#, "µ"),
        run(r#"<rStyle val="Greek"/>"#, "m"),
        run("", "\u{f06d}"),
        field.into(),
    ] {
        assert_eq!(text(&format!("<p>{}{micro}{}</p>", run("", "50 "), run("", "g"))), "50 µg");
    }
    assert_eq!(
        text(&line(&[("", "\u{f02d}70 \u{f0b0}C \u{f0a3} \u{f0b1}\u{f0b3}\u{f0b4}\u{f0e5}")])),
        "−70 °C ≤ ±≥×∑"
    );
    assert_eq!(text(&line(&[(r#"<rFonts ascii="Segoe UI Symbol"/>"#, "5 mg")])), "5 mg");
    assert_eq!(text(r#"<p><r><sym font="Wingdings" char="F0FC"/></r></p>"#), "✓");
}

#[test]
fn struck_out_and_hidden_text_is_dropped() {
    for format in
        ["<strike/>", r#"<dstrike/><strike val="0"/>"#, "<vanish/>", r#"<rStyle val="Gone"/>"#]
    {
        assert_eq!(text(&line(&[("", "It is"), (format, " 120 "), ("", "180.")])), "It is 180.");
    }
    for format in [
        r#"<rStyle val="Gone"/><strike val="false"/>"#,
        "<rPrChange><rPr><strike/></rPr></rPrChange>",
    ] {
        assert_eq!(text(&(styled("Gone", "Old.") + &line(&[(format, "Kept.")]))), "Kept.");
    }
}

#[test]
fn no_break_hyphens_and_equations_keep_their_text() {
    let r = |text| run("", text);
    let body = format!(
        "<p><r><t>COVID</t><noBreakHyphen/><t>19: </t></r><oMath><sSup><e>{}</e><sup>{}</sup></sSup>{}<f><num>{}</num><den>{}</den></f></oMath></p>",
        r("10"),
        r("6"),
        r("="),
        r("a+1"),
        r("2"),
    );
    assert_eq!(text(&body), "COVID-19: 10⁶= (a+1)/2");
}

#[test]
fn headings_have_levels_by_style_or_by_bold_type() {
    let body = [styled("Kop1", "Harbour"), styled("Mine", "Fees"), styled("", "They rose.")];
    assert_eq!(section(&read(docx(&body.concat(), &[])), "They rose").0.last(), Some(&"Fees"));
    let body = [
        line(&[("", "An invented survey.")]),
        line(&[(r#"<b/><sz val="28"/>"#, "Methods")]),
        line(&[("<b/>", "Boats")]),
        line(&[("<b/>", "Never sail at night.")]),
        line(&[("<b/>", "Fee: 180 crowns")]),
        line(&[("", "We counted them.")]),
    ];
    let document = read(docx(&body.concat(), &[]));
    assert_eq!(section(&document, "We counted"), (vec!["Methods", "Boats"], SectionRole::Methods));
}

#[test]
fn a_table_of_contents_is_a_contents_section_and_no_more() {
    let mark = |kind| format!(r#"<r><fldChar fldCharType="{kind}"/></r>"#);
    let entry = run("", "Fees rose sharply 3");
    for contents in [
        styled("TOC1", "Fees rose sharply 3"),
        format!(
            "<p>{}<r><instrText> TOC \\o</instrText></r>{}{entry}</p><p>{}</p>",
            mark("begin"),
            mark("separate"),
            mark("end")
        ),
        format!(
            r#"<sdt><sdtPr><docPartObj><docPartGallery val="Table of Contents"/></docPartObj></sdtPr><sdtContent><p>{entry}</p></sdtContent></sdt>"#
        ),
    ] {
        let document = read(docx(&(contents + &styled("", "It is 180.")), &[]));
        assert_eq!(section(&document, "Fees rose").1, SectionRole::Contents);
        assert_eq!(section(&document, "It is 180").1, SectionRole::Body);
        assert_eq!(document.meta.title, "file");
    }
}

#[test]
fn a_table_keeps_its_merged_cells_and_caption() {
    let cell = |format: &str, text| format!("<tc><tcPr>{format}</tcPr>{}</tc>", styled("", text));
    let plain = |texts: &[&'static str]| String::from_iter(texts.iter().map(|it| cell("", it)));
    let (start, more) = (r#"<vMerge val="restart"/>"#, cell("<vMerge/>", ""));
    let header = "<trPr><tblHeader/></trPr>";
    let rows = [
        [
            header,
            &cell(start, "Farm"),
            &cell(start, "Crop"),
            &cell(r#"<gridSpan val="2"/>"#, "Yield"),
        ]
        .concat(),
        [header, &more, &more, &plain(&["2030", "2031"])].concat(),
        cell(start, "North") + &plain(&["Beans", "4", "5"]),
        more.clone() + &plain(&["Peas", "6", "7"]),
        format!("<trPr><del/></trPr>{}", plain(&["South", "Kale", "8", "9"])),
    ];
    let table = format!("<tbl><tr>{}</tr></tbl>", rows.join("</tr><tr>"));
    let caption = styled("Caption", "Table 1. Harvests");
    for body in [caption.clone() + &table, table + &caption] {
        let document = read(docx(&body, &[]));
        assert_merged_table(&document);
        assert!(document.text.starts_with("Table 1. Harvests") && !document.text.contains("Kale"));
    }
}

#[test]
fn the_date_is_the_one_in_the_text_and_never_that_of_the_file() {
    let core =
        [("docProps/core.xml", "<c><title>Log</title><created>2031-04-02T08:00:00Z</created></c>")];
    let date = |text| read(docx(&styled("", text), &core)).meta.published;
    assert_eq!(date("Due 3 March 2030"), None);
    assert_eq!(date("3 March 2030").as_deref(), Some("2030-03-03"));
}

#[test]
fn a_damaged_part_costs_only_itself() {
    let file = docx(&styled("", "Kept."), &[("word/footnotes.xml", "<footnotes>")]);
    let contents = inquest_formats::bytes(&file, "file").unwrap();
    assert_eq!(contents.documents[0].text, "Kept.");
    assert!(contents.skipped[0].starts_with("word/footnotes.xml: damaged XML"));
}

#[test]
fn an_inserted_file_is_read() {
    let links = r#"<R><R Id="a" Target="/word/page.htm"/></R>"#;
    let parts = [("word/_rels/document.xml.rels", links), ("word/page.htm", "<html><p>It is 180.")];
    assert_eq!(read(docx(r#"<altChunk id="a"/>"#, &parts)).text, "It is 180.");
}

#[test]
fn a_chart_gives_its_figures_as_they_are_shown() {
    let points = |a, b| format!("<pt idx='0'><v>{a}</v></pt><pt idx='1'><v>{b}</v></pt>");
    let chart = format!(
        "<c><chart><title><p><t>Losses</t></p></title><ser><tx><v>Share</v></tx><cat>{}</cat>\
        <val><formatCode>0.0%</formatCode>{}</val></ser></chart></c>",
        points("North", "South"),
        points("0.085", "0.2"),
    );
    let links = "<R><R Id='a' Target='chart.xml'/></R>";
    let parts = [("word/_rels/document.xml.rels", links), ("word/chart.xml", &chart)];
    let document = read(docx("<p><r><drawing><chart id='a'/></drawing></r></p>", &parts));
    assert_eq!(paragraphs(&document), ["Losses", "North — Share: 8.5%.", "South — Share: 20.0%."]);
}
