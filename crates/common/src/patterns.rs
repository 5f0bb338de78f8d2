//! Regular expressions that are compiled on first use.

/// A regular expression that is compiled once.
#[macro_export]
macro_rules! regex {
    ($pattern:expr) => {{
        static COMPILED: std::sync::LazyLock<$crate::Regex> = std::sync::LazyLock::new(|| {
            $crate::Regex::new($pattern).expect("a fixed pattern is valid")
        });
        &*COMPILED
    }};
}

/// A regular expression whose word boundaries are ASCII, which keeps it fast on any text.
#[macro_export]
macro_rules! pattern {
    ($pattern:expr) => {
        $crate::regex!(&$pattern.replace(r"\b", r"(?-u:\b)"))
    };
}
