//! A model that opens sources, calculates and answers. Every filing and record here is invented.

use crate::common::model::*;
use crate::common::server::Answer;
use crate::common::*;
use crate::corpora::*;
use crate::forge::*;
use crate::harness::*;
use serde_json::{Value, json};
use std::collections::HashSet;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;

const FOUNDER: &str = "Who founded the Tarnwick ferry?";
const SHARE: &str = "What share of Norvik's dredging outlay went on lock gates in 2031?";

fn ferry() -> Scratch {
    Scratch::with(&[
        record("a", "The Tarnwick ferry was founded by Ilse Orlin in 1911. It carried 480 carts."),
        record("b", "The Tarnwick ferry now runs twice a day, says Bram Vell."),
    ])
}

fn filing() -> Scratch {
    let scratch = Scratch::new();
    scratch.write(
        "corpus/norvik.html",
        "<p>UNITED STATES SECURITIES AND EXCHANGE COMMISSION<p>Washington, D.C.<p>FORM 10-K
        <p>For the fiscal year ended December 31, 2031<p>Norvik Marine Inc.
        <p>(Exact name of registrant as specified in its charter)<p>This filing is invented.
        <h2>Dredging</h2><p>Our dredging outlay and the share of it for lock gates are set out under Works.
        <h2>Works</h2><p>(In millions)
        <table><tr><td><td>2031<td>2030<tr><td>Sluices<td>$120<td>$90
        <tr><td>Channels<td>$360<td>$310<tr><td>All works<td>$480<td>$400</table>
        <h2>Fleet</h2><table><tr><td><td>2031<td>2030<tr><td>Vessels<td>31<td>30<tr><td>Routes<td>9<td>6</table>",
    );
    scratch
}

fn answer(kind: &str, text: &str, from: &[&str]) -> Value {
    json!({ "subquestion": "q1", "kind": kind, "text": text, "from": from })
}

/// Opens the table, and then answers by a formula, in which `P` stands for the table's id.
fn calculates(prompt: &Prompt, formula: &str) -> Option<Answer> {
    (prompt.task == "investigate").then_some(())?;
    let Some(table) =
        prompt.passage("Sluices").filter(|_| !prompt.part("Actions so far").is_empty())
    else {
        return Some(prompt.acts(&[action("table", "p1", "sluices")], &[]));
    };
    let formula = formula.replace('P', &table);
    Some(prompt.acts(&[action("calculate", "k1", &formula)], &[answer("amount", "", &["k1"])]))
}

const FORMULA: &str = "Norvik's share for sluices, 2031 = 100 * [120 P] / [480 P]";

#[test]
fn a_simple_question_takes_few_calls_and_agreement_makes_it_sure() {
    let model = Model::start(|prompt| {
        let passage = prompt.passage("Orlin").filter(|_| prompt.task == "investigate")?;
        Some(prompt.acts(&[], &[answer("span", "ilse orlin", &[&passage])]))
    });
    let alone = ferry().ask(FOUNDER, &[]).json();
    let result = ferry().with_model(&model, FOUNDER, "corpus", &[]).exits(0).json();
    assert_eq!(result["answer"]["text"], "Ilse Orlin");
    assert!(result["answer"]["confidence"].as_f64() > alone["answer"]["confidence"].as_f64());
    let tasks = Vec::from_iter(model.prompts().into_iter().map(|it| it.task));
    assert!(tasks.len() <= 6 && model.asked("investigate").len() == 1, "{tasks:?}");
}

#[test]
fn a_table_is_opened_and_code_calculates_with_its_scale() {
    for window in ["llm.context_tokens=4096", "llm.context_tokens=100000"] {
        let (scratch, model) = (filing(), Model::start(|prompt| calculates(prompt, FORMULA)));
        let result =
            scratch.with_model(&model, SHARE, "corpus", &["--set", window]).exits(0).json();
        assert_eq!(
            (&result["answer"]["value"], &result["answer"]["unit"]),
            (&json!(25.0), &json!("%"))
        );
        let working = "100 × $120 million ÷ $480 million = 25.00%";
        assert_has(text(&result["report"]), working);
        let table = &model.asked("investigate")[1].part("Passages")[0];
        assert_eq!(
            (&table["scale"], &table["headers"][0]),
            (&json!("in millions"), &json!("2031"))
        );
        assert_has(text(&table["company"]), "Norvik");
        for command in ["log", "why"] {
            assert_has(&scratch.inquest(&[command]).exits(0).out, "sluices -> 1 passage");
        }
        assert_has(&scratch.inquest(&["verify"]).exits(0).out, "2 actions");
        forge_and_rehash(
            &scratch,
            "UPDATE events SET body = json_replace(body, '$.calculation.result.value', 52) WHERE kind = 'action'",
        );
        let audit = scratch.inquest(&["verify", "--ledger", COPY]).exits(1).out;
        assert_has(&audit, "its formula does not give");
    }
}

