//! Sorts the sentences of a request into the one that asks, the formulas, and the instructions.

use super::tokens::{Kind, Token, has};
use super::vocabulary::Cue;

pub const ASKING: [Cue; 5] = [Cue::What, Cue::HowMuch, Cue::Which, Cue::Companies, Cue::Whether];
pub const OPERATORS: [Cue; 6] =
    [Cue::Plus, Cue::Minus, Cue::Times, Cue::Divided, Cue::Per, Cue::ShareOf];

#[derive(Default)]
pub struct Request<'a> {
    /// The sentence that asks, without its instructions.
    pub core: Vec<Token<'a>>,
    pub formulas: Vec<Formula<'a>>,
    /// Everything else, which may still name the company, the period or the format.
    pub rest: Vec<Token<'a>>,
    /// Words outside the core that may narrow the figure.
    pub unread: Option<&'a str>,
    /// The measures that it says to use, as in "using net income and total assets".
    pub inputs: Vec<Token<'a>>,
}

pub struct Formula<'a> {
    /// Empty if it is of whatever is asked for.
    pub name: Vec<Token<'a>>,
    pub body: Vec<Token<'a>>,
}

/// `None` if it asks more than one thing.
pub fn sort<'a>(tokens: &[Token<'a>]) -> Option<Request<'a>> {
    let mut request = Request::default();
    let mut sentences = Vec::new();
    for sentence in tokens.split_inclusive(|it| it.kind == Kind::End) {
        let sentence = request.take_formulas(sentence);
        let (kept, asides) = without_asides(&sentence);
        request.take_inputs(&asides);
        request.rest.extend(asides);
        sentences.push((kept, sentence));
    }
    let is_question = |it: &[Token]| it.last().is_some_and(|it| it.text == "?");
    let worth = |(kept, all): &(Vec<Token>, Vec<Token>)| {
        let names = kept.iter().any(Token::is_content);
        let asks = kept.iter().any(|it| it.is_any(&ASKING) || it.is(Cue::Request));
        (names && is_question(all), kept.iter().any(Token::is_measure), asks, names)
    };
    let at = (0..sentences.len()).rev().max_by_key(|&at| worth(&sentences[at]))?;
    request.core = sentences.remove(at).0;
    for (kept, all) in sentences {
        let is_instruction = all.iter().any(|it| it.is_any(&[Cue::Source, Cue::Aside]));
        let opens = |cues: &[Cue]| kept.first().is_some_and(|it| it.is_any(cues));
        let is_of_working = all.iter().any(|it| it.says("your"));
        let asks = is_question(&all)
            && kept
                .iter()
                .any(|it| it.is_content() || it.is_company() || it.is_time() || it.is(Cue::Prose))
            || opens(&[Cue::Prose]) && !is_of_working
            || opens(&[Cue::Request, Cue::Compare])
                && !is_instruction
                && kept.iter().any(Token::is_measure);
        if asks {
            return None;
        }
        let narrows = |it: &&Token| {
            let is_name = it.kind == Kind::Word
                && it.text.starts_with(char::is_uppercase)
                && it.text.contains(char::is_lowercase);
            it.is_any(&[Cue::Exclude, Cue::Segment, Cue::Region])
                || is_name && !is_instruction && it.span.start > all[0].span.start
        };
        request.unread = request.unread.or(all.iter().find(narrows).map(|it| it.text));
        request.rest.extend(kept);
    }
    request.rest.sort_by_key(|it| it.span.start);
    Some(request)
}

