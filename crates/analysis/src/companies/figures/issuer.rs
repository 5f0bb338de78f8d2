//! Whose own document a source is.

use inquest_common::pattern;
use inquest_document::Meta;
use inquest_document::firms::firm;

/// The company whose call, filing or press release a document is. `opening` starts its text.
/// A record or a search result has no cover, so its title must tell.
pub fn issuer(meta: &Meta, opening: &str) -> Option<String> {
    if let Some(filing) = &meta.filing {
        return Some(filing.company.clone());
    }
    let own = pattern!(
        r"(?i-u)\b(?:(?:earnings|results|conference) call|transcript|form (?:10-[kq]|20-f|8-k)|10-[kq]|annual report|(?:earnings|press) release|shareholder letter|letter to shareholders|company facts)\b"
    );
    let release = pattern!(
        r"(?i-u)business wire|prnewswire|globe ?newswire|today (?:announced|reported)|(?:announced|reported) today|for immediate release"
    );
    let title = &meta.title;
    let verb =
        pattern!(r"(?i-u) (?:announces|reports|posts|delivers|raises|launches)\b").find(title);
    let end = own.find(title).into_iter().chain(verb.filter(|_| release.is_match(opening)));
    let end = end.map(|it| it.start()).min()?;
    let dated = pattern!(
        r"(?i-u)[(:|]| - |\b(?:fy|q[1-4]|fiscal|first|second|third|fourth|earnings|20[0-9]{2})(?:\b|[0-9])"
    );
    let name = firm(dated.split(&title[..end]).next()?.trim());
    (name.split(' ').count() <= 5 && name.starts_with(char::is_uppercase)).then_some(name)
}
