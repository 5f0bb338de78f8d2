//! Reads the words between two operators as one thing to look up. Every word that is in no list
//! becomes a part of its scope or label, so that none is passed over.

use super::tokens::{Kind, Token, has};
use super::vocabulary::{self, Cue, VOCABULARY};
use crate::companies::formula::{Expression, Operator, Term};
use crate::companies::lookup::{Basis, Item};
use crate::companies::measures::{self, Measure, Measures, Unit};
use inquest_document::{Span, words};

/// More words than this are a description, and no row's label.
const MAX_WORDS: usize = 7;
/// These are words of a label if they stand beside one, as in "average ticket".
const WEAK: [Cue; 4] = [Cue::Average, Cue::Ratio, Cue::Margin, Cue::Exclude];

pub struct Reader<'a> {
    pub text: &'a str,
    pub measures: &'a Measures,
    /// The names that the question defines and that no measure has, each with its terms.
    pub defined: Vec<(String, Vec<String>)>,
}

impl Reader<'_> {
    /// `None` if the tokens name nothing, or too much.
    pub fn operand(&self, tokens: &[Token]) -> Option<Expression> {
        let basis = basis(tokens);
        let (tokens, alias) = without_alias(tokens);
        if let Some(term) = self.defined(&tokens, alias.as_ref()) {
            return Some(Expression::Term(Term { basis, ..term }));
        }
        let mut content = Vec::from_iter(tokens.iter().filter(|it| it.is_content()));
        content.dedup_by(|a, b| a.is_measure() && a.kind == b.kind);
        if let Some(id) = self.joined(&tokens).filter(|_| content.len() > 1) {
            return Some(Expression::Term(Term { basis, ..Term::new(Item::Measure(id)) }));
        }
        // In "How much cash went on dividends?" cash is only what they are paid in.
        if content.iter().filter(|it| it.is_measure()).count() > 1 {
            content.retain(|it| !it.says("earn earned"));
        }
        if content.iter().filter(|it| it.is_measure()).count() > 1 {
            content.retain(|it| !it.says("cash"));
        }
        let moves = tokens
            .iter()
            .any(|it| it.says("generate generated spend spent pay paid use used make made"));
        let is_flow_of_cash = moves && content.iter().any(|it| it.says("cash"));
        let ids = Vec::from_iter(content.iter().filter_map(|it| match &it.kind {
            Kind::Measure(id) => Some(id),
            _ => None,
        }));
        if ids.iter().any(|id| words::listed(&VOCABULARY.net_already, id)) {
            content.retain(|it| !it.says("net"));
        }
        if ids.iter().any(|id| *id == "employees") {
            content.retain(|it| !it.says("people"));
        }
        // Only a balance has a current part.
        let has_parts = |it: &Measure| {
            it.kind == measures::Kind::Balance && it.unit == Unit::Money && it.id != "cash"
        };
        if !ids.is_empty() && !ids.iter().any(|id| self.measures.get(id).is_some_and(has_parts)) {
            content.retain(|it| !it.says("current"));
        }
        let others = Vec::from_iter(content.iter().copied().filter(|it| !it.is_measure()));
        if others.len() > MAX_WORDS || content.is_empty() {
            return None;
        }
        let label = self.label(&tokens);
        let measure = match ids[..] {
            [id] if !has(&tokens, Cue::Exclude) && !is_flow_of_cash => self.measures.get(id),
            _ => None,
        };
        let is_money = measure.is_some_and(|it| it.unit == Unit::Money);
        let is_per = tokens.iter().any(|it| it.says("per"))
            && measure.is_some_and(|it| it.unit != Unit::PerShare);
        let Some(measure) = measure
            .filter(|_| !(is_money && has(&tokens, Cue::Ratio) || is_per && !others.is_empty()))
        else {
            return Some(Expression::Term(Term { basis, ..Term::new(Item::Label(label)) }));
        };
        let scope = self.scope(&others, &tokens);
        let or_label = scope.is_some().then_some(label);
        let term = Term { item: Item::Measure(measure.id.clone()), scope, basis, or_label };
        if is_money && has(&tokens, Cue::Margin) {
            let revenue =
                Term { scope: term.scope.clone(), ..Term::new(Item::Measure("revenue".into())) };
            return Some(Expression::binary(
                Operator::Divide,
                Expression::Term(term),
                Expression::Term(revenue),
            ));
        }
        Some(Expression::Term(term))
    }

    /// The measure that the words name once the filler between them is gone, as in "cash did
    /// Norvik generate from operations".
    fn joined(&self, tokens: &[Token]) -> Option<String> {
        let kept =
            Vec::from_iter(tokens.iter().filter(|it| it.is_content() || it.says("from of on per")));
        let (first, last) = (
            kept.iter().position(|it| it.is_content())?,
            kept.iter().rposition(|it| it.is_content())?,
        );
        let all = Vec::from_iter(kept[first..=last].iter().map(|it| it.text));
        let bare = Vec::from_iter(kept.iter().filter(|it| it.is_content()).map(|it| it.text));
        let is_whole = !tokens.iter().any(|it| it.is_any(&[Cue::Margin, Cue::Ratio, Cue::Exclude]));
        [all, bare]
            .iter()
            .find_map(|it| self.measures.named(&it.join(" ")))
            .filter(|_| is_whole)
            .map(|it| it.id.clone())
    }

    fn defined(&self, tokens: &[Token], alias: Option<&Token>) -> Option<Term> {
        let own = name_terms(tokens);
        let is_alias = |terms: &[String]| {
            alias.is_some_and(|it| name_terms(std::slice::from_ref(it)) == terms)
        };
        let found = self
            .defined
            .iter()
            .filter(|it| is_alias(&it.1) || words::find_phrase(&own, &it.1).is_some());
        let (name, terms) = found.max_by_key(|it| it.1.len())?;
        let is_extra = |it: &&Token| {
            it.is_content()
                && !is_alias(terms)
                && !name_terms(std::slice::from_ref(it)).iter().all(|it| terms.contains(it))
        };
        let scope = self.scope(&Vec::from_iter(tokens.iter().filter(is_extra)), tokens);
        Some(Term { scope, ..Term::new(Item::Label(name.clone())) })
    }

    /// These words, with the small ones between them: "Food and Drink".
    pub fn scope(&self, own: &[&Token], all: &[Token]) -> Option<String> {
        let Some((first, last)) = own.first().zip(own.last()) else {
            // A segment may be called "Business".
            let is_name = |it: &&Token| it.is(Cue::Segment) && it.text.starts_with("Business");
            return all.iter().find(is_name).map(|_| "Business".into());
        };
        let span = Span::new(first.span.start, last.span.end.max(first.span.end));
        let mut inside = all.iter().filter(|it| span.contains(it.span.start));
        let is_broken = inside.any(|it| it.is_measure() || it.is_company() || it.is_time());
        let apart = || Vec::from_iter(own.iter().map(|it| it.text)).join(" ");
        Some(spelled_out(&if is_broken { apart() } else { span.of(self.text).into() }))
    }

    /// All of its words, from the first that names something to the last.
    pub fn label(&self, tokens: &[Token]) -> String {
        let names = |it: &Token| it.is_content() || it.is_any(&WEAK);
        let mut first = tokens.iter().position(names).unwrap_or(0);
        let mut last = tokens.iter().rposition(names).unwrap_or(0);
        // "paid memberships", "rent expense"
        first -= usize::from(first > 0 && tokens[first - 1].says("paid"));
        last += usize::from(tokens.get(last + 1).is_some_and(|it| it.says("expense expenses")));
        let own = tokens.get(first..=last).unwrap_or_default();
        let has_gap = own.iter().any(|it| it.is_company() || it.is_time());
        let kept = own.iter().filter(|it| !has_gap || names(it));
        spelled_out(&Vec::from_iter(kept.map(|it| it.text.trim())).join(" "))
    }
}

