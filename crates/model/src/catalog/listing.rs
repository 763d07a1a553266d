//! One package's tokens. Its bundle describes a few, pieces describe those of some whole modules,
//! and the rest are only named.

use std::sync::{Arc, OnceLock};

use stackform_yaml::{IndexMap, Value};

use super::{
    Kind, Package,
    load::{Spec, UnreadKind, UnreadNames},
    token,
};
use crate::{names::unqualified, ranking::sort_by, spelling};

#[derive(Debug, Default)]
pub(super) struct Schema {
    /// Those of the bundle. The provider is always one.
    own: Vec<Arc<UnreadKind>>,
    kinds: OnceLock<Vec<Arc<Kind>>>,
    /// The same, in the order of `Listed::id`.
    bundled: Vec<Listed>,
    names: UnreadNames,
    /// Made when a token that the bundle does not describe is first asked for.
    whole: OnceLock<Whole>,
}

#[derive(Debug)]
struct Whole {
    /// In the order of `Listed::id`.
    tokens: Vec<Listed>,
    pieces: IndexMap<String, Arc<Piece>>,
}

/// A resource type or a function.
#[derive(Clone, Debug)]
pub struct Listed {
    /// As people write it.
    pub token: String,
    /// Its `token::key`.
    key: String,
    is_function: bool,
    shape: Where,
}

#[derive(Clone, Debug)]
enum Where {
    Bundle(Arc<UnreadKind>),
    Piece(Arc<Piece>),
    Nowhere,
}

#[derive(Debug)]
struct Piece {
    /// The middle of its tokens, in lower case.
    name: String,
    kinds: OnceLock<Vec<Arc<Kind>>>,
}

impl Listed {
    fn new(token: String, is_function: bool, shape: Where) -> Self {
        Self { key: token.to_ascii_lowercase(), token, is_function, shape }
    }

    fn id(&self) -> (bool, &str) {
        (self.is_function, &self.key)
    }

    /// Unless that takes a piece.
    pub fn kind(&self) -> Option<&Arc<Kind>> {
        if let Where::Bundle(kind) = &self.shape { kind.read().ok() } else { None }
    }

    /// Whether it is described, or will be once its piece is there.
    pub fn has_shape(&self) -> bool {
        !matches!(self.shape, Where::Nowhere)
    }

    pub(super) fn unread_piece(&self) -> Option<&str> {
        let Where::Piece(piece) = &self.shape else { return None };
        piece.kinds.get().is_none().then_some(&piece.name)
    }
}

/// Of two with one id, the later counts.
fn in_order(mut tokens: Vec<Listed>) -> Vec<Listed> {
    tokens.reverse();
    sort_by(&mut tokens, |one, other| one.id().cmp(&other.id()));
    tokens.dedup_by(|one, other| one.id() == other.id());
    tokens
}

fn find<'l>(tokens: &'l [Listed], id: (bool, &str)) -> Option<&'l Listed> {
    tokens.get(tokens.binary_search_by(|listed| listed.id().cmp(&id)).ok()?)
}

impl Schema {
    pub fn new(own: Vec<Arc<UnreadKind>>, names: UnreadNames) -> Self {
        let listed = |kind: &Arc<UnreadKind>| {
            Listed::new(token::shortest(&kind.token), kind.is_function, Where::Bundle(kind.clone()))
        };
        let bundled = in_order(own.iter().map(listed).collect());
        Self { own, bundled, names, ..Self::default() }
    }

    fn whole(&self) -> &Whole {
        self.whole.get_or_init(|| {
            let modules: Vec<_> = self.names.modules().collect();
            let (mut tokens, mut pieces) = (Vec::new(), IndexMap::default());
            for is_function in [false, true] {
                let names = self.names.read(is_function);
                for full in names.as_list().unwrap_or_default().iter().filter_map(Value::as_str) {
                    let token = token::shortest(full);
                    let shape = match modules.contains(&module_of(&token)) {
                        true => Where::Piece(piece_of(full, &mut pieces)),
                        false => Where::Nowhere,
                    };
                    tokens.push(Listed::new(token, is_function, shape));
                }
            }
            tokens.extend_from_slice(&self.bundled);
            Whole { tokens: in_order(tokens), pieces }
        })
    }

    /// Reads every type of the bundle.
    pub fn kinds(&self) -> &[Arc<Kind>] {
        let read = || self.own.iter().filter_map(|kind| kind.read().ok()).cloned().collect();
        self.kinds.get_or_init(read)
    }

    /// Fails if a type's hints cannot be read.
    pub fn read_all(self) -> Result<Self, String> {
        let fault = self.own.iter().find_map(|kind| kind.read().err()).cloned();
        fault.map_or(Ok(self), Err)
    }

    pub fn package(&self) -> Option<&Arc<Package>> {
        Some(&self.own.first()?.package)
    }

    pub fn get(&self, token: &str, is_function: bool) -> Option<&Listed> {
        let id = (is_function, &*token::key(token));
        find(&self.bundled, id).or_else(|| find(&self.whole().tokens, id))
    }

    /// `built_in` has the package's pieces, or is empty where they are fetched.
    pub fn described(&self, token: &str, is_function: bool, built_in: &str) -> Option<&Arc<Kind>> {
        let listed = self.get(token, is_function)?;
        let Where::Piece(piece) = &listed.shape else { return listed.kind() };
        if piece.kinds.get().is_none() {
            let mut lines = built_in.lines().filter_map(|line| line.split_once('\t'));
            self.add_piece(Spec::parse(lines.find(|(name, _)| *name == piece.name)?.1).ok()?);
        }
        let is_it =
            |kind: &&Arc<Kind>| kind.is_function == is_function && kind.short == listed.token;
        piece.kinds.get()?.iter().find(is_it)
    }

    pub fn add_piece(&self, spec: Spec) {
        let piece = spec.piece().and_then(|name| self.whole().pieces.get(name));
        if let Some((piece, package)) = piece.zip(self.package()) {
            piece.kinds.get_or_init(|| spec.into_piece(package));
        }
    }

    pub fn listed(&self, is_function: bool) -> impl Iterator<Item = &Listed> {
        self.whole().tokens.iter().filter(move |listed| listed.is_function == is_function)
    }

    pub fn closest(&self, token: &str, is_function: bool) -> Option<String> {
        let names = || self.listed(is_function).map(|listed| listed.token.as_str());
        // The right name in the wrong module is far off by spelling, and still what was meant.
        let same_name = |name: &&str| unqualified(name) == unqualified(token);
        spelling::closest(&token::shortest(token), names())
            .or_else(|| names().find(same_name))
            .map(Into::into)
    }
}

/// Of a token as people write it.
fn module_of(token: &str) -> &str {
    let module = token.split_once(':').and_then(|(_, rest)| rest.split_once(':'));
    module.filter(|(_, name)| !name.contains(':')).map_or("index", |(module, _)| module)
}

fn piece_of(full_token: &str, pieces: &mut IndexMap<String, Arc<Piece>>) -> Arc<Piece> {
    let name = full_token.split(':').nth(1).unwrap_or_default().to_ascii_lowercase();
    let new = |name: &String| Arc::new(Piece { name: name.clone(), kinds: OnceLock::new() });
    pieces.entry(name).or_insert_with_key(new).clone()
}
