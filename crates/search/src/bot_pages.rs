//! Recognises bot checks, paywalls and "not found" pages.

use inquest_common::regex;
use inquest_common::text::one_line;
use inquest_formats::html::visible_text;

/// A longer text is an article, even with a notice beside it.
const STUB_BYTES: usize = 1500;
const MAX_PAGE_BYTES: usize = 1 << 20;

/// Why a page is not the article, if it is not. `text` is what a reader found in `page`.
pub fn find(title: &str, text: &str, page: &[u8]) -> Option<&'static str> {
    if text.len() > STUB_BYTES {
        return None;
    }
    let html = String::from_utf8_lossy(&page[..page.len().min(MAX_PAGE_BYTES)]);
    let visible = &*one_line(&visible_text(&html).unwrap_or_default());
    let bot = regex!(
        r"(?i)just a moment\.\.\.|checking (your browser|if the site)|verify(ing)? (that )?you are (a )?human|are you a robot|not a robot|enable javascript and cookies|unusual traffic|complete the (captcha|security check)|attention required!|access denied|undeclared automated tool"
    );
    let pay = regex!(
        r"(?i)(subscribe|sign in|log in|register)( now)? to (continue|keep|read|view|unlock|access)|(only|exclusively) (available )?(for|to) subscribers|for subscribers only|already a subscriber\?|reached your (free )?(article|monthly) limit|purchase (this article|access)"
    );
    let gone = regex!(
        r"(?i)\b(page|article|file) (was )?not found|\b404\b.{0,12}(not found|error)|error 404|^404\b|(page|article)\b.{0,40}\b(does not|doesn['’]t|no longer) exists?|(page|article)\b.{0,40}\b(cannot|can['’]t|could not|couldn['’]t) be found|(couldn['’]t|could not|can['’]t) find (the|that) page|(page|article) is no longer available"
    );
    match () {
        () if bot.is_match(visible) => Some("a bot wall"),
        () if pay.is_match(visible) => Some("a paywall"),
        () if gone.is_match(title)
            || gone.is_match(if text.is_empty() { visible } else { text }) =>
        {
            Some("the page says that it was not found")
        }
        () => None,
    }
}
