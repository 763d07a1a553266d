//! Changes to whole declarations, with what the screen does after each.

use leptos::prelude::*;
use stackform_core::{Fix, actions, casing, catalog::Kind, form, links};
use stackform_yaml::{Edit, Path};

use super::{Pane, Shell};
use crate::dialogs::Modal;

impl Shell {
    pub fn add(self, kind: &Kind) {
        let design = self.designer.design.get_untracked();
        let wanted = match kind.name().strip_prefix("get").filter(|_| kind.is_function) {
            Some(found) => format!("existing-{}", casing::slug(found)),
            None if kind.is_provider() => format!("{}-provider", kind.package.name),
            None => casing::slug(kind.name()),
        };
        let name = actions::free_name(design.program(), &wanted);
        let (path, edits) = actions::add(design.program(), kind, &name);
        self.close_modal();
        if self.attempt(&edits, format!("Added {name}.")) {
            self.designer.quiet.write().push(path.clone());
            self.arrive(path);
        }
    }

    pub fn duplicate(self, path: &Path) {
        let design = self.designer.design.get_untracked();
        let original = design.program().owner(path);
        let (copy, edits) = actions::duplicate(design.program(), original);
        if self.attempt(&edits, format!("Made a copy of {}.", original.name)) {
            self.arrive(copy);
        }
    }

    /// Deletes at once unless something refers to it or uses its name.
    pub fn ask_to_delete(self, path: &Path) {
        let design = self.designer.design.get_untracked();
        let (program, target) = (design.program(), design.program().owner(path));
        if program.mentions_of(target).next().is_some() || !links::to(program, target).is_empty() {
            self.open_modal(Modal::Delete(path.clone()));
        } else {
            self.delete(path, true);
        }
    }

    /// Links that are not kept become references, and so errors.
    pub fn delete(self, path: &Path, keeps_links: bool) {
        let design = self.designer.design.get_untracked();
        let target = design.program().owner(path);
        let mut edits =
            if keeps_links { Vec::new() } else { links::into_references(design.program(), target) };
        edits.extend(actions::delete(design.program(), target));
        let peers: Vec<_> =
            design.program().with_role(target.role).map(|peer| &peer.path).collect();
        let mut following = peers.iter().skip_while(|peer| **peer != path).skip(1);
        let neighbour = following.next().or(peers.iter().rfind(|peer| **peer != path));
        self.close_modal();
        let message = format!("Deleted {}. Undo brings it back.", target.name);
        if self.attempt(&edits, message) {
            self.designer.quiet.write().retain(|added| !added.starts_with(path));
            self.arrive(neighbour.map_or_else(Path::root, |peer| (*peer).clone()));
        }
    }

    pub fn apply_fix(self, fix: &Fix) {
        let mut news = form::side_effects(&self.designer.design.read_untracked(), &fix.edits);
        news.insert(0, format!("Done: {}.", fix.title));
        let outcome = self.edit_with_secrets(&fix.edits, false);
        self.designer.announce(outcome.err().unwrap_or(news.join(" ")));
    }

    /// Says how it went, either way.
    fn attempt(self, edits: &[Edit], success: String) -> bool {
        let outcome = self.designer.edit(edits);
        let succeeded = outcome.is_ok();
        self.designer.announce(outcome.err().unwrap_or(success));
        succeeded
    }

    fn arrive(self, subject: Path) {
        self.turn_to(subject);
        self.pane.set(Pane::Form);
        self.focus_heading();
    }
}
