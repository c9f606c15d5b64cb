//! What a check may cost. Costs are estimated before they are spent, and in floating point, which
//! cannot overflow. A wrong estimate can waste time or give up early; it cannot make a theorem.

use crate::Failure;

/// The most that one check may use. Past a limit the answer is [`Failure::Undecided`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The number of heaps whose values may be tabulated.
    pub max_heaps: u64,
    /// Steps of work. A step is about one nim-sum of two table entries.
    pub max_work: u64,
    /// Bytes of memory.
    pub max_memory: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { max_heaps: 1 << 25, max_work: 60_000_000_000, max_memory: 512 << 20 }
    }
}

/// The bytes of memory that one byte of a file may need while it is decoded and checked.
pub(crate) const MEMORY_PER_BYTE: u64 = 16;

/// The limits, and the work done so far.
pub(crate) struct Meter {
    limits: Limits,
    work: f64,
}

impl Meter {
    pub(crate) fn new(limits: &Limits) -> Self {
        Self { limits: *limits, work: 0.0 }
    }

    pub(crate) fn affords(&self, work: f64) -> bool {
        self.work + work <= self.limits.max_work as f64
    }

    pub(crate) fn spend(&mut self, work: f64) -> Result<(), Failure> {
        self.work += work;
        within(self.work, self.limits.max_work, "steps of work", "--max-work")
    }

    pub(crate) fn hold(&self, bytes: f64) -> Result<(), Failure> {
        within(bytes, self.limits.max_memory, "bytes of memory", "--max-memory")
    }

    /// Allows a table of this many heaps, and gives their number as an index.
    pub(crate) fn tabulate(&self, heaps: u128) -> Result<usize, Failure> {
        within(heaps as f64, self.limits.max_heaps, "heaps", "--max-heaps")?;
        self.hold(4.0 * heaps as f64)?;
        narrow(heaps)
    }
}

fn within(need: f64, limit: u64, unit: &str, flag: &str) -> Result<(), Failure> {
    if need <= limit as f64 {
        return Ok(());
    }
    Err(Failure::undecided(format!(
        "the check needs {need:.2e} {unit} or more, and the limit is {limit}; raise {flag}"
    )))
}

/// The number in a smaller type. Nothing is ever truncated.
pub(crate) fn narrow<T>(number: impl TryInto<T>) -> Result<T, Failure> {
    number.try_into().map_err(|_| Failure::undecided("a number is too large for this checker"))
}
