//! What a subquestion came to: its answer, or why it has none.

use super::State;
use crate::record::*;
use inquest_common::text::count;
use std::borrow::Cow;
use std::cmp::Ordering;
use std::collections::HashSet;
use std::fmt;

/// A passage with this share of a question's words lacks at most a common one.
const ALL_KEY_WORDS: f64 = 0.85;

/// It displays as the words of a report's heading.
#[derive(Debug, Clone, PartialEq)]
pub enum Conclusion {
    Given {
        text: String,
        is_sure: bool,
    },
    /// It is answered through its parts.
    Parts {
        asked: usize,
        answered: usize,
        unsearched: usize,
    },
    SearchesFailed,
    ModelFailed,
    NotSearched,
    NotFound,
    /// A run that seeks no answers has only its quotes to count.
    Quoted {
        origins: usize,
        side: AnswerSide,
    },
}

/// The first and last results of a series.
#[derive(Debug, Clone, PartialEq)]
pub struct Change {
    pub text: String,
    pub claims: [ClaimId; 2],
}

#[derive(Debug, Clone, PartialEq)]
pub struct Summary {
    pub conclusion: Conclusion,
    /// `None` without an answer.
    pub side: Option<AnswerSide>,
    /// The answer to a question of fact, or the range of a trend.
    pub value: Option<String>,
}

/// Which way the findings point.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum AnswerSide {
    For,
    Against,
    Both,
}

impl Summary {
    /// Whether side and value match, however many sources give them.
    pub fn agrees_with(&self, other: &Self) -> bool {
        self.side == other.side && self.value == other.value
    }
}

impl State {
    pub fn summary(&self, sub: &Subquestion) -> Summary {
        let given = |text: &str, is_sure| Conclusion::Given { text: text.into(), is_sure };
        if let Some(Change { text, .. }) =
            self.change(sub).filter(|_| sub.topic.form == Form::Trend)
        {
            let side = Some(self.dispute(sub).map_or(AnswerSide::For, |_| AnswerSide::Both));
            return Summary { conclusion: given(&text, true), side, value: Some(text) };
        }
        let (findings, is_fact) = (self.findings(sub), sub.topic.form == Form::Fact);
        if let Some(answer) = self.answer(sub.id).filter(|_| sub.topic.role != Role::Heading) {
            let cited = Vec::from_iter(answer.claims.iter().filter_map(|&id| self.claim(id)));
            let on = |side| cited.iter().filter(move |it| it.stance == side).map(|it| &it.source);
            let is_dispute =
                on(Stance::Support).any(|one| on(Stance::Contradiction).any(|other| one != other));
            let (text, side) = match (answer.kind, &*answer.text) {
                (AnswerKind::Verdict, "yes") => ("yes", AnswerSide::For),
                (AnswerKind::Verdict, "no") => ("no", AnswerSide::Against),
                (AnswerKind::Verdict, _) if is_dispute => {
                    ("mixed: the sources disagree", AnswerSide::Both)
                }
                (AnswerKind::Verdict, text) => (text, AnswerSide::Both),
                (AnswerKind::Direction, "mixed") => ("mixed", AnswerSide::Both),
                (_, text) => (text, AnswerSide::For),
            };
            let is_verdict = answer.kind == AnswerKind::Verdict;
            let mut text = text.to_string();
            if let Some(first) = text.get_mut(..1).filter(|_| is_verdict && answer.is_sure()) {
                first.make_ascii_uppercase();
            }
            let value = matches!(
                answer.kind,
                AnswerKind::Span | AnswerKind::Amount | AnswerKind::Direction
            )
            .then(|| text.clone());
            return Summary { conclusion: given(&text, answer.is_sure()), side: Some(side), value };
        }
        let Some(best) = findings.first().filter(|_| !self.seeks_answers()) else {
            return Summary { conclusion: self.without_answer(sub), side: None, value: None };
        };
        let tally = self.tally(findings.iter().copied());
        let side = match (tally.support, tally.contradiction) {
            (_, 0) => AnswerSide::For,
            (0, _) => AnswerSide::Against,
            _ => AnswerSide::Both,
        };
        let value =
            is_fact.then(|| best.value.clone().unwrap_or_else(|| format!("“{}”", best.quote)));
        Summary {
            conclusion: Conclusion::Quoted { origins: tally.origins, side },
            side: Some(side),
            value,
        }
    }

