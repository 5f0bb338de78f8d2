//! Works a formula out for one company and period, and keeps every figure that went into it.

use super::{Computed, Expression, Input, Missing, Operator, Term, describe};
use crate::companies::lookup::{self, Basis, Item, Wanted, When, is_currency};
use crate::companies::measures::{Kind, Measure, Measures, Unit};
use inquest_core::record::Document;
use inquest_document::Period;
use inquest_inference::Models;
use std::sync::Arc;

/// Formulas that refer to each other go no deeper, and do no more look-ups, than this.
const MAX_DEPTH: usize = 6;
const MAX_LOOK_UPS: usize = 200;

#[derive(Clone, Copy)]
pub struct Evaluator<'a> {
    pub models: Option<&'a Models>,
    pub measures: &'a Measures,
    pub documents: &'a [Arc<Document>],
    /// The formulas that a question gives. They override the sources and the built-in ones.
    pub definitions: &'a [(Item, Expression)],
}

impl Evaluator<'_> {
    pub fn evaluate(
        &self,
        expression: &Expression,
        company: Option<&str>,
        when: When,
    ) -> Result<Computed, Missing> {
        let (inputs, working, open) = Default::default();
        let mut run = Evaluation { of: *self, company, when, inputs, working, open, look_ups: 0 };
        let Value { number, unit } = run.value(expression, &Place::default())?;
        let (When::In(period) | When::ToDate(period), Some(_)) = (run.when, run.inputs.first())
        else {
            return Err(Missing::Unsound(
                "The formula names no figure that a source gives.".into(),
            ));
        };
        let mut currencies =
            run.inputs.iter().map(|it| &it.figure.unit).filter(|it| is_currency(it));
        if let Some(first) = currencies.next()
            && let Some(other) = currencies.find(|it| *it != first)
        {
            return Err(Missing::currencies(first, other));
        }
        Ok(Computed { value: number, unit, period, inputs: run.inputs, working: run.working })
    }
}

impl Missing {
    pub fn currencies(one: &str, other: &str) -> Self {
        Self::Unsound(format!("The figures are in {one} and in {other}, which are never mixed."))
    }
}

struct Value {
    number: f64,
    unit: String,
}

/// What a term inherits from the formula around it.
#[derive(Clone, Default)]
struct Place {
    scope: Option<String>,
    basis: Basis,
    years_back: u16,
}

struct Evaluation<'a> {
    of: Evaluator<'a>,
    company: Option<&'a str>,
    /// The first figure settles which period is the latest, so that all are of the same one.
    when: When,
    inputs: Vec<Input>,
    working: Vec<String>,
    /// The items whose formulas are being worked out.
    open: Vec<Item>,
    look_ups: usize,
}

