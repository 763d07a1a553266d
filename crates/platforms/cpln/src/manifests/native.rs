//! From the provider's inputs to the API's objects, as the provider itself maps them
//! (terraform-provider-cpln, internal/provider/resource_*.go and client/).

use std::sync::Arc;

use stackform_model::{catalog::Shape, json::Json, names::last_step};
use stackform_yaml::Value;

use crate::link::{self, DOMAIN, DOMAIN_ROUTE, GVC, IDENTITY, POLICY, SECRET};

/// Properties that the API spells otherwise. Each name means the same wherever it occurs.
pub(crate) const RENAMED: [(&str, &str); 35] = [
    ("allows", "allow"),
    ("awsAccessPolicy", "aws"),
    ("azureAccessPolicy", "azure"),
    ("capacityAi", "capacityAI"),
    ("capacityAiUpdateMinutes", "capacityAIUpdateMinutes"),
    ("commands", "command"),
    ("denies", "deny"),
    ("fileSystemGroupId", "filesystemGroupId"),
    ("firewallSpec", "firewallConfig"),
    ("fqdn", "FQDN"),
    ("gcpAccessPolicy", "gcp"),
    ("guestOs", "guestOS"),
    ("inboundAllowCidrs", "inboundAllowCIDR"),
    ("inboundAllowWorkloads", "inboundAllowWorkload"),
    ("inboundBlockedCidrs", "inboundBlockedCIDR"),
    ("inboundHeaderFilters", "inboundHeaderFilter"),
    ("ips", "IPs"),
    ("ipset", "ipSet"),
    ("jobs", "job"),
    ("locations", "locationLinks"),
    ("minGrowthRateGbPerHour", "minGrowthRateGBPerHour"),
    ("mirrors", "mirror"),
    ("multis", "multi"),
    ("ngsAccessPolicy", "ngs"),
    ("options", "defaultOptions"),
    ("outboundAllowCidrs", "outboundAllowCIDR"),
    ("outboundAllowHostnames", "outboundAllowHostname"),
    ("outboundAllowPorts", "outboundAllowPort"),
    ("outboundBlockedCidrs", "outboundBlockedCIDR"),
    ("pullSecrets", "pullSecretLinks"),
    ("resolverIp", "resolverIP"),
    ("retryOns", "retryOn"),
    ("statements", "Statement"),
    ("trustPolicies", "trustPolicy"),
    ("workingDirectory", "workingDir"),
];

/// An object's properties, in order.
#[derive(Default)]
struct Object(Vec<(Arc<str>, Value)>);

impl Object {
    fn of(value: &Value) -> Self {
        Self(value.as_map().map(|map| map.entries().to_vec()).unwrap_or_default())
    }

    fn get(&self, key: &str) -> Option<&Value> {
        self.0.iter().find(|(name, _)| **name == *key).map(|(_, value)| value)
    }

    fn take(&mut self, key: &str) -> Option<Value> {
        let position = self.0.iter().position(|(name, _)| **name == *key)?;
        Some(self.0.remove(position).1)
    }

    fn set(&mut self, key: &str, value: impl Into<Value>) {
        match self.0.iter_mut().find(|(name, _)| **name == *key) {
            Some((_, old)) => *old = value.into(),
            None => self.0.push((key.into(), value.into())),
        }
    }

    fn set_default(&mut self, key: &str, value: impl Into<Value>) {
        if self.get(key).is_none() {
            self.set(key, value);
        }
    }

    /// Moves some properties out, into an object of their own.
    fn extract(&mut self, keys: &[&str]) -> Self {
        Self(keys.iter().filter_map(|key| Some(((*key).into(), self.take(key)?))).collect())
    }

    fn nest(&mut self, key: &str, inner: Self) {
        if !inner.0.is_empty() {
            self.set(key, inner);
        }
    }

