//! An HTTP request, as the pages and actions read it.

use axum::http::Uri;

pub struct Request {
    pub is_post: bool,
    pub path: String,
    /// Those of its query, then those of its form.
    pub fields: Vec<(String, String)>,
}

impl Request {
    pub fn new(is_post: bool, uri: &Uri, body: &[u8]) -> Self {
        let parts = [uri.query().unwrap_or_default().as_bytes(), body];
        let fields =
            parts.into_iter().flat_map(|part| url::form_urlencoded::parse(part).into_owned());
        Self { is_post, path: uri.path().into(), fields: fields.collect() }
    }

    /// A field that is not blank.
    pub fn get(&self, name: &str) -> Option<&str> {
        let field = self.fields.iter().find(|field| field.0 == name);
        field.map(|field| field.1.trim()).filter(|value| !value.is_empty())
    }

    pub fn lines(&self, name: &str) -> Vec<String> {
        let lines = self.get(name).unwrap_or_default().lines().map(str::trim);
        lines.filter(|line| !line.is_empty()).map(String::from).collect()
    }
}
