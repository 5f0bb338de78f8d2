//! The report of a review: the flow of records, the recall statement, and each included study.

mod first_look;

pub use first_look::screening_command;

use super::compose::Composer;
use super::page::{Block, Line};
use super::phrases::{because, verb};
use inquest_common::text::{count, grouped};
use inquest_core::record::*;
use inquest_core::state::State;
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
    /// Whether a program made these judgments, so that a person has yet to screen the records.
    provisional: bool,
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
        provisional: state.is_first_look(),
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

/// What can be said of recall, in a headline and then in full.
pub fn statement(state: &State, decision: &Decision) -> (String, String) {
    if state.is_first_look() {
        return first_look::statement(state);
    }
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
    (headline, detail + &relative)
}

impl<'a> Composer<'a> {
    pub fn review(&mut self) {
        let state = self.state;
        let Flow {
            records,
            duplicates,
            not_read,
            screened,
            included,
            known,
            excluded,
            unscreened,
            provisional,
        } = flow(state);
        let [read, kept, dropped, left] = match provisional {
            true => ["Read by the program", "Picked", "Passed over, not ruled out", "Not read"],
            false => ["Screened", "Included", "Excluded", "Left unscreened"],
        };
        let kept =
            if known > 0 { format!("{kept} ({known} known beforehand)") } else { kept.into() };
        let rows = [
            ("Records in the collection", records),
            ("Duplicates merged", duplicates),
            ("Files or lines not read", not_read),
            (read, screened),
            (&kept, included),
            (dropped, excluded),
            (left, unscreened),
        ];
        let row =
            |(label, number)| vec![Line::new().text(label), Line::new().text(grouped(number))];
        self.blocks.push(Block::Table(vec!["Flow".into(), "Count".into()], rows.map(row).into()));
        let Some(decision) = state.decisions.last() else { return };
        let (headline, detail) = statement(state, decision);
        self.paragraph(Line::new().strong(headline).text(" ").text(detail));
        if provisional {
            self.how_to_screen();
        }
        let review = &state.policy.review;
        let criteria = [("Include: ", &review.include), ("Exclude: ", &review.exclude)];
        let criteria = criteria
            .iter()
            .flat_map(|(label, all)| all.iter().map(|it| Line::new().text(*label).text(it)));
        self.bullets(criteria.collect());
        if provisional {
            self.first_look();
        } else {
            self.heading(2, "Included studies");
            let included = state.read.iter().filter(|it| state.is_relevant(it));
            self.studies(included.collect(), "In the order found");
        }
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

    /// Lists these sources with their findings. `order` says how they are sorted.
    fn studies(&mut self, sources: Vec<&'a SourceId>, order: &str) {
        let state = self.state;
        let findings: HashMap<_, _> =
            state.standing_claims().into_iter().rev().map(|it| (&it.source, it)).collect();
        let known = state.known();
        let mut items = Vec::new();
        for id in sources {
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
            "None.".into()
        } else {
            format!("{order}, each with its conclusion or main result in its own words.")
        };
        self.paragraph(Line::new().text(lead));
        self.bullets(items);
    }
}
