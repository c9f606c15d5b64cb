//! Unpacks up to 32 stretches side by side, one in each byte of a vector. **Nothing here is
//! trusted.**
//!
//! Far from the rare heaps every value is common, and the lowest bit of the mask follows from its
//! other bits. Without that bit, a value is a *class*; classes keep the order and the nim-sum. A
//! set of classes is a few vectors, each with the bits of eight classes.

use fearless_simd::{Level, dispatch, prelude::*, u8x32};

use super::unpack::Unpacker;

pub(super) const LANES: usize = 32;

/// Heaps to fill in, from `heap` on, and the values just before them.
pub(super) struct Run<'a> {
    pub(super) heap: u64,
    pub(super) before: &'a [u16],
    pub(super) values: &'a mut [u16],
}

/// One byte for each lane.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Row([u8; LANES]);

#[derive(Default)]
pub(super) struct Scratch {
    /// The recent classes, each as a set in which the vector that holds it has the number of its
    /// bit, and the others have 8.
    coded: Vec<Row>,
    /// The recent sets that the splits give.
    splits: Vec<Row>,
    /// The number of vectors in a set that was last enough.
    width: usize,
}

pub(super) fn can_take(unpacker: &Unpacker, run: &Run) -> bool {
    let memory = unpacker.memory();
    memory <= run.before.len() && run.heap > 2 * memory as u64
}

/// Fills the runs, unless they are too few to gain by it or a value does not fit in a byte.
pub(super) fn fill(
    unpacker: &Unpacker,
    runs: &mut [Run],
    level: Level,
    scratch: &mut Scratch,
) -> bool {
    let rare = unpacker.rare.iter().map(|(_, value)| value);
    let all = runs.iter().flat_map(|run| run.before).chain(rare).fold(31, |all, value| all | value);
    scratch.width = scratch.width.max((usize::from(all) + 1).next_power_of_two() / 16);
    let mask = unpacker.parity.mask;
    while scratch.width <= runs.len().min(16) && !unpacker.leaving[2].is_empty() {
        if mask.trailing_zeros() > 4 {
            return false;
        }
        let job = Job { unpacker, lowest: mask & mask.wrapping_neg(), width: scratch.width };
        if dispatch!(level, simd => job.run(simd, runs, scratch)) {
            return true;
        }
        scratch.width *= 2;
    }
    false
}

struct Job<'a> {
    unpacker: &'a Unpacker,
    /// The lowest bit of the mask.
    lowest: u16,
    width: usize,
}

/// A large part so many vectors back, and the table that turns its code into bits of a set.
type Term<S> = (usize, u8x32<S>);

