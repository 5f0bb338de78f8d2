//! Tells a hyphen that only breaks a word from one that belongs to it, by the document's
//! own spelling.

use std::collections::HashSet;

pub struct Spelling(HashSet<String>);

impl Spelling {
    pub fn learn<'a>(lines: impl Iterator<Item = &'a str>) -> Self {
        let (mut words, mut after_break) = (HashSet::new(), false);
        for line in lines {
            let whole = line.split(' ').skip(after_break.into()).filter(|it| !it.ends_with('-'));
            words.extend(whole.map(bare));
            after_break = line.ends_with('-');
        }
        Self(words)
    }

    /// Adds the next line of a paragraph.
    pub fn join(&self, text: &mut String, line: &str) {
        let last = text.rsplit(' ').next().unwrap_or_default();
        let is_unspaced = |c: char| matches!(c, '\u{3000}'..='\u{9fff}' | '\u{ff00}'..='\u{ffef}');
        match last.strip_suffix(['-', '‐']).filter(|stem| !stem.is_empty()) {
            Some(stem) if self.is_one_word(stem, line) => {
                text.truncate(text.len() - last.len() + stem.len())
            }
            // As in "pre- and post-war".
            Some(_) if line.starts_with("and ") || line.starts_with("or ") => text.push(' '),
            Some(_) => {}
            None if last.ends_with(is_unspaced) && line.starts_with(is_unspaced) => {}
            None => text.push(' '),
        }
        text.push_str(line);
    }

    fn is_one_word(&self, stem: &str, line: &str) -> bool {
        let (start, end) = (bare(stem), bare(line.split(' ').next().unwrap_or_default()));
        let is_word = |part: &String| part.len() > 2 && self.0.contains(part);
        stem.ends_with(char::is_alphabetic)
            && (self.0.contains(&format!("{start}{end}"))
                || line.starts_with(char::is_lowercase)
                    && !self.0.contains(&format!("{start}-{end}"))
                    && !(is_word(&end) && (is_word(&start) || start.contains('-'))))
    }
}

fn bare(word: &str) -> String {
    word.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase()
}
