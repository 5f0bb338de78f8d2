//! Decides whether a search may go to an outside service.
//!
//! A search is public only if its wording can be traced to the user, the built-in rules or a
//! public source. Matching words is not enough: a name that the web also knows still gives a
//! private file away if that file is why it is searched for.
//!
//! The SEC is asked for a company's list and reports only within a search that has passed here.
//! `reports::question` says which words may name the company.

use super::learnt::{Learnt, Terms};
use crate::context::Context;
use inquest_analysis::companies::market::CUES;
use inquest_common::error::Result;
use inquest_common::regex;
use inquest_core::record::*;
use inquest_core::state::State;
use inquest_document::words;
use inquest_search::pages::{self, PaperId};
use std::collections::HashSet;
use std::sync::Arc;

/// Whether a provider may be sent only public searches.
pub fn is_restricted(state: &State, provider: &str) -> bool {
    use inquest_search::corpus;
    !state.policy.search.share_private
        && ![corpus::NAME, pages::NAMED].contains(&provider)
        && state.is_outside(provider)
}

/// Whether private text had no part in wording a search.
pub fn is_public_search(cx: &mut Context, sub: SubId, proposal: &Proposal) -> Result<bool> {
    let state = cx.state();
    if !state.setup.providers.iter().any(|it| state.is_outside(&it.name)) {
        return Ok(false);
    }
    let learnt = Learnt::of(state);
    if learnt.is_in(proposal) {
        return Ok(false);
    }
    let private = state.sources.keys().filter(|id| !state.is_public(id));
    let private = Vec::from_iter(private.cloned());
    if private.is_empty() && learnt.is_empty() {
        return Ok(true);
    }
    let private = private.iter().map(|id| cx.journal.document(id)).collect::<Result<_>>()?;
    let state = cx.state();
    let Some(sub) = state.graph.get(sub) else { return Ok(false) };
    let opening = cx.resources.mind.planner.opening(&sub.topic, &state.policy);
    let opening = Vec::from_iter(opening.iter().map(|it| learnt.as_typed(it)));
    let trace = Trace { state, user: learnt.user, private };
    Ok(trace.search(sub, proposal, &opening))
}

/// An exception: a service that the user named may be sent the DOIs of the quoted records of
/// their files, to check them for retractions. Only what has a DOI's usual form goes, which also
/// keeps it from being taken for a query's syntax.
pub fn dois_to_look_up(state: &State) -> Vec<(&SourceId, String)> {
    let form = regex!(r"^10\.[0-9.]{4,20}/[-._;:()<>\[\]#/a-z0-9]{1,150}$");
    let records = state.cited_own_records().into_iter();
    records
        .filter_map(|(source, doi)| Some((source, doi.filter(|it| form.is_match(it))?)))
        .collect()
}

/// Who gave a link, the most preferred first. What a link leads on to, be it a landing page's
/// PDF or the same paper at Europe PMC or arXiv, has that link's origin.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum LinkOrigin {
    User,
    Public,
    Private,
}

pub fn link_origin(state: &State, record: &Source) -> LinkOrigin {
    match record.provider.as_str() {
        pages::NAMED => LinkOrigin::User,
        provider if state.is_outside(provider) => LinkOrigin::Public,
        _ => LinkOrigin::Private,
    }
}

/// All that a review's fetch, which a person asks for, may send of a private record: the id to
/// look up, and its address at arXiv. Its title and its own links stay in.
pub fn disclosed_by_fetch(record: &Meta) -> (Option<PaperId>, Option<String>) {
    let mut ids = record.arxiv.iter().chain(&record.doi);
    let arxiv = ids.find_map(|it| inquest_document::identifiers::arxiv(it));
    (PaperId::of(record), arxiv.map(|id| pages::at_arxiv(&id)))
}

/// An expansion with only the words that public sources alone would have given it.
pub fn public_expansion(state: &State, sub: SubId, proposal: &Proposal) -> Option<Proposal> {
    let (kept, dropped): (Vec<_>, Vec<_>) =
        proposal.any_of.iter().cloned().partition(|word| is_learnt_in_public(state, sub, word));
    if proposal.purpose != Purpose::Expansion || kept.is_empty() || dropped.is_empty() {
        return None;
    }
    let text = proposal.text.split(' ').filter(|word| !dropped.iter().any(|it| it == word));
    Some(Proposal {
        text: Vec::from_iter(text).join(" "),
        why: format!("accepted public sources share the words: {}", kept.join(", ")),
        any_of: kept,
        ..proposal.clone()
    })
}

/// An expansion takes a word that two sources share, so both must be public.
fn is_learnt_in_public(state: &State, sub: SubId, word: &str) -> bool {
    let term = words::term(word);
    let claims = state.claims.iter().filter(|it| it.subquestion == sub);
    let holders =
        claims.filter(|it| state.is_public(&it.source) && quoted_terms(state, it).contains(&term));
    HashSet::<_>::from_iter(holders.map(|it| state.origin(&it.source))).len() > 1
}

fn quoted_terms(state: &State, claim: &Claim) -> Terms {
    let title = state.sources.get(&claim.source).map_or("", |it| &it.meta.title);
    words::term_set(&format!("{title} {}", claim.quote))
}

/// The terms of a text that could tell a service something.
fn telling_terms(text: &str) -> Terms {
    let all = words::spans(text).map(|span| span.of(text)).enumerate();
    // With a capital, a stop word may be a name.
    let telling = all.filter(|&(at, word)| {
        !words::is_stop_word(word) || at > 0 && word.contains(char::is_uppercase)
    });
    // A run too long to be a word, such as a key, has no terms and would still be sent.
    let runs = regex!(r"[\p{L}\p{N}\p{M}]+").find_iter(text).map(|run| run.as_str());
    let overlong = runs.filter(|run| words::spans(run).next().is_none()).map(String::from);
    telling.map(|(_, word)| words::term(word)).chain(overlong).collect()
}

