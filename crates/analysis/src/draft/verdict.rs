//! Decides whether the sources support a sentence of a draft, or contradict it.

use super::figures::{self, FigureCheck};
use super::lines::{self, Line};
use super::reading::{Reading, read};
use super::{clauses, terms};
use crate::Passage;
use crate::answer::{Candidate, Cite, Evidence, Outcome};
use crate::read::roles::Role;
use inquest_core::record::*;
use inquest_document::words;
use inquest_inference::Models;

/// The entailment model reads this many lines alone.
const TRIED: usize = 3;
/// A line that is this far behind the best is about something else.
const BEHIND: f64 = 0.45;
/// The share of a statement's words that a passage needs to be read at all.
const NEAR: f64 = 0.45;
/// The shares that a line and its passage need to contradict it. Another study's other result
/// is no contradiction.
const SAME_LINE: f64 = 0.55;
const SAME_PASSAGE: f64 = 0.85;
/// The same for its passage, if a figure of the statement ties the two together.
const SAME_WITH_FIGURE: f64 = 0.75;
/// The share that a line needs to dispute what another source supports.
const RIVAL: f64 = 0.85;
/// The share of a statement's figures with which a line is the one to start from.
const HAS_FIGURES: f64 = 0.75;

/// What the sources say of one statement.
#[derive(Default)]
struct Findings {
    support: Vec<Cite>,
    against: Vec<Cite>,
    closest: Vec<Cite>,
    note: Option<String>,
}

struct Checker<'a> {
    models: Option<&'a Models>,
    evidence: &'a Evidence,
    passages: Vec<&'a Passage>,
    /// Whether it is known whose filings the sentence is about.
    knows_company: bool,
}

/// The answer is yes, no or mixed. There is none if nothing was found. Blocks.
pub fn check(
    models: Option<&Models>,
    evidence: &Evidence,
    sentence: &DraftSentence,
) -> Result<Outcome, Failure> {
    let checker = Checker::new(models, evidence, sentence);
    let all = sentence.statements.iter().map(|it| checker.statement(it));
    let Findings { support, against, closest, note } =
        joined(&sentence.statements, all.collect::<Result<_, _>>()?);
    let text = match (support.is_empty(), against.is_empty()) {
        (true, true) => return Ok(Outcome { missing: note, closest, ..Outcome::default() }),
        (false, true) => "yes",
        (true, false) => "no",
        (false, false) => "mixed",
    };
    let answer = Answer {
        kind: AnswerKind::Verdict,
        text: text.into(),
        // No confidence is fitted for it, so it has the least with which an answer is given.
        confidence: evidence.policy.answer.confidence,
        working: note,
        model: "checked_sentence".into(),
        ..Answer::default()
    };
    Ok(Some(
        Candidate { answer, ..Candidate::default() }.citing(against.into_iter().chain(support)),
    )
    .into())
}

/// One wrong part makes the whole wrong, and the whole is supported only if each part is.
fn joined(parts: &[String], mut all: Vec<Findings>) -> Findings {
    if let Some(at) = all.iter().position(|it| it.support.is_empty() && !it.against.is_empty()) {
        return all.swap_remove(at);
    }
    if let Some(at) = all.iter().position(|it| it.support.is_empty()) {
        let is_partly = all.iter().any(|it| !it.support.is_empty());
        let note = is_partly
            .then(|| format!("Only a part is supported. Nothing was found for: {}", parts[at]));
        let lacking = all.swap_remove(at);
        return Findings { note: note.or(lacking.note), ..lacking };
    }
    let notes = Vec::from_iter(all.iter().filter_map(|it| it.note.clone()));
    let mut whole =
        Findings { note: (!notes.is_empty()).then(|| notes.join(" ")), ..Findings::default() };
    for said in all {
        whole.support.extend(said.support);
        whole.against.extend(said.against);
    }
    whole
}

impl<'a> Checker<'a> {
    fn new(models: Option<&'a Models>, evidence: &'a Evidence, sentence: &DraftSentence) -> Self {
        let named = evidence.companies();
        let heading = lines::implied_heading(sentence).map(terms::of_heading);
        let is_on_subject = |passage: &&Passage| {
            let Document { meta, text, .. } = &*passage.document;
            match (&meta.filing, &heading) {
                (Some(filing), _) if !named.is_empty() => named.iter().any(|it| it.owns(filing)),
                (_, Some(heading)) => {
                    !heading.is_disjoint(&words::term_set(&format!("{} {text}", meta.title)))
                }
                _ => true,
            }
        };
        let passages =
            evidence.passages.iter().map(|it| &it.passage).filter(is_on_subject).collect();
        Self {
            models,
            evidence,
            passages,
            knows_company: named.len() == 1 || evidence.works == Some(1),
        }
    }

    fn statement(&self, statement: &str) -> Result<Findings, Failure> {
        let parts = clauses::split(statement);
        let whole = self.clause(statement, parts.is_empty())?;
        if parts.is_empty() || !whole.support.is_empty() {
            return Ok(whole);
        }
        let each = parts.iter().map(|it| self.clause(it, true)).collect::<Result<_, _>>()?;
        let by_parts = joined(&parts, each);
        let is_open = by_parts.support.is_empty() && by_parts.against.is_empty();
        Ok(if is_open && !whole.against.is_empty() { whole } else { by_parts })
    }

