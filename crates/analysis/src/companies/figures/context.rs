//! What a document says around a sentence: whose it is, and of what time and segment.

use super::issuer::issuer;
use super::phrases::{self, head, tail};
use super::time::{self, DocumentDate, When};
use inquest_common::pattern;
use inquest_core::record::{Document, Span};
use inquest_document::firms::{self, firm, same_firm};
use inquest_document::periods::{self, Period};
use inquest_document::structure::{Section, SectionRole};
use inquest_document::{Filing, sentences};

/// How far back a heading or a change of subject still holds, in bytes.
const REACH: usize = 6000;

pub struct Context<'a> {
    pub document: &'a Document,
    /// The text before the sentence.
    before: &'a str,
    /// The company whose call, filing or press release this is.
    pub issuer: Option<String>,
    pub document_date: DocumentDate,
}

/// What a measure with no words of its own to narrow it is of.
pub enum Scope {
    Company,
    Segment(String),
    Unclear,
}

impl<'a> Context<'a> {
    pub fn new(document: &'a Document, at: usize) -> Self {
        let (meta, opening) = (&document.meta, head(&document.text, 1500));
        let year = meta.published.as_ref().and_then(|it| it.get(..4)?.parse().ok());
        let issuer = issuer(meta, opening);
        let titled = || Some(periods::find(&meta.title).first()?.0);
        let may_be_titled = issuer.is_some() && meta.filing.as_ref().is_none_or(|it| !it.is_form());
        let reported = Period::of(meta).or_else(|| titled().filter(|_| may_be_titled));
        Self {
            document,
            before: head(&document.text, at),
            issuer,
            document_date: DocumentDate { reported, year },
        }
    }

