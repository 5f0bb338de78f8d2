//! A review that people screened: the flow of records, recall, the methods and each study.

use super::screening::RecallStatement;
use super::search;
use super::wording::Wording;
use crate::blocks::{Block, Line};
use crate::composer::Composer;
use crate::phrases::{at_least, sentence, verb};
use crate::prisma::{Diagram, Disposition, Flow, methods, present_decision, screened};
use crate::sources::title;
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
    result: |state| format!("{} included", state.included().len()),
    has_sides: false,
    flow: Some(Flow::of),
    ..search::WORDING
};

fn body(report: &mut Composer) {
    let state = report.state;
    let (flow, records) = (Flow::of(state), screened(state));
    report.unfinished(&flow);
    report.blocks.push(Block::Flow(Diagram::of(&flow)));
    if flow.not_read > 0 {
        let what = verb(flow.not_read, "file or line gave", "files or lines gave");
        let text =
            format!("{} {what} no record, and no count above holds them.", grouped(flow.not_read));
        report.paragraph(Line::new().text(text));
    }
    if let Some(decision) = present_decision(state) {
        report.paragraph(recall_statement(state, &decision).line());
    }
    report.criteria();
    report.heading(2, "Methods");
    report.paragraph(Line::new().text(methods(state, &flow)));
    report.heading(2, "Included studies");
    let included = records.iter().filter(|it| it.disposition == Disposition::Included);
    report.studies(included.map(|it| it.source).collect(), "In the order found");
    for (heading, disposition) in [
        ("Excluded on their full text", Disposition::Excluded),
        ("Not retrieved", Disposition::NotRetrieved),
    ] {
        let listed = records
            .iter()
            .filter(|it| (it.stage, it.disposition) == (Stage::FullText, disposition));
        let items = Vec::from_iter(listed.filter_map(|it| {
            let source = state.sources.get(it.source)?;
            let reason = if it.reason.is_empty() {
                String::new()
            } else {
                sentence(&format!("Reason: {}", it.reason))
            };
            Some(title(source, &source.meta.key).text(reason))
        }));
        if !items.is_empty() {
            report.heading(2, heading);
            report.bullets(items);
        }
    }
    report.screening_method();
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
    let judge = match (state.setup.judge.as_str(), state.policy.review.screeners.len()) {
        ("human", 0 | 1) => "the person who screened",
        ("human", _) => "the people who screened",
        _ => "the labels file",
    };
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
                "Recall is at least {}, with {} nominal confidence: the target of {} is {}.",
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
