//! Asks the entailment model whether the quotes bear a sentence out, whole or clause by clause.

use super::cited::Cited;
use super::comparisons::SIGNIFICANCE;
use super::refusal::{Cause, Checked, contradicted, refused, unsupported};
use super::tokens::{Token, has};
use super::vocabulary::Class;
use super::{coverage, figures, quantities, series, tokenizer};
use inquest_common::failure::Failure;
use inquest_common::regex;
use inquest_inference::Entailer;

/// The probability of entailment that overrules a doubt, and vouches for every clause.
const CLEARLY: f64 = 0.9;
/// The model calls many true paraphrases neutral, so otherwise this will do, if contradiction is
/// lower still. Invented details mostly get under 0.03.
const FAINTLY: f64 = 0.05;
/// No sentence holds with this much for contradiction.
const DISPUTED: f64 = 0.3;
/// A clause with a smaller share of quoted words is read by itself too.
const OWN_WORDS: f64 = 0.5;
const CONTRADICTED: f64 = 0.98;
/// With a hypothesis, about what the model's window holds.
const PREMISE_BYTES: usize = 750;

/// The sentence without an opening such as "A 2011 review found that", if the record bears it out.
pub fn statement<'a>(text: &'a str, cited: &[&Cited]) -> &'a str {
    let opening = regex!(
        r"^(?:(?i:however|by contrast|in contrast|overall|meanwhile|in addition|similarly),? )?(?:(?i:according to) [^,]{1,80}, |[^;]{0,100}?\b(?:found|finds?|reported|reports|showed|shows?|concluded|concludes|noted|notes|stated|states|observed|wrote) that |[^,;]{1,60}? (?:said|says)(?: that)? )?"
    );
    let length = opening.find(text).map_or(0, |found| found.end());
    let words = tokenizer::read(&text[..length]);
    let is_plain = coverage::foreign(&words, cited).is_empty()
        && coverage::check_splicing(&tokenizer::read(text), cited).is_ok()
        && !words.iter().any(|it| matches!(it.class, Class::Not | Class::Hedge | Class::Pole(..)));
    if is_plain && length < text.len() { &text[length..] } else { text }
}

/// The sentence without what code has checked and the model would stumble on: who found it, the
/// notation of its figures, and the form of a table's cell.
fn hypothesis(text: &str, cited: &[&Cited]) -> String {
    let finder = regex!(
        r"^(?:(?i:one|another|the other|others)|(?i:one|another|the other|an?|the)(?: second| third| pooled)? (?:stud(?:y|ies)|trials?|analysis|review|source|report)(?:, [^;]{1,30}?,)?) (suggest(?:s|ed)?|indicate[sd]?|show(?:s|ed)?|found|finds?|report(?:s|ed)?|puts?|estimate[sd]?) "
    );
    let cell = regex!(r"^([^:—]+) — ([^:—0-9]+): ((?:\S+ ){0,4}\S+)$");
    let text = cell.replace(statement(text, cited), "For $1, $2 was $3");
    let text = finder.replace(&text, "The evidence $1 ");
    let mut text = regex!("^The evidence (?:found|showed|reported) (no|an?) ")
        .replace(&text, "There was $1 ")
        .to_string();
    let given = figures::given(cited);
    let units = figures::units(&given);
    for said in tokenizer::read(&text).iter().filter_map(Token::amount) {
        let own = || given.iter().filter(|it| quantities::states(said, it, &units));
        let is_changed = said.text.contains(|c: char| c.is_ascii_digit())
            && !own().any(|it| said.text.starts_with(&it.text));
        if let Some(quoted) =
            own().find(|it| is_changed && said.bound.is_none() && it.unit == said.unit)
        {
            text = quantities::replace(&text, &said.text, &quantities::written(quoted));
        }
    }
    text
}

/// The quoted sentences that cover most of the words, as many as the model can read.
fn premise(words: &[Token], cited: &[&Cited]) -> String {
    let mut left = Vec::from_iter(words.iter().filter(|it| it.has_meaning()));
    let shared =
        |words: &[&Token], text: &[Token]| words.iter().filter(|it| has(text, &it.term)).count();
    let all = left.clone();
    let lines =
        cited.iter().flat_map(|it| it.lines.iter().zip(&it.sentences).map(move |line| (*it, line)));
    let mut lines = Vec::from_iter(lines.enumerate());
    // Read together, sources on different subjects make the model accept a blend of them.
    let may_blend = coverage::check_splicing(words, cited).is_ok();
    let (mut chosen, mut room) = (Vec::new(), PREMISE_BYTES);
    while let Some(best) = (0..lines.len()).rev().max_by_key(|&at| {
        let (_, (_, (_, tokens))) = lines[at];
        (shared(&left, tokens), shared(&all, tokens))
    }) {
        let (place, (claim, (line, tokens))) = lines.remove(best);
        left.retain(|it| !has(tokens, &it.term));
        room = room.saturating_sub(line.len());
        lines.retain(|(_, (other, (line, _)))| {
            line.len() <= room && (may_blend || other.source == claim.source)
        });
        chosen.push((place, claim, format!("{line} {}", series::spelled_out(tokens, words))));
    }
    chosen.sort_by_key(|it| it.0);
    let (mut text, mut setting) = (String::new(), "");
    for (_, claim, line) in chosen {
        if std::mem::replace(&mut setting, &claim.setting) != claim.setting {
            text += setting;
        }
        text += &line;
    }
    // The model does not know what a p-value means.
    let explain = |found: &regex::Captures| match found[1].parse::<f64>() {
        Ok(p) if p > SIGNIFICANCE => format!("{}, a difference that is not significant", &found[0]),
        _ => found[0].into(),
    };
    match words.iter().any(|it| it.is("significant significantly")) {
        true => regex!(r"\b[Pp] ?= ?(0?\.[0-9]+)").replace_all(text.trim(), explain).into(),
        false => text.trim().into(),
    }
}

