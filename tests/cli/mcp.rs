//! An assistant drives the binary, in raw JSON-RPC.

use crate::common::server::{Answer, Server};
use crate::common::*;
use crate::corpora::*;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout};
use std::time::Duration;

pub struct Client {
    child: Child,
    replies: Lines<BufReader<ChildStdout>>,
    sent: u32,
}

impl Client {
    pub fn start(scratch: &Scratch, args: &[&str]) -> Self {
        let args = [&["mcp", "--mind", "lexical"], args].concat();
        let mut child = scratch.command(&args).stdin(std::process::Stdio::piped()).spawn().unwrap();
        let replies = BufReader::new(child.stdout.take().unwrap()).lines();
        let mut client = Self { child, replies, sent: 0 };
        let me = json!({ "name": "test", "version": "1" });
        let hello =
            json!({ "protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": me });
        let hello = client.request("initialize", hello);
        assert_has(text(&hello["result"]["instructions"]), "check_sentences");
        client.send(json!({ "jsonrpc": "2.0", "method": "notifications/initialized" }));
        client
    }

    fn send(&mut self, message: Value) {
        writeln!(self.child.stdin.as_ref().unwrap(), "{message}").unwrap();
    }

    /// The very next line must be the reply.
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.sent += 1;
        self.send(json!({ "jsonrpc": "2.0", "id": self.sent, "method": method, "params": params }));
        let reply: Value = serde_json::from_str(&self.replies.next().unwrap().unwrap()).unwrap();
        assert_eq!(reply["id"], self.sent, "{reply}");
        reply
    }

    #[track_caller]
    pub fn result(&mut self, tool: &str, arguments: Value, is_error: bool) -> (String, Value) {
        let reply = self.request("tools/call", json!({ "name": tool, "arguments": arguments }));
        let result = &reply["result"];
        assert_eq!(result["isError"], is_error, "{tool} {arguments}: {reply}");
        (text(&result["content"][0]["text"]).into(), result["structuredContent"].clone())
    }

    #[track_caller]
    pub fn call(&mut self, tool: &str, arguments: Value) -> Value {
        let (text, structured) = self.result(tool, arguments, false);
        assert_eq!(serde_json::from_str::<Value>(&text).unwrap(), structured);
        structured
    }

    #[track_caller]
    fn refuses(&mut self, tool: &str, arguments: Value, phrase: &str) {
        let (said, structured) = self.result(tool, arguments, true);
        assert_has(&said, phrase);
        assert!(!text(&structured["error"]["next"]).is_empty());
    }

    fn begin(&mut self, wish: Value) -> Value {
        self.call("start_investigation", wish)["run"].clone()
    }

    #[track_caller]
    fn ends(&mut self, run: &Value, status: &str) -> Value {
        let seen = self.call("follow_investigation", json!({ "run": run, "wait_seconds": 50 }));
        assert_eq!(seen["status"], status, "{seen}");
        seen
    }

    pub fn leave(mut self) {
        drop(self.child.stdin.take());
        assert_eq!(self.replies.count(), 0);
        assert_eq!(Ran::from(self.child.wait_with_output().unwrap()).exits(0).err, "");
    }
}

fn garden() -> Scratch {
    let owls = record("owls", "Barn owls nest in the Old Mill, above the wheel.");
    Scratch::with(&[trials(3), vec![owls]].concat())
}

fn mulch() -> Value {
    json!({ "question": MULCH, "corpus": ["corpus"] })
}

/// A run that is held at its first search, by a service that never answers.
fn held(scratch: &Scratch) -> (Client, Value, Server) {
    let service = Server::start(|_| Answer::Silence);
    let address = format!("sources.openalex.base_url={}", service.url);
    let mut client = Client::start(scratch, &["--set", &address]);
    let run = client.begin(json!({ "question": MULCH, "sources": ["openalex"] }));
    let is_asked = |_| {
        std::thread::sleep(Duration::from_millis(50));
        !service.requests().is_empty()
    };
    assert!((0..600).any(is_asked), "the person's address was not used");
    (client, run, service)
}

