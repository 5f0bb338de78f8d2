//! The address guard behind a proxy. The proxy is a loopback mock, and no name resolves.

use crate::common::searching::source_args;
use crate::common::server::{Answer, Server};
use crate::common::*;
use crate::corpora::MULCH;
use serde_json::json;

fn proxied() -> (Scratch, Server) {
    let moved = |to| Answer::new(302, "text/plain", "").header("Location", to);
    let proxy = Server::start(move |request| match request.path.as_str() {
        "http://named.invalid/hop" => moved("http://inner.invalid/trial"),
        "http://rules.invalid/robots.txt" => moved("http://inner.invalid/robots.txt"),
        path if path.ends_with("/robots.txt") => Answer::new(404, "text/plain", ""),
        _ => Answer::new(200, "text/plain", "Mulch increased bean yield on every plot."),
    });
    let mut scratch = Scratch::new();
    scratch.set("HTTP_PROXY", &proxy.url);
    scratch.set("HTTPS_PROXY", &proxy.url);
    scratch.set("NO_PROXY", "127.0.0.1");
    (scratch, proxy)
}

fn saw_inner(proxy: &Server) -> bool {
    proxy.requests().iter().any(|it| it.path.contains("inner.invalid"))
}

#[test]
fn a_result_whose_name_only_the_proxy_knows_is_refused_unless_private_links_are_allowed() {
    for (scheme, is_allowed) in [("http", false), ("https", false), ("http", true)] {
        let (scratch, proxy) = proxied();
        let result = json!({ "url": format!("{scheme}://inner.invalid/trial"), "title": "Mulch and bean yield", "content": "Notes on mulch and bean yield" });
        let reply = json!({ "query": "", "results": [result], "unresponsive_engines": [] });
        let web = Server::start(move |_| Answer::json(200, &reply));
        let settings = ["read.full_text=true", &format!("net.allow_private={is_allowed}")];
        let mut command = scratch.command(&["run", MULCH, "--mind=lexical"]);
        let ran =
            Ran::from(command.args(source_args(&[("searxng", &web)], &settings)).output().unwrap());
        assert_eq!(saw_inner(&proxy), is_allowed);
        assert_eq!(ran.out.contains("does not resolve here"), !is_allowed);
    }
}

#[test]
fn a_named_page_goes_through_the_proxy_and_its_redirects_to_other_names_do_not() {
    for link in ["http://named.invalid/hop", "http://rules.invalid/trial"] {
        let (scratch, proxy) = proxied();
        scratch.inquest(&["run", MULCH, "--mind=lexical", "--url", link]).exits(1);
        assert_has(&scratch.one::<String>("SELECT reason FROM fetches"), "does not resolve here");
        assert!(!proxy.requests().is_empty() && !saw_inner(&proxy));
    }
    let (scratch, _proxy) = proxied();
    let ran =
        scratch.inquest(&["run", MULCH, "--mind=lexical", "--url=http://named.invalid/trial"]);
    assert_has(&ran.exits(0).out, "on every plot");
}
