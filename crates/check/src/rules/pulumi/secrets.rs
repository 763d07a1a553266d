//! Secrets written into the document.

use stackform_model::{
    Diagnostic, Severity, actions,
    program::{Program, Role, Scope},
};
use stackform_yaml::IndexSet;

use crate::{
    rules::{Report, Rule, declared},
    secrets::{self, Findings, Literal},
};

pub(super) const SECRET_LITERAL: Rule = Rule {
    code: "pulumi/secret-literal",
    severity: Severity::Warning,
    applies_to: &[],
    explanation: "Whoever can read the file can read a secret that is written in it, even inside \
        fn::secret. Secret config with no default is kept encrypted in each stack's settings.",
    failing: "config:\n  password: {type: string, secret: true, default: hunter2}",
    passing: "config:\n  password: {type: string, secret: true}",
    check: declared,
};

/// Each fix looks for a free name, so past this many a secret is reported without one.
const MOST_FIXES: usize = 100;

/// Reports each secret that no other rule has. A use in one declaration can make a secret of a
/// value in another, so this is not kept with a declaration's verdict.
pub(in crate::rules) fn check(
    program: &Program,
    findings: &Findings,
    known: &[Diagnostic],
) -> Vec<Diagnostic> {
    let mut report = Report::new(&SECRET_LITERAL);
    let reported = known.iter().filter(|one| secrets::is_about_a_secret(one));
    let mut reported: IndexSet<_> = reported.map(|one| &one.path).collect();
    let scope = Scope::new(program);
    // A project file's own secrets are reported in that file.
    let own = findings.iter().filter(|literal| !program.owner(&literal.path).is_inherited);
    for literal in own.filter(|literal| reported.insert(&literal.path)) {
        report_literal(&scope, literal, &mut report);
    }
    report.diagnostics
}

fn report_literal<'a>(scope: &'a Scope<'a>, literal: &Literal, report: &mut Report) {
    let (program, path) = (scope.program(), &literal.path);
    let owner = program.owner(path);
    let field = scope.field(path);
    let own_rule = owner.kind.as_ref().and_then(|kind| kind.overlay.secret_rule.as_deref());
    let rule = own_rule
        .and_then(|code| crate::rules::find(program.catalog(), code))
        .unwrap_or(&SECRET_LITERAL);
    let subject = match (owner.role, secrets::name_of(program.root(), path)) {
        _ if literal.in_key => "This key".into(),
        (Role::Config, _) => format!("The default of {}", owner.name),
        _ if field.is_secret() => field.label().to_string(),
        (_, Some(_)) if path.last().is_some_and(|last| last.as_index().is_some()) => {
            "This item".into()
        }
        (_, Some(name)) => secrets::shown_key(name).into_owned(),
        (_, None) => field.label().to_string(),
    };
    let verb = if literal.is_whole() { "is" } else { "holds" };
    let message = format!(
        "{subject} {verb} a secret in plain text. Keep it in secret config, outside this file."
    );
    let fix = (report.diagnostics.len() < MOST_FIXES).then(|| match owner.role {
        Role::Project => None,
        Role::Config => secrets::make_config_secret(program, owner, path),
        _ if literal.in_key => None,
        _ if literal.is_whole() && field.written().is_some() => {
            Some(actions::move_to_secret_config(&field))
        }
        _ => Some(secrets::move_parts_to_config(program, literal)),
    });
    let finding = report.at_path(rule, path.clone(), message).fixes(fix.flatten());
    if literal.in_key {
        finding.on_key();
    }
}
