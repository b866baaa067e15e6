//! Look-ups and counts in constant time. The standard maps would add kilobytes of WebAssembly.

/// Numbers by a key within a scope, such as links by a port of a device: a hash table with linear probing.
#[derive(Default)]
pub(super) struct Index {
    /// None, or a power of two of them, with at least a quarter vacant.
    slots: Vec<Slot>,
    filled: usize,
}

#[derive(Clone, Copy)]
struct Slot {
    scope: usize,
    key: u64,
    number: usize,
}

/// No scope is this high.
const VACANT: usize = usize::MAX;
const FEWEST_SLOTS: usize = 16;

impl Index {
    pub(super) fn len(&self) -> usize {
        self.filled
    }

    pub(super) fn get(&self, scope: usize, key: u64) -> Option<usize> {
        if self.slots.is_empty() {
            return None;
        }
        let slot = self.slots[self.position(scope, key)];
        (slot.scope != VACANT).then_some(slot.number)
    }

    /// The number that is there, which is `first` if none was.
    pub(super) fn entry(&mut self, scope: usize, key: u64, first: usize) -> &mut usize {
        if 4 * self.filled >= 3 * self.slots.len() {
            self.grow();
        }
        let position = self.position(scope, key);
        let slot = &mut self.slots[position];
        if slot.scope == VACANT {
            (slot.scope, slot.key, slot.number) = (scope, key, first);
            self.filled += 1;
        }
        &mut slot.number
    }

    /// The slot that has this key, or the vacant one that would.
    fn position(&self, scope: usize, key: u64) -> usize {
        // Fibonacci hashing, with the product's high half folded into its low one.
        let mix = |number: u64| {
            let product = number.wrapping_mul(0x9e37_79b9_7f4a_7c15);
            product ^ product >> 32
        };
        let mut position = mix(mix(key) ^ scope as u64) as usize;
        loop {
            position &= self.slots.len() - 1;
            let slot = &self.slots[position];
            if slot.scope == VACANT || (slot.scope, slot.key) == (scope, key) {
                return position;
            }
            position += 1;
        }
    }

    fn grow(&mut self) {
        let vacant = Slot {
            scope: VACANT,
            key: 0,
            number: 0,
        };
        let larger = vec![vacant; FEWEST_SLOTS.max(2 * self.slots.len())];
        for slot in core::mem::replace(&mut self.slots, larger) {
            if slot.scope != VACANT {
                let position = self.position(slot.scope, slot.key);
                self.slots[position] = slot;
            }
        }
    }

    /// Adds to a count, and gives the sum.
    pub(super) fn add(&mut self, scope: usize, key: u64, more: usize) -> usize {
        let count = self.entry(scope, key, 0);
        *count += more;
        *count
    }
}

/// One device's links by the numbers of its ports. An `Index` of a large fabric's would not fit in the processor's cache.
#[derive(Default, Clone)]
pub(super) struct LinkByPort(Vec<u32>);

const NO_LINK: u32 = u32::MAX;

impl LinkByPort {
    pub(super) fn get(&self, port: usize) -> Option<usize> {
        let link = *self.0.get(port)?;
        (link != NO_LINK).then_some(link as usize)
    }

    /// A port keeps the first link that it is given.
    pub(super) fn insert(&mut self, port: usize, link: usize) {
        self.0.resize(self.0.len().max(port + 1), NO_LINK);
        if self.0[port] == NO_LINK {
            self.0[port] = link as u32;
        }
    }
}

/// The commonest value, or the largest of several, and how often it occurs.
pub(super) fn commonest(values: &mut dyn Iterator<Item = usize>) -> Option<(usize, usize)> {
    let mut counts = Index::default();
    let counted = values.map(|value| (counts.add(0, value as u64, 1), value));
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

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn any_value_can_be_the_commonest() {
        assert_eq!(
            commonest(&mut [usize::MAX, 3, usize::MAX].into_iter()),
            Some((usize::MAX, 2))
        );
    }

    #[test]
    fn it_counts_as_a_standard_map_does() {
        crate::testing::for_seeds(4, |rng| {
            let (mut index, mut map) = (Index::default(), BTreeMap::new());
            for _ in 0..5000 {
                let (scope, key) = (rng.usize(..40), rng.u64(..40) << rng.u32(..58));
                assert_eq!(index.get(scope, key), map.get(&(scope, key)).copied());
                let count = map.entry((scope, key)).or_insert(0);
                *count += 2;
                assert_eq!(index.add(scope, key, 2), *count);
            }
        });
    }
}
