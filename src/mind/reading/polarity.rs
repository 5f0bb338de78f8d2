//! Reads a sentence's stance by word rules: its directions and denials, beside the statement's.

use super::quotes::Candidate;
use crate::evidence::lexicon::LEXICON;
use crate::evidence::{regex, words};
use crate::record::Stance;

/// Which way a text says that things go, and whether it denies it.
struct Polarity {
    up: bool,
    down: bool,
    better: bool,
    denies: bool,
}

impl Polarity {
    fn of(text: &str) -> Self {
        let terms = words::term_set(text);
        let denial = regex!(
            r"(?i)\b(no|not|neither|never|cannot|absence of|lack of|failed to|fails to|unrelated|unchanged|unaffected|ineffective|non-?significant|little or no)\b|n['’]t\b"
        );
        Self {
            up: !terms.is_disjoint(&LEXICON.up),
            down: !terms.is_disjoint(&LEXICON.down),
            better: !terms.is_disjoint(&LEXICON.better),
            denies: denial.is_match(&text.replace("not only", "")),
        }
    }
}

pub fn by_rule(statement: &str, candidate: &Candidate) -> Stance {
    let (said, found) = (Polarity::of(statement), Polarity::of(candidate.text));
    let has_direction = said.up || said.down || said.better;
    let agrees = said.up && found.up
        || said.down && found.down
        || said.better && (found.better || found.up || found.down);
    let opposes = !agrees && (said.up && found.down || said.down && found.up);
    match () {
        () if !is_finding(candidate) => Stance::Nearby,
        () if said.denies != found.denies && !(found.denies && opposes) => Stance::Contradiction,
        () if opposes && !found.denies => Stance::Contradiction,
        () if said.denies == found.denies
            && (agrees || !has_direction || found.denies || said.down && found.better) =>
        {
            Stance::Support
        }
        () => Stance::Nearby,
    }
}

/// A call for more research stands among the conclusions, and settles nothing.
pub fn is_finding(candidate: &Candidate) -> bool {
    let calls = regex!(
        r"(?i)^(if )?(further|future|more|additional|larger)\b.*\b(needed|warranted|required|should)\b"
    );
    candidate.role.asserts() && !calls.is_match(candidate.text)
}