impl Evaluation<'_> {
    fn value(&mut self, expression: &Expression, place: &Place) -> Result<Value, Missing> {
        match expression {
            Expression::Number(number) => Ok(Value { number: *number, unit: String::new() }),
            Expression::Term(term) => self.term(term, place),
            Expression::Binary(operator, left, right) => {
                combine(*operator, self.value(left, place)?, self.value(right, place)?)
            }
            Expression::Average(inner, [from, to]) => {
                let (last, first) =
                    (self.back(inner, place, *to)?, self.back(inner, place, *from)?);
                let sum = combine(Operator::Add, first, last)?;
                Ok(Value { number: sum.number / 2.0, ..sum })
            }
            Expression::Earlier(inner, years) => self.back(inner, place, *years),
            Expression::Optional(inner) => match self.attempt(|run| run.value(inner, place)) {
                Err(Missing::Input(_)) => {
                    let name = inner.text(self.of.measures);
                    self.note(format!("no figure was found for {name}, so none is counted"));
                    Ok(Value { number: 0.0, unit: String::new() })
                }
                result => result,
            },
        }
    }

    fn back(&mut self, inner: &Expression, place: &Place, years: u16) -> Result<Value, Missing> {
        if years > 0 && matches!(self.when, When::LatestYear | When::LatestQuarter) {
            let before = self.inputs.len();
            self.value(inner, place)?;
            self.inputs.truncate(before);
        }
        self.value(
            inner,
            &Place { years_back: place.years_back.saturating_add(years), ..place.clone() },
        )
    }

    /// A way that fails leaves nothing in the working.
    fn attempt(
        &mut self,
        way: impl FnOnce(&mut Self) -> Result<Value, Missing>,
    ) -> Result<Value, Missing> {
        let before = (self.inputs.len(), self.working.len(), self.when);
        way(self).inspect_err(|_| {
            self.inputs.truncate(before.0);
            self.working.truncate(before.1);
            self.when = before.2;
        })
    }

    fn note(&mut self, note: String) {
        if !self.working.contains(&note) {
            self.working.push(note);
        }
    }

    fn term(&mut self, term: &Term, outer: &Place) -> Result<Value, Missing> {
        let place = Place {
            scope: term.scope.clone().or_else(|| outer.scope.clone()),
            basis: if term.basis == Basis::Reported { outer.basis } else { term.basis },
            years_back: outer.years_back,
        };
        match (self.attempt(|run| run.item(&term.item, &place)), &term.or_label) {
            (Err(Missing::Input(wanted)), Some(label)) => {
                let place = Place { scope: outer.scope.clone(), ..place };
                self.item(&Item::Label(label.clone()), &place).map_err(|error| match error {
                    Missing::Input(_) => Missing::Input(wanted),
                    other => other,
                })
            }
            (result, _) => result,
        }
    }

    fn item(&mut self, item: &Item, place: &Place) -> Result<Value, Missing> {
        let Evaluator { measures, definitions, .. } = self.of;
        let measure = match item {
            Item::Measure(id) => measures.get(id),
            Item::Label(_) => None,
        };
        let may_open = !self.open.contains(item) && self.open.len() < MAX_DEPTH;
        if let Some((_, formula)) = definitions.iter().find(|it| may_open && it.0 == *item) {
            return self.formula(item, measure, formula, place);
        }
        let back = |it: Period| Period { year: it.year.saturating_sub(place.years_back), ..it };
        let when = match self.when {
            When::In(period) => When::In(back(period)),
            When::ToDate(period) => When::ToDate(back(period)),
            latest => latest,
        };
        let (company, scope) = (self.company.map(String::from), place.scope.clone());
        let wanted = Wanted { company, item: item.clone(), scope, when, basis: place.basis };
        let is_redefined = |id: &str| definitions.iter().any(|it| it.0 == Item::Measure(id.into()));
        if measure.is_none_or(|it| it.is_reported() && !it.inputs().any(is_redefined)) {
            if let Some(value) = self.look_up(&wanted)? {
                return Ok(value);
            }
            if measure.is_some_and(|it| it.kind == Kind::Flow && it.unit == Unit::Money) {
                match self.attempt(|run| run.quarter(&wanted)) {
                    Err(Missing::Input(_)) => {}
                    result => return result,
                }
            }
        }
        let formula = measure.and_then(|it| Expression::parse(it.formula.as_ref()?));
        let is_part_year =
            !matches!(when, When::LatestYear | When::In(Period { quarter: None, .. }));
        match formula.zip(measure).filter(|_| may_open) {
            Some((_, measure)) if measure.unit == Unit::Days && is_part_year => Err(
                Missing::Unsound(format!("The formula of {} is for a whole year.", measure.name)),
            ),
            Some((formula, measure)) => match self.formula(item, Some(measure), &formula, place) {
                // All of its parts were optional, and none was found.
                Ok(value)
                    if measure.unit == Unit::Money
                        && value.unit.is_empty()
                        && value.number == 0.0 =>
                {
                    Err(Missing::Input(Box::new(wanted)))
                }
                // A line of the statements is missed more than the parts that could stand in for it.
                Err(Missing::Input(_)) if measure.statement.is_some() => {
                    Err(Missing::Input(Box::new(wanted)))
                }
                result => result,
            },
            None => Err(Missing::Input(Box::new(wanted))),
        }
    }

    fn formula(
        &mut self,
        item: &Item,
        measure: Option<&Measure>,
        formula: &Expression,
        place: &Place,
    ) -> Result<Value, Missing> {
        let name = describe(self.of.measures, item, None, Basis::Reported);
        self.note(format!("{name} is {}", formula.text(self.of.measures)));
        self.open.push(item.clone());
        let value = self.value(formula, place);
        self.open.pop();
        let value = value?;
        Ok(match measure.map(|it| it.unit).filter(|_| value.unit.is_empty()) {
            Some(Unit::Percent) => Value { number: value.number * 100.0, unit: "%".into() },
            Some(Unit::Days) => Value { unit: "days".into(), ..value },
            _ => value,
        })
    }

    /// A quarter as the year to its end, less the year to its start.
    fn quarter(&mut self, wanted: &Wanted) -> Result<Value, Missing> {
        let missing = || Missing::Input(Box::new(wanted.clone()));
        let When::In(period @ Period { quarter: Some(quarter @ 2..=4), .. }) = wanted.when else {
            return Err(missing());
        };
        let mut to_end_of = |quarter: u8| {
            let own = Period { quarter: Some(quarter), ..period };
            let when = match quarter {
                1 => When::In(own),
                4 => When::In(own.whole_year()),
                _ => When::ToDate(own),
            };
            self.look_up(&wanted.clone().at(when))?.ok_or_else(missing)
        };
        let value = combine(Operator::Subtract, to_end_of(quarter)?, to_end_of(quarter - 1)?)?;
        let whole =
            if quarter == 4 { "year".into() } else { format!("first {} months", quarter * 3) };
        self.note(format!("Q{quarter} is the {whole} less the first {} months", quarter * 3 - 3));
        Ok(value)
    }

    fn look_up(&mut self, wanted: &Wanted) -> Result<Option<Value>, Missing> {
        self.look_ups += 1;
        if self.look_ups > MAX_LOOK_UPS {
            return Err(Missing::Unsound("The formula has too many parts.".into()));
        }
        let Evaluator { models, measures, documents, .. } = self.of;
        let found = lookup::find(models, measures, documents, wanted).map_err(Missing::Failed)?;
        let Some(figure) = found else { return Ok(None) };
        let when = match wanted.when {
            When::LatestYear | When::LatestQuarter => {
                self.when = When::In(figure.period);
                self.when
            }
            when => when,
        };
        let value = Value { number: figure.value, unit: figure.unit.clone() };
        let scope = figure.scope.as_deref().or(wanted.scope.as_deref());
        let name = describe(measures, &wanted.item, scope, figure.basis);
        if !self.inputs.iter().any(|it| it.name == name && it.when == when) {
            self.inputs.push(Input { name, when, figure });
        }
        Ok(Some(value))
    }
}

