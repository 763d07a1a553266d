//! The form model: which controls to draw, with what in them.

/// Whether a provider has the guide that an overlay names.
pub fn has_guide(name: &str) -> bool {
    crate::providers::guide(name).is_some()
}
