//! Words a cell's question from its column and the name of its row.

use super::columns::COLUMNS;
use inquest_common::regex;
use inquest_document::words;
use regex::{NoExpand, Regex};

use std::sync::LazyLock;

/// Where a column puts the row's name, if the user says.
const PLACEHOLDER: &str = "{row}";

/// In lower case only, so that "IT" is no pronoun.
static ROW: LazyLock<Regex> = LazyLock::new(|| {
    let phrases = Vec::from_iter(COLUMNS.row.split(',').map(|it| regex::escape(it.trim())));
    Regex::new(&format!(r"\b(?:{})\b", phrases.join("|"))).expect("escaped phrases are valid")
});

/// `name` is `None` for a row that is one document, which needs no naming.
pub fn question(column: &str, name: Option<&str>) -> String {
    let column = COLUMNS.questions.get(&column.to_lowercase()).map_or(column, String::as_str);
    let text = column.trim_end_matches(['?', '.', ' ']);
    let asks = regex!(
        r"(?i)^(?:(?:in|at|on|by|for|to|from|since) )?(?:who|whom|whose|what|which|when|where|why|how|do|does|did|is|are|was|were|can|could|will|has|have|had)\b."
    );
    let is_placed = text.contains(PLACEHOLDER);
    let worded = match (asks.is_match(text), name) {
        _ if is_placed => text.replace(PLACEHOLDER, name.unwrap_or("it")),
        (true, Some(name)) => about(text, name),
        (true, None) => text.into(),
        (false, _) => of_phrase(text, name),
    };
    let is_question = !is_placed || asks.is_match(text) || column.ends_with('?');
    if is_question { words::capital(&worded) + "?" } else { worded }
}

/// "net margin" as a question.
fn of_phrase(phrase: &str, name: Option<&str>) -> String {
    let phrase = &*regex!(r"(?i)^(?:the|its|their) ").replace(phrase, "");
    let is_in = |list: &str, phrase: &str| {
        list.split(',').any(|listed| words::terms(listed) == words::terms(phrase))
    };
    let counted = regex!(r"(?i)^(?:number|no\.) of (.+)").captures(phrase).and_then(|it| it.get(1));
    let counted = counted.map(|it| it.as_str());
    if let Some(things) = counted.or(is_in(&COLUMNS.counted, phrase).then_some(phrase)) {
        return match name {
            Some(name) => format!("How many {things} does {name} have"),
            None => format!("How many {things} were there"),
        };
    }
    let opening = match () {
        () if is_in(&COLUMNS.people, phrase) => "Who is",
        () if is_in(&COLUMNS.places, phrase) => "Where is",
        () if regex!(r"^[^,(]*\p{Ll}[^sui\W]s$").is_match(phrase) => "What are",
        () => "What is",
    };
    format!("{opening} {} {phrase}", name.map_or("the".into(), possessive))
}

/// A question, with the name where it reads best.
fn about(text: &str, name: &str) -> String {
    let owner = possessive(name);
    let owned = regex!(r"\b(?:its|their|his|her)\b");
    if owned.is_match(text) {
        return owned.replace(text, NoExpand(&owner)).into();
    }
    if ROW.is_match(text) {
        return ROW.replace(text, NoExpand(name)).into();
    }
    match regex!(r"(?i)^((?:\w+ ){0,3}?(?:is|are|was|were|did|does|has)) the (.+)").captures(text) {
        Some(parts) => format!("{} {owner} {}", &parts[1], &parts[2]),
        None => format!("{text} for {name}"),
    }
}

fn possessive(name: &str) -> String {
    let has_one = name.ends_with("'s") || name.ends_with("’s");
    format!("{name}{}", if has_one { "" } else { "'s" })
}
