//! Scores passages. No single signal has a threshold that works for every question, so
//! several are weighed together, and names and periods are checked by rule.

use super::overlap::jaccard;
use super::view::View;
use super::weights::{odds, probability, rounded, signals};
use crate::Batch;
use crate::question::{Need, ParsedQuestion};
use inquest_core::record::{Form, Purpose, Role, Signals, Verdict};
use inquest_document::{names, periods, words};

/// What is left of a score when a check fails: too little to be relevant.
const FAILED_CHECK: f64 = 0.4;

/// A verdict for each of the batch's passages. `views` also holds the earlier ones, after them.
pub fn judge(batch: &Batch, ask: &ParsedQuestion, views: &[View]) -> Vec<Verdict> {
    let strength = |view: &View| {
        view.rerank.unwrap_or(0.0) / 10.0 + view.ask.coverage(&view.seen) + named(view)
    };
    let direct = || views.iter().filter(|view| view.passage.lead.is_none());
    // Reversed, so that the first of equals wins.
    let best = direct().rev().max_by(|a, b| strength(a).total_cmp(&strength(b)));
    let best_rerank = direct().filter_map(|view| view.rerank).fold(f64::MIN, f64::max);
    let verdict = |view: &View| {
        let mind = view.mind();
        if let Some(lead) = view.passage.lead.as_ref().filter(|_| misses_lead(view)) {
            let reason = format!("says nothing new of {}", lead.name);
            return Verdict { reason, judge: mind.into(), ..Verdict::default() };
        }
        let mut all = common(view);
        let model = if view.passage.lead.is_some() {
            all.extend(of_lead(view, ask, batch));
            "lead"
        } else {
            all.extend(signals([(
                "behind",
                view.rerank.map_or(0.0, |own| (best_rerank - own) / 10.0),
            )]));
            if ask.form == Form::Fact {
                all.extend(of_fact(view, best.unwrap_or(view), batch));
            }
            if ask.form == Form::Fact { "fact" } else { "topic" }
        };
        let fault = fault(view).filter(|_| batch.policy.judge.checks);
        let score = rounded(
            probability(odds(mind, model, &all)) * if fault.is_some() { FAILED_CHECK } else { 1.0 },
        );
        let relevant = score >= batch.policy.judge.threshold;
        let reason = fault.unwrap_or_else(|| reason(view));
        Verdict { relevant, score, reason, judge: mind.into(), signals: all, ..Verdict::default() }
    };
    views[..batch.passages.len()].iter().map(verdict).collect()
}

/// How well a passage fits the topic, whether or not it is the one that a fact needs.
pub fn topical(view: &View) -> f64 {
    probability(odds(view.mind(), "topic", &common(view)))
}

fn common(view: &View) -> Signals {
    signals([
        ("rerank", view.rerank.unwrap_or(0.0) / 10.0),
        ("coverage", view.ask.coverage(&view.seen)),
        ("title_coverage", view.ask.coverage(&view.context)),
    ])
}

fn subject_terms(view: &View) -> Vec<String> {
    words::terms(names::without_note(view.subject()))
}

/// 1 if the question names the very thing that the document is about, less if only in part.
pub fn named(view: &View) -> f64 {
    let subject = subject_terms(view);
    let names = view
        .ask
        .names
        .iter()
        .map(|name| words::terms(names::without_note(name.of(&view.ask.text))));
    let in_question = words::find_phrase(&words::terms(&view.ask.text), &subject).is_some();
    names
        .map(|name| jaccard(&name, &subject).powi(2))
        .fold(if in_question { 0.5 } else { 0.0 }, f64::max)
}

/// Whether the question names enough of what the document is about.
pub fn is_named(view: &View) -> bool {
    named(view) > 0.3
}

fn of_fact(view: &View, best: &View, batch: &Batch) -> Signals {
    let ask = view.ask;
    let is_best = std::ptr::eq(view, best);
    let asked = words::term_set(&ask.text);
    let title = words::content_terms(view.subject());
    let mentions = |view: &View, other: &View| {
        let is_apart = !is_best && subject_terms(view) != subject_terms(other);
        f64::from(
            is_apart
                && words::find_phrase(&words::terms(view.passage.text()), &subject_terms(other))
                    .is_some(),
        )
    };
    let own_name = ask.name_terms().any(|name| {
        jaccard(&name, &title) > 0.5 && jaccard(&name, &words::content_terms(best.subject())) < 0.5
    });
    let rank = view.passage.reading.rank as f64;
    let is_opening = view.passage.purpose == Purpose::Opening;
    signals([
        ("named", named(view)),
        (
            "title_asked",
            title.iter().filter(|term| asked.contains(*term)).count() as f64
                / title.len().max(1) as f64,
        ),
        ("names", ask.share(|need| need.in_name && need.is_met(&view.seen))),
        ("best", f64::from(is_best)),
        ("first", if is_opening { 1.0 / rank } else { 0.0 }),
        ("follow_up", f64::from(!is_opening)),
        ("adds", ask.share(|need| need.is_met(&view.seen) && !need.is_met(&best.seen))),
        ("other_name", f64::from(own_name)),
        ("named_by_best", mentions(best, view)),
        ("names_best", mentions(view, best)),
        ("outdone", if is_best { 0.0 } else { named(best) }),
        ("namesake", f64::from(!is_best && subject_terms(view) == subject_terms(best))),
        ("side", f64::from(batch.topic.role == Role::Side)),
    ])
}

