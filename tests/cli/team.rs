//! A team of language models at work: who is asked what, and what comes of it.

use crate::common::model::*;
use crate::common::*;
use crate::corpora::*;
use crate::harness::*;
use serde_json::json;
use std::io::Write;
use std::process::Stdio;

const NOISE: &str = "Does shore power make nights quieter?";

#[test]
fn a_model_writes_a_report_whose_sentences_cite_stored_claims() {
    let (scratch, model) = (Scratch::new(), Model::honest());
    let result =
        scratch.with_model(&model, SHORE, HARBOUR, &["--today", "2026-03-04"]).exits(0).json();
    let report = text(&result["report"]);
    assert_eq!(result["mind"], "llm");
    for phrase in [
        "the results are inconsistent",
        "## The findings",
        "fell by 24%",
        "## The quotes behind the text",
    ] {
        assert_has(report, phrase);
    }
    assert!(list(&result["sentences"]).len() > 4);
    for sentence in list(&result["sentences"]) {
        let claim = list(&result["claims"]).iter().find(|it| it["id"] == sentence["claims"][0]);
        assert_eq!(claim.unwrap()["quote"], sentence["text"]);
    }
    let prompts = model.prompts();
    assert!(prompts.iter().all(|prompt| prompt.system.contains("Today is 2026-03-04")));
    let stored: Vec<String> = scratch.column("SELECT prompt FROM model_calls");
    assert_eq!(stored.len(), prompts.len());
    assert!(prompts.iter().all(|it| stored.iter().any(|text| text.contains(&it.user))));
    let tokens: i64 = scratch.one("SELECT sum(input_tokens + output_tokens) FROM model_calls");
    assert_eq!(result["usage"]["tokens"], tokens);
    assert_has(&scratch.inquest(&["show", "m1"]).exits(0).out, "# Task: plan");
    assert_eq!(scratch.inquest(&["report", "--fresh"]).exits(0).out, report);
    scratch.assert_sound();
}

#[test]
fn the_lead_plans_and_finds_perspectives_on_a_broad_question() {
    let model = Model::start(|prompt| {
        match prompt.task.as_str() {
        "plan" => Some(prompt.reply(&json!({ "searches": ["ferry berths nitrogen dioxide"], "subquestions": [
            { "question": "Does cleaner fuel reduce pollution?", "form": "statement", "searches": ["sulphur"] },
        ] }))),
        "perspectives" => Some(prompt.reply(&json!({ "perspectives": [
            { "name": "Neighbour", "brief": "Sleeps by the quay.", "question": NOISE, "form": "statement", "searches": ["night noise"] },
        ] }))),
        _ => None,
    }
    });
    let scratch = Scratch::new();
    Scratch::new().with_model(&model, SHORE, HARBOUR, &[]).exits(0);
    assert!(model.asked("perspectives").is_empty());
    let broad = "Shore power and air pollution";
    let result = scratch.with_model(&model, broad, HARBOUR, &[]).exits(0).json();
    let surveys = model.asked("perspectives");
    assert_eq!(surveys.len(), 1);
    assert_has(&surveys[0].user, "three ferry ports");
    assert_eq!(result["subquestions"][2]["delegate"], "Neighbour");
    assert_eq!(
        scratch.count("queries WHERE text IN ('sulphur', 'night noise') AND outcome = 'found'"),
        2
    );
    let is_shared =
        |it: &Prompt| it.part("Subquestions").len() > 1 && it.user.contains("made nights quieter");
    assert!(model.asked("investigate").iter().any(is_shared));
    scratch.assert_sound();
}

#[test]
fn specialists_have_their_own_brief_and_model() {
    let (scratch, model) = (Scratch::new(), Model::honest());
    scratch.write("team.toml", "[team]\nspecialists = [{ name = \"Chemist\", brief = \"Fine particles\", model = \"openai/own\" }]");
    let more = [
        "--policy",
        "team.toml",
        "--delegate-model",
        "openai/cheap",
        "--delegate",
        "Risk analyst: night noise",
    ];
    scratch.with_model(&model, SHORE, HARBOUR, &more).exits(0);
    let models = |rows: &str| -> Vec<String> {
        scratch.column(&format!("SELECT DISTINCT model FROM model_calls WHERE {rows}"))
    };
    assert_eq!(models("task IN ('plan', 'outline', 'write', 'check')"), ["openai/scripted"]);
    assert_eq!(models("member = 'Chemist'"), ["openai/own"]);
    assert_eq!(models("member IN ('Risk analyst', 'specialist')"), ["openai/cheap"]);
    assert!(
        model
            .asked("investigate")
            .iter()
            .any(|it| it.model == "cheap" && it.system.contains("night noise"))
    );
}

