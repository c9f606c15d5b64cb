//! Values of a game whose moves leave at most two parts, without listing every option.
//!
//! The first splits give most of the small values. Each value still missing is then sought among
//! the other splits, many at a time. A common value need only be sought among the rare parts.

use fearless_simd::{Level, dispatch, prelude::*, u16x32};

use crate::{rules::Rules, sparse::Parity};

pub(crate) struct Scanner {
    values: Vec<u16>,
    /// The same backwards, at the end of a buffer, so that both parts of a split are read forwards.
    reversed: Vec<u16>,
    parity: Option<Parity>,
    rare: Vec<(usize, u16)>,
    seen: Vec<bool>,
}

impl Scanner {
    /// Prepares to continue `table` to at most `length` values.
    pub(crate) fn new(rules: &Rules, table: &[u32], length: usize) -> Option<Self> {
        let parity = Parity::best(rules, table, 24);
        let (values, reversed) = (Vec::with_capacity(length), vec![0; length.max(table.len())]);
        let mut scanner =
            Self { values, reversed, parity, rare: Vec::new(), seen: vec![false; 16] };
        for &value in table {
            scanner.push(value.try_into().ok()?);
        }
        Some(scanner)
    }

    fn push(&mut self, value: u16) {
        let n = self.values.len();
        self.values.push(value);
        let place = self.reversed.len() - 1 - n;
        self.reversed[place] = value;
        if n > 0 && self.parity.is_some_and(|parity| !parity.is_common(n, value)) {
            self.rare.push((n, value));
        }
        if usize::from(value) >= self.seen.len() {
            self.seen.resize((usize::from(value) + 1).next_power_of_two(), false);
        }
    }

    /// The next value and the work that it took, unless it needs more than 16 bits.
    pub(crate) fn next(&mut self, rules: &Rules, level: Level) -> Option<(u16, usize)> {
        let (n, values, seen) = (self.values.len(), &self.values[..], &mut self.seen[..]);
        let mask = seen.len().checked_sub(1)?;
        seen.fill(false);
        seen[0] = rules.removals[0].binary_search(&n).is_ok();
        rules.rests(n, 1).for_each(|rest| seen[usize::from(values[rest])] = true);

        // The parts of the splits of `rest` counters, from the small part `from` on.
        let splits = |rest: usize, from: usize, to: usize| {
            let small = values.get(from..=rules.half(rest).min(to)).unwrap_or_default();
            (
                small,
                &self.reversed[self.reversed.len() - 1 - rest.saturating_sub(from)..]
                    [..small.len()],
            )
        };
        let head = seen.len() * HEAD / 4 / rules.removals[2].len();
        let mut work = 60 + seen.len() / 2;
        for rest in rules.rests(n, 2) {
            let (small, large) = splits(rest, 1, head);
            let ((fours, small), (others, large)) =
                (small.as_chunks::<4>(), large.as_chunks::<4>());
            for (a, b) in fours.iter().zip(others) {
                (0..4).for_each(|i| seen[usize::from(a[i] ^ b[i]) & mask] = true);
            }
            small.iter().zip(large).for_each(|(a, b)| seen[usize::from(a ^ b) & mask] = true);

            let below = &values[..rest];
            let skipped = self.rare.partition_point(|&(a, _)| a <= head.min(rules.half(rest)));
            let rare = &self.rare[skipped..self.rare.partition_point(|&(a, _)| a < rest)];
            let half = if rules.no_halves { rest } else { 0 };
            for &(a, value) in rare {
                if let Some(other) = below.get(rest.wrapping_sub(a)).filter(|_| a << 1 != half) {
                    seen[usize::from(value ^ other) & mask] = true;
                }
            }
            work += 3 * fours.len() + rare.len();
        }

        let mut missing = (0..=u16::MAX).filter(|&u| seen.get(usize::from(u)) != Some(&true));
        let value = missing.find(|&u| {
            usize::from(u) > mask
                || self.parity.is_some_and(|parity| parity.is_common(n, u))
                || !rules.rests(n, 2).any(|rest| {
                    let (small, large) = splits(rest, head + 1, usize::MAX);
                    let place = dispatch!(level, simd => seek(simd, small, large, u));
                    work += 20 + place.unwrap_or(small.len()) / 20;
                    place.is_some()
                })
        })?;
        self.push(value);
        Some((value, work))
    }
}

/// The splits that are listed in full, for every four possible values.
const HEAD: usize = 8;

/// Roughly the first place at which the nim-sum of the two lists is `u`, if there is one.
#[inline(always)]
fn seek<S: Simd>(simd: S, xs: &[u16], ys: &[u16], u: u16) -> Option<usize> {
    let ((x_blocks, x_rest), (y_blocks, y_rest)) = (xs.as_chunks::<128>(), ys.as_chunks::<128>());
    for (i, (x, y)) in x_blocks.iter().zip(y_blocks).enumerate() {
        let mut found = u16x32::splat(simd, 0).simd_eq(1);
        for j in [0, 32, 64, 96] {
            let sums =
                u16x32::from_slice(simd, &x[j..j + 32]) ^ u16x32::from_slice(simd, &y[j..j + 32]);
            found |= sums.simd_eq(u);
        }
        if found.any_true() {
            return Some(128 * i);
        }
    }
    x_rest.iter().zip(y_rest).fold(false, |found, (x, y)| found | (x ^ y == u)).then_some(xs.len())
}
