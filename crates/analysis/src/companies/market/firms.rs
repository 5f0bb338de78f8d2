//! Who competes in a market, and which firm a sentence speaks of.

use super::cues::{CUES, Grid, names_market, names_other_market};
use super::{filers, same_firm};
use crate::companies::checks::like::same_words;
use inquest_common::regex;
use inquest_core::record::*;
use inquest_core::state::State;
use inquest_document::{names, words};

/// The capitalised words that a text opens with.
const NAME: &str = r"\p{Lu}[\w&-]*(?: (?:& )?\p{Lu}[\w&-]*){0,3}";

/// The names in "A, B and C", where a text opens with such a list.
fn listed(text: &str) -> Vec<&str> {
    let item = regex!(&format!(r"^(?:,? and |, | )?({NAME})(?: \([^()]*\))?"));
    let (mut names, mut rest) = (Vec::new(), text);
    while let Some((whole, name)) = item.captures(rest).and_then(|it| it.get(0).zip(it.get(1))) {
        names.push(name.as_str());
        rest = &rest[whole.end()..];
    }
    names.retain(|name| !words::keywords(name).is_empty() && !name.starts_with("The "));
    names
}

/// The firms that a sentence calls competitors.
pub fn named_rivals(sentence: &str) -> Vec<&str> {
    if CUES.not_rivals.is_match(sentence) {
        return Vec::new();
    }
    let after =
        CUES.rivals_after.find_iter(sentence).flat_map(|cue| listed(&sentence[cue.end()..]));
    let before = CUES.rivals_before.find(sentence).into_iter().flat_map(|cue| {
        let names = listed(sentence);
        let is_subject =
            names.last().is_some_and(|it| sentence[..cue.start()].trim_end().ends_with(it));
        if is_subject { names } else { Vec::new() }
    });
    after.chain(before).filter(|name| !crate::companies::names::is_brand(name)).collect()
}

/// The name that a sentence opens with, if the title has it too: a firm's own news.
fn headlined<'a>(sentence: &'a str, title: &str) -> Option<&'a str> {
    let name = *listed(sentence).first()?;
    let is_name = names::find(sentence, false).first().is_some_and(|it| it.start == 0);
    (is_name && position(title, name).is_some()).then_some(name)
}

fn is_filed(state: &State, claim: &Claim) -> bool {
    let source = state.sources.get(&claim.source);
    source.is_some_and(|it| filers::is_annual_report(&it.meta, &it.structure))
}

/// Whether the cues may sort a claim. Annual reports have tables of their own.
pub fn is_of_market(state: &State, claim: &Claim, scope: &MarketScope) -> bool {
    claim.stance.is_direct()
        && !is_filed(state, claim)
        && !names_other_market(&claim.quote, &scope.market)
}

/// The companies whose annual reports are worth seeking: those whose own were quoted, and then
/// the competitors that these name.
pub fn filers_to_follow<'a>(state: &State, claims: &[&'a Claim]) -> Vec<(String, &'a Claim)> {
    let filed = || claims.iter().copied().filter(|it| is_filed(state, it));
    let company = |it: &Claim| Some(state.sources.get(&it.source)?.meta.filing.clone()?.company);
    let own = filed().filter_map(|claim| Some((company(claim)?, claim)));
    let named = filed().flat_map(|claim| {
        filers::named_in(&claim.quote).into_iter().map(move |it| (it.name, claim))
    });
    let mut found: Vec<(String, &Claim)> = Vec::new();
    for (name, claim) in own.chain(named) {
        if !name.is_empty() && found.iter().all(|it| !same_firm(&it.0, &name)) {
            found.push((name, claim));
        }
    }
    found
}

/// The competitors that the claims name, those with a share first, each with a claim that does.
pub fn rivals<'a>(state: &'a State, scope: &MarketScope) -> Vec<(String, &'a Claim)> {
    let mut found: Vec<(usize, &str, &Claim)> = Vec::new();
    let mut claims = state.standing_claims();
    claims.retain(|it| is_of_market(state, it, scope));
    for claim in claims {
        let title = title(state, claim);
        for figure in figures(state, claim) {
            let rank = match figure.metric {
                Metric::Share if !is_share_elsewhere(figure, &scope.market) => 0,
                Metric::Revenue | Metric::Valuation if figure.company_reported => 2,
                _ => continue,
            };
            found.extend(figure.company.iter().map(|name| (rank, name.as_str(), claim)));
        }
        found.extend(named_rivals(&claim.quote).into_iter().map(|name| (1, name, claim)));
        let is_in_market = [title, &claim.quote].iter().any(|it| names_market(it, &scope.market));
        if is_in_market && Grid::Competitors.cells().any(|cell| cell.fits(&claim.quote)) {
            found.extend(headlined(&claim.quote, title).map(|name| (2, name, claim)));
        }
    }
    found.sort_by_key(|it| (state.stale.contains_key(&it.2.source), it.0, it.2.id));
    let is_analyst = |name: &str| {
        let mut credited = state.fact_check.figures.iter().filter_map(|it| {
            it.quantity.credit.as_ref().filter(|_| it.quantity.metric == Metric::MarketSize)
        });
        credited.any(|firm| same_firm(firm, name))
    };
    let mut rivals: Vec<(String, &Claim)> = Vec::new();
    for (rank, name, claim) in found {
        match rivals.iter_mut().find(|it| same_firm(&it.0, name)) {
            Some(known) if name.len() > known.0.len() => known.0 = name.into(),
            None if rank < 2 || !is_analyst(name) => rivals.push((name.into(), claim)),
            _ => {}
        }
    }
    rivals
}

