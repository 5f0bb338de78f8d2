//! An existing OpenSearch or Elasticsearch index, searched through a field mapping.

use super::{Link, Service, found, hits, web};
use crate::terms::Terms;
use crate::{Found, Provider, Reply};
use inquest_common::error::{Error, Result};
use inquest_common::is_default;
use inquest_common::regex;
use inquest_core::record::{Extent, Kind, Mark, Meta, Proposal, ProviderInfo, Span};
use inquest_document::{Filing, PaperDetails, Structure, dates};
use inquest_http::{Fault, Pace, Request, Response};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::sync::Arc;

pub const SERVICE: Service = Service {
    name: "opensearch",
    label: "OpenSearch",
    kinds: &[Kind::Own],
    key: Some("OPENSEARCH_AUTH"),
    follows: false,
    defaults: r#"
        base_url = ""
        # An index, an alias or a pattern.
        index = ""

        # Each field's name in the index, with dots for a nested one; empty if it has none.
        [sources.opensearch.fields]
        key = "key"
        title = "title"
        text = "text"
        authors = "authors"
        date = "date"
        publisher = "publisher"
        url = "url"
        doi = "doi"
    "#,
    open,
};

const PACE: Pace = Pace::new(100, 1000);
/// Words times fields must stay far below the server's limit of 1,024 clauses.
const MAX_WORDS: usize = 64;
/// The field in which `index --to` keeps its `Extras`.
pub const EXTRAS: &str = "inquest";

#[derive(Deserialize)]
pub struct Settings {
    index: String,
    pub fields: Fields,
}

/// The name that each field has in the index; empty if it has none.
#[derive(Deserialize)]
pub struct Fields {
    pub key: String,
    pub title: String,
    pub text: String,
    pub authors: String,
    pub date: String,
    pub publisher: String,
    pub url: String,
    pub doi: String,
}

/// What the file readers know of a document and no search needs.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Extras {
    pub file: Option<String>,
    pub pmid: Option<String>,
    pub arxiv: Option<String>,
    pub venue: Option<String>,
    pub extent: Extent,
    pub retracted: bool,
    pub paper: Box<PaperDetails>,
    pub filing: Option<Filing>,
    pub marks: Vec<Mark>,
    pub structure: Arc<Structure>,
}

struct OpenSearch {
    link: Link,
    request: Request,
    settings: Settings,
}

fn open(link: Link) -> Result<Arc<dyn Provider>> {
    let request = endpoint(&link, "/_search")?.param("allow_partial_search_results", false);
    Ok(Arc::new(OpenSearch { settings: link.settings()?, link, request }))
}

/// A request, with credentials, for the index's own path followed by `rest`.
pub fn endpoint(link: &Link, rest: &str) -> Result<Request> {
    let Settings { index, fields } = link.settings()?;
    let mut request = link.endpoint(&format!("{index}{rest}"), PACE)?;
    if !regex!(r"^[^\s/\\?#]*[^\s/\\?#.][^\s/\\?#]*$").is_match(&index) {
        let cause = "OpenSearch needs the name of an index in `sources.opensearch.index`";
        return Err(Error::new(cause, "Give it, as in --set sources.opensearch.index=papers."));
    } else if fields.text.is_empty() {
        let cause = "OpenSearch needs `sources.opensearch.fields.text`";
        return Err(Error::new(cause, "Name the field that holds each document's text."));
    }
    let Some(auth) = &link.key else { return Ok(request) };
    if let Some(scheme) = regex!(r"^(?:ApiKey|Basic|Bearer) +(\S+)$").captures(auth) {
        link.client.conceal(&scheme[1]);
        return Ok(request.header("authorization", auth));
    }
    let Some((user, password)) = auth.split_once(':') else {
        return Ok(request.header("authorization", format!("ApiKey {auth}")));
    };
    link.client.conceal(password);
    // The HTTP client decodes these and moves them from the address to a Basic header.
    let [user, password] = [user, password].map(|part| part.replace('%', "%25"));
    let set = request.url.set_username(&user).and(request.url.set_password(Some(&password)));
    let next = "Check that sources.opensearch.base_url names a host.";
    set.map(|()| request).map_err(|()| Error::new("OPENSEARCH_AUTH cannot be used", next))
}

#[async_trait::async_trait]
impl Provider for OpenSearch {
    fn info(&self) -> ProviderInfo {
        let label = format!("OpenSearch index {}", self.settings.index);
        ProviderInfo { label, ..self.link.info.clone() }
    }

