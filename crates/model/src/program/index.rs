//! Resources filed by something that they hold. An edit files again only what it may have changed.

use std::sync::{Arc, Mutex};

use stackform_yaml::IndexMap;

use super::{Declaration, Field, Program, Read, Role, Scope};

/// Finds resources by something that they hold, without each rule scanning the design. Declare
/// one as a `static`.
#[derive(Debug)]
pub struct Index {
    /// One that ends with a colon stands for each type of that package, described or not.
    pub types: &'static [&'static str],
    /// The keys that a resource is filed under, given its inputs. It may use only an index that
    /// uses none, and must read the design through the field's scope.
    pub keys: fn(&Field) -> Vec<String>,
}

impl Index {
    /// For `types`: every resource, described or not.
    pub const EVERY_TYPE: &[&str] = &[];

    fn takes(&self, declaration: &Declaration) -> bool {
        let written = declaration.token.as_deref().filter(|_| declaration.role == Role::Resource);
        self.types.is_empty() && written.is_some()
            || self.types.iter().any(|token| match token.ends_with(':') {
                true => written.is_some_and(|written| written.starts_with(token)),
                false => declaration.has_type(token),
            })
    }
}

/// By the index's address, and by whether config defaults are trusted.
type Table = Mutex<IndexMap<(usize, bool), Arc<Filed>>>;

#[derive(Debug, Default)]
pub(super) struct Indexes {
    own: Arc<Table>,
    /// Those of the program that this was made from.
    earlier: Option<Arc<Table>>,
}

impl Indexes {
    pub fn after(earlier: &Self) -> Self {
        Self { own: Arc::default(), earlier: Some(earlier.own.clone()) }
    }
}

#[derive(Debug)]
pub(super) struct Filed {
    positions: Arc<IndexMap<String, Vec<usize>>>,
    /// With its declaration's position, in that order.
    filings: Vec<(usize, Arc<Filing>)>,
    pub basis: Basis,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Basis {
    pub met_default: bool,
    /// A stack may file a resource under other keys.
    pub varies: bool,
    pub reads_config: bool,
    /// It may lack a resource, or a key, that does not parse.
    pub is_incomplete: bool,
}

/// The keys of one resource.
#[derive(Debug)]
struct Filing {
    declaration: Arc<Declaration>,
    keys: Vec<String>,
    reads: Vec<Read>,
    basis: Basis,
}

impl Filing {
    fn new(program: &Program, index: &Index, trusted: bool, of: &Arc<Declaration>) -> Self {
        let scope = Scope::trusting(program, trusted);
        let keys = (index.keys)(&scope.inputs(of));
        let basis = Basis {
            met_default: scope.met_default(),
            varies: scope.varies_by_stack(),
            reads_config: scope.config_reads() > 0,
            is_incomplete: scope.unread_reads() > 0,
        };
        let mut reads = scope.take_reads();
        reads.shrink_to_fit();
        Self { declaration: of.clone(), keys, reads, basis }
    }

    fn stands(&self, program: &Program, declaration: &Arc<Declaration>) -> bool {
        // A lookup may find the same resources on another basis.
        let holds = |read: &Read| !matches!(read, Read::Lookup { .. }) && read.holds_in(program);
        Arc::ptr_eq(&self.declaration, declaration)
            && !self.basis.is_incomplete
            && program.unread().is_none()
            && self.reads.iter().all(holds)
    }
}

impl Program {
    pub(super) fn filed(&self, index: &'static Index, trusted: bool) -> Arc<Filed> {
        let id = (std::ptr::from_ref(index).addr(), trusted);
        let find = |table: &Table| table.lock().ok()?.get(&id).cloned();
        find(&self.indexes.own).unwrap_or_else(|| {
            let earlier = self.indexes.earlier.as_deref().and_then(find);
            let filed = Arc::new(self.file(index, trusted, earlier.as_deref()));
            if let Ok(mut own) = self.indexes.own.lock() {
                own.insert(id, filed.clone());
            }
            filed
        })
    }

    fn file(&self, index: &Index, trusted: bool, earlier: Option<&Filed>) -> Filed {
        let is_incomplete = self.unread().is_some_and(|unread| unread.may_be_in(index));
        let mut basis = Basis { is_incomplete, ..Basis::default() };
        let before = earlier.map(|earlier| earlier.filings.as_slice()).unwrap_or_default();
        let (mut left, mut filings) = (before.iter().peekable(), Vec::with_capacity(before.len()));
        let mut has_same_keys = true;
        for (position, declaration) in self.declarations.iter().enumerate() {
            let new = || Filing::new(self, index, trusted, declaration);
            let filing = match left.next_if(|(at, _)| *at == position) {
                Some((_, old)) if old.stands(self, declaration) => {
                    debug_assert_eq!((&old.keys, old.basis), (&new().keys, new().basis));
                    old.clone()
                }
                _ if !index.takes(declaration) || declaration.is_read() => continue,
                old => {
                    let new = new();
                    has_same_keys &= old.is_some_and(|(_, old)| old.keys == new.keys);
                    Arc::new(new)
                }
            };
            basis.met_default |= filing.basis.met_default;
            basis.varies |= filing.basis.varies;
            basis.reads_config |= filing.basis.reads_config;
            basis.is_incomplete |= filing.basis.is_incomplete;
            filings.push((position, filing));
        }
        let positions = match earlier.filter(|_| has_same_keys && filings.len() == before.len()) {
            Some(earlier) => earlier.positions.clone(),
            None => Arc::new(by_key(&filings)),
        };
        Filed { positions, filings, basis }
    }
}

fn by_key(filings: &[(usize, Arc<Filing>)]) -> IndexMap<String, Vec<usize>> {
    let mut by_key: IndexMap<String, Vec<usize>> = IndexMap::default();
    for (position, filing) in filings {
        for key in &filing.keys {
            let positions = by_key.entry(key.clone()).or_default();
            if positions.last() != Some(position) {
                positions.push(*position);
            }
        }
    }
    by_key
}

impl Filed {
    pub fn under<'p>(
        &self,
        key: &str,
        most: usize,
        program: &'p Program,
    ) -> impl Iterator<Item = &'p Arc<Declaration>> {
        let positions = self.positions.get(key).map(Vec::as_slice).unwrap_or_default();
        positions.iter().take(most).filter_map(|position| program.declarations.get(*position))
    }
}
