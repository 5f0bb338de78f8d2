//! A list stored as its difference from the one before, so that a long run does not store
//! the same items again in every round.

use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Edits<T>(Vec<Piece<T>>);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Piece<T> {
    /// A half-open range of the earlier list.
    Kept([usize; 2]),
    New(T),
}

impl<T: Clone + PartialEq> Edits<T> {
    /// Costs little when the lists mostly agree in order, as one round's and the next do.
    pub fn between(old: &[T], new: Vec<T>) -> Self {
        let mut unused = VecDeque::from_iter(0..old.len());
        let mut pieces = Vec::new();
        for item in new {
            let place = unused.iter().position(|&at| old[at] == item);
            match (place.and_then(|place| unused.remove(place)), pieces.last_mut()) {
                (Some(at), Some(Piece::Kept([_, end]))) if *end == at => *end += 1,
                (Some(at), _) => pieces.push(Piece::Kept([at, at + 1])),
                (None, _) => pieces.push(Piece::New(item)),
            }
        }
        Self(pieces)
    }

    /// An earlier item is kept once at most, so no record can make a list swell.
    pub fn apply(&self, old: Vec<T>) -> Vec<T> {
        let (mut old, mut new) = (Vec::from_iter(old.into_iter().map(Some)), Vec::new());
        for piece in &self.0 {
            match piece {
                Piece::Kept([start, end]) => new
                    .extend(old.get_mut(*start..*end).into_iter().flatten().flat_map(Option::take)),
                Piece::New(item) => new.push(item.clone()),
            }
        }
        new
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    proptest::proptest! {
        #[test]
        fn stored_edits_turn_any_list_into_any_other(old in "[a-e]{0,12}", new in "[a-g]{0,12}") {
            let [old, new] = [old, new].map(|text| Vec::from_iter(text.chars()));
            let stored = serde_json::to_string(&Edits::between(&old, new.clone())).unwrap();
            assert_eq!(serde_json::from_str::<Edits<char>>(&stored).unwrap().apply(old), new);
        }
    }

    #[test]
    fn what_stays_is_stored_as_ranges() {
        let edits = Edits::between(&['a', 'b', 'c', 'd'], vec!['a', 'b', 'x', 'd']);
        assert_eq!(serde_json::to_string(&edits).unwrap(), r#"[[0,2],"x",[3,4]]"#);
    }

    #[test]
    fn ranges_that_repeat_or_overrun_add_nothing() {
        let edits: Edits<char> = serde_json::from_str("[[0,2],[0,2],[1,9],[2,1]]").unwrap();
        assert_eq!(edits.apply(vec!['a', 'b']), ['a', 'b']);
    }
}
