//! Authors' names, divided as reference managers want them.

/// Words that mark an organisation, whose name has no family part.
const BODIES: &str = "and & of for the agency association authority bank board center centre \
    collaboration commission committee company consortium corp corporation council department \
    foundation gmbh group inc institute investigators labs llc ltd ministry network office \
    organisation organization research society staff team university";

#[derive(Debug, PartialEq)]
pub enum Name {
    Person {
        family: String,
        given: String,
    },
    Organisation(String),
    /// A name that cannot be divided with confidence.
    Whole(String),
}

impl Name {
    /// "Moss, Inga", "Moss IK" or "Inga van Moss". Anything else stays whole.
    pub fn parse(name: &str) -> Self {
        let words: Vec<_> = name.split_whitespace().collect();
        let marks_body = |word: &&str| {
            let word = word.trim_matches([',', '.']);
            BODIES.split(' ').any(|it| it.eq_ignore_ascii_case(word))
        };
        let is_initials = |word: &str| {
            word.chars().all(|c| c.is_uppercase() || ".-".contains(c))
                && (1..=3).contains(&word.matches(char::is_uppercase).count())
        };
        let person = |family: &str, given: &str| Self::Person {
            family: family.trim().into(),
            given: given.trim().into(),
        };
        if words.len() > 1 && words.iter().any(marks_body) {
            return Self::Organisation(name.into());
        }
        if !(2..=5).contains(&words.len()) {
            return Self::Whole(name.into());
        }
        if let Some((family, given)) = name.split_once(',') {
            let is_simple = !family.is_empty() && !given.is_empty() && !given.contains(',');
            return if is_simple { person(family, given) } else { Self::Whole(name.into()) };
        }
        let initials = words[1..].iter().rev().take_while(|word| is_initials(word)).count();
        if initials > 0 {
            let (family, given) = words.split_at(words.len() - initials);
            return person(&family.join(" "), &given.join(" "));
        }
        let particle = words.iter().position(|word| word.starts_with(char::is_lowercase));
        let (given, family) =
            words.split_at(particle.filter(|&at| at > 0).unwrap_or(words.len() - 1));
        person(&family.join(" "), &given.join(" "))
    }

    pub fn family(&self) -> &str {
        let (Self::Person { family, .. } | Self::Organisation(family) | Self::Whole(family)) = self;
        family
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn people_are_divided_and_bodies_are_not() {
        for (name, family) in [
            ("Moss, Inga", "Moss"),
            ("Moss IK", "Moss"),
            ("Moss I. K.", "Moss"),
            ("I. K. Moss", "Moss"),
            ("Inga van der Moss", "van der Moss"),
            ("Bean Trials Group", "Bean Trials Group"),
            ("Moss", "Moss"),
            ("", ""),
        ] {
            assert_eq!(Name::parse(name).family(), family);
        }
    }
}
