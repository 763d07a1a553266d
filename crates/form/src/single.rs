//! One field by itself, for a caller that lays fields out in its own way.

use stackform_model::{
    Design,
    program::{Field, Scope},
};
use stackform_yaml::{Document, Path};

use crate::{Control, Input, Node, View, fields::Builder, input};

/// The node that a page would draw for a path, without its problems. `baseline` is the design as opened.
pub fn field_node(design: &Design, baseline: &Design, path: &Path, view: &View) -> Node {
    let scope = Scope::new(design.program());
    Builder::new(view, &[], design.document(), baseline.program()).field(&scope.field(path))
}

/// The box that a field has while it is empty, whatever it holds now. A list or a map gets a YAML box.
pub fn empty_input(field: &Field, document: &Document) -> Input {
    let mut node = Node::default();
    input::fill(&mut node, &field.parent().vacancy(field), document);
    match node.control {
        Control::Input(input) => input,
        _ => Input::default(),
    }
}
