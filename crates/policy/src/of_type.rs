//! All that a policy asks of one type. It is worked out when a design first has the type, since a
//! `*` may stand for thousands, most of which a page never fetches.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex},
};

use stackform_model::{
    catalog::{Kind, package_of, token_key},
    names::unqualified,
    program::Declaration,
    words,
};
use stackform_yaml::Value;

use crate::{
    Clause, Companion, FieldRule, PathPattern, PolicyFile, Requirements, Types, Wildcard, demand,
    equivalent_paths, equivalents, fields,
};

/// By the type as a design writes it.
pub(crate) type Cache = Mutex<BTreeMap<String, Arc<OfType>>>;

#[derive(Default)]
pub(crate) struct OfType {
    /// For its fields and its options.
    pub entries: Vec<Arc<FieldRule>>,
    pub companions: Vec<Arc<Companion>>,
    pub refusals: Vec<TypeRefusal>,
}

/// Why a design may not have a type at all.
pub(crate) struct TypeRefusal {
    pub clause: Clause,
    pub message: String,
}

impl OfType {
    /// The entries that a design can breach.
    pub fn binding(&self) -> impl Iterator<Item = &Arc<FieldRule>> {
        self.entries.iter().filter(|entry| entry.binds())
    }
}

/// A type, in the forms that are compared.
struct Subject<'t> {
    token: &'t str,
    key: String,
    kind: Option<Arc<Kind>>,
}

impl Requirements {
    /// `None` unless Pulumi manages the resource.
    pub(crate) fn of_managed(&self, resource: &Declaration) -> Option<Arc<OfType>> {
        let token = resource.token.as_deref().filter(|_| fields::is_managed(resource))?;
        Some(self.of_type(token))
    }

    pub(crate) fn of_type(&self, token: &str) -> Arc<OfType> {
        if let Some(kept) = self.by_type.lock().ok().and_then(|all| all.get(token).cloned()) {
            return kept;
        }
        let subject = Subject { token, key: token_key(token), kind: self.catalog.resource(token) };
        let found = Arc::new(self.work_out(&subject));
        if !self.awaits_piece(&subject)
            && let Ok(mut all) = self.by_type.lock()
        {
            all.insert(token.to_owned(), found.clone());
        }
        found
    }

    /// A design that has such a type has no verdict yet.
    fn awaits_piece(&self, subject: &Subject) -> bool {
        subject.kind.is_none() && self.catalog.is_in_piece(subject.token, false)
    }

    fn work_out(&self, subject: &Subject) -> OfType {
        let mut own = OfType::default();
        let mut entries = Vec::new();
        if let Some(kind) = &subject.kind {
            let bound = self.entries.iter().filter(|entry| entry.kind.token == kind.token);
            entries.extend(bound.map(|entry| entry.rule.clone()));
        }
        let mut unchecked = Vec::new();
        for wildcard in self.wildcards.iter().filter(|one| one.types.has(&subject.key)) {
            match self.by_wildcard(wildcard, subject) {
                Ok(rules) => entries.extend(rules),
                Err(_) if !wildcard.binds => {}
                Err(message) => unchecked.push((&*wildcard.clause, message)),
            }
        }
        let options = self.options.iter().filter(|(types, _)| types.has(&subject.key));
        entries.extend(options.map(|(_, rule)| FieldRule::clone(rule)));
        let evaded = self.evaded(subject, &entries);
        unchecked.extend(evaded.into_iter().map(|(clause, made)| {
            let message = format!(
                "{} could make a {made} that the policy cannot check. Use that type, or have this \
                one listed in the policy's types.",
                words::quoted(subject.token)
            );
            (clause, message)
        }));
        for file in &self.files {
            own.refusals.extend(file.refusals(subject, &unchecked));
        }
        own.entries = with_one_default_each(entries);
        let companions = self.companions.iter().filter(|one| one.types.has(&subject.key));
        own.companions = companions.cloned().collect();
        own
    }

