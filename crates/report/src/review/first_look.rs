//! The report of a review that a program screened: a ranking, and how to screen it properly.

use crate::compose::Composer;
use crate::page::Line;
use crate::sources::title;
use inquest_common::text::{count, grouped};
use inquest_core::state::State;
use std::collections::HashSet;

/// How many of the records that were passed over are listed.
const RUNNERS_UP: usize = 10;

/// What stands in place of a statement of recall, in a headline and then in full.
pub fn statement(state: &State) -> (String, String) {
    let detail = format!(
        "A program picked {} of the {} that it read. It cannot tell how many studies it missed: it often passes over records that belong, so none of the others has been ruled out.",
        grouped(state.discoveries().len()),
        count(state.read.len(), "record"),
    );
    ("This is a first look, and its recall is unknown.".into(), detail)
}

/// The shell command that starts the same review with a person as its judge.
pub fn screening_command(state: &State) -> String {
    let (inputs, review) = (&state.start.inputs, &state.policy.review);
    let quoted = |text: &str| shlex::try_quote(text).unwrap_or_default().into_owned();
    let columns =
        Vec::from_iter(inputs.columns.iter().map(|(field, name)| format!("{field}={name}")));
    let mut flags = String::from("--policy review --judge human");
    for (flag, values) in [
        ("corpus", &inputs.corpus[..]),
        ("column", &columns[..]),
        ("publisher", inputs.publisher.as_slice()),
        ("include", &review.include[..]),
        ("exclude", &review.exclude[..]),
        ("known", &review.known[..]),
    ] {
        for value in values {
            let joint = if value.starts_with('-') { '=' } else { ' ' };
            flags += &format!(" --{flag}{joint}{}", quoted(value));
        }
    }
    let question = Vec::from_iter(state.start.question.split_whitespace()).join(" ");
    match question.starts_with('-') {
        true => format!("inquest run {flags} -- {}", quoted(&question)),
        false => format!("inquest run {} {flags}", quoted(&question)),
    }
}

impl Composer<'_> {
    pub fn how_to_screen(&mut self) {
        let line = Line::new().text("To screen the collection yourself, likeliest records first: ");
        self.paragraph(line.code(screening_command(self.state)));
    }

    pub fn first_look(&mut self) {
        let state = self.state;
        let (picked, others): (Vec<_>, Vec<_>) =
            state.ranked_sources().into_iter().partition(|it| state.is_relevant(it));
        self.heading(2, "Records to look at first");
        self.studies(picked, "Best score first");
        let others = HashSet::<_>::from_iter(others);
        // A criterion sets a score to zero, so the ranker's order says more of these.
        let next = state.read.iter().filter(|it| others.contains(it));
        let next = next.filter(|it| !state.excluded.contains_key(*it));
        let next = next.filter_map(|it| state.sources.get(it)).take(RUNNERS_UP);
        let next = Vec::from_iter(next.map(|it| title(it, &it.meta.key)));
        if !next.is_empty() {
            self.heading(2, "Ranked high, but passed over");
            self.paragraph(
                Line::new().text("Any of these may belong, and so may records below them."),
            );
            self.bullets(next);
        }
    }
}
