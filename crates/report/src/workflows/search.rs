//! A search: the answer, then the evidence for each subquestion.

use super::wording::Wording;
use crate::composer::{Composer, is_laid_out};
use crate::phrases::verb;
use crate::prose::written;
use inquest_common::text::count;
use inquest_core::record::{Decision, SubId};
use inquest_core::state::{Search, State};

pub const WORDING: Wording = Wording {
    title: |report| report.title(),
    body,
    progress,
    unseen,
    unseen_prefix: "Relevant sources still unseen: ",
    unseen_label: "Still unseen",
    next_step: |state| shorter_run(state, "budget.rounds=1"),
    result,
    has_sides: true,
    flow: None,
    flow_labels: [
        "Records not screened",
        "Records screened",
        "Records excluded",
        "Records included",
    ],
    accepted_note: "Judged relevant",
    rejected_note: "Judged not relevant",
    screening_command: None,
};

fn body(report: &mut Composer) {
    if report.is_short {
        return short(report);
    }
    let prose = written(report.state);
    if let Some(prose) = prose {
        report.written_answer(prose);
        report.trust();
        report.written_sections(prose);
        let survey = report.state.answer(SubId::ROOT).and_then(|it| it.survey.as_ref());
        survey.into_iter().for_each(|it| report.survey_table(it));
        report.passed_over(prose);
    } else {
        report.answer();
        report.trust();
        report.sections();
    }
    report.verification();
    report.arithmetic();
    report.trials();
    report.gaps();
    report.method();
    if let Some(prose) = prose {
        report.cited_quotes(prose);
    }
}

/// The answer, and only what a reader must know before using it.
fn short(report: &mut Composer) {
    let prose = written(report.state);
    match prose {
        Some(prose) => {
            report.written_answer(prose);
            report.written_sections(prose);
            report.passed_over(prose);
        }
        None => report.answer(),
    }
    if !is_laid_out(report.state, SubId::ROOT) {
        if prose.is_none() {
            report.angles();
        }
        report.verification();
        report.arithmetic();
    }
    report.not_counted();
    report.warnings_of_run();
    report.failures();
    report.trials();
    prose.into_iter().for_each(|prose| report.cited_quotes(prose));
}

fn progress(state: &State, decision: &Decision) -> String {
    let is_made =
        |search: &&Search| search.outcome.as_ref().is_some_and(|it| it.round <= decision.round);
    let made = Vec::from_iter(state.searches.values().filter(is_made));
    let failed = match made.iter().filter(|search| search.failure().is_some()).count() {
        0 => String::new(),
        some => format!(" ({some} failed)"),
    };
    let (searches, read) = (count(made.len(), "search"), count(decision.read, "source"));
    format!("{searches}{failed} so far, {read} read, {} relevant", decision.relevant)
}

fn result(state: &State) -> String {
    let answer = state.graph.get(SubId::ROOT).map(|root| state.summary(root));
    answer.map(|it| it.conclusion.to_string()).unwrap_or_default()
}

pub fn shorter_run(state: &State, setting: &str) -> String {
    format!("What a shorter run misses:  inquest replay {} --set {setting}", state.short_id())
}

pub fn unseen(state: &State, _: &Decision) -> String {
    let unread = match unread(state) {
        Some(0) => {
            return "it cannot tell; a passage of every record was read, but one that was judged irrelevant may still bear on the question".into();
        }
        Some(unread) => {
            format!("; {} {} not read", count(unread, "record"), verb(unread, "was", "were"))
        }
        None => String::new(),
    };
    let steady =
        if is_still_finding(state) { "; relevant sources were still turning up" } else { "" };
    format!("it cannot tell{unread}{steady}")
}

/// The records left to read, if only a finite collection was searched.
fn unread(state: &State) -> Option<usize> {
    state.setup.works().map(|_| state.unscreened())
}

/// Whether many sources were relevant, some of them in the last quarter read, with more to read.
pub fn is_still_finding(state: &State) -> bool {
    let found = state.discoveries();
    found.len() >= state.policy.stop.recall.min_relevant
        && found.last().is_some_and(|&at| 4 * at >= 3 * state.read.len())
        && unread(state) != Some(0)
}
