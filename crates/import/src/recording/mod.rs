//! A program in any language, from what Pulumi recorded of it: the output of `pulumi preview --json`
//! or of `pulumi stack export`.

mod inputs;
mod read;
mod references;
mod resources;

use stackform_model::{
    Catalog,
    recording::{Origin, Provenance, Step},
    words,
};
use stackform_yaml::{Document, IndexMap, IndexSet, Value};

use self::read::Resource;
use super::{Builder, Platforms, Reader, Refusal, Request, Source, credentials, merge};

pub struct Recording {
    file: String,
    /// A plan, and no state.
    is_plan: bool,
    /// By URN, so that one program gives one design however Pulumi ordered its steps.
    resources: Vec<Resource>,
    /// The URNs that a plan deletes.
    deleted: IndexSet<String>,
    /// What it does to those that it keeps, by URN.
    steps: IndexMap<String, Step>,
    /// The settings of the default providers, by config key.
    settings: Vec<(String, Value)>,
    /// How many unchanged resources a plan does not list.
    left_out: usize,
    /// The program stopped, or an update did, so it may have had more to say.
    is_cut_short: bool,
}

/// What the design is wanted for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// Each value as it is recorded. The text may hold a secret that the program did not mark.
    Judging,
    /// The same, with such secrets taken out.
    Showing,
    /// As someone would write it: with references, and without what providers fill in.
    Writing,
}

/// A recording as Pulumi YAML.
pub struct Transcript {
    pub text: String,
    pub provenance: Provenance,
    /// A plan's steps, by the key of each resource.
    pub planned: Vec<(String, Step)>,
}

impl Recording {
    pub fn read(file: &str, text: &str) -> Result<Self, Refusal> {
        read::recording(file, text).map_err(|cause| Refusal::in_file(file, cause))
    }

    /// The types of its resources.
    pub fn tokens(&self) -> impl Iterator<Item = &str> {
        self.resources.iter().map(|resource| resource.token.as_str())
    }

    pub fn is_plan(&self) -> bool {
        self.is_plan
    }

    /// The stack that it is of.
    pub fn stack(&self) -> Option<&str> {
        self.resources.first()?.urn_part(0).strip_prefix("urn:pulumi:")
    }

    /// Why it may not hold every resource.
    pub fn gap(&self) -> Option<String> {
        if self.is_cut_short {
            let what = if self.is_plan { "preview failed" } else { "last update was interrupted" };
            return Some(format!("The {what}, so resources may be missing."));
        }
        (self.left_out > 0).then(|| {
            format!(
                "This preview leaves out {}. To see all, run pulumi preview with --show-sames.",
                words::count(self.left_out, "unchanged resource")
            )
        })
    }

    /// Takes what a plan leaves out from the state that it was made against.
    pub fn complete_from(&mut self, earlier: &Self) {
        if self.left_out == 0 || earlier.gap().is_some() {
            return;
        }
        let listed: IndexSet<_> = self.resources.iter().map(|one| one.urn.clone()).collect();
        let is_left_out =
            |one: &&Resource| !listed.contains(&one.urn) && !self.deleted.contains(&one.urn);
        self.resources.extend(earlier.resources.iter().filter(is_left_out).cloned());
        self.resources.sort_by_cached_key(|one| one.urn.clone());
        self.left_out = 0;
    }

    pub fn transcript(
        &self,
        purpose: Purpose,
        catalog: &Catalog,
        platforms: Platforms,
    ) -> Result<Transcript, Refusal> {
        let (request, mut progress) = (Request::default(), |_| {});
        let mut builder = Builder::new(&request, catalog, &self.file, &mut progress)?;
        let written =
            resources::write(self, purpose, platforms, &mut Reader::default(), &mut builder)?;
        let mut notes = Vec::from_iter(self.gap());
        if purpose == Purpose::Showing {
            let places = credentials::conceal(&mut builder).into_iter();
            let owners =
                places.filter_map(|(path, _)| Some(path.segments().get(1)?.as_key()?.to_owned()));
            let mut owners: Vec<_> = owners.collect();
            owners.dedup();
            owners.truncate(10);
            notes.extend((!owners.is_empty()).then(|| {
                format!(
                    "The program gives a secret in plain text to {}. It is hidden here. Mark it as a secret in the program.",
                    words::join_and(owners)
                )
            }));
        }
        let name = builder.project_name();
        let text =
            merge::program(&name, [("config", builder.config), ("resources", builder.resources)]);
        Document::parse(&text).map_err(|error| Refusal::too_big(&error.message))?;
        let planned =
            written.iter().filter_map(|(key, urn, _)| Some((key.clone(), *self.steps.get(*urn)?)));
        let planned = planned.collect();
        let origins = written.into_iter().map(|(key, _, origin)| (key, origin)).collect();
        let (file, stack) = (self.file.clone(), self.stack().map(str::to_owned));
        Ok(Transcript { text, provenance: Provenance { file, stack, origins, notes }, planned })
    }
}

pub(super) fn import(
    source: &Source,
    request: &Request,
    platforms: Platforms,
    reader: &mut Reader,
    builder: &mut Builder,
) -> Result<(), Refusal> {
    if request.to.is_some() {
        return Err(Refusal::general(
            "A plan or a state is imported as it is, to no other platform.",
        ));
    }
    let recording = Recording::read(&source.name, &source.text)?;
    if let Some(gap) = recording.gap() {
        reader.place(&source.name, &Default::default(), 1).drop_with_warning(gap);
    }
    resources::write(&recording, Purpose::Writing, platforms, reader, builder).map(drop)
}
