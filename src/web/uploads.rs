//! Takes one uploaded file, as the raw body of a request that the guard has admitted.

use super::app::App;
use super::collections::{LOOSE, MAX_FILE_MB, MB};
use super::pages::start::plain;
use super::request::Request;
use axum::body::{Body, HttpBody, to_bytes};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use std::sync::Arc;

pub const PATH: &str = "/uploads";

pub async fn receive(app: Arc<App>, request: Request, body: Body) -> Response {
    // A stated length is refused before any of the file is read.
    let may_fit = body.size_hint().lower() <= (MAX_FILE_MB * MB) as u64;
    let bytes = if may_fit { to_bytes(body, MAX_FILE_MB * MB).await.ok() } else { None };
    let Some(bytes) = bytes else {
        let refusal = format!("It is larger than {MAX_FILE_MB} MB. Type its path instead.");
        return (StatusCode::PAYLOAD_TOO_LARGE, refusal).into_response();
    };
    let stored = tokio::task::spawn_blocking(move || {
        let field = |name| request.get(name).unwrap_or_default();
        let title = request.get("title").unwrap_or(LOOSE);
        app.collections.add(field("collection"), title, field("name"), &bytes)
    });
    match stored.await {
        Ok(Ok(())) => StatusCode::NO_CONTENT.into_response(),
        Ok(Err(error)) => (StatusCode::BAD_REQUEST, plain(&error)).into_response(),
        Err(_) => StatusCode::INTERNAL_SERVER_ERROR.into_response(),
    }
}
