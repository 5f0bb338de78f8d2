//! Evaluates a model's formula, with units checked. A constant may only change a unit or take a
//! mean, so that no formula can arrive at a figure of the model's own.

use crate::record::Operand;
use inquest_common::regex;

/// The unit of one amount over another of its kind.
pub const RATIO: &str = "ratio";
/// The unit of one ratio less another, which times 100 is in points.
pub const RATIO_GAP: &str = "ratio gap";
pub const POINTS: &str = "percentage points";
const PERCENT: &str = "%";
const MAX_SYMBOLS: usize = 80;
const MAX_CONSTANTS: usize = 6;
const MAX_ROOT: f64 = 50.0;

type Outcome<T> = Result<T, String>;

#[derive(Clone, Copy)]
enum Term<'a> {
    Constant(f64),
    /// `1/n`, as an exponent.
    Root(f64),
    /// A value, its unit, and how many figures were added up to make it.
    Amount(f64, &'a str, usize),
}

use Term::{Amount, Constant, Root};

struct Parser<'a, 'f> {
    symbols: &'f [&'f str],
    operands: &'a [Operand],
}

/// The value and its unit, or else what is wrong with the formula.
pub fn evaluate(formula: &str, operands: &[Operand]) -> Outcome<(f64, String)> {
    let symbols = regex!(r"#[0-9]+|[0-9][0-9.,]*|\w+|\S").find_iter(formula);
    let symbols = Vec::from_iter(symbols.map(|it| it.as_str()));
    let constants = symbols.iter().filter(|it| it.starts_with(|c: char| c.is_ascii_digit()));
    if symbols.len() > MAX_SYMBOLS || constants.count() > MAX_CONSTANTS {
        return Err("the formula is too long".into());
    }
    let mut parser = Parser { symbols: &symbols, operands };
    match (parser.sum()?, parser.symbols.first()) {
        (_, Some(rest)) => Err(format!("`{rest}` is out of place")),
        (Amount(value, unit, _), _) if value.is_finite() => Ok((value, unit.into())),
        (Amount(..), _) => Err("it has no finite value".into()),
        _ => Err("it cites no figure".into()),
    }
}

pub fn is_ratio(unit: &str) -> bool {
    [RATIO, RATIO_GAP].contains(&unit)
}

impl<'a, 'f> Parser<'a, 'f> {
    fn take(&mut self, wanted: &[&str]) -> Option<&'f str> {
        let (first, rest) = self.symbols.split_first().filter(|it| wanted.contains(it.0))?;
        self.symbols = rest;
        Some(first)
    }

    fn sum(&mut self) -> Outcome<Term<'a>> {
        let mut sum = self.product()?;
        while let Some(sign) = self.take(&["+", "-"]) {
            sum = add(sum, if sign == "+" { 1.0 } else { -1.0 }, self.product()?)?;
        }
        Ok(sum)
    }

    /// Constant factors come last, so that `100 * a / b` is a percentage as `a / b * 100` is.
    fn product(&mut self) -> Outcome<Term<'a>> {
        let mut factors = vec![("*", self.power()?)];
        while let Some(sign) = self.take(&["*", "/"]) {
            factors.push((sign, self.power()?));
        }
        if let [(_, Constant(1.0)), ("/", Constant(n))] = factors[..] {
            return Ok(Root(n));
        }
        factors.sort_by_key(|it| matches!(it, ("*", Constant(_))));
        let first = match factors[0] {
            ("*", first) => first,
            (_, Amount(value, RATIO, _)) => Amount(1.0 / value, RATIO, 1),
            _ => return Err(free_constant()),
        };
        factors[1..].iter().try_fold(first, |left, &(sign, right)| match sign {
            "*" => multiply(left, right),
            _ => divide(left, right),
        })
    }

    fn power(&mut self) -> Outcome<Term<'a>> {
        let base = self.atom()?;
        if self.take(&["^"]).is_none() {
            return Ok(base);
        }
        match (base, self.atom()?) {
            (Amount(value, RATIO, _), Root(n)) if n.fract() == 0.0 && n <= MAX_ROOT => {
                Ok(Amount(value.powf(1.0 / n), RATIO, 1))
            }
            _ => Err("only a ratio can be raised, and only to (1/years)".into()),
        }
    }

    fn atom(&mut self) -> Outcome<Term<'a>> {
        let (&symbol, rest) = self.symbols.split_first().ok_or("the formula breaks off")?;
        self.symbols = rest;
        let operand = symbol.strip_prefix('#').and_then(|it| it.parse::<usize>().ok());
        if let Some(operand) = operand.and_then(|at| self.operands.get(at)) {
            return Ok(Amount(operand.value, &operand.unit, 1));
        }
        match symbol {
            "(" => {
                let inner = self.sum()?;
                self.take(&[")"]).map(|_| inner).ok_or("a bracket is not closed".into())
            }
            "abs" => match self.atom()? {
                Amount(value, unit, added) => Ok(Amount(value.abs(), unit, added)),
                _ => Err(free_constant()),
            },
            _ if symbol.starts_with(|c: char| c.is_ascii_digit()) => {
                symbol.parse().map(Constant).map_err(|_| free_constant())
            }
            _ => Err(format!("`{symbol}` is neither a cited figure nor an earlier calculation")),
        }
    }
}

