//! Values of any heap game, by listing the values of all options.

use std::collections::VecDeque;

use crate::rules::Rules;

/// A set of values, one bit each.
type Bits = Box<[u64]>;

#[derive(Default)]
pub(crate) struct Lister {
    /// The number of heaps taken in so far.
    heaps: usize,
    /// The words in a set that can hold any nim-sum of the values so far.
    words: usize,
    /// The values of the splits in two of n, n − 1, n − 2, … counters, where n is the newest heap.
    in_two: VecDeque<Bits>,
    /// The same for splits in three.
    in_three: VecDeque<Bits>,
    /// The bytes held by both.
    pub(crate) bytes: usize,
    options: Vec<u64>,
}

impl Lister {
    /// The value that follows `values`, and the work that it took.
    pub(crate) fn next(&mut self, rules: &Rules, values: &[u32]) -> (usize, usize) {
        let (n, parts, depth) = (values.len(), rules.parts(), rules.depth());
        // After a saved search is restored, there are earlier heaps to catch up on.
        for m in self.heaps..=n {
            let newest = m.checked_sub(1).map_or(0, |newest| values[newest] as usize);
            self.words = self.words.max((newest / 64 + 1).next_power_of_two());
            if parts >= 2 {
                let set = self.split_in_two(rules, values, m);
                remember(
                    &mut self.in_two,
                    set,
                    if parts == 3 { usize::MAX } else { depth },
                    &mut self.bytes,
                );
            }
            if parts == 3 && n - m <= depth {
                let set = self.split_in_three(values, m);
                remember(&mut self.in_three, set, depth, &mut self.bytes);
            }
        }
        self.heaps = n + 1;

        let [_, singles, twos, threes] = rules.removals.each_ref().map(Vec::len);
        let mut work = 20 + self.words + 3 * singles + (twos + threes) * (3 + self.words);
        if parts >= 2 {
            work += n / 2 + 128 * self.words;
        }
        if parts == 3 {
            work += (n / 2 + 1000) * (self.words + 4);
        }
        (self.mex(rules, values, n), work)
    }

    fn mex(&mut self, rules: &Rules, values: &[u32], n: usize) -> usize {
        self.options.clear();
        self.options.resize(self.words + 1, 0);
        self.options[0] = rules.removals[0].binary_search(&n).is_ok().into();
        for rest in rules.rests(n, 1) {
            let value = values[rest] as usize;
            self.options[value >> 6] |= 1 << (value & 63);
        }
        let in_two = rules.rests(n, 2).map(|rest| &self.in_two[n - rest]);
        let in_three = rules.rests(n, 3).map(|rest| &self.in_three[n - rest]);
        for set in in_two.chain(in_three) {
            for (word, more) in self.options.iter_mut().zip(set) {
                *word |= more;
            }
        }
        let full = self.options.iter().take_while(|&&word| word == !0).count();
        64 * full + self.options[full].trailing_ones() as usize
    }

    fn split_in_two(&self, rules: &Rules, values: &[u32], n: usize) -> Bits {
        let mut seen = vec![false; 64 * self.words];
        let half = rules.half(n);
        if half > 0 {
            let mask = seen.len() - 1;
            let (small, large) = (&values[1..=half], &values[n - half..n]);
            for (a, b) in small.iter().rev().zip(large) {
                seen[(a ^ b) as usize & mask] = true;
            }
        }
        let pack = |seen: &[bool; 64]| (0..64).fold(0, |word, b| word | u64::from(seen[b]) << b);
        seen.as_chunks().0.iter().map(pack).collect()
    }

    fn split_in_three(&self, values: &[u32], n: usize) -> Bits {
        // Row r gathers the splits whose smallest part has a value with the last six bits r.
        let mut rows = vec![0; 64 * self.words];
        for (&value, others) in values.iter().zip(&self.in_two).take(n / 3 + 1).skip(1) {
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