fn of_lead(view: &View, whole: &ParsedQuestion, batch: &Batch) -> Signals {
    let Some(lead) = &view.passage.lead else { return Signals::new() };
    let name = words::terms(names::without_note(&lead.name));
    let text = words::terms(view.passage.text());
    let about = jaccard(&name, &subject_terms(view));
    let opening = &text[..text.len().min(name.len() + 6)];
    let rest: Vec<&Need> =
        view.ask.needs.iter().filter(|need| !name.contains(&need.term)).collect();
    let rest_met = rest.iter().filter(|need| need.is_met(&view.seen)).count() as f64
        / rest.len().max(1) as f64;
    let is_about = about
        .max(0.8 * f64::from(name.iter().all(|term| opening.contains(term)) && name.len() > 1));
    signals([
        ("trust", lead.trust),
        ("cue", lead.cue),
        ("resolves", f64::from(lead.resolves)),
        ("about", is_about),
        ("exact", f64::from(about == 1.0)),
        ("about_and_cue", is_about * lead.cue),
        ("mentions", f64::from(words::find_phrase(&text, &name).is_some())),
        ("rest", rest_met),
        ("rest_size", (rest.len() as f64).min(5.0) / 5.0),
        ("rest_and_size", rest_met * (rest.len() as f64).min(5.0) / 5.0),
        ("whole", if batch.topic.role == Role::Lead { 0.0 } else { whole.coverage(&view.seen) }),
        ("raised", f64::from(batch.topic.role == Role::Lead)),
        ("one_word", f64::from(name.len() == 1)),
        ("first", 1.0 / view.passage.reading.rank as f64),
        ("far", f64::from(lead.hop > 2)),
        ("side", f64::from(batch.topic.role == Role::Side)),
    ])
}

/// Whether a passage was sought for a name and has too little of it, or is where it came from.
pub fn misses_lead(view: &View) -> bool {
    view.passage.lead.as_ref().is_some_and(|lead| {
        let is_own = lead.source == view.passage.reading.source
            && lead.sentence.start >= view.passage.reading.passage.start
            && lead.sentence.end <= view.passage.reading.passage.end;
        is_own || !holds_name(view, &words::content_terms(names::without_note(&lead.name)))
    })
}

fn holds_name(view: &View, name: &[String]) -> bool {
    name.iter().filter(|term| view.seen.terms.contains(*term)).count() * 3 >= name.len() * 2
}

/// The check that a passage fails, if any.
pub fn fault(view: &View) -> Option<String> {
    let ask = view.ask;
    if view.passage.lead.is_some() {
        return None;
    }
    // The names in a scientific statement have too many spellings to insist on.
    if ask.form != Form::Statement
        && !ask.names.is_empty()
        && !ask.name_terms().any(|name| holds_name(view, &name))
    {
        let names: Vec<_> = ask.names.iter().map(|name| name.of(&ask.text)).collect();
        return Some(format!("does not mention {}", names.join(" or ")));
    }
    let (asked, own) = ask.period.zip(view.period)?;
    let fits = |period: periods::Period| {
        if ask.since { period.year >= asked.year } else { asked.holds(period) }
    };
    let names_it = || !ask.since && periods::find(view.passage.text()).iter().any(|it| fits(it.0));
    let is_of_its_year = own.quarter.is_none() && own.year == asked.year;
    // A column's date need not name the fiscal year that it ends.
    let has_cell = || {
        let sentences = view.passage.document.sentences(view.passage.reading.passage);
        sentences.into_iter().any(|row| super::rules::period::asked_cell(view, row).is_some())
    };
    (!fits(own) && !is_of_its_year && !names_it() && !has_cell())
        .then(|| format!("is about {own}, not {asked}"))
}

fn reason(view: &View) -> String {
    let lacks = view.ask.words(|need| !need.is_met(&view.seen));
    let words = if lacks.is_empty() {
        "has all of the question's words".into()
    } else {
        format!("lacks: {lacks}")
    };
    let lead = view
        .passage
        .lead
        .as_ref()
        .map(|lead| format!("read for {}; ", lead.name))
        .unwrap_or_default();
    let rerank =
        view.rerank.map(|score| format!("; the reranker gives {score:.1}")).unwrap_or_default();
    format!("{lead}{words}{rerank}")
}
