//! Reads the clauses of a paper's results and conclusions into statements.

use super::arms::Side;
use super::attribution::Attribution;
use super::clause::{Clause, as_change, nearest};
use super::paper::{Line, Paper, Part};
use super::query::Query;
use super::sentence::Sentence;
use super::statement::{Details, Statement, set};
use super::tokens::Token;
use super::vocabulary::{WORDS, valence};
use super::wording::{self, Kind};
use super::{by_arm, outcome};
use inquest_core::record::Signals;
use std::ops::Range;

/// In a whole paper, a sentence with less of the outcome than this is not read.
const LEAST_COVER: f64 = 0.2;

pub fn read(paper: &Paper, query: &Query) -> Vec<Statement> {
    let reports = |it: &Line| matches!(it.part, Part::Result | Part::Conclusion | Part::Discussion);
    let cover = |it: &Line| query.outcome.cover(&query.outcome.hits(&it.tokens));
    let is_wanted = |it: &Line| {
        reports(it)
            && (it.in_abstract
                || cover(it) >= LEAST_COVER
                || query.outcome.is_empty() && it.part != Part::Discussion)
    };
    let wanted = Vec::from_iter(paper.lines.iter().map(is_wanted));
    let read = |(at, line)| {
        (wanted[at] || at > 0 && wanted[at - 1] && reports(line))
            .then(|| Sentence::new(line, query))
    };
    let sentences: Vec<Option<Sentence>> = paper.lines.iter().enumerate().map(read).collect();
    let mut clauses = Vec::new();
    for (at, sentence) in sentences.iter().enumerate() {
        let Some(sentence) = sentence else { continue };
        let clause = |range: Range<usize>| Clause {
            sentence,
            line: at,
            is_bare: sentence.is_bare(&range),
            range,
        };
        clauses.extend(sentence.clauses().into_iter().map(clause));
    }
    let statement = |at: usize| {
        let own = &clauses[at];
        let earlier = clauses[..at].iter().rev().take_while(|it| own.line - it.line <= 1);
        let named = if own.is_bare { earlier.take(3).find(|it| !it.is_bare) } else { None };
        let later = clauses[at + 1..].iter().take_while(|it| it.is_bare && it.line - own.line <= 1);
        own.statement(query, named, &Vec::from_iter(later.take(2)))
    };
    (0..clauses.len()).filter_map(statement).collect()
}

