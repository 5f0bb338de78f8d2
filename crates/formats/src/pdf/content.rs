//! Follows a page's drawing operators, and notes where each glyph, thin line and picture falls.
//!
//! The library's own text extraction merges and reorders glyphs. That hides raised, struck-out
//! and sideways text, and takes most of the time that a page may cost.

use super::file::{File, damaged};
use super::fonts::{Font, Fonts};
use super::glyph::Glyph;
use super::operators::{Operand, Operators};
use foldhash::HashMap;
use pdf_oxide::content::Matrix;
use pdf_oxide::geometry::Point;
use pdf_oxide::object::Object;
use std::collections::BTreeMap;
use std::rc::Rc;

const MAX_GLYPHS: usize = 1_000_000;
const MAX_FORM_DEPTH: usize = 12;
/// In points. A filled shape that is thicker is a background, not a line.
const MAX_LINE_WIDTH: f32 = 2.6;

#[derive(Default)]
pub struct Drawing {
    /// By the direction of writing, in degrees anticlockwise. Each glyph's place is given as if
    /// the page were turned to make it upright.
    pub glyphs: BTreeMap<i32, Vec<Glyph>>,
    pub lines: Vec<[Point; 2]>,
    /// The shares of the page that images cover, added up.
    pub image_share: f32,
    /// Letters may be drawn as outlines.
    pub has_curves: bool,
    /// How many glyphs stand clear of the page's margins.
    pub body_glyphs: usize,
}

/// `point` on a page that is turned to make text of this direction upright.
pub fn turned(point: Point, degrees: i32) -> Point {
    let (sin, cos) =
        if degrees == 0 { (0.0, 1.0) } else { (degrees as f32).to_radians().sin_cos() };
    Point { x: point.x * cos + point.y * sin, y: point.y * cos - point.x * sin }
}

pub fn draw(file: &File, fonts: &mut Fonts, index: usize) -> Result<Drawing, String> {
    let page = file.pdf.get_page(index).map_err(damaged)?;
    let content = file.pdf.get_page_content_data(index).map_err(damaged)?;
    // The library passes over a stream that it cannot decode.
    if content.trim_ascii().is_empty() {
        let parts = file.entry(&page, "Contents");
        for part in parts.iter().filter_map(Object::as_array).flatten() {
            file.stream(part).map_err(damaged)?;
        }
    }
    let mut painter = Painter::new(file, fonts, file.pdf.get_page_media_box(index).ok());
    painter.run(&content, &file.entry(&page, "Resources").unwrap_or(Object::Null), 0)?;
    painter.drawing.lines.extend(strike_out_annotations(file, &page));
    Ok(painter.drawing)
}

fn strike_out_annotations(file: &File, page: &Object) -> Vec<[Point; 2]> {
    let annotations = file.entry(page, "Annots");
    let annotations = annotations.iter().filter_map(Object::as_array).flatten();
    let corners = annotations.filter_map(|annotation| {
        let annotation = file.resolve(annotation)?;
        let is_strike_out = file.entry(&annotation, "Subtype")?.as_name()? == "StrikeOut";
        file.numbers(&annotation, "QuadPoints").filter(|_| is_strike_out)
    });
    let through = |&[x1, y1, x2, _, _, y3, _, _]: &[f32; 8]| {
        [x1, x2].map(|x| Point { x, y: y1.midpoint(y3) })
    };
    corners.flat_map(|it| Vec::from_iter(it.as_chunks().0.iter().map(through))).collect()
}

/// What `q` saves and `Q` restores.
#[derive(Clone)]
struct State {
    transform: Matrix,
    font: Rc<Font>,
    size: f32,
    char_spacing: f32,
    word_spacing: f32,
    stretch: f32,
    leading: f32,
    rise: f32,
    /// Filling and stroking a glyph makes it bold.
    is_stroked: bool,
}

struct Painter<'a> {
    file: &'a File,
    fonts: &'a mut Fonts,
    /// Takes the page to a square of side 1.
    to_unit: Option<Matrix>,
    state: State,
    text_matrix: Matrix,
    line_matrix: Matrix,
    /// The text that the file gives in place of the glyphs being shown.
    actual_text: Option<Rc<str>>,
    /// The points of the path being built, and where each of its parts starts.
    path: Vec<(Point, bool)>,
    count: usize,
    drawing: Drawing,
}

