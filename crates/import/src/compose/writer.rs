//! Writes texts and numbers into the design, and declares the config that they refer to.

use std::collections::{HashMap, HashSet};

use stackform_model::{
    program::{Part, Reference, Retyped, text},
    words,
};

use super::{
    amounts::Amount,
    phrase::Phrase,
    ports::Reach,
    project::{Project, Workload},
    secrets::Secret,
    service::{Health, Setting},
    text::{Piece, Text, Variable},
    verbatim,
};
use crate::{Builder, Node, Traced, secret_command};

pub struct Writer<'a, 'b> {
    pub builder: &'a mut Builder<'b>,
    /// Each service's address on the platform, as an expression.
    addresses: Vec<String>,
    /// Each secret, with its key once it is declared.
    secrets: Vec<(Secret, Option<String>)>,
    /// The variables that some field needs as a number.
    integers: HashSet<Variable>,
    /// The variables that keep their text, whatever their default is.
    verbatim: HashSet<Variable>,
    /// A variable has one key for each default that it is given.
    keys: HashMap<Variable, String>,
}

impl<'a, 'b> Writer<'a, 'b> {
    pub fn new(builder: &'a mut Builder<'b>, project: &Project, addresses: Vec<String>) -> Self {
        let mut integers = HashSet::new();
        for service in &project.services {
            let ports = service.ports.iter().flat_map(|port| match &port.reach {
                Reach::Public(published) => vec![&port.number, published],
                _ => vec![&port.number],
            });
            let timings = service.health.iter().flat_map(|health| &health.timings);
            let settings = timings.map(|(_, setting, _)| setting).chain([&service.replicas]);
            let amounts = ports.chain(settings.filter_map(|setting| setting.amount.as_ref()));
            integers
                .extend(amounts.filter_map(|amount| variable(amount, |value| value.to_string())));
        }
        let secrets = project.secrets.all.iter().map(|secret| (secret.clone(), None)).collect();
        let verbatim = verbatim::versions(project);
        Self { builder, addresses, secrets, integers, verbatim, keys: HashMap::new() }
    }

    /// For a platform that refuses a number or a boolean where it takes text.
    pub fn strict_about_text(mut self, project: &Project) -> Self {
        self.verbatim.extend(verbatim::whole_values(project));
        self
    }

    /// The variable's config key, and the report's sentence on it.
    fn config(&mut self, variable: &Variable) -> (String, String) {
        let Variable { name, value } = variable;
        let key = self.keys.entry(variable.clone()).or_insert_with(|| {
            let is_retyped = value.as_deref().and_then(Retyped::of).is_some();
            if self.integers.contains(variable) {
                self.builder.integer_config(name, value.as_ref().and_then(|one| one.parse().ok()))
            } else if is_retyped || self.verbatim.contains(variable) {
                self.builder.verbatim_config(name, value.clone().into())
            } else {
                self.builder.config(name, value.clone().into())
            }
        });
        let own = key.rsplit(':').next().unwrap_or(key);
        let sentence = match value {
            None => format!("Set the config {own}."),
            Some(_) if own == name => format!("{name} is config."),
            Some(_) => format!("{name} is the config {own} here, since its name is taken."),
        };
        (key.clone(), sentence)
    }

    fn secret(&mut self, position: usize) -> Option<(String, String)> {
        let (Secret { name, is_optional, is_retyped }, key) = self.secrets.get_mut(position)?;
        let key = key.get_or_insert_with(|| match is_optional {
            // Pulumi takes no default for config that is declared secret.
            true => self.builder.config(name, "".into()),
            false => self.builder.secret_config(name, *is_retyped),
        });
        let lead = match is_optional {
            true => "This secret is blank until you",
            false => "A secret is not copied:",
        };
        Some((key.clone(), format!("{lead} set it with \"{}\".", secret_command(key))))
    }

    fn text(&mut self, text: &Text, reasons: &mut Vec<String>) -> Traced {
        let mut parts = Vec::new();
        for piece in text.pieces() {
            let config = match piece {
                Piece::Literal(literal) => {
                    parts.push(Part::Text(literal.clone()));
                    None
                }
                Piece::Host(service) => {
                    let address =
                        self.addresses.get(*service).and_then(|one| text::parts(one).ok());
                    parts.extend(address.unwrap_or_default());
                    None
                }
                Piece::Variable(variable) => Some(self.config(variable)),
                Piece::Secret(position) => self.secret(*position),
            };
            if let Some((key, reason)) = config {
                parts.push(Part::Reference(Reference::to(&key)));
                if reasons.len() < 20 && !reasons.contains(&reason) {
                    reasons.push(reason);
                }
            }
        }
        parts.dedup_by(|later, earlier| match (earlier, later) {
            (Part::Text(earlier), Part::Text(later)) => {
                earlier.push_str(later);
                true
            }
            _ => false,
        });
        let traced = Traced::expression(text::join(&parts));
        // Alone, a reference keeps its type, and Kubernetes takes no number for a text.
        match text.as_variable().filter(|variable| self.integers.contains(variable)) {
            Some(_) => Traced::map([("fn::toJSON", traced)]),
            None => traced,
        }
    }

