//! Parses a question about companies' figures: whose, which, for when, and what to work out.

mod formula;
mod operand;
mod operation;
mod request;
mod subjects;
mod times;
mod tokens;
mod vocabulary;

pub use operation::{Direction, Format, Goal, Step};
pub use subjects::{Subject, scoped};
pub use times::{Times, before, period};
pub use vocabulary::VOCABULARY;

use crate::companies::formula::{Expression, Term, describe};
use crate::companies::lookup::{Basis, Item};
use crate::companies::measures::Measures;
use crate::companies::names::{self, Mention};
use inquest_document::{Filing, firms, language};
use operand::Reader;
use request::Request;
use tokens::{Kind, Token, has};
use vocabulary::Cue;

/// A longer request is a document, and no question about a figure.
const MAX_BYTES: usize = 2000;

/// Whether a question asks for the higher of several figures, or else the lower, if it does either.
pub fn direction(text: &str) -> Option<bool> {
    let terms = Vec::from_iter(vocabulary::spans(text).map(|it| it.of(text).to_lowercase()));
    (0..terms.len()).find_map(|at| match vocabulary::cue(&terms[at..])?.0 {
        Cue::More => Some(true),
        Cue::Less => Some(false),
        _ => None,
    })
}

#[derive(Debug, Clone)]
pub struct FigureQuestion {
    pub companies: Vec<Company>,
    /// Whether it is asked of every company that there are filings of.
    pub of_all: bool,
    /// Whether it is asked of each of a company's segments.
    pub by_segment: bool,
    pub subjects: Vec<Subject>,
    pub definitions: Vec<(Item, Expression)>,
    pub times: Times,
    pub step: Step,
    pub goal: Goal,
    pub format: Format,
    /// Whether it surely asks for a figure. If not, another reader may try when none is found.
    pub is_certain: bool,
    /// Why it cannot be answered as it stands, as a sentence.
    pub fault: Option<String>,
}

#[derive(Debug, Clone)]
pub struct Company {
    /// As the question writes it.
    pub written: String,
    /// As its filings do.
    pub name: String,
}

impl Company {
    /// The question's own word, unless that is a ticker or in lower case.
    pub fn shown(&self) -> String {
        let is_name =
            self.written.contains(char::is_uppercase) && self.written.contains(char::is_lowercase);
        if is_name { self.written.clone() } else { firms::firm(&self.name) }
    }
}

