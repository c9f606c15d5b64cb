//! The `mexcheck` binary on its own.

use std::{
    io::Write,
    process::{Command, Stdio},
};

const GOOD: &str = r#"{"format": "mexcert", "version": 1, "claim": {"game": "sub:1"},
    "conclusion": "holds", "proof": {"window": {"preperiod": 0, "period": 2, "values": [0, 1]}}}"#;

/// The exit code and all that was printed. If `listen` is false, nobody reads standard output.
fn mexcheck(arguments: &[&str], input: &str, listen: bool) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_mexcheck"));
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    if !listen {
        drop(child.stdout.take());
    }
    // The program may end without reading.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code().unwrap(), printed)
}

#[test]
fn each_verdict_has_its_exit_code() {
    let folder = tempfile::tempdir().unwrap();
    let claim = folder.path().join("claim.json");
    std::fs::write(&claim, r#"{"game": "sub:1", "period": 3}"#).unwrap();
    for (arguments, input, code, start) in [
        (&["-"][..], GOOD, 0, "verified  sub:1: G(n + 2) = G(n) for all n ≥ 0"),
        (&["-", "--json"], GOOD, 0, r#"{"verdict":"verified""#),
        (&["-", "--claim", claim.to_str().unwrap()], GOOD, 1, "refuted"),
        (&["-"], "", 1, "rejected"),
        (&["-", "--max-heaps=2"], GOOD, 3, "undecided"),
        (&["-", "--max-work", "1"], GOOD, 3, "undecided"),
        (&["-", "--max-memory", "1k"], GOOD, 3, "undecided"),
        (&["-", "--max-work", "much"], GOOD, 2, "error     --max-work, character 1"),
        (&["-", "--quiet"], GOOD, 2, "error"),
        (&[], GOOD, 2, "error"),
        (&["--help"], "", 0, "Check mexcert certificates"),
    ] {
        let (exit, printed) = mexcheck(arguments, input, true);
        assert!(exit == code && printed.starts_with(start), "{arguments:?}: {exit}, {printed}");
    }
}

#[test]
fn a_closed_pipe_changes_no_verdict() {
    assert_eq!(mexcheck(&["-"], "damaged", false), (1, String::new()));
    assert_eq!(mexcheck(&["-"], GOOD, false), (0, String::new()));
}
