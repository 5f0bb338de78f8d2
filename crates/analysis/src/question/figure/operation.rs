//! What is to be done with the figures, and how the result is to be written.

use super::times::{self, Times};
use super::tokens::{Kind, Token, has};
use super::vocabulary::Cue;
use inquest_common::regex;

const AUXILIARIES: &str = "did does do is are was were has have had";

/// What is worked out for each company or segment.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Step {
    Level,
    /// The level in each of several periods.
    Series,
    Change {
        in_percent: bool,
    },
    Cagr,
    Average,
    Sum,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Direction {
    Up,
    Down,
    Better,
    Worse,
}

/// What is then said of the results.
#[derive(Debug, Clone, PartialEq)]
pub enum Goal {
    /// Each of them.
    State,
    /// Their sum.
    Total,
    /// Which one is furthest in a direction.
    Pick(Direction),
    /// All of them, in order.
    Rank(Direction),
    /// How far apart two are.
    Gap,
    /// Whether the first is further in a direction than the second.
    Exceeds(Direction),
    /// Whether it is beyond a number. A change is beyond zero if it went that way.
    Beyond(Direction, f64),
    /// Which of two ways it went, each with the question's word for it.
    Either([(Direction, String); 2]),
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Format {
    pub decimals: Option<usize>,
    pub is_percent: bool,
    /// A ratio is wanted as 0.25, and not as 25%.
    pub is_plain: bool,
    /// The millions or billions that an amount is wanted in.
    pub scale: Option<f64>,
}

impl Format {
    /// `tokens` is all of the request but its formulas.
    pub fn of(text: &str, tokens: &[Token]) -> Self {
        let places = regex!(r"(?i)\b(\w+)[ -](?:decimals?|d\.?p)\b")
            .captures_iter(text)
            .find_map(|it| times::count(&it[1]));
        let scale = regex!(r"(?i)\bin (?:\S+ )?\$?(?:(million)|billion)s?\b").captures(text);
        Self {
            decimals: places.map(|it| usize::from(it.min(6))),
            is_percent: has(tokens, Cue::Percent),
            is_plain: has(tokens, Cue::Plain),
            scale: scale.map(|it| if it.get(1).is_some() { 1e6 } else { 1e9 }),
        }
    }
}

pub fn is_yes_or_no(core: &[Token]) -> bool {
    let mut clauses = core.split(|it| it.kind == Kind::Comma);
    let opens = clauses.find_map(|clause| {
        let first = clause.first()?;
        let is_request = clause.get(1).is_some_and(|it| it.says("you"));
        let asks = clause.iter().any(|it| it.is_any(&[Cue::What, Cue::HowMuch, Cue::Which]));
        (first.says(AUXILIARIES) || asks).then(|| first.says(AUXILIARIES) && !is_request)
    });
    opens == Some(true) || has(core, Cue::Whether)
}

fn direction(token: &Token) -> Option<Direction> {
    match token.kind {
        Kind::Cue(Cue::Up | Cue::Grow | Cue::More | Cue::Above) => Some(Direction::Up),
        Kind::Cue(Cue::Down | Cue::Less | Cue::Below) => Some(Direction::Down),
        Kind::Cue(Cue::Better) => Some(Direction::Better),
        Kind::Cue(Cue::Worse) => Some(Direction::Worse),
        _ => None,
    }
}

impl Direction {
    fn opposite(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Down => Self::Up,
            Self::Better => Self::Worse,
            Self::Worse => Self::Better,
        }
    }

    /// 1 if it is towards greater numbers, else -1.
    pub fn sign(self, is_burden: bool) -> f64 {
        match (self, is_burden) {
            (Self::Up, _) | (Self::Better, false) | (Self::Worse, true) => 1.0,
            _ => -1.0,
        }
    }
}

/// The number that a yes-or-no question compares with: where it stands, and whether it is a percentage.
pub fn threshold(core: &[Token]) -> Option<(usize, f64, bool)> {
    core.iter().enumerate().skip(1).find_map(|(at, it)| match it.kind {
        Kind::Number { value, is_percent }
            if core[at - 1].is_any(&[Cue::Than, Cue::Above, Cue::Below, Cue::Per, Cue::More]) =>
        {
            Some((at, value, is_percent))
        }
        _ => None,
    })
}

