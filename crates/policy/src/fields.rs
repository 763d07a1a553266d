//! Judges a resource's inputs by the policy's entries.

use std::collections::BTreeMap;

use stackform_check::rules::Rule;
use stackform_model::{
    Diagnostic, Fix, Source,
    catalog::{Class, Shape},
    program::{Declaration, Expr, Field, Program, Role, Scope, part},
    words,
};
use stackform_yaml::{Edit, Path, Segment, Value};

use super::{
    Bound, Demand, FieldRule, Requirements, absence,
    coverage::Coverage,
    demand::{Shortfall, shown},
    options::{self, Inherited},
    path_pattern::is_wildcard,
    presets::writing,
    rules::{self, FORBIDDEN, NOT_FIXED, REQUIRED, VALUE},
    terms::Terms,
};
use crate::equivalents::{self, StandIn};

/// The breaches have yet to be graded by the entry's clause.
pub(super) fn judge<'a>(
    entry: &FieldRule,
    scope: &'a Scope<'a>,
    resource: &'a Declaration,
) -> Vec<Diagnostic> {
    let start = entry.start(scope, resource);
    let excused = only_denies(entry, &start)
        .then(|| entry.asking(Demand { none_of: Vec::new(), ..entry.demand.clone() }));
    let entry = excused.as_ref().unwrap_or(entry);
    let mut breaches = Vec::new();
    let mut court =
        Court { entry, breaches: &mut breaches, coverage: Coverage::new(&entry.demand) };
    if entry.binds() {
        court.walk(&start, entry.place.steps());
        court.together("those before it");
    }
    breaches
}

/// Reports what no one resource has, but several have between them.
pub(super) fn judge_sums(policy: &Requirements, program: &Program, breaches: &mut Vec<Diagnostic>) {
    for Bound { kind, rule: entry } in &policy.entries {
        let Demand { none_of, meaning, .. } = &entry.demand;
        let judges_defaults = entry.clause.stack_without_file(program).is_some();
        if none_of.is_empty()
            || !meaning.is_set()
            || !entry.clause.is_for_stack_of(program) && !judges_defaults
        {
            continue;
        }
        let (known, is_settled) = (breaches.len(), judges_defaults || program.stack().is_some());
        let (none_of, meaning) = (none_of.clone(), *meaning);
        let entry = &entry.asking(Demand { none_of, meaning, ..Demand::default() });
        let resources = program.with_role(Role::Resource);
        let resources = resources.filter(|one| one.is(&kind.short) && is_managed(one));
        // A scope can only do so much work, so each resource has its own.
        let scopes: Vec<_> =
            resources.map(|one| (Scope::trusting(program, is_settled), one)).collect();
        let mut sums = BTreeMap::new();
        for (scope, resource) in &scopes {
            let inputs = scope.inputs(resource);
            let Some(key) = equivalents::of(&inputs).sum_key(&inputs) else { continue };
            let (own, coverage) = (&mut Vec::new(), Coverage::new(&entry.demand));
            let mut court = Court { entry, breaches: own, coverage };
            court.walk(&inputs, entry.place.steps());
            let coverage = court.coverage;
            // One that is a breach alone has been reported.
            let counts = !only_denies(entry, &inputs) && coverage.refused_together().is_empty();
            if counts && scope.unread_reads() == 0 {
                sums.entry(key).or_insert_with(|| Coverage::new(&entry.demand)).extend(coverage);
            }
        }
        for coverage in sums.into_values() {
            Court { entry, breaches, coverage }.together("those of the resources before it");
        }
        for breach in breaches.iter_mut().skip(known) {
            entry.clause.grade(program, program.owner(&breach.path), breach);
            if judges_defaults {
                breach.source = Some(Source { file: breach.file, path: breach.path.clone() });
            }
        }
    }
}

/// Not where changes are ignored: the deployed rule may be one that allows.
fn only_denies(entry: &FieldRule, inputs: &Field) -> bool {
    let options = inputs.owner().part("options");
    !entry.demand.none_of.is_empty()
        && options.and_then(|options| part(options, "ignoreChanges")).is_none()
        && equivalents::of(inputs).only_denies(inputs, &entry.place.to_string())
}

/// Pulumi only reads a resource whose `get` has an ID. With any other `get`, it creates one.
pub(super) fn is_managed(declaration: &Declaration) -> bool {
    let id = declaration.part("get").and_then(|get| part(get, "id")).filter(|id| !id.is_null());
    declaration.role == Role::Resource && (id.is_none() || declaration.inputs().is_some())
}

