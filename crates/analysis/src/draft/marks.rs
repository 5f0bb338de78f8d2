//! A draft's own citations, which say nothing that a source could bear out.

use super::vocabulary::{WORDS, after};
use inquest_common::regex;
use inquest_common::text::one_line;
use inquest_document::{Span, months, words};

/// The text with spaces in the place of its citation marks, so that offsets stay as they are.
pub fn blanked(text: &str) -> String {
    let mut blank = text.to_string();
    for span in marks(text) {
        blank.replace_range(span.start..span.end, &" ".repeat(span.len()));
    }
    blank
}

fn marks(text: &str) -> Vec<Span> {
    let plain = regex!(
        r"(?x)
          \[\^?c?[0-9]{1,3}(?:\ ?[,;–-]\ ?c?[0-9]{1,3})*(?:,\ pp?\.\ ?[0-9–-]+)?\]
        | \[-?@[^\]\n]+\] | 【[^】\n]*】 | \\cite[a-z]*\{[^}\n]*\} | \[citation\ needed\]
        | (?:https?://|www\.|doi:\ ?10\.)[^\s<>]*[^\s<>.,;:)\]]
        | \((?i:sources?):[^()\n]*\)
        | \((?i:see\ )?(?:Table|Fig\.|Figure|Appendix|Section)\ [0-9A-Z][0-9a-z.]{0,3}\)"
    );
    // After a short word or a ten, a raised number is a power, as in m² and 10⁶.
    let raised = regex!(
        r"(?:[.,;:%)”\x22]|\p{L}{3}|[0-9]{3})((?:[⁰¹²³⁴⁵⁶⁷⁸⁹]+|\^[\w-]+)(?:[,⁻ ]?[⁰¹²³⁴⁵⁶⁷⁸⁹]+|\^[\w-]+)*)"
    );
    // In brackets at a sentence's end, small numbers alone are references.
    let numbered = regex!(r"\p{Ll} (\([0-9]{1,2}(?:[,–-] ?[0-9]{1,2})*\))\.");
    let brackets = regex!(r"\([^()\n]{4,300}\)|\[[^\[\]\n]{4,300}\]").find_iter(text);
    let inner = [raised, numbered].into_iter().flat_map(|it| it.captures_iter(text));
    let all = plain.find_iter(text).chain(inner.filter_map(|it| it.get(1)));
    let all = all.chain(brackets.filter(|it| names_works(&it.as_str()[1..it.len() - 1])));
    all.map(|it| Span::new(it.start(), it.end())).collect()
}

/// As "Holt et al., 2020; Marn & Lee 2019" does, and "March 2020" does not.
fn names_works(text: &str) -> bool {
    let work = regex!(
        r"(?x)^(?:(?:see|also|e\.g\.|cf\.),?\ )*(?:\p{Ll}{2,3}\ ){0,2}(\p{Lu}[\p{L}'’.-]+)
          (?:,?\ (?:\p{Lu}[\p{L}'’.-]*|and|&|of|et\ al\.?))*
          ,?\ (?:(?:19|20)[0-9]{2}[a-z]?|n\.d\.)(?:,\ (?:19|20)[0-9]{2}[a-z]?)*(?:[,:]\ ?(?:pp?\.\ ?)?[0-9–-]+)?$"
    );
    let is_time = |word: &str| months::number(word).is_some() || words::listed("fy fiscal", word);
    text.split(';').all(|it| work.captures(it.trim()).is_some_and(|it| !is_time(&it[1])))
}

/// A sentence whose marks were blanked, closed up again.
pub fn tidied(sentence: &str) -> String {
    let text = regex!(r"[(\[][\s,;]*[)\]]").replace_all(sentence, "");
    let text = regex!(r"(?:\s+[,;–-])*\s+([.,;:!])(\s|$)").replace_all(&text, "$1$2");
    let bullet = regex!(r"^(?:[-*•+>]|[0-9]{1,2}[.)])\s+");
    one_line(&bullet.replace(text.trim(), ""))
}

/// What a sentence reports, without "However," or "Holt et al. (2020) found that".
pub fn reported(sentence: &str) -> String {
    let rest = after(&WORDS.connectives, sentence).and_then(|it| it.strip_prefix(", "));
    let rest = rest.or_else(|| after(&WORDS.opinions, sentence)).unwrap_or(sentence);
    let rest = rest.trim_start_matches([',', ' ']);
    let rest = rest.strip_prefix("that ").unwrap_or(rest);
    // Any other opening, such as "A trial of 500 adults found that", has something to check.
    let opening = regex!(
        r"(?x)^(?:(?i:according\ to)\ [^,0-9]{1,60}(?:\([0-9]{4}[a-z]?\))?,\ |(?:
            \p{Lu}[\p{L}'’-]+(?:\ (?:and|&)\ \p{Lu}[\p{L}'’-]+|\ et\ al\.?)?\ \([0-9]{4}[a-z]?\)
          | \p{Lu}[\p{L}'’-]+\ (?:et\ al\.?|and\ colleagues)
          | (?i:(?:(?:a|one|the|another|this|recent|earlier)\ )*(?:study|studies|research|researchers|authors|evidence|paper|we))
          )\ (?:(?:also|has|have)\ )*(?:found|finds?|show(?:s|ed|n)?|report(?:s|ed)?|concluded?|observed|demonstrated|noted?)\ that\ )"
    );
    let rest = opening.replace(rest, "");
    let dated = regex!(r"(\p{Lu}\p{Ll}+(?: et al\.?)?) \((?:19|20)[0-9]{2}[a-z]?\)");
    let rest =
        dated.replace_all(&rest, |found: &regex::Captures| match found[1].contains("et al") {
            true => "the study".to_string(),
            false => found[0].to_string(),
        });
    match rest == sentence
        || rest.split(' ').next().is_some_and(|it| it.contains(char::is_uppercase))
    {
        true => rest.into(),
        false => words::capital(&rest),
    }
}
