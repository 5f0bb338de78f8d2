//! The fields of each JSON output, and the columns of the CSV.

use super::{ROOT, Shapes, pin};
use crate::common::model::Model;
use crate::common::server::{Answer, Server};
use crate::common::*;
use crate::corpora::{MULCH, record, trials};
use crate::forge::{COPY, forge};
use crate::harness::*;
use serde_json::{Value, json};

const BRIEF: &str = "Investigate the frost sensor market: 1) market size and growth; \
    2) top competitors with their latest financials; 3) buyers and their criteria; \
    4) five quantified trends; 5) implications for Verdana Labs.";
const KELP: &str = "How large is the kelp drone market? Who founded Tessary Networks? \
    Who built the Ardle lock? How has Tessary's quarterly revenue changed over time?";

/// Gathers the outputs of runs. `run`, `resume`, `update` and `report` share their fields.
#[derive(Default)]
struct Samples {
    runs: Shapes,
    events: Shapes,
}

impl Samples {
    fn run(&mut self, scratch: &Scratch, args: &[&str]) {
        let result = scratch.inquest(args).json();
        assert_eq!(result, scratch.inquest(&["report", "--format", "json"]).exits(0).json());
        self.runs.add("run", &result);
        for line in scratch.inquest(&["log", "--json"]).exits(0).out.lines() {
            self.event(serde_json::from_str(line).unwrap());
        }
    }

    /// A body is the ledger's own format, which the kept ledgers pin.
    fn event(&mut self, mut event: Value) {
        event["body"].as_object_mut().unwrap().clear();
        self.events.add("log", &event);
    }

    fn plain_and_written(&mut self) {
        let (scratch, model) = (Scratch::new(), Model::honest());
        self.run(&scratch, &run_args(DEMO, HARBOUR, &[]));
        self.run(&scratch, &["resume", "--json"]);
        self.event(scratch.inquest(&["show", "e1"]).exits(0).json());
        let more = ["--delegate", "Risk analyst: What could go wrong?"];
        self.run(&scratch, &[&run_args(SHORE, HARBOUR, &[])[..], &model.args(), &more].concat());
        let call = "OWEN PELL: Welcome to the call.\n\nIDA MARSH: Cloud revenue was $12 million this quarter.\n\n\
            OWEN PELL: Thank you, Ida.\n\nIDA MARSH: That is all from me.\n";
        scratch.write("calls/Tessary_FY2024_Q2.txt", call);
        self.run(&scratch, &run_args("What was cloud revenue?", "calls", &[]));
        self.run(&scratch, &["run", SHORE, "--corpus", HARBOUR, "--json"]);
    }

    fn market_and_review(&mut self) {
        let (scratch, market) =
            (Scratch::with(&trials(30)), format!("{ROOT}/fixtures/frost-sensors"));
        let more = ["--policy=market", "--today=2026-11-20"];
        self.run(&scratch, &[&run_args(BRIEF, &market, &[])[..], &more].concat());
        self.run(&scratch, &[&run_args(MULCH, "corpus", &[])[..], &["--policy=review"]].concat());
    }

    /// An update in which everything changes that can.
    fn update(&mut self) {
        let scratch = Scratch::new();
        let add = |site: &str, date: &str, text: &str| {
            let record = json!({
                "_id": site, "title": format!("From {site}"), "date": date, "text": text, "publisher": site,
                "url": format!("https://{site}.example/"), "doi": format!("10.5555/{site}"),
            });
            scratch.write(&format!("corpus/{site}.jsonl"), record.to_string());
        };
        add("alder", "2024-03-03", "The kelp drone market was worth $800 million in 2023.");
        add("birch", "2025-02-03", "The Ardle lock was built by Owen Pell.");
        for (quarter, sum) in (1..).zip([10, 12, 15, 19]) {
            let text = format!(
                "Tessary's revenue was ${sum} million in Q{quarter} 2024, driven by new orders."
            );
            add(&format!("quarter{quarter}"), "2025-02-03", &text);
        }
        let settings = ["fresh.stale_months=18", "figures.check=true"];
        self.run(
            &scratch,
            &[&run_args(KELP, "corpus", &settings)[..], &["--today=2025-06-01"]].concat(),
        );
        add("birch", "2025-09-01", "Tessary Networks was founded by Ida Marsh.");
        add("cedar", "2025-09-01", "The kelp drone market was worth $950 million in 2024.");
        self.run(&scratch, &["update", "--json", "--today=2025-10-01"]);
    }
}

