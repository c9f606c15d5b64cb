//! One bitmap for each value, by which a move is tried on two thousand heaps at once.
//!
//! The heaps are folded into 16 lanes of S rows. Bit l of row r of plane v is set if the heap at
//! place l·S + r has the value v. To go back d = q·S + r heaps is to go back r rows and shift by q
//! bits. Rows with negative numbers, defined by the same formula, keep that within the plane.

use fearless_simd::{Level, dispatch, prelude::*, u16x32};

use super::Step;

/// The rows that are tested together.
const BLOCK: usize = 128;
type Block<S> = [u16x32<S>; BLOCK / 32];
const LANES: usize = 16;

#[derive(Default)]
pub(crate) struct Planes {
    /// S, a multiple of `BLOCK`.
    rows: usize,
    /// The number of rows below row 0.
    margin: usize,
    /// Plane after plane, each from its lowest row. Their number is a power of two.
    words: Vec<u16>,
    /// In the same form, the heaps that are to be tested.
    tested: Vec<u16>,
}

impl Planes {
    /// Maps `values`, to test those from place `from` on by steps that go back at most `history`.
    pub(super) fn fill(&mut self, values: &[u16], from: usize, history: usize, level: Level) {
        self.rows = values.len().div_ceil(LANES).next_multiple_of(BLOCK).max(BLOCK);
        self.margin = history.min(self.rows);
        let (rows, margin, length) = (self.rows, self.margin, self.margin + self.rows);
        dispatch!(level, _simd => {
            let digits = u16::BITS - values.iter().fold(0, |all, value| all | value).leading_zeros();
            self.words.resize(length << digits, 0);
            self.tested.resize(length, 0);
            map(&mut self.tested, values, from, (rows, margin), |_| true);

            // Plane 0 starts with every heap. Each binary digit then divides each plane in two.
            map(&mut self.words[..length], values, 0, (rows, margin), |_| true);
            let mut has_digit = vec![0; length];
            for digit in 0..digits {
                let bit = 1 << digit;
                map(&mut has_digit, values, 0, (rows, margin), |value| value & bit != 0);
                let (without, with) = self.words.split_at_mut(length << digit);
                for (without, with) in without.chunks_mut(length).zip(with.chunks_mut(length)) {
                    for ((without, with), has) in without.iter_mut().zip(with).zip(&has_digit) {
                        (*without, *with) = (*without & !has, *without & has);
                    }
                }
            }
        });
    }

    /// Calls `open(place, u)` for each tested heap, and each u below its value, unless one of the
    /// steps `likely[u]` has been seen to give u to it.
    pub(super) fn uncovered(
        &self,
        likely: &[Vec<Step>],
        level: Level,
        open: &mut dyn FnMut(usize, u16),
    ) {
        let length = self.margin + self.rows;
        let largest = u16::try_from(self.words.len() / length - 1).unwrap_or(u16::MAX);
        dispatch!(level, simd => for row in (self.margin..length).step_by(BLOCK) {
            let tested = load(simd, &self.tested, row);
            let mut above = [u16x32::splat(simd, 0); BLOCK / 32];
            for u in (0..largest).rev() {
                let next = load(simd, &self.words, usize::from(u + 1) * length + row);
                for j in 0..BLOCK / 32 {
                    above[j] |= next[j] & tested[j];
                }
                // The heaps that have no need of u count as served.
                let mut served = [!above[0], !above[1], !above[2], !above[3]];
                let steps = likely.get(usize::from(u)).map_or(&[][..], Vec::as_slice);
                for (round, steps) in steps.chunks(4).enumerate() {
                    if is_full(served) || (round % 16 == 15 && unserved(served) < round / 8) {
                        break;
                    }
                    for &step in steps {
                        self.serve(simd, &mut served, row, u, step);
                    }
                }
                if !is_full(served) {
                    self.list(row - self.margin, served.map(|words| words.to_array()).as_flattened(), u, open);
                }
            }
        });
    }

    /// Adds, to the block that starts at `row`, the heaps to which the step gives u. Those are
    /// the heaps whose large part has the value u ⊕ `other`.
    #[inline(always)]
    fn serve<S: Simd>(
        &self,
        simd: S,
        served: &mut Block<S>,
        row: usize,
        u: u16,
        Step { back, other }: Step,
    ) {
        let plane = usize::from(u ^ other).wrapping_mul(self.margin.wrapping_add(self.rows));
        if plane >= self.words.len() {
            // No heap has that value.
        } else if back <= self.margin {
            let large = load(simd, &self.words, plane.wrapping_add(row).wrapping_sub(back));
            for j in 0..BLOCK / 32 {
                served[j] |= large[j];
            }
        } else if let Ok(shift @ 0..16) = u32::try_from(back / self.rows) {
            let large = load(simd, &self.words, plane + row - back % self.rows);
            for j in 0..BLOCK / 32 {
                served[j] |= large[j] << shift;
            }
        }
    }

    fn list(&self, block: usize, words: &[u16], u: u16, open: &mut dyn FnMut(usize, u16)) {
        let eights = words
            .as_chunks::<8>()
            .0
            .iter()
            .enumerate()
            .filter(|(_, eight)| **eight != [u16::MAX; 8]);
        let words = eights.flat_map(|(i, eight)| (8 * i..).zip(eight));
        for (row, &word) in words.filter(|(_, word)| **word != u16::MAX) {
            let lanes = (0..LANES).filter(|lane| word >> lane & 1 == 0);
            lanes.for_each(|lane| open(lane * self.rows + block + row, u));
        }
    }
}

/// Makes `plane` the map of the heaps from place `from` on whose values are `wanted`.
#[inline(always)]
fn map(
    plane: &mut [u16],
    values: &[u16],
    from: usize,
    (rows, margin): (usize, usize),
    wanted: impl Fn(u16) -> bool,
) {
    plane.fill(0);
    for lane in 0..LANES {
        let first = (lane * rows).saturating_sub(margin).max(from);
        let words = plane.get_mut(first + margin - lane * rows..).unwrap_or_default();
        let bit = 1 << lane;
        for (word, &value) in words.iter_mut().zip(values.get(first..).unwrap_or_default()) {
            *word |= if wanted(value) { bit } else { 0 };
        }
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, words: &[u16], start: usize) -> Block<S> {
    let (parts, _) = words[start..][..BLOCK].as_chunks::<32>();
    [
        u16x32::from_slice(simd, &parts[0]),
        u16x32::from_slice(simd, &parts[1]),
        u16x32::from_slice(simd, &parts[2]),
        u16x32::from_slice(simd, &parts[3]),
    ]
}

#[inline(always)]
fn is_full<S: Simd>([a, b, c, d]: Block<S>) -> bool {
    (a & b & c & d).simd_eq(u16::MAX).all_true()
}

/// When few heaps are left after many steps, it is quicker to take them singly.
#[inline(always)]
fn unserved<S: Simd>([a, b, c, d]: Block<S>) -> usize {
    (a.count_zeros() + b.count_zeros() + c.count_zeros() + d.count_zeros()).reduce_sum().into()
}