#[test]
fn a_formula_cannot_bring_in_a_figure_or_a_name_of_its_own() {
    for (formula, refusal) in [
        ("[121 P] / [480 P] * 100", "does not hold the figure 121"),
        ("[120 billion P] / [480 P] * 100", "does not hold the figure"),
        ("[120 P] / 480 * 100", "must be cited"),
        ("[120 P] / [480 P] * 100 + 7", "must be cited"),
        ("[120 P] * [480 P]", "USD cannot be multiplied by USD"),
        ("[120 P] / [480 P] * 100 + [90 P]", "% cannot be added to or taken from USD"),
        ("[120 P] / ([480 P] - [480 P])", "no finite value"),
        ("[90 P] / [400 P] * 100", "another year's"),
        ("((((", "breaks off"),
    ] {
        let (scratch, model) = (filing(), Model::start(move |prompt| calculates(prompt, formula)));
        let result = scratch.with_model(&model, SHARE, "corpus", &[]).json();
        assert!(result["answer"]["value"].is_null(), "{formula}: {}", result["answer"]);
        assert_has(&scratch.inquest(&["log"]).out, refusal);
    }
    for label in ["Tarnwick's share", "Norvik's share in 2030"] {
        let formula = format!("{label} = [120 P] / [480 P] * 100");
        let model = Model::start(move |prompt| calculates(prompt, &formula));
        let result = filing().with_model(&model, SHARE, "corpus", &[]).exits(0).json();
        assert!(!text(&result["report"]).contains(label), "{}", result["report"]);
    }
}

#[test]
fn an_answer_that_its_passage_lacks_is_refused_and_a_sure_figure_stands() {
    for (kind, said) in [("span", "Zorvex Quill"), ("amount", "481.5"), ("list", "Zorvex; Quill")] {
        let model = Model::start(move |prompt| {
            (prompt.task == "investigate")
                .then(|| prompt.acts(&[], &[answer(kind, said, &["p1", "p2"])]))
        });
        let scratch = ferry();
        let report =
            scratch.with_model(&model, FOUNDER, "corpus", &[]).json()["report"].to_string();
        assert!(!report.contains("Zorvex") && !report.contains("481.5"), "{report}");
        assert_has(&scratch.inquest(&["log"]).out, &format!("{said} -> refused"));
    }
    let model = Model::start(|prompt| {
        let passage = prompt.passage("Routes").filter(|_| prompt.task == "investigate")?;
        Some(prompt.acts(&[], &[answer("amount", "9", &[&passage])]))
    });
    let asked = "How many vessels did Norvik have in 2031?";
    assert_eq!(
        filing().with_model(&model, asked, "corpus", &[]).exits(0).json()["answer"]["value"],
        31.0
    );
}

#[test]
fn the_winner_of_a_comparison_must_follow_from_the_calculations() {
    for (name, is_kept) in [("Lund", true), ("Oskell", false)] {
        let scratch = Scratch::with(&[
            json!({ "id": "a", "title": "Lund (invented)", "text": "The Lund hatchery set 200 eggs and hatched 150." }),
            json!({ "id": "b", "title": "Oskell (invented)", "text": "The Oskell hatchery set 400 eggs and hatched 240." }),
        ]);
        let model = Model::start(move |prompt| {
            let (a, b) = prompt.passage("Lund").zip(prompt.passage("Oskell"))?;
            let actions = [
                action("calculate", "a", &format!("[150 {a}] / [200 {a}] * 100")),
                action("calculate", "b", &format!("[240 {b}] / [400 {b}] * 100")),
                action("calculate", "gap", "[a] - [b]"),
            ];
            Some(prompt.acts(&actions, &[answer("span", name, &["a", "b", "gap"])]))
        });
        let asked = "Which hatchery hatched the higher share of its eggs, Lund or Oskell?";
        let result = scratch.with_model(&model, asked, "corpus", &[]).json();
        let said = format!("{name}, by 15.00 percentage points");
        assert_eq!(text(&result["report"]).contains(&said), is_kept, "{}", result["report"]);
    }
}

