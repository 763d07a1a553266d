//! What a rule needs of another resource, in a few values that are kept between edits.
//!
//! A rule that reads every workload would run again on each key in any of them. One that reads a
//! summary of each runs again only when a summary comes out different.

use std::{
    any::Any,
    fmt,
    sync::{Arc, Mutex},
};

use stackform_yaml::IndexMap;

use super::{Declaration, Field, Program, Read, Scope, scope::Sight};

/// Declare one as a `static`.
pub struct Summary<T> {
    /// Is given a resource's inputs. It may use other summaries, but none that leads back to it,
    /// and no policy.
    pub read: fn(&Field) -> T,
}

type Shared = Arc<dyn Any + Send + Sync>;

/// A `Summary` of any type, so that the code below is compiled once.
trait Reader: Sync {
    fn read(&self, inputs: &Field) -> Shared;
    fn is_same(&self, one: &Shared, other: &Shared) -> bool;
}

impl<T: PartialEq + Send + Sync + 'static> Reader for Summary<T> {
    fn read(&self, inputs: &Field) -> Shared {
        Arc::new((self.read)(inputs))
    }

    fn is_same(&self, one: &Shared, other: &Shared) -> bool {
        Arc::ptr_eq(one, other) || one.downcast_ref::<T>() == other.downcast_ref::<T>()
    }
}

#[derive(Debug)]
struct Kept {
    declaration: Arc<Declaration>,
    reads: Vec<Read>,
    value: Shared,
    basis: Arc<Basis>,
}

/// What a reader of the summary takes on as if it had read it itself.
#[derive(Debug, PartialEq)]
pub(super) struct Basis {
    pub config: Vec<Arc<str>>,
    pub met_default: bool,
    pub reads_config: bool,
    pub varies: bool,
    pub is_incomplete: bool,
}

/// By the summary's address and the resource's key.
type Table = Mutex<IndexMap<(usize, Arc<str>, Sight), Arc<Kept>>>;

#[derive(Debug, Default)]
pub(super) struct Summaries {
    own: Arc<Table>,
    /// Those of the program that this was made from. Each stands while its reads do.
    earlier: Option<Arc<Table>>,
}

impl Summaries {
    pub fn after(earlier: &Self) -> Self {
        Self { own: Arc::default(), earlier: Some(earlier.own.clone()) }
    }
}

/// A summary that was read, with a test of whether another program gives the same.
#[derive(Clone)]
pub struct SummaryRead {
    pub(super) holds_in: Arc<dyn Fn(&Program) -> bool + Send + Sync>,
    pub(super) basis: Arc<Basis>,
}

impl fmt::Debug for SummaryRead {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("SummaryRead")
    }
}

impl Scope<'_> {
    /// Of the resource with this key. `None` if the design has none.
    pub fn summary<T: PartialEq + Send + Sync + 'static>(
        &self,
        summary: &'static Summary<T>,
        key: &str,
    ) -> Option<Arc<T>> {
        self.summary_by(summary, key)?.downcast().ok()
    }

    fn summary_by(&self, reader: &'static dyn Reader, key: &str) -> Option<Shared> {
        let Some(declaration) = self.program.named(key).filter(|_| !self.is_unread(key)) else {
            self.named(key);
            return None;
        };
        let mut sight = self.sight();
        let hidden = sight.hidden.take();
        let mut kept = self.program.summarised(reader, declaration, &sight);
        // Hiding an entry changes only what has read it.
        if hidden.as_ref().is_some_and(|entry| kept.basis.config.contains(entry)) {
            sight.hidden = hidden;
            kept = self.program.summarised(reader, declaration, &sight);
        }
        let (key, value, basis) =
            (declaration.name.clone(), kept.value.clone(), kept.basis.clone());
        let holds_in = Arc::new(move |program: &Program| {
            program.named(&key).filter(|_| !program.is_unread(&key)).is_some_and(|declaration| {
                let now = program.summarised(reader, declaration, &sight);
                now.basis == basis && reader.is_same(&now.value, &value)
            })
        });
        self.take_on(SummaryRead { holds_in, basis: kept.basis.clone() });
        Some(kept.value.clone())
    }
}

impl Program {
    fn summarised(
        &self,
        reader: &'static dyn Reader,
        declaration: &Arc<Declaration>,
        sight: &Sight,
    ) -> Arc<Kept> {
        let id = (std::ptr::from_ref(reader).addr(), declaration.name.clone(), sight.clone());
        let find = |table: &Table| table.lock().ok()?.get(&id).cloned();
        if let Some(kept) = find(&self.summaries.own) {
            return kept;
        }
        let earlier = self.summaries.earlier.as_deref().and_then(find);
        let stands = |kept: &&Arc<Kept>| {
            Arc::ptr_eq(&kept.declaration, declaration)
                && !kept.basis.is_incomplete
                && kept.reads.iter().all(|read| read.holds_in(self))
        };
        let kept = earlier.as_ref().filter(stands).cloned().unwrap_or_else(|| {
            let mut new = work_out(reader, declaration, &Scope::seeing(self, sight));
            // Its many readers can then tell by one comparison of pointers.
            if let Some(earlier) = earlier.iter().find(|it| reader.is_same(&it.value, &new.value)) {
                new.value = earlier.value.clone();
            }
            Arc::new(new)
        });
        if let Ok(mut own) = self.summaries.own.lock() {
            own.insert(id, kept.clone());
        }
        kept
    }
}

fn work_out<'a>(reader: &dyn Reader, of: &'a Arc<Declaration>, scope: &'a Scope<'a>) -> Kept {
    let value = reader.read(&scope.inputs(of));
    let basis = Basis {
        config: scope.config_read().iter().map(|entry| entry.name.clone()).collect(),
        met_default: scope.met_default(),
        reads_config: scope.config_reads() > 0,
        varies: scope.varies_by_stack(),
        is_incomplete: scope.unread_reads() > 0,
    };
    Kept { declaration: of.clone(), reads: scope.take_reads(), value, basis: Arc::new(basis) }
}
