//! A project's other files as texts: `Companions` in embed/types.ts.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};
use stackform_core::{Catalog, Companions, Stack, recording::Provenance, words};
use stackform_yaml::Document;

#[derive(Clone, Default, Deserialize, PartialEq, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct CompanionTexts {
    pub stacks: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub project_file: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub recording: Option<Arc<Provenance>>,
}

impl From<&Companions> for CompanionTexts {
    fn from(Companions { project_file, stacks, recording }: &Companions) -> Self {
        let mut texts = Self {
            stacks: BTreeMap::new(),
            project_file: project_file.as_ref().map(|file| file.text().to_owned()),
            recording: recording.clone(),
        };
        for stack in stacks {
            texts.stacks.insert(stack.name().to_owned(), stack.text().to_owned());
        }
        texts
    }
}

impl CompanionTexts {
    /// A stack's file that does not parse is one of the project's problems, and no reason to refuse.
    pub fn read(&self, catalog: &Catalog) -> Result<Companions, String> {
        // A name becomes part of a path.
        let is_unsafe = |name: &&String| name.is_empty() || name.contains(['/', '\\', '\0']);
        if let Some(name) = self.stacks.keys().find(is_unsafe) {
            return Err(format!("No stack can be named {}.", words::quoted(name)));
        }
        let project_file = self.project_file.as_deref().map(Document::parse_first).transpose();
        let project_file = project_file.map_err(|error| {
            format!(
                "Pulumi.yaml cannot be read. {}",
                stackform_core::Refusal::of_syntax(&error, catalog)
            )
        })?;
        let stacks =
            self.stacks.iter().map(|(name, text)| Arc::new(Stack::read(name, text, catalog)));
        Ok(Companions { project_file, stacks: stacks.collect(), recording: self.recording.clone() })
    }
}
