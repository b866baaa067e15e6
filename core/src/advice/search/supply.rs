//! Whether a design can be had from the parts on offer.

use crate::advice::evaluate::Design;
use crate::design::bom::Item;
use crate::design::networks::NetworkKind;

/// From the best case to the worst.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Supply {
    Whole,
    /// Some of its adapters, modules or cables must be bought elsewhere.
    Partial,
    /// Its links would not come up.
    Unmated,
    NoSwitch,
}

impl Supply {
    /// A switch that the goal keeps is the user's own choice, on offer or not.
    pub(super) fn of(design: &Design, pool: usize, keeps_switch: bool) -> Self {
        let (cluster, installation) = (&design.cluster, &design.installation);
        let (fabric, owner) = (&cluster.pools[pool].fabric, cluster.pools[pool].fabric_owner);
        let has_fabric = design.fabric_of(pool).is_some();
        let is_its_own = |item: &&Item| (item.network, item.pool) == (Some(NetworkKind::Compute), Some(owner));
        let mut items = installation.items.iter().filter(is_its_own);
        if has_fabric && !keeps_switch && !fabric.is_on_offer(&cluster.parts) {
            Self::NoSwitch
        } else if !installation.all_links_mate() || (has_fabric && !cluster.nics_speak(fabric.technology, pool)) {
            Self::Unmated
        } else if items.all(|item| item.is_offered(cluster)) {
            Self::Whole
        } else {
            Self::Partial
        }
    }

    pub(super) fn is_buildable(self) -> bool {
        self <= Self::Partial
    }
}
