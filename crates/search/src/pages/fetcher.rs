//! Tries each place where a work's text may be, until one has it.

use super::route::Route;
use super::{reading, reading::Text};
use crate::services::{Link, Service, arxiv};
use inquest_core::policy::Policy;
use inquest_core::record::{Document, Extent, Miss, MissKind};
use inquest_http::{Arrival, Client, Pace, Response};
use std::collections::VecDeque;
use std::path::Path;
use std::sync::Arc;

/// That of its searches, so that both count together.
pub(super) const EUROPE_PMC_PACE: Pace = Pace::new(10, 1100);
const MAX_ATTEMPTS: usize = 8;
/// A page that offers a PDF and is shorter than this may be only about the paper.
const LANDING_BYTES: usize = 12_000;
const FORBIDDEN: &str = "PMC and Europe PMC do not allow programs to fetch their pages";

pub struct Fetcher {
    pub(super) client: Arc<Client>,
    pub(super) europe_pmc: Link,
    pub(super) openalex: Link,
    arxiv: Link,
}

#[derive(Default)]
pub struct Fetched {
    /// Each address that gave nothing, in the order tried.
    pub misses: Vec<(String, Miss)>,
    /// The fullest text, with its address.
    pub text: Option<(String, Text)>,
}

/// What is wanted of a work's links.
#[derive(Clone, Copy, PartialEq)]
pub enum Want {
    /// The page that the user named. Its links are not followed, as it may be private.
    Named { may_be_private: bool },
    /// The whole text, or else whatever adds to the record.
    Fullest,
    /// The whole paper or nothing.
    Whole,
}

enum Step {
    Reply(Response),
    Divert(Route),
}

impl Fetcher {
    /// Contacts nothing.
    pub fn new(client: &Arc<Client>, policy: &Policy) -> inquest_common::error::Result<Self> {
        let link = |name| {
            Service::find(name).map(|it| it.link(client, policy, Default::default(), Path::new("")))
        };
        let (europe_pmc, openalex, arxiv) =
            (link("europe-pmc")?, link("openalex")?, link("arxiv")?);
        Ok(Self { client: client.clone(), europe_pmc, openalex, arxiv })
    }

    /// The text at the first of `links` that is recognisably all of `record`'s work.
    pub async fn fetch(&self, links: &[String], record: &Arc<Document>, want: Want) -> Fetched {
        let mut routes = Vec::from_iter(links.iter().map(|it| Route::of(it)));
        // XML keeps the sections and tables that must be guessed from a PDF.
        routes.sort_by_key(|it| (!matches!(it, Route::Pmc(_)), matches!(it, Route::Forbidden(_))));
        let (mut routes, mut tried) = (VecDeque::from(routes), Vec::new());
        let mut fetched = Fetched::default();
        while let Some(route) = routes.pop_front().filter(|_| tried.len() < MAX_ATTEMPTS) {
            if tried.contains(&route) {
                continue;
            }
            tried.push(route.clone());
            let (url, step) = self.ask(&route, want).await;
            let (text, pdf) = match step {
                Ok(Step::Reply(response)) => {
                    reading::read(response, &url, record, want == Want::Whole).await
                }
                Ok(Step::Divert(next)) => {
                    routes.push_front(next);
                    let reason = "it leads to an archive that programs must ask in another way";
                    (Err(Miss { kind: MissKind::Blocked, reason: reason.into() }), None)
                }
                Err(miss) => (Err(miss), None),
            };
            let pdf = pdf.filter(|_| !matches!(want, Want::Named { .. }));
            match text {
                Ok(text) => {
                    let is_done = text.extent == Extent::Full
                        && (pdf.is_none() || text.page.text.len() >= LANDING_BYTES);
                    if is_done || fetched.text.as_ref().is_none_or(|it| it.1.extent < text.extent) {
                        fetched.text = Some((url, text));
                    }
                    if is_done {
                        break;
                    }
                }
                Err(miss) => fetched.misses.push((url, miss)),
            }
            if let Some(pdf) = pdf {
                routes.push_front(Route::of(&pdf));
            }
        }
        fetched
    }

    /// The address that stands for the attempt, and what came of it.
    async fn ask(&self, route: &Route, want: Want) -> (String, Result<Step, Miss>) {
        let request = match route {
            Route::Forbidden(link) => {
                let miss = Miss { kind: MissKind::Blocked, reason: FORBIDDEN.into() };
                return (link.clone(), Err(miss));
            }
            Route::Page(link) => {
                let named = want == Want::Named { may_be_private: true };
                let arrival = self.client.page(link, named, Route::is_special).await;
                let step = arrival.map(|arrival| match arrival {
                    Arrival::Page(response) => Step::Reply(*response),
                    Arrival::Barred(url) => Step::Divert(Route::of(url.as_str())),
                });
                return (link.clone(), step);
            }
            Route::Pmc(id) => {
                let path = format!("{id}/fullTextXML");
                self.europe_pmc.endpoint(&path, EUROPE_PMC_PACE).map_err(|error| (id, error))
            }
            // The host's robots.txt is for crawlers: arXiv tells programs to use this very host.
            Route::Arxiv(id) => {
                let path = format!("../pdf/{id}");
                self.arxiv.endpoint(&path, arxiv::PACE).map_err(|error| (id, error))
            }
        };
        let request = match request {
            Ok(request) => request,
            Err((id, error)) => {
                return (id.clone(), Err(Miss { kind: MissKind::Failed, reason: error.cause }));
            }
        };
        let is_pmc = matches!(route, Route::Pmc(_));
        let _turn = if is_pmc { None } else { Some(arxiv::CONNECTION.lock().await) };
        // Europe PMC answers 500 for a paper outside its open subset.
        let absent: &[u16] = if is_pmc { &[404, 500] } else { &[404] };
        let step = self.client.item(&request, absent).await.and_then(|response| {
            let reason = "the archive has no open copy of it".into();
            response.map(Step::Reply).ok_or(Miss { kind: MissKind::Blocked, reason })
        });
        (request.url.into(), step)
    }
}
