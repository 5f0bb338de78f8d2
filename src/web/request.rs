//! An HTTP request, as the pages and actions read it.

use axum::http::Uri;

#[derive(Clone)]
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

    /// A form that nobody has sent.
    pub fn of(fields: &[(&str, &str)]) -> Self {
        let fields = fields.iter().map(|&(name, value)| (name.into(), value.into())).collect();
        Self { is_post: false, path: String::new(), fields }
    }

    /// Each value of a field that is sent several times, as tick boxes are.
    pub fn all(&self, name: &str) -> Vec<&str> {
        let values = self.fields.iter().filter(|field| field.0 == name).map(|it| it.1.trim());
        values.filter(|value| !value.is_empty()).collect()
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
