//! One bitmap for each value, by which a move is tried on two thousand heaps at once.
//!
//! The heaps are folded into 16 lanes of S rows. Bit l of row r of plane v is set if the heap at
//! place l·S + r has the value v. To go back d = q·S + r heaps is to go back r rows and shift by q
//! bits. Rows with negative numbers, defined by the same formula, keep that within the plane.

use fearless_simd::{Level, dispatch, prelude::*, u16x32};

use super::fast::Step;

/// The rows that are tested together.
pub(super) const BLOCK: usize = 128;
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
    pub(super) fn rows(&self) -> usize {
        self.rows
    }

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

    /// Calls `open(place, u)` for each tested heap in the block of rows, and each u below its value
    /// that none of the steps `likely[u]` gives to it.
    pub(super) fn uncovered(
        &self,
        block: usize,
        likely: &[Vec<Step>],
        level: Level,
        open: &mut dyn FnMut(usize, u16),
    ) {
        let (row, length) = (self.margin + block, self.margin + self.rows);
        let largest = u16::try_from(self.words.len() / length - 1).unwrap_or(u16::MAX);
        dispatch!(level, simd => {
            let tested = load(simd, &self.tested, row);
            let mut above = [u16x32::splat(simd, 0); BLOCK / 32];
            for u in (0..largest).rev() {
                let next = load(simd, &self.words, usize::from(u + 1) * length + row);
                for j in 0..BLOCK / 32 {
                    above[j] |= next[j] & tested[j];
                }
                let mut wanting = above;
                for steps in likely.get(usize::from(u)).map_or(&[][..], Vec::as_slice).chunks(4) {
                    if is_empty(wanting) {
                        break;
                    }
                    for &Step { back, other } in steps {
                        // The step gives u if the large part has this value.
                        let plane = usize::from(u ^ other).wrapping_mul(length);
                        let near = back <= self.margin;
                        let (q, r) = if near { (0, back) } else { (back / self.rows, back % self.rows) };
                        if let (true, Ok(shift @ 0..16)) = (u ^ other <= largest, u32::try_from(q)) {
                            let large = load(simd, &self.words, plane + row - r);
                            for j in 0..BLOCK / 32 {
                                wanting[j] &= !(large[j] << shift);
                            }
                        }
                    }
                }
                if !is_empty(wanting) {
                    let mut words = [0; BLOCK];
                    for j in 0..BLOCK / 32 {
                        wanting[j].store_slice(&mut words[32 * j..][..32]);
                    }
                    self.list(block, &words, u, open);
                }
            }
        });
    }

    fn list(&self, block: usize, words: &[u16; BLOCK], u: u16, open: &mut dyn FnMut(usize, u16)) {
        for (row, &word) in (block..).zip(words).filter(|(_, word)| **word != 0) {
            let lanes = (0..LANES).filter(|lane| word >> lane & 1 == 1);
            lanes.for_each(|lane| open(lane * self.rows + row, u));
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
fn load<S: Simd>(simd: S, words: &[u16], start: usize) -> [u16x32<S>; BLOCK / 32] {
    let (parts, _) = words[start..][..BLOCK].as_chunks::<32>();
    [
        u16x32::from_slice(simd, &parts[0]),
        u16x32::from_slice(simd, &parts[1]),
        u16x32::from_slice(simd, &parts[2]),
        u16x32::from_slice(simd, &parts[3]),
    ]
}

#[inline(always)]
fn is_empty<S: Simd>([a, b, c, d]: [u16x32<S>; BLOCK / 32]) -> bool {
    (a | b | c | d).simd_eq(0).all_true()
}
