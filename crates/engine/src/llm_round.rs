//! What the team makes of a round. All is asked first and recorded afterwards, so that a run
//! that is killed here words the same prompts again and finds them answered.

use super::Run;
use super::coordinator::commanded;
use inquest_analysis::Draft;
use inquest_analysis::citation_check::Offer;
use inquest_analysis::llm::Team;
use inquest_analysis::llm::interview::{self, Outlook, Thought};
use inquest_analysis::llm::planning::{self, Action, Ruling, Rulings, Survey};
use inquest_analysis::llm::writing::Text;
use inquest_common::error::Result;
use inquest_core::record::*;
use inquest_core::state::{Branch, State};
use serde_json::json;
use std::collections::BTreeMap;

#[derive(Default)]
pub struct RoundReview {
    notes: Vec<Note>,
    struck: Vec<RejectedSentence>,
    pub outlooks: BTreeMap<SubId, Outlook>,
    /// Each with a person's answer, if it asked for one and got it.
    rulings: Vec<(Ruling, Option<String>)>,
    perspectives: Vec<Draft>,
}

/// The delegates that have a turn left.
fn speakers(state: &State) -> impl Iterator<Item = (&Subquestion, &Branch)> {
    commanded(state).filter(|(_, branch)| branch.turns.len() < state.policy.team.turns)
}

impl Run {
    pub(super) async fn confer(&mut self) -> Result<RoundReview> {
        let mut conference = RoundReview::default();
        let Some(team) = self.team().filter(|_| !self.state().policy.review.screen) else {
            return Ok(conference);
        };
        self.hear_experts(&mut conference).await?;
        conference.outlooks = self.hear_delegates(&team, &conference.notes).await?;
        conference.rulings = self.hear_lead(&conference.outlooks).await?;
        let state = self.state();
        let is_plain = state.graph.get(SubId::ROOT).is_some_and(|it| it.topic.form == Form::Fact);
        let is_due = state.policy.team.perspectives > 0
            && !state.calls.tasks_done.contains(planning::PERSPECTIVES);
        if is_due && !is_plain && !state.claims.is_empty() {
            let survey =
                self.consult::<Survey>(vec![planning::survey(state)]).await?.pop().flatten();
            conference.perspectives = survey.map(|it| it.drafts(self.state())).unwrap_or_default();
        }
        Ok(conference)
    }

    async fn hear_experts(&mut self, conference: &mut RoundReview) -> Result<()> {
        let state = self.state();
        let has_news = |branch| state.claims_of(branch).iter().any(|it| it.round == state.round);
        let (asked, jobs): (Vec<_>, Vec<_>) = speakers(state)
            .filter(|(_, branch)| has_news(branch))
            .map(|(sub, branch)| {
                let question = interview::open_question(sub, branch).to_string();
                ((sub.id, question), interview::expert(state, sub, branch))
            })
            .unzip();
        let replies = self.consult::<Text>(jobs).await?;
        let gate = self.gate();
        for ((subquestion, question), reply) in asked.into_iter().zip(replies) {
            let Some(offers) = reply.map(|it| Vec::from_iter(it.offers().map(|it| it.1))) else {
                continue;
            };
            let mut answer = Vec::new();
            for (offer, checked) in offers.iter().zip(self.pass(&gate, offers.clone()).await?) {
                match checked {
                    Ok(sentence) => answer.push(sentence),
                    Err(reason) => conference.struck.push(struck("expert", offer, reason, false)),
                }
            }
            let id = NoteId(self.state().notes.len() + conference.notes.len() + 1);
            conference.notes.push(Note {
                id,
                round: self.state().round,
                subquestion,
                question,
                answer,
            });
        }
        Ok(())
    }

    /// A delegate that asks for notes from the registry is asked once more, with them in full.
    async fn hear_delegates(
        &mut self,
        team: &Team,
        notes: &[Note],
    ) -> Result<BTreeMap<SubId, Outlook>> {
        let mut outlooks = BTreeMap::new();
        let mut open: BTreeMap<_, _> =
            speakers(self.state()).map(|it| (it.0.id, Vec::new())).collect();
        while !open.is_empty() {
            let (state, fetched) = (self.state(), std::mem::take(&mut open));
            let turns = speakers(state).filter_map(|it| {
                let (job, turn) =
                    interview::reflect(state, team, it, notes, fetched.get(&it.0.id)?);
                Some((job, (it.0.id, turn)))
            });
            let (jobs, turns): (Vec<_>, Vec<_>) = turns.unzip();
            for ((id, turn), thought) in turns.into_iter().zip(self.consult::<Thought>(jobs).await?)
            {
                let Some(thought) = thought else { continue };
                let wanted = thought.fetches(&turn);
                if !wanted.is_empty() && !outlooks.contains_key(&id) {
                    open.insert(id, wanted);
                }
                outlooks.insert(id, thought.tame(self.state(), turn));
            }
        }
        Ok(outlooks)
    }