#[test]
fn a_specialist_keeps_to_its_sources_and_needs_no_model() {
    let (scratch, _) = demo();
    let team = r#"team.specialists=[{name="Archivist",brief="night noise",sources=["ledger"]}]"#;
    let args = [run_args(SHORE, HARBOUR, &[team]), vec!["--source", "ledger"]].concat();
    let result = scratch.inquest(&args).exits(0).json();
    assert_eq!(result["subquestions"][1]["text"], "Archivist: night noise");
    let providers = |id: &str| -> Vec<String> {
        let run = text(&result["run"]);
        scratch.column(&format!(
            "SELECT DISTINCT provider FROM queries WHERE run = '{run}' AND subquestion = '{id}'"
        ))
    };
    assert_eq!(providers("q2"), ["ledger"]);
    assert_eq!(providers("q1").len(), 2);
}

#[test]
fn edited_prompts_are_used_and_stored_and_outlive_their_folder() {
    let (scratch, model) = (Scratch::new(), Model::honest());
    scratch.inquest(&["init"]).exits(0);
    scratch.write(
        "policies/roles/synthesizer.md",
        "\u{feff}<!-- version 7 -->\r\nWrite for a harbour master.\r\n",
    );
    assert_has(&scratch.inquest(&["init"]).exits(0).out, "Wrote 0 files");
    scratch
        .with_model(
            &model,
            SHORE,
            HARBOUR,
            &["--policy", "policies/mine.toml", "--set", "budget.rounds=1"],
        )
        .exits(0);
    let version: String =
        scratch.one("SELECT version FROM prompts WHERE name = 'roles/synthesizer.md'");
    assert_eq!(version, "7");
    std::fs::remove_dir_all(scratch.path("policies")).unwrap();
    scratch.inquest(&["resume", "--set", "budget.rounds=3", "--set", "team.words=900"]).exits(0);
    let written = model.asked("write");
    assert!(written.len() > 1 && written.iter().all(|it| it.system.contains("harbour master")));
}

fn puzzled(ruling: &'static str, text: &'static str) -> Model {
    Model::start(move |prompt| {
        match prompt.task.as_str() {
        "investigate" if prompt.part("The lead says").is_empty() => {
            let raised = [action("blocker", "q1", "Ports differ."), action("ask_lead", "q1", "Which ports are meant?")];
            Some(prompt.acts(&raised, &[]))
        }
        "rescope" => Some(prompt.reply(&json!({ "rulings": [
            { "subquestion": "q1", "action": ruling, "text": text, "searches": ["cruise quay particles"] },
        ] }))),
        _ => None,
    }
    })
}

#[test]
fn the_lead_rescopes_a_blocker_or_adds_a_subquestion() {
    let (scratch, model) = (Scratch::new(), puzzled("rescope", "Look at cruise quays."));
    scratch.with_model(&model, SHORE, HARBOUR, &[]).exits(0);
    assert_eq!(scratch.count("messages WHERE type = 'QUESTION' AND body LIKE '%Which ports%'"), 1);
    assert_eq!(
        scratch.count("queries WHERE text = 'cruise quay particles' AND outcome = 'found'"),
        1
    );
    assert_eq!(model.asked("investigate")[1].part("The lead says"), ["Look at cruise quays."]);

    let result = scratch.with_model(&puzzled("add", NOISE), SHORE, HARBOUR, &[]).exits(0).json();
    assert_eq!(result["subquestions"][1]["text"], NOISE);
}

