//! What must change with a form edit of a workload. The provider's defaults for `options` do not
//! fit most workloads, so the form writes the ones that the API would have chosen, and takes them
//! away again when nothing else is left. Anything that the user chose stays, for a rule to point at.

use stackform_model::program::Field;
use stackform_yaml::{Edit, Value};

use super::{
    link::WORKLOAD,
    workload::{Metric, Options, Type, has_gpu},
};

pub(super) fn follow_up(before: &Field, after: &Field) -> Vec<Edit> {
    if !after.owner().is(WORKLOAD) || !after.is_editable() {
        return Vec::new();
    }
    let Some(kind) = Type::of(after) else { return Vec::new() };
    let change = Change {
        kind,
        earlier_kind: Type::of(before),
        has_gpu: has_gpu(after),
        had_gpu: has_gpu(before),
    };
    let mut edits = change.schedule(after);
    let pair = |old, new| (Options::new(old), Options::new(new));
    let (old, new) = pair(before.key("options"), after.key("options"));
    if change.leaves_only_seed(&old, &new) {
        edits.push(new.block.unset());
    } else {
        edits.extend(change.options(&old, &new));
    }
    let (earlier, overrides) = (before.key("localOptions"), after.key("localOptions"));
    let is_in_step = is_in_step(&earlier, &overrides);
    for (index, block) in overrides.children().into_iter().enumerate().filter(|_| is_in_step) {
        let (old, local) = pair(earlier.item(index), block);
        let is_new = old.block.is_absent() && local.scaling.is_absent();
        match is_new && local.block.is_editable() && new.scaling.written().is_some() {
            true => edits.extend(copy(&new.block, &local.block)),
            false => edits.extend(change.options(&old, &local)),
        }
    }
    edits
}

/// Whether the items of a list are still where they were: at most one differs or is added.
fn is_in_step(before: &Field, after: &Field) -> bool {
    let items = after.children().into_iter().enumerate();
    let changed = items.filter(|(index, item)| before.item(*index).written() != item.written());
    before.count() <= after.count() && changed.count() <= 1
}

/// An override inherits nothing, so it starts as a copy of what it replaces.
fn copy(from: &Field, to: &Field) -> Vec<Edit> {
    let copied = |setting: Field| {
        let place = Some(to.key(&setting.key_text()?)).filter(Field::is_absent)?;
        Some(place.set(setting.written()?.clone()))
    };
    from.children().into_iter().filter_map(copied).collect()
}

struct Change {
    kind: Type,
    earlier_kind: Option<Type>,
    has_gpu: bool,
    had_gpu: bool,
}

/// The metric that a type has when none is chosen.
fn seed_metric(kind: Type) -> Metric {
    if kind == Type::Serverless { Metric::Concurrency } else { Metric::Disabled }
}

impl Change {
    fn is_retyped(&self) -> bool {
        self.earlier_kind != Some(self.kind)
    }

    fn seeds_capacity_ai_off(&self) -> bool {
        self.has_gpu || matches!(self.kind, Type::Stateful | Type::Vm)
    }

    /// The metric that goes on doing what the API does with no options. It scales a stateful
    /// workload on requests, and a standard one on CPU where Capacity AI is off.
    fn metric_without_options(&self) -> Metric {
        match self.kind {
            Type::Stateful => Metric::Rps,
            Type::Standard if self.has_gpu => Metric::Cpu,
            kind => seed_metric(kind),
        }
    }

    fn schedule(&self, workload: &Field) -> Vec<Edit> {
        let (jobs, seed) =
            (workload.key("jobs"), Value::list([Value::map([("schedule", "0 * * * *")])]));
        match self.kind {
            Type::Cron if self.is_retyped() && jobs.is_absent() => vec![jobs.set(seed)],
            Type::Cron => Vec::new(),
            _ if self.is_retyped() && jobs.written() == Some(&seed) => vec![jobs.unset()],
            _ => Vec::new(),
        }
    }

    /// Whether the edit cleared the last thing in the block that the form did not write itself.
    fn leaves_only_seed(&self, old: &Options, new: &Options) -> bool {
        let size = |options: &Options| Some(options.block.count()? + options.scaling.count()?);
        let (metric, capacity_ai) = (new.scaling.key("metric"), new.block.key("capacityAi"));
        let was_forced_off = old.metric() == Some(Metric::Cpu) || old.has_multis();
        let is_seeded_off = capacity_ai.written() == Some(&false.into())
            && (self.seeds_capacity_ai_off() || was_forced_off && metric.is_absent());
        let is_seeded_metric =
            metric.written() == Some(&self.metric_without_options().name().into());
        let seeded = [is_seeded_off, is_seeded_metric, new.scaling.is_set()];
        new.block.written().is_some()
            && size(new) < size(old)
            && size(new) == Some(seeded.into_iter().filter(|is_there| *is_there).count())
    }

