//! Ties a retraction notice to the paper that it retracts, by the title that it cites.

use super::fields::{Agreement, DISTINCTIVE_TITLE_LETTERS, title_words, year};
use super::profile::Profile;
use inquest_common::regex;
use inquest_core::record::{Document, Meta};
use inquest_document::retractions;

/// A cited title starts and ends at one of this many marks of punctuation.
const MAX_MARKS: usize = 10;

/// Each stretch of a notice's title that may be the paper's, as its words run together.
pub fn cited_titles(Meta { title, retracted, .. }: &Meta) -> Vec<String> {
    // A paper that was retracted in part, or replaced, still stands.
    let stands = || regex!(r"(?i)^\W*partial|retraction and (?:replac|republi)").is_match(title);
    if !(*retracted && retractions::is_notice(title)) || stands() {
        return Vec::new();
    }
    let marks = regex!(r#"[:"“”‘’'(\[\]—]|[.,] | [-–] "#).find_iter(title).take(MAX_MARKS);
    let marks = Vec::from_iter(marks.map(|it| (it.start(), it.end())));
    let starts = [0].into_iter().chain(marks.iter().map(|it| it.1));
    let stretches = starts.flat_map(|start| {
        // What follows the title is a citation in brackets. A subtitle is no place to cut.
        let closes = |end: &usize| title[*end..].starts_with(['"', '”', '’', '\'', '(', '[']);
        let ends = marks.iter().map(|it| it.0).filter(closes).chain([title.len()]);
        Vec::from_iter(ends.filter_map(|end| title.get(start..end)))
    });
    let titles = stretches.map(|it| title_words(it).concat());
    titles.filter(|it| it.len() >= DISTINCTIVE_TITLE_LETTERS).collect()
}

/// A journal retracts only its own papers, so a copy elsewhere under the same title stands.
pub fn retracts(notice: &Document, paper: &Document) -> bool {
    let cited = cited_titles(&notice.meta);
    if cited.is_empty() || !cited.contains(&title_words(&paper.meta.title).concat()) {
        return false;
    }
    let profiles = (Profile::of(notice, true), Profile::of(paper, false));
    let compared = profiles.0.compare(&profiles.1);
    let is_in_order = year(&notice.meta).zip(year(&paper.meta)).is_none_or(|it| it.0 >= it.1);
    let is_confirmed = compared.first_author == Agreement::Same
        || compared.is_long()
            && (compared.first_author == Agreement::Unknown
                || compared.outlet.journal == Agreement::Same);
    is_in_order && is_confirmed && compared.outlet.journal != Agreement::Different
}
