//! The index's fields. Each entry is a passage; a document's first also stores all of it.

use crate::identity;
use inquest_common::text::one_line;
use inquest_core::record::{Document, Span};
use inquest_document::periods::{self, Period};
use inquest_document::{abbreviations, passages, words};
use tantivy::collector::DocSetCollector;
use tantivy::query::TermQuery;
use tantivy::schema::{
    FAST, Field, INDEXED, IndexRecordOption, STORED, Schema, TextFieldIndexing, TextOptions, Value,
};
use tantivy::tokenizer::{Token, TokenStream, Tokenizer};
use tantivy::{Index, Searcher, TantivyDocument, TantivyError, Term};

pub const RECORD: &str = "record";
pub const START: &str = "start";
pub const END: &str = "end";
pub const IDENTITY: &str = "identity";
const TOKENIZER: &str = "terms";

#[derive(Clone, Copy)]
pub struct Fields {
    pub file: Field,
    pub title: Field,
    /// The passage with its title, headings, file name and date.
    pub body: Field,
    pub period: Field,
    /// The abbreviations that the passage defines. See `definitions`.
    pub definition: Field,
    /// The file's number and the document's place in it.
    pub record: Field,
    /// The same, on a document's first passage only.
    first: Field,
    start: Field,
    end: Field,
    identity: Field,
    document: Field,
}

pub fn schema() -> (Schema, Fields) {
    let text = |tokenizer, option| {
        let indexing =
            TextFieldIndexing::default().set_tokenizer(tokenizer).set_index_option(option);
        TextOptions::default().set_indexing_options(indexing.set_fieldnorms(tokenizer == TOKENIZER))
    };
    let mut builder = Schema::builder();
    let fields = Fields {
        file: builder.add_u64_field("file", INDEXED),
        title: builder
            .add_text_field("title", text(TOKENIZER, IndexRecordOption::WithFreqsAndPositions)),
        body: builder
            .add_text_field("body", text(TOKENIZER, IndexRecordOption::WithFreqsAndPositions)),
        period: builder.add_text_field("period", text("raw", IndexRecordOption::Basic)),
        definition: builder.add_text_field("definition", text("raw", IndexRecordOption::Basic)),
        record: builder.add_u64_field(RECORD, FAST | INDEXED),
        first: builder.add_u64_field("first", INDEXED),
        start: builder.add_u64_field(START, FAST),
        end: builder.add_u64_field(END, FAST),
        identity: builder.add_u64_field(IDENTITY, FAST),
        document: builder.add_bytes_field("document", STORED),
    };
    (builder.build(), fields)
}

pub fn register_tokenizer(index: &Index) {
    index.tokenizers().register(TOKENIZER, Terms);
}

impl Fields {
    /// One entry for each passage; `stored` is the document as JSON.
    pub fn entries(self, record: u64, document: &Document, stored: &[u8]) -> Vec<TantivyDocument> {
        let meta = &document.meta;
        let file = meta.file.as_deref().filter(|&file| file == meta.key && file != meta.title);
        let year =
            meta.published.as_deref().and_then(|date| periods::find(date).pop()).map(|it| it.0);
        let period = Period::of(meta).or(year);
        let ticker = meta.filing.as_ref().and_then(|it| it.ticker.as_deref());
        let entry = |(at, passage): (usize, Span)| {
            let mut entry = TantivyDocument::new();
            entry.add_u64(self.file, record >> 32);
            entry.add_u64(self.record, record);
            entry.add_u64(self.start, passage.start as u64);
            entry.add_u64(self.end, passage.end as u64);
            if !passage.is_empty() {
                entry.add_text(self.title, &meta.title);
                let context = [Some(&*meta.title), file, ticker, meta.published.as_deref()];
                let context = context.into_iter().flatten().chain(headings(document, passage));
                for text in context.chain([passage.of(&document.text)]) {
                    entry.add_text(self.body, text);
                }
                definitions(passage.of(&document.text))
                    .for_each(|it| entry.add_text(self.definition, it));
            }
            for period in
                period.iter().flat_map(|&period| [period, Period { quarter: None, ..period }])
            {
                entry.add_text(self.period, period.token());
            }
            if at == 0 {
                entry.add_u64(self.first, record);
                entry.add_bytes(self.document, stored);
                identity::keys(document)
                    .into_iter()
                    .for_each(|key| entry.add_u64(self.identity, key));
            }
            entry
        };
        let mut passages = passages::split(document);
        // A document that is all references is stored, and no search finds it.
        passages.extend(passages.is_empty().then(Span::default));
        passages.into_iter().enumerate().map(entry).collect()
    }
}

