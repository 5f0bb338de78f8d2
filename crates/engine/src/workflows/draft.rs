//! Checks a draft. Each factual sentence is a subquestion, whose answer is its verdict.

use super::interface::Workflow;
use super::search::Search;
use crate::context::Context;
use crate::steps::answer::{evidence, is_frozen, record, record_reading};
use crate::steps::command::reserved_searches;
use crate::steps::{filings, reflect, routing};
use async_trait::async_trait;
use inquest_analysis::Mind;
use inquest_analysis::answer::{Candidate, Cite, Evidence, Outcome};
use inquest_analysis::draft::{self, DraftJudge};
use inquest_common::error::{Error, Result};
use inquest_common::progress::Progress;
use inquest_common::text::count;
use inquest_core::policy::Policy;
use inquest_core::record::*;
use inquest_core::state::{Phase, State};
use std::collections::VecDeque;
use std::sync::Arc;
use tokio::task::JoinHandle;

pub struct Draft;

#[async_trait(?Send)]
impl Workflow for Draft {
    /// A draft is private, so it never goes to the services that a question gets by default.
    fn check_sources(&self, inputs: &Inputs, has_custom_providers: bool) -> Result<()> {
        let Inputs { corpus, sources, urls, .. } = inputs;
        if !has_custom_providers && [corpus, sources, urls].iter().all(|it| it.is_empty()) {
            return Err(Error::new(
                "there is nothing to check the draft against",
                "Name a corpus, a source or a page.",
            ));
        }
        Ok(())
    }

    fn open_mind(&self, inputs: &Inputs, policy: &Policy, progress: Arc<dyn Progress>) -> Mind {
        let mind = Mind::open(&inputs.mind, policy, progress);
        Mind { judge: Arc::new(DraftJudge { inner: mind.judge, inputs: inputs.clone() }), ..mind }
    }

    async fn plan(&self, cx: &mut Context) -> Result<()> {
        self.plan_by_rules(cx)
    }

    fn plan_by_rules(&self, cx: &mut Context) -> Result<()> {
        cx.begin(StepKind::Plan, 0)?;
        let mut topic = Topic::new(&cx.state().start.question, Role::Heading, Form::Open);
        topic.question = Some(Question::default());
        let root = Subquestion { id: SubId::ROOT, topic, part_of: None, depends_on: Vec::new() };
        cx.journal.record(Event::Subquestion(root))?;
        let sentences = Vec::from_iter(cx.state().draft_sentences().map(|it| (it.0, it.1.clone())));
        sentences.iter().try_for_each(|(id, sentence)| add_sentence(cx, *id, sentence))
    }

    fn add_question(&self, cx: &mut Context, _text: &str) -> Result<()> {
        cx.notice("A subquestion was not added: only the draft's sentences are checked.".into())
    }

    async fn read(&self, cx: &mut Context) -> Result<()> {
        Search.read(cx).await
    }

    async fn answer(&self, cx: &mut Context) -> Result<()> {
        let mut waiting = VecDeque::from(if is_frozen(cx) { Vec::new() } else { due(cx.state()) });
        let at_once = std::thread::available_parallelism().map_or(1, usize::from);
        let mut checking = VecDeque::new();
        loop {
            cx.journal.catch_up()?;
            while checking.len() < at_once && !cx.must_halt() {
                let Some((id, sentence)) = waiting.pop_front() else { break };
                let Some(evidence) = evidence(cx, id)? else { continue };
                checking.push_back((id, check(cx, evidence, sentence)?));
            }
            // In the draft's order, so that claims get the same ids each time.
            let Some((id, task)) = checking.pop_front() else { break };
            let left = count(waiting.len() + checking.len() + 1, "sentence");
            cx.progress.working(&format!("Round {}: {left} to check", cx.state().round));
            record_reading(cx, id, task.await)?;
            cx.journal.commit()?;
        }
        let whole = summary(cx.state());
        record(cx, SubId::ROOT, whole)
    }

    /// Only a search that failed is made again.
    async fn reflect(&self, cx: &mut Context) -> Result<()> {
        let failed = reserved_searches(cx.state()).filter_map(|search| {
            let cause = search.failure()?.message.clone();
            Some(Blocker { failed: vec![search.query.id], cause })
        });
        Vec::from_iter(failed).iter().try_for_each(|it| routing::retry_failed(cx, it))?;
        reflect::collect_finished(cx)
    }
}

