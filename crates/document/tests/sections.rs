//! Outlines and covers. Every text, company and citation here is invented.

use inquest_document::structure::outline::{self, Heading};
use inquest_document::structure::{Row, SectionRole, Table};
use inquest_document::{Document, Span, Structure, passages};

/// A paragraph a line. `#` marks a heading and its level.
fn document(source: &str) -> Document {
    let (mut text, mut headings) = (String::new(), Vec::new());
    for line in source.trim().lines().map(str::trim) {
        let words = line.trim_start_matches('#');
        let level = (line.len() - words.len()) as u8;
        headings.extend((level > 0).then_some(Heading { at: text.len(), level, role: None }));
        text += &format!("{}\n\n", words.trim());
    }
    let text = text.trim().to_string();
    let sections = outline::sections(&text, "", &headings, &Structure::default());
    let structure = Structure { sections, ..Structure::default() }.into();
    Document { text, structure, ..Document::default() }
}

/// The role and path of the section that holds these words.
fn at(document: &Document, words: &str) -> String {
    let section = document.structure.section_at(document.text.find(words).unwrap());
    section.map_or(String::new(), |it| format!("{:?}: {}", it.role, it.path.join(" > ")))
}

fn searched(document: &Document) -> String {
    passages::split(document).iter().map(|it| it.of(&document.text)).collect()
}

const CITATIONS: &str = "1. Holt JP, Marn A. Salt is harmless in mice. J Salt. 2011;4:10-19.
    2. Oskell, B. and Varnick, C. (2014). Kelp and pressure. Kelp Letters, 3, 1-9.
    [3] K. Tarn, L. Wick. Brine at scale. In Proceedings of Brine, pages 5-9, 2016.
    Jane Quillon and Per Norvik. 2019. Counting grains. Harbour Press.";

#[test]
fn a_filing_nests_by_wording_when_all_headings_look_alike() {
    let filing = document(
        "# FORM 10-K
        # Table of Contents
        PART I
        Item 1. Business 3
        Item 1A. Risk Factors 9
        Item 7. Management’s Discussion and Analysis 20
        Item 8. Financial Statements and Supplementary Data 31
        # PART I
        Item 1. Business
        We make buoys.
        # Table of Contents
        PART I
        Item 1
        We sell them too.
        # ITEM 1A.
        # RISK FACTORS
        # Storms
        Storms may sink them.
        Item 7 of this report says more.
        Item 2. Properties. We lease a pier.
        # PART II
        # Item 7. Management’s Discussion and Analysis
        # Consolidated Balance Sheets
        Cash rose.
        # Item 8. Financial Statements and Supplementary Data
        # Notes to Consolidated Financial Statements
        # Note 3 – Leases
        # Piers
        # Norvik and Subsidiaries
        # Notes to Consolidated Financial Statements (Continued)
        The lease ends soon.",
    );
    let risks = "RiskFactors: PART I > ITEM 1A. RISK FACTORS > Storms";
    for (words, wanted) in [
        ("Risk Factors 9", "Contents: Table of Contents"),
        ("We make", "Business: PART I > Item 1. Business"),
        ("We sell", "Business: PART I > Item 1. Business"),
        ("Storms may", risks),
        ("says more", risks),
        ("We lease", "Body: PART I > Item 2. Properties"),
    ] {
        assert_eq!(at(&filing, words), wanted);
    }
    assert!(at(&filing, "Cash rose").starts_with("ManagementDiscussion: PART II > Item 7."));
    let note = at(&filing, "The lease ends");
    assert!(note.starts_with("Notes: PART II > Item 8.") && note.ends_with("Leases > Piers"));
    let place = filing.place(filing.text.find("The lease ends").unwrap());
    assert_eq!(place.section_name().unwrap(), "Note 3 > Piers");
    assert!(!searched(&filing).contains("Factors 9") && searched(&filing).contains("We sell"));
}