    /// What a matching entry asks of a type, beyond what `entries` has, or why it cannot be checked.
    fn by_wildcard(
        &self,
        wildcard: &Wildcard,
        subject: &Subject,
    ) -> Result<Vec<FieldRule>, String> {
        let quoted = words::quoted(subject.token);
        let kind = match &subject.kind {
            Some(kind) if wildcard.expanded.contains(&*kind.token) => return Ok(Vec::new()),
            Some(kind) => kind,
            None if self.awaits_piece(subject) => return Ok(Vec::new()),
            None => {
                return Err(format!(
                    "No loaded schema describes {quoted}, so the policy cannot check its fields. \
                    Load its schema, or have it listed in the policy's types."
                ));
            }
        };
        let mut entries = wildcard.bind(kind, &self.catalog).map_err(|fault| {
            format!(
                "An entry of the policy does not fit {quoted}, so it cannot be checked. {fault}"
            )
        })?;
        equivalent_paths::add(&mut entries, &self.catalog);
        entries.retain(|entry| entry.kind.token == kind.token);
        Ok(entries.into_iter().map(|entry| entry.rule).collect())
    }

    /// The entries that this type would get round, each with a type of theirs that it could make.
    fn evaded(&self, subject: &Subject, own: &[FieldRule]) -> Vec<(&Clause, String)> {
        let catalog = &self.catalog;
        let applies_manifests =
            equivalents::of_type(subject.token, catalog).applies_manifests(&subject.key);
        // An entry that names the type shows that its author has thought of it.
        let is_covered = |clause: &Arc<Clause>, place: &PathPattern| {
            own.iter().filter(|rule| !rule.is_option).any(|rule| {
                let is_named = !rule.is_broad && !rule.is_inherited;
                let is_same = Arc::ptr_eq(&rule.clause, clause) && rule.place == *place;
                is_named && rule.clause.may_replace(clause) || is_same && !applies_manifests
            })
        };
        let mut evaded: Vec<(&Clause, String)> = Vec::new();
        for entry in &self.entries {
            let is_own = subject.kind.as_ref().is_some_and(|kind| kind.token == entry.kind.token);
            if entry.rule.binds()
                && !entry.rule.is_inherited
                && !is_own
                && equivalents::can_make(subject.token, &entry.kind.token, catalog)
                && !is_covered(&entry.rule.clause, &entry.rule.place)
            {
                evaded.push((&entry.rule.clause, entry.kind.short.clone()));
            }
        }
        for wildcard in self.wildcards.iter().filter(|wildcard| wildcard.binds) {
            if !is_covered(&wildcard.clause, &wildcard.place) {
                evaded.extend(
                    self.made_in_piece(wildcard, subject).map(|made| (&*wildcard.clause, made)),
                );
            }
        }
        let options = self.options.iter().filter(|(_, rule)| rule.binds());
        let options = options.map(|(types, rule)| (types, &*rule.clause));
        let companions = self.companions.iter().map(|one| (&one.types, &*one.clause));
        for (types, clause) in options.chain(companions) {
            if !types.has(&subject.key) {
                let made = self.made_among(types, subject).next();
                evaded.extend(made.map(|made| (clause, made.to_owned())));
            }
        }
        // A patch never counts as a companion, and could undo what ties one.
        for companion in self.companions.iter().filter(|_| self.is_variant(subject)) {
            let made = self.made_among(&companion.needs, subject).next();
            evaded.extend(made.map(|made| (&*companion.clause, made.to_owned())));
        }
        evaded
    }

    /// Whether it is a patch or a list of some kind, and not the kind itself.
    fn is_variant(&self, subject: &Subject) -> bool {
        let name = unqualified(&subject.key);
        let kind = equivalents::of_type(subject.token, &self.catalog).kind_of_variant(name);
        kind.is_some_and(|kind| kind != name)
    }

