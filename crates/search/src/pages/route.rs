//! The way by which a link's text may be had. Some archives give programs a door of their own.

use inquest_common::regex;
use inquest_document::identifiers;
use url::Url;

#[derive(Debug, Clone, PartialEq)]
pub enum Route {
    /// Europe PMC's XML of the paper with this PMCID.
    Pmc(String),
    /// The PDF on arXiv's export host, by its id with any version.
    Arxiv(String),
    Page(String),
    /// A page of PMC or Europe PMC that names no PMCID.
    Forbidden(String),
}

impl Route {
    pub fn of(link: &str) -> Self {
        let Ok(url) = Url::parse(link) else { return Self::Page(link.into()) };
        let host = url.domain().unwrap_or_default().trim_end_matches('.');
        let place = format!("{host}{}", &url[url::Position::BeforePath..url::Position::AfterQuery]);
        let pmc = regex!(
            r"(?ix)^(?:[^/]*\.)?(?:
                (?:europepmc\.org|ukpmc\.ac\.uk|pmc\.ncbi\.nlm\.nih\.gov|pubmedcentral\.(?:nih\.)?gov)/
              | ncbi\.nlm\.nih\.gov/+(?:labs/)?pmc\b)"
        );
        if pmc.is_match(&place) {
            // OpenAlex leaves the prefix out.
            let id = regex!(r"(?i)(?:\bpmc|/articles/(?:instance/)?|[?&]artid=)([0-9]{1,9})\b");
            return match id.captures(&place) {
                Some(found) => Self::Pmc(format!("PMC{}", &found[1])),
                None => Self::Forbidden(link.into()),
            };
        }
        let paper = regex!(
            r"^(?:[^/]*\.)?arxiv\.org/(?:abs|pdf|html)/([^?]+?)(v[0-9]+)?(?:\.pdf)?/?(?:\?|$)"
        );
        let arxiv = paper.captures(&place).and_then(|found| {
            let version = found.get(2).map_or("", |it| it.as_str());
            Some(identifiers::arxiv(&found[1])? + version)
        });
        arxiv.map_or_else(|| Self::Page(link.into()), Self::Arxiv)
    }

    /// Whether this address is not to be asked for as a page.
    pub fn is_special(url: &Url) -> bool {
        !matches!(Self::of(url.as_str()), Self::Page(_))
    }
}

/// Only parses: nothing is contacted.
#[test]
fn an_archive_is_known_by_each_of_its_addresses() {
    for link in [
        "https://pmc.ncbi.nlm.nih.gov/articles/PMC77/pdf/main.pdf",
        "http://WWW.ncbi.nlm.nih.gov./pmc/articles/77",
        "https://europepmc.org/articles/pmc77?pdf=render",
        "https://www.europepmc.org/backend/ptpmcrender.fcgi?accid=PMC77&blobtype=pdf",
    ] {
        assert_eq!(Route::of(link), Route::Pmc("PMC77".into()), "{link}");
    }
    assert!(matches!(Route::of("https://europepmc.org/article/MED/77"), Route::Forbidden(_)));
    let old = Route::Arxiv("astro-ph/0601001v2".into());
    assert_eq!(Route::of("http://arxiv.org/pdf/astro-ph/0601001v2.pdf"), old);
    for link in ["https://site.invalid/europepmc.org/PMC77", "https://arxiv.org/list/cs/new"] {
        assert_eq!(Route::of(link), Route::Page(link.into()));
    }
}
