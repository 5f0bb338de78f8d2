//! Says what the results come to: an amount, a verdict, a name or a list.

use super::Solver;
use super::side::{Point, SideResult};
use super::style::Amount;
use crate::answer::Candidate;
use crate::companies::formula::{Missing, period_name};
use crate::question::figure::{Direction, Goal, Step};
use inquest_core::record::AnswerKind;

pub struct Conclusion {
    pub kind: AnswerKind,
    pub text: String,
    pub amount: Option<Amount>,
    /// It as a whole sentence, for a heading.
    pub statement: String,
}

impl Solver<'_> {
    pub(super) fn conclude(&self, mut all: Vec<SideResult>) -> Result<Candidate, Missing> {
        let goal = &self.ask.goal;
        let Some(unit) = all.first().map(|it| it.result.unit.clone()) else {
            return Err(Missing::Unsound(
                "The question names no company whose filings were found.".into(),
            ));
        };
        if let Some(other) =
            all.iter().find(|it| it.result.unit != unit).filter(|_| *goal != Goal::State)
        {
            return Err(Missing::currencies(&unit, &other.result.unit));
        }
        if let Goal::Pick(way) | Goal::Rank(way) = goal {
            all.sort_by(|a, b| reach(b, *way).total_cmp(&reach(a, *way)));
        }
        let said = |kind, text: &str, statement| Conclusion {
            kind,
            text: text.into(),
            amount: None,
            statement,
        };
        let verdict = |is_so: bool, why: String| {
            let (text, word) = if is_so { ("yes", "Yes") } else { ("no", "No") };
            said(AnswerKind::Verdict, text, format!("{word}: {why}"))
        };
        let conclusion = match (goal, &all[..]) {
            (Goal::Beyond(way, number), [only]) => {
                verdict(reach(only, *way) > way.sign(only.is_burden) * number, self.sentence(only))
            }
            (Goal::Either(ways), [only]) => {
                let way = ways.iter().find(|it| reach(only, it.0) > 0.0);
                said(AnswerKind::Span, way.map_or("neither", |it| &it.1), self.sentence(only))
            }
            (Goal::Exceeds(way), [one, other]) => {
                verdict(reach(one, *way) > reach(other, *way), self.apart(one, other))
            }
            (Goal::Gap, [one, other]) => self.amount(self.gap(one, other), self.apart(one, other)),
            (Goal::Pick(_), [best, next, ..]) if best.result.value == next.result.value => {
                return Err(Missing::Unsound(format!(
                    "{} and {} are level.",
                    best.side.name, next.side.name
                )));
            }
            (Goal::Pick(_), [best, next, ..]) => {
                said(AnswerKind::Span, &best.side.name, self.ahead(best, next, all.len()))
            }
            (Goal::Total, [first, _, ..]) if unit != "%" => {
                let total = first.result.with(all.iter().map(|it| it.result.value).sum());
                let statement =
                    format!("Together they come to {} {}", self.text(&total), first.during());
                self.amount(total, statement)
            }
            (Goal::State | Goal::Pick(_) | Goal::Rank(_), [only]) if only.step != Step::Series => {
                self.amount(only.result.clone(), self.sentence(only))
            }
            (Goal::State | Goal::Rank(_) | Goal::Total, [first, rest @ ..]) => {
                let entries = Vec::from_iter(all.iter().flat_map(|it| self.entries(it, all.len())));
                let statement = match (goal, rest) {
                    (Goal::Rank(_), [next, ..]) => self.ahead(first, next, all.len()),
                    (_, [] | [_]) => {
                        Vec::from_iter(all.iter().map(|it| self.sentence(it))).join("; ")
                    }
                    _ => entries.join("; "),
                };
                said(AnswerKind::List, &entries.join("; "), statement)
            }
            _ => {
                return Err(Missing::Unsound(
                    "It is not clear what is to be compared with what.".into(),
                ));
            }
        };
        Ok(self.candidate(conclusion, &all))
    }

    pub(super) fn text(&self, amount: &Amount) -> String {
        amount.text(self.ask.format)
    }

    /// With its bound, as in "more than $9 million".
    pub(super) fn level(&self, point: &Point) -> String {
        let mut bounds = point.computed.inputs.iter().filter_map(|it| it.figure.bound.as_deref());
        match bounds.next() {
            Some(bound) if point.amount.is_stated => {
                format!("{bound} {}", self.text(&point.amount))
            }
            Some(_) => format!("about {}", self.text(&point.amount)),
            None => self.text(&point.amount),
        }
    }

    pub(super) fn result(&self, worked: &SideResult) -> String {
        if worked.step == Step::Level {
            self.level(worked.last())
        } else {
            self.text(&worked.result)
        }
    }

    fn amount(&self, amount: Amount, statement: String) -> Conclusion {
        Conclusion {
            kind: AnswerKind::Amount,
            text: self.text(&amount),
            amount: Some(amount),
            statement,
        }
    }

    fn entries(&self, worked: &SideResult, sides: usize) -> Vec<String> {
        let name = match self.ask.companies.len() > 1 && self.ask.subjects.len() > 1 {
            true => worked.title(),
            false => worked.side.name.clone(),
        };
        let lead = if sides > 1 { format!("{name}, ") } else { String::new() };
        let dated = |it: &Point| format!("{lead}{}: {}", period_name(it.when), self.level(it));
        match worked.step {
            Step::Series => worked.points.iter().map(dated).collect(),
            _ => vec![format!("{name}: {}", self.result(worked))],
        }
    }

    fn sentence(&self, worked: &SideResult) -> String {
        let (title, during, result) = (worked.title(), worked.during(), self.result(worked));
        let (first, last) = (worked.first(), worked.last());
        let change = last.amount.less(&first.amount);
        let verb = if change.value < 0.0 { "fell" } else { "rose" };
        let [from, to] =
            [first, last].map(|it| format!("{} in {}", self.level(it), period_name(it.when)));
        match worked.step {
            // "Norvik's employees was 3,400 employees" would say it twice.
            _ if worked.points.len() == 1 && result.ends_with(&format!(" {}", worked.what)) => {
                format!("{} had {result} {during}", worked.side.company.shown())
            }
            _ if worked.points.len() == 1 => format!("{title} {during} was {result}"),
            Step::Change { .. } if change.value == 0.0 => {
                format!("{title} stayed at {} {during}", self.level(last))
            }
            Step::Change { .. } => {
                let percent = Amount::percent((change.value / first.amount.value).abs() * 100.0);
                let has_percent = worked.result.unit == last.amount.unit
                    && first.amount.value > 0.0
                    && last.amount.value > 0.0;
                let also =
                    if has_percent { format!(" ({})", self.text(&percent)) } else { String::new() };
                format!(
                    "{title} {verb} by {}{also}, from {from} to {to}",
                    self.text(&worked.result.size())
                )
            }
            Step::Cagr => {
                format!("{title} {verb} by {} a year {during}", self.text(&worked.result.size()))
            }
            Step::Average => format!("{title} averaged {result} {during}"),
            Step::Sum => format!("{title} came to {result} {during}"),
            Step::Level | Step::Series => format!("{title} went from {from} to {to}"),
        }
    }

    /// In per cent if that is asked for. Its sign is in the sentence.
    fn gap(&self, one: &SideResult, other: &SideResult) -> Amount {
        let gap = one.result.less(&other.result).size();
        match self.ask.format.is_percent && other.result.unit != "%" && other.result.value > 0.0 {
            true => Amount::percent(gap.value / other.result.value * 100.0),
            false => gap,
        }
    }

    fn apart(&self, one: &SideResult, other: &SideResult) -> String {
        let way = if one.result.value < other.result.value { "lower" } else { "higher" };
        let (own, gap) = (self.measured(one), self.text(&self.gap(one, other)));
        let other = self.measured(other);
        format!("{own} was {gap} {way} than {other} {}", one.during())
    }

    fn ahead(&self, best: &SideResult, next: &SideResult, sides: usize) -> String {
        let is_less = best.result.value < next.result.value;
        let degree = [["higher", "lower"], ["highest", "lowest"]][usize::from(sides > 2)]
            [usize::from(is_less)];
        let gap = self.text(&best.result.less(&next.result).size());
        match self.ask.companies.len() > 1 {
            true => {
                let what = format!("{}{}", step_words(best.step), best.what);
                format!(
                    "{} had the {degree} {what} {}, by {gap}",
                    best.side.company.shown(),
                    best.during()
                )
            }
            false => {
                format!("{} {} was the {degree}, by {gap}", self.measured(best), best.during())
            }
        }
    }

    /// "the growth in Norvik's revenue"
    fn measured(&self, worked: &SideResult) -> String {
        match worked.step {
            Step::Level | Step::Series => worked.title(),
            step => worked.title().replacen(
                &worked.what,
                &format!("{}{}", step_words(step), worked.what),
                1,
            ),
        }
    }
}

/// What stands before a measure's name to say what was done with it.
pub fn step_words(step: Step) -> &'static str {
    match step {
        Step::Level | Step::Series => "",
        Step::Change { in_percent: true } => "growth in ",
        Step::Change { in_percent: false } => "change in ",
        Step::Cagr => "compound annual growth in ",
        Step::Average => "average ",
        Step::Sum => "total ",
    }
}

/// How far a result goes in a direction.
fn reach(worked: &SideResult, way: Direction) -> f64 {
    worked.result.value * way.sign(worked.is_burden)
}
