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

/// The counts of the file that is being read.
#[derive(Default)]
pub struct Counter {
    pub imports: Vec<Import>,
    /// The last record's file and stated database, and the database that those two name.
    last: [String; 3],
}

impl Counter {
    /// `stated` is the database that the export names for the record, or empty.
    pub fn add(&mut self, document: &Document, stated: &str) {
        let (meta, imports) = (&document.meta, &mut self.imports);
        let Some(file) = meta.file.as_deref().filter(|_| !identity::is_file(document)) else {
            return;
        };
        if self.last[..2] != [file, stated] {
            self.last = [file.into(), stated.into(), database_of(file, stated)];
        }
        // A mark comes first: Embase's exports say "Medline" of the records that it took from there.
        let has = |mark: &String| {
            meta.key.starts_with(mark) || meta.url.as_ref().is_some_and(|url| url.contains(mark))
        };
        let marked = DATABASES.iter().find(|it| it.marks.iter().any(has));
        let mut database = marked.map_or(&self.last[2], |it| &it.name).as_str();
        let start = imports.iter().rposition(|it| it.file != file).map_or(0, |at| at + 1);
        let own = &mut imports[start..];
        if own.len() >= MAX_DATABASES && own.iter().all(|it| it.database != database) {
            database = "";
        }
        match own.iter_mut().find(|it| it.database == database) {
            Some(import) => import.records += 1,
            None => {
                imports.push(Import { file: file.into(), database: database.into(), records: 1 })
            }
        }
    }
}

fn database_of(file: &str, stated: &str) -> String {
    // Ovid adds the years that were searched, as in "Global Health <1973 to 2024>".
    let name = stated.split('<').next().unwrap_or_default().trim();
    let as_written = || (!name.is_empty()).then(|| name.chars().take(MAX_NAME_CHARS).collect());
    named(stated)
        .or_else(as_written)
        .or_else(|| file.rsplit('/').find_map(named))
        .unwrap_or_default()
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
