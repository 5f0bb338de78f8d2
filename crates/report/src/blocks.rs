//! A report before it has a format. Text is never mixed with markup here, so each format
//! can escape all of it.

pub enum Block {
    /// The first heading, which may cite.
    Title(Line),
    Heading(usize, String),
    Paragraph(Line),
    Quote(Line),
    Bullets(Vec<Line>),
    Numbered(Vec<Line>),
    /// The sources, which citations point to by their place in this list.
    References(Vec<Line>),
    Table(Vec<String>, Vec<Vec<Line>>),
    Chart(Chart),
    Forest(crate::studies::forest::Forest),
    Flow(crate::prisma::Diagram),
}

pub struct Chart {
    pub title: String,
    pub bars: Vec<Bar>,
}

impl Chart {
    /// The least and the greatest value, with zero between them.
    pub fn extent(&self) -> (f64, f64) {
        let values = || self.bars.iter().map(|bar| bar.value);
        (values().fold(0.0, f64::min), values().fold(0.0, f64::max))
    }
}

pub struct Bar {
    pub label: String,
    pub value: f64,
    /// The value as it is printed.
    pub text: String,
    pub forecast: bool,
    /// Whether another source gives a different value.
    pub disputed: bool,
}

impl Bar {
    /// Its marks in words, for those who cannot tell the colours.
    pub fn note(&self) -> &'static str {
        match (self.forecast, self.disputed) {
            (true, true) => " (forecast, disputed)",
            (true, false) => " (forecast)",
            (false, true) => " (disputed)",
            (false, false) => "",
        }
    }
}

pub enum Inline {
    Text(String),
    Strong(String),
    Emphasis(String),
    Code(String),
    Link(String),
    /// A source's number, and the claim that is meant.
    Cite(usize, Option<inquest_core::record::ClaimId>),
    /// What the app shows in place of so many inlines before this one. Files leave it out.
    InApp {
        replaces: usize,
        text: String,
        page: Option<Page>,
    },
}

/// A page of the app that does a command's job.
#[derive(Clone, Copy)]
pub enum Page {
    Start,
    StartReview,
    Stop,
    Searches,
    Sources,
    Table,
    Appendix,
}

#[derive(Default)]
pub struct Line(pub Vec<Inline>);

impl Line {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|it| matches!(it, Inline::Text(text) if text.trim().is_empty()))
    }

    /// Its text, without its citations.
    pub fn words(&self) -> String {
        let parts = self.0.iter().map(|inline| match inline {
            Inline::Text(text)
            | Inline::Strong(text)
            | Inline::Emphasis(text)
            | Inline::Code(text)
            | Inline::Link(text) => text.as_str(),
            Inline::Cite(..) | Inline::InApp { .. } => "",
        });
        String::from_iter(parts).trim().into()
    }

    pub fn with(mut self, inline: Inline) -> Self {
        self.0.push(inline);
        self
    }

    pub fn text(self, text: impl Into<String>) -> Self {
        self.with(Inline::Text(text.into()))
    }

    pub fn strong(self, text: impl Into<String>) -> Self {
        self.with(Inline::Strong(text.into()))
    }

    pub fn code(self, text: impl Into<String>) -> Self {
        self.with(Inline::Code(text.into()))
    }

    /// A command, which the app shows as a link.
    pub fn command(self, command: impl Into<String>, page: Page, link: &str) -> Self {
        self.code(command).or_link(1, page, link)
    }

    /// The app shows a link in place of the last `replaces` inlines.
    pub fn or_link(self, replaces: usize, page: Page, link: &str) -> Self {
        self.with(Inline::InApp { replaces, text: link.into(), page: Some(page) })
    }

    /// Text that holds one of Inquest's own messages. The app leaves out the advice that ends
    /// it, if that is for a terminal.
    pub fn message(self, text: impl Into<String>) -> Self {
        let text = text.into();
        let command = inquest_common::regex!(r"[ `]--[a-z]|`inquest ").find(&text);
        let before = &text[..command.map_or(0, |it| it.start())];
        let Some(end) = before.rfind(". ").max(before.rfind("; ")) else { return self.text(text) };
        let kept = &text[..end];
        let is_open = kept.matches('(').count() > kept.matches(')').count();
        let kept = format!("{kept}{}.", if is_open { ")" } else { "" });
        self.text(text).with(Inline::InApp { replaces: 1, text: kept, page: None })
    }

    /// Its inlines as the app shows them.
    pub fn in_app(&self) -> Vec<&Inline> {
        let mut shown = Vec::new();
        for inline in &self.0 {
            if let Inline::InApp { replaces, .. } = inline {
                shown.truncate(shown.len().saturating_sub(*replaces));
            }
            shown.push(inline);
        }
        shown
    }

    pub fn then(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }

    /// Each item as code, with commas between.
    pub fn codes<'a>(self, items: impl IntoIterator<Item = &'a str>) -> Self {
        let add = |line: Self, (at, item)| if at == 0 { line } else { line.text(", ") }.code(item);
        items.into_iter().enumerate().fold(self, add)
    }
}