#[test]
fn a_papers_subsections_inherit_their_role() {
    for sub in ["#", "##"] {
        let paper = document(&format!(
            "# Abstract\nSalt was tried.\n# Methods\n{sub} Participants\nTen mice.
            # Results\n{sub} Adverse events\nNone died.\n# Funding\nA grant.
            # References\n{CITATIONS}\n# Appendix A\nOne mouse fled."
        ));
        assert_eq!(at(&paper, "Ten mice"), "Methods: Methods > Participants");
        assert_eq!(at(&paper, "None died"), "Results: Results > Adverse events");
        assert_eq!(at(&paper, "A grant"), "Declarations: Funding");
        assert_eq!(at(&paper, "Counting grains"), "References: References");
        assert_eq!(at(&paper, "One mouse"), "Body: Appendix A");
    }
    let numbered = document("# 2 Design\n# 2.1 Cages\nSteel.\n# 3 Risk factors\nAge.");
    assert_eq!(at(&numbered, "Steel"), "Body: 2 Design > 2.1 Cages");
    assert_eq!(at(&numbered, "Age."), "Body: 3 Risk factors");
}

#[test]
fn references_need_no_heading_and_what_follows_them_is_evidence() {
    for heading in ["", "References\n", "# Bibliography\n"] {
        for after in ["Table 2. Doses in 2019", "In 2019 we found that one mouse was lost."] {
            let paper = document(&format!("Salt did no harm.\n{heading}{CITATIONS}\n{after}"));
            assert_eq!(searched(&paper), format!("Salt did no harm.{after}"), "{heading}");
        }
    }
    assert!(passages::split(&document(CITATIONS)).is_empty());
}

#[test]
fn contents_need_no_heading() {
    let titles = ["Ropes", "Knots", "Sails", "Masts", "Keels"];
    let chapters = titles.map(|it| format!("# {it}\nThey matter on any boat.")).join("\n");
    for (heading, entry) in [("", " . . . . . 7"), ("", " 7"), ("Contents\n", "")] {
        let list = titles.map(|it| format!("{it}{entry}")).join("\n");
        let book = document(&format!("{heading}{list}\n{chapters}"));
        assert!(at(&book, "Keels").starts_with("Contents"), "{heading}{entry}");
        assert_eq!(searched(&book).matches("Ropes").count(), 1);
    }
}

#[test]
fn what_only_resembles_contents_or_references_is_evidence() {
    for text in [
        "# Contents\nEach tablet holds 5 mg of salt.\nIt has no sugar in it.",
        "# References\nA reference is an address that is borrowed.\nlet a = &b;",
        "Our segments:\nNorth\nSouth\nEast\nWest\nSea\n# North\n# South\n# East\n# West\n# Sea",
        &"Jane M. Holt, 57, joined Norvik in 2013. She led sales from May 2015 until 2019.\n"
            .repeat(5),
        &"PER P. MARN, age 62, has served as Chair since 2020. Before 2020. Director.\n".repeat(5),
        "Stores by year\nNorth 12\nSouth 14\nEast 19\nWest 25\nSea 31",
        &"Holt, J. (2011). We read this as proof that salt is safe, which it was not.\n".repeat(5),
    ] {
        let sections = &document(text).structure.sections;
        assert!(sections.iter().all(|it| it.role.is_evidence()), "{text}");
    }
}

#[test]
fn a_structured_abstract_has_sections_and_stays_whole() {
    let text = "BACKGROUND: Salt is common. PARTICIPANTS: Ten mice. RESULTS: None died.";
    let mut record = Document { text: text.into(), ..Document::default() };
    record.read_labels();
    let roles = Vec::from_iter(record.structure.sections.iter().map(|it| it.role));
    assert_eq!(roles, [SectionRole::Introduction, SectionRole::Methods, SectionRole::Results]);
    assert_eq!(passages::split(&record), [Span::new(0, text.len())]);
    assert_eq!(at(&record, "None died"), "Results: Results");
}

#[test]
fn a_row_is_one_sentence_and_a_forged_one_is_ignored() {
    let text = "Sales rose.\n\nNorvik Co. Total — Note: Sold. Not leased; 2025: 4.\n\nCosts fell.";
    let sentences = |end| {
        let span = Span::new(13, end);
        let table = Table { span, rows: vec![Row { span, ..Row::default() }], ..Table::default() };
        let structure = Structure { tables: vec![table], ..Structure::default() }.into();
        let document = Document { text: text.into(), structure, ..Document::default() };
        document.sentences(Span::new(0, text.len()))
    };
    let end = text.find("\n\nCosts").unwrap();
    assert_eq!(sentences(end)[1..], [Span::new(13, end), Span::new(end + 2, text.len())]);
    assert!(sentences(usize::MAX).iter().all(|it| !it.of(text).is_empty()));
}