    fn append(&mut self, key: &str, item: Value) {
        let items = self.get(key).and_then(Value::as_list).unwrap_or_default();
        self.set(key, Value::list(items.iter().cloned().chain([item])));
    }
}

impl From<Object> for Value {
    fn from(object: Object) -> Self {
        Value::map(object.0)
    }
}

/// The manifest of a resource, given its inputs as plain values. For a route it is that route,
/// still with its domain and port.
pub(super) fn manifest(token: &str, shape: Shape, inputs: &Value) -> Result<Value, String> {
    let mut rest = Object::of(&convert("", shape, inputs)?);
    let mut manifest = Object(vec![("kind".into(), link::kind_of(token).into())]);
    match token {
        DOMAIN_ROUTE => return Ok(rest.into()),
        POLICY => policy(&mut rest),
        GVC => gvc(&mut rest),
        _ => {}
    }
    manifest.0.extend(rest.extract(&["name", "description", "tags", "gvc"]).0);
    match (token, &rest.0[..]) {
        (IDENTITY | POLICY | DOMAIN, _) => manifest.0.extend(rest.0),
        (SECRET, [(kind, data)]) => {
            manifest.set("type", stackform_model::casing::slug(kind));
            manifest.set("data", data.clone());
        }
        (SECRET, _) => return Err("A secret's manifest takes exactly one kind of value.".into()),
        _ => manifest.nest("spec", rest),
    }
    Ok(manifest.into())
}

/// Adds a route to a domain, if it is for that one.
pub(super) fn add_route(domain: &mut Value, route: &Value) -> bool {
    let number = |value: Option<&Value>| value.and_then(Value::as_f64).unwrap_or(443.0);
    let mut route = Object::of(route);
    let (link, port) = (route.take("domainLink"), number(route.take("domainPort").as_ref()));
    let name = link.as_ref().and_then(Value::as_str).map(last_step);
    let mut whole = Object::of(domain);
    let mut spec = whole.get("spec").map(Object::of).unwrap_or_default();
    let mut ports = spec.get("ports").and_then(Value::as_list).unwrap_or_default().to_vec();
    let found = ports.iter_mut().find(|one| number(one.get("number")) == port);
    let Some(found) = found.filter(|_| name == domain.get("name").and_then(Value::as_str)) else {
        return false;
    };
    let mut routed = Object::of(found);
    routed.append("routes", route.into());
    *found = routed.into();
    spec.set("ports", Value::list(ports));
    whole.set("spec", spec);
    *domain = whole.into();
    true
}

/// The value of the property `name`. The schema tells objects from maps, whose keys are the user's.
fn convert(name: &str, shape: Shape, value: &Value) -> Result<Value, String> {
    let map = match value {
        Value::Map(map) => map,
        Value::List(items) => {
            let items = items.iter().map(|item| convert(name, shape.element(), item));
            return Ok(Value::list(items.collect::<Result<Vec<_>, _>>()?));
        }
        Value::String(text) => return convert_text(name, text),
        other => return Ok(other.clone()),
    };
    if shape.object().is_none() {
        let entries = map.entries().iter().map(|(key, value)| (key.clone(), value.clone()));
        return Ok(match name {
            "env" | "httpHeaders" => Value::list(entries.map(|(name, value)| {
                Value::map([("name", Value::from(&*name)), ("value", value)])
            })),
            "customTags" => Value::map(entries.map(|(key, value)| {
                (key, Value::map([("literal", Value::map([("value", value)]))]))
            })),
            _ => value.clone(),
        });
    }
    let mut object = Object::default();
    for (key, value) in map.entries() {
        let inner = shape.property(key).map(|(_, shape)| shape).unwrap_or_default();
        let native =
            RENAMED.iter().find(|(own, _)| *own == &**key).map_or(&**key, |(_, native)| native);
        match (&**key, convert(key, inner, value)?) {
            // The provider sends nothing for an empty list of blocks.
            (
                "jobs" | "rolloutOptions" | "trustPolicies" | "multis" | "ports",
                Value::List(items),
            ) if items.is_empty() => {}
            ("jobs" | "rolloutOptions" | "trustPolicies", Value::List(items)) => match &items[..] {
                [only] => object.set(native, only.clone()),
                _ => return Err(format!("A manifest takes one item of {key}.")),
            },
            (_, converted) => object.set(native, converted),
        }
    }
    reshape(name, &mut object);
    Ok(object.into())
}

