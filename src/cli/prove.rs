//! The `prove` command: text → claim → solver → certificate → checker → theorem → report.

use std::{path::Path, process::ExitCode};

use mexcert_format::{Certificate, Claim, ClaimError, Conclusion, Game, Outcome, Proof};
use mexcert_solver::Budget;
use mexcheck::{
    Failure, Limits, Theorem,
    command::{Finding, Report, message, with_bar},
};

use crate::{arguments::Prove, output::Destination, resume::Saved};

pub(crate) fn run(arguments: &Prove) -> ExitCode {
    let mut report = Report::new(arguments.json);
    match read_claim(arguments) {
        Ok(claim) => {
            let (finding, file) = prove_and_write(&claim, arguments);
            report.add(&finding, Some(&claim.game), file);
        }
        Err(error) => report.add(&Finding::Error(error), None, None),
    }
    report.exit_code()
}

fn read_claim(arguments: &Prove) -> Result<Claim, String> {
    let game: Game = arguments.game.parse().map_err(|error| format!("the game, {error:#}"))?;
    let mut claim = Claim::new(game);
    for (name, text) in &arguments.fields.0 {
        claim.set(name, text).map_err(|error: ClaimError| format!("--{error:#}"))?;
    }
    claim.validate().map_err(|error| error.to_string())?;
    Ok(claim)
}

/// The finding, and the file that it concerns.
fn prove_and_write<'a>(claim: &Claim, arguments: &'a Prove) -> (Finding, Option<&'a Path>) {
    let path = arguments.output.as_deref();
    let unwritable = |error| (Finding::Error(format!("cannot write the file: {error}")), path);
    let destination = match path.map(Destination::new).transpose() {
        Ok(destination) => destination,
        Err(error) => return unwritable(error),
    };
    let as_json =
        path.and_then(Path::extension).is_some_and(|end| end.eq_ignore_ascii_case("json"));
    let encode = |certificate: Certificate| match as_json {
        true => certificate.to_json().into_bytes(),
        false => certificate.to_bytes(),
    };
    let mut budget = arguments.limits.for_search();
    budget.checkpoints = arguments.checkpoints;
    let limits = limits_after(&budget, arguments.limits.for_check());
    let saved = Saved::new(claim, &budget);
    let proof =
        saved.solve(claim, &budget).map_err(|unsolved| Finding::Undecided(unsolved.to_string()));
    let (theorem, file) =
        match proof.and_then(|proof| certify(claim, proof, &budget, &limits, encode)) {
            Ok(proved) => proved,
            Err(finding) => {
                saved.discard();
                return (finding, None);
            }
        };
    if let Some(Err(error)) = destination.map(|destination| destination.write(&file)) {
        return unwritable(error);
    }
    saved.discard();
    if path.is_some() && theorem.work() > Limits::default().max_work as f64 {
        message(&format!(
            "note      to check this file, give --max-work {:.1e}",
            1.1 * theorem.work()
        ));
    }
    (Finding::Judged(theorem.into()), path)
}

/// A certificate that settles the claim, and the theorem that the checker finds in those very
/// bytes.
fn certify(
    claim: &Claim,
    proof: Proof,
    budget: &Budget,
    limits: &Limits,
    encode: impl Fn(Certificate) -> Vec<u8>,
) -> Result<(Theorem, Vec<u8>), Finding> {
    let bare = Certificate::new(Claim::new(claim.game.clone()), Conclusion::Holds, proof);
    let check =
        |progress: &_| mexcheck::check_with_progress(&bare.to_bytes(), &ample(limits), progress);
    let basis = with_bar("checking", check).map_err(Finding::Failed)?;
    let proof = bare.proof;

    let (claim, conclusion) = match basis.judge(claim, limits) {
        Ok(theorem) if theorem.refutes() => (claim.clone(), theorem.conclusion()),
        Ok(theorem) => (completed(&theorem, &proof), Conclusion::Holds),
        Err(failure @ Failure::Undecided { .. }) => {
            let found = mexcert_solver::counterexample(claim, &proof, budget);
            (claim.clone(), Conclusion::FailsAt(found.ok_or(Finding::Failed(failure))?))
        }
        Err(Failure::Rejected { rule, reason, .. }) if rule.ends_with("formula-defined") => {
            return Err(Finding::Error(reason));
        }
        Err(failure) => return Err(Finding::Failed(failure)),
    };
    let file = encode(Certificate::new(claim, conclusion, proof));
    let theorem = basis.check_corollary(&file, limits).map_err(Finding::Failed)?;
    Ok((theorem, file))
}

/// The limits for judging the claim: the checker's own, or more if the search was given more.
fn limits_after(budget: &Budget, mut limits: Limits) -> Limits {
    limits.max_heaps = u64::MAX;
    limits.max_work = Limits::default().max_work.max(budget.max_trial_work.saturating_mul(4));
    limits.max_memory = Limits::default().max_memory.max(budget.max_memory);
    limits
}

/// The limits for checking the proof, which costs about what it cost to find.
fn ample(limits: &Limits) -> Limits {
    let mut ample = *limits;
    ample.max_work = u64::MAX;
    ample.max_memory = limits.max_memory.saturating_mul(4);
    ample
}

/// A true claim, with the answers to the questions that it leaves open.
fn completed(theorem: &Theorem, proof: &Proof) -> Claim {
    let mut claim = theorem.claim().clone();
    if let Some(least) = theorem.periodicity().filter(|_| claim.is_empty()) {
        claim.preperiod = Some(least.preperiod);
        claim.period = Some(least.period);
        claim.saltus = Some(least.saltus).filter(|&saltus| saltus > 0);
        claim.strict = true;
    }
    (claim.value, claim.outcome) = (theorem.value(), theorem.outcome());
    if let (Some(heaps), Some(Outcome::N), None) = (&claim.heap, claim.outcome, &claim.winning_move)
    {
        let g = |heap: &_| theorem.nim_value(heap);
        claim.winning_move = mexcert_solver::winning_move(&claim.game, proof, heaps, g);
    }
    claim
}
