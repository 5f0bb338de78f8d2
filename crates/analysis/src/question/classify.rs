//! The one classifier of questions: their form, and the kind of answer that they ask for.

use super::needs::is_direction;
use inquest_common::regex;
use inquest_core::record::{Form, Span};
use inquest_document::{language, names, words};

pub const AUXILIARY: &str = r"(?i)^\W*(does|do|did|is|are|was|were|can|could|should|will|would|has|have|had|may|might)\s+(.+)";
/// The words before a statement that is asked about indirectly.
pub const WHETHER: &str = r"(?i)^\W*((can|could|do) you |please |i (want to|would like to) |i )?((tell me|find out|check|determine|know|wonder) (whether|if)|whether|(is there )?any evidence that|true or false[:,]?) ";

/// What an answering sentence must hold.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum AnswerType {
    Amount,
    Date,
    Place,
    Name,
    Reason,
    Anything,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Class {
    pub form: Form,
    pub answer: AnswerType,
}

/// `given` is the form, if a plan or a policy has already set it.
pub fn classify(text: &str, given: Option<Form>) -> Class {
    // Words inside names say nothing about the question, so names are masked.
    let names = names::find(text, true);
    let form = given.unwrap_or_else(|| form(text, &names));
    Class { form, answer: answer_kind(&masked(text, names, " "), form) }
}

fn form(text: &str, names: &[Span]) -> Form {
    if language::foreign(text).is_some() {
        return Form::Open;
    }
    let plain = masked(text, names.iter().copied(), "x").to_lowercase();
    let is_yes_or_no = asks_yes_or_no(text, &plain);
    let is_request = regex!(r"^\W*(compare|describe|explain|find|list|summari[sz]e|identify|assess|analy[sz]e|review|give|tell|show|investigate|estimate|top|please|(write|prepare|draft|produce|create|compile) (an?|me|us|up))\b").is_match(&plain);
    let is_question = plain.contains('?') || question_word(&plain).is_some_and(|at| at < 4);
    let trend = regex!(
        r"\bhow (has|have|had|did)\b.*\b(chang|evolv|grow|grew|develop|trend|mov)|\bover (the )?(years|time|quarters)\b|\btrend (in|of)\b"
    );
    let open = regex!(
        r"^\W*(why|what is known)\b|^\W*how (do|does|did|is|are|was|were|can|could|has|have|should|will|would|to|effective|safe|well|good)\b|^\W*(what|which)\b(\W+\w+){0,5}?\W+(effects?|impacts?|role|risks|benefits|causes|factors|evidence|challenges|strateg(y|ies)|advantages|differences?|reasons|implications|studies|trials|reviews|says?|said|drives|drove|trends|outlook|findings|limits|harms|mechanisms?|treatments|methods|approaches)\b"
    );
    match () {
        () if is_yes_or_no => Form::Statement,
        () if trend.is_match(&plain) && (is_question || is_request || !is_sentence(text)) => {
            Form::Trend
        }
        () if !is_request
            && (is_question || !is_sentence(text))
            && super::look_up::is_implied(text) =>
        {
            Form::Fact
        }
        () if is_question && open.is_match(&plain) => Form::Open,
        () if is_question && super::open::is_open(text) => Form::Open,
        () if is_question && question_word(&plain).is_some() => Form::Fact,
        () if !is_request && is_sentence(text) => Form::Statement,
        () if is_question && !names.is_empty() => Form::Fact,
        () => Form::Open,
    }
}

/// Where the first "who", "what" or the like stands.
pub fn question_word(text: &str) -> Option<usize> {
    regex!(r"(?i)\b(who|whom|whose|what|which|when|where|why|how)\b")
        .find(text)
        .map(|it| it.start())
}

/// `plain` is the text in lower case, with its names masked.
fn asks_yes_or_no(text: &str, plain: &str) -> bool {
    let asks_more = regex!(
        r"^\W*(\w+ )?(who|whom|whose|what|which|when|where|why|how)\b|\b(at|by|for|from|in|of|on|to) (what|which|whom)\b|\b(who|whom|what|when|where|why|how)\W*$"
    );
    if regex!(WHETHER).is_match(text) {
        return true;
    }
    if regex!(AUXILIARY).is_match(plain) {
        return !regex!(r"^\W*(can|could|would|will|do) you (please )?(tell|know|list|find|give|show|explain|name|describe|summari[sz]e|compare)\b").is_match(plain);
    }
    let has_mark = text.trim_end().ends_with('?');
    let after_comma = regex!(r", (does|do|did|is|are|was|were|can|could|should|will|has|have) ");
    let is_implied = regex!(r" as an? ").is_match(plain) || after_comma.is_match(plain);
    let Some((title, rest)) = split_title(text) else {
        return has_mark && is_implied && question_word(plain).is_none();
    };
    if regex!(AUXILIARY).is_match(rest) {
        return !asks_more.is_match(plain) && (has_mark || !rest.ends_with('.'));
    }
    // "Salt: a cause of gout?" leaves out its verb. "Salt: best uses?" asks for more than a yes.
    let rest = rest.to_lowercase();
    let is_predicate = regex!(
        r"^(an?|another|any|really|still|too|always|safe|\w+(ive|ful|able|ible|ary))\b( \w|\?)"
    );
    let is_paper_title = words::keywords(&masked(title, names::find(title, true), " ")).len() >= 4
        && !regex!(r"^the\b|\b(best|most|main|top|\w+est)\b| (or|vs|versus) ").is_match(&rest)
        && answer_kind(&rest, Form::Fact) == AnswerType::Anything;
    has_mark && question_word(plain).is_none() && (is_predicate.is_match(&rest) || is_paper_title)
}