impl Clause<'_> {
    /// `named` is the clause that names the outcome, if this one has none. `later` go on about it.
    fn statement(&self, query: &Query, named: Option<&Self>, later: &[&Self]) -> Option<Statement> {
        let (sentence, range) = (self.sentence, &self.range);
        let (line, words) = (sentence.line, &sentence.tokens[range.clone()]);
        let mut statement = Statement { span: line.span, ..Statement::default() };
        let own_cover = query.outcome.cover(sentence.hits_in(range));
        // A sentence that moves on to another time may be about any outcome.
        let moves_on = |it: &&Self| {
            query.outcome.is_empty() && it.line != self.line && !sentence.times.is_empty()
        };
        let source = named.filter(|it| own_cover < 0.5 && !moves_on(it)).unwrap_or(self);
        if WORDS.unstudied.is_in(words) {
            return None;
        }
        let found = outcome::find(source.sentence, &source.range, query);
        let is_inherited = !std::ptr::eq(source, self);
        let anchor = if is_inherited { range.start } else { found.anchor };
        let cue = wording::direction(sentence, range, anchor);
        let cue = if is_inherited && source.line == self.line {
            cue.map(|it| wording::scaled(sentence, it, &source.range, found.anchor))
        } else {
            cue
        };
        let mut roles = wording::roles(sentence, range, cue.map_or(anchor, |it| it.at));
        // A "risk reduction" is the treatment's, though the control was named last.
        let is_of_risk = cue.is_some_and(|it| {
            matches!(&sentence.tokens[..=it.at], [.., a, b] if a.is("risk") && b.is("reduction"))
        });
        if is_of_risk && roles.reference.is_none() && self.arms_named() == 2 {
            roles.subject = query.arms.control.map(Side::opposite).or(roles.subject);
        }
        let attribution = Attribution { clause: self, source, roles, query };
        if !query.paper.is_whole && attribution.is_of_another() {
            return None;
        }
        let is_placed = cue.is_some() || roles.reference.is_some();
        let subject = roles.side().filter(|_| is_placed).unwrap_or(query.arms.treated);
        let end =
            later.iter().rfind(|it| it.line == self.line).map_or(range.end, |it| it.range.end);

        let details = &mut statement.details;
        details.by_arm = by_arm::read(sentence, &(range.start..end), anchor, subject);
        let item = sentence.item(range, anchor);
        let bytes = sentence.bytes(&item);
        let from = sentence.tokens.get(anchor).map_or(0, |it| it.span.start);
        let statistics = &sentence.statistics;
        details.p = nearest(&statistics.p_values, |it| it.span.start, &bytes, from).cloned();
        let estimates = statistics.estimates.iter().map(|it| as_change(it, sentence, cue));
        let estimates = Vec::from_iter(
            estimates.filter(|it| it.measure.is_some() || it.is_significant().is_some()),
        );
        details.estimate = nearest(&estimates, |it| it.span.start, &bytes, from).cloned();
        let is_significant = WORDS.significant.is_in(words) && !self.is_null();
        let has_figures =
            details.p.is_some() || details.estimate.is_some() || details.by_arm.is_some();
        let is_tested_later = later.iter().any(|it| it.tests() != 0.0);
        if cue.is_none() && !self.is_null() && !is_significant && !has_figures && !is_tested_later {
            return None;
        }
        let turn = subject.sign() * if found.is_opposite { -1.0 } else { 1.0 };
        if !has_figures && !is_tested_later && self.denies_only_the_reverse(query, turn) {
            return None;
        }
        details.outcome = found.name.clone();
        details.is_opposite = found.is_opposite;
        details.context = (source.line != self.line).then_some(source.sentence.line.span);
        let outcome = if query.outcome.is_empty() {
            &source.sentence.tokens[found.at.clone()]
        } else {
            &query.outcome.tokens[..]
        };
        details.valence = if query.outcome.is_empty() { valence(outcome) } else { query.valence };
        statement.set_cover(found.cover, found.clashes);
        statement.set_time(query, &self.times(&item, cue), sentence.tokens, line.text);
        statement.set_figures(subject, outcome);

        let Statement { choice, difference, direction, details, .. } = &mut statement;
        if let Some(cue) = cue.filter(|_| !self.is_null()) {
            let is_judged = cue.kind == Kind::Judgment;
            let is_turned = if is_judged { details.valence < 0.0 } else { found.is_opposite };
            let way = if is_turned { -1.0 } else { 1.0 };
            // Of two active arms, neither is the one that goes without saying.
            let is_guess = roles.side().is_none() && query.arms.are_active();
            if is_guess && !query.paper.is_whole && !has_figures {
                return None;
            }
            set(choice, "unattributed", is_guess);
            let name = match (is_judged, roles.reference.is_some(), roles.side().is_some()) {
                _ if is_guess => "of_either_arm",
                (true, ..) if details.valence == 0.0 => "judged_blindly",
                (true, ..) => "judged",
                (_, true, _) => "against_arm",
                (_, _, true) => "of_arm",
                _ => "of_no_arm",
            };
            set(direction, name, cue.sign * way * subject.sign());
            details.is_judgment = is_judged && details.valence == 0.0;
            set(difference, "worded", true);
            set(choice, "worded", true);
        }
        let arms_named = self.arms_named();
        let is_between = arms_named == 2 || roles.reference.is_some() || WORDS.between.is_in(words);
        // The "effects" of "no side effects" are no test.
        let is_test =
            |it: Range<usize>| it.start == 0 || !WORDS.harms.is_in(&words[it.start - 1..it.end]);
        let is_praise = !self.is_null() && cue.is_some_and(|it| it.kind == Kind::Judgment);
        details.is_compared = is_between
            || is_significant
            || has_figures
            || self.is_null() && WORDS.effect_words.find_all(words).any(is_test)
            || !is_praise && sentence.names(query.arms.treated, &(0..range.end));
        let is_within = !is_between && WORDS.within.is_in(words);
        let is_of_all = !is_between && WORDS.all_arms.is_in(words) && !self.is_null();
        let is_of_control =
            !is_between && arms_named == 1 && !sentence.names(query.arms.treated, range);
        let is_other = roles.subject == Some(Side::Other)
            || roles.reference == Some(Side::Other)
            || roles.has_unknown_reference && !is_within
            || roles.reference == Some(query.arms.treated) && roles.subject.is_none();
        // "It fell with the drug, but not with placebo" is no null result.
        let verdicts = || later.iter().filter(|it| it.arms_named() != 1);
        let is_start = (WORDS.baseline.is_in(words)
            || words.first().is_some_and(|it| it.is("baseline")))
            && !WORDS.ending.is_in(words);
        for (name, value) in [
            ("inherited", is_inherited),
            ("modified", found.is_modified),
            ("between_arms", is_between),
            ("both_arms", arms_named == 2),
            ("within_arm", is_within),
            ("of_all_arms", is_of_all),
            ("of_control", is_of_control),
            ("other_arm", is_other),
            ("null", self.is_null()),
            ("significant", is_significant),
            ("at_baseline", is_start),
            ("subgroup", WORDS.subgroup.is_in(words)),
            ("association", arms_named == 0 && !is_between && WORDS.associations.is_in(words)),
            ("hedged", WORDS.hedges.is_in(words)),
            ("in_abstract", line.in_abstract),
            ("in_discussion", line.part == Part::Discussion),
            ("in_conclusion", line.part == Part::Conclusion),
        ] {
            set(choice, name, value);
        }
        if query.outcome.is_empty() {
            // Nothing says which outcome is wanted, so it must be clear that arms are compared.
            if !is_between && arms_named == 0 && !choice.contains_key("tested") {
                return None;
            }
            self.mark_as_main(query, outcome, choice, details);
        } else {
            set(choice, "sentence_cover", query.outcome.cover(&sentence.hits));
        }
        for (name, value) in [
            ("null", self.is_null()),
            ("significant", is_significant),
            ("trend", WORDS.trend.is_in(words)),
            ("of_all_arms", is_of_all),
            ("then_null", verdicts().any(|it| it.is_null() || it.tests() < 0.0)),
            ("then_significant", later.iter().any(|it| !it.is_null() && it.tests() > 0.0)),
        ] {
            set(difference, name, value);
        }
        set(difference, "all_p", self.tests());
        if is_of_control && self.is_null() && query.arms.control.is_some() {
            return None;
        }
        // Groups that were alike at the start are no result.
        (!is_start || !self.is_null() || details.p.is_some() && !line.in_abstract)
            .then_some(statement)
    }

    /// The signals of whether it is the paper's main result.
    fn mark_as_main(
        &self,
        query: &Query,
        outcome: &[Token],
        choice: &mut Signals,
        details: &Details,
    ) {
        // A question about one outcome is often about a null one. A main result is not.
        if choice.remove("null").is_some() {
            set(choice, "worded", true);
        }
        let (tokens, lines) = (self.sentence.tokens, &query.paper.lines);
        let concluding = lines.iter().filter(|it| it.part == Part::Conclusion && it.in_abstract);
        let is_concluded = |word: &Token| {
            let mut said = concluding.clone().flat_map(|it| &it.tokens);
            word.is_content() && !WORDS.filler.has(word) && said.any(|it| it.term == word.term)
        };
        let earlier = lines[..self.line].iter().filter(|it| it.part == Part::Result).count();
        let on_subject = query.subject.weight(&query.subject.hits(outcome));
        set(choice, "concluded", outcome.iter().any(is_concluded));
        set(choice, "late", earlier.min(5) as f64 / 5.0);
        set(choice, "hedged", WORDS.hedges.is_in(&tokens[..self.range.end]));
        set(choice, "unnamed", outcome.is_empty());
        set(choice, "primary", WORDS.primary.is_in(tokens));
        set(choice, "of_harms", WORDS.harms.is_in(&tokens[self.range.clone()]));
        set(choice, "on_subject", (on_subject / 2.0).min(1.0));
        set(
            choice,
            "no_valence",
            details.valence == 0.0 && !details.is_judgment && !self.is_null(),
        );
    }
}
