//! The filings that a search keeps to, and those that it must return.

use super::query::Plan;
use super::ranking::{self, Scored};
use super::works::Works;
use inquest_document::passages;

/// Filings go by their places in `Corpus::filings`. Other documents are searched as ever.
#[derive(Clone, Default)]
pub struct Selection {
    /// Their names as the files have them, which are searched for too.
    pub companies: Vec<String>,
    pub excluded: Vec<usize>,
    /// Each is returned at its best passage, however low that scores.
    pub required: Vec<usize>,
}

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

    /// For the record of what was searched.
    pub(super) fn note(&self) -> String {
        match self.companies.is_empty() {
            true => String::new(),
            false => format!(", with the filings of only {}", self.companies.join(", ")),
        }
    }
}
