//! Notes such as "(in millions, except per share data)".

use inquest_common::pattern;
use inquest_document::amounts;

#[derive(Clone, Copy, PartialEq)]
pub struct Note {
    pub scale: f64,
    pub currency: Option<&'static str>,
    /// The scale of counts of shares, if the note speaks of them.
    pub shares: Option<f64>,
    /// It gives a scale for shares, and for nothing else.
    pub is_for_shares: bool,
    pub has_exceptions: bool,
}

/// The note in a header, a label or a caption.
pub fn note(text: &str) -> Option<Note> {
    let hint =
        pattern!(r"(?i-u:thous|illion|000|lakh|crore|[mb]l?n\b)|(?:[$€£¥₹₩]|\b[A-Z]{3}) ?[mMkKbB]");
    if !hint.is_match(text) {
        return None;
    }
    let plain = pattern!(r"(?i)per[ -](?:\w+ )?shares?|share-based").replace_all(text, "");
    let of_shares = pattern!(
        r"(?i)\bshares?\b[a-z ,]{0,32}?\(?\bin (thousands|millions)|(thousands|millions) of shares"
    );
    let found = of_shares.captures(&plain);
    let stated = found.as_ref().and_then(|it| first_scale(it.get(1).or(it.get(2))?.as_str()));
    // "Dollars and shares in millions" gives one scale to both.
    let is_shared =
        pattern!(r"(?i)(?:dollars|amounts|[$€£]) (?:and|&) share|shares and (?:dollars|[$€£])")
            .is_match(&plain);
    let general =
        first_scale(&if is_shared { plain.clone() } else { of_shares.replace(&plain, "") });
    let (scale, currency) = general.or(stated)?;
    let excepts_shares = pattern!(r"(?i)\b(?:except|other than)\b.*\bshares?\b").is_match(&plain);
    Some(Note {
        scale,
        currency: currency.or_else(|| currency_in(text)),
        shares: stated.map(|it| it.0).or(excepts_shares.then_some(1.0)),
        is_for_shares: general.is_none(),
        has_exceptions: pattern!(r"(?i)\b(?:except|unless)\b").is_match(text),
    })
}

fn first_scale(text: &str) -> Option<(f64, Option<&'static str>)> {
    let bare = pattern!(
        r"(?i)(?:^|[(\[]|, |\b(?:units?|scale): )(?:(thousands|thous\.|['’]000s?|000['’]?s|000\))|(millions|million\)|mn\))|(billions|billion\)|bn\)))"
    );
    let bare = || {
        // A corner may have its scale on a line of its own, under a name.
        let last = text.rsplit(' ').next().filter(|word| word.starts_with(char::is_uppercase));
        let found = bare.captures(text).or_else(|| bare.captures(last?))?;
        let power = (1..=3).find(|group| found.get(*group).is_some())?;
        Some((1000f64.powi(power as i32), None))
    };
    amounts::scale_note(text).map(|note| (note.scale, note.currency)).or_else(bare)
}

/// The currency that a header or a note names, as in "Price (€)" or "millions of dollars".
pub fn currency_in(text: &str) -> Option<&'static str> {
    let name = pattern!(
        r"(?:^|\(|\b(?i:in|of) |, )((?:[A-Z]{0,2}\$|[€£¥₹₩]|[A-Z]{3}|(?i:(?:U\.?S\.? |Canadian |Australian )?dollars|euros?|yen)))(?:$|[),]| (?i:in|and)\b)"
    );
    let name = name.captures(text)?.get(1)?.as_str();
    let spellings = [format!("{name}1"), format!("1 {name}")];
    spellings.iter().find_map(|amount| amounts::parse(amount)?.currency)
}

/// Whether a text is a note and nothing else, so that it names no row or column.
pub fn is_note(text: &str) -> bool {
    let opening = pattern!(
        r"(?ix)^[(\[*]?(?:(?:unaudited|note|all|tabular|dollars?|amounts?|figures|values|numbers|data|are|and|shares|expressed|stated|presented|u\.?s\.?|[a-z]{0,2}\$|[€£¥₹]|(?-i:[A-Z]{3}))[,:;]?\ ?)*
        \(?(?:in\ )?(?:[$€£¥₹]\ ?|(?-i:[A-Z]{3})\ )?(?:thousands?|[mb]illions?|lakhs?|crores?|['’]?000['’]?s?|[mb]n?|k)\b"
    );
    text.len() <= 200 && opening.is_match(text) && note(text).is_some()
}

/// The note in running text, where "in millions of homes" is none.
pub fn note_in_prose(text: &str) -> Option<Note> {
    let bracketed = pattern!(r"\([^()]{2,200}\)").find_iter(text);
    let last = bracketed.filter_map(|found| note(found.as_str())).last();
    let open = pattern!(
        r"(?i)\bin (?:thousands|[mb]illions)(?: of (?:[\w.]+ )?(?:dollars|euros|pounds|yen))?(?:$|[.,:;)]| except| unless)"
    );
    last.or_else(|| (open.is_match(text) || is_note(text)).then(|| note(text))?)
}

/// The last note in a text that speaks for all the tables after it.
pub fn standing_note(text: &str) -> Option<Note> {
    let notes = pattern!(r"(?i-u)in (?:thousands|[mb]illions)").find_iter(text);
    let is_standing = pattern!(
        r"(?i)\btabular\b|\b(?:unless|except)(?: as| where)? (?:otherwise|noted|indicated|stated)|\ball (?:dollar )?(?:amounts|figures)\b|\bin (?:the |all )?tables\b|notes to [a-z ]*financial statements[^.]*$"
    );
    let standing = notes.filter_map(|found| {
        let before =
            &text[text.floor_char_boundary(found.start().saturating_sub(160))..found.start()];
        let after = &text[found.end()..text.floor_char_boundary(found.end() + 120)];
        let start = found.start() - before.rsplit(". ").next()?.len();
        let end = found.end() + after.split(['\n', '.']).next()?.len();
        let line = text[start..end].rsplit('\n').next()?;
        is_standing.is_match(&text[start..end]).then(|| note_in_prose(line))?
    });
    standing.last()
}

/// The word for a scale, in the singular.
pub fn name(scale: f64) -> Option<&'static str> {
    let names = ["hundred", "thousand", "lakh", "million", "crore", "billion", "trillion"];
    [1e2, 1e3, 1e5, 1e6, 1e7, 1e9, 1e12]
        .iter()
        .position(|known| *known == scale)
        .map(|at| names[at])
}
