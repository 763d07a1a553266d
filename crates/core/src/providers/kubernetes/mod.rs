//! Kubernetes.

use super::Provider;

pub(super) const PROVIDER: Provider =
    Provider { rules: &[], guides: &[], follow_up: |_, _| Vec::new() };
