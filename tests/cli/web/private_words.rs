//! What outside services are sent when a run also reads private text.

use crate::common::model::{Model, action};
use crate::common::searching::source_args;
use crate::common::server::{Answer, Server};
use crate::common::*;
use crate::corpora::MULCH;
use serde_json::{Value, json};

const SUPPLIER: &str = "Where is the supplier of Tarnvik Terminal headquartered?";
const MEMO: &str = "The supplier of Tarnvik Terminal is Nightjar Cable.";
const SHARE: &str = "--set=search.share_private=true";

/// A SearXNG that gives these titles and texts for every query.
fn web(pages: &[(&str, &str)]) -> Server {
    let result = |(at, (title, text)): (usize, &(&str, &str))| json!({ "url": format!("http://site{at}.invalid/"), "title": title, "content": text });
    let results = Vec::from_iter(pages.iter().enumerate().map(result));
    let reply = json!({ "query": "", "results": results, "unresponsive_engines": [] });
    Server::start(move |_| Answer::json(200, &reply))
}

fn memo() -> Scratch {
    Scratch::with(&[json!({ "id": "memo", "title": "Tarnvik Terminal", "text": MEMO })])
}

fn run(scratch: &Scratch, question: &str, service: (&str, &Server), more: &[&str]) -> Ran {
    let mut command = scratch.command(&["run", question, "--mind=lexical", "--json"]);
    let ran = Ran::from(command.args(source_args(&[service], &[])).args(more).output().unwrap());
    assert!(matches!(ran.code, Some(0 | 1)), "{}", ran.err);
    ran
}

/// All that a server was sent, in lower case.
fn heard(server: &Server) -> String {
    assert!(!server.requests().is_empty());
    format!("{:?}", server.requests()).to_lowercase()
}

#[track_caller]
fn assert_unheard(server: &Server, word: &str) {
    let heard = heard(server);
    assert!(!heard.contains(word), "{word} in {heard}");
}

#[test]
fn a_private_lead_goes_only_to_the_local_index_until_the_user_allows_more() {
    let (scratch, web) = (memo(), web(&[]));
    let ran = run(&scratch, SUPPLIER, ("searxng", &web), &["--corpus=corpus"]);
    assert_has(&ran.err, "words from public sources");
    for phrase in ["Held back from outside services", "search.share_private=true"] {
        assert_has(text(&ran.json()["report"]), phrase);
    }
    let nightjar =
        |rest| scratch.count(&format!("queries WHERE text LIKE '%Nightjar%' AND {rest}"));
    assert!(nightjar("provider = 'corpus' AND outcome = 'found'") > 0);
    assert!(nightjar("provider = 'searxng' AND outcome = 'held'") > 0);
    assert_has(&scratch.inquest(&["log"]).out, "held back");
    scratch.assert_sound();
    assert_unheard(&web, "nightjar");

    let resumed = scratch.inquest(&["resume", "--json", SHARE]);
    assert_has(&resumed.err, "words from private and public sources");
    assert_has(&heard(&web), "nightjar");
    assert!(!text(&resumed.json()["report"]).contains("Held back"));
    scratch.assert_sound();
}

#[test]
fn resume_update_and_earlier_runs_keep_it_private() {
    let (scratch, web) = (memo(), web(&[]));
    run(&scratch, SUPPLIER, ("searxng", &web), &["--corpus=corpus", "--set=budget.rounds=1"]);
    scratch.inquest(&["resume", "--set=budget.rounds=8", "--json"]).json();
    scratch.inquest(&["update", "--json"]).json();
    run(&scratch, SUPPLIER, ("searxng", &web), &["--source=ledger"]);
    assert_eq!(
        scratch.one::<i64>("SELECT count(DISTINCT run) FROM queries WHERE outcome = 'held'"),
        3
    );
    assert_unheard(&web, "nightjar");
}

#[test]
fn a_search_queued_while_sharing_was_on_is_not_sent_once_it_is_off() {
    let (scratch, web) = (memo(), web(&[]));
    run(
        &scratch,
        SUPPLIER,
        ("searxng", &web),
        &["--corpus=corpus", SHARE, "--set=budget.rounds=1"],
    );
    let waiting =
        "queries WHERE provider = 'searxng' AND text LIKE '%Nightjar%' AND outcome = 'waiting'";
    assert!(scratch.count(waiting) > 0);
    scratch.inquest(&["resume", "--set=budget.rounds=8", "--set=search.share_private=false"]);
    assert_eq!(scratch.count(waiting), 0);
    assert_unheard(&web, "nightjar");
}

#[test]
fn a_name_that_the_web_merely_mentions_stays_private_and_one_that_it_raises_goes_out() {
    let mention = web(&[("Birds and brands", "A shop called Nightjar Cable sells bird rings.")]);
    run(&memo(), SUPPLIER, ("searxng", &mention), &["--corpus=corpus"]);
    assert_unheard(&mention, "nightjar");

    let news = web(&[("Tarnvik Terminal", "The supplier of Tarnvik Terminal is Alder Wire.")]);
    run(&memo(), SUPPLIER, ("searxng", &news), &["--corpus=corpus"]);
    assert_has(&heard(&news), "alder wire");
    assert_unheard(&news, "nightjar");
}

#[test]
fn steering_may_name_what_the_files_name() {
    let (scratch, web) = (memo(), web(&[]));
    run(&scratch, SUPPLIER, ("searxng", &web), &["--corpus=corpus"]);
    scratch.inquest(&["steer", "--query", "Nightjar offices"]).exits(0);
    scratch.inquest(&["resume"]);
    assert_has(&heard(&web), "nightjar offices");
    assert_unheard(&web, "cable");
}

