//! The repeats at the end of a sequence.

/// For each period p from 1 up, the pair (n₀, p), where n₀ is the least index from which
/// `item(n + p) == item(n)` holds to the end. It takes linear time, by Gusfield's Z-algorithm run
/// backwards.
pub(crate) fn repeats<T: PartialEq>(
    length: usize,
    item: impl Fn(usize) -> T,
) -> impl Iterator<Item = (usize, usize)> {
    // Only the first half of the periods can be seen twice.
    let mut matched = vec![0];
    let (mut left, mut right) = (0, 0);
    (1..=length / 2).map(move |p| {
        let from_end = |i| item(length - 1 - i);
        let mut run = if p < right { (right - p).min(matched[p - left]) } else { 0 };
        while p + run < length && from_end(run) == from_end(p + run) {
            run += 1;
        }
        if p + run > right {
            (left, right) = (p, p + run);
        }
        matched.push(run);
        (length - p - run, p)
    })
}
