//! Fetches a page as a well-behaved robot, checking every redirect.

use crate::client::{Client, MAX_REDIRECTS, RobotsTxt};
use crate::lock::locked;
use crate::{Fault, Pace, Request, Response, guard};
use inquest_common::failure::{Miss, MissKind};
use reqwest::header::LOCATION;
use url::Url;

const PACE: Pace = Pace::new(8, 1000);
const ROBOT: &str = "inquest";
/// A page is one of many, so it gets one quick second try and no long wait.
const WAITS: [f64; 1] = [2.0];

fn blocked(reason: impl Into<String>) -> Miss {
    Miss { kind: MissKind::Blocked, reason: reason.into() }
}

impl Client {
    /// `named` says that the user gave this link, so its own site may be a private one.
    pub async fn page(&self, link: &str, named: bool) -> Result<Response, Miss> {
        let first = Url::parse(link).map_err(|error| blocked(format!("not a link: {error}")))?;
        let is_trusted =
            |url: &Url| self.settings.allow_private || named && url.origin() == first.origin();
        let mut url = first.clone();
        for _ in 0..=MAX_REDIRECTS {
            url = self.checked(&url, is_trusted(&url)).await?;
            let rules = self.rules(&url, &is_trusted).await?;
            if !robotstxt::DefaultMatcher::default().one_agent_allowed_by_robots(
                &rules,
                ROBOT,
                url.as_str(),
            ) {
                return Err(blocked("robots.txt does not allow it"));
            }
            let response = self.get(&url).await?;
            match (redirect(&response), response.status) {
                (Some(next), _) => url = next,
                (None, 200..300) => return Ok(response),
                (None, status @ (401..=403 | 451)) => {
                    return Err(blocked(format!("the site refused it ({status})")));
                }
                (None, status) => {
                    return Err(Miss {
                        kind: MissKind::Failed,
                        reason: format!("the server answered {status}"),
                    });
                }
            }
        }
        Err(blocked("too many redirects"))
    }

    /// The address to ask for, if the link may be followed.
    async fn checked(&self, url: &Url, is_trusted: bool) -> Result<Url, Miss> {
        self.guard.check(url, is_trusted).await.map_err(blocked)?;
        Ok(if is_trusted { url.clone() } else { guard::secure_if_proxied(url, &self.proxies) })
    }

    async fn rules(&self, url: &Url, is_trusted: &(dyn Fn(&Url) -> bool + Sync)) -> RobotsTxt {
        let fetch = || async {
            let mut url = url.join("/robots.txt").map_err(|error| blocked(error.to_string()))?;
            for _ in 0..=MAX_REDIRECTS {
                url = self.checked(&url, is_trusted(&url)).await?;
                // A server fault means "keep out", and a missing file "no rules" (RFC 9309).
                let response = self.get(&url).await?;
                match redirect(&response) {
                    Some(next) => url = next,
                    None if response.check().is_ok() => return Ok(response.text().into()),
                    None => break,
                }
            }
            Ok(String::new())
        };
        let site =
            locked(&self.robots).entry(url.origin().ascii_serialization()).or_default().clone();
        site.get_or_init(fetch).await.clone()
    }

    /// Any reply short of a server fault or a rate limit.
    async fn get(&self, url: &Url) -> Result<Response, Miss> {
        let mut request = Request::get(url.clone(), PACE);
        // The SEC refuses any other form of name.
        if url.domain().is_some_and(|domain| domain == "sec.gov" || domain.ends_with(".sec.gov")) {
            request = request.header("user-agent", format!("Inquest {}", self.settings.contact));
        }
        let read = |response: &Response| match response.check() {
            Err(fault) if !fault.failure.lasting => Err(Fault { retry_after: None, ..fault }),
            _ => Ok(response.clone()),
        };
        let waits = &WAITS[..WAITS.len().min(self.settings.retry_seconds.len())];
        let failed = |failure: inquest_common::failure::Failure| Miss {
            kind: MissKind::Failed,
            reason: failure.message,
        };
        self.retrying(&self.pages, &request, waits, read).await.map_err(failed)
    }
}

fn redirect(response: &Response) -> Option<Url> {
    let location = response.header(LOCATION).filter(|_| (300..400).contains(&response.status))?;
    response.url.join(location).ok()
}
