//! The words in which collectives are asked for and described.

use crate::base::message::{Message, Worded, say};

keywords! {
    /// A collective operation.
    pub enum Operation {
        /// Every rank gets the sum of all ranks' data.
        AllReduce = "all_reduce",
        /// Every rank gets all ranks' shares.
        AllGather = "all_gather",
        /// Every rank gets its share of the sum.
        ReduceScatter = "reduce_scatter",
        /// Every rank sends a different share to every other.
        AllToAll = "all_to_all",
        /// One rank's data goes to all.
        Broadcast = "broadcast",
        /// One rank gets the sum.
        Reduce = "reduce",
        /// Every rank sends to the next.
        SendRecv = "send_recv",
    }
}

keywords! {
    /// How a collective moves its data.
    pub enum Algorithm {
        /// Each rank passes pieces to the next.
        Ring = "ring",
        /// Two binary trees over the scale-up domains, and a chain within each.
        Tree = "tree",
        /// NVLink switches reduce within each domain, and trees join the domains.
        Nvls = "nvls",
        /// The fabric's switches reduce (SHARP).
        InNetwork = "in-network",
        /// Each rank sends straight to its peers.
        Direct = "direct",
    }
}

keywords! {
    /// What limits a collective.
    pub enum Bottleneck {
        /// The time that its steps take to start, not their data.
        Latency = "latency",
        /// NVLink or its like.
        ScaleUp = "scale-up",
        /// PCIe between GPUs.
        Pcie = "pcie",
        /// The NICs' line rate.
        Nic = "nic",
        /// The PCIe path between GPU and NIC.
        NicSlot = "nic-slot",
        /// The CPUs that run TCP.
        Host = "host",
        /// The links from leaves to spines.
        LeafUplinks = "leaf-uplinks",
        /// The links from spines to cores.
        SpineUplinks = "spine-uplinks",
        /// The links from cores to a fourth tier.
        CoreUplinks = "core-uplinks",
        /// Flows that ECMP hashes onto the same uplink; the uplinks would otherwise be enough.
        RouteCollisions = "route-collisions",
        /// The few channels that NCCL gives a tree, or one peer of many; the NICs would carry more.
        Channels = "channels",
    }
}

impl Worded for Bottleneck {
    fn phrase(self) -> Message {
        match self {
            Self::Latency => say::limit_is_latency(),
            Self::ScaleUp => say::limit_is_scale_up(),
            Self::Pcie => say::limit_is_pcie(),
            Self::Nic => say::limit_is_nic(),
            Self::NicSlot => say::limit_is_nic_slot(),
            Self::Channels => say::limit_is_channels(),
            Self::Host => say::limit_is_host(),
            Self::LeafUplinks => say::limit_is_leaf_uplinks(),
            Self::SpineUplinks => say::limit_is_spine_uplinks(),
            Self::CoreUplinks => say::limit_is_core_uplinks(),
            Self::RouteCollisions => say::limit_is_route_collisions(),
        }
    }
}

impl Operation {
    /// Bus bandwidth over algorithm bandwidth, as nccl-tests defines it.
    pub(crate) fn bus_factor(self, ranks: u32) -> f64 {
        let others = (f64::from(ranks) - 1.0) / f64::from(ranks);
        match self {
            Self::AllReduce => 2.0 * others,
            Self::AllGather | Self::ReduceScatter | Self::AllToAll => others,
            Self::Broadcast | Self::Reduce | Self::SendRecv => 1.0,
        }
    }
}
