//! Follows RTF's groups and control words, and sends its text where it belongs.

use super::fonts::Fonts;
use super::story::{RowFormat, Story};
use super::tokens::Token;
use crate::Outcome;
use crate::office::blocks::{Block, Kind};
use crate::office::fields;
use crate::office::line::{Script, TextStyle};
use crate::xml::MAX_DEPTH;
use inquest_common::text::one_line;
use inquest_document::Meta;
use std::collections::HashMap;
use std::mem::{replace, take};

const MAX_TABLE_DEPTH: i32 = 8;
/// In half points, as are the two below.
const MIN_SCRIPT_SHIFT: f32 = 4.0;
const DEFAULT_SHIFT: i32 = 6;
const DEFAULT_SIZE: u16 = 24;

/// What the text of a group is.
#[derive(Clone, Copy, Default, PartialEq)]
enum Destination {
    #[default]
    Text,
    /// Left out, with every group inside it.
    Skipped,
    /// Left out, but a group inside it may have a destination of its own.
    Container,
    Fonts,
    Styles,
    Title,
    Author,
    Instruction,
}

#[derive(Clone, Copy, Default)]
struct ParagraphFormat {
    style: i32,
    outline: Option<Kind>,
    indent: f32,
    table_depth: usize,
}

/// What a group inherits, and what is restored at its end.
#[derive(Clone, Copy, Default)]
struct State {
    destination: Destination,
    text: TextStyle,
    is_deleted: bool,
    font: Option<i32>,
    paragraph: ParagraphFormat,
    /// How many characters follow a `\u` escape, for readers that know none.
    fallback_length: Option<usize>,
    is_contents: bool,
    is_nested_row: bool,
    /// Within `\upr`, which gives its text twice: first without Unicode.
    is_ansi_copy: bool,
}

/// What is left to do at the end of a group.
#[derive(Default)]
enum Ending {
    #[default]
    Nothing,
    Text(&'static str),
    Property,
    /// These hold the story that the group interrupts.
    Footnote(Box<Story>),
    TextBox(Box<Story>),
}

#[derive(Default)]
pub struct Parser {
    pub story: Story,
    pub footnotes: Vec<Block>,
    pub meta: Meta,
    pub fonts: Fonts,
    state: State,
    groups: Vec<(State, Ending)>,
    styles: HashMap<i32, Kind>,
    /// Text that is not decoded yet, since one character may take several bytes or escapes.
    bytes: Vec<u8>,
    units: Vec<u16>,
    fallback_left: usize,
    /// After `\*`, a control word that is not known starts a group to leave out.
    is_optional: bool,
    /// The text of a destination that is not part of the story.
    collected: String,
    /// The instruction of the last field.
    instruction: String,
    note_number: usize,
    /// Of the outermost table, and of one inside it.
    rows: [RowFormat; 2],
}

impl Parser {
    pub fn token(&mut self, token: Token) -> Outcome {
        match token {
            Token::Open if self.groups.len() == MAX_DEPTH => {
                return Err(format!(
                    "its groups nest deeper than the limit of {MAX_DEPTH} levels; save it as DOCX"
                ));
            }
            Token::Open => {
                self.flush();
                self.fallback_left = 0;
                self.groups.push((self.state, Ending::Nothing));
            }
            Token::Close => self.close(),
            _ if self.state.destination == Destination::Skipped => {}
            Token::Byte(_) | Token::Control(..) if self.fallback_left > 0 && !is_word(token) => {
                self.fallback_left -= 1;
            }
            Token::Byte(byte) => {
                self.flush_units();
                self.bytes.push(byte);
            }
            Token::Control("u", Some(unit)) => {
                self.flush_bytes();
                // Units from 0x8000 are written as negative numbers.
                self.units.push(unit as u16);
                self.fallback_left = self.state.fallback_length.unwrap_or(1);
            }
            Token::Control("uc", length) => {
                self.state.fallback_length = length.and_then(|it| it.try_into().ok());
            }
            Token::Control("*", _) => self.is_optional = true,
            Token::Control(word, number) => {
                self.flush();
                self.fallback_left = 0;
                self.control(word, number);
            }
        }
        Ok(())
    }

    /// Whether any group was still open.
    pub fn close_all(&mut self) -> bool {
        let was_open = !self.groups.is_empty();
        while !self.groups.is_empty() {
            self.close();
        }
        self.flush();
        was_open
    }

    fn close(&mut self) {
        self.flush();
        (self.fallback_left, self.is_optional) = (0, false);
        let Some((outer, ending)) = self.groups.pop() else { return };
        match ending {
            Ending::Nothing => {}
            Ending::Text(text) => self.write(text),
            Ending::Property => {
                let text = one_line(&take(&mut self.collected));
                match self.state.destination {
                    Destination::Title => self.meta.title = text,
                    Destination::Author if !text.is_empty() => self.meta.authors = vec![text],
                    Destination::Instruction => self.instruction = text,
                    _ => {}
                }
            }
            Ending::Footnote(outer) => {
                self.footnotes.extend(replace(&mut self.story, *outer).finish());
            }
            Ending::TextBox(outer) => {
                let blocks = replace(&mut self.story, *outer).finish();
                self.story.boxes.extend(blocks);
            }
        }
        let was_instruction = self.state.destination == Destination::Instruction;
        self.state = outer;
        if was_instruction && outer.destination == Destination::Text {
            self.write(&String::from_iter(fields::symbol(&self.instruction)));
        }
    }

