//! Works out what is asked for one company or segment: a level, a change, an average or a series.

use super::Solver;
use super::style::{Amount, possessive};
use crate::companies::formula::{Computed, Expression, Missing, Operator, period_name};
use crate::companies::lookup::{Item, When};
use crate::companies::measures::Unit;
use crate::question::figure::{Company, Step, Subject, VOCABULARY, before, period};
use inquest_common::regex;
use inquest_document::{Period, words};

/// The periods of a trend that names none.
const TREND_YEARS: usize = 5;

#[derive(Clone)]
pub struct Side {
    pub company: Company,
    pub subject: Subject,
    /// What tells it from the other sides, as the question writes it.
    pub name: String,
}

/// The subject in one period.
#[derive(Clone)]
pub struct Point {
    pub when: When,
    pub amount: Amount,
    pub computed: Computed,
}

#[derive(Clone)]
pub struct SideResult {
    pub side: Side,
    /// Oldest first, and never empty.
    pub points: Vec<Point>,
    pub step: Step,
    pub result: Amount,
    /// "net margin"
    pub what: String,
    /// Whether less of it is better.
    pub is_burden: bool,
}

impl Solver<'_> {
    pub(super) fn work(&self, side: Side) -> Result<SideResult, Missing> {
        let (times, mut step) = (&self.ask.times, self.ask.step);
        let last = self.point(&side, times.last())?;
        // A row such as "comparable sales" is a change already.
        let is_rate = |it: &Point| {
            let is_label = matches!(&side.subject.expression, Expression::Term(it) if matches!(it.item, Item::Label(_)));
            let says = regex!(r"(?i)growth|change|increase|decrease|sales");
            is_label
                && it.amount.unit == "%"
                && it.computed.inputs.iter().all(|it| says.is_match(&it.figure.label))
        };
        if matches!(step, Step::Change { .. }) && !times.are_several() && is_rate(&last) {
            step = Step::Level;
        }
        let is_change = matches!(step, Step::Change { .. } | Step::Cagr);
        let mut all = times.up_to(last.when, is_change);
        all.pop();
        let mut points = Vec::new();
        for (at, &when) in all.iter().enumerate().filter(|_| step != Step::Level) {
            match self.point(&side, like(when, &last)) {
                Ok(point) => points.push(point),
                // A change needs only its two ends.
                Err(Missing::Input(_)) if is_change && at > 0 => {}
                Err(missing) => return Err(missing),
            }
        }
        if step == Step::Series && !times.are_several() {
            let earlier = std::iter::successors(before(last.when, true), |&it| before(it, true));
            points.extend(earlier.take(TREND_YEARS - 1).map_while(|it| self.point(&side, it).ok()));
            points.reverse();
        }
        points.push(last);
        let result = result(step, &points)?;
        let measures = self.evaluator.measures;
        let is_burden = matches!(&side.subject.expression.terms()[..], [first, ..] if matches!(&first.item,
            Item::Measure(id) if words::listed(&VOCABULARY.burdens, id) || measures.get(id).is_some_and(|it| it.outflow)));
        Ok(SideResult {
            what: self.what(&side.subject, &points[0].computed),
            side,
            points,
            step,
            result,
            is_burden,
        })
    }

    fn point(&self, side: &Side, when: When) -> Result<Point, Missing> {
        let computed =
            self.evaluator.evaluate(&side.subject.expression, Some(&side.company.name), when)?;
        let when = if period(when).is_some() { when } else { When::In(computed.period) };
        Ok(Point { when, amount: self.as_asked(&side.subject, &computed), computed })
    }

    /// A ratio as a percentage or as a plain number, whichever the question wants.
    fn as_asked(&self, subject: &Subject, computed: &Computed) -> Amount {
        let (format, measures) = (self.ask.format, self.evaluator.measures);
        let is_stated =
            computed.working.is_empty() && matches!(subject.expression, Expression::Term(_));
        let own = Amount {
            value: computed.value,
            unit: computed.unit.clone(),
            scale: computed.scale(),
            is_stated,
        };
        let name = subject.expression.text(measures).to_lowercase();
        let is_margin = regex!(r"\b(margin|rate|yield|growth)\b").is_match(&name)
            || matches!(&subject.expression, Expression::Binary(Operator::Divide, ..))
                && name.ends_with("revenue");
        let is_level = !matches!(self.ask.step, Step::Change { .. } | Step::Cagr);
        let is_percent = format.is_percent && is_level || subject.is_share;
        let is_plain = format.is_plain
            || format.decimals.is_some_and(|it| it > 1) && !is_percent && !is_margin && is_level;
        let is_count = |id: &str| measures.get(id).is_some_and(|it| it.unit != Unit::Ratio);
        let is_ratio = !is_stated
            && !matches!(&subject.expression, Expression::Term(it) if matches!(&it.item, Item::Measure(id) if is_count(id)));
        match own.unit.as_str() {
            "%" if is_plain => {
                Amount { unit: String::new(), scale: 1.0, ..own.with(own.value / 100.0) }
            }
            "" if is_ratio && !is_plain && (is_percent || is_margin) => {
                Amount::percent(own.value * 100.0)
            }
            _ => own,
        }
    }

    fn what(&self, subject: &Subject, computed: &Computed) -> String {
        let measures = self.evaluator.measures;
        match (&subject.expression, &computed.inputs[..]) {
            (Expression::Term(_), [only]) if computed.working.is_empty() => only.name.clone(),
            (Expression::Binary(Operator::Divide, part, whole), _) if subject.is_share => {
                format!("{} as a share of {}", part.text(measures), whole.text(measures))
            }
            (expression, _) => expression.text(measures),
        }
    }

    /// A series, as one side for each of its periods.
    pub(super) fn by_period(&self, series: SideResult) -> Vec<SideResult> {
        let side = |point: &Point| SideResult {
            side: Side { name: period_name(point.when), ..series.side.clone() },
            points: vec![point.clone()],
            step: Step::Level,
            result: point.amount.clone(),
            ..series.clone()
        };
        series.points.iter().map(side).collect()
    }
}

