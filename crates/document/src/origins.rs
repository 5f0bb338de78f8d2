//! Whether two sources are one origin: they share a site or a publisher, or one is a copy.

use super::copies::{ShingleIndex, Shingles};
use super::firms::LEGAL_FORMS;
use super::words::{self, listed};
use crate::{Document, Extent, Meta};
use inquest_common::regex;
use std::collections::HashMap;
use url::Url;

/// Sites that carry the work of others, by the name before their suffix.
const HOSTS: &str = "accesswire blogspot businesswire dropbox einpresswire facebook github \
    githubusercontent globenewswire google issuu linkedin medium newsfilecorp newswire openpr prnewswire \
    prweb reddit scribd seekingalpha slideshare substack tumblr twitter wordpress x youtube";
/// Sites whose pages are separate studies.
const CATALOGUES: &str = "acm arxiv biomedcentral biorxiv bmj doi europepmc frontiersin ieee \
    jamanetwork jstor mdpi medrxiv nature nber nejm openalex openreview osf oup plos researchgate \
    sagepub sciencedirect semanticscholar springer ssrn tandfonline thelancet wiley zenodo";
/// A shorter word that differs by a letter is another word.
const SLIP_LETTERS: usize = 7;

/// Where a source comes from.
pub struct Provenance {
    /// A registrable domain, or one author's part of a host.
    site: Option<String>,
    publisher: Option<Publisher>,
    shingles: Shingles,
}

struct Publisher {
    name: String,
    words: Vec<String>,
}

impl Provenance {
    /// `is_catalogued` if a literature service returned it.
    pub fn new(document: &Document, is_catalogued: bool) -> Self {
        let Document { meta, text, .. } = document;
        let shingles = Shingles::new(text);
        let named = meta.publisher.as_deref();
        // Web searches give the host for a publisher.
        let as_address = named.filter(|name| is_address(name));
        let url = meta.url.as_deref().or(as_address).and_then(address);
        if is_catalogued || is_study(meta, text) || url.as_ref().is_some_and(is_catalogue) {
            return Self { site: None, publisher: None, shingles };
        }
        let publisher = named.filter(|_| as_address.is_none()).and_then(Publisher::new);
        Self { site: url.and_then(|url| site(&url, meta)), publisher, shingles }
    }

    /// Why the two are not independent, if they are not.
    pub fn shared(&self, other: &Self) -> Option<String> {
        if let Some(share) = self.shingles.copied_share(&other.shingles) {
            return Some(format!(
                "{:.0}% of the shorter text is word for word the same",
                share * 100.0
            ));
        }
        if let Some(site) = self.site.as_ref().filter(|_| self.site == other.site) {
            return Some(format!("same site, {site}"));
        }
        let publishes = |one: &Self, other: &Self| {
            let publisher = one.publisher.as_ref()?;
            let is_same = other.publisher.as_ref().is_some_and(|it| it.is(publisher))
                || other.site.as_deref().is_some_and(|site| publisher.owns(site));
            is_same.then(|| format!("same publisher, {}", publisher.name.trim_end_matches('.')))
        };
        publishes(self, other).or_else(|| publishes(other, self))
    }
}

/// Sources in the order of adding, indexed so that a new one need not be compared with all.
#[derive(Default)]
pub struct ProvenanceIndex {
    sources: Vec<Provenance>,
    shingles: ShingleIndex,
    by_owner: HashMap<String, Vec<usize>>,
}

impl ProvenanceIndex {
    pub fn add(&mut self, source: Provenance) {
        let number = self.sources.len();
        self.shingles.add(number, &source.shingles);
        owner_keys(&source).for_each(|key| self.by_owner.entry(key).or_default().push(number));
        self.sources.push(source);
    }

    /// Why two sources are not independent, if they are not.
    pub fn shared(&self, a: usize, b: usize) -> Option<String> {
        self.sources[a].shared(&self.sources[b])
    }

