//! Tells what kind of question a text is, and turns a yes-or-no question into a statement.

use super::split::capital;
use crate::question::masked;
use inquest_common::regex;
use inquest_core::record::Form;
use inquest_document::lexicon::LEXICON;
use inquest_document::{language, names, words};

const AUXILIARY: &str = r"(?i)^\W*(does|do|did|is|are|was|were|can|could|should|will|would|has|have|had|may|might)\s+(.+)";

pub fn of(text: &str) -> Form {
    if language::foreign(text).is_some() {
        return Form::Open;
    }
    // Capitals mark names, in which these words mean nothing.
    let names = names::find(text, true);
    let plain = masked(text, names.iter().copied(), "x").to_lowercase();
    let asks = regex!(r"\b(who|whom|whose|what|which|when|where|why|how)\b");
    let is_yes_or_no = regex!(AUXILIARY).is_match(&plain);
    let is_request = regex!(r"^\W*(compare|describe|explain|find|list|summari[sz]e|identify|assess|analy[sz]e|review|give|tell|show|investigate|estimate|top)\b").is_match(&plain);
    let is_question = plain.contains('?') || asks.find(&plain).is_some_and(|word| word.start() < 4);
    let trend = regex!(
        r"\bhow (has|have|had|did)\b.*\b(chang|evolv|grow|grew|develop|trend|mov)|\bover (the )?(years|time|quarters)\b|\btrend (in|of)\b"
    );
    let open = regex!(
        r"^\W*why\b|^\W*how (do|does|did|is|are|was|were|can|could|has|have|should|will|would|to|effective|safe|well|good)\b|\b(what|which)\b.*\b(effects?|impacts?|role|risks|benefits|causes|factors|evidence|is known|challenges|strateg(y|ies)|advantages|differences?|reasons|implications|studies|trials|reviews|says?|said|drives|drove|trends|outlook|findings|limits|harms|mechanisms?|treatments|methods|approaches)\b"
    );
    match () {
        () if is_yes_or_no => Form::Statement,
        () if trend.is_match(&plain) && (is_question || is_request || !is_sentence(text)) => {
            Form::Trend
        }
        () if is_question && open.is_match(&plain) => Form::Open,
        () if is_question && asks.is_match(&plain) => Form::Fact,
        () if !is_request && is_sentence(text) => Form::Statement,
        () if is_question && !names.is_empty() => Form::Fact,
        () => Form::Open,
    }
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

fn is_verb(word: &str) -> bool {
    let term = words::term(word);
    let lists = [&LEXICON.up, &LEXICON.down, &LEXICON.better];
    let is_other = regex!(r"^(affect|influence|lead|work|make|predict|change|require|regulate|play|have|contain|use|save|outperform|extend|treat|cure|kill|harm)(s|d|ed)?$").is_match(word);
    is_other
        || lists.iter().any(|list| list.contains(&term))
            && !regex!(r"(ion|ment|ive|ial|ing|ior|[^w]er|ore|ess)s?$").is_match(word)
}

/// "Does salt raise blood pressure?" as "Salt raises blood pressure."
pub fn statement(question: &str) -> String {
    let question = question.trim().trim_end_matches(['?', '.', ' ']);
    let question = regex!(r"(?i)^is it (true|the case|correct) that ").replace(question, "");
    let Some(parts) = regex!(AUXILIARY).captures(&question) else { return format!("{question}.") };
    let auxiliary = parts[1].to_lowercase();
    let mut words: Vec<String> = parts[2].split_whitespace().map(String::from).collect();
    let is_do = matches!(auxiliary.as_str(), "do" | "does" | "did");
    let is_be = matches!(auxiliary.as_str(), "is" | "are" | "was" | "were");
    let predicate = regex!(
        r"^(an?|the|more|less|better|worse|safe|safer|good|bad|both|still|really|\w+(ed|ive|ful|able|ible|ous|ior))$"
    );
    let starts_predicate =
        |word: &String| if is_be { predicate.is_match(word) } else { is_verb(word) };
    let verb = words.iter().skip(1).position(starts_predicate).map(|at| at + 1);
    match verb {
        _ if words.first().is_some_and(|word| word == "there") => words.insert(1, auxiliary),
        Some(at) if auxiliary == "does" => {
            words[at] = match words[at].as_str() {
                "have" => "has".into(),
                verb if verb.ends_with(['s', 'h']) => format!("{verb}es"),
                verb => format!("{verb}s"),
            };
        }
        Some(at) if auxiliary != "do" => words.insert(at, auxiliary),
        // The entailment model minds a missing ending less than a misplaced verb.
        _ if is_do => {}
        _ => words.insert(words.len().saturating_sub(1), auxiliary),
    }
    capital(&words.join(" ")) + "."
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn forms() {
        for (text, form) in [
            ("Does salt raise blood pressure?", Form::Statement),
            ("Salt raises blood pressure", Form::Statement),
            ("salt and blood pressure", Form::Open),
            ("Where was the director of How It Changed Over Time born?", Form::Fact),
            ("How has spending changed since 2020?", Form::Trend),
            ("What are the risks of salt?", Form::Open),
        ] {
            assert_eq!(of(text), form, "{text}");
        }
    }

    #[test]
    fn questions_become_statements() {
        assert_eq!(
            statement("Does salt reduction lower blood pressure?"),
            "Salt reduction lowers blood pressure."
        );
        assert_eq!(
            statement("Is coffee associated with cancer?"),
            "Coffee is associated with cancer."
        );
        assert_eq!(statement("Can exercise prevent falls?"), "Exercise can prevent falls.");
        assert_eq!(statement("Is it true that owls hunt?"), "owls hunt.");
    }
}
