//! Other tools' files as a design, with a report that accounts for every field of theirs.

use stackform_cpln::import as cpln;
pub use stackform_import::*;
use stackform_kubernetes::import as kubernetes;

use crate::catalog::Linked;

static TRANSLATORS: Translators = Translators {
    control_plane: cpln::manifests,
    kubernetes: kubernetes::manifests,
    vmware: stackform_gcp::vmware::import::descriptions,
    kubernetes_to_control_plane: cpln::from_kubernetes::workloads,
    compose_to_control_plane: cpln::from_compose::write,
    compose_to_kubernetes: kubernetes::from_compose::write,
    is_gvc_name: stackform_cpln::link::is_name,
};

/// Makes one design of the sources. `catalog` must have each [`Format::providers`].
pub fn import(
    sources: &[Source],
    options: &Options,
    catalog: &Linked,
    progress: &mut dyn FnMut(Progress),
) -> Result<Imported, Refusal> {
    stackform_import::import(sources, options, catalog, &TRANSLATORS, progress)
}
