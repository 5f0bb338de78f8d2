//! Shows a run's progress on standard error.

use super::terminal::{read_line, sanitize, tell};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use inquest_common::card::{Answer, Card};
use inquest_common::progress::Progress;
use std::io::IsTerminal;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// A live line on a terminal, and plain lines anywhere else.
pub struct Screen {
    bar: Option<ProgressBar>,
    interactive: bool,
    shows_download: AtomicBool,
}

impl Screen {
    pub fn new() -> Arc<Self> {
        Self::open(false)
    }

    pub fn open(interactive: bool) -> Arc<Self> {
        let bar = std::io::stderr()
            .is_terminal()
            .then(ProgressBar::new_spinner)
            .filter(|bar| !bar.is_hidden());
        Arc::new(Self { bar, interactive, shows_download: AtomicBool::new(false) })
    }

    pub fn clear(&self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }

    /// Leaves the terminal to the cards from here on.
    pub fn hide(&self) {
        self.clear();
        self.bar.iter().for_each(|bar| bar.set_draw_target(ProgressDrawTarget::hidden()));
    }

    fn show(&self, template: &str, message: &str) {
        if let Some((bar, style)) =
            self.bar.as_ref().zip(ProgressStyle::with_template(template).ok())
        {
            bar.set_style(style);
            bar.set_message(sanitize(message));
            bar.enable_steady_tick(Duration::from_millis(120));
        }
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        self.clear();
    }
}

impl Progress for Screen {
    fn say(&self, line: &str) {
        match &self.bar {
            Some(bar) => bar.suspend(|| tell(line)),
            None => tell(line),
        }
    }

    fn has_screeners(&self) -> bool {
        true
    }

    fn ask(&self, card: &Card) -> Answer {
        // Suspending the line would hold its lock, which Ctrl-C then waits for.
        self.clear();
        let answer = super::judge::ask(card, None);
        self.bar.iter().for_each(ProgressBar::reset);
        answer
    }

    fn is_interactive(&self) -> bool {
        self.interactive
    }

    fn inquire(&self, question: &str) -> Option<String> {
        self.interactive.then_some(())?;
        self.clear();
        tell(&format!("The lead asks: {question}\nType an answer, or just Enter to pass:"));
        let answer = read_line();
        self.bar.iter().for_each(ProgressBar::reset);
        answer
    }

    fn working(&self, line: &str) {
        self.shows_download.store(false, Ordering::Relaxed);
        self.show("{spinner} {wide_msg}", line);
    }

    fn download(&self, name: &str, done: u64, total: u64) {
        if done == 0 {
            self.say(&format!("Downloading {name} ({})", indicatif::DecimalBytes(total)));
            self.bar.iter().for_each(ProgressBar::reset);
        }
        // In the middle of a run, another task may have taken the line.
        if !self.shows_download.swap(true, Ordering::Relaxed) {
            self.show("{wide_bar} {decimal_bytes} of {decimal_total_bytes}, {eta} left", "");
        }
        if let Some(bar) = &self.bar {
            bar.set_length(total);
            bar.set_position(done);
        }
    }
}