    async fn search(&self, query: &Proposal) -> Reply {
        let (terms, from) = (Terms::new(query, MAX_WORDS), query.page.saturating_mul(query.limit));
        let Fields { key, title, text, authors, date, publisher, url, doi } = &self.settings.fields;
        let searched: Vec<_> = [title, text].into_iter().filter(|it| !it.is_empty()).collect();
        // `multi_match` has no syntax, so no word can be taken for any.
        let clause = |words: &Vec<String>| json!({ "multi_match": { "query": words.join(" "), "fields": searched, "tie_breaker": 0.3 } });
        let must: Vec<_> =
            [&terms.all, &terms.any].into_iter().filter(|it| !it.is_empty()).map(clause).collect();
        if let Some(reply) = web::unsendable(&self.link, !must.is_empty(), from >= hits::WINDOW) {
            return reply;
        }
        let size = query.limit.min(hits::WINDOW - from);
        let mut body = json!({ "query": { "bool": { "must": must } }, "from": from, "size": size });
        let sent = body.to_string();
        let wanted = [key, title, text, authors, date, publisher, url, doi].map(String::as_str);
        body["_source"] = wanted.into_iter().chain([EXTRAS]).filter(|it| !it.is_empty()).collect();
        let request = self.request.clone().json(&body);
        let found = self.link.client.call(&request, |response| self.settings.read(response)).await;
        Reply { sent, found: found.map(|all| all.into_iter().take(size).collect()) }
    }
}

impl Settings {
    fn read(&self, response: &Response) -> Result<Vec<Found>, Fault> {
        let reply = hits::body(response)?;
        let hits = hits::complete(&reply)?;
        if reply["_shards"]["total"] == 0 {
            return Err(Fault::lasting(format!("no index matches `{}`", self.index)));
        }
        let text = &self.fields.text;
        let found: Vec<_> = hits.iter().filter_map(|hit| self.document(hit)).collect();
        if found.is_empty() && !hits.is_empty() {
            let message = format!("no hit has a field `{text}`; check sources.opensearch.fields");
            return Err(Fault::lasting(message));
        }
        Ok(found)
    }

    fn document(&self, hit: &Value) -> Option<Found> {
        let (fields, source) = (&self.fields, &hit["_source"]);
        let first = |name: &str| values(source, name).into_iter().next();
        let mut extras = Extras::deserialize(&source[EXTRAS]).unwrap_or_default();
        let id = hit["_id"].as_str()?;
        // An id is unique only within its index, and a pattern or alias may cover several.
        let id = match hit["_index"].as_str().filter(|index| *index != self.index) {
            Some(index) => format!("{index}/{id}"),
            None => id.into(),
        };
        let meta = Meta {
            key: first(&fields.key).unwrap_or(id),
            title: first(&fields.title).unwrap_or_default(),
            authors: values(source, &fields.authors),
            published: first(&fields.date).and_then(|text| date(&text)),
            publisher: first(&fields.publisher),
            url: first(&fields.url),
            doi: first(&fields.doi),
            file: extras.file,
            pmid: extras.pmid,
            arxiv: extras.arxiv,
            venue: extras.venue,
            extent: extras.extent,
            retracted: extras.retracted,
            paper: extras.paper,
            filing: extras.filing,
            ..Meta::default()
        };
        let text = values(source, &fields.text).join("\n\n");
        let mut found = found(meta, &text, hit["_score"].as_f64().unwrap_or_default())?;
        // These are offsets, which hold only if the text is still the one that they were made for.
        let kept = &found.document.text;
        let fits = |mark: &Mark| mark.at < kept.len() && kept.is_char_boundary(mark.at);
        let is_sound = extras.marks.is_sorted_by_key(|it| it.at) && extras.marks.iter().all(fits);
        let is_inside = |span: &mut Span| kept.get(span.start..span.end).is_some();
        let is_sound = is_sound && Arc::make_mut(&mut extras.structure).spans_mut().all(is_inside);
        if is_sound && text.starts_with(kept) {
            let document = Arc::make_mut(&mut found.document);
            document.marks = extras.marks;
            if !is_default(&extras.structure) {
                document.structure = extras.structure;
            }
        }
        Some(found)
    }
}

/// All that stands under a dotted name. Any step of it may be a list.
fn values(value: &Value, name: &str) -> Vec<String> {
    match value {
        Value::Array(items) => items.iter().flat_map(|item| values(item, name)).collect(),
        Value::Object(fields) if !name.is_empty() => match (fields.get(name), name.split_once('.'))
        {
            (Some(inner), _) => values(inner, ""),
            (None, Some((first, rest))) => values(&value[first], rest),
            (None, None) => Vec::new(),
        },
        Value::String(text) if name.is_empty() && !text.is_empty() => vec![text.clone()],
        Value::Number(number) if name.is_empty() => vec![number.to_string()],
        _ => Vec::new(),
    }
}

/// A long number counts seconds or milliseconds from 1970; a short one is a year or a day.
fn date(text: &str) -> Option<String> {
    let moment = match text.parse::<i64>().map(|number| (number, number.unsigned_abs())) {
        Ok((number, 100_000_000_000..)) => jiff::Timestamp::from_millisecond(number),
        Ok((number, 100_000_000..)) => jiff::Timestamp::from_second(number),
        _ => return dates::parse(text),
    };
    dates::parse(&moment.ok()?.to_string())
}

#[test]
fn fuzz_replies() {
    let policy = crate::load_policy("default", &[]).unwrap();
    let settings = Settings::deserialize(&policy.sources[SERVICE.name]).unwrap();
    crate::services::fuzz::replies(SERVICE.name, |reply| settings.read(reply));
}
