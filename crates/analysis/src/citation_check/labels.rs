//! What each figure is for: the words that stand with it. A sentence may not move a figure to
//! another's year, name or measure.

use super::cited::Cited;
use super::figures;
use super::quantities::{QUARTER, is_money, states};
use super::refusal::{Checked, Refusal};
use super::tokens::Token;
use inquest_document::{Quantity, english};

const JOINTS: &str =
    "and while whereas but vs versus than compared against from to followed ahead behind or";

pub struct Labelled<'a> {
    pub figure: &'a Quantity,
    pub labels: Vec<&'a Token>,
    /// The words among them that stand before it.
    lead: Vec<&'a Token>,
    token: &'a Token,
    pub sentence: &'a [Token],
    /// It is only an input of a calculation.
    pub is_operand: bool,
}

impl Labelled<'_> {
    pub fn has(&self, label: &Token) -> bool {
        self.labels.iter().any(|it| it.term == label.term)
    }

    /// Whether the two are different amounts of one kind. A table prints its currency only once.
    pub fn rivals(&self, other: &Self) -> bool {
        is_same_kind(self.figure, other.figure) && self.figure.low != other.figure.low
    }
}

fn is_same_kind(a: &Quantity, b: &Quantity) -> bool {
    let is_sum = |it: &Quantity| is_money(it) || it.unit.is_empty() && it.low.abs() >= 1e6;
    a.unit == b.unit || is_sum(a) && is_sum(b) && (a.unit.is_empty() || b.unit.is_empty())
}

/// Where the words between two figures pass from the first to the second.
fn joint(tokens: &[Token], first: usize, second: usize) -> Option<usize> {
    let depth = tokens[first].depth.min(tokens[second].depth);
    let find = |test: &dyn Fn(usize) -> bool| {
        (first + 1..=second).find(|&at| tokens[at].depth <= depth && test(at))
    };
    // The comma in "June 30, 2024" divides nothing.
    let is_pause = |at: usize| tokens[at].gap.contains(',') && !tokens[at].is_year();
    find(&|at| tokens[at].gap.contains(';') || tokens[at].clause != tokens[at - 1].clause)
        .or_else(|| find(&|at| tokens[at].is(JOINTS) && !tokens[at].is("from to than")))
        .or_else(|| find(&is_pause))
        .or_else(|| find(&|at| tokens[at].is(JOINTS)))
}

/// The amounts of a sentence, each with the words on its side of the joints.
pub fn of(tokens: &[Token]) -> Vec<Labelled<'_>> {
    let labelled = |at: usize| {
        let figure = tokens[at].amount()?;
        // What stands in brackets only adds to the figure before it.
        let is_peer = |&it: &usize| {
            let (other, own) = (&tokens[it], &tokens[at]);
            let is_like = |it: &Quantity| is_same_kind(it, figure) || other.clause != own.clause;
            other.depth <= own.depth && other.amount().is_some_and(is_like)
        };
        let start = (0..at).rfind(is_peer).map(|it| joint(tokens, it, at).unwrap_or(it + 1));
        let end =
            (at + 1..tokens.len()).find(is_peer).map(|it| joint(tokens, at, it).unwrap_or(it));
        // In "in 2024 sales rose from $5m", the year is not the figure's.
        let is_origin = at > 0 && tokens[at - 1].is("from");
        let is_label = |&it: &usize| {
            let token = &tokens[it];
            token.is_word() && !token.is(JOINTS) && (token.text.len() > 2 || token.is_name)
                || token.is("with without")
                || token.is("from to") && it + 1 == at
                || token.figure.is_some() && token.amount().is_none() && !(is_origin && it < at)
        };
        let own = (start.unwrap_or(0)..end.unwrap_or(tokens.len())).filter(is_label);
        let is_operand = tokens[at..].iter().any(|it| it.gap.contains('='))
            && tokens[at..]
                .iter()
                .take(2)
                .any(|it| it.gap.contains(['÷', '×', '−', '+', '/', '*']));
        let labels = own.map(|it| &tokens[it]).collect();
        let lead = tokens[start.unwrap_or(0)..at].iter().filter(|it| it.is_word()).collect();
        Some(Labelled { figure, labels, lead, token: &tokens[at], sentence: tokens, is_operand })
    };
    (0..tokens.len()).filter_map(labelled).collect()
}

/// The quotes' amounts. Each also takes the words that it shares with the one before it, as the
/// second does in "mortality was 8% with the drug and 15% without", and its record's names.
pub fn quoted<'a>(cited: &[&'a Cited]) -> Vec<Labelled<'a>> {
    let mut all = Vec::new();
    for (claim, sentence) in cited.iter().flat_map(|it| it.sentences.iter().map(move |s| (*it, s)))
    {
        let mut own = of(sentence);
        for at in 1..own.len() {
            let (before, [this, ..]) = own.split_at_mut(at) else { continue };
            let Some(first) = before.iter().find(|it| is_same_kind(it.figure, this.figure)) else {
                continue;
            };
            // A row's label is that of all its cells.
            let row = sentence.iter().position(|it| it.gap.contains('—')).unwrap_or(0);
            let shared = if this.lead.is_empty() { first.lead.clone() } else { Vec::new() };
            this.labels
                .extend(shared.into_iter().chain(sentence[..row].iter().filter(|it| it.is_word())));
        }
        let period = claim.period.iter().filter(|_| !sentence.iter().any(Token::is_year));
        let names = claim
            .record
            .iter()
            .flatten()
            .filter(|it| it.is_word() && it.text.starts_with(char::is_uppercase));
        let added = Vec::from_iter(period.chain(names));
        own.iter_mut().for_each(|it| it.labels.extend(&added));
        all.extend(own);
    }
    all
}

