//! Questions and sources that are not in English.

use crate::common::*;
use crate::corpora::record;

#[test]
fn other_languages_are_searched_and_quoted_exactly_and_the_report_says_how() {
    let scratch = Scratch::with(&[
        record("zh", "塔恩维克港去年接待了两百万名旅客。港口有四个泊位。"),
        record("ja", "岸壁は四つあります。猫が好きです。昨年の旅客数は二百万人でした。"),
        record("fr", "Le marché a déménagé. La qualité de l'air s'est améliorée près du quai."),
        record("ja2", "アオバ製菓は飴を作っている。アオバ製菓の倉庫は駅の北にある。"),
        record("vi", "Chợ nằm gần nhà ga. Bến phà có bốn cầu tàu mới."),
    ]);
    for (question, quote) in [
        ("港口有多少个泊位？", "港口有四个泊位。"),
        ("昨年の旅客数は何人ですか", "昨年の旅客数は二百万人でした。"),
        ("アオバ製菓の倉庫はどこですか？", "アオバ製菓の倉庫は駅の北にある。"),
        ("Bến phà có bao nhiêu cầu tàu?", "Bến phà có bốn cầu tàu mới."),
        ("猫", "猫が好きです。"),
        ("Quelle est la qualite de l'air ?", "La qualité de l'air s'est améliorée près du quai."),
    ] {
        let result = scratch.ask(question, &[]).exits(0).json();
        assert_eq!(result["claims"][0]["quote"], quote);
        assert_has(text(&result["report"]), "not in English");
        scratch.inquest(&["verify"]).exits(0);
    }
}

#[test]
fn a_list_of_foreign_names_in_an_english_source_gets_no_note() {
    let firms =
        "Norvik de México, S. de R.L. de C.V.; Norvik de la Costa y del Sur S.A. ".repeat(6);
    let scratch =
        Scratch::with(&[record("en", &format!("Norvik has twelve subsidiaries. {firms}"))]);
    let result = scratch.ask("How many subsidiaries does Norvik have?", &[]).json();
    assert_has(text(&result["answer"]["text"]), "twelve");
    assert!(!text(&result["report"]).contains("not in English"));
}
