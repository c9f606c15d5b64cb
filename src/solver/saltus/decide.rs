//! Decides whether a pattern obeys the mex rule at every heap. This is the procedure of
//! `spec/saltus.md`, written apart from the checker's and in terms of weights.

use std::collections::{HashMap, VecDeque};

use super::frame::{Frame, Member, next_digits};
use crate::{lister::flip_bit, rules::Rules};

/// The types of three high parts in increasing order, and their excess.
type Shape = ([usize; 3], i64);

/// Steps of work and bytes of memory to add up the blocks in every way.
pub(super) fn cost(frame: &Frame) -> (f64, f64) {
    let kinds = frame.odd as f64 + 1.0;
    let lists = kinds * (kinds + 1.0) * (2.0 * kinds + 7.0) / 6.0;
    let (span, words) = (frame.span() as f64, f64::from(1 << (frame.low_bits - 6)));
    (lists * (span + 32.0) * (span / 2.0 + 500.0) * words, 24.0 * lists * (span + 8.0) * words)
}

/// Whether the pattern lasts for ever, or `None` if `work_left` runs out first.
pub(super) fn lasts(rules: &Rules, frame: &Frame, work_left: &mut u64) -> Option<bool> {
    let blocks = frame.blocks()?;
    let mut trial = Trial { rules, frame, blocks: &blocks, sums: HashMap::new(), work: 0 };
    // What has been queued for each type of g, with v = g and with v < g.
    let mut seen: HashMap<(usize, bool), Vec<Vec<Shape>>> = HashMap::new();
    let mut queue = VecDeque::from([(0, false, vec![([0; 3], 0)])]);
    while let Some((kind, below, shapes)) = queue.pop_front() {
        let passes = trial.passes(kind, below, &shapes);
        let enough = work_left.checked_sub(std::mem::take(&mut trial.work) as u64);
        *work_left = enough.unwrap_or(0);
        if !passes {
            return Some(false);
        }
        enough?;

        for (a, b) in [(false, false), (false, true), (true, true), (true, false)] {
            if a && !b && !below {
                continue;
            }
            let (kind, below) = (frame.doubled(kind, b.into()), below || a != b);
            let next = successors(frame, &shapes, a, b);
            let earlier = seen.entry((kind, below)).or_default();
            trial.work += 500 * shapes.len() + 50 * earlier.len();
            let is_harder = |old: &Vec<Shape>| old.iter().all(|x| next.binary_search(x).is_ok());
            if !earlier.iter().any(|old| if below { is_harder(old) } else { *old == next }) {
                earlier.push(next.clone());
                queue.push_back((kind, below, next));
            }
        }
    }
    Some(true)
}

fn successors(frame: &Frame, shapes: &[Shape], a: bool, b: bool) -> Vec<Shape> {
    let mut next = Vec::new();
    for &(kinds, excess) in shapes {
        next.extend(next_digits(excess, a, b).map(|(digits, excess)| {
            let mut kinds = [0, 1, 2].map(|i| frame.doubled(kinds[i], digits[i]));
            kinds.sort_unstable();
            (kinds, excess)
        }));
    }
    next.sort_unstable();
    next.dedup();
    next
}

/// A set of low parts for each of the weights `least`, `least + s`, and so on.
struct Sums {
    least: i64,
    slots: usize,
    /// Word w of the set in slot i is at `w * slots + i`.
    bits: Vec<u64>,
}

struct Trial<'a> {
    rules: &'a Rules,
    frame: &'a Frame<'a>,
    blocks: &'a [Vec<Member>],
    sums: HashMap<Vec<usize>, Sums>,
    work: usize,
}

impl Trial<'_> {
    fn words(&self) -> usize {
        1 << (self.frame.low_bits - 6)
    }

    /// The steps of s from one weight to another, or 0 if the second is less.
    fn slot(&self, least: i64, weight: i64) -> usize {
        usize::try_from((weight - least) / self.frame.s).unwrap_or(0)
    }

    fn empty(&self, least: i64, slots: usize) -> Sums {
        Sums { least, slots, bits: vec![0; slots * self.words()] }
    }

    fn passes(&mut self, kind: usize, below: bool, shapes: &[Shape]) -> bool {
        let block = &self.blocks[kind];
        let least = block[0].weight;
        let mut options = self.empty(least, self.slot(least, block[block.len() - 1].weight) + 1);
        for &(kinds, excess) in shapes {
            let absent = kinds.iter().take_while(|&&kind| kind == 0).count();
            for parts in 3 - absent..=3 {
                for &k in &self.rules.removals[parts] {
                    let k = i64::try_from(k).expect("the frame bounds the depth");
                    self.add_up(&kinds[3 - parts..]);
                    let sums = &self.sums[&kinds[3 - parts..]];
                    let start = sums.least + self.frame.s * k + self.frame.unit() * excess;
                    let (to, from) = (self.slot(least, start), self.slot(start, least));
                    let rows =
                        options.bits.chunks_mut(options.slots).zip(sums.bits.chunks(sums.slots));
                    for (row, more) in
                        rows.filter(|(row, more)| to < row.len() && from < more.len())
                    {
                        merge(&mut row[to..], &more[from..]);
                    }
                    self.work += options.bits.len() / 2 + 20 * self.words();
                }
            }
        }
        block.iter().all(|member| {
            let set =
                || options.bits.iter().skip(self.slot(least, member.weight)).step_by(options.slots);
            let gap = set().position(|&word| word != !0);
            let mex = gap.zip(set().find(|&&word| word != !0));
            let mex = mex.map(|(w, word)| 64 * w + word.trailing_ones() as usize);
            mex == (!below).then_some(member.low)
        })
    }

    /// Sees to it that `sums` holds what one heap from each of these blocks can add up to.
    fn add_up(&mut self, kinds: &[usize]) {
        if self.sums.contains_key(kinds) {
            return;
        }
        let Some((&kind, others)) = kinds.split_last() else {
            let mut nothing = self.empty(0, 1);
            nothing.bits[0] = 1;
            self.sums.insert(Vec::new(), nothing);
            return;
        };
        self.add_up(others);
        let (fewer, block) = (&self.sums[others], &self.blocks[kind]);
        let first = block[0].weight;
        let reach = self.slot(first, block[block.len() - 1].weight);
        let mut sums = self.empty(fewer.least + first, fewer.slots + reach);
        let mut by_last_bits = vec![Vec::new(); 64];
        for member in block {
            by_last_bits[member.low & 63].push((member.low >> 6, self.slot(first, member.weight)));
        }
        for (w, row) in fewer.bits.chunks(fewer.slots).enumerate() {
            // In the order of a Gray code, each value of the last six bits is one flip away.
            let mut row = row.to_vec();
            for i in 0..64usize {
                for &(flip, slot) in &by_last_bits[i ^ (i >> 1)] {
                    merge(&mut sums.bits[(w ^ flip) * sums.slots + slot..], &row);
                }
                let bit = ((i + 1).trailing_zeros() as usize).min(5);
                row.iter_mut().for_each(|word| *word = flip_bit(*word, bit));
            }
        }
        self.work += fewer.bits.len() * (block.len() / 2 + 200);
        self.sums.insert(kinds.to_vec(), sums);
    }
}

fn merge(into: &mut [u64], from: &[u64]) {
    for (word, more) in into.iter_mut().zip(from) {
        *word |= more;
    }
}
