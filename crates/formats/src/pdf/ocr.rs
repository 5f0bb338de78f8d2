//! Reads a scanned page with the `tesseract` program.
//!
//! It runs under the parser's process, whose limits on memory and time it shares.

use super::file::File;
use super::glyph::{Glyph, UNREAD_WORD};
use inquest_common::regex;
use pdf_oxide::extractors::images::{ImageData, PdfFilter, PdfImageHandle};
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

/// Why a page was not read, until Tesseract is installed.
const NEEDS_TESSERACT: &str =
    "no text, only pictures, as in a scan; install Tesseract (tesseract-ocr) to read it by OCR";
pub const ILLEGIBLE: &str = "no text, only pictures in which OCR finds none; get a clearer copy";
const UNDECODED: &str =
    "a scan whose image Inquest cannot decode; run OCR on the file, as with ocrmypdf";
const MAX_PIXELS: u64 = 150_000_000;
/// Of 100. A page or a line whose words average less is noise, and so is a word.
const MIN_PAGE_CONFIDENCE: f32 = 65.0;
const MIN_LINE_CONFIDENCE: f32 = 55.0;
const MIN_WORD_CONFIDENCE: f32 = 30.0;
/// A misread word shows, but a misread number does not.
const MIN_NUMBER_CONFIDENCE: f32 = 60.0;

/// Where the program is, if it is installed.
pub fn tesseract() -> Option<PathBuf> {
    let name = format!("tesseract{}", std::env::consts::EXE_SUFFIX);
    let path = std::env::var_os("PATH")?;
    // A relative folder could be the corpus itself.
    let folders = std::env::split_paths(&path).filter(|folder| folder.is_absolute());
    folders.map(|folder| folder.join(&name)).find(|program| program.is_file())
}

/// Whether what was not read for this reason deserves another try, as Tesseract is now there.
pub fn may_be_read_now(reason: &str) -> bool {
    reason.contains(NEEDS_TESSERACT) && tesseract().is_some()
}

/// The words of the page's largest image.
pub fn read(file: &File, index: usize) -> Result<Vec<Glyph>, String> {
    let images = file.pdf.page_image_handles(index).map_err(|_| UNDECODED)?;
    let pixels = |image: &PdfImageHandle| u64::from(image.width) * u64::from(image.height);
    let area = |image: &PdfImageHandle| (image.bbox.width * image.bbox.height / 100.0) as u64;
    let largest = images.iter().max_by_key(|it| (area(it), pixels(it))).ok_or(UNDECODED)?;
    let program = tesseract().ok_or(NEEDS_TESSERACT)?;
    // Some scanners store a page in strips.
    let mut strips = Vec::from_iter(images.iter().filter(|it| {
        let is_stacked = (it.bbox.y - largest.bbox.y).abs() > it.bbox.height * 0.9;
        let is_alike = it.width == largest.width && (it.bbox.x - largest.bbox.x).abs() < 1.0;
        std::ptr::eq(*it, largest) || is_stacked && is_alike
    }));
    strips.sort_by(|a, b| b.bbox.y.total_cmp(&a.bbox.y));
    if strips.iter().map(|it| pixels(it)).sum::<u64>() > MAX_PIXELS {
        return Err(format!(
            "a scan of more than the limit of {MAX_PIXELS} pixels; scan it at 300 dpi"
        ));
    }
    let points_a_pixel = (largest.bbox.width * largest.bbox.height / pixels(largest) as f32).sqrt();
    let hocr = recognise(program, &encode(&strips).ok_or(UNDECODED)?, 72.0 / points_a_pixel)?;
    Some(words(&hocr, points_a_pixel)).filter(|words| !words.is_empty()).ok_or(ILLEGIBLE.into())
}

/// An image file that Tesseract reads. It takes anything else for a list of files to open.
fn encode(strips: &[&PdfImageHandle]) -> Option<Vec<u8>> {
    if let [only] = strips
        && only.filter_chain == [PdfFilter::JPXDecode]
    {
        return only
            .raw_compressed_bytes()
            .ok()
            .filter(|it| it.starts_with(b"\0\0\0\x0cjP  \r\n\x87\n"));
    }
    let (mut pixels, mut width) = (Vec::new(), 0);
    for strip in strips {
        let image = strip.decode().ok()?;
        let [a, b, c, d, ..] = image.matrix();
        let is_mirrored = a * d < b * c;
        if let (ImageData::Jpeg(jpeg), [_], false) = (image.data(), strips, is_mirrored)
            && jpeg.starts_with(b"\xff\xd8")
        {
            return Some(jpeg.clone());
        }
        let grey = image.to_dynamic_image().ok()?.into_luma8();
        width = (grey.width() as usize).max(1);
        match is_mirrored {
            true => grey.as_raw().rchunks(width).for_each(|row| pixels.extend_from_slice(row)),
            false => pixels.extend_from_slice(grey.as_raw()),
        }
    }
    Some([format!("P5\n{width} {}\n255\n", pixels.len() / width).into_bytes(), pixels].concat())
}

fn recognise(program: PathBuf, image: &[u8], dpi: f32) -> Result<String, String> {
    let failed = |cause: &str| {
        format!(
            "Tesseract failed ({cause}); install its English data (tesseract-ocr-eng), then save the file again"
        )
    };
    let dpi = (dpi as u32).clamp(150, 600).to_string();
    let mut child = Command::new(program)
        // Mode 1 finds columns, and which way up the page is.
        .args(["stdin", "stdout", "--psm", "1", "--dpi", &dpi, "-c", "tessedit_create_hocr=1"])
        // Pages are read side by side, and its threads only slow each other.
        .env("OMP_THREAD_LIMIT", "1")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .map_err(|error| failed(&error.to_string()))?;
    let input = child.stdin.take();
    let output = std::thread::scope(|scope| {
        scope.spawn(|| input.map(|mut input| input.write_all(image)));
        child.wait_with_output()
    });
    match output.map_err(|error| failed(&error.to_string()))? {
        output if output.status.success() => Ok(String::from_utf8_lossy(&output.stdout).into()),
        output => Err(failed(&output.status.to_string())),
    }
}