    fn flush(&mut self) {
        self.flush_bytes();
        self.flush_units();
    }

    fn flush_bytes(&mut self) {
        if !self.bytes.is_empty() {
            let text = match self.state.destination {
                Destination::Text => self.fonts.decode(&self.bytes, self.state.font),
                _ => self.fonts.decode_in(&self.bytes, None),
            };
            self.bytes.clear();
            self.write(&text);
        }
    }

    fn flush_units(&mut self) {
        if !self.units.is_empty() {
            let font = self.fonts.font(self.state.font);
            let decode = |c: char| if c > '\u{ff}' { font.decode(c) } else { c };
            let text = String::from_utf16_lossy(&take(&mut self.units));
            self.write(&String::from_iter(text.chars().map(decode)));
        }
    }

    fn style(&self) -> TextStyle {
        let State { text, is_deleted, .. } = self.state;
        let size = text.size.or(Some(DEFAULT_SIZE));
        TextStyle { hidden: text.hidden.max(Some(is_deleted)), size, ..text }
    }

    fn write(&mut self, text: &str) {
        match self.state.destination {
            Destination::Skipped | Destination::Container => {}
            _ if self.state.is_ansi_copy => {}
            Destination::Text => {
                if self.state.is_contents && !text.trim().is_empty() {
                    self.story.kind = Some(Kind::Contents);
                }
                self.story.line.push(text, self.style());
            }
            Destination::Fonts | Destination::Styles => {
                for piece in text.split_inclusive(';') {
                    self.collected.push_str(piece);
                    if piece.ends_with(';') {
                        self.end_definition();
                    }
                }
            }
            _ => self.collected.push_str(text),
        }
    }

    fn end_definition(&mut self) {
        let text = take(&mut self.collected);
        // A style's other names follow commas.
        let name = text.split([';', ',']).next().unwrap_or_default();
        if self.state.destination == Destination::Fonts {
            return self.fonts.set_name(name);
        }
        let ParagraphFormat { style, outline, .. } = self.state.paragraph;
        self.styles.extend(Kind::of_style(name).or(outline).map(|kind| (style, kind)));
    }

    fn control(&mut self, word: &str, number: Option<i32>) {
        let is_optional = take(&mut self.is_optional);
        if self.start_destination(word) {
            return;
        }
        match self.state.destination {
            _ if is_optional => self.state.destination = Destination::Skipped,
            Destination::Fonts => self.fonts.define(word, number.unwrap_or(0)),
            _ => match special_character(word) {
                Some(text) => self.write(text),
                None => {
                    self.format(word, number);
                    if self.state.destination == Destination::Text && !self.state.is_ansi_copy {
                        self.structure(word, number.unwrap_or(0));
                    }
                }
            },
        }
    }

    /// Whether the word says what its group is.
    fn start_destination(&mut self, word: &str) -> bool {
        let is_dropped = self.style().is_dropped();
        let (destination, ending) = match word {
            "fonttbl" => (Destination::Fonts, Ending::Nothing),
            "stylesheet" => (Destination::Styles, Ending::Nothing),
            "info" | "shpinst" | "do" => (Destination::Container, Ending::Nothing),
            "title" => (Destination::Title, Ending::Property),
            "author" => (Destination::Author, Ending::Property),
            "fldinst" => (Destination::Instruction, Ending::Property),
            "footnote" | "shptxt" | "dptxbxtext" if is_dropped => {
                (Destination::Skipped, Ending::Nothing)
            }
            "footnote" | "shptxt" | "dptxbxtext" => {
                let outer = Box::new(take(&mut self.story));
                self.state.text = TextStyle::default();
                self.state.paragraph = ParagraphFormat::default();
                let ending = if word == "footnote" { Ending::Footnote } else { Ending::TextBox };
                (Destination::Text, ending(outer))
            }
            "fldrslt" => {
                let instruction = take(&mut self.instruction);
                self.state.is_contents |= fields::is_contents(&instruction);
                if fields::symbol(&instruction).is_none() {
                    return true;
                }
                (Destination::Skipped, Ending::Nothing)
            }
            "listtext" | "pntext" => {
                self.story.kind.get_or_insert(Kind::ListItem);
                (Destination::Skipped, Ending::Nothing)
            }
            "mnum" | "mden" | "mrad" | "md" => {
                self.write(if word == "mrad" { "√(" } else { "(" });
                (self.state.destination, Ending::Text(if word == "mnum" { ")/" } else { ")" }))
            }
            "upr" | "ud" => {
                self.state.is_ansi_copy = word == "upr";
                return true;
            }
            "nesttableprops" => {
                self.state.is_nested_row = true;
                return true;
            }
            "moMath" | "moMathPara" => return true,
            _ if is_left_out(word) => (Destination::Skipped, Ending::Nothing),
            _ => return false,
        };
        self.state.destination = destination;
        match (self.groups.last_mut(), ending) {
            (Some((_, slot @ Ending::Nothing)), ending) => *slot = ending,
            // With no group of its own to end it, the text stays in the story around it.
            (_, Ending::Footnote(outer) | Ending::TextBox(outer)) => self.story = *outer,
            _ => {}
        }
        true
    }

