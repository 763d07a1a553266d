//! The box that a value is edited in as YAML, which keeps the comments typed in it.

use stackform_model::Design;
use stackform_yaml::{Edit, Path, Value, has_comments};

/// The design once a YAML box holds `text`, which reads as `value`.
pub fn with_yaml(design: &Design, path: &Path, text: &str, value: Value) -> Result<Design, String> {
    let is_commented = has_comments(text, &value);
    let had_comments = design.document().commented_text(path).is_some();
    let edited =
        design.apply_guided(&[Edit::set(path, value)]).map_err(|error| error.to_string())?;
    if !is_commented && !had_comments {
        return Ok(edited);
    }
    let Some(document) = edited.document().with_commented_text(path, text) else {
        let cause =
            "A comment cannot be kept here. Remove it, or make this change in the YAML pane.";
        return if is_commented { Err(cause.to_owned()) } else { Ok(edited) };
    };
    // A policy or a provider may have added to what was typed.
    let guided = edited.program().root().at(path).map(|value| Edit::set(path, value.clone()));
    let document = document.apply(guided.as_slice()).map_err(|error| error.to_string())?;
    edited.with_text(document.text()).map_err(|refusal| refusal.message)
}
