//! Whether two records are one work by their citations, with no identifier to go by.

use super::fields::Agreement::{self, Different, Same, Unknown};
use super::outlet::Fields;
use super::title::{Likeness, Title};

/// No regular column has so long a title, and no two works share one by chance.
const LONG_TITLE_LETTERS: usize = 45;

/// Two records, field by field.
pub struct Comparison<'a> {
    pub titles: (&'a Title, &'a Title),
    pub title: Likeness,
    pub first_author: Agreement,
    pub shares_authors: bool,
    pub outlet: Fields,
    pub text: Agreement,
    /// Whether both have an abstract, and only one is a preprint.
    pub may_be_revised: bool,
    /// Whether neither has an author or an abstract.
    pub are_bare: bool,
}

impl Comparison<'_> {
    /// Why they are one work, if they stand in one place. A page of a meeting's abstracts or of
    /// letters holds several works, so the titles and the authors must agree too.
    pub fn by_place(&self) -> Option<&'static str> {
        let Self { titles: (a, b), title, outlet, .. } = self;
        if !outlet.is_one_place {
            return None;
        }
        let is_one_title = *title <= Likeness::Reworded && self.is_distinctive();
        let same_people = self.first_author == Same || self.shares_authors;
        if outlet.is_one_article {
            let is_translated = [a, b].iter().any(|it| it.is_foreign || it.is_translated);
            let is_alike = *title != Likeness::Different || a.overlap(b) >= 0.5;
            let may_be_one = is_translated || is_alike && self.text != Different;
            let may_be_letters =
                self.first_author == Different && !same_people && !outlet.is_one_long_article;
            let is_one = is_one_title && !may_be_letters
                || same_people && outlet.journal != Different && may_be_one;
            return is_one.then_some("same volume and pages, and the titles or authors agree");
        }
        let is_alike = match title {
            Likeness::Same => is_one_title || outlet.journal == Same,
            _ if self.text == Different || a.marks_another_report(b) => false,
            Likeness::Extended => {
                self.first_author == Same
                    && self.is_distinctive()
                    && (a.is_nested(b) || a.overlap(b) >= 0.9)
            }
            _ => is_one_title,
        };
        let is_unsigned = self.first_author == Unknown && self.text != Different;
        (is_alike && (same_people || is_unsigned))
            .then_some("same volume and first page, and the titles agree")
    }

    /// Why they are one work, if nothing that both say of it differs.
    pub fn by_title(&self) -> Option<&'static str> {
        let Self { titles: (a, b), outlet, .. } = self;
        let is_confirmed = outlet.journal == Same || outlet.volume == Same || self.text == Same;
        let is_dated_alike = match outlet.years_apart {
            Some(0) => true,
            Some(1) => {
                outlet.journal == Same && (outlet.volume == Same || outlet.may_be_early)
                    || self.text == Same
                    || self.may_be_revised && self.text != Different
            }
            Some(_) => false,
            None => is_confirmed || self.is_long(),
        };
        if !self.is_distinctive()
            || !is_dated_alike
            || self.are_two_places()
            || outlet.journal == Different && !is_confirmed
        {
            return None;
        }
        let is_one_volume = outlet.journal == Same && outlet.volume == Same;
        match (self.title, self.first_author) {
            (Likeness::Same, Same) if outlet.years_apart == Some(0) => {
                Some("same title, year and first author")
            }
            (Likeness::Same, Same) => Some("same title and first author"),
            (Likeness::Same, Different) => (self.shares_authors && is_one_volume)
                .then_some("same title, authors, journal and volume"),
            (Likeness::Same, Unknown) => (is_one_volume
                && (self.is_long() || outlet.issue == Same))
                .then_some("same title, journal and volume"),
            _ if a.marks_another_report(b) => None,
            (Likeness::Shortened, Same) => is_confirmed
                .then_some("same first author, and the same title but for a number or a subtitle"),
            (Likeness::Reworded, Same) => (is_one_volume || self.text == Same)
                .then_some("same first author, and the same title but for small words"),
            (Likeness::Extended, Same) => {
                (is_one_volume && outlet.issue == Same && self.is_long() && a.is_nested(b))
                    .then_some("same first author and issue, and one title is a part of the other")
            }
            _ => None,
        }
    }

    /// Whether they differ in a way that a third, vaguer record must not bridge.
    pub fn conflict(&self) -> bool {
        let has_other_authors = self.first_author == Different && !self.shares_authors;
        let has_other_year = self.outlet.years_apart.is_some_and(|it| it > 1);
        self.are_two_places() || self.text != Same && (has_other_authors || has_other_year)
    }

    /// Why a person should look at two records that were not merged. `other_id` names a kind
    /// of identifier in which they differ.
    pub fn doubt(&self, other_id: Option<&str>) -> Option<String> {
        let Self { titles: (a, b), title, outlet, .. } = self;
        let same_people = self.first_author == Same || self.shares_authors;
        let is_alike =
            *title <= Likeness::Reworded || *title != Likeness::Unknown && a.overlap(b) >= 0.85;
        let is_likely = match () {
            () if outlet.years_apart.is_some_and(|it| it > 1) => false,
            () if outlet.is_one_place => is_alike || same_people && a.overlap(b) >= 0.6,
            () if self.are_bare_namesakes() && !self.are_two_places() => true,
            () if !self.is_distinctive() => false,
            // A column comes out under one title in issue after issue.
            () if outlet.journal == Same && self.are_two_places() && !self.is_long() => false,
            () if same_people => is_alike,
            () => {
                self.first_author == Unknown
                    && is_alike
                    && self.text != Different
                    && (*title <= Likeness::Shortened || self.text == Same)
            }
        };
        let ids = format!("{}s", other_id.unwrap_or_default());
        let differences = [
            (&*ids, other_id.is_some()),
            ("titles", *title != Likeness::Same),
            ("first authors", self.first_author == Different),
            ("years", outlet.years_apart == Some(1)),
            ("journals", outlet.journal == Different),
            ("volumes", outlet.volume == Different),
            ("issues", outlet.issue == Different),
            ("pages", outlet.pages == Different),
            ("abstracts", self.text == Different),
        ];
        let names = Vec::from_iter(differences.iter().filter(|it| it.1).map(|it| it.0));
        is_likely.then(|| match names.split_last() {
            None => "the titles match, with too little else to go by".into(),
            Some((only, [])) => format!("alike, but the {only} differ"),
            Some((last, rest)) => format!("alike, but the {} and {last} differ", rest.join(", ")),
        })
    }

    pub fn is_signed_in_one_place(&self) -> bool {
        self.outlet.is_one_place && self.first_author == Same
    }

    /// Whether they have one title and little else. Two works may well share a short one.
    pub fn are_bare_namesakes(&self) -> bool {
        self.are_bare && self.title == Likeness::Same && !self.titles.0.is_section()
    }

    fn are_two_places(&self) -> bool {
        let is_renumbered = self.outlet.may_be_renumbered
            && self.title == Likeness::Same
            && self.is_long()
            && self.first_author == Same
            && self.shares_authors;
        self.outlet.are_two_places() && !is_renumbered
    }

    fn is_distinctive(&self) -> bool {
        self.titles.0.is_distinctive() && self.titles.1.is_distinctive()
    }

    pub fn is_long(&self) -> bool {
        self.titles.0.letters.len().min(self.titles.1.letters.len()) >= LONG_TITLE_LETTERS
    }
}
