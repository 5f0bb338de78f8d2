use crate::*;

fn shape(placeholder: &str, runs: &str) -> String {
    format!(
        r#"<sp><nvSpPr><nvPr><ph type="{placeholder}"/></nvPr></nvSpPr><txBody><p>{runs}</p></txBody></sp>"#
    )
}

fn plain(placeholder: &str, text: &str) -> String {
    shape(placeholder, &format!("<r><t>{text}</t></r>"))
}

/// The parts are numbered against the order of the slides, and the first slide has notes.
fn pptx(slides: &[String]) -> Vec<u8> {
    let numbers = || (1..=slides.len()).rev();
    let list =
        String::from_iter(numbers().map(|it| format!(r#"<sldId id="25{it}" r:id="r{it}"/>"#)));
    let links = String::from_iter(
        numbers().map(|it| format!(r#"<R Id="r{it}" Target="slides/{it}.xml"/>"#)),
    );
    let mut parts = vec![
        ("ppt/presentation.xml".into(), format!("<p xmlns:r='r'><sldIdLst>{list}</sldIdLst></p>")),
        ("ppt/_rels/presentation.xml.rels".into(), format!("<R>{links}</R>")),
        (
            format!("ppt/slides/_rels/{}.xml.rels", slides.len()),
            r#"<R><R Id="a" Type="x/notesSlide" Target="../notes.xml"/></R>"#.into(),
        ),
        (
            "ppt/notes.xml".into(),
            format!("<n>{}{}</n>", plain("body", "Say it twice."), plain("sldNum", "1")),
        ),
        (
            "docProps/core.xml".into(),
            "<c><title>PowerPoint Presentation</title><created>2031-04-02</created></c>".into(),
        ),
    ];
    parts.extend(numbers().map(|it| format!("ppt/slides/{it}.xml")).zip(slides.iter().cloned()));
    zip(&Vec::from_iter(parts.iter().map(|(name, content)| (&**name, &**content))))
}

#[test]
fn slides_are_pages_in_the_order_of_the_show() {
    let document = read(pptx(&[
        format!(
            "<sld>{}{}{}</sld>",
            plain("body", "Boats came."),
            plain("title", "Harbour"),
            plain("ftr", "Draft")
        ),
        format!("<sld show='0'>{}</sld>", plain("body", "Hidden.")),
        format!("<sld><grpSp>{}</grpSp></sld>", plain("body", "Fees rose.")),
    ]));
    let expected =
        ["Harbour", "Boats came.", "Speaker notes", "Say it twice.", "Slide 3", "Fees rose."];
    assert_eq!(paragraphs(&document), expected);
    assert_eq!([page(&document, "Say it"), page(&document, "Fees")], [Some(1), Some(3)]);
    assert_eq!((&*document.meta.title, document.meta.published), ("Harbour", None));
}

#[test]
fn runs_keep_their_meaning() {
    let runs = r#"<r><t>10</t></r><r><rPr baseline="30000"/><t>6</t></r><br/>
        <r><rPr strike="sngStrike"/><t>40</t></r><r><rPr strike="noStrike"/><t>50 </t></r>
        <r><rPr><latin typeface="Symbol"/></rPr><t>m</t></r>
        <r><rPr><sym typeface="Symbol"/></rPr><t>g &#xF0B1;</t></r><m><oMath><r><t>2</t></r></oMath></m>"#;
    let document = read(pptx(&[format!("<sld>{}</sld>", shape("body", runs))]));
    assert_eq!(paragraphs(&document)[1], "10⁶ 50 µg ±2");
}

#[test]
fn a_table_keeps_its_merged_cells() {
    let cell = |format: &str, text: &str| {
        format!("<tc {format}><txBody><p><r><t>{text}</t></r></p></txBody></tc>")
    };
    let plain = |texts: &[&str]| String::from_iter(texts.iter().map(|it| cell("", it)));
    let (tall, covered) = ("rowSpan='2'", cell("vMerge='1'", ""));
    let rows = [
        [
            cell(tall, "Farm"),
            cell(tall, "Crop"),
            cell("gridSpan='2'", "Yield"),
            cell("hMerge='1'", ""),
        ]
        .concat(),
        covered.repeat(2) + &plain(&["2030", "2031"]),
        cell(tall, "North") + &plain(&["Beans", "4", "5"]),
        covered + &plain(&["Peas", "6", "7"]),
    ];
    let slide =
        format!("<sld><tbl><tblPr firstRow='1'/><tr>{}</tr></tbl></sld>", rows.join("</tr><tr>"));
    assert_merged_table(&read(pptx(&[slide])));
}

#[test]
fn a_damaged_slide_costs_only_itself() {
    let file = pptx(&["<sld>".into(), format!("<sld>{}</sld>", plain("body", "Kept."))]);
    let contents = inquest_formats::bytes(&file, "file").unwrap();
    assert_eq!(page(&contents.documents[0], "Kept."), Some(2));
    assert!(contents.skipped[0].starts_with("slide 1: damaged XML"));
}
