//! The core's code that a catalog is given once it has been fetched.

use stackform_core::platforms::{self, Link, Platform};

use crate::lazy::{Fetching, Unfetched, part};

#[derive(Clone, Copy, PartialEq)]
pub enum Code {
    Checker,
    PolicyReader,
    /// Those of the platform of this name.
    Guides(&'static str),
    Rules(&'static str),
}

/// Gives each platform's guides and its rules a file of their own.
macro_rules! fetch {
    ($($name:ident: $platform:ident $(+ $importer:ident)?,)*) => {
        pastey::paste! {
            fn fetch(code: Code) -> Fetching<Link> {
                match code {
                    Code::Checker => part!(checker, Link, platforms::link_checker),
                    Code::PolicyReader => part!(policy, Link, platforms::link_policy_reader),
                    $(Code::Guides(stringify!($name)) => {
                        part!([<$name _guides>], Link, platforms::$name::link_guides)
                    })*
                    $(Code::Rules(stringify!($name)) => {
                        part!([<$name _rules>], Link, platforms::$name::link_rules)
                    })*
                    _ => Box::pin(async { Err(Unfetched) }),
                }
            }
        }
    };
}
stackform_core::with_platforms!(fetch);

/// The name of the platform that has a package's bundle.
pub fn platform_of(package: &str) -> Option<&'static str> {
    let owns = |platform: &&&Platform| platform.packages.contains(&package);
    Some(platforms::ALL.iter().find(owns)?.name)
}

/// The downloads start at once, side by side.
pub fn fetch_all(wanted: Vec<Code>) -> Fetching<Vec<Link>> {
    for &code in &wanted {
        wasm_bindgen_futures::spawn_local(async move { _ = fetch(code).await });
    }
    Box::pin(async move {
        let mut links = Vec::new();
        for code in wanted {
            links.push(fetch(code).await?);
        }
        Ok(links)
    })
}
