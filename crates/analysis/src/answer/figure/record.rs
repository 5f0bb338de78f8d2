//! Records a conclusion with each cited input, the working, and what a reader must know of both.

use super::Solver;
use super::conclude::{Conclusion, step_words};
use super::side::{Point, SideResult, years};
use crate::answer::{Candidate, CandidateItem, Cite};
use crate::companies::formula::{Expression, Input, period_name, written};
use crate::companies::lookup::{Figure, Tier};
use crate::question::figure::{Step, period};
use crate::read::weights::signals;
use inquest_core::record::{Signals, Stance};
use inquest_document::months;
use inquest_document::words::capital;

/// Year ends that are no further apart than this many days are not worth a note.
const SAME_END_DAYS: i32 = 10;

impl Solver<'_> {
    pub(super) fn candidate(&self, conclusion: Conclusion, all: &[SideResult]) -> Candidate {
        let Conclusion { kind, mut text, amount, statement } = conclusion;
        let inputs =
            Vec::from_iter(all.iter().flat_map(|it| &it.points).flat_map(|it| &it.computed.inputs));
        let is_look_up = inputs.len() == 1;
        if let ([only], true) = (all, amount.is_some()) {
            text = self.result(only);
        }
        let mut best = Candidate::new(kind, &text, "figure", self.signals(&inputs));
        best.answer.value = amount.as_ref().map(|it| it.rounded(self.ask.format));
        best.answer.unit = amount.map(|it| it.unit).filter(|it| !it.is_empty());
        best.answer.statement = Some(statement);
        let mut notes = Vec::new();
        for note in [
            self.formulas(all),
            ends(all),
            Vec::from_iter(inputs.iter().filter_map(|it| restated(it))),
        ]
        .concat()
        {
            let note = format!("{}.", capital(&note));
            if !notes.contains(&note) {
                notes.push(note);
            }
        }
        best.answer.working = Some(notes.join(" ")).filter(|it| !it.is_empty());
        best.cites = self.cites(inputs.into_iter());
        if !is_look_up {
            best.items = all.iter().flat_map(|it| self.items(it)).collect();
        }
        best
    }

    fn cites<'i>(&self, inputs: impl Iterator<Item = &'i Input>) -> Vec<Cite> {
        inputs.map(|it| self.cite(&it.figure, Stance::Support)).collect()
    }

    /// Each input, each period's value if it was worked out, and then the result.
    fn items(&self, worked: &SideResult) -> Vec<CandidateItem> {
        let company = worked.side.company.shown();
        let mut items: Vec<CandidateItem> = Vec::new();
        let mut add = |label: String, text: String, cites| {
            let label = Some(if self.ask.companies.len() > 1 {
                format!("{company}: {label}")
            } else {
                capital(&label)
            });
            if items.iter().all(|it| it.label != label) {
                items.push(CandidateItem { label, text, cites });
            }
        };
        for point in &worked.points {
            let inputs = &point.computed.inputs;
            for input in inputs {
                let label = format!("{}, {}", input.name, period_name(input.when));
                add(label, stated(&input.figure), self.cites([input].into_iter()));
            }
            let label = format!("{}, {}", worked.what, period_name(point.when));
            add(label, self.level(point), self.cites(inputs.iter()));
        }
        if !matches!(worked.step, Step::Level | Step::Series) {
            let inputs = worked.points.iter().flat_map(|it| &it.computed.inputs);
            add(
                format!("{}{}", step_words(worked.step), worked.what),
                self.result(worked),
                self.cites(inputs),
            );
        }
        items
    }

    fn formulas(&self, all: &[SideResult]) -> Vec<String> {
        let points = all.iter().flat_map(|it| &it.points);
        let mut notes = Vec::from_iter(points.flat_map(|it| it.computed.working.iter().cloned()));
        if !self.ask.definitions.is_empty() {
            notes.insert(0, "the question's own formula was used".into());
        }
        let [only] = all else { return notes };
        let (from, to) = (self.level(only.first()), self.level(only.last()));
        let result = self.text(&only.result);
        let values = || Vec::from_iter(only.points.iter().map(|it| self.level(it))).join(" + ");
        let base = self.text(&only.first().amount.size());
        notes.extend(match only.step {
            Step::Level | Step::Series => None,
            Step::Change { .. } if only.result.unit == "%" => {
                Some(format!("the change is ({to} − {from}) ÷ {base} = {result}"))
            }
            Step::Change { .. } => Some(format!("the change is {to} − {from} = {result}")),
            Step::Cagr => Some(format!(
                "compound growth is ({to} ÷ {from})^(1/{}) − 1 = {result}",
                years(&only.points)
            )),
            Step::Average => {
                Some(format!("the average is ({}) ÷ {} = {result}", values(), only.points.len()))
            }
            Step::Sum => Some(format!("the total is {} = {result}", values())),
        });
        notes
    }

    fn signals(&self, inputs: &[&Input]) -> Signals {
        let least =
            inputs.iter().map(|it| it.figure.sureness()).fold(1.0, f64::min).clamp(0.01, 0.99);
        let is_loose = |it: &&&Input| it.figure.tier != Tier::Tag;
        let is_bounded = |it: &&Input| {
            it.figure.bound.as_deref().is_some_and(|it| !["about", "approximately"].contains(&it))
        };
        let is_spelled = !self.ask.definitions.is_empty()
            || self.ask.subjects.iter().any(|it| !matches!(it.expression, Expression::Term(_)));
        signals([
            ("least_sure", (least / (1.0 - least)).ln()),
            ("untagged", (inputs.iter().filter(is_loose).count().max(1) as f64).ln()),
            ("bounded", f64::from(inputs.len() > 1 && inputs.iter().any(is_bounded))),
            ("spelled", f64::from(is_spelled)),
        ])
    }
}

