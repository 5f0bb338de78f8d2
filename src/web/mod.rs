//! The local app. Pages are rendered here from the ledger; one small script updates them in place.

mod actions;
mod app;
mod assets;
mod collections;
mod downloads;
mod fetches;
mod guard;
mod layout;
mod pages;
mod reply;
mod request;
mod routes;
mod runs;
mod summaries;
mod upload_names;
mod uploads;
mod view;
mod workflows;

use app::App;
use axum::body::{Body, to_bytes};
use axum::extract::State;
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use guard::Guard;
use inquest_common::error::{Error, Result};
use inquest_core::record::Requester;
use inquest_engine::RunManager;
use request::Request;
use std::net::Ipv4Addr;
use std::path::Path;
use std::sync::Arc;
use tokio::net::TcpListener;

const MAX_FORM_BYTES: usize = 2 << 20;
const HEADERS: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self'; \
         frame-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    ),
    ("x-content-type-options", "nosniff"),
    // With no referrer at all, a browser would send our own forms with a null Origin.
    ("referrer-policy", "same-origin"),
    ("cross-origin-resource-policy", "same-origin"),
    ("cache-control", "no-store"),
];

pub struct Server {
    listener: TcpListener,
    app: Arc<App>,
}

impl Server {
    pub async fn bind(ledger: &Path, port: u16) -> Result<Self> {
        let manager = RunManager::new(ledger, Requester::Person)?;
        let cannot = |error| {
            Error::new(
                format!("cannot listen on port {port}: {error}"),
                "Choose another with --port.",
            )
        };
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let listener = match bind(if port == 0 { usual_port(ledger) } else { port }).await {
            Err(_) if port == 0 => bind(0).await,
            bound => bound,
        };
        let listener = listener.map_err(cannot)?;
        let guard = Guard::new(listener.local_addr().map_err(cannot)?.port())?;
        Ok(Self {
            listener,
            app: Arc::new(App {
                guard,
                collections: collections::Collections::beside(ledger),
                start_forms: Default::default(),
                manager,
                runs: Default::default(),
                summaries: Default::default(),
                fetches: Default::default(),
                follow_ups: Default::default(),
            }),
        })
    }

    pub fn link(&self) -> String {
        self.app.guard.link()
    }

    pub async fn serve(self) -> Result<()> {
        let router = axum::Router::new().fallback(handle).with_state(self.app);
        let served = axum::serve(self.listener, router).await;
        served.map_err(|error| Error::new(format!("the server failed: {error}"), "Start it again."))
    }
}

/// A ledger is served on the same port each time, so that its open tabs outlive a restart.
fn usual_port(ledger: &Path) -> u16 {
    let path = std::path::absolute(ledger).unwrap_or_default();
    let hash = inquest_core::record::sha256(path.as_os_str().as_encoded_bytes());
    20_000 + u16::from_str_radix(&hash[..4], 16).unwrap_or_default() % 10_000
}

async fn handle(
    State(app): State<Arc<App>>,
    method: Method,
    uri: Uri,
    headers: HeaderMap,
    body: Body,
) -> Response {
    // No body is read until its sender is admitted.
    let request = Request::new(method == Method::POST, &uri, &[]);
    let mut response = match app.guard.admit(&headers, &request) {
        Err(refusal) => refusal.into_response(),
        Ok(_) if ![Method::GET, Method::HEAD, Method::POST].contains(&method) => {
            StatusCode::METHOD_NOT_ALLOWED.into_response()
        }
        Ok(_) if request.is_post && request.path == uploads::PATH => {
            uploads::receive(app, request, body).await
        }
        Ok(cookie) => {
            let mut response = answer(app, request.is_post, &uri, body).await;
            response.headers_mut().extend(cookie.map(|cookie| (header::SET_COOKIE, cookie)));
            response
        }
    };
    for (name, value) in HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

async fn answer(app: Arc<App>, is_post: bool, uri: &Uri, body: Body) -> Response {
    let Ok(body) = to_bytes(body, MAX_FORM_BYTES).await else {
        let refusal = "That is more text than a form holds. Go back, and add it as a file.";
        return (StatusCode::PAYLOAD_TOO_LARGE, refusal).into_response();
    };
    let request = Request::new(is_post, uri, &body);
    let reply = tokio::task::spawn_blocking(move || routes::answer(&app, &request)).await;
    reply.map_err(|_| StatusCode::INTERNAL_SERVER_ERROR).into_response()
}
