//! The words between a measure and its amount: whether they join the two, and which way they point.

use super::phrases::{tail, tokens};
use inquest_common::pattern;
use inquest_document::words::listed;

const UP: &str = "up grew grow grows growing grown growth rose rise rises rising risen increase increased increases
    increasing climbed climb climbing climbs jumped jump jumps surged surge soared gained gain expanded expand expanding
    expands expansion improved improve advanced higher accelerated cagr doubled tripled raised lifted";
const DOWN: &str = "down fell fall falls falling fallen decline declined declines declining decrease decreased decreases
    decreasing dropped drop drops shrank shrink shrinks shrunk shrinking slipped slid dipped plunged tumbled slumped
    contracted contract contraction lower sank eased narrowed reduction cut";
const LINKS: &str = "was were is are be been being has have had will would should could may to of at by from a an the and or but
    that which it its this now again also still then already just only about around roughly approximately nearly almost
    some over more than less under least close above below between range record new high low total totalled totaled totals
    totalling totaling reached reach reaches reaching hit hits hitting came come comes in stood stands stand amounted amounts
    topped top tops exceeded exceed exceeding exceeds surpassed surpass surpassing passed crossed worth valued value estimated
    expected expect we forecast forecasted projected predicted anticipated set poised likely on track course put sized pegged
    compared with versus vs against rate compound compounded annual annually average averaged averaging per year
    for first time remained remain stayed held flat steady slightly sharply strongly further another representing represents
    negative minus ended finished closed landed as well respectively sequentially overall sits sat generated generates
    register registering exhibit pace slowed so far percentage basis ranged ranges ranging starts start circa all-time
    upwards excess north south beyond past greater fewer no most much short shy surpasses topping
    period during said says reported before implying equivalent ";
/// Words after which an amount is of something else.
const BREAKS: &str = "driven due including included includes impact offset because while whereas after raised invested
    spent paid acquired lost cost costs leader player players vendor vendors company companies segment accounted accounts
    share funding deal deals investment price prices attracted saved contributed where whose";

fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    tokens(text).into_iter().map(|it| it.of(text))
}

fn is_link(word: &str) -> bool {
    listed(", : ( ) ~ - – — + .", word) || [LINKS, UP, DOWN].iter().any(|list| listed(list, word))
}

/// Whether only verbs and small words stand in a gap.
pub fn joins(gap: &str) -> bool {
    words(gap).all(is_link) && (gap.contains('(') || !gap.contains(')'))
}

/// Whether nothing in a gap turns to another subject. A market's size is worded too freely for `joins`.
pub fn carries(gap: &str) -> bool {
    let aside = pattern!(r"^ *, (?:which|including|covering|driven|led|once|the )[^,]*,");
    let gap = aside.replace(gap, "");
    words(&gap).filter(|it| !is_link(it)).count() <= 6
        && !words(&gap).any(|it| listed(BREAKS, it))
        && words(&gap).next_back().is_none_or(|it| is_link(it) || it.ends_with("ed"))
}

/// 1 or -1, if the last of these words that points anywhere points up or down.
pub fn direction(gap: &str) -> Option<f64> {
    // In "rang up", the word belongs to the verb.
    let gap = pattern!(r"\b(?:rang|racked|chalked|notched|clocked|made|adds?|added) +up\b")
        .replace_all(gap, "");
    words(&gap).rev().find_map(|word| match () {
        () if listed(UP, word) => Some(1.0),
        () if listed(DOWN, word) => Some(-1.0),
        () => None,
    })
}

/// The direction in "a 5% fall" or "3% higher".
pub fn direction_after(after: &str) -> Option<f64> {
    let noun = pattern!(
        r"^ +(?:(?:compound|annual|yearly|revenue|sales|sequential|comparable) +)*(increase|rise|jump|gain|growth|cagr|higher|decrease|decline|drop|fall|lower|reduction)\b"
    );
    direction(&noun.captures(after)?[1])
}

/// The preposition before an amount, past words such as "about".
pub fn preposition(before: &str) -> &str {
    let hedges = "about around roughly approximately nearly almost some over more than just under a an record estimated only negative least less well ~";
    words(tail(before, 80)).rev().find(|it| !listed(hedges, it)).unwrap_or_default()
}

/// Whether an amount is what another is compared with.
pub fn is_base(before: &str) -> bool {
    let word = preposition(before);
    listed("from versus vs against", word)
        || pattern!(r"\b(?:compared (?:to|with)|vs\.|versus)(?: +[a-z]+){0,5} *$")
            .is_match(tail(before, 70))
}
