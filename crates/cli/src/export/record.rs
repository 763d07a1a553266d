//! The checksum of each file that an export wrote to a folder, by which the next export knows its
//! own unchanged work.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

pub const RECORD_FILE: &str = ".stackform-export.json";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct Record {
    version: u32,
    /// By the file's path in the folder.
    sha256: BTreeMap<String, String>,
}

impl Record {
    pub fn new() -> Self {
        Self { version: VERSION, sha256: BTreeMap::new() }
    }

    pub fn parse(bytes: &[u8]) -> Option<Self> {
        serde_json::from_slice(bytes).ok().filter(|record: &Self| record.version == VERSION)
    }

    pub fn to_json(&self) -> serde_json::Result<String> {
        Ok(serde_json::to_string_pretty(self)? + "\n")
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.sha256.keys().map(String::as_str)
    }

    pub fn has(&self, name: &str) -> bool {
        self.sha256.contains_key(name)
    }

    /// Whether an export wrote exactly this.
    pub fn matches(&self, name: &str, bytes: &[u8]) -> bool {
        self.sha256.get(name) == Some(&checksum(bytes))
    }

    pub fn insert(&mut self, name: &str, bytes: &[u8]) {
        self.sha256.insert(name.to_owned(), checksum(bytes));
    }

    pub fn remove(&mut self, name: &str) {
        self.sha256.remove(name);
    }
}

fn checksum(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(with_lf(bytes)))
}

/// Git may check a file out with other line ends, which is no one's edit.
pub fn with_lf(bytes: &[u8]) -> Vec<u8> {
    let lines = bytes.split_inclusive(|byte| *byte == b'\n');
    let parts = lines.flat_map(|line| match line.strip_suffix(b"\r\n") {
        Some(text) => [text, b"\n"],
        None => [line, b""],
    });
    parts.flatten().copied().collect()
}