#[test]
fn the_main_question_is_answered_from_its_parts_quotes() {
    let scratch = Scratch::with(&[
        record("a", "The Lund hatchery employs 12 keepers."),
        record("b", "Oskell pond has 30 wardens."),
    ]);
    let model = Model::start(|prompt| {
        if prompt.task == "plan" {
            let part = json!({ "question": "How many wardens work at the pond near the Lund hatchery?", "form": "fact", "searches": ["Oskell"] });
            return Some(prompt.reply(&json!({ "subquestions": [part] })));
        }
        let (a, b) = prompt.passage("keepers").zip(prompt.passage("wardens"))?;
        let sum = action("calculate", "k1", &format!("[12 {a}] + [30 {b}]"));
        Some(prompt.acts(&[sum], &[answer("amount", "", &["k1"])]))
    });
    let asked = "How many people work at the Lund hatchery in all?";
    let result = scratch.with_model(&model, asked, "corpus", &[]).exits(0).json();
    assert_eq!(model.asked("investigate")[0].part("Subquestions").len(), 2);
    assert_eq!(
        (&result["answer"]["value"], list(&result["answer"]["claims"]).len()),
        (&json!(42.0), 2)
    );
}

#[test]
fn a_calculation_is_not_disputed_by_its_own_inputs_in_the_next_round() {
    let debt = "Norvik has $480 million of debt. Of this debt, $50 million is due in 2031 and $70 million is due in 2032.";
    let scratch = Scratch::with(&[record("a", debt)]);
    let model = Model::start(|prompt| {
        let formula = "([$50 million p1] + [$70 million p1]) / [$480 million p1] * 100";
        let (share, said) = (action("calculate", "k1", formula), answer("amount", "", &["k1"]));
        (prompt.task == "investigate").then(|| prompt.acts(&[share], &[said]))
    });
    let asked = "What share of Norvik's debt is due in 2031 and 2032?";
    let run = scratch.with_model(&model, asked, "corpus", &[]).exits(0);
    let answer = &run.json()["answer"];
    assert_has(text(&run.json()["report"]), "after 2 rounds");
    assert_eq!((&answer["value"], &answer["confidence"]), (&json!(25.0), &json!(0.7)));
}

#[test]
fn a_model_that_loops_is_not_served_twice() {
    let model = Model::start(|prompt| {
        let actions = [
            action("outline", "p1", ""),
            action("section", "p1", "Works"),
            action("look_up", "Norvik", "vessels; 2031"),
            action("after", "p99", ""),
            action("search", "q1", "Norvik sluices"),
        ];
        (prompt.task == "investigate")
            .then(|| prompt.acts(&[actions.clone(), actions].concat(), &[]))
    });
    let scratch = filing();
    scratch.with_model(&model, SHARE, "corpus", &[]);
    let turns = model.asked("investigate");
    assert!(turns[1].part("Outline").iter().any(|it| text(it).contains("Fleet")));
    assert_has(&turns[1].user, "2031: 31");
    assert!(turns.len() <= 6, "{} turns", turns.len());
    let done: Vec<String> = scratch.column(
        "SELECT body ->> 'kind' FROM events WHERE kind = 'action' AND body ->> 'refused' IS NULL",
    );
    assert_eq!(done, ["outline", "section", "look_up"]);
    assert_eq!(scratch.count("queries WHERE text = 'Norvik sluices' AND outcome <> 'skipped'"), 1);
    scratch.assert_sound();
}

#[test]
fn a_run_that_is_killed_between_turns_pays_for_none_twice() {
    let (turns, (tell, told)) = (AtomicUsize::new(0), mpsc::channel());
    let model = Model::start(move |prompt| {
        if prompt.task == "investigate" && turns.fetch_add(1, Ordering::SeqCst) == 1 {
            return Some(tell.send(()).map(|()| Answer::Silence).unwrap());
        }
        calculates(prompt, FORMULA)
    });
    let scratch = filing();
    let args = [&run_args(SHARE, "corpus", &[])[..], &model.args()].concat();
    let mut child = scratch.command(&args).spawn().unwrap();
    told.recv().unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(scratch.inquest(&["resume", "--json"]).exits(0).json()["answer"]["value"], 25.0);
    let prompts = model.prompts();
    assert_eq!(HashSet::<_>::from_iter(prompts.iter().map(|it| &it.user)).len(), prompts.len() - 1);
    assert_eq!(scratch.count("events WHERE kind = 'action'"), 2);
}

