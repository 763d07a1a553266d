//! Checks, edits and exports Pulumi YAML designs.
