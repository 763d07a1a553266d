//! Links between imported objects become references, from which Pulumi learns their order.

use stackform_import::{Node, Traced};
use stackform_model::program::text;
use stackform_yaml::{IndexMap, IndexSet};

use super::{Manifest, Parent};
use crate::link::{self, GVC, LINKED, Link, SECRET, VOLUME_SET};

pub(super) const REFERENCE: &str =
    "It is a reference now, so that Pulumi creates the two in order.";

pub(super) struct Links<'m> {
    manifests: &'m [Manifest],
    positions: IndexMap<(&'static str, &'m Parent, &'m str), usize>,
    /// What each manifest refers to so far.
    needs: IndexMap<usize, Vec<usize>>,
    current: usize,
}

impl<'m> Links<'m> {
    pub(super) fn among(manifests: &'m [Manifest]) -> Self {
        let address = |one: &'m Manifest| (one.token, &one.parent, one.name.as_str());
        let positions = manifests.iter().map(address).zip(0..).collect();
        let mut links = Self { manifests, positions, needs: IndexMap::default(), current: 0 };
        for (position, manifest) in manifests.iter().enumerate() {
            if let Parent::Named(gvc) = &manifest.parent {
                links
                    .needs
                    .insert(position, links.find(GVC, &Parent::None, gvc).into_iter().collect());
            }
        }
        links
    }

    /// Links are from this manifest until the next call.
    pub(super) fn start(&mut self, position: usize) {
        self.current = position;
    }

    fn find(&self, token: &'static str, parent: &Parent, name: &str) -> Option<usize> {
        self.positions.get(&(token, parent, name)).copied()
    }

    pub(super) fn key_of(
        &self,
        token: &'static str,
        parent: &Parent,
        name: &str,
    ) -> Option<&'m str> {
        Some(&self.manifests.get(self.find(token, parent, name)?)?.key)
    }

    /// The key of a link's target, if that is imported too and does not need this object first.
    fn refer(&mut self, link: Link) -> Option<&'m str> {
        let token = LINKED.into_iter().find(|token| link::kind_of(token) == link.kind)?;
        let own = &self.manifests.get(self.current)?.parent;
        let find = |parent: &Parent| self.find(token, parent, link.name);
        // A placeholder such as `YOUR_GVC` is no GVC, so it stands for whichever the object is in.
        let target = match link
            .gvc
            .filter(|gvc| link::is_name(gvc) || find(&Parent::Named((*gvc).to_owned())).is_some())
        {
            _ if !link::lives_in_gvc(link.kind) => find(&Parent::None),
            Some(gvc) => find(&Parent::Named(gvc.to_owned())).or_else(|| find(&Parent::Unknown)),
            None if *own != Parent::None => find(own),
            None => {
                let is_meant = |one: &Manifest| one.token == token && one.name == link.name;
                let mut meant = self.manifests.iter().enumerate().filter(|(_, one)| is_meant(one));
                meant.next().filter(|_| meant.next().is_none()).map(|(position, _)| position)
            }
        }?;
        let (mut waiting, mut seen) = (vec![target], IndexSet::default());
        while let Some(next) = waiting.pop() {
            if next == self.current {
                return None;
            }
            waiting.extend(
                self.needs.get(&next).into_iter().flatten().filter(|one| seen.insert(**one)),
            );
        }
        self.needs.entry(self.current).or_default().push(target);
        Some(&self.manifests.get(target)?.key)
    }

    /// For a link such as `//secret/db`: an output of its target.
    pub(super) fn reference(&mut self, node: &Node, output: &str) -> Option<Traced> {
        let key = self.refer(Link::parse_in_any_case(&node.text()?)?)?;
        Some(node.changed(Traced::reference(key, output), REFERENCE))
    }

    /// For `cpln://secret/db.password` or `cpln://volumeset/data`.
    pub(super) fn uri(&mut self, node: &Node) -> Option<Traced> {
        let uri = node.text().filter(|text| text.starts_with("cpln://"))?;
        [(SECRET, "secretLink"), (VOLUME_SET, "volumesetLink")].into_iter().find_map(
            |(token, output)| {
                let (kind, name) = (link::kind_of(token), link::name_in(&uri, token)?);
                let rest = text::escape(uri.strip_prefix(&format!("cpln://{kind}/{name}"))?);
                let key = self.refer(Link { gvc: None, kind: &kind, name })?;
                Some(
                    node.changed(
                        Traced::expression(format!("${{{key}.{output}}}{rest}")),
                        REFERENCE,
                    ),
                )
            },
        )
    }

    /// A workload's identity can only be in the workload's own GVC.
    pub(super) fn identity(&mut self, node: &Node) -> Option<Traced> {
        let text = node.text()?;
        let link = Link::parse_in_any_case(&text)?;
        let is_elsewhere = match (&self.manifests.get(self.current)?.parent, link.gvc) {
            (Parent::Named(own), Some(gvc)) => own != gvc,
            _ => false,
        };
        if !is_elsewhere {
            return self.reference(node, "selfLink");
        }
        let value = match self.refer(Link { gvc: None, ..link }) {
            Some(key) => Traced::reference(key, "selfLink"),
            None => format!("//{}/{}", link.kind, link.name).into(),
        };
        let reason = "It names another GVC than the workload's, which Control Plane refuses. It is now the identity of that name in the workload's own.";
        Some(node.changed(value, reason).important())
    }

    /// Says so when a link passes over an imported object of its name, being for another GVC.
    pub(super) fn warn_of_near_miss(&self, node: &Node) {
        let text = node.text().unwrap_or_default();
        let Some(Link { gvc: Some(gvc), kind, name }) = Link::parse_in_any_case(&text) else {
            return;
        };
        let namesakes = || self.manifests.iter().filter(|one| one.kind == kind && one.name == name);
        if namesakes().all(|one| matches!(&one.parent, Parent::Named(own) if own != gvc))
            && let Some(near) = namesakes().next()
        {
            node.warn(format!(
                "It is not the imported {kind} of that name, which is in another GVC. If that one is meant, write ${{{}.selfLink}}.",
                near.key
            ));
        }
    }
}
