//! What `check` returns.

use serde::Serialize;

use crate::base::finding::Finding;
use crate::base::message::Message;
use crate::input::scenario::{Calibration, Scenario};
use crate::speed::collective::Operation;

keywords! {
    /// Whether a cluster does what it should. From best to worst.
    pub enum Verdict {
        /// It delivers what the scenario should.
        Pass = "pass",
        /// The text does not settle it; the findings say what would.
        Inconclusive = "inconclusive",
        /// It is too slow, gives wrong results, stopped early or is miswired.
        Fail = "fail",
    }
}

impl Verdict {
    /// What measures speed cannot pass without a scenario.
    pub(super) fn at_best(has_scenario: bool) -> Self {
        if has_scenario { Self::Pass } else { Self::Inconclusive }
    }
}

keywords! {
    /// How much of a cluster a verdict speaks for. From least to most.
    pub enum Coverage {
        /// Single parts, such as a server's wiring: no collective was held to a scenario.
        Components = "components",
        /// Every planned link of a network was compared with a dump, but no collective was held to a scenario.
        Cabling = "cabling",
        /// The links inside servers or scale-up domains: no run crossed a fabric.
        ScaleUp = "scale_up",
        /// Some of the GPUs.
        Part = "part",
        /// Every GPU, in one run.
        Cluster = "cluster",
    }
}

/// The verdict on pasted test output, topology matrices or lists of links.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Check {
    /// The worst verdict of anything in the text.
    pub verdict: Verdict,
    /// How much of the cluster that verdict speaks for.
    pub coverage: Coverage,
    /// The pool that the text was judged as; null without a scenario.
    pub pool: Option<String>,
    /// The nccl-tests or rccl-tests runs, in order.
    pub runs: Vec<CheckedRun>,
    /// The `nvidia-smi topo -m` and `rocm-smi --showtopo` matrices, in order.
    pub matrices: Vec<CheckedMatrix>,
    /// Each server's `ibstat` or `ibstatus`, in order.
    pub port_lists: Vec<CheckedPortList>,
    /// The runs of `ib_write_bw` and its kin, in order.
    pub transfers: Vec<CheckedTransfer>,
    /// The links that `ibnetdiscover`, `iblinkinfo` or LLDP found: one entry for each of these, however many dumps or tables.
    pub fabrics: Vec<CheckedFabric>,
    /// Why the verdict is what it is, errors first.
    pub findings: Vec<Finding>,
    /// A value for the scenario's `calibration` key, if the cluster passed and its runs measure anything that carries over.
    pub calibration: Option<Calibration>,
}

/// One invocation of a test.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct CheckedRun {
    /// The line on which it starts, from 1.
    pub line: u32,
    /// This run's verdict.
    pub verdict: Verdict,
    /// The operation, unless the text leaves it open or it is one that fabricalc does not predict.
    pub operation: Option<Operation>,
    /// The GPUs that took part, from the rank list or else from the numbers.
    pub ranks: Option<u32>,
    /// The hosts that took part, if every rank is listed.
    pub servers: Option<u32>,
    /// The GPU's name, as printed.
    pub gpu: Option<String>,
    /// The highest out-of-place bus bandwidth, as printed.
    pub peak_busbw_gbyte_s: Option<f64>,
    /// Measured over expected bandwidth at the largest sizes, on which the verdict rests.
    pub share_of_expected: Option<f64>,
    /// Each row of the table but the empty ones.
    pub sizes: Vec<CheckedSize>,
    /// Why it may be slow, likeliest first.
    pub causes: Vec<Cause>,
}

/// One row of a run: the out-of-place result, and what the scenario should give.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct CheckedSize {
    /// The message size.
    pub size_bytes: u64,
    /// The measured time.
    pub time_s: f64,
    /// The measured bus bandwidth, as printed.
    pub busbw_gbyte_s: f64,
    /// The predicted time.
    pub expected_time_s: Option<f64>,
    /// The predicted bus bandwidth.
    pub expected_busbw_gbyte_s: Option<f64>,
    /// The lowest and highest bus bandwidth that most healthy clusters give.
    pub expected_busbw_range_gbyte_s: Option<[f64; 2]>,
}

/// A reason why a run may be slow.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Cause {
    /// A stable name, such as `tcp_fallback`.
    pub code: String,
    /// True if the log shows it; false if it only fits the size of the shortfall.
    pub seen: bool,
    /// The evidence.
    pub message: String,
    /// A shell command that confirms it or rules it out.
    pub command: String,
    /// What to look for in the command's output, and what to do then.
    pub remedy: String,
    /// `message`, for `render_messages`.
    pub message_translatable: Message,
    /// The same for `remedy`.
    pub remedy_translatable: Message,
}

