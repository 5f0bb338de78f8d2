//! The form that starts a systematic review.

use crate::web::app::App;
use crate::web::fields::Fields;
use crate::web::layout::{alert, frame, run_url};
use crate::web::reply::Reply;
use crate::web::request::Request;
use axum::http::StatusCode;
use inquest_common::error::{Error, Result};
use inquest_engine::RunRequest;
use maud::html;
use std::time::{Duration, Instant};

const POLICY: &str = "review";
/// How long the form waits to hear of a file or a known paper that is at fault.
const PATIENCE: Duration = Duration::from_secs(20);

pub fn blank() -> Result<Reply> {
    let policy = inquest_search::load_policy(POLICY, &[])?;
    let target = (policy.stop.recall.target * 100.0).to_string();
    let fields = [("reasons", policy.review.reasons.join("\n")), ("target", target)];
    let fields = fields.map(|(name, value)| (name.into(), value)).into();
    let request = Request { is_post: false, path: String::new(), fields };
    Ok(Reply::Page(StatusCode::OK, page(&request, None)))
}

pub fn start(app: &App, request: &Request) -> Reply {
    match run_request(request).and_then(|it| open(app, it)) {
        Ok(run) => Reply::Redirect(run_url(&run, "")),
        Err(error) => Reply::Page(StatusCode::BAD_REQUEST, page(request, Some(&error))),
    }
}

fn open(app: &App, request: RunRequest) -> Result<String> {
    let (run, began) = (app.manager.start(request)?, Instant::now());
    while began.elapsed() < PATIENCE && app.find(&run).is_err() {
        if let Some(error) = app.manager.snapshot(&run).error {
            return Err(error);
        }
        std::thread::sleep(Duration::from_millis(30));
    }
    Ok(run)
}

fn run_request(request: &Request) -> Result<RunRequest> {
    let exports = request.lines("corpus");
    if exports.is_empty() {
        let next = "Give the path of each database's export, or of a folder that holds them.";
        return Err(Error::new("the review has no records", next));
    }
    let list = |name| format!("review.{name}={}", serde_json::json!(request.lines(name)));
    let mut set = vec![list("reasons"), list("screeners")];
    if let Some(given) = request.get("target") {
        let percent = given.trim_end_matches('%').trim().parse::<f64>().ok();
        let percent = percent.filter(|it| *it > 1.0 && *it <= 100.0).ok_or_else(|| {
            Error::new(format!("“{given}” is no share to find"), "Give a percentage, such as 95.")
        })?;
        set.push(format!("stop.recall.target={:?}", percent / 100.0));
    }
    Ok(RunRequest {
        question: request.get("question").unwrap_or_default().into(),
        // A file manager may copy a path with quotes around it.
        corpus: exports.iter().map(|it| it.trim_matches('"').into()).collect(),
        policy: Some(POLICY.into()),
        judge: Some("human".into()),
        include: request.lines("include"),
        exclude: request.lines("exclude"),
        known: request.lines("known"),
        set,
        ..RunRequest::default()
    })
}

fn page(request: &Request, error: Option<&Error>) -> String {
    let fields = Fields(request);
    let main = html! {
        main id="main" {
            h1 { "Start a systematic review" }
            @if let Some(error) = error { (alert(error)) }
            form.card method="post" action="/review" {
                (fields.area("Question", "question", 2, "Does exercise prevent falls in older people?"))
                (fields.area("Exports on this computer: files or folders, one a line", "corpus", 3,
                    "searches/pubmed.nbib\nsearches/embase.ris"))
                div.pair.wide {
                    (fields.area("Inclusion criteria, one a line", "include", 4,
                        "randomised controlled trial\npeople over 65"))
                    (fields.area("Exclusion criteria, one a line", "exclude", 4, "hospital inpatients"))
                    (fields.area("Reasons to pick for an exclusion, one a line", "reasons", 5, ""))
                    (fields.area("Known papers that belong: a DOI, title or record key a line", "known", 5, ""))
                    (fields.area("Screeners' names, one a line; none if you screen alone", "screeners", 3, ""))
                    (fields.input("Percentage of the relevant records to find; 100 reads all", "target", "95"))
                }
                p.muted { "Each screener answers every record, blind to the others. Nothing leaves this computer." }
                button.primary { "Import the records" }
            }
        }
    };
    frame("Start a systematic review", html! {}, main)
}
