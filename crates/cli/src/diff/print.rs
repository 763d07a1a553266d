//! Reviews as text and as JSON.

use std::fmt::Write;

use serde_json::{Value, json};
use stackform_core::{
    Edit, Fix,
    insight::{
        changes::{self, Change, FieldChange, Grant},
        reach,
        review::{self, Remark, Review},
    },
    secrets::shown_path,
    words,
};
use stackform_yaml::IndexSet;

/// Stacks that change alike are told of once.
pub fn text(reviews: &[(Option<&str>, &Review)]) -> String {
    let mut lines = Vec::new();
    for (stacks, review) in review::grouped_by_stack(reviews) {
        lines.extend((!lines.is_empty()).then(String::new));
        lines.extend((!stacks.is_empty()).then(|| format!("In {}:", words::join_and(stacks))));
        lines.extend(review_lines(review));
    }
    // A value must not start a line of its own, or drive the terminal.
    let visible = |c: char| if c.is_control() { c.escape_default().collect() } else { vec![c] };
    lines.iter().flat_map(|line| line.chars().flat_map(visible).chain(['\n'])).collect()
}

fn review_lines(review: &Review) -> Vec<String> {
    let Review { changes, traffic, .. } = review;
    let mut lines = Vec::from_iter(review.notes.iter().map(|note| format!("note: {note}")));
    for change in changes {
        let what = change.token.as_ref().unwrap_or(&change.title);
        lines.push(format!("{} {} ({what})", change.action.id(), change.name));
        lines.extend(change.fields.iter().map(field_line));
        lines.extend(change.notes.iter().map(|note| format!("  note: {note}")));
        lines.extend(change.warnings.iter().map(|warning| format!("  warning: {warning}")));
        lines.extend(change.refusal.iter().map(|refusal| format!("  stops: {refusal}")));
        lines.extend(change.remedy.iter().flat_map(|fix| fix_lines("to go on", fix)));
        lines.extend(change.alias.iter().flat_map(|fix| fix_lines("to keep it", fix)));
        lines.push(String::new());
    }
    for one in traffic {
        lines.push(format!("{}: {} -> {}, {}", one.title(), one.from, one.to, one.ports));
    }
    lines.extend((!traffic.is_empty()).then(String::new));
    for Remark { subject, text } in &review.breaches {
        lines.push(format!("new breach: {subject}: {text}"));
    }
    lines.extend((!review.breaches.is_empty()).then(String::new));
    lines.push(format!("{}.", changes::summary(changes)));
    lines
}

fn fix_lines(purpose: &str, fix: &Fix) -> Vec<String> {
    let lines = fix.edits.iter().filter_map(|edit| match edit {
        Edit::Set { path, value } => {
            Some(format!("  {purpose}: set {path} to {}", value.to_flow()))
        }
        _ => None,
    });
    lines.collect()
}

fn field_line(field: &FieldChange) -> String {
    let [before, after] =
        [&field.before, &field.after].map(|it| it.as_deref().unwrap_or("(not set)"));
    let mut line = format!("  {}: {before} -> {after}", shown_path(&field.path));
    if let Some(warning) = field.effect.warning() {
        _ = write!(line, "  [{}]", warning.to_lowercase());
    }
    if let Some(note) = &field.note {
        _ = write!(line, "  # {note}");
    }
    line
}

/// `general` reviews the programs in no stack. What that shares with every stack does not rest on
/// config, and is given once.
pub fn json(reviews: &[(Option<&str>, &Review)], general: &dyn Fn() -> Review) -> Value {
    let by_stack: Vec<_> = reviews.iter().map(|(name, review)| (*name, lists(review))).collect();
    let general = match &by_stack[..] {
        [(None, only)] => only.clone(),
        _ => lists(&general()),
    };
    let list = |(position, (key, general)): (usize, &(&str, Vec<Value>))| {
        let own = || by_stack.iter().filter_map(|(name, all)| Some((*name, &all.get(position)?.1)));
        let mut shared: IndexSet<_> = general.iter().collect();
        for (_, items) in own().filter(|(name, _)| name.is_some()) {
            shared = items.iter().filter(|item| shared.contains(item)).collect();
        }
        let once = general.iter().filter(|item| shared.contains(item)).map(|item| (None, item));
        let each = own().flat_map(|(name, items)| items.iter().map(move |item| (name, item)));
        let all = once.chain(each.filter(|(_, item)| !shared.contains(item)));
        let with_stack = |(stack, item): (Option<&str>, &Value)| {
            let mut item = item.as_object().cloned().unwrap_or_default();
            item.insert("stack".into(), stack.into());
            Value::Object(item)
        };
        (key.to_string(), all.map(with_stack).collect())
    };
    Value::Object(general.iter().enumerate().map(list).collect())
}

fn lists(review: &Review) -> [(&'static str, Vec<Value>); 7] {
    let field = |field: &FieldChange| {
        json!({
            "path": shown_path(&field.path),
            "before": field.before,
            "after": field.after,
            "effect": field.effect.id(),
            "note": field.note,
        })
    };
    let change = |change: &Change| {
        json!({
            "name": change.name,
            "path": change.path.to_string(),
            "type": change.token,
            "action": change.action.id(),
            "notes": change.notes,
            "warnings": change.warnings,
            "stops": change.refusal,
            "fields": change.fields.iter().map(field).collect::<Vec<_>>(),
        })
    };
    let flow = |one: &reach::Change| {
        json!({
            "from": one.from.to_string(),
            "to": one.to.to_string(),
            "ports": one.ports.to_string(),
            "before": one.before.name(),
            "after": one.after.name(),
            "path": one.path.as_ref().map(ToString::to_string),
        })
    };
    let grant = |one: &Grant| {
        let Grant { resource, to, rights, scope, on } = one;
        json!({"name": resource, "to": to, "rights": rights, "scope": scope, "on": on})
    };
    let remarks = |all: &[Remark]| {
        all.iter().map(|one| json!({"subject": one.subject, "message": one.text})).collect()
    };
    [
        ("changes", review.changes.iter().map(change).collect()),
        ("traffic", review.traffic.iter().map(flow).collect()),
        ("grants", review.grants.iter().map(grant).collect()),
        ("shortfalls", remarks(&review.shortfalls)),
        ("breaches", remarks(&review.breaches)),
        ("errors", remarks(&review.errors)),
        ("notes", review.notes.iter().map(|note| json!({"message": note})).collect()),
    ]
}