fn convert_text(name: &str, text: &str) -> Result<Value, String> {
    let linked = |kind: &str| {
        if text.starts_with('/') { text.into() } else { format!("//{kind}/{text}").into() }
    };
    Ok(match name {
        "location" | "locations" => linked("location"),
        "pullSecrets" => linked("secret"),
        "ipset" => linked("ipset"),
        "scopes" => Value::list(text.split(',').map(str::trim)),
        "envoy" | "extras" => {
            serde_json::from_str::<Json>(text)
                .map_err(|fault| format!("{name} must be JSON: {fault}."))?
                .0
        }
        _ => text.into(),
    })
}

/// What differs in more than a name, and the provider's defaults where the API's are others.
fn reshape(name: &str, object: &mut Object) {
    match name {
        "containers" => {
            if let Some(number) = object.take("port") {
                object
                    .append("ports", Value::map([("number", number), ("protocol", "http".into())]));
            }
            let kinds = [("gpuNvidia", "nvidia"), ("gpuCustom", "custom")];
            let gpu = kinds
                .into_iter()
                .filter_map(|(own, native)| Some((native.into(), object.take(own)?)));
            let gpu = Object(gpu.collect());
            object.nest("gpu", gpu);
        }
        "options" | "localOptions" => {
            object.set_default("capacityAI", true);
            let mut scaling = object.get("autoscaling").map(Object::of).unwrap_or_default();
            if scaling.get("multi").or(scaling.get("keda")).is_none() {
                scaling.set_default("metric", "concurrency");
            }
            object.set("autoscaling", scaling);
        }
        "locationOptions" => {
            if let Some(Value::String(location)) = object.take("name") {
                object
                    .0
                    .insert(0, ("locationLink".into(), format!("//location/{location}").into()));
            }
        }
        "trustPolicies" => {
            let version = object.take("version").unwrap_or_else(|| "2012-10-17".into());
            object.0.insert(0, ("Version".into(), version));
        }
        // A query has a spec too, but no ports.
        "spec" if object.get("ports").is_some() => object.set_default("dnsMode", "cname"),
        _ => {}
    }
}

fn gvc(gvc: &mut Object) {
    let placement = gvc.extract(&["locationLinks", "locationQuery", "locationOptions"]);
    gvc.nest("staticPlacement", placement);
    let (mut tracing, mut providers) = (Object::default(), Object::default());
    for provider in ["lightstep", "otel", "controlplane"] {
        let Some(mut settings) = gvc.take(&format!("{provider}Tracing")).as_ref().map(Object::of)
        else {
            continue;
        };
        tracing = settings.extract(&["sampling", "customTags"]);
        providers.set(provider, settings);
    }
    tracing.nest("provider", providers);
    gvc.nest("tracing", tracing);
}

fn policy(policy: &mut Object) {
    let gvc = policy.take("gvc");
    let kind = policy.get("targetKind").and_then(Value::as_str).unwrap_or_default();
    let collection = match gvc.as_ref().and_then(Value::as_str) {
        Some(gvc) if link::lives_in_gvc(kind) => format!("//gvc/{gvc}/{kind}"),
        _ => format!("//{kind}"),
    };
    let link = |target: &Value| match target.as_str() {
        Some(name) if !name.starts_with('/') => format!("{collection}/{name}").into(),
        _ => target.clone(),
    };
    if let Some(targets) = policy.get("targetLinks").and_then(Value::as_list) {
        policy.set("targetLinks", Value::list(targets.iter().map(link)));
    }
}
