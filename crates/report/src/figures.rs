//! The figures of a report: the key ones, the verification table, and the arithmetic.

use super::blocks::{Block, Line};
use super::composer::Composer;
use inquest_common::text::count;
use inquest_core::record::*;
use inquest_core::state::State;
use inquest_document::display::{amount, bounded};
use std::collections::{BTreeSet, HashSet};

const MAX_CITES: usize = 5;
const MAX_ROWS: usize = 40;

/// The values that agree. One origin's roundings of its own figure are no range.
fn value(state: &State, check: &Verification) -> String {
    let own = state.fact_check.figures.iter().filter(|it| check.claims.contains(&it.claim));
    let own = own.map(|it| &it.quantity).filter(|it| {
        check.origins == 1
            && it.bound == check.bound
            && it.unit == check.unit
            && check.low <= it.low
            && it.high <= check.high
    });
    let exact = own.min_by(|a, b| a.slack.total_cmp(&b.slack));
    let (low, high) = exact.map_or((check.low, check.high), |it| (it.low, it.high));
    bounded(check.bound, low, high, &check.unit)
}

/// Whether figures were asked for. Other runs record those that their quotes happen to hold.
pub fn is_about_figures(state: &State) -> bool {
    state.policy.figures.check || state.searched().any(|(sub, _)| sub.topic.form == Form::Trend)
}

impl<'a> Composer<'a> {
    /// A citation for each source of these claims.
    pub fn cites(&mut self, claims: &[ClaimId]) -> Line {
        let mut sources = HashSet::new();
        let claims = claims.iter().filter_map(|&id| self.state.claim(id));
        let claims = Vec::from_iter(claims.filter(|claim| sources.insert(&claim.source)));
        claims
            .into_iter()
            .take(MAX_CITES)
            .fold(Line::new(), |line, it| line.text(" ").with(self.cite_claim(it)))
    }

    /// The best-backed figures that answer these subquestions.
    pub fn key_figures(&mut self, subquestions: &[SubId], most: usize) {
        let state = self.state;
        let branches = subquestions.iter().filter_map(|id| state.branches.get(id));
        let claims = Vec::from_iter(branches.flat_map(|branch| state.claims_of(branch)));
        let mut checks = Vec::from_iter(
            state.checks_of(&claims).filter(|_| state.policy.figures.check).enumerate(),
        );
        checks.sort_by_key(|(_, it)| (it.stale, std::cmp::Reverse(it.origins)));
        // A disputed figure is never shown without the figures that dispute it.
        let labels = Vec::from_iter(checks.iter().take(most).map(|it| &it.1.label));
        checks.retain(|it| labels.contains(&&it.1.label));
        checks.sort_by_key(|it| it.0);
        let line = |(_, check): (usize, &Verification)| {
            let origins = count(check.origins, "origin");
            Line::new()
                .text(format!("{}: ", check.label))
                .strong(value(state, check))
                .text(format!(" ({}; {origins})", check.verdict_label()))
                .then(self.cites(&check.claims))
        };
        let items = Vec::from_iter(checks.into_iter().map(line));
        self.bullets(items);
    }

    pub fn verification(&mut self) {
        let state = self.state;
        let check = &state.fact_check;
        let material = Vec::from_iter(
            check.checks.iter().filter(|it| it.material && state.policy.figures.check),
        );
        if material.is_empty() {
            return;
        }
        self.heading(2, "Verification of figures");
        let is_charted = |it: &&Verification| {
            let points = check
                .series
                .iter()
                .filter(|it| self.charted.contains(&it.subquestion))
                .flat_map(|it| &it.points);
            it.company_reported
                && it.verdict == Confirmation::Unconfirmed
                && points.into_iter().any(|point| it.claims.contains(&point.claim))
        };
        let (charted, listed): (Vec<_>, Vec<_>) = material.into_iter().partition(is_charted);
        let rows =
            Vec::from_iter(listed.iter().take(MAX_ROWS).map(|check| self.verification_row(check)));
        let mut notes = Vec::new();
        if !rows.is_empty() {
            self.blocks.push(Block::Table(
                ["Figure", "Range", "Origins", "Dates", "Verdict"].map(String::from).into(),
                rows,
            ));
            notes.push(format!(
                "A figure is triangulated when {} origins agree, allowing for rounding. Sources are one origin when they share a site or publisher, copy each other, or credit the same firm.",
                state.policy.figures.origins
            ));
        }
        if !charted.is_empty() {
            let which = if listed.is_empty() { "" } else { " that are not listed here" };
            notes.push(format!(
                "Figures in the dated tables{which} are company-reported, and no source disputes them."
            ));
        }
        if listed.len() > MAX_ROWS {
            notes.push(format!("The JSON has {} more.", listed.len() - MAX_ROWS));
        }
        self.paragraph(Line::new().text(notes.join(" ")));
    }