    fn format(&mut self, word: &str, number: Option<i32>) {
        let (state, is_on, value) = (&mut self.state, number != Some(0), number.unwrap_or(0));
        let shift = number.unwrap_or(DEFAULT_SHIFT) as f32;
        match word {
            "ansicpg" => self.fonts.code_page = value.try_into().ok(),
            "mac" => self.fonts.code_page = Some(10000),
            "pc" => self.fonts.code_page = Some(437),
            "pca" => self.fonts.code_page = Some(850),
            "deff" => self.fonts.default = value,
            "plain" => (state.text, state.font, state.is_deleted) = Default::default(),
            "f" => state.font = number,
            "fs" => state.text.size = value.try_into().ok(),
            "b" => state.text.bold = Some(is_on),
            "strike" | "striked" => state.text.struck = Some(is_on),
            "v" => state.text.hidden = Some(is_on),
            "deleted" | "mvf" => state.is_deleted = is_on,
            "super" | "msup" | "mdeg" if is_on => state.text.script = Some(Script::Super),
            "sub" | "msub" if is_on => state.text.script = Some(Script::Sub),
            "nosupersub" | "super" | "sub" => state.text.script = None,
            "up" => state.text.script = Some(Script::from_shift(shift, MIN_SCRIPT_SHIFT)),
            "dn" => state.text.script = Some(Script::from_shift(-shift, MIN_SCRIPT_SHIFT)),
            "pard" => state.paragraph = ParagraphFormat::default(),
            "s" => state.paragraph.style = value,
            "outlinelevel" => state.paragraph.outline = Some(Kind::of_outline_level(value)),
            "li" => state.paragraph.indent = value as f32,
            "intbl" => state.paragraph.table_depth = state.paragraph.table_depth.max(1),
            "itap" => state.paragraph.table_depth = value.clamp(0, MAX_TABLE_DEPTH) as usize,
            _ => {}
        }
    }

    fn structure(&mut self, word: &str, value: i32) {
        let depth = self.state.paragraph.table_depth;
        let row = &mut self.rows[usize::from(self.state.is_nested_row)];
        match word {
            "par" | "sect" | "\n" | "\r" => self.end_paragraph(depth),
            "cell" | "nestcell" => {
                self.end_paragraph(if word == "cell" { 1 } else { depth.max(2) });
                self.story.end_cell();
            }
            "row" | "nestrow" => self.story.end_row(row),
            "trowd" => *row = RowFormat::default(),
            "trhdr" => row.is_header = true,
            "clmrg" => row.next.continues_left = true,
            "clvmrg" => row.next.continues_above = true,
            "cellx" => {
                row.next.right_edge = value;
                row.cells.push(take(&mut row.next));
            }
            "chftn" if !self.style().is_dropped() => {
                let is_in_note = self.groups.iter().any(|it| matches!(it.1, Ending::Footnote(_)));
                self.note_number += usize::from(!is_in_note);
                self.story.line.push_note_mark(&self.note_number.to_string(), self.style());
            }
            _ => {}
        }
    }

    fn end_paragraph(&mut self, depth: usize) {
        let ParagraphFormat { style, outline, indent, .. } = self.state.paragraph;
        let kind = self.styles.get(&style).copied().or(outline).unwrap_or_default();
        self.story.end_paragraph(kind, indent, depth);
    }
}

/// Writers that give no fallback after a `\u` escape go straight on to the next control word.
fn is_word(token: Token) -> bool {
    matches!(token, Token::Control(word, _) if special_character(word).is_none())
}

fn special_character(word: &str) -> Option<&'static str> {
    Some(match word {
        "tab" | "line" | "page" | "column" | "emspace" | "enspace" | "qmspace" | "~" => " ",
        "_" => "-",
        "emdash" => "—",
        "endash" => "–",
        "bullet" => "•",
        "lquote" => "‘",
        "rquote" => "’",
        "ldblquote" => "“",
        "rdblquote" => "”",
        _ => return None,
    })
}

/// Groups that hold no text of the document, and need not be marked with `\*`.
fn is_left_out(word: &str) -> bool {
    const WORDS: &str = "annotation colortbl filetbl footer footerf footerl footerr header headerf \
        headerl headerr listoverridetable listtable mmathPict nonesttables nonshppict NeXTGraphic \
        objdata pict pn revtbl shprslt sp tc xe";
    static SET: std::sync::LazyLock<foldhash::HashSet<&str>> =
        std::sync::LazyLock::new(|| WORDS.split(' ').collect());
    // The settings of a part of an equation, such as `\mdPr`.
    SET.contains(word) || word.starts_with('m') && word.ends_with("Pr")
}
