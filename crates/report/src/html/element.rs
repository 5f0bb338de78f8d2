//! HTML that is safe by construction: names are literals, and all else is escaped.

#[derive(Default, Clone)]
pub struct Html(String);

pub struct Element {
    name: &'static str,
    attributes: String,
    inner: String,
}

pub fn el(name: &'static str) -> Element {
    Element { name, attributes: String::new(), inner: String::new() }
}

fn escape(text: &str, out: &mut String) {
    for c in text.chars() {
        match c {
            '&' => out.push_str("&amp;"),
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            '"' => out.push_str("&quot;"),
            '\n' | '\t' => out.push(c),
            '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {}
            _ if c.is_control() => {}
            _ => out.push(c),
        }
    }
}

impl Html {
    /// Markup that is part of the program.
    pub fn fixed(markup: &'static str) -> Self {
        Self(markup.into())
    }

    pub fn into_string(self) -> String {
        self.0
    }
}

impl Element {
    pub fn attr(mut self, name: &'static str, value: impl ToString) -> Self {
        self.attributes.extend([" ", name, "=\""]);
        escape(&value.to_string(), &mut self.attributes);
        self.attributes.push('"');
        self
    }

    pub fn attr_if(self, holds: bool, name: &'static str, value: impl ToString) -> Self {
        if holds { self.attr(name, value) } else { self }
    }

    pub fn class(self, names: impl ToString) -> Self {
        self.attr("class", names)
    }

    pub fn with(mut self, child: impl Into<Html>) -> Self {
        self.inner += &child.into().0;
        self
    }

    pub fn all(self, children: impl IntoIterator<Item: Into<Html>>) -> Self {
        children.into_iter().fold(self, Self::with)
    }
}

impl From<Element> for Html {
    fn from(Element { name, attributes, inner }: Element) -> Self {
        Self(match name {
            "input" | "meta" | "link" | "br" => format!("<{name}{attributes}>"),
            _ => format!("<{name}{attributes}>{inner}</{name}>"),
        })
    }
}

impl From<&str> for Html {
    fn from(text: &str) -> Self {
        let mut out = String::new();
        escape(text, &mut out);
        Self(out)
    }
}

impl From<&String> for Html {
    fn from(text: &String) -> Self {
        text.as_str().into()
    }
}

impl From<String> for Html {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl<T: Into<Html>> FromIterator<T> for Html {
    fn from_iter<I: IntoIterator<Item = T>>(parts: I) -> Self {
        Self(parts.into_iter().map(|part| part.into().0).collect())
    }
}

/// A link to a web page, or its address as text if it is anything else.
pub fn outside_link(url: &str) -> Html {
    match url.starts_with("https://") || url.starts_with("http://") {
        true => el("a").attr("href", url).attr("rel", "noopener noreferrer").with(url).into(),
        false => url.into(),
    }
}

/// It scrolls sideways on a narrow window, so it takes the keyboard's focus.
pub fn table(
    head: impl IntoIterator<Item: Into<Html>>,
    rows: impl IntoIterator<Item = Element>,
) -> Element {
    let head = el("tr").all(head.into_iter().map(|it| el("th").attr("scope", "col").with(it)));
    let table = el("table").with(el("thead").with(head)).with(el("tbody").all(rows));
    el("div").class("scroll").attr("tabindex", 0).with(table)
}

pub fn row(cells: impl IntoIterator<Item = Html>) -> Element {
    el("tr").all(cells.into_iter().map(|cell| el("td").with(cell)))
}

/// A word on a colour. The word says it all, for those who cannot tell the colours.
pub fn badge(word: &str) -> Element {
    el("span").class(format!("badge {}", word.replace(' ', "-"))).with(word)
}
