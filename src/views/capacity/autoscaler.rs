//! An autoscaler's replicas for a load that the user sets.

use std::fmt::Write as _;

use stackform_core::insight::{
    capacity::{Autoscaler, Curve},
    figure::{number, round_step},
};
use stackform_ui::{html, prelude::*};

use crate::views::{
    dials::{self, Dial},
    findings::{self, by_position},
    lanes, parts,
};

/// Of the plot, and the room above it for the top label.
const HEIGHT: f64 = 150.0;
const HEADROOM: f64 = 18.0;

/// What the user supposes of the chosen autoscaler.
#[derive(Clone, Default, PartialEq)]
struct Supposed {
    /// By the metric's position. The others follow the design.
    loads: Vec<(usize, f64)>,
    running: Option<f64>,
    /// The metric of the curve: the one last moved.
    shown: usize,
}

pub(super) fn draw(all: Memo<Vec<Autoscaler>>) -> AnyView {
    let (position, choose) = dials::choice(Signal::derive(move || {
        all.read().iter().map(|one| one.path.clone()).collect()
    }));
    let supposed = RwSignal::new(Supposed::default());
    let choose = Callback::new(move |position| {
        supposed.set(Supposed::default());
        choose.run(position);
    });
    let scaler = Memo::new(move |_| all.read().get(position.get()).cloned());
    let names = Signal::derive(move || all.read().iter().map(|one| one.name.clone()).collect());
    let running = Memo::new(move |_| {
        let least = || scaler.read().as_ref().map_or(1.0, |one| one.replicas.least.value.max(1.0));
        supposed.read().running.unwrap_or_else(least)
    });
    let loads = Memo::new(move |_| {
        scaler.read().as_ref().map(|one| loads(one, &supposed.read())).unwrap_or_default()
    });
    let found = Memo::new(move |_| {
        Vec::from_iter(
            scaler.read().as_ref().map(|one| one.under(&loads.read(), running.get()).finding),
        )
    });
    let outcome =
        Memo::new(move |_| found.read().first().map(|one| one.title.clone()).unwrap_or_default());
    let shown = Memo::new(move |_| {
        let (scaler, wanted) = (scaler.read(), supposed.read().shown);
        let settable = scaler
            .iter()
            .flat_map(|one| one.metrics.iter().enumerate())
            .filter(|(_, one)| one.on_target(1.0).is_some());
        settable.map(|(position, _)| position).min_by_key(|position| *position != wanted)
    });
    let curve = Memo::new(move |_| {
        scaler.read().as_ref()?.curve(shown.get()?, &loads.read(), running.get())
    });
    let metric = move |position: usize| scaler.read().as_ref()?.metrics.get(position).cloned();
    let load = move |position: usize| loads.read().get(position).copied().unwrap_or_default();

    let load_dial = move |position| {
        let end = Signal::derive(move || {
            scaler.get().zip(metric(position)).map_or(1.0, |(one, own)| one.axis(&own))
        });
        let dial = dials::dial(Dial {
            label: Signal::derive(move || metric(position).map(|one| one.name).unwrap_or_default()),
            unit: Signal::derive(move || metric(position).map(|one| one.unit).unwrap_or_default()),
            value: Signal::derive(move || load(position)),
            end,
            step: Signal::derive(move || round_step(end.get() / 200.0)),
            outcome: outcome.into(),
            set: Callback::new(move |amount| {
                supposed.update(|supposed| {
                    supposed.loads.retain(|(own, _)| *own != position);
                    supposed.loads.push((position, amount));
                    supposed.shown = position;
                });
            }),
        });
        view! { <div hidden=move || metric(position).and_then(|one| one.on_target(1.0)).is_none()>{dial}</div> }
    };
    let running_dial = dials::dial(Dial {
        label: "Running now".into(),
        unit: "replicas".into(),
        value: running.into(),
        end: Signal::derive(move || {
            scaler.read().as_ref().map_or(1.0, |one| one.replicas.most.value)
        }),
        step: Signal::stored(1.0),
        outcome: outcome.into(),
        set: Callback::new(move |count: f64| supposed.write().running = Some(count.round())),
    });

    let holder = NodeRef::<html::Div>::new();
    let (width, as_table) = (parts::width_of(holder), RwSignal::new(0));
    let picture = move || {
        let (curve, position) = curve.get().zip(shown.get())?;
        let axis = metric(position).map(|one| format!("{}, {}", one.name, one.unit))?;
        Some(match as_table.get() {
            0 => {
                let scaler = scaler.get()?;
                let now = (load(position), scaler.under(&loads.read(), running.get()).replicas?);
                plot(&curve, &scaler, now, axis, width.get().into())
            }
            _ => table(&curve, &axis),
        })
    };
    let metrics = Signal::derive(move || scaler.read().as_ref().map_or(0, |one| one.metrics.len()));
    let content = view! {
        {dials::chooser("Autoscaler", names, position, choose)}
        <div class="curve" node_ref=holder>
            {picture}
            {by_position(metrics, Box::new(load_dial))}
            <div hidden=move || curve.read().is_none() || !scaler.read().as_ref().is_some_and(Autoscaler::has_memory)>{running_dial}</div>
        </div>
        <p class="visually-hidden" role="status">{outcome}</p>
        {findings::list(found.into())}
    };
    parts::section(
        "Replicas under load".into(),
        parts::segments("Show as", &["Curve", "Table"], as_table),
        content.into_any(),
    )
}

