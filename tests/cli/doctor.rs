//! `inquest doctor`

use crate::common::catalogues::answer;
use crate::common::server::{Answer, Server};
use crate::common::*;
use crate::contract::shelf;
use crate::engines;

const KEY: &str = "invented-key";

#[test]
fn it_tells_what_is_set_up_and_contacts_nothing() {
    let (mut scratch, server) = (Scratch::new(), Server::start(|_| Answer::Silence));
    scratch.set("TAVILY_API_KEY", KEY);
    let address = format!("--set=sources.tavily.base_url={}", server.url);
    let told = scratch.inquest(&["doctor", &address]).exits(0).out;
    for phrase in [
        "ready, with the key in TAVILY_API_KEY",
        "needs a key in FIRECRAWL_API_KEY",
        "not downloaded",
    ] {
        assert_has(&told, phrase);
    }
    let ran = scratch.inquest(&["doctor", &address, "--json", "--set=net.contact=a@farm.example"]);
    let checkup = ran.json();
    assert_eq!(text(&checkup["cache"]), scratch.path("cache").to_str().unwrap());
    let edgar = list(&checkup["services"]).iter().find(|it| it["name"] == "sec-edgar");
    assert_eq!(edgar.unwrap()["ready"], true);
    assert!(!told.contains(KEY) && !ran.out.contains(KEY));
    assert!(server.requests().is_empty() && !scratch.path("inquest.db").exists());
    scratch.inquest(&["doctor", "--source=firecrawl"]).exits(1);
    assert_has(&scratch.inquest(&["doctor", "--source=tavly"]).exits(2).err, "tavily");
}

#[test]
fn trying_sends_one_query_each_and_shows_the_count_or_the_failure() {
    let working = Server::start(|request| answer(engines::searxng, request, &shelf()));
    let limited = Server::start(|request| Answer::new(429, "text/plain", format!("{request:?}")));
    let mut scratch = Scratch::new();
    scratch.set("TAVILY_API_KEY", KEY);
    let searxng = format!("--set=sources.searxng.base_url={}", working.url);
    let tavily = format!("--set=sources.tavily.base_url={}", limited.url);
    let args = ["doctor", "--try", "--query=mulch", "--source=searxng", &searxng];
    let told = scratch.inquest(&[&args[..], &["--source=tavily", &tavily]].concat()).exits(1).out;
    assert_has(&told, "works: 1 result in");
    assert_has(&told, "failed: the server answered 429");
    assert!(!told.contains(KEY), "{told}");
    assert_eq!([working.requests().len(), limited.requests().len()], [1, 1]);
    let checkup = scratch.inquest(&[&args[..], &["--json"]].concat()).exits(0).json();
    assert_eq!(checkup["services"][0]["tried"]["results"], 1);
}
