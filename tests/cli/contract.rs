//! What every search service must do. `contract!` holds one more service to all of it.

use crate::common::catalogues::{Mock, answer};
use crate::common::server::{Answer, Server};
use crate::common::shelf::{Paper, Shelf};
use crate::common::*;
use crate::harness::files_under;
use serde_json::json;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

pub const QUESTION: &str = "Does straw mulch reduce weeds?";
pub const FINDING: &str = "Straw mulch reduced weeds by 41% (p < 0.01) in plots of peas & beans.";
const KEY: &str = "invented-key/4f+9c";
const ONE_SEARCH: &str = "budget.queries=1";

pub struct Service {
    pub name: &'static str,
    /// The variable that holds its key.
    pub key: Option<&'static str>,
    /// What it needs besides its address.
    pub settings: &'static [&'static str],
    pub mock: Mock,
}

/// Makes a module of tests for a `Service`.
macro_rules! contract {
    ($module:ident, $service:expr) => {
        mod $module {
            use super::*;
            $crate::contract::contract!($service;
                results_become_quotable_sources
                a_rate_limit_blocks_until_recovery
            );
        }
    };
    // The tests that hold for every service, and then those that are named.
    ($service:expr; $($test:ident)*) => {
        $crate::contract::contract!(@ $service,
            syntax_in_a_question_is_not_sent_as_syntax
            finding_nothing_is_no_failure
            a_refusal_blocks_until_recovery
            a_server_error_blocks_until_recovery
            rubbish_blocks_until_recovery
            json_of_another_shape_blocks_until_recovery
            xml_of_another_shape_blocks_until_recovery
            an_endless_body_blocks_until_recovery
            silence_blocks_until_recovery
            $($test)*
        );
    };
    (@ $service:expr, $($test:ident)*) => {
        $(#[test]
        fn $test() {
            $service.$test();
        })*
    };
}
pub(crate) use contract;

pub fn shelf() -> Shelf {
    Shelf::new(vec![
        Paper::new(1, "An invented trial of straw mulch against weeds", FINDING),
        Paper::new(2, "An invented survey of ferries", "Ferries left late on most mornings."),
    ])
}

impl Service {
    pub fn serve(&self, shelf: Shelf) -> Server {
        let mock = self.mock;
        Server::start(move |request| answer(mock, request, &shelf))
    }

    /// A question, the quote that answers it, and a part of what is sent.
    fn case(&self) -> (&str, &str, &str) {
        match self.name {
            // It has figures, and no text to search.
            "sec-facts" => crate::sec_facts::CASE,
            "sec-filings" => crate::sec_filings::CASE,
            _ => (QUESTION, FINDING, "mulch"),
        }
    }

    fn is_registry(&self) -> bool {
        self.name == "clinicaltrials"
    }

    /// A registry's result is listed, and never quoted.
    #[track_caller]
    fn assert_found(&self, ran: &Ran) {
        let result = ran.json();
        if self.is_registry() {
            assert_eq!(result["trials"][0]["title"], shelf().papers[0].title);
            assert_eq!(result["claims"], json!([]));
        } else {
            assert_eq!(claims(&result, "support")[0]["quote"], self.case().1);
        }
    }

    fn scratch(&self) -> Scratch {
        let mut scratch = Scratch::new();
        self.key.iter().for_each(|variable| scratch.set(variable, KEY));
        scratch
    }

    fn ask(&self, scratch: &Scratch, server: &Server, question: &str, more: &[&str]) -> Ran {
        let settings = [self.settings, more].concat();
        scratch.search(question, &[(self.name, server)], &settings)
    }

    pub fn results_become_quotable_sources(&self) {
        let (scratch, server) = (self.scratch(), self.serve(shelf()));
        let ran = self.ask(&scratch, &server, self.case().0, &[ONE_SEARCH]);
        assert_eq!(scratch.failures(), [""; 0]);
        self.assert_found(&ran);
        assert_eq!(scratch.column::<String>("SELECT provider FROM sources"), [self.name]);
        assert_has(&scratch.one::<String>("SELECT sent FROM queries WHERE results"), self.case().2);
        scratch.inquest(&["verify"]).exits(0);
        let is_sent = format!("{:?}", server.requests()).contains(KEY);
        assert_eq!(is_sent, self.key.is_some());
        assert_no_key(&scratch, &ran);
    }

    pub fn syntax_in_a_question_is_not_sent_as_syntax(&self) {
        let (scratch, server) = (self.scratch(), self.serve(shelf()));
        let question = r#"Does intitle:straw* (mulch[tiab] NOT -weeds~ &page=9 a|b,c \ "x#y?"#;
        let ran = self.ask(&scratch, &server, question, &[ONE_SEARCH]);
        assert!(!server.requests().is_empty(), "{}", ran.err);
        assert_eq!(scratch.failures(), [""; 0]);
    }

