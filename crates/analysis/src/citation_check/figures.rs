//! Each number and date must be in the evidence, with its unit, scale and sign.

use super::cited::{Cited, count_sources};
use super::quantities::{has_size_of, is_date, scaled, states};
use super::refusal::{Checked, contradicted, unsupported};
use super::tokens::Token;
use super::vocabulary::{Class, list};
use inquest_document::{Quantity, display};

/// A limit, since each figure is compared with every pair of quoted figures.
const MAX_FIGURES: usize = 40;

/// Every figure of the quotes and their records.
pub fn given<'a>(cited: &[&'a Cited]) -> Vec<&'a Quantity> {
    cited.iter().flat_map(|it| it.texts()).flatten().filter_map(|it| it.figure.as_ref()).collect()
}

pub fn units<'a>(given: &[&'a Quantity]) -> Vec<&'a str> {
    given.iter().filter(|it| !is_date(it)).map(|it| it.unit.as_str()).collect()
}

pub fn check(words: &[Token], cited: &[&Cited]) -> Checked {
    if words.iter().filter(|it| it.figure.is_some()).count() > MAX_FIGURES {
        return unsupported("it holds too many figures; give the ones that matter");
    }
    let given = given(cited);
    let units = units(&given);
    let has_minus = |words: &[Token]| {
        words.iter().any(|it| matches!(it.class, Class::Pole(_, false)) || it.is_in("outflows"))
    };
    for (at, word) in words.iter().enumerate() {
        let Some(said) = &word.figure else { continue };
        let keeps_sign = |it: &Quantity| match (said.low < 0.0, it.low < 0.0) {
            (false, true) => has_minus(words),
            (true, false) => cited.iter().flat_map(|it| it.texts()).any(|it| has_minus(it)),
            _ => true,
        };
        let counts_sources = said.unit.is_empty()
            && said.low <= count_sources(cited) as f64
            && words[at + 1..]
                .iter()
                .take(2)
                .any(|it| it.is(list("sources")) || it.is("companies firms"));
        if counts_sources || given.iter().any(|it| states(said, it, &units) && keeps_sign(it)) {
            continue;
        }
        let name = &said.text;
        let amounts = || given.iter().filter(|it| !is_date(it) && !is_date(said));
        let in_scale = |it: &Quantity, scale: f64| {
            let plain = Quantity { slack: 0.0, ..said.clone() };
            it.low.abs().max(said.low.abs()) >= 1e6 && states(&plain, &scaled(it, scale), &units)
        };
        let scales = [1e-9, 1e-6, 1e-3, 1e3, 1e6, 1e9];
        if let Some(it) = amounts().find(|it| scales.iter().any(|&scale| in_scale(it, scale))) {
            let amount = display::amount(it.low, &it.unit);
            return contradicted(format!(
                "{name} has the wrong scale: the quote's {} is {amount}",
                it.text
            ));
        }
        return unsupported(match amounts().find(|it| has_size_of(said, it)) {
            Some(it) => {
                format!("{name} has another unit, sign or bound in the quote ({})", it.text)
            }
            None => format!("{name} is in none of the cited quotes"),
        });
    }
    Ok(())
}
