//! Every front end gives the run's answer, and none gives one that was withdrawn.

use crate::common::model::Model;
use crate::common::*;
use crate::corpora::*;
use crate::forge::*;
use crate::harness::*;
use crate::mcp::Client;
use serde_json::{Value, json};

const FOUNDER: &str = "Who founded Tessary Networks?";
const MARSH: &str = "Tessary Networks was founded by Ida Marsh.";
const BY_FENN: &str = "Ola Fenn founded Tessary Networks in a boat shed.";
/// Or else the founder's name would be searched for, and listed among the search terms.
const NO_LEADS: &str = "search.leads=0";

fn founded() -> (Scratch, Value) {
    let scratch = Scratch::with(&[record("firm", MARSH), record("owls", "Barn owls nest here.")]);
    let result = scratch.ask(FOUNDER, &[NO_LEADS]).exits(0).json();
    (scratch, result)
}

fn out(scratch: &Scratch, args: &[&str]) -> String {
    scratch.inquest(args).exits(0).out
}

fn read_report(scratch: &Scratch, run: &Value) -> Value {
    let mut client = Client::start(scratch, &[]);
    let report = client.call("read_report", json!({ "run": run }));
    let seen = client.call("follow_investigation", json!({ "run": run }));
    assert_eq!(seen["answer"], report["answer"]);
    assert_eq!(client.call("list_runs", json!({}))["runs"][0]["answer"], report["answer"]);
    client.leave();
    report
}

#[test]
fn each_front_end_gives_the_same_answer() {
    let (scratch, result) = founded();
    let answer = &result["answer"];
    assert_eq!(answer["kind"], "span");
    assert_has(text(&answer["text"]), "Ida Marsh");
    assert_eq!(answer.get("value"), None, "only an amount has one");
    assert_eq!(answer["claims"], json!([result["claims"][0]["id"]]));
    assert_eq!(&result["subquestions"][0]["answer"], answer);
    assert_eq!(result["understood"]["subjects"], json!(["Tessary Networks"]));
    assert_eq!((&result["missing"], &result["closest"]), (&Value::Null, &json!([])));

    assert_eq!(&scratch.inquest(&["runs", "--json"]).json()[0]["answer"], answer);
    assert_eq!(&scratch.inquest(&["replay", "--json"]).json()["answer"], answer);
    assert_eq!(&read_report(&scratch, &result["run"])["answer"], answer);
    let sql = "SELECT json_array(text, confidence, json(claims)) FROM answers WHERE given";
    let row: Value = scratch.one::<String>(sql).parse().unwrap();
    assert_eq!(row, json!([answer["text"], answer["confidence"], answer["claims"]]));

    assert_has(&out(&scratch, &["runs"]), &text(&answer["text"])[..9]);
    let said = format!("“{}”, at 0.", text(&answer["text"]));
    assert_has(&out(&scratch, &["log"]), &format!("q1 after round 1: {said}"));
    assert_has(&scratch.ask(FOUNDER, &[NO_LEADS]).err, &format!("answer {said}"));
    let why = Vec::from_iter(out(&scratch, &["why"]).split_whitespace()).join(" ");
    assert_has(&why, "understood as Tessary Networks");
    assert_has(&why, &format!("Answer: {said}"));
    let sent: Vec<String> = scratch.column("SELECT text FROM queries WHERE round IS NOT NULL");
    sent.iter().for_each(|query| assert_has(&why, &format!("“{query}”")));
}

#[test]
fn an_answer_that_is_too_unsure_is_not_given_whatever_was_quoted() {
    let scratch = Scratch::with(&[record("firm", MARSH)]);
    let result = scratch.ask(FOUNDER, &["answer.confidence=1.0"]).exits(1).json();
    assert_eq!(result["answer"], Value::Null);
    assert_eq!(result["claims"][0]["quote"], MARSH);
    assert_eq!(scratch.count("answers WHERE given"), 0);
    assert_has(&out(&scratch, &["why"]), "Answer: no answer (the best guess was “");
}

