//! How far a search may go. It is counted in steps, not seconds, so that every machine agrees.

use std::fmt;

/// The most that one search may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Budget {
    /// The number of heaps whose values may be computed.
    pub max_heaps: u64,
    /// Steps of work for computing values. A step is about one nim-sum of two table entries.
    pub max_work: u64,
    /// Steps of work for deciding whether the patterns that are seen go on for ever.
    pub max_trial_work: u64,
    /// Bytes of memory.
    pub max_memory: u64,
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            max_heaps: 1 << 25,
            max_work: 15_000_000_000,
            max_trial_work: 15_000_000_000,
            max_memory: 512 << 20,
        }
    }
}

/// The limit that ended a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Limit {
    Heaps,
    Work,
    Memory,
}

/// A search that ended without a proof. Its text says how far it looked, and what would help.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unsolved(pub(crate) String);

impl fmt::Display for Unsolved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Unsolved {}