#[test]
fn the_lead_asks_a_person_only_in_an_interactive_run() {
    let (scratch, model) = (Scratch::new(), puzzled("ask_person", "Which ports do you mean?"));
    let ran = scratch.with_model(&model, SHORE, HARBOUR, &[]).exits(0);
    assert!(!ran.err.contains("The lead asks"));
    let args = [&run_args(SHORE, HARBOUR, &[])[..], &model.args(), &["--interactive"]].concat();
    let mut child = scratch.command(&args).stdin(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(b"container terminals\n").unwrap();
    let ran = Ran::from(child.wait_with_output().unwrap()).exits(0);
    assert_has(&ran.err, "The lead asks: Which ports do you mean?");
    assert_eq!(
        scratch.count("queries WHERE text = 'container terminals' AND purpose = 'person'"),
        1
    );
    assert_has(&model.asked("write").last().unwrap().user, "the author said: container terminals");
}

#[test]
fn cost_follows_the_evidence_and_not_the_corpus() {
    let (scratch, model) = (Scratch::with(&trials(300)), Model::honest());
    let more =
        ["--set", "search.results=100", "--set", "budget.rounds=1", "--set", "llm.passages=5"];
    let result = scratch.with_model(&model, MULCH, "corpus", &more).exits(0).json();
    assert_eq!(result["usage"]["read"], 100);
    assert_eq!(
        model.asked("investigate").iter().map(|it| it.part("Passages").len()).sum::<usize>(),
        5
    );
}

#[test]
fn with_no_evidence_no_model_is_asked_to_write() {
    let (scratch, model) = (Scratch::new(), Model::honest());
    let result =
        scratch.with_model(&model, "Do penguins migrate northward?", HARBOUR, &[]).exits(1).json();
    assert_has(text(&result["report"]), "# Not found: ");
    assert!(model.prompts().iter().all(|it| ["plan", "investigate"].contains(&&*it.task)));
}

#[test]
fn a_model_screens_a_review_by_its_criteria() {
    let (scratch, model) = (Scratch::new(), Model::honest());
    let more =
        ["--policy", "review", "--include", "measured in a port", "--set", "stop.recall.target=1"];
    scratch.with_model(&model, SHORE, HARBOUR, &more).exits(0);
    assert!(
        model
            .prompts()
            .iter()
            .all(|it| it.task == "read" && it.user.contains("measured in a port"))
    );
    assert_eq!(scratch.count("judgments WHERE judge <> 'openai/scripted'"), 0);
    scratch.assert_sound();
}

#[test]
fn a_team_that_cannot_work_is_refused_before_anything_is_written() {
    let scratch = Scratch::new();
    for (more, cause) in [
        (vec!["--delegate", "Risk analyst"], "needs a name and a brief"),
        (vec!["--delegate-model", "ollama/small"], "no language model is named"),
        (vec!["--model", ""], "name is empty"),
        (vec!["--model", "ollama/x", "--set", "llm.context_tokens=100"], "llm.context_tokens"),
        (vec!["--model", "ollama/x", "--set", "team.prompts=nowhere"], "no folder"),
        (vec!["--model", "ollama/x", "--set", "team.frameworks=tarot"], "knowledge/tarot.md"),
        (vec!["--model", "ollama/x", "--set", "llm.base_url=http://me:pw@127.0.0.1:0"], "password"),
    ] {
        let args =
            [run_args(SHORE, HARBOUR, &["llm.servers.ollama=http://127.0.0.1:0"]), more].concat();
        assert_has(&scratch.inquest(&args).exits(2).err, cause);
    }
    assert_has(
        &scratch.inquest(&["run", SHORE, "--corpus", HARBOUR, "--mind", "llm"]).exits(2).err,
        "--model",
    );
    assert!(!scratch.path("inquest.db").exists());
}

#[test]
fn a_strangers_model_is_not_contacted_unasked() {
    let (mut scratch, model) = (Scratch::new(), Model::honest());
    scratch.with_model(&model, SHORE, HARBOUR, &[]).exits(0);
    let calls = model.prompts().len();
    scratch.set("XDG_DATA_HOME", scratch.path("another user"));
    scratch.set("INQUEST_CACHE", scratch.path("another cache"));
    assert_has(&scratch.inquest(&["resume"]).exits(2).err, "use llm.base_url");
    assert_eq!(model.prompts().len(), calls);
}
