//! Manifests as Pulumi resources, as someone would enter them. It shares no table with the export,
//! so that a round trip tests that.

use serde_json::{Map, Value, json};

/// A program with one resource for each manifest. `gvc` is for those that name none.
pub(super) fn program(manifests: &[Value], gvc: &str) -> String {
    let resources = manifests
        .iter()
        .enumerate()
        .map(|(index, manifest)| (format!("r{index:03}"), resource(manifest, gvc)));
    serde_json::to_string_pretty(&json!({"resources": resources.collect::<Map<_, _>>()})).unwrap()
}

fn resource(manifest: &Value, gvc: &str) -> Value {
    let mut inputs: Map<_, _> =
        serde_json::from_str(&manifest.to_string().replace("${", "$${")).unwrap();
    let kind = inputs.remove("kind").unwrap();
    inputs.remove("origin");
    let (tags, data) = (inputs.remove("tags"), inputs.remove("data"));
    if let Some(Value::Object(spec)) = inputs.remove("spec") {
        inputs.extend(spec);
    }
    let Value::Object(mut inputs) = renamed("", Value::Object(inputs)) else { unreachable!() };
    inputs.extend(tags.map(|tags| ("tags".to_owned(), tags)));
    let token = match kind.as_str().unwrap() {
        "workload" => workload(&mut inputs),
        "gvc" => {
            let placement = inputs.remove("staticPlacement").unwrap_or_default();
            inputs.extend(
                placement.get("locationLinks").map(|links| ("locations".to_owned(), names(links))),
            );
            "Gvc"
        }
        "policy" => {
            inputs.entry("targetLinks").and_modify(|links| *links = names(links));
            "Policy"
        }
        "secret" => {
            let kind = inputs.remove("type").unwrap();
            inputs.insert(kind.as_str().unwrap().to_owned(), data.unwrap());
            "Secret"
        }
        "identity" => "Identity",
        "volumeset" => "VolumeSet",
        other => panic!("no conversion for the kind {other}"),
    };
    if matches!(token, "Workload" | "Identity" | "VolumeSet") {
        inputs.entry("gvc").or_insert(gvc.into());
    }
    json!({"type": format!("cpln:{token}"), "properties": inputs})
}

fn name(link: &Value) -> Value {
    link.as_str().unwrap().rsplit('/').next().into()
}

fn names(links: &Value) -> Value {
    links.as_array().unwrap().iter().map(name).collect()
}

fn renamed(parent: &str, value: Value) -> Value {
    let entries = match value {
        Value::Object(entries) => entries,
        Value::Array(items) => {
            return items.into_iter().map(|item| renamed(parent, item)).collect();
        }
        scalar => return scalar,
    };
    let entry = |(key, value): (String, Value)| {
        let value = renamed(&key, value);
        let pair =
            |item: &Value| (item["name"].as_str().unwrap().to_owned(), item["value"].clone());
        match key.as_str() {
            "env" | "httpHeaders" => (key, value.as_array().unwrap().iter().map(pair).collect()),
            "location" => (key, name(&value)),
            "job" => ("jobs".to_owned(), json!([value])),
            "rolloutOptions" => (key, json!([value])),
            "command" if parent == "exec" => ("commands".to_owned(), value),
            "defaultOptions" => ("options".to_owned(), value),
            "firewallConfig" => ("firewallSpec".to_owned(), value),
            "filesystemGroupId" => ("fileSystemGroupId".to_owned(), value),
            "aws" => ("awsAccessPolicy".to_owned(), value),
            "outboundAllowHostname" | "outboundAllowPort" | "inboundAllowWorkload" => {
                (key + "s", value)
            }
            _ => (key.replace("CIDR", "Cidrs").replace("AI", "Ai"), value),
        }
    };
    entries.into_iter().map(entry).collect()
}

/// Writes what the API would have chosen where the provider chooses otherwise.
fn workload(inputs: &mut Map<String, Value>) -> &'static str {
    let kind = inputs.entry("type").or_insert("serverless".into()).clone();
    if let Some(options) = inputs.get_mut("options") {
        let is_fixed = kind == "stateful" || options["autoscaling"]["metric"] == "cpu";
        let is_on = options["capacityAi"].as_bool().unwrap_or(!is_fixed);
        options["capacityAi"] = is_on.into();
        if options["autoscaling"]["metric"].is_null() {
            let standard = if is_on { "disabled" } else { "cpu" };
            options["autoscaling"]["metric"] =
                if kind == "standard" { standard } else { "concurrency" }.into();
        }
    }
    "Workload"
}
