//! A user's own index, program and earlier runs.

use crate::common::server::{Answer, Server};
use crate::common::*;
use crate::contract::{FINDING, QUESTION, Service, contract, shelf};
use crate::engines;
use serde_json::{Value, json};

const INDEX: &str = "sources.opensearch.index=garden";
const OPENSEARCH: Service = Service {
    name: "opensearch",
    key: Some("OPENSEARCH_AUTH"),
    settings: &[INDEX],
    mock: engines::opensearch,
};

contract!(opensearch, OPENSEARCH);

fn record() -> Value {
    json!({ "id": "trial-1", "title": "An invented trial", "text": FINDING, "date": "5 May 2019" })
}

fn ask(scratch: &Scratch, more: &[&str]) -> Ran {
    scratch.inquest(&[&["run", QUESTION, "--mind=lexical", "--json"], more].concat())
}

#[test]
fn mapped_fields_may_be_nested_lists_or_numbers() {
    let source = json!({ "head": { "name": ["Plots"] }, "parts": [{ "body": "One." }, { "body": "Two." }], "date": 1557014400000_u64 });
    let reply = engines::hits(&[
        json!({ "_index": "farm-2", "_id": "7", "_score": null, "_source": source }),
    ]);
    let (scratch, server) = (Scratch::new(), Server::start(move |_| Answer::json(200, &reply)));
    let mapping =
        ["sources.opensearch.fields.title=head.name", "sources.opensearch.fields.text=parts.body"];
    scratch.search(
        QUESTION,
        &[("opensearch", &server)],
        &[&mapping[..], &[INDEX, "budget.queries=1"]].concat(),
    );
    let expected = json!({ "key": "farm-2/7", "title": "Plots", "published": "2019-05-05", "text": "One.\n\nTwo." });
    assert_eq!(scratch.results(), [expected]);
}

#[test]
fn an_incomplete_or_misdirected_search_is_a_failure() {
    let with = |field: &str, value: Value| {
        let mut reply = engines::hits(&[]);
        reply[field] = value;
        reply
    };
    for (reply, cause) in [
        (with("timed_out", true.into()), "timed out"),
        (with("_shards", json!({ "total": 3, "failed": 1 })), "1 of 3 shards failed"),
        (with("_shards", json!({ "total": 0 })), "no index matches"),
        (engines::hits(&[json!({ "_id": "1", "_source": {} })]), "sources.opensearch.fields"),
    ] {
        let (scratch, server) = (Scratch::new(), Server::start(move |_| Answer::json(200, &reply)));
        scratch.search(QUESTION, &[("opensearch", &server)], &[INDEX]).exits(3);
        assert_has(&scratch.failures()[0], cause);
    }
}

#[test]
fn a_password_goes_in_a_basic_header_and_never_in_a_setting() {
    let (mut scratch, server) = (Scratch::new(), OPENSEARCH.serve(shelf()));
    scratch.set("OPENSEARCH_AUTH", "ann:p@ss:%41");
    scratch.search(QUESTION, &[("opensearch", &server)], &[INDEX]).exits(0);
    assert_eq!(server.requests()[0].header("authorization"), Some("Basic YW5uOnBAc3M6JTQx"));
    let address =
        format!("sources.opensearch.base_url={}", server.url.replace("//", "//ann:pass@"));
    let ran = scratch.search(QUESTION, &[("opensearch", &server)], &[INDEX, &address]).exits(2);
    assert_has(&ran.err, "may not hold a password");
}

