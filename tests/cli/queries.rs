//! What the services are asked for: whole concepts, and looser tries when little comes back.

use crate::common::catalogues::{self, Mock, answer};
use crate::common::server::Server;
use crate::common::shelf::{Paper, Shelf};
use crate::common::*;
use crate::contract::{FINDING, QUESTION};
use serde_json::json;

fn serve(mock: Mock, papers: Vec<Paper>) -> Server {
    let shelf = Shelf::new(papers);
    Server::start(move |request| answer(mock, request, &shelf))
}

fn sent(scratch: &Scratch, which: &str) -> Vec<String> {
    scratch.column(&format!("SELECT sent FROM queries WHERE sent IS NOT NULL {which} ORDER BY seq"))
}

#[test]
fn a_concept_is_sent_whole_with_its_other_names() {
    let server = serve(catalogues::openalex, Vec::new());
    for (question, expected) in [
        ("Does lead exposure lower IQ?", r#""lead exposure" (IQ OR "intelligence quotient")"#),
        (
            "Does remote work increase productivity?",
            r#"("remote work" OR "working from home" OR telework) productivity"#,
        ),
        (
            "What does the WHO recommend on US salt?",
            r#"(WHO OR "World Health Organization") recommend (US OR "United States" OR USA) salt"#,
        ),
        (
            "Does metformin reduce the risk of heart failure in people with type 2 diabetes?",
            r#"metformin ("heart failure" OR "cardiac failure") ("type 2 diabetes" OR T2DM)"#,
        ),
        (
            "Do T cells improve survival in ALL?",
            r#""T cells" survival (ALL OR "acute lymphoblastic leukemia" OR "acute lymphoblastic leukaemia")"#,
        ),
        (
            "What did O'Connor find about PM2.5?",
            r#""O'Connor" ("PM2.5" OR "PM 2.5" OR "fine particulate matter")"#,
        ),
        (
            "Is straw mulch depth (SMD) associated with anaemia?",
            r#"("straw mulch depth" OR SMD) (anaemia OR anemia)"#,
        ),
        ("What causes Crohn's disease?", r#"(Crohn OR "Crohn's") disease"#),
        ("What are the health effects of lead?", r#""health effects" lead"#),
    ] {
        let scratch = Scratch::new();
        scratch.search(question, &[("openalex", &server)], &["budget.queries=1"]).exits(1);
        let last = server.requests().pop().unwrap();
        assert_eq!(last.param("search"), Some(expected), "{question}");
    }
}

#[test]
fn little_is_tried_again_in_the_same_round_and_within_the_budget() {
    let question = "Does straw mulch reduce weeds in orchards?";
    let paper = Paper::new(1, "An invented trial", "Mulch reduced weeds by 41% (p < 0.01).");
    let (scratch, server) = (Scratch::new(), serve(catalogues::openalex, vec![paper]));
    scratch.search(question, &[("openalex", &server)], &["budget.rounds=1"]);
    let tries = sent(&scratch, "AND text = 'straw mulch reduce weeds orchards'");
    let tries = tries.iter().map(|it| it.trim_end_matches(" per_page=10 page=1"));
    let expected = [
        r#"search="straw mulch" weeds orchards"#,
        "search=straw mulch weeds orchards",
        "search=straw mulch weeds",
        "search=(straw OR mulch) (weeds OR orchards)",
        "search=(straw OR weeds OR orchards OR mulch)",
    ];
    assert_eq!(Vec::from_iter(tries), expected);
    assert_eq!(scratch.count("sources"), 1);
    assert_eq!(sent(&scratch, "").len(), server.requests().len());
    scratch.assert_sound();

    let (scratch, server) = (Scratch::new(), serve(catalogues::openalex, Vec::new()));
    scratch.search(question, &[("openalex", &server)], &["budget.queries=5"]);
    assert_eq!(server.requests().len(), 5);
}

#[test]
fn enough_results_are_not_searched_for_again() {
    let papers = (1..=5).map(|id| Paper::new(id, &format!("Invented trial {id}"), FINDING));
    let (scratch, server) = (Scratch::new(), serve(catalogues::openalex, papers.collect()));
    scratch.search(QUESTION, &[("openalex", &server)], &["budget.rounds=1"]);
    assert_eq!(sent(&scratch, "AND text = 'straw mulch reduce weeds'").len(), 1);
}

#[test]
fn enough_results_with_no_answer_lead_to_a_search_by_any_word() {
    let text = "The shop sells straw mulch. Its other shelf has a book on weeds.";
    let papers = (1..=5).map(|id| Paper::new(id, &format!("Invented shop {id}"), text));
    let (scratch, server) = (Scratch::new(), serve(catalogues::openalex, papers.collect()));
    scratch.search(QUESTION, &[("openalex", &server)], &[]);
    let widened = sent(&scratch, "AND round = 2 AND why LIKE '%gave no answer%'");
    assert_eq!(widened, ["search=(straw OR weeds OR mulch) per_page=10 page=1"]);
    scratch.assert_sound();
}

#[test]
fn syntheses_and_trials_are_sought_by_each_service_s_own_filter() {
    let services: [(&str, Mock, [&str; 2]); 4] = [
        ("openalex", catalogues::openalex, ["filter=type:review", "randomized OR"]),
        ("europe-pmc", catalogues::europe_pmc, ["PUB_TYPE:\"meta", "PUB_TYPE:\"randomized"]),
        ("pubmed", catalogues::pubmed, ["analysis\"[pt]", "trial\"[pt]"]),
        ("semantic-scholar", catalogues::semantic_scholar, ["=MetaAnalysis", "=ClinicalTrial"]),
    ];
    for (name, mock, filters) in services {
        let paper = |id, kind, title| Paper { kind, ..Paper::new(id, title, FINDING) };
        let papers = vec![
            paper(1, "", "Invented notes on a garden"),
            paper(2, "meta-analysis", "An invented systematic look at beds"),
            paper(3, "randomized controlled trial", "An invented randomized test on farms"),
        ];
        let (scratch, server) = (Scratch::new(), serve(mock, papers));
        scratch.search(QUESTION, &[(name, &server)], &["budget.queries=3"]);
        assert_eq!(scratch.failures(), [""; 0]);
        let typed = sent(&scratch, "AND results = 1");
        assert_eq!(typed.len(), 2, "{name}");
        typed.iter().zip(filters).for_each(|(sent, filter)| assert_has(sent, filter));
    }
}

#[test]
fn the_local_index_is_asked_for_all_of_a_concept() {
    let scratch = Scratch::with(&[
        json!({ "id": "a", "title": "Invented", "text": "Face masks cut lead exposure by half." }),
    ]);
    let question = "Do face masks reduce lead exposure?";
    scratch.inquest(&["run", question, "--mind=lexical", "--corpus=corpus"]);
    for purpose in ["opening", "opposing"] {
        let sent = &sent(&scratch, &format!("AND purpose = '{purpose}'"))[0];
        assert_has(sent, "\"face mask\"");
        assert_has(sent, "\"lead exposur\"");
    }
}
