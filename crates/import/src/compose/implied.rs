//! A service starts after one whose volumes or namespaces it uses, as in compose-go's `Normalize`.
//! `links` and `network_mode` imply the same, and their readers see to that.

use std::sync::Arc;

use stackform_yaml::IndexSet;

use super::{
    field::{Field, Shape},
    text::Text,
};

pub(super) fn add_implied_dependencies(project: &mut Field) {
    let services = project.section_mut("services");
    let names: IndexSet<Arc<str>> = services.iter().map(|(name, _)| name.clone()).collect();
    for (_, service) in services {
        let written = service.get("depends_on").map(Field::entries).unwrap_or_default();
        let mut listed: IndexSet<Arc<str>> = written.iter().map(|(name, _)| name.clone()).collect();
        let mut implied = Vec::new();
        for (name, field) in used_services(service) {
            if let Some(name) = names.get(name.as_str())
                && listed.insert(name.clone())
            {
                implied.push((name.clone(), Field::new(field.at.clone(), Shape::Null)));
            }
        }
        if !implied.is_empty() {
            let mut entries = service.entries_of("depends_on").to_vec();
            entries.extend(implied);
            service.set_entries("depends_on", entries);
        }
    }
}

fn used_services(service: &Field) -> Vec<(String, &Field)> {
    let mut used = Vec::new();
    for item in service.items_of("volumes_from") {
        let Some(written) = item.text().map(Text::blanked) else { continue };
        let name = written.split_once(':').map_or(written.as_str(), |(name, _)| name);
        used.push((name.to_owned(), item));
    }
    for field in ["ipc", "pid"].into_iter().filter_map(|key| service.get(key)) {
        let Some(written) = field.text().map(Text::blanked) else { continue };
        if let Some(name) = written.strip_prefix("service:") {
            used.push((name.to_owned(), field));
        }
    }
    used
}
