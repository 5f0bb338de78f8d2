//! The sections that a review and a first look share.

use crate::blocks::{Block, Line};
use crate::composer::Composer;
use crate::phrases::because;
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

/// What can be said of recall.
pub struct RecallStatement {
    pub headline: String,
    pub detail: String,
}

impl RecallStatement {
    pub fn text(&self) -> String {
        format!("{} {}", self.headline, self.detail)
    }

    pub fn line(self) -> Line {
        Line::new().strong(self.headline).text(" ").text(self.detail)
    }
}

impl<'a> Composer<'a> {
    /// Takes the labels for the records that were read, accepted, rejected and not read.
    pub(super) fn flow_table(&mut self, [read, kept, dropped, left]: [&str; 4]) {
        let Flow {
            records,
            duplicates,
            not_read,
            screened,
            included,
            known,
            excluded,
            unscreened,
            ..
        } = flow(self.state);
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
    }

    pub(super) fn criteria(&mut self) {
        let review = &self.state.policy.review;
        let criteria = [("Include: ", &review.include), ("Exclude: ", &review.exclude)];
        let criteria = criteria
            .iter()
            .flat_map(|(label, all)| all.iter().map(|it| Line::new().text(*label).text(it)));
        self.bullets(criteria.collect());
    }

    pub(super) fn screening_method(&mut self, decision: &Decision) {
        let state = self.state;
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
        self.failures();
    }

    /// Lists these sources with their findings. `order` says how they are sorted.
    pub(super) fn studies(&mut self, sources: Vec<&'a SourceId>, order: &str) {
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
            let line = crate::sources::title(source, &notes);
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
