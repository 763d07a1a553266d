//! Writes texts and numbers into the design, and declares the config that they refer to.

use std::ops::RangeInclusive;

use stackform_model::{
    config_keys,
    names::unqualified,
    program::{Part, Reference, Retyped, text},
};
use stackform_yaml::{IndexMap, IndexSet};

use super::{
    Amount, App, Number, Phrase, Secret, Way, Workload,
    text::{Piece, Text, Variable},
    verbatim,
};
use crate::{Builder, Traced, secret_command};

pub struct Values<'a, 'b> {
    pub builder: &'a mut Builder<'b>,
    /// Each secret, with its key once it is declared.
    secrets: Vec<(Secret, Option<String>)>,
    /// The variables that some field needs as a number.
    integers: IndexSet<Variable>,
    /// The variables that keep their text, whatever their default is.
    verbatim: IndexSet<Variable>,
    /// A variable has one key for each default that it is given.
    keys: IndexMap<Variable, String>,
}

impl<'a, 'b> Values<'a, 'b> {
    pub fn new(builder: &'a mut Builder<'b>, app: &App) -> Self {
        let amounts = app.workloads.iter().flat_map(counts);
        Self {
            builder,
            secrets: app.secrets.iter().map(|secret| (secret.clone(), None)).collect(),
            integers: amounts.filter_map(integer_variable).collect(),
            verbatim: verbatim::versions(app),
            keys: IndexMap::default(),
        }
    }

    /// For a platform that refuses a number or a boolean where it takes text.
    pub fn strict_about_text(mut self, app: &App) -> Self {
        self.verbatim.extend(verbatim::whole_values(app));
        self
    }

