//! The real models on real collections: `cargo test --release --test real -- --ignored`.
//!
//! The collections are read from `INQUEST_DATA`, or else `../shared/data`. The models are
//! downloaded once, to `INQUEST_CACHE` or else the build folder. A test fails if its data or one
//! of its models is missing.

mod answers;
mod browser;
#[path = "../common/mod.rs"]
mod common;
mod documents;
mod engines;
mod exports;
#[cfg(target_os = "linux")]
mod faults;
mod figure_reading;
mod figures;
mod frame_page;
mod gate;
mod in_document;
mod literature;
mod live;
mod mcp;
mod meaning;
mod models;
mod open_questions;
mod quality;
mod rationales;
mod reading_page;
mod records;
mod review;
mod scans;
mod servers;
mod setup;
mod start_page;
mod stop_page;
mod table_page;
mod tables;
mod verdicts;

use common::hub::{Hub, reply};
use common::*;
use serde_json::Value;
use setup::{NO_STANCE, cache, data, folder, online, with_entailment};
use std::path::Path;
use std::process::Command;
use std::sync::Mutex;

/// The Python that holds the independent tools: the one `.ci/run` sets up, or `INQUEST_PYTHON`.
pub fn python() -> Command {
    let default = Path::new(env!("CARGO_MANIFEST_DIR")).join("target/venv/bin/python");
    let path = folder("INQUEST_PYTHON", default);
    assert!(path.exists(), "{} is missing; INQUEST_PYTHON names another Python", path.display());
    Command::new(path)
}

/// Runs the default mind, which must not have fallen back.
fn investigate(scratch: &Scratch, question: &str, corpus: &str) -> (Ran, Value) {
    // Each run uses every core.
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let turn = ONE_AT_A_TIME.lock();
    // Cached scores would let a run pass without the models computing anything.
    let fresh = "judge.cache_scores=false";
    let ran = scratch.inquest(&["run", question, "--corpus", corpus, "--json", "--set", fresh]);
    drop(turn);
    let result = ran.json();
    assert_eq!(result["mind"], "local", "{}", result["notices"]);
    scratch.inquest(&["replay"]).exits(0);
    (ran, result)
}

/// The label of the section of a structured abstract that an offset lies in.
fn section_at(abstract_text: &str, offset: usize) -> &str {
    let labels = regex::Regex::new(
        r"\b(BACKGROUND|CONTEXT|IMPORTANCE|OBJECTIVE|AIM|PURPOSE|DESIGN|METHOD|SETTING|SUBJECTS|RESULT|FINDINGS|CONCLUSION|INTERPRETATION)S?\b",
    );
    let labels = labels.unwrap();
    let before = labels.captures_iter(abstract_text).filter_map(|found| found.get(1));
    before.take_while(|label| label.start() <= offset).last().map_or("", |label| label.as_str())
}

#[test]
#[ignore = "needs the models and the collections"]
fn folic_acid_has_findings_on_both_sides() {
    let scratch = with_entailment();
    let question = "Does folic acid supplementation reduce the risk of stroke?";
    let (ran, result) = investigate(&scratch, question, &data("scifact/corpus.jsonl"));
    ran.exits(0);
    for claim in [claims(&result, "support"), claims(&result, "contradiction")].concat() {
        let sql = format!(
            "SELECT text FROM claims JOIN texts USING (sha256) WHERE id = '{}'",
            text(&claim["id"])
        );
        let source = scratch.column::<String>(&sql).remove(0);
        let section = section_at(&source, claim["start"].as_u64().unwrap() as usize);
        let is_finding =
            ["", "RESULT", "FINDINGS", "CONCLUSION", "INTERPRETATION"].contains(&section);
        assert!(is_finding, "quoted from {section}: {}", claim["quote"]);
    }
    assert_quoted(&result, "support", "37424881");
    assert_quoted(&result, "contradiction", "8595678");
}

#[test]
#[ignore = "needs the models and the collections"]
fn vitamin_d_and_fractures_has_nearby_work_only() {
    let question = "Does vitamin D supplementation reduce fractures?";
    let (ran, result) = investigate(&with_entailment(), question, &data("scifact/corpus.jsonl"));
    assert!(!claims(&result, "nearby").is_empty(), "{}", text(&result["report"]));
    assert_eq!(quoted(&result, "nearby").len(), list(&result["claims"]).len());
    ran.exits(1);
}

#[test]
#[ignore = "needs the models and the collections"]
fn a_two_hop_question_searches_for_a_name_that_it_read() {
    let scratch = online();
    let question = "When is the director of film Cooley High 's birthday?";
    let (ran, result) = investigate(&scratch, question, &data("2wiki/corpus.jsonl"));
    ran.exits(0);
    let rounds: Vec<i64> =
        scratch.column("SELECT round FROM queries WHERE sent LIKE '%Schultz%' ORDER BY round");
    assert!(rounds.first().is_some_and(|&round| round > 1), "{rounds:?}");
    assert_has(&scratch.inquest(&["log"]).exits(0).out, "\"Michael Schultz\"");
    let support = claims(&result, "support");
    let is_answer = |claim: &&Value| text(&claim["quote"]).contains("November 10, 1938");
    assert!(support.iter().any(is_answer), "{}", text(&result["report"]));
}

