//! Which values would show a secret, or might, if they were printed.

use std::collections::BTreeSet;

use stackform_model::{
    program::{Expr, Program, Reference},
    ranking::ordered_set,
};
use stackform_yaml::Path;

use super::{
    findings::{Findings, target},
    walk::Level,
};

pub struct Exposure<'a> {
    program: &'a Program,
    secret: Paths,
    doubtful: Paths,
}

struct Paths {
    written: BTreeSet<Path>,
    /// Those, and the references that lead to one.
    resolved: BTreeSet<Path>,
}

impl Paths {
    fn of(program: &Program, findings: &Findings, level: Level) -> Self {
        let at_level = findings.iter().filter(|one| one.level == level);
        let written = ordered_set(at_level.map(|one| one.path.clone()));
        let mut resolved = written.clone();
        for declaration in program.in_dependency_order().into_iter().filter(|_| !written.is_empty())
        {
            for mention in &declaration.mentions {
                if source(program, &mention.reference).is_some_and(|to| overlaps(&resolved, &to)) {
                    resolved.insert(mention.path.clone());
                }
            }
        }
        Self { written, resolved }
    }
}

impl<'a> Exposure<'a> {
    pub fn of(program: &'a Program) -> Self {
        let findings = Findings::all(program, Level::Doubtful);
        let paths = |level| Paths::of(program, &findings, level);
        Self { program, secret: paths(Level::Secret), doubtful: paths(Level::Doubtful) }
    }

    /// Of the expression at a path, which may lie below a reference.
    pub fn in_expression(&self, path: &Path) -> Level {
        self.level(path, |paths| &paths.written)
    }

    /// Of the value that the expression at a path comes to.
    pub fn in_value(&self, path: &Path) -> Level {
        self.level(path, |paths| &paths.resolved)
    }

    fn level(&self, path: &Path, set: fn(&Paths) -> &BTreeSet<Path>) -> Level {
        let origin = self.origin(path);
        match () {
            () if overlaps(set(&self.secret), &origin) => Level::Secret,
            () if overlaps(set(&self.doubtful), &origin) => Level::Doubtful,
            () => Level::Harmless,
        }
    }

    /// Where what lies below a reference is written.
    fn origin(&self, path: &Path) -> Path {
        let through = |path: &Path| {
            let mut above = std::iter::successors(path.parent(), Path::parent);
            let (holder, value) = above
                .find_map(|holder| Some((holder.clone(), self.program.root().at(&holder)?)))?;
            match Expr::of(value) {
                Expr::Reference(to) => {
                    Some(source(self.program, &to)?.join(path.strip_prefix(&holder)?))
                }
                expr => expr.is_computed().then_some(holder),
            }
        };
        std::iter::successors(Some(path.clone()), through).take(64).last().unwrap_or_default()
    }
}

fn source(program: &Program, reference: &Reference) -> Option<Path> {
    Some(target(program.named(&reference.root)?, reference).0)
}

fn overlaps(paths: &BTreeSet<Path>, path: &Path) -> bool {
    paths.range(path.clone()..).next().is_some_and(|below| below.starts_with(path))
        || std::iter::successors(path.parent(), Path::parent).any(|above| paths.contains(&above))
}
