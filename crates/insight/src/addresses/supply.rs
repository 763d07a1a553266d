//! Whether the addresses suffice. The sums are those of the Google Distributed Cloud for VMware
//! manual: "Manage node IP addresses" and "Scalability".

use super::{
    Holder, Inventory, Purpose, Service,
    overlaps::Clash,
    runs::{self, Run},
};
use crate::{
    clusters::Cluster,
    figure::{Figure, Unit, counted, number},
    finding::{Finding, Reason, Reasons, Status},
};

/// Each node takes a /24 of the pod range.
const POD_BLOCK: u64 = 256;

/// An amount, and the fields behind it.
#[derive(Clone)]
struct Tally(Figure, Reasons);

impl Tally {
    fn plus(&self, other: &Self) -> Self {
        Self(self.0 + other.0, self.1.clone().and(&other.1))
    }
}

pub(super) fn findings(
    inventory: &Inventory,
    clashes: &[Clash],
    cluster: &Cluster,
    services: &[&Service],
) -> Vec<Finding> {
    let usable = |purpose| usable(inventory, clashes, purpose);
    let (workers, control) = (workers(cluster), control_plane(inventory, cluster));
    let spare = Tally(Figure::exactly(inventory.upgrade_spare as f64), Reasons::default());
    let upgrading = workers.plus(&spare);
    let mut found = Vec::new();
    for (title, need, purpose) in [
        ("Nodes at full scale", &workers, "one for each node"),
        ("Nodes during an upgrade", &upgrading, "with one for the temporary node"),
    ] {
        let have = match &inventory.dhcp {
            Some(because) => Tally(Figure::UNKNOWN, because.clone()),
            None => usable(Purpose::Nodes),
        };
        found.push(compare(title, "address", purpose, need, &have));
    }
    if control.0 != Figure::ZERO {
        let have = usable(Purpose::ControlPlane);
        found.push(compare(
            "Control plane",
            "address",
            "one for each of its nodes",
            &control,
            &have,
        ));
    }
    let blocks = held(inventory, Purpose::Pods, POD_BLOCK);
    let purpose = "a /24 for each node at full scale, during an upgrade";
    found.push(compare("Pod range", "block", purpose, &upgrading.plus(&control), &blocks));

    let internal = listed(services, |service| Some(service.has_cluster_address));
    if internal.0 != Figure::ZERO {
        let have = held(inventory, Purpose::Services, 1);
        found.push(compare(
            "Service range",
            "address",
            "for this design's Services",
            &internal,
            &have,
        ));
    }
    found.extend(balancer(inventory, services));
    found
}

fn compare(title: &str, noun: &str, purpose: &str, need: &Tally, have: &Tally) -> Finding {
    let status = Status::of(need.0, have.0);
    let gap = number((have.0.value - need.0.value).abs());
    let needs = match need.0.exact() {
        Some(count) => counted(count, noun),
        None if need.0.value == 0.0 => "an unknown number".to_owned(),
        None => format!("at least {}", counted(need.0.value, noun)),
    };
    let verdict = match status {
        Status::Good if gap == "0" => "Just enough".to_owned(),
        Status::Good => format!("{gap} to spare"),
        Status::Bad => format!("{gap} too few"),
        _ => "Unknown".to_owned(),
    };
    let has = match have.0 {
        Figure::UNKNOWN => "The design does not say how many there are".to_owned(),
        known => format!("It has {}", known.text(Unit::Count)),
    };
    let text = format!("{verdict}. It needs {needs}, {purpose}. {has}.");
    Finding::new(status, title, text, need.1.clone().and(&have.1)).comparing(need.0, have.0)
}

fn workers(cluster: &Cluster) -> Tally {
    if cluster.pools.is_empty() {
        let text = "Node pools: the design has none for this cluster".to_owned();
        return Tally(Figure::UNKNOWN, Reasons(vec![Reason::unknown(cluster.path.clone(), text)]));
    }
    let rows = cluster.pools.iter().map(|pool| &pool.row);
    rows.fold(Tally(Figure::ZERO, Reasons::default()), |all, row| {
        all.plus(&Tally(row.count.most, row.ceiling.of(&row.name)))
    })
}

fn control_plane(inventory: &Inventory, cluster: &Cluster) -> Tally {
    let (is_own, because) = inventory.own_control_plane.clone();
    let own = Tally(is_own.map(f64::from).into(), because);
    let Some(row) = cluster.control_plane.as_ref().filter(|_| is_own != Some(false)) else {
        return own;
    };
    Tally(own.0 * row.count.most, own.1.and(&row.ceiling))
}

fn reason(holder: &Holder, text: String, is_unknown: bool) -> Reason {
    Reason { is_unknown, ..Reason::new(holder.path.clone(), format!("{}: {text}", holder.title)) }
}

fn held(inventory: &Inventory, purpose: Purpose, per: u64) -> Tally {
    let own = inventory.holders.iter().find(|holder| holder.purpose == purpose);
    own.map_or(Tally(Figure::UNKNOWN, Reasons::default()), |holder| {
        let entry = holder.entry();
        Tally(
            holder.figure(entry.count / per),
            Reasons(vec![reason(holder, entry.addresses, !holder.is_whole)]),
        )
    })
}

