//! A result that code worked out keeps its years, and a share keeps the sum that it is a share of.

use super::cited::Cited;
use super::labels::{self, Labelled};
use super::quantities::states;
use super::refusal::{Checked, unsupported};
use super::tokens::Token;

fn worked<'a>(cited: &[&'a Cited]) -> impl Iterator<Item = &'a Vec<Token>> {
    cited.iter().filter(|it| it.is_derived).flat_map(|it| &it.sentences)
}

/// In "of Norvik's $480 million of debt, 25% is due" and "25% of its $480 million", the share.
fn share<'a>(said: &Labelled<'a>) -> Option<&'a Token> {
    let (before, after) = said.sentence.split_at(said.at);
    let of = before.iter().rposition(|it| !it.is_word() && !it.is("the its their a total"))?;
    let is_share = |it: &&Token| it.amount().is_some_and(|it| it.unit == "%");
    let share = match of {
        0 => after[1..].iter().find(is_share),
        _ => Some(&before[of - 1]).filter(is_share),
    };
    share.filter(|_| before[of].is("of"))
}

/// Whether the figure is given as the whole of a share, and code divided by it to get that share.
pub fn is_whole(said: &Labelled, cited: &[&Cited]) -> Checked<bool> {
    let Some(share) = share(said).and_then(Token::amount) else { return Ok(false) };
    let gives_share = |it: &&Vec<Token>| {
        it.last().and_then(Token::amount).is_some_and(|result| states(share, result, &[]))
    };
    let divisors = worked(cited).filter(gives_share).flatten().filter(|it| it.gap.contains('÷'));
    let divisors = Vec::from_iter(divisors.filter_map(Token::amount));
    match divisors.first() {
        None => Ok(false),
        _ if divisors.iter().any(|it| states(said.figure, it, &[&said.figure.unit])) => Ok(true),
        Some(it) => unsupported(format!("{} was worked out as a share of {}", share.text, it.text)),
    }
}

pub fn check_years(said: &Labelled, cited: &[&Cited]) -> Checked {
    let gives = |it: &Labelled| !it.is_operand && states(said.figure, it.figure, &[]);
    let quoted = cited.iter().filter(|it| !it.is_derived).flat_map(|it| &it.sentences);
    if !said.labels.iter().any(|it| it.is_year())
        || quoted.flat_map(|it| labels::of(it)).any(|it| gives(&it))
    {
        return Ok(());
    }
    let own = Vec::from_iter(worked(cited).filter(|it| labels::of(it).iter().any(gives)));
    let years = Vec::from_iter(own.iter().copied().flatten().filter(|it| it.is_year()));
    // A sum over "2031 and 2032" is not that of either.
    let pairs = own.iter().flat_map(|it| it.windows(3));
    let mut pairs = pairs.filter(|it| it[0].is_year() && it[1].is("and") && it[2].is_year());
    match (years.first(), pairs.find(|it| said.has(&it[0]) != said.has(&it[2]))) {
        (_, Some([first, _, second])) => unsupported(format!(
            "{} was worked out for both {} and {}",
            said.figure.text, first.text, second.text
        )),
        (Some(year), _) if !years.iter().any(|it| said.has(it)) => {
            unsupported(format!("{} was worked out for {}", said.figure.text, year.text))
        }
        _ => Ok(()),
    }
}
