//! A phrase by which a question describes its subject without naming it: "the founder of Norvik",
//! or "Norvik's founder". It is a question of its own, whose answer takes its place.

use super::subjects;
use inquest_common::regex;
use inquest_core::record::Span;
use inquest_document::words;

#[derive(Debug, Clone, PartialEq)]
pub struct Description {
    /// "founder"
    pub relation: String,
    /// "Norvik"
    pub name: String,
    /// "Who is the founder of Norvik?"
    pub question: String,
    /// The words before and after the phrase.
    frame: (String, String),
}

impl Description {
    /// The whole question, with a name in the phrase's place.
    pub fn resolved(&self, name: &str) -> String {
        format!("{}{name}{}", self.frame.0, self.frame.1)
    }
}

/// Only in a question with one name. With more, which describes which is beyond grammar.
pub fn find(text: &str) -> Option<Description> {
    let [name] = subjects::find(text)[..] else { return None };
    let (before, after) = (&text[..name.start], &text[name.end..]);
    let of = regex!(r"\b[Tt]he (?<relation>(?:[a-z]+al )?[a-z-]+) of (?:the )?(?<kind>[a-z]+ )?$");
    let owned = regex!(
        r"^ ?['’]s (?<relation>(?:(?:[a-z]+al|first|second|last|former|late|elder|younger|eldest|current|main) )?[a-z-]+)"
    );
    // "The place of birth of Ada" has no "the birth of", and "birth of" is no kind of thing.
    let of = of.captures(before).filter(|it| it.name("kind").is_none_or(|it| it.as_str() != "of "));
    // A possessive binds first, unless the name goes with a noun: "the author of the book X's age".
    let owned =
        owned.captures(after).filter(|_| of.as_ref().is_none_or(|it| it.name("kind").is_none()));
    let (relation, phrase, owner) = match (owned, of) {
        (Some(it), _) => {
            (it["relation"].to_string(), Span::new(name.start, name.end + it[0].len()), name)
        }
        (None, Some(it)) => {
            let start = it.name("relation")?.end() + " of ".len();
            let phrase = Span::new(it.get_match().start(), name.end);
            (it["relation"].to_string(), phrase, Span::new(start, name.end))
        }
        (None, None) => return None,
    };
    let (mut before, after) = (text[..phrase.start].to_string(), text[phrase.end..].to_string());
    let relation = match compound(&relation) {
        Some((outer, inner)) => {
            before += &format!("the {outer} of ");
            inner.into()
        }
        None => relation,
    };
    // "Who is the founder of Norvik?" asks for nothing more.
    let rest = regex!(r"(?i)\bname\b").replace(&format!("{before} {after}"), "").into_owned();
    let asks_more = !words::keywords(&rest).is_empty() || regex!(r"(?i)\bfrom\b").is_match(&rest);
    asks_more.then(|| Description {
        question: format!("Who is the {relation} of {}?", owner.of(text)),
        name: name.of(text).into(),
        relation,
        frame: (before, after),
    })
}

/// English makes one noun of two steps with "grand-" and "-in-law". The outer step comes first.
fn compound(relation: &str) -> Option<(&str, &'static str)> {
    if let Some(outer) = relation.strip_suffix("-in-law") {
        return Some((outer, "spouse"));
    }
    let (side, outer) = relation.split_once("grand").filter(|it| !it.1.is_empty())?;
    Some(match (side.trim(), outer) {
        (_, "child" | "son" | "daughter") => (outer, "child"),
        ("maternal", _) => (outer, "mother"),
        _ => (outer, "father"),
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_innermost_phrase_is_asked_first() {
        for (text, inner, resolved) in [
            (
                "Where was the founder of Norvik Mills born?",
                "Who is the founder of Norvik Mills?",
                "Where was Ada born?",
            ),
            (
                "What is the place of birth of Jon Marn's teacher?",
                "Who is the teacher of Jon Marn?",
                "What is the place of birth of Ada?",
            ),
            (
                "Who is Jon Marn's maternal grandfather?",
                "Who is the mother of Jon Marn?",
                "Who is the father of Ada?",
            ),
        ] {
            let found = super::find(text).unwrap();
            assert_eq!((&*found.question, &*found.resolved("Ada")), (inner, resolved));
        }
        for text in ["Who is the founder of Norvik?", "What is the place of birth of Jon Marn?"] {
            assert_eq!(super::find(text), None, "{text}");
        }
    }
}