    fn without_answer(&self, sub: &Subquestion) -> Conclusion {
        let parts = self.asked_parts(sub);
        let answered = parts.iter().filter(|part| self.is_answered(part)).count();
        let has_failed = self.stopped_by() == Some(Rule::BLOCKED)
            || self.usage.failed > 0 && self.usage.failed == self.usage.queries;
        if has_failed && answered == 0 {
            if self.calls.failure.is_some() {
                Conclusion::ModelFailed
            } else {
                Conclusion::SearchesFailed
            }
        } else if parts.iter().any(|part| part.topic.role != Role::Side) {
            let unsearched = parts.iter().filter(|part| self.is_unsearched(part)).count();
            Conclusion::Parts { asked: parts.len(), answered, unsearched }
        } else if self.is_unsearched(sub) {
            Conclusion::NotSearched
        } else {
            Conclusion::NotFound
        }
    }

    /// How the subquestion's main series changed, or that its sources disagree on that.
    pub fn change(&self, sub: &Subquestion) -> Option<Change> {
        // What was worked out from tags and tables is surer than a series of sentences.
        let is_computed = self.answer(sub.id).is_some_and(|it| it.statement.is_some());
        self.dispute(sub).or_else(|| self.movement(sub).filter(|_| !is_computed))
    }

