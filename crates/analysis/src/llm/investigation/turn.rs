//! The prompt of a turn, and the taking of its reply.

use super::reply::Reply;
use super::shared_evidence::{Entry, SharedEvidence, Status};
use crate::llm::Team;
use crate::llm::exhibits::{self, lean};
use crate::llm::prompt::{self, Job};
use crate::llm::reading::Offered;
use inquest_core::record::*;
use inquest_core::state::{Search, State};
use serde_json::{Value, json};

/// The most calls that a delegate makes in a round.
const MAX_TURNS: usize = 4;
const MAX_ACTIONS: usize = 24;
/// A list of what went before takes about one of this many parts of the window.
const BACKGROUND_PARTS: usize = 16;

impl SharedEvidence {
    /// The next turn's prompt, if there is anything new to show and a turn is left.
    pub fn next_turn(&mut self, state: &State, team: &Team) -> Option<Job> {
        if !self.is_due || self.turns >= MAX_TURNS {
            return None;
        }
        self.turns += 1;
        self.is_due = false;
        self.window = team.window(state, &self.model);
        let job = self.job(state);
        self.outline.clear();
        if let Some(call) = job.fit(state, self.window) {
            let filled = (prompt::size(&call) + call.max_tokens) as f64 / self.window as f64;
            self.context = self.context.max((filled * 100.0).round() / 100.0);
            // A source's text is escaped, so it cannot pass for this field.
            let is_shown = |it: &Entry| call.user.contains(&format!(r#""id":"{}""#, it.id));
            let waiting = self.entries.iter_mut().filter(|it| it.status < Status::Shown);
            waiting.filter(|it| is_shown(it)).for_each(|it| it.status = Status::Shown);
        }
        Some(job)
    }

    fn job(&self, state: &State) -> Job {
        let first = &self.subs[0].topic;
        let member = first.member.as_ref().filter(|_| state.specialist(first).is_some());
        let branches = || self.subs.iter().filter_map(|sub| state.branches.get(&sub.id));
        let mut waiting =
            Vec::from_iter(self.entries.iter().filter(|it| it.status < Status::Shown));
        waiting.sort_by_key(|it| it.status);
        let left = json!({
            "turns": MAX_TURNS - self.turns,
            "may_search": !self.may_search.is_empty(),
        });
        let mut searches = Vec::from_iter(branches().flat_map(|it| state.searches_of(it)));
        searches.sort_by_key(|it| std::cmp::Reverse(it.query.id));
        let planned = self.inquiries.values().flat_map(|it| &it.searches);
        let planned = planned.map(|it| json!({ "query": it.text, "waits": true }));
        Job::new::<Reply>(state, "investigate", "specialist", &self.model)
            .by(member)
            .with("Subquestions", self.subs.iter().map(|sub| self.standing(state, sub)))
            .with("The lead says", branches().filter_map(|it| it.ruling.as_ref()))
            .with("Left after this turn", [left])
            .with_some("Searches so far", self.few(planned.chain(searches.into_iter().map(search))))
            .with_some(
                "Actions so far",
                self.few(self.actions.iter().rev().map(|it| self.action(it))),
            )
            .with_some("Quotes so far", self.few(self.quotes(state)))
            .with_some("Outline", &self.outline)
            .with_some("Passages", waiting.into_iter().map(passage))
    }

    /// The first of a list that is only background, so that most of the window is for passages.
    fn few(&self, items: impl IntoIterator<Item = Value>) -> Vec<Value> {
        let mut used = 0;
        let fits = |item: &Value| {
            let has_room = used < self.window / BACKGROUND_PARTS;
            used += prompt::tokens(&item.to_string());
            has_room
        };
        items.into_iter().take_while(fits).collect()
    }

    /// A subquestion, with what has been answered of it.
    fn standing(&self, state: &State, sub: &Subquestion) -> Value {
        // What another model guessed is not shown, so that agreeing with it means something.
        let is_known = |it: &&Answer| it.statement.is_some() || it.is_sure();
        let answer = self.computed.get(&sub.id).or(state.answer(sub.id).filter(is_known));
        let answer = answer.filter(|it| it.kind != AnswerKind::Summary || it.statement.is_some());
        let own = self.answers.get(&sub.id).map(|it| json!({ "text": it.text, "from": it.from }));
        let own = own.or(state.proposed_answer(sub.id).map(|it| json!({ "text": it.answer.text })));
        lean(json!({
            "id": sub.id,
            "question": sub.topic.ask,
            "form": sub.topic.form,
            "part_of": sub.part_of,
            "by": sub.topic.member.as_ref().map(|it| &it.name),
            "answered": answer.map(|it| it.statement.as_ref().unwrap_or(&it.text)),
            "working": answer.and_then(|it| it.working.as_ref()),
            "your_answer": own,
        }))
    }

    /// This round's come first.
    fn quotes(&self, state: &State) -> Vec<Value> {
        let shown = self.entries.iter().filter(|it| it.status == Status::Shown);
        let fresh = shown.filter(|it| !it.quotes.is_empty()).map(|entry| {
            let Entry { id, passage, quotes, .. } = entry;
            let mut shown = exhibits::setting(&passage.document, passage.reading.passage);
            let mut texts = Vec::from_iter(quotes.values().flatten().map(|it| &it.text));
            texts.sort();
            texts.dedup();
            shown["id"] = json!(id);
            shown["for"] = json!(Vec::from_iter(quotes.keys()));
            shown["quotes"] = json!(texts);
            shown
        });
        let claims = self.entries.iter().filter(|it| it.status == Status::Claim);
        let claims = claims.filter_map(|it| state.claim(it.id.parse().ok()?));
        fresh.chain(claims.map(|claim| exhibits::claim(state, claim))).collect()
    }

    fn action(&self, action: &Action) -> Value {
        let is_opened = |it: &&Entry| {
            let Reading { source, passage, .. } = &it.passage.reading;
            action.opened.iter().any(|page| (&page.source, page.passage) == (source, *passage))
        };
        let opened = self.entries.iter().filter(is_opened).map(|it| &it.id);
        lean(json!({
            "action": action.kind,
            "asked": action.asked,
            "name": action.calculation.as_ref().map(|it| &it.name),
            "refused": action.refused,
            "result": action.result,
            "see": Vec::from_iter(opened.filter(|id| !id.is_empty())),
        }))
    }

    /// Notes the judgments and the answers, and carries out the actions.
    pub fn take(&mut self, reply: Reply) {
        let Reply { findings, irrelevant, actions, answers } = reply;
        let mut has_judged = false;
        for at in Vec::from_iter(irrelevant.iter().filter_map(|id| self.place(id))) {
            has_judged |= !std::mem::replace(&mut self.entries[at].is_irrelevant, true);
        }
        for found in findings {
            let sub = self.sub(&found.subquestion).map(|sub| sub.id);
            let Some((at, sub)) = self.place(&found.passage).zip(sub) else { continue };
            let offers = self.entries[at].quotes.entry(sub).or_default();
            if offers.iter().all(|it| it.text != found.quote) && !found.quote.trim().is_empty() {
                offers.push(Offered { text: found.quote, stance: found.stance });
                has_judged = true;
            }
        }
        let has_answers = !answers.is_empty();
        for said in answers {
            if let Some(id) = self.sub(&said.subquestion).map(|sub| sub.id) {
                self.answers.insert(id, said);
            }
        }
        for id in Vec::from_iter(self.subs.iter().map(|sub| sub.id)) {
            self.inquiry(id);
        }
        let before = self.actions.len();
        actions.iter().take(MAX_ACTIONS).for_each(|asked| self.act(asked));
        // A calculation needs a further turn only to be used in an answer, which a brief has not.
        let owes_answer = !has_answers && self.subs.iter().any(|it| it.topic.market.is_none());
        let is_news = |it: &Action| it.calculation.is_none() || owes_answer;
        let has_unread = self.entries.iter().any(|it| it.status < Status::Shown);
        self.is_due = self.actions[before..].iter().any(is_news)
            || has_unread && has_judged && !self.is_done();
    }

    /// Whether each subquestion has one answer, and the model has given it.
    fn is_done(&self) -> bool {
        self.subs.iter().all(|it| it.topic.form == Form::Fact && self.answers.contains_key(&it.id))
    }

    pub(super) fn inquiry(&mut self, subquestion: SubId) -> &mut Inquiry {
        self.inquiries.entry(subquestion).or_insert(Inquiry {
            round: self.round,
            subquestion,
            context: 0.0,
            answer: None,
            searches: Vec::new(),
            blocker: None,
            question: None,
        })
    }
}

fn passage(entry: &Entry) -> Value {
    let mut shown = exhibits::passage(&entry.passage.document, entry.passage.reading.passage);
    shown["id"] = json!(entry.id);
    shown["found_for"] = json!(entry.subquestions);
    lean(shown)
}

fn search(search: &Search) -> Value {
    lean(json!({
        "query": search.query.proposal.label(),
        "results": search.outcome.as_ref().map(|outcome| outcome.hits.len()),
        "failed": search.failure().is_some(),
        "skipped_as_a_repeat": search.query.repeats.is_some(),
    }))
}