    fn clause(&self, statement: &str, is_single: bool) -> Result<Findings, Failure> {
        let has_filings = self.passages.iter().any(|it| it.document.meta.filing.is_some());
        let checked = (is_single && has_filings)
            .then(|| figures::look_up(self.models, self.evidence, statement));
        let Some(FigureCheck { agrees, is_whole, given, cites }) = checked.transpose()?.flatten()
        else {
            return self.by_quotes(statement);
        };
        if !agrees {
            return Ok(Findings {
                against: cites.into_iter().map(opposing).collect(),
                note: Some(given),
                ..Findings::default()
            });
        }
        if is_whole {
            return Ok(Findings { support: cites, note: Some(given), ..Findings::default() });
        }
        let said = self.by_quotes(statement)?;
        let note = Some(format!("The figure is supported, but not the rest. {given}"));
        Ok(if said.support.is_empty() {
            Findings { closest: cites, note, ..Findings::default() }
        } else {
            said
        })
    }

    fn by_quotes(&self, statement: &str) -> Result<Findings, Failure> {
        let mut lines =
            lines::nearest(self.models, statement, &self.passages, &self.evidence.claims)?;
        lines.retain(|it| it.passage_share.max(it.share) >= NEAR);
        let holder = lines.iter().find(|it| it.figures >= HAS_FIGURES);
        let Some(best) = holder.or(lines.first()) else { return Ok(Findings::default()) };
        let usable = Vec::from_iter(lines.iter().filter(|it| it.can_settle(statement)));
        let least = usable.first().map_or(0.0, |it| it.worth - BEHIND);
        let (mut supporter, mut objections) = (Vec::new(), Vec::new());
        for &line in usable.iter().take(TRIED).filter(|it| it.worth >= least) {
            let is_rival = |first: &&Line| {
                line.source() != first.source() && line.share >= RIVAL.max(first.share)
            };
            if !supporter.iter().all(is_rival) {
                continue;
            }
            match read(self.models, statement, &[line])? {
                Reading::Supports if supporter.is_empty() => supporter.push(line),
                Reading::Contradicts(why) if self.is_same_matter(statement, line) => {
                    objections.push((line, why))
                }
                _ => {}
            }
        }
        if supporter.is_empty()
            && let Some(pair) = pair(statement, &usable)
            && objections
                .iter()
                .all(|it| it.0.span != pair[0].span || !terms::figures(statement).is_empty())
            && matches!(read(self.models, statement, &pair)?, Reading::Supports)
        {
            supporter = pair.into();
        }
        if let Some(first) = supporter.first() {
            objections.retain(|(line, _)| {
                line.source() != first.source() && line.share >= RIVAL.max(first.share)
            });
        }
        objections.truncate(1);
        let is_lead_up = matches!(best.role, Role::Aim | Role::Background | Role::Method)
            && !best.can_settle(statement)
            && best.share >= RIVAL;
        let is_open = supporter.is_empty() && objections.is_empty();
        let lead_up = (is_open && is_lead_up).then(|| {
            "The closest sentence is a study's aim, background or method, and not its finding."
                .into()
        });
        Ok(Findings {
            support: supporter.iter().map(|it| it.cite(Stance::Support)).collect(),
            against: objections.iter().map(|it| it.0.cite(Stance::Contradiction)).collect(),
            closest: vec![best.cite(Stance::Nearby)],
            note: objections.first().and_then(|it| it.1.clone()).or(lead_up),
        })
    }

    fn is_same_matter(&self, statement: &str, line: &Line) -> bool {
        let least =
            if terms::figures(statement).is_empty() { SAME_PASSAGE } else { SAME_WITH_FIGURE };
        let is_anyone_s = line.passage.document.meta.filing.is_some() && !self.knows_company;
        line.share >= SAME_LINE && line.passage_share.max(line.share) >= least && !is_anyone_s
    }
}

/// The best line, and the one of its source that has most of the words and figures that it lacks.
fn pair<'a>(statement: &str, lines: &[&'a Line<'a>]) -> Option<[&'a Line<'a>; 2]> {
    // "Rates were 92%" may leave its arm and time to the sentence before it.
    let &best = lines.iter().find(|it| it.figures >= HAS_FIGURES).or(lines.first())?;
    let lacking = &terms::Terms::from_iter(words::content_terms(statement)) - &best.seen;
    let adds = |line: &&Line| {
        line.seen.intersection(&lacking).filter(|it| !terms::is_direction(it)).count()
    };
    let others = lines.iter().copied().filter(|it| it.source() == best.source() && adds(it) > 0);
    Some([best, others.rev().max_by_key(adds)?])
}

fn opposing(mut cite: Cite) -> Cite {
    if let Cite::Finding(finding) = &mut cite {
        finding.quote.stance = Stance::Contradiction;
    }
    cite
}
