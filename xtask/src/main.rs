//! The project's chores. See docs/development.md.

mod catalog;
mod places;
mod process;

use std::process::ExitCode;

const USAGE: &str = "\
Usage: cargo xtask COMMAND

  catalog [--overlays] [PROVIDER...]   Rebuild the bundles, or only merge their overlays again";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let outcome = match arguments.as_slice() {
        ["catalog", "--overlays", providers @ ..] | ["catalog", providers @ .., "--overlays"] => {
            catalog::write(catalog::Source::Bundle, providers)
        }
        ["catalog", providers @ ..] => catalog::write(catalog::Source::Sdk, providers),
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::from(2);
        }
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
