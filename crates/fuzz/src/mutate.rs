//! Makes new inputs from seeds.

use super::Random;
use serde_json::Value;
use std::ops::Range;

/// Bars part the tokens.
const TOKENS: &str = concat!(
    // Letters whose case or normal form has another length, and what steers or joins others.
    "İ|ı|ẞ|ß|\u{212a}|Ⱥ|ſ|ǅ|ﬁ|Σ|é|e\u{301}|\u{301}|\u{344}|\u{1100}|\u{1161}|漢|。|😀|\u{200d}|",
    "\u{a0}|\u{2003}|\u{3000}|\u{ad}|\u{feff}|\u{fffd}|\u{202e}|\u{2028}|\u{85}|\u{e000}|\0|\u{1a}|",
    "\u{1b}[31m|\u{1b}|\r|\r\n|\n|\n\n|\t| |  |’|“|”|–|—| — |−|…|€|£|¥|٣|３|²|½|",
    // Numbers at the edges of their types.
    "0|00|1|-1|9|12|13|31|32|64|99|128|255|256|32767|65535|65536|2147483648|4294967295|4294967296|",
    "9223372036854775807|-9223372036854775808|18446744073709551615|99999999999999999999999|",
    "1e308|1e999|1e-320|NaN|inf|0.0|.5|1,234.5|1 234,5|0000|9999|2024|9999-12-31|-009999-01-01|",
    // Syntax.
    "\"|'|\\|\\\"|\\u|\\ud83d|,|, |;|:|: |.|. |?|!|-|--|_|=|#|# |*|$|%|@|&|/|~|+|(|)|[|]|{|}|<|>|",
    "</|/>|<!--|-->|<![CDATA[|&#0;|&#x301;|&#13;|&#x1b;|&amp;|<br>|<b>|</b>|<p>|<sup>|```|---|",
    "null|true|[]|{}|<think>|</think>|https://|www.|10.5555/|",
    // Words that the heuristics look for.
    " and | or | not | of | in | to | from | by | vs | than | the |It |US|Dr. |'s |Inc.|May |Q4|",
    "FY|FY00|H1| million|bn| per cent| twenty| rose | fell | said | market | revenue | last year",
);
const VALUES: &str = r#"[null, true, 0, -1, 1.5, 1e308, -1e308, 4294967296, 18446744073709551615,
    -9223372036854775808, "", " ", [], {}, [null], [[]], {"": ""}]"#;
const MAX_BYTES: usize = 1 << 17;

pub struct Mutator {
    random: Random,
    seeds: Vec<Vec<u8>>,
    tokens: Vec<&'static str>,
    values: Vec<Value>,
}

impl Mutator {
    pub fn new(seed: u64, seeds: impl Iterator<Item = Vec<u8>>) -> Self {
        let tokens = TOKENS.split('|').chain(["|"]).collect();
        let values = serde_json::from_str(VALUES).unwrap();
        Self { random: Random(seed), seeds: seeds.collect(), tokens, values }
    }

    pub fn input(&mut self) -> Vec<u8> {
        let mut input = self.random.pick(&self.seeds).clone();
        let most = 1 << self.random.below(5);
        let edits = 1 + self.random.below(most);
        // Edits of its bytes would mostly just break JSON.
        match serde_json::from_slice::<Value>(&input) {
            Ok(mut value) if self.random.below(4) > 0 => {
                (0..edits).for_each(|_| self.edit_value(&mut value));
                input = format!("{value:#}").into();
            }
            _ => (0..edits).for_each(|_| self.edit(&mut input)),
        }
        input.truncate(MAX_BYTES);
        input
    }

    /// An input with a part marked for repeating.
    pub fn stretchable(&mut self) -> Vec<u8> {
        let mut input = self.random.pick(&self.seeds).clone();
        let mut part = self.range(&input);
        if part.is_empty() || self.random.below(3) == 0 {
            let tokens = String::from_iter((0..=self.random.below(2)).map(|_| self.token()));
            part.end = part.start + tokens.len();
            input.splice(part.start..part.start, tokens.bytes());
        }
        let (before, after) = (&input[..part.start], &input[part.end..]);
        [before, "⟦".as_bytes(), &input[part], "⟧".as_bytes(), after].concat()
    }

    fn token(&mut self) -> &'static str {
        self.tokens[self.random.below(self.tokens.len())]
    }

    /// A word, a line, one turn of a repeating structure, or a few characters.
    fn range(&mut self, input: &[u8]) -> Range<usize> {
        let at = self.random.below(input.len() + 1);
        let around = |is_edge: fn(&u8) -> bool| {
            let start = input[..at].iter().rposition(is_edge).map_or(0, |edge| edge + 1);
            start..input[at..].iter().position(is_edge).map_or(input.len(), |edge| at + edge)
        };
        let range = match self.random.below(6) {
            0 | 1 => around(|byte| byte.is_ascii() && !byte.is_ascii_alphanumeric()),
            2 => {
                let line = around(|byte| *byte == b'\n');
                line.start..line.end + 1
            }
            3 => {
                let start = &input[at..input.len().min(at + 4)];
                let next = input[at..].windows(4).skip(1).position(|it| it == start);
                at..at + next.map_or(0, |next| next + 1)
            }
            _ => at..at + self.random.below(12),
        };
        let boundary = |at: usize| {
            (at..input.len()).find(|&at| input[at] & 0xc0 != 0x80).unwrap_or(input.len())
        };
        boundary(range.start)..boundary(range.end)
    }

    fn edit(&mut self, input: &mut Vec<u8>) {
        let mut range = self.range(input);
        let new: Vec<u8> = match self.random.below(20) {
            0..10 => self.token().into(),
            10..15 => {
                let other = self.random.pick(&self.seeds).clone();
                other[self.range(&other)].into()
            }
            15 => input[range.clone()].repeat(self.random.below(6)),
            16 => input[range.clone()].to_ascii_uppercase(),
            17 => vec![self.random.below(256) as u8],
            18 if self.random.below(4) == 0 => return input.truncate(range.start),
            _ => return drop(input.drain(range)),
        };
        if self.random.below(2) == 0 {
            let at = *self.random.pick(&[range.start, range.end]);
            range = at..at;
        }
        input.splice(range, new);
    }

    fn edit_value(&mut self, value: &mut Value) {
        let goes_on = self.random.below(12) > 0;
        match value {
            Value::Array(items) if goes_on && !items.is_empty() => {
                let at = self.random.below(items.len());
                self.edit_value(&mut items[at]);
            }
            Value::Object(fields) if goes_on && !fields.is_empty() => {
                let name = fields.keys().nth(self.random.below(fields.len())).unwrap().clone();
                match self.random.below(12) {
                    0 => drop(fields.remove(&name)),
                    _ => self.edit_value(&mut fields[&name]),
                }
            }
            Value::String(text) if goes_on => {
                let mut bytes = std::mem::take(text).into_bytes();
                self.edit(&mut bytes);
                *text = String::from_utf8_lossy(&bytes).into();
            }
            Value::Number(_) if self.random.below(2) == 0 => *value = self.random.below(99).into(),
            _ => *value = self.random.pick(&self.values).clone(),
        }
    }
}
