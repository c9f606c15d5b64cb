//! Searches that are stopped, and go on.

use std::{
    fs,
    io::{BufRead, BufReader},
    process::Stdio,
    thread,
    time::Duration,
};

use mexcert_solver::{Budget, Search, solve};

use crate::support::{Scratch, claim, files};

#[test]
fn a_search_restored_after_every_step_gives_the_same_proof() {
    let claims = [
        claim(".16", &[]),
        claim(".3de", &[]),
        claim(".007", &[("up-to", "5000")]),
        claim(".106", &[("up-to", "300000")]),
        claim("sub:2,500,1001", &[("formula", "n mod 2")]),
        claim(".f6", &[("preperiod", "604"), ("period", "43"), ("saltus", "32")]),
    ];
    for claim in &claims {
        let fresh = || Search::new(claim, &Budget::default()).unwrap();
        let mut saved = fresh().save();
        let proof = loop {
            let mut search = fresh();
            assert!(search.restore(&saved));
            match search.step().unwrap() {
                Some(proof) => break proof,
                None => saved = search.save(),
            }
        };
        assert_eq!(Ok(proof), solve(claim, &Budget::default()));

        let other = Search::new(&crate::support::claim(".77", &[]), &Budget::default());
        assert!(!other.unwrap().restore(&saved));
        saved[40] ^= 1;
        assert!(!fresh().restore(&saved) && !fresh().restore(&[]));
    }
}

#[test]
fn the_same_command_goes_on_after_a_kill() {
    const ENDLESS: &str = "prove .106 --max-heaps 1e15 --jobs 1";
    let scratch = Scratch::new();
    fs::create_dir(scratch.path("state")).unwrap();
    let mut first = scratch.command(ENDLESS).spawn().unwrap();
    while files(&scratch.path("state"), ".search").is_empty() && first.try_wait().unwrap().is_none()
    {
        thread::sleep(Duration::from_millis(50));
    }
    first.kill().unwrap();
    first.wait().unwrap();

    let mut second = scratch.command(ENDLESS).stderr(Stdio::piped()).spawn().unwrap();
    let said = BufReader::new(second.stderr.take().unwrap()).lines().next();
    second.kill().unwrap();
    second.wait().unwrap();
    assert!(said.unwrap().unwrap().contains("going on from heap"));
}