#[test]
fn a_brief_with_one_part_answered_has_a_summary() {
    let size = record("size", "The kelp drone market was worth $800 million in 2024.");
    let request = "Investigate the kelp drone market: 1) market size; 2) competitors; 3) risks.";
    let brief = |records: &[Value]| {
        let args =
            [run_args(request, "corpus", &[]), vec!["--policy=market", "--today=2025-03-01"]];
        Scratch::with(records).inquest(&args.concat())
    };
    let result = brief(&[size]).exits(0).json();
    assert_has(text(&result["report"]), "Market brief");
    assert_eq!(result["answer"]["kind"], "summary");
    assert_has(text(&result["answer"]["text"]), "$800 million");
    let empty = brief(&[record("owls", "Barn owls nest here.")]).exits(1).json();
    assert_eq!(empty["answer"], Value::Null);
}

#[test]
fn why_gives_the_answer_after_each_round() {
    let scratch = Scratch::with(&[record("owls", "Barn owls nest here.")]);
    scratch.ask(FOUNDER, &[]).exits(1);
    scratch.write("corpus/more.jsonl", record("later", BY_FENN).to_string());
    scratch.inquest(&["steer", "--query", "boat shed"]).exits(0);
    scratch.inquest(&["resume"]).exits(0);
    let why = out(&scratch, &["why"]);
    let (_, rounds) = why.split_once("The answer after each round").unwrap();
    let [first, later] = [3, 4].map(|at| rounds.lines().nth(at).unwrap());
    assert!(first.contains(" 1 ") && first.ends_with("no answer"), "{why}");
    assert!(later.contains("Ola Fenn") && later.contains("”, at 0."), "{why}");
}

#[test]
fn replay_gives_the_answer_that_a_shorter_run_gives() {
    let scratch = Scratch::with(&trials_and_a_null_result());
    let whole = scratch.ask(MULCH, &[]).exits(0).json();
    let replay = scratch.inquest(&["replay", "--set=budget.rounds=1", "--json"]).json();
    let words = out(&scratch, &["replay", "--set=budget.rounds=1"]);
    let short = scratch.ask(MULCH, &["budget.rounds=1"]).exits(0).json();
    assert_eq!(replay["answer"], short["answer"]);
    assert_eq!(replay["recorded_answer"], whole["answer"]);
    assert_has(&words, "It would have stopped after round 1, ");
    assert_has(&words, "“yes”, at 0.");
}

#[test]
fn an_update_says_how_the_answer_changed() {
    let (scratch, earlier) = founded();
    let revised = record("firm", &MARSH.replace("Ida Marsh", "Ola Fenn"));
    scratch.write("corpus/records.jsonl", revised.to_string());
    let result = scratch.inquest(&["update", "--json"]).exits(0).json();
    let [was, now] = [&earlier, &result].map(|it| text(&it["answer"]["text"]));
    assert_has(now, "Ola Fenn");
    let change = json!({ "question": FOUNDER, "was": was, "now": now });
    assert_eq!(result["changes"]["answers"], json!([change]));
    assert_has(text(&result["report"]), &format!("The answer changed from “{was}” to “{now}”."));
}

#[test]
fn a_withdrawn_answer_is_given_nowhere_and_resume_reads_again() {
    for flag in ["--exclude", "--overrule"] {
        let (scratch, result) = founded();
        scratch.inquest(&["steer", flag, "firm", "--reason", "a namesake"]).exits(0);
        for args in [
            &["report"][..],
            &["report", "--fresh"],
            &["report", "--format=json"],
            &["report", "--format=html"],
            &["runs"],
            &["why"],
            &["replay"],
            &["replay", "--set=budget.rounds=1", "--json"],
        ] {
            let printed = out(&scratch, args);
            assert!(!printed.contains("Ida Marsh"), "{flag}, then {args:?}:\n{printed}");
        }
        let report = read_report(&scratch, &result["run"]);
        assert_eq!(report["answer"], Value::Null);
        assert!(!text(&report["report"]).contains("Ida Marsh"));
        scratch.inquest(&["verify", "--seal", text(&report["seal"])]).exits(0);
        assert_eq!(scratch.count("answers WHERE given"), 0);
        assert_eq!(scratch.inquest(&["resume", "--json"]).exits(1).json()["answer"], Value::Null);

        scratch.write("corpus/more.jsonl", record("later", BY_FENN).to_string());
        scratch.inquest(&["steer", "--query", "boat shed"]).exits(0);
        let resumed = scratch.inquest(&["resume", "--json", "--set=budget.rounds=20"]).exits(0);
        assert_has(text(&resumed.json()["answer"]["text"]), "Ola Fenn");
        assert_has(&scratch.one::<String>("SELECT text FROM answers WHERE given"), "Ola Fenn");
        scratch.assert_sound();
    }
}