impl<'a> Painter<'a> {
    fn new(file: &'a File, fonts: &'a mut Fonts, bounds: Option<(f32, f32, f32, f32)>) -> Self {
        let to_unit = bounds.filter(|it| it.0 != it.2 && it.1 != it.3).map(|(x0, y0, x1, y1)| {
            Matrix::translation(-x0, -y0)
                .multiply(&Matrix::scaling(1.0 / (x1 - x0), 1.0 / (y1 - y0)))
        });
        let state = State {
            transform: Matrix::identity(),
            font: Rc::default(),
            size: 1.0,
            char_spacing: 0.0,
            word_spacing: 0.0,
            stretch: 1.0,
            leading: 0.0,
            rise: 0.0,
            is_stroked: false,
        };
        Self {
            file,
            fonts,
            to_unit,
            state,
            text_matrix: Matrix::identity(),
            line_matrix: Matrix::identity(),
            actual_text: None,
            path: Vec::new(),
            count: 0,
            drawing: Drawing::default(),
        }
    }

    fn run(&mut self, content: &[u8], resources: &Object, depth: usize) -> Result<(), String> {
        let [fonts, objects] = ["Font", "XObject"].map(|kind| self.file.entry(resources, kind));
        let mut loaded: HashMap<String, Rc<Font>> = HashMap::default();
        let (mut operators, mut saved) = (Operators::new(content), Vec::new());
        while let Some(operator) = operators.next_operator() {
            match operator {
                b"q" => saved.push(self.state.clone()),
                b"Q" => self.state = saved.pop().unwrap_or_else(|| self.state.clone()),
                b"Tf" => {
                    let Some((name, [size])) = operators.name().zip(operators.numbers()) else {
                        continue;
                    };
                    let font = loaded.entry(name).or_insert_with_key(|name| {
                        let font = fonts.as_ref().and_then(|fonts| fonts.as_dict()?.get(name));
                        font.map_or_else(Rc::default, |font| self.fonts.load(self.file, font))
                    });
                    (self.state.font, self.state.size) = (font.clone(), size);
                }
                b"Do" => {
                    let named = |name: String| objects.as_ref()?.as_dict()?.get(&name);
                    if let Some(object) = operators.name().and_then(named) {
                        self.object(object, resources, depth)?;
                    }
                }
                _ => drop(self.apply(operator, &operators)),
            }
            if self.count > MAX_GLYPHS {
                return Err(format!(
                    "more than the limit of {MAX_GLYPHS} letters; save it as text"
                ));
            }
        }
        Ok(())
    }

    /// An operator with the wrong operands does nothing.
    fn apply(&mut self, operator: &[u8], with: &Operators) -> Option<()> {
        let number = || with.numbers().map(|[number]| number);
        match operator {
            b"cm" => self.state.transform = matrix(with.numbers()?).multiply(&self.state.transform),
            b"BT" => self.start_line(Matrix::identity()),
            b"Tm" => self.start_line(matrix(with.numbers()?)),
            b"Td" => self.next_line(with.numbers()?),
            b"TD" => {
                self.state.leading = -number()?;
                self.next_line(with.numbers()?);
            }
            b"T*" => self.next_line([0.0, -self.state.leading]),
            b"Tc" => self.state.char_spacing = number()?,
            b"Tw" => self.state.word_spacing = number()?,
            b"Tz" => self.state.stretch = number()? / 100.0,
            b"TL" => self.state.leading = number()?,
            b"Ts" => self.state.rise = number()?,
            b"Tr" => self.state.is_stroked = number()? == 2.0,
            b"Tj" | b"TJ" => self.show(with, &with.operands),
            b"'" | b"\"" => {
                if let [Operand::Number(word), Operand::Number(char), _] = with.operands[..] {
                    (self.state.word_spacing, self.state.char_spacing) = (word, char);
                }
                self.next_line([0.0, -self.state.leading]);
                self.show(with, with.operands.last_chunk::<1>()?);
            }
            b"BDC" => {
                let text = with.operands.windows(2).find_map(|pair| match pair {
                    [Operand::Name(b"ActualText"), Operand::String(text)] => {
                        Some(with.string(text))
                    }
                    _ => None,
                });
                let text = pdf_oxide::optional_content::decode_pdf_text_string(text?);
                // A longer one stands for words, whose places would be lost.
                self.actual_text = (text.chars().count() <= 4).then(|| text.into());
            }
            b"EMC" => self.actual_text = None,
            b"m" | b"l" => self.add_point(with.numbers()?, operator == b"m"),
            b"c" | b"v" | b"y" => {
                self.drawing.has_curves = true;
                self.add_point(with.numbers()?, true);
            }
            b"re" => {
                let [x, y, width, height] = with.numbers()?;
                self.add_point([x, y], true);
                for corner in [[x + width, y], [x + width, y + height], [x, y + height], [x, y]] {
                    self.add_point(corner, false);
                }
            }
            b"S" | b"s" | b"B" | b"B*" | b"b" | b"b*" => self.stroke(),
            b"f" | b"F" | b"f*" => self.fill(),
            b"n" => self.path.clear(),
            b"BI" => self.image(),
            _ => {}
        }
        Some(())
    }

