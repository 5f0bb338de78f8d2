//! A review that a program screened: a ranking, and how to screen it properly.

use super::review;
use super::screening::RecallStatement;
use super::wording::Wording;
use crate::blocks::{Block, Line, Page};
use crate::composer::Composer;
use crate::prisma::Flow;
use crate::sources::title;
use inquest_common::text::{count, grouped};
use inquest_core::record::Decision;
use inquest_core::state::State;
use std::collections::HashSet;

/// How many of the records that were passed over are listed.
const RUNNERS_UP: usize = 10;

pub const WORDING: Wording = Wording {
    body,
    progress,
    unseen: |state, _| recall_statement(state).text(),
    next_step: |state| format!("To screen it yourself:      {}", screening_command(state)),
    result: |state| format!("{} picked", state.discoveries().len()),
    flow_labels: [
        "Records not read",
        "Records read by a program",
        "Records passed over, not ruled out",
        "Records picked for a first look",
    ],
    accepted_note: "Picked by a program, and still to be screened",
    rejected_note: "Passed over by a program, and still to be screened",
    screening_command: Some(screening_command),
    ..review::WORDING
};

fn body(report: &mut Composer) {
    let state = report.state;
    let flow = Flow::of(state);
    if state.stopped_by().is_none() {
        report.paragraph(Line::new().strong("This first look is unfinished."));
    }
    report.flow_table(&flow);
    report.paragraph(recall_statement(state).line());
    let line = Line::new().text("To screen the collection yourself, likeliest records first: ");
    report.paragraph(line.command(
        screening_command(state),
        Page::StartReview,
        "start a systematic review",
    ));
    report.criteria();
    report.ranking();
    report.screening_method();
}

fn progress(state: &State, decision: &Decision) -> String {
    let (read, picked) = (grouped(decision.read), grouped(decision.relevant));
    format!("{read} read, {picked} picked for a first look, {} left", grouped(state.unscreened()))
}

fn recall_statement(state: &State) -> RecallStatement {
    let detail = format!(
        "A program picked {} of the {} that it read. It cannot tell how many studies it missed: it often passes over records that belong, so none of the others has been ruled out. On published reviews, Inquest's own ranking missed about one included study in seven, and nearly half at worst.",
        grouped(state.discoveries().len()),
        count(state.read.len(), "record"),
    );
    RecallStatement { headline: "This is a first look, and its recall is unknown.".into(), detail }
}

/// The shell command that starts the same review with a person as its judge.
fn screening_command(state: &State) -> String {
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
    /// Not a PRISMA diagram, which would pass for screening.
    fn flow_table(&mut self, flow: &Flow) {
        let picked = match flow.known {
            0 => "Picked".into(),
            known => format!("Picked ({known} known beforehand)"),
        };
        let rows = [
            ("Records in the collection", flow.records),
            ("Duplicates merged", flow.duplicates),
            ("Files or lines not read", flow.not_read),
            ("Read by the program", flow.screened),
            (&picked, flow.included),
            ("Passed over, not ruled out", flow.screened - flow.included),
            ("Not read", flow.unscreened),
        ];
        let row =
            |(label, number)| vec![Line::new().text(label), Line::new().text(grouped(number))];
        self.blocks.push(Block::Table(vec!["Flow".into(), "Count".into()], rows.map(row).into()));
    }

    fn ranking(&mut self) {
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
