//! What the asking sentence asks for: one thing, a formula, a share, or several things.

use super::formula::{listed, operator};
use super::operand::Reader;
use super::tokens::{Kind, Token, has};
use super::vocabulary::Cue;
use crate::companies::formula::{Expression, Operator, Term};
use crate::companies::lookup::Item;
use crate::companies::measures;

#[derive(Debug, Clone, PartialEq)]
pub struct Subject {
    pub expression: Expression,
    /// The words that tell it from the others, as the question writes them.
    pub written: String,
    /// Whether it is one thing as a share of another.
    pub is_share: bool,
}

impl Reader<'_> {
    /// `tokens` is without the cues that were read as the operation.
    pub fn subjects(&self, tokens: &[Token]) -> Option<Vec<Subject>> {
        let one = |expression: Expression, is_share| {
            Some(vec![Subject { written: expression.text(self.measures), expression, is_share }])
        };
        if let Some(at) = tokens.iter().position(|it| it.is(Cue::ShareOf)) {
            return one(self.share(&tokens[..at], &tokens[at + 1..])?, true);
        }
        let names = |tokens: &[Token]| {
            tokens.iter().any(|it| it.is_measure() || matches!(it.kind, Kind::Number { .. }))
        };
        let joins = |at: usize| {
            operator(tokens, at).is_some() && names(&tokens[..at]) && names(&tokens[at + 1..])
        };
        if (0..tokens.len()).any(joins) {
            let bare = Vec::from_iter(
                tokens
                    .iter()
                    .enumerate()
                    .filter(|(at, it)| {
                        !it.is_time()
                            && !it.is(Cue::Ratio)
                            && (operator(tokens, *at).is_none() || joins(*at))
                    })
                    .map(|it| it.1.clone()),
            );
            return one(self.formula(&bare, None)?, false);
        }
        if tokens.iter().any(|it| matches!(it.kind, Kind::Number { .. })) {
            // "Model 3 revenue"
            let worded = Vec::from_iter(tokens.iter().cloned().map(|it| match it.kind {
                Kind::Number { .. } => Token { kind: Kind::Word, ..it },
                _ => it,
            }));
            return self.subjects(&worded);
        }
        let mut parts = listed(tokens, &[Cue::And, Cue::Or, Cue::Than]);
        if parts.len() == 1 {
            parts = Vec::from_iter(tokens.split(|it| it.is_any(&[Cue::Or, Cue::Than])));
            parts.retain(|it| it.iter().any(Token::is_content));
        }
        if parts.len() > 1 && tokens.iter().filter(|it| it.is_measure()).count() == 1 {
            return self.scopes(tokens);
        }
        let subject = |part: &&[Token]| {
            let expression = self.plain(part)?;
            Some(Subject { expression, written: self.label(part), is_share: false })
        };
        let mut all = parts.iter().map(subject).collect::<Option<Vec<_>>>()?;
        all.dedup_by(|a, b| a.expression == b.expression);
        // In "Marine revenue and profit" the scope is that of both.
        if let Some(scope) = all.first()?.expression.terms().first()?.scope.clone() {
            for (subject, part) in all.iter_mut().zip(parts) {
                subject.expression = scoped(subject.expression.clone(), &scope, part);
            }
        }
        Some(all)
    }

    /// One operand, where "average" is of a balance or else a part of its label.
    fn plain(&self, tokens: &[Token]) -> Option<Expression> {
        let own = self.operand(tokens)?;
        let Expression::Term(term @ Term { item: Item::Measure(id), .. }) = &own else {
            return Some(own);
        };
        Some(match self.measures.get(id)?.kind {
            _ if !has(tokens, Cue::Average) => own,
            measures::Kind::Balance if term.scope.is_none() => own.average(),
            _ => Expression::Term(Term {
                basis: term.basis,
                ..Term::new(Item::Label(self.label(tokens)))
            }),
        })
    }

    /// "Which had more revenue, Marine or Rail?"
    fn scopes(&self, tokens: &[Token]) -> Option<Vec<Subject>> {
        let measure = tokens.iter().find(|it| it.is_measure())?;
        let basis = super::operand::basis(tokens);
        let Kind::Measure(id) = &measure.kind else { return None };
        let parts = tokens.split(|it| it.is_any(&[Cue::Or, Cue::Than]) || it.kind == Kind::Comma);
        let scopes = parts.filter_map(|part| {
            self.scope(&Vec::from_iter(part.iter().filter(|it| it.kind == Kind::Word)), part)
        });
        let subject = |scope: String| {
            let term =
                Term { scope: Some(scope.clone()), basis, ..Term::new(Item::Measure(id.clone())) };
            Subject { expression: Expression::Term(term), written: scope, is_share: false }
        };
        Some(Vec::from_iter(scopes.map(subject))).filter(|it| it.len() > 1)
    }

    /// "capex as a share of revenue", or "What share of revenue came from Marine?"
    fn share(&self, before: &[Token], after: &[Token]) -> Option<Expression> {
        let (part, whole) = match before.iter().any(Token::is_content) {
            true => (before, after),
            false => {
                let (whole, part) = after.split_at(after.iter().position(Token::is_measure)? + 1);
                (part, whole)
            }
        };
        let read = |tokens: &[Token]| {
            Some(self.subjects(tokens).filter(|it| it.len() == 1)?.remove(0).expression)
        };
        let like = |other: &Expression, scope| {
            let term = other.terms().into_iter().next()?;
            Some(Expression::Term(Term { scope, or_label: None, ..term.clone() }))
        };
        let (over, under) =
            match (part.iter().any(Token::is_measure), whole.iter().any(Token::is_content)) {
                (_, false) => {
                    read(part).and_then(|over| Some((over.clone(), like(&over, None)?)))?
                }
                (false, true) => {
                    let under = read(whole)?;
                    let scope = self
                        .scope(&Vec::from_iter(part.iter().filter(|it| it.is_content())), part)?;
                    let Expression::Term(term) = like(&under, Some(scope.clone()))? else {
                        return None;
                    };
                    (Expression::Term(Term { or_label: Some(scope), ..term }), under)
                }
                (true, true) => {
                    let (over, under) = (read(part)?, read(whole)?);
                    let (top, bottom) = (
                        over.terms().first().copied()?.clone(),
                        under.terms().first().copied()?.clone(),
                    );
                    // A segment's profit is a share of its own revenue.
                    match (top.scope, bottom.scope) {
                        (Some(scope), None)
                            if top.item != bottom.item && scope.starts_with(char::is_uppercase) =>
                        {
                            (over, scoped(under, &scope, whole))
                        }
                        (None, Some(scope)) if top.item != bottom.item => {
                            (scoped(over, &scope, part), under)
                        }
                        _ => (over, under),
                    }
                }
            };
        (over != under).then(|| Expression::binary(Operator::Divide, over, under))
    }
}

/// With a scope, unless it has one or its words say that it is the whole.
pub fn scoped(expression: Expression, scope: &str, words: &[Token]) -> Expression {
    let is_whole = |it: &Token| {
        let first = it.text.split(' ').next().unwrap_or_default();
        inquest_document::words::listed("total consolidated overall", first)
    };
    match expression {
        _ if words.iter().any(is_whole) => expression,
        Expression::Term(term) if term.scope.is_none() => {
            Expression::Term(Term { scope: Some(scope.into()), ..term })
        }
        Expression::Binary(operator, left, right) => {
            Expression::binary(operator, scoped(*left, scope, words), scoped(*right, scope, words))
        }
        other => other,
    }
}