    /// Text near the sentence.
    pub fn around(&self) -> &'a str {
        head(&self.document.text[self.before.len() - tail(self.before, 1500).len()..], 3000)
    }

    /// The few sentences before, nearest first.
    pub fn earlier(&self) -> impl Iterator<Item = Span> {
        let end = self.before.len();
        let window = Span::new(end - tail(self.before, 900).len(), end);
        sentences::split(&self.document.text, window).into_iter().rev().take(4)
    }

    pub fn paragraph(&self) -> &'a str {
        tail(self.before, REACH).rsplit('\n').next().unwrap_or_default()
    }

    pub fn in_question(&self) -> bool {
        self.document.place(self.before.len()).in_question
    }

    /// Whether it is an annual or quarterly report, whose own figures are in its tags and tables.
    pub fn is_report(&self) -> bool {
        let Document { meta, structure, .. } = self.document;
        let is_periodic = |it: &Filing| it.is_form() && it.period.is_some();
        meta.filing.as_ref().is_some_and(is_periodic) && !structure.tables.is_empty()
    }

    pub fn heading(&self) -> &'a str {
        self.document.heading(self.before.len()).unwrap_or_default()
    }

    /// Whether the document is the company's own.
    pub fn is_by(&self, company: &str) -> bool {
        self.issuer.as_ref().is_some_and(|it| same_firm(it, company))
            || firms::publishes(company, &self.document.meta)
    }

    /// Who "we" are.
    pub fn author(&self) -> Option<String> {
        let Document { meta, text, .. } = self.document;
        let named = [meta.title.as_str(), head(text, 1500)]
            .into_iter()
            .flat_map(|text| phrases::names(text, "").into_iter().map(|it| firm(it.of(text))));
        let publisher = || meta.publisher.as_deref().map(firm);
        self.issuer.clone().or_else(|| named.take(12).find(|it| self.is_by(it))).or_else(publisher)
    }

    /// The period of a sentence that names none.
    pub fn period(&self, forecast: bool) -> Option<Period> {
        let now = self.document_date.reported?;
        if self.issuer.is_none() {
            return Some(if forecast { now.next() } else { now });
        }
        // An answer to an analyst may be about any year, so it gets no default period.
        let answers = pattern!(
            r"(?i-u)\b(?:first question|(?:go|move|turn)(?: over| on)? to (?:the )?q&a)\b"
        );
        if answers.is_match(self.before) {
            return None;
        }
        let fits = |it: &Period| match forecast {
            true => (it.year, it.quarter.unwrap_or(4)) > (now.year, now.quarter.unwrap_or(4)),
            false => it.year == now.year,
        };
        let named = |text: &str| {
            let lead = if forecast { "outlook " } else { "" };
            let times = time::find(&format!("{lead}{text}"), self.document_date);
            let periods =
                times.into_iter().filter(|it| !it.is_base).filter_map(|it| match it.when {
                    When::At(period) => Some(period).filter(fits),
                    _ => None,
                });
            // Guidance "for the next quarter and the full year" starts with the quarter.
            periods.max_by_key(|it| forecast && it.quarter.is_some())
        };
        // A sentence sets the time for those after it only by its opening words.
        let opening = pattern!(r"(?:^|\. )((?:And |Now,? )?(?i-u:for|this) [^,.]{2,40}),");
        let own = opening.captures_iter(self.paragraph()).filter_map(|it| named(&it[1])).last();
        // The day of a call, on a line of its own, is not the time that it reports on.
        let day =
            pattern!(r"^(?:[A-Z][a-z]+day,? )?[A-Z][a-z]+ [0-9]{1,2}(?:[a-z]{2})?,? [0-9]{4} *$");
        let is_heading =
            |line: &str| line.len() < 70 && !line.contains(['.', '$', '%']) && !day.is_match(line);
        let lines = tail(self.before, REACH).lines().rev();
        let headings = lines.filter(|it| is_heading(it) && !it.trim().is_empty());
        let usual = if forecast { now.next() } else { now };
        own.or_else(|| headings.take(12).find_map(named)).or(Some(usual))
    }

    /// The segment that a company's own report has turned to.
    pub fn scope(&self, sentence: &str) -> Scope {
        let Document { meta, structure, .. } = self.document;
        let is_form = meta.filing.as_ref().is_some_and(|it| it.is_form());
        match structure.section_at(self.before.len()).filter(|_| is_form) {
            Some(section) => headed_scope(section),
            None => self.spoken_scope(sentence),
        }
    }

    /// A call or a release says where it turns.
    fn spoken_scope(&self, sentence: &str) -> Scope {
        let signs = pattern!(
            r"(?mx)(?i-u:(total\ company|company\ level|company\ (?:gross|results|guidance)|consolidated\ (?:results|performance)|(?:to|for)\ (?:our|the)\ (?:[a-z0-9]+\ )?outlook|^Company\ ))
              |(?:(?:Now|Next|Moving|Turning),?\ (?:(?:on\ |moving\ |turning\ |let['’]s\ turn\ )?to\ )?(?:(?:the\ )?results\ (?:from|for|of)\ )?(?:the\ |our\ )?|Revenue\ (?:from|in)\ |^In\ (?:the\ |our\ )?)
                ([A-Z][a-z]+(?:\ (?:and\ )?[A-Z][a-z]+)+)(?:\ segment)?(?:\.|\ segment,\ which|\ was|,\ (?:we\ expect\ )?revenue\ (?:of|between|was\ \$))
              |^([A-Z][a-z]+(?:\ [A-Z][a-z]+)*)\ Segment\b|(?i-u:\bsegment\ (?:results|guidance|gross))"
        );
        let window = tail(self.before, REACH);
        let paragraph = window.len() - self.paragraph().len();
        let says_segment = |text: &str| text.contains("egment");
        let mut is_segment = says_segment(sentence);
        for found in signs.captures_iter(window).collect::<Vec<_>>().into_iter().rev() {
            let is_near = found.get(0).is_some_and(|it| it.end() + 2 >= paragraph);
            match (found.get(1), found.get(2), found.get(3)) {
                (Some(_), ..) if !is_segment => return Scope::Company,
                (Some(_), ..) => return Scope::Unclear,
                (_, _, Some(name)) => return Scope::Segment(name.as_str().to_lowercase()),
                (_, Some(name), _)
                    if says_segment(sentence)
                        || says_segment(self.paragraph())
                        || is_near && self.paragraph().len() < 60 =>
                {
                    return Scope::Segment(name.as_str().to_lowercase());
                }
                (_, Some(_), _) => return Scope::Unclear,
                _ => is_segment = true,
            }
        }
        // A paragraph that opens with one product is about that product throughout.
        let on_product = pattern!(
            r"(?:^|\. )(?:And |Now,? )?(?:[Ii]n|[Oo]n to|[Tt]o|[Ww]ith) (?:our [a-z]|[A-Z][a-z])|(?:^|\. )Our [a-z]+ business |^Excluding [A-Z]"
        );
        if is_segment || on_product.is_match(self.paragraph()) {
            Scope::Unclear
        } else {
            Scope::Company
        }
    }
}

/// A filing words its segments' results as it does its own, so only the headings tell.
fn headed_scope(section: &Section) -> Scope {
    let says = |words: &regex::Regex| section.path.iter().any(|it| words.is_match(it));
    let is_part = says(pattern!(r"(?i-u)\b(?:segment|division|geograph|region)"));
    let is_whole = section.role == SectionRole::FinancialStatements
        || says(pattern!(r"(?i-u)\bconsolidated (?:results|statements? of)|\bselected financial"));
    if is_whole && !is_part { Scope::Company } else { Scope::Unclear }
}
