//! A retracted or withdrawn work supports nothing, wherever its record comes from.

use crate::common::server::{Answer, Server};
use crate::common::*;
use crate::corpora::*;
use serde_json::{Value, json};

const FINDING: &str = "Mulch increased bean yield on the invented farm.";

fn ask(files: &[&str]) -> Value {
    let scratch = Scratch::new();
    for (at, file) in files.iter().enumerate() {
        scratch.write(&format!("corpus/{at}"), file.replace("FINDING", FINDING));
    }
    scratch.ask(MULCH, &[]).json()
}

#[track_caller]
fn assert_retracted(result: &Value, retracted: bool, case: &str) {
    assert_eq!(list(&result["sources"]).len(), 1, "{case}");
    assert_eq!(result["sources"][0]["retracted"], retracted, "{case}");
    assert_eq!(claims(result, "support").is_empty(), retracted, "{case}");
}

#[test]
fn every_reader_knows_a_retraction() {
    for file in [
        "PMID- 1\nTI  - Beans\nAB  - FINDING\nPT  - Journal Article\nPT  - Retracted Publication\n",
        "PMID- 1\nTI  - Beans\nAB  - FINDING\nRIN - J Invented. 2022;9:4. PMID: 2\n",
        "PMID- 1\nTI  - Beans\nAB  - FINDING\nPT  - Retraction of Publication\n",
        "TY  - JOUR\nTI  - Beans\nAB  - FINDING\nM3  - Retracted\nER  - \n",
        "TY  - JOUR\nTI  - Beans\nAB  - FINDING\nN1  - Orrel, T\nRetracted Publication\nER  - \n",
        "TY  - JOUR\nTI  - WITHDRAWN: Beans\nAB  - FINDING\nER  - \n",
        "PT J\nTI Beans\nAB FINDING\nDT Article; Retracted Publication\nER\n",
        "PT\tTI\tAB\tDT\nJ\tBeans\tFINDING\tArticle; Retracted Publication\n",
        "@article{a,\n title = {Beans},\n abstract = {FINDING},\n type = {Retracted}\n}\n",
        "@article{a,\n title = {{RETRACTED}: Beans},\n abstract = {FINDING}\n}\n",
        "Title,Abstract,Document Type\nBeans,FINDING,Retracted\n",
        "Title,Abstract,is_retracted\nBeans,FINDING,TRUE\n",
        r#"[{"title": "Beans", "abstract": "FINDING", "note": "Retraction in: J Invented 9"}]"#,
        r#"{"title": "Beans", "text": "FINDING", "retracted": true}"#,
        r#"{"title": "Beans", "text": "FINDING", "pubTypes": ["Review", "Retracted Publication"]}"#,
        r#"{"title": "Retraction Note: Beans", "text": "FINDING"}"#,
        "# RETRACTED ARTICLE: Beans\n\nFINDING\n",
        "# Beans\n\nThis article has been retracted.\n\nFINDING\n",
        r#"<html><head><meta name="citation_title" content="Beans"></head><h1>RETRACTED: Beans</h1><p>FINDING</p>"#,
    ] {
        assert_retracted(&ask(&[file]), true, file);
    }
}

#[test]
fn a_work_about_withdrawal_is_evidence() {
    for file in [
        "TY  - JOUR\nTI  - Withdrawn behaviour in growers\nAB  - FINDING\nKW  - withdrawn\nKW  - retraction\nER  - \n",
        "Title,Abstract,Retracted,Notes\nBeans,FINDING,no,Two plots were withdrawn\n",
        "# Beans\n\nWithdrawn: 4 plots.\n\nFINDING\n",
    ] {
        assert_retracted(&ask(&[file]), false, file);
    }
}

#[test]
fn a_retraction_on_any_merged_record_holds_and_survives_an_export() {
    let full = json!({ "title": "Beans under an invented mulch", "author": "Moss, I.", "year": 2021, "text": FINDING });
    let bare = json!({ "title": "RETRACTED: Beans under an invented mulch", "author": "Moss I", "year": 2021 });
    let scratch = Scratch::with(&[full, bare]);
    assert_retracted(&scratch.ask(MULCH, &[]).json(), true, "merged");
    for format in ["ris", "bibtex", "csl-json"] {
        let references = scratch.inquest(&["export", "--all", "--format", format]).exits(0).out;
        assert_retracted(&ask(&[&references]), true, &references);
    }
}

#[test]
fn withdrawn_preprints_from_services_are_no_support() {
    let europe_pmc = |title: &str, kind: &str| {
        let paper = json!({ "source": "PPR", "id": "PPR1", "title": title, "abstractText": FINDING, "pubTypeList": { "pubType": [kind] } });
        ("europe-pmc", json!({ "hitCount": 1, "resultList": { "result": [paper] } }).to_string())
    };
    let arxiv = |comment: &str| {
        let feed = format!(
            "<feed xmlns:arxiv='a' xmlns:opensearch='o'><totalResults>1</totalResults><entry><id>http://arxiv.org/abs/2003.00001v2</id>\
             <title>Beans</title><summary>{FINDING}</summary><arxiv:comment>{comment}</arxiv:comment></entry></feed>"
        );
        ("arxiv", feed)
    };
    for ((name, body), retracted) in [
        (europe_pmc("Beans", "preprint-withdrawal"), true),
        (europe_pmc("Beans", "preprint-removal"), true),
        (europe_pmc("WITHDRAWN: Beans", "Preprint"), true),
        (europe_pmc("Beans", "Preprint"), false),
        (arxiv("This paper has been withdrawn by the author"), true),
        (arxiv("12 pages"), false),
    ] {
        let (scratch, reply) = (Scratch::new(), body.clone());
        let server = Server::start(move |_| Answer::new(200, "text/plain", reply.clone()));
        let result = scratch.search(MULCH, &[(name, &server)], &["budget.queries=1"]).json();
        assert_retracted(&result, retracted, &body);
    }
}

#[test]
fn a_notice_among_the_files_retracts_the_paper_that_it_names() {
    const TITLE: &str = "Straw mulch and the yield of beans: an invented trial";
    let paper = json!({ "id": "paper", "title": TITLE, "text": FINDING, "year": 2021,
        "author": "Moss, I.", "journal": "Invented Crops", "doi": "10.5555/a" });
    for (title, journal, retracted) in [
        ("Retraction Note to: TITLE", "Invented Crops", true),
        ("Retraction notice to “TITLE” [Invent. Crops 4 (2021) 12]", "Invent Crops", true),
        ("TITLE (Retraction of Vol 4, Pg 12, 2021)", "Invented Crops", true),
        ("Retraction Note to: TITLE", "Annals of Mulch", false),
        ("Retraction Note to: TITLE in the north", "Invented Crops", false),
        ("Partial retraction: TITLE", "Invented Crops", false),
        ("Correction to: TITLE", "Invented Crops", false),
    ] {
        let notice = json!({ "title": title.replace("TITLE", TITLE), "year": 2023,
            "author": "Moss I", "journal": journal, "doi": "10.5555/b" });
        let result = Scratch::with(&[paper.clone(), notice]).ask(MULCH, &[]).json();
        let own = list(&result["sources"]).iter().find(|it| it["keys"][0] == "paper").unwrap();
        assert_eq!(own["retracted"], retracted, "{title} in {journal}");
        assert_eq!(quoted(&result, "support").contains(&"paper"), !retracted, "{title}");
    }
}
