//! Asks a person to judge a record: by key at a terminal, and by line from anywhere else.

use super::card::layout;
use super::terminal::{read_line, tell};
use console::{Key, Term, style};
use inquest_common::card::{Answer, Card, Eligibility};
use inquest_common::text::one_line;
use inquest_core::record::Stage;
use std::io::{IsTerminal, Write};

const MAX_WIDTH: usize = 100;

/// `stage` is unset for a search's result, which is relevant or not, and never a maybe.
pub fn ask(card: &Card, stage: Option<Stage>) -> Answer {
    let term = Term::stderr();
    let by_key = term.is_term() && std::io::stdin().is_terminal();
    let width =
        if term.is_term() { usize::from(term.size().1).clamp(20, MAX_WIDTH) } else { MAX_WIDTH };
    let keys = match (by_key, stage.is_some()) {
        (true, true) => {
            "[y] include  [n] exclude  [m] maybe  [Y] [N] [M] with a reason  [u] undo  [q] leave for now"
        }
        (true, false) => {
            "[y] include  [n] exclude  [Y] [N] with a reason  [u] undo  [q] leave for now"
        }
        (false, true) => {
            "Answer y or n, or m for maybe, with a reason after it if you like; u to undo; q to leave."
        }
        (false, false) => {
            "Answer y or n, with a reason after it if you like; u to undo; q to leave."
        }
    };
    let _ = writeln!(&term, "{}\n{}", layout(card, width), style(keys).for_stderr().cyan());
    loop {
        match if by_key { key(&term, card, stage) } else { line(card, stage) } {
            Some(Answer::Undo) if card.previous.is_none() => {
                tell("There is no earlier answer to undo.")
            }
            Some(Answer::Verdict { verdict, reason: None })
                if needs_reason(card, stage, verdict) =>
            {
                if let Some(answer) = refuse("A full text cannot be excluded without a reason.") {
                    return answer;
                }
            }
            Some(answer) => return answer,
            None => {}
        }
    }
}

fn needs_reason(card: &Card, stage: Option<Stage>, verdict: Eligibility) -> bool {
    stage == Some(Stage::FullText) && !verdict.passes() && card.earlier != Some(verdict)
}

fn key(term: &Term, card: &Card, stage: Option<Stage>) -> Option<Answer> {
    let key = match term.read_key_raw() {
        Ok(Key::Char('u' | 'U')) => return Some(Answer::Undo),
        Ok(Key::Char('q' | 'Q' | '\u{4}') | Key::CtrlC) | Err(_) => return Some(Answer::Leave),
        Ok(Key::Char(key)) => key,
        Ok(_) => return None,
    };
    let word = key.to_lowercase().to_string();
    if let Some(reason) = numbered(card, &word) {
        tell(&format!("Excluded: {reason}."));
        return Some(answer(card, Eligibility::Exclude, &reason));
    }
    let verdict = verdict(&word, stage)?;
    let said = match verdict {
        Eligibility::Include => "Included",
        Eligibility::Maybe => "Maybe",
        Eligibility::Exclude => "Excluded",
    };
    if key.is_uppercase() || needs_reason(card, stage, verdict) {
        let _ = write!(&*term, "{said}, because: ");
        return Some(answer(card, verdict, &read_line().unwrap_or_default()));
    }
    tell(&format!("{said}."));
    Some(answer(card, verdict, ""))
}

fn line(card: &Card, stage: Option<Stage>) -> Option<Answer> {
    let Some(line) = read_line() else { return Some(Answer::Leave) };
    let line = line.trim();
    if let Some(reason) = numbered(card, line) {
        return Some(answer(card, Eligibility::Exclude, &reason));
    }
    let (word, reason) = line.split_once([' ', '\t', ':', ',']).unwrap_or((line, ""));
    match word.to_lowercase().as_str() {
        "u" | "undo" => Some(Answer::Undo),
        "q" | "quit" => Some(Answer::Leave),
        "" => None,
        lower => verdict(lower, stage).map(|it| answer(card, it, reason)).or_else(|| {
            let more = if stage.is_some() { "m, a reason's number, " } else { "" };
            refuse(&format!("`{word}` is not an answer. Give y, n, {more}u or q."))
        }),
    }
}

/// Reading on would give each later answer of a script to the wrong record.
fn refuse(why: &str) -> Option<Answer> {
    tell(why);
    (!std::io::stdin().is_terminal()).then_some(Answer::Leave)
}

fn verdict(word: &str, stage: Option<Stage>) -> Option<Eligibility> {
    match word {
        "y" | "yes" => Some(Eligibility::Include),
        "n" | "no" => Some(Eligibility::Exclude),
        "m" | "maybe" => stage.map(|_| Eligibility::Maybe),
        _ => None,
    }
}

/// The listed reason that a number stands for, with any note after its colon.
fn numbered(card: &Card, text: &str) -> Option<String> {
    let (number, note) = text.split_at(text.find(':').unwrap_or(text.len()));
    let reason = card.reasons.get(number.parse::<usize>().ok()?.checked_sub(1)?)?;
    Some(format!("{reason}{note}"))
}

fn answer(card: &Card, verdict: Eligibility, reason: &str) -> Answer {
    let reason = one_line(reason);
    let reason = numbered(card, &reason).filter(|_| !verdict.passes()).unwrap_or(reason);
    Answer::Verdict { verdict, reason: Some(reason).filter(|it| !it.is_empty()) }
}
