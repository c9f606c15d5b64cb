//! The only module that can make a [`Theorem`].

use std::sync::Arc;

use mexcert_format::{
    BigInt, Certificate, Claim, Conclusion, Counterexample, Game, Id, Natural, Outcome, Proof,
    Value,
};

use crate::{
    Failure, Limits, Periodicity, Progress, Scope,
    claims::{self, Flaw},
    limits::{MEMORY_PER_BYTE, Meter},
    periodic::Periodic,
    rules::Rules,
    saltus,
    sequence::Sequence,
    sparse::{self, Shard},
    statement, table, window,
};

/// A claim that has been proved true, or proved false.
#[derive(Clone, Debug)]
pub struct Theorem {
    claim: Claim,
    /// Why the claim is false, if it is.
    flaw: Option<Flaw>,
    /// The claim in words.
    words: String,
    /// The value of its position.
    position: Option<BigInt>,
    basis: Arc<Basis>,
    id: Id,
}

/// A checked proof, and the values of the game that it establishes.
#[derive(Debug)]
struct Basis {
    game: Game,
    proof: Proof,
    values: Sequence,
    assumes: &'static [&'static str],
    work: f64,
}

const SPRAGUE_GRUNDY: &str = "Sprague-Grundy theorem";
const GUY_SMITH: &str = "Guy-Smith periodicity theorem";

/// Checks a certificate, given as the contents of a file in the binary or the JSON form.
pub fn check(file: &[u8], limits: &Limits) -> Result<Theorem, Failure> {
    check_with_progress(file, limits, &Progress::default())
}

/// Does what [`check`] does, and keeps `progress` up to date for another thread to read.
pub fn check_with_progress(
    file: &[u8],
    limits: &Limits,
    progress: &Progress,
) -> Result<Theorem, Failure> {
    conclude(file, None, Shard::WHOLE, limits, progress)
}

/// Checks one shard of a certificate. The first shard also judges the claim. What it gives is a
/// theorem only if all the others pass too, so it never leaves this crate.
pub(crate) fn check_shard(
    file: &[u8],
    shard: Shard,
    limits: &Limits,
    progress: &Progress,
) -> Result<(Id, Option<Theorem>), Failure> {
    if shard.is_first() {
        let pending = conclude(file, None, shard, limits, progress)?;
        return Ok((pending.id, Some(pending)));
    }
    let (certificate, mut meter) = open(file, limits, progress)?;
    // Only a sparse proof is divided. Any other is left to the first shard.
    if let Proof::Sparse(proof) = &certificate.proof {
        sparse::check(Rules::of(&certificate.claim.game)?, proof, shard, &mut meter)?;
    }
    Ok((certificate.id(), None))
}

fn open(
    file: &[u8],
    limits: &Limits,
    progress: &Progress,
) -> Result<(Certificate, Meter), Failure> {
    let mut meter = Meter::new(limits);
    meter.progress = progress.clone();
    meter.hold(file.len() as f64 * MEMORY_PER_BYTE as f64)?;
    Ok((Certificate::decode(file)?, meter))
}

/// Checks a proof: the one place that knows every kind.
fn establish(game: Game, proof: Proof, shard: Shard, meter: &mut Meter) -> Result<Basis, Failure> {
    let rules = Rules::of(&game)?;
    let (values, assumes): (_, &[_]) = match &proof {
        Proof::Table { values } => (table::check(&rules, values, meter)?, &[SPRAGUE_GRUNDY]),
        Proof::Window { preperiod, period, values } => {
            let h = Periodic::new(&rules, (*preperiod, *period, 0), values)?;
            (window::check(&rules, h, meter)?, &[SPRAGUE_GRUNDY, GUY_SMITH])
        }
        Proof::Saltus { preperiod, period, saltus, values } => {
            let h = Periodic::new(&rules, (*preperiod, *period, *saltus), values)?;
            (saltus::check(&rules, h, meter)?, &[SPRAGUE_GRUNDY])
        }
        Proof::Sparse(proof) => (sparse::check(rules, proof, shard, meter)?, &[SPRAGUE_GRUNDY]),
        _ => return Err(Failure::unknown("kind of proof")),
    };
    Ok(Basis { game, proof, values, assumes, work: meter.work })
}

fn conclude(
    file: &[u8],
    known: Option<&Arc<Basis>>,
    shard: Shard,
    limits: &Limits,
    progress: &Progress,
) -> Result<Theorem, Failure> {
    let (certificate, mut meter) = open(file, limits, progress)?;
    let id = certificate.id();
    let Certificate { claim, conclusion, proof, .. } = certificate;
    let basis = match known.filter(|known| known.game == claim.game && known.proof == proof) {
        Some(known) => Arc::clone(known),
        None => Arc::new(establish(claim.game.clone(), proof, shard, &mut meter)?),
    };

    let stated = match &conclusion {
        Conclusion::FailsAt(counterexample) => Some(counterexample),
        _ => None,
    };
    let flaw = basis.judge(&claim, stated, &mut meter)?;
    let theorem = Theorem::new(claim, flaw, basis, id)?;
    if theorem.conclusion() == conclusion {
        return Ok(theorem);
    }
    const RULE: &str = "C13 refutation";
    Err(match (theorem.flaw, stated) {
        (Some(flaw), _) if conclusion == Conclusion::Holds => {
            Failure::rejected(flaw.rule, flaw.reason)
        }
        (Some(flaw), _) => {
            Failure::rejected(RULE, format!("the flaw is not the one stated: {}", flaw.reason))
        }
        (None, Some(Counterexample { heap, .. })) => {
            Failure::rejected(RULE, format!("the claim is right at heap {heap}"))
        }
        (None, None) => Failure::rejected(RULE, "the claim is said to be false, but it is true"),
    })
}