/// Its searches hold only the draft's own words, and are all planned before any source is read.
fn add_sentence(cx: &mut Context, id: SubId, sentence: &DraftSentence) -> Result<()> {
    let said = sentence.statements.join(" ");
    let around = sentence.follows.iter().chain(sentence.headings.iter().rev());
    // "Revenue rose" is of the company that the text around it names.
    let named = around.map(|text| (text, filings::mentions(cx, text))).find(|it| !it.1.is_empty());
    let company = named
        .filter(|it| it.1.len() == 1 && filings::mentions(cx, &said).is_empty())
        .map(|(text, mentions)| mentions[0].span.of(text).to_string());
    let question = Question {
        kind: AnswerKind::Verdict,
        operation: Operation::Test,
        subjects: Vec::from_iter(company.clone()),
        period: sentence.period.clone(),
        ..Question::default()
    };
    let topic = Topic {
        ask: company.as_ref().map_or(said.clone(), |it| format!("{it}: {said}")),
        question: Some(question),
        ..Topic::new(&sentence.text, Role::Part, Form::Statement)
    };
    let sub = Subquestion { id, topic, part_of: Some(SubId::ROOT), depends_on: Vec::new() };
    cx.journal.record(Event::Subquestion(sub))?;
    let limit = cx.state().policy.search.results;
    for search in draft::searches(sentence, &company.unwrap_or_default(), limit) {
        routing::propose(cx, id, &search)?;
    }
    let urls = cx.state().start.inputs.urls.clone();
    urls.iter().try_for_each(|url| routing::propose_page(cx, id, url))
}

/// The sentences whose verdict may have changed.
fn due(state: &State) -> Vec<(SubId, DraftSentence)> {
    // A run that is resumed or steered at its end may have other settings or sources.
    let is_reconsidered = state.phase == Phase::Decide && !state.decisions.is_empty();
    let is_due = |sub: &Subquestion| {
        let Some(attempt) = state.attempt(sub.id) else { return state.awaits_answer(sub) };
        let command = state.branches.get(&sub.id).and_then(|it| it.command.as_ref());
        let has_news = command.is_some_and(|it| it.0 == state.round && attempt.round < it.0);
        let is_withdrawn = attempt.best.as_ref().is_some_and(|it| !state.upholds(it));
        !state.is_dropped(sub)
            && (has_news || is_withdrawn || is_reconsidered && attempt.best.is_none())
    };
    let due = state.draft_sentences().filter(|it| state.graph.get(it.0).is_some_and(is_due));
    let mut due = Vec::from_iter(due.map(|(id, sentence)| (id, sentence.clone())));
    due.sort_by_key(|it| state.attempt(it.0).is_some());
    due
}

fn check(
    cx: &mut Context,
    mut evidence: Evidence,
    sentence: DraftSentence,
) -> Result<JoinHandle<Result<Outcome, Failure>>> {
    let inputs = &cx.state().start.inputs;
    let own = evidence.passages.extract_if(.., |it| draft::is_draft(inputs, &it.passage.document));
    for meta in Vec::from_iter(own.map(|it| it.passage.document.meta.clone())) {
        let name = meta.file.unwrap_or(meta.key);
        cx.notice(format!(
            "{name} is the draft, or a version of it, so it was not used as evidence."
        ))?;
    }
    let models = cx.resources.mind.models.clone();
    Ok(tokio::task::spawn_blocking(move || {
        let models = models.as_deref();
        let outcome = draft::check(models, &evidence, &sentence);
        let failure = outcome.as_ref().err().or_else(|| models?.entailer().err());
        let notice = failure.map(|it| {
            format!("No model could check the sentences ({it}), so word rules did, which miss most rewording.")
        });
        let outcome = outcome.or_else(|_| draft::check(None, &evidence, &sentence))?;
        Ok(Outcome { notices: Vec::from_iter(notice), ..outcome })
    }))
}

/// The counts, resting on the claims of every verdict.
fn summary(state: &State) -> Outcome {
    let answers = Vec::from_iter(state.draft_sentences().filter_map(|it| state.answer(it.0)));
    let cites = answers.iter().flat_map(|it| &it.claims).copied().map(Cite::Claim);
    let confidence = answers.iter().map(|it| it.confidence).reduce(f64::min);
    let candidate = confidence.map(|confidence| {
        let answer =
            Answer { text: inquest_report::draft_counts(state), confidence, ..Answer::default() };
        Candidate { answer, ..Candidate::default() }.citing(cites)
    });
    Outcome {
        missing: Some("No sentence is supported or contradicted.".into()),
        ..candidate.into()
    }
}
