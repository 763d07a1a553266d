//! One package's tokens. Its bundle describes a few, pieces describe those of some whole modules,
//! and the rest are only named.

use std::{
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};

use stackform_yaml::IndexMap;

use super::{Kind, Package, load::Spec, token};
use crate::{names::unqualified, spelling};

#[derive(Debug, Default)]
pub(super) struct Schema {
    /// Those of the bundle. The provider is always one.
    pub kinds: Vec<Arc<Kind>>,
    /// By whether it is a function, and by `token::key`.
    tokens: BTreeMap<(bool, String), Listed>,
    pieces: IndexMap<String, Arc<Piece>>,
}

/// A resource type or a function.
#[derive(Debug)]
pub struct Listed {
    /// As people write it.
    pub token: String,
    shape: Where,
}

#[derive(Debug)]
enum Where {
    Bundle(Arc<Kind>),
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
    /// Unless that takes a piece.
    pub fn kind(&self) -> Option<&Arc<Kind>> {
        if let Where::Bundle(kind) = &self.shape { Some(kind) } else { None }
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

impl Schema {
    /// `names` has each full token, with whether it is a function's.
    pub fn new(
        kinds: Vec<Arc<Kind>>,
        names: impl Iterator<Item = (bool, String)>,
        modules: &[String],
    ) -> Self {
        let (mut tokens, mut pieces) = (BTreeMap::new(), IndexMap::default());
        for (is_function, full) in names {
            let token = token::shortest(&full);
            let module = token.split(':').nth(1).filter(|_| token.matches(':').count() == 2);
            let shape = match modules.iter().any(|one| one == module.unwrap_or("index")) {
                true => {
                    let name = full.split(':').nth(1).unwrap_or_default().to_ascii_lowercase();
                    let new = || Arc::new(Piece { name: name.clone(), kinds: OnceLock::new() });
                    Where::Piece(Arc::clone(pieces.entry(name.clone()).or_insert_with(new)))
                }
                false => Where::Nowhere,
            };
            tokens.insert((is_function, token.to_ascii_lowercase()), Listed { token, shape });
        }
        for kind in &kinds {
            let listed = Listed { token: kind.short.clone(), shape: Where::Bundle(kind.clone()) };
            tokens.insert((kind.is_function, token::key(&kind.token)), listed);
        }
        Self { kinds, tokens, pieces }
    }

    pub fn package(&self) -> Option<&Package> {
        Some(&self.kinds.first()?.package)
    }

    pub fn get(&self, token: &str, is_function: bool) -> Option<&Listed> {
        self.tokens.get(&(is_function, token::key(token)))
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
        let piece = spec.piece().and_then(|name| self.pieces.get(name));
        if let Some((piece, package)) = piece.zip(self.package()) {
            piece.kinds.get_or_init(|| spec.into_piece(package));
        }
    }

    pub fn listed(&self, is_function: bool) -> impl Iterator<Item = &Listed> {
        let listed = self.tokens.iter().filter(move |((function, _), _)| *function == is_function);
        listed.map(|(_, listed)| listed)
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
