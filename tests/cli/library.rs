//! The library, used as another program would use it.

#[path = "../../examples/one_call.rs"]
mod one_call;
#[path = "../../examples/own_parts.rs"]
mod own_parts;

use crate::common::{HARBOUR, Ran, Scratch, assert_has, list};
use inquest::*;
use serde_json::{Value, json};
use std::process::Command;
use std::sync::{Arc, Mutex};

const QUESTION: &str = "Does shore power reduce air pollution?";

/// The library reads the environment, so `program` runs in a copy of this process that has a
/// scratch one. The parent gets the folder and the output; the copy gets `None`.
fn hosted(test: &str, program: impl FnOnce()) -> Option<(Scratch, Ran)> {
    if std::env::var_os("HOSTED").is_some() {
        program();
        return None;
    }
    let scratch = Scratch::new();
    let model = scratch.command(&[]);
    let mut host = Command::new(std::env::current_exe().unwrap());
    host.args([&format!("library::{test}"), "--exact", "--nocapture"]);
    host.env_clear().envs(model.get_envs().filter_map(|(name, value)| Some((name, value?))));
    host.env("HOSTED", "1").current_dir(scratch.path(""));
    let ran = Ran::from(host.output().unwrap()).exits(0);
    assert_has(&ran.out, "1 passed");
    Some((scratch, ran))
}

fn assert_sound(scratch: &Scratch) {
    scratch.inquest(&["verify", "--all"]).exits(0);
    for run in scratch.column::<String>("SELECT DISTINCT run FROM events") {
        scratch.inquest(&["replay", &run]).exits(0);
    }
}

fn lexical(question: &str) -> Investigation {
    Investigation::new(question).mind("lexical")
}

