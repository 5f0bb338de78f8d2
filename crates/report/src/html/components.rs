//! Markup that the report and the app share.

use maud::{DOCTYPE, Markup, Render, html};

/// A whole page. `maud` escapes its text; this also drops the characters that could steer a
/// terminal or reorder a line.
pub fn document(title: &str, head: Markup, body: Markup) -> String {
    let page = html! {
        (DOCTYPE) "\n"
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                (head)
            }
            body { (body) }
        }
        "\n"
    };
    let mut page = page.into_string();
    page.retain(|c| match c {
        '\n' | '\t' => true,
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => false,
        _ => !c.is_control(),
    });
    page
}

/// A link to a web page, or its address as text if it is anything else.
pub fn outside_link(url: &str) -> Markup {
    html! {
        @if url.starts_with("https://") || url.starts_with("http://") {
            a href=(url) rel="noopener noreferrer" { (url) }
        } @else {
            (url)
        }
    }
}

/// It scrolls sideways on a narrow window, so it takes the keyboard's focus.
pub fn table(head: impl IntoIterator<Item: Render>, rows: Markup) -> Markup {
    html! {
        div.scroll tabindex="0" {
            table {
                thead { tr { @for name in head { th scope="col" { (name) } } } }
                tbody { (rows) }
            }
        }
    }
}

/// A word on a colour. The word says it all, for those who cannot tell the colours.
pub fn badge(word: &str) -> Markup {
    html! { span class={ "badge " (word.replace(' ', "-")) } { (word) } }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text_in_content_and_in_attributes() {
        let page = document("<b>\u{202e}", html! {}, outside_link("https://a/\"\u{1b}><i>"));
        assert!(page.contains("<title>&lt;b&gt;</title>"));
        assert!(page.contains(r#"href="https://a/&quot;&gt;&lt;i&gt;""#));
        assert_eq!(outside_link("javascript:x").into_string(), "javascript:x");
    }
}
