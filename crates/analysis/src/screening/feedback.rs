//! Ranks records with no judgment to learn from, by pseudo-relevance feedback (Rocchio): the
//! records most like the question stand in for relevant ones.

use foldhash::HashMap;

/// The share of the records that is taken as relevant, and how often they are chosen anew.
const PRESUMED: f64 = 0.2;
const ROUNDS: usize = 3;
/// Weights, in standard deviations. The question's own words say little once there is feedback.
const QUESTION: f64 = 0.1;
const DESIGN_IN_FEEDBACK: f64 = 0.5;
const DESIGN: f64 = 0.15;
/// That of reading like the studies of the wanted design, which speaks for those that name none.
const DESIGN_WORDS: f64 = 0.2;
/// The known papers together count for this much of the feedback.
const KNOWN: f64 = 0.25;

type Vector = Vec<(usize, f64)>;

pub struct Score {
    pub value: f64,
    /// Whether it has a word of the question.
    pub is_named: bool,
    /// Whether it has a word of the records that stood in for relevant ones.
    pub is_related: bool,
}

/// TF-IDF vectors of unit length.
struct Space {
    vectors: Vec<Vector>,
    question: Vec<f64>,
    mean: Vec<f64>,
}

/// `designs` says how well each record's design fits, up to 1, and 0 where it is not known.
pub fn scores(
    records: &[Vec<String>],
    question: &[String],
    designs: &[f64],
    known: &[usize],
) -> Vec<Score> {
    let space = Space::new(records, question);
    let all = 0..records.len();
    let named = space.dots(&space.question);
    let asked = z_scores(named.clone());
    let like_known = space.likeness(known);
    let (mut topic, mut presumed) = (asked.clone(), Vec::new());
    for _ in 0..ROUNDS {
        let merit = |at: usize| topic[at] + DESIGN_IN_FEEDBACK * designs[at];
        presumed = Vec::from_iter(all.clone().filter(|&at| named[at] > 0.0));
        presumed.sort_by(|&a, &b| merit(b).total_cmp(&merit(a)));
        presumed.truncate((PRESUMED * records.len() as f64).ceil() as usize);
        let like = space.likeness(&presumed);
        let mixed =
            |at: usize| QUESTION * asked[at] + (1.0 - QUESTION) * like[at] + KNOWN * like_known[at];
        topic = all.clone().map(mixed).collect();
    }
    let like_design = space.likeness(&Vec::from_iter(all.clone().filter(|&at| designs[at] >= 1.0)));
    let related = space.dots(&space.centroid(&[&presumed[..], known].concat()));
    let score = |at: usize| Score {
        value: topic[at] + DESIGN * designs[at] + DESIGN_WORDS * like_design[at],
        is_named: named[at] > 0.0,
        is_related: related[at] > 0.0,
    };
    all.map(score).collect()
}

impl Space {
    fn new(records: &[Vec<String>], question: &[String]) -> Self {
        // Columns go by first use, so that sums come out alike in every run.
        let mut columns: HashMap<&str, usize> = HashMap::default();
        let mut vectors: Vec<Vector> = Vec::new();
        for terms in records.iter().map(Vec::as_slice).chain([question]) {
            let mut own = Vec::from_iter(terms.iter().map(|term| {
                let next = columns.len();
                *columns.entry(term).or_insert(next)
            }));
            own.sort_unstable();
            let counted = own.chunk_by(usize::eq).map(|it| (it[0], 1.0 + (it.len() as f64).ln()));
            vectors.push(counted.collect());
        }
        let mut holders = vec![0.0_f64; columns.len()];
        vectors.iter().flatten().for_each(|it| holders[it.0] += 1.0);
        let total = vectors.len() as f64;
        for vector in &mut vectors {
            vector.iter_mut().for_each(|it| it.1 *= 1.0 + (total / holders[it.0]).ln());
            let length = vector.iter().map(|it| it.1 * it.1).sum::<f64>().sqrt();
            vector.iter_mut().for_each(|it| it.1 /= length);
        }
        let mut space = Self { vectors, question: Vec::new(), mean: vec![0.0; columns.len()] };
        space.question = space.centroid(&[records.len()]);
        space.vectors.pop();
        space.mean = space.centroid(&Vec::from_iter(0..records.len()));
        space
    }

    fn centroid(&self, records: &[usize]) -> Vec<f64> {
        let mut sum = vec![0.0; self.mean.len()];
        let entries = records.iter().flat_map(|&at| &self.vectors[at]);
        entries.for_each(|it| sum[it.0] += it.1 / records.len() as f64);
        sum
    }

    fn dots(&self, weights: &[f64]) -> Vec<f64> {
        let dot = |vector: &Vector| vector.iter().map(|it| it.1 * weights[it.0]).sum();
        self.vectors.iter().map(dot).collect()
    }

    /// How much more each record is like these than like the rest.
    fn likeness(&self, records: &[usize]) -> Vec<f64> {
        if records.is_empty() {
            return vec![0.0; self.vectors.len()];
        }
        let apart = self.centroid(records).into_iter().zip(&self.mean).map(|(own, all)| own - all);
        z_scores(self.dots(&Vec::from_iter(apart)))
    }
}

/// Each value's distance from their mean, in standard deviations.
pub fn z_scores(values: Vec<f64>) -> Vec<f64> {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    let deviation = (values.iter().map(|it| (it - mean).powi(2)).sum::<f64>() / count).sqrt();
    values.into_iter().map(|it| (it - mean) / deviation.max(1e-9)).collect()
}
