//! Answers a question that describes its subject, one step at a time: it reads who is meant, and
//! a further subquestion asks the rest of that name.

use super::{passages, quoted};
use crate::answer::{Candidate, Cite, Evidence, Judged, Outcome, reader};
use crate::question::{Description, ParsedQuestion};
use crate::read::overlap;
use crate::read::weights::rounded;
use inquest_common::regex;
use inquest_core::record::*;
use inquest_document::words;
use inquest_inference::Models;

/// A step whose sentence is this likely not to answer it is not taken.
const MOST_DOUBT: f64 = 0.6;

/// `None` if the question describes nothing that the passages name.
pub fn answer(models: Option<&Models>, evidence: &Evidence) -> Result<Option<Outcome>, Failure> {
    let ask = ParsedQuestion::with_form(&evidence.topic.ask, Form::Fact);
    let Some(description) = &ask.description else { return Ok(None) };
    // The user's files and the services may name different things, and both are followed.
    let is_filed = |it: &Judged| it.passage.document.meta.file.is_some();
    let (own, others): (Vec<_>, Vec<_>) = evidence.passages.iter().cloned().partition(is_filed);
    let mut chains = Vec::new();
    for passages in [own, others] {
        let step = first_step(models, evidence, &passages, description)?;
        chains.extend(step.map(|(lead, step)| follow(evidence, description, lead, step)));
    }
    let Some(second) = chains.pop() else { return Ok(None) };
    let Some(mut first) = chains.pop() else { return Ok(Some(second)) };
    let [one, other] = [&first, &second].map(|it| &it.hops[0].name);
    if overlap::f1(one, other) < 0.5 {
        let Description { relation, name, .. } = description;
        let missing =
            format!("The sources disagree on the {relation} of {name}: {one}, or {other}.");
        (first.best, first.missing) = (None, Some(missing));
        first.closest.extend(second.closest);
    }
    first.hops.extend(second.hops);
    Ok(Some(first))
}

/// What has come of asking the rest of the question about a lead's name.
fn follow(evidence: &Evidence, description: &Description, lead: Lead, step: Cite) -> Outcome {
    let is_next = |topic: &Topic| topic.raised_by.as_ref().is_some_and(|it| it.name == lead.name);
    let mut next = evidence.parts.iter().filter(|part| is_next(&part.topic));
    // A chain that comes back to where it began has gone wrong.
    let is_new = |it: &&Answer| {
        let own = words::term_set(&it.text);
        own.len() < 2 || !own.is_subset(&words::term_set(&description.name))
    };
    let best = next.find_map(|part| part.best.as_ref()).filter(is_new).map(|last| {
        let Answer { kind, text, model, signals, value, unit, .. } = last.clone();
        let mut best = Candidate::new(kind, &text, &model, signals);
        (best.answer.value, best.answer.unit) = (value, unit);
        best.citing([step.clone()].into_iter().chain(last.claims.iter().copied().map(Cite::Claim)))
    });
    let Description { relation, name, .. } = description;
    let missing = format!(
        "The {relation} of {name} appears to be {}, but no passage that was read answers “{}”",
        lead.name, lead.ask
    );
    let missing = Some(missing);
    Outcome { best, missing, closest: vec![step], hops: vec![lead], ..Outcome::default() }
}

fn first_step(
    models: Option<&Models>,
    evidence: &Evidence,
    read: &[Judged],
    description: &Description,
) -> Result<Option<(Lead, Cite)>, Failure> {
    let about = passages::about(read, &description.name);
    // "The town of Marn" is Marn itself, if its article says that it is a town.
    let opening = about.and_then(|it| passages::opening(it.0));
    let kind = opening.and_then(|it| regex!(r"\b(?:is|was) an? ((?:[\w-]+ ?){1,5})").captures(it));
    if kind.is_some_and(|it| it[1].contains(&description.relation)) {
        return Ok(None);
    }
    let relevant = read.iter().filter(|it| passages::has_name(it, &description.name));
    let chosen = about.map_or_else(|| passages::best(relevant, 2), |it| vec![it.0]);
    let read = match models {
        Some(models) => {
            let own = Vec::from_iter(chosen.iter().map(|it| &it.passage));
            reader::read(models, &description.question, &own)?
        }
        None => quoted::name_beside(&description.relation, &description.name, &chosen),
    };
    let is_name =
        |text: &str| words::keywords(text).iter().any(|it| it.starts_with(char::is_uppercase));
    let Some(read) = read.filter(|it| is_name(&it.text)) else { return Ok(None) };
    let sentence = [(&chosen[read.passage].passage, read.finding.quote.span)];
    let doubt = models.map(|it| reader::unanswerable(it, &description.question, &sentence));
    let doubt = doubt.transpose()?.unwrap_or(0.0);
    if doubt > MOST_DOUBT {
        return Ok(None);
    }
    let signal = |name| read.signals.get(name).copied().unwrap_or(0.0);
    let sureness = (signal("generated") + signal("agree") + (1.0 + signal("margin")) / 2.0) / 3.0;
    // Of several, as in "Ada Holt and Jon Marn", the first is followed.
    let name = read.text.split(" and ").next().unwrap_or_default();
    let lead = Lead {
        name: name.into(),
        source: read.finding.reading.source.clone(),
        sentence: read.finding.quote.span,
        ask: description.resolved(name),
        cue: rounded(sureness * (1.0 - doubt) * about.map_or(0.6, |it| it.1)),
        resolves: true,
        trust: chosen[read.passage].verdict.score,
        hop: evidence.topic.raised_by.as_ref().map_or(2, |lead| lead.hop + 1),
    };
    Ok(Some((lead, Cite::Finding(read.finding))))
}
