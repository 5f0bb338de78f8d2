//! What a run knows: the fold of its events. Live runs, resume, replay and reports all
//! read this one structure. It never recomputes a heuristic, and does no I/O.

mod agreement;
mod answer;
mod brief;
mod calls;
mod cells;
mod claims;
mod conclusion;
mod corrections;
mod deferrals;
mod derived;
mod draft;
mod duplicates;
mod fold;
mod full_texts;
mod graph;
mod grid;
mod parts;
mod privacy;
mod queue;
mod relevance;
mod retractions;
mod screening;
mod sources;
mod standing;
mod tally;
#[cfg(test)]
mod tests;
mod trials;
mod turns;
mod votes;

pub use agreement::Agreement;
pub use brief::Chapter;
pub use calls::Calls;
pub use cells::Cell;
pub use conclusion::{AnswerSide, Change, Conclusion, Summary};
pub use deferrals::Deferred;
pub use derived::Derived;
pub use draft::SentenceVerdict;
pub use duplicates::Duplicates;
pub use graph::Graph;
pub use grid::{CellOutcome, GridRow};
pub use votes::Resolution;

use crate::policy::{Policy, Specialist};
use crate::record::*;
use crate::workflow::Workflow;
use inquest_common::error::Result;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};

pub struct State {
    pub run: String,
    pub start: Start,
    /// The policy and the setup in force; a resume may change them.
    pub policy: Policy,
    pub setup: Setup,
    pub phase: Phase,
    pub round: u32,
    /// Active time, as of the last step.
    pub seconds: f64,
    pub graph: Graph,
    pub branches: BTreeMap<SubId, Branch>,
    pub searches: BTreeMap<QueryId, Search>,
    pub sources: HashMap<SourceId, Source>,
    /// Sources in the order in which searches first returned them, with that passage.
    pub found: Vec<(SourceId, Span)>,
    /// How many of `found` were there before this step, and so have been checked for merges.
    pub merged_before: usize,
    pub fetches: BTreeMap<SourceId, Fetch>,
    pub merges: BTreeMap<SourceId, SourceLink>,
    pub duplicates: Duplicates,
    pub origins: BTreeMap<SourceId, SourceLink>,
    pub excluded: BTreeMap<SourceId, String>,
    /// Batches of this round that have not been judged yet.
    pub assignments: BTreeMap<WorkId, Assignment>,
    pub works: usize,
    /// In planned order.
    pub judgments: Vec<Judgment>,
    /// How many of `judgments` were there before this round.
    pub judged_before: usize,
    /// Sources in the order in which they were first judged.
    pub read: Vec<SourceId>,
    pub claims: Vec<Claim>,
    pub rejections: Vec<Rejection>,
    /// For each round, how its new searches' results divide.
    pub overlap: BTreeMap<u32, Overlap>,
    pub health: BTreeMap<String, Health>,
    pub deferrals: BTreeMap<String, Deferred>,
    pub usage: Usage,
    pub decisions: Vec<Decision>,
    /// Requests that the driver has not taken up yet.
    pub requests: VecDeque<RequestEvent>,
    /// Those that it has, oldest first.
    pub applied: Vec<Applied>,
    /// A person's reason for stopping.
    pub halt: Option<String>,
    pub paused: bool,
    pub notices: Vec<String>,
    pub report: Option<StoredReport>,
    pub reviews: Vec<Review>,
    /// Each record's votes at a stage, oldest first.
    pub votes: BTreeMap<(Stage, SourceId), Vec<Vote>>,
    pub pool: Option<PoolCopy>,
    /// Each record's full text.
    pub attachments: BTreeMap<SourceId, Attachment>,
    /// The files that were given as full texts, by name.
    pub full_text_files: BTreeMap<String, FullTextFile>,
    /// Each record with a full text that was taken from it, which is not matched to it again.
    pub detached: Vec<(SourceId, SourceId)>,
    pub layers: Vec<Layer>,
    pub calls: Calls,
    pub actions: Vec<Action>,
    /// Only runs of format 1 have them.
    pub notes: Vec<Note>,
    /// What a person has told the lead, in answer to its questions.
    pub guidance: Vec<String>,
    /// Whether the synthesizer has been told to assemble since the last decision.
    pub assembling: bool,
    pub prose: Option<Prose>,
    /// Each stale source, with the reason.
    pub stale: BTreeMap<SourceId, String>,
    pub fact_check: FactCheck,
    pub tables: Vec<Table>,
    /// People's checks of each cell of a grid, oldest first.
    pub cell_checks: BTreeMap<GridCell, Vec<CellCheck>>,
    pub digest: Digest,
    pub changes: Option<Changes>,
    /// The registered trials that match the question. Unset until a registry has answered.
    pub trials: Option<Vec<TrialLink>>,
    pub retraction_checks: Vec<RetractionCheck>,
    /// How many of those were made before the run was last resumed.
    checks_before_resume: usize,
    ballots: tally::Ballots,
    /// Set from the first correction after a decision.
    uncorrected: Option<corrections::Written>,
    /// The sources of `claims`.
    quoted: HashSet<SourceId>,
    passages: HashSet<(SourceId, Span)>,
    first_passage: HashMap<SourceId, Span>,
    /// Each source's place in `read`, and those places that are relevant, in order.
    places: HashMap<SourceId, usize>,
    discoveries: Vec<usize>,
    /// `merges` the other way round.
    merged: HashMap<SourceId, BTreeSet<SourceId>>,
    /// How many of `read` were read before the collection last changed.
    read_of_earlier_pool: usize,
    /// Outcomes wait here for the next step, which applies them in planned order.
    arrived_outcomes: BTreeSet<QueryId>,
    arrived_fetches: BTreeMap<SourceId, Fetch>,
    arrived_judgments: BTreeMap<WorkId, Vec<Judgment>>,
}

