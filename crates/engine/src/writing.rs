//! The team writes: an outline, the sections, and for each sentence a check and one repair.

use super::Run;
use crate::llm_round::struck;
use inquest_analysis::citation_check::{Gate, Offer};
use inquest_analysis::llm::revising::{self, Problems, Repairs};
use inquest_analysis::llm::writing::{self, Outline, Text};
use inquest_analysis::llm::{Team, chapters};
use inquest_common::error::{Error, Result};
use inquest_core::record::*;
use std::collections::HashSet;
use std::sync::Arc;

/// The outline is made only if it leaves this much of the report's share for the text.
const TEXT_SHARE: f64 = 0.75;

/// A sentence, or why it failed.
type Checked = std::result::Result<Sentence, String>;

/// Where a sentence stands. The answer is in no section.
#[derive(Clone, Copy, PartialEq)]
struct Spot {
    section: Option<usize>,
    call: usize,
    paragraph: usize,
}

impl Run {
    /// Records the prose for the next report, or why there is none.
    pub(super) async fn write(&mut self) -> Result<()> {
        let state = self.state();
        let is_wanted = state.policy.has_model() && !state.policy.review.screen;
        if !is_wanted || state.prose.is_some() || !state.has_direct_evidence() {
            return Ok(());
        }
        let mut prose = match self.team().filter(|_| state.halt.is_none()) {
            Some(team) => self.draft_prose(&team).await?,
            None => Prose::default(),
        };
        if prose.trouble.is_some() || prose.sentences().next().is_none() {
            prose.trouble = Some(self.why_unwritten(&prose));
        }
        self.journal.record(Event::Prose(prose))
    }

    fn why_unwritten(&self, prose: &Prose) -> String {
        let state = self.state();
        match (&state.calls.failure, &prose.trouble) {
            (Some(failure), _) => format!("the model failed ({failure})"),
            _ if self.must_halt() => "the run was stopped".into(),
            (_, Some(trouble)) => trouble.clone(),
            _ if prose.left_out > 0 => "none of the model's sentences passed the checks".into(),
            _ => "the model gave no usable text".into(),
        }
    }

    async fn draft_prose(&mut self, team: &Team) -> Result<Prose> {
        let (gate, kept) = (self.gate(), self.state().policy.llm.report_share * TEXT_SHARE);
        // A market brief takes its sections from the request, and needs no outline.
        let is_brief = self.state().market_scope().is_some();
        let jobs = Vec::from_iter((!is_brief).then(|| writing::outline(self.state())));
        let outline = self.consult_keeping::<Outline>(kept, jobs).await?;
        let state = self.state();
        let briefs = match is_brief {
            true => chapters::briefs(state),
            false => writing::briefs(state, &gate, outline.into_iter().flatten().next()),
        };
        let (mut sections, mut jobs) = (vec![None], vec![writing::answer(state, &briefs)]);
        for (at, brief) in briefs.iter().enumerate() {
            jobs.extend(writing::section(state, team, &briefs, brief));
            sections.resize(jobs.len(), Some(at));
        }
        let texts = self.consult_keeping::<Text>(0.0, jobs).await?;
        let is_short = self.state().calls.shortfall.is_some_and(|it| !self.can_afford(it, 0.0));
        let trouble = texts.iter().any(Option::is_none).then(|| match is_short {
            true => "the budget for tokens or dollars ran out".to_string(),
            false => "the model's replies could not be used".into(),
        });
        let (mut spots, mut offers) = (Vec::new(), Vec::new());
        for (call, (section, text)) in sections.into_iter().zip(texts).enumerate() {
            for (paragraph, offer) in text.into_iter().flat_map(Text::offers) {
                spots.push(Spot { section, call, paragraph });
                offers.push(offer);
            }
        }
        let (sentences, struck) = self.vet_and_repair(team, &gate, offers).await?;
        let entailed = !sentences.is_empty() && self.off_thread(move || gate.entails()).await?;
        let left_out = sentences.iter().filter(|it| it.is_none()).count();
        struck.into_iter().try_for_each(|it| self.journal.record(Event::RejectedSentence(it)))?;
        let headings = briefs.into_iter().map(|brief| brief.heading);
        let mut prose =
            Prose { entailed, left_out, trouble, ..arrange(headings, spots, sentences) };
        if is_brief {
            chapters::trim(&mut prose, self.state().policy.team.words);
        }
        Ok(prose)
    }

