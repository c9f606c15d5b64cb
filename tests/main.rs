//! Tests of the whole product: the commands as people run them, and the crates together.

mod bad_input;
mod brute_force;
mod catalogue;
mod check;
#[cfg(unix)]
mod examples;
mod formulas;
mod properties;
mod prove;
mod published;
mod rejected;
mod resume;
mod shards;
mod show;
mod sparse;
mod support;
