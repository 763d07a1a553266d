//! The IDs by which a resource that already exists is imported or read.

use crate::{names::last_step, program::Field};

/// A form such as `{gvc}:{name}`, cut into the text before each name and that name.
fn pieces(form: &str) -> impl Iterator<Item = (&str, &str)> {
    form.split_terminator('}').map(|piece| piece.split_once('{').unwrap_or((piece, "")))
}

/// `{gvc}:{metadata.name}` gives `GVC:NAME`.
pub fn describe(form: &str) -> String {
    let last_name = |path: &str| path.rsplit('.').next().unwrap_or_default().to_ascii_uppercase();
    pieces(form).map(|(text, path)| format!("{text}{}", last_name(path))).collect()
}

pub fn has_form(id: &str, form: &str) -> bool {
    // A project's ID may hold a colon, so one ends a part only where the form uses it.
    let is_separator = |c: char| c == '/' || c == ':' && form.contains(':');
    let rest = pieces(form).try_fold(id, |rest, (text, path)| {
        let rest = rest.strip_prefix(text)?;
        let (value, after) = rest.split_at(rest.find(is_separator).unwrap_or(rest.len()));
        (value.is_empty() == path.is_empty()).then_some(after)
    });
    rest == Some("")
}

/// The ID in the first of the type's forms that the inputs fill in.
pub fn id(inputs: &Field) -> Option<String> {
    inputs.kind()?.overlay.import_ids.iter().find_map(|form| {
        let value = |path| match path {
            "" => Some(String::new()),
            // A parent may be named by its whole path, which ends in its name.
            _ => Some(last_step(&part(inputs, path)?).to_owned()),
        };
        let id: Option<String> =
            pieces(form).map(|(text, path)| Some(format!("{text}{}", value(path)?))).collect();
        id.filter(|id| has_form(id, form))
    })
}

/// A parent that is given by its `id` supplies its own name, and the place that it is in.
fn part(inputs: &Field, path: &str) -> Option<String> {
    let field = inputs.field(path);
    let of_parent = |link: Field| {
        let referent = link.hint().refers.iter().find(|referent| referent.output == "id")?;
        let parent = link.target(&referent.token)?;
        match link.path() == field.path() {
            true => parent.field(&parent.kind()?.overlay.auto_name.as_ref()?.path).effective_text(),
            false => parent.field(path).effective_text().filter(|_| field.is_absent()),
        }
    };
    let is_own_name = inputs.kind()?.overlay.auto_name.as_ref().is_some_and(|own| own.path == path);
    let mut links = inputs.children().into_iter().filter(|_| !is_own_name);
    field.effective_text().or_else(|| links.find_map(of_parent))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_must_fill_every_part_of_a_form() {
        assert!(has_form("shop:api", "{gvc}:{name}"));
        assert!(has_form("acme.com:app/west/main", "{project}/{location}/{name}"));
        for id in ["api", "shop:", ":api", "shop:api:x", "shop/api"] {
            assert!(!has_form(id, "{gvc}:{name}"), "{id}");
        }
    }
}