fn is_row(sentence: &[Token]) -> bool {
    sentence.iter().any(|it| it.gap.contains('—'))
}

pub fn is_name(token: &Token) -> bool {
    token.is_word() && token.text.starts_with(char::is_uppercase)
}

/// The label that the sentence takes from `rival` in place of one of `own`, and whether it is a
/// date or a name, which leaves no doubt.
fn taken<'a>(
    said: &Labelled<'a>,
    own: &Labelled<'a>,
    rival: &Labelled<'a>,
) -> Option<(&'a Token, bool)> {
    // A table's labels have capitals, names or not.
    let is_row = is_row(own.sentence);
    // A first word is a name if the dictionary lacks it, or the quotes have it as one.
    let is_proper = |word: &Token| {
        let mut quoted = own.labels.iter().chain(&rival.labels);
        is_name(word)
            && (word.is_name
                || !english::is_word(&word.text)
                || quoted.any(|it| it.is_name && it.term == word.term))
    };
    let kinds: [&dyn Fn(&Token) -> bool; 6] = [
        &Token::is_year,
        &|it| it.figure.as_ref().is_some_and(|it| it.unit == QUARTER),
        &is_proper,
        &|it| it.is("from to"),
        &|it| it.is("with without"),
        &|it| it.is_word() && (!is_proper(it) || is_row),
    ];
    let is_own = |it: &Token| own.has(it) && !rival.has(it);
    let is_rivals = |it: &Token| rival.has(it) && !own.has(it);
    for (rank, is_kind) in kinds.iter().enumerate() {
        let find = |of: &Labelled<'a>, test: &dyn Fn(&Token) -> bool| {
            of.labels.iter().copied().find(|it| is_kind(it) && test(it))
        };
        let is_certain = rank < 3;
        match (find(said, &is_own), find(said, &is_rivals)) {
            // Its own date or name sets it apart from the rival, whatever words they share.
            (Some(_), _) if is_certain && find(rival, &is_rivals).is_some() => return None,
            (None, Some(label)) if find(own, &is_own).is_some() => {
                return Some((label, is_certain));
            }
            _ => {}
        }
    }
    // One word may be all that sets two groups apart: "with calcium", "with occasional calcium".
    let words =
        |of: &Labelled<'a>| Vec::from_iter(of.labels.iter().copied().filter(|it| it.is_word()));
    let (apart, shared): (Vec<_>, Vec<_>) =
        [words(own), words(rival)].concat().into_iter().partition(|it| is_own(it) || is_rivals(it));
    let follows = |word: &Token| {
        own.sentence.windows(2).any(|it| {
            it[0].term == word.term
                && it[1].is_word()
                && said.has(&it[1])
                && own.has(&it[1])
                && rival.has(&it[1])
        })
    };
    match (&apart[..], shared.last()) {
        (&[word], Some(last)) if said.has(word) != own.has(word) && follows(word) => {
            Some((last, false))
        }
        _ => None,
    }
}

pub fn check(words: &[Token], cited: &[&Cited]) -> Checked {
    let is_listed = |tokens: &[Token]| tokens.iter().any(|it| it.is("respectively"));
    let (quoted, given) = (quoted(cited), figures::given(cited));
    let units = figures::units(&given);
    let quoted = Vec::from_iter(quoted.iter().filter(|it| !it.is_operand));
    for said in of(words).iter().filter(|_| !is_listed(words)) {
        let own = quoted.iter().filter(|it| states(said.figure, it.figure, &units));
        let all = own.map(|own| {
            let is_rival = |it: &Labelled| {
                let is_beside = std::ptr::eq(it.sentence, own.sentence);
                let is_apart = is_beside && it.token.clause != own.token.clause;
                // Bare numbers in other sentences may count anything.
                let is_comparable = match is_beside {
                    true => it.token.depth == own.token.depth,
                    false => !it.figure.unit.is_empty() || is_row(it.sentence),
                };
                (own.rivals(it) || is_apart) && is_comparable
            };
            let rivals = quoted.iter().filter(|it| is_rival(it) && !is_listed(it.sentence));
            let mut rivals = rivals.filter(|_| !is_listed(own.sentence));
            rivals.find_map(|rival| Some((rival.figure, taken(said, own, rival)?)))
        });
        let all = all.collect::<Option<Vec<_>>>().unwrap_or_default();
        if let Some((rival, (label, is_certain))) = all.first() {
            let reason = format!(
                "the cited quotes give {} for something else; with \"{}\" they give {}",
                said.figure.text, label.text, rival.text
            );
            return Err(Refusal { reason, is_contradiction: *is_certain });
        }
    }
    Ok(())
}