#[test]
fn dropping_a_part_withdraws_its_answer_from_the_whole() {
    let scratch = Scratch::with(&[trials(3), vec![record("firm", MARSH)]].concat());
    let result = scratch.ask(&format!("{MULCH} {FOUNDER}"), &[]).exits(0).json();
    assert_has(text(&result["answer"]["text"]), "Ida Marsh");
    scratch.inquest(&["steer", "--drop", "q3"]).exits(0);
    assert_eq!(scratch.column::<String>("SELECT text FROM answers WHERE given"), ["yes"]);
    let report = scratch.inquest(&["report", "--format=json"]).exits(0).json();
    assert_eq!(report["answer"], Value::Null);
    assert_eq!(report["subquestions"][0]["answer"], result["subquestions"][0]["answer"]);
}

#[test]
fn an_answer_must_cite_claims_of_its_run() {
    let (scratch, result) = founded();
    let sql = "SELECT body FROM events WHERE kind = 'answer' ORDER BY seq DESC";
    let body: String = scratch.one(sql);
    let insert = |run: &str, change: &str| {
        let sql = format!(
            "INSERT INTO events SELECT ?1, max(seq) + 1, '', 'answer', json_set(?2, {change}), '' FROM events"
        );
        scratch.db().execute(&sql, [run, &body])
    };
    let (run, harmless) = (text(&result["run"]), "'$.round', 1");
    for change in [
        "'$.best.claims[#]', 'c99'",
        "'$.best.claims', json('[]')",
        r#"'$.best.items', json('[{"text": "x", "claims": ["c99"]}]')"#,
        r#"'$.closest', json('["c99"]')"#,
    ] {
        assert_has(&insert(run, change).expect_err(change).to_string(), "must cite claims");
        let sql = format!(
            "UPDATE events SET body = json_set(body, {change}) WHERE kind = 'answer';
             DELETE FROM events WHERE kind = 'report'"
        );
        forge_and_rehash(&scratch, &sql);
        assert_has(&scratch.inquest(&["verify", "--ledger", COPY]).exits(1).out, "no claim");
    }
    assert!(insert("another run", harmless).is_err());
    assert_eq!(insert(run, harmless), Ok(1), "the true answer is accepted");
}

#[test]
fn checked_prose_is_the_answer_where_the_readers_have_none() {
    let model = Model::honest();
    let scratch = Scratch::with(&trials(3));
    scratch.with_model(&model, MULCH, "corpus", &[]).exits(0);
    // The run as it would stand before its report, had its readers been unsure.
    let unsure =
        "UPDATE events SET body = json_set(body, '$.best.confidence', 0.2) WHERE kind = 'answer';
         DELETE FROM events WHERE seq > (SELECT max(seq) FROM decisions)";
    forge_and_rehash(&scratch, unsure);
    let result = scratch.inquest(&["resume", "--ledger", COPY, "--json"]).exits(0).json();
    let answer = &result["answer"];
    assert_eq!((text(&answer["kind"]), &answer["confidence"]), ("summary", &json!(0.5)));
    assert_has(text(&answer["text"]), text(&result["sentences"][0]["text"]));
    assert_eq!(answer["claims"][0], result["sentences"][0]["claims"][0]);
    scratch.inquest(&["verify", "--ledger", COPY]).exits(0);

    forge_and_rehash(&scratch, unsure);
    scratch.inquest(&["resume", "--ledger", COPY, "--set=answer.confidence=0.6"]).exits(1);
}

#[test]
fn stopping_a_stored_run_keeps_the_answer_that_its_own_mind_read() {
    let (model, scratch) = (Model::honest(), Scratch::with(&trials(3)));
    scratch.with_model(&model, MULCH, "corpus", &[]).exits(0);
    // An answer that word rules would not give, in a run that has no report yet.
    forge_and_rehash(
        &scratch,
        "UPDATE events SET body = json_set(body, '$.best.text', 'mixed') WHERE kind = 'answer';
         DELETE FROM events WHERE seq > (SELECT min(seq) FROM decisions)",
    );
    scratch.inquest(&["stop", "--ledger", COPY, "--reason", "enough"]).exits(0);
    let report = scratch.inquest(&["report", "--ledger", COPY, "--format=json"]).exits(0).json();
    assert_eq!(report["answer"]["text"], "mixed");
}
