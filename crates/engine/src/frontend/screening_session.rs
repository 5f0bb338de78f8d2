//! Where a screener gets cards and gives answers. It keeps the run folded and appends each vote
//! itself, so it waits for no driver, and any number of sessions may be open at once.

use super::duplicates::{Choice, Duplicates};
use crate::context::journal::Journal;
use crate::steps::card;
use inquest_common::card::Card;
use inquest_common::error::{Error, Result};
use inquest_common::text::one_line;
use inquest_core::Workflow;
use inquest_core::record::*;
use inquest_core::state::{Phase, State};
use inquest_ledger::Ledger;
use jiff::{SignedDuration, Timestamp};

/// A card shows this much of a record: any abstract, or the opening of a longer text.
const SHOWN_BYTES: usize = 7000;
const MAX_REASON_BYTES: usize = 2000;

/// One answer, as a person gives it.
#[derive(Debug, Clone)]
pub struct VoteRequest {
    pub record: SourceId,
    pub stage: Stage,
    pub screener: String,
    /// Unset to take the earlier answer back.
    pub verdict: Option<Eligibility>,
    /// A listed reason may be followed by a colon and a note.
    pub reason: String,
    pub adjudicates: bool,
    /// Their earlier answer, or for an adjudicator the earlier ruling, as their page showed it.
    pub seen: Option<Eligibility>,
}

pub struct ScreeningSession {
    journal: Journal,
}

impl ScreeningSession {
    pub fn open(ledger: Ledger, run: &str) -> Result<Self> {
        Ok(Self { journal: Journal::open(ledger, run)? })
    }

    /// The run as it stood at the last call of any other method.
    pub fn state(&self) -> &State {
        &self.journal.state
    }

    pub fn catch_up(&mut self) -> Result<()> {
        self.journal.catch_up()
    }

    pub fn is_driven(&self) -> bool {
        self.journal.ledger.is_driven(&self.state().run)
    }

    pub fn check_review(&self) -> Result<()> {
        if self.state().workflow() == Workflow::Review {
            return Ok(());
        }
        let cause = format!("run {} is not a review", self.state().short_id());
        Err(Error::new(cause, "Name another run, or start one with the review policy."))
    }

    /// A screener's name as the review spells it.
    pub fn screener(&self, given: &str) -> Result<String> {
        let (names, given) = (self.state().screeners(), one_line(given));
        let own = names.iter().find(|it| it.to_lowercase() == given.to_lowercase());
        let (cause, next) = match (own, names.as_slice()) {
            (Some(name), _) => return Ok(name.to_string()),
            (None, [only]) if given.is_empty() => return Ok(only.to_string()),
            (None, [""]) => (
                format!("this review names no screeners, so `{given}` is not one"),
                "Leave the name out, or name them in the setting review.screeners.".into(),
            ),
            _ if given.is_empty() => (
                "this review has several screeners".into(),
                format!("Say who you are: {}.", names.join(", ")),
            ),
            _ => (
                format!("`{given}` is not a screener of this review"),
                format!("Its screeners are: {}.", names.join(", ")),
            ),
        };
        Err(Error::new(cause, next))
    }

    /// `None` if no drawn record waits for this screener.
    pub fn next_card(&mut self, stage: Stage, screener: &str) -> Result<Option<Card>> {
        self.catch_up()?;
        let (state, screener) = (self.state(), self.screener(screener)?);
        if stage == Stage::Abstract && (!state.is_screened_by_people() || state.halt.is_some()) {
            return Ok(None);
        }
        let next = state.cards_for(stage, &screener).first().copied().cloned();
        next.map(|record| self.card(stage, &screener, &record)).transpose()
    }

    pub fn card_for(&mut self, stage: Stage, screener: &str, record: &SourceId) -> Result<Card> {
        self.catch_up()?;
        self.card(stage, &self.screener(screener)?, &self.work(stage, record)?)
    }

    /// Whether a driver would now rank the records or write the report, and not wait for people.
    pub fn has_work_for_driver(&self) -> bool {
        let state = self.state();
        let is_held =
            || state.must_settle_before(&inquest_core::stop::decide(state, &state.policy));
        !state.paused
            && match state.phase {
                Phase::Done => false,
                _ if state.halt.is_some() => true,
                Phase::Read => !state.awaits_answers(),
                Phase::Decide => !state.awaits_answers() && !is_held(),
                _ => true,
            }
    }

