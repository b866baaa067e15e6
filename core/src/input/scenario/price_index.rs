//! Finds a part's row in a long price list at once: choosing cables asks for thousands of prices.

use crate::base::text;

/// A hash table of the rows at which names first stand. It keeps no names: `name_at` gives each row's.
#[derive(Debug, Clone)]
pub(super) struct PriceIndex {
    slots: Vec<Option<u32>>,
    /// For each row, the first that has its name, in any case.
    pub(super) firsts: Vec<usize>,
}

impl PriceIndex {
    pub(super) fn of<'a>(rows: usize, name_at: &dyn Fn(usize) -> &'a str) -> Self {
        let mut index = Self {
            slots: vec![None; 2 * rows + 1],
            firsts: Vec::with_capacity(rows),
        };
        for row in 0..rows {
            let slot = index.slot_for(name_at(row).trim(), name_at);
            index.firsts.push(*index.slots[slot].get_or_insert(row as u32) as usize);
        }
        index
    }

    pub(super) fn row_of<'a>(&self, name: &str, name_at: &dyn Fn(usize) -> &'a str) -> Option<usize> {
        if self.firsts.is_empty() {
            return None;
        }
        self.slots[self.slot_for(name, name_at)].map(|row| row as usize)
    }

    /// The slot that has a name, or else the free one where it would go.
    fn slot_for<'a>(&self, name: &str, name_at: &dyn Fn(usize) -> &'a str) -> usize {
        let is_another = |row: u32| !name_at(row as usize).trim().eq_ignore_ascii_case(name);
        let mut slot = text::hash(name) as usize % self.slots.len();
        while self.slots[slot].is_some_and(is_another) {
            slot = (slot + 1) % self.slots.len();
        }
        slot
    }
}
