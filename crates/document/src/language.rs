//! Tells text that is not English, which the models cannot judge.

use super::words;
use inquest_common::regex;

/// The start of a text tells its language well enough.
const SAMPLE_BYTES: usize = 1000;

/// The language's name, if the text is plainly not English.
pub fn foreign(text: &str) -> Option<&'static str> {
    let sample = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    let letters = sample.chars().filter(|c| c.is_alphabetic());
    let (all, other) = letters.fold((0, 0), |(all, other), c| {
        (all + 1, other + usize::from(c > '\u{24f}' && !('\u{1e00}'..='\u{1eff}').contains(&c)))
    });
    let (english, elsewhere) = words::function_words(sample);
    let guess = || whatlang::detect(sample).filter(|guess| guess.lang() != whatlang::Lang::Eng);
    // Letter statistics mislead on a question or a list of names, so small words decide first.
    // A table of figures has no small words in any language.
    let is_table = || regex!(r" — [^\n]*: [$€£(]?[0-9]").is_match(sample);
    let is_foreign = other * 3 > all
        || elsewhere > english.max(1)
        || english * 150 < all
            && all > 200
            && !is_table()
            && guess().is_some_and(|guess| guess.is_reliable());
    let name = || {
        guess()
            .filter(|guess| other > 0 || guess.confidence() > 0.5)
            .map(|guess| guess.lang().eng_name())
    };
    is_foreign.then(|| name().unwrap_or("another language"))
}

#[cfg(test)]
mod tests {
    use super::foreign;

    #[test]
    fn foreign_names_do_not_make_a_question_foreign() {
        assert_eq!(foreign("Who directed La Vie De Château and Der Mann Von Der Insel?"), None);
        assert_eq!(foreign("α-synuclein aggregation"), None);
        let row =
            "Merchandise inventories, net — January 28, 2023: $1,603; January 29, 2022: $1,499.\n";
        assert_eq!(
            foreign(&format!(
                "{row}{}",
                row.replace("Merchandise inventories", "Receivables").repeat(6)
            )),
            None
        );
        assert!(foreign("Quelle est la taille du port ?").is_some());
        assert_eq!(foreign("港の大きさはどれくらいですか"), Some("Japanese"));
    }
}
