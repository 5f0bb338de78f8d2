//! What a sentence does in its document. Only a finding or a statement can be evidence:
//! an aim or a background sentence often reads like the very answer that is sought.

use inquest_common::{pattern, regex};
use inquest_core::record::{Document, Span};
use inquest_document::structure::SectionRole;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Conclusion,
    Result,
    /// A plain assertion, outside any study's structure.
    Statement,
    /// What someone expects or plans.
    Outlook,
    Background,
    Aim,
    Method,
    Question,
    /// A heading, a funding note, a fragment.
    Other,
}

impl Role {
    pub fn asserts(self) -> bool {
        matches!(self, Self::Conclusion | Self::Result | Self::Statement)
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Sentence {
    /// Without a section label, a speaker's name or a bullet before it.
    pub span: Span,
    pub role: Role,
}

pub fn sentences(document: &Document, passage: Span) -> Vec<Sentence> {
    let text = &document.text;
    let place = document.place(passage.start);
    // "Participants" under "Results" gives results.
    let outer = document.structure.section_at(passage.start).filter(|it| it.path.len() > 1);
    let inherited = outer.and_then(|it| match it.role {
        SectionRole::Results => Some(Role::Result),
        SectionRole::Conclusion => Some(Role::Conclusion),
        _ => None,
    });
    let mut section = inherited.or_else(|| place.heading.as_deref().and_then(heading_role));
    let mut has_sections = section.is_some();
    let is_whole = passage.len() == text.len() || place.heading.as_deref() == Some("Abstract");
    let mut found = Vec::new();
    for mut span in document.sentences(passage) {
        let place = document.place(span.start);
        span.start += regex!(r"^[-*•+>]\s+").find(span.of(text)).map_or(0, |bullet| bullet.len());
        if let Some((role, length)) = label(span.of(text)) {
            section = role.or(section);
            has_sections |= role.is_some();
            span.start += length;
        }
        let sentence = span.of(text);
        let is_heading = sentence.starts_with('#')
            || Some(sentence) == place.heading.as_deref()
            || sentence == document.meta.title
                && (text.len() > sentence.len() || names_only_a_topic(sentence));
        let role = match () {
            () if is_heading || is_fragment(sentence) => Role::Other,
            () if place.in_question
                || sentence.trim_end_matches(['"', '”', ')']).ends_with(['?', '？']) =>
            {
                Role::Question
            }
            () => by_wording(sentence, section, place.speaker.is_some()),
        };
        if !sentence.is_empty() {
            found.push(Sentence { span, role });
        }
    }
    if !has_sections && place.speaker.is_none() && is_whole {
        by_position(&mut found, text);
    }
    found
}

/// A record may be its title alone. A headline then states something, and a study's name does not.
fn names_only_a_topic(title: &str) -> bool {
    let study = regex!(
        r"(?i)^(an? |the )?([\w-]+,? ){0,4}(review|study|trial|analysis|comparison|survey|evaluation|efficacy|effects?|role) (of|on|in)\b"
    );
    let verb = regex!(
        r"(?i)\b(is|are|was|were|has|have|does|did|can|may|shows?|finds?|found|says?|reveals?|suggests?|confirms?|puts?)\b"
    );
    study.is_match(title) && !verb.is_match(title)
}

fn is_fragment(sentence: &str) -> bool {
    let words = inquest_document::words::spans(sentence).count();
    words < 3 || words < 6 && !sentence.contains(['.', '。', ':', '!'])
}

/// A label that opens a sentence: its role if it names a section, and its length.
fn label(sentence: &str) -> Option<(Option<Role>, usize)> {
    let with_colon = regex!(r"^(?:\*\*)?([A-Z][A-Za-z ,&/.'’-]{2,60})(?::\*\*|\*\*:|:)(?:\s+|$)")
        .captures(sentence);
    if let Some(found) = with_colon {
        let is_speaker = regex!(r"^[A-Z][A-Z .'’-]+(,|$)").is_match(&found[1]);
        let role = heading_role(&found[1]);
        if role.is_some() || is_speaker {
            return Some((role, found[0].len()));
        }
    }
    // Capitals without a colon: take only words that sections are named with.
    let shouted = regex!(
        r"^(?:(?:BACKGROUND|CONTEXT|IMPORTANCE|INTRODUCTION|RATIONALE|MOTIVATION|OBJECTIVES?|AIMS?|PURPOSE|GOALS?|HYPOTHESIS|METHODS?|METHODOLOGY|MATERIALS?|DESIGN|SETTINGS?|PARTICIPANTS|PATIENTS|SUBJECTS|POPULATION|INTERVENTIONS?|EXPOSURES?|MAIN|PRIMARY|PRINCIPAL|KEY|OUTCOMES?|MEASURES?|MEASUREMENTS?|RESULTS?|FINDINGS?|RECENT|CONCLUSIONS?|INTERPRETATION|DISCUSSION|SIGNIFICANCE|RELEVANCE|IMPLICATIONS|SUMMARY|LIMITATIONS?|FUNDING|TRIAL|REGISTRATION|DATA|SOURCES?|STUDY|SELECTION|CRITERIA|EXTRACTION|SYNTHESIS|COLLECTION|ANALYSIS|SEARCH|STRATEGY|RESEARCH|EXPERIMENTAL|CLINICAL|REVIEW|AUTHORS'?|REVIEWERS?'?S?|UNLABELLED|ABSTRACT|AND|OF)[ ,&/\n]+)+"
    );
    let titled = regex!(
        r"^(Background|Objectives?|Aims?|Purpose|Methods?|Results|Findings|Conclusions?|Interpretation)[:\s]*[A-Z]"
    );
    let length = match titled.captures(sentence) {
        Some(found) => found[0].len() - 1,
        None => shouted.find(sentence)?.len(),
    };
    let is_label = sentence.contains(char::is_lowercase) || length == sentence.len();
    is_label.then(|| (section_role(&sentence[..length]), length))
}

/// The role of a heading that is no more than a section's name.
fn heading_role(heading: &str) -> Option<Role> {
    let name = heading.trim_start_matches(|c: char| !c.is_alphabetic());
    let is_short = name.split_whitespace().count() <= 4 && !name.to_lowercase().contains("quarter");
    is_short.then(|| section_role(name))?
}

fn section_role(label: &str) -> Option<Role> {
    let label = label.to_lowercase();
    let sections = [
        (
            Role::Conclusion,
            regex!(r"\b(conclusions?|interpretation|discussion|significance|implications)\b"),
        ),
        (Role::Outlook, regex!(r"\b(outlook|guidance)$")),
        (Role::Result, regex!(r"\b(results?|findings?|data synthesis)\b")),
        (
            Role::Other,
            regex!(
                r"^(funding|(clinical )?(trial )?registration|references|bibliography|acknowledge?ments?)\W*$"
            ),
        ),
        (
            Role::Background,
            regex!(
                r"^(background|context|importance|rationale|motivation|introduction|related work)\b"
            ),
        ),
        (Role::Aim, regex!(r"^(study )?(objectives?|aims?|purpose|hypothesis)\b")),
        (
            Role::Method,
            regex!(
                r"\b(methods?|methodology)\b|^(study |research |experimental )?(design|settings?|participants|patients|subjects|interventions?|exposures?|main outcomes?|outcome measures?|measurements|data sources?|selection|data extraction|data collection|search strategy)\b"
            ),
        ),
    ];
    sections.iter().find(|(_, pattern)| pattern.is_match(&label)).map(|(role, _)| *role)
}

fn by_wording(sentence: &str, section: Option<Role>, is_spoken: bool) -> Role {
    let lower = sentence.to_lowercase();
    let aim = pattern!(
        r"^to (determine|assess|evaluate|investigate|examine|compare|test|study|estimate|identify|describe|review)\b|\b(aims?|objectives?|purpose|goal) of (this|the|our)\b|\bour (aim|objective|goal)\b|\b(we|study|trial|review|paper) (\w+ )?(aim(s|ed)?|sought|set out|hypothesi[sz]ed?|asked|(was|were) (designed|undertaken|conducted))\b|\b(determine|test|assess|examine|investigate|evaluate|explore)\w* (whether|if)\b|\b(this|the present) (review|article|paper|chapter) (\w+ )?(summari[sz]es|discusses|describes|reviews|examines|focuses|outlines)\b|\bwe (\w+ )?(review|discuss|summari[sz]e)\b"
    );
    let method = pattern!(
        r"\b(we|study|trial) (\w+ly |therefore |then |also )?(used|conducted|performed|enrolled|recruited|randomi[sz]ed|assigned|measured|analy[sz]ed|examined|investigated|evaluated|assessed|compared|studied|searched|tested)\b|\b(was|were) (randomly )?(randomi[sz]ed|assigned|allocated|enrolled|recruited|searched|pooled)\b|^(subjects|patients|participants) (received|were given) (either|placebo)\b"
    );
    let finds = pattern!(
        r"\b(show(s|ed|n)?|found|find|demonstrate[sd]?|reveal(s|ed)?|report|observed?) that\b|\bwe (\w+ )?(show(ed)?|found|find|demonstrated?|observed?|identif(y|ied)|report)\b"
    );
    let concludes = pattern!(
        r"^(in (conclusion|summary)|thus|therefore|overall|taken together|together|collectively)\b|\bwe conclude|\b(these|our|the) (\w+ )?(results|findings|data|observations|studies) (\w+ )?(suggest|indicate|show|demonstrate|support|reveal|provide|establish|identify)"
    );
    let outlook = pattern!(
        r"\b(we|management|company) (\w+ ){0,3}(expects?|anticipates?|plans? to|intends? to)\b|\b(is|are) (expected|projected|forecast) to\b"
    );
    match section {
        Some(
            role @ (Role::Background | Role::Aim | Role::Method | Role::Outlook | Role::Other),
        ) => role,
        _ if outlook.is_match(&lower)
            || is_spoken && pattern!(r"\b(will|should)\b").is_match(&lower) =>
        {
            Role::Outlook
        }
        _ if is_spoken => Role::Statement,
        _ if pattern!(r"\b(is|are|was|were) defined (as|by)\b").is_match(&lower) => {
            Role::Background
        }
        _ if finds.is_match(&lower) && !concludes.is_match(&lower) => {
            section.unwrap_or(Role::Result)
        }
        // "To test it, we measured…" gives a method.
        _ if lower.starts_with("to ") && method.is_match(&lower) => Role::Method,
        _ if aim.is_match(&lower) => Role::Aim,
        _ if concludes.is_match(&lower) => Role::Conclusion,
        _ if method.is_match(&lower) => Role::Method,
        _ => section.unwrap_or(Role::Statement),
    }
}

/// In an abstract without labels, what comes before the authors' own work is background,
/// and the last sentence concludes.
fn by_position(found: &mut [Sentence], text: &str) {
    let own_work = |sentence: &Sentence| {
        matches!(sentence.role, Role::Aim | Role::Method | Role::Result)
            && pattern!(r"(?i)\b(we|our|here|this (study|trial|paper|work)|present study|patients|participants)\b|^To ").is_match(sentence.span.of(text))
    };
    let Some(first) = found.iter().position(own_work) else { return };
    // A review that ends by saying what it covers has stated its substance before that.
    if !found[first..].iter().any(|sentence| sentence.role.asserts()) {
        return;
    }
    let last = found.len() - 1;
    for (at, sentence) in found.iter_mut().enumerate().filter(|(_, it)| it.role == Role::Statement)
    {
        sentence.role = match at {
            at if at < first => Role::Background,
            at if at == last => Role::Conclusion,
            _ => Role::Result,
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn roles(text: &str) -> Vec<(Role, &str)> {
        let document = Document { text: text.into(), ..Document::default() };
        let found = sentences(&document, Span::new(0, text.len()));
        found.iter().map(|it| (it.role, it.span.of(text).split(' ').next().unwrap())).collect()
    }

    #[test]
    fn labels_name_the_role_and_are_not_quoted() {
        let text = "BACKGROUND Salt raises pressure. METHODS AND RESULTS DNA damage fell by half. Conclusion: Salt is harmless here.";
        assert_eq!(
            roles(text),
            [(Role::Background, "Salt"), (Role::Result, "DNA"), (Role::Conclusion, "Salt")]
        );
    }

    #[test]
    fn a_title_alone_is_a_statement_only_if_it_states_something() {
        for (title, role) in [
            ("A systematic review of the use of salt in mice.", Role::Other),
            ("Effects of salt on the pressure of mice.", Role::Other),
            ("A survey of growers finds that salt harms beans.", Role::Statement),
            ("Norvik raises $20 million for its salt works", Role::Statement),
        ] {
            let mut document = Document { text: title.into(), ..Document::default() };
            document.meta.title = title.into();
            assert_eq!(sentences(&document, Span::new(0, title.len()))[0].role, role, "{title}");
        }
    }

    #[test]
    fn what_was_given_or_pooled_is_method() {
        let text = "Subjects received either placebo or salt. Data from ten trials were pooled.";
        assert_eq!(roles(text), [(Role::Method, "Subjects"), (Role::Method, "Data")]);
    }

    #[test]
    fn an_aim_may_hold_a_list() {
        let text = "To compare salt, sugar, and placebo in mice. Salt harmed them.";
        assert_eq!(roles(text), [(Role::Aim, "To"), (Role::Conclusion, "Salt")]);
    }

    #[test]
    fn without_labels_position_tells() {
        let text = "Salt raises pressure. We tested whether it harms mice. Pressure rose by 3%. Salt harms mice a little.";
        let found: Vec<_> = roles(text).iter().map(|it| it.0).collect();
        assert_eq!(found, [Role::Background, Role::Aim, Role::Result, Role::Conclusion]);
    }
}