fn trials() -> Scratch {
    Scratch::with(&[
        json!({ "id": "a", "title": "Clay plots", "doi": "10.5555/secret.1", "text": "Zorvex mulch increased bean yield on clay by a third." }),
        json!({ "id": "b", "title": "Hill farm", "text": "On the hill farm, bean yield increased sharply under Zorvex mulch." }),
    ])
}

#[test]
fn an_expansion_goes_out_with_only_its_public_words() {
    let web = web(&[
        ("Allotment notes", "Barley mulch increased bean yield in a dry summer."),
        ("A school garden", "Pupils found that bean yield increased with barley mulch."),
    ]);
    let scratch = trials();
    run(&scratch, MULCH, ("searxng", &web), &["--corpus=corpus", "--set=stop.coverage.origins=9"]);
    assert!(scratch.count("queries WHERE provider = 'corpus' AND sent LIKE '%zorvex%'") > 0);
    assert_has(&heard(&web), "barley");
    assert_unheard(&web, "zorvex");
}

#[test]
fn the_citations_of_a_private_record_are_not_looked_up() {
    let reply = json!({ "meta": { "count": 0 }, "results": [] });
    let (scratch, openalex) = (trials(), Server::start(move |_| Answer::json(200, &reply)));
    run(&scratch, MULCH, ("openalex", &openalex), &["--corpus=corpus"]);
    assert!(scratch.count("queries WHERE purpose = 'citations' AND outcome = 'held'") > 0);
    // A DOI goes only into the look-up of retractions.
    let mut others = openalex.requests();
    others.retain(|it| it.param("select") != Some("doi,is_retracted"));
    assert!(!others.is_empty() && !format!("{others:?}").contains("secret"), "{others:?}");
}

#[test]
fn a_model_that_has_read_private_text_cannot_pass_it_on() {
    let model = Model::start(|prompt| {
        let search = |query| action("search", "q1", query);
        let searches = ["Zorvex mulch", "mulch zorvex barley", "mulch lawsuit", "barley summer"];
        let reply: Value = match prompt.task.as_str() {
            "plan" => json!({ "searches": ["legume harvest"], "subquestions": [] }),
            "investigate" => {
                return Some(
                    prompt.acts(&Vec::from_iter(searches[1..].iter().copied().map(search)), &[]),
                );
            }
            "perspectives" => {
                json!({ "perspectives": [{ "name": "Buyer", "brief": "Pays.", "form": "statement",
                "question": "Does Zorvex mulch cost more?", "searches": [searches[0]] }] })
            }
            _ => return None,
        };
        Some(prompt.reply(&reply))
    });
    let web =
        web(&[("Notes", "Barley mulch increased bean yield in a dry summer, unlike Zorvex.")]);
    let scratch = trials();
    std::fs::rename(scratch.path("corpus"), scratch.path("zorvex-files")).unwrap();
    run(
        &scratch,
        MULCH,
        ("searxng", &web),
        &[&model.args()[..], &["--corpus=zorvex-files", "--set=report.survey=true"]].concat(),
    );
    assert!(scratch.count("queries WHERE text LIKE '%cost%' AND outcome = 'held'") > 0);
    assert!(!model.asked("plan")[0].user.contains("zorvex"));
    assert_has(&heard(&web), "legume harvest");
    assert_has(&heard(&web), "barley summer");
    assert_unheard(&web, "zorvex");
    assert_unheard(&web, "lawsuit");
}

#[test]
fn a_market_brief_keeps_private_rivals_and_figures_to_itself() {
    let scratch = Scratch::with(&[
        json!({ "id": "a", "title": "Kettle market memo", "date": "2026-01-10", "text": "The kettle market was worth $7.31 billion in 2025. The leading vendors in the kettle market include Nightjar Steel and Quillon Works." }),
    ]);
    let web = web(&[]);
    let more = ["--corpus=corpus", "--policy=market", "--today=2026-03-01"];
    run(&scratch, "Write a brief on the kettle market", ("searxng", &web), &more);
    for purpose in ["lead", "verify"] {
        assert!(
            scratch.count(&format!("queries WHERE purpose = '{purpose}' AND outcome = 'held'")) > 0,
            "{purpose}"
        );
    }
    assert_has(&heard(&web), "vendors");
    for word in ["nightjar", "quillon", "7 3"] {
        assert_unheard(&web, word);
    }
}

#[test]
fn the_user_s_own_engine_gets_private_words_unless_it_is_declared_public() {
    let reply = json!({ "timed_out": false, "_shards": { "total": 1, "successful": 1, "failed": 0 }, "hits": { "hits": [] } });
    for (sources, is_sent) in [("[]", true), ("['opensearch']", false)] {
        let reply = reply.clone();
        let engine = Server::start(move |_| Answer::json(200, &reply));
        let public = format!("--set=search.public_sources={sources}");
        let more = ["--corpus=corpus", "--set=sources.opensearch.index=notes", &public];
        run(&memo(), SUPPLIER, ("opensearch", &engine), &more);
        assert_eq!(heard(&engine).contains("nightjar"), is_sent);
    }
}

#[test]
fn a_link_that_only_an_earlier_run_holds_is_not_followed() {
    let site = Server::start(|_| Answer::new(404, "text/plain", ""));
    let result = json!({ "url": format!("{}/a", site.url), "title": "Mulch", "content": "Mulch increased bean yield." });
    let reply = json!({ "query": "", "results": [result], "unresponsive_engines": [] });
    let (scratch, web) = (Scratch::new(), Server::start(move |_| Answer::json(200, &reply)));
    run(&scratch, MULCH, ("searxng", &web), &[]);
    let again = ["run", MULCH, "--mind=lexical", "--source=ledger", "--set=net.allow_private=true"];
    assert_has(&scratch.inquest(&again).out, "only a private source gives this link");
    assert!(site.requests().is_empty());
}
