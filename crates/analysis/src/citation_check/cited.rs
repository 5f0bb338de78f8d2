//! A quote as the check knows it, with what its source's record adds.

use super::injection::is_instruction;
use super::locate::squeezed;
use super::tokens::{Token, has};
use super::{scales, tokenizer};
use inquest_common::regex;
use inquest_common::text::one_line;
use inquest_core::record::{Claim, Meta};
use inquest_core::state::State;
use inquest_document::{names, sentences};
use std::collections::BTreeSet;

#[derive(Default)]
pub struct Cited {
    pub source: String,
    pub quote: String,
    /// The quote's sentences as the entailment model reads them, with abbreviations spelled out.
    pub lines: Vec<String>,
    pub sentences: Vec<Vec<Token>>,
    /// Each field of the record, with the speaker, headings, period and glossary.
    pub record: Vec<Vec<Token>>,
    pub period: Vec<Token>,
    /// Who speaks, where and when, for the entailment model.
    pub setting: String,
    /// Code worked it out.
    pub is_derived: bool,
    /// The factor that its table gives its numbers.
    scale: Option<f64>,
    /// The quote and the record as written, in lower case.
    written: String,
}

impl Cited {
    fn new(source: &str, quote: &str, fields: &[&str]) -> Self {
        let fields = Vec::from_iter(fields.iter().copied().filter(|it| !is_instruction(it)));
        let lines = Vec::from_iter(sentences::all(quote).iter().map(|it| one_line(it.of(quote))));
        let is_row = quote.contains(" — ");
        let scale =
            scales::noted(quote).or_else(|| scales::noted(&fields.join("\n")).filter(|_| is_row));
        let mut cited = Self {
            source: source.into(),
            quote: one_line(quote),
            sentences: lines.iter().map(|it| tokenizer::read(it)).collect(),
            record: fields.iter().map(|it| tokenizer::read(it)).collect(),
            written: format!("{}\n{}", one_line(quote), fields.join("\n")).to_lowercase(),
            lines,
            ..Self::default()
        };
        cited.set_scale(scale);
        cited
    }

    fn set_scale(&mut self, scale: Option<f64>) {
        if let (None, Some(factor)) = (self.scale, scale) {
            self.sentences.iter_mut().for_each(|it| scales::apply(it, factor));
            self.scale = scale;
        }
    }

    pub fn quoted(text: &str, context: &str) -> Self {
        let setting = one_line(context).trim_end_matches('.').to_string();
        let is_shown = !setting.is_empty() && !is_instruction(context);
        let setting = if is_shown { setting + ". " } else { String::new() };
        Self { setting, ..Self::new(context, text, &[context]) }
    }

    /// A result is also put next to its label, since arithmetic stands between them.
    pub fn derived(text: &str) -> Self {
        let worked = regex!(r"^([^:=]+): [^:]+ = ([^=]+?)\.?$");
        let plain = sentences::all(text).into_iter().filter_map(|it| worked.captures(it.of(text)));
        let plain = String::from_iter(plain.map(|it| format!("{} is {}.\n\n", &it[1], &it[2])));
        Self { is_derived: true, ..Self::new("", &(plain + text), &[]) }
    }