    fn options(&self, old: &Options, new: &Options) -> Vec<Edit> {
        let is_map = new.block.written().is_some_and(|block| block.as_map().is_some());
        let is_touched = old.block.written() != new.block.written();
        let is_concerned = is_touched || self.is_retyped() || self.has_gpu && !self.had_gpu;
        if !is_map || !is_concerned || !new.block.is_editable() || !new.scaling.is_editable() {
            return Vec::new();
        }
        let gained_multis = new.has_multis() && !old.has_multis();
        let chosen = new.metric().filter(|metric| old.metric() != Some(*metric));
        let mut edits = if gained_multis { fold_into_multis(new) } else { Vec::new() };
        edits.extend(
            self.metric(old, new).map(|metric| new.scaling.key("metric").set(metric.name())),
        );

        let stale = match (chosen, old.metric()) {
            (Some(Metric::Keda), _) => vec!["target", "metricPercentile"],
            (Some(_), Some(Metric::Latency)) => vec!["metricPercentile"],
            _ => Vec::new(),
        };
        let stale = stale.into_iter().map(|key| new.scaling.key(key));
        edits.extend(stale.filter(|field| field.written().is_some()).map(|field| field.unset()));

        let capacity_ai = new.block.key("capacityAi");
        let needs_it_off = chosen == Some(Metric::Cpu)
            || gained_multis
            || self.has_gpu && !self.had_gpu
            || old.block.is_absent() && self.seeds_capacity_ai_off();
        if needs_it_off && capacity_ai.is_absent() {
            edits.push(capacity_ai.set(false));
        }
        edits
    }

    /// The metric to write, if one must be.
    fn metric(&self, old: &Options, new: &Options) -> Option<Metric> {
        let field = new.scaling.key("metric");
        if new.has_multis() || !field.is_editable() {
            return None;
        }
        let is_fresh = old.block.is_absent() || old.has_multis() || new.scaling.is_absent();
        if field.is_absent() && is_fresh {
            let has_keda = new.scaling.key("keda").is_set();
            return Some(match old.block.is_absent() {
                _ if has_keda => Metric::Keda,
                true => self.metric_without_options(),
                false => seed_metric(self.kind),
            });
        }
        let current = new.metric().filter(|_| self.is_retyped())?;
        let was_seed = field.is_absent() || self.earlier_kind.map(seed_metric) == Some(current);
        let is_bare = new.scaling.count() <= Some(usize::from(field.is_set()));
        let fitting = match (self.kind, current) {
            _ if !was_seed => return None,
            (Type::Vm, _) => Metric::Disabled,
            _ if is_bare => seed_metric(self.kind),
            // The nearest way to go on following the requests.
            (Type::Standard | Type::Stateful, Metric::Concurrency) => Metric::Rps,
            _ => return None,
        };
        (fitting != current).then_some(fitting)
    }
}

/// `multis` takes the place of the one metric, which joins it if it can.
fn fold_into_multis(options: &Options) -> Vec<Edit> {
    let [metric, target, multis] =
        ["metric", "target", "multis"].map(|key| options.scaling.key(key));
    let single = Metric::written(&metric);
    let is_listed = multis.each("[].metric").iter().any(|one| Metric::written(one) == single);
    let mut edits = Vec::new();
    match single {
        Some(single @ (Metric::Cpu | Metric::Memory | Metric::Rps)) if multis.is_editable() => {
            let goal = target.written().or(target.default()).cloned().map(|goal| ("target", goal));
            let row = Value::map([("metric", Value::from(single.name()))].into_iter().chain(goal));
            edits.push(match is_listed && multis.count() == Some(1) && target.is_set() {
                true => multis.item(0).set(row),
                false if is_listed => return vec![metric.unset()],
                false => multis.append(row),
            });
        }
        Some(Metric::Disabled) => {}
        _ => return edits,
    }
    let replaced = [metric, target].into_iter().filter(|field| field.written().is_some());
    edits.extend(replaced.map(|field| field.unset()));
    edits
}