    /// The phrase's words, and the sentences to account for them with.
    pub fn words(&mut self, words: &[Text]) -> (Vec<Traced>, Vec<String>) {
        let mut reasons = Vec::new();
        (words.iter().map(|word| self.text(word, &mut reasons)).collect(), reasons)
    }

    pub fn value(&mut self, phrase: &Phrase) -> Traced {
        let (mut words, reasons) = self.words(&phrase.words);
        phrase.account(words.pop().unwrap_or_default(), &reasons)
    }

    pub fn list(&mut self, phrase: &Phrase) -> Traced {
        let (words, reasons) = self.words(&phrase.words);
        phrase.account(Traced::list(words), &reasons)
    }

    /// A number or a reference, tied to no source field.
    pub fn number(&mut self, amount: &Amount) -> Traced {
        match variable(amount, |value| value.to_string()) {
            Some(variable) => {
                if !self.keys.contains_key(&variable) {
                    self.integers.insert(variable.clone());
                }
                match self.integers.contains(&variable) {
                    true => Traced::reference(&self.config(&variable).0, ""),
                    false => amount.value.into(),
                }
            }
            None => amount.value.into(),
        }
    }

    /// A setting's number, moved into the range that the platform takes.
    pub fn setting(&mut self, setting: &Setting, least: i64, most: i64) -> Traced {
        let Some(amount) = &setting.amount else { return Traced::default() };
        match amount.value.map(|value| (value, value.clamp(least, most))) {
            Some((asked, given)) if asked != given => {
                let reason = format!("The platform takes {least} to {most}, so it is {given}.");
                setting.at.changed(self.number(&amount.with(given)), reason).important()
            }
            _ => {
                let number = self.number(amount);
                account(&setting.at, amount, number, "as a whole number")
            }
        }
    }

    /// An amount of CPU or memory, with its unit.
    pub fn quantity(&mut self, at: &Node, amount: &Amount, unit: &str) -> Traced {
        let written = |value: i64| match unit {
            "Mi" if value % 1024 == 0 => format!("{}Gi", value / 1024),
            _ => format!("{value}{unit}"),
        };
        let traced = match variable(amount, written) {
            Some(variable) => Traced::reference(&self.config(&variable).0, ""),
            None => amount.value.map(written).into(),
        };
        account(at, amount, traced, &format!("written as in 500{unit}"))
    }

    /// `command_key` is the platform's name for the arguments, and `most` its longest time and
    /// highest count.
    pub fn probe(
        &mut self,
        health: &Health,
        test: &Phrase,
        command_key: &str,
        most: [i64; 2],
    ) -> Traced {
        let mut probe = Traced::default();
        probe.set(&format!("exec.{command_key}"), self.list(test));
        for (name, setting, default) in &health.timings {
            let [seconds, count] = most;
            let most = if *name == "failureThreshold" { count } else { seconds };
            let value = self.setting(setting, 1, most);
            probe.set(name, value.or(|| setting.at.assumed(*default, "It is Docker's default.")));
        }
        probe
    }
}

/// A resource's options, given each service's key in the design.
pub fn ordering(workload: &Workload, keys: &[String]) -> Traced {
    let reason = "Pulumi deploys that service first. After that, nothing holds this one back.";
    let earlier = workload.after.iter().filter_map(|(other, at)| {
        Some(at.changed(Traced::reference(keys.get(*other)?, ""), reason))
    });
    Traced::map([("dependsOn", Traced::list(earlier))])
}

/// Tells those who call a service by a name that no longer leads to it.
pub fn report_move(at: &Node, old_names: Vec<&str>, address: &str) {
    if !old_names.is_empty() {
        at.warn(format!(
            "The host name changed from {} to {address}. Variables and commands are rewritten; \
             change it yourself in images and in files that were not supplied.",
            words::join_and(old_names)
        ));
    }
}

fn variable(amount: &Amount, written: impl Fn(i64) -> String) -> Option<Variable> {
    Some(Variable { name: amount.variable.clone()?, value: amount.value.map(written) })
}

fn account(at: &Node, amount: &Amount, traced: Traced, form: &str) -> Traced {
    match &amount.variable {
        Some(name) => at.changed(traced, format!("{name} is config, {form}.")),
        None => at.kept_as(traced),
    }
}