#[test]
fn loading_is_repeatable_and_reports_each_refused_record() {
    let server = Server::start(|request| match (request.method.as_str(), request.path.as_str()) {
        ("HEAD", "/garden") => Answer::new(404, "text/plain", ""),
        ("PUT", "/garden") | ("POST", "/garden/_refresh") => Answer::json(200, &json!({})),
        ("POST", "/garden/_bulk")
            if request.body.ends_with('\n')
                && request.header("content-type") == Some("application/x-ndjson") =>
        {
            let item = |line: &str| match line.contains("spoilt") || line.contains("\"_id\"") {
                true => {
                    json!({ "index": { "status": 400, "error": { "reason": "invented refusal" } } })
                }
                false => json!({ "index": { "status": 201 } }),
            };
            let items: Vec<_> = request.body.lines().skip(1).step_by(2).map(item).collect();
            Answer::json(200, &json!({ "errors": true, "items": items }))
        }
        _ => Answer::json(400, &json!({ "error": "no such endpoint" })),
    });
    let scratch = Scratch::new();
    let lines = format!("{}\nnot JSON\n{}\n", record(), json!({ "_id": "spoilt", "text": "Hay." }));
    std::fs::write(scratch.path("farm.jsonl"), lines).unwrap();
    let load = ["index", "farm.jsonl", "--to", &format!("{}/garden", server.url)];
    let told = scratch.inquest(&load).exits(1).out;
    for line in [
        "Stored 1 record.",
        "Not stored: farm.jsonl: spoilt: invented refusal",
        "Not read: farm.jsonl: line 2",
    ] {
        assert_has(&told, line);
    }
    assert_eq!(scratch.inquest(&[&load[..], &["--json"]].concat()).json()["documents"], 1);
    let batches: Vec<_> =
        server.requests().into_iter().filter(|it| it.path.ends_with("_bulk")).collect();
    assert_has(&batches[0].body, r#""date":"2019-05-05""#);
    assert_eq!(batches[0].body, batches[1].body);
    assert_has(
        &scratch.inquest(&["index", "farm.jsonl", "--to", &server.url]).exits(2).err,
        "an index",
    );
}

#[cfg(unix)]
mod command {
    use super::*;

    const SOURCE: &[&str] =
        &["--source=command", r#"--set=sources.command.run=["/bin/sh", "search.sh", "$HOME;"]"#];

    fn write(scratch: &Scratch, script: &str) {
        std::fs::write(scratch.path("search.sh"), script).unwrap();
    }

    fn working() -> String {
        format!(
            "read -r query; printf '%s\\n' \"$query\" \"$1 $TAVILY_API_KEY\" >asked; echo '{}'",
            record()
        )
    }

    #[test]
    fn it_gets_one_query_and_its_lines_become_quotable_sources() {
        let mut scratch = Scratch::new();
        scratch.set("TAVILY_API_KEY", "invented-key");
        write(&scratch, &working());
        let result = ask(&scratch, &[SOURCE, &["--set=budget.queries=1"]].concat()).exits(0).json();
        assert_quoted(&result, "support", "trial-1");
        let sent: String = scratch.one("SELECT sent FROM queries WHERE results");
        assert_has(&sent, r#""terms":["straw","mulch","weeds"]"#);
        assert_eq!(
            std::fs::read_to_string(scratch.path("asked")).unwrap(),
            format!("{sent}\n$HOME; \n")
        );
        scratch.inquest(&["verify"]).exits(0);
    }

    #[test]
    fn printing_nothing_is_no_failure() {
        let scratch = Scratch::new();
        write(&scratch, "");
        ask(&scratch, SOURCE).exits(1);
        assert_eq!(scratch.failures(), [""; 0]);
    }

    #[test]
    fn each_fault_blocks_until_recovery() {
        for (script, setting, cause) in [
            (format!("{}; echo no database >&2; exit 4", working()), "read.pages=1", "no database"),
            (format!("{}; echo Done", working()), "read.pages=1", "line 2 is not a JSON object"),
            ("echo '{\"error\": 1}'".into(), "read.pages=1", "cannot be read"),
            (
                "while :; do printf '%99999s'; done".into(),
                "net.max_megabytes=1",
                "net.max_megabytes",
            ),
            ("exec /bin/sleep 60".into(), "net.timeout_seconds=0.2", "net.timeout_seconds"),
        ] {
            let scratch = Scratch::new();
            write(&scratch, &script);
            ask(&scratch, &[SOURCE, &["--set", setting]].concat()).exits(3);
            assert_has(&scratch.failures()[0], cause);
            write(&scratch, &working());
            let resumed = scratch.inquest(&["resume", "--json", "--set=net.timeout_seconds=30"]);
            assert_quoted(&resumed.exits(0).json(), "support", "trial-1");
        }
    }

    #[test]
    fn a_missing_program_is_named() {
        let scratch = Scratch::new();
        assert_has(&ask(&scratch, &["--source=command"]).exits(2).err, "sources.command.run");
        ask(&scratch, &["--source=command", "--set=sources.command.run=./absent"]).exits(3);
        assert_has(&scratch.failures()[0], "cannot start ./absent");
    }
}

mod ledger {
    use super::*;

    /// A ledger with one finished run, whose corpus is gone.
    fn earlier() -> (Scratch, Value) {
        let scratch = Scratch::new();
        std::fs::write(scratch.path("farm.jsonl"), record().to_string()).unwrap();
        let result = ask(&scratch, &["--corpus=farm.jsonl"]).exits(0).json();
        std::fs::remove_file(scratch.path("farm.jsonl")).unwrap();
        (scratch, result)
    }

    #[test]
    fn a_finding_is_reused_with_its_original_source_and_date() {
        let (scratch, _) = earlier();
        let elsewhere =
            ["--source=ledger", "--ledger=new.db", "--set=sources.ledger.path=inquest.db"];
        for args in [&elsewhere[..1], &elsewhere[..1], &elsewhere] {
            let result = ask(&scratch, args).exits(0).json();
            assert_eq!(claims(&result, "support")[0]["quote"], FINDING);
            let [source] = list(&result["sources"]) else { panic!("{}", result["sources"]) };
            assert_eq!(source["keys"], json!(["trial-1"]));
            assert_eq!(source["published"], "2019-05-05");
        }
        scratch.inquest(&["verify"]).exits(0);
    }

    #[test]
    fn a_withdrawn_claim_is_not_reused() {
        let (scratch, result) = earlier();
        scratch
            .inquest(&["steer", "--exclude", text(&result["sources"][0]["id"]), "--reason=forged"])
            .exits(0);
        scratch.inquest(&["resume"]).exits(1);
        assert_eq!(ask(&scratch, &["--source=ledger"]).exits(1).json()["sources"], json!([]));
    }

    #[test]
    fn a_resumed_run_does_not_find_itself() {
        let scratch = Scratch::new();
        std::fs::write(scratch.path("farm.jsonl"), record().to_string()).unwrap();
        ask(&scratch, &["--corpus=farm.jsonl", "--source=ledger", "--set=budget.queries=2"])
            .exits(0);
        let asked = || scratch.count("queries WHERE provider = 'ledger' AND outcome = 'empty'");
        let before = asked();
        scratch.inquest(&["resume", "--set=budget.queries=20"]).exits(0);
        assert!(asked() > before);
        assert_eq!(scratch.count("sources WHERE provider = 'ledger'"), 0);
    }

    #[test]
    fn only_a_ledger_that_was_named_must_exist() {
        let scratch = Scratch::new();
        let ran = ask(&scratch, &["--source=ledger", "--set=sources.ledger.path=absent.db"]);
        assert_has(&ran.exits(2).err, "absent.db");
        ask(&scratch, &["--source=ledger"]).exits(1);
        assert_eq!(scratch.failures(), [""; 0]);
    }
}
