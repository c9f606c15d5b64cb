//! Makes the values that a sparse proof stands for. **Nothing here is trusted**: wrong values fail
//! the tests in `stretch.rs`.

use std::collections::{BTreeMap, VecDeque};

use fearless_simd::Level;
use mexcert_format::Sparse;

use super::lanes::{self, LANES, Run};
use crate::{rules::Rules, table::Parity};

#[derive(Debug)]
pub(super) struct Unpacker {
    /// What a move may remove if it leaves no part, one part, and two parts.
    pub(super) leaving: [Vec<usize>; 3],
    pub(super) parity: Parity,
    listed: BTreeMap<u64, u16>,
    /// The listed heaps from 1 to W, in order.
    pub(super) rare: Vec<(usize, u16)>,
}

impl Unpacker {
    pub(super) fn new(rules: &Rules, parity: Parity, proof: &Sparse) -> Self {
        let listed: BTreeMap<_, _> = proof.rare.iter().copied().collect();
        let within = listed.iter().filter(|(heap, _)| (1..=proof.reach).contains(heap));
        let rare = within.filter_map(|(&heap, &value)| Some((heap.try_into().ok()?, value)));
        let leaving = [0, 1, 2].map(|parts| rules.leaving(parts));
        Self { leaving, parity, rare: rare.collect(), listed }
    }

    /// The work to unpack and test the opening, and then `heaps` heaps in so many stretches.
    pub(super) fn cost(&self, opening: u64, heaps: u64, stretches: usize) -> f64 {
        let [emptying, wholes, splits] = self.leaving.each_ref().map(|takes| takes.len() as f64);
        let values = self.rare.iter().fold(self.parity.mask, |all, (_, value)| all | value);
        let (rare, width) = (self.rare.len() as f64, f64::from(values.max(31)));
        let test = 2.0 + (rare * splits + wholes) * (0.03 + width / 2000.0) + width / 32.0;
        let alone = rare + wholes + emptying.log2().max(0.0) + (1.0 + splits) * width / 8.0;
        let side_by_side = (rare + wholes + splits) * width / 16.0 / stretches.min(LANES) as f64;
        let unpack = if width < 256.0 { alone.min(side_by_side) } else { alone };
        let scans = rare * splits * opening as f64 / 16.0;
        (opening as f64 + 8192.0) * (alone + test) + scans + heaps as f64 * (unpack + test)
    }

    pub(super) fn fill(&self, runs: Vec<Run>, level: Level, scratch: &mut lanes::Scratch) {
        let (mut together, mut alone): (Vec<_>, _) =
            runs.into_iter().partition(|run| lanes::can_take(self, run));
        if !lanes::fill(self, &mut together, level, scratch) {
            alone.append(&mut together);
        }
        for run in alone {
            let mut values = [run.before, run.values].concat();
            self.one_by_one(run.heap - run.before.len() as u64, &mut values, run.before.len());
            run.values.copy_from_slice(&values[run.before.len()..]);
        }
    }

    /// Fills `values` from index `from` on, where index 0 is heap `first`. A heap that is not listed
    /// gets the least common value that no rare part and no move without a split gives.
    pub(super) fn one_by_one(&self, first: u64, values: &mut [u16], mut from: usize) {
        let known = values[..from].iter().chain(self.listed.values());
        let mut width =
            (usize::from(known.fold(63, |all, value| all | value)) + 1).next_power_of_two();
        while from < values.len() {
            from = self.below(width, first, values, from);
            width = (2 * width).min(1 << 16);
        }
    }

    /// The same while the values are below `width`. Gives the index at which it stopped.
    fn below(&self, width: usize, first: u64, values: &mut [u16], from: usize) -> usize {
        let [emptying, wholes, splits] = &self.leaving;
        let (least, most) = (splits.first().map_or(0, |k| *k), splits.last().map_or(0, |k| *k));
        let commons = [0, 1].map(|heap| {
            (0..=u16::MAX)
                .take(width)
                .filter(|&u| self.parity.is_common(heap, u))
                .collect::<Vec<_>>()
        });
        // What the splits with a rare part give, for each recent number of counters. Each heap adds
        // the set for the least removal; the sets for the others were made at earlier heaps.
        let mut sets = VecDeque::<Vec<u64>>::new();
        let (mut marks, mut options) = (vec![0u8; width], vec![0u64; width / 64]);
        let mut listed = self.listed.range(first + from as u64..).peekable();
        for i in from.saturating_sub(most - least)..values.len() {
            let heap = first + i as u64;
            let before = &values[..i.saturating_sub(least)];
            for &(a, value) in &self.rare {
                let Some(large) = before.get(before.len().wrapping_sub(a)) else { break };
                marks[usize::from(large ^ value) & (width - 1)] = 1;
            }
            let spare = (sets.len() > most - least).then(|| sets.pop_back()).flatten();
            let mut set = spare.unwrap_or_else(|| vec![0; width / 64]);
            set.iter_mut().zip(marks.as_chunks().0).for_each(|(word, marks)| *word = pack(marks));
            marks.fill(0);
            sets.push_front(set);
            if i < from {
                continue;
            }

            options.fill(0);
            options[0] =
                usize::try_from(heap).is_ok_and(|n| emptying.binary_search(&n).is_ok()).into();
            for set in splits.iter().filter_map(|k| sets.get(k - least)) {
                options.iter_mut().zip(set).for_each(|(word, more)| *word |= more);
            }
            for value in wholes.iter().filter_map(|&k| Some(values[i.checked_sub(k)?])) {
                options[usize::from(value / 64)] |= 1 << (value % 64);
            }
            let is_free = |&&u: &&u16| options[usize::from(u / 64)] >> (u % 64) & 1 == 0;
            let common = commons[usize::from(heap % 2 == 1)].iter().find(is_free);
            values[i] =
                match listed.next_if(|(listed, _)| **listed == heap).map(|(_, u)| u).or(common) {
                    Some(&value) => value,
                    None if width < 1 << 16 && self.parity.mask != 0 => return i,
                    None => 0,
                };
        }
        values.len()
    }
}

/// 64 bytes that are 0 or 1, as bits.
fn pack(marks: &[u8; 64]) -> u64 {
    let gather =
        |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    marks.as_chunks().0.iter().rfold(0, |word, eight| word << 8 | gather(eight))
}