    fn verification_row(&mut self, check: &Verification) -> Vec<Line> {
        let state = self.state;
        let claims = || check.claims.iter().filter_map(|&id| state.claim(id));
        let dates = BTreeSet::from_iter(
            claims()
                .filter_map(|it| Some(state.sources.get(&it.source)?.meta.published.as_deref())),
        );
        let span = match Vec::from_iter(dates.iter().flatten()).as_slice() {
            [] => None,
            [only] => Some(only.to_string()),
            [first, .., last] => Some(format!("{first} to {last}")),
        };
        let dates =
            Vec::from_iter(span.into_iter().chain(dates.contains(&None).then(|| "undated".into())));
        let sources = HashSet::<_>::from_iter(claims().map(|it| &it.source));
        let mut origins =
            Line::new().text(check.origins.to_string()).then(self.cites(&check.claims));
        if sources.len() > check.origins {
            let credits =
                state.fact_check.credits.iter().filter(|it| check.claims.contains(&it.claim));
            let ties =
                sources.iter().filter_map(|id| state.origins.get(*id)).map(|tie| &*tie.reason);
            let old = sources
                .iter()
                .any(|id| !check.stale && state.stale.contains_key(*id))
                .then_some("a stale source is not counted");
            let reasons = BTreeSet::from_iter(credits.map(|it| &*it.reason).chain(ties).chain(old));
            origins =
                origins.text(String::from_iter(reasons.iter().take(2).map(|it| format!("; {it}"))));
        }
        let text = |text: String| Line::new().text(text);
        vec![
            text(check.label.clone()),
            text(value(state, check)),
            origins,
            text(dates.join(", ")),
            text(check.verdict_label()),
        ]
    }

    pub fn arithmetic(&mut self) {
        let state = self.state;
        if !is_about_figures(state) {
            let flagged = state.fact_check.calculations.iter().filter(|it| it.flag.is_some());
            let is_shown =
                |it: &&Calculation| self.claims(&it.inputs).iter().any(|it| self.was_quoted(it));
            let flagged = Vec::from_iter(flagged.filter(is_shown));
            let items = flagged.into_iter().map(|it| self.calculation(it)).collect();
            return self.bullets(items);
        }
        let uncharted = BTreeSet::from_iter(
            state
                .fact_check
                .series
                .iter()
                .map(|it| it.subquestion)
                .filter(|id| !self.charted.contains(id)),
        );
        if !uncharted.is_empty() {
            self.heading(2, "Figures over time");
            uncharted.into_iter().for_each(|id| _ = self.series(id));
        }
        let calculations = &state.fact_check.calculations;
        if calculations.is_empty() {
            return;
        }
        self.heading(2, "Arithmetic");
        let items = calculations.iter().take(MAX_ROWS).map(|it| self.calculation(it)).collect();
        self.bullets(items);
    }

    pub fn calculation(&mut self, it: &Calculation) -> Line {
        let line = Line::new().text(format!("{}: ", it.label)).code(&it.formula).text(" = ");
        let line = line.strong(amount(it.value, &it.unit)).then(self.cites(&it.inputs));
        match &it.flag {
            Some(flag) => line.text(". ").strong("Does not add up:").text(format!(" {flag}.")),
            None => line,
        }
    }
}
