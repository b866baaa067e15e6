//! Look-ups and counts in constant time. There is one type of map, because each adds kilobytes of WebAssembly.

use core::hash::{BuildHasherDefault, Hasher};
use std::collections::HashMap;

/// Numbers by a key within a scope, such as links by a port of a device. Nothing depends on its order.
#[derive(Default)]
pub(super) struct Index(HashMap<(usize, u64), usize, BuildHasherDefault<Mixer>>);

/// Fibonacci hashing, which is enough for numbers and far quicker than the standard hash.
#[derive(Default)]
struct Mixer(u64);

impl Hasher for Mixer {
    fn write_u64(&mut self, number: u64) {
        let product = (self.0 ^ number).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.0 = product ^ product >> 32;
    }

    fn write_usize(&mut self, number: usize) {
        self.write_u64(number as u64);
    }

    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

impl Index {
    pub(super) fn get(&self, scope: usize, key: u64) -> Option<usize> {
        self.0.get(&(scope, key)).copied()
    }

    /// The number that is there, which is `first` if none was.
    pub(super) fn entry(&mut self, scope: usize, key: u64, first: usize) -> &mut usize {
        self.0.entry((scope, key)).or_insert(first)
    }

    /// Adds to a count, and gives the sum.
    pub(super) fn add(&mut self, scope: usize, key: u64, more: usize) -> usize {
        let count = self.entry(scope, key, 0);
        *count += more;
        *count
    }
}

/// The commonest value, or the largest of several, and how often it occurs.
pub(super) fn commonest(values: &mut dyn Iterator<Item = usize>) -> Option<(usize, usize)> {
    let mut counts = Index::default();
    let counted = values.map(|value| (counts.add(value, 0, 1), value));
    counted.max().map(|(count, value)| (value, count))
}

/// For each of so many things, the lowest that these pairs join it to.
pub(super) fn components(things: usize, pairs: &mut dyn Iterator<Item = [usize; 2]>) -> Vec<usize> {
    let mut parent: Vec<usize> = (0..things).collect();
    for pair in pairs {
        let [one, other] = pair.map(|mut thing| {
            while parent[thing] != thing {
                parent[thing] = parent[parent[thing]];
                thing = parent[thing];
            }
            thing
        });
        parent[one.max(other)] = one.min(other);
    }
    // A parent is never higher than its child, so it is already settled.
    for thing in 0..things {
        parent[thing] = parent[parent[thing]];
    }
    parent
}
