//! A claim as the gate knows it: its quote, and what its source's record adds.

use super::injection::is_instruction;
use super::locate::squeezed;
use super::tokenizer;
use super::tokens::{Token, has};
use inquest_common::regex;
use inquest_common::text::one_line;
use inquest_core::record::{Claim, Meta, SourceId};
use inquest_core::state::State;
use inquest_document::{names, sentences};
use std::collections::BTreeSet;

pub struct Cited {
    pub source: SourceId,
    pub quote: String,
    pub title: String,
    /// The quote's sentences.
    pub sentences: Vec<Vec<Token>>,
    /// Each field of the record, with the speaker, heading, period and glossary.
    pub record: Vec<Vec<Token>>,
    /// The speaker and the authors.
    pub people: Vec<Vec<Token>>,
    /// Who speaks, where and when, for the entailment model.
    pub setting: String,
    /// The quote with its abbreviations spelled out.
    pub spelled_out: String,
    /// The quote and the record as written, in lower case.
    written: String,
}

impl Cited {
    pub fn of(state: &State, claim: &Claim) -> Self {
        let metas: Vec<_> = state.records(&claim.source).map(|it| &it.meta).collect();
        Self::new(claim, &metas, &speakers(state, claim, &metas))
    }

    /// `we` are the names that the quote's "we" may stand for.
    pub fn new(claim: &Claim, metas: &[&Meta], we: &[String]) -> Self {
        let quote = one_line(&claim.quote);
        let speaks_for_itself =
            regex!(r"\b(?:[Ww]e|[Oo]ur|us|[Tt]he [Cc]ompany)\b").is_match(&quote);
        let we = if speaks_for_itself || claim.place.speaker.is_some() { we } else { &[] };
        let authors = metas.iter().flat_map(|meta| &meta.authors);
        let people: Vec<_> = claim.place.speaker.iter().chain(authors).collect();
        let mut fields = people.clone();
        for meta in metas {
            fields.push(&meta.title);
            fields.extend([&meta.published, &meta.publisher, &meta.venue].into_iter().flatten());
        }
        fields.extend(
            claim
                .place
                .heading
                .iter()
                .chain(&claim.period)
                .chain(claim.glossary.values())
                .chain(we),
        );
        fields.retain(|field| !is_instruction(field));
        let title = metas.first().map(|meta| &meta.title).filter(|title| fields.contains(title));
        let title = title.map(|title| one_line(title)).unwrap_or_default();

        let dois = metas.iter().filter_map(|meta| meta.doi.as_ref());
        let written =
            fields.iter().copied().chain(dois).fold(quote.clone(), |all, it| all + "\n" + it);
        let mut spelled_out = quote.clone();
        for (short, long) in &claim.glossary {
            spelled_out = spelled_out.replacen(short, &format!("{long} ({short})"), 1);
        }
        let mut setting = if title.is_empty() { String::new() } else { format!("{title}. ") };
        setting.extend(claim.period.iter().map(|period| format!("In {period}: ")));
        let publisher = metas.iter().find_map(|meta| meta.publisher.as_ref());
        let body = we.first().or(publisher.filter(|_| speaks_for_itself));
        let voice: Vec<_> = claim.place.speaker.iter().chain(body).map(String::as_str).collect();
        if !voice.is_empty() {
            setting += &format!("{} said: ", voice.join(" of "));
        }
        Self {
            source: claim.source.clone(),
            sentences: sentences::all(&quote)
                .iter()
                .map(|it| tokenizer::read(it.of(&quote)))
                .collect(),
            record: fields.iter().map(|field| tokenizer::read(field)).collect(),
            people: people.iter().map(|name| tokenizer::read(name)).collect(),
            written: written.to_lowercase(),
            quote,
            title,
            setting,
            spelled_out,
        }
    }

    pub fn tokens(&self) -> impl Iterator<Item = &Token> {
        self.sentences.iter().flatten()
    }

    /// The quote's sentences, then the record's fields.
    pub fn texts(&self) -> impl Iterator<Item = &Vec<Token>> {
        self.sentences.iter().chain(&self.record)
    }

    pub fn says(&self, term: &str) -> bool {
        self.sentences.iter().any(|it| has(it, term))
    }

    pub fn knows(&self, term: &str) -> bool {
        self.texts().any(|it| has(it, term))
    }

    /// Whether the text is a whole sentence of the quote. A part of one could lack its "not".
    pub fn is_restated_by(&self, text: &str) -> bool {
        let bare = |text: &str| squeezed(text).to_lowercase().trim_matches(['.', '"']).to_string();
        let label = regex!(r"^(?i:results?|conclusions?|findings|interpretation|background):? ");
        let mut quoted = sentences::all(&self.quote).into_iter().map(|it| it.of(&self.quote));
        let text = bare(text);
        quoted.any(|it| bare(it) == text || bare(&label.replace(it, "")) == text)
    }

    pub fn holds_text(&self, text: &str) -> bool {
        self.written.contains(&text.to_lowercase())
    }
}

pub fn count_sources(cited: &[&Cited]) -> usize {
    cited.iter().map(|it| &it.source).collect::<BTreeSet<_>>().len()
}

/// The names in the question that a claim's source speaks for: those in its record, or else the
/// question's only name, if a transcript with no publisher was judged to answer it.
fn speakers(state: &State, claim: &Claim, metas: &[&Meta]) -> Vec<String> {
    let question = state.start.asked();
    let asked = names::find(question, false).into_iter().map(|it| it.of(question));
    let asked: BTreeSet<_> =
        asked.filter(|name| tokenizer::read(name).iter().all(|it| it.amount.is_none())).collect();
    let is_unsigned =
        claim.place.speaker.is_some() && metas.iter().all(|it| it.publisher.is_none());
    let is_implied = is_unsigned && claim.stance.is_direct() && asked.len() == 1;
    let is_theirs = |name: &&str| {
        let fields = metas.iter().flat_map(|it| {
            [Some(&it.title), it.publisher.as_ref(), it.file.as_ref(), it.url.as_ref()]
        });
        let is_named = fields.flatten().any(|it| it.to_lowercase().contains(&name.to_lowercase()));
        is_named || is_implied && !claim.quote.contains(name)
    };
    asked.into_iter().filter(is_theirs).map(String::from).collect()
}
