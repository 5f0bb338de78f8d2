//! One spelling for each DOI, PubMed id, arXiv id and web address.

use inquest_common::regex;
use url::Url;

/// In lower case, from a bare DOI, a `doi:` form or a resolver's address.
pub fn doi(text: &str) -> Option<String> {
    let text = text.to_lowercase().replace("%2f", "/").replace("%28", "(").replace("%29", ")");
    let found = regex!(r"\b10\.[0-9]{4,9}(?:\.[0-9]+)*/[^\s?]+").find(&text)?;
    Some(found.as_str().trim_end_matches(['.', ',', ';', '/']).into())
}

pub fn pmid(text: &str) -> Option<String> {
    let pattern = regex!(
        r"(?i)^(?:pmid:? *|\S*(?:pubmed\.ncbi\.nlm\.nih\.gov|/pubmed)/)?0*([1-9][0-9]{0,8})(?:\.0|/)?$"
    );
    Some(pattern.captures(text.trim())?[1].into())
}

/// Without its version, from a bare id, an address or arXiv's own DOI.
pub fn arxiv(text: &str) -> Option<String> {
    let pattern = regex!(
        r"(?i)(?:^|arxiv[:.] *|arxiv\.org/(?:abs|pdf|html)/)([0-9]{4}\.[0-9]{4,5}|[a-z-]+(?:\.[a-z]{2})?/[0-9]{7})(?:v[0-9]+)?(?:$|[^0-9])"
    );
    Some(pattern.captures(text.trim())?[1].to_lowercase())
}

/// An address without what varies between links to one page. `None` for a site's home page.
pub fn page(address: &str) -> Option<String> {
    let url = Url::parse(address).or_else(|_| Url::parse(&format!("https://{address}"))).ok()?;
    let host = url.host_str()?.trim_start_matches("www.");
    let path = regex!(r"(?:/(?:index|default)\.[a-z]{3,4})?/*$").replace(url.path(), "");
    let tracking = regex!(r"^(?:utm_.*|fbclid|gclid|msclkid|mc_[ce]id|ref|ref_src)$");
    let query = url.query_pairs().filter(|(name, _)| !tracking.is_match(name));
    let mut query: Vec<_> = query.map(|(name, value)| format!("{name}={value}")).collect();
    query.sort();
    // Some sites keep their whole path after the hash.
    let route = url.fragment().filter(|it| it.starts_with(['/', '!'])).unwrap_or_default();
    let is_home = regex!(r"^(?:/home|/[a-z]{2}(?:-[a-zA-Z]{2})?)?$").is_match(&path)
        && query.is_empty()
        && route.is_empty();
    let port = url.port().map(|port| format!(":{port}")).unwrap_or_default();
    let query = if query.is_empty() { String::new() } else { format!("?{}", query.join("&")) };
    (!is_home).then(|| format!("{host}{port}{path}{query}{route}"))
}
