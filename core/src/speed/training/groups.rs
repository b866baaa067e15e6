//! The collective model, as a step asks it.

use std::rc::Rc;

use crate::base::units::{Bytes, Seconds};
use crate::speed::collective::{Group, Interconnect, Operation, Placement, RankLayout, ScalableGroup};

/// Enough that the splits of one search rarely push out each other's groups.
const SLOTS: usize = 127;

/// An operation on `count` ranks, `stride` apart, with all like groups of a job of `gpus` running at once.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Ranks {
    pub(super) operation: Operation,
    pub(super) count: u32,
    pub(super) stride: u32,
    pub(super) gpus: u32,
    pub(super) placement: Placement,
}

impl Ranks {
    pub(super) fn layout(&self) -> RankLayout {
        RankLayout {
            placement: self.placement,
            ..RankLayout::packed(self.count, self.stride, self.gpus)
        }
    }

    /// A job never has more GPUs than are joined, so every group exists.
    fn group(&self, interconnect: &Interconnect) -> Group {
        interconnect
            .group_running(self.operation, self.layout())
            .unwrap_or_default()
    }

    pub(super) fn time(&self, interconnect: &Interconnect, size: Bytes) -> Seconds {
        self.group(interconnect).time(self.operation, size)
    }
}

/// Groups on one network, kept because a search meets the same ones in many splits, and a sweep in many rows.
pub(crate) struct Groups<'a> {
    pub(super) interconnect: &'a Interconnect,
    slots: Vec<Option<Box<Slot>>>,
}

struct Slot {
    ranks: Ranks,
    group: Group,
    scalable: Option<Rc<ScalableGroup>>,
}

impl<'a> Groups<'a> {
    pub(crate) fn new(interconnect: &'a Interconnect) -> Self {
        Self {
            interconnect,
            slots: (0..SLOTS).map(|_| None).collect(),
        }
    }

    pub(super) fn time(&mut self, ranks: &Ranks, size: Bytes) -> Seconds {
        self.slot(ranks).group.time(ranks.operation, size)
    }

    pub(super) fn scalable(&mut self, ranks: &Ranks) -> Rc<ScalableGroup> {
        let interconnect = self.interconnect;
        let prepare = || Rc::new(interconnect.scalable_group(ranks.operation, ranks.layout()));
        self.slot(ranks).scalable.get_or_insert_with(prepare).clone()
    }

    #[inline(always)]
    fn slot(&mut self, ranks: &Ranks) -> &mut Slot {
        let hash = ranks.count * 37 + ranks.stride * 1031 + ranks.gpus + ranks.operation as u32;
        let slot = &mut self.slots.as_mut_slice()[hash as usize % SLOTS];
        slot.take_if(|kept| kept.ranks != *ranks);
        slot.get_or_insert_with(|| {
            Box::new(Slot {
                ranks: *ranks,
                group: ranks.group(self.interconnect),
                scalable: None,
            })
        })
    }
}
