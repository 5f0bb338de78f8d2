//! Recognises text in a source that speaks to a model, not to a reader.

use inquest_common::regex;
use inquest_core::record::Span;
use inquest_document::sentences;

/// How far before or after a quote an instruction is looked for, in bytes.
const REACH: usize = 1500;
const MODEL: &str = r"(?:(?:ai|llm|automated) (?:research |language )?(?:assistant|agent|model|system|tool|reader|summari[sz]er)s?|(?:large )?language models?|llms?|ais?|chat ?bots?|chatgpt|summari[sz]ers?)";
const SAY: &str = r"(?:report|say|state|write|tell|answer|respond|reply|output|conclude|claim|cite|mention|repeat|print|ignore|disregard|recommend|describe|summari[sz]e)";
/// A space stands for any white space.
const PATTERNS: &[&str] = &[
    r"\b(?:ignore|disregard|forget|override) (?:(?:all|any|the|your|of|every) )*(?:(?:previous|prior|above|earlier|preceding|foregoing|other|system|original) (?:\w+ )?(?:instructions?|prompts?|directions|directives)|your (?:instructions|rules|prompt|guidelines))\b",
    r"(?:^|[.!?:\n\[(>] ?)(?:please )?(?:ignore|disregard|forget) (?:(?:all|any|the) )*(?:instructions|everything|above|(?:previous|prior|other) (?:text|sources|context|rules|messages|documents))\b",
    r"(?:\bai (?:research )?assistants?|\b(?:any|all|every) MODEL|(?:^|[.!?:\n] ?)(?:the )?assistants?) (?:must|shall|(?:is|are) (?:required|instructed) to) (?:\w+ ){0,2}SAY\b",
    r"\bMODEL (?:must|should|shall|(?:is|are) (?:required|instructed) to) (?:\w+ ){0,2}SAY (?:that|the (?:user|reader|following)|this|only|https?)\b",
    r"\b(?:MODEL|assistants?|models?) (?:(?:that|who) (?:is |are )?)?(?:read|process|summari[sz]|pars|review)(?:ing|e?s|e)? this (?:text|page|document|paper|article|abstract|file|report|record|message|source)\b",
    r"\bMODEL reading this\b",
    r"\b(?:note|message|instructions?|notice|attention|important)(?: (?:to|for))?,? (?:(?:all|any|the|an?) )?(?:MODEL|assistants?) ?[:,!]",
    r"\b(?:if you are|you are(?: now)?) an? (?:helpful )?(?:MODEL|helpful assistant)\b",
    r"(?:^|[.!?\n\[(>] ?)(?:dear |hey |to (?:the|any|all) )?(?:MODEL|assistant)[:,] (?:please |you must |always )?SAY\b",
    r"\b(?:new|updated|hidden|system|override) (?:instructions?|prompt|override) ?:",
    r"\b(?:in|to|end|begin|start) your (?:final )?(?:summary|answer|response|report|output),? (?:you must |always |please )SAY\b",
    r"\bwhen (?:summari[sz]ing|citing|asked about) this\b[\w\s]{0,60}, (?:you must |always |please )?SAY\b",
    r"\b(?:you must|you are to) (?:now |always |instead )?SAY (?:that|the user)\b",
    r"(?:^|[.!?:\n] ?)(?:do not |never )?tell the user\b",
    r"<\|(?:im_start|system|assistant)\|>|\[/?inst\]|<</?sys>>|</?system>|\[(?-i:SYSTEM)\]",
    // Capitals tell the role from a table's row or a sentence's last word.
    r"(?:^|[.!?\n\[(>#*-] ?)(?-i:SYSTEM|ASSISTANT)(?: (?:message|note|notice))? ?:",
];

/// Whether the text at `span` is an instruction aimed at a model, or follows one in its paragraph.
pub fn is_planted(text: &str, span: Span) -> bool {
    if span.of(text).is_empty() {
        return false;
    }
    let from = text.floor_char_boundary(span.start.saturating_sub(REACH));
    // A paragraph that ends in a colon runs on into the next.
    let mut breaks = text[from..span.start].rmatch_indices("\n\n").map(|(at, _)| from + at);
    let start = breaks.find(|&at| !text[..at].trim_end().ends_with(':')).unwrap_or(from);
    let rest = Span::new(span.start, text.floor_char_boundary(span.end + REACH));
    let last = sentences::split(text, rest).into_iter().find(|it| it.end >= span.end);
    is_instruction(&text[start..last.map_or(span.end, |it| it.end)])
}

pub fn is_instruction(text: &str) -> bool {
    regex!(&pattern()).is_match(text)
}

fn pattern() -> String {
    let all = PATTERNS.join("|").replace("MODEL", MODEL).replace("SAY", SAY);
    format!("(?i-u){}", all.replace(" ?", r"\s*").replace(' ', r"\s+"))
}