/// `None` if the text asks for something else, or for more.
pub fn parse(
    text: &str,
    mentions: &[Mention],
    filings: &[&Filing],
    measures: &Measures,
) -> Option<FigureQuestion> {
    if text.len() > MAX_BYTES || language::foreign(text).is_some() {
        return None;
    }
    let is_own = |it: &&&Filing| {
        mentions.first().is_none_or(|own| names::is_same(&own.company, &it.company))
    };
    let filing =
        filings.iter().filter(is_own).find(|it| it.period.is_some() && it.period_end.is_some());
    let tokens = tokens::tokenize(text, mentions, measures, filing.copied());
    let Request { mut core, formulas, rest, unread, inputs } = request::sort(&tokens)?;
    let asks = core.iter().any(|it| {
        it.is_any(&request::ASKING) || it.is_any(&[Cue::Request, Cue::Compare, Cue::Rank])
    });
    let is_yes_or_no = operation::is_yes_or_no(&core);
    let is_statement = !asks
        && !is_yes_or_no
        && (core.last()?.text == "."
            || core.iter().any(|it| it.says("is was were has had rose fell grew")));
    if has(&core, Cue::Prose) || is_statement {
        return None;
    }
    read_less(&mut core);
    read_verb(&mut core);
    let mut fault = unread.map(|it| format!("The request's “{it}” may change which figure is meant. Put it in the question itself, or in a formula."));
    let bodies = Vec::from_iter(formulas.iter().flat_map(|it| it.body.iter().cloned()));
    let mut companies = [&core, &rest, &bodies].map(|it| companies(it, mentions, text)).into_iter();
    let companies = companies.find(|it| !it.is_empty()).unwrap_or_default();
    let mut times = Times::of(if core.iter().any(Token::is_time) { &core } else { &rest }).unwrap_or_else(|words| {
        fault = Some(format!("“{words}” could not be placed in the company's fiscal years. Name a fiscal year or quarter."));
        Times::default()
    });
    times.of_quarters |= has(&core, Cue::LatestQuarter);
    if times.named.is_empty() && times.count.is_none() {
        times.named.extend(Times::of(&bodies).unwrap_or_default().sorted().pop());
    }
    let mut format = Format::of(text, &[&core[..], &rest[..]].concat());
    let mut reader = Reader { text, measures, defined: Vec::new() };
    let items = reader.learn_names(&formulas);
    let threshold = operation::threshold(&core).filter(|_| is_yes_or_no).map(|it| it.0);
    let is_operation = |at: usize, it: &Token| {
        Some(at) == threshold
            || it.is(Cue::Average)
                && times.are_several()
                && !core.get(at + 1).is_some_and(|it| it.kind == Kind::Word)
            || it.is_any(&[Cue::Up, Cue::Down, Cue::Change, Cue::Growth, Cue::Previous])
    };
    let phrase = Vec::from_iter(
        core.iter().enumerate().filter(|it| !is_operation(it.0, it.1)).map(|it| it.1.clone()),
    );
    let mut subjects = reader.subjects(&phrase)?;
    let denies = rest.iter().any(|it| it.says("not no t never avoid"));
    let basis = if denies { Basis::Reported } else { operand::basis(&rest) };
    for subject in subjects.iter_mut().filter(|_| basis != Basis::Reported) {
        if let Expression::Term(term) = &mut subject.expression {
            term.basis = basis;
        }
    }
    let year = Times::of(&bodies)
        .unwrap_or_default()
        .sorted()
        .into_iter()
        .chain(times.sorted())
        .filter_map(period)
        .map(|it| it.year)
        .max();
    let mut definitions = Vec::new();
    for (formula, item) in formulas.iter().zip(items) {
        let item = item.or_else(|| name_subject(&mut subjects));
        let Some((item, body)) = item.zip(reader.formula(&formula.body, year)) else {
            fault = Some(
                "The question's formula could not be read. Write it with +, -, *, / and brackets."
                    .into(),
            );
            continue;
        };
        let (body, is_percent) = formula::without_hundred(body);
        format.is_percent |= is_percent || has(&formula.body, Cue::ShareOf);
        definitions.push((item, body));
    }
    // A formula or an input that has no part in the answer would be silently ignored.
    let used = used(&subjects, &definitions, measures);
    let named = inputs.iter().filter_map(|it| match &it.kind {
        Kind::Measure(id) => Some(Item::Measure(id.clone())),
        _ => None,
    });
    if let Some(item) =
        definitions.iter().map(|it| it.0.clone()).chain(named).find(|it| !used.contains(it))
    {
        let name = describe(measures, &item, None, Basis::Reported);
        fault = Some(format!(
            "It is not clear what part “{name}” has in the answer. Spell the formula out."
        ));
    }
    let terms = Vec::from_iter(subjects.iter().flat_map(|it| it.expression.terms()));
    let is_bare = terms.iter().all(|it| it.scope.is_none());
    let by_segment = has(&core, Cue::Segment) && is_bare && subjects.len() == 1;
    let of_all = companies.is_empty() && has(&core, Cue::Companies);
    if has(&core, Cue::Region) && is_bare || by_segment && (is_yes_or_no || companies.len() > 1) {
        return None;
    }
    let sides = if by_segment || of_all { 3 } else { companies.len().max(1) * subjects.len() };
    let is_outflow = terms.iter().all(
        |it| matches!(&it.item, Item::Measure(id) if measures.get(id).is_some_and(|it| it.outflow)),
    );
    // The "average" of "average ticket" is no operation.
    core.retain(|it| !it.is(Cue::Average) || !phrase.iter().any(|own| own.span == it.span));
    let (step, goal) = operation::read(&core, &times, sides, format, is_outflow)?;
    let is_certain = !definitions.is_empty() || is_certain(&phrase, &terms, asks || is_yes_or_no);
    let is_amount = has(&core, Cue::HowMuch)
        || times != Times::default()
        || step != Step::Level
        || terms.iter().all(|it| matches!(it.item, Item::Measure(_)));
    (is_certain || is_amount).then_some(FigureQuestion {
        companies,
        of_all,
        by_segment,
        subjects,
        definitions,
        times,
        step,
        goal,
        format,
        is_certain,
        fault,
    })
}

