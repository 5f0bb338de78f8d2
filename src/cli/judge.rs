//! Asks a person to judge a record: by key at a terminal, and by line from anywhere else.

use super::terminal::{read_line, sanitize, tell};
use console::{Key, Term, style};
use inquest_common::progress::{Answer, Card};
use inquest_common::text::one_line;
use std::io::{IsTerminal, Write};

const MAX_WIDTH: usize = 100;

pub fn ask(card: &Card) -> Answer {
    let term = Term::stderr();
    let by_key = term.is_term() && std::io::stdin().is_terminal();
    let width =
        if term.is_term() { usize::from(term.size().1).clamp(20, MAX_WIDTH) } else { MAX_WIDTH };
    // The layout is ours, and the text in it was made sanitize, so styles may pass.
    let _ = writeln!(&term, "{}", layout(card, width, by_key));
    loop {
        match if by_key { key(&term) } else { line() } {
            Some(Answer::Undo) if !card.can_undo => tell("There is no earlier answer to undo."),
            Some(answer) => return answer,
            None => {}
        }
    }
}

fn layout(card: &Card, width: usize, by_key: bool) -> String {
    let fill = |text: &str| textwrap::fill(&sanitize(text), width);
    let of = card.pool.map(|pool| format!(" of {pool}")).unwrap_or_default();
    let mut progress = format!("Judged {}{of}, included {}", card.judged, card.included);
    if let Some((low, target)) = card.recall {
        progress +=
            &format!("; recall at least {}%, target {:.0}%", (low * 100.0).floor(), target * 100.0);
    }
    let date = card.published.as_ref().map(|date| format!(", {date}")).unwrap_or_default();
    let text = if card.text == card.title { "(This record has only a title.)" } else { &card.text };
    let mut lines = vec![
        format!("\n{}", "─".repeat(width)),
        style(fill(&card.title)).for_stderr().bold().to_string(),
        fill(&format!("Record {}{date}\n\n{text}\n", card.key)),
        fill(&format!("Question: {}", card.question)),
    ];
    lines.extend(card.include.iter().map(|it| fill(&format!("Include: {it}"))));
    lines.extend(card.exclude.iter().map(|it| fill(&format!("Exclude: {it}"))));
    lines.push(fill(&progress));
    lines.extend(card.earlier.map(|relevant| {
        format!("You {} this record. Answer again:", if relevant { "included" } else { "excluded" })
    }));
    let keys = match by_key {
        true => "[y] include  [n] exclude  [Y] [N] with a reason  [u] undo  [q] leave for now",
        false => "Answer y or n, with a reason after it if you like; u to undo; q to leave.",
    };
    lines.push(style(keys).for_stderr().cyan().to_string());
    lines.join("\n")
}

fn key(term: &Term) -> Option<Answer> {
    match term.read_key_raw() {
        Ok(Key::Char(key @ ('y' | 'n' | 'Y' | 'N'))) => {
            let relevant = key.eq_ignore_ascii_case(&'y');
            let word = if relevant { "Included" } else { "Excluded" };
            let reason = if key.is_uppercase() {
                let _ = write!(&*term, "{word}, because: ");
                read_line()
            } else {
                tell(&format!("{word}."));
                None
            };
            Some(verdict(relevant, &reason.unwrap_or_default()))
        }
        Ok(Key::Char('u' | 'U')) => Some(Answer::Undo),
        Ok(Key::Char('q' | 'Q' | '\u{4}') | Key::CtrlC) | Err(_) => Some(Answer::Leave),
        Ok(_) => None,
    }
}

fn line() -> Option<Answer> {
    let Some(line) = read_line() else { return Some(Answer::Leave) };
    let line = line.trim();
    let (word, reason) = line.split_once([' ', '\t', ':', ',']).unwrap_or((line, ""));
    match word.to_lowercase().as_str() {
        "y" | "yes" => Some(verdict(true, reason)),
        "n" | "no" => Some(verdict(false, reason)),
        "u" | "undo" => Some(Answer::Undo),
        "q" | "quit" => Some(Answer::Leave),
        "" => None,
        _ => {
            tell(&format!("`{word}` is not an answer. Give y, n, u or q."));
            // Reading on would give each later answer of a script to the wrong record.
            (!std::io::stdin().is_terminal()).then_some(Answer::Leave)
        }
    }
}

fn verdict(relevant: bool, reason: &str) -> Answer {
    Answer::Verdict { relevant, reason: Some(one_line(reason)).filter(|it| !it.is_empty()) }
}
