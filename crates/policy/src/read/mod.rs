//! Reads a policy. Whatever it does not understand is refused: a misspelt rule would bind nobody.

mod clause;
mod companions;
mod fields;
mod grades;
mod keywords;
mod part;
mod types;
mod waivers;
mod wildcard;

use stackform_model::{
    Catalog, Refusal, Severity,
    names::last_step,
    policy::{Fault, Needs},
};
use stackform_yaml::{Document, Value};

pub(crate) use self::{part::Part, wildcard::Wildcard};
use self::{part::Read, waivers::Waivers};
use crate::{
    Clause, Day, PolicyFile, Requirements,
    demand::shown,
    equivalent_paths, equivalents,
    files::{self, File, MAX_FILES},
};

const KEYS: [&str; 7] = ["version", "extends", "types", "rules", "fields", "companions", "waivers"];

/// The reading of one file, after those that it extends.
struct Reader<'r, 'd> {
    policy: &'r mut Requirements,
    needs: &'r mut Needs,
    catalog: &'r Catalog,
    file: PolicyFile,
    /// The `id`s of each file so far, this one last.
    ids: &'r mut Vec<Vec<String>>,
    waivers: Waivers<'d>,
}

pub(crate) fn requirements(
    text: &str,
    catalog: &Catalog,
    needs: &mut Needs,
) -> Result<Requirements, Fault> {
    // Without a platform's equivalents, a design could reach a limited setting by another name.
    let mut platforms = catalog.platforms().iter();
    if let Some(platform) = platforms.find(|one| equivalents::of_platform(one, catalog).is_none()) {
        let message = format!("The code that reads it for {} is not loaded.", platform.label);
        return Err(Fault::whole(message));
    }
    let (files, today) = files::unpack(text)?;
    let in_file = |file: &File, refusal| Fault { file: file.name.clone(), refusal };
    let mut documents = Vec::new();
    for file in &files {
        let document = Document::parse(&file.text)
            .map_err(|error| in_file(file, Refusal::of_syntax(&error, catalog)))?;
        note_needs(document.root(), catalog, needs);
        documents.push(document);
    }
    let mut policy = Requirements { catalog: catalog.clone(), ..Requirements::default() };
    let mut ids = Vec::new();
    for (position, (file, document)) in files.iter().zip(&documents).enumerate() {
        ids.push(Vec::new());
        let own = policy_file(&policy, file, position + 1 == files.len());
        let waivers = Waivers::default();
        let reader =
            Reader { policy: &mut policy, needs, catalog, file: own, ids: &mut ids, waivers };
        let read = reader.read(&Part::root(document), file, today.as_ref());
        read.map_err(|refusal| in_file(file, refusal))?;
    }
    equivalent_paths::add(&mut policy.entries, catalog);
    Ok(policy)
}

/// Before anything can be refused, so that a page fetches it all at once.
fn note_needs(root: &Value, catalog: &Catalog, needs: &mut Needs) {
    let list = |key| root.get(key).and_then(Value::as_list).unwrap_or_default();
    let entries = ["fields", "companions", "waivers"].into_iter().flat_map(list);
    let of_entries = entries.flat_map(|entry| [entry.get("type"), entry.get("needs")]).flatten();
    let tokens = list("types").iter().chain(of_entries).filter_map(Value::as_str);
    needs.tokens.extend(tokens.map(str::to_owned));

    let mut codes =
        root.get("rules").and_then(Value::as_map).into_iter().flat_map(|map| map.keys());
    let unknown = codes.find(|code| stackform_check::rules::find(catalog, code).is_none());
    needs.unknown_code = needs.unknown_code.take().or(unknown.map(str::to_owned));
}

fn policy_file(policy: &Requirements, file: &File, is_last: bool) -> PolicyFile {
    let further = file.extends.iter().filter_map(|parent| policy.files.get(*parent));
    let mut ancestors = file.extends.clone();
    ancestors.extend(further.flat_map(|parent| &parent.ancestors));
    ancestors.sort_unstable();
    ancestors.dedup();
    // The folder differs from one host to another, and the verdict should not.
    let name = last_step(&file.name.replace('\\', "/")).to_owned();
    let clause = Clause {
        file: policy.files.len(),
        severity: Severity::Error,
        stacks: Vec::new(),
        reason: None,
        ending: if is_last { String::new() } else { format!(" This comes from {name}.") },
        waivers: Vec::new(),
    };
    PolicyFile { name, ancestors, types: None, clause, type_waivers: Vec::new() }
}

/// What a file extends. It is refused first if it is no policy at all.
pub(crate) fn parents<'d>(root: &Part<'d>) -> Read<Vec<(&'d str, Part<'d>)>> {
    match root.key("version") {
        None => return root.refuse("A policy starts with \"version: 1\"."),
        Some(version) if version.value.as_f64() == Some(1.0) => {}
        Some(version) => {
            let version_text = shown(version.value);
            return version.refuse(format!("The version must be 1, not {version_text}."));
        }
    }
    root.has_only(&KEYS, "A policy")?;
    let Some(extends) = root.key("extends") else { return Ok(Vec::new()) };
    let items = match extends.value.as_list() {
        Some([]) => return extends.refuse("\"extends\" needs a file. For none, leave it out."),
        Some(items) if items.len() >= MAX_FILES => {
            return extends.refuse(format!("A policy may be made of {MAX_FILES} files at most."));
        }
        Some(_) => extends.items()?,
        None => vec![extends],
    };
    items.into_iter().map(|item| Ok((item.words()?, item))).collect()
}

impl<'d> Reader<'_, 'd> {
    fn read(mut self, root: &Part<'d>, file: &File, today: Option<&Day>) -> Read<()> {
        if let Some((_, unresolved)) = parents(root)?.get(file.extends.len()) {
            return unresolved.refuse(
                "\"extends\" has not been resolved, as this policy was given as text. Give it as a \
                file: to --policy, in stackform.json, or to loadPolicy.",
            );
        }
        if file.extends.is_empty() {
            self.policy.grades.roots.push(self.file.clause.file);
        }
        if let Some(list) = root.key("types") {
            let types = list.items()?.into_iter().map(|item| self.types(&item, true));
            self.file.types = Some(types.collect::<Read<_>>()?);
        }
        for waiver in root.items_of("waivers")? {
            self.waiver(&waiver, today)?;
        }
        if let Some(rules) = root.key("rules") {
            self.grades(&rules)?;
        }
        for entry in root.items_of("fields")? {
            self.field(&entry)?;
        }
        for entry in root.items_of("companions")? {
            self.companion(&entry)?;
        }
        self.refuse_idle_waivers()?;
        self.policy.files.push(self.file);
        Ok(())
    }

    /// The files that this one extends.
    fn ancestors(&self) -> impl Iterator<Item = &PolicyFile> {
        self.file.ancestors.iter().filter_map(|position| self.policy.files.get(*position))
    }
}
