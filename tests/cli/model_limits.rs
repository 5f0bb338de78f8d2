//! Budgets, windows and crashes.

use crate::common::model::*;
use crate::common::server::Answer;
use crate::common::*;
use crate::corpora::*;
use crate::harness::*;
use serde_json::json;
use std::collections::HashSet;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;

const TEAM: [&str; 6] = [
    "--delegate",
    "A: mulch in spring",
    "--delegate",
    "B: mulch on clay",
    "--delegate",
    "C: mulch on sand",
];
const PRICE: &str = r#"llm.prices=[{model="openai/scripted",input=3,output=15}]"#;

/// It uses every token that it is allowed.
fn spendthrift() -> Model {
    Model::start(|prompt| {
        let padding = " ".repeat(3 * prompt.max_tokens);
        Some(prompt.says(&format!("{}{padding}", prompt.honest()), "stop"))
    })
}

#[test]
fn budgets_hold_with_parallel_delegates_and_leave_room_for_the_report() {
    for (name, most) in [("tokens", 40_000.0), ("tokens", 12_000.0), ("usd", 0.25)] {
        let (scratch, model) = (Scratch::with(&trials(60)), spendthrift());
        let budget = format!("budget.{name}={most}");
        let more =
            [&TEAM[..], &["--set", &budget, "--set", PRICE, "--set", "llm.parallel=8"]].concat();
        let result = scratch.with_model(&model, MULCH, "corpus", &more).exits(0).json();
        let cost = |it: &Prompt| match name {
            "usd" => (3 * it.tokens() + 15 * it.max_tokens) as f64 / 1e6,
            _ => (it.tokens() + it.max_tokens) as f64,
        };
        let spent: f64 = model.prompts().iter().map(cost).sum();
        assert!(spent <= most && spent > most / 2.0, "{spent} of {budget}");
        assert!((result["usage"][name].as_f64().unwrap() - spent).abs() < 1e-9);
        assert_has(text(&result["stop"]["reason"]), &format!("budget.{name}"));
        assert!(!list(&result["sentences"]).is_empty(), "{}", result["report"]);
        scratch.assert_sound();
    }
}

#[test]
fn a_spent_budget_can_be_raised() {
    let (scratch, model) = (Scratch::new(), Model::honest());
    let result =
        scratch.with_model(&model, SHORE, HARBOUR, &["--set", "budget.tokens=100"]).exits(0).json();
    assert_has(text(&result["report"]), "because the budget for tokens or dollars ran out");
    assert!(model.prompts().is_empty());
    assert_has(
        &scratch.inquest(&["resume", "--set", "budget.tokens=200000"]).exits(0).out,
        "## The findings",
    );
}

#[test]
fn a_dollar_budget_needs_a_price() {
    let (scratch, model) = (Scratch::new(), Model::honest());
    let ran = scratch.with_model(&model, SHORE, HARBOUR, &["--set", "budget.usd=1"]).exits(2);
    assert_has(&ran.err, "the price of openai/scripted is not known");
    assert!(model.prompts().is_empty());
}

#[test]
fn a_long_run_keeps_to_a_small_window() {
    let turns = AtomicUsize::new(0);
    let model = Model::start(move |prompt| {
        (prompt.task == "investigate").then_some(())?;
        let query = format!("mulch trial{}", turns.fetch_add(1, Ordering::SeqCst));
        Some(prompt.acts(&[action("search", "q1", &query)], &[]))
    });
    let scratch = Scratch::with(&trials(300));
    let settings =
        ["llm.context_tokens=4096", "team.turns=20", "budget.rounds=20", "budget.sources=300"];
    let more = Vec::from_iter(settings.into_iter().flat_map(|it| ["--set", it]));
    let result = scratch.with_model(&model, MULCH, "corpus", &more).exits(0).json();
    assert!(model.prompts().iter().all(|it| it.tokens() + it.max_tokens <= 4096));
    let turns = model.asked("investigate");
    let shown = Vec::from_iter(
        turns.iter().flat_map(|it| it.part("Passages")).map(|it| it["text"].to_string()),
    );
    assert!(turns.len() > 8 && shown.len() > 2 * turns.len(), "{} in {}", shown.len(), turns.len());
    assert_eq!(HashSet::<_>::from_iter(&shown).len(), shown.len());
    assert!(!list(&result["sentences"]).is_empty());
}

#[test]
fn a_huge_question_and_passage_are_cut_to_the_window() {
    let passage = format!("Mulch raised bean yield, {}.", "in 1,234 plots; 豆の収量, ".repeat(200));
    let (scratch, model) =
        (Scratch::with(&[json!({ "id": "a", "text": passage })]), Model::honest());
    let question = format!("Does mulch raise bean yield{}?", ", bean yield".repeat(1500));
    scratch.with_model(&model, &question, "corpus", &["--set", "llm.context_tokens=2048"]);
    assert!(!model.prompts().is_empty());
    assert!(model.prompts().iter().all(|it| it.tokens() + it.max_tokens <= 2048));
}

#[test]
fn after_a_kill_at_any_call_resume_repeats_no_recorded_one() {
    let more = ["--delegate", "Neighbour: night noise", "--set", "llm.parallel=1"];
    let unbroken = Model::honest();
    let whole = Scratch::new().with_model(&unbroken, SHORE, HARBOUR, &more).exits(0).json();
    for held in 0..unbroken.prompts().len() {
        let (calls, (tell, told)) = (AtomicUsize::new(0), mpsc::channel());
        let model = Model::start(move |_| {
            (calls.fetch_add(1, Ordering::SeqCst) == held)
                .then(|| tell.send(()).map(|()| Answer::Silence).unwrap())
        });
        let scratch = Scratch::new();
        let mut child = scratch
            .command(&[&run_args(SHORE, HARBOUR, &[])[..], &model.args(), &more].concat())
            .spawn()
            .unwrap();
        told.recv().unwrap();
        child.kill().unwrap();
        child.wait().unwrap();
        let result = scratch.inquest(&["resume", "--json"]).exits(0).json();
        assert_eq!(
            (findings(&result), &result["sentences"]),
            (findings(&whole), &whole["sentences"])
        );
        let prompts = model.prompts();
        let distinct: HashSet<_> = prompts.iter().map(|it| (&it.system, &it.user)).collect();
        assert_eq!(
            prompts.len(),
            unbroken.prompts().len() + 1,
            "only the call in flight is made again"
        );
        assert_eq!(distinct.len(), unbroken.prompts().len());
        assert!(
            result["usage"]["tokens"].as_u64() > whole["usage"]["tokens"].as_u64(),
            "and it counts as spent"
        );
        scratch.assert_sound();
    }
}

#[test]
fn the_time_limit_counts_a_models_thinking_and_spares_the_report() {
    let model = Model::start(|prompt| (prompt.task == "investigate").then_some(Answer::Silence));
    let result = Scratch::new()
        .with_model(&model, SHORE, HARBOUR, &["--set", "budget.seconds=4"])
        .exits(0)
        .json();
    assert_has(text(&result["stop"]["reason"]), "budget.seconds");
    assert_eq!(result["stop"]["round"], 1);
    assert!(!list(&result["sentences"]).is_empty());
}
