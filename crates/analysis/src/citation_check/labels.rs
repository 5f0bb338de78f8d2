//! What each figure is for: the words that stand with it.

use super::cited::Cited;
use super::quantities::{is_measure, is_same_kind};
use super::series::{self, holds};
use super::tokens::Token;
use inquest_document::Quantity;

const JOINTS: &str =
    "and while whereas but vs versus than compared against from to followed ahead behind or";

pub struct Labelled<'a> {
    pub figure: &'a Quantity,
    pub labels: Vec<&'a Token>,
    /// The words among them that stand before it.
    lead: Vec<&'a Token>,
    pub token: &'a Token,
    pub at: usize,
    pub sentence: &'a [Token],
    /// It is only an input of a calculation.
    pub is_operand: bool,
    pub listed: Option<Listed<'a>>,
}

/// A figure's place in a series, with its own item's words and those of the others.
pub struct Listed<'a> {
    pub rank: usize,
    pub is_versus: bool,
    pub own: Vec<&'a Token>,
    pub others: Vec<&'a Token>,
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
    read(tokens, false)
}

/// As `of`, for the sentence that is checked.
pub fn said(tokens: &[Token]) -> Vec<Labelled<'_>> {
    read(tokens, true)
}

fn read(tokens: &[Token], is_implied: bool) -> Vec<Labelled<'_>> {
    let all = series::find(tokens, is_implied);
    let labelled = |at: usize| {
        let figure = tokens[at].amount()?;
        let is_at =
            |&it: &usize| it <= at && (it + 1..=at).all(|to| series::is_aside(tokens, it, to));
        let place = all.iter().rev().find_map(|it| Some((it, it.places.iter().position(is_at)?)));
        // The figures of a series share the words around it.
        let (first, last) =
            place.map_or((at, at), |(it, _)| (it.places[0], it.places[it.places.len() - 1]));
        let listed = place.map(|(it, rank)| Listed {
            rank,
            is_versus: it.is_versus,
            own: it.own(rank),
            others: it.others(rank),
        });
        // What stands in brackets only adds to the figure before it.
        let is_peer = |&it: &usize| {
            let (other, own) = (&tokens[it], &tokens[first]);
            let is_like = |it: &Quantity| is_same_kind(it, figure) || other.clause != own.clause;
            other.depth <= own.depth && other.amount().is_some_and(is_like)
        };
        let start = (0..first).rfind(is_peer).map(|it| joint(tokens, it, first).unwrap_or(it + 1));
        let end =
            (last + 1..tokens.len()).find(is_peer).map(|it| joint(tokens, last, it).unwrap_or(it));
        let scope = start.unwrap_or(0)..end.unwrap_or(tokens.len());
        // In "in 2024 sales rose from $5m", the year is not the figure's.
        let is_origin = at > 0 && tokens[at - 1].is("from");
        let is_label = |&it: &usize| {
            let token = &tokens[it];
            token.is_word() && !token.is(JOINTS) && (token.text.len() > 2 || token.is_name)
                || token.is("with without")
                || it != at && it > 0 && token.gap == "-" && is_name(&tokens[it - 1])
                || token.amount().is_some_and(|it| is_measure(it) && it.unit != figure.unit)
                || token.is("from to") && it + 1 == at
                || token.figure.is_some() && token.amount().is_none() && !(is_origin && it < at)
        };
        let mut labels = Vec::from_iter(scope.filter(is_label).map(|it| &tokens[it]));
        if let Some(Listed { own, others, .. }) = &listed {
            labels.retain(|it| !holds(others, it));
            labels.extend(own);
        }
        let is_operand = tokens[at..].iter().any(|it| it.gap.contains('='))
            && tokens[at..]
                .iter()
                .take(2)
                .any(|it| it.gap.contains(['÷', '×', '−', '+', '/', '*']));
        let mut lead = Vec::from_iter(tokens[start.unwrap_or(0)..first].iter());
        lead.retain(|it| it.is_word() && listed.as_ref().is_none_or(|to| !holds(&to.others, it)));
        Some(Labelled {
            figure,
            labels,
            lead,
            token: &tokens[at],
            at,
            sentence: tokens,
            is_operand,
            listed,
        })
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
            let others = this.listed.iter().flat_map(|it| &it.others).copied().collect::<Vec<_>>();
            this.labels.extend(
                shared
                    .into_iter()
                    .filter(|it| !holds(&others, it))
                    .chain(sentence[..row].iter().filter(|it| it.is_word())),
            );
        }
        let period = claim.period.iter().filter(|_| !sentence.iter().any(Token::is_year));
        let names = claim
            .record
            .iter()
            .flatten()
            .filter(|it| it.is_word() && it.text.starts_with(char::is_uppercase));
        let added = Vec::from_iter(period.chain(names));
        own.iter_mut().for_each(|it| it.labels.extend(&added));
        own.iter_mut().for_each(|it| it.is_operand &= claim.is_derived);
        all.extend(own);
    }
    all
}

pub fn is_name(token: &Token) -> bool {
    token.is_word() && token.text.starts_with(char::is_uppercase)
}
