//! Adopting a resource that already exists, from its Options tab.

use stackform_model::{Fix, Guide, adopt, catalog::Kind, command_line, program::Field, words};
use stackform_yaml::Edit;

pub(super) const HELP: &str =
    "Import a resource to manage it from now on, or read it to use its outputs and leave it alone.";

pub(super) static GUIDE: Guide =
    Guide { name: "pulumi/adopt", note: Some(note), offers: Some(("Build the ID", offers)) };

fn note(resource: &Field) -> Option<String> {
    let forms = &resource.kind()?.overlay.import_ids;
    (!forms.is_empty()).then(|| {
        format!(
            "An ID has the form {}.",
            words::join_or(forms.iter().map(|form| adopt::describe(form)))
        )
    })
}

fn offers(resource: &Field) -> Vec<Fix> {
    let Some(id) = adopt::id(&resource.inputs()) else { return Vec::new() };
    let (import, get) = (resource.field("options.import"), resource.key("get"));
    let read = [get.key("id").set_text(&id), import.clear(), Edit::unset(resource.inputs().path())];
    let read = Fix::choice(format!("Read {id}, and remove the properties here"), read);
    let import = Fix::choice(format!("Import {id}"), [import.set_text(&id), get.unset()]);
    if resource.kind().is_some_and(Kind::can_be_read) { vec![import, read] } else { vec![import] }
}

pub(super) fn command(resource: &Field) -> Option<String> {
    let written = resource.field("options.import").text().map(str::to_owned);
    let id = written.or_else(|| adopt::id(&resource.inputs()))?;
    let arguments = [&resource.kind()?.token, resource.owner().logical_name(), &id];
    Some(format!("pulumi import {}", arguments.map(command_line::shell_word).join(" ")))
}
