//! Targets: the heuristics that take any text.

use inquest_analysis::companies::figures;
use inquest_analysis::read::{glossary, roles};
use inquest_analysis::studies::{effects, statistics};
use inquest_common::text::{normalise, one_line};
use inquest_core::record::{Pico, Proposal, Purpose};
use inquest_document::*;
use inquest_fuzz::run_on_text;
use inquest_fuzz::{assert_date, assert_inside};
use inquest_search::identity;

/// The first line is the title too.
fn document(text: &str) -> Document {
    let title = one_line(text.lines().next().unwrap_or_default()).chars().take(200).collect();
    Document {
        meta: Meta { title, ..Meta::default() },
        text: normalise(text),
        ..Document::default()
    }
}

#[track_caller]
fn assert_in_order(spans: &[Span], text: &str) {
    assert!(spans.iter().all(|span| !span.of(text).is_empty()), "a span holds no text");
    assert!(spans.windows(2).all(|pair| pair[0].end <= pair[1].start), "spans overlap");
}

#[test]
fn sentences() {
    run_on_text("sentences", &[], |text| {
        let spans = sentences::all(text);
        assert_in_order(&spans, text);
        assert!(spans.iter().all(|span| span.len() <= 1200), "a sentence is too long to quote");
        let kept = String::from_iter(spans.iter().map(|span| span.of(text)));
        let bare = |text: &str| text.replace(char::is_whitespace, "");
        assert!(bare(&kept) == bare(text), "text is lost");
        let document = document(text);
        assert!(normalise(&document.text) == document.text, "the normal form is not final");
        for passage in passages::split(&document) {
            assert_inside(passage, &document.text);
            let sentences = roles::sentences(&document, passage);
            sentences.iter().for_each(|it| assert_inside(it.span, &document.text));
        }
    });
}

#[test]
fn words() {
    run_on_text("words", &["crates/fuzz/seeds/sentences/abstract.txt"], |text| {
        assert!(words::words(text).iter().all(|word| !word.span.of(text).is_empty()));
        words::keywords(text);
        language::foreign(text);
        inquest_search::bot_pages::find(text, text, text.as_bytes());
        copies::recurs(&text[..text.floor_char_boundary(80)], text);
        glossary::of(&text[..text.floor_char_boundary(200)], text);
        let terms = inquest_search::Terms::new(&Proposal::new(Purpose::Opening, text, "", 1), 8);
        let is_syntax = |c: char| c.is_ascii_punctuation() || c.is_control();
        // "PM2.5", "O'Connor" and "R&D" keep the mark between their letters.
        let is_plain = |piece: &str| !piece.is_empty() && !piece.contains(is_syntax);
        for word in terms.plain(0).split_whitespace() {
            assert!(word.split(['.', '\'', '&']).all(is_plain), "a search term holds syntax");
        }
    });
}

#[test]
fn names() {
    run_on_text("names", &["crates/fuzz/seeds/figures/news.txt"], |text| {
        for sentence in sentences::all(text).into_iter().map(|span| span.of(text)) {
            for loose in [false, true] {
                names::find(sentence, loose).into_iter().for_each(|it| assert_inside(it, sentence));
            }
        }
        names::without_note(text);
        origins::name_words(text);
    });
}

#[test]
fn dates() {
    run_on_text("dates", &[], |text| {
        for line in text.lines() {
            for read in [dates::parse, dates::parse_cell, dates::full_date] {
                assert_date(read(line).as_deref());
            }
            dates::orders(line);
        }
    });
}

#[test]
fn periods() {
    run_on_text("periods", &["crates/fuzz/seeds/figures/call.txt"], |text| {
        periods::find(text).into_iter().for_each(|(_, span)| assert_inside(span, text));
        periods::quarters(text).into_iter().for_each(|(_, span)| assert_inside(span, text));
        let meta = Meta { published: Some("2029".into()), ..document(text).meta };
        let today = jiff::civil::Date::new(2030, 3, 10).unwrap();
        freshness::Times::new(&meta.title, today).hold(&meta, text);
    });
}

#[test]
fn identifiers() {
    run_on_text("identifiers", &[], |text| {
        for line in text.lines() {
            for read in [identifiers::doi, identifiers::pmid, identifiers::arxiv, identifiers::page]
            {
                assert_ne!(read(line).as_deref(), Some(""));
            }
            origins::address(line);
        }
        let (a, b) = text.split_at(text.floor_char_boundary(text.len() / 2));
        let [a, b] = [a, b].map(document);
        identity::keys(&a);
        assert_eq!(identity::same_work(&a, &b).is_some(), identity::same_work(&b, &a).is_some());
    });
}

#[test]
fn figures() {
    run_on_text("figures", &[], |text| {
        let document = document(text);
        figures::asked(&document.meta.title);
        // Only what is quoted is read, so a long document has few such sentences.
        let all = sentences::all(&document.text);
        for &span in all.iter().step_by(all.len().div_ceil(30).max(1)) {
            for figure in figures::read(&document, span) {
                assert!(figure.low <= figure.high && figure.slack >= 0.0, "{figure:?}");
                assert!(figure.low.is_finite() && figure.high.is_finite(), "{figure:?}");
                assert!(document.text.contains(&figure.text), "{figure:?}");
            }
        }
    });
}

#[test]
fn effects() {
    run_on_text("effects", &[], |text| {
        let found = statistics::read(text);
        for estimate in &found.estimates {
            assert!(
                estimate.value.is_finite() && !estimate.span.of(text).is_empty(),
                "{estimate:?}"
            );
            let holds = |low, high| (low..=high).contains(&estimate.value);
            assert!(estimate.interval.is_none_or(|it| holds(it.low, it.high)), "{estimate:?}");
        }
        assert!(found.p_values.iter().all(|it| !it.span.of(text).is_empty()));
        // The reader's own bounds on its work lie far above the sizes that the fuzzer times.
        let document = document(&text[..text.floor_char_boundary(1500)]);
        for outcome in ["wound infection at 1 year", ""] {
            let (intervention, outcome) = ("kelp extract".into(), outcome.into());
            let asked = Pico { intervention, outcome, ..Pico::default() };
            if let Ok(found) = effects::read(None, &document, &asked).unwrap() {
                assert!(found.spans.iter().all(|it| !it.of(&document.text).is_empty()));
                assert!(!found.spans.is_empty() && (0.0..=1.0).contains(&found.confidence));
            }
        }
    });
}

#[test]
fn amounts() {
    run_on_text("amounts", &[], |text| {
        let found = amounts::find(text);
        assert_in_order(&Vec::from_iter(found.iter().map(|it| it.span)), text);
        for amount in found.into_iter().chain(text.lines().filter_map(amounts::parse)) {
            assert!(amount.value().is_finite(), "{amount:?}");
            assert!(amount.currency.is_none() || amount.unit.is_none(), "{amount:?}");
        }
        for line in text.lines() {
            amounts::scale_note(line);
        }
    });
}
