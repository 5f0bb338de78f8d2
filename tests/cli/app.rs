//! The local app over plain HTTP, and the HTML report.

use crate::common::app::App;
use crate::common::*;
use crate::corpora::*;
use crate::harness::*;
use serde_json::json;

const PAGES: [&str; 9] = [
    "",
    "graph",
    "stop",
    "searches",
    "searches?show=rejected",
    "sources",
    "messages",
    "figures",
    "quotes/c1",
];

/// The address of a run that was started in the app, once it needs a person or has ended.
fn start(app: &App, fields: &[(&str, &str)]) -> String {
    let run = app.post("/runs", &[fields, &[("mind", "lexical")]].concat()).leads_to();
    app.settled(&run);
    run
}

#[test]
fn only_this_machines_own_pages_get_in_and_only_with_the_token() {
    let scratch = Scratch::new();
    let app = App::serve(&scratch);
    assert!(app.host.starts_with("127.0.0.1:"));
    let (host, bearer) =
        (format!("Host: {}", app.host), format!("Authorization: Bearer {}", app.token));
    let opened = app.send(&format!("GET /?token={}", app.token), std::slice::from_ref(&host), "");
    assert_has(&opened.head, "httponly; samesite=strict");
    assert_has(&opened.head, "content-security-policy: default-src 'none'; script-src 'self';");
    let cookie =
        opened.head.lines().find_map(|line| line.strip_prefix("set-")?.split(';').next()).unwrap();
    let own = format!("Origin: http://{}", app.host);
    for (request, headers, status) in [
        ("GET /", vec![&*host], 401),
        ("GET /app.js", vec![&host], 401),
        ("GET /?token=wrong", vec![&host], 401),
        ("GET /", vec!["Host: rebound.example", &bearer], 403),
        ("GET /", vec![&host, &bearer, "Origin: http://elsewhere.example"], 403),
        ("POST /runs", vec![&host, cookie, "Origin: null"], 403),
        ("POST /runs", vec![&host, cookie], 401),
        ("DELETE /", vec![&host, &bearer], 405),
        ("GET /", vec![&host, cookie], 200),
        ("POST /runs", vec![&host, cookie, &own], 400),
    ] {
        let lines = Vec::from_iter(headers.iter().map(|line| line.to_string()));
        assert_eq!(app.send(request, &lines, "").status, status, "{request} with {headers:?}");
    }
    assert!(!scratch.path("inquest.db").exists());
}

#[test]
fn a_run_is_started_reviewed_overruled_and_searched_on() {
    let scratch = Scratch::new();
    let app = App::serve(&scratch);
    let run = start(&app, &[("question", DEMO), ("corpus", HARBOUR), ("set", "budget.rounds=2")]);
    let page = |rest: &str| app.get(&format!("{run}{rest}")).body;
    let report = page("");
    let link = report.split_once(&format!("href=\"{run}quotes/")).unwrap().1;
    let id = link.split_once('"').unwrap().0;
    let its_page = format!("quotes/{id}");
    let quote: String = scratch.one(&format!("SELECT quote FROM claims WHERE id = '{id}'"));
    let query: String = scratch.one(&format!(
        "SELECT text FROM queries WHERE id = (SELECT query FROM claims WHERE id = '{id}')"
    ));
    assert_has(&page("download?format=ris"), "TY  - ");
    assert_has(&page("download?format=html"), "<style>");
    for phrase in
        [format!("<mark>{quote}</mark>"), format!("<code>{query}</code>"), "by word rules".into()]
    {
        assert_has(&page(&its_page), &phrase);
    }
    assert_has(&page("graph?step=1"), "Round 1: ");
    assert_has(&page("graph?step=1"), "Sources disagree · 1 search");
    assert!(!page("graph").contains("Sources disagree · 1 search"));
    assert_has(&page("stop?budget.rounds=1"), "It would have stopped after round 1, ");
    assert_has(&page("stop?budget.rounds=9"), "would have gone on past round 2");
    assert_has(&page("stop?budget.rounds=0"), "a whole number, 1 or more");

    let act = |action: &str, fields: &[(&str, &str)]| app.post(&format!("{run}{action}"), fields);
    let stop = app.shown_stop(&run);
    act("search-on", &[("stop", &stop), ("budget.rounds", "6"), ("note", "costs are open")])
        .leads_to();
    assert_has(&app.settled(&run), "a person chose to search on: “costs are open”");
    assert_eq!(scratch.count("reports"), 2);
    act("accept", &[("stop", &app.shown_stop(&run)), ("reason", "enough")]).leads_to();
    assert_has(&scratch.inquest(&["why"]).out, "a person accepted the stop: “enough”");

    let source: String = scratch.one(&format!("SELECT source FROM claims WHERE id = '{id}'"));
    let overrule = [("source", &*source), ("verdict", "irrelevant"), ("note", "another port")];
    act("overrule", &overrule).leads_to();
    assert_has(&act("overrule", &overrule).body, "is irrelevant already");
    assert_has(&page(&its_page), "by a person: another port");
    assert_has(&page(""), "steered since this report");
    act("resume", &[]).leads_to();
    assert!(!app.settled(&run).contains(&format!("{its_page}\"")));
    scratch.assert_sound();
}

