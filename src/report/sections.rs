//! A section for each subquestion, and the gaps that stay open.

use super::answer::{findings, series};
use super::compose::Composer;
use super::page::{Block, Line};
use super::phrases::{count, verb};
use crate::record::*;
use crate::state::{Branch, State};
use std::collections::BTreeMap;

impl<'a> Composer<'a> {
    pub fn sections(&mut self) {
        let state = self.state;
        for (sub, branch) in state.searched() {
            let claims = state.claims_of(branch);
            // A section that would only point to quotes above, or to its sides, adds nothing.
            let mut direct = claims.iter().filter(|claim| claim.stance.is_direct()).peekable();
            let is_answered = sub.topic.form != Form::Statement
                && state.series_of(sub.id).next().is_none()
                && findings(state, sub).len() >= State::origins_needed(sub, &state.policy);
            if direct.peek().is_none() && has_sides(state, sub)
                || super::series::reasons_for(state, sub).len() > 1
                || is_answered && direct.all(|claim| self.was_quoted(claim))
            {
                continue;
            }
            let title = if sub.id == SubId::ROOT { "The evidence" } else { &sub.topic.text };
            self.heading(2, format!("{title} ({})", name_of(state.standing(sub, &state.policy))));
            if let Some(lead) = &sub.topic.raised_by {
                let line = Line::new()
                    .text("Raised by ")
                    .with(self.cite(&lead.source))
                    .text(format!(", which names {}.", lead.name));
                self.paragraph(line);
            }
            if claims.is_empty() {
                self.paragraph(Line::new().text("Nothing was found to quote."));
            }
            let of = |stance| {
                claims
                    .iter()
                    .copied()
                    .filter(|it| {
                        it.stance == stance && !matches!(it.serves, Some(Serves::FiguresOf(_)))
                    })
                    .collect::<Vec<_>>()
            };
            let settings = &state.policy.report;
            if sub.topic.form == Form::Trend && self.series(sub.id) {
                continue;
            } else if sub.topic.form == Form::Trend && series(state, &of(Stance::Support)).len() > 1
            {
                self.table(&of(Stance::Support));
            } else {
                self.list("Support", &of(Stance::Support), settings.quotes);
            }
            self.list("Contradiction", &of(Stance::Contradiction), settings.quotes);
            // Beside a plain answer, related passages are only noise.
            if !is_answered {
                self.list(
                    "Nearby: related, but does not settle it",
                    &of(Stance::Nearby),
                    settings.nearby,
                );
            }
            self.copies(branch);
        }
    }

    pub fn list(&mut self, label: &str, claims: &[&'a Claim], most: usize) {
        // What stands above does not use up the places.
        let mut places = most;
        let mut items = Vec::new();
        for (at, &claim) in claims.iter().enumerate() {
            let is_new = !self.was_quoted(claim);
            if places == 0 || !is_new && (at >= most || at > 0 && !claim.stance.is_direct()) {
                continue;
            }
            places -= usize::from(is_new);
            let mut item = self.quote(claim);
            for figures in self.serving(Serves::FiguresOf(claim.id)) {
                if !self.was_quoted(figures) {
                    item = item.text(" Its figures: ").then(self.quote(figures));
                }
            }
            items.push(item);
        }
        if items.is_empty() {
            return;
        }
        let more = claims.iter().filter(|claim| !self.was_quoted(claim)).count();
        if more > 0 && claims[0].stance.is_direct() {
            items.push(
                Line::new()
                    .text(format!("And {more} more: "))
                    .code(format!("inquest show {}", claims[0].subquestion)),
            );
        }
        self.paragraph(Line::new().strong(label));
        self.bullets(items);
    }

    fn table(&mut self, claims: &[&'a Claim]) {
        let series = series(self.state, claims);
        let row = |(when, claim): (String, &'a Claim)| {
            vec![
                Line::new().text(when),
                Line::new().text(claim.value.as_deref().unwrap_or_default()),
                self.quote(claim),
            ]
        };
        let rows = series.into_iter().map(row).collect::<Vec<_>>();
        self.paragraph(Line::new().strong("Support, in date order"));
        self.blocks.push(Block::Table(
            ["Period", "Value", "What the source says"].map(String::from).into(),
            rows,
        ));
    }

    fn copies(&mut self, branch: &'a Branch) {
        let state = self.state;
        let mut groups: BTreeMap<&SourceId, Vec<&SourceId>> = BTreeMap::new();
        for tie in state.origins.values().filter(|tie| state.accepts(branch, &tie.source)) {
            groups.entry(&tie.to).or_default().push(&tie.source);
        }
        let claims = state.claims_of(branch);
        groups
            .retain(|first, _| claims.iter().any(|it| it.source == **first && self.was_quoted(it)));
        for (first, others) in groups {
            let cite = |line: Line, source: &&'a SourceId| line.text(" ").with(self.cite(source));
            let line = others.iter().fold(Line::new().text("Counted once:"), cite);
            let line =
                line.text(format!(" {} not independent of ", verb(others.len(), "is", "are")));
            let line = line.with(self.cite(first)).text(".");
            self.paragraph(line);
        }
    }

    pub fn gaps(&mut self) {
        let state = self.state;
        let is_gap = |(sub, _): &(&Subquestion, &Branch)| {
            state.standing(sub, &state.policy) == Standing::Gap && !has_sides(state, sub)
        };
        let gaps: Vec<_> = state.searched().filter(is_gap).collect();
        if gaps.is_empty() {
            return;
        }
        self.heading(
            2,
            if state.halt.is_some() { "Open gaps: the problem that remains" } else { "Open gaps" },
        );
        for (sub, branch) in gaps {
            let tally = state.tally(state.fresh_claims(branch));
            let is_stale = state.tally(state.claims_of(branch)).origins > 0;
            let needed = State::origins_needed(sub, &state.policy);
            let mut tried: Vec<&str> = Vec::new();
            for search in state.searches_of(branch).filter(|search| search.succeeded()) {
                tried.extend(
                    Some(search.query.proposal.label()).filter(|text| !tried.contains(text)),
                );
            }
            let line = Line::new().strong(&sub.topic.text).text(" ");
            let line = match tally.origins {
                _ if tried.is_empty() => line.text("No search for this was completed."),
                0 if is_stale => {
                    line.text("Its only evidence is stale. Tried: ").codes(tried).text(".")
                }
                0 => line
                    .text("These searches found no direct evidence: ")
                    .codes(tried)
                    .text(". That does not show that none exists."),
                found if found < needed => {
                    let lack = format!(
                        "Found in {}, where the policy asks for {needed}. Tried: ",
                        count(found, "independent source")
                    );
                    line.text(lack).codes(tried).text(".")
                }
                _ => line
                    .text("It has evidence, but no search for opposing evidence has run. Tried: ")
                    .codes(tried)
                    .text("."),
            };
            self.paragraph(line);
        }
    }
}

fn has_sides(state: &State, sub: &Subquestion) -> bool {
    state
        .subquestions()
        .any(|(part, _)| part.part_of == Some(sub.id) && part.topic.role == Role::Side)
}