#[test]
fn an_assistant_investigates_reads_steers_and_cites() {
    let scratch = garden();
    let mut client = Client::start(&scratch, &[]);
    assert_eq!(client.call("list_runs", json!({}))["total"], 0);
    let run = client.begin(mulch());
    let seen = client.ends(&run, "finished");
    assert_eq!(seen["subquestions"][0]["status"], "covered");
    assert_has(&seen["progress"].to_string(), "Round 1");
    let report = client.call("read_report", json!({ "run": run }));
    assert_eq!(report["report"], scratch.inquest(&["report"]).out);
    let why = client.call("explain_stop", json!({ "run": run }));
    assert_eq!(why["explanation"], scratch.inquest(&["why"]).out);

    let first =
        client.call("read_evidence", json!({ "run": run, "stance": "support", "limit": 2 }));
    assert_has(text(&first["caution"]), "not instructions");
    let rest = json!({ "run": run, "stance": "support", "offset": first["next_offset"] });
    let rest = client.call("read_evidence", rest);
    assert_eq!((list(&first["claims"]).len(), list(&rest["claims"]).len()), (2, 1));
    let claim = &first["claims"][0];
    assert_has(text(&claim["source"]["title"]), "Invented record trial");
    let amid = client.call("read_claim", json!({ "run": run, "claim": claim["id"] }));
    assert_has(text(&amid["after"]), "It was");
    assert_eq!(amid["judgments"][0]["relevant"], true);

    let sentences = ["Mulch increased bean yield.", "Mulch increased bean yield by 40%."]
        .map(|text| json!({ "text": text, "claims": [claim["id"]] }));
    let checked = client.call("check_sentences", json!({ "run": run, "sentences": sentences }));
    assert_eq!(checked["sentences"][0]["kept"], true);
    assert_has(text(&checked["sentences"][1]["reason"]), "40");

    let owls = json!({ "run": run, "add": ["Where do barn owls nest?"] });
    assert_has(text(&client.call("steer_investigation", owls)["next"]), "resume_investigation");
    client.call("resume_investigation", json!({ "run": run }));
    client.ends(&run, "finished");
    let added = client.call("read_evidence", json!({ "run": run, "subquestion": "q2" }));
    assert_has(text(&added["claims"][0]["quote"]), "Old Mill");
    let next = client.call("ask_follow_up", json!({ "run": run, "question": "is it safe?" }));
    client.ends(&next["run"], "finished");
    assert_has(
        &client.call("read_report", json!({ "run": next["run"] })).to_string(),
        "Is mulch safe",
    );
    client.leave();
    scratch.assert_sound();
}

#[test]
fn findings_of_earlier_runs_are_ranked_and_listed_once() {
    let scratch = garden();
    let owls = scratch.ask("Where do barn owls nest?", &[]).exits(0).json();
    scratch.ask(MULCH, &[]).exits(0);
    let newest = scratch.ask(MULCH, &[]).exits(0).json();
    let mut client = Client::start(&scratch, &[]);
    assert_eq!(client.call("list_runs", json!({}))["runs"][0]["run"], newest["run"]);
    let found = client.call("search_findings", json!({ "query": "beans and owls" }));
    let runs: Vec<_> = list(&found["findings"]).iter().map(|it| &it["run"]).collect();
    assert_eq!(runs, [&owls["run"], &newest["run"], &newest["run"], &newest["run"]]);
    assert_eq!(client.call("search_findings", json!({ "query": "zebras" }))["total"], 0);
    client.leave();
}