/// Each definition as terms that are found by their start, with tabs between the parts: the short
/// form folded, as written, and the long form; and nothing, the long form's terms, and the short.
fn definitions(text: &str) -> impl Iterator<Item = String> {
    abbreviations::defined(text).flat_map(|it| {
        let (short, long) = (it.short.of(text), one_line(it.long.of(text)));
        // A name is searched for as it was asked.
        let backward = long.rsplit(' ').next().filter(|it| it.starts_with(char::is_lowercase));
        let backward =
            backward.map(|_| format!("\t{}\t{short}", words::content_terms(&long).join(" ")));
        [format!("{}\t{short}\t{long}", words::fold(short))].into_iter().chain(backward)
    })
}

/// The two nearest headings above a passage. Those further up say little of it.
fn headings(document: &Document, passage: Span) -> Vec<&str> {
    match document.structure.section_at(passage.start) {
        Some(section) if section.is_labelled(&document.text) => Vec::new(),
        Some(section) => section.path.iter().rev().take(2).map(String::as_str).collect(),
        None => document.heading(passage.start).into_iter().collect(),
    }
}

/// An index that is open for reading.
pub struct Store {
    pub searcher: Searcher,
    pub fields: Fields,
}

impl Store {
    pub fn new(index: &Index, fields: Fields) -> tantivy::Result<Self> {
        let reader: tantivy::IndexReader =
            index.reader_builder().reload_policy(tantivy::ReloadPolicy::Manual).try_into()?;
        Ok(Self { searcher: reader.searcher(), fields })
    }

    pub fn document(&self, record: u64) -> tantivy::Result<Document> {
        let missing = || TantivyError::InternalError(format!("record {record} is missing"));
        let query = TermQuery::new(
            Term::from_field_u64(self.fields.first, record),
            IndexRecordOption::Basic,
        );
        let address = self
            .searcher
            .search(&query, &DocSetCollector)?
            .into_iter()
            .next()
            .ok_or_else(missing)?;
        let entry: TantivyDocument = self.searcher.doc(address)?;
        let stored = entry.get_first(self.fields.document).and_then(|value| value.as_bytes());
        Ok(serde_json::from_slice(stored.ok_or_else(missing)?)?)
    }
}

/// Gives tantivy the same terms that the judges use.
#[derive(Clone)]
struct Terms;

struct TermStream<'a> {
    text: &'a str,
    spans: Box<dyn Iterator<Item = Span> + 'a>,
    token: Token,
    /// A word such as "ALL" is also given as it is written, at the same position.
    acronym: Option<&'a str>,
}

impl Tokenizer for Terms {
    type TokenStream<'a> = TermStream<'a>;

    fn token_stream<'a>(&'a mut self, text: &'a str) -> TermStream<'a> {
        TermStream {
            text,
            spans: Box::new(words::spans(text)),
            token: Token::default(),
            acronym: None,
        }
    }
}

impl TokenStream for TermStream<'_> {
    fn advance(&mut self) -> bool {
        self.token.text.clear();
        if let Some(acronym) = self.acronym.take() {
            self.token.text.push_str(acronym);
            return true;
        }
        let Some(span) = self.spans.next() else { return false };
        self.acronym = Some(span.of(self.text)).filter(|it| words::is_acronym_of_stop_word(it));
        words::write_term(span.of(self.text), &mut self.token.text);
        (self.token.offset_from, self.token.offset_to) = (span.start, span.end);
        self.token.position = self.token.position.wrapping_add(1);
        true
    }

    fn token(&self) -> &Token {
        &self.token
    }

    fn token_mut(&mut self) -> &mut Token {
        &mut self.token
    }
}
