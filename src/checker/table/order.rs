//! Choices that bear only on speed: the parity for a table, and the moves to try first.
//! **Nothing here is trusted.** Any parity is sound, and any list of moves.

use std::cmp::Reverse;

use super::Parity;
use crate::{limits::Meter, rules::Rules};

/// A move, by its place among those of its kind.
#[derive(Clone, Copy)]
pub(super) enum Candidate {
    /// It leaves one part.
    Whole(usize),
    /// It leaves two, and one has this size.
    Split(usize, usize),
}

/// A power of two above every value.
fn width(values: &[u16]) -> usize {
    (usize::from(values.iter().fold(0, |all, value| all | value)) + 1).next_power_of_two()
}

/// The parity under which H(1), H(2), … is the least work to check, and that work.
pub(super) fn best_parity(rules: &Rules, values: &[u16]) -> (Parity, f64) {
    let (heaps, width) = (values.len() as f64, width(values));
    let [wholes, splits] = [1, 2].map(|parts| rules.leaving(parts).len() as f64);
    let mut choices = vec![(Parity::NONE, splits * heaps * heaps / 4.0)];
    for parity in [false, true].into_iter().filter_map(|twisted| Parity::new(rules, 0, twisted)) {
        // The Walsh-Hadamard transform gives the rare heaps less the common, for all masks at once.
        let mut excess = vec![0i64; width];
        for (n, &value) in (1..).zip(values) {
            excess[usize::from(value)] += if parity.is_common(n, 0) { -1 } else { 1 };
        }
        for bit in (0..width.ilog2()).map(|digit| 1 << digit) {
            for v in (0..width).filter(|v| v & bit == 0) {
                (excess[v], excess[v | bit]) =
                    (excess[v] + excess[v | bit], excess[v] - excess[v | bit]);
            }
        }
        let mask = (0..=u16::MAX).zip(excess).min_by_key(|&(_, excess)| excess).map_or(0, |m| m.0);
        let parity = Parity { mask, ..parity };
        let pairs: f64 = parity.rare(1, values).map(|(n, _)| heaps - n as f64 / 2.0).sum();
        choices.push((parity, splits * pairs));
    }
    let (parity, pairs) =
        choices.into_iter().fold((Parity::NONE, f64::INFINITY), |best, choice| {
            if choice.1 < best.1 { choice } else { best }
        });

    let width = width as f64;
    let smaller: f64 = values.iter().map(|&value| f64::from(value)).sum();
    let per_value = (wholes + 400.0 * splits.min(1.0)) / 200.0;
    let planning = 20.0 * width * (width * splits.min(1.0) + wholes + 100.0);
    (
        parity,
        (pairs + heaps * wholes) / 16.0
            + smaller * per_value
            + heaps * (10.0 + width / 16.0)
            + planning,
    )
}

/// The most splits that are listed for one value, besides those with a rare part.
const LISTED: usize = 1024;

/// For each value u, moves whose large part would need a frequent value to give u. First come the
/// `common` moves, as they alone can give a common u.
pub(super) fn likely(
    [_, wholes, splits]: &[Vec<usize>; 3],
    parity: Parity,
    common: &[Candidate],
    small: &[u16],
    sample: &[u16],
    meter: &Meter,
) -> impl Iterator<Item = Vec<Candidate>> {
    let width = width(sample).max(width(small));
    let mut frequency = vec![0u64; width];
    sample[sample.len() / 2..].iter().for_each(|&value| frequency[usize::from(value)] += 1);
    let mut frequent: Vec<_> = (0..width).filter(|&value| frequency[value] > 0).collect();
    frequent.sort_by_key(|&value| Reverse(frequency[value]));

    // The planes reach as far back as the moves do, so memory bounds the moves.
    let room = usize::try_from(meter.limits.max_memory).unwrap_or(usize::MAX) / width;
    let most = (room / 256).max(16);
    let last_rare = parity.rare(1, small).last().map_or(0, |(n, _)| n);
    let reach =
        usize::try_from(last_rare).unwrap_or(usize::MAX).max(4096).min(small.len() / 2 + 4096);
    let mut parts = vec![Vec::new(); width];
    for (a, &value) in (1..=reach).zip(small) {
        if parity == Parity::NONE || parity.is_common(a as u64, value) {
            parts[usize::from(value)].push(a);
        }
    }
    let describe = move |candidate| match candidate {
        Candidate::Whole(i) => (wholes[i], 0),
        Candidate::Split(i, a) => (splits[i] + a, usize::from(small[a - 1])),
    };
    let fits = move |candidate: &Candidate| describe(*candidate).0 <= room;

    (0..=u16::MAX).take(width).map(move |u| {
        let may_be_common = |value| parity.is_common(0, value) || parity.is_common(1, value);
        let useful = |candidate: &&Candidate| match **candidate {
            Candidate::Whole(_) => true,
            Candidate::Split(_, a) => may_be_common(u ^ small[a - 1]),
        };
        let u = usize::from(u);
        let mut moves: Vec<_> =
            common.iter().filter(useful).copied().filter(fits).take(most).collect();
        moves.sort_by_key(|&candidate| Reverse(frequency[u ^ describe(candidate).1]));
        if !splits.is_empty() {
            let sizes = frequent.iter().flat_map(|value| &parts[u ^ value]);
            let others =
                sizes.flat_map(|&a| (0..splits.len()).map(move |i| Candidate::Split(i, a)));
            moves.extend(others.take(LISTED.min(most)).filter(fits));
        }
        moves
    })
}
