//! Makes one module of several chunks.
//!
//! Each chunk imports the same memory, table and stack pointer, and calls the others through that
//! table. So only its own types and functions need new numbers.

use std::convert::Infallible;

use eyre::{Result, bail, ensure};
use wasm_encoder::{
    CodeSection, DataSection, ElementSection, FunctionSection, Module, NameMap, NameSection,
    RawSection, SectionId, TypeSection,
    reencode::{Error, Reencode},
};
use wasmparser::{KnownCustom, Name, Parser, Payload};

/// How many of each the earlier chunks have.
struct Offsets {
    types: u32,
    functions: u32,
}

impl Reencode for Offsets {
    type Error = Infallible;

    fn type_index(&mut self, index: u32) -> Result<u32, Error> {
        Ok(index + self.types)
    }

    fn function_index(&mut self, index: u32) -> Result<u32, Error> {
        Ok(index + self.functions)
    }
}

pub(crate) fn merge(chunks: &[Vec<u8>]) -> Result<Vec<u8>> {
    let (mut types, mut functions) = (TypeSection::new(), FunctionSection::new());
    let (mut elements, mut code) = (ElementSection::new(), CodeSection::new());
    let (mut data, mut names) = (DataSection::new(), NameMap::new());
    let mut imports: &[u8] = &[0];
    for chunk in chunks {
        let mut offsets = Offsets { types: types.len(), functions: functions.len() };
        for payload in Parser::new(0).parse_all(chunk) {
            match payload? {
                Payload::TypeSection(own) => offsets.parse_type_section(&mut types, own)?,
                Payload::FunctionSection(own) => {
                    offsets.parse_function_section(&mut functions, own)?
                }
                Payload::ElementSection(own) => {
                    offsets.parse_element_section(&mut elements, own)?
                }
                Payload::CodeSectionEntry(own) => offsets.parse_function_body(&mut code, own)?,
                Payload::DataSection(own) => offsets.parse_data_section(&mut data, own)?,
                Payload::ImportSection(own) => {
                    let range = own.range();
                    let own = chunk.get(usize::try_from(range.start)?..usize::try_from(range.end)?);
                    imports = longer(imports, own.unwrap_or_default())?;
                }
                Payload::CustomSection(own) => {
                    let KnownCustom::Name(subsections) = own.as_known() else { continue };
                    for subsection in subsections {
                        let Name::Function(own) = subsection? else { continue };
                        for naming in own {
                            let naming = naming?;
                            names.append(naming.index + offsets.functions, naming.name);
                        }
                    }
                }
                Payload::Version { .. }
                | Payload::CodeSectionStart { .. }
                | Payload::DataCountSection { .. }
                | Payload::End(_) => {}
                Payload::ExportSection(own) if own.count() == 0 => {}
                Payload::GlobalSection(own) if own.count() == 0 => {}
                other => bail!("a chunk has a section that cannot be merged: {other:?}"),
            }
        }
    }
    let imports = RawSection { id: SectionId::Import as u8, data: imports };
    let mut name_section = NameSection::new();
    name_section.functions(&names);
    let mut module = Module::new();
    module.section(&types).section(&imports).section(&functions).section(&elements);
    module.section(&code).section(&data).section(&name_section);
    Ok(module.finish())
}

/// Of two import sections. Each starts with its count, and a chunk that uses no stack lacks the first import.
fn longer<'a>(one: &'a [u8], other: &'a [u8]) -> Result<&'a [u8]> {
    let (short, long) = if one.len() < other.len() { (one, other) } else { (other, one) };
    ensure!(
        long.ends_with(short.get(1..).unwrap_or_default()),
        "two chunks differ in their imports"
    );
    Ok(long)
}

/// The bytes of a chunk's code and data. The rest is shared, or dropped.
pub(crate) fn size(chunk: &[u8]) -> Result<u64> {
    let mut bytes = 0;
    for payload in Parser::new(0).parse_all(chunk) {
        let range = match payload? {
            Payload::CodeSectionStart { range, .. } => range,
            Payload::DataSection(data) => data.range(),
            _ => continue,
        };
        bytes += range.end - range.start;
    }
    Ok(bytes)
}
