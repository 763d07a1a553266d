//! What a provider means beyond its data: rules across fields, and guided edits.

pub(crate) mod cpln;
pub(crate) mod equivalents;
mod fixes;
pub(crate) mod gcp;
pub(crate) mod kubernetes;

use stackform_yaml::Edit;

use crate::{
    insight::Topic,
    links::Occurrence,
    program::Field,
    rules::{Fix, Rule},
};

/// A provider's code. A catalog holds those that it needs, so the page can fetch each when it does.
pub struct Provider {
    /// The bundles that it goes with.
    pub(crate) packages: &'static [&'static str],
    /// By topic.
    pub(crate) rules: &'static [&'static [Rule]],
    pub(crate) guides: &'static [Guide],
    /// Is given a resource's inputs before and after a form edit, and returns what must change
    /// with it. All of it is one undo step.
    pub(crate) follow_up: fn(&Field, &Field) -> Vec<Edit>,
    /// Whether a use of a resource's name stands for the resource that has these inputs.
    pub(crate) is_link: fn(&Occurrence, &Field) -> bool,
    /// The other ways to say what a policy limits.
    pub(crate) equivalents: &'static dyn equivalents::Equivalents,
    /// The types that raise each question.
    pub(crate) topics: &'static [(Topic, &'static [&'static str])],
}

/// Help at a field or a group, which an overlay asks for by name.
pub(crate) struct Guide {
    pub name: &'static str,
    /// The value read back in words. It runs on every edit, so it must be quick.
    pub note: Option<fn(&Field) -> Option<String>>,
    /// The label of a button, and the edits that its menu offers. It runs when that is opened.
    pub offers: Option<(&'static str, Offers)>,
}

type Offers = fn(&Field) -> Vec<Fix>;

impl Provider {
    pub const CONTROL_PLANE: &Self = &cpln::PROVIDER;
    pub const GOOGLE_CLOUD: &Self = &gcp::PROVIDER;
    pub const KUBERNETES: &Self = &kubernetes::PROVIDER;
}

impl std::fmt::Debug for Provider {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.packages.fmt(out)
    }
}

pub(crate) const ALL: [&Provider; 3] =
    [Provider::CONTROL_PLANE, Provider::GOOGLE_CLOUD, Provider::KUBERNETES];
