//! Checks that a service's reader gives valid documents, whatever the reply.

use crate::Found;
use inquest_fuzz::{assert_inside, assert_sound, response};
use inquest_http::{Fault, Response};

/// Fuzzes a service's reader. An input is a body, which may follow a status and a space.
pub fn replies(name: &str, read: impl Fn(&Response) -> Result<Vec<Found>, Fault>) {
    let results = std::cell::Cell::new(0);
    inquest_fuzz::run(name, &[], |input| {
        for found in read(&response(input)).into_iter().flatten() {
            assert_sound(&found.document);
            assert_inside(found.passage, &found.document.text);
            assert!(found.score.is_finite());
            results.set(results.get() + 1);
        }
    });
    assert!(results.get() > 0, "no seed gives a result");
}
