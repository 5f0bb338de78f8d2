//! GDELT: the world's news, as headlines and addresses with no text.

use super::web::{self, Scope};
use super::{Link, Service, found};
use crate::terms::Terms;
use crate::{Found, Provider, Reply};
use inquest_common::error::Result;
use inquest_common::regex;
use inquest_core::record::{Duplicate, Kind, Proposal, ProviderInfo};
use inquest_http::{Fault, Pace, Request, Response};
use serde_json::Value;
use std::sync::Arc;

pub const SERVICE: Service = Service {
    name: "gdelt",
    label: "GDELT",
    kinds: &[Kind::News],
    key: None,
    follows: false,
    defaults: r#"
        base_url = "https://api.gdeltproject.org"
        # The language of the articles, by its English name; empty is any.
        language = "english"
    "#,
    open,
};

const PACE: Pace = Pace::new(1, 5000);
const MAX_RECORDS: usize = 250;
/// Records asked for each one returned, since a wire story comes under many domains.
const SPARE: usize = 3;
/// It refuses a query that has a shorter word.
const MIN_WORD_CHARS: usize = 3;

#[derive(serde::Deserialize)]
struct Settings {
    language: String,
}

struct Gdelt {
    link: Link,
    request: Request,
    language: String,
}

fn open(link: Link) -> Result<Arc<dyn Provider>> {
    let request = link.endpoint("api/v2/doc/doc", PACE)?;
    let request = request.param("mode", "artlist").param("format", "json");
    let language = link.settings::<Settings>()?.language.replace(|c: char| !c.is_alphabetic(), "");
    Ok(Arc::new(Gdelt { link, request, language }))
}

#[async_trait::async_trait]
impl Provider for Gdelt {
    fn info(&self) -> ProviderInfo {
        self.link.info.clone()
    }

    async fn search(&self, query: &Proposal) -> Reply {
        let mut terms = Terms::new(query, 4);
        for items in [&mut terms.all, &mut terms.any] {
            items.retain(|item| item.chars().count() >= MIN_WORD_CHARS);
        }
        let mut words = terms.boolean(" ", "");
        if let Some(reply) = web::unsendable(&self.link, !words.is_empty(), query.page > 0) {
            return reply;
        }
        let scope = Scope::new(&self.link, query);
        // Parentheses may hold nothing but alternatives.
        match scope.include.as_slice() {
            [] => {}
            [domain] => words += &format!(" domain:{domain}"),
            several => words += &format!(" (domain:{})", several.join(" OR domain:")),
        }
        if !self.language.is_empty() {
            words += &format!(" sourcelang:{}", self.language);
        }
        let records = query.limit.saturating_mul(SPARE).min(MAX_RECORDS);
        let mut filters = vec![("sort", "hybridrel".into()), ("maxrecords", records.to_string())];
        if let Some(since) = scope.first_day() {
            filters.push(("startdatetime", format!("{}000000", since.strftime("%Y%m%d"))));
            filters.push(("enddatetime", format!("{}235959", self.link.today.strftime("%Y%m%d"))));
        }
        let (request, sent) = web::filtered(&self.request, "query", words, filters);
        let found = self.link.client.call(&request, read).await;
        Reply { sent, found: found.map(|all| stories(scope.keep(all, records), query.limit)) }
    }
}

fn read(response: &Response) -> Result<Vec<Found>, Fault> {
    let text = response.text();
    let text = text.trim_start_matches('\u{feff}').trim();
    if !text.starts_with('{') && text.contains("one every 5 seconds") {
        return Err(response.limit("GDELT allows one request every 5 seconds"));
    }
    response.check()?;
    if !text.starts_with('{') {
        return Err(web::refused(format!("GDELT refused the query: {text}")));
    }
    // Its strings may hold control characters and backslashes that escape nothing.
    let mended = regex!(r#"(\\(?:u[0-9a-fA-F]{4}|["\\/bfnrt]))|[\\\x00-\x1f]"#)
        .replace_all(text, |it: &regex::Captures| {
            it.get(1).map_or(" ", |it| it.as_str()).to_owned()
        });
    let reply: Value = serde_json::from_str(&mended).map_err(Fault::unreadable)?;
    if reply.as_object().is_some_and(serde_json::Map::is_empty) {
        return Ok(Vec::new());
    }
    let articles = web::results(&reply["articles"])?.iter().enumerate();
    Ok(articles.filter_map(|(at, item)| article(item, at)).collect())
}

/// It has no date: `seendate` tells when GDELT saw the page, not when that was published.
fn article(item: &Value, at: usize) -> Option<Found> {
    let mut meta = web::page(item)?;
    // Headlines come with a space around each mark of punctuation.
    meta.title = regex!(r" +([.,:;?!%)])|([($]) +").replace_all(&meta.title, "$1$2").into();
    found(meta, "", web::by_rank(at))
}

/// Folds the copies of a story into the first, so that they do not count as several sources.
fn stories(articles: Vec<Found>, limit: usize) -> Vec<Found> {
    let mut stories: Vec<Found> = Vec::new();
    for article in articles {
        let meta = &article.document.meta;
        match stories.iter_mut().find(|it| it.document.meta.title.eq_ignore_ascii_case(&meta.title))
        {
            Some(story) => Arc::make_mut(&mut story.document)
                .meta
                .duplicates
                .push(Duplicate { key: meta.key.clone(), reason: "the same headline".into() }),
            None => stories.push(article),
        }
    }
    stories.truncate(limit);
    stories
}

#[test]
fn fuzz_replies() {
    crate::services::fuzz::replies(SERVICE.name, |reply| {
        Ok(stories(read(reply)?.into_iter().take(MAX_RECORDS).collect(), 10))
    });
}
