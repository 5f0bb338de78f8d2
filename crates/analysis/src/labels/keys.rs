//! Matches labels to the works of a corpus.

use super::faults::{Faults, quoted};
use super::qrels::Qrels;
use inquest_common::error::Result;
use inquest_common::regex;
use inquest_core::record::Document;
use inquest_document::identifiers;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

impl Qrels {
    /// For each name that the labels use, the key of its work. A name of no work, or of several,
    /// is an error.
    pub fn keys(
        &self,
        works: impl Iterator<Item = Result<Document>>,
    ) -> Result<HashMap<String, String>> {
        let all = || self.queries.values().flatten();
        let names: HashSet<&str> = all().map(|(name, _)| name.as_str()).collect();
        let dois: HashSet<String> =
            names.iter().filter_map(|name| identifiers::doi(name)).collect();
        let mut keys = HashMap::new();
        // The works that have a DOI, or had a key before the index told their namesakes apart.
        let mut aliases: HashMap<String, BTreeSet<String>> = HashMap::new();
        let mut example = None;
        for work in works {
            if keys.len() == names.len() {
                break;
            }
            let meta = work?.meta;
            for key in [&meta.key].into_iter().chain(meta.duplicates.iter().map(|it| &it.key)) {
                let bare = regex!(r"^(.*?) \(.*#[0-9]+\)$").replace(key, "$1");
                if names.contains(key.as_str()) {
                    keys.insert(key.clone(), meta.key.clone());
                } else if names.contains(&*bare) {
                    aliases.entry(bare.into()).or_default().insert(meta.key.clone());
                }
            }
            let doi = meta.doi.as_deref().and_then(identifiers::doi);
            if let Some(doi) = doi.filter(|doi| dois.contains(doi)) {
                aliases.entry(doi).or_default().insert(meta.key.clone());
            }
            example.get_or_insert(meta.key);
        }
        let unmatched = all().filter(|(name, _)| !keys.contains_key(*name));
        let unmatched = BTreeMap::from_iter(unmatched.map(|(name, label)| (label.line, name)));
        let mut faults = Faults::default();
        for (line, name) in unmatched {
            let works = aliases.get(name).or_else(|| aliases.get(&identifiers::doi(name)?));
            match Vec::from_iter(works.into_iter().flatten())[..] {
                [only] => _ = keys.insert(name.clone(), only.clone()),
                [] => faults.add(line, || format!("no record has the id {}", quoted(name))),
                [first, second, ..] => faults
                    .add(line, || format!("{} could be `{first}` or `{second}`", quoted(name))),
            }
        }
        let next = format!(
            "Correct or remove those lines, or add their records to the corpus. A label names a record by its DOI or its id, such as `{}`.",
            example.unwrap_or_default()
        );
        faults.refuse(&self.path, "cannot be matched to a record of the corpus", &next)?;
        Ok(keys)
    }
}