#[test]
fn bad_input_keeps_the_form_and_names_the_cause() {
    let scratch = Scratch::new();
    let app = App::serve(&scratch);
    let refused = app.post("/runs", &[("question", "Why is it so?"), ("corpus", "nowhere")]);
    assert_eq!(refused.status, 400);
    assert_has(&refused.body, "There is no file or folder “nowhere”");
    assert_has(&refused.body, ">Why is it so?</textarea>");
    let run = start(&app, &[("question", SHORE), ("corpus", HARBOUR)]);
    for (rest, status) in [
        ("quotes/c0", 400),
        ("sources/..", 400),
        ("x/y/z", 404),
        ("sources?page=99999999999999999999", 200),
        ("graph?step=0", 200),
    ] {
        assert_eq!(app.get(&format!("{run}{rest}")).status, status, "{rest}");
    }
    assert_eq!(app.get("/runs/none/").status, 404);
    let port = app.host.split(':').nth(1).unwrap();
    assert_has(&scratch.inquest(&["serve", "--port", port]).exits(2).err, "cannot listen");
}

#[test]
fn long_lists_are_paged() {
    let scratch = Scratch::with(&trials(120));
    let result = scratch.ask(MULCH, &["search.results=120"]).exits(0).json();
    let app = App::serve(&scratch);
    let page =
        |query: &str| app.get(&format!("/runs/{}/sources?{query}", text(&result["run"]))).body;
    assert_eq!(["page=1", "page=3"].map(|query| page(query).matches("data-row").count()), [50, 20]);
    assert_has(&page("show=relevant"), "?show=relevant&amp;page=2");
    assert_eq!(page("find=trial-117").matches("data-row").count(), 1);
}

#[test]
fn hostile_text_stays_text_in_the_app_and_the_file() {
    let attack = "<script>alert(1)</script>\"><img src=x onerror=alert(2)>\u{1b}]0;title\u{7}";
    let text = format!("Mulch increased bean yield {attack} in all plots.");
    let scratch = Scratch::with(&[
        json!({ "id": attack, "title": attack, "publisher": attack, "url": "javascript:alert(3)", "text": text }),
    ]);
    let result = scratch.ask(&format!("{MULCH} {attack}"), &[]).json();
    let app = App::serve(&scratch);
    let run = format!("/runs/{}/", crate::common::text(&result["run"]));
    let file = scratch.inquest(&["report", "--format", "html"]).exits(0).out;
    let pages = PAGES.map(|rest| app.get(&format!("{run}{rest}")));
    assert!(pages.iter().all(|page| page.status == 200));
    for page in pages.into_iter().map(|page| page.body).chain([file, app.get("/").body]) {
        assert_has(&page, "&lt;script&gt;alert(1)");
        for sign in ["<script>", "<img", "href=\"javascript", "\u{1b}"] {
            assert!(!page.contains(sign), "{sign} is in {page}");
        }
    }
}

#[test]
fn the_html_report_is_whole_in_one_file() {
    let (scratch, _) = demo();
    let file = scratch.inquest(&["report", "--format", "html"]).exits(0).out;
    for phrase in ["<style>", "@media print", "The graph of subquestions", "The discovery curve"] {
        assert_has(&file, phrase);
    }
    assert!(!file.contains(" src=") && !file.contains("<link") && !file.contains("url("));
    let targets =
        Vec::from_iter(file.split("href=\"#").skip(1).filter_map(|rest| rest.split('"').next()));
    assert!(targets.len() > 5 && targets.iter().all(|id| file.contains(&format!("id=\"{id}\""))));
}