/// One server's `nvidia-smi topo -m` or `rocm-smi --showtopo`.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct CheckedMatrix {
    /// The line on which it starts, from 1.
    pub line: u32,
    /// This matrix's verdict.
    pub verdict: Verdict,
    /// The GPUs, if the paste shows where their columns end.
    pub gpus: Option<u32>,
    /// The NICs of every network, likewise.
    pub nics: Option<u32>,
    /// The numbers of the GPUs that share no PCIe switch with a NIC.
    pub gpus_without_near_nic: Vec<u32>,
    /// The numbers of the GPUs that have fewer NVLinks or XGMI links than the others, or than the scenario's.
    pub gpus_missing_nvlinks: Vec<u32>,
}

/// One server's RDMA ports, of every network.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct CheckedPortList {
    /// The line on which it starts, from 1.
    pub line: u32,
    /// This list's verdict.
    pub verdict: Verdict,
    /// The ports, in the order printed.
    pub ports: Vec<CheckedPort>,
}

/// One port. What the text leaves out is null.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct CheckedPort {
    /// Its adapter's name, with its number if that is not 1: `mlx5_0`, `mlx4_0:2`.
    pub name: String,
    /// Whether it can carry traffic.
    pub active: Option<bool>,
    /// Its rate as printed, which means nothing unless it is active.
    pub gbps: Option<f64>,
    /// Whether its link layer is Ethernet.
    pub ethernet: Option<bool>,
}

/// One run of a perftest bandwidth test. A client and its server that print the same count once.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct CheckedTransfer {
    /// The line on which it starts, from 1.
    pub line: u32,
    /// This run's verdict.
    pub verdict: Verdict,
    /// The adapter, as printed.
    pub device: Option<String>,
    /// Whether the text shows that its buffer was on a GPU.
    pub gpu_memory: bool,
    /// Its largest message.
    pub size_bytes: Option<u64>,
    /// The average at that size, for one port and one direction.
    pub gbps: Option<f64>,
    /// That over what the scenario's port and its slot can carry.
    pub share_of_line_rate: Option<f64>,
}

keywords! {
    /// What printed a list of links.
    pub enum LinkListing {
        /// `ibnetdiscover`, with or without `-p`.
        Ibnetdiscover = "ibnetdiscover",
        /// `iblinkinfo`, in any of its forms.
        Iblinkinfo = "iblinkinfo",
        /// Tables of LLDP neighbours.
        Lldp = "lldp",
    }
}

/// The switches and links that a dump shows. SHARP's aggregation nodes and management ports are left out.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct CheckedFabric {
    /// The line on which it starts, from 1.
    pub line: u32,
    /// This fabric's verdict.
    pub verdict: Verdict,
    /// What printed it.
    pub listing: LinkListing,
    /// The switches; each chip of a director counts.
    pub switches: u32,
    /// The switches of each tier, from the leaves up. Empty if no host shows where the leaves are.
    pub tier_switches: Vec<u32>,
    /// The hosts, if every adapter can be told to be one's.
    pub hosts: Option<u32>,
    /// The links between a host and a switch.
    pub host_links: u32,
    /// The links between two switches.
    pub switch_links: u32,
    /// The plan's links on the networks that it shows; null unless it was compared with a plan.
    pub planned_links: Option<u32>,
    /// Those of them that the text speaks for: fewer, if it is part of a dump or some switches' tables.
    pub compared_links: Option<u32>,
    /// One for each faulty link. Without a scenario, only degraded links can be told.
    pub faults: Vec<LinkFault>,
    /// The scenario whose fabric is most like this one; null if it was compared with a plan, or too little is shown.
    pub nearest_scenario: Option<Scenario>,
}

keywords! {
    /// What is wrong with a link.
    pub enum LinkFaultKind {
        /// It is planned, and is not up.
        Missing = "missing",
        /// One of its ends is in another port than planned.
        Miswired = "miswired",
        /// It is up, but slow, narrow or not active.
        Degraded = "degraded",
        /// It is up, and is not planned.
        Extra = "extra",
    }
}

/// A faulty link. Names are the plan's, or as printed for what the plan lacks.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct LinkFault {
    /// What is wrong.
    pub kind: LinkFaultKind,
    /// The device at its end nearer the servers.
    pub device: String,
    /// The port there.
    pub port: String,
    /// That device's rack, if the plan has it.
    pub rack: Option<String>,
    /// Its lowest rack unit.
    pub unit: Option<u32>,
    /// The cable's label in the cable list.
    pub cable: Option<String>,
    /// The device at the other end: as planned, or as found if the link is not planned.
    pub peer_device: String,
    /// The port there.
    pub peer_port: String,
    /// What was found, with the racks and units of both ends.
    pub message: String,
    /// What to do, such as which plug to move where.
    pub remedy: String,
    /// `message`, for `render_messages`.
    pub message_translatable: Message,
    /// The same for `remedy`.
    pub remedy_translatable: Message,
}
