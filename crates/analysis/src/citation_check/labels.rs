//! What each figure is for: the words that stand with it. A sentence may not move a figure to
//! another's year, name or measure.

use super::cited::Cited;
use super::figures;
use super::quantities::{QUARTER, is_money, states};
use super::refusal::{Checked, Refusal};
use super::tokens::Token;
use inquest_document::Quantity;

const JOINTS: &str =
    "and while whereas but vs versus than compared against from to followed ahead behind or";

pub struct Labelled<'a> {
    pub figure: &'a Quantity,
    pub labels: Vec<&'a Token>,
    /// The words among them that stand before it.
    lead: Vec<&'a Token>,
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
    let find = |test: &dyn Fn(usize) -> bool| (first + 1..=second).find(|&at| test(at));
    // The comma in "June 30, 2024" divides nothing.
    let is_pause = |at: usize| tokens[at].gap.contains([',', '(']) && !tokens[at].is_year();
    find(&|at| tokens[at].gap.contains(';'))
        .or_else(|| find(&|at| tokens[at].is(JOINTS) && !tokens[at].is("from to than")))
        .or_else(|| find(&is_pause))
        .or_else(|| find(&|at| tokens[at].is(JOINTS)))
}

/// The amounts of a sentence, each with the words on its side of the joints.
pub fn of(tokens: &[Token]) -> Vec<Labelled<'_>> {
    let labelled = |at: usize| {
        let figure = tokens[at].amount()?;
        let is_peer = |it: &usize| tokens[*it].amount().is_some_and(|it| is_same_kind(it, figure));
        let start = (0..at).rfind(is_peer).map(|it| joint(tokens, it, at).unwrap_or(it + 1));
        let end =
            (at + 1..tokens.len()).find(is_peer).map(|it| joint(tokens, at, it).unwrap_or(it));
        // In "in 2024 sales rose from $5m", the year is not the figure's.
        let is_origin = at > 0 && tokens[at - 1].is("from");
        let is_label = |&it: &usize| {
            let token = &tokens[it];
            token.is_word()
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
        Some(Labelled { figure, labels, lead, sentence: tokens, is_operand })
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

pub fn is_name(token: &Token) -> bool {
    token.is_word() && token.text.starts_with(char::is_uppercase)
}

/// The label that the sentence takes from `rival` in place of one of `own`, and whether it is a
/// date or a name, which leaves no doubt.
fn taken<'a>(said: &Labelled<'a>, own: &Labelled, rival: &Labelled) -> Option<(&'a Token, bool)> {
    let kinds: [fn(&Token) -> bool; 6] = [
        Token::is_year,
        |it| it.figure.as_ref().is_some_and(|it| it.unit == QUARTER),
        |it| is_name(it) && (it.is_name || !inquest_document::english::is_word(&it.text)),
        |it| it.is("from to"),
        |it| it.is("with without"),
        Token::is_word,
    ];
    kinds.iter().enumerate().find_map(|(rank, is_kind)| {
        let is_own = |it: &Token| own.has(it) && !rival.has(it);
        let mine = || said.labels.iter().copied().filter(|it| is_kind(it));
        let has_own = own.labels.iter().any(|it| is_kind(it) && is_own(it));
        let label = mine().find(|it| rival.has(it) && !own.has(it));
        label.filter(|_| has_own && !mine().any(is_own)).map(|it| (it, rank < 3))
    })
}

pub fn check(words: &[Token], cited: &[&Cited]) -> Checked {
    let is_listed = |tokens: &[Token]| tokens.iter().any(|it| it.is("respectively"));
    let (quoted, given) = (quoted(cited), figures::given(cited));
    let units = figures::units(&given);
    let quoted = Vec::from_iter(quoted.iter().filter(|it| !it.is_operand));
    for said in of(words).iter().filter(|_| !is_listed(words)) {
        let moved = |own: &&Labelled| {
            let rivals = quoted.iter().filter(|it| own.rivals(it) && !is_listed(it.sentence));
            let mut rivals = rivals.filter(|_| !is_listed(own.sentence));
            rivals.find_map(|rival| Some((rival.figure, taken(said, own, rival)?)))
        };
        let own = quoted.iter().filter(|it| states(said.figure, it.figure, &units));
        let all = own.map(moved).collect::<Option<Vec<_>>>().unwrap_or_default();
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
