//! What keeps records apart, for one record or for all those of a work.

use super::fields::{ID_NAMES, as_digits, ids, without_remarks};
use super::profile::Profile;
use inquest_common::regex;
use inquest_core::record::Document;
use inquest_document::{identifiers, preprints, retractions};

/// A group remembers this many different descriptions of its work.
const MAX_PROFILES: usize = 16;

/// What tells works apart, however alike they are otherwise. A group of merged records keeps
/// the traits of all, so that no chain of merges joins two works.
#[derive(Clone)]
pub struct Traits {
    pub(super) ids: [Option<String>; 3],
    /// The DOI and PMID of the paper, and those of its preprint. A work has one of each.
    versions: [[Option<String>; 2]; 2],
    page: Option<String>,
    /// An erratum, a retraction or a reply. `None` if there is no title to tell by.
    is_notice: Option<bool>,
    part: Option<String>,
    /// The abstracts of a meeting, or a book's chapters, may all carry one DOI or address.
    pub(super) profiles: Vec<Profile>,
    /// Whether the group holds a paper's file beside its record.
    has_file: bool,
}

impl Traits {
    pub fn of(document: &Document) -> Self {
        let meta = &document.meta;
        let notice = regex!(
            r"(?i)^\W*(?:errat(?:um|a)|corrigend(?:um|a)|addendum|(?:(?:author|publisher) )?correction(?:\s*[:.]| to\b| for:)|(?:editorial )?expression of concern|(?:comment on|reply to)\b|re:)|\b(?:erratum|corrigendum)\W*$"
        );
        let part = regex!(
            r"(?i)\b(?:part|pt|volume|chapter)\.? +([0-9]+|[ivx]+|[a-d]|one|two|three|four)\b"
        );
        let closing = regex!(
            r"(?i)(?:\brepl(?:y|ies)|\beditorial comment|[-–—:.] +(?:(?:authors?\W* )?response|comment(?:ary)?|correction))\W*$"
        );
        let is_notice = notice.is_match(&meta.title)
            || retractions::is_notice(&meta.title)
            || closing.is_match(&without_remarks(&meta.title))
            // Web of Science gives an erratum the paper's title, and then its place.
            || regex!(r"\(vol\.? [0-9]+, pg ").is_match(&meta.title);
        let (ids, mut versions) = (ids(meta), <[[Option<String>; 2]; 2]>::default());
        // A withdrawn preprint stays apart, as it would make the paper count as retracted.
        let is_early = preprints::is_preprint(meta) && !meta.retracted;
        versions[usize::from(is_early)] = [ids[0].clone(), ids[1].clone()];
        Self {
            ids,
            versions,
            page: meta.url.as_deref().and_then(identifiers::page),
            is_notice: (!meta.title.is_empty()).then_some(is_notice),
            profiles: vec![Profile::of(document, is_notice)],
            has_file: false,
            part: part
                .captures(&meta.title)
                .map(|found| as_digits(&found[1].to_lowercase()).into()),
        }
    }

    pub fn clash(&self, other: &Self) -> bool {
        // Databases word an erratum's title as they please, and its own DOI outweighs that.
        let same_doi = self.ids[0].is_some() && self.ids[0] == other.ids[0];
        let same_pmid = self.ids[1].is_some() && self.ids[1] == other.ids[1];
        // A file shows no one year, and must not join a paper with its namesake of another year.
        let shares_id = self.ids.iter().zip(&other.ids).any(|(a, b)| a.is_some() && a == b);
        let shares_page = self.page.is_some() && self.page == other.page;
        let pairs =
            || self.profiles.iter().flat_map(|a| other.profiles.iter().map(move |b| (a, b)));
        // An erratum or a reply never has the first page and the authors of what it answers.
        let is_one_place = || pairs().any(|(a, b)| a.compare(b).is_signed_in_one_place());
        let mut versions = self.versions.as_flattened().iter().zip(other.versions.as_flattened());
        versions.any(|(a, b)| differ(a, b))
            || differ(&self.ids[2], &other.ids[2])
            || (self.has_file || other.has_file)
                && !shares_id
                && differ(&self.year(), &other.year())
            || differ(&self.part, &other.part)
            || differ(&self.is_notice, &other.is_notice)
                && !(same_doi && same_pmid || is_one_place())
            || pairs().any(|(a, b)| a.is_other_work(b, shares_id || shares_page))
    }

    /// Why a person should look at two single records that were not merged.
    pub fn doubt(&self, other: &Self) -> Option<String> {
        let (a, b) = (self.profiles.first()?, other.profiles.first()?);
        if !a.are_records(b)
            || differ(&self.part, &other.part)
            || differ(&self.is_notice, &other.is_notice)
        {
            return None;
        }
        let ids = ID_NAMES.into_iter().zip(self.ids.iter().zip(&other.ids));
        let id = ids.filter(|(_, (a, b))| differ(a, b)).map(|it| it.0).next();
        a.compare(b).doubt(id)
    }

    /// As a record gives it.
    fn year(&self) -> Option<&String> {
        let mut records = self.profiles.iter().filter(|it| it.first_page.is_none());
        records.find_map(|it| it.citation.year.as_ref())
    }

    pub fn absorb(&mut self, other: Self) {
        let own = self.ids.iter_mut().chain(self.versions.as_flattened_mut());
        for (id, other) in own.zip(other.ids.into_iter().chain(other.versions.concat())) {
            *id = id.take().or(other);
        }
        self.page = self.page.take().or(other.page);
        self.is_notice = self.is_notice.or(other.is_notice);
        self.part = self.part.take().or(other.part);
        for profile in other.profiles {
            if self.profiles.len() < MAX_PROFILES && !self.profiles.contains(&profile) {
                self.profiles.push(profile);
            }
        }
        // What a file says of itself is often wrong, so its record speaks for it from now on.
        self.has_file |= other.has_file;
        if self.profiles.iter().any(|it| it.first_page.is_none()) {
            self.has_file |= self.profiles.extract_if(.., |it| it.first_page.is_some()).count() > 0;
        }
    }
}

fn differ<T: PartialEq>(a: &Option<T>, b: &Option<T>) -> bool {
    a.is_some() && b.is_some() && a != b
}