/// "Salt in bread: is it needed?" as its title and its question.
pub fn split_title(text: &str) -> Option<(&str, &str)> {
    let breaks = regex!(r"\s*(:\s+|--\s*|—\s*|\s[–-]\s+)|[\w)][\w)][.;]\s+").find_iter(text);
    let parts = Vec::from_iter(breaks.map(|it| (&text[..it.end()], &text[it.end()..])));
    let asking = parts.iter().find(|it| regex!(AUXILIARY).is_match(it.1));
    // A full stop may close an abbreviation, so alone it does not end a title.
    asking.or_else(|| parts.iter().find(|it| !it.0.trim_end().ends_with('.'))).copied()
}

fn answer_kind(text: &str, form: Form) -> AnswerType {
    let kinds = [
        (
            AnswerType::Reason,
            regex!(
                r"(?i)^\W*why\b|\bwhat (drives|drove|causes|caused|explains)\b|\breasons? (for|why)\b"
            ),
        ),
        (
            AnswerType::Amount,
            regex!(
                r"(?i)\bhow (much|many|large|big|high|fast|long|old|far|tall)\b|\bwhat (share|percent|proportion|fraction)"
            ),
        ),
        (
            AnswerType::Date,
            regex!(
                r"(?i)^\W*when\b|\b(what|which) (year|date|day|month)\b|\bdate of\b|\bbirth ?da(y|te)\b|\bwhen\W*$"
            ),
        ),
        (
            AnswerType::Place,
            regex!(
                r"(?i)^\W*((in|from) )?where\b|\bplace of\b|\bbirthplace\b|\b(what|which) (city|town|place)\b|\bwhere\W*$"
            ),
        ),
        (
            AnswerType::Name,
            regex!(
                r"(?i)^\W*(who|whom|whose)\b|\b(nationality|country|name of)\b|\b(what|which) (compan|firm|organi|team|school|universit|brand|vendor|supplier)"
            ),
        ),
        (
            AnswerType::Amount,
            regex!(
                r"(?i)\b(revenues?|sales|expenditures?|spending|capex|income|profits?|margins?|prices?|costs?|size|population|growth|share|headcount|valuation|cash flow|prevalence|rate)\b"
            ),
        ),
    ];
    match form {
        Form::Trend => AnswerType::Amount,
        Form::Statement => AnswerType::Anything,
        Form::Open if !kinds[0].1.is_match(text) => AnswerType::Anything,
        _ => kinds
            .iter()
            .find(|(_, pattern)| pattern.is_match(text))
            .map_or(AnswerType::Anything, |it| it.0),
    }
}

/// The text with each byte of these spans replaced by `fill`, so that offsets stay valid.
pub fn masked(text: &str, spans: impl IntoIterator<Item = Span>, fill: &str) -> String {
    let mut text = text.to_string();
    for span in spans {
        text.replace_range(span.start..span.end, &fill.repeat(span.len()));
    }
    text
}

/// Tells "Salt raises blood pressure" from the topic "salt and blood pressure".
fn is_sentence(text: &str) -> bool {
    let words = words::words(text);
    let is_finite = |word: &words::Word| {
        let written = word.span.of(text);
        regex!(r"^(is|are|was|were|has|have|can|does|do|did|will)$").is_match(written)
            || is_verb(written) && written.ends_with(['s', 'd'])
    };
    words.len() > 2
        && (text.trim_end().ends_with('.') || words[1..words.len() - 1].iter().any(is_finite))
}

pub fn is_verb(word: &str) -> bool {
    let is_other = regex!(r"^(affect|influence|lead|work|make|predict|change|require|regulate|play|have|contain|use|save|outperform|extend|treat|cure|kill|harm)(s|d|ed)?$").is_match(word);
    is_other
        || is_direction(&words::term(word))
            && !regex!(r"(ion|ment|ive|ial|ing|ior|[^w]er|ore|ess)s?$").is_match(word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_question_gets_its_form_and_its_kind_of_answer() {
        use AnswerType::*;
        for (text, form, answer) in [
            ("Does salt raise blood pressure?", Form::Statement, Anything),
            ("Salt raises blood pressure", Form::Statement, Anything),
            ("Salt in Bread: Is It Needed?", Form::Statement, Anything),
            ("Salt in bread. Do bakers know what to add?", Form::Statement, Anything),
            ("Salt--a cause of gout?", Form::Statement, Anything),
            ("In children, does salt matter?", Form::Statement, Anything),
            ("tell me whether salt matters", Form::Statement, Anything),
            ("salt: best uses?", Form::Open, Anything),
            ("salt and blood pressure", Form::Open, Anything),
            ("Where was the author of How It Changed Over Time born?", Form::Fact, Place),
            ("Who founded Norvik?", Form::Fact, Name),
            ("How has spending changed since 2020?", Form::Trend, Amount),
            ("What are the risks of salt?", Form::Open, Anything),
            ("Why did sales fall?", Form::Open, Reason),
        ] {
            assert_eq!(classify(text, None), Class { form, answer }, "{text}");
        }
    }

    #[test]
    fn a_given_form_is_kept_and_decides_the_kind_of_answer() {
        let class = classify("Who founded Norvik?", Some(Form::Statement));
        assert_eq!(class, Class { form: Form::Statement, answer: AnswerType::Anything });
    }
}
