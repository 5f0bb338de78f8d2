//! Reads a formula that a question spells out, in words or in signs.

use super::operand::{Reader, name_terms, without_alias};
use super::request::{Formula, closing, is_operator};
use super::times::{self, Times};
use super::tokens::{Kind, Token, has};
use super::vocabulary::Cue;
use crate::companies::formula::{Expression, Operator, Symbol, Term};
use crate::companies::lookup::Item;

impl Reader<'_> {
    /// The item that each formula defines. One with no name has none.
    pub fn learn_names(&mut self, formulas: &[Formula]) -> Vec<Option<Item>> {
        let mut item = |formula: &Formula| {
            let (name, alias) = without_alias(&formula.name);
            match self.operand(&name)? {
                Expression::Term(Term { item: item @ Item::Measure(_), scope: None, .. }) => {
                    Some(item)
                }
                _ => {
                    let label = self.label(&name);
                    let short = alias.map(|it| (label.clone(), name_terms(&[it])));
                    self.defined
                        .extend([(label.clone(), name_terms(&name))].into_iter().chain(short));
                    Some(Item::Label(label))
                }
            }
        };
        formulas.iter().map(&mut item).collect()
    }

    /// Its years are counted back from `year`, so that it serves for other years too.
    pub fn formula(&self, tokens: &[Token], year: Option<u16>) -> Option<Expression> {
        let mut symbols = Vec::new();
        self.symbols(tokens, year, &mut symbols)?;
        // In words, "a less b divided by c" divides the difference.
        let is_plain = |it: &Symbol| match it {
            Symbol::Operand(operand) => !matches!(operand, Expression::Number(_)),
            Symbol::Operator(operator) => *operator != Operator::Multiply,
            _ => false,
        };
        let sides =
            Vec::from_iter(symbols.split(|it| matches!(it, Symbol::Operator(Operator::Divide))));
        match sides[..] {
            [over, under] if symbols.iter().all(is_plain) => Some(Expression::binary(
                Operator::Divide,
                Expression::of(over)?,
                Expression::of(under)?,
            )),
            _ => Expression::of(&symbols),
        }
    }

    fn symbols(&self, tokens: &[Token], year: Option<u16>, out: &mut Vec<Symbol>) -> Option<()> {
        let (mut start, mut at) = (0, 0);
        while at < tokens.len() {
            let inside = &tokens[at + 1..];
            let inside = &inside[..closing(inside)];
            let is_group = tokens[at].kind == Kind::Open
                && (0..inside.len()).any(|at| operator(inside, at).is_some());
            let operator = operator(tokens, at);
            if !is_group && operator.is_none() {
                at += 1;
                continue;
            }
            let before = &tokens[start..at];
            self.push_operand(before, year, out)?;
            if is_group {
                if has(before, Cue::Average) {
                    out.push(Symbol::Function(Expression::average));
                }
                out.push(Symbol::Open);
                self.symbols(inside, year, out)?;
                out.push(Symbol::Close);
                at += inside.len() + 1;
            }
            out.extend(operator.map(Symbol::Operator));
            at += 1;
            start = at;
        }
        self.push_operand(tokens.get(start..).unwrap_or_default(), year, out)
    }

    fn push_operand(
        &self,
        tokens: &[Token],
        year: Option<u16>,
        out: &mut Vec<Symbol>,
    ) -> Option<()> {
        if !tokens.iter().any(Token::is_content) {
            out.extend(tokens.iter().filter_map(|it| match it.kind {
                Kind::Number { value, is_percent } => {
                    Some(Symbol::Operand(Expression::Number(if is_percent {
                        value / 100.0
                    } else {
                        value
                    })))
                }
                _ => None,
            }));
            return Some(());
        }
        // "the sum of cash and receivables", "the difference between revenue and costs"
        let parts = listed(tokens, &[Cue::And]);
        let is_difference = has(tokens, Cue::Difference) && parts.len() == 2;
        let operator = if is_difference { Operator::Subtract } else { Operator::Add };
        let all = parts.iter().map(|it| self.operand(it)).collect::<Option<Vec<_>>>()?;
        let own = all.into_iter().reduce(|a, b| Expression::binary(operator, a, b))?;
        let named = Times::of(tokens).ok()?.sorted().into_iter().filter_map(times::period);
        let back = named.map(|it| year?.checked_sub(it.year)).collect::<Option<Vec<u16>>>()?;
        let (from, to) = match back[..] {
            [from, .., to] => (from, to),
            [to] => (to + 1, to),
            [] => (1, 0),
        };
        let is_label = matches!(&own, Expression::Term(Term { item: Item::Label(_), .. }));
        let moves = |cues: &[Cue]| tokens.iter().any(|it| it.is_any(cues));
        let less = |a, b| {
            Expression::binary(Operator::Subtract, own.clone().earlier(a), own.clone().earlier(b))
        };
        out.push(Symbol::Operand(match () {
            () if moves(&[Cue::Growth]) => {
                Expression::binary(Operator::Divide, less(to, from), own.clone().earlier(from))
            }
            () if moves(&[Cue::Change, Cue::Up]) => less(to, from),
            () if moves(&[Cue::Down]) => less(from, to),
            () if moves(&[Cue::Average]) && (!is_label || back.len() > 1) => {
                // Only the two ends are averaged, which is wrong for a longer run.
                (from - to < 2).then(|| Expression::Average(Box::new(own.clone()), [from, to]))?
            }
            () if moves(&[Cue::Previous]) && back.is_empty() => own.clone().earlier(1),
            () => own.clone().earlier(to),
        }));
        Some(())
    }
}