/// A list that stands for one block, whose fields have defaults even while it is left out.
fn is_block(list: &Field) -> bool {
    list.hint().limits.values().any(|limit| limit.max_items == Some(1))
        && list.shape().element().object().is_some()
}

/// The fields that a step leads to.
pub(super) fn step<'a>(field: &Field<'a>, step: &Segment) -> Vec<Field<'a>> {
    match step {
        _ if !is_wildcard(step) => vec![field.child(step)],
        _ if field.count() == Some(0) && is_block(field) => vec![field.item(0)],
        _ => field.children(),
    }
}

/// The fields that some steps lead to.
pub(super) fn reached<'a>(start: &Field<'a>, steps: &[Segment]) -> Vec<Field<'a>> {
    steps.iter().fold(vec![start.clone()], |fields, next| {
        fields.iter().flat_map(|field| step(field, next)).collect()
    })
}

struct Court<'c, 'b, 'a> {
    entry: &'c FieldRule,
    breaches: &'b mut Vec<Diagnostic>,
    coverage: Coverage<'c, 'a>,
}

impl<'a> Court<'_, '_, 'a> {
    fn walk(&mut self, field: &Field<'a>, steps: &[Segment]) {
        if !self.entry.is_in_force(field) {
            return;
        }
        let Some((next, rest)) = steps.split_first() else { return self.judge(field) };
        let holds_parts = |value: &Value| match (field.shape(), Class::of(value)) {
            (Shape::Any, _) => true,
            (shape, class) => class.is_some_and(|class| shape.accepts(class)),
        };
        // A key that is a reference may turn out to be any key, and replace one that is written.
        let is_open = field.has_computed_keys() && !is_wildcard(next);
        if field.is_unknown() || is_open || field.value().is_some_and(|value| !holds_parts(value)) {
            return self.not_fixed(field);
        }
        if is_wildcard(next) {
            self.widened(field);
            if field.count() == Some(0) && (rest.is_empty() || !is_block(field)) {
                return self.no_items(field, rest);
            }
        }
        for child in step(field, next) {
            self.walk(&child, rest);
        }
    }

    fn judge(&mut self, field: &Field<'a>) {
        let entry = self.entry;
        if field.is_absent() && is_patch(field) {
            return;
        }
        if entry.required == Some(true) && self.is_missing(field) {
            return;
        }
        if field.is_absent() && self.is_breached_from_above(field) {
            return;
        }
        if entry.forbidden {
            return self.forbidden(field);
        }
        if entry.demand.is_empty() {
            if field.is_unknown() && !is_sure_to_be_there(field) {
                self.not_fixed(field);
            }
            return;
        }
        self.widened(field);
        let stand_ins = if field.is_unknown() { None } else { equivalents::stand_ins(field) };
        let earlier = self.breaches.len();
        for stand_in in stand_ins.unwrap_or_else(|| vec![StandIn::Itself]) {
            if self.breaches.len() == earlier {
                self.stand_in(field, stand_in);
            }
        }
    }

    /// Reports an option that is left out, and gets a value that breaches the entry from elsewhere.
    fn is_breached_from_above(&mut self, option: &Field<'a>) -> bool {
        let (entry, label) = (self.entry, name(option));
        let (rule, message) = match options::inherited(option) {
            None => return false,
            Some(Inherited::From(source)) => {
                let from = format!("It gets one from {}.", words::quoted(&source.owner().name));
                match source.settled().map(|value| entry.demand.shortfall(&value)) {
                    _ if entry.forbidden => (&FORBIDDEN, format!("{label} is not allowed. {from}")),
                    Some(None) => return false,
                    Some(Some(short)) => (short.rule, format!("{label} {}. {from}", short.wanted)),
                    None => (
                        &NOT_FIXED,
                        format!("{label} is not fixed, and the policy limits it. {from}"),
                    ),
                }
            }
            Some(Inherited::Unknown) => {
                let cause = "may come from its parent, and the policy limits it";
                (&NOT_FIXED, format!("{label} {cause}. Give the parent as one reference."))
            }
        };
        self.report(rule, option, message, self.offers(option, Vec::new()));
        true
    }

    fn forbidden(&mut self, field: &Field) {
        if !field.is_absent() {
            let message = format!("{} is not allowed.", name(field));
            self.report(&FORBIDDEN, field, message, Vec::from_iter(removal(field)));
        } else if let Some(source) = equivalents::of(field).brought_by(field) {
            let brought = words::lowered(&name(field));
            let message = format!("{} brings {brought}, which the policy forbids.", name(&source));
            self.report(&FORBIDDEN, &source, message, Vec::new());
        }
    }

