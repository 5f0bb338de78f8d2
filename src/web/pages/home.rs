//! The form that starts a run, above the list of runs.

use crate::web::app::App;
use crate::web::fields::Fields;
use crate::web::layout::{alert, frame};
use crate::web::request::Request;
use inquest_common::error::{Error, Result};
use inquest_core::policy::BUILT_IN;
use maud::{Markup, html};

pub fn page(app: &App, request: &Request, error: Option<&Error>) -> Result<String> {
    let main = html! {
        main id="main" {
            h1 { "What do you want to find out?" }
            @if let Some(error) = error { (alert(error)) }
            (form(request))
            p {
                a href="/review" { "Start a systematic review" }
                ": screen your database exports against criteria, alone or as a team."
            }
            (super::run_list::section(app, request)?)
        }
    };
    Ok(frame("Runs", html! {}, main))
}

fn form(request: &Request) -> Markup {
    let fields = Fields(request);
    let minds = [("local", "local: small models"), ("lexical", "lexical: word rules only")];
    html! {
        form.card method="post" action="/runs" {
            (fields.area("Question", "question", 2, "Does exercise prevent falls?"))
            div.fields {
                (fields.area("Files or folders, one a line", "corpus", 1, "papers/"))
                (fields.input("Services", "sources", "openalex, web, news"))
                (fields.select("Policy", "policy", &BUILT_IN.map(|it| (it.0, it.0))))
            }
            p.muted {
                "With no files and no services named, the policy's public services are searched, "
                "and see the question's words."
            }
            label.check {
                input type="checkbox" name="by_person" checked[request.get("by_person").is_some()];
                "I will judge the sources myself"
            }
            details open[request.is_post] {
                summary { "More options" }
                div.fields {
                    (fields.input("Language model", "model", "ollama/qwen3"))
                    (fields.select("Mind", "mind", &minds))
                    (fields.area("Specialists, one a line", "delegates", 2, "Risk analyst: what could go wrong"))
                    (fields.area("Pages to read, one a line", "urls", 2, "https://…"))
                    (fields.area("Settings, one a line", "set", 2, "budget.rounds=4"))
                }
            }
            button.primary { "Investigate" }
        }
    }
}
