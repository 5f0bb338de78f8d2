//! Plans a question in the words that will be searched for, and notes how they differ from
//! those that were typed.

use super::{filings, reports};
use crate::context::Context;
use inquest_analysis::companies::market::years_asked;
use inquest_analysis::{Conversation, Draft};
use inquest_common::regex;
use inquest_common::text::one_line;
use inquest_core::record::*;
use inquest_core::state::State;
use inquest_document::{names, words};
use inquest_search::corpus::{Corpus, Reworded};

/// `resolved` is the question that a follow-up stands for.
pub fn plan(cx: &Context, typed: &str, resolved: Option<&str>) -> Vec<Draft> {
    let (planner, policy) = (&cx.resources.mind.planner, &cx.state().policy);
    let whole = resolved.unwrap_or(typed);
    let mut as_typed = planner.plan(whole, policy);
    // A run that only gathers quotes has nowhere to record a change.
    let is_recorded = cx.state().graph.get(SubId::ROOT).is_none() || cx.state().seeks_answers();
    let understands = as_typed.first().is_some_and(|it| planner.understand(&it.topic).is_some());
    if !is_recorded || !understands {
        return as_typed;
    }
    let corpus = cx.resources.corpus.as_ref();
    // A ticker is neither a slip nor an abbreviation.
    let kept = Vec::from_iter(filings::mentions(cx, whole).iter().map(|it| it.span.of(whole)));
    let reworded = corpus.map_or(Reworded::unchanged(whole), |it| it.reword(whole, &kept));
    let is_brief = as_typed.first().is_some_and(|it| it.topic.market.is_some());
    let (mut drafts, reworded) = match figure(cx, whole, &reworded).filter(|_| !is_brief) {
        Some((draft, mended)) => (vec![draft], mended),
        None => (planner.plan(&punctuated(&reworded.text), policy), reworded),
    };
    if drafts.len() != as_typed.len() {
        as_typed.truncate(1);
    }
    for (draft, own) in drafts.iter_mut().zip(as_typed) {
        if matches!(own.topic.role, Role::Question | Role::Heading | Role::Part) {
            draft.topic.text = own.topic.text;
        }
    }
    // A side alone would be answered from studies that make some other comparison.
    let is_side = |it: &Draft| it.topic.role == Role::Side && it.topic.form == Form::Open;
    let has_names =
        names::find(whole, true).iter().any(|it| it.of(whole).contains(char::is_lowercase));
    if resolved.is_some() && !has_names && drafts.iter().skip(1).all(is_side) {
        drafts.truncate(1);
    }
    // Brackets are added last, so that they never decide how a question is split.
    for Draft { topic, .. } in drafts.iter_mut().filter(|it| it.topic.market.is_none()) {
        topic.ask = reworded.glossed(&topic.ask);
        if let Some(it) = topic.question.as_mut().and_then(|it| it.pico.as_mut()) {
            for slot in
                [&mut it.population, &mut it.intervention, &mut it.comparator, &mut it.outcome]
            {
                *slot = reworded.glossed(slot);
            }
        }
    }
    for Draft { topic, .. } in drafts.iter_mut().filter(|it| it.topic.market.is_some()) {
        // A brief's series starts where "the last five years" do.
        let today = cx.state().start.today.get(..4).and_then(|it| it.parse().ok());
        let years =
            today.filter(|_| topic.form == Form::Trend).and_then(|it| years_asked(whole, it));
        if let Some(years) = years {
            topic.ask = format!("{} since {}?", topic.ask.trim_end_matches('?'), years.start());
        }
    }
    let context = resolved.map(|read_as| Rewording {
        typed: one_line(typed),
        read_as: read_as.into(),
        reason: RewordingReason::Context,
    });
    if let Some(Draft { topic, .. }) = drafts.first_mut() {
        topic.text = context.as_ref().map_or(&topic.text, |it| &it.typed).clone();
        let rewordings = context.into_iter().chain(reworded.rewordings).collect();
        let question = topic.question.take().or_else(|| planner.understand(topic));
        topic.question = question.map(|it| Question { rewordings, ..it });
    }
    drafts
}

/// The plan of a question about figures in the user's filings or the SEC's. Only its spelling is mended,
/// since the measures have abbreviations of their own.
fn figure(cx: &Context, typed: &str, reworded: &Reworded) -> Option<(Draft, Reworded)> {
    let expected = reports::expected(cx, typed);
    let mut filings = cx.resources.filings();
    filings.extend(&expected);
    let mut mended = Reworded::unchanged(typed);
    for slip in reworded.rewordings.iter().filter(|it| it.reason == RewordingReason::Spelling) {
        mended.text = mended.text.replace(&slip.typed, &slip.read_as);
        mended.rewordings.push(slip.clone());
    }
    let is_most = cx.state().setup.works().is_some_and(|works| works < 2 * filings.len());
    let draft = inquest_analysis::plan_figure(&mended.text, &filings, is_most, &cx.state().policy)?;
    Some((draft, mended))
}

/// The models were trained on questions with a capital and a question mark.
fn punctuated(text: &str) -> String {
    let asks = regex!(
        r"^(?:[Ww]h(?:o|om|ose|at|ich|en|ere|y)|[Hh]ow|[Dd](?:o|oes|id)|[Ii]s|[Aa]re|[Ww]as|[Ww]ere|[Cc]an|[Cc]ould|[Ss]hould|[Hh]a(?:s|ve))[ '’]"
    );
    let is_open = text.ends_with(char::is_alphanumeric) && !text.contains(['?', '\n']);
    match asks.is_match(text) {
        true => words::capital(text) + if is_open { "?" } else { "" },
        false => text.into(),
    }
}

/// The question that `text` stands for after the run in `earlier`, unless it stands alone.
pub fn resolve(text: &str, earlier: &State, corpus: Option<&Corpus>) -> Option<String> {
    let [text, question] = [text, earlier.start.asked()]
        .map(|it| corpus.map_or(it.into(), |corpus| corpus.recase(it)));
    let answer = earlier.answer(SubId::ROOT).filter(|it| it.kind == AnswerKind::Span);
    let frequency = |phrase: &str| corpus.map_or(0, |it| it.frequency(phrase));
    let answer = answer.map(|it| it.text.as_str());
    inquest_analysis::resolve(
        &text,
        &Conversation { question: &question, answer, frequency: &frequency },
    )
}
