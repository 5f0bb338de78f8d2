//! Splits RTF into groups, control words and text.

#[derive(Clone, Copy)]
pub enum Token<'a> {
    Open,
    Close,
    /// A control word with its number, or a control symbol such as `*`.
    Control(&'a str, Option<i32>),
    /// One byte of text, in the code page of its font.
    Byte(u8),
}

pub struct Tokens<'a>(pub &'a [u8]);

impl<'a> Tokens<'a> {
    fn take(&mut self, count: usize) -> &'a [u8] {
        let (taken, rest) = self.0.split_at(count.min(self.0.len()));
        self.0 = rest;
        taken
    }

    fn take_str(&mut self, count: usize) -> &'a str {
        str::from_utf8(self.take(count)).unwrap_or_default()
    }

    fn control(&mut self) -> Option<Token<'a>> {
        Some(match *self.0.first()? {
            b'\\' | b'{' | b'}' => Token::Byte(self.take(1)[0]),
            b'\'' => {
                let digits = self.0[1..].iter().take(2).take_while(|it| it.is_ascii_hexdigit());
                let escape = self.take_str(1 + digits.count());
                Token::Byte(u8::from_str_radix(&escape[1..], 16).unwrap_or(b' '))
            }
            letter if letter.is_ascii_alphabetic() => self.word(),
            _ => Token::Control(self.take_str(1), None),
        })
    }

    fn word(&mut self) -> Token<'a> {
        let name = self.take_str(self.0.iter().take_while(|it| it.is_ascii_alphabetic()).count());
        let sign = usize::from(matches!(self.0, [b'-', b'0'..=b'9', ..]));
        let digits = self.0[sign..].iter().take_while(|it| it.is_ascii_digit()).count();
        let number = self.take_str(sign + digits).parse::<i32>().ok();
        self.take(usize::from(self.0.starts_with(b" ")));
        if name == "bin" {
            self.take(number.and_then(|it| it.try_into().ok()).unwrap_or(0));
        }
        Token::Control(name, number)
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            return match *self.take(1).first()? {
                b'\r' | b'\n' | 0 => continue,
                b'{' => Some(Token::Open),
                b'}' => Some(Token::Close),
                b'\\' => self.control(),
                byte => Some(Token::Byte(byte)),
            };
        }
    }
}