    /// The earlier sources that this one is not independent of, each with the reason.
    pub fn links(&self, number: usize) -> Vec<(usize, String)> {
        let source = &self.sources[number];
        let mut candidates = self.shingles.candidates(&source.shingles);
        candidates.extend(owner_keys(source).filter_map(|key| self.by_owner.get(&key)).flatten());
        let earlier = candidates.range(..number);
        earlier.filter_map(|&other| Some((other, self.shared(other, number)?))).collect()
    }
}

/// Two sources with one site or publisher have one of these in common.
fn owner_keys(source: &Provenance) -> impl Iterator<Item = String> {
    let sites = source.site.iter().map(|site| label(site).replace('-', ""));
    let publishers = source.publisher.iter().flat_map(|Publisher { words, .. }| {
        // A long word may be misspelt.
        let masked = words.iter().map(|word| if is_long(word) { "*" } else { word });
        [words.concat(), masked.collect()]
    });
    sites.chain(publishers)
}

impl Publisher {
    /// None for a name that tells nothing about who wrote a text.
    fn new(name: &str) -> Option<Self> {
        // EDGAR puts tickers in parentheses.
        let name = inquest_common::text::one_line(&regex!(r"\([^)]*\)").replace_all(name, ""));
        let words = name_words(&name);
        let joined = words.concat();
        let is_nobody = regex!(
            r"^(|na|none|null|unknown|anonymous|various|sec|secedgar|edgar|internetarchive|waybackmachine)$"
        );
        let is_telling =
            !is_nobody.is_match(&joined) && !listed(HOSTS, &joined) && !listed(CATALOGUES, &joined);
        is_telling.then_some(Self { name, words })
    }

    fn is(&self, other: &Self) -> bool {
        let is_slip = |(a, b): (&String, &String)| {
            a == b || is_long(a) && is_long(b) && strsim::damerau_levenshtein(a, b) == 1
        };
        self.words.concat() == other.words.concat()
            || self.words.len() == other.words.len()
                && self.words.iter().zip(&other.words).all(is_slip)
    }

    fn owns(&self, site: &str) -> bool {
        psl::domain_str(site) == Some(site) && label(site).replace('-', "") == self.words.concat()
    }
}

fn is_long(word: &str) -> bool {
    word.chars().count() >= SLIP_LETTERS && word.chars().all(char::is_alphabetic)
}

/// A firm's name as folded words, without `Inc` and its like.
pub fn name_words(name: &str) -> Vec<String> {
    let plain = regex!(r"[.'’]").replace_all(name, "");
    let words = words::spans(&plain).map(|span| words::fold(span.of(&plain)));
    words.filter(|word| !listed(LEGAL_FORMS, word) && !listed("the and company", word)).collect()
}

fn label(domain: &str) -> &str {
    domain.split('.').next().unwrap_or_default()
}

fn is_address(name: &str) -> bool {
    regex!(r"^(https?://\S+|localhost|\[[0-9a-f:]+\]|[\w-]+(\.[\w-]+)*\.(\p{L}{2,}|[0-9]+))$")
        .is_match(name)
}

/// A page's address. That of an archived page is the one that it was taken from.
pub fn address(text: &str) -> Option<Url> {
    let archived = regex!(r"^https?://(?:web\.)?archive\.[a-z]+/(?:web/)?[0-9]+[a-z_]*/(.+\..+)$");
    let text = archived.captures(text).and_then(|it| it.get(1)).map_or(text, |it| it.as_str());
    Url::parse(text).ok().filter(Url::has_host).or_else(|| format!("https://{text}").parse().ok())
}

