//! The evidence in front of a delegate: each passage once, with what the model has said of it.

use super::reply::Said;
use crate::Passage;
use crate::answer::{Candidate, Cite};
use crate::llm::delegate_model;
use crate::llm::reading::{JudgedPassage, Offered};
use inquest_core::policy::Policy;
use inquest_core::record::*;
use inquest_core::state::State;
use inquest_document::{sentences, words};
use std::collections::{BTreeMap, BTreeSet};

/// A near copy may add this share of text of its own, such as a dateline or a footer.
const OWN_SHARE: f64 = 0.15;

/// What the engine gathers for a delegate.
#[derive(Default)]
pub struct Material {
    /// This round's passages, with the local judge's verdicts.
    pub pending: Vec<JudgedPassage>,
    /// What the model judged for this delegate in earlier rounds.
    pub earlier: Vec<(Judgment, Passage)>,
    /// Passages that the model's searches found again, and that only the local judge has read.
    pub found_again: Vec<Passage>,
    /// Standing claims, each as a passage.
    pub quotes: Vec<(Claim, Passage)>,
    /// A passage of each filing that earlier rounds found.
    pub filings: Vec<Passage>,
    /// What code makes of the figures in this round's passages.
    pub computed: Vec<(SubId, Candidate)>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Status {
    /// Waiting, and asked for by the model or by code.
    Opened,
    Waiting,
    Shown,
    /// Shown in an earlier round.
    Earlier,
    Claim,
}

pub(super) struct Entry {
    pub id: String,
    pub passage: Passage,
    pub status: Status,
    /// The subquestions that it was found for, or that were open when it was read.
    pub subquestions: BTreeSet<SubId>,
    /// The pending passages that are this one, or copies of it.
    pub holders: Vec<usize>,
    /// A key says that the model finds it relevant to that subquestion.
    pub quotes: BTreeMap<SubId, Vec<Offered>>,
    pub is_irrelevant: bool,
    sentences: Vec<Vec<String>>,
}

pub struct SharedEvidence {
    pub(super) model: String,
    pub(super) policy: Policy,
    pub(super) round: u32,
    /// Never empty.
    pub(super) subs: Vec<Subquestion>,
    pub(super) pending: Vec<JudgedPassage>,
    pub(super) entries: Vec<Entry>,
    pub(super) filings: Vec<Passage>,
    pub(super) computed: BTreeMap<SubId, Answer>,
    /// The figures behind `computed`.
    pub(super) inputs: Vec<CitedQuote>,
    /// Those of earlier rounds come first.
    pub(super) actions: Vec<Action>,
    pub(super) earlier_actions: usize,
    /// By the names that the model gave them.
    pub(super) calculations: BTreeMap<String, Computation>,
    /// The headings that the last turn asked for.
    pub(super) outline: Vec<String>,
    pub(super) answers: BTreeMap<SubId, Said>,
    pub(super) inquiries: BTreeMap<SubId, Inquiry>,
    /// The subquestions that may still have searches worded for them.
    pub(super) may_search: BTreeSet<SubId>,
    pub(super) turns: usize,
    /// Whether there is a reason for a turn besides unread passages.
    pub(super) is_due: bool,
    pub(super) window: usize,
    pub(super) context: f64,
}

fn sentence_terms(text: &str) -> Vec<Vec<String>> {
    let folded = |span: Span| {
        let signs = span.of(text).split_whitespace();
        signs.map(str::to_lowercase).collect()
    };
    sentences::all(text).into_iter().map(folded).collect()
}

impl SharedEvidence {
    /// `subs` are one delegate's open subquestions. `None` if there are none.
    pub fn new(state: &State, subs: Vec<Subquestion>, material: Material) -> Option<Self> {
        let Material { pending, earlier, found_again, quotes, filings, computed } = material;
        let inquiries = |id: SubId| state.branches.get(&id).map_or(&[][..], |it| &it.inquiries);
        let ids = || subs.iter().map(|sub| sub.id);
        let may_search =
            BTreeSet::from_iter(ids().filter(|&id| inquiries(id).len() < state.policy.team.turns));
        let is_searched = |id: &SubId| {
            let command = state.branches.get(id).and_then(|it| it.command.as_ref());
            command.is_some_and(|it| it.0 == state.round)
        };
        let waits = |&id: &SubId| inquiries(id).last().is_none_or(Inquiry::wants_more);
        let own = state.actions.iter().filter(|action| {
            let topic = state.graph.get(action.subquestion).map(|it| &it.topic);
            let name = |topic| state.specialist(topic).map(|it| &it.name);
            topic.map(name) == subs.first().map(|it| name(&it.topic))
        });
        let actions = Vec::from_iter(own.cloned());
        let mut shared = Self {
            model: delegate_model(state, &subs.first()?.topic).into(),
            policy: state.policy.clone(),
            round: state.round,
            is_due: may_search.iter().any(|id| is_searched(id) && waits(id)),
            may_search,
            subs,
            pending,
            entries: Vec::new(),
            filings,
            computed: BTreeMap::new(),
            inputs: Vec::new(),
            earlier_actions: actions.len(),
            actions,
            calculations: state.calculations().map(|it| (it.name.clone(), it.clone())).collect(),
            outline: Vec::new(),
            answers: BTreeMap::new(),
            inquiries: BTreeMap::new(),
            turns: 0,
            window: 0,
            context: 0.0,
        };
        earlier.into_iter().for_each(|(judgment, it)| shared.recall(state, &judgment, it));
        // A specialist's quotes may be the inputs of a fact that this delegate has open.
        let is_new = |it: &Claim| {
            it.round + 1 == state.round
                && state
                    .graph
                    .get(it.subquestion)
                    .is_some_and(|sub| state.specialist(&sub.topic).is_some())
        };
        let is_open = |it: &Subquestion| {
            it.topic.form == Form::Fact
                && state.specialist(&it.topic).is_none()
                && state.answer(it.id).is_none()
        };
        shared.is_due |= shared.subs.iter().any(is_open) && quotes.iter().any(|it| is_new(&it.0));
        for (claim, passage) in quotes {
            let entry = shared.add(passage, Status::Claim);
            entry.id = claim.id.to_string();
            entry.subquestions.insert(claim.subquestion);
        }
        computed.into_iter().for_each(|(id, candidate)| shared.add_computed(id, candidate));
        for passage in found_again {
            shared.add(passage, Status::Waiting);
        }
        shared.lay_out();
        Some(shared)
    }

