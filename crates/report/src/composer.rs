//! Collects a report's blocks, and numbers its sources in the order they are cited.

use super::blocks::{Block, Inline, Line};
use inquest_core::record::*;
use inquest_core::state::State;
use std::collections::{HashMap, HashSet};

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
        let (section, speaker) = (claim.place.section_name(), &claim.place.speaker);
        let mut notes: Vec<String> =
            claim.glossary.iter().map(|(short, long)| format!("{short}: {long}")).collect();
        let place: Vec<String> =
            [speaker.clone(), claim.period.clone(), section, claim.place.page_name()]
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
