//! Collects a report's blocks, and numbers its sources in the order they are cited.

use super::blocks::{Block, Inline, Line};
use inquest_core::Workflow;
use inquest_core::record::*;
use inquest_core::state::State;
use std::collections::{HashMap, HashSet};

/// A request of more parts than this, or a survey from more angles, gets a long report.
const SHORT_PARTS: usize = 2;

/// Whether a run asked one or two plain questions: no trend, brief or written sections. A recorded
/// survey has sections of its own.
pub fn is_short(state: &State) -> bool {
    let has_dates = |sub: &Subquestion| {
        sub.topic.form == Form::Trend
            && (state.series_of(sub.id).next().is_some()
                || state.timeline(&state.findings(sub)).len() > 1)
    };
    let asked =
        state.searched().filter(|it| matches!(it.0.topic.role, Role::Question | Role::Part));
    // The questions that a model added to one of fact were only steps towards it.
    let is_settled = state.policy.has_model()
        && state.graph.get(SubId::ROOT).is_some_and(|it| it.topic.has_one_answer());
    state.seeks_answers()
        && state.workflow() == Workflow::Search
        && super::prose::written(state).is_none_or(|prose| prose.sections.is_empty())
        && asked.count() <= SHORT_PARTS
        && (perspectives(state).count() <= SHORT_PARTS
            || is_settled
            || is_laid_out(state, SubId::ROOT))
        && !state.searched().any(|(sub, _)| has_dates(sub))
}

/// Whether a subquestion's answer lays out its studies, so that no count of quotes may follow it.
pub fn is_laid_out(state: &State, id: SubId) -> bool {
    state.answer(id).is_some_and(|it| it.synthesis.is_some() || it.survey.is_some())
}

/// The angles that the policy added to what was asked.
pub fn perspectives(state: &State) -> impl Iterator<Item = &Subquestion> {
    state.searched().map(|it| it.0).filter(|sub| sub.topic.role == Role::Perspective)
}

pub struct Composer<'a> {
    pub state: &'a State,
    pub blocks: Vec<Block>,
    /// How many of `blocks` give the answer and how sure it is.
    pub lead: usize,
    pub cited: Vec<&'a SourceId>,
    /// The subquestions whose series have been shown.
    pub charted: HashSet<SubId>,
    /// Whether the report is only its answer, with no sections and no method.
    pub is_short: bool,
    /// The claim that the first heading quotes.
    pub in_title: Option<ClaimId>,
    /// The sources whose copies have been named.
    pub tied: HashSet<&'a SourceId>,
    /// The source's table that a row was last quoted from, and how many blocks there were then.
    pub last_row: Option<(&'a SourceId, Span, usize)>,
    quoted: HashSet<(&'a SourceId, Span)>,
    /// What a citation of a whole source shows.
    best_claims: HashMap<&'a SourceId, ClaimId>,
    numbers: HashMap<&'a SourceId, usize>,
}

impl<'a> Composer<'a> {
    pub fn new(state: &'a State) -> Self {
        Self {
            state,
            blocks: Vec::new(),
            lead: 0,
            cited: Vec::new(),
            charted: HashSet::new(),
            is_short: is_short(state),
            in_title: None,
            tied: HashSet::new(),
            last_row: None,
            quoted: HashSet::new(),
            best_claims: state
                .standing_claims()
                .into_iter()
                .rev()
                .map(|it| (&it.source, it.id))
                .collect(),
            numbers: HashMap::new(),
        }
    }

    pub fn heading(&mut self, level: usize, text: impl Into<String>) {
        self.blocks.push(Block::Heading(level, text.into()));
    }

    pub fn paragraph(&mut self, line: Line) {
        if !line.is_empty() {
            self.blocks.push(Block::Paragraph(line));
        }
    }

    pub fn bullets(&mut self, items: Vec<Line>) {
        if !items.is_empty() {
            self.blocks.push(Block::Bullets(items));
        }
    }

    pub fn cite(&mut self, source: &'a SourceId) -> Inline {
        let best = self.best_claims.get(source).copied();
        Inline::Cite(self.number(source), best)
    }

    pub fn cite_claim(&mut self, claim: &'a Claim) -> Inline {
        Inline::Cite(self.number(&claim.source), Some(claim.id))
    }

    fn number(&mut self, source: &'a SourceId) -> usize {
        *self.numbers.entry(source).or_insert_with(|| {
            self.cited.push(source);
            self.cited.len()
        })
    }

    pub fn was_quoted(&self, claim: &Claim) -> bool {
        self.quoted.contains(&(&claim.source, claim.span))
    }

    pub fn mark_quoted(&mut self, claim: &'a Claim) {
        self.quoted.insert((&claim.source, claim.span));
    }

    pub fn claims<'i>(&self, ids: impl IntoIterator<Item = &'i ClaimId>) -> Vec<&'a Claim> {
        ids.into_iter().filter_map(|&id| self.state.claim(id)).collect()
    }

    /// The standing claims that serve this one in the given way.
    pub fn serving(&self, serves: Serves) -> Vec<&'a Claim> {
        self.state
            .claims
            .iter()
            .filter(|claim| claim.serves == Some(serves) && self.state.stands(claim))
            .collect()
    }
}