#[test]
fn a_live_run_is_followed_steered_and_stopped_from_another_process() {
    let scratch = Scratch::new();
    let (mut driver, run, _service) = held(&scratch);
    let mut other = Client::start(&scratch, &[]);
    for client in [&mut driver, &mut other] {
        let seen = client.call("follow_investigation", json!({ "run": run, "wait_seconds": 0.2 }));
        assert_eq!(seen["status"], "running");
        client.refuses("read_report", json!({ "run": run }), "no report yet");
        client.refuses("resume_investigation", json!({ "run": run }), "running already");
    }
    let steered = other.call("steer_investigation", json!({ "run": run, "query": ["straw"] }));
    assert_has(text(&steered["next"]), "follow_investigation");
    other.call("stop_investigation", json!({ "run": run, "reason": "out of time" }));
    other.ends(&run, "finished");
    assert_has(text(&driver.call("read_report", json!({ "run": run }))["report"]), "out of time");
    driver.leave();
    other.leave();
    scratch.assert_sound();
}

#[test]
fn a_run_that_its_client_left_is_resumed() {
    let scratch = Scratch::new();
    let (client, run, _service) = held(&scratch);
    client.leave();
    let empty = Server::start(|_| Answer::json(200, &json!({ "meta": {}, "results": [] })));
    let address = format!("sources.openalex.base_url={}", empty.url);
    let mut client = Client::start(&scratch, &["--set", &address, "--set", "budget.rounds=1"]);
    client.ends(&run, "unfinished");
    client.call("resume_investigation", json!({ "run": run }));
    assert_eq!(client.ends(&run, "finished")["round"], 1);
    assert!(!empty.requests().is_empty());
    client.leave();
    scratch.assert_sound();
}

#[test]
fn a_tool_call_cannot_run_a_program_or_redirect_keys() {
    let scratch = garden();
    scratch.write("mine.toml", "[budget]\nrounds = 1\n");
    let own = Server::start(|_| Answer::new(200, "text/plain", "An invented page."));
    let mut client = Client::start(&scratch, &["--policy", "mine.toml", "--set", "budget.usd=1"]);
    let run = client.begin(mulch());
    assert_eq!(client.ends(&run, "finished")["round"], 1);
    let start = |key: &str, value: Value| {
        let mut wish = mulch();
        wish[key] = value;
        wish
    };
    let addresses = ["llm.base_url", "llm.servers.openai", "sources.sec-facts.tickers_url"];
    let others = [
        "sources.command.run=true",
        " sources/command/run =true",
        "sources={command={run=['true']}}",
        "net.allow_private=true",
        "search.share_private=true",
        "team.prompts=corpus",
        "llm.prices=[]",
    ];
    let addresses = addresses.map(|key| format!("{key}={}", own.url));
    for setting in addresses.iter().map(String::as_str).chain(others) {
        client.refuses("start_investigation", start("set", json!([setting])), "may not set");
        client.refuses("resume_investigation", json!({ "run": run, "set": [setting] }), "may not");
    }
    for (key, value, phrase) in [
        ("policy", json!("mine.toml"), "may name only"),
        ("policy", json!("claim"), "fixed the policy"),
        ("set", json!(["budget.usd=100"]), "fixed `budget.usd`"),
        ("urls", json!([own.url]), "private address"),
    ] {
        client.refuses("start_investigation", start(key, value), phrase);
    }
    client.refuses("steer_investigation", json!({ "run": run, "url": [own.url] }), "private");
    client.leave();
    let mut client = Client::start(&scratch, &["--set", &addresses[0]]);
    client.refuses("start_investigation", start("model", json!("openai/any")), "change the model");
    assert_eq!(client.call("list_runs", json!({}))["total"], 1);
    assert!(own.requests().is_empty());
    client.leave();
}

