//! Reads a sentence's stance by word rules: its directions and denials, beside the statement's.

use crate::read::view::Candidate;
use inquest_common::regex;
use inquest_core::record::Stance;
use inquest_document::lexicon::LEXICON;
use inquest_document::{sentences, words};

/// Which way a text says that things go, and whether it denies it.
pub(super) struct Polarity {
    pub up: bool,
    pub down: bool,
    better: bool,
    pub denies: bool,
}

impl Polarity {
    pub fn of(text: &str) -> Self {
        let terms = words::term_set(text);
        Self {
            up: !terms.is_disjoint(&LEXICON.up),
            down: !terms.is_disjoint(&LEXICON.down),
            better: !terms.is_disjoint(&LEXICON.better),
            denies: denies(text),
        }
    }

    pub fn has_direction(&self) -> bool {
        self.up || self.down || self.better
    }
}

pub fn denies(text: &str) -> bool {
    let denial = regex!(
        r"(?i)\b(no|not|neither|never|cannot|absence of|lack of|failed to|fails to|unrelated|unchanged|unaffected|ineffective|non-?significant|little or no)\b|n['’]t\b"
    );
    denial.is_match(&text.replace("not only", ""))
}

/// What a question or claim puts forward, without its description of a case. The "not" of
/// "a man who does not smoke" denies nothing that is asked.
pub fn point(question: &str) -> String {
    let all = Vec::from_iter(sentences::all(question).iter().map(|it| it.of(question)));
    let last = all.iter().rfind(|it| it.ends_with('?')).or(all.last()).map_or(question, |it| *it);
    let setting = regex!(
        r"(?i)^(?:.*[,;:—] *((?:does|do|did|is|are|can|could|should|will|would) .*\?)|(?:in|among|for) [^,]*, (.*))$"
    );
    let main = setting.captures(last).and_then(|it| it.get(1).or(it.get(2)));
    let main = main.filter(|_| !regex!(r"(?i)^(does|do|did|is|are|can) ").is_match(last));
    let described = regex!(r"(?i)\b(?:who(?: \w+)?|with) (?:no|not|never|cannot|\w+n['’]t)\b");
    described.replace_all(main.map_or(last, |it| it.as_str()), "with").into()
}

/// Whether a change is what is denied, as in "did not significantly improve".
pub(super) fn denies_change(clause: &str) -> bool {
    let denied = regex!(r"(?i)(?:\b(?:not|no|neither|fail(?:ed|s)? to)|n['’]t)((?: [\w-]+){1,3})");
    let clause = clause.replace("not only", "");
    denied.captures_iter(&clause).any(|it| Polarity::of(&it[1]).has_direction())
}

pub fn by_rule(statement: &str, candidate: &Candidate) -> Stance {
    let (said, found) = (Polarity::of(statement), Polarity::of(candidate.text));
    let agrees = said.up && found.up
        || said.down && found.down
        || said.better && (found.better || found.up || found.down);
    let opposes = !agrees && (said.up && found.down || said.down && found.up);
    match () {
        () if !is_finding(candidate) => Stance::Nearby,
        () if said.denies != found.denies && !(found.denies && opposes) => Stance::Contradiction,
        () if opposes && !found.denies => Stance::Contradiction,
        () if said.denies == found.denies
            && (agrees || !said.has_direction() || found.denies || said.down && found.better) =>
        {
            Stance::Support
        }
        () => Stance::Nearby,
    }
}

pub fn is_finding(candidate: &Candidate) -> bool {
    candidate.role.asserts() && !calls_for_research(candidate.text)
}

/// Such a call stands among the conclusions, and settles nothing.
pub fn calls_for_research(sentence: &str) -> bool {
    let calls = regex!(
        r"(?i)^(if )?(further|future|more|additional|larger)\b.*\b(needed|warranted|required|should)\b"
    );
    calls.is_match(sentence)
}

/// Whether a sentence only guesses at some effect, where the statement says which way it goes.
/// The entailment model takes "may affect the risk" to bear out "raises the risk".
pub fn is_vague(statement: &str, sentence: &str) -> bool {
    let guesses = regex!(
        r"\b(may|might|could) (also |\w+ly )?(affect|influence|modify|modulate|alter|impact|play (\w+ ){1,2}role|be (involved|implicated))\b"
    );
    let found = Polarity::of(sentence);
    guesses.is_match(sentence)
        && Polarity::of(statement).has_direction()
        && !found.has_direction()
        && !found.denies
}

#[cfg(test)]
mod tests {
    use super::is_vague;

    #[test]
    fn a_guess_at_some_effect_does_not_say_which_way_it_goes() {
        // Invented.
        let (raises, guess) =
            ("Zorvatin raises the risk of gout.", "Zorvatin may affect gout risk.");
        assert!(is_vague(raises, guess));
        assert!(is_vague(raises, "Zorvatin might play a small role in gout."));
        assert!(!is_vague("Zorvatin affects the risk of gout.", guess));
        for finding in [
            "Zorvatin may raise the risk of gout.",
            "Gout increased by a third on zorvatin, which may affect its use.",
            "Zorvatin had no effect on gout, though it may alter sleep.",
        ] {
            assert!(!is_vague(raises, finding), "{finding}");
        }
    }
}