    /// The answer is in the ledger when this returns.
    pub fn vote(&mut self, ballot: &VoteRequest) -> Result<()> {
        self.append(|session| Ok(vec![Event::Vote(session.checked(ballot)?)]))
    }

    /// Records that two records are one work, or two.
    pub fn deduplicate(&mut self, choice: &Choice) -> Result<()> {
        self.check_review()?;
        if self.state().is_first_look() {
            let cause = format!("run {} is a program's first look", self.state().short_id());
            return Err(Error::new(
                cause,
                "Settle duplicates in a review that you screen yourself.",
            ));
        }
        if !self.state().is_screened_by_people() && self.is_driven() {
            return Err(Error::new(
                "the labels are still being read",
                "Try again once the review has stopped.",
            ));
        }
        self.append_with_texts(|session| {
            let duplicates = Duplicates::open(&session.journal.ledger, session.state())?;
            let last = session.state().duplicates.decisions().pop();
            duplicates.events(duplicates.check(choice, later_than(last.map(|it| &*it.at)))?)
        })
    }

    /// Has the driver end, wherever it runs.
    pub fn pause(&mut self, reason: &str) -> Result<()> {
        self.append(|session| {
            let is_going = !session.state().paused && session.state().phase != Phase::Done;
            Ok(Vec::from_iter(is_going.then(|| Event::Pause(Pause { reason: reason.into() }))))
        })
    }

    fn append(&mut self, make: impl Fn(&Self) -> Result<Vec<Event>>) -> Result<()> {
        self.append_with_texts(|session| Ok((make(session)?, Vec::new())))
    }

    /// Makes the events again if anything was appended while they were being made.
    fn append_with_texts(
        &mut self,
        make: impl Fn(&Self) -> Result<(Vec<Event>, Vec<String>)>,
    ) -> Result<()> {
        loop {
            self.catch_up()?;
            let (events, texts) = make(self)?;
            if events.is_empty() || self.journal.commit_if_current(events, &texts)? {
                break;
            }
        }
        // A driver does it when it ends. A copy of the file must have every answer.
        if self.is_driven() { Ok(()) } else { self.journal.ledger.checkpoint() }
    }

    /// The record that stands for this one, if it can be answered at this stage.
    fn work(&self, stage: Stage, record: &SourceId) -> Result<SourceId> {
        self.check_review()?;
        let state = self.state();
        let work = state.canonical(record);
        let Some(source) = state.sources.get(work).filter(|_| state.is_drawn(work)) else {
            let cause = format!("the review has not drawn a record `{}`", one_line(&record.0));
            return Err(Error::new(cause, "Only a record that has come up can be answered."));
        };
        let title = source.label();
        if let Some(reason) = state.excluded.get(work) {
            let cause = format!("“{title}” was left out of the run: {reason}");
            return Err(Error::new(cause, "It takes no answer. Go on to the next record."));
        }
        let has_passed =
            || state.resolution(Stage::Abstract, work).verdict().is_some_and(|it| it.passes());
        if stage == Stage::FullText && !has_passed() {
            let cause = format!("“{title}” has not passed the screening of titles and abstracts");
            return Err(Error::new(cause, "Settle it there first."));
        }
        Ok(work.clone())
    }