/// A quarter's flow is compared with the same quarter, and never with a whole year.
fn like(when: When, last: &Point) -> When {
    let is_flow = last.computed.inputs.iter().any(|it| it.figure.months.is_some());
    match (when, last.when) {
        (When::In(own), When::In(other)) if is_flow && own.quarter.is_none() => {
            When::In(Period { quarter: other.quarter, ..own })
        }
        (When::In(own), When::ToDate(other)) if own.quarter.is_none() => {
            When::ToDate(Period { quarter: other.quarter, ..own })
        }
        _ => when,
    }
}

fn result(step: Step, points: &[Point]) -> Result<Amount, Missing> {
    let unsound = |why: &str| Err(Missing::Unsound(why.into()));
    let [first, .., last] = points else {
        return match step {
            Step::Level | Step::Series => Ok(points[0].amount.clone()),
            _ => unsound("The question needs two periods, and names one."),
        };
    };
    let (from, to) = (&first.amount, &last.amount);
    if let Some(other) = points.iter().find(|it| it.amount.unit != to.unit) {
        return Err(Missing::currencies(&other.amount.unit, &to.unit));
    }
    let months = |it: &Point| {
        it.computed
            .inputs
            .iter()
            .any(|it| it.figure.months.is_some())
            .then(|| period(it.when).map(|it| it.quarter.is_some()))
    };
    if months(first).zip(months(last)).is_some_and(|(a, b)| a != b) && step != Step::Series {
        return unsound("A quarter's figure cannot be set against a whole year's.");
    }
    let sum = points.iter().map(|it| it.amount.value).sum::<f64>();
    match step {
        Step::Level | Step::Series => Ok(to.clone()),
        Step::Change { in_percent } if !in_percent || to.unit == "%" => Ok(to.less(from)),
        Step::Change { .. } if from.value == 0.0 => {
            unsound("A change from zero has no percentage.")
        }
        Step::Change { .. } => {
            Ok(Amount::percent((to.value - from.value) / from.value.abs() * 100.0))
        }
        Step::Cagr if from.value <= 0.0 || to.value <= 0.0 => {
            unsound("Compound growth has no meaning where a figure is negative or zero.")
        }
        Step::Cagr => {
            Ok(Amount::percent(((to.value / from.value).powf(1.0 / years(points)) - 1.0) * 100.0))
        }
        Step::Average => Ok(to.with(sum / points.len() as f64)),
        Step::Sum if points.iter().any(|it| months(it).is_none()) || to.unit == "%" => {
            unsound("Balances and rates cannot be added up over time.")
        }
        Step::Sum => Ok(to.with(sum)),
    }
}

/// From the end of the first period to the end of the last.
pub fn years(points: &[Point]) -> f64 {
    let end = |it: Option<&Point>| {
        let own = it.and_then(|it| period(it.when));
        own.map_or(0.0, |it| f64::from(it.year) + f64::from(it.quarter.unwrap_or(4)) / 4.0)
    };
    (end(points.last()) - end(points.first())).max(0.25)
}

impl SideResult {
    pub fn first(&self) -> &Point {
        &self.points[0]
    }

    pub fn last(&self) -> &Point {
        &self.points[self.points.len() - 1]
    }

    /// "Norvik's net margin"
    pub fn title(&self) -> String {
        format!("{} {}", possessive(&self.side.company.shown()), self.what)
    }

    /// "in fiscal 2031", "from fiscal 2029 to fiscal 2031"
    pub fn during(&self) -> String {
        let [first, last] = [self.first(), self.last()].map(|it| period_name(it.when));
        let is_balance = self.last().computed.inputs.iter().all(|it| it.figure.months.is_none());
        match self.points.len() {
            1 if is_balance => format!("at the end of {last}"),
            1 => format!("in {last}"),
            _ => format!("from {first} to {last}"),
        }
    }
}