struct Shelf(&'static str, fn() -> Result<Vec<Document>, Failure>);

impl Provider for Shelf {
    fn name(&self) -> &str {
        self.0
    }

    fn search(&self, _: &Query) -> Result<Vec<Document>, Failure> {
        self.1()
    }
}

struct Referee(&'static str, fn(&Passage) -> Result<Verdict, Failure>);

impl Judge for Referee {
    fn name(&self) -> &str {
        self.0
    }

    fn judge(&self, passage: &Passage) -> Result<Verdict, Failure> {
        self.1(passage)
    }
}

fn untidy() -> Result<Vec<Document>, Failure> {
    let text = "Shore power \x1b[31mreduced air pol\u{ad}lution by the cafe\u{301}.\r\n";
    let mut document = Document::new("quay-1", "At the\nquay", text);
    document.published = Some("10 March 2025".into());
    Ok(vec![document])
}

#[test]
fn the_examples_run() {
    let Some((scratch, ran)) = hosted("the_examples_run", || {
        one_call::main().unwrap();
        own_parts::main().unwrap();
    }) else {
        return;
    };
    assert_has(&ran.out, &scratch.inquest(&["report"]).exits(0).out);
    assert_has(&ran.out, "Support [survey-1]");
    assert_has(&ran.out, "Contradiction [survey-3]");
    assert!(!ran.out.contains("[advert-1]"), "{}", ran.out);
    assert_sound(&scratch);
}

#[test]
fn a_call_inside_a_runtime_finds_what_the_command_finds() {
    let Some((scratch, _)) = hosted("a_call_inside_a_runtime_finds_what_the_command_finds", || {
        let lines = Arc::new(Mutex::new(String::new()));
        let heard = lines.clone();
        let asked = lexical(QUESTION).corpus(HARBOUR).today("2026-06-01");
        let asked = asked.on_progress(move |line| heard.lock().unwrap().push_str(line));
        let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
        let report = runtime.block_on(async { asked.run() }).unwrap();
        assert_has(&lines.lock().unwrap(), "Round 1");
        let json: Value = serde_json::from_str(&report.json()).unwrap();
        assert_eq!((&json["run"], &json["seal"]), (&json!(report.run_id()), &json!(report.seal())));
        assert_eq!(json["report"], report.markdown());
        assert_eq!(json["stop"]["rule"], format!("{:?}", report.stop_rule()).to_lowercase());
        assert_eq!(list(&json["claims"]).len(), report.claims().len());
        let claim = report.claims().iter().find(|it| it.source_key == "study-1").unwrap();
        assert_has(&claim.source_title, "three ferry ports");
        std::fs::write("library.json", report.json()).unwrap();
    }) else {
        return;
    };
    let own: Value =
        serde_json::from_slice(&std::fs::read(scratch.path("library.json")).unwrap()).unwrap();
    assert_eq!(own, scratch.inquest(&["report", "--format", "json"]).exits(0).json());
    let mut args = crate::harness::run_args(QUESTION, HARBOUR, &[]);
    args.extend(["--today", "2026-06-01"]);
    let command = scratch.inquest(&args).exits(0).json();
    assert_eq!(crate::harness::findings(&own), crate::harness::findings(&command));
    assert_sound(&scratch);
}

#[test]
fn own_parts_are_recorded_and_no_default_service_is_used() {
    let Some((scratch, _)) =
        hosted("own_parts_are_recorded_and_no_default_service_is_used", || {
            let report = lexical(QUESTION)
                .provider(Shelf("shelf", untidy))
                .judge(Referee("kind", |it| Ok(Verdict::accept(format!("saw\n{}", it.source_key)))))
                .delegate(Delegate::new("Risk analyst", "What could go wrong?").source("shelf"))
                .on_progress(|_| panic!("a listener's fault"))
                .run()
                .unwrap();
            let claim = &report.claims()[0];
            assert_eq!(claim.quote, "Shore power reduced air pollution by the café.");
            assert_eq!((claim.stance, &*claim.source_title), (Stance::Support, "At the quay"));
            assert_has(&report.json(), "2025-03-10");
        })
    else {
        return;
    };
    assert_eq!(scratch.column::<String>("SELECT DISTINCT provider FROM queries"), ["shelf"]);
    let verdicts = "SELECT DISTINCT judge || ': ' || reason FROM judgments";
    assert_eq!(scratch.column::<String>(verdicts), ["kind: saw quay-1"]);
    let start: String = scratch.one("SELECT body FROM events WHERE kind = 'run'");
    let start: Value = serde_json::from_str(&start).unwrap();
    assert_eq!(list(&start["setup"]["providers"]).len(), 1);
    assert_eq!(start["policy"]["team"]["specialists"][0]["sources"], json!(["shelf"]));
    assert_sound(&scratch);
}

#[test]
fn a_fault_in_an_own_part_never_passes_for_nothing_found() {
    let Some((scratch, _)) =
        hosted("a_fault_in_an_own_part_never_passes_for_nothing_found", || {
            let hang = || loop {
                std::thread::park();
            };
            for (shelf, seconds, cause) in [
                (
                    Shelf("shelf", || Err("no connection".into())),
                    30.0,
                    "shelf failed: no connection",
                ),
                (Shelf("shelf", || panic!("a bug")), 30.0, "shelf panicked: a bug"),
                (
                    Shelf("shelf", || Ok(vec![Document::new("a", "", " ")])),
                    30.0,
                    "no title and no text",
                ),
                (Shelf("shelf", hang), 0.05, "net.timeout_seconds"),
            ] {
                let asked = lexical(QUESTION).provider(shelf).set("net.timeout_seconds", seconds);
                let error = asked.run().unwrap_err();
                assert_eq!(error.kind(), ErrorKind::Blocked);
                assert_has(error.cause(), cause);
                assert_eq!(error.report().unwrap().stop_rule(), StopRule::Blocked);
            }
            for (judge, cause) in [
                (Referee("own", |_| Err("over quota".into())), "the judge own failed: over quota"),
                (Referee("own", |it| panic!("at {}", it.source_key)), "panicked: at quay-1"),
            ] {
                let asked = lexical(QUESTION).provider(Shelf("shelf", untidy)).judge(judge);
                let error = asked.run().unwrap_err();
                assert_eq!((error.kind(), error.run_id().is_some()), (ErrorKind::Paused, true));
                assert_has(&error.to_string(), cause);
            }
            let empty =
                lexical(QUESTION).provider(Shelf("shelf", || Ok(Vec::new()))).run().unwrap();
            assert!(empty.claims().is_empty());
        })
    else {
        return;
    };
    assert_eq!(scratch.count("judgments"), 0);
    assert_has(&scratch.inquest(&["resume"]).exits(2).err, "own provider or judge");
    assert_sound(&scratch);
}

#[test]
fn bad_input_is_refused_before_anything_is_written() {
    let Some((scratch, _)) = hosted("bad_input_is_refused_before_anything_is_written", || {
        let good = || lexical(QUESTION).corpus(HARBOUR);
        let named = |name| good().provider(Shelf(name, untidy));
        for (asked, cause) in [
            (lexical(" ? ").corpus(HARBOUR), "the question is empty"),
            (good().corpus("missing"), "cannot read missing"),
            (good().url("notes.txt"), "not an http or https address"),
            (good().source("nowhere"), "there is no source"),
            (good().policy("nothing"), "there is no policy"),
            (good().set("budget.rounds", 0), "cannot be 0"),
            (good().mind("great"), "there is no mind"),
            (good().model(" "), "a model's name is empty"),
            (
                lexical(QUESTION)
                    .provider(Shelf("shelf", untidy))
                    .delegate(Delegate::new("Analyst", "Why?").source("shlef")),
                "does not search",
            ),
            (good().today("soon"), "not a date"),
            (good().delegate(Delegate::new("Analyst", " ")), "a name and a brief"),
            (good().judge(Referee("human", |_| Ok(Verdict::accept("")))), "is taken"),
            (named("corpus"), "is taken"),
            (named("openalex"), "is taken"),
            (named("news"), "is taken"),
            (named("twice").provider(Shelf("twice", untidy)), "is taken"),
            (named("My shelf"), "cannot be named"),
            (named("shelf").policy("review"), "a fixed collection"),
        ] {
            let error = asked.run().unwrap_err();
            assert_has(error.cause(), cause);
            assert_eq!((error.kind(), error.run_id()), (ErrorKind::Setup, None));
            assert!(!error.next_step().is_empty());
        }
    }) else {
        return;
    };
    assert_eq!(crate::harness::files_under(&scratch.path("")).len(), 0);
}

/// This executable has no `parse-pdf`, so a child process would give no text.
#[test]
fn a_pdf_is_read_without_starting_the_host_again() {
    hosted("a_pdf_is_read_without_starting_the_host_again", || {
        let said = "Shore power reduced air pollution at the quay.";
        let content = format!("BT /F1 11 Tf 72 700 Td ({said}) Tj ET");
        let objects = [
            "<< /Type /Catalog /Pages 2 0 R >>",
            "<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
            "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents 4 0 R \
             /Resources << /Font << /F1 5 0 R >> >> >>",
            &format!("<< /Length {} >>\nstream\n{content}\nendstream", content.len()),
            "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
        ];
        let mut pdf = String::from("%PDF-1.4\n");
        let mut table = String::from("xref\n0 6\n0000000000 65535 f \n");
        for (number, object) in (1..).zip(objects) {
            table += &format!("{:010} 00000 n \n", pdf.len());
            pdf += &format!("{number} 0 obj\n{object}\nendobj\n");
        }
        let end = format!("trailer\n<< /Size 6 /Root 1 0 R >>\nstartxref\n{}\n%%EOF\n", pdf.len());
        std::fs::write("quay.pdf", pdf + &table + &end).unwrap();
        std::fs::write("torn.pdf", "%PDF-1.4\nnothing more\n%%EOF\n").unwrap();
        let report = lexical(QUESTION).corpus("quay.pdf").corpus("torn.pdf").run().unwrap();
        assert_eq!(report.claims()[0].quote, said);
        assert_has(report.markdown(), "torn.pdf");
    });
}

#[test]
fn the_report_has_the_typed_answer() {
    hosted("the_report_has_the_typed_answer", || {
        let report = lexical(QUESTION).corpus(HARBOUR).run().unwrap();
        let answer = report.answer().unwrap();
        let printed: Value = report.json().parse().unwrap();
        assert_eq!((answer.kind, answer.value), (AnswerKind::Verdict, None));
        let shown = ["text", "confidence", "claims"].map(|name| printed["answer"][name].clone());
        assert_eq!(shown, [json!(answer.text), json!(answer.confidence), json!(answer.claims)]);
        assert!(answer.claims.iter().all(|id| report.claims().iter().any(|it| it.id == *id)));
        let unanswered = lexical("Where do barn owls nest?").corpus(HARBOUR).run().unwrap();
        assert_eq!(unanswered.answer(), None);
    });
}

#[test]
fn a_follow_up_takes_its_files_and_subject_from_a_run() {
    let program = || {
        let first = lexical(QUESTION).corpus(HARBOUR).run().unwrap();
        let next = Investigation::new("what does it cost?").follows(first.run_id());
        assert_has(next.clone().run().unwrap().markdown(), "What does shore power cost?");
        assert_eq!(next.source("pubmed").run().unwrap_err().kind(), ErrorKind::Setup);
    };
    if let Some((scratch, _)) =
        hosted("a_follow_up_takes_its_files_and_subject_from_a_run", program)
    {
        assert_sound(&scratch);
    }
}

#[test]
fn a_program_asks_for_a_grid() {
    let ran = hosted("a_program_asks_for_a_grid", || {
        let filings = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/documents/ferry-10-k.html");
        let asked = lexical("").corpus(filings).row("Tarnvik Ferries");
        let report = asked.column("revenue").column("auditor").run().unwrap();
        let row = &report.grid().unwrap().rows[0];
        assert_eq!(row.cells[0].as_ref().unwrap().value, Some(4_210_000.0));
        assert_eq!((&*row.name, &row.cells[1]), ("Tarnvik Ferries", &None));
    });
    ran.iter().for_each(|(scratch, _)| assert_sound(scratch));
}
