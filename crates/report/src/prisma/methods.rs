//! The methods paragraph of a review. It says only what the ledger shows.

use super::flow::{Flow, FullText, Tally, present_decision};
use super::records::{Disposition, ScreenedRecord, screened};
use crate::phrases::{at_least, because, verb};
use inquest_common::text::{count, grouped};
use inquest_core::record::{Eligibility, Rule, Stage, Vote};
use inquest_core::state::State;
use std::collections::BTreeSet;

/// More sources than this are summed, as a folder of single files would fill the paragraph.
const MAX_NAMED: usize = 10;

pub fn methods(state: &State, flow: &Flow) -> String {
    let records = screened(state);
    let mut sentences = identification(state, flow);
    sentences.extend(known(state));
    sentences.extend(who(state, &records, Stage::Abstract));
    sentences.extend(stop(state, flow));
    sentences.push(format!(
        "Of the {} screened, {} excluded{}.",
        count(flow.screened, "record"),
        were(flow.excluded),
        undecided(flow.awaiting + flow.conflicts),
    ));
    match &flow.full_text {
        Some(it) => {
            sentences.push(retrieval(it));
            sentences.extend(who(state, &records, Stage::FullText));
            sentences.push(format!(
                "Of the {} assessed, {} excluded and {} included{}.",
                count(it.assessed, "report"),
                were(it.excluded),
                grouped(flow.included),
                undecided(it.awaiting + it.conflicts),
            ));
        }
        None => sentences.push(format!(
            "That left {}, whose full text has not been assessed in Inquest.",
            count(flow.included, "record")
        )),
    }
    if flow.retracted > 0 {
        sentences.push(format!("Of those, {} marked as retracted.", were(flow.retracted)));
    }
    sentences.join(" ")
}

/// "1 was", "2 were".
fn were(number: usize) -> String {
    format!("{} {}", grouped(number), verb(number, "was", "were"))
}

fn undecided(number: usize) -> String {
    match number {
        0 => String::new(),
        _ => format!("; {} {} still undecided", grouped(number), verb(number, "is", "are")),
    }
}

