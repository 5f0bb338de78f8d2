//! The first screen: the verdict, the best quotes, and how far to trust them.

use super::compose::Composer;
use super::page::{Block, Line};
use super::phrases::{count, verb};
use crate::record::*;
use crate::state::{Search, State};
use std::collections::HashSet;

/// A verdict cites this many sources a side at most.
const MAX_CITES: usize = 4;
const KEY_FIGURES: usize = 3;
const OPEN_QUOTES: usize = 3;
/// With fewer independent sources than this, the evidence is called thin.
const THIN: usize = 5;

/// The direct findings that answer a subquestion, its further hops included, best first.
pub fn findings<'a>(state: &'a State, sub: &Subquestion) -> Vec<&'a Claim> {
    let own = state.branches.get(&sub.id).into_iter().flat_map(|branch| state.claims_of(branch));
    let hops = state.graph.parts(sub.id).into_iter().filter(|part| part.topic.role == Role::Lead);
    let further = hops.flat_map(|hop| findings(state, hop));
    further.chain(own.filter(|claim| claim.stance.is_direct() && claim.serves.is_none())).collect()
}

/// The best claim of each period or date, oldest first.
pub fn series<'a>(state: &'a State, claims: &[&'a Claim]) -> Vec<(String, &'a Claim)> {
    let published = |claim: &Claim| state.sources.get(&claim.source)?.meta.published.clone();
    let mut seen = HashSet::new();
    let dated = claims
        .iter()
        .filter_map(|&claim| Some((claim.period.clone().or_else(|| published(claim))?, claim)));
    let mut series: Vec<_> = dated.filter(|(when, _)| seen.insert(when.clone())).collect();
    series.sort_by_key(|(when, _)| when.trim_start_matches("FY").to_string());
    series
}

/// The answer in a few fixed words.
pub fn verdict(state: &State, sub: &Subquestion) -> String {
    let findings = findings(state, sub);
    let tally = state.tally(findings.iter().copied());
    let sources = count(tally.origins, "source");
    let series = series(state, &findings);
    let mut parts = headlined(state, sub);
    // A question that a person added is no part of the answer to this one.
    parts.retain(|part| part.topic.role != Role::Question || sub.topic.role == Role::Heading);
    match (sub.topic.form, series.as_slice()) {
        _ if tally.origins == 0 && !parts.is_empty() => {
            let answered = parts.iter().filter(|part| {
                state.graph.family(part.id).iter().any(|it| !self::findings(state, it).is_empty())
            });
            format!(
                "Direct evidence was found for {} of {}",
                answered.count(),
                count(parts.len(), "part")
            )
        }
        _ if tally.origins == 0 && state.stopped_by() == Some(Rule::BLOCKED) => {
            "No answer: the searches failed".into()
        }
        _ if tally.origins == 0 => "No direct evidence was found".into(),
        _ if tally.support > 0 && tally.contradiction > 0 => "The sources disagree".into(),
        _ if tally.contradiction > 0 => {
            format!("{sources} {} this", verb(tally.origins, "contradicts", "contradict"))
        }
        (Form::Statement, _) => {
            format!("{sources} {} this", verb(tally.origins, "supports", "support"))
        }
        (Form::Trend, [first, .., last]) => {
            let point = |(when, claim): &(String, &Claim)| {
                format!("{} in {when}", claim.value.as_deref().unwrap_or("a value"))
            };
            format!(
                "The sources give {} dated values, from {} to {}",
                series.len(),
                point(first),
                point(last)
            )
        }
        (Form::Fact, _) => format!("{sources} {} this", verb(tally.origins, "answers", "answer")),
        _ => format!("{sources} {} directly on this", verb(tally.origins, "bears", "bear")),
    }
}

/// The parts that get a verdict of their own on the first screen.
fn headlined<'a>(state: &'a State, sub: &Subquestion) -> Vec<&'a Subquestion> {
    let parts =
        state.subquestions().map(|(part, _)| part).filter(|part| part.part_of == Some(sub.id));
    parts.filter(|part| !matches!(part.topic.role, Role::Lead | Role::Perspective)).collect()
}

