//! Each number and date must be in the evidence, with its unit and in its place.

use super::amounts::{Amount, QUARTER};
use super::cited::{Cited, count_sources};
use super::groups;
use super::occurrences::{Occurrence, SOURCES, occurrences};
use super::tokens::{Token, has};
use inquest_document::periods;

/// A limit, since each figure is compared with every pair of quoted figures.
const MAX_FIGURES: usize = 40;

/// Passes with a doubt if only the words near a figure suggest that it has been moved.
pub fn check(text: &str, tokens: &[Token], cited: &[&Cited]) -> Result<Option<String>, String> {
    if occurrences(tokens).count() > MAX_FIGURES {
        return Err("it holds too many figures; give the ones that matter".into());
    }
    let mut doubt = None;
    let quoted: Vec<_> =
        cited.iter().flat_map(|it| &it.sentences).flat_map(|it| occurrences(it)).collect();
    let recorded: Vec<_> =
        cited.iter().flat_map(|it| &it.record).flat_map(|it| occurrences(it)).collect();
    let sources = count_sources(cited) as f64;
    let counts = occurrences(tokens).filter(|it| it.counts_sources()).map(|it| it.amount.value);
    let counted =
        counts.sum::<f64>() + tokens.iter().filter(|it| it.is("one another")).count() as f64;
    for place in occurrences(tokens) {
        let name = &place.token().text;
        let is_rival = |it: &Occurrence| {
            it.amount.unit == place.amount.unit && !it.amount.equals(&place.amount)
        };
        let rivals: Vec<_> = quoted.iter().copied().filter(is_rival).collect();
        let own: Vec<_> = quoted.iter().filter(|it| place.is_stated_by(**it)).collect();
        let is_count = place.counts_sources() && [place.amount.value, counted].contains(&sources);
        let is_recorded = is_count || recorded.iter().any(|it| place.is_stated_by(*it));
        if own.is_empty() && !is_recorded {
            return Err(match quoted.iter().find(|it| it.amount.equals(&place.amount)) {
                Some(it) => format!(
                    "{name} has another unit, sign or bound in the quote ({})",
                    it.token().text
                ),
                None => format!("{name} is in none of the cited quotes"),
            });
        }
        let is_free = is_recorded && !rivals.iter().any(|it| place.fills_slot_of(*it));
        let unless_held = |own: Occurrence| match groups::keeps_holder(place, own, &rivals) {
            true => &rivals[..0],
            false => &rivals[..],
        };
        let is_moved = |own: Occurrence| {
            place.is_misplaced(own, unless_held(own))
                || groups::is_of_another_year(place, own, &rivals)
                || groups::is_in_another(place, own, &rivals)
                || is_of_another(place, own, &rivals, cited)
        };
        let seems_moved = |own: Occurrence| {
            is_moved(own)
                || place.is_mislabelled(own, unless_held(own))
                || place.is_elsewhere(own, &quoted)
        };
        if !is_free && own.iter().all(|own| seems_moved(**own)) {
            let reason = format!("the cited quotes give {name} for something else");
            if own.iter().all(|own| is_moved(**own)) {
                return Err(reason);
            }
            doubt.get_or_insert(reason);
        }
    }
    let only_one =
        tokens.windows(3).any(|it| it[0].is("only just") && it[1].is("one") && it[2].is(SOURCES));
    if only_one && sources > counted && !cited.iter().any(|it| it.holds_text("only one")) {
        return Err(format!("it says \"only one\", and cites {sources} sources"));
    }
    check_quarters(text, cited).map(|()| doubt)
}

/// Whether the figure is put under a name that belongs to another claim: its speaker or
/// author, or the subject of its own figure.
fn is_of_another(
    place: Occurrence,
    own: Occurrence,
    rivals: &[Occurrence],
    cited: &[&Cited],
) -> bool {
    let holds_own =
        |claim: &&&Cited| claim.sentences.iter().any(|it| std::ptr::eq(it.as_slice(), own.tokens));
    let Some(claim) = cited.iter().find(holds_own) else { return false };
    let before = place.tokens[..place.at]
        .iter()
        .rev()
        .take_while(|it| it.amount.is_none_or(|it| it.unit != place.amount.unit));
    let names =
        before.filter(|it| it.clause == place.token().clause && it.is_word() && it.has_capital());
    let people = || cited.iter().flat_map(|it| &it.people);
    let is_subject = |term: &str| {
        rivals.iter().any(|rival| {
            rival.tokens[..rival.at].iter().any(|it| it.term == term && it.has_capital())
        })
    };
    names
        .filter(|it| !claim.knows(&it.term))
        .any(|name| people().any(|it| has(it, &name.term)) || is_subject(&name.term))
}

/// A quarter and its year must come from one claim.
fn check_quarters(text: &str, cited: &[&Cited]) -> Result<(), String> {
    for (period, span) in periods::find(text) {
        let Some(quarter) = period.quarter else { continue };
        let has = |claim: &Cited, amount: Amount| {
            claim.texts().flatten().any(|it| it.amount == Some(amount))
        };
        let parts = [Amount::new(period.year.into(), ""), Amount::new(quarter.into(), QUARTER)];
        if !cited.iter().any(|claim| parts.iter().all(|part| has(claim, *part))) {
            return Err(format!("no cited quote is about {}", span.of(text)));
        }
    }
    Ok(())
}
