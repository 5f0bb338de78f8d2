//! Words an answer about an effect: its headline, what decided it, and what is missing.

use super::tally::Tally;
use crate::studies::weigh::Entry;
use inquest_common::text::count;
use inquest_core::record::{Design, Direction, Effect, Exclusion, LeftOut, Pico, Span};
use inquest_document::words::capital;

/// A longer name would crowd a headline.
const NAME_BYTES: usize = 70;
/// The share of its side's weight with which one finding may stand for the side.
const PREVAILS: f64 = 0.75;

/// What a result was, as the object of "found".
fn finding(effect: &Effect) -> &'static str {
    match (effect.direction, effect.is_benefit) {
        (Some(Direction::NoDifference), _) => "no difference",
        (Some(Direction::Higher), _) => "an increase",
        (Some(Direction::Lower), _) => "a reduction",
        (None, Some(true)) => "a benefit",
        (None, Some(false)) => "harm",
        (None, None) => "a difference",
    }
}

/// Asked whether it helps, a reader wants to hear of benefit, whichever way the number went.
fn judged(effect: &Effect, tally: &Tally) -> &'static str {
    use inquest_core::record::Hypothesis::{Benefits, Harms};
    let is_judged = matches!(tally.hypothesis, Some(Benefits | Harms));
    let direction = effect.direction.filter(|it| !is_judged || *it == Direction::NoDifference);
    finding(&Effect { direction, ..effect.clone() })
}

/// A "no" may rest on null results and opposite ones together. Unless the leading kind clearly
/// prevails, the headline says only what both show.
fn in_common(found: &str, tally: &Tally) -> Option<&'static str> {
    use inquest_core::record::Hypothesis::{Benefits, Harms, Lowers, Raises};
    let (mut alike, mut all) = (0.0, 0.0);
    for entry in tally.side(0) {
        all += entry.study.weight;
        alike += entry.study.weight * f64::from(judged(&entry.study.effect, tally) == found);
    }
    match tally.hypothesis.filter(|_| tally.text() == "no" && alike < PREVAILS * all)? {
        Benefits => Some("no benefit"),
        Harms => Some("no harm"),
        Lowers => Some("no reduction"),
        Raises => Some("no increase"),
        _ => None,
    }
}

fn after(link: &str, name: &str) -> String {
    match (1..=NAME_BYTES).contains(&name.len()) {
        true => format!(" {link} {name}"),
        false => String::new(),
    }
}

pub fn statement(tally: &Tally, asked: &Pico) -> String {
    let Some(lead) = tally.side(0).next().filter(|_| !tally.is_mixed) else {
        return format!("Mixed: the studies disagree{}", after("on", &asked.outcome));
    };
    let who = match tally.entries.len() {
        1 => "the one study",
        _ if tally.side(0).count() == 1 => "the strongest study",
        _ => "the strongest studies",
    };
    let found = judged(&lead.study.effect, tally);
    let found = in_common(found, tally).unwrap_or(found);
    let is_judgment = found.ends_with("benefit") || found.ends_with("harm");
    let outcome = after(if is_judgment { "for" } else { "in" }, &asked.outcome);
    if tally.hypothesis.is_some() {
        return format!("{}: {who} found {found}{outcome}", capital(tally.text()));
    }
    let with = after("with", &asked.intervention);
    let against = if with.is_empty() { with.clone() } else { after("against", &asked.comparator) };
    format!(
        "{}: {who} found {found}{outcome}{with}{}",
        capital(tally.text()),
        if against.is_empty() { against } else { format!(",{against}") }
    )
}

/// "1 meta-analysis and 3 randomised trials found no difference (85% of the weight)."
pub fn working(tally: &Tally) -> String {
    let mut groups: Vec<(&str, Vec<&Entry<Span>>)> = Vec::new();
    for entry in (0..tally.sides.len()).flat_map(|place| tally.side(place)) {
        let found = judged(&entry.study.effect, tally);
        match groups.iter_mut().find(|it| it.0 == found) {
            Some(group) => group.1.push(entry),
            None => groups.push((found, vec![entry])),
        }
    }
    let sentence = |(found, entries): &(&str, Vec<&Entry<Span>>)| {
        let weight: f64 = entries.iter().map(|it| it.study.weight).sum();
        let share = format!(" ({:.0}% of the weight)", 100.0 * weight);
        format!("{} found {found}{}.", designs(entries), if groups.len() > 1 { &share } else { "" })
    };
    Vec::from_iter(groups.iter().map(sentence)).join(" ")
}

fn designs(entries: &[&Entry<Span>]) -> String {
    let mut all = Vec::from_iter(entries.iter().map(|it| it.design()));
    all.sort_by_key(|it| (it.is_none(), *it));
    let mut names = Vec::from_iter(all.chunk_by(|a, b| a == b).map(|same| {
        let (number, is_one) = (same.len(), same.len() == 1);
        let study = if is_one { "study" } else { "studies" };
        match same[0] {
            None if same.len() == all.len() => format!("{number} {study}"),
            None => format!("{number} other {study}"),
            Some(Design::MetaAnalysis) if !is_one => format!("{number} meta-analyses"),
            Some(
                it @ (Design::Cohort
                | Design::CaseControl
                | Design::CrossSectional
                | Design::Laboratory),
            ) => {
                format!("{number} {} {study}", it.name())
            }
            Some(it) => count(number, it.name()),
        }
    }));
    let last = names.pop().unwrap_or_default();
    if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) }
}

/// What no paper had, by the papers that came nearest.
pub fn missing(asked: &Pico, left_out: &[LeftOut]) -> Option<String> {
    let has = |reason: Exclusion| left_out.iter().any(|it| it.reason == reason);
    let Pico { intervention, comparator, outcome, population, .. } = asked;
    left_out.first()?;
    Some(match () {
        () if has(Exclusion::OtherPopulation) => {
            format!("The studies of “{intervention}” that were read are not of “{population}”.")
        }
        () if has(Exclusion::OtherOutcome) => {
            format!(
                "The studies of “{intervention}” that were read give no result for “{outcome}”."
            )
        }
        () if has(Exclusion::Laboratory) => format!(
            "Only animal or laboratory work on “{intervention}” was found. Name the animal to ask about that."
        ),
        () if has(Exclusion::OtherComparator) && !comparator.is_empty() => {
            format!("No study that was read compares “{intervention}” with “{comparator}”.")
        }
        () if has(Exclusion::OtherComparator) => {
            format!(
                "The studies that were read compare “{intervention}” only with other treatments."
            )
        }
        () if has(Exclusion::NoResult) => {
            format!("The papers on “{intervention}” that were read give no result of their own.")
        }
        () => format!("No study that was read is of “{intervention}”."),
    })
}
