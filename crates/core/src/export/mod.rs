//! A design as a project that Pulumi can run.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Yaml,
}

impl Target {
    pub const ALL: [Self; 1] = [Self::Yaml];

    pub fn id(self) -> &'static str {
        "yaml"
    }

    pub fn label(self) -> &'static str {
        "YAML"
    }

    pub fn main_file(self) -> &'static str {
        "Pulumi.yaml"
    }

    pub fn is_legacy(self) -> bool {
        false
    }
}
