//! A table of values, and the pattern that continues it.

use mexcert_format::{BigInt, Proof};
use num_integer::Integer;
use serde::{Deserialize, Serialize};

/// G(n + period) = G(n) + saltus for n ≥ preperiod.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Pattern {
    pub(crate) preperiod: usize,
    pub(crate) period: usize,
    pub(crate) saltus: u32,
}

impl Pattern {
    /// The number of values that a proof lists.
    pub(crate) fn length(self) -> usize {
        self.preperiod + self.period
    }

    pub(crate) fn proof(self, table: &[u32]) -> Proof {
        let (preperiod, period) = (self.preperiod as u64, self.period as u64);
        let values = table[..self.length()].to_vec();
        match self.saltus {
            0 => Proof::Window { preperiod, period, values },
            saltus => Proof::Saltus { preperiod, period, saltus, values },
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Values<'a> {
    pub(crate) table: &'a [u32],
    pub(crate) pattern: Option<Pattern>,
}

impl<'a> Values<'a> {
    /// The values that a proof puts forward, unless it is malformed.
    pub(crate) fn of(proof: &'a Proof) -> Option<Self> {
        let (table, &preperiod, &period, saltus) = match proof {
            Proof::Table { values } => return Some(Self { table: values, pattern: None }),
            Proof::Window { preperiod, period, values } => (values, preperiod, period, 0),
            Proof::Saltus { preperiod, period, saltus, values } => {
                (values, preperiod, period, *saltus)
            }
            _ => return None,
        };
        let (preperiod, period) = (usize::try_from(preperiod).ok()?, usize::try_from(period).ok()?);
        (period > 0 && preperiod.checked_add(period) == Some(table.len()))
            .then_some(Self { table, pattern: Some(Pattern { preperiod, period, saltus }) })
    }

    /// G(n), if it is known and fits.
    pub(crate) fn small(self, n: usize) -> Option<u64> {
        if n < self.table.len() {
            return Some(self.table[n].into());
        }
        let Pattern { preperiod, period, saltus } = self.pattern?;
        let laps = (n - preperiod) / period;
        (laps as u64).checked_mul(saltus.into())?.checked_add(self.table[n - laps * period].into())
    }

    /// G(n), if it is known.
    pub(crate) fn large(self, n: &BigInt) -> Option<BigInt> {
        match self.pattern {
            Some(pattern) if *n >= pattern.length().into() => {
                let (laps, rest) = (n - pattern.preperiod).div_mod_floor(&pattern.period.into());
                Some(laps * pattern.saltus + self.large(&(rest + pattern.preperiod))?)
            }
            _ => self.small(n.try_into().ok()?).map(BigInt::from),
        }
    }
}