    /// The answer as the report gives it. That of a question about change is the change, which
    /// the fact check finds after the answer is recorded.
    pub fn reported_answer(&self, id: SubId) -> Option<Cow<'_, Answer>> {
        let (answer, sub) = (self.answer(id)?, self.graph.get(id)?);
        let change = |sub: &Subquestion| self.change(sub).filter(|_| sub.topic.form == Form::Trend);
        if let Some(Change { text, claims }) = change(sub) {
            let (kind, confidence, mut claims) =
                (AnswerKind::Summary, answer.confidence, claims.to_vec());
            claims.dedup();
            return Some(Cow::Owned(Answer {
                kind,
                text,
                confidence,
                claims,
                ..Answer::default()
            }));
        }
        let mut answer = Cow::Borrowed(answer);
        for part in self.asked_parts(sub).into_iter().filter(|_| sub.topic.role == Role::Heading) {
            let at = answer.items.iter().position(|it| it.label.as_ref() == Some(&part.topic.text));
            let Some((at, Change { text, claims })) = at.zip(change(part)) else { continue };
            let whole = answer.to_mut();
            whole.text = whole.text.replacen(&whole.items[at].text, &text, 1);
            (whole.items[at].text, whole.items[at].claims) = (text, claims.to_vec());
            let mut seen = HashSet::new();
            let cited = whole.items.iter().flat_map(|it| it.claims.iter().copied());
            whole.claims = cited.filter(|it| seen.insert(*it)).collect();
        }
        Some(answer)
    }

    /// Two figures in conflict, where a question about change has no series or they end it.
    pub fn dispute(&self, sub: &Subquestion) -> Option<Change> {
        (sub.topic.form == Form::Trend).then_some(())?;
        let findings = self.findings(sub);
        let open = self.checks_of(&findings);
        let open = Vec::from_iter(
            open.filter(|it| it.verdict == Confirmation::Conflicting && !it.forecast),
        );
        let points = self.series_of(sub.id).next().into_iter().flat_map(|it| &it.points);
        let results = Vec::from_iter(points.filter(|it| !it.forecast));
        let is_end = |check: &&&Verification| match results[..] {
            [first, .., last] => check.disputes(first) || check.disputes(last),
            _ => true,
        };
        let kind = |check: &Verification| {
            let own = self.fact_check.figures.iter().filter(|it| check.claims.contains(&it.claim));
            let mut own = own.map(|it| &it.quantity).filter(|it| it.unit == check.unit);
            own.find(|it| it.low == check.low).map(|it| (it.metric, it.change, it.period))
        };
        let (own, other) = open.iter().rev().filter(is_end).find_map(|own| {
            let is_rival = |it: &&&Verification| {
                it.claims != own.claims && it.unit == own.unit && kind(it) == kind(own)
            };
            Some((own, open.iter().find(is_rival)?))
        })?;
        let text = format!(
            "{}: the sources disagree, giving {} and {}",
            own.label,
            own.text(),
            other.text()
        );
        Some(Change { text, claims: [*own.claims.first()?, *other.claims.first()?] })
    }

    /// The first and the last of two or more results.
    fn movement(&self, sub: &Subquestion) -> Option<Change> {
        let series = self.series_of(sub.id).next()?;
        let mut results = series.points.iter().filter(|point| !point.forecast);
        let (first, last) = (results.next()?, results.next_back()?);
        let verb = match last.value.total_cmp(&first.value) {
            Ordering::Greater => "rose",
            Ordering::Less => "fell",
            Ordering::Equal => "went",
        };
        let [from, to] =
            [first, last].map(|it| format!("{} in {}", it.text(&series.unit), it.period));
        let text = format!("{} {verb} from {from} to {to}", series.label);
        Some(Change { text, claims: [first.claim, last.claim] })
    }

    /// The direct claims that answer a subquestion, its further hops included, best first.
    pub fn findings(&self, sub: &Subquestion) -> Vec<&Claim> {
        let own = self.branches.get(&sub.id).into_iter().flat_map(|branch| self.claims_of(branch));
        let own = own.filter(|claim| claim.stance.is_direct() && claim.serves.is_none());
        let hops = self.graph.parts(sub.id).into_iter().filter(|it| it.topic.role == Role::Lead);
        hops.flat_map(|hop| self.findings(hop)).chain(own).collect()
    }

    /// The findings of a subquestion and of all its descendants.
    pub fn family_findings(&self, sub: &Subquestion) -> Vec<&Claim> {
        self.graph.family(sub.id).into_iter().flat_map(|it| self.findings(it)).collect()
    }

    pub fn is_answered(&self, part: &Subquestion) -> bool {
        if !self.seeks_answers() {
            return !self.family_findings(part).is_empty();
        }
        let mut parts = self.asked_parts(part).into_iter().filter(|it| it.topic.role != Role::Side);
        self.answer(part.id).is_some()
            || part.topic.form == Form::Trend && self.change(part).is_some()
            || parts.any(|it| self.is_answered(it))
    }

    /// The best claim of each period or date, oldest first.
    pub fn timeline<'a>(&self, claims: &[&'a Claim]) -> Vec<(String, &'a Claim)> {
        let published = |claim: &Claim| self.sources.get(&claim.source)?.meta.published.clone();
        let mut seen = HashSet::new();
        let dated = claims
            .iter()
            .filter_map(|&claim| Some((claim.period.clone().or_else(|| published(claim))?, claim)));
        let mut timeline = Vec::from_iter(dated.filter(|(when, _)| seen.insert(when.clone())));
        timeline.sort_by_key(|(when, _)| when.trim_start_matches("FY").to_string());
        timeline
    }

    /// The first claim of each independent origin.
    pub fn one_per_origin<'a>(&self, claims: &[&'a Claim]) -> Vec<&'a Claim> {
        let mut origins = HashSet::new();
        claims.iter().copied().filter(|claim| origins.insert(self.origin_of(claim))).collect()
    }

    /// An open question takes any finding on its topic, so one from a passage that lacks a word
    /// of the question may be about something else. Those come last.
    pub fn closest_first(&self, sub: &Subquestion, claims: &mut [&Claim]) {
        let is_whole = |claim: &Claim| {
            let best = self.branches.get(&claim.subquestion)?.best.get(&claim.source)?;
            Some(*self.judgments.get(*best)?.verdict.signals.get("coverage")? >= ALL_KEY_WORDS)
        };
        if sub.topic.form == Form::Open {
            claims.sort_by_key(|it| {
                (self.stale.contains_key(&it.source), is_whole(it) == Some(false))
            });
        }
    }
}

impl fmt::Display for Conclusion {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Given { ref text, is_sure: true } => write!(f, "{text}"),
            Self::Given { ref text, .. } if text.ends_with('.') => write!(f, "Probably: {text}"),
            Self::Given { ref text, .. } => write!(f, "Probably {text}"),
            Self::Parts { asked, answered, unsearched } => {
                write!(f, "Answers were found for {answered} of {}", count(asked, "part"))?;
                match unsearched {
                    0 => Ok(()),
                    1 => write!(f, "; 1 was not searched"),
                    _ => write!(f, "; {unsearched} were not searched"),
                }
            }
            Self::SearchesFailed => write!(f, "No answer: the searches failed"),
            Self::ModelFailed => write!(f, "No answer: the language model failed"),
            Self::NotSearched => write!(f, "Not searched"),
            Self::NotFound => write!(f, "Not found"),
            Self::Quoted { side: AnswerSide::Both, .. } => write!(f, "The sources disagree"),
            Self::Quoted { origins, side } => {
                let how = if side == AnswerSide::Against { "against" } else { "on" };
                write!(f, "Evidence {how} this was found in {}", count(origins, "source"))
            }
        }
    }
}
