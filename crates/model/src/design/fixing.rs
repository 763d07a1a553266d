//! Applying every safe fix at once.

use stackform_yaml::{Edit, Path};

use super::Design;

/// Safe fixes that have not settled by then are fighting each other.
const MAX_FIX_ROUNDS: usize = 10;

impl Design {
    /// Applies the safe fixes until there are none.
    pub fn fix_all(&self) -> Self {
        let mut design = self.clone();
        for _ in 0..MAX_FIX_ROUNDS {
            match design.apply(&design.independent_safe_edits()) {
                Ok(fixed) if fixed.text() != design.text() => design = fixed,
                _ => break,
            }
        }
        design
    }

    /// The edits of as many safe fixes as cannot disturb each other.
    fn independent_safe_edits(&self) -> Vec<Edit> {
        let mut claimed = std::collections::BTreeSet::<Path>::new();
        let mut edits = Vec::new();
        let fixes =
            self.diagnostics().iter().filter_map(|one| one.fixes.iter().find(|fix| fix.safe));
        for fix in fixes {
            let reach: Vec<Path> = fix.edits.iter().flat_map(reach).collect();
            let overlaps = |path: &Path| {
                let below = claimed
                    .range(path.clone()..)
                    .next()
                    .is_some_and(|other| other.starts_with(path));
                below
                    || std::iter::successors(path.parent(), Path::parent)
                        .any(|above| claimed.contains(&above))
            };
            if !reach.iter().any(overlaps) {
                claimed.extend(reach);
                edits.extend(fix.edits.iter().cloned());
            }
        }
        edits
    }
}

/// The paths below which an edit changes or moves things.
fn reach(edit: &Edit) -> Vec<Path> {
    let parent = || edit.path().parent().unwrap_or_default();
    match edit {
        Edit::Set { path, .. } | Edit::Insert { path, .. } => vec![path.clone()],
        Edit::Rename { path, key } => vec![path.clone(), parent().key(key.clone())],
        Edit::Unset { .. } | Edit::Move { .. } | Edit::Duplicate { .. } => vec![parent()],
    }
}
