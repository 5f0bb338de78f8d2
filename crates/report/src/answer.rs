//! The first screen: each verdict with its best quotes.

use super::blocks::{Block, Line};
use super::composer::Composer;
use super::phrases::verb;
use inquest_common::text::count;
use inquest_core::record::*;

/// A verdict cites this many sources a side at most.
const MAX_CITES: usize = 4;
const KEY_FIGURES: usize = 3;
const OPEN_QUOTES: usize = 3;

impl<'a> Composer<'a> {
    pub fn answer(&mut self) {
        let Some(root) = self.state.graph.get(SubId::ROOT) else { return };
        let parts = self.state.headline_parts(root);
        // A question about change opens with the change, whatever else it asks.
        let first =
            parts.first().filter(|_| root.topic.role == Role::Heading).map_or(root, |it| it);
        match (first.topic.form == Form::Trend).then(|| self.trend(first.id)).flatten() {
            Some(line) => {
                self.paragraph(line);
                parts
                    .into_iter()
                    .filter(|part| part.id != first.id)
                    .for_each(|part| self.part(part));
            }
            None => self.headline(
                root,
                Line::new().strong(format!("{}.", self.state.summary(root).conclusion)),
            ),
        }
    }

    fn part(&mut self, part: &'a Subquestion) {
        let stop = if part.topic.text.ends_with(['?', '.']) { "" } else { "." };
        let line = Line::new().strong(format!("{}{stop}", part.topic.text)).text(" ");
        let trend = (part.topic.form == Form::Trend).then(|| self.trend(part.id)).flatten();
        match trend.or_else(|| self.why(part)) {
            Some(trend) => self.paragraph(line.then(trend)),
            None => {
                self.headline(part, line.text(format!("{}.", self.state.summary(part).conclusion)))
            }
        }
    }

    fn headline(&mut self, sub: &'a Subquestion, line: Line) {
        let mut findings = self.state.findings(sub);
        self.state.closest_first(sub, &mut findings);
        let side = |stance| {
            findings.iter().copied().filter(|claim| claim.stance == stance).collect::<Vec<_>>()
        };
        let (support, contradiction) = (side(Stance::Support), side(Stance::Contradiction));
        let series = self.state.timeline(&findings);
        let mut line = line.then(self.sides(&findings));
        if findings.is_empty()
            && self.state.graph.family(sub.id).iter().any(|it| self.has_nearby(it))
            && self.state.headline_parts(sub).is_empty()
        {
            line = line.text(" Related work is listed below; it does not settle this.");
        }
        self.paragraph(line);
        if sub.topic.form == Form::Fact {
            self.key_figures(&[sub.id], KEY_FIGURES);
        }
        let is_survey = sub.topic.form == Form::Open && sub.part_of.is_none();
        let best: Vec<(&str, &Claim)> = match (sub.topic.form, series.as_slice()) {
            (Form::Statement, _) => {
                [("Supports:", support.first()), ("Contradicts:", contradiction.first())]
                    .into_iter()
                    .filter_map(|(label, claim)| Some((label, *claim?)))
                    .collect()
            }
            (Form::Trend, [(_, first), .., (_, last)]) => {
                vec![("First:", first), ("Latest:", last)]
            }
            _ if is_survey => self
                .state
                .one_per_origin(&findings)
                .into_iter()
                .take(OPEN_QUOTES)
                .map(|claim| ("", claim))
                .collect(),
            _ => findings.iter().take(1).map(|&claim| ("", claim)).collect(),
        };
        for (label, claim) in best {
            for step in self.serving(Serves::LeadsTo(claim.id)).into_iter().rev().chain([claim]) {
                let label = if label.is_empty() {
                    Line::new()
                } else {
                    Line::new().strong(label).text(" ")
                };
                let quote = label.then(self.quote(step));
                self.blocks.push(Block::Quote(quote));
            }
        }
        if is_survey && self.state.one_per_origin(&findings).len() > 1 {
            let caveat = "Whether the sources agree is checked only for a yes-or-no question.";
            self.paragraph(Line::new().text(caveat));
        }
        self.state.headline_parts(sub).into_iter().for_each(|part| self.part(part));
    }

    fn has_nearby(&self, sub: &Subquestion) -> bool {
        self.state
            .branches
            .get(&sub.id)
            .is_some_and(|branch| !self.state.claims_of(branch).is_empty())
    }

    /// Who is on each side, if there are two.
    pub fn sides(&mut self, findings: &[&'a Claim]) -> Line {
        let (support, against): (Vec<_>, Vec<_>) =
            findings.iter().partition(|claim| claim.stance == Stance::Support);
        if support.is_empty() || against.is_empty() {
            return Line::new();
        }
        let line =
            Line::new().text(" ").then(self.side(&support, "supports", "support")).text("; ");
        line.then(self.side(&against, "contradicts", "contradict")).text(".")
    }

    /// "2 contradict it [2] [3]"
    fn side(&mut self, claims: &[&'a Claim], one: &str, many: &str) -> Line {
        let claims = self.state.one_per_origin(claims);
        let line = Line::new().text(format!(
            "{} {} it",
            count(claims.len(), "source"),
            verb(claims.len(), one, many)
        ));
        let shown = claims.iter().take(MAX_CITES.min(self.state.policy.report.quotes));
        shown.fold(line, |line, claim| line.text(" ").with(self.cite_claim(claim)))
    }
}
