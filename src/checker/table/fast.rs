//! The mex rule for many heaps at once, in a game whose moves leave at most two parts.
//!
//! The rule has two halves: no option has the heap's own value, and every smaller value belongs to
//! some option. Only *narrow* moves are used: those that do not split, or have a part of at most W.

use fearless_simd::{Level, dispatch, prelude::*, u16x32};

use super::{
    Parity,
    order::{self, Candidate},
    planes::{BLOCK, Planes},
};
use crate::{Failure, limits::Meter, rules::Rules};

/// The values of consecutive heaps. Those from index `from` on are to be tested.
///
/// The view must hold the large part of each of their narrow moves: either `first` is 1, or `from`
/// is at least W + t. Heap 0 is never in a view, as it is never a part.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub(crate) first: u64,
    pub(crate) values: &'a [u16],
    pub(crate) from: usize,
}

/// A move that can be made from every heap n above `back`. It leaves the heap n − `back`, and
/// beside it a part that has the value `other`, or nothing, which has the value 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Step {
    pub(super) back: usize,
    pub(super) other: u16,
}

#[derive(Debug)]
pub(crate) struct Fast {
    /// What a move may remove if it leaves no part, one part, and two parts.
    leaving: [Vec<usize>; 3],
    pub(crate) parity: Parity,
    /// H(W), H(W − 1), …, H(1).
    small: Vec<u16>,
    /// The moves that can give a common value and leave a part, nearest first.
    common: Vec<Step>,
    /// For each value u, some moves that are likely to give it.
    likely: Vec<Vec<Step>>,
    /// The greatest `back` among those.
    history: usize,
    pub(crate) level: Level,
}

impl Fast {
    /// Takes H(1) to H(W). No heap above W may be rare, among those that are viewed. The sample is
    /// of typical values, and bears only on speed.
    pub(crate) fn new(
        rules: &Rules,
        parity: Parity,
        mut small: Vec<u16>,
        sample: &[u16],
        meter: &Meter,
    ) -> Result<Self, Failure> {
        let leaving = [0, 1, 2].map(|parts| rules.leaving(parts));
        // This is the only source of steps, so each is a narrow move whatever `order` proposes.
        let step = |candidate| match candidate {
            Candidate::Whole(i) => Some(Step { back: *leaving[1].get(i)?, other: 0 }),
            Candidate::Split(i, a) => {
                let other = *small.get(a.checked_sub(1)?)?;
                Some(Step { back: leaving[2].get(i)?.checked_add(a)?, other })
            }
        };

        let mut common: Vec<_> = (0..leaving[1].len()).map(Candidate::Whole).collect();
        if parity != Parity::NONE {
            for a in (1..=small.len()).filter(|&a| !parity.is_common(a as u64, small[a - 1])) {
                meter.hold(64.0 * common.len() as f64)?;
                common.extend((0..leaving[2].len()).map(|i| Candidate::Split(i, a)));
            }
        }
        let likely = order::likely(&leaving, parity, &common, &small, sample, meter);
        let likely: Vec<Vec<_>> =
            likely.map(|moves| moves.into_iter().filter_map(step).collect()).collect();
        let mut common: Vec<_> = common.into_iter().filter_map(step).collect();
        common.sort_unstable();

        let history = likely.iter().flatten().map(|step| step.back).max().unwrap_or(0);
        small.reverse();
        let level = meter.limits.vectors.level();
        let fast = Self { leaving, parity, small, common, likely, history, level };
        meter.hold(fast.memory())?;
        Ok(fast)
    }

    /// The number of heaps that `smaller_values` should be given at a time.
    pub(crate) fn run(&self) -> usize {
        (2 * self.history).next_multiple_of(1 << 16).max(1 << 16) - self.history
    }

    /// The bytes that it needs for that.
    pub(crate) fn memory(&self) -> f64 {
        self.likely.len() as f64 * (self.run() + self.history) as f64 / 4.0
    }

    /// Whether a narrow move from the heap at index `i` gives the value `u`.
    fn has_option(&self, view: View, i: usize, u: u16) -> bool {
        let [none, one, two] = &self.leaving;
        let (heap, values) = (view.first + i as u64, view.values);
        let splits = |&k: &usize| {
            // The small part runs down from here to 1, as the large part runs up.
            let half = usize::try_from((heap - k as u64) / 2).unwrap_or(usize::MAX);
            let count = half.min(self.small.len());
            let small = &self.small[self.small.len() - count..];
            meet(small, &values[i - k - count..], u, self.level)
        };
        (u == 0 && none.iter().any(|&k| k as u64 == heap))
            || one.iter().any(|&k| k <= i && values[i - k] == u)
            || two.iter().filter(|&&k| k <= i).any(splits)
    }

