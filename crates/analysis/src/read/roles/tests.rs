//! Every text here is invented.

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

const TRIAL: &str = "Zorvatin reduces the risk of gout in adults. To assess its effect in children. \
    Children were randomly assigned to zorvatin or placebo. Gout was as common in both groups \
    (RR 1.02, 95% CI 0.9 to 1.2). Zorvatin does not prevent gout in children.";

#[test]
fn an_abstract_needs_no_labels() {
    use Role::*;
    for text in [TRIAL.into(), format!("BACKGROUND: {TRIAL}")] {
        let found = Vec::from_iter(roles(&text).iter().map(|it| it.0));
        assert_eq!(found, [Background, Aim, Method, Result, Conclusion]);
    }
}

#[test]
fn a_sentence_has_its_role_wherever_the_passage_is_cut() {
    let document = Document { text: TRIAL.into(), ..Document::default() };
    for whole in sentences(&document, Span::new(0, TRIAL.len())) {
        let alone = Vec::from_iter(sentences(&document, whole.span).iter().map(|it| it.role));
        assert_eq!(alone, [whole.role]);
    }
}

#[test]
fn an_export_may_join_labels_with_commas() {
    let text =
        "AIM: To test salt on beans., METHODS: Plots were salted. Result(s): Yield fell by half.";
    let found = roles(text).iter().map(|it| it.0).collect::<Vec<_>>();
    assert_eq!(found, [Role::Aim, Role::Method, Role::Result]);
}

#[test]
fn news_has_statements_and_an_outlook() {
    let text = "Norvik opened its second salt works on Monday. Design: Ana Holt, of Tarnvik. \
        Its sales rose 8% last year. The company expects to hire 40 people.";
    let found = Vec::from_iter(roles(text).iter().map(|it| it.0));
    assert_eq!(found, [Role::Statement, Role::Statement, Role::Statement, Role::Outlook]);
}
