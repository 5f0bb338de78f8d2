//! What follows a verdict on an effect: the table, the plot, the doubts and the deciding quotes.

use super::forest::Forest;
use super::table::StudyRow;
use super::wording::{doubt, pooled, share, studies};
use crate::blocks::{Block, Line, Page};
use crate::composer::Composer;
use crate::phrases::verb;
use crate::quotes::Highlight;
use inquest_core::record::*;

/// Lighter studies than these are only counted, unless they were pooled.
const ROWS: usize = 12;

impl<'a> Composer<'a> {
    pub fn synthesis(&mut self, sub: &Subquestion, synthesis: &'a Synthesis) {
        let mean = match &synthesis.pooling {
            Some(Pooling::Pooled(mean)) => Some(mean),
            _ => None,
        };
        let is_pooled =
            |id: &SourceId| mean.iter().flat_map(|it| &it.weights).any(|it| it.0 == *id);
        let all = synthesis.studies.iter().enumerate();
        let shown = all.filter(|(at, it)| *at < ROWS || is_pooled(&it.source));
        let shown = Vec::from_iter(shown.map(|it| it.1));
        let is_alone = shown.len() == 1;
        let row =
            |&it: &&'a Study| StudyRow { weight: (!is_alone).then_some(it.weight), ..it.into() };
        self.study_table(&Vec::from_iter(shown.iter().map(row)));
        self.table_notes(synthesis, &shown);
        let asked = sub.topic.question.as_ref().and_then(|it| it.pico.as_ref());
        self.blocks.extend(Forest::of(self.state, &shown, asked, mean).map(Block::Forest));
        self.pooling(synthesis, &shown);
        let name = |id: &SourceId| {
            synthesis.studies.iter().find(|it| it.source == *id).map(|it| it.name.as_str())
        };
        self.left_out(&synthesis.left_out, name);
        if !synthesis.doubts.is_empty() {
            let doubts = Vec::from_iter(synthesis.doubts.iter().map(|&it| doubt(it))).join("; ");
            self.paragraph(Line::new().strong("Reasons for doubt:").text(format!(" {doubts}.")));
        }
        for study in shown {
            self.deciding_quotes(study, is_alone);
        }
        let cited = self.state.answer(sub.id).into_iter().flat_map(|it| &it.claims);
        for claim in self.claims(cited) {
            if synthesis.left_out.iter().any(|it| it.source == claim.source) {
                self.block_quote("Not weighed, but concludes:", claim, &Highlight::default());
            }
        }
    }

    fn table_notes(&mut self, synthesis: &'a Synthesis, shown: &[&'a Study]) {
        let mut line = Line::new();
        for review in shown {
            let held = shown.iter().filter(|it| it.within.as_ref() == Some(&review.source));
            let held = Vec::from_iter(held);
            if !held.is_empty() {
                let own = self.cites(&review.claims);
                line = line.text("The review").then(own).text(" is taken to hold");
                for claim in self.claims(held.iter().filter_map(|it| it.claims.first())) {
                    line = line.text(" ").with(self.cite_claim(claim));
                }
                line = line
                    .text(format!(", so {} less. ", verb(held.len(), "that weighs", "they weigh")));
            }
        }
        let rest = synthesis.studies.len() - shown.len();
        if rest > 0 {
            let weight = 1.0 - shown.iter().map(|it| it.weight).sum::<f64>();
            let why = format!("inquest why {}", self.state.short_id());
            line = line.command(why, Page::Sources, "The page of sources").text(format!(
                " lists the other {}, with {} of the weight.",
                studies(rest),
                share(weight)
            ));
        }
        self.paragraph(line);
    }

    fn pooling(&mut self, synthesis: &'a Synthesis, shown: &[&'a Study]) {
        let line = match &synthesis.pooling {
            None => return,
            Some(Pooling::Refused(reason)) => {
                Line::new().strong("Not pooled:").text(" ").text(reason)
            }
            Some(Pooling::Pooled(mean)) => {
                let mut line = Line::new().strong("Pooled:").text(format!(" {}.", pooled(mean)));
                if mean.weights.len() < synthesis.studies.len() {
                    line = line.text(" It holds only");
                    let own =
                        shown.iter().filter(|it| mean.weights.iter().any(|w| w.0 == it.source));
                    for claim in self.claims(own.filter_map(|it| it.claims.first())) {
                        line = line.text(" ").with(self.cite_claim(claim));
                    }
                    line =
                        line.text(": the rest are reviews, lack an interval, or are unlike these.");
                }
                line
            }
        };
        self.paragraph(line);
    }

    /// The sentence that decided, and the one with the estimate if that is another.
    fn deciding_quotes(&mut self, study: &'a Study, is_alone: bool) {
        let value = study.effect.estimate.as_ref().map(|it| it.value.abs().to_string());
        let value = value.as_deref().map(|it| it.trim_start_matches('0'));
        let claims = self.claims(&study.claims);
        let with_value =
            claims.iter().position(|it| value.is_some_and(|own| it.quote.contains(own)));
        for (at, claim) in claims.into_iter().enumerate() {
            if (at == 0 || is_alone || Some(at) == with_value) && !self.was_quoted(claim) {
                // A name that is cut from a title would only crowd the quote.
                let label = if is_alone || study.name.contains('…') {
                    String::new()
                } else {
                    format!("{}:", study.name)
                };
                self.block_quote(&label, claim, &Highlight::default());
            }
        }
    }
}
