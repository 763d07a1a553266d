//! `rules`

use stackform_check::rules::{Rule, linked};
use stackform_model::{Severity, spelling, words};

use super::{Part, Read, Reader, clause, waivers::Subject};
use crate::grades::{Grade, rank};

impl Reader<'_, '_> {
    pub(super) fn grades(&mut self, rules: &Part) -> Read<()> {
        let Some(codes) = rules.value.as_map() else {
            return rules.refuse("\"rules\" maps each rule's code to error, warning, info or off.");
        };
        for (code, part) in codes.keys().filter_map(|code| Some((code, rules.key(code)?))) {
            let Some(rule) = linked(self.catalog).find(|rule| rule.code == code) else {
                let closest = spelling::closest(code, linked(self.catalog).map(|rule| rule.code));
                let (code, closest) = (words::quoted(code), spelling::suggestion(closest));
                return part.refuse_key(format!("No rule has the code {code}.{closest}"));
            };
            let severity = severity(rule, &part)?;
            self.refuse_lowering(rule, severity, &part)?;
            let is_raised = rank(severity) < rank(Some(rule.severity));
            let waivers =
                if is_raised { self.waivers.take(Subject::Rule, code) } else { Vec::new() };
            let (file, ending) = (self.file.clause.file, self.file.clause.ending.clone());
            self.policy.grades.all.push(Grade { code: rule.code, severity, file, ending, waivers });
        }
        Ok(())
    }

    fn refuse_lowering(&self, rule: &Rule, severity: Option<Severity>, part: &Part) -> Read<()> {
        for ancestor in self.ancestors() {
            let mut grades = self.policy.grades.of(rule.code);
            let written = grades.find(|grade| grade.file == ancestor.clause.file);
            let by_default = ancestor.ancestors.is_empty().then_some(Some(rule.severity));
            let inherited = written.map(|grade| grade.severity).or(by_default);
            if let Some(inherited) =
                inherited.flatten().filter(|it| rank(Some(*it)) < rank(severity))
            {
                let noun = match inherited {
                    Severity::Error => "an error",
                    Severity::Warning => "a warning",
                    Severity::Info => "information",
                };
                return part.refuse(format!(
                    "{} is {noun} under {}, and a file that extends it cannot lower that.",
                    rule.code, ancestor.name
                ));
            }
        }
        Ok(())
    }
}

/// `None` is `off`.
fn severity(rule: &Rule, part: &Part) -> Read<Option<Severity>> {
    let code = rule.code;
    // Many YAML readers turn `off` into false on the way here.
    let is_off = part.value.as_str() == Some("off") || part.value.as_bool() == Some(false);
    let severity = clause::severity(part);
    if severity.is_none() && !is_off {
        return part.refuse("A severity is error, warning, info or off.");
    }
    if rule.severity == Severity::Error && severity != Some(Severity::Error) {
        let advice =
            if code.starts_with("policy/") { " Give an entry its own \"severity\"." } else { "" };
        return part
            .refuse(format!("{code} is an error, and a policy cannot lower an error.{advice}"));
    }
    if is_off && ["secret-literal", "plain-secret"].iter().any(|end| code.ends_with(end)) {
        return part.refuse(format!(
            "{code} keeps secrets out of drafts and links, so it cannot be off. Use info."
        ));
    }
    Ok(severity)
}
