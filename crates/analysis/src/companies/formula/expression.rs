//! A formula as a tree, and its parser.

use super::describe;
use crate::companies::lookup::{Basis, Item};
use crate::companies::measures::{Measure, Measures};
use inquest_common::regex;

#[derive(Debug, Clone, PartialEq)]
pub enum Expression {
    Number(f64),
    Term(Term),
    Binary(Operator, Box<Expression>, Box<Expression>),
    /// The mean of the same thing at two times, each so many years back.
    Average(Box<Expression>, [u16; 2]),
    /// So many years back.
    Earlier(Box<Expression>, u16),
    /// Zero if no source gives it.
    Optional(Box<Expression>),
}

/// One thing to look up. Without a scope or basis of its own, it has those of what it defines.
#[derive(Debug, Clone, PartialEq)]
pub struct Term {
    pub item: Item,
    pub scope: Option<String>,
    pub basis: Basis,
    /// Its words as one label, for when they turn out to be no scope and measure.
    pub or_label: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
}

/// What a formula is written in, be it in a file or in a question.
#[derive(Debug, Clone)]
pub enum Symbol {
    Operand(Expression),
    Operator(Operator),
    Function(fn(Expression) -> Expression),
    Open,
    Close,
}

impl Term {
    pub fn new(item: Item) -> Self {
        Self { item, scope: None, basis: Basis::Reported, or_label: None }
    }
}

impl Operator {
    pub fn of(sign: &str) -> Option<Self> {
        match sign {
            "+" => Some(Self::Add),
            "-" | "−" | "–" => Some(Self::Subtract),
            "*" | "×" => Some(Self::Multiply),
            "/" | "÷" => Some(Self::Divide),
            _ => None,
        }
    }

    pub fn is_additive(self) -> bool {
        matches!(self, Self::Add | Self::Subtract)
    }

    fn sign(self) -> char {
        match self {
            Self::Add => '+',
            Self::Subtract => '−',
            Self::Multiply => '×',
            Self::Divide => '÷',
        }
    }
}

impl Expression {
    pub fn binary(operator: Operator, left: Self, right: Self) -> Self {
        Self::Binary(operator, Box::new(left), Box::new(right))
    }

    /// Of the opening and the closing balance.
    pub fn average(self) -> Self {
        Self::Average(Box::new(self), [1, 0])
    }

    pub fn earlier(self, years: u16) -> Self {
        if years == 0 { self } else { Self::Earlier(Box::new(self), years) }
    }

    /// A formula as `measures.toml` writes it.
    pub fn parse(formula: &str) -> Option<Self> {
        let symbol = |word: &str| match word {
            "(" => Some(Symbol::Open),
            ")" => Some(Symbol::Close),
            "average" => Some(Symbol::Function(Self::average)),
            "previous" => Some(Symbol::Function(|it| it.earlier(1))),
            "optional" => Some(Symbol::Function(|it| Self::Optional(Box::new(it)))),
            _ if word.starts_with(|c: char| c.is_alphabetic() || c == '_') => {
                Some(Symbol::Operand(Self::Term(Term::new(Item::Measure(word.into())))))
            }
            _ => Operator::of(word)
                .map(Symbol::Operator)
                .or_else(|| Some(Symbol::Operand(Self::Number(word.parse().ok()?)))),
        };
        let words = regex!(r"[\w.]+|\S").find_iter(formula);
        Self::of(&words.map(|it| symbol(it.as_str())).collect::<Option<Vec<_>>>()?)
    }

    pub fn of(mut symbols: &[Symbol]) -> Option<Self> {
        if symbols.len() > Measure::MAX_SYMBOLS {
            return None;
        }
        chain(&mut symbols, true).filter(|_| symbols.is_empty())
    }

    /// "net income ÷ average total assets"
    pub fn text(&self, measures: &Measures) -> String {
        let part = |part: &Self, is_bare: fn(Operator) -> bool| match part {
            Self::Binary(operator, ..) if !is_bare(*operator) => {
                format!("({})", part.text(measures))
            }
            _ => part.text(measures),
        };
        match self {
            Self::Number(number) => number.to_string(),
            Self::Term(it) => describe(measures, &it.item, it.scope.as_deref(), it.basis),
            Self::Binary(operator, left, right) => {
                let [left, right] = match operator.is_additive() {
                    true => [part(left, |_| true), part(right, |it| !it.is_additive())],
                    false => [part(left, |it| !it.is_additive()), part(right, |_| false)],
                };
                format!("{left} {} {right}", operator.sign())
            }
            Self::Average(inner, _) => format!("average {}", part(inner, |_| false)),
            Self::Earlier(inner, 1) => format!("{} a year before", part(inner, |_| false)),
            Self::Earlier(inner, years) => {
                format!("{} {years} years before", part(inner, |_| false))
            }
            Self::Optional(inner) => part(inner, |_| false),
        }
    }

    pub fn terms(&self) -> Vec<&Term> {
        match self {
            Self::Number(_) => Vec::new(),
            Self::Term(term) => vec![term],
            Self::Binary(_, left, right) => [left.terms(), right.terms()].concat(),
            Self::Average(inner, _) | Self::Earlier(inner, _) | Self::Optional(inner) => {
                inner.terms()
            }
        }
    }
}

/// A sum of products, or a product of factors.
fn chain(symbols: &mut &[Symbol], is_sum: bool) -> Option<Expression> {
    let part =
        |symbols: &mut &[Symbol]| if is_sum { chain(symbols, false) } else { factor(symbols) };
    let mut left = part(symbols)?;
    while let [Symbol::Operator(operator), rest @ ..] = *symbols
        && operator.is_additive() == is_sum
    {
        *symbols = rest;
        left = Expression::binary(*operator, left, part(symbols)?);
    }
    Some(left)
}

fn factor(symbols: &mut &[Symbol]) -> Option<Expression> {
    let (first, rest) = symbols.split_first()?;
    *symbols = rest;
    match first {
        Symbol::Operand(operand) => Some(operand.clone()),
        Symbol::Function(function) => factor(symbols).map(function),
        Symbol::Operator(Operator::Subtract) => {
            Some(Expression::binary(Operator::Multiply, Expression::Number(-1.0), factor(symbols)?))
        }
        Symbol::Open => {
            let inner = chain(symbols, true)?;
            let [Symbol::Close, rest @ ..] = *symbols else { return None };
            *symbols = rest;
            Some(inner)
        }
        Symbol::Operator(_) | Symbol::Close => None,
    }
}