    /// The variable's config key, and the report's sentence on it.
    fn config(&mut self, variable: &Variable) -> (String, String) {
        let name = &variable.name;
        let value = &variable.value.clone().filter(|text| config_keys::can_be_default(text));
        let key = self.keys.entry(variable.clone()).or_insert_with(|| {
            let is_retyped = value.as_deref().and_then(Retyped::of).is_some();
            // Under `project:key`, Pulumi would look such a name up.
            let has_braces = value.as_ref().is_some_and(|text| text.contains("${"));
            if self.integers.contains(variable) {
                self.builder.integer_config(name, value.as_ref().and_then(|one| one.parse().ok()))
            } else if is_retyped || self.verbatim.contains(variable) && !has_braces {
                self.builder.verbatim_config(name, value.clone().into())
            } else {
                self.builder.config(name, value.clone().into())
            }
        });
        let own = unqualified(key);
        let sentence = match value {
            None if variable.value.is_some() => {
                format!(
                    "Pulumi cannot read the ${{ in this value as a default. Set the config {own}."
                )
            }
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

    fn word(&mut self, text: &Text, reasons: &mut Vec<String>) -> Traced {
        let mut parts = Vec::new();
        for piece in text.pieces() {
            let config = match piece {
                Piece::Literal(literal) => {
                    parts.push(Part::Text(literal.clone()));
                    None
                }
                Piece::Expression(written) => {
                    parts.extend(text::parts(written).into_iter().flatten());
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
        // Alone, a reference keeps its type, and a platform may take no number for a text.
        match text.as_variable().filter(|variable| self.integers.contains(*variable)) {
            Some(_) => Traced::map([("fn::toJSON", traced)]),
            None => traced,
        }
    }

    /// The phrase's words, and what the report is to say of the config in them.
    fn words(&mut self, phrase: &Phrase) -> (Vec<Traced>, String) {
        let mut reasons = Vec::new();
        let words = phrase.words.iter().map(|word| self.word(word, &mut reasons)).collect();
        (words, reasons.join(" "))
    }

    /// A phrase of one word. Absent for a variable that is looked up.
    pub fn text(&mut self, phrase: &Phrase) -> Traced {
        let (mut words, reason) = self.words(phrase);
        phrase.origin.changed(words.pop(), reason)
    }

    /// The words of a command, one by one.
    pub fn arguments(&mut self, command: &[Phrase]) -> Vec<Traced> {
        let mut arguments = Vec::new();
        for phrase in command {
            let (words, reason) = self.words(phrase);
            let mut words = words.into_iter();
            arguments.extend(words.next().map(|first| phrase.origin.changed(first, reason)));
            arguments.extend(words);
        }
        arguments
    }

    /// The same as a list.
    pub fn list(&mut self, command: &[Phrase]) -> Traced {
        match command {
            [only] if only.words.len() > 1 => {
                let (words, reason) = self.words(only);
                only.origin.changed(Traced::list(words), reason)
            }
            _ => Traced::list(self.arguments(command)),
        }
    }

    /// A number or a reference, tied to no source field.
    pub fn amount(&mut self, amount: &Amount) -> Traced {
        let Some(variable) = integer_variable(amount) else { return amount.value.into() };
        if !self.keys.contains_key(&variable) {
            self.integers.insert(variable.clone());
        }
        if !self.integers.contains(&variable) {
            return amount.value.into();
        }
        Traced::reference(&self.config(&variable).0, "")
    }

    /// A number, moved into the range that the platform takes. Absent if it is unset.
    pub fn number(&mut self, number: &Number, range: RangeInclusive<i64>) -> Traced {
        let Some(amount) = &number.amount else { return Traced::default() };
        let Some(asked) = amount.value.filter(|asked| !range.contains(asked)) else {
            return number
                .origin
                .changed(self.amount(amount), as_config(amount, "as a whole number"));
        };
        let (least, most) = range.into_inner();
        let given = asked.clamp(least, most);
        let traced = self.amount(&Amount { value: Some(given), ..amount.clone() });
        let reason = format!("The platform takes {least} to {most}, so it is {given}.");
        number.origin.changed(traced, reason).important()
    }

    /// Millicores, as in `500m`.
    pub fn cpu(&mut self, millicores: &Number) -> Traced {
        self.quantity(millicores, |value| format!("{value}m"))
    }

    /// MiB, as in `500Mi` or `2Gi`.
    pub fn memory(&mut self, mebibytes: &Number) -> Traced {
        self.quantity(mebibytes, |value| match value % 1024 {
            0 => format!("{}Gi", value / 1024),
            _ => format!("{value}Mi"),
        })
    }

    fn quantity(&mut self, number: &Number, write: fn(i64) -> String) -> Traced {
        let Some(amount) = &number.amount else { return Traced::default() };
        let value = amount.value.map(write);
        let traced = match amount.variable.clone() {
            Some(name) => Traced::reference(&self.config(&Variable { name, value }).0, ""),
            None => value.into(),
        };
        number.origin.changed(traced, as_config(amount, &format!("written as in {}", write(500))))
    }
}

impl Workload {
    /// Its resource's options, given each workload's key in the design.
    pub fn options(&self, keys: &[String]) -> Traced {
        let reason = "Pulumi deploys that service first. After that, nothing holds this one back.";
        let earlier = self.after.iter().filter_map(|other| {
            Some(other.origin.changed(Traced::reference(keys.get(other.value)?, ""), reason))
        });
        Traced::map([("dependsOn", Traced::list(earlier))])
    }
}

/// A workload's ports, counts and times.
fn counts(workload: &Workload) -> Vec<&Amount> {
    let mut amounts: Vec<_> = workload.ports().map(|port| &port.number).collect();
    for entrance in &workload.entrances {
        if let Way::Machine(outer) | Way::LoadBalancer(outer) = &entrance.way {
            amounts.push(outer);
        }
    }
    for probe in workload.containers.iter().flat_map(|container| container.probes()) {
        let timings = [&probe.initial_delay, &probe.period, &probe.timeout, &probe.failures];
        amounts.extend(timings.into_iter().filter_map(|timing| timing.amount.as_ref()));
    }
    amounts.extend(&workload.replicas.amount);
    amounts
}

fn integer_variable(amount: &Amount) -> Option<Variable> {
    let value = amount.value.map(|value| value.to_string());
    Some(Variable { name: amount.variable.clone()?, value })
}

fn as_config(amount: &Amount, form: &str) -> String {
    match &amount.variable {
        Some(name) => format!("{name} is config, {form}."),
        None => String::new(),
    }
}
