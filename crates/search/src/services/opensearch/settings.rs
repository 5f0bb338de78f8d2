//! Where an index is, how to sign in to it, and what its fields are called.

use crate::services::Link;
use inquest_common::error::{Error, Result};
use inquest_common::regex;
use inquest_http::{Pace, Request};
use serde::Deserialize;

const PACE: Pace = Pace::new(100, 1000);

#[derive(Deserialize)]
pub struct Settings {
    pub index: String,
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