pub fn stated(figure: &Figure) -> String {
    let amount = written(figure.value, &figure.unit, figure.scale, None);
    figure.bound.as_ref().map_or(amount.clone(), |bound| format!("{bound} {amount}"))
}

fn restated(input: &Input) -> Option<String> {
    let earlier = stated(input.figure.restates.as_ref()?);
    Some(format!(
        "{} for {} is as restated: an earlier filing gave {earlier}",
        input.name,
        period_name(input.when)
    ))
}

/// When a lone period ended, or when each company's did if those differ.
fn ends(all: &[SideResult]) -> Vec<String> {
    let end = |point: &Point| {
        let mut parts = point.computed.end()?.split('-').map(str::parse::<i32>);
        let (year, month, day) = (parts.next()?.ok()?, parts.next()?.ok()?, parts.next()?.ok()?);
        let name = months::name(usize::try_from(month).ok()?)?;
        Some((year * 365 + (month - 1) * 365 / 12 + day, format!("{day} {} {year}", capital(name))))
    };
    let unit = |it: &SideResult| {
        if period(it.last().when).is_some_and(|it| it.quarter.is_some()) {
            "period"
        } else {
            "year"
        }
    };
    if let [only] = all {
        let day = end(only.last()).filter(|_| only.points.len() == 1);
        return Vec::from_iter(day.map(|it| format!("the {} ended on {}", unit(only), it.1)));
    }
    let mut ends = Vec::from_iter(
        all.iter().filter_map(|it| Some((it.side.company.shown(), end(it.last())?))),
    );
    ends.dedup_by(|a, b| a.0 == b.0);
    if ends.iter().all(|it| (it.1.0 - ends[0].1.0).abs() <= SAME_END_DAYS) {
        return Vec::new();
    }
    let each = Vec::from_iter(ends.iter().map(|(company, (_, day))| format!("{company} on {day}")));
    vec![format!("the fiscal periods end on different days: {}", each.join(", "))]
}