    pub fn finding_nothing_is_no_failure(&self) {
        let (scratch, server) = (self.scratch(), self.serve(Shelf::new(Vec::new())));
        self.ask(&scratch, &server, self.case().0, &[ONE_SEARCH]).exits(1);
        let outcomes = "SELECT outcome FROM queries WHERE sent IS NOT NULL";
        assert_eq!(scratch.column::<String>(outcomes), ["empty"]);
    }

    pub fn a_refusal_blocks_until_recovery(&self) {
        let calls = self.blocks(|echo| Answer::json(401, &json!({ "error": echo })), "401", &[]);
        assert_eq!(calls, 1, "a refused key is not tried again");
    }

    pub fn a_rate_limit_blocks_until_recovery(&self) {
        let calls = self.blocks(|echo| Answer::new(429, "text/plain", echo), "429", &[]);
        assert_eq!(calls, 2, "a rate limit is waited out once for each of net.retry_seconds");
    }

    pub fn a_server_error_blocks_until_recovery(&self) {
        self.blocks(|echo| Answer::new(500, "text/plain", echo), "500", &[NO_RETRY]);
    }

    pub fn rubbish_blocks_until_recovery(&self) {
        let rubbish = |echo: String| [b"\xff\x00<{[", echo.as_bytes()].concat();
        self.blocks(move |echo| Answer::new(200, "text/plain", rubbish(echo)), "", &[NO_RETRY]);
    }

    pub fn json_of_another_shape_blocks_until_recovery(&self) {
        self.blocks(|echo| Answer::json(200, &json!({ "asked": echo })), "", &[NO_RETRY]);
    }

    pub fn xml_of_another_shape_blocks_until_recovery(&self) {
        let page = "<html><body><p>Sign in to use this network.</p></body></html>";
        self.blocks(move |_| Answer::new(200, "text/html", page), "", &[NO_RETRY]);
    }

    pub fn an_endless_body_blocks_until_recovery(&self) {
        self.blocks(|_| Answer::Endless, "net.max_megabytes", &["net.max_megabytes=1"]);
    }

    pub fn silence_blocks_until_recovery(&self) {
        self.blocks(|_| Answer::Silence, "net.timeout_seconds", &["net.timeout_seconds=0.2"]);
    }

    /// `fault` is given the whole request to echo. Returns how often one call met it.
    fn blocks(
        &self,
        fault: impl Fn(String) -> Answer + Send + Sync + 'static,
        cause: &str,
        settings: &[&str],
    ) -> usize {
        let is_mended = Arc::new(AtomicBool::new(false));
        let (mock, shelf, switch) = (self.mock, shelf(), is_mended.clone());
        let server = Server::start(move |request| {
            if switch.load(Ordering::SeqCst) {
                return answer(mock, request, &shelf);
            }
            // What holds the key comes first, so that a message cut short would still show it.
            let mut values: Vec<_> = request.headers.iter().chain(&request.params).collect();
            values.sort_by_key(|it| !it.1.contains(KEY));
            fault(format!("{values:?} {}", request.body))
        });
        let scratch = self.scratch();
        let settings = [&["stop.blocked.failures=1"], settings].concat();
        let ran = self.ask(&scratch, &server, self.case().0, &settings).exits(3);
        assert_eq!(ran.json()["stop"]["rule"], "blocked");
        assert_has(&scratch.failures()[0], cause);
        assert_eq!(scratch.count("queries WHERE outcome = 'empty'"), 0);
        assert_no_key(&scratch, &ran);
        let calls = server.attempts();

        is_mended.store(true, Ordering::SeqCst);
        let spent = scratch.count("queries WHERE sent IS NOT NULL");
        let budget = format!("budget.queries={}", spent + 1);
        let resume = ["resume", "--json", "--set", &budget, "--set", "net.timeout_seconds=30"];
        self.assert_found(&scratch.inquest(&resume).exits(i32::from(self.is_registry())));
        calls
    }
}

/// A second attempt would have to wait for the slower services' pace.
const NO_RETRY: &str = "net.retry_seconds=[]";

#[track_caller]
fn assert_no_key(scratch: &Scratch, ran: &Ran) {
    // This much of it is the same however it is encoded.
    let mark = &KEY[..12];
    assert!(!ran.out.contains(mark) && !ran.err.contains(mark), "{}\n{}", ran.out, ran.err);
    for (path, bytes) in files_under(&scratch.path("")) {
        assert!(!String::from_utf8_lossy(&bytes).contains(mark), "{}", path.display());
    }
}
