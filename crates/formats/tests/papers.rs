//! Articles in JATS, and what exports record of a paper. Every paper here is invented.

use inquest_document::structure::SectionRole;
use inquest_document::{Document, Meta, paper};
use inquest_formats::Contents;

const ARTICLE: &str = include_str!("../../../fixtures/papers/article.nxml");
const PUBMED: &str = include_str!("../../../fixtures/papers/pubmed.xml");
const ENDNOTE_XML: &str = include_str!("../../../fixtures/papers/endnote.xml");
const ENDNOTE_TAGGED: &str = include_str!("../../../fixtures/papers/endnote.enw");
const ORGANISATIONS: [&str; 2] = ["Beans, Peas and Straw", "Green Terraces"];

fn read(file: &str) -> Contents {
    inquest_formats::bytes(file.as_bytes(), "file").unwrap()
}

/// The first document of a file that is read with no complaint.
fn first(file: &str) -> Document {
    let mut contents = read(file);
    assert_eq!(contents.skipped, [""; 0], "{file}");
    contents.documents.remove(0)
}

fn locator(meta: &Meta) -> String {
    meta.paper.locator().unwrap_or_default()
}

#[test]
fn an_article_has_its_citation() {
    let meta = first(ARTICLE).meta;
    assert_eq!(meta.key, "file");
    assert_eq!(meta.title, "Straw mulch and bean yield: an invented trial");
    assert_eq!(meta.authors, ["Müller, Inga", ORGANISATIONS[0]]);
    assert_eq!(meta.paper.organisations, ORGANISATIONS[..1]);
    assert_eq!(meta.published.as_deref(), Some("2021-03-09"));
    assert_eq!(locator(&meta), "4(2):12-19");
    assert_eq!(meta.paper.keywords, ["straw", "beans, dry"]);
    assert_eq!(meta.paper.registrations, ["NCT09900001"]);
}

#[test]
fn each_part_of_an_article_stands_in_its_section() {
    let article = first(ARTICLE);
    for (words, path, role) in [
        ("by 31%", "Abstract > Results", SectionRole::Abstract),
        ("We sowed", "What we did > Plots", SectionRole::Methods),
        ("Table 1. Harvest by plot", "Results", SectionRole::Results),
        ("Mulch: 52^a", "Results", SectionRole::Results),
        ("One plot was flooded", "Results", SectionRole::Results),
        ("sell no straw", "Competing interests", SectionRole::Declarations),
        ("Seed Fund", "Funding", SectionRole::Declarations),
        ("Figure 1. The terraces", "Tables and figures", SectionRole::Body),
    ] {
        let at = article.text.find(words).unwrap_or_else(|| panic!("{words}: {}", article.text));
        let section = article.structure.section_at(at).unwrap();
        assert_eq!((&*section.path.join(" > "), section.role), (path, role), "{words}");
    }
    assert_eq!(article.text.matches("Weeds").count(), 1);
    assert!(!article.text.contains("Goats"));
}

#[test]
fn marks_and_exponents_stay_apart_from_numbers() {
    let sentence = "We sowed 4,200¹² beans [1,2] with 2 × 10⁶ spores and 50 μg of zinc at −2 °C.";
    assert!(first(ARTICLE).text.contains(sentence), "{}", first(ARTICLE).text);
    let entry = r"@article{a, title = {Beans}, abstract = {Of 10\textsuperscript{6} or 10$^{-3}$}}";
    assert_eq!(first(entry).text, "Of 10⁶ or 10⁻³");
}

#[test]
fn a_set_gives_each_article_and_a_damaged_one_what_is_left_of_it() {
    let article = &ARTICLE[ARTICLE.find("<article ").unwrap()..];
    let other = article.replace("crops.12", "crops.13").replace("</strike>", "</i></strike>");
    let cut = &article[..article.find("goes on").unwrap()].replace("crops.12", "crops.14");
    let set = read(&format!("<pmc-articleset>{article}{other}{cut}"));
    let keys = Vec::from_iter(set.documents.iter().map(|it| &it.meta.key));
    assert_eq!(keys, ["10.5555/crops.12", "10.5555/crops.13", "10.5555/crops.14"]);
    assert_eq!(set.documents[1].text, set.documents[0].text);
    assert!(set.documents[2].text.ends_with("paid for the trial."));
    assert!(!set.documents[2].text.contains("Another trial"));
    assert!(set.skipped[0].starts_with("record 2") && set.skipped[1].contains("cut short"));
}

#[test]
fn a_retracted_article_and_its_notice_are_flagged() {
    let link = r#"<related-article related-article-type="retraction-forward"/><abstract>"#;
    assert!(!first(ARTICLE).meta.retracted);
    assert!(first(&ARTICLE.replace("<abstract>", link)).meta.retracted);
    assert!(first(&ARTICLE.replace("research-article", "retraction")).meta.retracted);
}

#[test]
fn pubmed_and_endnote_give_the_same_records() {
    for file in [PUBMED, ENDNOTE_XML, ENDNOTE_TAGGED] {
        let Document { meta, text, .. } = first(file);
        assert_eq!(text, "Straw mulch increased bean yield by 31% on clay, in 10³ plots.");
        assert_eq!(meta.title, "Straw mulch and bean yield: an invented trial");
        assert_eq!(meta.authors, ["Müller, Inga", ORGANISATIONS[0], ORGANISATIONS[1]]);
        let fields = [&meta.published, &meta.doi, &meta.pmid, &meta.venue].map(Option::as_deref);
        assert_eq!(fields, ["2021-03", "10.5555/crops.12", "99000001", "Invented Crops"].map(Some));
        let mut expected = first(PUBMED).meta.paper;
        expected.mesh.retain(|_| file == PUBMED);
        assert_eq!(meta.paper, expected, "{file}");
        assert_eq!(
            Vec::from_iter(read(file).documents.iter().map(|it| it.meta.retracted)),
            [false, true]
        );
    }
    let meta = first(PUBMED).meta;
    assert_eq!(locator(&meta), "4(2):12-19");
    assert_eq!(meta.paper.mesh, ["Crops, Agricultural/*growth & development"]);
    assert_eq!(meta.paper.publication_types[1], "Research Support, Non-U.S. Gov't");
    assert_eq!(meta.paper.registrations, ["NCT09900001"]);
    assert_eq!(meta.paper.organisations, ORGANISATIONS);
}

