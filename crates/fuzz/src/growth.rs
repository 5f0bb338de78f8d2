//! Finds time that grows faster than the input.
//!
//! What an input holds between `⟦` and `⟧` is repeated ever more often. A `№` there stands for
//! the number of the repetition.

use super::trial::{Fault, Trial};
use inquest_common::regex;
use std::time::Duration;

/// In bytes. Each is four times the last, so linear work takes 4 times as long and quadratic 16.
const SIZES: [usize; 6] = [1 << 10, 1 << 12, 1 << 14, 1 << 16, 1 << 18, 1 << 20];
const LINEAR: f64 = 4.6;
const TOO_STEEP: f64 = 9.0;
/// Times below the first say too little, and those below the second harm nobody.
const TELLING: Duration = Duration::from_millis(25);
const SLOW: Duration = Duration::from_millis(250);
const LONG_ENOUGH: Duration = Duration::from_secs(2);

fn parts() -> &'static regex::Regex {
    regex!("⟦([^⟦⟧]+)⟧")
}

pub fn repeated(input: &[u8], times: usize) -> Vec<u8> {
    let Ok(text) = str::from_utf8(input) else { return input.into() };
    let repeat = |part: &regex::Captures| -> String {
        (1..=times).map(|number| part[1].replace('№', &number.to_string())).collect()
    };
    parts().replace_all(text, repeat).as_bytes().into()
}

/// An input with nothing to repeat is tried as it is.
pub fn check(trial: &Trial, input: &[u8]) -> Result<(), Fault> {
    let text = str::from_utf8(input).unwrap_or_default();
    let unit: usize = parts().captures_iter(text).map(|part| part[1].len()).sum();
    let time = |times: usize| trial.once(&repeated(input, times), input);
    time(1)?;
    if unit == 0 {
        return Ok(());
    }
    // The first try also compiled patterns.
    let (mut last, base) = (None, time(1)?);
    for step in SIZES.map(|size| size / SIZES[0]) {
        let times = step * SIZES[0].div_ceil(unit);
        let mut now = time(times)?.saturating_sub(base);
        let Some(last) = last.replace(now) else { continue };
        // A busy machine only ever adds time.
        for _ in 0..2 {
            if now > SLOW && now > last.mul_f64(TOO_STEEP) {
                now = now.min(time(times)?.saturating_sub(base));
            }
        }
        if now > SLOW && now > last.mul_f64(TOO_STEEP) {
            let place = String::from_iter(parts().find_iter(text).map(|part| part.as_str()));
            let message = format!("{times} of it took {now:?}, and a quarter of that {last:?}");
            return Err(Fault { place: format!("{place:.80}"), message });
        }
        if now > LONG_ENOUGH || now > TELLING && now < last.mul_f64(LINEAR) {
            break;
        }
    }
    Ok(())
}
