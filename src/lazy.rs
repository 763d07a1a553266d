//! Code that is fetched when first used. A release build puts whatever only a `part!` reaches in a
//! file of its own (xtask/split); any other build has it all at hand, a moment later.

use stackform_ui::{
    Glyph, Icon,
    prelude::*,
    task::{spawn_local, tick},
};
use wasm_split_helpers::SplitLoaderError;

/// A part's file could not be fetched.
pub struct Unfetched;

pub const UNFETCHED: &str = "This part of Stackform did not load. Check the connection.";

impl From<SplitLoaderError> for Unfetched {
    fn from(_: SplitLoaderError) -> Self {
        Self
    }
}

impl From<Unfetched> for String {
    fn from(_: Unfetched) -> Self {
        UNFETCHED.to_owned()
    }
}

/// `part!(file, Type, value)` is a future of `Result<Type, Unfetched>`. The value, usually a
/// function, must be named nowhere else, or its code stays in the first load.
macro_rules! part {
    ($file:ident, $type:ty, $value:expr) => {{
        #[cfg(split)]
        #[allow(unsafe_code)]
        #[wasm_split_helpers::wasm_split($file, fallible)]
        fn $file() -> Result<$type, $crate::lazy::Unfetched> {
            Ok($value)
        }
        #[cfg(not(split))]
        async fn $file() -> Result<$type, $crate::lazy::Unfetched> {
            Ok($value)
        }
        Box::pin($file())
    }};
}
pub(crate) use part;

pub type Fetching<T> = std::pin::Pin<Box<dyn Future<Output = Result<T, Unfetched>>>>;
pub type Draw = fn() -> AnyView;

/// Draws a part once it is there, or offers to fetch it again.
pub fn drawn(fetch: fn() -> Fetching<Draw>) -> AnyView {
    let fetched = RwSignal::new(None);
    let start = move || {
        spawn_local(async move {
            // What is drawn only until the host's value is in place is not worth a request.
            tick().await;
            if !fetched.is_disposed() {
                fetched.set(Some(fetch().await.ok()));
            }
        });
    };
    start();
    let draw = move || match fetched.get() {
        None => waiting(),
        Some(Some(draw)) => untrack(draw),
        Some(None) => view! {
            <div class="notice unfetched" data-tone="error" role="alert">
                <Icon glyph=Glyph::Error />
                <p>{UNFETCHED}</p>
                <button type="button" class="button small" on:click=move |_| start()>"Try again"</button>
            </div>
        },
    };
    draw.into_any()
}

/// It shows only if the wait is long enough to notice.
pub fn waiting() -> AnyView {
    view! { <p class="waiting">"Loading…"</p> }
}