#[test]
fn a_damaged_record_costs_only_itself() {
    for (file, end) in [
        (PUBMED, "</Abstract>"),
        (PUBMED, "</PubmedArticle>"),
        (ENDNOTE_XML, "</titles>"),
        (ENDNOTE_XML, "</record>"),
    ] {
        let Contents { documents, skipped } = read(&file.replacen(end, "", 1));
        assert_eq!((documents.len(), &*documents[0].meta.title), (1, "Invented goats"));
        assert!(skipped.len() == 1 && skipped[0].starts_with("record 1, line"), "{skipped:?}");
    }
}

#[test]
fn every_record_format_gives_the_details() {
    for file in [
        "TY  - JOUR\nTI  - Beans\nAU  - Moss, I.\nAU  - Green Terraces,\nVL  - 4\nIS  - 2\nSP  - 12\n\
         EP  - 19\nM3  - Review\nKW  - straw\nclay\nAB  - See NCT09900001.\nER  -\n",
        "PMID- 1\nTI  - Beans\nAU  - Moss, I.\nCN  - Green Terraces\nVI  - 4\nIP  - 2\nPG  - 12-19\n\
         PT  - Review\nOT  - straw\nOT  - clay\nSI  - ClinicalTrials.gov/NCT09900001\n",
        "PT J\nAU Moss, I.\nCA Green Terraces\nTI Beans\nDT Review\nDE straw;\n   clay\n\
         AB See NCT09900001.\nVL 4\nIS 2\nBP 12\nEP 19\nER\n",
        "@article{a, title={Beans}, author={Moss, I. and {Green Terraces}}, volume=4, number={2},\
         pages={12--19}, type={Review}, keywords={straw, clay}, note={NCT09900001}}",
        r#"[{"title": "Beans", "author": [{"family": "Moss", "given": "I."}, {"literal": "Green Terraces"}],
         "volume": 4, "issue": "2", "page": "12–19", "genre": "Review", "keyword": "straw, clay",
         "note": "NCT09900001"}]"#,
        "Title,Authors,Group Authors,Volume,Issue,Page start,Page end,Document Type,Author Keywords,Clinical Trial Numbers\n\
         Beans,\"Moss, I.\",Green Terraces,4,2,12,19,Review,straw; clay,NCT09900001\n",
        "Title,Authors,Group Authors,Citation,Publication Type,Keywords,NCT Number\n\
         Beans,\"Moss, I.\",Green Terraces,Inv Crops. 2021 Mar;4(2):12-19.,Review,straw;clay,NCT09900001\n",
    ] {
        let meta = first(file).meta;
        assert_eq!(meta.authors, ["Moss, I.", "Green Terraces"], "{file}");
        assert_eq!(meta.paper.organisations, ["Green Terraces"], "{file}");
        assert_eq!(locator(&meta), "4(2):12-19", "{file}");
        assert_eq!(meta.paper.publication_types, ["Review"], "{file}");
        assert_eq!(meta.paper.keywords, ["straw", "clay"], "{file}");
        assert_eq!(meta.paper.registrations, ["NCT09900001"], "{file}");
    }
}

#[test]
fn registration_numbers_have_one_spelling() {
    let text = "NCT 09900001, ISRCTN: 99000001, EudraCT number 2099-000001-11; not 2099-000002-11 or NCT12.";
    let expected = ["NCT09900001", "ISRCTN99000001", "EUCTR2099-000001-11"];
    assert_eq!(paper::registrations(text), expected);
}

#[test]
fn the_habits_of_scopus_cost_nothing() {
    let entry = |key: &str, field: &str| {
        format!(
            "Scopus\nEXPORT DATE: 1 May 2024\n\n@ARTICLE{{{key}\n{field}\ntitle={{Beans}},\nyear={{2021}},\n}}\n"
        )
    };
    for file in [
        entry("Moss2021,", "funding_text\u{a0}1={A grant},"),
        entry("Moss2021,", "funding_details={A}, funding_details={B}, funding text 2={C},"),
        entry("van Møss, Jr.2021,", "abbrev_source_title={Inv. Crops},"),
        entry(",", "art_number={7},"),
        entry("", "references={Reed, T., 50% of $5 & more},"),
        entry("Moss2021,", "references={Reed, T., {Goats},"),
        entry("Moss2021,", "references={Reed, T., Goats}},"),
        entry("Moss2021,", "references={Reed, T.} and more},"),
        entry("Moss2021,", "source={Scopus}"),
    ] {
        let meta = first(&file).meta;
        assert_eq!((&*meta.title, meta.published.as_deref()), ("Beans", Some("2021")), "{file}");
    }
}

#[test]
fn a_bad_bibtex_field_costs_only_itself() {
    for field in ["note = two words,", "note = \"open,", "note = {open,", "just words"] {
        let contents = read(&format!(
            "@article{{a,\n title = {{Beans}},\n {field}\n abstract = {{Mulch helps.}}\n}}"
        ));
        assert_eq!(contents.documents[0].text, "Mulch helps.", "{field}");
        assert!(contents.skipped[0].contains("the record was read without it"), "{field}");
    }
}
