//! The sentences in which a paper describes its study.

use super::tokens::{self, Token};
use super::vocabulary::{Class, Scope, VOCABULARY};
use inquest_common::regex;
use inquest_common::text::one_line;
use inquest_core::record::{Document, Span};
use inquest_document::structure::SectionRole;
use inquest_document::words;
use std::cell::OnceCell;

/// A text of up to this length is read as an abstract, and of a longer one its opening.
const SUMMARY_BYTES: usize = 7000;
const TITLE_BYTES: usize = 500;
const BODY_SENTENCES: usize = 120;

/// A value, and the sentence that gives it.
#[derive(Debug, Clone, PartialEq)]
pub struct Field<T> {
    pub value: T,
    /// Unset if the value is from catalogue data: the title, or a publication type.
    pub sentence: Option<Span>,
    /// The chance that it is right.
    pub confidence: f64,
    /// How it was come by, if the sentence does not state it: a sum, or the catalogue data.
    pub working: Option<String>,
}

impl<T> Field<T> {
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Field<U> {
        let Self { value, sentence, confidence, working } = self;
        Field { value: change(value), sentence, confidence, working }
    }
}

pub struct Sentence<'a> {
    pub text: &'a str,
    /// In ASCII lower case and with plain spaces, so that its offsets are those of `text`.
    pub lower: String,
    /// Unset for the title.
    pub span: Option<Span>,
    /// Whether it is about this study, and not about earlier or future ones.
    pub is_own: bool,
    tokens: OnceCell<Vec<Token>>,
}

pub struct Paper<'a> {
    pub document: &'a Document,
    /// The title, and then the abstract.
    pub summary: Vec<Sentence<'a>>,
    body: OnceCell<Vec<Sentence<'a>>>,
}

impl<'a> Sentence<'a> {
    fn new(text: &'a str, span: Option<Span>) -> Self {
        let lower = text.to_ascii_lowercase().replace(['\n', '\t'], " ");
        let is_own = span.is_none() || !VOCABULARY.elsewhere.0.is_match(&lower);
        Self { text, lower, span, is_own, tokens: OnceCell::new() }
    }

    pub fn tokens(&self) -> &[Token] {
        self.tokens.get_or_init(|| tokens::split(self.text))
    }

    pub fn is_title(&self) -> bool {
        self.span.is_none()
    }

    pub fn has(&self, class: Class) -> bool {
        self.tokens().iter().any(|it| it.class == class)
    }

    /// Whether it reports a test or an interval.
    pub fn is_result(&self) -> bool {
        regex!(r"(?-u:\b)(?:p ?[<=>≤]|95 ?%|significant)").is_match(&self.lower)
    }

    /// The words from one token to before another, without what stands in brackets between.
    pub fn words(&self, from: usize, to: usize) -> String {
        let tokens = &self.tokens()[from..to];
        let Some((first, last)) = tokens.first().zip(tokens.last()) else { return String::new() };
        without_asides(Span::new(first.span.start, last.span.end).of(self.text))
    }

    pub fn field<T>(&self, value: T, confidence: f64) -> Field<T> {
        let working = self.is_title().then(|| "The title says so.".into());
        Field { value, sentence: self.span, confidence, working }
    }
}

pub fn without_asides(text: &str) -> String {
    one_line(&regex!(r"\s+[(\[](?:[^()\[\]]|[(\[][^()\[\]]*[)\]])*[)\]]").replace_all(text, ""))
}

impl<'a> Paper<'a> {
    pub fn new(document: &'a Document) -> Self {
        let (text, title) = (&document.text, &document.meta.title);
        let sections = document.structure.sections.iter();
        let is_abstract =
            |path: &[String]| path.first().is_some_and(|it| it.eq_ignore_ascii_case("abstract"));
        let mut parts =
            sections.filter(|it| it.role == SectionRole::Abstract || is_abstract(&it.path));
        let mut within = Span::new(0, text.len());
        if let Some(first) = parts.next().filter(|_| text.len() > SUMMARY_BYTES) {
            let join = |end, next: Span| if next.start <= end + 2 { next.end } else { end };
            within =
                Span::new(first.span.start, parts.map(|it| it.span).fold(first.span.end, join));
        }
        within.end = text.floor_char_boundary(within.end.min(within.start + SUMMARY_BYTES));
        let title = Sentence::new(&title[..title.floor_char_boundary(TITLE_BYTES)], None);
        let rest = prose(document, within).filter(|it| it.text != document.meta.title);
        Self { document, summary: [title].into_iter().chain(rest).collect(), body: OnceCell::new() }
    }

    /// The methods of a full paper, and the opening of its results.
    pub fn body(&self) -> &[Sentence<'a>] {
        self.body.get_or_init(|| {
            let read = self.summary.last().and_then(|it| it.span).map_or(0, |it| it.end);
            let sections = &self.document.structure.sections;
            let of =
                |role| sections.iter().filter(move |it| it.role == role && it.span.start >= read);
            let chosen = of(SectionRole::Results).take(2).chain(of(SectionRole::Methods));
            chosen
                .flat_map(|it| prose(self.document, it.span).take(20))
                .take(BODY_SENTENCES)
                .collect()
        })
    }

    /// The sentences of the summary that are about this study, and within a scope.
    pub fn own(&self, scope: Scope) -> impl Iterator<Item = &Sentence<'a>> {
        let range = match scope {
            Scope::Title => &self.summary[..1],
            Scope::Text => &self.summary[1..],
            Scope::Any => &self.summary[..],
            Scope::Last => &self.summary[self.summary.len().saturating_sub(2).max(1)..],
        };
        range.iter().filter(|it| it.is_own)
    }

    /// A title cannot be quoted, so its words are cited by a sentence that has them too.
    pub fn phrase(&self, sentence: &Sentence, words: String, confidence: f64) -> Field<String> {
        if !sentence.is_title() {
            return sentence.field(words, confidence);
        }
        let wanted = words::content_terms(&words);
        let held = self.summary[1..].iter().filter_map(|it| {
            let terms = words::term_set(it.text);
            let count = wanted.iter().filter(|term| terms.contains(*term)).count();
            (count * 2 > wanted.len()).then(|| ((count, it.is_own, it.has(Class::Assign)), it))
        });
        held.rev().max_by_key(|it| it.0).map_or(sentence, |it| it.1).field(words, confidence)
    }
}

fn prose(document: &Document, within: Span) -> impl Iterator<Item = Sentence<'_>> {
    let spans = document.sentences(within).into_iter();
    let spans = spans.filter(|it| document.structure.row_at(it.start).is_none());
    spans.map(|span| Sentence::new(span.of(&document.text), Some(span)))
}
