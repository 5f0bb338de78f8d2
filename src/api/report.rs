//! What an investigation found.

use super::{Answer, Grid};
use inquest_core::record::{self, Rule, SubId};
use inquest_core::state::State;

/// A run's answer and report, with the claims that they rest on.
#[derive(Debug, Clone)]
pub struct Report {
    answer: Option<Answer>,
    missing: Option<String>,
    grid: Option<Grid>,
    markdown: String,
    json: String,
    run: String,
    seal: String,
    stop_rule: StopRule,
    claims: Vec<Claim>,
}

/// A stored quote, checked against its source.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Claim {
    /// Such as `c1`, which `inquest show c1` shows in its source.
    pub id: String,
    /// The source's exact words.
    pub quote: String,
    /// How it bears on its subquestion.
    pub stance: Stance,
    /// The source's own id, or else its DOI, URL or path.
    pub source_key: String,
    /// Empty if the source has none.
    pub source_title: String,
}

/// How a claim bears on its subquestion.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stance {
    /// It says yes, or gives the answer.
    Support,
    /// It says otherwise.
    Contradiction,
    /// It is on the subject, but is no direct evidence.
    Nearby,
}

/// The rule that ended a run. `inquest why` gives its measures.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StopRule {
    /// Someone ended it, as with `inquest stop`.
    Human,
    /// Searches or the model kept failing. Only the report inside an [`Error`](crate::Error) has this.
    Blocked,
    /// The evidence that the policy asks for was found.
    Coverage,
    /// Searches kept returning what had been seen.
    Duplicates,
    /// Nothing was left to search or read.
    Exhausted,
    /// A budget ran out, so there may be more to find.
    Budget,
    /// A rule that has no variant here. The JSON names it.
    Other,
    /// A question of fact had a sure answer.
    Answered,
}

impl Report {
    pub(super) fn new(state: &State, markdown: String, seal: &str, rule: Rule) -> Self {
        let answer = state.reported_answer(SubId::ROOT).as_deref().map(Answer::new);
        let unanswered = state.attempt(SubId::ROOT).filter(|_| answer.is_none());
        Self {
            answer,
            missing: unanswered.and_then(|it| it.missing.clone()),
            grid: Grid::of(state),
            json: format!("{:#}\n", inquest_report::json(state, &markdown, seal)),
            markdown,
            run: state.run.clone(),
            seal: seal.into(),
            stop_rule: match rule {
                Rule::HUMAN => StopRule::Human,
                Rule::BLOCKED => StopRule::Blocked,
                Rule::ANSWERED => StopRule::Answered,
                Rule::COVERAGE => StopRule::Coverage,
                Rule::DUPLICATES => StopRule::Duplicates,
                Rule::EXHAUSTED => StopRule::Exhausted,
                Rule::BUDGET => StopRule::Budget,
                _ => StopRule::Other,
            },
            claims: inquest_report::listed_claims(state)
                .into_iter()
                .map(|it| claim(state, it))
                .collect(),
        }
    }

    /// `None` if no answer was sure enough, and in a review.
    pub fn answer(&self) -> Option<&Answer> {
        self.answer.as_ref()
    }

    /// What the sources lack, if there is no answer and that is known.
    pub fn missing(&self) -> Option<&str> {
        self.missing.as_deref()
    }

    /// `None` unless the investigation had [columns](crate::Investigation::column).
    pub fn grid(&self) -> Option<&Grid> {
        self.grid.as_ref()
    }

    /// The report, as `inquest run` prints it.
    pub fn markdown(&self) -> &str {
        &self.markdown
    }

    /// The JSON of `inquest run --json`, which adds subquestions, sources, notices and usage.
    pub fn json(&self) -> String {
        self.json.clone()
    }

    /// The run's id in the ledger, which the commands take.
    pub fn run_id(&self) -> &str {
        &self.run
    }

    /// The hash of the last event that the report rests on, for `inquest verify --seal`.
    pub fn seal(&self) -> &str {
        &self.seal
    }

    /// The rule that ended the run.
    pub fn stop_rule(&self) -> StopRule {
        self.stop_rule
    }

    /// Every claim that stands, of which the report may show only the best.
    pub fn claims(&self) -> &[Claim] {
        &self.claims
    }
}

fn claim(state: &State, claim: &record::Claim) -> Claim {
    let meta = state.sources.get(&claim.source).map(|source| &source.meta);
    Claim {
        id: claim.id.to_string(),
        quote: claim.quote.clone(),
        stance: match claim.stance {
            record::Stance::Support => Stance::Support,
            record::Stance::Contradiction => Stance::Contradiction,
            record::Stance::Nearby => Stance::Nearby,
        },
        source_key: meta.map(|meta| meta.key.clone()).unwrap_or_default(),
        source_title: meta.map(|meta| meta.title.clone()).unwrap_or_default(),
    }
}
