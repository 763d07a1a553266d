//! The one hash map of every crate. It lists its entries in the order that they came in, so no
//! output has hash order, and each use compiles to less code than the standard map's.

use std::hash::{BuildHasher, Hasher};

use foldhash::{SharedSeed, fast::FoldHasher};

pub type IndexMap<K, V> = indexmap::IndexMap<K, V, Hashing>;
pub type IndexSet<T> = indexmap::IndexSet<T, Hashing>;

/// foldhash, seeded anew in each process, so that no file's keys always collide.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hashing;

/// Keeps foldhash from being inlined into the code of every key type.
pub struct Outlined(FoldHasher<'static>);

impl BuildHasher for Hashing {
    type Hasher = Outlined;

    #[inline(never)]
    fn build_hasher(&self) -> Outlined {
        Outlined(FoldHasher::with_seed(0x243f_6a88_85a3_08d3, SharedSeed::global_random()))
    }
}

impl Hasher for Outlined {
    #[inline(never)]
    fn write(&mut self, bytes: &[u8]) {
        self.0.write(bytes);
    }

    #[inline(never)]
    fn write_usize(&mut self, number: usize) {
        self.0.write_usize(number);
    }

    fn write_u8(&mut self, number: u8) {
        self.write_usize(number.into());
    }

    #[inline(never)]
    fn finish(&self) -> u64 {
        self.0.finish()
    }
}