impl<'a> Request<'a> {
    /// What is left of a sentence once its formulas are taken out.
    fn take_formulas(&mut self, sentence: &[Token<'a>]) -> Vec<Token<'a>> {
        let Some((at, start)) = definition(sentence) else {
            return self.take_bracketed(sentence);
        };
        let (head, tail) = (&sentence[..at], &sentence[start..]);
        let tail = &tail[tail.iter().take_while(|it| it.kind == Kind::Comma).count()..];
        let (body, after) = tail.split_at(body_length(tail));
        let opener = head.iter().rposition(|it| it.is(Cue::Define));
        let asks = |tokens: &[Token]| tokens.iter().any(|it| it.is_company() || it.is_any(&ASKING));
        let (before, name) = match opener.filter(|&at| !asks(&head[at..])) {
            Some(opener) => (&head[..opener], &head[opener + 1..]),
            None if asks(head) => {
                // "…, which I define as"
                let joins = |it: &&Token| it.says("which that i we is") || it.kind == Kind::Comma;
                (&head[..head.len() - head.iter().rev().take_while(joins).count()], &head[..0])
            }
            None => head.split_at(
                head.iter().rposition(|it| it.kind == Kind::Comma).map_or(0, |at| at + 1),
            ),
        };
        let (body, asides) = without_asides(body);
        self.rest.extend(asides);
        self.formulas.push(Formula { name: name.to_vec(), body });
        [before.to_vec(), self.take_formulas(after)].concat()
    }

    fn take_inputs(&mut self, asides: &[Token<'a>]) {
        for aside in asides.chunk_by(|_, next| !next.is(Cue::Aside)) {
            let end = aside.iter().position(|it| it.is(Cue::Source)).unwrap_or(aside.len());
            let own = &aside[..end];
            if aside[0].says("using use") && own.iter().any(Token::is_measure) {
                self.inputs.extend(own.iter().filter(|it| it.is_measure()).cloned());
                // The built-in formulas average the opening and the closing balance.
                let closes = |it: &&Token| it.says("ending closing") || it.text.ends_with("-end");
                self.unread = self.unread.or(own.iter().find(closes).map(|it| it.text));
            }
        }
    }

    /// "free cash flow (operating cash flow minus capex)"
    fn take_bracketed(&mut self, sentence: &[Token<'a>]) -> Vec<Token<'a>> {
        for open in (1..sentence.len()).filter(|&at| sentence[at].kind == Kind::Open) {
            let inside = &sentence[open + 1..];
            let body = &inside[..closing(inside)];
            let after = inside.get(body.len() + 1..).unwrap_or_default();
            let has_name = sentence[..open].iter().any(Token::is_content);
            let is_operand =
                is_operator(&sentence[open - 1]) || after.first().is_some_and(is_operator);
            if has_name && !is_operand && is_formula(body) {
                self.formulas.push(Formula { name: Vec::new(), body: without_asides(body).0 });
                return [&sentence[..open], after].concat();
            }
        }
        sentence.to_vec()
    }
}

pub fn is_operator(token: &Token) -> bool {
    matches!(token.kind, Kind::Sign(_)) || token.is_any(&OPERATORS)
}

fn is_formula(tokens: &[Token]) -> bool {
    let parts = tokens.split(is_operator);
    parts.filter(|it| it.iter().any(Token::is_measure)).count() > 1
}

/// Where the words that open a formula's body start and end.
fn definition(sentence: &[Token]) -> Option<(usize, usize)> {
    let opens = |at: usize| {
        let (head, token, tail) = (&sentence[..at], &sentence[at], &sentence[at + 1..]);
        let is_share = tail.iter().take(3).any(|it| it.is_any(&[Cue::ShareOf, Cue::Percent]));
        let is_defining = head.iter().any(|it| it.is(Cue::Define) && !it.says("with"));
        let is_verb = token.says("as")
            && !is_share
            && (is_defining || has(head, Cue::Request) && is_formula(tail))
            || token.says("is means")
                && (is_defining || !head.iter().any(|it| it.is_any(&ASKING)) && at > 0)
                && is_formula(tail)
                && !has(tail, Cue::DefinedAs);
        let is_named = token.is(Cue::DefinedAs)
            && (token.text.contains("efine") || tail.iter().any(is_operator));
        (is_named || is_verb) && tail.iter().any(Token::is_content)
    };
    (0..sentence.len()).find(|&at| opens(at)).map(|at| (at, at + 1))
}

/// How many tokens stand before the bracket that closes around them.
pub fn closing(tokens: &[Token]) -> usize {
    let mut depth = 0;
    let closes = |it: &Token| {
        depth += i32::from(it.kind == Kind::Open) - i32::from(it.kind == Kind::Close);
        depth < 0
    };
    tokens.iter().position(closes).unwrap_or(tokens.len())
}

/// A formula ends with its sentence or bracket, or at a comma after which it does not go on.
fn body_length(tail: &[Token]) -> usize {
    let tail = &tail[..closing(tail)];
    let ends = |at: usize| {
        let next = &tail[at + 1..];
        let clause = next.split(|it| it.kind == Kind::Comma).next().unwrap_or_default();
        let goes_on =
            clause.iter().any(|it| it.is_measure() || is_operator(it) && !it.is(Cue::Per))
                && !clause
                    .iter()
                    .any(|it| it.is_any(&ASKING) || it.is_any(&[Cue::Define, Cue::DefinedAs]));
        tail[at].kind == Kind::End || tail[at].kind == Kind::Comma && !goes_on
    };
    (0..tail.len()).find(|&at| ends(at)).unwrap_or(tail.len())
}

/// A sentence without its instructions, and those.
fn without_asides<'a>(sentence: &[Token<'a>]) -> (Vec<Token<'a>>, Vec<Token<'a>>) {
    let (mut kept, mut asides) = (Vec::new(), Vec::new());
    let has_measure = sentence.iter().any(Token::is_measure);
    let parts = |a: &Token, b: &Token| {
        let is_break =
            |it: &Token| matches!(it.kind, Kind::Comma | Kind::Open | Kind::Close | Kind::End);
        !is_break(a) && !is_break(b) && !b.is_any(&ASKING)
    };
    for clause in sentence.chunk_by(parts) {
        let is_instruction = has_measure
            && clause.iter().any(|it| it.is_any(&[Cue::Source, Cue::Aside]))
            && !clause
                .iter()
                .any(|it| it.is_measure() || it.is_any(&ASKING) || it.is(Cue::Segment));
        // "How much cash was used in operations?" gives no instruction.
        let opens = |it: &Token| {
            it.is(Cue::Aside) && !it.says("used") && (!it.says("use") || it.span == clause[0].span)
        };
        let from = if is_instruction { Some(0) } else { clause.iter().position(opens) };
        let (own, aside) =
            clause.split_at(from.filter(|_| !has(clause, Cue::Exclude)).unwrap_or(clause.len()));
        kept.extend_from_slice(own);
        asides.extend_from_slice(aside);
    }
    // "Which is larger, based on revenue?"
    if sentence.iter().any(|it| it.is_any(&ASKING)) && !kept.iter().any(Token::is_content) {
        kept.extend(asides.iter().filter(|it| it.is_measure()).cloned());
    }
    (kept, asides)
}