/// `sides` is how many companies, segments or measures there are. `None` if code cannot settle it.
pub fn read(
    core: &[Token],
    times: &Times,
    sides: usize,
    format: Format,
    is_outflow: bool,
) -> Option<(Step, Goal)> {
    let any = |cues: &[Cue]| core.iter().any(|it| it.is_any(cues));
    let first = |cues: &[Cue]| core.iter().filter(|it| it.is_any(cues)).find_map(direction);
    let moved = first(&[Cue::Up, Cue::Down, Cue::Grow]);
    let degree = first(&[Cue::More, Cue::Less, Cue::Better, Cue::Worse, Cue::Above, Cue::Below]);
    let is_growth = any(&[Cue::Growth, Cue::Grow, Cue::Yearly, Cue::Sequential]);
    let improves = core.iter().any(|it| {
        it.is_any(&[Cue::Better, Cue::Worse])
            && regex!(r"(?i)^(improv|worsen|deterior|weaken)").is_match(it.text)
    });
    let is_which = any(&[Cue::Which, Cue::Companies]);
    let compares_times = sides == 1
        && !is_which
        && (times.named.len() == 2 || any(&[Cue::Previous]))
        && any(&[Cue::Or, Cue::Than, Cue::Difference, Cue::Compare]);
    let is_change =
        is_growth || moved.is_some() || improves || any(&[Cue::Change]) || compares_times;
    let in_money =
        format.scale.is_some() || core.iter().any(|it| it.says("dollar dollars absolute"));
    let in_percent = (format.is_percent || is_growth && !in_money) && !any(&[Cue::Points]);
    let step = match () {
        () if any(&[Cue::Cagr]) || is_growth && any(&[Cue::Average]) && times.are_several() => {
            Step::Cagr
        }
        () if is_change => Step::Change { in_percent },
        () if any(&[Cue::Average]) && times.are_several() => Step::Average,
        () if any(&[Cue::Sum]) && times.are_several() => Step::Sum,
        () if any(&[Cue::Previous]) => return None,
        () if times.are_several() || any(&[Cue::Trend]) => Step::Series,
        () => Step::Level,
    };
    // What fell the most has the least change.
    let furthest = degree.map(|it| if moved == Some(Direction::Down) { it.opposite() } else { it });
    if is_yes_or_no(core) {
        return verdict(core, times, sides, step, (moved, degree, furthest), is_outflow);
    }
    let is_several = sides > 1 || step == Step::Series;
    let goal = match furthest {
        _ if sides > 1 && step == Step::Series && (degree.is_some() || any(&[Cue::Rank])) => {
            return None;
        }
        _ if is_several && any(&[Cue::Rank]) => Goal::Rank(furthest.unwrap_or(Direction::Up)),
        Some(direction) if is_several && is_which => Goal::Pick(direction),
        _ if sides == 2
            && step != Step::Series
            && (any(&[Cue::Difference])
                || degree.is_some() && any(&[Cue::HowMuch, Cue::Percent])) =>
        {
            Goal::Gap
        }
        Some(direction) if is_several => Goal::Pick(direction),
        Some(_) if !is_change || is_which => return None,
        _ if sides > 1 && step != Step::Series && any(&[Cue::Sum]) => Goal::Total,
        _ if is_which && !any(&[Cue::Each, Cue::Companies]) => return None,
        _ => Goal::State,
    };
    Some((step, goal))
}

fn verdict(
    core: &[Token],
    times: &Times,
    sides: usize,
    step: Step,
    (moved, degree, furthest): (Option<Direction>, Option<Direction>, Option<Direction>),
    is_outflow: bool,
) -> Option<(Step, Goal)> {
    let denies = core.iter().any(|it| it.says("not never no t"));
    if denies || has(core, Cue::Each) || has(core, Cue::Growth) && moved.is_some() || sides > 2 {
        return None;
    }
    if sides == 2 {
        let goal =
            if has(core, Cue::Or) && !has(core, Cue::Than) { Goal::Pick } else { Goal::Exceeds };
        return Some((step, goal(furthest?)))
            .filter(|_| step != Step::Series && threshold(core).is_none());
    }
    let ways =
        Vec::from_iter(core.iter().filter_map(|it| Some((direction(it)?, it.text.to_lowercase()))));
    let change = if matches!(step, Step::Level | Step::Series) {
        Step::Change { in_percent: false }
    } else {
        step
    };
    if let Some((_, number, is_percent)) = threshold(core) {
        let step = if matches!(step, Step::Change { .. }) {
            Step::Change { in_percent: is_percent }
        } else {
            step
        };
        let way = degree.unwrap_or(Direction::Up);
        let goal = if moved == Some(Direction::Down) {
            Goal::Beyond(way.opposite(), -number)
        } else {
            Goal::Beyond(way, number)
        };
        return Some((step, goal)).filter(|_| step != Step::Series);
    }
    if core.iter().any(|it| matches!(it.kind, Kind::Number { .. })) {
        return None;
    }
    match &ways[..] {
        [(way, word)] if matches!(&**word, "positive" | "negative") => {
            Some((step, Goal::Beyond(*way, 0.0))).filter(|_| step != Step::Series)
        }
        [one, other] if has(core, Cue::Or) => {
            Some((change, Goal::Either([one.clone(), other.clone()])))
        }
        [(way, _)] => {
            // "Was it higher in 2030 than in 2031?" looks back from the later year.
            let is_reversed = moved.is_none()
                && has(core, Cue::Than)
                && times.named.len() == 2
                && times.named == times.sorted();
            Some((change, Goal::Beyond(if is_reversed { way.opposite() } else { *way }, 0.0)))
        }
        [] if step == Step::Level && core.iter().any(|it| it.says("profitable profit")) => {
            Some((step, Goal::Beyond(Direction::Up, 0.0)))
        }
        // "Did it pay dividends?"
        [] if is_outflow
            && step == Step::Level
            && core
                .iter()
                .any(|it| it.says("pay paid spend spent") || it.text.contains("back")) =>
        {
            Some((step, Goal::Beyond(Direction::Up, 0.0)))
        }
        _ => None,
    }
}
