//! Tests the guess that a run has no rare heap: each rare value below a heap's value must belong to
//! some option. It also finds how large the small part of such an option may have to be.

use std::cmp::Reverse;

use fearless_simd::{Level, dispatch, prelude::*, u16x32};

use super::Parity;
use crate::rules::Rules;

/// The largest small part that is tried on many heaps at once.
const NEAR: usize = 3000;

/// A bitmap has one word for every 16 heaps. A run is cut into 16 equal pieces, and bit i of word w
/// stands for heap w of piece i. So a step back among the heaps is a step back among the words.
const WORDS: usize = 128;

pub(super) struct Cover<'a> {
    rules: &'a Rules,
    parity: Parity,
    /// The first values, from heap 0.
    small: &'a [u16],
    /// For each value, the splits to try: the large part's value, and how far back it is.
    plans: Vec<Vec<(u16, u16)>>,
    /// The reach for which those were made.
    planned: usize,
    maps: Vec<u16>,
    level: Level,
}

impl<'a> Cover<'a> {
    pub(super) fn new(rules: &'a Rules, parity: Parity, small: &'a [u16], level: Level) -> Self {
        Self { rules, parity, small, plans: Vec::new(), planned: 0, maps: Vec::new(), level }
    }

    /// Tests `values` from index `from` on, where index 0 is heap `first`. Raises `reach` as needed,
    /// or gives the first heap for which no split in view will do.
    pub(super) fn test(
        &mut self,
        first: usize,
        values: &[u16],
        from: usize,
        reach: &mut usize,
    ) -> Result<(), usize> {
        let size = (usize::from(values.iter().fold(1, |a, b| a | b)) + 1).next_power_of_two();
        if self.plans.len() != size || self.planned != NEAR.min(*reach) {
            self.plan(&values[from..], size, NEAR.min(*reach));
        }
        let mut open = Vec::new();
        dispatch!(self.level, simd => self.sieve(simd, first, values, from, &mut open));
        open.sort_unstable();
        for (i, u) in open {
            let n = first + i;
            let value = |heap: usize| values.get(heap.checked_sub(first)?).copied();
            let is_direct = self.rules.rests(n, 1).any(|rest| value(rest) == Some(u))
                || (u == 0 && self.rules.removals[0].contains(&n));
            let gives = |a: usize| {
                let mut rests = self.rules.rests(n, 2).filter(|&rest| rest > a);
                rests.any(|rest| value(rest - a) == Some(u ^ self.small[a]))
            };
            if !is_direct {
                *reach = (1..self.small.len().min(i)).find(|&a| gives(a)).ok_or(n)?.max(*reach);
            }
        }
        Ok(())
    }

    fn plan(&mut self, sample: &[u16], size: usize, reach: usize) {
        let mut counts = vec![0; size];
        sample.iter().for_each(|&value| counts[usize::from(value)] += 1);
        let (removals, small) = (&self.rules.removals[2], self.small);
        let parts = (1..=reach).filter(|&a| self.parity.is_common(a, self.small[a]));
        let splits: Vec<_> =
            parts.flat_map(|a| removals.iter().map(move |k| (small[a], a + k))).collect();
        let plan = |u: u16| {
            let splits =
                splits.iter().filter_map(|&(part, back)| Some((u ^ part, back.try_into().ok()?)));
            let count = |value: u16| counts.get(usize::from(value)).copied().unwrap_or(0);
            let mut plan: Vec<_> = splits.filter(|&(value, _)| count(value) > 0).collect();
            plan.sort_by_key(|&(value, _)| Reverse(count(value)));
            plan.truncate(1500);
            plan
        };
        (self.plans, self.planned) = ((0..=u16::MAX).take(size).map(plan).collect(), reach);
    }

    /// Adds to `open` the indices and rare values that the planned splits do not settle.
    #[inline(always)]
    fn sieve<S: Simd>(
        &mut self,
        simd: S,
        first: usize,
        values: &[u16],
        from: usize,
        open: &mut Vec<(usize, u16)>,
    ) {
        let piece = (values.len() - from).div_ceil(16).next_multiple_of(WORDS);
        let backs = self.plans.iter().flatten().map(|&(_, back)| usize::from(back));
        let lead = backs.fold(0, usize::max);
        let length = lead + piece;
        self.maps.clear();
        self.maps.resize(self.plans.len() * length, 0);
        for i in 0..16 {
            // Heap 0 is no part.
            let start = (from + i * piece).saturating_sub(lead).max(usize::from(first == 0));
            let words = start + lead - from - i * piece..length;
            for (w, &value) in words.zip(values.get(start..).unwrap_or_default()) {
                self.maps[usize::from(value).wrapping_mul(length).wrapping_add(w)] |= 1 << i;
            }
        }

        let words = |value: u16, start: usize| {
            &self.maps[usize::from(value).wrapping_mul(length).wrapping_add(start)..][..WORDS]
        };
        let zero = u16x32::splat(simd, 0);
        let alternate = u16x32::from_fn(simd, |w| if w % 2 == 0 { !0 } else { 0 });
        for start in (lead..length).step_by(WORDS) {
            let mut larger = [zero; 4];
            for (u, plan) in (0..=u16::MAX).zip(&self.plans).rev() {
                let [even, odd] = [0, 1].map(|w| !self.parity.is_common(first + from + w, u));
                let rare =
                    if even { alternate } else { zero } | if odd { !alternate } else { zero };
                let (mut left, own) = (larger, words(u, start));
                for j in 0..4 {
                    left[j] &= rare;
                    larger[j] |= u16x32::from_slice(simd, &own[32 * j..][..32]);
                }
                let mut splits = plan.chunks(4);
                while (left[0] | left[1] | left[2] | left[3]).simd_eq(0).any_false() {
                    let Some(splits) = splits.next() else {
                        let words = left.map(|vector| vector.to_array()).into_iter().flatten();
                        for (w, word) in words.enumerate() {
                            let pieces = (0..16).filter(|i| word >> i & 1 == 1);
                            open.extend(pieces.map(|i| (from + i * piece + start - lead + w, u)));
                        }
                        break;
                    };
                    for &(value, back) in splits {
                        let large = words(value, start.wrapping_sub(back.into()));
                        for j in 0..4 {
                            left[j] &= !u16x32::from_slice(simd, &large[32 * j..][..32]);
                        }
                    }
                }
            }
        }
    }
}
