//! The app's addresses and forms, as its own pages lead to them.

use super::{Lines, pin};
use crate::common::app::App;
use crate::common::*;
use crate::corpora::{MULCH, trials};
use crate::harness::*;
use regex::Regex;

/// An address without the ids in it.
fn general(address: &str) -> String {
    let ids = Regex::new(r"/(runs|quotes|sources)/[^/?]+").unwrap();
    ids.replace_all(address, "/$1/ID").into()
}

/// Visits one page of each kind that `first` leads to.
fn crawl(app: &App, first: &str, lines: &mut Lines) {
    let link = Regex::new(r#"(?:href|src)="([/?][^"]*)""#).unwrap();
    let form = Regex::new(r"(?s)<form([^>]*)>(.*?)</form>").unwrap();
    let action = Regex::new(r#"action="([^"]+)""#).unwrap();
    let field =
        Regex::new(r#"<(?:input|textarea|select|button)[^>]* name="([^"]+)"([^>]*)"#).unwrap();
    let (mut waiting, mut seen) = (vec![first.to_string()], Lines::new());
    while let Some(address) = waiting.pop() {
        if !seen.insert(general(&address)) {
            continue;
        }
        let (page, path) = (app.get(&address), address.split('?').next().unwrap());
        lines.extend((page.status == 200).then(|| format!("GET {}", general(&address))));
        if !page.head.contains("text/html") || page.head.contains("attachment") {
            continue;
        }
        for to in link.captures_iter(&page.body).map(|it| it[1].replace("&amp;", "&")) {
            waiting.extend(match to.chars().next() {
                Some('?') => Some(format!("{path}{to}")),
                // The list of runs would lead to another run.
                _ => Some(to).filter(|to| to != "/"),
            });
        }
        for form in form.captures_iter(&page.body) {
            let route = match action.captures(&form[1]) {
                Some(to) => format!("POST {}", general(&to[1])),
                None => format!("GET {}", general(path)),
            };
            lines.extend(
                field.captures_iter(&form[2]).map(|it| format!("{route}: field {}", &it[1])),
            );
            lines.insert(route);
        }
        let tried = field.captures_iter(&page.body).filter(|it| it[2].contains("data-tries"));
        lines.extend(tried.map(|it| format!("GET {}: field {}", general(path), &it[1])));
    }
}

#[test]
fn the_apps_routes() {
    let (scratch, mut lines) = (Scratch::with(&trials(60)), Lines::new());
    scratch
        .inquest(&[&run_args(MULCH, "corpus", &[])[..], &["--judge", "human"]].concat())
        .exits(3);
    let paused: String = scratch.one("SELECT run FROM runs");
    let long = scratch.ask(MULCH, &["search.results=60"]).exits(0).json();
    let done = scratch.inquest(&run_args(DEMO, HARBOUR, &[])).exits(0).json();
    let app = App::serve(&scratch);
    let paused = format!("/runs/{paused}/");
    for first in ["/", &paused, &format!("/runs/{}/", text(&done["run"]))] {
        crawl(&app, first, &mut lines);
    }
    let second = app.get(&format!("/runs/{}/sources?page=2", text(&long["run"])));
    lines.extend(
        second.body.contains("51 to 60").then(|| "GET /runs/ID/sources: field page".into()),
    );
    app.post(&format!("{paused}resume"), &[]).leads_to();
    app.settled(&paused);
    crawl(&app, &paused, &mut lines);
    // A form that leads nowhere is no route. With no fields, each of these is refused or harmless.
    lines.retain(|line| {
        let path = line.strip_prefix("POST ").filter(|it| !it.contains(':'));
        path.is_none_or(|path| app.post(&path.replace("/runs/ID/", &paused), &[]).status != 404)
    });
    pin("routes", lines);
}