impl Basis {
    fn judge(
        &self,
        claim: &Claim,
        stated: Option<&Counterexample>,
        meter: &mut Meter,
    ) -> Result<Option<Flaw>, Failure> {
        if claim.game != self.game {
            let reason =
                format!("the proof is about {}, and the claim about {}", self.game, claim.game);
            return Err(Failure::rejected("C2 same-game", reason));
        }
        claims::judge(claim, &Rules::of(&self.game)?, &self.values, stated, meter)
    }
}

impl Theorem {
    /// Values are looked up now, since under a sparse proof that can reach a limit.
    fn new(claim: Claim, flaw: Option<Flaw>, basis: Arc<Basis>, id: Id) -> Result<Self, Failure> {
        let position = claim.heap.as_ref().map(|heaps| basis.values.value_of_sum(heaps.sizes()));
        let position = position.transpose()?.flatten();
        let words = statement::claim(&claim, position.as_ref(), &basis.values)?;
        Ok(Self { claim, flaw, words, position, basis, id })
    }

    /// Proves or refutes another claim from the same proof. If the proof does neither, the answer
    /// is [`Failure::Rejected`]. The new theorem keeps this one's id.
    pub fn judge(&self, claim: &Claim, limits: &Limits) -> Result<Self, Failure> {
        let flaw = self.basis.judge(claim, None, &mut Meter::new(limits))?;
        Self::new(claim.clone(), flaw, Arc::clone(&self.basis), self.id)
    }

    /// Does what [`check`] does, but saves the work on the proof if it is this theorem's.
    pub fn check_corollary(&self, file: &[u8], limits: &Limits) -> Result<Self, Failure> {
        conclude(file, Some(&self.basis), Shard::WHOLE, limits, &Progress::default())
    }

    /// The claim, which is false if [`refutes`](Self::refutes) says so.
    pub fn claim(&self) -> &Claim {
        &self.claim
    }

    /// Whether the theorem is that the claim is false.
    pub fn refutes(&self) -> bool {
        self.flaw.is_some()
    }

    /// The conclusion that a certificate for this claim must have.
    pub fn conclusion(&self) -> Conclusion {
        match self.counterexample() {
            Some(counterexample) => Conclusion::FailsAt(counterexample.clone()),
            None if self.refutes() => Conclusion::Fails,
            None => Conclusion::Holds,
        }
    }

    /// The first heap to which a false claim gives a wrong value.
    pub fn counterexample(&self) -> Option<&Counterexample> {
        self.flaw.as_ref()?.counterexample.as_ref()
    }

    /// Why the claim is false, in words.
    pub fn flaw(&self) -> Option<&str> {
        self.flaw.as_ref().map(|flaw| flaw.reason.as_str())
    }

    /// The theorem in words, without the name of the game. A refutation begins "FALSE:".
    pub fn statement(&self) -> String {
        let claim = self.words.clone();
        match self.flaw() {
            Some(flaw) => format!("FALSE: {claim}; {flaw}"),
            None => claim + &statement::remark(&self.claim, &self.basis.values),
        }
    }

    /// Whether the claim speaks of infinitely many heaps.
    pub fn scope(&self) -> Scope {
        Scope::of(&self.claim, &self.basis.values)
    }

    /// The least period and preperiod of the game, if the proof establishes them.
    pub fn periodicity(&self) -> Option<Periodicity> {
        self.basis.values.periodicity
    }

    /// G(heap), if the proof establishes it and it can be found within the limits of the check.
    pub fn nim_value(&self, heap: &Natural) -> Option<Natural> {
        self.basis.values.value(&heap.get()).ok()?.and_then(Natural::new)
    }

    /// The true value of the claim's position.
    pub fn value(&self) -> Option<Value> {
        self.position.clone().and_then(Natural::new).map(Value::Nim)
    }

    /// Who in truth wins the claim's position.
    pub fn outcome(&self) -> Option<Outcome> {
        self.position.as_ref().map(claims::winner)
    }

    /// The proof that was checked.
    pub fn proof(&self) -> &Proof {
        &self.basis.proof
    }

    /// The results from the literature on which the check relies.
    pub fn assumes(&self) -> &[&'static str] {
        self.basis.assumes
    }

    /// The steps of work that were charged for the proof.
    pub fn work(&self) -> f64 {
        self.basis.work
    }

    /// The id of the certificate that was checked.
    pub fn id(&self) -> Id {
        self.id
    }
}
