//! An option of a given value, for a heap of any size in a game with a saltus.

use std::collections::BTreeMap;

use mexcert_format::BigInt;

use super::frame::{Frame, Member, next_digits};
use crate::{rules::Rules, values::Values};

/// The types of three high parts, and their excess.
type State = ([usize; 3], i64);

/// The parts of an option of `heap` whose value is `target`.
pub(crate) fn option_with_value(
    rules: &Rules,
    values: Values,
    heap: &BigInt,
    target: &BigInt,
) -> Option<Vec<BigInt>> {
    let frame = Frame::new(rules, values.pattern?, values.table)?;
    let blocks = frame.blocks()?;
    let (v, g) = (target >> frame.low_bits, values.large(heap)? >> frame.low_bits);
    let low = usize::try_from(target - (&v << frame.low_bits)).ok()?;
    let weight = i64::try_from(heap * frame.s - &g * frame.unit()).ok()?;

    // Choose the high parts digit by digit, keeping one way to reach each state.
    let mut states: Vec<State> = vec![([0; 3], 0)];
    let mut steps: Vec<Vec<(usize, [bool; 3])>> = Vec::new();
    for bit in (0..g.bits()).rev() {
        let mut next = BTreeMap::new();
        for (before, &(kinds, excess)) in states.iter().enumerate() {
            for (digits, excess) in next_digits(excess, v.bit(bit), g.bit(bit)) {
                let kinds = [0, 1, 2].map(|i| frame.doubled(kinds[i], digits[i]));
                next.entry((kinds, excess)).or_insert((before, digits.map(|digit| digit == 1)));
            }
        }
        let (reached, step) = next.into_iter().unzip();
        states = reached;
        steps.push(step);
    }

    let ways = (0..=3).flat_map(|parts| rules.removals[parts].iter().map(move |&k| (parts, k)));
    let mut ways = ways.flat_map(|way| states.iter().enumerate().map(move |state| (way, state)));
    let (mut state, weights) = ways.find_map(|((parts, k), (state, (kinds, excess)))| {
        let (present, absent) = kinds.split_at(parts);
        let total = weight - frame.s * i64::try_from(k).ok()? - frame.unit() * excess;
        let present: Vec<_> = present.iter().map(|&kind| &blocks[kind][..]).collect();
        let possible = absent.iter().all(|&kind| kind == 0);
        Some((state, possible.then(|| choose(&present, total, low))??))
    })?;

    let mut highs = [BigInt::ZERO; 3];
    for (bit, step) in (0..).zip(steps.iter().rev()) {
        let (before, digits) = step[state];
        highs.iter_mut().zip(digits).for_each(|(high, digit)| high.set_bit(bit, digit));
        state = before;
    }
    Some(highs.iter().zip(weights).map(|(high, w)| (high * frame.unit() + w) / frame.s).collect())
}

/// The weights of one member of each block, with this total and this nim-sum of low parts.
fn choose(blocks: &[&[Member]], total: i64, low: usize) -> Option<Vec<i64>> {
    let Some((block, others)) = blocks.split_last() else {
        return (total == 0 && low == 0).then(Vec::new);
    };
    let least: i64 = others.iter().map(|block| block[0].weight).sum();
    let most: i64 = others.iter().map(|block| block[block.len() - 1].weight).sum();
    let fitting = &block[block.partition_point(|member| member.weight < total - most)..];
    fitting.iter().take_while(|member| member.weight <= total - least).find_map(|member| {
        let mut weights = choose(others, total - member.weight, low ^ member.low)?;
        weights.push(member.weight);
        Some(weights)
    })
}
