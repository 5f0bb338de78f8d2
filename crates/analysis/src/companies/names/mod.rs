//! Which companies a text names: by name, ticker or alias, in any case.

mod forms;
mod known;
mod mentions;
mod reports;

pub use known::{Names, is_brand};
pub use reports::{Need, needs};

use inquest_document::{Filing, Span};

#[derive(Debug, Clone, PartialEq)]
pub struct Mention {
    /// The words that name it, with any legal form and a note such as "(formerly Oldco)".
    pub span: Span,
    /// As its latest filing has it, or else its usual name.
    pub company: String,
    /// Whether one of the given filings is its own.
    pub has_filings: bool,
    /// What its filings call it, which differs after a change of name.
    filed_as: Vec<String>,
}

impl Mention {
    /// Whether one of the filings that it was found among is this company's.
    pub fn owns(&self, filing: &Filing) -> bool {
        self.filed_as.contains(&filing.company)
    }

    /// Whether `text` asks what others say of it, as "Which firms compete with Norvik?" does.
    pub fn is_object(&self, text: &str) -> bool {
        let asks = inquest_common::regex!(
            r"(?i)\b(?:about|against|(?:compet|partner|work|deal|agreement|relationship|rel[yi]|depend)\w* (?:with|on)|mentions?|names?|lists?|cites?) $"
        );
        asks.is_match(&text[..self.span.start])
    }
}

/// With the built-in aliases only. See `Names::find`.
pub fn find<'a>(text: &str, filings: impl IntoIterator<Item = &'a Filing>) -> Vec<Mention> {
    Names::built_in().find(text, filings)
}

/// Whether two names, tickers or aliases are one company's.
pub fn is_same(a: &str, b: &str) -> bool {
    Names::built_in().is_same(a, b)
}

/// Whether a name is on the built-in list.
pub fn is_known(name: &str) -> bool {
    Names::built_in().place(name).is_some()
}

/// Says that a question is about a company with no filings, if it is.
pub fn lacking(question: &str, mentions: &[Mention]) -> Option<String> {
    let first = mentions.iter().find(|it| it.has_filings || !it.is_object(question))?;
    (!first.has_filings).then(|| format!("No filing of {} was found.", first.company))
}