/// Whether a firm's figure is of the whole firm or of its business in the market, and plainly
/// stated. Its other divisions are no part of a brief.
pub fn is_headline(figure: &Quantity, market: &str) -> bool {
    let whole = regex!(
        r"^(revenue|annual recurring revenue|(net|operating) profit|market (share|capitalisation)|valuation)( in h[12].*)?$"
    );
    whole.is_match(&figure.measure) && !is_share_elsewhere(figure, market)
        || figure.measure.strip_suffix(" revenue").is_some_and(|it| same_words(it, market))
}

/// A firm's share of a market that has no word in common with the brief's.
pub fn is_share_elsewhere(figure: &Quantity, market: &str) -> bool {
    let is_other = |named: &String| {
        let terms = words::content_terms(named);
        !terms.is_empty() && !words::content_terms(market).iter().any(|it| terms.contains(it))
    };
    figure.metric == Metric::Share && figure.market.as_ref().is_some_and(is_other)
}

pub fn title<'a>(state: &'a State, claim: &Claim) -> &'a str {
    state.sources.get(&claim.source).map_or("", |source| &source.meta.title)
}

pub fn figures<'a>(
    state: &'a State,
    claim: &Claim,
) -> impl Iterator<Item = &'a Quantity> + use<'a> {
    let id = claim.id;
    state.fact_check.figures.iter().filter(move |it| it.claim == id).map(|it| &it.quantity)
}

/// Where a text names a firm. The first word will do, unless another name goes on from it.
pub fn position(text: &str, firm: &str) -> Option<usize> {
    let first = words::spans(firm).next()?.of(firm);
    let is_firm = |span: &Span| {
        let name = listed(&text[span.start..]).first().copied().unwrap_or(first);
        span.of(text) == first && (first.len() > 3 && name == first || same_firm(name, firm))
    };
    words::spans(text).find(is_firm).map(|span| span.start)
}

/// The firm that a sentence is about: the first that it names before `cue`, or, where it says
/// "the company", the only one in its source's title.
pub fn owner<'a>(sentence: &str, cue: usize, title: &str, firms: &'a [String]) -> Option<&'a str> {
    let named = firms.iter().filter_map(|firm| Some((position(sentence, firm)?, firm)));
    let refers_back = regex!(r"^(It|Its|We|Our|The (company|firm|group|start-?up|maker|vendor))\b");
    let is_object = regex!(r"(?i)\b(unlike|than|against|with|from|to|of|behind|like|rival) $");
    let subjects = named.filter(|(at, _)| *at < cue && !is_object.is_match(&sentence[..*at]));
    if !refers_back.is_match(sentence) {
        return subjects.min().map(|it| it.1.as_str());
    }
    match Vec::from_iter(firms.iter().filter(|firm| position(title, firm).is_some()))[..] {
        [only] => Some(only),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_of_competitors_are_told_from_other_lists() {
        for (sentence, names) in [
            (
                "Key players include Norvik AB, Pell & Sons and Oda.",
                vec!["Norvik AB", "Pell & Sons", "Oda"],
            ),
            ("Norvik and Oda dominate the kettle market.", vec!["Norvik", "Oda"]),
            ("The market is led by Norvik (31%), Oda (12%) and others.", vec!["Norvik", "Oda"]),
            ("Its customers are companies such as Tarn Hotels.", vec![]),
        ] {
            assert_eq!(named_rivals(sentence), names);
        }
    }

    #[test]
    fn a_sentence_belongs_to_its_subject() {
        let firms = ["Norvik Cells".to_string(), "Oda".into()];
        let of = |sentence: &str| {
            owner(sentence, sentence.find("launched").unwrap(), "Oda's year", &firms)
        };
        assert_eq!(of("Unlike Oda, Norvik launched a kettle."), Some("Norvik Cells"));
        assert_eq!(of("The company launched a kettle to rival Norvik."), Some("Oda"));
        assert_eq!(of("Norvik Bank launched a card."), None);
        assert_eq!(of("Pell launched a kettle before Oda."), None);
    }
}
