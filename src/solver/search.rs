//! The search for a proof that settles a claim, in tables that grow by a quarter at a time.

use mexcert_format::{BigInt, Claim, Natural, Proof};

use crate::{
    Budget, Unsolved, budget::Limit, refute::first_wrong_heap, rules::Rules, saltus::Trials,
    table::Table, values::Values, window,
};

/// A table of this many heaps costs next to nothing. A claim within it needs no period. And a
/// claim that is refuted earlier is followed this far, in case the true period can be reported.
const SMALL: usize = 2048;

/// Finds a proof from which the checker can tell whether the claim is true. For a claim that only
/// names a game, that is a proof of its period.
pub fn solve(claim: &Claim, budget: &Budget) -> Result<Proof, Unsolved> {
    let rules = Rules::of(&claim.game)
        .ok_or_else(|| Unsolved(format!("this solver does not know {}", claim.game)))?;
    let needed = last_heap(claim).map(|last| usize::try_from(last + 1).unwrap_or(usize::MAX));
    let gives_values = claim.formula.is_some()
        || claim.values.is_some()
        || claim.value.is_some()
        || claim.preperiod.and(claim.period).is_some();
    // To which heaps a lone preperiod gives values is known only with the period.
    let refutable = gives_values && (claim.period.is_some() || claim.preperiod.is_none());
    if rules.no_halves && needed.is_none() && !refutable {
        let reason =
            "no theorem here proves a period of Grundy's game; ask for a table with --up-to";
        return Err(Unsolved(reason.into()));
    }

    let mut table = Table::new(&rules);
    let mut trials = Trials::new(&rules, budget);
    let mut formula_work = budget.max_trial_work;
    let mut refuted_at = None;
    loop {
        let known = table.values.len();
        let length = (known + known / 4).max(64).min(needed.unwrap_or(usize::MAX));
        let limit = table.grow(length, budget).err();
        let g = &table.values[..];
        let complete = needed == Some(g.len());
        if refutable && refuted_at.is_none() {
            let values = Values { table: g, pattern: None };
            let wrong = first_wrong_heap(claim, values, known..g.len(), &mut formula_work);
            refuted_at = wrong.map(|(heap, _)| heap);
        }

        if needed.is_none_or(|needed| needed > SMALL) || limit.is_some() {
            // A trial is put off while it costs far more than the table, which may yet break it.
            let last_chance = limit.is_some() && refuted_at.is_none();
            let worth =
                if last_chance { u64::MAX } else { table.work.max(1 << 25).saturating_mul(8) };
            if let Some(pattern) = window::find(&rules, g).or_else(|| trials.find(g, worth)) {
                return Ok(pattern.proof(g));
            }
        }
        match (refuted_at, limit) {
            (Some(heap), _) if complete || limit.is_some() || g.len() >= SMALL => {
                return Ok(Proof::Table {
                    values: g[..=heap.max(position_end(claim, g))].to_vec(),
                });
            }
            _ if complete => return Ok(Proof::Table { values: table.values }),
            (_, Some(limit)) => return Err(unsolved(claim, g.len(), limit, &trials)),
            _ => {}
        }
    }
}

/// The last heap that the claim speaks of, if there is one.
fn last_heap(claim: &Claim) -> Option<BigInt> {
    if claim.up_to.is_some() || claim.is_empty() || claim.is_periodic() || claim.formula.is_some() {
        return claim.up_to.as_ref().map(Natural::get);
    }
    let from = claim.from.as_ref().map_or(BigInt::ZERO, Natural::get);
    let listed = claim.values.as_ref().map(|values| from + values.len() - 1);
    let heaps = claim.heap.iter().flat_map(|heaps| heaps.sizes()).map(Natural::get);
    heaps.chain(listed).max()
}

/// The largest heap of the claim's position within the table, so that its value can be reported.
fn position_end(claim: &Claim, table: &[u32]) -> usize {
    let heaps = claim.heap.iter().flat_map(|heaps| heaps.sizes());
    let heaps = heaps.filter_map(|heap| usize::try_from(heap.get()).ok());
    heaps.filter(|&heap| heap < table.len()).max().unwrap_or(0)
}

fn unsolved(claim: &Claim, heaps: usize, limit: Limit, trials: &Trials) -> Unsolved {
    let mut reason = format!("the first {heaps} heaps prove no period");
    if !claim.is_empty() {
        reason += " and do not settle the claim";
    }
    if let Some(pattern) = trials.untried {
        reason += &format!(
            "; they fit period {} with saltus {} from heap {}, but to decide that needs more \
             --max-work or --max-memory",
            pattern.period, pattern.saltus, pattern.preperiod
        );
    }
    reason += match limit {
        Limit::Heaps => "; look further with --max-heaps",
        Limit::Work => "; look further with --max-heaps or --max-work",
        Limit::Memory => "; look further with --max-memory",
    };
    if claim.up_to.is_none() && claim.heap.is_none() {
        reason += ", or ask for a bounded result with --up-to";
    }
    Unsolved(reason)
}
