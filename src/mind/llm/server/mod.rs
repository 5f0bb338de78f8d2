//! One model at one address.
