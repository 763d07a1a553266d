//! The objects that workloads need beside them: secrets, identities, policies and volume sets.

use stackform_import::{Builder, Node, Traced, model::Disk};
use stackform_yaml::IndexSet;

use super::{GVC_SETTING, limits::Names};
use crate::link::{IDENTITY, POLICY, SECRET, VOLUME_SET};

const LEAST_GIGABYTES: f64 = 10.0;

/// The names that are taken, of each kind.
#[derive(Default)]
pub(super) struct Companions {
    secrets: Names,
    identities: Names,
    policies: Names,
    volume_sets: Names,
}

impl Companions {
    /// Adds a secret and returns its key. `kind` is `dictionary` or `opaque`. Read it with
    /// [`secret_link`], and let the workload do so with [`Self::grant`].
    pub(super) fn secret(
        &mut self,
        builder: &mut Builder,
        wanted: &str,
        (kind, data): (&str, Traced),
        contents: Contents,
    ) -> String {
        let name = self.secrets.claim(wanted);
        let key = builder.key(&name, "secret");
        let mut properties = Traced::map([("name", name.into()), (kind, data)]);
        properties.set("tags.contents", (contents == Contents::Settings).then_some("settings"));
        builder.resource(&key, SECRET, properties, Traced::default());
        key
    }

    /// Adds an identity that may read these secrets, by their keys, and returns the workload's
    /// `identityLink`. With no secrets it adds nothing. `place` is the workload in the source.
    pub(super) fn grant(
        &mut self,
        builder: &mut Builder,
        workload: &str,
        place: &Node,
        secrets: &[String],
    ) -> Traced {
        if secrets.is_empty() {
            return Traced::default();
        }
        let name = self.identities.claim(&format!("{workload}-identity"));
        let identity = builder.key(&name, "identity");
        let gvc = Traced::expression(builder.setting_expression(&GVC_SETTING));
        builder.resource(
            &identity,
            IDENTITY,
            Traced::map([("name", name.into()), ("gvc", gvc)]),
            Traced::default(),
        );

        let mut seen = IndexSet::default();
        let targets = secrets.iter().filter(|key| seen.insert(*key));
        let link = || Traced::reference(&identity, "selfLink");
        let binding =
            [("permissions", Traced::list(["reveal"])), ("principalLinks", Traced::list([link()]))];
        let name = self.policies.claim(&format!("{workload}-secrets"));
        let policy = builder.key(&name, "policy");
        let properties = Traced::map([
            ("name", name.into()),
            ("targetKind", "secret".into()),
            ("targetLinks", Traced::list(targets.map(|key| Traced::reference(key, "selfLink")))),
            ("bindings", Traced::list([Traced::map(binding)])),
        ]);
        builder.resource(&policy, POLICY, properties, Traced::default());
        place.assumed(link(), format!(
            "A workload reads secrets as an identity, so {identity} is added, and {policy} lets it read just those that it uses."
        ))
    }

    /// Adds a volume set and returns its key; a volume's `uri` is its `volumesetLink`. A shared one
    /// is one file system for all; any other gives each replica of one stateful workload a disk.
    pub(super) fn volume_set(
        &mut self,
        builder: &mut Builder,
        disk: &Disk,
        is_shared: bool,
    ) -> String {
        let origin = &disk.size.origin;
        let capacity = match disk.size.value.map(|size| size.gibibytes()) {
            None => origin
                .changed(LEAST_GIGABYTES, "The source gives no size, so it is the least: 10 GB."),
            Some(asked) if asked < LEAST_GIGABYTES => {
                origin.changed(LEAST_GIGABYTES, "Raised to 10 GB, the least that a volume set has.")
            }
            Some(asked) => origin.kept(asked.ceil()),
        };
        let (system, class) =
            if is_shared { ("shared", "shared") } else { ("ext4", "general-purpose-ssd") };
        let name = self.volume_sets.claim(&disk.name);
        let key = builder.key(&name, "volumes");
        let properties = Traced::map([
            ("name", name.into()),
            ("gvc", Traced::expression(builder.setting_expression(&GVC_SETTING))),
            ("fileSystemType", system.into()),
            ("performanceClass", class.into()),
            ("initialCapacity", capacity),
        ]);
        builder.resource(&key, VOLUME_SET, properties, Traced::default());
        key
    }
}

/// For a variable or a volume: the secret with this key, or one entry of it.
pub(super) fn secret_link(key: &str, entry: Option<&str>) -> Traced {
    let entry = entry.map(|entry| format!(".{}", stackform_model::program::text::escape(entry)));
    Traced::expression(format!("${{{key}.secretLink}}{}", entry.unwrap_or_default()))
}

/// What a Control Plane secret is there for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Contents {
    Secrets,
    /// A file or variables, with config in the place of any secret in them. A tag says so, by which
    /// the rest is not taken for a secret in plain text.
    Settings,
}

impl Contents {
    pub(super) fn settings_if(is_settings: bool) -> Self {
        if is_settings { Self::Settings } else { Self::Secrets }
    }
}
