//! The `stackform` command. Verdicts come from the core; this crate adds files and a terminal.

mod access;
mod check;
mod console;
mod diff;
mod edit;
mod excerpt;
mod explain;
mod export;
mod files;
mod import;
mod new;
mod outcome;
mod policy;
mod problems;
mod project;
mod reach;
mod recorded;
mod sarif;
mod stacks;
mod starter;
mod value;
mod writing;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use outcome::Failure;

#[derive(Parser)]
#[command(name = "stackform", version, about)]
#[command(
    after_help = "Exit status: 0 done, 1 the input has errors or was refused, 2 wrong usage or I/O failed."
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Report what Pulumi, a provider or its API would refuse
    Check(check::Check),
    /// Print the program in another language, or write its project
    Export(export::Export),
    /// Print manifests, Compose files or VMware descriptions as a Pulumi YAML program
    Import(import::Import),
    /// Print a starter's design with your answers to its questions
    New(new::New),
    /// Set one value, leaving the rest of the file as it is
    Set(edit::Set),
    /// Remove one entry or item, leaving the rest of the file as it is
    Unset(edit::Unset),
    /// Say whether one thing can connect to another, and which rule decides
    Reach(reach::Reach),
    /// List what differs between two programs, and what that replaces or deletes
    Diff(diff::Diff),
    /// Describe a rule, or list them all
    Explain(explain::Explain),
}

fn main() -> ExitCode {
    let outcome = match Arguments::parse().command {
        Command::Check(check) => check.run(),
        Command::Export(export) => export.run(),
        Command::Import(import) => import.run(),
        Command::New(new) => new.run(),
        Command::Set(set) => set.run(),
        Command::Unset(unset) => unset.run(),
        Command::Reach(reach) => reach.run(),
        Command::Diff(diff) => diff.run(),
        Command::Explain(explain) => explain.run(),
    };
    ExitCode::from(outcome.unwrap_or_else(Failure::report) as u8)
}