    fn checked(&self, ballot: &VoteRequest) -> Result<Vote> {
        let &VoteRequest { stage, verdict, adjudicates, seen, .. } = ballot;
        let (state, source) = (self.state(), self.work(stage, &ballot.record)?);
        let title = state.sources.get(&source).map_or("", Source::label);
        let is_team = !state.policy.review.screeners.is_empty();
        let screener = match adjudicates {
            true => self.screener(&ballot.screener).unwrap_or_else(|_| one_line(&ballot.screener)),
            false => self.screener(&ballot.screener)?,
        };
        let earlier = match (adjudicates, is_team) {
            (true, true) => state.adjudication(stage, &source),
            (_, false) => state.vote_of(stage, &source, ""),
            _ => state.vote_of(stage, &source, &screener),
        };
        let own = earlier.and_then(|it| it.verdict);
        // With no answer of their own, they may have been shown where the record stands.
        let is_current = seen == own
            || own.is_none()
                && (adjudicates || !is_team)
                && seen == state.resolution(stage, &source).verdict();
        if !is_current {
            let now = own.map_or("taken back".into(), |it| format!("“{}”", name_of(it)));
            return Err(Error::new(
                format!("this answer was not saved: the answer for “{title}” is now {now}"),
                "It was changed in another tab or window. Open the record again to change it.",
            ));
        }
        if verdict.is_none() && own.is_none() {
            let cause = format!("there is no answer for “{title}” to take back");
            return Err(Error::new(cause, "Only your own answer can be taken back."));
        }
        let reason = if verdict.is_some() { one_line(&ballot.reason) } else { String::new() };
        if reason.len() > MAX_REASON_BYTES {
            let cause = format!("the reason is longer than {MAX_REASON_BYTES} bytes");
            return Err(Error::new(cause, "Say it in a few words."));
        }
        // The same answer, given again with no reason, keeps the one that it had.
        let kept = earlier.filter(|it| it.verdict == verdict && reason.is_empty());
        let (reason, note) = match kept {
            Some(it) => (it.reason.clone(), it.note.clone()),
            None => reason_and_note(&state.policy.review.reasons, &reason),
        };
        if stage == Stage::FullText && verdict == Some(Eligibility::Exclude) && reason.is_empty() {
            let cause = "a full text cannot be excluded without a reason";
            return Err(Error::new(cause, "Pick one of the review's reasons, or type your own."));
        }
        let at = later_than(state.cast(stage, &source).last().map(|it| &*it.at));
        Ok(Vote { source, stage, screener, verdict, reason, note, adjudicates, at })
    }

    fn card(&mut self, stage: Stage, screener: &str, record: &SourceId) -> Result<Card> {
        let document = self.journal.document(record)?;
        let full_text = self.state().full_text(record).filter(|_| stage == Stage::FullText);
        let full_text =
            full_text.map(|it| it.id.clone()).map(|it| self.journal.document(&it)).transpose()?;
        let state = self.state();
        let (review, answered) = (&state.policy.review, state.answered(stage, screener));
        let own = state.vote_of(stage, record, screener);
        let place = own.and_then(|_| answered.iter().rposition(|it| it == record));
        // The bound on recall moves with every screener's answers.
        let is_alone = stage == Stage::Abstract && review.screeners.len() < 2;
        let recall = state.decisions.last().filter(|_| is_alone);
        let recall = recall.and_then(|it| inquest_core::stop::recall(state, it));
        let passage = Span::new(0, document.text.floor_char_boundary(SHOWN_BYTES));
        let known = if is_alone { state.known() } else { Default::default() };
        let known =
            Vec::from_iter(known.into_iter().filter(|it| !state.has_answered(stage, it, screener)));
        Ok(Card {
            reasons: review.reasons.clone(),
            criterion_passages: full_text
                .map(|it| card::criterion_passages(state, &it))
                .unwrap_or_default(),
            judged: answered.len() + known.len(),
            included: state.passed_by(stage, screener) + known.len(),
            pool: Some(match stage {
                Stage::Abstract => state.read.len() + state.unscreened(),
                Stage::FullText => state.sought().len(),
            }),
            recall: recall.map(|it| (it.low, state.policy.stop.recall.target)),
            earlier: own.and_then(|it| it.verdict),
            reason: own.map(Vote::explanation).unwrap_or_default(),
            previous: answered[..place.unwrap_or(answered.len())].last().map(|it| it.0.clone()),
            ..card::of_record(state, record, &document, passage)
        })
    }
}

/// The listed reason that a text begins with and what follows its colon, or else just the text.
fn reason_and_note(listed: &[String], text: &str) -> (String, String) {
    let splits = text.rmatch_indices(':').map(|(at, _)| (&text[..at], &text[at + 1..]));
    let found = [(text, "")].into_iter().chain(splits).find_map(|(head, note)| {
        let reason = listed.iter().find(|it| it.to_lowercase() == head.trim().to_lowercase())?;
        Some((reason.clone(), note.trim().into()))
    });
    found.unwrap_or_else(|| (text.into(), String::new()))
}

/// The time now, unless the last vote came from a machine whose clock is ahead.
fn later_than(last: Option<&str>) -> String {
    let last = last.and_then(|it| it.parse::<Timestamp>().ok());
    let next = last.and_then(|it| it.checked_add(SignedDuration::from_micros(1)).ok());
    format!("{:.6}", Timestamp::now().max(next.unwrap_or(Timestamp::MIN)))
}
