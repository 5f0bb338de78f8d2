//! Puts a report together, and numbers its sources in the order they are cited.

use super::page::{Block, Inline, Line};
use inquest_core::record::*;
use inquest_core::state::State;
use std::collections::{HashMap, HashSet};

/// A longer question is a brief, and does not fit a heading.
const TITLE_BYTES: usize = 300;

pub struct Composer<'a> {
    pub state: &'a State,
    pub blocks: Vec<Block>,
    pub cited: Vec<&'a SourceId>,
    /// The subquestions whose series have been shown.
    pub charted: HashSet<SubId>,
    quoted: HashSet<(&'a SourceId, Span)>,
    /// What a citation of a whole source shows.
    best_claims: HashMap<&'a SourceId, ClaimId>,
    numbers: HashMap<&'a SourceId, usize>,
}

pub fn compose(state: &State, seal: &str) -> Vec<Block> {
    let mut report = Composer::new(state);
    report.title();
    report.changes();
    if state.policy.review.screen {
        report.review();
    } else if state.market_scope().is_some() {
        report.brief();
    } else if let Some(prose) = super::prose::written(state) {
        report.written_answer(prose);
        report.trust();
        report.written_sections(prose);
        report.passed_over(prose);
        report.verification();
        report.arithmetic();
        report.gaps();
        report.method();
        report.cited_quotes(prose);
    } else {
        report.answer();
        report.trust();
        report.sections();
        report.verification();
        report.arithmetic();
        report.gaps();
        report.method();
    }
    report.sources();
    let footer =
        Line::new().text("Run ").code(state.short_id()).text(" · policy ").code(&state.policy.name);
    let Setup { mind, judge, .. } = &state.setup;
    let mut footer = footer.text(" · mind ").code(mind);
    if !super::review::is_program(judge) {
        footer = footer.text(" · judge ").code(judge);
    }
    report.paragraph(footer.text(" · seal ").code(seal));
    report.blocks
}

impl<'a> Composer<'a> {
    pub fn new(state: &'a State) -> Self {
        Self {
            state,
            blocks: Vec::new(),
            cited: Vec::new(),
            charted: HashSet::new(),
            quoted: HashSet::new(),
            best_claims: state
                .standing_claims()
                .into_iter()
                .rev()
                .map(|it| (&it.source, it.id))
                .collect(),
            numbers: HashMap::new(),
        }
    }

    pub fn heading(&mut self, level: usize, text: impl Into<String>) {
        self.blocks.push(Block::Heading(level, text.into()));
    }

    pub fn paragraph(&mut self, line: Line) {
        self.blocks.push(Block::Paragraph(line));
    }

    pub fn bullets(&mut self, items: Vec<Line>) {
        if !items.is_empty() {
            self.blocks.push(Block::Bullets(items));
        }
    }

    fn title(&mut self) {
        let question = &self.state.start.question;
        if let Some(remit) = self.state.market_scope() {
            self.heading(1, format!("Market brief: the {} market", remit.market));
            return self.paragraph(Line::new().text("The request: ").text(question));
        }
        let first_line = question.lines().next().unwrap_or_default();
        let title = if question.len() <= TITLE_BYTES {
            question
        } else {
            &first_line[..first_line.floor_char_boundary(TITLE_BYTES)]
        };
        self.heading(1, title);
        if title != question {
            self.paragraph(Line::new().text("The request in full: ").text(question));
        }
    }

    pub fn cite(&mut self, source: &'a SourceId) -> Inline {
        let best = self.best_claims.get(source).copied();
        Inline::Cite(self.number(source), best)
    }

    pub fn cite_claim(&mut self, claim: &'a Claim) -> Inline {
        Inline::Cite(self.number(&claim.source), Some(claim.id))
    }

    fn number(&mut self, source: &'a SourceId) -> usize {
        *self.numbers.entry(source).or_insert_with(|| {
            self.cited.push(source);
            self.cited.len()
        })
    }

    pub fn was_quoted(&self, claim: &Claim) -> bool {
        self.quoted.contains(&(&claim.source, claim.span))
    }

    pub fn mark_quoted(&mut self, claim: &'a Claim) {
        self.quoted.insert((&claim.source, claim.span));
    }

    /// A quote with what a reader needs to take it alone, or a pointer if it stands above.
    pub fn quote(&mut self, claim: &'a Claim) -> Line {
        let cite = self.cite_claim(claim);
        if !self.quoted.insert((&claim.source, claim.span)) {
            return Line::new().with(cite).text(", quoted above.");
        }
        let Place { page, speaker, .. } = &claim.place;
        let mut notes: Vec<String> =
            claim.glossary.iter().map(|(short, long)| format!("{short}: {long}")).collect();
        let place: Vec<String> =
            [speaker.clone(), claim.period.clone(), page.map(|page| format!("page {page}"))]
                .into_iter()
                .flatten()
                .collect();
        notes.extend(Some(place.join(", ")).filter(|place| !place.is_empty()));
        // "He was born in Marn" means nothing without whose article it is from.
        let leans = ["He ", "She ", "It ", "They ", "His ", "Her ", "Its ", "The film "]
            .iter()
            .any(|word| claim.quote.starts_with(word));
        let source = self.state.sources.get(&claim.source).filter(|_| leans && speaker.is_none());
        notes.extend(source.map(|source| format!("from “{}”", source.label())));
        let extent = self.state.sources.get(&claim.source).map(|source| source.meta.extent);
        notes.extend(
            matches!(extent, Some(Extent::Snippet | Extent::Title))
                .then(|| "from a search result's excerpt".into()),
        );
        notes.extend(self.state.stale.contains_key(&claim.source).then(|| "stale".into()));
        notes.extend(self.state.is_retracted(&claim.source).then(|| "RETRACTED".into()));
        let notes =
            if notes.is_empty() { String::new() } else { format!("({}) ", notes.join("; ")) };
        Line::new().text(format!("“{}” {notes}", claim.quote)).with(cite)
    }

    /// The standing claims that serve this one in the given way.
    pub fn serving(&self, serves: Serves) -> Vec<&'a Claim> {
        self.state
            .claims
            .iter()
            .filter(|claim| claim.serves == Some(serves) && self.state.stands(claim))
            .collect()
    }
}