    pub(super) fn add(&mut self, passage: Passage, status: Status) -> &mut Entry {
        let is_numbered = |status| status < Status::Earlier;
        let number = self.entries.iter().filter(|it| is_numbered(it.status)).count() + 1;
        let at = self.entries.len();
        self.entries.push(Entry {
            id: if is_numbered(status) { format!("p{number}") } else { String::new() },
            sentences: sentence_terms(passage.text()),
            passage,
            status,
            subquestions: BTreeSet::new(),
            holders: Vec::new(),
            quotes: BTreeMap::new(),
            is_irrelevant: false,
        });
        &mut self.entries[at]
    }

    /// An entry that the model has been shown.
    pub(super) fn place(&self, id: &str) -> Option<usize> {
        let is_known = |it: &Entry| matches!(it.status, Status::Shown | Status::Claim);
        self.entries.iter().position(|it| is_known(it) && it.id.eq_ignore_ascii_case(id.trim()))
    }

    /// With one subquestion open, that is the one meant.
    pub(super) fn sub(&self, id: &str) -> Option<&Subquestion> {
        let id = id.trim().to_lowercase().parse::<SubId>().ok();
        self.subs.iter().find(|it| id.map_or(self.subs.len() == 1, |id| id == it.id))
    }

    /// Every passage at hand, shown or not.
    pub(super) fn passages(&self) -> impl Iterator<Item = &Passage> {
        let pending = self.pending.iter().map(|it| &it.passage);
        pending.chain(&self.filings).chain(self.entries.iter().map(|it| &it.passage))
    }

    fn recall(&mut self, state: &State, judgment: &Judgment, passage: Passage) {
        let Judgment { subquestion, verdict, round, .. } = judgment;
        let is_same = |it: &Entry| {
            let (own, other) = (&it.passage.reading, &passage.reading);
            (&own.source, own.passage) == (&other.source, other.passage)
        };
        let at = self.entries.iter().position(is_same).unwrap_or(self.entries.len());
        let text = |it: &Quote| it.span.of(&passage.document.text).into();
        let offers = verdict.quotes.iter().map(|it| Offered { text: text(it), stance: it.stance });
        let offers = Vec::from_iter(offers);
        if at == self.entries.len() {
            self.add(passage, Status::Earlier);
        }
        let entry = &mut self.entries[at];
        let open = state.branches.iter().filter(|it| it.1.inquiry(*round).is_some());
        entry.subquestions.extend(open.map(|it| *it.0));
        match verdict.relevant {
            true => _ = entry.quotes.insert(*subquestion, offers),
            false => entry.is_irrelevant = true,
        }
    }

