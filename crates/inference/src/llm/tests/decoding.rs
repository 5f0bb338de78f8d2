use super::super::schema::Ordered;
use super::super::{decode, schema_of};
use super::{Reading, Stance, Verdict};
use inquest_fuzz::Random;
use serde_json::json;

const ITEM: &str = r#"{"stance":"support","cites":["c1"]}"#;

fn read(text: &str) -> Result<Reading, String> {
    decode(text, &schema_of::<Reading>()).map(|value| serde_json::from_value(value).unwrap())
}

fn one_verdict() -> Result<Reading, String> {
    let verdict = Verdict { stance: Stance::Support, cites: vec!["c1".into()] };
    Ok(Reading { verdicts: vec![verdict], note: String::new(), done: false })
}

#[test]
fn a_schema_is_plain_closed_and_in_declared_order() {
    let expected = r#"{"additionalProperties":false,"properties":{"verdicts":{"items":
        {"additionalProperties":false,"properties":{
        "stance":{"enum":["support","not_relevant","contradiction"],"type":"string"},
        "cites":{"items":{"type":"string"},"type":"array"}},
        "required":["stance","cites"],"type":"object"},"type":"array"},
        "note":{"type":"string"},"done":{"type":"boolean"}},
        "required":["verdicts","note","done"],"type":"object"}"#;
    assert_eq!(Ordered(&schema_of::<Reading>()).to_string(), expected.replace([' ', '\n'], ""));
}

#[test]
fn the_answer_is_found_in_any_wrapping() {
    let root = format!(r#"{{"verdicts":[{ITEM}]}}"#);
    for text in [
        format!("<think>Is it {{\"verdicts\":[{ITEM},{ITEM}]}}?</think>{root}"),
        format!("Perhaps {{\"done\":true}}.</think>\n{root}"),
        format!(
            "As [1] and {{this}} say, in the form {{\"verdicts\":[]}}:\n```json\n{root}\n```\nOK?"
        ),
        format!("Here: [{ITEM}]"),
        format!("[{root}]"),
        format!(r#"{{"name":"reading","result":{root}}}"#),
        format!(r#"{{"Verdict":{ITEM},"note":null,"done":"No"}}"#),
        format!(r#"{{"verdicts":[7,null,{{"stance":"perhaps"}},{{}},{{"item":{ITEM}}}]}}"#),
        "{verdicts: [{'stance': 'support', 'cites': 'c1',},], done: False}".into(),
        format!(r#"{{"verdicts":[{ITEM},{{"stance":"support","cites":["c2""#),
        format!(r#"{{"verdicts":[{ITEM}],"note":"half a sent"#),
    ] {
        assert_eq!(read(&text), one_verdict(), "{text}");
    }
}

#[test]
fn a_reply_without_an_answer_says_why() {
    let echo = schema_of::<Reading>().to_string();
    for (text, reason) in [
        (" ", "no answer"),
        (r#"<think>I could say {"done":true}"#, "no answer"),
        ("I cannot help.", "no JSON"),
        ("See [1] and [ ].", "none of the fields"),
        (r#"{"city":"Tarnvik"}"#, "none of the fields"),
        (&echo, "none of the fields"),
        (r#"{"done":"perhaps"}"#, "no usable `done`"),
        (r#"{"verdicts":[{"stance":"support","cites":["c1"]"#, "breaks off"),
    ] {
        let error = read(text).unwrap_err();
        assert!(error.contains(reason), "{text}: {error}");
    }
}

#[test]
fn a_near_miss_is_taken_and_a_negation_never() {
    let stance = |word: &str| {
        let reading = read(&json!({ "verdicts": [{ "stance": word }] }).to_string()).unwrap();
        reading.verdicts.into_iter().next().map(|verdict| verdict.stance)
    };
    for word in ["Supports", " SUPPORT.", "supported", "supportive", "suport"] {
        assert_eq!(stance(word), Some(Stance::Support), "{word}");
    }
    for word in ["contradicts", "contradictory", "Contradicted", "contradicton"] {
        assert_eq!(stance(word), Some(Stance::Contradiction), "{word}");
    }
    assert_eq!(stance("Not Relevant"), Some(Stance::NotRelevant));
    let negated = ["unsupported", "not support", "no_support", "doesn't support", "supportless"];
    let others = ["support: no", "noncontradiction", "relevant", "support|contradiction", ""];
    for word in negated.into_iter().chain(others) {
        assert_eq!(stance(word), None, "{word}");
    }
}

#[test]
fn scalars_are_coerced_and_strings_kept() {
    let note = |json: &str| read(&format!(r#"{{"note":{json},"done":"yes"}}"#)).unwrap();
    assert!(note("12").done);
    assert_eq!(note("12").note, "12");
    assert_eq!(note("\"a \"so-called\" cure\nfor 5\\%\"").note, "a \"so-called\" cure\nfor 5\\%");
    assert_eq!(note(r#""\ud83d\ude00\u00e9 </think> <think>""#).note, "😀é </think> <think>");
}

#[test]
fn sound_json_is_unchanged_and_a_cut_invents_nothing() {
    let (random, schema) = (&mut Random(1), schema_of::<Reading>());
    let mut string = || random.string("ab1 \"'\\{}[]:,\n\u{1}é😀", 12);
    for count in (0..4).cycle().take(20) {
        let verdicts =
            Vec::from_iter((0..count).map(|_| json!({ "stance": "support", "cites": [string()] })));
        let note = string();
        let whole = json!({ "verdicts": verdicts, "note": note, "done": true });
        let text = whole.to_string();
        assert_eq!(decode(&text, &schema), Ok(whole));
        for part in text.char_indices().flat_map(|(cut, _)| decode(&text[..cut], &schema)) {
            assert!(verdicts.starts_with(part["verdicts"].as_array().unwrap()), "{text}");
            assert!(part["note"] == note || part["note"] == "", "{text}");
        }
    }
}