struct Reading {
    entails: f64,
    contradicts: f64,
    /// The share of its words that the quotes have.
    share: f64,
}

impl Reading {
    fn of(model: &dyn Entailer, text: &str, cited: &[&Cited]) -> Result<Self, Failure> {
        let hypothesis = hypothesis(text, cited);
        let words = tokenizer::read(&hypothesis);
        let share = coverage::share(&words, cited);
        let found = model.entail(&[(premise(&words, cited), hypothesis)])?;
        let (entails, contradicts) =
            found.first().map_or((0.0, 0.0), |it| (it.entails, it.contradicts));
        Ok(Self { entails, contradicts, share })
    }

    fn holds(&self, is_doubted: bool) -> bool {
        let least = if is_doubted { CLEARLY } else { FAINTLY };
        self.entails >= least && self.contradicts < self.entails.min(DISPUTED) && self.share > 0.0
    }
}

/// The sides of a sentence that sets findings against each other, or joins them. A cause and
/// its effect, or a cell and its headers, are not sides: each may be true and their tie false.
fn parts(text: &str, is_conflict: bool) -> Vec<&str> {
    let joints = regex!(
        r"; (?:(?:however|by contrast|in contrast),? )?|,? (?:whereas|while|but|although|though|yet) |, and "
    );
    let opening = regex!("^(?:While|Whereas|Although) ([^,]+), (.+)").captures(text);
    let halves = opening.map_or(vec![text], |it| it.extract::<2>().1.to_vec());
    let sides = halves.into_iter().flat_map(|it| joints.split(it));
    sides.flat_map(|it| it.splitn(if is_conflict { 2 } else { 1 }, ": ")).collect()
}

/// The sides of a conflict are read apart, since no premise entails both.
pub fn check(
    model: &dyn Entailer,
    text: &str,
    cited: &[&Cited],
    is_conflict: bool,
    is_doubted: bool,
) -> Result<Checked, Failure> {
    let parts = parts(text, is_conflict);
    let whole =
        (!is_conflict || parts.len() == 1).then(|| Reading::of(model, text, cited)).transpose()?;
    let holds = whole.as_ref().is_some_and(|it| it.holds(is_doubted));
    let refuse = |part: &str, reading: &Reading| {
        let words = tokenizer::read(part);
        let foreign = Vec::from_iter(
            coverage::foreign(&words, cited).iter().take(6).map(|it| it.text.as_str()),
        );
        Ok(match &foreign[..] {
            _ if reading.contradicts >= CONTRADICTED && part == text => {
                refused(Cause::Disputed, format!("the cited quotes contradict \"{part}\""))
            }
            [] => unsupported(format!(
                "the cited quotes do not entail \"{part}\"; keep closer to their words"
            )),
            new => unsupported(format!(
                "the cited quotes do not entail \"{part}\"; they do not say \"{}\"",
                new.join("\", \"")
            )),
        })
    };
    match &whole {
        Some(it) if holds && (it.entails >= CLEARLY || parts.len() == 1) => return Ok(Ok(())),
        Some(it) if parts.len() == 1 || it.contradicts >= CONTRADICTED => return refuse(text, it),
        _ => {}
    }
    for part in parts {
        let words = tokenizer::read(part);
        // "The trials disagree" and "another did not" have nothing for the model to read.
        let is_read = words.iter().any(Token::has_meaning)
            && (!holds || coverage::share(&words, cited) < OWN_WORDS);
        if is_doubted && !is_read && !holds && words.iter().any(|it| it.class == Class::Not) {
            return Ok(unsupported(format!("the cited quotes do not entail \"{part}\"")));
        } else if !is_read {
            continue;
        }
        let reading = Reading::of(model, part, cited)?;
        let mut is_borne_out = reading.holds(is_doubted);
        // Read together, quotes that disagree entail neither side.
        for claim in cited.iter().filter(|_| is_conflict) {
            is_borne_out = is_borne_out || Reading::of(model, part, &[claim])?.holds(is_doubted);
        }
        if !is_borne_out {
            return refuse(part, &reading);
        }
    }
    Ok(Ok(()))
}

pub fn check_remark(
    model: &dyn Entailer,
    text: &str,
    cited: &[&Cited],
) -> Result<Checked, Failure> {
    for claim in cited {
        if Reading::of(model, text, &[claim])?.contradicts < CLEARLY {
            return Ok(Ok(()));
        }
    }
    Ok(contradicted("every cited quote contradicts it"))
}
