//! What a design can be exported as. Nothing here refers to a printer, so a program that only
//! lists the targets links none.

use std::{fmt, str::FromStr};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    Yaml,
    TypeScript,
    Python,
    Go,
    CSharp,
    Java,
    Kotlin,
    KotlinDsl,
    Kubernetes,
    Cpln,
}

/// A text that is no target's id.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownTarget(String);

impl Target {
    pub const ALL: [Self; 10] = [
        Self::Yaml,
        Self::TypeScript,
        Self::Python,
        Self::Go,
        Self::CSharp,
        Self::Java,
        Self::Kotlin,
        Self::KotlinDsl,
        Self::Kubernetes,
        Self::Cpln,
    ];

    /// As the command line and the element take it.
    pub fn id(self) -> &'static str {
        self.facts().0
    }

    pub fn label(self) -> &'static str {
        self.facts().1
    }

    /// The path of the file that holds the program, in the project.
    pub fn main_file(self) -> &'static str {
        self.facts().2
    }

    /// Its SDKs are no longer released.
    pub fn is_legacy(self) -> bool {
        self == Self::KotlinDsl
    }

    /// A platform's own format, and no Pulumi project.
    pub fn is_manifest(self) -> bool {
        matches!(self, Self::Kubernetes | Self::Cpln)
    }

    fn facts(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Yaml => ("yaml", "Pulumi YAML", "Pulumi.yaml"),
            Self::TypeScript => ("typescript", "TypeScript", "index.ts"),
            Self::Python => ("python", "Python", "__main__.py"),
            Self::Go => ("go", "Go", "main.go"),
            Self::CSharp => ("csharp", "C#", "Program.cs"),
            Self::Java => ("java", "Java", "src/main/java/infrastructure/App.java"),
            Self::Kotlin => ("kotlin", "Kotlin", "src/main/kotlin/infrastructure/Main.kt"),
            Self::KotlinDsl => {
                ("kotlin-dsl", "Kotlin DSL", "src/main/kotlin/infrastructure/Main.kt")
            }
            Self::Kubernetes => ("kubernetes", "Kubernetes manifests", "kubernetes.yaml"),
            Self::Cpln => ("cpln", "Control Plane manifests", "cpln.yaml"),
        }
    }
}

impl FromStr for Target {
    type Err = UnknownTarget;

    fn from_str(id: &str) -> Result<Self, UnknownTarget> {
        Self::ALL
            .into_iter()
            .find(|target| target.id() == id)
            .ok_or_else(|| UnknownTarget(id.to_owned()))
    }
}

impl fmt::Display for UnknownTarget {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let ids = Target::ALL.map(Target::id).join(", ");
        write!(out, "No target is named \"{}\". The targets are: {ids}.", self.0)
    }
}

impl std::error::Error for UnknownTarget {}