    /// Reports a required field that is left out or empty.
    fn is_missing(&mut self, field: &Field) -> bool {
        let mut fixes = self.offers(field, Vec::new());
        let fault = match field.is_absent() {
            true if !absence::is_idle(field, false) => "is needed",
            false if is_empty(field) => "cannot be empty",
            _ => return false,
        };
        let is_text_entry = field.is_item() && field.shape().class() == Some(Class::Text);
        if fixes.is_empty() && field.is_absent() && is_text_entry {
            fixes.push(Fix::choice("Add it", [field.set("")]));
        }
        self.report(&REQUIRED, field, format!("{} {fault}.", name(field)), fixes);
        true
    }

    fn stand_in(&mut self, field: &Field<'a>, stand_in: StandIn<'a>) {
        let demand = &self.entry.demand;
        match stand_in {
            StandIn::Itself if field.is_absent() => self.absent(field),
            StandIn::Itself => self.written(field, demand),
            StandIn::Value(source, value) => self.comes_to(field, &source, &value, demand),
            StandIn::Start(source, value) => {
                let ceiling = Demand { max: demand.max.clone(), ..Demand::default() };
                self.comes_to(field, &source, &value, &ceiling);
            }
            StandIn::Unlimited(value) => {
                let Some(short) = demand.shortfall_unlimited(&value) else { return };
                let cause = if field.is_absent() {
                    "Left out".into()
                } else {
                    format!("At {}", words::plain(&value))
                };
                let message =
                    format!("{} {}. {cause}, there is no limit.", name(field), short.wanted);
                self.report(short.rule, field, message, self.offers(field, short.instead));
            }
            StandIn::NamedPort(numbers) => self.named_port(field, &numbers),
            StandIn::Chosen(switch) => self.chosen(field, &switch),
            StandIn::Unknown(source) => self.not_fixed(&source),
        }
    }

    fn written(&mut self, field: &Field<'a>, demand: &Demand) {
        let Some(value) = field.settled() else { return self.not_fixed(field) };
        if let Some((pattern, text)) = demand.pattern.as_ref().zip(value.as_str())
            && !field.scope().program().may_match(pattern, text)
        {
            let message = format!(
                "{} cannot be checked: matching the policy's patterns would pass the limit of \
                100 million steps.",
                name(field)
            );
            return self.report(&rules::PATTERN, field, message, Vec::new());
        }
        let exceptions = self.coverage.add(field, &value);
        match demand.shortfall_except(&value, exceptions.as_deref()) {
            Some(Shortfall { rule, wanted, instead }) => {
                let mut fixes = self.offers(field, instead);
                if field.is_item() && fixes.is_empty()
                    || self.entry.hidden && demand.equals.is_none()
                {
                    fixes.extend(removal(field));
                }
                self.report(rule, field, format!("{} {wanted}.", name(field)), fixes);
            }
            // To most providers, empty is the same as left out.
            None if is_empty(field) => _ = self.implied(field),
            None => {}
        }
    }

    /// Judges the value that `source` gives a field, and reports it at the source.
    fn comes_to(&mut self, field: &Field<'a>, source: &Field<'a>, value: &Value, demand: &Demand) {
        let is_own = source.path() == field.path();
        let mut demand = demand.clone();
        if !is_own {
            demand = Terms::of(source).own_demands(self.entry).fold(demand, Demand::yielding_to);
        }
        let is_copy = source.value() == Some(value);
        let settled = if is_copy { source.settled() } else { Some(value.clone()) };
        let Some(value) = settled else { return self.not_fixed(source) };
        self.coverage.add(source, &value);
        let Some(Shortfall { rule, wanted, instead }) = demand.shortfall(&value) else { return };
        let cause = match is_own {
            true if field.is_absent() => format!(" Left out, it is {}.", shown(&value)),
            true => format!(" As written, it is {}.", shown(&value)),
            false if is_copy && name(source) == name(field) => String::new(),
            false => format!(" {} makes it {}.", name(source), shown(&value)),
        };
        let fixes = if is_own || is_copy { self.offers(source, instead) } else { Vec::new() };
        self.report(rule, source, format!("{} {wanted}.{cause}", name(field)), fixes);
    }

