//! Pages and filings. Every one is invented.

use inquest_document::Document;
use inquest_document::structure::SectionRole;

const FILING: &str = include_str!("../../../fixtures/documents/ferry-10-k.html");

fn read(html: &str) -> Document {
    inquest_formats::bytes(html.as_bytes(), "page").unwrap().documents.remove(0)
}

#[test]
fn raised_struck_and_hidden_text_is_told_by_tag_style_or_class() {
    let css = "<style>.up{vertical-align:super} .old{text-decoration:line-through} .off,.tab{display:none}
        .tab.open{display:block} @media print{.screen{display:none}}</style>";
    for (body, expected) in [
        ("4,200<sup><a href=#n>12</a></sup> and 10<sup>−6</sup>", "4,200¹² and 10⁻⁶"),
        ("4,200<span class=up>12</span>", "4,200¹²"),
        ("4,200<span style='position:relative;top:-3pt'>(1)</span>", "4,200⁽¹⁾"),
        ("CO<sub>2</sub> and 101<span style='vertical-align:sub'>2</span>", "CO2 and 101₂"),
        ("<s>1</s><del>2</del><strike>3</strike><span class=old>4</span>5", "5"),
        ("<span class=off>1</span><span style='visibility:hidden'>2</span>3", "3"),
        ("<span class='tab open'>1</span><span class=screen>2</span>", "12"),
    ] {
        let page = format!("<html>{css}<body><p>The count that we took is {body} in all.</p>");
        assert_eq!(read(&page).text, format!("The count that we took is {expected} in all."));
    }
}

#[test]
fn a_filing_has_its_items_and_pages_and_no_running_heads() {
    let filing = read(FILING);
    let at = |words: &str| filing.text.find(words).unwrap_or_else(|| panic!("{}", filing.text));
    let section = filing.structure.section_at(at("Fog may")).unwrap();
    assert_eq!(section.path, ["PART I", "Item 1A. Risk Factors", "Weather"]);
    assert_eq!(section.role, SectionRole::RiskFactors);
    assert_eq!(filing.place(at("Fog may")).page, Some(2));
    assert_eq!(filing.place(at("Revenue (in")).page, Some(3));
    at("for days on end in the autumn.");
    for furniture in ["Table of Contents", "Form 10-K |", "iso4217"] {
        assert!(!filing.text.contains(furniture), "{}", filing.text);
    }
}

#[test]
fn tags_are_tied_to_their_cells_and_words() {
    let filing = read(FILING);
    let facts = filing.structure.facts.iter().map(|it| {
        let (printed, period) = (it.span.of(&filing.text), &it.period);
        format!(
            "{printed} {} {} {} {} {:?} {:?}",
            it.concept, it.value, it.unit, period.end, period.months, it.dimensions
        )
    });
    assert_eq!(
        Vec::from_iter(facts),
        [
            "$4,210 us-gaap:Revenues 4210000 USD 2031-03-31 Some(12) []",
            "$(35) us-gaap:NetIncomeLoss -35000 USD 2031-03-31 Some(12) []",
            "$(0.07) us-gaap:EarningsPerShareBasic -0.07 USD/shares 2031-03-31 Some(12) []",
            r#"1.1 us-gaap:Cash 1100000 USD 2031-03-31 None [("srt:SegmentsAxis", "tf:NorthMember")]"#,
        ]
    );
    let cells = filing.structure.tables[0].rows.iter().map(|row| row.cells[0].span);
    assert!(cells.eq(filing.structure.facts[..3].iter().map(|fact| fact.span)));
    let cover = filing.meta.filing.unwrap();
    assert_eq!((&*cover.company, &*cover.form), ("Tarnvik Ferries", "10-K"));
    assert_eq!(cover.ticker.as_deref(), Some("ZZTF"));
    assert_eq!(cover.period.unwrap().to_string(), "FY2031");
    assert_eq!(cover.period_end.as_deref(), Some("2031-03-31"));
}

#[test]
fn a_table_reads_the_same_without_its_tags() {
    let untagged = FILING.replace("ix:nonFraction", "span");
    let (tagged, untagged) = (read(FILING), read(&untagged));
    assert!(untagged.structure.facts.is_empty());
    assert_eq!(tagged.structure.tables, untagged.structure.tables);
}

#[test]
fn a_damaged_tag_costs_that_fact_alone() {
    let filing = read(&FILING.replacen("scale=\"3\"", "scale=\"9999\"", 1));
    assert_eq!(filing.structure.facts.len(), 3);
    assert!(filing.text.contains("$4,210"));
}

#[test]
fn an_edgar_submission_gives_each_of_its_documents() {
    let part = |kind: &str, body: &str| {
        format!(
            "<DOCUMENT>\n<TYPE>{kind}\n<FILENAME>{kind}.htm\n<TEXT>\n{body}\n</TEXT>\n</DOCUMENT>\n"
        )
    };
    let parts = [
        part("10-K", &format!("<XBRL>\n{FILING}\n</XBRL>")),
        part("EX-21", "Our one subsidiary is\nTarnvik Quays Ltd."),
        part("GRAPHIC", "begin 644 logo.jpg\nM_]C_X"),
        part("EX-99", "<PDF>\nbegin 644 a.pdf\n</PDF>"),
    ];
    let file = format!("<SEC-DOCUMENT>1.txt\nFILED AS OF DATE:\t20310520\n{}", parts.concat());
    let contents = inquest_formats::bytes(file.as_bytes(), "1.txt").unwrap();
    let [report, exhibit] = &contents.documents[..] else { panic!("{contents:?}") };
    assert_eq!(report.text, read(FILING).text);
    assert_eq!(report.meta.published.as_deref(), Some("2031-05-20"));
    assert_eq!(exhibit.meta.key, "1.txt#EX-21.htm");
    assert_eq!(exhibit.text, "Our one subsidiary is Tarnvik Quays Ltd.");
    assert!(matches!(&contents.skipped[..], [only] if only.starts_with("EX-99.htm")));
}
