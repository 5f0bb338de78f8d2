//! How two lists of authors compare. Exports differ in which of a person's names comes first, in
//! particles, and in what becomes of an accented letter.

use super::fields::{Agreement, family_name, is_typo};
use super::vocabulary::VOCABULARY;
use inquest_document::authors::Name;
use inquest_document::words;

const MAX_AUTHORS: usize = 12;

#[derive(Clone, PartialEq)]
pub struct Authors {
    people: Vec<Author>,
    /// The first organisation, which some databases put before the people and some after.
    body: Option<String>,
}

#[derive(Clone, PartialEq)]
struct Author {
    /// The last word of the family name.
    family: String,
    /// The letters of all that stands before a comma.
    joined: String,
    names: Vec<String>,
}

impl Authors {
    pub fn of(listed: &[String]) -> Self {
        let (mut people, mut body) = (Vec::new(), None);
        for name in listed.iter().take(MAX_AUTHORS) {
            let parsed = Name::parse(name);
            let joined = words::fold(parsed.family()).replace(|c: char| !c.is_alphanumeric(), "");
            if matches!(parsed, Name::Organisation(_)) {
                body.get_or_insert_with(|| joined.trim_start_matches("the").into());
            } else if let Some(family) = family_name(name)
                && !words::listed(&VOCABULARY.no_author, &family)
            {
                let names = words::spans(name).map(|span| words::fold(span.of(name))).collect();
                people.push(Author { family, joined, names });
            }
        }
        Self { people, body }
    }

    pub fn is_empty(&self) -> bool {
        self.people.is_empty() && self.body.is_none()
    }

    pub fn first(&self, other: &Self) -> Agreement {
        let bodies = self.body.as_ref().zip(other.body.as_ref());
        match self.people.first().zip(other.people.first()) {
            Some(people) => Agreement::of(Some(people), Author::is),
            None => Agreement::of(bodies, |a, b| a.contains(&**b) || b.contains(&**a)),
        }
    }

    /// Whether several people, and most of the shorter list, are in both.
    pub fn are_shared(&self, other: &Self) -> bool {
        let count = |a: &Self, b: &Self| {
            a.people.iter().filter(|it| b.people.iter().any(|other| it.is(other))).count()
        };
        let common = count(self, other).min(count(other, self));
        common > 1 && common * 3 >= self.people.len().min(other.people.len()) * 2
    }
}

impl Author {
    fn is(&self, other: &Self) -> bool {
        self.family == other.family || self.is_in(other) || other.is_in(self)
    }

    fn is_in(&self, other: &Self) -> bool {
        let (own, longer) = (&self.joined, &other.joined);
        // "Röth" is also "Roeth" and "Rth", and "van Kessel" is "Vankessel" and "Kessel".
        let lacks_letter = || {
            (5..40).contains(&longer.len())
                && longer.len() == own.len() + 1
                && strsim::levenshtein(own, longer) == 1
        };
        other.names.iter().any(|name| *name == self.family || is_typo(name, &self.family))
            || own.len() >= 5 && (longer.ends_with(own) || longer.starts_with(own))
            || lacks_letter()
    }
}
