//! A policy travels as one text, to a page, a worker or a server. That is either one file as it was
//! written, or JSON that holds several; and either may be wrapped with today's date.

use serde::{Deserialize, Serialize};
use stackform_model::policy::Fault;

use crate::Day;

/// Of all the files together.
pub(crate) const MAX_BYTES: usize = 1 << 20;
pub(crate) const MAX_FILES: usize = 32;

/// embed/host-data.ts writes this too.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Dated {
    today: String,
    policy: String,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Resolved {
    pub version: u8,
    /// Each after those that it extends.
    pub resolved: Vec<File>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct File {
    /// Empty for a text that came from no file.
    pub name: String,
    pub text: String,
    /// The position of each file under its `extends`.
    pub extends: Vec<usize>,
}

/// A policy's text with the date that its waivers are judged by. Without one, no waiver holds.
pub fn dated(policy: &str, today: &Day) -> String {
    to_json(&Dated { today: today.to_string(), policy: policy.to_owned() })
}

/// An empty text is a policy that is refused.
pub(crate) fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

/// Each wrapping is taken off once, so a file cannot give a date or parents of its own.
pub(crate) fn unpack(text: &str) -> Result<(Vec<File>, Option<Day>), Fault> {
    let (text, today) = match from_object::<Dated>(text) {
        Some(Dated { today, policy }) => {
            let cause = |cause| Fault::whole(format!("Today's date cannot be read. {cause}"));
            (policy, Some(today.parse().map_err(cause)?))
        }
        None => (text.to_owned(), None),
    };
    let files = match from_object::<Resolved>(&text).filter(|it| it.version == 1) {
        Some(Resolved { resolved, .. }) => resolved,
        None => vec![File { name: String::new(), text, extends: Vec::new() }],
    };
    let is_in_order =
        |(position, file): (usize, &File)| file.extends.iter().all(|it| *it < position);
    if !(1..=MAX_FILES).contains(&files.len()) || !files.iter().enumerate().all(is_in_order) {
        return Err(Fault::whole("Its files were not put together by Stackform. Load it again."));
    }
    if files.iter().map(|file| file.text.len()).sum::<usize>() > MAX_BYTES {
        return Err(Fault::whole(TOO_BIG));
    }
    Ok((files, today))
}

pub(crate) const TOO_BIG: &str = "The policy is over the limit of 1 MiB.";

/// Serde would also take a list for a struct.
fn from_object<'t, T: Deserialize<'t>>(text: &'t str) -> Option<T> {
    serde_json::from_str(text).ok().filter(|_| text.starts_with('{'))
}
