//! The definitions of a document's lists.

/// Every list of bullets shares the first definition.
pub const BULLETS: usize = 1;

/// Each numbered list has a definition of its own, so that it starts at 1.
#[derive(Default)]
pub struct Numbering {
    patterns: Vec<&'static str>,
}

impl Numbering {
    /// Returns the new list's id. In the pattern, `%1` stands for the number.
    pub fn start(&mut self, pattern: &'static str) -> usize {
        self.patterns.push(pattern);
        BULLETS + self.patterns.len()
    }

    pub fn xml(&self) -> String {
        let numbered = self.patterns.iter().map(|pattern| ("decimal", *pattern, 510));
        let (mut definitions, mut lists) = (String::new(), String::new());
        for (id, (kind, pattern, indent)) in
            (BULLETS..).zip([("bullet", "•", 340)].into_iter().chain(numbered))
        {
            definitions += &format!(
                r#"<w:abstractNum w:abstractNumId="{id}"><w:multiLevelType w:val="singleLevel"/>
                <w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="{kind}"/><w:lvlText w:val="{pattern}"/><w:lvlJc w:val="left"/>
                <w:pPr><w:ind w:left="{indent}" w:hanging="{indent}"/></w:pPr></w:lvl></w:abstractNum>"#
            );
            lists += &format!(r#"<w:num w:numId="{id}"><w:abstractNumId w:val="{id}"/></w:num>"#);
        }
        definitions + &lists
    }
}

/// What makes a paragraph an item of a list.
pub fn item_of(list: usize) -> String {
    format!(r#"<w:numPr><w:ilvl w:val="0"/><w:numId w:val="{list}"/></w:numPr>"#)
}