    pub fn of(state: &State, claim: &Claim) -> Self {
        let metas = Vec::from_iter(state.records(&claim.source).map(|it| &it.meta));
        let speaks_for_itself = claim.place.speaker.is_some()
            || regex!(r"\b(?:[Ww]e|[Oo]ur|us|[Tt]he [Cc]ompany)\b").is_match(&claim.quote);
        let we = if speaks_for_itself { speakers(state, claim, &metas) } else { Vec::new() };
        let source = state.records(&claim.source).find(|it| it.text == claim.text);
        let row = source.and_then(|it| it.structure.row_at(claim.span.start));
        let mut fields = Vec::from_iter(&claim.place.speaker);
        for meta in &metas {
            fields.extend(meta.authors.iter().chain([&meta.title]));
            fields.extend([&meta.published, &meta.publisher, &meta.venue].into_iter().flatten());
            fields.extend(meta.filing.iter().map(|it| &it.company));
        }
        fields.extend(claim.place.heading.iter().chain(&claim.place.section).chain(&claim.period));
        fields.extend(
            row.iter().flat_map(|it| &it.0.caption).chain(claim.glossary.values()).chain(&we),
        );
        let fields = Vec::from_iter(fields.into_iter().map(String::as_str));
        let mut cited = Self::new(&claim.source.0, &claim.quote, &fields);
        if let Some((_, row)) = row {
            // The table's reader knows which cells the scale applies to.
            let cells = Vec::from_iter(row.cells.iter().filter_map(|it| it.value.as_ref()));
            cited.sentences = cited.lines.iter().map(|it| tokenizer::read(it)).collect();
            cited.sentences.iter_mut().for_each(|it| scales::take_cells(it, &cells));
            cited.scale = Some(cells.iter().find_map(|it| it.scale).unwrap_or(1.0));
        }
        cited.written.extend(
            metas.iter().flat_map(|it| &it.doi).map(|it| format!("\n{}", it.to_lowercase())),
        );
        cited.period = claim.period.iter().flat_map(|it| tokenizer::read(it)).collect();
        for (short, long) in &claim.glossary {
            if let Some(line) = cited.lines.iter_mut().find(|it| it.contains(short)) {
                *line = line.replacen(short, &format!("{long} ({short})"), 1);
            }
        }
        let title =
            metas.first().map(|it| &it.title).filter(|it| !it.is_empty() && !is_instruction(it));
        cited.setting.extend(title.map(|it| format!("{}. ", one_line(it).trim_end_matches('.'))));
        cited.setting.extend(claim.period.iter().map(|period| format!("In {period}: ")));
        let publisher = metas.iter().find_map(|meta| meta.publisher.as_ref());
        let body = we.first().or(publisher.filter(|_| speaks_for_itself));
        let voice = Vec::from_iter(claim.place.speaker.iter().chain(body).map(String::as_str));
        if !voice.is_empty() {
            cited.setting += &format!("{} said: ", voice.join(" of "));
        }
        cited
    }

    pub fn tokens(&self) -> impl Iterator<Item = &Token> {
        self.sentences.iter().flatten()
    }

    /// The quote's sentences, then the record's fields.
    pub fn texts(&self) -> impl Iterator<Item = &Vec<Token>> {
        self.sentences.iter().chain(&self.record)
    }

    pub fn knows(&self, term: &str) -> bool {
        self.texts().any(|it| has(it, term))
    }

    /// Whether the text is the quote or a whole sentence of it. A part could lack its "not".
    pub fn is_restated_by(&self, text: &str) -> bool {
        let bare = |text: &str| squeezed(text).to_lowercase().trim_matches(['.', '"']).to_string();
        let label = regex!(r"^(?i:results?|conclusions?|findings|interpretation|background):? ");
        let quoted = sentences::all(&self.quote).into_iter().map(|it| it.of(&self.quote));
        let text = bare(text);
        quoted
            .chain([&*self.quote])
            .any(|it| bare(it) == text || bare(&label.replace(it, "")) == text)
    }

    pub fn holds_text(&self, text: &str) -> bool {
        squeezed(&self.written).contains(&squeezed(text).to_lowercase())
    }

    /// Whether it has the whole of a link, and not just the start or end of a longer one.
    pub fn holds_link(&self, link: &str) -> bool {
        let (link, text) = (link.to_lowercase(), &self.written);
        text.match_indices(&link).any(|(at, _)| {
            !text[..at].ends_with(|c: char| c.is_alphanumeric() || c == '-')
                && !regex!(r"^[./?#_-]?\w").is_match(&text[at + link.len()..])
                || link.starts_with(['[', '<'])
        })
    }
}

/// A row that is quoted without its table's note takes that of another quote of its source.
pub fn share_scales(all: &mut [Cited]) {
    for at in 0..all.len() {
        let own = all.iter().filter(|it| it.source == all[at].source);
        let scale = own.filter_map(|it| it.scale).next().filter(|_| all[at].quote.contains(" — "));
        all[at].set_scale(scale);
    }
}

pub fn count_sources(cited: &[&Cited]) -> usize {
    BTreeSet::from_iter(cited.iter().filter(|it| !it.is_derived).map(|it| &it.source)).len()
}

/// The names in the question that a claim's source speaks for: those in its record, or else the
/// question's only name, if a transcript with no publisher was judged to answer it.
fn speakers(state: &State, claim: &Claim, metas: &[&Meta]) -> Vec<String> {
    let question = state.start.asked();
    let asked = names::find(question, false).into_iter().map(|it| it.of(question));
    let asked: BTreeSet<_> =
        asked.filter(|name| tokenizer::read(name).iter().all(|it| it.figure.is_none())).collect();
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
