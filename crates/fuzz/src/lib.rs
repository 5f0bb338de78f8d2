//! Fuzzes the parsers for panics, hangs, broken invariants, and time that outgrows the input.
//! A target that needs private code stands beside it; the rest are in `tests/targets`.
//!
//! A target starts from the files in `seeds/NAME`, all invented. To keep a find, save its input
//! there. `cargo test` tries the same few cases every time. For a longer search, run this
//! at the root of the repository:
//!
//! ```sh
//! INQUEST_FUZZ_SECONDS=60 cargo test --release --lib --test targets fuzz -- --nocapture
//! ```
//!
//! That is the time for each target. `INQUEST_FUZZ_SEED` repeats a search, and
//! `INQUEST_FUZZ_FILES` names a further folder that is laid out like `seeds`. Finds go to
//! `release/fuzz/NAME` in the build folder, where `last` is the input of a target that hung or
//! overflowed its stack.

mod growth;
mod invariants;
mod mutate;
mod random;
mod trial;

pub use invariants::{assert_date, assert_inside, assert_sound, response};
pub use random::Random;

use mutate::Mutator;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use trial::Trial;

/// Under plain `cargo test`, a target tries this many inputs, and stretches this many more.
const CASES: usize = 150;
const STRETCHES: usize = 2;

/// `check` panics if it does not like what comes of an input. `fixtures` are further seeds.
pub fn run(name: &str, fixtures: &[&str], check: impl Fn(&[u8])) {
    let seconds = number("INQUEST_FUZZ_SECONDS").map(Duration::from_secs);
    let by_clock = || seconds.map(|_| jiff::Timestamp::now().as_second().unsigned_abs());
    let seed = number("INQUEST_FUZZ_SEED").or_else(by_clock).unwrap_or(1);
    let (trial, seeds) = (Trial::new(name, &check), seeds(name, fixtures));
    // One input for each way of failing.
    let mut finds = BTreeMap::new();
    for (path, input) in &seeds {
        if let Err(fault) = growth::check(&trial, input) {
            finds.insert(path.display().to_string(), fault.to_string());
        }
    }
    let mut mutator = Mutator::new(seed, seeds.iter().map(|it| growth::repeated(&it.1, 2)));
    let (start, mut stretching, mut cases, mut stretches) = (Instant::now(), Duration::ZERO, 0, 0);
    while seconds.map_or(cases + stretches < CASES + STRETCHES, |all| start.elapsed() < all) {
        let stretches_now = seconds.map_or(cases == CASES, |_| stretching * 2 < start.elapsed());
        let (input, began) =
            (if stretches_now { mutator.stretchable() } else { mutator.input() }, Instant::now());
        let outcome = growth::check(&trial, &input);
        if stretches_now {
            (stretches, stretching) = (stretches + 1, stretching + began.elapsed());
        } else {
            cases += 1;
        }
        if let Err(fault) = outcome {
            let told = || format!("{}\n{}", fault.message, trial.keep(&input, &fault).display());
            finds.entry(fault.place.clone()).or_insert_with(told);
        }
    }
    println!("{name}: {cases} inputs and {stretches} stretched, from seed {seed}");
    let finds = Vec::from_iter(finds.iter().map(|(place, told)| format!("{place}: {told}")));
    assert!(finds.is_empty(), "\n{}", finds.join("\n\n"));
}

/// For a parser that is given text.
pub fn run_on_text(name: &str, fixtures: &[&str], check: impl Fn(&str)) {
    run(name, fixtures, |bytes| check(&String::from_utf8_lossy(bytes)));
}

fn root() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))
}

fn number(variable: &str) -> Option<u64> {
    Some(std::env::var(variable).ok()?.parse().expect(variable))
}

fn seeds(name: &str, fixtures: &[&str]) -> Vec<(PathBuf, Vec<u8>)> {
    let root = root();
    let folders = [root.join("crates/fuzz/seeds")].into_iter();
    let folders = folders.chain(std::env::var_os("INQUEST_FUZZ_FILES").map(PathBuf::from));
    let files = folders.flat_map(|folder| std::fs::read_dir(folder.join(name))).flatten();
    let mut paths = Vec::from_iter(files.map(|file| file.unwrap().path()));
    paths.sort();
    paths.extend(fixtures.iter().map(|fixture| root.join(fixture)));
    assert!(!paths.is_empty(), "crates/fuzz/seeds/{name} needs a file");
    paths.into_iter().map(|path| (path.clone(), std::fs::read(path).unwrap())).collect()
}
