//! Telling, splitting and matching other languages. All content is invented.

use inquest_document::{language, sentences, words};

#[test]
fn a_short_question_is_told_in_any_language() {
    let missed = [
        "Hộp làm tổ có làm tăng số lượng chim cú không?",
        "doanh thu năm 2030",
        "Apakah kotak sarang meningkatkan jumlah burung hantu?",
        "Yuva kutuları baykuş sayısını artırır mı?",
        "Czy budki lęgowe zwiększają liczbę sów?",
        "Ökar holkar antalet ugglor på gårdarna?",
        "Lisäävätkö pöntöt pöllöjen määrää?",
        "Erhöhen Nistkästen die Zahl der Eulen?",
        "¿Aumentan las cajas nido el número de búhos?",
        "As caixas-ninho aumentam o número de corujas?",
        "Verhogen nestkasten het aantal uilen?",
        "Je, masanduku ya viota huongeza idadi ya bundi?",
        "Увеличивают ли гнёзда число сов?",
        "둥지 상자는 올빼미 수를 늘립니까?",
    ];
    let missed = Vec::from_iter(missed.iter().filter(|it| language::foreign(it).is_none()));
    assert!(missed.is_empty(), "{missed:?}");
}

#[test]
fn english_with_foreign_names_and_words_is_english() {
    let firms =
        "Tarnvik de México, S. de R.L. de C.V. Mexico\nBanco de la Costa y del Sur S.A. Spain\n";
    let works = "Moss I, de la Cruz T, van der Berg A, et al. Mulch. J Agric. 2030;4:1-9.\n";
    let flagged = [
        &firms.repeat(8),
        &works.repeat(8),
        "de novo mutation rate",
        "Who is Nguyễn Văn Hải?",
        "café résumé screening in the city",
        "metformin versus placebo cardiovascular mortality?",
        "Sjögren syndrome prevalence estimate?",
        "Tarnvik capital expenditure fiscal 2030?",
    ];
    let flagged = Vec::from_iter(flagged.iter().filter(|it| language::foreign(it).is_some()));
    assert!(flagged.is_empty(), "{flagged:?}");
}

#[test]
fn sentences_end_as_each_language_ends_them() {
    for wanted in [
        &["収量は２．５倍だった．", "雨が多かった．"][..],
        &["本当に?", "「雨だ。」と彼は言った。", "風も吹いた｡"],
        &["Nhà máy ở TP. Hải Phòng gần nhà ga. ", "Đó là nơi có nhiều tự do. ", "Ông ấy ở đó."],
        &["बारिश हुई। ", "फसल बढ़ी।"],
    ] {
        let text = wanted.concat();
        let found = Vec::from_iter(sentences::all(&text).iter().map(|it| it.of(&text)));
        assert_eq!(found, Vec::from_iter(wanted.iter().map(|it| it.trim())));
    }
}

#[test]
fn particles_and_question_words_are_not_searched_for() {
    assert_eq!(words::keywords("工場はどこにありますか"), ["工場"]);
    assert_eq!(words::keywords("りんごの減少は何ですか"), ["りん", "んご", "減少"]);
    assert_eq!(words::keywords("Nhà máy của Minh ở đâu?"), ["Nhà", "máy", "Minh"]);
}