    /// The other types among these that the subject could make.
    fn made_among<'s>(
        &'s self,
        types: &'s Types,
        subject: &'s Subject,
    ) -> impl Iterator<Item = &'s str> {
        let all = equivalents::made_by(subject.token, &self.catalog);
        all.filter(|made| {
            let key = token_key(made);
            key != subject.key && types.has(&key)
        })
    }

    /// Like the search of `entries`, for a wildcard's types that are not there.
    fn made_in_piece(&self, wildcard: &Wildcard, subject: &Subject) -> Option<String> {
        // It has been matched for itself, and has no such field.
        if wildcard.types.has(&subject.key) && !self.is_variant(subject) {
            return None;
        }
        let module = |token: &str| token_key(token).rsplit_once(':').map(|it| it.0.to_owned());
        // Another module's piece may not be loaded, and the verdict must not rest on whether it is.
        let may_have_field = |made: &&str| {
            let is_beside = subject.kind.is_some() && module(made) == module(subject.token);
            let lacks_it = || {
                self.catalog.resource(made).is_some_and(|it| !wildcard.reaches(&it, &self.catalog))
            };
            self.catalog.is_in_piece(made, false) && !(is_beside && lacks_it())
        };
        self.made_among(&wildcard.types, subject).find(may_have_field).map(str::to_owned)
    }

    /// A lookup is allowed if it is listed, or if any type of its package is.
    pub(crate) fn refusals_of_function(&self, token: &str) -> Vec<TypeRefusal> {
        let (key, package) = (token_key(token), package_of(token));
        let refusal = |file: &PolicyFile| {
            if file.types.as_ref()?.iter().any(|types| types.has(&key) || types.may_be_in(package))
            {
                return None;
            }
            let quoted = words::quoted(token);
            let message = format!("The policy allows no type of the package that {quoted} is in.");
            Some(file.refusal(&file.clause, &key, message))
        };
        self.files.iter().filter_map(refusal).collect()
    }
}

impl PolicyFile {
    pub(crate) fn allows(&self, key: &str) -> bool {
        self.types.as_ref().is_none_or(|listed| listed.iter().any(|types| types.has(key)))
    }

    /// `unchecked` has the entries, of any file, that the type would get round.
    fn refusals(&self, subject: &Subject, unchecked: &[(&Clause, String)]) -> Vec<TypeRefusal> {
        let listed = || self.types.iter().flatten();
        if listed().any(|types| types.is(&subject.key)) {
            return Vec::new();
        }
        if !self.allows(&subject.key) {
            let allowed: Vec<Value> = listed().flat_map(Types::in_words).map(Value::from).collect();
            let allowed = if allowed.is_empty() { "none".into() } else { demand::listed(&allowed) };
            let quoted = words::quoted(subject.token);
            let message =
                format!("The policy does not allow the type {quoted}. It allows {allowed}.");
            return vec![self.refusal(&self.clause, &subject.key, message)];
        }
        let mut own: Vec<_> =
            unchecked.iter().filter(|(one, _)| one.file == self.clause.file).collect();
        own.dedup_by(|(one, _), (other, _)| std::ptr::eq(*one, *other));
        let refusal = |(clause, message): &(&Clause, String)| {
            let clause = Clause { ending: self.clause.ending.clone(), ..Clause::clone(clause) };
            self.refusal(&clause, &subject.key, message.clone())
        };
        own.into_iter().map(refusal).collect()
    }

    /// A waiver for a type is as good as listing it.
    fn refusal(&self, clause: &Clause, key: &str, message: String) -> TypeRefusal {
        let mut clause = clause.clone();
        let waivers = self.type_waivers.iter().filter(|(waived, _)| waived == key);
        clause.waivers.extend(waivers.map(|(_, waiver)| waiver.clone()));
        TypeRefusal { clause, message }
    }
}

/// Drops a default that another entry would call a breach, or that a later file replaces.
fn with_one_default_each(entries: Vec<FieldRule>) -> Vec<Arc<FieldRule>> {
    let has_sound_default = |entry: &FieldRule| {
        let Some(default) = &entry.default else { return false };
        !entries.iter().any(|other| other.has_place_of(entry) && other.rules_out(default))
    };
    let is_replaced = |entry: &FieldRule| {
        let mut later = entries.iter().filter(|other| other.clause.file > entry.clause.file);
        later.any(|other| {
            other.has_place_of(entry) && other.clause.stacks.is_empty() && has_sound_default(other)
        })
    };
    let settled = |entry: &FieldRule| {
        let default =
            entry.default.clone().filter(|_| has_sound_default(entry) && !is_replaced(entry));
        Arc::new(FieldRule { default, ..entry.clone() })
    };
    entries.iter().map(settled).collect()
}