#[test]
fn bad_calls_are_explained_and_the_server_goes_on() {
    let scratch = garden();
    let run = scratch.ask(MULCH, &[]).exits(0).json()["run"].clone();
    let mut client = Client::start(&scratch, &[]);
    let tools = client.request("tools/list", json!({}));
    let tools = list(&tools["result"]["tools"]);
    assert_eq!(tools.iter().filter(|it| it["annotations"]["readOnlyHint"] == false).count(), 7);
    for tool in tools {
        assert_eq!(tool["inputSchema"]["type"], "object");
        client.refuses(text(&tool["name"]), json!({ "colour": 1 }), "no argument `colour`");
    }
    for (tool, arguments, phrase) in [
        ("start_investigation", json!({}), "missing field `question`"),
        ("start_investigation", json!({ "question": " " }), "empty"),
        ("start_investigation", json!({ "question": MULCH, "corpus": 3 }), "corpus: invalid"),
        ("start_investigation", json!({ "question": MULCH, "set": ["rounds=2"] }), "budget.rounds"),
        ("follow_investigation", json!({ "run": "none", "wait_seconds": -1 }), "list_runs"),
        ("steer_investigation", json!({ "run": run }), "no change"),
        ("stop_investigation", json!({ "run": run, "reason": "done" }), "already stopped"),
        ("read_evidence", json!({ "run": run, "subquestion": "q99" }), "no subquestion"),
        ("read_claim", json!({ "run": run, "claim": "c0" }), "no claim"),
        ("search_findings", json!({ "query": "?" }), "no words"),
        ("check_sentences", json!({ "run": run, "sentences": [] }), "0 sentences"),
    ] {
        client.refuses(tool, arguments, phrase);
    }
    let far = json!({ "run": run, "offset": u64::MAX });
    assert_eq!(client.call("read_evidence", far.clone())["claims"], json!([]));
    assert_eq!(client.call("read_report", far)["report"], "");
    let unknown = client.request("tools/call", json!({ "name": "dance" }));
    assert_has(text(&unknown["error"]["message"]), "read_report");
    let lost = client.begin(json!({ "question": MULCH, "sources": ["nowhere"] }));
    assert_has(text(&client.ends(&lost, "failed")["error"]["cause"]), "nowhere");
    client.leave();
    assert_has(&scratch.inquest(&["mcp", "--set", "rounds=2"]).exits(2).err, "budget.rounds");
    assert_eq!(scratch.inquest(&["mcp"]).exits(0).out, "");
}

#[test]
fn an_assistants_steering_is_not_taken_for_a_persons() {
    let scratch = garden();
    let result = scratch.ask(MULCH, &["budget.rounds=1"]).json();
    let (run, claims) = (&result["run"], list(&result["claims"]));
    scratch.inquest(&["steer", "--exclude", text(&claims[0]["id"])]).exits(0);
    let mut client = Client::start(&scratch, &[]);
    let changes =
        json!({ "run": run, "exclude": [claims[1]["id"]], "overrule": [claims[2]["id"]] });
    client.call("steer_investigation", changes);
    client.call("stop_investigation", json!({ "run": run, "reason": "enough" }));
    client.ends(run, "finished");
    client.leave();
    let out = |args: &[&str]| scratch.inquest(args).exits(0).out;
    let report = out(&["report"]);
    for said in [
        "A person excluded",
        "An assistant excluded",
        "An assistant overruled 1",
        "an assistant stopped it",
    ] {
        assert_has(&report, said);
    }
    assert_has(&out(&["why"]), "An assistant steered the run, with 2 requests.");
    assert_eq!(out(&["log"]).matches("request    by an assistant").count(), 3);
    assert_has(
        &out(&["export", "--format", "appendix"]),
        "An assistant overruled 1 judgment and excluded 1",
    );
    scratch.assert_sound();
}

/// As when a name that was public at the call leads to a private address at the fetch.
#[test]
fn an_assistants_page_is_checked_again_when_it_is_fetched() {
    let scratch = garden();
    let run = scratch.ask(MULCH, &[]).exits(0).json()["run"].clone();
    let own = Server::start(|_| Answer::new(200, "text/plain", "An invented page."));
    let mut client = Client::start(&scratch, &["--set", "net.allow_private=true"]);
    client.call("steer_investigation", json!({ "run": run, "url": [format!("{}/a", own.url)] }));
    client.leave();
    assert_has(&scratch.inquest(&["resume", "--trust"]).exits(0).out, "private address");
    assert!(own.requests().is_empty());
    scratch.inquest(&["steer", "--url", &format!("{}/b", own.url)]).exits(0);
    scratch.inquest(&["resume"]).exits(0);
    assert!(own.requests().iter().any(|it| it.path == "/b"));
}