fn cover(form: &str, period: &str, body: &str) -> Document {
    let mut document = document(&format!(
        "UNITED STATES SECURITIES AND EXCHANGE COMMISSION
        Washington, D.C. 20549
        FORM {form}
        {period}
        Commission file number 1-1234 THE DEEPKEEL COMPANY
        (Exact name of registrant as specified in its charter)
        Title of each class Trading Symbol Name of each exchange
        Common Stock DPK New York Stock Exchange
        DeepKeel makes buoys. {body}"
    ));
    document.read_cover();
    document
}

#[test]
fn a_cover_names_the_company_form_and_fiscal_period() {
    let annual = |day| format!("For the fiscal year ended {day}");
    let last_report = "See our report for the year ended June 30, 2024.";
    for (form, period, body, wanted) in [
        ("10-K", annual("December 31, 2024"), "", "for fiscal 2024"),
        ("10-K/A", annual("January 1, 2023"), "", "for fiscal 2022"),
        (
            "10-K",
            annual("January 26, 2025"),
            "In fiscal 2025, as in fiscal 2024",
            "for fiscal 2025",
        ),
        ("10-K", annual("February 2, 2025"), "Sales rose in fiscal 2024.", "for fiscal 2024"),
        ("10-K", annual("February 2, 2025"), "", "for the period ended 2025-02-02"),
        ("20-F", annual("31 March 2025"), "", "for fiscal 2025"),
        (
            "10-Q",
            "For the quarter ended December 31, 2024".into(),
            last_report,
            "for Q2 fiscal 2025",
        ),
        (
            "10-Q",
            "For the quarter ended June 30, 2024".into(),
            "",
            "for the period ended 2024-06-30",
        ),
        ("8-K", "Date of Report: July 1, 2022 (June 30, 2022)".into(), "", "of 2022-07-01"),
    ] {
        let meta = cover(form, &period, body).meta;
        assert_eq!(meta.title, format!("DeepKeel, Form {form} {wanted}"));
        assert_eq!(meta.filing.unwrap().ticker.unwrap(), "DPK");
    }
    let signed = "It has duly caused this report to be signed.\nDate: February 7, 2025";
    let filing = cover("10-K", &annual("December 31, 2024"), signed);
    assert_eq!(filing.meta.published.unwrap(), "2025-02-07");
}

#[test]
fn a_name_is_spelled_as_the_text_spells_it_and_never_guessed() {
    let title = |name: &str| {
        let mut filing = document(&format!(
            "SECURITIES AND EXCHANGE COMMISSION Washington\nFORM 10-K
            For the fiscal year ended December 31, 2024\nCommission File Number 1-1234\n{name}
            (Exact name of registrant)\nDeep-Keel Marine makes buoys."
        ));
        filing.read_cover();
        (filing.meta.title, filing.meta.filing.is_some())
    };
    let named = ("Deep-Keel Marine, Form 10-K for fiscal 2024".into(), true);
    assert_eq!(title("D EEP K EEL M ARINE, INC."), named);
    assert_eq!(title("____"), ("Form 10-K for fiscal 2024".into(), false));
}

#[test]
fn only_a_companys_own_release_or_call_is_its_filing() {
    let (wire, host) = ("Norvik (NYSE: NRV) today reported sales.", "OPERATOR: Good morning.");
    for (headline, body, wanted) in [
        ("Norvik Reports Third-Quarter 2025 Results", wire, "Norvik, earnings release for Q3 2025"),
        (
            "Norvik reports fiscal 2023 results and outlook for fiscal 2024",
            wire,
            "Norvik, earnings release for fiscal 2023",
        ),
        (
            "Norvik, Inc. (NRV) Q3 FY25 Earnings Call",
            host,
            "Norvik, earnings call for Q3 fiscal 2025",
        ),
        ("Q1 2024 Norvik Marine Earnings Call", host, "Norvik Marine, earnings call for Q1 2024"),
        ("Norvik reports third-quarter 2025 results", "Analysts were glum.", ""),
        ("Norvik Announces Date of Third-Quarter 2025 Results", wire, ""),
        ("Norvik Reports First-Half 2025 Results", wire, ""),
        ("What we learned from the Norvik earnings call", host, ""),
        ("How to read a Form 10-K", "The Securities and Exchange Commission gets one.", ""),
    ] {
        let mut document = document(&format!("{headline}\n{body}"));
        document.read_cover();
        assert_eq!(document.meta.filing.map(|it| it.title()).unwrap_or_default(), wanted);
    }
}