impl<'a> Composer<'a> {
    pub fn answer(&mut self) {
        let Some(root) = self.state.graph.get(SubId::ROOT) else { return };
        let parts = headlined(self.state, root);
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
            None => {
                self.headline(root, Line::new().strong(format!("{}.", verdict(self.state, root))))
            }
        }
    }

    fn part(&mut self, part: &'a Subquestion) {
        let stop = if part.topic.text.ends_with(['?', '.']) { "" } else { "." };
        let line = Line::new().strong(format!("{}{stop}", part.topic.text)).text(" ");
        let trend = (part.topic.form == Form::Trend).then(|| self.trend(part.id)).flatten();
        match trend.or_else(|| self.why(part)) {
            Some(trend) => self.paragraph(line.then(trend)),
            None => self.headline(part, line.text(format!("{}.", verdict(self.state, part)))),
        }
    }

    fn headline(&mut self, sub: &'a Subquestion, line: Line) {
        let findings = findings(self.state, sub);
        let side = |stance| {
            findings.iter().copied().filter(|claim| claim.stance == stance).collect::<Vec<_>>()
        };
        let (support, contradiction) = (side(Stance::Support), side(Stance::Contradiction));
        let series = series(self.state, &findings);
        let mut line = line.then(self.sides(&findings));
        if findings.is_empty()
            && self.state.graph.family(sub.id).iter().any(|it| self.has_nearby(it))
            && headlined(self.state, sub).is_empty()
        {
            line = line.text(" Related work is listed below; it does not settle this.");
        }
        self.paragraph(line);
        if sub.topic.form == Form::Fact {
            self.key_figures(&[sub.id], KEY_FIGURES);
        }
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
            (Form::Open, _) if sub.part_of.is_none() => self
                .one_a_source(&findings)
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
        headlined(self.state, sub).into_iter().for_each(|part| self.part(part));
    }

    fn has_nearby(&self, sub: &Subquestion) -> bool {
        self.state
            .branches
            .get(&sub.id)
            .is_some_and(|branch| !self.state.claims_of(branch).is_empty())
    }

    /// The best claim of each independent origin.
    pub fn one_a_source(&self, claims: &[&'a Claim]) -> Vec<&'a Claim> {
        let mut origins = HashSet::new();
        claims.iter().copied().filter(|claim| origins.insert(self.state.origin_of(claim))).collect()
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
        let claims = self.one_a_source(claims);
        let line = Line::new().text(format!(
            "{} {} it",
            count(claims.len(), "source"),
            verb(claims.len(), one, many)
        ));
        let shown = claims.iter().take(MAX_CITES.min(self.state.policy.report.quotes));
        shown.fold(line, |line, claim| line.text(" ").with(self.cite_claim(claim)))
    }

    pub fn trust(&mut self) {
        let state = self.state;
        let mut claims = state.standing_claims();
        claims.retain(|claim| claim.stance.is_direct());
        let direct = self.one_a_source(&claims);
        let gaps = state
            .searched()
            .filter(|(sub, _)| state.standing(sub, &state.policy) == Standing::Gap)
            .count();
        let is_fact = state.searched().all(|(sub, _)| sub.topic.form == Form::Fact);
        let level = match state.stopped_by() {
            Some(Rule::BLOCKED | Rule::BUDGET | Rule::HUMAN) => "the search was cut short",
            _ if direct.is_empty() => "finding nothing does not show that nothing exists",
            _ if claims.iter().all(|it| state.stale.contains_key(&it.source)) => {
                "all the evidence is stale"
            }
            _ if state.checks_of(&claims).next().is_some()
                && state.checks_of(&claims).all(|it| it.company_reported) =>
            {
                "the figures are the company's own"
            }
            _ if is_fact => "check the quotes against the question",
            _ if direct.len() < THIN => "the evidence is thin",
            _ => "several sources bear on it",
        };
        let mut facts = Vec::new();
        if !direct.is_empty() {
            facts.push(format!(
                "{} {} directly on the question",
                count(direct.len(), "independent source"),
                verb(direct.len(), "bears", "bear")
            ));
            let date = |claim: &&Claim| state.sources.get(&claim.source)?.meta.published.as_ref();
            let mut dates: Vec<_> = claims.iter().filter_map(date).collect();
            dates.sort();
            let undated = direct.iter().filter(|claim| date(claim).is_none()).count();
            facts.push(match dates.as_slice() {
                [] => "none is dated".into(),
                [.., last] if undated > 0 => format!(
                    "the latest is from {last}, and {undated} {} undated",
                    verb(undated, "is", "are")
                ),
                [.., last] => format!("the latest is from {last}"),
            });
        }
        if gaps > 0 && state.searched().count() > 1 {
            facts.push(format!(
                "{gaps} of {} subquestions {} open",
                state.searched().count(),
                verb(gaps, "is", "are")
            ));
        }
        let facts =
            if facts.is_empty() { String::new() } else { format!(" {}.", facts.join("; ")) };
        let sorter = match () {
            () if state.judgments.iter().any(|it| it.verdict.judge.contains('/')) => {
                "A language model"
            }
            () if [&state.setup.mind, &state.setup.judge].contains(&&"lexical".into()) => {
                "Word rules"
            }
            () => "Small models",
        };
        let caveat = format!(
            " {sorter} sorted the quotes and can be wrong. Sources are counted, not weighed for quality."
        );
        let mut line = Line::new()
            .strong(format!("How far to trust this: {level}."))
            .text(facts + &caveat + &super::prose::provenance(state));
        let label = |provider: &'a ProviderInfo| provider.label.as_str();
        let asked = |provider: &ProviderInfo, test: fn(&Search) -> bool| {
            state.searches.values().any(|it| it.query.provider == provider.name && test(it))
        };
        let (answered, silent): (Vec<_>, Vec<_>) =
            state.setup.providers.iter().partition(|it| asked(it, Search::succeeded));
        if !answered.is_empty() {
            line = line
                .text(" Searched: ")
                .codes(answered.into_iter().map(label))
                .text(", and nothing else.");
        }
        let failed: Vec<_> = silent
            .into_iter()
            .filter(|it| asked(it, |search| search.failure().is_some()))
            .map(label)
            .collect();
        if !failed.is_empty() {
            line = line
                .text(" ")
                .strong("Not searched, because every try failed:")
                .text(" ")
                .codes(failed)
                .text(".");
        }
        self.paragraph(line);
        self.bullets(
            state.notices.iter().map(|notice| Line::new().text("Note: ").text(notice)).collect(),
        );
    }
}
