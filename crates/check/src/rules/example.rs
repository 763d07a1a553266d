//! A rule's examples as whole programs.

use stackform_model::{catalog::Catalog, program::SECTIONS};
use stackform_yaml::{Document, Edit, Path, Value};

use super::Rule;

impl Rule {
    /// A program that breaks the rule.
    pub fn failing_program(&self, catalog: &Catalog) -> Result<String, String> {
        self.program(self.failing, catalog)
    }

    /// A program that keeps it.
    pub fn passing_program(&self, catalog: &Catalog) -> Result<String, String> {
        self.program(self.passing, catalog)
    }

    /// The file of the stack that both programs are judged in, if the rule needs one.
    pub fn example_stack(&self) -> Option<&'static str> {
        super::pulumi::example_stack(self.code)
    }

    fn program(&self, example: &str, catalog: &Catalog) -> Result<String, String> {
        let Some(token) = self.applies_to.first() else { return Ok(format!("{example}\n")) };
        let kind = catalog.resource(token).ok_or(format!("{token} is not in the catalog"))?;
        let base = kind.overlay.example.clone().unwrap_or_default().0;
        let resource = Value::map([("type", Value::from(*token)), ("properties", base)]);
        let start = Value::map([("resources", Value::map([("example", resource)]))]).to_yaml();
        let properties = Path::root().key("resources").key("example").key("properties");

        let changes: Value = example.parse().map_err(|error| format!("{error}"))?;
        let mut edits = Vec::new();
        for (key, value) in changes.as_map().ok_or("an example is a map")?.entries() {
            let path: Path = key.parse().map_err(|error| format!("{key}: {error}"))?;
            let first = path.segments().first().and_then(|segment| segment.as_key());
            // A resource may have a property named `config` too.
            let is_section = SECTIONS.iter().any(|(name, _)| first == Some(name))
                && first.is_some_and(|name| kind.inputs.property(name).is_none());
            let path = if is_section { path } else { properties.join(path.segments()) };
            match value {
                Value::Null => edits.push(Edit::unset(&path)),
                Value::Map(entries) if is_section && path.len() == 1 => {
                    for (name, value) in entries.entries() {
                        edits.push(Edit::set(&path.key(name.clone()), value.clone()));
                    }
                }
                _ => edits.push(Edit::set(&path, value.clone())),
            }
        }
        let document = Document::parse(&start).map_err(|error| error.to_string())?;
        Ok(document.apply(&edits).map_err(|error| error.to_string())?.text().to_owned())
    }
}