    /// A form, which is a drawing of its own, or an image.
    fn object(&mut self, reference: &Object, outer: &Object, depth: usize) -> Result<(), String> {
        let file = self.file;
        let may_be_form = reference.as_reference().is_some_and(|id| file.pdf.is_form_xobject(id));
        let is_form = |object: &Object| {
            file.entry(object, "Subtype").is_some_and(|kind| kind.as_name() == Some("Form"))
        };
        match may_be_form.then(|| file.resolve(reference)).flatten().filter(is_form) {
            None => self.image(),
            Some(_) if depth == MAX_FORM_DEPTH => {}
            Some(form) => {
                let saved = self.state.clone();
                if let Some(own) = file.numbers(&form, "Matrix").and_then(|it| it.try_into().ok()) {
                    self.state.transform = matrix(own).multiply(&saved.transform);
                }
                let content = file.stream(reference).map_err(damaged)?;
                self.run(
                    &content,
                    file.entry(&form, "Resources").as_ref().unwrap_or(outer),
                    depth + 1,
                )?;
                self.state = saved;
            }
        }
        Ok(())
    }

    fn image(&mut self) {
        let area = self.state.transform.determinant();
        self.drawing.image_share += self.to_unit.map_or(1.0, |it| (area * it.determinant()).abs());
    }

    fn start_line(&mut self, matrix: Matrix) {
        (self.text_matrix, self.line_matrix) = (matrix, matrix);
    }

    fn next_line(&mut self, [x, y]: [f32; 2]) {
        self.start_line(Matrix::translation(x, y).multiply(&self.line_matrix));
    }