fn is_study(meta: &Meta, text: &str) -> bool {
    let opens = regex!(
        r"\b(?:BACKGROUND|OBJECTIVES?|AIMS?|PURPOSE|METHODS?|DESIGN)\b|\b(?:Background|Objectives?|Aims?|Purpose|Methods?|Design):"
    );
    let closes = regex!(
        r"\b(?:RESULTS|FINDINGS|CONCLUSIONS?)\b|\b(?:Results|Findings|Conclusions?|Interpretation):"
    );
    // A long report may have such headings too, and is still its publisher's.
    let is_abstract = text.len() < 6000 && opens.is_match(text) && closes.is_match(text);
    [&meta.doi, &meta.pmid, &meta.arxiv, &meta.venue].iter().any(|it| it.is_some())
        || meta.extent == Extent::Abstract
        || is_abstract
}

/// Each crate that calls psl compiles the whole list again, so others ask here.
pub fn has_public_suffix(host: &str) -> bool {
    psl::suffix(host.as_bytes()).is_some_and(|suffix| suffix.is_known())
}

fn is_catalogue(url: &Url) -> bool {
    let host = url.domain().unwrap_or_default();
    host.ends_with("ncbi.nlm.nih.gov")
        || psl::domain_str(host).is_some_and(|domain| listed(CATALOGUES, label(domain)))
        || regex!(r"/10\.[0-9]{4,9}/").is_match(url.path())
}

/// None for a bare IP address, and for a page on a host that does not say whose it is.
fn site(url: &Url, meta: &Meta) -> Option<String> {
    let host = url.domain()?.trim_end_matches('.');
    let domain = psl::domain_str(host)?;
    if domain == "sec.gov" && url.path().contains("edgar") {
        let filer = regex!(r"/edgar/data/0*([0-9]+)").captures(url.path())?;
        return Some(format!("filer {} at sec.gov", &filer[1]));
    }
    if label(domain) == "archive" {
        return None;
    }
    if !listed(HOSTS, label(domain)) {
        return Some(domain.into());
    }
    let mut path = url.path_segments()?;
    let own = host.strip_suffix(domain).filter(|it| !["", "www.", "open.", "m."].contains(it));
    match (label(domain), own) {
        ("substack" | "medium" | "wordpress" | "tumblr", Some(_)) => Some(host.into()),
        ("medium" | "github" | "twitter" | "x", None) => {
            let account = path.next().filter(|it| it.len() > 1)?;
            Some(format!("{domain}/{}", account.to_lowercase()))
        }
        _ => meta.authors.first().map(|author| format!("{author} at {domain}")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_index_finds_the_links_that_comparing_every_pair_does() {
        let text = |words: std::ops::Range<usize>| {
            String::from_iter(
                words.map(|n| format!("Word{n}{} ", if n % 7 == 0 { "." } else { "" })),
            )
        };
        let texts = [0..3000, 0..14, 1..15, 0..19, 6..25, 40..90, 50..100, 5000..5040, 0..2900];
        let texts = texts.map(|words| (text(words), None, None));
        let owners = [
            (Some("https://norvik-harbor.com/a"), None),
            (Some("https://www.norvik-harbor.com/b"), None),
            (None, Some("Norvik Harbor Inc")),
            (None, Some("NorvikHarbor")),
            (None, Some("Tidewater Post")),
            (None, Some("Tidewatter Post")),
            (None, Some("Lighthouse Post")),
        ];
        let owners = owners.map(|(url, publisher)| (String::new(), url, publisher));
        let (mut index, mut found) = (ProvenanceIndex::default(), 0);
        for (at, (text, url, publisher)) in texts.into_iter().chain(owners).enumerate() {
            let (url, publisher) = (url.map(Into::into), publisher.map(Into::into));
            let meta = Meta { url, publisher, ..Meta::default() };
            index.add(Provenance::new(&Document { meta, text, ..Document::default() }, false));
            let all = (0..at).filter_map(|other| Some((other, index.shared(other, at)?)));
            assert_eq!(index.links(at), Vec::from_iter(all), "source {at}");
            found += index.links(at).len();
        }
        assert!(found > 15, "{found}");
    }
}