/// At first, the first metric is halfway to the maximum, and the others ask for the minimum.
fn loads(scaler: &Autoscaler, supposed: &Supposed) -> Vec<f64> {
    let (least, most) = (scaler.replicas.least.value, scaler.replicas.most.value);
    let load = |(position, metric): (usize, &stackform_core::insight::capacity::Metric)| {
        let set = supposed.loads.iter().find(|(own, _)| *own == position).map(|(_, load)| *load);
        let replicas = if position == 0 { ((least + most) / 2.0).ceil() } else { least };
        set.or(metric.on_target(replicas)).unwrap_or_default()
    };
    scaler.metrics.iter().enumerate().map(load).collect()
}

fn plot(curve: &Curve, scaler: &Autoscaler, now: (f64, f64), axis: String, width: f64) -> AnyView {
    let (least, most) = (scaler.replicas.least.value, scaler.replicas.most.value.max(1.0));
    let x = |load: f64| (load / curve.end).min(1.0) * width;
    let y = |replicas: f64| HEADROOM + HEIGHT * (1.0 - replicas / most);
    let mut line =
        format!("M0 {:.1}", y(curve.steps.first().map_or(0.0, |(_, replicas)| *replicas)));
    for (load, replicas) in &curve.steps {
        _ = write!(line, "H{:.1}V{:.1}", x(*load), y(*replicas));
    }
    _ = write!(line, "H{width}");
    let bound = |name: &str, replicas: f64, at: f64, anchor: &'static str| {
        view! {
            <path class="bound" d=format!("M0 {:.1}H{width}", y(replicas)) />
            <text x=at y={y(replicas) - 5.0} text-anchor=anchor>{format!("{name} {}", number(replicas))}</text>
        }
    };
    let step = round_step(curve.end / 6.0);
    let loads = (0..6).map(|count| f64::from(count) * step).filter(|load| *load < curve.end);
    let ticks: Vec<_> = loads.map(|load| (load / curve.end, number(load))).collect();
    let rules = ticks
        .iter()
        .map(|(along, _)| format!("M{:.1} {HEADROOM}v{HEIGHT}", along * width))
        .collect::<String>();
    let label = format!("Replicas against {axis}: from {} to {}", number(least), number(most));
    view! {
        <svg class="plot" role="img" aria-label=label height={HEADROOM + HEIGHT + 1.0}>
            <path class="area" d=format!("{line}V{}H0z", y(0.0)) />
            <path class="rule" d=format!("{rules}M0 {}H{width}", y(0.0)) />
            {bound("Most replicas:", most, 0.0, "start")}
            {bound("Least:", least, width - 4.0, "end")}
            <path class="line" d=line />
            <path class="cursor" d=format!("M{:.1} {:.1}V{}", x(now.0), y(now.1), y(0.0)) />
            <circle cx=x(now.0) cy=y(now.1) r="5" />
        </svg>
        <div class="lane-axis">{lanes::ticks(&ticks, width)}</div>
        <p class="lanes-key">{axis}</p>
    }
}

fn table(curve: &Curve, axis: &str) -> AnyView {
    let ends = curve.steps.iter().skip(1).map(|(load, _)| format!("up to {}", number(*load)));
    let rows = curve.steps.iter().zip(ends.chain(["any more".to_owned()]));
    let rows =
        rows.map(|((_, replicas), load)| vec![load.into_any(), number(*replicas).into_any()]);
    parts::table("Replicas by load".into(), &[axis, "Replicas"], rows.collect())
}
