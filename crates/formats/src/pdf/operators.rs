//! Splits a content stream into operators and their operands.
//!
//! Many files place each letter with operators of its own, so this allocates nothing for one.

use std::ops::Range;

/// Arrays and dictionaries are flattened: their items are operands too.
pub enum Operand<'a> {
    Number(f32),
    Name(&'a [u8]),
    /// For `Operators::string`.
    String(Range<usize>),
}

pub struct Operators<'a> {
    rest: &'a [u8],
    /// Of the last operator.
    pub operands: Vec<Operand<'a>>,
    strings: Vec<u8>,
}

impl<'a> Operators<'a> {
    pub fn new(content: &'a [u8]) -> Self {
        Self { rest: content, operands: Vec::new(), strings: Vec::new() }
    }

    pub fn next_operator(&mut self) -> Option<&'a [u8]> {
        self.operands.clear();
        self.strings.clear();
        loop {
            match self.rest {
                [] => return None,
                [b'<', b'<', rest @ ..] => self.rest = rest,
                [first @ (b'(' | b'<'), rest @ ..] => {
                    let start = self.strings.len();
                    let read = if *first == b'(' { literal_string } else { hex_string };
                    self.rest = read(rest, &mut self.strings);
                    self.operands.push(Operand::String(start..self.strings.len()));
                }
                [b'%', ..] => drop(self.take_until(|byte| matches!(byte, b'\n' | b'\r'))),
                [b'/', rest @ ..] => {
                    self.rest = rest;
                    let name = self.take_until(is_separator);
                    self.operands.push(Operand::Name(name));
                }
                [b'0'..=b'9' | b'-' | b'+' | b'.', ..] => {
                    let digits =
                        self.take_until(|it| !matches!(it, b'0'..=b'9' | b'-' | b'+' | b'.'));
                    let number = str::from_utf8(digits).ok().and_then(|it| it.parse().ok());
                    self.operands.push(Operand::Number(number.unwrap_or(0.0)));
                }
                [first, rest @ ..] if is_separator(*first) => self.rest = rest,
                _ => match self.take_until(is_separator) {
                    b"true" | b"false" | b"null" => {}
                    b"ID" => self.skip_inline_image(),
                    operator => return Some(operator),
                },
            }
        }
    }

    /// The last operands, if they are numbers.
    pub fn numbers<const N: usize>(&self) -> Option<[f32; N]> {
        let mut numbers = [0.0; N];
        for (number, operand) in numbers.iter_mut().zip(self.operands.last_chunk::<N>()?) {
            let Operand::Number(value) = operand else { return None };
            *number = *value;
        }
        Some(numbers)
    }

    /// The first operand, if it is a name, with escapes such as `#20` decoded.
    pub fn name(&self) -> Option<String> {
        let Operand::Name(name) = self.operands.first()? else { return None };
        let mut parts = name.split(|&byte| byte == b'#');
        let mut decoded = parts.next()?.to_vec();
        for part in parts {
            let (digits, rest) = part.split_at_checked(2)?;
            hex_string(digits, &mut decoded);
            decoded.extend(rest);
        }
        Some(String::from_utf8_lossy(&decoded).into())
    }

    pub fn string(&self, range: &Range<usize>) -> &[u8] {
        &self.strings[range.clone()]
    }

    fn take_until(&mut self, is_end: impl Fn(u8) -> bool) -> &'a [u8] {
        let end = self.rest.iter().position(|&byte| is_end(byte)).unwrap_or(self.rest.len());
        let (taken, rest) = self.rest.split_at(end);
        self.rest = rest;
        taken
    }

    /// Its data has no stated length. It ends at an `EI` that text follows.
    fn skip_inline_image(&mut self) {
        let is_end = |at: &usize| match &self.rest[*at..] {
            [b'E', b'I', after @ ..] => {
                after.first().is_none_or(u8::is_ascii_whitespace)
                    && after
                        .iter()
                        .take(8)
                        .all(|it| it.is_ascii_graphic() || it.is_ascii_whitespace())
            }
            _ => false,
        };
        self.rest = &self.rest[(0..self.rest.len()).find(is_end).unwrap_or(self.rest.len())..];
    }
}

fn is_separator(byte: u8) -> bool {
    matches!(byte, 0..=b' ' | b'(' | b')' | b'<' | b'>' | b'[' | b']' | b'{' | b'}' | b'/' | b'%')
}

/// Decodes a string whose `(` has been read, and returns what follows it.
fn literal_string<'a>(mut rest: &'a [u8], out: &mut Vec<u8>) -> &'a [u8] {
    let mut depth = 0usize;
    loop {
        let (byte, length) = match rest {
            [] => return rest,
            [b')', after @ ..] if depth == 0 => return after,
            [b'\\', b'\r', b'\n', ..] => (None, 3),
            [b'\\', b'\r' | b'\n', ..] => (None, 2),
            [b'\\', b'0'..=b'7', ..] => {
                let digits = rest[1..].iter().take(3).take_while(|it| matches!(it, b'0'..=b'7'));
                let code = digits.clone().fold(0u8, |code, digit| code << 3 | (digit - b'0'));
                (Some(code), 1 + digits.count())
            }
            [b'\\', escaped, ..] => {
                let known = b"nrtbf".iter().position(|it| it == escaped);
                (Some(known.map_or(*escaped, |at| b"\n\r\t\x08\x0c"[at])), 2)
            }
            [byte, ..] => {
                depth = depth + usize::from(*byte == b'(') - usize::from(*byte == b')');
                (Some(*byte), 1)
            }
        };
        out.extend(byte);
        rest = &rest[length..];
    }
}

/// Decodes a string whose `<` has been read, and returns what follows it.
fn hex_string<'a>(mut rest: &'a [u8], out: &mut Vec<u8>) -> &'a [u8] {
    let mut high = None;
    while let [byte, after @ ..] = rest {
        rest = after;
        match (char::from(*byte).to_digit(16), high) {
            (Some(digit), None) => high = Some((digit as u8) << 4),
            (Some(digit), Some(_)) => out.extend(high.take().map(|high| high | digit as u8)),
            _ if *byte == b'>' => break,
            _ => {}
        }
    }
    out.extend(high);
    rest
}
