//! Links between Control Plane's objects (libs-go, pkg/schema/base/linkalgebra.go), and the
//! resources of the design that they stand for.

use stackform_check::rules::{
    Report,
    fixes::{use_text, use_value},
};
use stackform_model::{
    known::{Truth, unsettled},
    program::{Field, Index, Reference},
    words,
};

pub(crate) const WORKLOAD: &str = "cpln:Workload";
pub(super) const GVC: &str = "cpln:Gvc";
pub(super) const IDENTITY: &str = "cpln:Identity";
pub(super) const POLICY: &str = "cpln:Policy";
pub(super) const SECRET: &str = "cpln:Secret";
pub(super) const VOLUME_SET: &str = "cpln:VolumeSet";
pub(super) const DOMAIN: &str = "cpln:Domain";
pub(super) const DOMAIN_ROUTE: &str = "cpln:DomainRoute";

pub(super) const LINKED: [&str; 7] = [WORKLOAD, GVC, IDENTITY, POLICY, SECRET, VOLUME_SET, DOMAIN];

static BY_NAME: Index = Index {
    types: &LINKED,
    keys: |inputs| {
        let name = inputs.key("name");
        let key = inputs.kind().zip(name.text());
        key.map(|(kind, name)| format!("{} {name}", kind.short)).into_iter().collect()
    },
};

static BY_ADDRESS: Index = Index { types: &LINKED, keys: |inputs| Vec::from_iter(address(inputs)) };

/// Equal for resources that are known to be the same one to the API.
fn address(inputs: &Field) -> Option<String> {
    if inputs.owner().is_read() {
        return None;
    }
    let spelled =
        |field: &Field| field.coerced_text().or_else(|| Some(field.expression()?.to_flow()));
    let gvc = inputs.field_if_declared("gvc");
    // A policy's GVC says where its targets are. The policy itself is the organization's.
    let is_in_gvc = !gvc.is_absent() && !inputs.owner().is(POLICY);
    let gvc = if is_in_gvc { spelled(&gvc)? } else { String::new() };
    let (kind, name) = (&inputs.kind()?.short, inputs.key("name"));
    let name = spelled(&name).filter(|own| !name.is_absent() && !own.is_empty())?;
    Some(format!("{} {kind} {gvc} {name}", inputs.provider_name()))
}

/// Another resource that would create the same thing as this one.
pub(super) fn duplicate<'a>(inputs: &Field<'a>) -> Option<Field<'a>> {
    // One that is adopted is not created, so only the other of the two is refused.
    if inputs.scope().whole(inputs.owner()).field("options.import").is_set() {
        return None;
    }
    inputs.scope().lookup_other(&BY_ADDRESS, &address(inputs)?, inputs)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Link<'t> {
    pub gvc: Option<&'t str>,
    pub kind: &'t str,
    pub name: &'t str,
}

impl<'t> Link<'t> {
    /// `//kind/name`, `//gvc/GVC/kind/name`, or either with `/org/ORG/` for the two slashes.
    pub(super) fn parse(text: &'t str) -> Option<Self> {
        Self::parse_in_any_case(text).filter(|_| !text.contains(char::is_uppercase))
    }

    /// The API takes no capitals, but a template's placeholders, such as `APP_GVC`, have them.
    pub(super) fn parse_in_any_case(text: &'t str) -> Option<Self> {
        let text = text.trim();
        let short = text.strip_prefix("//");
        let rest = short.or_else(|| Some(text.strip_prefix("/org/")?.split_once('/')?.1))?;
        let (kind, name) = rest.split_once('/')?;
        let link = match name.split_once('/').filter(|_| kind == "gvc") {
            Some((gvc, inside)) => {
                let (kind, name) = inside.split_once('/')?;
                Self { gvc: Some(gvc), kind, name }
            }
            None => Self { gvc: None, kind, name },
        };
        let is_placed = match lives_in_gvc(link.kind) {
            true => !link.name.contains('/') && (link.gvc.is_some() || short.is_some()),
            false => link.gvc.is_none(),
        };
        (is_placed && !link.name.is_empty() && link.gvc != Some("")).then_some(link)
    }
}

pub(super) fn lives_in_gvc(kind: &str) -> bool {
    matches!(kind, "workload" | "identity" | "volumeset" | "dbcluster")
}

/// The API's rule for a name. The provider asks for a third character.
pub fn is_name(text: &str) -> bool {
    (2..=64).contains(&text.len())
        && text.starts_with(|c: char| c.is_ascii_lowercase())
        && !text.ends_with('-')
        && text.bytes().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == b'-')
}