    fn named_port(&mut self, field: &Field<'a>, numbers: &[Value]) {
        let Some(port) = field.value() else { return };
        let (of_name, of_number) = self.entry.demand.split_for_port(port);
        self.written(field, &of_name);
        if numbers.is_empty() && !of_number.is_empty() {
            let message = format!(
                "{} is a name whose number the design does not give, and the policy limits it. \
                Write the number here.",
                name(field)
            );
            self.report(&NOT_FIXED, field, message, Vec::new());
        }
        numbers.iter().for_each(|number| self.comes_to(field, field, number, &of_number));
    }

    fn absent(&mut self, field: &Field) {
        let entry = self.entry;
        let is_demanded = entry.required == Some(true) || entry.demand.equals.is_some();
        let is_idle = || absence::is_idle(field, !is_demanded);
        // A default is sent with the block that holds it, whether or not it is of any use there.
        let is_sent = || !field.parent().is_absent() || !is_idle();
        if !is_sent() || self.implied(field) || entry.required == Some(false) || is_idle() {
            return;
        }
        if let Some(Shortfall { rule, wanted, instead }) = entry.demand.shortfall(&Value::Null) {
            let message = format!("{} {wanted}, so it cannot be left out.", name(field));
            self.report(rule, field, message, self.offers(field, instead));
        }
    }

    /// `inside` leads from an item to the entry's field.
    fn no_items(&mut self, collection: &Field, inside: &[Segment]) {
        let entry = self.entry;
        if is_patch(collection) || entry.forbidden {
            return;
        }
        if inside.is_empty() && entry.required == Some(true) && !absence::is_idle(collection, false)
        {
            let message = format!("{} must have at least one entry.", name(collection));
            return self.report(&REQUIRED, collection, message, Vec::new());
        }
        let implied = absence::implied(collection).unwrap_or_default();
        let inside = Path::root().join(inside);
        let items = implied.as_list().unwrap_or_default().iter();
        let mut values = items.filter_map(|item| item.at(&inside));
        if let Some((value, short)) =
            values.find_map(|one| Some((one, entry.demand.shortfall(one)?)))
        {
            let message =
                format!("{} {}. Left out, it is {}.", name(collection), short.wanted, shown(value));
            self.report(short.rule, collection, message, Vec::new());
        }
    }

    /// Judges what stands in for a field that is left out. Returns whether anything is known to.
    fn implied(&mut self, field: &Field) -> bool {
        let Some(value) = absence::implied(field) else { return false };
        if let Some(Shortfall { rule, wanted, instead }) = self.entry.demand.shortfall(&value) {
            let message = format!("{} {wanted}. Left out, it is {}.", name(field), shown(&value));
            self.report(rule, field, message, self.offers(field, instead));
        }
        true
    }

    /// Reports a field that adds to a list what the policy cannot see, unless it has its own entry.
    fn widened(&mut self, list: &Field) {
        let Some(source) = equivalents::of(list).widened_by(list) else { return };
        let is_governed = Terms::of(&source).own_demands(self.entry).any(Demand::needs_a_value);
        if !self.entry.demand.is_empty() && !is_governed {
            let message = format!(
                "{} adds to {}, which the policy limits. List what is needed there instead.",
                name(&source),
                words::lowered(&name(list))
            );
            self.report(&NOT_FIXED, &source, message, Vec::new());
        }
    }

    /// Reports a switch that leaves a limited field to the platform, unless it has its own entry.
    fn chosen(&mut self, field: &Field, switch: &Field) {
        if !Terms::of(switch).own_demands(self.entry).any(Demand::needs_a_value) {
            let message = format!(
                "{} lets the platform choose any value of {}, which the policy limits.",
                name(switch),
                field.key_text().unwrap_or_default()
            );
            self.report(&NOT_FIXED, switch, message, Vec::new());
        }
    }

    /// Reports what no one value has, but several have between them.
    fn together(&mut self, others: &str) {
        for (last, refused) in self.coverage.refused_together() {
            let message =
                format!("{} and {others} must not add up to {}.", name(&last), shown(&refused));
            self.report(&VALUE, &last, message, Vec::new());
        }
    }

