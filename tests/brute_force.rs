//! The games straight from their definition, with no short cuts, as the oracle of other tests.

use mexcert_format::Game;

/// Calls `visit` with the parts of each option of heap `n`, in increasing order.
pub(crate) fn options(game: &Game, n: usize, mut visit: impl FnMut(&[usize])) {
    let digit = |k: usize| match game {
        Game::Code(code) => code.digits().get(k).copied().unwrap_or(0),
        Game::Subtraction(set) if set.members().contains(&(k as u64)) => 3,
        Game::Grundy if k == 0 => 4,
        _ => 0,
    };
    for (left, digit) in (0..=n).map(|k| (n - k, digit(k))) {
        if digit & 1 != 0 && left == 0 {
            visit(&[]);
        }
        if digit & 2 != 0 && left > 0 {
            visit(&[left]);
        }
        if digit & 4 != 0 {
            let allowed = |&a: &usize| 2 * a < left || *game != Game::Grundy;
            (1..=left / 2).filter(allowed).for_each(|a| visit(&[a, left - a]));
        }
        if digit & 8 != 0 {
            for a in 1..=left / 3 {
                (a..=(left - a) / 2).for_each(|b| visit(&[a, b, left - a - b]));
            }
        }
    }
}

/// G(0) to G(heaps − 1).
pub(crate) fn values(game: &Game, heaps: usize) -> Vec<u32> {
    let mut g: Vec<u32> = Vec::new();
    for n in 0..heaps {
        let mut seen = vec![false; 2 * g.iter().max().map_or(0, |&most| most as usize) + 2];
        options(game, n, |parts| seen[parts.iter().fold(0, |x, &a| x ^ g[a]) as usize] = true);
        g.push((0..).find(|&value: &u32| !seen[value as usize]).unwrap());
    }
    g
}
