//! The report of a review: the flow of records, the recall statement, and each included study.

use super::compose::Composer;
use super::page::{Block, Line};
use super::phrases::{because, count, grouped, percent, verb};
use crate::record::*;
use crate::state::State;
use serde::Serialize;
use std::collections::HashMap;

#[derive(Serialize)]
pub struct Flow {
    records: usize,
    duplicates: usize,
    /// Files and lines that gave no record.
    not_read: usize,
    screened: usize,
    included: usize,
    known: usize,
    excluded: usize,
    unscreened: usize,
}

pub fn flow(state: &State) -> Flow {
    let sum = |of: fn(&ProviderInfo) -> usize| state.setup.providers.iter().map(of).sum::<usize>();
    let records = sum(|it| it.works.unwrap_or(0) + it.duplicates);
    let duplicates = sum(|it| it.duplicates) + state.merges.len();
    let included = state.read.iter().filter(|it| state.is_relevant(it)).count();
    let unscreened = state.unscreened();
    let screened = records.saturating_sub(duplicates + unscreened);
    Flow {
        records,
        duplicates,
        not_read: sum(|it| it.unread.len()),
        screened,
        included,
        known: state.known().into_iter().filter(|it| state.is_relevant(it)).count(),
        excluded: screened.saturating_sub(included),
        unscreened,
    }
}

/// Rounded down, since it is promised as a least value.
pub fn at_least(share: f64) -> String {
    format!("{}%", (share * 1000.0 + 1e-9).floor() / 10.0)
}

/// Whether a judge is a mind, and not a person or a file of their labels.
pub fn is_program(judge: &str) -> bool {
    !["human", "labels"].contains(&judge)
}

fn judge(state: &State) -> String {
    match state.setup.judge.as_str() {
        "human" => "the person who screened".into(),
        "labels" => "the labels file".into(),
        mind => format!("the {mind} mind"),
    }
}

/// What can be said of recall, in a headline and then in full.
pub fn statement(state: &State, decision: &Decision) -> (String, String) {
    let (left, found) = (state.unscreened(), decision.relevant);
    let relative = format!(
        "This is relative to the judge, {}, and to this collection: a study that the judge wrongly excludes, or that the collection lacks, is not counted as missed.",
        judge(state)
    );
    let (headline, detail) = match &decision.recall {
        _ if left == 0 => ("Every record was screened.".into(), String::new()),
        None => (
            "Recall is unknown.".into(),
            format!(
                "Nothing was included, and {} unscreened. ",
                count(left, "record") + verb(left, " is", " are")
            ),
        ),
        Some(Recall { estimate, low, confidence, assumes, .. }) => {
            let missing =
                |recall: f64| grouped((found as f64 * (1.0 - recall) / recall).round() as usize);
            let target = state.policy.stop.recall.target;
            let headline = format!(
                "Recall is at least {}, with {} confidence: the target of {} is {}.",
                at_least(*low),
                at_least(*confidence),
                at_least(target),
                if *low >= target { "met" } else { "not shown to be met" }
            );
            let detail = format!(
                "Of the {} left unscreened, at most {} would be included; the estimate is {} (recall {}). This rests on a hypergeometric test, which assumes that {assumes}. ",
                count(left, "record"),
                missing(*low),
                missing(*estimate),
                percent(*estimate)
            );
            (headline, detail)
        }
    };
    (headline, detail + &relative)
}

impl<'a> Composer<'a> {
    pub fn review(&mut self) {
        let state = self.state;
        let Flow { records, duplicates, not_read, screened, included, known, excluded, unscreened } =
            flow(state);
        let included_label = if known > 0 {
            format!("Included ({known} known beforehand)")
        } else {
            "Included".into()
        };
        let rows = [
            ("Records in the collection", records),
            ("Duplicates merged", duplicates),
            ("Files or lines not read", not_read),
            ("Screened", screened),
            (&included_label, included),
            ("Excluded", excluded),
            ("Left unscreened", unscreened),
        ];
        let row =
            |(label, number)| vec![Line::new().text(label), Line::new().text(grouped(number))];
        self.blocks.push(Block::Table(vec!["Flow".into(), "Count".into()], rows.map(row).into()));
        let Some(decision) = state.decisions.last() else { return };
        let (headline, detail) = statement(state, decision);
        self.paragraph(Line::new().strong(headline).text(" ").text(detail));
        if is_program(&state.setup.judge) {
            let warning = " It scores how well a record's words fit the question, and cannot weigh a study's design. For a review that others will rely on, use ";
            self.paragraph(
                Line::new()
                    .strong("A program judged these records.")
                    .text(warning)
                    .code("--judge human")
                    .text("."),
            );
        }
        let review = &state.policy.review;
        let criteria = [("Include: ", &review.include), ("Exclude: ", &review.exclude)];
        let criteria = criteria
            .iter()
            .flat_map(|(label, all)| all.iter().map(|it| Line::new().text(*label).text(it)));
        self.bullets(criteria.collect());
        self.included();
        self.heading(2, "How the screening went");
        let text = format!(
            "The unread records were ranked anew from the judgments in each of {}. Screening stopped because {}. For details: ",
            count(decision.round as usize, "round"),
            because(state, decision)
        );
        self.paragraph(
            Line::new().text(text).code(format!("inquest why {}", state.short_id())).text("."),
        );
        self.bullets(state.notices.iter().map(|notice| Line::new().text(notice)).collect());
        self.troubles();
    }

    fn included(&mut self) {
        let state = self.state;
        self.heading(2, "Included studies");
        let findings: HashMap<_, _> =
            state.standing_claims().into_iter().rev().map(|it| (&it.source, it)).collect();
        let known = state.known();
        let mut items = Vec::new();
        for id in state.read.iter().filter(|it| state.is_relevant(it)) {
            let Some(source) = state.sources.get(id) else { continue };
            let notes = [
                source.meta.published.as_deref(),
                known.contains(id).then_some("known beforehand"),
            ];
            let notes = notes.into_iter().flatten().collect::<Vec<_>>().join("; ");
            let line = super::sources::title(source, &notes);
            items.push(match findings.get(id) {
                Some(claim) if claim.quote == source.meta.title => line
                    .text("The record has only a title, so no finding can be quoted. ")
                    .with(self.cite(id)),
                Some(claim) if claim.stance.is_direct() => line.then(self.quote(claim)),
                Some(claim) => line.text("It states no finding, only: ").then(self.quote(claim)),
                None => line.text("Nothing was quoted from it. ").with(self.cite(id)),
            });
        }
        let lead = if items.is_empty() {
            "None."
        } else {
            "In the order found, each with its conclusion or main result in its own words."
        };
        self.paragraph(Line::new().text(lead));
        self.bullets(items);
    }
}
