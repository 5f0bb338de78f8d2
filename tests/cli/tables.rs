//! Tables and filings in HTML, from the file to the quote. Every figure is invented.

use crate::common::*;

fn quotes(page: &str, question: &str) -> String {
    let scratch = Scratch::new();
    scratch.write("corpus/page.html", page);
    let result = scratch.ask(question, &[]).json();
    scratch.inquest(&["verify"]).exits(0);
    Vec::from_iter(list(&result["claims"]).iter().map(|claim| text(&claim["quote"]))).join("\n")
}

#[test]
fn a_quoted_row_has_its_section_its_headers_and_its_scale() {
    let page =
        "<html><title>Norvik results</title><h1>Norvik results</h1><p>(in thousands)</p><table>
        <tr><td><td colspan=4>Year ended June 30,<tr><td><td colspan=2>2031<td colspan=2>2030
        <tr><td colspan=5>Buoy segment<tr><td>Revenue<td>$<td>870<td>$<td>800
        <tr><td colspan=5>Chain segment<tr><td>Revenue<td>$<td>310<td>$<td>290</table>";
    assert_has(
        &quotes(page, "What was the revenue of the Chain segment of Norvik in 2031?"),
        "Chain segment: Revenue (in thousands) — Year ended June 30, 2031: $310;",
    );
}

#[test]
fn a_filing_in_inline_xbrl_is_quoted_across_a_page_break() {
    let filing = include_str!("../../fixtures/documents/ferry-10-k.html");
    assert_has(&quotes(filing, "What may close the sound to all shipping?"), "for days on end");
}
