//! What a page or an action answers with.

use super::layout;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use inquest_common::error::Error;

pub enum Reply {
    Page(StatusCode, String),
    Asset(&'static str, String),
    Download(String, &'static str, Vec<u8>),
    /// For the browser to show.
    Pdf(Vec<u8>),
    Redirect(String),
}

pub fn not_found() -> Reply {
    let error = Error::new("there is no such page", "Check the address, or go back to your runs.");
    Reply::Page(StatusCode::NOT_FOUND, layout::error_page(&error))
}

impl IntoResponse for Reply {
    fn into_response(self) -> Response {
        match self {
            Self::Page(status, page) => (status, axum::response::Html(page)).into_response(),
            Self::Asset(kind, text) => ([(header::CONTENT_TYPE, kind)], text).into_response(),
            Self::Download(name, kind, bytes) => {
                let ascii = name.replace(|c: char| !c.is_ascii(), "_");
                let whole =
                    String::from_iter(url::form_urlencoded::byte_serialize(name.as_bytes()));
                let disposition =
                    format!("attachment; filename=\"{ascii}\"; filename*=UTF-8''{whole}");
                (
                    [
                        (header::CONTENT_DISPOSITION, disposition),
                        (header::CONTENT_TYPE, kind.into()),
                    ],
                    bytes,
                )
                    .into_response()
            }
            Self::Pdf(bytes) => {
                // The app's pages may frame it, and the browser's viewer needs styles of its own.
                let headers = [
                    (header::CONTENT_TYPE, "application/pdf"),
                    (header::CONTENT_SECURITY_POLICY, "frame-ancestors 'self'"),
                ];
                (headers, bytes).into_response()
            }
            Self::Redirect(to) => (StatusCode::SEE_OTHER, [(header::LOCATION, to)]).into_response(),
        }
    }
}
