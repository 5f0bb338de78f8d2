//! Counts the records that each export gave from each database.

use crate::identity;
use inquest_common::regex;
use inquest_core::record::{Document, Import};
use serde::Deserialize;
use std::sync::LazyLock;

/// A column that is headed "Database" may hold anything, so a file's names are capped.
const MAX_DATABASES: usize = 30;
const MAX_NAME_CHARS: usize = 80;

#[derive(Deserialize)]
struct Database {
    name: String,
    names: Vec<String>,
    #[serde(default)]
    marks: Vec<String>,
}

static DATABASES: LazyLock<Vec<Database>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct File {
        databases: Vec<Database>,
    }
    let file = toml::from_str::<File>(include_str!("../../databases.toml"));
    file.expect("the built-in list of databases is valid").databases
});

/// Adds a record to the counts of the file that is being read. `stated` is the database that the
/// export names for it, or empty.
pub fn count(imports: &mut Vec<Import>, document: &Document, stated: &str) {
    let meta = &document.meta;
    let Some(file) = meta.file.as_deref().filter(|_| !identity::is_file(document)) else { return };
    // A mark comes first: Embase's exports say "Medline" of the records that it took from there.
    let has = |mark: &String| {
        meta.key.starts_with(mark) || meta.url.as_ref().is_some_and(|url| url.contains(mark))
    };
    let marked = DATABASES.iter().find(|it| it.marks.iter().any(has)).map(|it| it.name.clone());
    let as_written = || {
        // Ovid adds the years that were searched, as in "Global Health <1973 to 2024>".
        let name = stated.split('<').next().unwrap_or_default().trim();
        (!name.is_empty()).then(|| name.chars().take(MAX_NAME_CHARS).collect())
    };
    let database = marked.or_else(|| named(stated)).or_else(as_written);
    let mut database = database.or_else(|| file.rsplit('/').find_map(named)).unwrap_or_default();
    let start = imports.iter().rposition(|it| it.file != file).map_or(0, |at| at + 1);
    let own = &mut imports[start..];
    if own.len() >= MAX_DATABASES && own.iter().all(|it| it.database != database) {
        database.clear();
    }
    match own.iter_mut().find(|it| it.database == database) {
        Some(import) => import.records += 1,
        None => imports.push(Import { file: file.into(), database, records: 1 }),
    }
}

/// The database whose name stands among the words of a text.
fn named(text: &str) -> Option<String> {
    let lower = text.to_lowercase();
    let words = regex!("[a-z]+").find_iter(&lower).map(|word| word.as_str());
    let words = Vec::from_iter(words);
    let is_there = |name: &String| {
        (0..words.len())
            .any(|at| (at..).zip(name.split(' ')).all(|(at, it)| words.get(at) == Some(&it)))
    };
    DATABASES.iter().find(|it| it.names.iter().any(is_there)).map(|it| it.name.clone())
}
