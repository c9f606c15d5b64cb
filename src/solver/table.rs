//! A growing table of values.

use std::collections::VecDeque;

use crate::{Budget, budget::Limit, rules::Rules};

/// A set of values, one bit each.
type Bits = Box<[u64]>;

pub(crate) struct Table<'a> {
    rules: &'a Rules,
    pub(crate) values: Vec<u32>,
    pub(crate) work: u64,
    /// The words in a set that can hold any nim-sum of the values so far.
    words: usize,
    /// The values of the splits in two of n, n − 1, n − 2, … counters, where n is the newest heap.
    in_two: VecDeque<Bits>,
    /// The same for splits in three.
    in_three: VecDeque<Bits>,
    /// The bytes held by both.
    set_bytes: usize,
    options: Vec<u64>,
}

impl<'a> Table<'a> {
    pub(crate) fn new(rules: &'a Rules) -> Self {
        let (in_two, in_three) = Default::default();
        Self {
            rules,
            values: vec![],
            work: 0,
            words: 1,
            in_two,
            in_three,
            set_bytes: 0,
            options: vec![0],
        }
    }

    /// Computes values until there are `length`, or the budget is spent.
    pub(crate) fn grow(&mut self, length: usize, budget: &Budget) -> Result<(), Limit> {
        let (parts, depth) = (self.rules.parts(), self.rules.depth());
        let [_, moves @ ..] = self.rules.removals.each_ref().map(Vec::len);
        for n in self.values.len()..length {
            let mut work =
                20 + self.words + 3 * moves[0] + (moves[1] + moves[2]) * (3 + self.words);
            if parts >= 2 {
                work += n / 2 + 128 * self.words;
            }
            if parts == 3 {
                work += (n / 2 + 1000) * (self.words + 4);
            }
            // A heap takes four bytes here, and as many again in the search for repeats.
            let memory = 8 * n + self.set_bytes + 1024 * self.words;
            if n as u64 >= budget.max_heaps {
                return Err(Limit::Heaps);
            } else if self.work.saturating_add(work as u64) > budget.max_work {
                return Err(Limit::Work);
            } else if memory as u64 > budget.max_memory {
                return Err(Limit::Memory);
            }
            self.work += work as u64;

            if parts >= 2 {
                let kept = if parts == 3 { usize::MAX } else { depth };
                let set = self.split_in_two(n);
                remember(&mut self.in_two, set, kept, &mut self.set_bytes);
            }
            if parts == 3 {
                let set = self.split_in_three(n);
                remember(&mut self.in_three, set, depth, &mut self.set_bytes);
            }
            let value = self.mex(n);
            self.values.push(u32::try_from(value).map_err(|_| Limit::Memory)?);
            self.words = self.words.max((value / 64 + 1).next_power_of_two());
        }
        Ok(())
    }

    fn mex(&mut self, n: usize) -> usize {
        self.options.clear();
        self.options.resize(self.words + 1, 0);
        self.options[0] = self.rules.removals[0].binary_search(&n).is_ok().into();
        for rest in self.rules.rests(n, 1) {
            let value = self.values[rest] as usize;
            self.options[value >> 6] |= 1 << (value & 63);
        }
        let in_two = self.rules.rests(n, 2).map(|rest| &self.in_two[n - rest]);
        let in_three = self.rules.rests(n, 3).map(|rest| &self.in_three[n - rest]);
        for set in in_two.chain(in_three) {
            for (word, more) in self.options.iter_mut().zip(set) {
                *word |= more;
            }
        }
        let full = self.options.iter().take_while(|&&word| word == !0).count();
        64 * full + self.options[full].trailing_ones() as usize
    }

    fn split_in_two(&self, n: usize) -> Bits {
        let mut seen = vec![false; 64 * self.words];
        let half = self.rules.half(n);
        if half > 0 {
            let mask = seen.len() - 1;
            let (small, large) = (&self.values[1..=half], &self.values[n - half..n]);
            for (a, b) in small.iter().rev().zip(large) {
                seen[(a ^ b) as usize & mask] = true;
            }
        }
        let pack = |seen: &[bool; 64]| (0..64).fold(0, |word, b| word | u64::from(seen[b]) << b);
        seen.as_chunks().0.iter().map(pack).collect()
    }

    fn split_in_three(&self, n: usize) -> Bits {
        // Row r gathers the splits whose smallest part has a value with the last six bits r.
        let mut rows = vec![0; 64 * self.words];
        for (&value, others) in self.values.iter().zip(&self.in_two).take(n / 3 + 1).skip(1) {
            let (flip, row) = (value as usize >> 6, value as usize & 63);
            let row = &mut rows[row * self.words..][..self.words];
            for (w, word) in others.iter().enumerate() {
                row[w ^ flip] |= word;
            }
        }
        // Fold the upper half of the rows onto the lower, one bit of r at a time.
        for bit in (0..6).rev() {
            let (lower, upper) = rows.split_at_mut(self.words << bit);
            for (word, &other) in lower.iter_mut().zip(&*upper) {
                *word |= flip_bit(other, bit);
            }
        }
        rows[..self.words].into()
    }
}

/// Puts the newest set first, and keeps at most `older` behind it.
fn remember(sets: &mut VecDeque<Bits>, set: Bits, older: usize, bytes: &mut usize) {
    let size = |set: &Bits| 48 + 8 * set.len();
    if sets.len() > older {
        *bytes -= sets.pop_back().as_ref().map_or(0, size);
    }
    *bytes += size(&set);
    sets.push_front(set);
}

/// The set of values below 64 that `word` becomes when one binary digit of each is changed.
pub(crate) fn flip_bit(word: u64, bit: usize) -> u64 {
    let step = 1 << bit;
    let clear = u64::MAX / ((1 << step) + 1);
    (word >> step) & clear | (word & clear) << step
}