struct Trace<'a> {
    state: &'a State,
    user: Terms,
    /// The private sources that the run has found.
    private: Vec<Arc<Document>>,
}

impl Trace<'_> {
    /// `opening` is what the rules open this subquestion with.
    fn search(&self, sub: &Subquestion, proposal: &Proposal, opening: &[Proposal]) -> bool {
        let is_same = |it: &Proposal| {
            (&it.text, &it.any_of, &it.follow)
                == (&proposal.text, &proposal.any_of, &proposal.follow)
        };
        // A retry or a further page.
        if self.public_searches().any(is_same) {
            return true;
        }
        if let Some(follow) = &proposal.follow {
            return self.state.is_outside(&follow.provider) && self.topic(sub);
        }
        let text = format!("{} {}", proposal.text, proposal.any_of.join(" "));
        // A model may have worded the parts of the question that a registry is sent.
        if proposal.kind == Kind::Registry {
            return self.wording(&text, &Terms::new());
        }
        if let Some(lead) = &proposal.lead {
            return self.lead(lead, &text);
        }
        let is_by_rules = match proposal.purpose {
            Purpose::Person => return true,
            // A model's searches have these two purposes too, and never have alternatives.
            Purpose::Opening => opening.iter().any(is_same),
            Purpose::Opposing => !proposal.any_of.is_empty(),
            Purpose::Rephrase => true,
            Purpose::Expansion => {
                let is_learnt = |word: &String| is_learnt_in_public(self.state, sub.id, word);
                return proposal.any_of.iter().all(is_learnt) && self.topic(sub);
            }
            Purpose::Verify => return self.figure(proposal) && self.topic(sub),
            Purpose::FollowUp
            | Purpose::Deeper
            | Purpose::Lead
            | Purpose::Citations
            | Purpose::Screening
            | Purpose::Known => false,
        };
        is_by_rules && self.topic(sub) || self.wording(&text, &Terms::new())
    }

    fn public_searches(&self) -> impl Iterator<Item = &Proposal> {
        let queries = self.state.searches.values().map(|search| &search.query);
        queries.filter(|query| query.public).map(|query| &query.proposal)
    }

    fn topic(&self, sub: &Subquestion) -> bool {
        let (state, topic) = (self.state, &sub.topic);
        if let Some(lead) = &topic.raised_by {
            return self.lead(lead, &topic.ask);
        }
        // The rules word all other subquestions, from the user's words.
        let may_be_a_model_s = topic.role == Role::Perspective && topic.market.is_none();
        let first = state.branches.get(&sub.id).and_then(|it| state.searches_of(it).next());
        let is_opening = |it: &Query| it.public && it.proposal.purpose == Purpose::Opening;
        if !may_be_a_model_s || first.is_some_and(|search| is_opening(&search.query)) {
            return true;
        }
        let policy = state.policy.to_value();
        let stock = words::term_set(&format!("{} {}", policy["plan"], policy["team"]));
        // The policy's own perspectives have cues, and a model's have none.
        let stock = if topic.cues.is_empty() { Terms::new() } else { stock };
        self.wording(&format!("{} {}", topic.ask, topic.cues.join(" ")), &stock)
    }

    /// A public source raised it, and `text` carries no name from an earlier, private hop.
    fn lead(&self, lead: &Lead, text: &str) -> bool {
        let earlier = self.public_searches().map(|it| &it.text);
        let known = earlier.chain(&CUES.firm_searches).chain([&CUES.filings.search, &lead.name]);
        let known = Terms::from_iter(known.flat_map(|it| words::terms(it)));
        self.state.is_public(&lead.source)
            && telling_terms(text).iter().all(|it| self.user.contains(it) || known.contains(it))
    }

    /// Whether only public sources give the figure or series that the fact check asks about.
    fn figure(&self, proposal: &Proposal) -> bool {
        let (state, is_meant) = (self.state, |label: &str| proposal.why.contains(label));
        let checks = state.fact_check.checks.iter().filter(|it| is_meant(&it.label));
        let series = state.searched().flat_map(|(sub, _)| state.series_of(sub.id));
        let points = series.filter(|it| is_meant(&it.label)).flat_map(|it| &it.points);
        let claims = checks.flat_map(|it| &it.claims).chain(points.map(|it| &it.claim));
        let claims = Vec::from_iter(claims.filter_map(|&id| state.claim(id)));
        !claims.is_empty() && claims.iter().all(|claim| state.is_public(&claim.source))
    }

    /// For words of unknown origin, such as those of a model that has read private text. What
    /// they add to the user's must all stand in one public quote, and in no private source.
    fn wording(&self, text: &str, stock: &Terms) -> bool {
        let mut added = telling_terms(text);
        added.retain(|term| !self.user.contains(term) && !stock.contains(term));
        let holds_all = |claim: &Claim| {
            self.state.is_public(&claim.source) && added.is_subset(&quoted_terms(self.state, claim))
        };
        let holds_any = |document: &Arc<Document>| {
            let Document { meta, text, .. } = &**document;
            let about = [&meta.title, &meta.key].into_iter().chain(&meta.authors);
            let texts = about.chain(&meta.publisher).chain([text]);
            texts.flat_map(|it| words::terms(it)).any(|term| added.contains(&term))
        };
        added.is_empty()
            || self.state.claims.iter().any(holds_all) && !self.private.iter().any(holds_any)
    }
}