pub fn basis(tokens: &[Token]) -> Basis {
    match (has(tokens, Cue::ConstantCurrency), has(tokens, Cue::Adjusted)) {
        (true, _) => Basis::ConstantCurrency,
        (_, true) => Basis::Adjusted,
        _ => Basis::Reported,
    }
}

/// The terms by which a name that a question defines is known again.
pub fn name_terms(tokens: &[Token]) -> Vec<String> {
    let own = tokens.iter().filter(|it| it.is_content() || it.is(Cue::Margin));
    own.flat_map(|it| vocabulary::spans(it.text).map(|word| words::term(word.of(it.text))))
        .collect()
}

fn spelled_out(text: &str) -> String {
    let long =
        |word| VOCABULARY.shorthand.get(&str::to_lowercase(word)).map_or(word, String::as_str);
    Vec::from_iter(text.split(' ').map(long)).join(" ")
}

/// Without its brackets, and without the short form in "days of cover (DOC)".
pub fn without_alias<'a>(tokens: &[Token<'a>]) -> (Vec<Token<'a>>, Option<Token<'a>>) {
    let is_alias = |at: &usize| {
        let [open, short, close] = &tokens[*at..*at + 3] else { return false };
        let initial = short.text.get(..1).unwrap_or_default().to_lowercase();
        let opens = |it: &Token| {
            it.is_content() && it.text.to_lowercase().split(' ').any(|it| it.starts_with(&initial))
        };
        (&open.kind, &close.kind) == (&Kind::Open, &Kind::Close)
            && short.is_content()
            && !short.text.contains(char::is_lowercase)
            && tokens[..*at].iter().any(opens)
    };
    let alias = (0..tokens.len().saturating_sub(2)).find(is_alias).map(|at| at + 1);
    let kept = tokens
        .iter()
        .enumerate()
        .filter(|(at, it)| Some(*at) != alias && !matches!(it.kind, Kind::Open | Kind::Close));
    (kept.map(|it| it.1.clone()).collect(), alias.map(|at| tokens[at].clone()))
}
