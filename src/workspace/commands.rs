//! Changes to whole declarations, with what the screen does after each.

use std::sync::Arc;

use stackform_core::{
    File, Fix, actions, casing,
    catalog::{Kind, Preset},
    form, links,
};
use stackform_ui::prelude::*;
use stackform_yaml::{Edit, Path};

use super::{layout::Pane, modals::Modal, navigation::Navigation, secret_notices::SecretNotices};
use crate::state::{Additions, Announcer, Editing, OpenDocument, Origin};

#[derive(Clone, Copy)]
pub struct Commands {
    pub(super) document: OpenDocument,
    pub(super) origin: RwSignal<Origin>,
    pub(super) editing: Editing,
    pub(super) additions: Additions,
    pub(super) announcer: Announcer,
    pub(super) navigation: Navigation,
    pub(super) secret_notices: SecretNotices,
}

impl Commands {
    pub fn add(self, kind: &Kind, preset: Option<&Preset>) {
        let design = self.document.design.get_untracked();
        let wanted = match kind.name().strip_prefix("get").filter(|_| kind.is_function) {
            Some(found) => format!("existing-{}", casing::slug(found)),
            None if kind.is_provider() => format!("{}-provider", kind.package.name),
            None => casing::slug(preset.map_or(kind.name(), |preset| &preset.title)),
        };
        let name = actions::free_name(design.program(), &wanted);
        let template = preset.map(|preset| &preset.template).or(kind.overlay.template.as_ref());
        let (path, edits) = actions::add_from(design.program(), kind, template, &name);
        self.navigation.modals.close();
        if self.attempt(&edits, format!("Added {name}.")) {
            self.additions.added.write().push(path.clone());
            self.arrive(path);
        }
    }

    pub fn duplicate(self, path: &Path) {
        let design = self.document.design.get_untracked();
        let original = design.program().owner(path);
        let (copy, edits) = actions::duplicate(design.program(), original);
        if self.attempt(&edits, format!("Made a copy of {}.", original.name)) {
            self.arrive(copy);
        }
    }

    /// Deletes at once unless something refers to it or uses its name.
    pub fn ask_to_delete(self, path: &Path) {
        let design = self.document.design.get_untracked();
        let (program, target) = (design.program(), design.program().owner(path));
        if program.mentions_of(target).next().is_some() || !links::to(program, target).is_empty() {
            self.navigation.modals.open(Modal::Delete(path.clone()));
        } else {
            self.delete(path, true);
        }
    }

    /// Links that are not kept become references, and so errors.
    pub fn delete(self, path: &Path, keeps_links: bool) {
        let design = self.document.design.get_untracked();
        let target = design.program().owner(path);
        let mut edits =
            if keeps_links { Vec::new() } else { links::into_references(design.program(), target) };
        edits.extend(actions::delete(design.program(), target));
        let peers: Vec<_> =
            design.program().with_role(target.role).map(|peer| &peer.path).collect();
        let mut following = peers.iter().skip_while(|peer| **peer != path).skip(1);
        let neighbour = following.next().or(peers.iter().rfind(|peer| **peer != path));
        self.navigation.modals.close();
        let message = format!("Deleted {}. Undo brings it back.", target.name);
        if self.attempt(&edits, message) {
            self.additions.added.write().retain(|added| !added.starts_with(path));
            self.arrive(neighbour.map_or_else(Path::root, |peer| (*peer).clone()));
        }
    }

    /// Takes the open design with more in it, as one undo step, and shows one of its resources.
    pub fn extend(self, text: &str, resource: Option<&str>) {
        self.editing.write(text, false);
        self.navigation.modals.close();
        let design = self.document.design.get_untracked();
        if let Some(added) = resource.and_then(|name| design.program().named(name)) {
            self.navigation.select(added.path.clone());
        }
        self.navigation.focus.on_heading();
    }

    /// A fix of a stack's file is made in each of `stacks`.
    pub fn apply_fix(self, fix: &Fix, stacks: &[Arc<str>]) {
        if fix.file != File::Program {
            let done = format!("Done: {}.", fix.title);
            let result =
                self.editing.edit_project(&|all| form::stacks::apply_fix(all, fix, stacks));
            return self.announcer.announce(result.err().unwrap_or(done));
        }
        let mut news = form::side_effects(&self.document.base(), &fix.edits);
        news.insert(0, format!("Done: {}.", fix.title));
        let result = self.secret_notices.edit(self.editing, &fix.edits, false);
        self.announcer.announce(result.err().unwrap_or(news.join(" ")));
    }

    /// Turns a field's value into config that each stack can set.
    pub fn vary(self, path: &Path) {
        let varied = form::stacks::vary(&self.document.project.read_untracked(), path);
        let done = varied.and_then(|(project, key)| {
            self.editing.edit_project(&|_| Ok(project.clone()))?;
            Ok(format!("It now comes from the config {key}, with this value as its default."))
        });
        self.announcer
            .announce(done.unwrap_or_else(|why| format!("It cannot vary by stack. {why}")));
    }

    /// Makes the edits, and says how it went either way.
    pub fn attempt(self, edits: &[Edit], success: String) -> bool {
        let result = self.editing.edit(edits);
        let succeeded = result.is_ok();
        self.announcer.announce(result.err().unwrap_or(success));
        succeeded
    }

    fn arrive(self, subject: Path) {
        self.navigation.select(subject);
        self.navigation.layout.pane.set(Pane::Form);
        self.navigation.focus.on_heading();
    }
}
