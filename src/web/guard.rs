//! Who may use the app: this machine's browser, from the app's own pages, with the token.

use super::request::Request;
use axum::http::{HeaderMap, HeaderValue, StatusCode};
use inquest_common::error::{Error, Result};
use inquest_core::record::sha256;

type Refusal = (StatusCode, &'static str);

pub struct Guard {
    port: u16,
    token: String,
}

impl Guard {
    pub fn new(port: u16) -> Result<Self> {
        let mut bytes = [0; 24];
        getrandom::fill(&mut bytes)
            .map_err(|error| Error::new(format!("cannot make a token: {error}"), "Try again."))?;
        Ok(Self { port, token: hex::encode(bytes) })
    }

    pub fn link(&self) -> String {
        format!("http://127.0.0.1:{}/?token={}", self.port, self.token)
    }

    /// Returns the cookie to set, if the token came in the link.
    pub fn admit(
        &self,
        headers: &HeaderMap,
        request: &Request,
    ) -> Result<Option<HeaderValue>, Refusal> {
        let header = |name| headers.get(name).map(|value| value.to_str().unwrap_or("?"));
        // Another name that resolves to this machine would let that site's pages read ours.
        let is_ours = |host: &&str| {
            ["127.0.0.1", "localhost"].iter().any(|name| **host == format!("{name}:{}", self.port))
        };
        let Some(host) = header("host").filter(is_ours) else {
            return Err((
                StatusCode::FORBIDDEN,
                "This app answers only at 127.0.0.1 or localhost.",
            ));
        };
        let origin = header("origin");
        if origin.is_some_and(|origin| origin != format!("http://{host}")) {
            return Err((StatusCode::FORBIDDEN, "This app answers only its own pages."));
        }
        // Hashes are compared, so that the time taken tells nothing of the token.
        let is_token = |given: &str| sha256(given) == sha256(&self.token);
        let name = format!("inquest-{}=", self.port);
        if request.get("token").is_some_and(is_token) {
            return Ok(format!("{name}{}; Path=/; HttpOnly; SameSite=Strict", self.token)
                .parse()
                .ok());
        }
        let bearer = header("authorization").and_then(|it| it.strip_prefix("Bearer "));
        let mut cookies = header("cookie").into_iter().flat_map(|all| all.split(';'));
        // A cookie is sent whoever asks, so with one a change must show where it comes from.
        let has_cookie = cookies.any(|it| it.trim().strip_prefix(&name).is_some_and(is_token));
        match bearer.is_some_and(is_token) || has_cookie && (!request.is_post || origin.is_some()) {
            true => Ok(None),
            false => Err((
                StatusCode::UNAUTHORIZED,
                "Inquest does not know this browser. Open the link that Inquest gave when it started, then reload this page.",
            )),
        }
    }
}