/// A line of hOCR, in pixels, turned upright, with `y` growing upwards.
struct Line {
    /// Each word's text, left, right and confidence.
    words: Vec<(String, f32, f32, f32)>,
    /// Of the baseline, at the first word.
    y: f32,
    slope: f32,
    size: f32,
}

impl Line {
    fn parse(title: &str, spans: &str) -> Option<Self> {
        let angle = property(title, "textangle").map_or(0, |[angle]| angle as i32);
        // Left, right and bottom.
        let upright = |[x0, y0, x1, y1]: [f32; 4]| match angle {
            90 => (-y1, -y0, -x1),
            180 => (-x1, -x0, y0),
            270 => (y0, y1, x0),
            _ => (x0, x1, -y1),
        };
        let spans = regex!(r"<span class='ocrx_word'[^>]*title='([^']*)'[^>]*>(.*?)</span>")
            .captures_iter(spans);
        let (mut words, mut bottoms) = (Vec::new(), Vec::new());
        for span in spans {
            let (left, right, bottom) = upright(property(&span[1], "bbox")?);
            let [confidence] = property(&span[1], "x_wconf")?;
            let text =
                html_escape::decode_html_entities(&regex!("<[^>]*>").replace_all(&span[2], ""))
                    .into_owned();
            // A table's rules come out as bars and underscores.
            let text = text.trim_matches(['|', '_', ' ']);
            if !text.is_empty() {
                words.push((text.into(), left, right, confidence));
                bottoms.push((bottom, 1));
            }
        }
        let bottom = upright(property(title, "bbox")?).2;
        let (slope, y) = match property(title, "baseline").filter(|_| angle == 0) {
            Some([slope, offset]) => (-slope, bottom - offset),
            None => (0.0, median(bottoms)),
        };
        let [size] = property(title, "x_size")?;
        (!words.is_empty()).then_some(Self { words, y, slope, size })
    }

    fn letters(&self) -> usize {
        self.words.iter().map(|word| word.0.len()).sum()
    }
}

fn property<const N: usize>(title: &str, name: &str) -> Option<[f32; N]> {
    let values = title.split(';').find_map(|part| part.trim().strip_prefix(name))?;
    Vec::from_iter(values.split(' ').filter_map(|it| it.parse().ok())).try_into().ok()
}

/// Of weighted values.
fn median(mut values: Vec<(f32, usize)>) -> f32 {
    values.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (total, mut seen) = (values.iter().map(|it| it.1).sum::<usize>(), 0);
    let middle = values.into_iter().find(|(_, weight)| {
        seen += weight;
        seen * 2 > total
    });
    middle.map_or(0.0, |(value, _)| value)
}

fn confidence(lines: &[Line]) -> f32 {
    let words = lines.iter().flat_map(|line| &line.words);
    words.map(|word| word.3 * word.0.len() as f32).sum::<f32>()
        / lines.iter().map(Line::letters).sum::<usize>() as f32
}

/// The legible words of an hOCR page, in points, with the page's skew taken out.
fn words(hocr: &str, points_a_pixel: f32) -> Vec<Glyph> {
    let lines = hocr.split("<span class='ocr_").skip(1).filter_map(|line| {
        Line::parse(regex!(r#"title="([^"]*)""#).captures(line)?.get(1)?.as_str(), line)
    });
    let mut lines = Vec::from_iter(lines);
    if confidence(&lines) < MIN_PAGE_CONFIDENCE {
        return Vec::new();
    }
    lines.retain(|line| confidence(std::slice::from_ref(line)) >= MIN_LINE_CONFIDENCE);
    let usual =
        |of: fn(&Line) -> f32| median(lines.iter().map(|it| (of(it), it.letters())).collect());
    let (skew, body_size) = (usual(|line| line.slope), usual(|line| line.size));
    let mut glyphs = Vec::new();
    for line in &lines {
        // Sizes are estimates, which vary with a line's letters.
        let size = if line.size < body_size * 1.25 { body_size } else { line.size };
        let y = line.y - skew * line.words[0].1;
        for (text, left, right, confidence) in &line.words {
            let is_number = text.contains(|c: char| c.is_ascii_digit());
            let least = if is_number { MIN_NUMBER_CONFIDENCE } else { MIN_WORD_CONFIDENCE };
            let text = match *confidence >= least {
                true => text,
                false if text.contains(char::is_alphanumeric) => UNREAD_WORD,
                false => continue,
            };
            let [left, right, y, size] =
                [left + skew * y, right + skew * y, y, size * 1.08].map(|it| it * points_a_pixel);
            let glyph = |text: &str| Glyph {
                text: text.into(),
                left,
                right,
                y,
                size,
                is_bold: false,
                is_italic: false,
            };
            glyphs.extend([glyph(" "), glyph(text)]);
        }
    }
    glyphs
}

#[test]
fn fuzz_hocr() {
    inquest_fuzz::run_on_text("pdf_hocr", &[], |input| {
        for run in super::words::runs(words(input, 0.24), &Default::default()) {
            assert!((run.left + run.right + run.y + run.size).is_finite(), "{run:?}");
        }
    });
}
