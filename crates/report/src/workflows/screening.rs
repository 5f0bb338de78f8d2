//! The sections that a review and a first look share.

use crate::blocks::{Line, Page};
use crate::composer::Composer;
use crate::phrases::because;
use crate::prisma::Flow;
use inquest_common::text::count;
use inquest_core::record::*;
use std::collections::HashMap;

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
    /// Says what remains to be done, if anything does.
    pub(crate) fn unfinished(&mut self, flow: &Flow) {
        if let Some(remaining) = flow.remaining() {
            let line = Line::new().strong("This review is unfinished.");
            self.paragraph(line.text(" ").text(remaining));
        }
    }

    pub(super) fn criteria(&mut self) {
        let review = &self.state.policy.review;
        let criteria = [("Include: ", &review.include), ("Exclude: ", &review.exclude)];
        let criteria = criteria
            .iter()
            .flat_map(|(label, all)| all.iter().map(|it| Line::new().text(*label).text(it)));
        self.bullets(criteria.collect());
    }

    pub(super) fn screening_method(&mut self) {
        let state = self.state;
        let Some(decision) = state.decisions.last() else { return };
        self.heading(2, "How the screening went");
        let stop = state.stopped_by().map(|_| because(state, decision));
        let rounds = count(decision.round as usize, "round");
        let ranking = match state.is_first_look() {
            true => format!("The records were read in {rounds}, the likeliest first."),
            false => format!(
                "The unread records were ranked anew from the judgments in each of {rounds}."
            ),
        };
        let text = format!(
            "{ranking} {}For details: ",
            stop.map(|why| format!("Screening stopped because {why}. ")).unwrap_or_default()
        );
        let why = format!("inquest why {}", state.short_id());
        self.paragraph(
            Line::new().text(text).command(why, Page::Stop, "the stop review").text("."),
        );
        self.bullets(state.notices.iter().map(|notice| Line::new().message(notice)).collect());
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
                state.is_preprint(id).then_some("preprint"),
                state.is_retracted(id).then_some("RETRACTED"),
            ];
            let notes = notes.into_iter().flatten().collect::<Vec<_>>().join("; ");
            let line = crate::sources::title(source, &notes);
            items.push(match findings.get(id) {
                Some(claim) if claim.quote == source.meta.title => line
                    .text("The record has only a title, so no finding can be quoted. ")
                    .with(self.cite(id)),
                Some(claim) if claim.stance.is_direct() => line.then(self.quote(claim)),
                Some(claim) => line.text("It states no finding, only: ").then(self.quote(claim)),
                None if state.is_screened_by_people() && state.stopped_by().is_none() => {
                    line.text("Its finding is quoted once screening goes on. ").with(self.cite(id))
                }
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