fn free_constant() -> String {
    "a figure must be cited, as in [1,234 p2]; the only constants are 100 or 365 times a ratio, \
     1 beside a ratio, and the count of a mean"
        .into()
}

fn mismatch(left: &str, verb: &str, right: &str) -> String {
    let name = |unit: &str| if unit.is_empty() { "a count".into() } else { unit.to_string() };
    format!("{} cannot be {verb} {}", name(left), name(right))
}

fn add<'a>(left: Term<'a>, sign: f64, right: Term<'a>) -> Outcome<Term<'a>> {
    match (left, right) {
        (Amount(a, own, m), Amount(b, other, n)) => {
            let unit = match (own, other) {
                (PERCENT, PERCENT) if sign < 0.0 => POINTS,
                (RATIO, RATIO) if sign < 0.0 => RATIO_GAP,
                (PERCENT, POINTS) => PERCENT,
                _ if own == other => own,
                _ => return Err(mismatch(own, "added to or taken from", other)),
            };
            Ok(Amount(a + sign * b, unit, m + n))
        }
        (Amount(a, RATIO, _), Constant(b @ 1.0)) | (Constant(a @ 1.0), Amount(b, RATIO, _)) => {
            Ok(Amount(a + sign * b, RATIO, 1))
        }
        (Constant(100.0), Amount(b, PERCENT, _)) => Ok(Amount(100.0 + sign * b, PERCENT, 1)),
        _ => Err(free_constant()),
    }
}

fn multiply<'a>(left: Term<'a>, right: Term<'a>) -> Outcome<Term<'a>> {
    let (value, unit) = match (left, right) {
        (Amount(a, RATIO, _), Constant(100.0)) => (a * 100.0, PERCENT),
        (Amount(a, RATIO_GAP, _), Constant(100.0)) => (a * 100.0, POINTS),
        (Amount(a, RATIO, _), Constant(365.0)) => (a * 365.0, "days"),
        (Amount(a, own, _), Amount(b, other, _)) => match (own, other) {
            (unit, PERCENT) | (PERCENT, unit) => (a * b / 100.0, unit),
            (unit, RATIO) | (RATIO, unit) => (a * b, unit),
            (unit, "") | ("", unit) => (a * b, unit),
            _ => return Err(mismatch(own, "multiplied by", other)),
        },
        _ => return Err(free_constant()),
    };
    Ok(Amount(value, unit, 1))
}

fn divide<'a>(left: Term<'a>, right: Term<'a>) -> Outcome<Term<'a>> {
    let (value, unit) = match (left, right) {
        (Amount(a, unit, added), Constant(count)) if count == added as f64 => (a / count, unit),
        (Amount(a, own, _), Amount(b, other, _)) => match (own, other) {
            (POINTS, PERCENT) | (RATIO_GAP, RATIO) => (a / b, RATIO),
            _ if own == other => (a / b, RATIO),
            (unit, PERCENT) => (a / b * 100.0, unit),
            (unit, RATIO | "") => (a / b, unit),
            _ => return Err(mismatch(own, "divided by", other)),
        },
        _ => return Err(free_constant()),
    };
    Ok(Amount(value, unit, 1))
}