    async fn vet_and_repair(
        &mut self,
        team: &Team,
        gate: &Arc<Gate>,
        offers: Vec<Offer>,
    ) -> Result<(Vec<Option<Sentence>>, Vec<RejectedSentence>)> {
        let checked = self.vet(team, gate, offers.clone()).await?;
        let failed = checked.iter().zip(&offers).enumerate();
        let failed: Vec<_> = failed
            .filter_map(|(at, (it, offer))| Some((at, offer, it.as_ref().err()?.as_str())))
            .collect();
        let jobs = revising::repair(self.state(), team, &failed);
        let replies = self.consult_keeping::<Repairs>(0.0, jobs).await?;
        let repair = |&(at, offer, _): &(usize, &Offer, &str)| {
            Some((at, replies.iter().flatten().find_map(|it| it.of(at, offer.kind))?))
        };
        let (places, repairs): (Vec<_>, Vec<_>) = failed.iter().filter_map(repair).unzip();
        let mut sentences: Vec<_> = checked.iter().map(|it| it.clone().ok()).collect();
        let mut again = Vec::new();
        for ((at, offer), result) in
            places.into_iter().zip(&repairs).zip(self.vet(team, gate, repairs.clone()).await?)
        {
            match result {
                Ok(sentence) => sentences[at] = Some(sentence),
                Err(reason) => again.push(struck("repair", offer, reason, false)),
            }
        }
        let first = failed.iter().map(|&(at, offer, reason)| {
            struck("write", offer, reason.into(), sentences[at].is_some())
        });
        let all = first.chain(again).collect();
        Ok((sentences, all))
    }

    /// The gate, then the fact checker, who can strike a sentence and never admit one.
    async fn vet(
        &mut self,
        team: &Team,
        gate: &Arc<Gate>,
        offers: Vec<Offer>,
    ) -> Result<Vec<Checked>> {
        self.progress.working("Checking the sentences against their quotes");
        let mut checked = self.pass(gate, offers).await?;
        let passed =
            checked.iter().enumerate().filter_map(|(at, it)| Some((at, it.as_ref().ok()?)));
        let jobs = revising::check(self.state(), team, &Vec::from_iter(passed));
        let replies = self.consult_keeping::<Problems>(0.0, jobs).await?;
        for (at, result) in checked.iter_mut().enumerate().filter(|(_, it)| it.is_ok()) {
            if let Some(problem) = replies.iter().flatten().find_map(|it| it.of(at)) {
                *result = Err(problem);
            }
        }
        Ok(checked)
    }

    pub(super) fn gate(&self) -> Arc<Gate> {
        Arc::new(Gate::new(self.state(), self.resources.mind.models.clone()))
    }

    pub(super) async fn pass(
        &mut self,
        gate: &Arc<Gate>,
        offers: Vec<Offer>,
    ) -> Result<Vec<Checked>> {
        let gate = gate.clone();
        self.off_thread(move || gate.check(&offers)).await
    }

    async fn off_thread<T: Send + 'static>(
        &mut self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        self.journal.commit()?;
        let broke =
            |error| Error::new(format!("a check failed to run: {error}"), "Please report this.");
        tokio::task::spawn_blocking(work).await.map_err(broke)
    }
}

/// Puts the sentences that passed in their places, none twice in the sections.
fn arrange(
    headings: impl Iterator<Item = String>,
    spots: Vec<Spot>,
    sentences: Vec<Option<Sentence>>,
) -> Prose {
    let sections = headings.map(|heading| Section { heading, paragraphs: Vec::new() }).collect();
    let mut prose = Prose { sections, ..Prose::default() };
    let (mut said, mut last) = (HashSet::new(), None);
    for (spot, sentence) in spots.into_iter().zip(sentences) {
        let is_new = |it: &Sentence| {
            said.insert((spot.section.is_some(), it.kind == SentenceKind::Advice, it.text.clone()))
        };
        let Some(sentence) = sentence.filter(is_new) else { continue };
        let Some(section) = spot.section.and_then(|at| prose.sections.get_mut(at)) else {
            prose.answer.push(sentence);
            continue;
        };
        match section.paragraphs.last_mut().filter(|_| last == Some(spot)) {
            Some(paragraph) => paragraph.push(sentence),
            None => section.paragraphs.push(vec![sentence]),
        }
        last = Some(spot);
    }
    prose.sections.retain(|section| !section.paragraphs.is_empty());
    prose
}
