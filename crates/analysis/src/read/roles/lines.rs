//! A text's sentences, with what their form, section and label say of them.

use super::model::Wording;
use super::{Role, SCHOLARLY, labels};
use crate::question::is_direction;
use inquest_common::regex;
use inquest_core::record::{Document, Span};
use inquest_document::structure::SectionRole;
use inquest_document::words;

/// A shorter title has too few words for the model to go on.
const SHORTEST_NAME: usize = 7;

pub struct Line {
    pub span: Span,
    pub section: SectionRole,
    /// The role of a heading, a fragment or a question.
    pub form: Option<Role>,
    /// The roles that its label or heading allows. Empty if it has neither.
    pub allowed: Vec<Role>,
    pub is_spoken: bool,
    pub is_row: bool,
}

pub fn of(document: &Document, spans: Vec<Span>) -> Vec<Line> {
    let text = &document.text;
    let bare = |span: Span| {
        let bullet = regex!(r"^[-*•+>]\s+").find(span.of(text)).map_or(0, |it| it.len());
        let span = Span::new(span.start + bullet, span.end);
        (span, labels::opening(span.of(text)))
    };
    let spans = Vec::from_iter(spans.into_iter().flat_map(|it| cut_at_labels(it, text)).map(bare));
    let named = || spans.iter().flat_map(|it| &it.1).flat_map(|it| &it.roles);
    // Alone, "Design:" or "Population:" is as likely to be of a bridge or a town.
    let has_labels = named().any(|role| *role != Role::Method);
    let last = spans.iter().rposition(|it| it.1.is_some());
    let (mut lines, mut labelled, mut heading) = (Vec::new(), Vec::new(), None);
    for (at, (mut span, label)) in spans.into_iter().enumerate() {
        let place = document.place(span.start);
        if heading != place.heading {
            (heading, labelled) = (place.heading.clone(), Vec::new());
        }
        if let Some(label) = label {
            let is_named = !label.roles.is_empty();
            let is_shouted = !span.of(text)[..label.length].contains(char::is_lowercase);
            span.start += if has_labels || is_shouted || !is_named { label.length } else { 0 };
            labelled = if has_labels { label.roles } else { Vec::new() };
        }
        let section = document.structure.section_at(span.start).filter(|it| !it.is_labelled(text));
        let mut allowed = heading.as_deref().map(labels::named).unwrap_or_default();
        // Elsewhere the outline has read the heading, and knows what it stands under.
        if section.is_some_and(|it| it.role != SectionRole::Abstract) {
            allowed.retain(|role| *role == Role::Outlook);
        }
        if !labelled.is_empty() {
            allowed.clone_from(&labelled);
        }
        let sentence = span.of(text);
        if sentence.is_empty() {
            continue;
        }
        // Some abstracts label only their opening.
        if last.is_some_and(|last| at >= last) && labelled.iter().all(|it| it.leads_up()) {
            labelled.clear();
        }
        let is_heading = sentence.starts_with('#')
            || Some(sentence) == heading.as_deref()
            || sentence == document.meta.title
                && (text.len() > sentence.len() || names_only_a_topic(sentence));
        let asks = sentence.trim_end_matches(['"', '”', ')']).ends_with(['?', '？']);
        let form = match () {
            () if is_heading || is_fragment(sentence) => Some(Role::Other),
            () if place.in_question || asks => Some(Role::Question),
            () => allowed.iter().copied().find(|it| matches!(it, Role::Other | Role::Outlook)),
        };
        lines.push(Line {
            span,
            section: section.map(|it| it.role).unwrap_or_default(),
            form,
            allowed,
            is_spoken: place.speaker.is_some(),
            is_row: document.structure.row_at(span.start).is_some(),
        });
    }
    lines
}

/// Ovid's exports join an abstract's sections with commas, as in "were followed., RESULTS: Rates".
fn cut_at_labels(mut rest: Span, text: &str) -> Vec<Span> {
    let mut spans = Vec::new();
    while let Some(joint) = regex!(r"\., [A-Z][A-Z ,&/'()]{2,60}: ").find(rest.of(text)) {
        spans.push(Span::new(rest.start, rest.start + joint.start() + 1));
        rest.start += joint.start() + "., ".len();
    }
    spans.push(rest);
    spans
}

/// A record may be its title alone. A headline then states something, and a study's name does not.
fn names_only_a_topic(title: &str) -> bool {
    let study = regex!(
        r"(?i)^(an? |the )?([\w-]+,? ){0,4}(review|study|trial|analysis|comparison|survey|evaluation|efficacy|effects?|role) (of|on|in)\b"
    );
    let verb = regex!(
        r"(?i)\b(is|are|was|were|has|have|does|did|can|may|shows?|finds?|found|says?|reveals?|suggests?|confirms?|puts?)\b"
    );
    let is_change = |word: &str| word.ends_with(['s', 'd']) && is_direction(&words::term(word));
    let is_scholarly = Wording::of(title).chance(&[Role::Statement]) < 1.0 - SCHOLARLY
        && title.split(' ').count() >= SHORTEST_NAME
        && !title.split(' ').any(is_change);
    (study.is_match(title) || is_scholarly) && !verb.is_match(title)
}

fn is_fragment(sentence: &str) -> bool {
    let words = words::spans(sentence).count();
    sentence.starts_with('©') || words < 3 || words < 6 && !sentence.contains(['.', '。', ':', '!'])
}
