//! What a person can ask for.

use crate::web::request::Request;

#[derive(Clone, Copy, PartialEq)]
pub enum Want {
    Answer,
    Table,
    Survey,
    Review,
    Brief,
    Draft,
}

/// Each with its value in the form, its name and what it gives.
pub const WANTS: [(Want, &str, &str, &str); 6] = [
    (Want::Answer, "answer", "An answer", "with the quotes behind it"),
    (Want::Table, "table", "A table", "of companies, studies or files"),
    (Want::Survey, "survey", "A survey", "of what studies have found"),
    (Want::Review, "review", "A systematic review", "screened alone or as a team"),
    (Want::Brief, "brief", "A market brief", "on firms and their figures"),
    (Want::Draft, "draft", "A check of a draft", "sentence by sentence"),
];

impl Want {
    pub fn of(form: &Request) -> Self {
        WANTS.iter().find(|it| form.get("want") == Some(it.1)).map_or(Self::Answer, |it| it.0)
    }

    pub fn name(self) -> &'static str {
        WANTS.iter().find(|it| it.0 == self).map_or("", |it| it.2)
    }

    pub fn policy(self) -> &'static str {
        match self {
            Self::Answer | Self::Table | Self::Draft => "default",
            Self::Survey => "literature",
            Self::Review => "review",
            Self::Brief => "market",
        }
    }

    /// Whether it is a search with subquestions, which specialists or a person can take part in.
    pub fn is_search(self) -> bool {
        matches!(self, Self::Answer | Self::Survey | Self::Brief)
    }
}
