//! What a site's robots.txt asks of Inquest: where to keep out, and how slowly to go.

use crate::lock::locked;
use robotstxt::{DefaultMatcher, RobotsParseHandler, parse_robotstxt};
use std::sync::Mutex;
use std::time::{Duration, Instant};
use url::Url;

const ROBOT: &str = "inquest";
/// Any longer delay has the same effect, and could overflow a clock.
const LONGEST_DELAY_SECONDS: f64 = 1e6;
/// The parser cuts longer lines itself, and panics if their letters are not ASCII.
const MAX_LINE_BYTES: usize = 16_000;

#[derive(Default)]
pub struct Robots {
    text: String,
    /// Its `Crawl-delay`.
    pub delay: Option<Duration>,
    next_turn: Mutex<Option<Instant>>,
}

impl Robots {
    pub fn new(text: &str) -> Self {
        let cut = |line: &str| format!("{}\n", &line[..line.floor_char_boundary(MAX_LINE_BYTES)]);
        let text = String::from_iter(text.split(['\n', '\r']).map(cut));
        let mut delays = Delays::default();
        parse_robotstxt(&text, &mut delays);
        let seconds = if delays.names_us { delays.ours } else { delays.everyone_s };
        let delay = (seconds > 0.0).then(|| Duration::from_secs_f64(seconds));
        Self { text, delay, ..Self::default() }
    }

    pub fn allows(&self, url: &Url) -> bool {
        DefaultMatcher::default().one_agent_allowed_by_robots(&self.text, ROBOT, url.as_str())
    }

    /// Books the next request, and gives the wait for it, unless `can_wait` refuses that.
    pub fn book(&self, can_wait: impl Fn(Duration) -> bool) -> Option<Duration> {
        let (mut next, now) = (locked(&self.next_turn), Instant::now());
        let wait = next.map_or(Duration::ZERO, |it| it.saturating_duration_since(now));
        (wait.is_zero() || can_wait(wait)).then(|| {
            *next = self.delay.map(|delay| now + wait + delay);
            wait
        })
    }
}

/// A group that names Inquest replaces the one for everyone, as with the other rules.
#[derive(Default)]
struct Delays {
    /// Those of the group that is being read.
    agents: Vec<String>,
    is_past_agents: bool,
    names_us: bool,
    ours: f64,
    everyone_s: f64,
}

impl RobotsParseHandler for Delays {
    fn handle_robots_start(&mut self) {}
    fn handle_robots_end(&mut self) {}
    fn handle_sitemap(&mut self, _: u32, _: &str) {}

    fn handle_user_agent(&mut self, _: u32, agent: &str) {
        if std::mem::take(&mut self.is_past_agents) {
            self.agents.clear();
        }
        let name = agent.split(['/', ' ']).next().unwrap_or_default().to_lowercase();
        self.names_us |= name == ROBOT;
        self.agents.push(name);
    }

    fn handle_allow(&mut self, _: u32, _: &str) {
        self.is_past_agents = true;
    }

    fn handle_disallow(&mut self, _: u32, _: &str) {
        self.is_past_agents = true;
    }

    fn handle_unknown_action(&mut self, _: u32, action: &str, value: &str) {
        if !action.eq_ignore_ascii_case("crawl-delay") {
            return;
        }
        self.is_past_agents = true;
        let seconds = value.parse::<f64>().ok().filter(|it| *it > 0.0).unwrap_or_default();
        for (name, delay) in [(ROBOT, &mut self.ours), ("*", &mut self.everyone_s)] {
            if self.agents.iter().any(|it| it == name) {
                *delay = delay.max(seconds.min(LONGEST_DELAY_SECONDS));
            }
        }
    }
}

#[test]
fn the_delay_is_that_of_the_group_that_applies() {
    let delay = |text: &str| Robots::new(text).delay.map(|it| it.as_secs_f64());
    assert_eq!(
        delay("User-agent: other\nCrawl-delay: 9\nUser-agent: *\ncrawl-delay: 0.5"),
        Some(0.5)
    );
    assert_eq!(delay("User-agent: *\nCrawl-delay: 9\nUser-agent: Inquest\nDisallow: /a"), None);
    assert_eq!(delay("User-agent: inquest/1\nUser-agent: other\nCrawl-delay: 2"), Some(2.0));
    assert_eq!(delay("User-agent: *\nCrawl-delay: NaN\nCrawl-delay: -1\nCrawl-delay: soon"), None);
    assert_eq!(delay("User-agent: *\nCrawl-delay: 1e400"), Some(LONGEST_DELAY_SECONDS));
}
