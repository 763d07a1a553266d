//! A workload as the API will see it, once the provider has filled in its defaults.

use stackform_check::rules::fixes::{change, put};
use stackform_model::{Fix, known::Truth, program::Field};
use stackform_yaml::Value;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Type {
    Serverless,
    Standard,
    Stateful,
    Cron,
    Vm,
}

impl Type {
    /// Of the workload that a field belongs to.
    pub(super) fn of(field: &Field) -> Option<Self> {
        let written = field.field("/type");
        let all = [Self::Serverless, Self::Standard, Self::Stateful, Self::Cron, Self::Vm];
        all.into_iter().find(|one| written.text() == Some(one.name()))
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Serverless => "serverless",
            Self::Standard => "standard",
            Self::Stateful => "stateful",
            Self::Cron => "cron",
            Self::Vm => "vm",
        }
    }

    /// To follow "a".
    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Serverless => "serverless workload",
            Self::Standard => "standard workload",
            Self::Stateful => "stateful workload",
            Self::Cron => "cron job",
            Self::Vm => "virtual machine",
        }
    }

    pub(super) fn is_always_on(self) -> bool {
        matches!(self, Self::Standard | Self::Stateful)
    }

    /// libs-go, pkg/schema/workload/validate.go.
    pub(super) fn takes(self, metric: Metric) -> bool {
        match self {
            Self::Serverless => !matches!(metric, Metric::Latency | Metric::Keda),
            Self::Standard => metric != Metric::Concurrency,
            Self::Stateful | Self::Cron => true,
            Self::Vm => metric == Metric::Disabled,
        }
    }

    /// The fix that makes a workload this type.
    pub(super) fn offer(self, field: &Field) -> Option<Fix> {
        put(format!("Make it a {}", self.noun()), &field.field("/type"), self.name())
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Metric {
    Concurrency,
    Rps,
    Cpu,
    Memory,
    Latency,
    Keda,
    Disabled,
}

impl Metric {
    pub(super) const ALL: [Self; 7] = [
        Self::Concurrency,
        Self::Rps,
        Self::Cpu,
        Self::Memory,
        Self::Latency,
        Self::Keda,
        Self::Disabled,
    ];

    pub(super) fn written(field: &Field) -> Option<Self> {
        Self::ALL.into_iter().find(|one| field.text() == Some(one.name()))
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Concurrency => "concurrency",
            Self::Rps => "rps",
            Self::Cpu => "cpu",
            Self::Memory => "memory",
            Self::Latency => "latency",
            Self::Keda => "keda",
            Self::Disabled => "disabled",
        }
    }

    /// To follow "scale on".
    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Concurrency => "requests in progress",
            Self::Rps => "requests per second",
            Self::Cpu => "CPU use",
            Self::Memory => "memory use",
            Self::Latency => "response time",
            Self::Keda => "KEDA events",
            Self::Disabled => "nothing",
        }
    }

    pub(super) fn is_percentage(self) -> bool {
        matches!(self, Self::Cpu | Self::Memory)
    }
}

/// `options`, or one of `localOptions`. Each stands alone: a local block inherits nothing.
pub(super) struct Options<'a> {
    pub block: Field<'a>,
    pub scaling: Field<'a>,
}

impl<'a> Options<'a> {
    pub(super) fn new(block: Field<'a>) -> Self {
        Self { scaling: block.key("autoscaling"), block }
    }

    /// The blocks that are written.
    pub(super) fn all(workload: &Field<'a>) -> Vec<Self> {
        let mut blocks = workload.key("localOptions").children();
        blocks.insert(0, workload.key("options"));
        let is_map = |block: &Field| block.value().is_some_and(|value| value.as_map().is_some());
        blocks.into_iter().filter(is_map).map(Self::new).collect()
    }

    /// The metric that the provider sends. Beside `multis` or `keda` it makes none up.
    pub(super) fn metric(&self) -> Option<Metric> {
        let metric = self.scaling.key("metric");
        let is_default = metric.is_absent()
            && self.scaling.is_set()
            && self.scaling.key("multis").count() == Some(0)
            && self.scaling.key("keda").is_absent();
        if is_default { Some(Metric::Concurrency) } else { Metric::written(&metric) }
    }

    pub(super) fn has_multis(&self) -> bool {
        self.scaling.key("multis").count().is_some_and(|count| count > 0)
    }

    pub(super) fn capacity_ai(&self) -> Truth {
        let field = self.block.key("capacityAi");
        Truth::read(&field, field.effective_bool())
    }

    /// The fix that chooses a metric, and turns Capacity AI off if that metric needs it.
    pub(super) fn offer(&self, metric: Metric) -> Option<Fix> {
        let title = match metric {
            Metric::Disabled => "Turn autoscaling off".to_owned(),
            _ => format!("Scale on {}", metric.noun()),
        };
        let (field, capacity_ai) = (self.scaling.key("metric"), self.block.key("capacityAi"));
        let is_in_the_way = metric == Metric::Cpu && self.capacity_ai().is_true();
        let off = is_in_the_way.then_some((&capacity_ai, Value::from(false)));
        change(title, [(&field, metric.name().into())].into_iter().chain(off))
    }
}

pub(super) fn containers<'a>(workload: &Field<'a>) -> Vec<Field<'a>> {
    workload.key("containers").children()
}

/// The fields that hold a container's port numbers, in the order that the provider sends them.
/// `None` if it cannot be told how many there are.
pub(super) fn ports<'a>(container: &Field<'a>) -> Option<Vec<Field<'a>>> {
    let (listed, single) = (container.key("ports"), container.key("port"));
    listed.count()?;
    let numbers = listed.children().into_iter().map(|port| port.key("number"));
    Some(numbers.chain(Some(single).filter(|single| !single.is_absent())).collect())
}

/// A container's port numbers, if all are known.
pub(super) fn port_numbers(container: &Field) -> Option<Vec<i64>> {
    ports(container)?.iter().map(Field::int).collect()
}

pub(super) fn gpu<'a>(container: &Field<'a>) -> Option<Field<'a>> {
    ["gpuNvidia", "gpuCustom"].into_iter().map(|key| container.key(key)).find(Field::is_set)
}

pub(super) fn has_gpu(workload: &Field) -> bool {
    containers(workload).iter().any(|container| gpu(container).is_some())
}

/// Whether a tag that switches something on does.
pub(super) fn switch(field: &Field, tag: &str) -> Truth {
    let tag = field.field("/tags").key(tag);
    let is_on = |value: String| !value.is_empty() && value != "false";
    if tag.is_absent() {
        Truth::Is(false)
    } else {
        Truth::read(&tag, tag.coerced_text().map(is_on))
    }
}

/// The fix that adds such a tag.
pub(super) fn offer_switch(title: &str, field: &Field, tag: &str) -> Option<Fix> {
    put(title, &field.field("/tags").key(tag), "true")
}

/// The entries of a map that pass a test of their key and their value as written. Environments
/// are long, and this makes a field only of the few that matter.
pub(super) fn entries_where<'a>(map: &Field<'a>, test: fn(&str, &Value) -> bool) -> Vec<Field<'a>> {
    if map.value().and_then(Value::as_map).is_some() {
        map.children_where(&test)
    } else {
        Vec::new()
    }
}

/// The variables whose value is a `cpln://` reference, or may turn out to be one.
pub(super) fn env_references<'a>(env: &Field<'a>) -> Vec<Field<'a>> {
    entries_where(env, |_, value| match value.as_str() {
        Some(text) => text.starts_with("cpln://") || text.starts_with("${"),
        None => value.as_map().is_some(),
    })
}