    /// The rows that code computed from are shown, so that the model can go on from them.
    fn add_computed(&mut self, id: SubId, candidate: Candidate) {
        for cite in candidate.cites {
            let Cite::Finding(found) = cite else { continue };
            self.inputs
                .push(CitedQuote { reading: found.reading.clone(), quote: found.quote.clone() });
            let of_source = self.passages().find(|it| it.reading.source == found.reading.source);
            let Some(mut passage) = of_source.cloned() else { continue };
            passage.reading = Reading { passage: found.quote.span, ..found.reading };
            let is_same = |it: &Entry| {
                it.passage.reading.source == passage.reading.source
                    && it.passage.text() == passage.text()
            };
            if !self.entries.iter().any(is_same) {
                self.add(passage, Status::Opened);
            }
        }
        self.computed.insert(id, candidate.answer);
    }

    /// Gives each pending passage an entry, while its subquestion has room. Subquestions take
    /// turns, so that a window that holds only the first few still has each one's best.
    fn lay_out(&mut self) {
        let mut order = Vec::from_iter(self.subs.iter().flat_map(|sub| self.ranked(sub.id)));
        order.sort_unstable();
        let mut taken: BTreeMap<SubId, usize> = BTreeMap::new();
        for (_, at) in order {
            let JudgedPassage { subquestion, passage, verdict, .. } = &self.pending[at];
            let (id, count) = (*subquestion, taken.entry(*subquestion).or_default());
            // The rules' later searches bring much that is not worth a call of its own.
            let is_news = verdict.relevant || is_sought(passage);
            let entry = match self.original(id, passage) {
                Some(original) => &mut self.entries[original],
                None if *count < self.policy.llm.passages => {
                    *count += 1;
                    self.is_due |= is_news;
                    self.add(passage.clone(), Status::Waiting)
                }
                None => continue,
            };
            entry.holders.push(at);
            entry.subquestions.insert(id);
        }
    }

    /// A subquestion's pending passages, each with its place: the better of the local judge's and
    /// the search's, so that the judge cannot hide what a search put first.
    fn ranked(&self, id: SubId) -> Vec<(usize, usize)> {
        let own = self.pending.iter().enumerate().filter(|it| it.1.subquestion == id);
        let mut own = Vec::from_iter(own);
        own.sort_by(|a, b| b.1.verdict.score.total_cmp(&a.1.verdict.score));
        let place = |(by_judge, (at, it)): (usize, (usize, &JudgedPassage))| {
            let rank = it.assigned.rank.saturating_sub(1);
            let by_search = if is_sought(&it.passage) { rank } else { 2 * rank + 1 };
            ((by_judge + 1).min(by_search), at)
        };
        own.into_iter().enumerate().map(place).collect()
    }

    /// The entry that holds each of a passage's sentences, but for a few that are off the subject.
    fn original(&self, id: SubId, passage: &Passage) -> Option<usize> {
        let asked = self.subs.iter().flat_map(|sub| words::content_terms(&sub.topic.ask));
        let asked = BTreeSet::from_iter(asked);
        let own = sentence_terms(passage.text());
        let length = own.iter().map(Vec::len).sum::<usize>() as f64;
        self.entries.iter().position(|entry| {
            let is_read = entry.status < Status::Earlier
                || entry.status == Status::Earlier && entry.subquestions.contains(&id);
            // The same words in another company's filing, or another year's, say something else.
            if !is_read || entry.passage.document.meta.filing != passage.document.meta.filing {
                return false;
            }
            let added = own.iter().filter(|it| !entry.sentences.contains(it)).flatten();
            let added = Vec::from_iter(added.map(String::as_str));
            (added.len() as f64) <= OWN_SHARE * length
                && words::term_set(&added.join(" ")).is_disjoint(&asked)
        })
    }
}

fn is_sought(passage: &Passage) -> bool {
    matches!(passage.purpose, Purpose::FollowUp | Purpose::Person)
}