/// What the driver has to do next.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    Plan,
    Command,
    Search,
    Fetch,
    Read,
    Reflect,
    Decide,
    Assemble,
    Done,
}

/// One subquestion's share of the record.
#[derive(Default)]
pub struct Branch {
    pub searches: Vec<QueryId>,
    /// Searches that are planned and not yet made.
    pub queue: BTreeSet<QueryId>,
    pub unread: Vec<Reading>,
    /// The governing command, and its round.
    pub command: Option<(u32, Command)>,
    /// Set while the delegate's last message is a REPORT.
    pub report: Option<Findings>,
    /// Each source's best judgment, as an index into `State::judgments`.
    pub best: BTreeMap<SourceId, usize>,
    pub overruled: BTreeMap<SourceId, Overruling>,
    /// Indexes into `State::claims`.
    pub claims: Vec<usize>,
    pub dropped: bool,
    /// What a model made of it, in each round in which one worked on it.
    pub inquiries: Vec<Inquiry>,
    /// The lead's latest answer to this branch's delegate.
    pub ruling: Option<String>,
    /// Whether a search for opposing evidence has been answered.
    pub opposed: bool,
    /// What its evidence came to, each time that changed.
    pub attempts: Vec<Attempt>,
    /// The papers that a language model has read for it, and its reading if it is a grid's cell.
    pub appraisals: BTreeMap<SourceId, Appraisal>,
    pub cell_reading: Option<CellReading>,
    /// The sources that its answer cites.
    cited: BTreeSet<SourceId>,
    /// Direct claims that the weighing of their studies did not bear out, and the claims of a
    /// work that was then found to be retracted.
    superseded: BTreeSet<ClaimId>,
    /// Its best judgments, as indexes into `State::judgments`.
    shortlist: Vec<usize>,
    /// The sources that count as relevant, with people's corrections.
    accepted: BTreeSet<SourceId>,
    /// The best judgments of `accepted`, best first, as indexes into `State::judgments`.
    ranked_judgments: Vec<usize>,
    /// Those of `claims` that stand, best first.
    ranked_claims: Vec<usize>,
    /// Those of `claims` that are findings of their own, by stance.
    findings: BTreeMap<Stance, Vec<usize>>,
    /// What has been read: a passage is read again only for another lead.
    judged: HashSet<(SourceId, Span, Option<String>)>,
}

impl Branch {
    pub fn inquiry(&self, round: u32) -> Option<&Inquiry> {
        self.inquiries.iter().rfind(|it| it.round == round)
    }
}

pub struct Search {
    pub query: Query,
    pub outcome: Option<Outcome>,
}

impl Search {
    pub fn failure(&self) -> Option<&Failure> {
        self.outcome.as_ref()?.failure.as_ref()
    }