/// The operator that a token is, unless it only joins two periods or stands in a label.
pub fn operator(tokens: &[Token], at: usize) -> Option<Operator> {
    let (before, token, after) = (&tokens[..at], &tokens[at], &tokens[at + 1..]);
    if before.last().is_some_and(Token::is_time)
        && after.first().is_some_and(Token::is_time)
        && !after.get(1).is_some_and(Token::is_measure)
        || before.last().is_some_and(Token::is_time)
            && after.first().is_some_and(Token::is_time)
            && !before.iter().any(Token::is_content)
    {
        return None;
    }
    let next = after.iter().find(|it| {
        !it.is_any(&[Cue::Filler, Cue::Average])
            && !it.is_company()
            && !it.is_time()
            && it.kind != Kind::Open
    });
    let joins_measures =
        before.iter().any(Token::is_measure) && next.is_some_and(Token::is_measure);
    match token.kind {
        Kind::Sign(operator) => Some(operator),
        Kind::Cue(Cue::Plus) => Some(Operator::Add),
        Kind::Cue(Cue::Minus) => Some(Operator::Subtract),
        Kind::Cue(Cue::Times) => Some(Operator::Multiply),
        Kind::Cue(Cue::Divided | Cue::ShareOf) => Some(Operator::Divide),
        Kind::Cue(Cue::Filler) if token.says("times") => Some(Operator::Multiply),
        Kind::Cue(Cue::Per) if joins_measures => Some(Operator::Divide),
        Kind::Cue(Cue::To)
            if joins_measures
                && (has(tokens, Cue::Ratio) || before.last().is_some_and(Token::is_measure))
                && !tokens.iter().any(is_operator) =>
        {
            Some(Operator::Divide)
        }
        _ => None,
    }
}

/// The items of "a, b and c", if each names a measure. Otherwise the tokens are one item.
pub fn listed<'t, 'a>(tokens: &'t [Token<'a>], joins: &[Cue]) -> Vec<&'t [Token<'a>]> {
    let mut parts = Vec::from_iter(tokens.split(|it| it.is_any(joins) || it.kind == Kind::Comma));
    parts.retain(|it| it.iter().any(Token::is_content));
    let is_list = parts.len() > 1 && parts.iter().all(|it| it.iter().any(Token::is_measure));
    if is_list { parts } else { vec![tokens] }
}

/// A formula that ends in "× 100" is a percentage of what is left.
pub fn without_hundred(formula: Expression) -> (Expression, bool) {
    match formula {
        Expression::Binary(Operator::Multiply, left, right)
            if *right == Expression::Number(100.0) =>
        {
            (*left, true)
        }
        Expression::Binary(Operator::Multiply, left, right)
            if *left == Expression::Number(100.0) =>
        {
            (*right, true)
        }
        formula => (formula, false),
    }
}
