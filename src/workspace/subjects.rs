//! The pages of a design, as the outline and the heading name them.

use stackform_core::{
    Design,
    catalog::{Found, Kind, package_of},
    form,
    program::{Declaration, Program, Role},
};
use stackform_ui::Glyph;
use stackform_yaml::Path;

use super::view::{View, ViewInfo};

pub const TRAIL_SEPARATOR: &str = " › ";

#[derive(Clone, PartialEq)]
pub struct Subject {
    pub path: Path,
    pub name: String,
    /// What it is, in words.
    pub caption: String,
    /// Only resources and lookups have one, if only an empty one.
    pub token: Option<String>,
    pub glyph: Glyph,
}

impl Subject {
    pub fn at(program: &Program, path: &Path) -> Self {
        let owner = program.owner(path);
        if matches!(owner.role, Role::Resource | Role::Lookup) {
            return Self::of(owner);
        }
        let section = path.segments().first().and_then(|segment| segment.as_key());
        let (name, caption, glyph) = match section.map(str::to_ascii_lowercase).as_deref() {
            Some("config") => {
                ("Config", "Settings and secrets that each stack supplies", Glyph::Config)
            }
            Some("variables") => {
                ("Variables", "Values with a name, to use in several places", Glyph::Variable)
            }
            Some("outputs") => {
                ("Outputs", "Values that the stack shows once it is deployed", Glyph::Output)
            }
            _ => ("Project", "The name and description of this Pulumi project", Glyph::Stack),
        };
        Self { path: path.clone(), name: name.into(), caption: caption.into(), token: None, glyph }
    }

    pub fn of_view(view: View) -> Self {
        let ViewInfo { label, question, glyph, .. } = view.info();
        Self {
            path: Path::root(),
            name: label.into(),
            caption: question.into(),
            token: None,
            glyph,
        }
    }

    pub fn of(declaration: &Declaration) -> Self {
        let (kind, token) = (declaration.kind.as_deref(), declaration.token.as_deref());
        Self {
            path: declaration.path.clone(),
            name: declaration.name.to_string(),
            caption: kind.map(Kind::title).or(token).unwrap_or("No type").to_owned(),
            token: Some(token.unwrap_or_default().to_owned()),
            glyph: kind.map_or(Glyph::Resource, glyph_of),
        }
    }
}

pub fn glyph_of(kind: &Kind) -> Glyph {
    match kind.overlay.icon.as_deref() {
        _ if kind.is_function => Glyph::Search,
        _ if kind.is_provider() => Glyph::Config,
        Some("network") => Glyph::Network,
        Some("identity") => Glyph::Identity,
        Some("secret") => Glyph::Lock,
        Some("storage") => Glyph::Storage,
        Some("cluster") => Glyph::Cluster,
        Some("scale") => Glyph::Scale,
        _ => Glyph::Resource,
    }
}

/// Where a design opens: on the type that its provider ranks first.
pub fn first_subject(program: &Program) -> Path {
    let rank = |one: &Declaration| one.kind.as_ref().and_then(|kind| kind.overlay.rank);
    let main = program.with_role(Role::Resource).min_by_key(|one| rank(one).unwrap_or(u32::MAX));
    main.map(|one| one.path.clone()).unwrap_or_default()
}

pub fn breadcrumb(design: &Design, path: &Path) -> String {
    form::trail(design, path).join(TRAIL_SEPARATOR)
}

/// The package of a page's type, if no loaded schema describes that.
pub fn uncovered_package(design: &Design, subject: &Path) -> Option<String> {
    let subject = design.program().owner(subject);
    let token = subject.token.as_deref().filter(|_| subject.kind.is_none())?;
    let is_function = subject.invoke().is_some();
    let is_misspelt = matches!(design.catalog().find(token, is_function), Found::Missing { .. });
    let package = package_of(token);
    // The name is shown in a command that users will copy.
    let is_name = token.contains(':')
        && package.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_".contains(letter));
    (is_name && !is_misspelt && package != "pulumi").then(|| package.to_owned())
}
