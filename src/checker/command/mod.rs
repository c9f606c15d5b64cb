//! The `check` command, which `mexcheck` and `mexcert check` share. It reads files and writes
//! reports. It has no way to make a [`Theorem`] but to ask for one.

mod files;
mod report;
mod size;

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

pub use files::read;
use mexcert_format::{Claim, printable};
pub use report::{Finding, Report, message};
pub use size::parse_size;

use crate::{Limits, Theorem, check};

/// What the command line asks for.
#[derive(Default)]
pub struct Options {
    /// Files and folders; `-` is standard input.
    pub paths: Vec<PathBuf>,
    /// A file with a claim to hold against every certificate.
    pub claim: Option<PathBuf>,
    /// Whether to report in JSON.
    pub json: bool,
    /// The limits for each file.
    pub limits: Limits,
}

/// Checks every certificate, reports on each, and gives the exit code of the worst.
pub fn run(options: &Options) -> ExitCode {
    let mut report = Report::new(options.json);
    let mut claim = None;
    if let Some(path) = &options.claim {
        match read_claim(path, &options.limits) {
            Ok(read) => claim = Some(read),
            Err(finding) => {
                report.add(&finding, None, Some(path));
                return report.exit_code();
            }
        }
    }

    let skipped = files::walk(&options.paths, |path, found| {
        let theorem =
            found.map_err(Finding::Error).and_then(|()| check_file(path, &options.limits));
        let finding = match (theorem, &claim) {
            (Err(finding), _) => finding,
            (Ok(theorem), None) => Finding::Checked(theorem.into()),
            (Ok(theorem), Some(claim)) => match theorem.judge(claim, &options.limits) {
                Ok(judged) => Finding::Judged(judged.into()),
                Err(failure) => Finding::Failed(failure),
            },
        };
        report.add(&finding, None, Some(path));
    });
    report.add_totals(skipped);
    report.exit_code()
}

/// Reads and checks one file.
pub fn check_file(path: &Path, limits: &Limits) -> Result<Theorem, Finding> {
    check(&read(path, limits)?, limits).map_err(Finding::Failed)
}

/// Reads a claim in its JSON form.
pub fn read_claim(path: &Path, limits: &Limits) -> Result<Claim, Finding> {
    let claim = Claim::from_json(&read(path, limits)?);
    let claim = claim.and_then(|claim| claim.validate().map(|()| claim));
    claim.map_err(|error| Finding::Error(printable(&error.to_string())))
}