fn combine(operator: Operator, left: Value, right: Value) -> Result<Value, Missing> {
    let stays = operator.is_additive() && left.unit == right.unit;
    let [left, right] = [left, right].map(|it| match it.unit.as_str() {
        "%" if !stays => Value { number: it.number / 100.0, unit: String::new() },
        _ => it,
    });
    if left.unit != right.unit && is_currency(&left.unit) && is_currency(&right.unit) {
        return Err(Missing::currencies(&left.unit, &right.unit));
    }
    let (a, b) = (left.number, right.number);
    let number = match operator {
        Operator::Add | Operator::Subtract if !stays && a != 0.0 && b != 0.0 => {
            let is_plain = |it: &Value| it.unit.is_empty() || it.unit == "days";
            if !(is_plain(&left) && is_plain(&right)) {
                return Err(Missing::Unsound(
                    "The formula adds figures of different units.".into(),
                ));
            }
            if operator == Operator::Add { a + b } else { a - b }
        }
        Operator::Add => a + b,
        Operator::Subtract => a - b,
        Operator::Multiply => a * b,
        Operator::Divide if b == 0.0 => {
            return Err(Missing::Unsound("The formula would divide by zero.".into()));
        }
        Operator::Divide => a / b,
    };
    let unit = match operator {
        Operator::Divide if left.unit == right.unit => String::new(),
        Operator::Divide => left.unit,
        _ if left.unit.is_empty() || is_currency(&right.unit) => right.unit,
        _ => left.unit,
    };
    Ok(Value { number, unit })
}
