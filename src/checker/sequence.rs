//! What a checked proof has established: the values of the first heaps, or of all.

use mexcert_format::{BigInt, Natural};
use num_integer::Integer;

/// G(n + period) = G(n) + saltus for all n ≥ preperiod, with the least period and preperiod.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Periodicity {
    /// The first heap of the periodic part, counting from heap 0.
    pub preperiod: u64,
    /// The length of the period.
    pub period: u64,
    /// What the values gain in one period.
    pub saltus: u64,
}

#[derive(Debug)]
pub(crate) struct Sequence {
    /// Never empty. With a periodicity, it ends with the first period.
    table: Vec<u32>,
    pub(crate) periodicity: Option<Periodicity>,
}

impl Sequence {
    pub(crate) fn new(table: Vec<u32>, periodicity: Option<Periodicity>) -> Self {
        Self { table, periodicity }
    }

    /// The last heap whose value is known, unless all are.
    pub(crate) fn last_heap(&self) -> Option<BigInt> {
        self.periodicity.is_none().then(|| BigInt::from(self.table.len()) - 1)
    }

    /// G(heap), if it is known.
    pub(crate) fn value(&self, heap: &BigInt) -> Option<BigInt> {
        let entry = |heap: &BigInt| self.table.get(usize::try_from(heap).ok()?).copied();
        if let Some(value) = entry(heap) {
            return Some(value.into());
        }
        let Periodicity { preperiod, period, saltus } = self.periodicity?;
        let (periods, phase) = (heap - preperiod).div_rem(&period.into());
        Some(periods * saltus + entry(&(phase + preperiod))?)
    }

    /// The value of a sum of heaps, by the theorem of Sprague and Grundy.
    pub(crate) fn value_of_sum(&self, heaps: &[Natural]) -> Option<BigInt> {
        heaps.iter().try_fold(BigInt::ZERO, |sum, heap| Some(sum ^ self.value(&heap.get())?))
    }
}