/// "A", "A and B", "A, B and C".
fn listed(items: impl IntoIterator<Item = impl Into<String>>) -> String {
    let mut items: Vec<String> = items.into_iter().map(Into::into).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} and {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

fn identification(state: &State, flow: &Flow) -> Vec<String> {
    let named = |it: &Tally| format!("{} ({})", it.name, grouped(it.records));
    let sources = match &flow.databases[..] {
        [only] => only.name.clone(),
        many if many.len() > MAX_NAMED => count(many.len(), "source"),
        some => listed(some.iter().map(named)),
    };
    let (records, version) = (count(flow.records, "record"), &state.start.version);
    let mut sentences =
        vec![format!("We imported {records} into Inquest {version}, from {sources}.")];
    if flow.not_read > 0 {
        let what = verb(flow.not_read, "file or line", "files or lines");
        sentences.push(format!("{} {what} could not be read.", grouped(flow.not_read)));
    }
    sentences.extend(deduplication(state, flow));
    sentences.push(
        "A classifier ranked the records, and was trained again on the decisions so far after each batch, so that the likeliest were screened first.".into(),
    );
    sentences
}

/// What Inquest merged, what people made of that, and what nobody looked at.
fn deduplication(state: &State, flow: &Flow) -> Vec<String> {
    let people = &state.duplicates;
    let joined = state.merges.keys().filter(|it| people.is_joined(it)).count();
    let undone = people.restored.len();
    let possible = people.list.iter().flat_map(|it| &it.possible);
    let apart = possible.filter(|[a, b]| people.decision(a, b).is_some_and(|it| !it.same)).count();
    let decided = [
        (undone, format!("undid {} of those merges", grouped(undone))),
        (joined, format!("merged {}", count(joined, "further record"))),
        (apart, format!("kept {} apart", count(apart, "doubtful pair"))),
    ];
    let decided = listed(decided.into_iter().filter(|it| it.0 > 0).map(|it| it.1));
    let found = count((flow.duplicates + undone).saturating_sub(joined), "duplicate");
    let (removed, left) = (grouped(flow.duplicates), grouped(flow.records - flow.duplicates));
    let comparing = "Comparing their identifiers, titles and other details";
    let mut sentences = vec![match decided.is_empty() {
        true => format!("{comparing} removed {found}, which left {left}."),
        false => format!(
            "{comparing} merged {found}. On inspection we {decided}. In all that removed {removed}, and left {left}."
        ),
    }];
    let unchecked = state.doubtful_pairs();
    sentences.extend((unchecked > 0).then(|| {
        let pairs = count(unchecked, "pair");
        format!("We did not check {pairs} of possible duplicates, whose records were all kept.")
    }));
    sentences
}

fn known(state: &State) -> Option<String> {
    let known = state.known().len();
    let records = count(known, "record");
    (known > 0).then(|| format!("The ranking began from {records} known beforehand to belong."))
}

/// Who answered at a stage, how far they agreed, and who settled what.
fn who(state: &State, records: &[ScreenedRecord], stage: Stage) -> Vec<String> {
    let what = if stage == Stage::Abstract { "Titles and abstracts" } else { "Full texts" };
    let answers = |name: &str| {
        let reached = records.iter().filter(|it| it.stage >= stage);
        reached.filter(|it| state.vote_of(stage, it.source, name).is_some()).count()
    };
    let counts = state.screeners().into_iter().map(|name| (name, answers(name)));
    let counts = Vec::from_iter(counts.filter(|it| it.1 > 0));
    let answered =
        |(name, number): &(&str, usize)| format!("{name} ({})", count(*number, "record"));
    let mut sentences = Vec::from_iter(match counts[..] {
        _ if stage == Stage::Abstract && state.setup.judge == "labels" => {
            let is_changed = |it: &&ScreenedRecord| !state.cast(stage, it.source).is_empty();
            let changed = match records.iter().filter(is_changed).count() {
                0 => String::new(),
                number => format!(", and {} answered again by a person", were(number)),
            };
            Some(format!(
                "The decisions on titles and abstracts came from a file of labels{changed}."
            ))
        }
        [] => None,
        [("", _)] => Some(format!("{what} were screened singly.")),
        [(name, _)] => Some(format!("{what} were screened by one reviewer, {name}.")),
        _ => Some(format!(
            "{what} were screened by {} reviewers, {}.",
            counts.len(),
            listed(counts.iter().map(answered))
        )),
    });
    for pair in state.agreement(stage).into_iter().filter(|it| it.records > 0) {
        let kappa = match pair.kappa {
            Some(kappa) => format!("Cohen's kappa {kappa:.2}"),
            None => "Cohen's kappa is undefined".into(),
        };
        let subject = match (counts.len(), &pair.screeners) {
            (2, _) => "They".into(),
            (_, (one, other)) => format!("Reviewers {one} and {other}"),
        };
        sentences.push(format!(
            "{subject} agreed on {} of the {} that both screened ({kappa}).",
            grouped(pair.agreed),
            count(pair.records, "record"),
        ));
    }
    let is_maybe = |it: &Vote| it.verdict == Some(Eligibility::Maybe);
    let has_maybe = |it: &ScreenedRecord| {
        let mut answers =
            counts.iter().filter_map(|(name, _)| state.vote_of(stage, it.source, name));
        it.disposition != Disposition::Awaiting && answers.any(is_maybe)
    };
    if stage == Stage::Abstract && records.iter().any(has_maybe) {
        sentences.push("An answer of maybe counted as an inclusion at this stage.".into());
    }
    let rulings = Vec::from_iter(records.iter().filter_map(|it| it.ruling(state, stage)));
    if !rulings.is_empty() {
        let judges = rulings.iter().map(|it| it.screener.as_str()).filter(|it| !it.is_empty());
        let judges = listed(BTreeSet::from_iter(judges));
        let by = if judges.is_empty() { judges } else { format!(", by {judges}") };
        let records = count(rulings.len(), "record");
        sentences.push(format!("Adjudication settled {records}{by}."));
    }
    sentences
}

fn stop(state: &State, flow: &Flow) -> Vec<String> {
    let left = count(flow.unscreened, "record");
    let sentence = match (flow.stop, state.decisions.last()) {
        _ if flow.unscreened == 0 => return vec!["No record was left unscreened.".into()],
        (Some(Rule::COVERAGE), _) => format!(
            "Screening stopped, with {left} unread, once the recall target of {} was met.",
            at_least(state.policy.stop.recall.target)
        ),
        (Some(_), Some(last)) => {
            format!("Screening was ended with {left} unread, because {}.", because(state, last))
        }
        _ => return vec![format!("Screening is unfinished, with {left} unread.")],
    };
    let decision = present_decision(state);
    let recall = decision.as_ref().and_then(|it| inquest_core::stop::recall(state, it));
    let bound = recall.map(|it| {
        format!(
            "A hypergeometric test put recall at {} or more, with {} nominal confidence, on the assumption that {}.",
            at_least(it.low),
            at_least(it.confidence),
            it.assumes
        )
    });
    [sentence].into_iter().chain(bound).collect()
}

fn retrieval(it: &FullText) -> String {
    let missing = match it.not_retrieved {
        0 => "all were retrieved".into(),
        number => format!("{} not retrieved", were(number)),
    };
    format!("The full text was sought for {}, and {missing}.", count(it.sought, "record"))
}
