//! Names the figure that no source gives, and finds the nearest that one does.

use super::Solver;
use super::record::stated;
use super::style::possessive;
use crate::answer::Outcome;
use crate::companies::formula::{Evaluator, describe, period_name};
use crate::companies::lookup::{self, Basis, Wanted, When};
use crate::companies::names;
use crate::question::figure::period;
use inquest_core::record::{Failure, Stance};
use inquest_document::Period;

impl Solver<'_> {
    pub(super) fn missing(&self, wanted: &Wanted) -> Result<Outcome, Failure> {
        let Evaluator { measures, documents, .. } = self.evaluator;
        let own = wanted.company.as_deref().unwrap_or_default();
        let company = self.ask.companies.iter().find(|it| names::is_same(&it.name, own));
        let whose = possessive(&company.map_or(own.into(), |it| it.shown()));
        let name = |it: &Wanted| describe(measures, &it.item, it.scope.as_deref(), it.basis);
        let what = name(&Wanted { scope: None, ..wanted.clone() });
        let scope = String::from_iter(wanted.scope.iter().map(|it| format!(" for “{it}”")));
        let mut missing =
            format!("No source gives {whose} {what}{scope} in {}.", period_name(wanted.when));
        // The same figure at another time is nearer than the whole company's at this one.
        let whole = Wanted { scope: None, basis: Basis::Reported, ..wanted.clone() };
        let mut closest = Vec::new();
        for like in [wanted, &whole] {
            let held = lookup::periods(measures, documents, like);
            let asked = period(wanted.when);
            let distance = |it: &&Period| {
                let (year, quarter) = asked.map_or((u16::MAX, None), Period::when);
                (
                    it.quarter.is_some() != quarter.is_some(),
                    it.year.abs_diff(year),
                    it.quarter != quarter,
                )
            };
            let Some(&nearest) = held.iter().min_by_key(distance) else { continue };
            let Some(figure) =
                lookup::find(None, measures, documents, &like.clone().at(When::In(nearest)))?
            else {
                continue;
            };
            let (amount, when) = (stated(&figure), period_name(When::In(nearest)));
            missing += &match like == wanted {
                true => format!(" The nearest is {amount}, for {when}."),
                false => {
                    format!(" The whole company's reported {} was {amount} for {when}.", name(like))
                }
            };
            closest.push(self.cite(&figure, Stance::Nearby));
            break;
        }
        Ok(Outcome { missing: Some(missing), closest, ..Outcome::default() })
    }
}