#[test]
fn the_fields_of_a_run() {
    let mut samples = Samples::default();
    samples.plain_and_written();
    samples.market_and_review();
    samples.update();
    pin("json-run", [samples.runs.lines(), samples.events.lines()].concat());
}

#[test]
fn the_fields_of_the_other_commands() {
    let ((scratch, result), mut shapes) = (demo(), Shapes::default());
    let mut add =
        |args: &[&str]| shapes.add(args[0], &scratch.inquest(&[args, &["--json"]].concat()).json());
    add(&["runs"]);
    add(&["replay"]);
    add(&["replay", "--set", "budget.rounds=1"]);
    add(&["verify"]);
    forge(&scratch, "DELETE FROM events WHERE seq = 5");
    add(&["replay", "--ledger", COPY]);
    add(&["verify", "--ledger", COPY]);
    let claim = claims(&result, "support")[0];
    let sentences = [&claim["quote"], &json!("Quokkas yodel.")]
        .map(|it| json!({ "text": it, "claims": [claim["id"]] }));
    scratch.write("draft.jsonl", format!("{}\n{}\n", sentences[0], sentences[1]));
    add(&["check", "draft.jsonl", "--mind", "lexical"]);
    scratch.write("farm.jsonl", format!("{}\nnot JSON\n", record("hay", "Hay.")));
    add(&["index", "farm.jsonl"]);
    let server = Server::start(|request| {
        let refusal =
            json!({ "index": { "_id": "hay", "status": 400, "error": { "reason": "invented" } } });
        match request.path.as_str() {
            path if path.starts_with("/down") => Answer::new(500, "text/plain", "down"),
            path if path.ends_with("_bulk") => {
                Answer::json(200, &json!({ "errors": true, "items": [refusal] }))
            }
            _ => Answer::json(200, &json!({ "meta": {}, "results": [] })),
        }
    });
    add(&["index", "farm.jsonl", "--to", &format!("{}/garden", server.url)]);
    scratch.write(".env", "OPENALEX_API_KEY=invented\n");
    add(&["doctor", "--set", "net.contact=a@b.invalid"]);
    for path in ["up", "down"] {
        let address = format!("sources.openalex.base_url={}/{path}", server.url);
        add(&["doctor", "--try", "--source", "openalex", "--set", &address]);
    }
    let records = crate::corpora::trials_and_a_null_result()
        .into_iter()
        .chain([record("owls", "Barn owls nest here.")]);
    scratch.write("set/corpus.jsonl", String::from_iter(records.map(|it| format!("{it}\n"))));
    let stances =
        json!({ "trial-0": [{ "label": "SUPPORT" }], "null": [{ "label": "CONTRADICT" }] });
    let question = json!({ "_id": "1", "text": MULCH, "answer": "increased", "metadata": stances });
    scratch.write("set/queries.jsonl", question.to_string());
    let labels = String::from_iter((0..12).map(|at| format!("1\ttrial-{at}\t1\n")));
    scratch.write("set/qrels/dev.tsv", labels + "1\tnull\t1\n");
    add(&["eval", "set", "--mind", "lexical"]);
    add(&["eval", "set", "--mind", "lexical", "--policy", "review", "--judge", "labels"]);
    pin("json-commands", shapes.lines());
}

#[test]
fn the_columns_of_the_evidence_table() {
    let table = demo().0.inquest(&["export", "--format", "csv"]).exits(0).out;
    let head = table.trim_start_matches('\u{feff}').lines().next().unwrap();
    pin("csv", (1..).zip(head.split(',')).map(|(at, name)| format!("column {at} is {name}")));
}
