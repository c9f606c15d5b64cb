//! The `mexcert` command.

mod arguments;
mod output;
mod prove;
mod resume;
mod show;

use std::process::ExitCode;

use arguments::{Arguments, Command};
use mexcheck::command::Options;

fn main() -> ExitCode {
    match Arguments::read().command {
        Command::Prove(arguments) => prove::run(&arguments),
        Command::Show(arguments) => show::run(&arguments),
        Command::Check(arguments) => mexcheck::command::run(&Options {
            limits: arguments.limits.for_check(),
            paths: arguments.paths,
            claim: arguments.claim,
            shard: arguments.shard,
            join: arguments.join,
            json: arguments.json,
        }),
    }
}
