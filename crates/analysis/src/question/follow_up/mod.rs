//! Makes a follow-up a question that stands alone, with words from the question before it.

mod earlier;
mod ellipsis;
mod reference;

use earlier::Earlier;
use inquest_common::regex;
use inquest_common::text::one_line;
use inquest_document::{language, words};

/// Longer texts are requests in their own right.
const MAX_BYTES: usize = 300;

/// What a follow-up may lean on.
pub struct Conversation<'a> {
    /// The question before it, which stands alone.
    pub question: &'a str,
    /// The answer to that, if it was a few words.
    pub answer: Option<&'a str>,
    /// How many passages of the collection have a phrase.
    pub frequency: &'a dyn Fn(&str) -> u64,
}

/// `None` if the text stands alone already.
pub fn resolve(text: &str, conversation: &Conversation) -> Option<String> {
    let text = one_line(text);
    let text = text.trim_end_matches(['?', '.', '!', ' ']);
    if text.len() > MAX_BYTES || language::foreign(text).is_some() {
        return None;
    }
    let earlier = Earlier::new(conversation.question);
    let opener = regex!(
        r"(?i)^(?:(?:and|but|so|ok|okay|also|now|then),? )*(?<about>(?:what|how) about |(?:the )?same (?:for|with) )?"
    )
    .captures(text)?;
    let rest = &text[opener.get_match().end()..];
    let rest = regex!(r"(?i),? (instead|too|as well|then)$").replace(rest, "");
    let is_marked = !opener.get_match().is_empty();
    let resolved = if opener.name("about").is_none() && is_whole(&rest) {
        reference::resolve(&rest, &earlier, conversation.answer)?
    } else if is_marked || ellipsis::is_fragment(&rest, &earlier) {
        ellipsis::resolve(&rest, &earlier, conversation)?
    } else {
        return None;
    };
    Some(format!("{}?", words::capital(&one_line(&resolved))))
}

/// A question or a request with a verb of its own, or one that is only "why" or "when".
fn is_whole(text: &str) -> bool {
    let asks = regex!(
        r"^(?i:(?:in|at|by|for|from|on|to|of|with|since) )?(?:[Ww]h(?:o|om|ose|at|ich|en|ere|y)|[Hh]ow)\b"
    );
    let request =
        regex!(r"(?i)^(compare|describe|explain|list|summari[sz]e|give|tell|show|name)\b");
    asks.is_match(text) || request.is_match(text) || earlier::auxiliary(text).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check(question: &str, answer: Option<&str>, cases: &[(&str, &str)]) {
        let frequency =
            |phrase: &str| 5 * u64::from(["received zinc", "surgery group"].contains(&phrase));
        for (typed, expected) in cases {
            let resolved =
                resolve(typed, &Conversation { question, answer, frequency: &frequency });
            assert_eq!(resolved.as_deref().unwrap_or(""), *expected, "{typed}");
        }
    }

    #[test]
    fn a_figure_is_asked_of_another_year_firm_or_measure() {
        let cases = [
            ("and in 2023?", "What was Norvik's revenue in fiscal 2023?"),
            ("and the year before", "What was Norvik's revenue in fiscal 2023?"),
            ("what about Alder Cable?", "What was Alder Cable's revenue in fiscal 2024?"),
            ("what about net income in 2022", "What was Norvik's net income in fiscal 2022?"),
            ("who is its auditor?", "Who is Norvik's auditor?"),
            ("what was net income?", "What was net income for Norvik in fiscal 2024?"),
            ("Where is Alder based?", ""),
        ];
        check("What was Norvik's revenue in fiscal 2024?", None, &cases);
    }

    #[test]
    fn a_comparison_is_kept() {
        let cases = [
            (
                "what about recurrence rates?",
                "How do splints compare with rest for recurrence rates in wrist pain?",
            ),
            ("what about surgery?", "Does surgery beat rest for wrist pain?"),
            ("and in children?", "Do splints beat rest for wrist pain in children?"),
            ("are they safe?", "Are splints safe for wrist pain?"),
            ("what are the side effects", "What are the side effects of splints for wrist pain?"),
            ("who funded it?", "Who funded the study of splints for wrist pain?"),
            ("Does exercise prevent falls?", ""),
            ("Is it true that owls hunt mice?", ""),
        ];
        check("do splints beat rest for wrist pain?", None, &cases);
    }

    #[test]
    fn a_treatment_an_outcome_or_a_group_is_exchanged() {
        let cases = [
            ("what about zinc?", "Does zinc prevent colds in children?"),
            ("what about fever?", "How does vitamin C affect fever in children?"),
            ("what about adults?", "Does vitamin C prevent colds in adults?"),
        ];
        check("Does vitamin C prevent colds in children?", None, &cases);
    }

    #[test]
    fn a_person_may_be_the_last_answer() {
        let cases = [
            ("where was she born?", "Where was Ada Holt born?"),
            ("when?", "When was Norvik founded?"),
        ];
        check("Who founded Norvik?", Some("Ada Holt"), &cases);
    }
}