    /// Shows strings, and moves by the numbers between them.
    fn show(&mut self, with: &Operators, operands: &[Operand]) {
        let State { font, size, char_spacing, word_spacing, stretch, rise, .. } = &self.state;
        let to_page = self.text_matrix.multiply(&self.state.transform);
        let (along_x, along_y) = if font.is_vertical { (0.0, -1.0) } else { (*stretch, 0.0) };
        let place =
            |advance: f32| to_page.transform_point(advance * along_x, advance * along_y + rise);
        let (x, y) = (along_x * size, along_y * size);
        let (x, y) = (x * to_page.a + y * to_page.c, x * to_page.b + y * to_page.d);
        let direction = direction(x, y);
        // The height across the baseline, which slanting does not change.
        let height = to_page.determinant() / to_page.a.hypot(to_page.b);
        let height = (height * size * font.em.unwrap_or(1.0)).abs();
        let glyphs = self.drawing.glyphs.entry(direction).or_default();
        let mut advance = 0.0;
        for operand in operands {
            let mut rest = match operand {
                Operand::String(string) => with.string(string),
                Operand::Number(back) => {
                    advance -= back / 1000.0 * size * if font.is_vertical { -1.0 } else { 1.0 };
                    continue;
                }
                Operand::Name(_) => continue,
            };
            // In a short string, wide spacing stands for the gap between two words.
            let tracking = if rest.len() > 4 { char_spacing.min(size.abs() * 0.3) } else { 0.0 };
            while let Some((code, after)) = font.split_code(rest) {
                let (mut text, width) = font.glyph(code);
                let width = size * if font.is_vertical { 1.0 } else { width };
                let (start, end) = (place(advance), place(advance + width + tracking));
                advance += width + char_spacing + if code == b" " { *word_spacing } else { 0.0 };
                rest = after;
                if let Some(actual) = &mut self.actual_text {
                    text = std::mem::take(actual);
                }
                let unit = self.to_unit.map(|it| it.transform_point(start.x, start.y));
                let is_within = |margin: f32| {
                    unit.is_none_or(|it| (it.x - 0.5).abs().max((it.y - 0.5).abs()) < 0.5 - margin)
                };
                if self.count > MAX_GLYPHS || !is_within(-0.02) {
                    continue;
                }
                self.count += 1;
                self.drawing.body_glyphs += usize::from(is_within(0.1));
                let (start, end) = (turned(start, direction), turned(end, direction));
                glyphs.push(Glyph {
                    text,
                    left: start.x,
                    right: end.x,
                    y: start.y,
                    size: height,
                    is_bold: font.is_bold || self.state.is_stroked,
                    is_italic: font.is_italic,
                });
            }
        }
        let moved = Matrix::translation(advance * along_x, advance * along_y);
        self.text_matrix = moved.multiply(&self.text_matrix);
    }

    fn add_point(&mut self, [x, y]: [f32; 2], is_start: bool) {
        self.path.push((self.state.transform.transform_point(x, y), is_start));
    }

    fn stroke(&mut self) {
        let segments = self.path.windows(2).filter(|pair| !pair[1].1);
        self.drawing.lines.extend(segments.map(|pair| [pair[0].0, pair[1].0]));
        self.path.clear();
    }

    /// Most programs draw a line as a thin rectangle.
    fn fill(&mut self) {
        for shape in self.path.chunk_by(|_, next| !next.1).filter(|shape| shape.len() > 3) {
            let corner = |pick: fn(f32, f32) -> f32| {
                let both = |a: Point, b: Point| Point { x: pick(a.x, b.x), y: pick(a.y, b.y) };
                shape.iter().map(|it| it.0).fold(shape[0].0, both)
            };
            let (low, high) = (corner(f32::min), corner(f32::max));
            let (width, height) = (high.x - low.x, high.y - low.y);
            if width.min(height) <= MAX_LINE_WIDTH {
                self.drawing.lines.push(match width > height {
                    true => [low.x, high.x].map(|x| Point { x, y: low.y.midpoint(high.y) }),
                    false => [low.y, high.y].map(|y| Point { x: low.x.midpoint(high.x), y }),
                });
            }
        }
        self.path.clear();
    }
}

fn matrix([a, b, c, d, e, f]: [f32; 6]) -> Matrix {
    Matrix { a, b, c, d, e, f }
}

/// In whole degrees. The text layer of a scan is a little askew, and counts as straight.
fn direction(x: f32, y: f32) -> i32 {
    let degrees = y.atan2(x).to_degrees();
    let square = (degrees / 90.0).round() * 90.0;
    (if (degrees - square).abs() < 6.0 { square } else { degrees.round() } as i32).rem_euclid(360)
}

/// An input is a page's content, which is given no fonts.
#[test]
fn fuzz_content() {
    let empty = "%PDF-1.4\n1 0 obj\n<</Type/Catalog>>\nendobj\ntrailer\n<</Root 1 0 R>>\n%%EOF";
    let file = std::sync::Mutex::new(File::open(empty.into()).unwrap());
    inquest_fuzz::run("pdf_content", &[], |input| {
        let (file, mut fonts) =
            (file.lock().unwrap_or_else(|it| it.into_inner()), Fonts::default());
        let mut painter = Painter::new(&file, &mut fonts, Some((0.0, 0.0, 612.0, 792.0)));
        if painter.run(input, &Object::Null, 0).is_ok() {
            for run in super::child::layers(painter.drawing, 0).iter().flatten() {
                assert!((run.left + run.right + run.y + run.size).is_finite(), "{run:?}");
            }
        }
    });
}