impl Job<'_> {
    fn class(&self, value: u16) -> u8 {
        (value & (self.lowest - 1) | value >> 1 & !(self.lowest - 1)).to_le_bytes()[0]
    }

    /// The value of this class that has an even number of the bits of the mask.
    fn value(&self, class: u16) -> u8 {
        let spread = class & (self.lowest - 1) | (class & !(self.lowest - 1)) << 1;
        let is_odd = (spread & self.unpacker.parity.mask).count_ones() % 2 == 1;
        (spread | if is_odd { self.lowest } else { 0 }).to_le_bytes()[0]
    }

    /// For each two vectors of a set, the terms of these moves.
    #[inline(always)]
    fn terms<S: Simd>(&self, simd: S, moves: &[(usize, u16)]) -> Vec<Vec<Term<S>>> {
        let mut all = vec![Vec::new(); self.width / 2];
        for (pair, terms) in all.iter_mut().enumerate() {
            for &(back, value) in moves {
                let class = usize::from(self.class(value));
                let table = u8x32::from_fn(simd, |i| u8::from(i % 16 < 8) << ((i ^ class) % 8));
                terms.push((back * self.width - ((2 * pair) ^ (class / 8)), table));
            }
        }
        all
    }

    /// False if some class does not fit in the width.
    #[inline(always)]
    fn run<S: Simd>(&self, simd: S, runs: &mut [Run], scratch: &mut Scratch) -> bool {
        let (Unpacker { leaving: [_, wholes, splits], parity, rare, .. }, width) =
            (self.unpacker, self.width);
        let split: Vec<_> = rare.iter().map(|&(a, value)| (a + splits[0], value)).collect();
        let is_useful = |&&k: &&usize| parity.twist.is_none() || k.is_multiple_of(2);
        let whole: Vec<_> = wholes.iter().filter(is_useful).map(|&k| (k, 0)).collect();
        let (split, whole) = (self.terms(simd, &split), self.terms(simd, &whole));
        let lags: Vec<_> = splits[1..].iter().map(|k| (k - splits[0]) * width).collect();

        let memory = self.unpacker.memory();
        scratch.coded.resize((memory + 1).next_power_of_two() * width, Row([0; LANES]));
        scratch
            .splits
            .resize((lags.last().unwrap_or(&0) + width).next_power_of_two(), Row([0; LANES]));
        let (coded, sets) = (&mut scratch.coded[..], &mut scratch.splits[..]);
        let set_mask = sets.len() - 1;
        for (row, at) in (0..memory).zip((0..).step_by(width)) {
            let earlier = |run: &Run| self.class(run.before[run.before.len() - memory + row]);
            let classes = u8x32::from_fn(simd, |lane| earlier(&runs[lane.min(runs.len() - 1)]));
            encode(classes, &mut coded[at..at + width]);
            // The later digits need the sets of the last few heaps before the run.
            for (pair, terms) in
                split.iter().enumerate().filter(|_| (memory - row) * width <= set_mask)
            {
                let [low, high] = gather(simd, coded, at, terms);
                sets[(at + 2 * pair) & set_mask].0 = low.to_array();
                sets[(at + 2 * pair + 1) & set_mask].0 = high.to_array();
            }
        }

        let nibbles =
            |f: &dyn Fn(u8) -> u8| std::array::from_fn::<_, 32, _>(|i| f(i.to_le_bytes()[0] % 16));
        let first_zero = |n: u8| if n == 15 { 128 } else { n.trailing_ones().to_le_bytes()[0] };
        let zero_low = u8x32::from_slice(simd, &nibbles(&first_zero));
        let zero_high = zero_low + 4;
        let value_low = u8x32::from_slice(simd, &nibbles(&|n| self.value(n.into())));
        let value_high = u8x32::from_slice(simd, &nibbles(&|n| self.value(u16::from(n) << 4)));
        let mut flips = [u8x32::splat(simd, 0); 2];
        for (row, flip) in (0..).zip(&mut flips) {
            let is_even =
                |lane: usize| parity.is_common(runs[lane.min(runs.len() - 1)].heap + row, 0);
            *flip =
                u8x32::from_fn(
                    simd,
                    |lane| if is_even(lane) { 0 } else { self.lowest.to_le_bytes()[0] },
                );
        }

        let (mut at, mut largest) = (memory * width, u8x32::splat(simd, 0));
        let mut tile = [largest; LANES];
        for start in (0..runs.iter().map(|run| run.values.len()).max().unwrap_or(0)).step_by(LANES)
        {
            for (row, out) in tile.iter_mut().enumerate() {
                let mut class = u8x32::splat(simd, 128);
                let mut base = u8x32::splat(simd, 0);
                for (pair, (split, whole)) in split.iter().zip(&whole).enumerate() {
                    let (given, more) =
                        (gather(simd, coded, at, split), gather(simd, coded, at, whole));
                    for half in 0..2 {
                        let (place, mut set) =
                            (at.wrapping_add(2 * pair + half), given[half] | more[half]);
                        if !lags.is_empty() {
                            sets[place & set_mask].0 = given[half].to_array();
                        }
                        for lag in &lags {
                            set |= u8x32::from_slice(
                                simd,
                                &sets[place.wrapping_sub(*lag) & set_mask].0,
                            );
                        }
                        class = class.min(
                            look_up(zero_low, set & 15).min(look_up(zero_high, set >> 4)) + base,
                        );
                        base += 8;
                    }
                }
                largest = largest.max(class);
                let place = at & (coded.len() - 1);
                encode(class, &mut coded[place..place + width]);
                *out = look_up(value_low, class & 15)
                    ^ look_up(value_high, class >> 4)
                    ^ flips[row % 2];
                at = at.wrapping_add(width);
            }
            transpose(&mut tile);
            for (run, values) in runs.iter_mut().zip(&tile) {
                let rest = run.values.get_mut(start..).unwrap_or_default();
                match rest.first_chunk_mut::<LANES>() {
                    Some(whole) => (0..LANES).for_each(|i| whole[i] = values.as_array()[i].into()),
                    None => {
                        rest.iter_mut().zip(values.as_array()).for_each(|(to, &v)| *to = v.into())
                    }
                }
            }
        }
        largest.reduce_max() < 128
    }
}

#[inline(always)]
fn look_up<S: Simd>(table: u8x32<S>, nibbles: u8x32<S>) -> u8x32<S> {
    table.swizzle_dyn_within_blocks(nibbles)
}

#[inline(always)]
fn encode<S: Simd>(mut classes: u8x32<S>, coded: &mut [Row]) {
    for row in coded {
        row.0 = classes.min(8).to_array();
        classes -= 8;
    }
}

/// Two vectors of the set that the terms give to the heap whose code goes at `at`.
#[inline(always)]
fn gather<S: Simd>(simd: S, coded: &[Row], at: usize, terms: &[Term<S>]) -> [u8x32<S>; 2] {
    let mut set = [u8x32::splat(simd, 0); 2];
    let Some(mask) = coded.len().checked_sub(1) else { return set };
    for &(back, table) in terms {
        let place = at.wrapping_sub(back);
        set[0] |= look_up(table, u8x32::from_slice(simd, &coded[place & mask].0));
        set[1] |= look_up(table, u8x32::from_slice(simd, &coded[(place ^ 1) & mask].0));
    }
    set
}

/// Exchanges rows and lanes. Each round rotates the ten bits of a byte's place by one.
#[inline(always)]
fn transpose<S: Simd>(tile: &mut [u8x32<S>; LANES]) {
    for _ in 0..5 {
        let old = *tile;
        for i in 0..LANES / 2 {
            (tile[2 * i], tile[2 * i + 1]) = old[i].interleave(old[i + LANES / 2]);
        }
    }
}
