//! Keeps a search to the selected filings, and adds those that it must return.

use super::query::Plan;
use super::ranking::{self, Scored};
use super::works::Works;
use crate::Selection;
use inquest_document::passages;

impl Selection {
    fn records(works: &Works, places: &[usize]) -> Vec<u64> {
        let all = Vec::from_iter(works.filings().map(|it| it.0));
        places.iter().filter_map(|&at| all.get(at).copied()).collect()
    }

    pub(super) fn narrow(&self, works: &Works, plan: &mut Plan) {
        self.companies.iter().for_each(|name| plan.add_long_form(name));
        plan.excluded = Self::records(works, &self.excluded);
    }

    /// Adds the required filings that the results lack.
    pub(super) fn complete(
        &self,
        works: &Works,
        plan: &mut Plan,
        results: &mut Vec<Scored>,
    ) -> tantivy::Result<()> {
        for record in Self::records(works, &self.required) {
            if results.iter().any(|(_, place)| place.0 == record) {
                continue;
            }
            plan.only = Some(record);
            match ranking::by_words(works, plan, 1)?.first() {
                Some(best) => results.push(*best),
                None => {
                    let first = passages::split(&*works.get(record)?).first().copied();
                    results.extend(first.map(|passage| (0.0, (record, passage))));
                }
            }
        }
        plan.only = None;
        Ok(())
    }
}
