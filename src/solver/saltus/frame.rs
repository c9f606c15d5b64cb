//! A pattern with its values cut into low and high parts, and its heaps given weights.
//!
//! The weight of heap h is s·h − p·M·high(H(h)). Heaps whose high parts are of one type have the
//! same weights and low parts. The parts of an option that removes k counters from heap n have
//! weights that add up to weight(n) − s·k − p·M·e, where e is the sum of their high parts less
//! that of n.

use crate::{
    rules::Rules,
    values::{Pattern, Values},
};

pub(super) struct Frame<'a> {
    values: Values<'a>,
    pub(super) p: i64,
    pub(super) s: i64,
    /// M is 2 to this power.
    pub(super) low_bits: u32,
    /// The odd part of s.
    pub(super) odd: usize,
    /// The least and the greatest of p·H(h) − s·h.
    defects: (i64, i64),
}

/// One heap of a block.
#[derive(Clone, Copy)]
pub(super) struct Member {
    pub(super) weight: i64,
    pub(super) low: usize,
}

impl<'a> Frame<'a> {
    /// The frame, unless its numbers are so large that nothing could be done with it.
    pub(super) fn new(rules: &Rules, pattern: Pattern, table: &'a [u32]) -> Option<Self> {
        let small = |number: usize| i64::try_from(number).ok().filter(|&number| number < 1 << 24);
        let (p, s) = (small(pattern.period)?, small(pattern.saltus as usize)?);
        let (largest, t) = (small(*table.iter().max()? as usize)?, small(rules.depth())?);
        let defects = (0..small(table.len())?).zip(table).map(|(h, &v)| p * i64::from(v) - s * h);
        let (lo, hi) = defects.fold((0, 0), |(lo, hi), d| (d.min(lo), d.max(hi)));
        let slack = ((3 * hi - lo).max(hi - 3 * lo + s * t) + p - 1) / p;
        let low_bits = (slack - 1).max(s - 1).max(largest).max(63).ilog2() + 1;
        let odd = pattern.saltus as usize >> pattern.saltus.trailing_zeros();
        let values = Values { table, pattern: Some(pattern) };
        (low_bits <= 24 && odd < 1 << 12).then_some(Self {
            values,
            p,
            s,
            low_bits,
            odd,
            defects: (lo, hi),
        })
    }

    /// p·M: the weight that one unit of a high part stands for.
    pub(super) fn unit(&self) -> i64 {
        self.p << self.low_bits
    }

    /// The most heaps between the ends of a block.
    pub(super) fn span(&self) -> i64 {
        (self.unit() + self.defects.1 - self.defects.0) / self.s + 2
    }

    /// The type of the high part 2b + `digit`, given the type of b.
    pub(super) fn doubled(&self, kind: usize, digit: usize) -> usize {
        let high = 2 * kind + digit;
        high.checked_sub(1).map_or(0, |rest| rest % self.odd + 1)
    }

    /// The block of each type, in order of weight.
    pub(super) fn blocks(&self) -> Option<Vec<Vec<Member>>> {
        let mut blocks = vec![Vec::new(); self.odd + 1];
        let end = (self.unit() * i64::try_from(blocks.len()).ok()? - self.defects.0) / self.s;
        for (h, index) in (1..=end).zip(1..) {
            let value = usize::try_from(self.values.small(index)?).ok()?;
            let (high, low) = (value >> self.low_bits, value % (1 << self.low_bits));
            if let Some(block) = blocks.get_mut(high) {
                let weight = self.s * h - self.unit() * i64::try_from(high).ok()?;
                block.push(Member { weight, low });
            }
        }
        blocks.iter().all(|block| !block.is_empty()).then_some(blocks)
    }
}

/// The ways to give three high parts one more binary digit each, when their nim-sum gets the digit
/// `a` and the heap's high part gets `b`. Each comes with the new excess, if that is still in
/// range.
pub(super) fn next_digits(
    excess: i64,
    a: bool,
    b: bool,
) -> impl Iterator<Item = ([usize; 3], i64)> {
    (0..8usize).filter(move |bits| (bits.count_ones() % 2 == 1) == a).filter_map(move |bits| {
        let excess = 2 * excess + i64::from(bits.count_ones()) - i64::from(b);
        (-4 < excess && excess < 2).then_some(([bits & 1, bits >> 1 & 1, bits >> 2], excess))
    })
}