    /// There is no fix: a value in the place of a reference would change what some stack gets.
    fn not_fixed(&mut self, field: &Field) {
        let rest = self.entry.steps_to(field).and_then(|steps| self.entry.below(steps));
        let limited = match rest {
            Some(rest) if rest.iter().all(is_wildcard) => "it".to_owned(),
            Some(rest) => format!("{} inside it", name_below(field, rest)),
            None => "what it decides".to_owned(),
        };
        let cause = if field.is_unknown() && field.is_computed() {
            let hopeful = Scope::new(field.scope().program());
            let has_default =
                hopeful.field(field.path()).settled().is_some() && hopeful.met_default();
            let unsettled = hopeful.config_read().into_iter().filter_map(Declaration::config);
            let unsettled: Vec<_> =
                unsettled.filter(|one| one.secret || one.default.is_none()).collect();
            field.scope().absorb(&hopeful);
            match field.scope().program().stack() {
                Some(_) if unsettled.iter().any(|one| one.secret) => "rests on a secret",
                Some(stack) if !unsettled.is_empty() && stack.is_open() => {
                    "may come from this stack's environment"
                }
                Some(_) if !unsettled.is_empty() => "rests on config that this stack does not set",
                None if has_default => "rests on config, which a stack can override",
                _ => "is known only at deploy time",
            }
        } else {
            "is not written out in full"
        };
        let message = format!(
            "{} {cause}, and the policy limits {limited}. Write the value here.",
            name(field)
        );
        self.report(&NOT_FIXED, field, message, Vec::new());
    }

    /// Fixes that write these values, or failing those, the policy's own.
    fn offers(&self, field: &Field, values: Vec<&Value>) -> Vec<Fix> {
        let values = if values.is_empty() { Vec::from_iter(self.entry.preset()) } else { values };
        let offer =
            |value| Fix::choice(format!("Use {}", words::plain(value)), writing(field, value));
        values.into_iter().map(offer).collect()
    }

    fn report(&mut self, rule: &'static Rule, field: &Field, message: String, mut fixes: Vec<Fix>) {
        let path = field.written_path();
        // No edit reaches inside a value that a reference brings.
        fixes.retain(|fix| {
            !field.is_below_reference() && fix.edits.iter().all(|edit| is_possible(field, edit))
        });
        self.breaches.push(Diagnostic { fixes, ..rules::breach(rule, path, message) });
    }
}

/// A list can only grow at its end.
fn is_possible(field: &Field, edit: &Edit) -> bool {
    let root = field.scope().program().root();
    let mut paths = std::iter::successors(Some(edit.path().clone()), |path| path.parent());
    paths.all(|path| match (path.last().and_then(Segment::as_index), path.parent()) {
        (Some(index @ 1..), Some(list)) => root.at(&list.index(index - 1)).is_some(),
        _ => true,
    })
}

/// A patch leaves whatever it does not mention as it is.
pub(super) fn is_patch(field: &Field) -> bool {
    field.is_input() && field.kind().is_some_and(|kind| kind.overlay.partial)
}

/// Whether an unknown value cannot be left empty by a stack. A secret has to come from one.
fn is_sure_to_be_there(field: &Field) -> bool {
    let is_never_empty = |written: &Value| match Expr::of(written) {
        Expr::Interpolation(parts) => {
            parts.iter().any(|one| matches!(one, stackform_model::program::Part::Text(_)))
        }
        Expr::Reference(reference) => reference.root == "pulumi",
        _ => false,
    };
    field.is_secret()
        || !field.targets().is_empty()
        || field.expression().is_some_and(is_never_empty)
}

fn is_empty(field: &Field) -> bool {
    field.text().is_some_and(|text| text.trim().is_empty())
        || field.count() == Some(0) && !field.keeps_empty()
}

/// Not for the last item of a list that stands for everything while it is empty.
fn removal(field: &Field) -> Option<Fix> {
    let list = field.parent();
    let would_open = field.is_item()
        && list.count() == Some(1)
        && equivalents::of(&list).implied(&list).is_some();
    (!would_open).then(|| Fix::choice("Remove it", [field.clear()]))
}

/// A map's entries share a label, so one is named by its key.
fn name(field: &Field) -> String {
    match field.key_text().filter(|_| field.is_item() && field.path().len() > 3) {
        Some(key) => {
            format!("{} in {}", words::quoted(&key), words::lowered(&field.parent().label()))
        }
        None => field.label().to_string(),
    }
}

/// What the middle of a sentence calls the field that some steps lead to, written or not.
pub(super) fn name_below(start: &Field, steps: &[Segment]) -> String {
    let is_named = |step: &Segment| step.as_key().is_some() && !is_wildcard(step);
    let length = steps.iter().rposition(is_named).map_or(0, |last| last + 1);
    let field = steps.iter().take(length).fold(start.clone(), |field, step| field.child(step));
    words::lowered(&name(&field))
}