#[test]
#[ignore = "needs the models and the collections"]
fn an_earnings_question_gets_the_figure_of_its_quarter_and_the_speaker() {
    let question = "How much revenue did Microsoft Cloud bring in Q3 FY24?";
    let (ran, result) = investigate(&online(), question, &data("earnings-calls"));
    ran.exits(0);
    let best = claims(&result, "support")[0];
    assert_has(text(&best["quote"]), "$35.1 billion");
    assert_eq!(key_of(&result, best), "TranscriptFY24Q3.txt");
    assert_eq!(best["speaker"], "Amy Hood");
    assert_has(text(&result["report"]), "Amy Hood");
}

#[test]
#[ignore = "needs the models"]
fn the_demo_shows_a_second_hop_a_contradiction_and_a_gap() {
    let scratch = with_entailment();
    let (ran, result) = investigate(&scratch, DEMO, HARBOUR);
    ran.exits(0);
    assert_quoted(&result, "support", "brightwater.md");
    assert_eq!(
        scratch.column::<String>("SELECT text FROM gaps"),
        ["How much did the cables cost?"]
    );
    assert_quoted(&result, "support", "study-1");
    assert_quoted(&result, "contradiction", "study-3");
}

#[test]
#[ignore = "needs the models"]
fn with_only_the_reranker_the_report_says_that_stance_was_not_checked() {
    const RERANKER: &str = "models/cross-encoder--ms-marco-MiniLM-L6-v2";
    // Fills the cache that the hub serves from, and from which the weights are copied.
    online();
    let hub = Hub::serve(|path| match path.rsplit_once('/') {
        Some((repo, name)) if repo.contains("ms-marco") && name.ends_with(".json") => {
            reply("200 OK", &std::fs::read(cache().join(RERANKER).join(name)).unwrap())
        }
        _ => reply("404 Not Found", b""),
    });
    let mut scratch = Scratch::new();
    let weights = format!("{RERANKER}/weights-821d1aa6-1.safetensors");
    let copy = scratch.path("cache");
    std::fs::create_dir_all(copy.join(RERANKER)).unwrap();
    for file in [&weights, &weights.replace("safetensors", "sha256")] {
        std::fs::copy(cache().join(file), copy.join(file)).unwrap();
    }
    scratch.set("HF_ENDPOINT", &hub.url);
    let (ran, result) = investigate(&scratch, DEMO, HARBOUR);
    ran.exits(0);
    assert_has(text(&result["report"]), NO_STANCE);

    // A cached file that has gone bad is fetched again, though its size and date are as they were.
    // The sound ones are not.
    let config = copy.join(RERANKER).join("config.json");
    let sound = config.metadata().unwrap();
    std::fs::write(&config, vec![b'x'; sound.len() as usize]).unwrap();
    std::fs::File::open(&config).unwrap().set_modified(sound.modified().unwrap()).unwrap();
    let before = hub.requests().len();
    investigate(&scratch, DEMO, HARBOUR);
    let mut again = hub.requests().split_off(before);
    again.retain(|path| path.contains("ms-marco"));
    assert!(matches!(&again[..], [only] if only.ends_with("/config.json")), "{again:?}");

    // Nor are corrupted weights used.
    let mut bytes = std::fs::read(cache().join(&weights)).unwrap();
    bytes[1 << 20] ^= 1;
    std::fs::write(copy.join(&weights), bytes).unwrap();
    let result = scratch.inquest(&["run", DEMO, "--corpus", HARBOUR, "--json"]).json();
    assert_has(text(&result["report"]), "No model could be loaded");
}

#[test]
#[ignore = "needs the models"]
fn no_model_is_loaded_that_is_not_used() {
    let question = "Where is Alder Cable headquartered?";
    let scratch = online();
    let loaded = |setting| {
        let args = ["run", question, "--corpus", HARBOUR, "-vv", "--set", setting];
        let trace = scratch.inquest(&args).exits(0).err;
        Vec::from_iter(trace.lines().filter(|it| it.contains(": loaded ")).map(String::from))
    };
    let afresh = loaded("judge.cache_scores=false");
    let used = ["ms-marco", "tinyroberta", "flan-t5"];
    assert_eq!(afresh.len(), used.len(), "{afresh:?}");
    assert!(afresh.iter().zip(used).all(|(line, name)| line.contains(name)), "{afresh:?}");
    loaded("judge.cache_scores=true");
    assert_eq!(loaded("judge.cache_scores=true"), [""; 0], "every score was remembered");
}
