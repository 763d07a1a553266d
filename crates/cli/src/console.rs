//! Standard output for results, standard error for reports.

pub use stackform_core::words::count as counted;

use std::{
    fmt::Display,
    io::{self, Write},
};

use annotate_snippets::Renderer;
use anstream::{AutoStream, ColorChoice};

use crate::outcome::{Failure, Outcome};

#[derive(Clone, Copy)]
pub enum Stream {
    Out,
    Err,
}

impl Stream {
    pub fn write(self, text: &str) -> Outcome<()> {
        self.write_bytes(text.as_bytes())
    }

    /// A reader that has left, as `head` does, is no failure: the command still ends with its verdict.
    pub fn write_bytes(self, bytes: &[u8]) -> Outcome<()> {
        let write = |stream: &mut dyn Write| stream.write_all(bytes).and_then(|()| stream.flush());
        let written = match self {
            Self::Out => write(&mut io::stdout()),
            Self::Err => write(&mut io::stderr()),
        };
        match written {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(Failure::io("write", "the output", &error))
            }
            _ => Ok(()),
        }
    }

    /// In colour on a terminal, unless `NO_COLOR` is set.
    pub fn renderer(self) -> Renderer {
        let choice = match self {
            Self::Out => AutoStream::choice(&io::stdout()),
            Self::Err => AutoStream::choice(&io::stderr()),
        };
        if choice == ColorChoice::Never { Renderer::plain() } else { Renderer::styled() }
    }
}

/// A line on standard error. If that fails, there is nowhere left to say so.
pub fn note(line: impl Display) {
    _ = Stream::Err.write(&format!("{line}\n"));
}