#[test]
fn each_passage_is_shown_once_and_the_local_judge_can_be_overruled() {
    let told =
        "Mulch increased bean yield by 9% on the upper terraces, the growers of the valley said.";
    let scratch = Scratch::with(&[
        record("first", told),
        record("reprint", &format!("{told} Reprinted.")),
        record("other", &told.replace("increased", "lowered")),
        record("hidden", "Under a straw mulch, the pods weighed a fifth more."),
    ]);
    let model = Model::start(|prompt| {
        let passage = prompt.passage("pods").filter(|_| prompt.task == "investigate")?;
        let quote = "Under a straw mulch, the pods weighed a fifth more.";
        let mut reply = prompt.honest();
        let finding =
            json!({ "passage": passage, "subquestion": "q1", "quote": quote, "stance": "nearby" });
        reply["findings"].as_array_mut()?.push(finding);
        Some(prompt.reply(&reply))
    });
    let is_quoted = |result: &Value| result["claims"].to_string().contains("pods");
    assert!(!is_quoted(&scratch.ask(MULCH, &[]).json()));
    assert!(is_quoted(&scratch.with_model(&model, MULCH, "corpus", &[]).json()));
    let shown =
        Vec::from_iter(model.asked("investigate").iter().flat_map(|it| it.part("Passages")));
    let times = |words: &str| shown.iter().filter(|it| text(&it["text"]).contains(words)).count();
    assert_eq!([times("increased"), times("lowered"), times("pods")], [1, 1, 1]);
}

#[test]
fn an_amount_that_the_models_own_sources_dispute_is_not_sure() {
    let said =
        |share: u32| format!("The Tarnwick ferry raised its fares by {share}% in the spring.");
    let confidence = |other: u32| {
        let model = Model::start(|prompt| {
            let passage = prompt.passage("Orlin").filter(|_| prompt.task == "investigate")?;
            Some(prompt.acts(&[], &[answer("amount", "12%", &[&passage])]))
        });
        let scratch = Scratch::with(&[
            record("a", &format!("{} Orlin runs it.", said(12))),
            record(
                "b",
                &format!(
                    "A walker wrote home. Fares on the Tarnwick ferry were raised by {other}% that spring."
                ),
            ),
        ]);
        let asked = "By how much were the Tarnwick ferry's fares raised in the spring?";
        let result = scratch.with_model(&model, asked, "corpus", &[]).json();
        result["answer"]["confidence"].as_f64().unwrap()
    };
    let (agreed, disputed) = (confidence(12), confidence(30));
    assert!(disputed <= 0.7 && agreed > 0.7, "{agreed} {disputed}");
}

#[test]
fn rows_of_one_table_are_quoted_together() {
    let model = Model::start(|prompt| calculates(prompt, FORMULA));
    let result = filing().with_model(&model, SHARE, "corpus", &[]).exits(0).json();
    let report = text(&result["report"]);
    assert_eq!(report.matches("From a table").count(), 1, "{report}");
    assert!(report.contains("| Sluices |") && report.contains("| All works |"), "{report}");
}

#[test]
fn a_survey_lists_a_trial_that_the_model_quotes_and_that_never_names_the_topic() {
    let trial = |name: &str, title: &str, finding: &str| {
        let method = "In this invented randomised controlled trial, 240 patients were randomised.";
        json!({ "_id": name, "title": title, "text": format!("{method} {finding}") })
    };
    const DIRECT: &str =
        "Zolvex relieved headache in significantly more patients than Marlin (67% vs 59%).";
    let scratch = Scratch::with(&[
        trial(
            "a",
            "Kelpans for acute headache",
            "Kelpans relieved acute headache significantly more than placebo.",
        ),
        json!({ "_id": "b", "title": "Kelpans in acute headache: a meta-analysis", "text": "This invented meta-analysis pooled 9 trials. Kelpans were effective for acute headache." }),
        json!({ "_id": "c", "title": "Zolvex against Marlin", "text": format!("In an invented double-blind randomised trial, 900 patients with acute pain were randomised. {DIRECT}") }),
    ]);
    let model = Model::start(|prompt| {
        let passage = prompt.passage("Zolvex").filter(|_| prompt.task == "investigate")?;
        let mut reply = prompt.honest();
        let finding = json!({ "passage": passage, "subquestion": "q1", "quote": DIRECT, "stance": "support" });
        reply["findings"].as_array_mut()?.push(finding);
        Some(prompt.reply(&reply))
    });
    let asked = "How do kelpans compare for acute headache?";
    let result = scratch.with_model(&model, asked, "corpus", &["--policy=literature"]).json();
    let is_row = |line: &str| line.starts_with('|') && line.contains("900");
    assert!(text(&result["report"]).lines().any(is_row), "{}", text(&result["report"]));
}