    /// The mex of the narrow options of the heap at index `i`.
    pub(crate) fn mex(&self, view: View, i: usize) -> usize {
        (0..=u16::MAX).find(|&u| !self.has_option(view, i, u)).map_or(1 << 16, usize::from)
    }

    /// The index of the first heap that has an option of its own value. A rare heap is at most W,
    /// so all its moves are narrow. For a common heap only the `common` moves need be tried.
    pub(crate) fn own_value(&self, view: View) -> Option<usize> {
        let View { first, values, from } = view;
        let fails = |&i: &usize| self.has_option(view, i, values[i]);
        let index = |heap: u64| usize::try_from(heap.checked_sub(first)?).ok();
        let tested = from..values.len();
        let below_reach = from..tested.end.min(index(self.small.len() as u64 + 1).unwrap_or(0));
        let rare = below_reach.filter(|&i| !self.parity.is_common(first + i as u64, values[i]));
        let emptied = self.leaving[0].iter().filter_map(|&k| index(k as u64));
        let faults = [
            rare.into_iter().find(fails),
            emptied.filter(|i| tested.contains(i)).find(fails),
            self.first_clash(view).map(|block| (block..tested.end).find(fails).unwrap_or(block)),
        ];
        faults.into_iter().flatten().min()
    }

    /// The start of the first block of heaps in which a `common` move keeps a heap's value.
    fn first_clash(&self, View { values, from, .. }: View) -> Option<usize> {
        const LENGTH: usize = 96;
        dispatch!(self.level, simd => {
            let mut fitting = 0;
            for start in (from..values.len()).step_by(LENGTH) {
                let end = values.len().min(start + LENGTH);
                while self.common.get(fitting).is_some_and(|step| step.back <= start) {
                    fitting += 1;
                }
                // Moves that all heaps of a full block can make go by vectors, and the rest singly.
                let (by_all, mut by_some) = self.common.split_at(fitting);
                if let Some(own) = values[start..].first_chunk::<LENGTH>() {
                    let mut least = [u16x32::splat(simd, 1); LENGTH / 32];
                    for step in by_all {
                        let parts = &values[start.wrapping_sub(step.back)..][..LENGTH];
                        for j in 0..LENGTH / 32 {
                            let option = u16x32::from_slice(simd, &parts[32 * j..][..32]) ^ step.other;
                            least[j] = least[j].min(option ^ u16x32::from_slice(simd, &own[32 * j..][..32]));
                        }
                    }
                    if least[0].min(least[1]).min(least[2]).simd_eq(0).any_true() {
                        return Some(start);
                    }
                } else {
                    by_some = &self.common;
                }
                for step in by_some.iter().take_while(|step| step.back < end) {
                    let first = start.max(step.back);
                    if meet(&values[first..end], &values[first - step.back..], step.other, self.level) {
                        return Some(start);
                    }
                }
            }
            None
        })
    }

    /// The index of the first heap for which some smaller value belongs to no narrow option.
    pub(crate) fn smaller_values(&self, view: View, planes: &mut Planes) -> Option<usize> {
        let skipped = view.from.saturating_sub(self.history);
        planes.fill(&view.values[skipped..], view.from - skipped, self.history, self.level);
        let mut first_fault = None;
        for block in (0..planes.rows()).step_by(BLOCK) {
            // What the likely moves leave open is settled by trying every move.
            planes.uncovered(block, &self.likely, self.level, &mut |place, u| {
                let i = skipped + place;
                if first_fault.is_none_or(|fault| i < fault) && !self.has_option(view, i, u) {
                    first_fault = Some(i);
                }
            });
        }
        first_fault
    }
}

/// Whether x ⊕ y = u for some x and y at the same place. `ys` is at least as long as `xs`.
fn meet(xs: &[u16], ys: &[u16], u: u16, level: Level) -> bool {
    dispatch!(level, _simd => {
        let mut found = false;
        for (xs, ys) in xs.chunks(512).zip(ys[..xs.len()].chunks(512)).rev() {
            found = xs.iter().zip(ys).fold(1, |least, (x, y)| (x ^ y ^ u).min(least)) == 0;
            if found {
                break;
            }
        }
        found
    })
}
