//! Finds the parts of a request: numbered items, or several questions.

use inquest_common::regex;
use inquest_common::text::one_line;
use inquest_core::record::Span;
use inquest_document::sentences;
use inquest_document::words::{self, capital};

const QUESTION_WORDS: &str = "who|whom|whose|what|which|when|where|why|how";
const AUXILIARIES: &str =
    "is|are|was|were|do|does|did|can|could|has|have|had|will|would|should|may|might|must";

/// What stands before the parts, and the parts.
pub fn find(question: &str) -> (String, Vec<String>) {
    let markers = markers(question);
    if markers.len() > 1 {
        return listed(question, &markers);
    }
    let (told, asked) = questions(question);
    if asked.len() > 1 {
        return (told.join(" "), asked);
    }
    (String::new(), clauses(question))
}

fn tidy(text: &str) -> String {
    one_line(regex!(r"[;,:]?\s*(\band)?\s*$").replace(text, "").as_ref())
}

/// The labels of a list's items.
fn markers(question: &str) -> Vec<Span> {
    let marker = regex!(
        r"(?m)(?:^|\s)\(?(?:(?<label>[0-9]{1,3}|[ivxl]{2,7}|[a-zA-Z])[.)]|Q(?<numbered>[0-9]{1,3})[.):])\s|^\s*[-*•–+]\s"
    );
    let mut markers = Vec::new();
    let (mut number, mut letter, mut numeral) = (0, 0, 0);
    for found in marker.captures_iter(question) {
        let whole = found.get_match();
        let before = &question[..whole.end() - whole.as_str().trim_start().len()];
        let before = before.trim_end_matches([' ', '\t']);
        let opens_line = before.is_empty() || before.ends_with('\n');
        // Within a line labels must count up from one, so that "type 2) …" is none.
        let is_marker = match found.name("label").or(found.name("numbered")).map(|it| it.as_str()) {
            None => true,
            Some(label) => match label.parse::<usize>() {
                Ok(value) => {
                    let follows_question = number > 0 && before.ends_with('?');
                    let fits = value == number + 1 || opens_line || follows_question;
                    number = if fits { value } else { number };
                    fits
                }
                Err(_) if label == roman(numeral + 1) && letter != 8 => {
                    numeral += 1;
                    true
                }
                Err(_) => {
                    // A capital within a line may be an initial, or "vitamin A."
                    let may_be = opens_line
                        || label.starts_with(char::is_lowercase)
                        || whole.as_str().contains(')') && before.ends_with([':', ';', '?', ',']);
                    let place = label.to_lowercase().bytes().map(usize::from).eq([97 + letter]);
                    letter += usize::from(may_be && place);
                    may_be && place
                }
            },
        };
        markers.extend(is_marker.then(|| Span::new(whole.start(), whole.end())));
    }
    markers
}

fn roman(number: usize) -> String {
    let tens = ["", "x", "xx", "xxx", "xl", "l"].get(number / 10).unwrap_or(&"?");
    tens.to_string() + ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"][number % 10]
}

/// A list's items, and any questions after it.
fn listed(question: &str, markers: &[Span]) -> (String, Vec<String>) {
    let ends = markers.iter().skip(1).map(|marker| marker.start).chain([question.len()]);
    let items = markers.iter().zip(ends).map(|(marker, end)| &question[marker.end..end]);
    let mut parts = Vec::new();
    for (at, item) in (1..).zip(items) {
        // Questions may follow the list, after a blank line.
        let split = item.split_once("\n\n").filter(|_| at == markers.len());
        let split = split.map(|(item, after)| (item, questions(after).1));
        let (item, after) = split.filter(|it| !it.1.is_empty()).unwrap_or((item, Vec::new()));
        parts.push(tidy(item));
        parts.extend(after);
    }
    parts.retain(|part| part.ends_with('?') || !words::keywords(part).is_empty());
    (tidy(&question[..markers[0].start]), parts)
}

/// The sentences that ask nothing, and those that ask.
fn questions(text: &str) -> (Vec<String>, Vec<String>) {
    let opener = regex!(&format!(
        r"(?i)^(?:and |also,? )?(?:(?:in|at|by|for|from|on|to|of|with|since|under|over) (?:{QUESTION_WORDS})|{QUESTION_WORDS}|{AUXILIARIES})\b"
    ));
    let inner = regex!(&format!(r"(?i)[,:] (?:{QUESTION_WORDS}|{AUXILIARIES})\b"));
    // A sentence may start in lower case, and a line of its own needs no question mark.
    let next = regex!(&format!(
        r"(\?)\s+(?i:{QUESTION_WORDS}|{AUXILIARIES})\b|(\n)[ \t]*(?:Wh(?:o|at|ich|en|ere|y)|How|Is|Are|Do|Does|Did)\b"
    ));
    let cuts = next.captures_iter(text).filter_map(|it| Some(it.get(1).or(it.get(2))?.end()));
    let cuts = Vec::from_iter([0].into_iter().chain(cuts).chain([text.len()]));
    let pieces = cuts.windows(2).map(|pair| &text[pair[0]..pair[1]]);
    let all =
        pieces.flat_map(|it| sentences::all(it).into_iter().map(move |span| one_line(span.of(it))));
    let all = Vec::from_iter(all);
    let is_question = |it: &String| match it.chars().last() {
        Some('?') => opener.is_match(it) || inner.is_match(it),
        Some(last) => last.is_alphanumeric() && text.contains('\n') && opener.is_match(it),
        None => false,
    };
    let are_several = all.iter().filter(|it| is_question(it)).count() > 1;
    let order = regex!(r"^(?:List|Name|Describe|Compare|Identify|Estimate|Explain)\b");
    let about_the_answer =
        regex!(r"(?i)\b(?:your?|answers?|sources?|reasoning|them|each|briefly)\b");
    let (mut told, mut asked) = (Vec::new(), Vec::new());
    for sentence in all {
        // Among questions, "And in 2020?" and "List its suppliers." ask too.
        let is_instruction = order.is_match(&sentence)
            && !about_the_answer.is_match(&sentence)
            && !words::keywords(&sentence).is_empty();
        let asks = is_question(&sentence)
            || are_several && (sentence.ends_with('?') || is_instruction && !asked.is_empty());
        if asks { asked.push(sentence) } else { told.push(sentence) }
    }
    (told, asked)
}

/// Questions joined in one sentence: "Who makes it, where is it sold, and why?"
fn clauses(question: &str) -> Vec<String> {
    let opens = regex!(r"^(?i:who|what|which|when|where|why|how|is|are|do|does|did)\b");
    let closing = regex!(r"(?s)^.{12,}, and (?:why|how|what|who|when|where)\b");
    let joint = regex!(&format!(
        r"(?:; (?:and )?|, and )({QUESTION_WORDS})\b|, ((?:why|how|what|when|where) (?:{AUXILIARIES}|much|many))\b"
    ));
    let semicolon = regex!(&format!(r"; (?:and )?(?:{QUESTION_WORDS})\b"));
    if !opens.is_match(question) || !closing.is_match(question) && !semicolon.is_match(question) {
        return Vec::new();
    }
    let (mut parts, mut start) = (Vec::new(), 0);
    for found in joint.captures_iter(question) {
        let Some(word) = found.get(1).or(found.get(2)) else { continue };
        // ", and which" more often goes on describing a thing.
        if word.as_str() != "which" || found[0].starts_with(';') {
            parts.push(capital(&format!("{}?", tidy(&question[start..found.get_match().start()]))));
            start = word.start();
        }
    }
    parts.push(capital(&tidy(&question[start..])));
    parts
}
