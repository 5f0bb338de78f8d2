//! The form. Its styles show each `data-for` part only for the choices that the part names.

use super::fields::Fields;
use super::problems::{Problems, WHOLE};
use super::want::{WANTS, Want};
use super::{files, services};
use crate::web::app::App;
use crate::web::layout::frame;
use crate::web::request::Request;
use inquest_common::error::Result;
use maud::{Markup, html};

const OPTIONS: [&str; 11] = [
    "rounds",
    "searches",
    "minutes",
    "dollars",
    "model",
    "server",
    "mind",
    "by_person",
    "delegates",
    "policy",
    "set",
];

/// Nothing is taken from the address, so that a link cannot fill in what a run would do.
pub fn blank(app: &App) -> Result<Markup> {
    let policy = inquest_search::load_policy(Want::Review.policy(), &[])?;
    let target = (policy.stop.recall.target * 100.0).to_string();
    let form = Request::of(&[("reasons", &policy.review.reasons.join("\n")), ("target", &target)]);
    Ok(section(app, &form, &Problems::default()))
}

/// The form alone, as it was filled in.
pub fn page(app: &App, form: &Request, problems: &Problems) -> String {
    frame("Ask", html! {}, html! { main id="main" { (section(app, form, problems)) } })
}

fn section(app: &App, form: &Request, problems: &Problems) -> Markup {
    let (fields, collections) = (Fields { form, problems }, app.collections.all());
    html! {
        h1 { "What do you want to find out?" }
        form.card.start method="post" action="/" {
            // Enter presses a form's first button, which must not be a Forget.
            button.implied tabindex="-1" aria-hidden="true" {}
            (fields.problem(WHOLE))
            fieldset.wants aria-label="What you want" {
                @for (want, value, name, gives) in WANTS {
                    label {
                        input type="radio" name="want" value=(value) checked[want == Want::of(form)];
                        span { (name) " " small { (gives) } }
                    }
                }
            }
            div.question data-for="answer table survey review brief" {
                (fields.area("Question", "question", 2, "Does exercise prevent falls in older people?"))
            }
            div data-for="table" { (table(&fields)) }
            div data-for="draft" { (files::draft(&fields, &collections)) }
            (files::sources(&fields, &collections))
            div data-for="review" { (review(&fields)) }
            div data-for="answer table survey brief draft" {
                (services::section(&fields))
                (options(&fields))
            }
            p.onward {
                button.primary { "Continue" }
                span.muted role="status" { "Next you see what will be read, and who will see it." }
            }
        }
    }
}

fn table(fields: &Fields) -> Markup {
    html! {
        div.pair {
            (fields.area("Columns: a question or a few words, one a line", "columns", 3,
                "participants\nWho funded it?"))
            (fields.area("Rows, such as companies, one a line", "rows", 3, ""))
        }
        p.muted {
            "With no rows, each source that bears on the question is a row. "
            "With no question either, each of your files is."
        }
    }
}

fn review(fields: &Fields) -> Markup {
    html! {
        div.pair.wide {
            (fields.area("Inclusion criteria, one a line", "include", 3,
                "randomised controlled trial\npeople over 65"))
            (fields.area("Exclusion criteria, one a line", "exclude", 3, "hospital inpatients"))
            (fields.area("Reasons to pick for an exclusion, one a line", "reasons", 5, ""))
            (fields.area("Known papers that belong: a DOI or title a line", "known", 5, ""))
            (fields.area("Screeners' names, one a line; none if you screen alone", "screeners", 2, ""))
            (fields.input("Percentage of the relevant records to find; 100 reads all", "target", "95"))
        }
        p.muted { "Each screener answers every record, blind to the others." }
    }
}

fn options(fields: &Fields) -> Markup {
    html! {
        details open[fields.any_used(&OPTIONS)] {
            summary { "More options" }
            div.limits {
                (fields.input("Rounds, at most", "rounds", "usual"))
                (fields.input("Searches, at most", "searches", "usual"))
                (fields.input("Minutes, at most", "minutes", "usual"))
                (fields.input("Dollars, at most", "dollars", "usual"))
            }
            div.pair {
                (fields.input("Language model", "model", "none, or such as ollama/qwen3"))
                (fields.input("Address of its server", "server", "its provider's usual one"))
            }
            (fields.tick("mind", "lexical", "Use word rules only",
                html! { "Faster and less exact. No small models are downloaded." }))
            (fields.problem("mind"))
            div data-for="answer survey brief" {
                (fields.tick("by_person", "on", "I will judge the sources myself", html! {}))
                (fields.area("Specialists, one a line", "delegates", 1, "Risk analyst: what could go wrong"))
            }
            div.pair {
                (fields.input("A policy file of your own", "policy", ""))
                (fields.area("Settings from the manual, one a line", "set", 1, ""))
            }
        }
    }
}
