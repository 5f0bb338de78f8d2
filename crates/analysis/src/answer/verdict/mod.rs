//! Answers yes, no or mixed. Each source is read alone, and its reading is then weighed with
//! the others.

mod excerpt;
mod from_claims;
mod reader;
mod source;
mod weigh;

use super::{Cite, Evidence, Outcome};
use crate::question::ParsedQuestion;
use inquest_core::record::{Failure, Form};
use inquest_inference::Models;
use source::Source;

const CLOSEST: usize = 3;

pub fn answer(models: Option<&Models>, evidence: &Evidence) -> Result<Outcome, Failure> {
    let ask = ParsedQuestion::with_form(&evidence.topic.ask, Form::Statement);
    let sources = source::best_first(&ask, evidence);
    // Where the judge took sides, a second reader could only leave claims that disagree.
    let mut quotes = evidence.passages.iter().flat_map(|it| &it.verdict.quotes);
    let is_judged = evidence.policy.plan.as_statement
        || quotes.any(|it| it.stance.is_direct() && !it.passed_over);
    let (model, votes) = match models.filter(|_| !is_judged) {
        Some(models) => (reader::MODEL, reader::votes(models, &ask, &sources, evidence)?),
        None => from_claims::votes(models, evidence),
    };
    let mut closest = Vec::from_iter(votes.iter().map(|vote| vote.cite.clone()));
    if closest.is_empty() {
        closest.extend(evidence.claims.iter().map(|(claim, _)| Cite::Claim(claim.id)));
    }
    closest.truncate(CLOSEST);
    let best = weigh::verdict(model, &votes);
    let least = evidence.policy.answer.confidence;
    let is_given = best.as_ref().is_some_and(|it| it.answer.confidence >= least);
    let missing = (!is_given).then(|| missing(&ask, &sources, &votes)).flatten();
    Ok(Outcome { best, missing, closest, ..Outcome::default() })
}

fn missing(ask: &ParsedQuestion, sources: &[Source], votes: &[weigh::Vote]) -> Option<String> {
    let best = sources.first()?;
    let lacking = |sources: &[Source]| {
        let needs = ask.needs.iter().filter(|need| need.is_key());
        let absent = needs.filter(|need| !sources.iter().any(|it| need.is_met(&it.seen)));
        Vec::from_iter(absent.map(|need| format!("“{}”", ask.word(need))).take(4)).join(" or ")
    };
    let (nowhere, not_in_best) = (lacking(sources), lacking(std::slice::from_ref(best)));
    Some(match () {
        () if weigh::is_split(votes) => "The closest sources point both ways.".into(),
        () if !nowhere.is_empty() => format!("Nothing that was read mentions {nowhere}."),
        () if !not_in_best.is_empty() => {
            format!("The closest source does not mention {not_in_best}.")
        }
        () => "The closest sources are on the subject, but say neither yes nor no.".into(),
    })
}
