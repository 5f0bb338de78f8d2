//! A review that a person screened: the flow of records, recall, and each included study.

use super::screening::{RecallStatement, flow};
use super::search;
use super::wording::Wording;
use crate::composer::Composer;
use crate::phrases::{at_least, verb};
use inquest_common::text::{count, grouped};
use inquest_core::record::*;
use inquest_core::state::State;

pub const WORDING: Wording = Wording {
    body,
    progress,
    unseen: |state, decision| recall_statement(state, decision).text(),
    unseen_prefix: "",
    unseen_label: "How much was found",
    next_step: |state| search::shorter_run(state, "stop.recall.target=0.8"),
    result: |state| format!("{} included", state.discoveries().len()),
    has_sides: false,
    flow: Some(flow),
    ..search::WORDING
};

fn body(report: &mut Composer) {
    let state = report.state;
    report.flow_table(["Screened", "Included", "Excluded", "Left unscreened"]);
    let Some(decision) = state.decisions.last() else { return };
    report.paragraph(recall_statement(state, decision).line());
    report.criteria();
    report.heading(2, "Included studies");
    let included = state.read.iter().filter(|it| state.is_relevant(it));
    report.studies(included.collect(), "In the order found");
    report.screening_method(decision);
}

fn progress(state: &State, decision: &Decision) -> String {
    let recall = inquest_core::stop::recall(state, decision)
        .map(|it| format!(", recall at least {}", at_least(it.low)));
    format!(
        "{} screened, {} included, {} left{}",
        grouped(decision.read),
        grouped(decision.relevant),
        grouped(state.unscreened()),
        recall.unwrap_or_default()
    )
}

fn recall_statement(state: &State, decision: &Decision) -> RecallStatement {
    let judge =
        if state.setup.judge == "human" { "the person who screened" } else { "the labels file" };
    let (left, found) = (state.unscreened(), decision.relevant);
    let relative = format!(
        "This is relative to the judge, {judge}, and to this collection: a study that the judge wrongly excludes, or that the collection lacks, is not counted as missed."
    );
    let (headline, detail) = match inquest_core::stop::recall(state, decision) {
        _ if left == 0 => ("Every record was screened.".into(), String::new()),
        None => (
            "Recall is unknown.".into(),
            format!(
                "Nothing was included, and {} unscreened. ",
                count(left, "record") + verb(left, " is", " are")
            ),
        ),
        Some(Recall { low, confidence, assumes, .. }) => {
            let missing = ((found as f64 * (1.0 - low) / low).round() as usize).min(left);
            let target = state.policy.stop.recall.target;
            let headline = format!(
                "Recall is at least {}, with {} confidence: the target of {} is {}.",
                at_least(*low),
                at_least(*confidence),
                at_least(target),
                if *low >= target { "met" } else { "not shown to be met" }
            );
            let detail = format!(
                "Of the {} left unscreened, at most {} would be included. This rests on a hypergeometric test, which assumes that {assumes}. ",
                count(left, "record"),
                grouped(missing)
            );
            (headline, detail)
        }
    };
    RecallStatement { headline, detail: detail + &relative }
}
