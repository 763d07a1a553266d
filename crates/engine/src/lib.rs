//! The core's long jobs, with no DOM. The page runs them in a Worker, so the printers and importers
//! cost neither the first load nor a keystroke anything. Each group of jobs is fetched apart.

mod calls;
pub mod catalog;
mod folder;
pub mod generate;
pub mod headless;
pub mod import;
pub mod policy;
pub mod recordings;
pub mod schemas;

use stackform_core::{
    Catalog, Design, catalog::Digest, import::recording::Recording, platforms::Link,
    policy::Resolver,
};

pub use self::calls::Jobs;
use self::calls::Progress;

pub struct Engine {
    catalog: Catalog,
    design: Option<Design>,
    /// The schemas that were brought.
    digests: Vec<Digest>,
    /// A schema that has been read, and is not in use yet.
    schema: Option<Digest>,
    recording: Option<Recording>,
    import: import::Import,
    resolver: Resolver,
}

impl Default for Engine {
    fn default() -> Self {
        Self {
            catalog: Catalog::without_code(),
            design: None,
            digests: Vec::new(),
            schema: None,
            recording: None,
            import: import::Import::default(),
            resolver: Resolver::default(),
        }
    }
}

impl Engine {
    pub fn link(&mut self, links: &[Link]) {
        for link in links {
            link(&mut self.catalog);
            self.design = None;
        }
    }
}
