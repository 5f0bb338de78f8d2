//! Sums up a subquestion's claims by their count and side.

use super::State;
use crate::record::*;
use inquest_common::text::count;
use std::collections::HashSet;
use std::fmt;

/// A passage with this share of a question's words lacks at most a common one.
const ALL_KEY_WORDS: f64 = 0.85;

/// What a subquestion's findings come to. It displays as the report's verdict.
#[derive(Debug, Clone, PartialEq)]
pub enum Conclusion {
    /// It has no findings of its own, but it has parts.
    Parts {
        asked: usize,
        answered: usize,
        unsearched: usize,
    },
    SearchesFailed,
    NotSearched,
    NoEvidence,
    Disputed,
    Contradicted {
        origins: usize,
    },
    Supported {
        origins: usize,
    },
    Trend {
        points: usize,
        first: DatedValue,
        last: DatedValue,
    },
    Answered {
        origins: usize,
    },
    /// An open question has findings, but no one answer.
    Addressed {
        origins: usize,
    },
}

#[derive(Debug, Clone, PartialEq)]
pub struct DatedValue {
    pub when: String,
    pub value: Option<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Summary {
    pub conclusion: Conclusion,
    /// `None` without findings.
    pub side: Option<AnswerSide>,
    /// The best value or quote for a question of fact, or the range of a trend.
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
        let findings = self.findings(sub);
        let tally = self.tally(findings.iter().copied());
        let side = match (tally.support > 0, tally.contradiction > 0) {
            (true, true) => Some(AnswerSide::Both),
            (true, false) => Some(AnswerSide::For),
            (false, true) => Some(AnswerSide::Against),
            (false, false) => None,
        };
        let origins = tally.origins;
        let dated = |(when, claim): &(String, &Claim)| DatedValue {
            when: when.clone(),
            value: claim.value.clone(),
        };
        let conclusion = match (side, sub.topic.form, self.timeline(&findings).as_slice()) {
            (None, ..) => self.without_findings(sub),
            (Some(AnswerSide::Both), ..) => Conclusion::Disputed,
            (Some(AnswerSide::Against), ..) => Conclusion::Contradicted { origins },
            (_, Form::Statement, _) => Conclusion::Supported { origins },
            (_, Form::Trend, all @ [first, .., last]) => {
                Conclusion::Trend { points: all.len(), first: dated(first), last: dated(last) }
            }
            (_, Form::Fact, _) => Conclusion::Answered { origins },
            _ => Conclusion::Addressed { origins },
        };
        let value = match (sub.topic.form, findings.as_slice()) {
            (Form::Fact, [best, ..]) => {
                Some(best.value.clone().unwrap_or_else(|| format!("“{}”", best.quote)))
            }
            (Form::Trend, [_, _, ..]) => Some(conclusion.to_string()),
            _ => None,
        };
        Summary { conclusion, side, value }
    }

    fn without_findings(&self, sub: &Subquestion) -> Conclusion {
        let parts = self.asked_parts(sub);
        if !parts.is_empty() {
            Conclusion::Parts {
                asked: parts.len(),
                answered: parts.iter().filter(|part| self.is_answered(part)).count(),
                unsearched: parts.iter().filter(|part| self.is_unsearched(part)).count(),
            }
        } else if self.stopped_by() == Some(Rule::BLOCKED) {
            Conclusion::SearchesFailed
        } else if sub.part_of.is_some() && self.is_unsearched(sub) {
            Conclusion::NotSearched
        } else {
            Conclusion::NoEvidence
        }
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
        !self.family_findings(part).is_empty()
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
        let sources = |origins: usize, verb: &str| {
            format!("{} {verb}{}", count(origins, "source"), if origins == 1 { "s" } else { "" })
        };
        match *self {
            Self::Parts { asked, answered, unsearched } => {
                write!(f, "Direct evidence was found for {answered} of {}", count(asked, "part"))?;
                match unsearched {
                    0 => Ok(()),
                    1 => write!(f, "; 1 was not searched"),
                    _ => write!(f, "; {unsearched} were not searched"),
                }
            }
            Self::SearchesFailed => write!(f, "No answer: the searches failed"),
            Self::NotSearched => write!(f, "Not searched"),
            Self::NoEvidence => write!(f, "No direct evidence was found"),
            Self::Disputed => write!(f, "The sources disagree"),
            Self::Contradicted { origins } => write!(f, "{} this", sources(origins, "contradict")),
            Self::Supported { origins } => write!(f, "{} this", sources(origins, "support")),
            Self::Trend { points, ref first, ref last } => {
                write!(f, "The sources give {points} dated values, from {first} to {last}")
            }
            Self::Answered { origins } => write!(f, "{} this", sources(origins, "answer")),
            Self::Addressed { origins } => {
                write!(f, "{} directly on this", sources(origins, "bear"))
            }
        }
    }
}

impl fmt::Display for DatedValue {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} in {}", self.value.as_deref().unwrap_or("a value"), self.when)
    }
}
