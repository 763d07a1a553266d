//! `--policy`

use std::path::PathBuf;

use clap::Args;
use stackform_core::{Design, Policy, Refusal};

use crate::{
    files::{Input, Schemas},
    outcome::{Failure, Outcome},
};

/// What designs are judged by.
#[derive(Args)]
pub struct Standard {
    /// A policy that designs must keep to
    #[arg(long, value_name = "FILE")]
    policy: Option<PathBuf>,
    #[command(flatten)]
    schemas: Schemas,
}

impl Standard {
    /// An empty design with the catalog and the policy. `inputs` are the command's other files.
    pub fn blank(&self, inputs: &[PathBuf]) -> Outcome<Design> {
        let inputs: Vec<_> = inputs.iter().chain(&self.policy).cloned().collect();
        let catalog = self.schemas.catalog(&inputs)?;
        let blank = Design::open(Design::BLANK, &catalog).map_err(Failure::usage)?;
        let Some(path) = &self.policy else { return Ok(blank) };
        let input = Input::read(path)?;
        let unusable = |Refusal { line, column, message }: &Refusal| {
            Failure::usage(format!(
                "{}:{line}:{column}: The policy cannot be used. {message}",
                input.name
            ))
        };
        let blank = blank.with_policy(Some(&input.text().map_err(|fault| unusable(&fault))?));
        match blank.policy().and_then(Policy::fault) {
            Some(fault) => Err(unusable(fault)),
            None => Ok(blank),
        }
    }
}
