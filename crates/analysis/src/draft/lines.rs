//! The sentences and rows of the sources that come nearest to a statement.

use super::terms::{self, Terms};
use super::vocabulary::WORDS;
use crate::Passage;
use crate::answer::{Cite, Finding};
use crate::read::glossary;
use crate::read::roles::{self, Role};
use inquest_common::regex;
use inquest_core::record::*;
use inquest_document::{firms, names, words};
use inquest_inference::Models;

/// The reranker sees this many.
const SHORTLIST: usize = 8;
/// What a point of its score, and all of a statement's figures, add to the share of words.
const A_POINT: f64 = 0.05;
const FIGURES: f64 = 0.5;
const OFFERED: f64 = 0.4;
/// A statement with no more words of substance than this says little without its heading.
const FEW_TERMS: usize = 3;

pub struct Line<'a> {
    pub passage: &'a Passage,
    pub span: Span,
    pub role: Role,
    /// Its own terms, and those of its abbreviations and its company.
    pub seen: Terms,
    /// The share of the statement's terms in it, and in its whole passage with the title.
    pub share: f64,
    pub passage_share: f64,
    /// The share of the statement's figures in it, of which small whole numbers count for less.
    pub figures: f64,
    pub worth: f64,
}

impl Line<'_> {
    pub fn text(&self) -> &str {
        self.span.of(&self.passage.document.text)
    }

    pub fn source(&self) -> &SourceId {
        &self.passage.reading.source
    }

    /// What it takes to understand it alone.
    pub fn context(&self) -> String {
        let document = &self.passage.document;
        let caption =
            document.structure.row_at(self.span.start).and_then(|it| it.0.caption.clone());
        let parts = [
            company(document),
            Some(document.meta.title.clone()).filter(|it| *it != document.meta.key),
            Period::of(&document.meta).map(|it| it.to_string()),
            document.heading(self.span.start).map(String::from),
            caption,
        ];
        let glossary = glossary::of(self.text(), &document.text).into_iter();
        let all =
            parts.into_iter().flatten().chain(glossary.map(|it| format!("{} ({})", it.1, it.0)));
        Vec::from_iter(all).join(". ")
    }

    pub fn cite(&self, stance: Stance) -> Cite {
        let quote = Quote::new(self.span, stance, (self.share * 100.0).round() / 100.0);
        Cite::Finding(Finding { reading: self.passage.reading.clone(), quote })
    }

    /// An aim or a background sentence often reads like a finding, and is none.
    pub fn can_settle(&self, statement: &str) -> bool {
        let is_finding = || {
            WORDS.findings.is_in(statement)
                || WORDS.directions.is_in(statement)
                || words::terms(statement).iter().any(|it| terms::is_direction(it))
        };
        match self.role {
            Role::Method => !is_finding(),
            Role::Aim => regex!(r"(?i)\b(aim(s|ed)?|whether|set out|sought)\b").is_match(statement),
            Role::Outlook => {
                regex!(r"(?i)\b(will|expect\w*|plan\w*|intend\w*|forecasts?|project\w*)\b")
                    .is_match(statement)
            }
            role => role.asserts(),
        }
    }
}

fn company(document: &Document) -> Option<String> {
    document.meta.filing.as_ref().map(|it| firms::firm(&it.company)).filter(|it| !it.is_empty())
}

/// The heading without which a sentence such as "Pain fell by a third." could be of anything.
pub fn implied_heading(sentence: &DraftSentence) -> Option<&str> {
    let text = sentence.statements.join(" ");
    let own = terms::of(&text);
    let has_name = names::find(&text, false).iter().any(|it| it.start > 0);
    let heading = sentence.headings.iter().rfind(|it| !terms::of_heading(it).is_empty())?;
    let leans = own.len() <= FEW_TERMS && !has_name && own.is_disjoint(&terms::of_heading(heading));
    leans.then_some(heading.as_str())
}

/// A small whole number, such as a count of weeks, stands in many sentences by chance.
fn rarity(number: f64) -> f64 {
    if number.fract() == 0.0 && number.abs() <= 12.0 { 0.25 } else { 1.0 }
}

/// Best first. A line that a language model `offered` comes sooner, and is checked as any other.
pub fn nearest<'a>(
    models: Option<&Models>,
    statement: &str,
    passages: &[&'a Passage],
    offered: &[(Claim, SourceId)],
) -> Result<Vec<Line<'a>>, Failure> {
    let (wanted, figures) = (terms::of(statement), terms::figures(statement));
    let all_figures: f64 = figures.iter().map(|it| rarity(it.number)).sum();
    let mut lines: Vec<Line> = Vec::new();
    for &passage in passages {
        let document = &*passage.document;
        let period = Period::of(&document.meta).map(|it| format!("fiscal year {}", it.year));
        let owner = Vec::from_iter(company(document).into_iter().chain(period)).join(" ");
        let whole = words::term_set(&format!("{owner} {} {}", document.meta.title, passage.text()));
        let passage_share = terms::share(&wanted, &whole);
        for roles::Sentence { span, role } in roles::sentences(document, passage.reading.passage) {
            let text = span.of(&document.text);
            let is_known = |it: &Line| it.span == span && *it.source() == passage.reading.source;
            if matches!(role, Role::Other | Role::Question) || lines.iter().any(is_known) {
                continue;
            }
            let mut seen = words::term_set(&format!("{owner} {text}"));
            if !seen.is_disjoint(&wanted) && document.meta.filing.is_none() {
                seen.extend(
                    glossary::of(text, &document.text).values().flat_map(|it| words::terms(it)),
                );
            }
            let own = terms::figures(text);
            let held = figures.iter().filter(|it| own.iter().any(|own| own.number == it.number));
            let held = held.map(|it| rarity(it.number)).sum::<f64>() / all_figures.max(1.0);
            let share = terms::share(&wanted, &seen);
            let is_offered = offered
                .iter()
                .any(|(it, _)| it.source == passage.reading.source && it.span.contains(span.start));
            let worth =
                OFFERED * f64::from(is_offered) + share + passage_share / 2.0 + FIGURES * held;
            lines.extend((share > 0.0).then_some(Line {
                passage,
                span,
                role,
                seen,
                share,
                passage_share,
                figures: held,
                worth,
            }));
        }
    }
    lines.sort_by(|a, b| b.worth.total_cmp(&a.worth));
    lines.truncate(SHORTLIST);
    if let Some(models) = models {
        let pairs = Vec::from_iter(lines.iter().map(|it| (statement.into(), it.text().into())));
        for (line, score) in lines.iter_mut().zip(models.reranker().rerank(&pairs)?) {
            line.worth += A_POINT * score;
        }
        lines.sort_by(|a, b| b.worth.total_cmp(&a.worth));
    }
    Ok(lines)
}
