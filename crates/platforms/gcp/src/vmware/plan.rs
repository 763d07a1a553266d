//! Every address that a cluster names, by what it is for.

use stackform_insight::{
    addresses::{Holder, Inventory, Purpose, runs},
    finding::Reasons,
};
use stackform_model::{
    network::{self, Cidr},
    program::Field,
};

use super::addresses::{CONTROL_PLANE_BLOCK, STATIC_BLOCKS, any_range};
use crate::VMWARE_CLUSTER;

pub(crate) fn inventory(cluster: &Field) -> Option<Inventory> {
    if !cluster.owner().is(VMWARE_CLUSTER) {
        return None;
    }
    let network = cluster.key("networkConfig");
    let mut found = Inventory {
        upgrade_spare: super::capacity::SPARE,
        holders: Vec::new(),
        unread: Reasons::default(),
        dhcp: dhcp(&network),
        own_control_plane: own_control_plane(cluster),
    };
    add_list(&mut found, "Pods", Purpose::Pods, &network.key("podAddressCidrBlocks"), "");
    add_list(
        &mut found,
        "Services",
        Purpose::Services,
        &network.key("serviceAddressCidrBlocks"),
        "",
    );
    add_blocks(cluster, &mut found);

    let vips = cluster.field("loadBalancer.vipConfig");
    add_single(
        &mut found,
        "Control plane VIP",
        Purpose::ControlPlaneVip,
        &vips.key("controlPlaneVip"),
    );
    if cluster.key("disableBundledIngress").bool() != Some(true) {
        add_single(&mut found, "Ingress VIP", Purpose::IngressVip, &vips.key("ingressVip"));
    }
    let pools = cluster.field("loadBalancer.metalLbConfig.addressPools");
    for pool in pools.children().into_iter().chain(pools.is_unknown().then(|| pools.item(0))) {
        let is_on = |key| pool.key(key).bool() == Some(true);
        let purpose = Purpose::Pool {
            is_automatic: !is_on("manualAssign"),
            avoids_ends: is_on("avoidBuggyIps"),
        };
        let title = format!("Pool {}", pool.key("pool").coerced_text().unwrap_or_default());
        add_list(&mut found, title.trim_end(), purpose, &pool.key("addresses"), "");
    }

    let hosts = network.key("hostConfig");
    for (title, field) in [
        ("DNS servers", hosts.key("dnsServers")),
        ("NTP servers", hosts.key("ntpServers")),
        ("vCenter", cluster.field("vcenter.address")),
    ] {
        // A server may be given by name, which is no address to draw.
        let mut servers = [field.children(), vec![field.clone()]].concat();
        servers.retain(|server| server.text().and_then(any_range).is_some());
        if !servers.is_empty() {
            add(&mut found, title, Purpose::Server, &field, &servers);
        }
    }
    Some(found)
}

fn dhcp(network: &Field) -> Option<Reasons> {
    let mut because = Reasons::default();
    match network.key("dhcpIpConfig") {
        dhcp if dhcp.is_set() => {
            because.unknown(&dhcp, "DHCP: its server's range is not in the design".into())
        }
        _ => because.unreadable("Static addresses", &network.key("staticIpConfig")),
    }
    network.field("staticIpConfig.ipBlocks").value().is_none().then_some(because)
}

fn own_control_plane(cluster: &Field) -> (Option<bool>, Reasons) {
    let (switch, mut because) = (cluster.key("enableControlPlaneV2"), Reasons::default());
    let is_on = switch.effective_bool();
    match is_on {
        Some(is_on) => {
            because.note(&switch, format!("Control plane V2: {}", if is_on { "on" } else { "off" }))
        }
        None => because.unreadable("Control plane V2", &switch),
    }
    (is_on, because)
}

fn add_blocks(cluster: &Field, found: &mut Inventory) {
    let (control, workers) = (cluster.each(CONTROL_PLANE_BLOCK), cluster.each(STATIC_BLOCKS));
    let mut known = Vec::new();
    for block in control.iter().chain(&workers) {
        let (gateway, own) = (block.key("gateway"), subnet(block));
        if let Some(run) = own.filter(|run| !known.iter().any(|(subnet, _)| *subnet == Some(*run)))
        {
            let mask = block.key("netmask");
            add(found, "Node subnet", Purpose::Subnet, &mask, &[]);
            found
                .holders
                .last_mut()
                .into_iter()
                .for_each(|one| one.pieces.push((run, mask.written_path())));
        }
        if known.iter().all(|(_, written)| *written != gateway.expression().cloned()) {
            add_single(found, "Gateway", Purpose::Gateway, &gateway);
        }
        known.push((own, gateway.expression().cloned()));
    }
    let number = |position: usize| {
        if workers.len() > 1 { format!(", block {}", position + 1) } else { String::new() }
    };
    let titled = workers
        .iter()
        .enumerate()
        .map(|(at, block)| (format!("Nodes{}", number(at)), Purpose::Nodes, block));
    let first = control
        .iter()
        .map(|block| ("Control plane nodes".to_owned(), Purpose::ControlPlane, block));
    for (title, purpose, block) in first.chain(titled) {
        add_list(found, &title, purpose, &block.key("ips"), "ip");
        found.holders.last_mut().into_iter().for_each(|one| one.subnet = subnet(block));
    }
}

fn subnet(block: &Field) -> Option<runs::Run> {
    let gateway = network::address(block.key("gateway").text()?)?;
    runs::of(Cidr::new(gateway, network::netmask_prefix(block.key("netmask").text()?)?)?.range())
}

fn add_single(inventory: &mut Inventory, title: &str, purpose: Purpose, field: &Field) {
    if !field.is_absent() {
        add(inventory, title, purpose, field, std::slice::from_ref(field));
    }
}

/// `within` is the path of the address in each item.
fn add_list(inventory: &mut Inventory, title: &str, purpose: Purpose, list: &Field, within: &str) {
    let fields = match list.count() {
        Some(_) => list.children().iter().map(|item| item.field(within)).collect(),
        None => vec![list.clone()],
    };
    add(inventory, title, purpose, list, &fields);
}

fn add(inventory: &mut Inventory, title: &str, purpose: Purpose, whole: &Field, fields: &[Field]) {
    let mut pieces = Vec::new();
    for field in fields {
        match field.text().and_then(any_range).and_then(runs::of) {
            Some(run) => pieces.push((run, field.written_path())),
            None => inventory.unread.unreadable(title, field),
        }
    }
    let (path, is_whole) = (whole.written_path(), pieces.len() == fields.len());
    inventory.holders.push(Holder {
        title: title.into(),
        purpose,
        path,
        pieces,
        is_whole,
        subnet: None,
    });
}