/// The different addresses for a purpose, less those that stray or that have another use.
fn usable(inventory: &Inventory, clashes: &[Clash], purpose: Purpose) -> Tally {
    let is_ours =
        |position: usize| inventory.holders.get(position).is_some_and(|one| one.purpose == purpose);
    let ours = || inventory.holders.iter().filter(|holder| holder.purpose == purpose);
    let is_lost = |clash: &&Clash| is_ours(clash.holders.0) != clash.holders.1.is_some_and(is_ours);
    let lost = runs::size(&runs::merged(
        clashes.iter().filter(is_lost).flat_map(|clash| clash.runs.clone()),
    ));
    let count = runs::size(&runs::merged(ours().flat_map(Holder::runs)));
    let mut because = Reasons::default();
    for holder in ours() {
        let own = counted(runs::size(&holder.runs()) as f64, "address");
        let rest = if holder.is_whole { "" } else { ", and some unknown" };
        because.add(reason(holder, format!("{own}{rest}"), !holder.is_whole));
    }
    if let Some(holder) = ours().next().filter(|_| lost > 0) {
        because.add(reason(holder, format!("{lost} in conflict, and not counted"), false));
    }
    let is_exact = ours().all(|holder| holder.is_whole);
    Tally(Figure { value: count.saturating_sub(lost) as f64, is_exact }, because)
}

fn listed(services: &[&Service], counts: fn(&Service) -> Option<bool>) -> Tally {
    let mut tally = Tally(Figure::ZERO, Reasons::default());
    for service in services.iter().filter(|service| counts(service) != Some(false)) {
        let is_unknown = counts(service).is_none();
        let text = format!(
            "Service {}{}",
            service.name,
            if is_unknown { ": its type is known only at deploy time" } else { "" }
        );
        tally.0 = tally.0 + counts(service).map(f64::from).into();
        tally.1.0.push(Reason { is_unknown, ..Reason::new(service.path.clone(), text) });
    }
    tally
}

/// How many addresses of some runs end in .0 or .255.
fn ends(own: &[Run]) -> u64 {
    own.iter()
        .map(|(first, end)| end.div_ceil(256) - first.div_ceil(256) + end / 256 - first / 256)
        .sum()
}

/// MetalLB gives each LoadBalancer Service an address, and the ingress has its own.
fn balancer(inventory: &Inventory, services: &[&Service]) -> Option<Finding> {
    let (mut plain, mut all, mut because) =
        ([Vec::new(), Vec::new()], Figure::ZERO, Reasons::default());
    let mut skipped = [0, 0];
    for holder in &inventory.holders {
        let Purpose::Pool { is_automatic, avoids_ends } = holder.purpose else { continue };
        let own = holder.runs();
        let avoided = if avoids_ends { ends(&own) } else { 0 };
        let manner = if is_automatic { "" } else { ", given only when asked for" };
        let count = counted((runs::size(&own) - avoided) as f64, "address");
        because.add(reason(holder, format!("{count}{manner}"), !holder.is_whole));
        all.is_exact &= holder.is_whole;
        for (set, skip) in plain.iter_mut().zip(&mut skipped).take(if is_automatic { 2 } else { 1 })
        {
            set.extend(&own);
            *skip += avoided;
        }
    }
    if because.0.is_empty() {
        return None;
    }
    let [every, automatic] = plain.map(|set| runs::merged(set.into_iter()));
    let size =
        |set: &[Run], skip| Figure { value: runs::size(set).saturating_sub(skip) as f64, ..all };
    let ingress = inventory.holders.iter().find(|holder| holder.purpose == Purpose::IngressVip);
    let ingress_in = |set: &[Run]| {
        let Some(vip) = ingress else { return Tally(Figure::ZERO, Reasons::default()) };
        let is_inside =
            vip.runs().iter().all(|own| set.iter().any(|run| run.0 <= own.0 && own.1 <= run.1));
        let because = Reasons(vec![reason(vip, vip.entry().addresses, !vip.is_whole)]);
        Tally(Figure::exactly(is_inside.into()), because)
    };
    let title = "Load balancer pools";
    if let Some(vip) = ingress.filter(|_| all.is_exact && ingress_in(&every).0 == Figure::ZERO) {
        let text = format!("The ingress address, {}, is in no pool.", vip.entry().addresses);
        return Some(Finding::new(Status::Bad, title, text, ingress_in(&every).1.and(&because)));
    }
    let unparticular =
        listed(services, |one| one.is_balanced.value().map(|is| *is && !one.is_particular));
    let have = Tally(size(&automatic, skipped[1]), because.clone());
    let purpose = "of the pools that are assigned automatically";
    let of_automatic =
        compare(title, "address", purpose, &ingress_in(&automatic).plus(&unparticular), &have);
    let need = ingress_in(&every).plus(&listed(services, |one| one.is_balanced.value().copied()));
    let purpose = "for the ingress and this design's LoadBalancer Services";
    let of_all =
        compare(title, "address", purpose, &need, &Tally(size(&every, skipped[0]), because));
    Some(if of_automatic.status < of_all.status { of_automatic } else { of_all })
}
