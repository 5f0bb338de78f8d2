//! Records as vectors. Several views of a record stand side by side, each of a set length,
//! because which of them tells relevant records apart differs from review to review.

use super::topics::Topics;
use super::vector::Vector;
use foldhash::HashMap;
use inquest_core::record::Document;
use inquest_document::words;
use rayon::prelude::*;
use std::ops::Range;

/// A longer text is ranked by its opening.
const READ_BYTES: usize = 20_000;
/// For the first two views: how many main topics place a record, from coarsely to finely.
const SCALES: [&[usize]; 2] = [&[6, 15, 40], &[10]];
const TOPIC_LENGTHS: [f32; 2] = [0.4, 0.3];
/// With fewer different words than this, a record's topics are a guess, and count for less.
const SURE_WORDS: f32 = 40.0;
const NGRAM: usize = 4;
/// A text no longer than this is a note such as "No abstract available".
const NOTE_BYTES: usize = 50;
/// Letters, editorials and news have no abstract. Most reviews include none of them, and some
/// do, so it is a feature to be learnt and no fixed penalty.
const NO_ABSTRACT_LENGTH: f32 = 2.0;

struct View {
    /// From the terms of the title, and those of the title and the text.
    keys: fn(&[String], &[String]) -> Vec<u64>,
    /// Whether a rare key counts for more. Common words, such as "were", tell a study's design.
    use_idf: bool,
    length: f32,
}

const VIEWS: [View; 4] = [
    View { keys: |_, all| unigrams(all).collect(), use_idf: true, length: 0.7 },
    View { keys: |_, all| with_bigrams(all), use_idf: false, length: 1.0 },
    View { keys: |title, _| with_bigrams(title), use_idf: true, length: 0.3 },
    View { keys: |title, _| character_ngrams(title), use_idf: true, length: 0.5 },
];

/// For each view, how often a text holds each key.
type Counts = [Vec<(u64, u32)>; VIEWS.len()];
/// Each key's column and weight.
type Columns = HashMap<u64, (u32, f32)>;

pub struct Features {
    pub vectors: Vec<Vector>,
    pub width: usize,
    columns: Vec<Columns>,
    topics: Vec<Topics>,
}

impl Features {
    pub fn new(works: &[Document]) -> Self {
        let counts: Vec<_> = works.par_iter().map(|it| count(&it.meta.title, &it.text)).collect();
        let (mut columns, mut width) = (Vec::new(), 0);
        for (at, view) in VIEWS.iter().enumerate() {
            let mut keys: Vec<u64> = counts.iter().flat_map(|it| &it[at]).map(|it| it.0).collect();
            keys.par_sort_unstable();
            let weight = |holders: usize| match view.use_idf {
                true => 1.0 + ((works.len() + 1) as f32 / (holders + 1) as f32).ln(),
                false => 1.0,
            };
            // A pair that one record alone holds says nothing of any other, but a word may
            // be the question's.
            let kept = keys.chunk_by(u64::eq).filter(|same| same.len() > 1 || at == 0);
            let placed =
                kept.zip(width as u32..).map(|(it, column)| (it[0], (column, weight(it.len()))));
            let placed: Columns = placed.collect();
            width += placed.len();
            columns.push(placed);
        }
        let topics_of = |at: usize| {
            let vectors: Vec<_> =
                counts.par_iter().map(|it| sparse(&columns, it, at..at + 1)).collect();
            Topics::new(
                &vectors,
                columns[..=at].iter().map(Columns::len).sum(),
                SCALES[at].iter().copied().max().unwrap_or(0),
            )
        };
        let topics = (0..SCALES.len()).map(topics_of).collect();
        let dense = SCALES.concat().iter().sum::<usize>();
        let no_abstract = width + dense;
        let mut features = Self { vectors: Vec::new(), width: no_abstract + 1, columns, topics };
        let vector = |(counts, work): (Counts, &Document)| {
            let mut vector = features.vector(&counts);
            if !has_abstract(work) {
                vector.append([(no_abstract as u32, 1.0)].into_iter(), NO_ABSTRACT_LENGTH);
            }
            vector
        };
        features.vectors = counts.into_par_iter().zip(works).map(vector).collect();
        features
    }

    /// A question or a criterion, as if it were a record's title.
    pub fn of_text(&self, text: &str) -> Vector {
        let mut counts = count(text, "");
        // Its common words would only teach that a relevant record reads like a question.
        counts[1].clear();
        self.vector(&counts)
    }

    fn vector(&self, counts: &Counts) -> Vector {
        let mut vector = sparse(&self.columns, counts, 0..VIEWS.len());
        let sureness = (counts[0].len() as f32 / SURE_WORDS).min(1.0).sqrt();
        let mut next = self.columns.iter().map(Columns::len).sum::<usize>();
        for (at, (topics, scales)) in self.topics.iter().zip(SCALES).enumerate() {
            let place: Vec<f32> = topics.of(&sparse(&self.columns, counts, at..at + 1)).collect();
            for &scale in scales {
                vector.append(
                    (next as u32..).zip(place.iter().copied().take(scale)),
                    TOPIC_LENGTHS[at] * sureness,
                );
                next += scale;
            }
        }
        vector
    }
}

fn has_abstract(work: &Document) -> bool {
    let text = work.text.trim();
    text.strip_prefix(work.meta.title.trim()).unwrap_or(text).len() > NOTE_BYTES
}

fn sparse(columns: &[Columns], counts: &Counts, views: Range<usize>) -> Vector {
    let mut vector = Vector::default();
    for at in views {
        let (view, columns, counts) = (&VIEWS[at], &columns[at], &counts[at]);
        let entry = |&(key, times): &(u64, u32)| {
            columns
                .get(&key)
                .map(|&(column, weight)| (column, weight * (1.0 + (times as f32).ln())))
        };
        vector.append(counts.iter().filter_map(entry), view.length);
    }
    vector
}

fn count(title: &str, text: &str) -> Counts {
    let terms = |text: &str| words::terms(&text[..text.floor_char_boundary(READ_BYTES)]);
    let title = terms(title);
    let all = [title.clone(), terms(text)].concat();
    VIEWS.map(|view| {
        let mut keys = (view.keys)(&title, &all);
        keys.sort_unstable();
        keys.chunk_by(u64::eq).map(|same| (same[0], same.len() as u32)).collect()
    })
}

/// FNV-1a. The order of columns, and so each sum's last digits, must not vary between runs.
fn key(bytes: impl Iterator<Item = u8>) -> u64 {
    bytes.fold(0xcbf2_9ce4_8422_2325, |key, byte| {
        (key ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}

fn unigrams(terms: &[String]) -> impl Iterator<Item = u64> {
    terms.iter().map(|term| key(term.bytes()))
}

fn with_bigrams(terms: &[String]) -> Vec<u64> {
    let pairs = terms.windows(2).map(|it| key(it[0].bytes().chain([b' ']).chain(it[1].bytes())));
    unigrams(terms).chain(pairs).collect()
}

/// These tie together the names of one family, such as drugs that share an ending.
fn character_ngrams(terms: &[String]) -> Vec<u64> {
    let padded: Vec<String> = terms.iter().map(|term| format!(" {term} ")).collect();
    let runs = padded.iter().flat_map(|term| term.as_bytes().windows(NGRAM));
    runs.map(|run| key(run.iter().copied())).collect()
}
