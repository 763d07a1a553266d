//! Takes a switch's resources out of a design, with what cannot stay without them.

use stackform_model::{
    Design, Project, actions,
    catalog::Shape,
    program::{Declaration, Expr, Field, Mention, Program, Role, Scope},
};
use stackform_yaml::{EditError, Path, Segment, Value};

use crate::Starter;

/// An item with more keys than this is a thing of its own, such as a container, and no mere link.
const MAX_KEYS_OF_A_LINK: usize = 3;

pub(crate) fn resource<'a>(program: &'a Program, name: &str) -> Option<&'a Declaration> {
    program.named(name).filter(|found| found.role == Role::Resource).map(|found| &**found)
}

impl Starter {
    /// A reference that was added by hand stays, as an error that points at what must be decided.
    pub(crate) fn without(&self, project: &Project, names: &[String]) -> Result<Design, EditError> {
        let (before, original) = (project.design().program(), self.project.design().program());
        let may_go = |owner: &Declaration, mention: &Mention| {
            let is_like = |own: &Mention| {
                own.reference.root == mention.reference.root
                    && keys(&own.path).eq(keys(&mention.path))
            };
            owner.role == Role::Output
                || mention.path.starts_with(&owner.part_path("options").key("dependsOn"))
                || original.owner(&owner.path).mentions.iter().any(is_like)
        };
        let (whole, parts): (Vec<_>, Vec<_>) = belongings(before, names, &may_go)
            .into_iter()
            .partition(|path| before.owner(path).path == *path);
        let scope = Scope::new(before);
        let mut edits = Field::clear_all(parts.iter().map(|path| scope.field(path)).collect(), 0);
        // From the end, as taking an item out moves those after it.
        edits.sort_by(|one, other| other.path().cmp(one.path()));
        let mut design = project.design().apply(&edits)?;
        for path in whole {
            design =
                design.apply(&actions::delete(design.program(), design.program().owner(&path)))?;
        }
        loop {
            let program = design.program();
            let is_orphan = |one: &Declaration| {
                program.mentions_of(one).next().is_none()
                    && before.mentions_of(before.owner(&one.path)).next().is_some()
                    && self.is_untouched_value(project, one)
            };
            let Some(orphan) = program.declarations().iter().find(|one| is_orphan(one)) else {
                return Ok(design);
            };
            design = design.apply(&actions::delete(program, orphan))?;
        }
    }

    /// Config or a variable that is as the starter has it, and that no stack or question sets.
    fn is_untouched_value(&self, project: &Project, one: &Declaration) -> bool {
        let program = project.design().program();
        let key = program.stack_key(one);
        let mut settings = project.stacks().flat_map(|stack| stack.settings(program.name()));
        let mut asked = self.questions().iter().flat_map(|question| question.all_paths());
        matches!(one.role, Role::Config | Role::Variable | Role::Lookup)
            && !one.is_inherited
            && self.project.design().program().root().at(&one.path) == Some(&one.value)
            && !settings.any(|setting| setting.key == key)
            && !asked.any(|path| path.starts_with(&one.path))
    }
}

fn keys(path: &Path) -> impl Iterator<Item = &str> {
    path.segments().iter().filter_map(Segment::as_key)
}

/// The paths of these resources, and of each part of the rest that refers to them and can go.
pub(crate) fn belongings(
    program: &Program,
    names: &[String],
    may_go: &dyn Fn(&Declaration, &Mention) -> bool,
) -> Vec<Path> {
    let scope = Scope::new(program);
    let mut pending: Vec<_> = names.iter().filter_map(|name| resource(program, name)).collect();
    let mut found: Vec<_> = pending.iter().map(|one| one.path.clone()).collect();
    while let Some(target) = pending.pop() {
        for mention in program.mentions_of(target) {
            let owner = program.owner(&mention.path);
            let Some(part) = part_around(&scope, mention).filter(|_| may_go(owner, mention)) else {
                continue;
            };
            if found.iter().any(|known| part.starts_with(known)) {
                continue;
            }
            if part == owner.path {
                pending.push(owner);
            }
            found.retain(|known| !known.starts_with(&part));
            found.push(part);
        }
    }
    found
}

/// The least that makes no sense without a reference. `None` if its resource needs the field.
fn part_around<'a>(scope: &'a Scope<'a>, mention: &Mention) -> Option<Path> {
    let program = scope.program();
    let (root, owner) = (program.root(), program.owner(&mention.path));
    let upwards = |from: &Path| {
        let all = std::iter::successors(Some(from.clone()), Path::parent);
        all.take_while(|path| path.len() >= owner.path.len()).collect::<Vec<_>>()
    };
    let is_call = |path: &Path| {
        root.at(path)
            .is_some_and(|value| matches!(Expr::of(value), Expr::Call(_) | Expr::Invoke(_)))
    };
    let value =
        upwards(&mention.path).into_iter().rfind(is_call).unwrap_or_else(|| mention.path.clone());
    if owner.role != Role::Resource {
        return Some(value);
    }
    let is_item = |path: &Path| path.last().is_some_and(|last| last.as_index().is_some());
    let is_entry = |path: &Path| {
        path.parent().is_some_and(|parent| matches!(scope.field(&parent).shape(), Shape::Map(..)))
    };
    let is_link = |item: &Path| {
        let entries =
            root.at(item).and_then(Value::as_map).map(|map| map.entries()).unwrap_or_default();
        entries.len() <= MAX_KEYS_OF_A_LINK
            && entries.iter().all(|(_, value)| value.as_list().is_none())
    };
    let nearest = upwards(&value).into_iter().find(|path| is_item(path) || is_entry(path));
    if let Some(item) = nearest.filter(|path| is_item(path) && is_link(path)) {
        return Some(item);
    }
    let field = scope.field(&value);
    let is_needed =
        field.hint().needed || field.property().is_some_and(|property| property.required);
    (!is_needed).then_some(value)
}
