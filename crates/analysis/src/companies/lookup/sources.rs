//! Sorts documents by whose figures they hold.

use super::candidate::Source;
use super::prepared::Prepared;
use super::records;
use crate::companies::measures::Measures;
use crate::companies::names;
use inquest_document::{Document, firms};
use std::sync::Arc;

pub struct Sources<'a> {
    /// The company's own documents, and then the others that may give its figures.
    pub all: Vec<Source<'a>>,
    own: usize,
}

impl<'a> Sources<'a> {
    /// With no company named, there are none unless the documents are of just one.
    pub fn new(measures: &Measures, documents: &'a [Arc<Document>], company: Option<&str>) -> Self {
        let listed = if company.is_none() { companies(documents) } else { Vec::new() };
        let company = match (company, &listed[..]) {
            (Some(company), _) => company,
            (None, [only]) => only,
            (None, []) if documents.iter().all(|it| it.meta == documents[0].meta) => "",
            (None, _) => return Self { all: Vec::new(), own: 0 },
        };
        let (mut own, mut others) = (Vec::new(), Vec::new());
        for (index, document) in documents.iter().enumerate() {
            let is_repeat = documents[..index].iter().any(|it| Arc::ptr_eq(it, document));
            let (list, name) = match &document.meta.filing {
                _ if is_repeat => continue,
                Some(filing) if names::is_same(company, &filing.company) => {
                    (&mut own, &*filing.company)
                }
                Some(_) => continue,
                None if is_about(document, company) => (&mut own, company),
                None => (&mut others, company),
            };
            let prepared = Prepared::of(measures, document);
            list.push(Source { index, document, prepared, company: name.into() });
        }
        let count = own.len();
        own.append(&mut others);
        Self { all: own, own: count }
    }

    pub fn own(&self) -> &[Source<'a>] {
        &self.all[..self.own]
    }

    pub fn others(&self) -> &[Source<'a>] {
        &self.all[self.own..]
    }
}

/// Whether a document with no cover is the company's by its publisher, or by how its title or its
/// file's name begins.
fn is_about(document: &Document, company: &str) -> bool {
    if !records::companies(document).is_empty() {
        return false;
    }
    let meta = &document.meta;
    let file = meta.file.as_deref().and_then(|it| it.rsplit(['/', '\\']).next());
    let opens = |title: &str| {
        let ends =
            inquest_common::regex!(r"\p{L}+|\p{N}+").find_iter(title).take(4).map(|it| it.end());
        let letters = |it: &str| it.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        let spelt = [letters(&firms::firm(company)), letters(company)];
        ends.map(|end| &title[..end])
            .any(|it| spelt.contains(&letters(it)) || names::is_same(it, company))
    };
    company.is_empty()
        || firms::publishes(company, meta)
        || opens(&meta.title)
        || file.is_some_and(opens)
}

/// The companies whose filings these are, and those that users' tables list, each once.
pub fn companies(documents: &[Arc<Document>]) -> Vec<String> {
    let filed = documents.iter().filter_map(|it| Some(it.meta.filing.as_ref()?.company.as_str()));
    let mut all: Vec<String> = Vec::new();
    for name in filed.chain(documents.iter().flat_map(|it| records::companies(it))) {
        // Comparing names is slow, and a long table's are spelt one way.
        if !all.iter().any(|it| it == name)
            && !all.iter().take(50).any(|it| names::is_same(it, name))
        {
            all.push(name.into());
        }
    }
    all
}
