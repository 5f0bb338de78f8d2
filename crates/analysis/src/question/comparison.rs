//! A question of fact about several named things, and what to ask of each.

use super::classify::AUXILIARY;
use super::subjects;
use inquest_common::regex;
use inquest_common::text::one_line;
use inquest_core::record::{Operation, Span};
use inquest_document::words;
use serde::Deserialize;
use std::sync::LazyLock;

pub struct Comparison {
    pub operation: Operation,
    pub sides: Vec<Side>,
}

pub struct Side {
    /// As the question writes it.
    pub name: String,
    /// One question, or two whose answers' difference is compared.
    pub asks: Vec<String>,
}

#[derive(Deserialize)]
struct Scales {
    scales: Vec<Scale>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Scale {
    least: Vec<String>,
    most: Vec<String>,
    ask: Vec<String>,
    /// In place of `ask`, for what is not a person.
    ask_of_things: Option<Vec<String>>,
    /// In place of `ask`, when the question says nothing more.
    ask_alone: Option<Vec<String>>,
}

static SCALES: LazyLock<Scales> = LazyLock::new(|| {
    toml::from_str(include_str!("../../comparisons.toml")).expect("the built-in scales are valid")
});

/// What is left of a question without its sides, taken apart.
struct Stem {
    /// "town" in "Which town has the older mayor".
    kind: Option<String>,
    /// "mayor" there.
    relation: Option<String>,
    is_of_people: bool,
    rest: String,
}

pub fn find(text: &str) -> Option<Comparison> {
    let (names, is_choice) = names(text)?;
    let (before, after) = (&text[..names[0].start], &text[names[names.len() - 1].end..]);
    let before = regex!(r"(?i)[\s,:\x22“]*(\bthe)?\s*$").replace(before, "");
    let after = after.trim_start_matches([',', ' ', '"', '”']).trim_end_matches(['?', ' ', '.']);
    let whole = one_line(&format!("{before} {after}"));
    let names = Vec::from_iter(names.iter().map(|it| it.of(text)));
    let with = |operation, asks: &dyn Fn(&str) -> Vec<String>| {
        let side = |name: &&str| Side { name: name.to_string(), asks: asks(name) };
        Some(Comparison { operation, sides: names.iter().map(side).collect() })
    };
    let is_yes_or_no = regex!(AUXILIARY).is_match(text);
    if is_choice || regex!(r"(?i)^\W*(between|of|out of|among)\b").is_match(text) {
        let Some((scale, operation, word)) = scale(&whole) else {
            return with(Operation::Choose, &|name| vec![format!("{name}: {whole}?")]);
        };
        let stem =
            Stem::new(&one_line(&format!("{} {}", &whole[..word.start], &whole[word.end..])));
        let alone = scale.ask_alone.as_ref().filter(|_| stem.rest.is_empty());
        let things = scale.ask_of_things.as_ref().filter(|_| !stem.is_of_people);
        let asks = alone.or(things).unwrap_or(&scale.ask);
        return with(operation, &|name| asks.iter().map(|it| stem.fill(it, name)).collect());
    }
    // "The founders of A and B", or "A and B have founders from the same town".
    let of = regex!(r"\b([a-z]+?)s? of(?: the)?(?: [a-z]+)?$").captures(&before);
    let relation = of.or_else(|| regex!(r"^have (?:the )?([a-z]+)s\b").captures(after));
    let subject = |name: &str| match relation.as_ref().filter(|it| &it[1] != "both") {
        Some(relation) => format!("the {} of {name}", &relation[1]),
        None => name.into(),
    };
    match regex!(r"\bsame (.+)$").captures(after).filter(|_| is_yes_or_no) {
        Some(same) => with(Operation::Same, &|name| {
            vec![format!("What is the {} of {}?", &same[1], subject(name))]
        }),
        None if is_yes_or_no && !after.is_empty() && !is_mutual(after) => {
            let verb = singular(before.split(' ').next().unwrap_or_default());
            let said = one_line(&regex!(r"\b(both|all|each)\b").replace_all(after, ""));
            let said = if ["Is", "Was"].contains(&&*verb) { one_of(&said) } else { said };
            with(Operation::All, &|name| vec![format!("{verb} {} {said}?", subject(name))])
        }
        None if regex!(r"(?i)\b(both|in common|shared?|same)\b").is_match(&whole) => {
            with(Operation::LookUp, &|name| vec![format!("{name}: {whole}?")])
        }
        None => None,
    }
}

/// Whether what is said holds between the things, and not of each.
fn is_mutual(said: &str) -> bool {
    let mutual = regex!(
        r"\b(each other|one another|together|related|associated|correlated|linked|married|competitors|rivals|partners|equal\w*|equivalent|similar|different|differ|comparable|interchangeable|compatible|merge\w*|interact\w*)\b"
    );
    mutual.is_match(said)
}

/// "Danish firms" as "a Danish firm". Any other phrase stays as it is.
fn one_of(said: &str) -> String {
    let is_plural = words::words(said).iter().all(|word| !word.is_stop);
    match said.strip_suffix('s').filter(|it| is_plural && !it.ends_with(['s', 'u', 'i', 'e'])) {
        Some(one) if one.to_lowercase().starts_with(['a', 'e', 'i', 'o']) => format!("an {one}"),
        Some(one) => format!("a {one}"),
        None => said.into(),
    }
}

fn singular(verb: &str) -> String {
    match verb.to_lowercase().as_str() {
        "are" => "Is".into(),
        "were" => "Was".into(),
        "do" => "Does".into(),
        "have" => "Has".into(),
        _ => words::capital(verb),
    }
}

/// Names joined as in "A or B" and "A, B and C", and whether the joint is "or".
pub fn names(text: &str) -> Option<(Vec<Span>, bool)> {
    let all = subjects::find(text);
    let joint =
        regex!(r#"^\W*\s(or|and|vs\.?|versus)\s+(?:the )?(?:[a-z]+ of )?(?:[a-z]+ )?["“]?$"#);
    let joined = |pair: &[Span]| {
        let joint = joint.captures(&text[pair[0].end..pair[1].start])?;
        Some((pair[0], pair[1], &joint[1] != "and"))
    };
    let pairs = Vec::from_iter(all.windows(2).filter_map(joined));
    let &(first, last, is_choice) = pairs.iter().rfind(|it| it.2).or(pairs.last())?;
    // A name runs on over commas. In "A, B or C" they part a list, and in "…with Ada, B or C"
    // the first parts the question from its choices.
    let mut items = Vec::from_iter(
        regex!(r"[^,\s][^,]*")
            .find_iter(first.of(text))
            .map(|it| Span::new(first.start + it.start(), first.start + it.end())),
    );
    let opens_choices = regex!(r"(?i)(^\W*\w+( both| the)?|[,:]( the)?|\b(between|both|of))\W*$");
    if is_choice && items.len() > 1 && !opens_choices.is_match(&text[..first.start]) {
        items.remove(0);
    }
    if !items.iter().chain([&last]).all(|it| !it.of(text).contains(' ')) {
        items = vec![Span::new(items.first()?.start, first.end)];
    }
    // After "…, A or B" nothing is left to say, so a last word or two belong to B.
    let is_after_comma = regex!(r"[,:]( the)? $").is_match(&text[..first.start]);
    let tail = regex!(r"^((?: [a-z]+){1,2})\W*$").captures(&text[last.end..]);
    let tail = tail.filter(|_| is_choice && is_after_comma).map_or(0, |it| it[1].len());
    items.push(Span::new(last.start, last.end + tail));
    Some((items, is_choice))
}

/// The scale that a stem compares on, which end it wants, and the word that says so.
fn scale(stem: &str) -> Option<(&'static Scale, Operation, Span)> {
    let padded = format!(" {} ", stem.to_ascii_lowercase().replace(',', " "));
    SCALES.scales.iter().find_map(|scale| {
        let least = scale.least.iter().map(|word| (word, Operation::Least));
        least.chain(scale.most.iter().map(|word| (word, Operation::Most))).find_map(
            |(word, end)| {
                let at = padded.find(&format!(" {word} "))?;
                Some((scale, end, Span::new(at, at + word.len())))
            },
        )
    })
}

impl Stem {
    /// `text` is without the comparing word.
    fn new(text: &str) -> Self {
        let text =
            regex!(r"(?i)^(between|of|out of|among)\s+|\s*\bthan the other\b|\bof the two\b|,")
                .replace_all(text, "");
        let opening = regex!(
            r"(?i)^(?:(?<who>who)\b|(?:which|what)(?: one| of these)?(?<kind>(?: [\w-]+){1,3}?)??(?: (?<verb>is|was|has|had|have|whose|came|[a-z]+ed)\b)|\w+)"
        );
        let found = opening.captures(&text);
        let part = |name| found.as_ref().and_then(|it| it.name(name));
        let start =
            part("verb").map_or(found.as_ref().map_or(0, |it| it[0].len()), |it| it.start());
        let rest = text[start..].trim();
        let owned = regex!(r"^(?:ha[sd] (?:the|an?)|whose) ([a-z]+)(?: (?:who|that))?( .*)?$");
        // In "has the higher revenue" the noun is what is measured, and no one.
        let is_someone = |it: &regex::Captures| {
            regex!(r"\b(who|is|was|born|died)\b").is_match(&it[0])
                || regex!(r"[eo]r$").is_match(&it[1])
        };
        let owned = owned.captures(rest).filter(is_someone);
        let rest = owned.as_ref().map_or(rest, |it| it.get(2).map_or("", |it| it.as_str().trim()));
        let rest = regex!(r"^(?:(?:is|was|has|had|have|been|the|an?)\b\s*)+").replace(rest, "");
        Self {
            kind: part("kind").map(|it| it.as_str().trim().into()),
            is_of_people: part("who").is_some() || owned.is_some(),
            relation: owned.as_ref().map(|it| it[1].into()),
            rest: rest.into(),
        }
    }

    fn fill(&self, template: &str, name: &str) -> String {
        // The kind tells a thing from its namesakes, unless its name has a note that does.
        let kind = self.kind.as_ref().filter(|it| !name.ends_with(')') && !it.contains(' '));
        let subject = match (&self.relation, kind) {
            (Some(relation), Some(kind)) => format!("the {relation} of the {kind} {name}"),
            (Some(relation), None) => format!("the {relation} of {name}"),
            (None, Some(kind)) => format!("the {kind} {name}"),
            (None, None) => name.into(),
        };
        let filled = template.replacen("{rest}", &self.rest, 1).replacen("{subject}", &subject, 1);
        // These two common verbs have no passive.
        let active = regex!(r"^When was (.+) (?:(die)d|came (out))\?$");
        one_line(&active.replace(&filled, |it: &regex::Captures| {
            format!("When did {} {}?", &it[1], if it.get(2).is_some() { "die" } else { "come out" })
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_side_gets_a_question_of_its_own() {
        use Operation::*;
        for (text, operation, first) in [
            ("Who is younger, Ada Holt or Jon de Marn?", Most, "When was Ada Holt born?"),
            ("Was Norvik or Alder founded first?", Least, "When was Norvik founded?"),
            (
                "Which firm has the founder who died later, Norvik or Alder?",
                Most,
                "When did the founder of the firm Norvik die?",
            ),
            (
                "Which had more employees, Norvik, Alder or Birch?",
                Most,
                "How many employees does Norvik have?",
            ),
            ("Are Norvik and Alder in the same town?", Same, "What is the town of Norvik?"),
            ("Are Norvik and Alder both listed?", All, "Is Norvik listed?"),
            ("Who makes kettles, Norvik or Alder?", Choose, "Norvik: Who makes kettles?"),
        ] {
            let found = find(text).unwrap();
            assert_eq!((found.operation, &*found.sides[0].asks[0]), (operation, first));
        }
        assert!(find("Who wrote the book by Ada Holt and Jon Marn?").is_none());
        assert!(find("Are Norvik and Alder rivals?").is_none());
    }
}