    async fn hear_lead(
        &mut self,
        outlooks: &BTreeMap<SubId, Outlook>,
    ) -> Result<Vec<(Ruling, Option<String>)>> {
        let raised =
            outlooks.iter().filter(|(_, it)| it.blocker.is_some() || it.question.is_some());
        let (askers, raised): (Vec<SubId>, Vec<_>) = raised
            .map(|(id, it)| {
                (id, json!({ "subquestion": id, "blocker": it.blocker, "question": it.question }))
            })
            .unzip();
        if askers.is_empty() {
            return Ok(Vec::new());
        }
        let job = planning::rescope(self.state(), raised, self.progress.is_interactive());
        let reply = self.consult::<Rulings>(vec![job]).await?.pop().flatten();
        let mut rulings = Vec::new();
        for ruling in reply.map(|it| it.tame(self.state(), &askers)).unwrap_or_default() {
            let answer = match ruling.action {
                Action::AskPerson => self.inquire(ruling.text.clone()).await,
                _ => None,
            };
            rulings.push((ruling, answer));
        }
        Ok(rulings)
    }

    async fn inquire(&mut self, question: String) -> Option<String> {
        let answer = self.ask_person(move |person| person.inquire(&question)).await.flatten();
        answer.map(|it| inquest_common::text::one_line(&it)).filter(|it| !it.is_empty())
    }

    pub(super) fn take_notes(&mut self, conference: &mut RoundReview) -> Result<()> {
        conference
            .struck
            .drain(..)
            .try_for_each(|it| self.journal.record(Event::RejectedSentence(it)))?;
        conference.notes.drain(..).try_for_each(|note| self.journal.record(Event::Note(note)))
    }

    /// Acts on the lead's rulings and perspectives.
    pub(super) fn carry_out(&mut self, conference: RoundReview) -> Result<()> {
        for (Ruling { subquestion, action, text, mut searches }, answer) in conference.rulings {
            let asked = self.state().subquestions().map(|(sub, _)| &sub.topic);
            let added = planning::new_question(&text, asked).filter(|_| action == Action::Add);
            let instructions = match (action, added) {
                (_, Some(question)) => {
                    let topic = Topic::new(&question, Role::Perspective, Form::Open);
                    let draft = Draft {
                        searches: std::mem::take(&mut searches),
                        ..Draft::new(topic, None)
                    };
                    self.add_drafts(vec![draft], Some(subquestion))?;
                    format!("Another delegate takes up: {question}")
                }
                (Action::AskPerson, _) => self.record_answer(text, answer, &mut searches)?,
                _ => text,
            };
            let command = Body::Command(Command::new(instructions, RULING));
            self.send(Party::Coordinator, Party::Delegate(subquestion), command)?;
            searches.iter().try_for_each(|proposal| self.propose(subquestion, proposal))?;
        }
        self.add_drafts(conference.perspectives, Some(SubId::ROOT))
    }

    /// Returns what the delegate is told.
    fn record_answer(
        &mut self,
        question: String,
        answer: Option<String>,
        searches: &mut Vec<Proposal>,
    ) -> Result<String> {
        let asked = Body::Question(Question { text: question.clone(), proposes: None });
        self.send(Party::Coordinator, Party::Person, asked)?;
        let Some(answer) = answer else {
            return Ok("Nobody answered. Take the most usual reading of the request.".into());
        };
        let told = format!("Asked “{question}”, the author said: {answer}");
        self.send(Party::Person, Party::Coordinator, Body::Command(Command::new(&told, RULING)))?;
        let limit = self.state().policy.search.results;
        searches.push(Proposal::new(
            Purpose::Person,
            answer,
            "a person's answer to the lead",
            limit,
        ));
        Ok(told)
    }
}

pub(super) fn struck(
    task: &str,
    offer: &Offer,
    reason: String,
    repaired: bool,
) -> RejectedSentence {
    RejectedSentence {
        task: task.into(),
        text: offer.text.clone(),
        cites: offer.cites.clone(),
        reason,
        repaired,
    }
}
