//! `stackform explain`

use clap::Args;
use stackform_core::{
    Catalog,
    names::last_step,
    rules::{self, Rule},
    spelling::closest,
    starters::Fault,
};

use crate::{
    console::Stream,
    outcome::{Failure, Outcome, Status},
};

#[derive(Args)]
pub struct Explain {
    /// A diagnostic's code, such as pulumi/unknown-property; without one, every rule is listed
    code: Option<String>,
}

const LINE_WIDTH: usize = 80;

impl Explain {
    pub fn run(self) -> Outcome {
        if let Some(code) = &self.code
            && let Some(explanation) = Fault::explanation(code)
        {
            Stream::Out.write(&format!("{code} (error)\n\n{}\n", wrapped(explanation)))?;
            return Ok(Status::Done);
        }
        let text = match &self.code {
            Some(code) => describe(rules::by_code(code).ok_or_else(|| no_such_rule(code))?)?,
            None => list(),
        };
        Stream::Out.write(&text)?;
        Ok(Status::Done)
    }
}

fn list() -> String {
    let mut rules: Vec<_> = rules::all().collect();
    rules.sort_by_key(|rule| rule.code);
    let width = rules.iter().map(|rule| rule.code.len()).max().unwrap_or_default();
    let line = |rule: &&Rule| {
        format!("{:width$}  {:7}  {}\n", rule.code, rule.severity.name(), rule.summary())
    };
    rules.iter().map(line).collect()
}

fn describe(rule: &Rule) -> Outcome<String> {
    let mut text =
        format!("{} ({})\n\n{}\n", rule.code, rule.severity.name(), wrapped(rule.explanation));
    if !rule.applies_to.is_empty() {
        text += &format!("\n{}\n", wrapped(&format!("Applies to {}.", rule.applies_to.join(", "))));
    }
    let catalog = Catalog::bundled();
    let indented = |yaml: &str| textwrap::indent(yaml, "    ");
    for (title, fails) in [("Reported", true), ("Accepted", false)] {
        let program =
            if fails { rule.failing_program(&catalog) } else { rule.passing_program(&catalog) };
        text += &format!("\n{title}:\n\n{}", indented(&program.map_err(Failure::usage)?));
        if let Some(policy) = rules::example_policy(rule.code, fails) {
            text += &format!("\n  under the policy:\n\n{}", indented(&policy));
        }
        if let Some(stack) = rule.example_stack() {
            text += &format!("\n  in the stack:\n\n{}", indented(stack));
        }
    }
    Ok(text)
}

fn wrapped(paragraph: &str) -> String {
    textwrap::fill(
        paragraph,
        textwrap::Options::new(LINE_WIDTH)
            .break_words(false)
            .word_splitter(textwrap::WordSplitter::NoHyphenation),
    )
}

fn no_such_rule(code: &str) -> Failure {
    let codes = || rules::all().map(|rule| rule.code);
    let name = |code: &'static str| last_step(code);
    let by_name = || {
        closest(code, codes().map(name))
            .and_then(|similar| codes().find(|&known| name(known) == similar))
    };
    let advice = match closest(code, codes()).or_else(by_name) {
        Some(similar) => format!("Did you mean {similar}?"),
        None => "Run `stackform explain` to list them.".to_owned(),
    };
    Failure::usage(format!("No rule has the code {code:?}. {advice}"))
}