    pub fn succeeded(&self) -> bool {
        self.outcome.as_ref().is_some_and(|outcome| outcome.failure.is_none())
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Overlap {
    pub results: usize,
    pub seen: usize,
}

/// How a provider has fared since the run last started or resumed.
#[derive(Debug, Clone, Default)]
pub struct Health {
    pub successes: usize,
    pub failures_in_a_row: usize,
    pub last_failure: Option<Failure>,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Usage {
    pub queries: usize,
    pub failed: usize,
    pub skipped: usize,
}

impl State {
    pub fn new(run: &str, start: Start) -> Result<Self> {
        Ok(Self {
            run: run.into(),
            policy: Policy::stored(&start.policy)?,
            setup: start.setup.clone(),
            start,
            phase: Phase::Plan,
            round: 0,
            seconds: 0.0,
            graph: Graph::default(),
            branches: BTreeMap::new(),
            searches: BTreeMap::new(),
            sources: HashMap::new(),
            found: Vec::new(),
            merged_before: 0,
            fetches: BTreeMap::new(),
            arrived_fetches: BTreeMap::new(),
            merges: BTreeMap::new(),
            duplicates: Duplicates::default(),
            origins: BTreeMap::new(),
            excluded: BTreeMap::new(),
            assignments: BTreeMap::new(),
            works: 0,
            judgments: Vec::new(),
            judged_before: 0,
            read: Vec::new(),
            claims: Vec::new(),
            rejections: Vec::new(),
            overlap: BTreeMap::new(),
            health: BTreeMap::new(),
            deferrals: BTreeMap::new(),
            usage: Usage::default(),
            decisions: Vec::new(),
            requests: VecDeque::new(),
            applied: Vec::new(),
            halt: None,
            paused: false,
            notices: Vec::new(),
            report: None,
            reviews: Vec::new(),
            votes: BTreeMap::new(),
            pool: None,
            ballots: tally::Ballots::default(),
            uncorrected: None,
            attachments: BTreeMap::new(),
            full_text_files: BTreeMap::new(),
            detached: Vec::new(),
            layers: Vec::new(),
            calls: Calls::default(),
            actions: Vec::new(),
            notes: Vec::new(),
            guidance: Vec::new(),
            assembling: false,
            prose: None,
            stale: BTreeMap::new(),
            fact_check: FactCheck::default(),
            tables: Vec::new(),
            cell_checks: BTreeMap::new(),
            digest: Digest::default(),
            changes: None,
            trials: None,
            retraction_checks: Vec::new(),
            checks_before_resume: 0,
            quoted: HashSet::new(),
            passages: HashSet::new(),
            first_passage: HashMap::new(),
            places: HashMap::new(),
            discoveries: Vec::new(),
            merged: HashMap::new(),
            read_of_earlier_pool: 0,
            arrived_outcomes: BTreeSet::new(),
            arrived_judgments: BTreeMap::new(),
        })
    }

    /// A run is a brief only once its plan names a market. Until then it is a search.
    pub fn workflow(&self) -> Workflow {
        match (self.policy.workflow_for(&self.start.inputs), self.market_scope()) {
            (own @ (Workflow::Review | Workflow::Grid | Workflow::Draft), _) => own,
            (_, Some(_)) => Workflow::Brief,
            (_, None) => Workflow::Search,
        }
    }

    /// Enough of the id to name the run in a command.
    pub fn short_id(&self) -> String {
        self.run.chars().take(8).collect()
    }

    /// The subquestions that no one has dropped, each parent before its parts.
    pub fn subquestions(&self) -> impl Iterator<Item = (&Subquestion, &Branch)> {
        let all = self.graph.outline().into_iter();
        all.filter_map(|sub| {
            Some((sub, self.branches.get(&sub.id).filter(|branch| !branch.dropped)?))
        })
    }

    /// Those of them that a delegate works on.
    pub fn searched(&self) -> impl Iterator<Item = (&Subquestion, &Branch)> {
        self.subquestions().filter(|(sub, _)| sub.topic.role != Role::Heading)
    }

    pub fn query(&self, id: QueryId) -> Option<&Query> {
        self.searches.get(&id).map(|search| &search.query)
    }

    /// The policy's entry for the specialist who works on a subquestion.
    pub fn specialist(&self, topic: &Topic) -> Option<&Specialist> {
        let name = &topic.member.as_ref()?.name;
        self.policy.team.specialists.iter().find(|it| it.name == *name)
    }

    pub fn lead(&self, id: QueryId) -> Option<&Lead> {
        self.query(id)?.proposal.lead.as_ref()
    }

    pub fn searches_of<'a>(&'a self, branch: &'a Branch) -> impl Iterator<Item = &'a Search> {
        branch.searches.iter().filter_map(|id| self.searches.get(id))
    }

    /// The rule that ended the run, once it has ended.
    pub fn stopped_by(&self) -> Option<Rule> {
        self.decisions.last()?.stop.filter(|_| matches!(self.phase, Phase::Assemble | Phase::Done))
    }
}
