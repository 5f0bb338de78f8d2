//! Turns a yes-or-no question into a statement, and a statement into a question.

use super::classify::{AUXILIARY, WHETHER, is_verb, split_title};
use inquest_common::regex;
use inquest_document::words::capital;

/// "Salt raises blood pressure." as "Is it true that Salt raises blood pressure?"
pub fn as_question(text: &str) -> String {
    let bare = text.trim().trim_end_matches(['?', '.', '!', ' ']);
    let is_direct = regex!(AUXILIARY).is_match(split_title(bare).map_or(bare, |it| it.1));
    match regex!(WHETHER).find(bare) {
        Some(opening) => format!("Is it true that {}?", &bare[opening.end()..]),
        None if text.contains('?') => text.trim().into(),
        None if is_direct || regex!(AUXILIARY).is_match(bare) => format!("{bare}?"),
        None => format!("Is it true that {bare}?"),
    }
}

/// "Does salt raise blood pressure?" as "Salt raises blood pressure."
pub fn statement(question: &str) -> String {
    let question = question.trim().trim_end_matches(['?', '.', ' ']);
    let question = regex!(r"(?i)^is it (true|the case|correct) that ").replace(question, "");
    let question = regex!(WHETHER).replace(&question, "");
    let Some(parts) = regex!(AUXILIARY).captures(&question) else { return format!("{question}.") };
    let auxiliary = parts[1].to_lowercase();
    let mut words: Vec<String> = parts[2].split_whitespace().map(String::from).collect();
    let is_do = matches!(auxiliary.as_str(), "do" | "does" | "did");
    let is_be = matches!(auxiliary.as_str(), "is" | "are" | "was" | "were");
    let predicate = regex!(
        r"^(an?|the|more|less|better|worse|safe|safer|good|bad|both|still|really|\w+(ed|ive|ful|able|ible|ous|ior))$"
    );
    let starts_predicate =
        |word: &String| if is_be { predicate.is_match(word) } else { is_verb(word) };
    let verb = words.iter().skip(1).position(starts_predicate).map(|at| at + 1);
    match verb {
        _ if words.first().is_some_and(|word| word == "there") => words.insert(1, auxiliary),
        Some(at) if auxiliary == "does" => {
            words[at] = match words[at].as_str() {
                "have" => "has".into(),
                verb if verb.ends_with(['s', 'h']) => format!("{verb}es"),
                verb => format!("{verb}s"),
            };
        }
        Some(at) if auxiliary != "do" => words.insert(at, auxiliary),
        // The entailment model minds a missing ending less than a misplaced verb.
        _ if is_do => {}
        _ => words.insert(words.len().saturating_sub(1), auxiliary),
    }
    capital(&words.join(" ")) + "."
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn questions_become_statements() {
        assert_eq!(
            statement("Does salt reduction lower blood pressure?"),
            "Salt reduction lowers blood pressure."
        );
        assert_eq!(
            statement("Is coffee associated with cancer?"),
            "Coffee is associated with cancer."
        );
        assert_eq!(statement("Can exercise prevent falls?"), "Exercise can prevent falls.");
        assert_eq!(statement("Is it true that owls hunt?"), "owls hunt.");
    }

    #[test]
    fn anything_to_test_becomes_a_question() {
        for (text, question) in [
            ("do owls hunt", "do owls hunt?"),
            ("Owls hunt.", "Is it true that Owls hunt?"),
            ("Find out whether owls hunt", "Is it true that owls hunt?"),
            ("Owls: a threat to voles?", "Owls: a threat to voles?"),
        ] {
            assert_eq!(as_question(text), question);
        }
    }
}
