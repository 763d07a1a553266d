//! A resource's links are outputs, which Pulumi learns on deployment. They follow from its name,
//! though, and the API completes a link that leaves the organization out.

use stackform_export::Refusal;
use stackform_model::{
    Design,
    program::{Field, Part, Program, Reference, Role, Scope, text},
};
use stackform_yaml::{Edit, Value};

use crate::link;

/// The design with each reference to a link replaced by that link, where the names are known.
pub(super) fn written_out(design: &Design) -> Result<Design, Vec<Refusal>> {
    let program = design.program();
    let mentions = program.declarations().iter().flat_map(|declaration| &declaration.mentions);
    let mut paths: Vec<_> =
        mentions.filter(|mention| !mention.in_key).map(|mention| &mention.path).collect();
    paths.dedup();
    let edit =
        |path| Some(Edit::set(path, rewritten(program, program.root().at(path)?.as_str()?)?));
    let edits: Vec<_> = paths.into_iter().filter_map(edit).collect();
    design.apply(&edits).map_err(|error| vec![Refusal::new(&error.path, error.cause)])
}

fn rewritten(program: &Program, written: &str) -> Option<Value> {
    let mut parts = text::parts(written).ok()?;
    if let [Part::Reference(reference)] = &parts[..]
        && let Some(variables) = dictionary_as_envs(program, reference)
    {
        return Some(variables);
    }
    let mut is_changed = false;
    for part in &mut parts {
        if let Part::Reference(reference) = part
            && let Some(known) = output(program, reference)
        {
            (*part, is_changed) = (Part::Text(known), true);
        }
    }
    is_changed.then(|| text::join(&parts).into())
}

/// The API's word for what a resource or a lookup is.
fn kind(inputs: &Field) -> Option<String> {
    let short = inputs.kind().filter(|_| !inputs.owner().is_read())?.short.replacen(":get", ":", 1);
    link::LINKED.contains(&short.as_str()).then(|| link::kind_of(&short))
}

fn output(program: &Program, reference: &Reference) -> Option<String> {
    let target = program
        .named(&reference.root)
        .filter(|one| matches!(one.role, Role::Resource | Role::Lookup))?;
    let scope = Scope::new(program);
    let inputs = scope.inputs(target);
    let (kind, name) = (kind(&inputs)?, inputs.key("name").coerced_text()?);
    let keys: Option<Vec<_>> =
        reference.accessors.iter().map(|accessor| accessor.as_key()).collect();
    match keys?[..] {
        ["selfLink"] if link::lives_in_gvc(&kind) => {
            Some(format!("//gvc/{}/{kind}/{name}", inputs.key("gvc").coerced_text()?))
        }
        ["selfLink"] => Some(format!("//{kind}/{name}")),
        ["secretLink" | "volumesetLink"] => Some(format!("cpln://{kind}/{name}")),
        ["dictionaryAsEnvs", key] => Some(format!("cpln://secret/{name}.{key}")),
        ["id"] => Some(name),
        [key @ ("name" | "gvc")] if target.role == Role::Lookup => inputs.key(key).coerced_text(),
        _ => None,
    }
}

fn dictionary_as_envs(program: &Program, reference: &Reference) -> Option<Value> {
    let is_whole = *reference == Reference::to(&reference.root).then("dictionaryAsEnvs");
    let secret = program.named(&reference.root).filter(|one| is_whole && one.is(link::SECRET))?;
    let scope = Scope::new(program);
    let inputs = scope.inputs(secret);
    let (name, dictionary) = (inputs.key("name").coerced_text()?, inputs.key("dictionary"));
    dictionary.value()?;
    let variable = |entry: &Field| {
        let key = text::escape(&entry.key_text()?).into_owned();
        Some((key.clone(), format!("cpln://secret/{name}.{key}")))
    };
    Some(Value::map(dictionary.children().iter().map(variable).collect::<Option<Vec<_>>>()?))
}
