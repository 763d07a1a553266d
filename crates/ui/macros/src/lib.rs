//! `view!` with Leptos's syntax. It erases the type of each child and attribute where that is
//! written, so one copy of Leptos's code draws them all.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use rstml::node::{KeyedAttribute, Node, NodeAttribute, NodeBlock, NodeElement};
use syn::{Block, Error, Expr, Result, Stmt, spanned::Spanned};

/// The elements that `Tag::named` cannot make: those with a namespace, and those that take no children.
const TYPED: [&str; 9] = ["circle", "g", "input", "line", "path", "rect", "svg", "text", "title"];

#[proc_macro]
pub fn view(tokens: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let nodes = rstml::parse2(tokens.into());
    nodes.and_then(|nodes| fragment(&nodes)).unwrap_or_else(Error::into_compile_error).into()
}

fn fragment(nodes: &[Node]) -> Result<TokenStream> {
    if let [only] = nodes {
        return node(only);
    }
    let children = nodes.iter().map(node).collect::<Result<Vec<_>>>()?;
    Ok(quote!(::stackform_ui::dom::fragment(&mut [#(Some(#children)),*])))
}

fn node(node: &Node) -> Result<TokenStream> {
    let child = match node {
        Node::Element(own) if own.name().to_string().contains(char::is_uppercase) => {
            return component(own);
        }
        Node::Element(own) => return element(own),
        Node::Text(text) => text.to_token_stream(),
        Node::Block(NodeBlock::ValidBlock(block)) => without_braces(block),
        _ => return Err(Error::new(node.span(), "expected an element, quoted text or a block")),
    };
    Ok(quote_spanned!(node.span()=> ::stackform_ui::dom::IntoAny::into_any(#child)))
}

fn without_braces(block: &Block) -> TokenStream {
    match block.stmts.as_slice() {
        [Stmt::Expr(only, None)] => only.to_token_stream(),
        _ => block.to_token_stream(),
    }
}

fn value_of(attribute: &KeyedAttribute) -> Option<TokenStream> {
    Some(match attribute.value()? {
        Expr::Block(value) => without_braces(&value.block),
        value => value.to_token_stream(),
    })
}

fn attributes(element: &NodeElement<rstml::Infallible>) -> Result<Vec<(String, &KeyedAttribute)>> {
    let named = element.attributes().iter().map(|attribute| match attribute {
        NodeAttribute::Attribute(keyed) => Ok((keyed.key.to_string(), keyed)),
        block => Err(Error::new(block.span(), "expected a name")),
    });
    named.collect()
}

fn element(element: &NodeElement<rstml::Infallible>) -> Result<TokenStream> {
    let tag = Ident::new("tag", Span::mixed_site());
    let mut attributes = attributes(element)?;
    // Setting the whole of either would undo a `class:` that came before it.
    attributes.sort_by_key(|(name, _)| name != "class" && name != "style");
    let attributes = attributes.iter().map(|(name, keyed)| attribute(name, keyed));
    let children = element.children.iter().map(node).collect::<Result<Vec<_>>>()?;
    let name = element.name().to_string();
    let finish = if TYPED.contains(&name.as_str()) {
        let method = format_ident!("{name}");
        quote!(#method())
    } else {
        // Any other must be HTML. Leptos keeps it through a redraw only if this equals its `tagName`.
        let (known, name) = (Ident::new(&name, element.name().span()), name.to_uppercase());
        quote!(named({ _ = ::stackform_ui::html::#known; #name }))
    };
    Ok(quote!({
        let #tag = &mut ::stackform_ui::dom::Tag::new();
        #(#tag.child(#children);)*
        #(#tag.#attributes;)*
        #tag.#finish
    }))
}

/// A call of one of `Tag`'s methods.
fn attribute(name: &str, keyed: &KeyedAttribute) -> TokenStream {
    let value = value_of(keyed).unwrap_or(quote!(true));
    let span = keyed.key.span();
    match name.split_once(':') {
        Some(("on", event)) => {
            let event = Ident::new(event, span);
            quote!(on(::stackform_ui::ev::#event, #value))
        }
        Some((kind, name)) => {
            let method = Ident::new(kind, span);
            quote!(#method(#name, #value))
        }
        None if name == "node_ref" => quote!(node_ref(#value)),
        None if name == "style" => quote!(style(#value)),
        None => quote!(attr(#name, #value)),
    }
}

fn component(element: &NodeElement<rstml::Infallible>) -> Result<TokenStream> {
    let name = element.name();
    let mut props = Vec::new();
    for (prop, keyed) in attributes(element)? {
        let prop = Ident::new(&prop, keyed.key.span());
        let value = value_of(keyed).unwrap_or(prop.to_token_stream());
        props.push(quote!(#prop(#value)));
    }
    if !element.children.is_empty() {
        let children = fragment(&element.children)?;
        props.push(quote!(children(Box::new(move || #children))));
    }
    Ok(match props.is_empty() {
        true => quote!(#name()),
        false => {
            quote!(#name(::leptos::component::component_props_builder(&#name)#(.#props)*.build()))
        }
    })
}