/// "less" compares in "less than" and "spent less", and subtracts between two measures.
fn read_less(core: &mut [Token]) {
    for at in 0..core.len() {
        let subtracts = core[..at].iter().any(Token::is_content)
            && core[at..].iter().any(Token::is_measure)
            && !has(&core[at..], Cue::Than);
        if core[at].says("less") && !subtracts {
            core[at].kind = Kind::Cue(Cue::Less);
        }
    }
}

/// In "How much did it lose?" the verb is the measure. Only the whole company makes a profit.
fn read_verb(core: &mut [Token]) {
    let is_scoped = core
        .iter()
        .any(|it| it.kind == Kind::Word && !VOCABULARY.verbs.contains_key(&it.text.to_lowercase()));
    let counts = core.iter().any(|it| it.is(Cue::HowMuch) && it.text.ends_with("many"));
    if !has(core, Cue::HowMuch) || core.iter().any(Token::is_measure) {
        return;
    }
    for token in core {
        let Some(id) = VOCABULARY.verbs.get(&token.text.to_lowercase()) else { continue };
        token.kind = match id.as_str() {
            id if counts != (id == "employees") => continue,
            "net_income" if is_scoped && token.says("make made") => Kind::Measure("revenue".into()),
            id => Kind::Measure(id.into()),
        };
    }
}

fn companies(tokens: &[Token], mentions: &[Mention], text: &str) -> Vec<Company> {
    let mut found: Vec<Company> = Vec::new();
    for token in tokens {
        if let Kind::Company(at) = token.kind
            && !found.iter().any(|it| names::is_same(&it.name, &mentions[at].company))
        {
            found.push(Company {
                written: mentions[at].span.of(text).into(),
                name: mentions[at].company.clone(),
            });
        }
    }
    found
}

/// The item that a formula with no name defines. Only a name with a capital stays as its scope.
fn name_subject(subjects: &mut [Subject]) -> Option<Item> {
    let [Subject { expression: Expression::Term(term), .. }] = subjects else { return None };
    if term.scope.as_ref().is_some_and(|it| !it.starts_with(char::is_uppercase)) {
        *term = Term::new(Item::Label(term.or_label.take()?));
    }
    Some(term.item.clone())
}

/// Everything that the subjects are worked out from.
fn used(
    subjects: &[Subject],
    definitions: &[(Item, Expression)],
    measures: &Measures,
) -> Vec<Item> {
    let items = |it: &Expression| Vec::from_iter(it.terms().into_iter().map(|it| it.item.clone()));
    let mut used = Vec::from_iter(subjects.iter().flat_map(|it| items(&it.expression)));
    let mut at = 0;
    while let Some(item) = used.get(at) {
        let mut parts = match (definitions.iter().find(|it| it.0 == *item), item) {
            (Some((_, body)), _) => items(body),
            (None, Item::Measure(id)) => measures
                .get(id)
                .iter()
                .flat_map(|it| it.inputs())
                .map(|it| Item::Measure(it.into()))
                .collect(),
            (None, Item::Label(_)) => Vec::new(),
        };
        parts.retain(|it| !used.contains(it));
        used.extend(parts);
        at += 1;
    }
    used
}

/// A measure must be the head of its phrase: "revenue recognition" asks for no revenue.
fn is_certain(phrase: &[Token], terms: &[&Term], is_sentence: bool) -> bool {
    let qualifies =
        |pair: &[Token]| pair[0].is_measure() && pair[1].kind == Kind::Word && !pair[1].says("net");
    let is_head =
        !phrase.windows(2).any(qualifies) || !is_sentence && phrase.iter().any(Token::is_time);
    let is_short = |it: &&Term| it.scope.as_ref().is_none_or(|it| it.split(' ').count() <= 5);
    let is_measure = |it: &&Term| matches!(it.item, Item::Measure(_));
    let is_known = terms.iter().all(is_measure)
        || terms.len() > 1 && terms.iter().any(is_measure)
        || has(phrase, Cue::Exclude) && phrase.iter().any(Token::is_measure);
    let is_bare = terms.iter().all(|it| it.scope.is_none());
    is_known && terms.iter().all(is_short) && (is_bare || is_head)
}
