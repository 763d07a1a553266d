//! How many replicas a workload runs, and why.

use stackform_model::{program::Field, words};

use crate::{
    link::{self, GVC},
    workload::{Metric, Options, Type},
};

pub(super) fn replicas(workload: &Field) -> Option<String> {
    let options = Options::new(workload.key("options"));
    if options.block.is_absent() {
        return Some("Nothing is set, so Control Plane's own defaults apply.".to_owned());
    }
    if options.block.key("suspend").bool() == Some(true) {
        return Some("Suspended: no replica runs.".to_owned());
    }
    let count = |key| usize::try_from(options.scaling.key(key).effective_int()?).ok();
    let (least, most) = (count("minScale")?, count("maxScale")?);
    let locations =
        link::linked(&workload.key("gvc"), GVC).and_then(|gvc| gvc.key("locations").count());
    let place = match locations {
        Some(1) => String::new(),
        Some(count @ 2..) => format!(" in each of {count} locations"),
        _ => " in each location".to_owned(),
    };
    let fixed = words::count(least, "replica");
    if least >= most {
        return (least == most).then(|| format!("Always {fixed}{place}."));
    }
    let target = options.scaling.key("target").effective_int();
    let kind = Type::of(workload)?;
    let reason = match options.metric() {
        Some(metric) if !kind.takes(metric) => return None,
        Some(Metric::Disabled) if kind == Type::Vm => {
            return Some(format!("Always {fixed}{place}."));
        }
        Some(Metric::Disabled) => {
            return Some(format!("Always {fixed}{place}. Choose a metric to scale up to {most}."));
        }
        Some(Metric::Keda) => "as its KEDA triggers ask".to_owned(),
        Some(Metric::Latency) => format!("to keep response time near {} ms", target?),
        Some(metric) if metric.is_percentage() => {
            format!("to keep {} near {}%", metric.noun(), target?)
        }
        Some(metric) => format!("at about {} {} for each", target?, metric.noun()),
        None if options.has_multis() => "as the busiest of its metrics asks".to_owned(),
        None => return None,
    };
    Some(format!("From {least} to {}{place}, {reason}.", words::count(most, "replica")))
}