/// The API's word for a type: `volumeset` for `cpln:VolumeSet`.
pub(super) fn kind_of(token: &str) -> String {
    token.trim_start_matches("cpln:").to_ascii_lowercase()
}

/// The name in a bare name, a link, or a URI such as `cpln://secret/name.key`.
pub(super) fn name_in<'t>(text: &'t str, token: &str) -> Option<&'t str> {
    if let Some(uri) = text.strip_prefix("cpln://") {
        let (kind, rest) = uri.split_once('/')?;
        return rest.split(['.', '/']).next().filter(|_| kind == kind_of(token));
    }
    match text.contains('/') {
        true => Link::parse(text).filter(|link| link.kind == kind_of(token)).map(|link| link.name),
        false => Some(text),
    }
}

/// The design's resources of a type that have a name.
pub(super) fn named<'a>(from: &Field<'a>, token: &str, name: &str) -> Vec<Field<'a>> {
    from.scope().lookup(&BY_NAME, &format!("{token} {name}"))
}

/// The resource of the design that a field stands for, by its text or else by its reference. A
/// name without a GVC is looked for in the GVC of the field's own resource.
pub(super) fn linked<'a>(field: &Field<'a>, token: &str) -> Option<Field<'a>> {
    let Some(text) = field.text() else { return field.target(token) };
    let mut found = named(field, token, name_in(text, token)?).into_iter();
    if !lives_in_gvc(&kind_of(token)) {
        return found.next();
    }
    match Link::parse(text).and_then(|link| link.gvc) {
        Some(gvc) => found.find(|one| one.key("gvc").text().is_none_or(|own| own == gvc)),
        None => found.find(|one| !share_gvc(one, &field.inputs()).is_false()),
    }
}

/// Whether two resources are in one GVC.
pub(super) fn share_gvc(a: &Field, b: &Field) -> Truth {
    let (a, b) = (a.key("gvc"), b.key("gvc"));
    if let (Some(a), Some(b)) = (a.text(), b.text()) {
        return Truth::Is(a == b);
    }
    if a.is_set() && a.expression() == b.expression() {
        return Truth::Is(true);
    }
    let Some(own) = a.target(GVC) else { return Truth::Unknown(unsettled(&a)) };
    Truth::read(&b, b.target(GVC).map(|other| is_same(&own, &other)))
}

pub(super) fn is_same(a: &Field, b: &Field) -> bool {
    a.owner().path == b.owner().path
}

/// `${key.output}` of a resource.
pub(super) fn output(resource: &Field, name: &str) -> String {
    Reference::to(&resource.owner().name).then(name).to_string()
}

/// Reports a field that is no link to one of these kinds. `form` shows one that is.
pub(super) fn expect_link(field: &Field, kinds: &[&str], form: &str, report: &mut Report) {
    let Some(text) = field.text() else { return };
    if Link::parse(text).is_some_and(|link| kinds.contains(&link.kind)) {
        return;
    }
    let (label, lower) = (field.label(), text.to_ascii_lowercase());
    if Link::parse(&lower).is_some_and(|link| kinds.contains(&link.kind)) {
        let message = format!("{label} must be all in lower case.");
        report.at(field, message).fixes(use_text(field, &lower));
        return;
    }
    let tokens = || LINKED.into_iter().filter(|token| kinds.contains(&kind_of(token).as_str()));
    let advice = if tokens().next().is_some() { ", or a resource's selfLink" } else { "" };
    let message =
        format!("{label} must be a link such as {form}{advice}, not {}.", words::quoted(text));
    let meant = tokens().find_map(|token| named(field, token, name_in(text, token)?).pop());
    let fix = match meant.map(|resource| output(&resource, "selfLink")) {
        Some(reference) => use_value(field, reference),
        None if is_name(text) => {
            let gvc = field.field_if_declared("/gvc");
            let link = form.replace("GVC", gvc.text().unwrap_or("GVC")).replace("NAME", text);
            Link::parse(&link).and_then(|_| use_text(field, &link))
        }
        None => None,
    };
    report.at(field, message).fixes(fix);
}

/// Reports a link where the provider builds one from a name.
pub(super) fn expect_bare_name(field: &Field, report: &mut Report) {
    let Some((_, name)) = field.text().and_then(|text| text.rsplit_once('/')) else { return };
    let message = format!("{} must be a bare name. The provider makes the link.", field.label());
    report.at(field, message).fixes(use_text(field, name).filter(|_| !name.is_empty()));
}
