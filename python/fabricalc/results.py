"""What the functions return.

Generated from the Rust types by `make generate`; do not edit.
"""

from __future__ import annotations

from typing import Any, Literal

from . import inputs
from ._methods import (
    CheckedFabricMethods,
    CheckMethods,
    ComparisonMethods,
    CostMethods,
    ExplanationMethods,
    InferenceMethods,
    LinkFaultMethods,
    OwnershipMethods,
    PlanMethods,
    PoolPlanMethods,
    PriceListMethods,
    QuoteMethods,
    RankedDesignMethods,
    RecommendationMethods,
    RentalMethods,
    SimulationMethods,
    SizeOptionMethods,
    SizingMethods,
    SweepMethods,
)
from ._result import Result, Table

Algorithm = Literal["ring", "tree", "nvls", "in-network", "direct"]
"""How a collective moves its data."""

AlternativeKind = Literal[
    "oversubscribed", "non-blocking", "rail-only", "larger-switch", "smaller-cluster", "tight-fill"
]
"""What an alternative changes."""

ArgumentKind = Literal[
    "count",
    "number",
    "percent",
    "ratio",
    "time",
    "size",
    "binary_size",
    "power",
    "money",
    "text",
    "key",
    "phrase",
    "list",
]
"""How an argument is written."""

Bottleneck = Literal[
    "latency",
    "scale-up",
    "pcie",
    "nic",
    "nic-slot",
    "host",
    "leaf-uplinks",
    "spine-uplinks",
    "core-uplinks",
    "route-collisions",
    "channels",
]
"""What limits a collective."""

Connector = Literal["osfp", "osfp-flat", "qsfp-dd", "qsfp112", "qsfp56", "qsfp28", "rj45", "sfp28"]
"""The form of a cage or a plug."""

Cooling = Literal["air", "rear-door", "liquid"]
"""How heat leaves a rack, from the least capable to the most."""

Coverage = Literal["components", "cabling", "scale_up", "part", "cluster"]
"""How much of a cluster a verdict speaks for. From least to most."""

DeviceRole = Literal[
    "server",
    "leaf",
    "spine",
    "core",
    "super-core",
    "fabric-manager",
    "scale-up-switch",
    "power-shelf",
    "storage",
    "object-storage",
    "head-node",
    "login-node",
    "site-router",
    "pdu",
    "cdu",
]
"""What a device in a rack does."""

ErrorCode = Literal[
    "unknown_key",
    "unknown_value",
    "wrong_type",
    "out_of_range",
    "missing",
    "conflict",
    "ambiguous",
    "unreadable",
    "limit_exceeded",
    "unsupported_version",
    "unsupported",
    "cannot_size",
]
"""What kind of input was refused."""

Evidence = Literal["primary", "compilation", "second-hand"]
"""How well a source supports a figure."""

FailedPart = Literal["nic", "host-link", "uplink", "leaf", "spine", "core", "super-core", "server-rack", "network-rack"]
"""A kind of part that can be lost."""

FiberType = Literal["mpo-multimode", "mpo-upc-multimode", "mpo-single-mode", "mpo16-single-mode", "lc-single-mode"]
"""A fiber's glass and connector. Both transceivers must have the same."""

InferenceLimit = Literal["memory", "compute", "communication"]
"""What sets the roofline bound."""

JobPlacement = Literal["topology", "block", "first-fit", "random"]
"""How a scheduler chooses among free servers."""

Layout = Literal["rail-optimized", "top-of-rack", "rail-only", "pair"]
"""How servers' NICs are spread over leaf switches."""

Limit = Literal["parts", "memory", "prices", "budget", "max_power_kw", "max_slowdown"]
"""Something that rules a design out."""

LinkFaultKind = Literal["missing", "miswired", "degraded", "extra"]
"""What is wrong with a link."""

LinkListing = Literal["ibnetdiscover", "iblinkinfo", "lldp"]
"""What printed a list of links."""

Maker = Literal["nvidia", "amd", "arista", "broadcom", "celestica", "cisco", "dell", "edgecore", "juniper", "other"]
"""Who makes a cage, or a module or cable that is coded for one."""

Medium = Literal["passive-copper", "active-copper", "active-optical", "fiber", "twisted-pair"]
"""What a cable is made of."""

NetworkKind = Literal["compute", "storage", "frontend", "management"]
"""What a network is for."""

NicPlacement = Literal["near", "other-socket"]
"""Where a NIC sits relative to the GPUs that it serves."""

Objective = Literal["cost_to_train", "step_time", "capital_cost"]
"""What designs are ranked by, least first."""

Operation = Literal["all_reduce", "all_gather", "reduce_scatter", "all_to_all", "broadcast", "reduce", "send_recv"]
"""A collective operation."""

PartKind = Literal[
    "server", "switch", "nic", "transceiver", "fiber", "cable", "other", "storage", "facility", "service"
]
"""What kind of thing a line buys."""

Placement = Literal["packed", "scattered"]
"""Where a job's servers are."""

Precision = Literal["bf16", "fp16", "fp8", "fp4"]
"""The number format of matrix multiplications."""

PriceSource = Literal["given", "catalog", "estimate"]
"""Where a price comes from."""

Purpose = Literal["general", "dedicated"]
"""What a fabric is for."""

Recompute = Literal["none", "selective", "full"]
"""Which activations are dropped in the forward pass and computed again in the backward pass."""

ScaleUp = Literal["switched", "mesh", "pcie"]
"""How GPUs reach their neighbours without a NIC."""

Scheduler = Literal["backfill", "fifo"]
"""The order in which waiting jobs start."""

ServingLimit = Literal["memory", "token_speed", "first_token", "prefill", "cache_transfer", "concurrency"]
"""What stops a replica from serving one more user."""

Severity = Literal["error", "warning", "note"]
"""How much a finding matters."""

Sharding = Literal["none", "zero1", "zero2", "zero3", "hybrid"]
"""What is split among the GPUs that would otherwise hold the same weights."""

SizeLimit = Literal[
    "inference.users",
    "inference.min_tokens_per_s_per_user",
    "inference.max_first_token_s",
    "max_days",
    "budget",
    "max_power_kw",
    "memory",
    "smallest_order",
    "prices",
    "parts",
]
"""What decides a cluster's size, or rules it out."""

SizeObjective = Literal["least_cost", "fewest_days", "most_users", "most_tokens", "most_flops"]
"""What options are ranked by."""

Software = Literal["current", "previous", "legacy"]
"""The generation of the training stack, which decides how fast attention runs and what traffic hides behind compute."""

Technology = Literal["infiniband", "roce", "efa", "slingshot", "tcp"]
"""A network technology. The last three are predicted, but have no parts list."""

TierRole = Literal["leaf", "spine", "core", "super-core"]
"""A tier's place in the network."""

TrafficKind = Literal["tensor", "context", "expert", "pipeline", "data"]
"""The kind of parallelism that causes some traffic."""

Tunable = Literal["tensor", "pipeline", "context", "expert", "virtual_stages", "micro_batch", "recompute"]
"""A part of how a job is split and scheduled."""

Verdict = Literal["pass", "inconclusive", "fail"]
"""Whether a cluster does what it should. From best to worst."""


class Alternative(Result):
    """A change that a finding proposes, with what it would save and what it would cost in speed."""

    kind: AlternativeKind
    """What it changes."""
    description: str
    """The same in words, with its numbers."""
    description_translatable: Message
    """The same, for `render_messages`."""
    pool: str | None
    """The pool that it changes, where the scenario lists its pools."""
    scenario: inputs.Scenario
    """The scenario with the change made."""
    gpus: int
    """Its GPUs."""
    tiers: int
    """The tiers of that pool's compute fabric."""
    switches: int
    """Their switches."""
    network_saving: float | None
    """The networks' capital cost that it saves; negative if it costs more, and null if that depends on a part without a price."""
    within_estimates: bool
    """Whether that saving is within the error of estimated prices, so that either design may be the cheaper."""
    network_saving_kw: float
    """The networks' power that it saves."""
    slowdown: float | None
    """How much longer a training step takes with the job split as it is: 0.03 is 3%. Null without a job, or with fewer GPUs."""
    gives_up: str | None
    """What it gives up that a general-purpose fabric keeps, if anything."""
    gives_up_translatable: Message | None
    """The same, for `render_messages`."""


class Argument(Result):
    """One value in a message."""

    name: str
    """The place that it fills in the template; empty in a list."""
    kind: ArgumentKind
    """How it is written."""
    number: float | None
    """Its value, if that is a number."""
    text: str | None
    """Its value, if that is text."""
    message: Message | None
    """Its value, if that is a message."""
    items: Table[Argument] | None
    """Its value, if that is a list."""


class BandwidthNeed(Result):
    """How step time depends on NIC bandwidth, with the topology and the parallelism held fixed."""

    provided_gbps_per_gpu: float | None
    """What the design gives each GPU; null without a fabric."""
    tolerance: float
    """How much slower than `unlimited_step_s` the required bandwidth lets a step be."""
    unlimited_step_s: float
    """The step on a fabric of unlimited bandwidth."""
    slowdown: float
    """How much slower than that this design's step is: 0.03 is 3%."""
    latency_s: float
    """The part of `unlimited_step_s` that is spent waiting on the fabric's latency."""
    latency_bound: bool
    """Whether latency costs more than the tolerance, and more than bandwidth does."""
    rule_of_thumb_gbps_per_gpu: tuple[float, float]
    """The range that buyers' guides give for a model of this size."""
    curve: Table[BandwidthPoint]
    """Step time at doubling bandwidths around the required and provided ones; empty if the job uses no NIC."""


class BandwidthPoint(Result):
    """The step time at one bandwidth."""

    gbps_per_gpu: float
    """NIC bandwidth for each GPU."""
    step_s: float
    """The time of one step."""


class BomLine(Result):
    """One line of the bill of materials."""

    network: NetworkKind | None
    """Its network; null for servers, racks and the rest of the cluster."""
    pool: str | None
    """The pool whose servers or compute fabric it is for, where the scenario lists its pools."""
    kind: PartKind
    """What kind of thing it is."""
    part: str
    """The part's id. A cable has one for each length."""
    name: str
    """The part's name, for people."""
    name_translatable: Message
    """The same, for `render_messages`. The name in the catalog is not translated."""
    part_unconfirmed: bool
    """Whether `part` only follows its maker's scheme, with no source for that very number. `name` then says so too."""
    length_m: float | None
    """A cable's or fiber's length."""
    quantity: int
    """How many to order."""
    reason: str
    """Why so many."""
    reason_translatable: Message
    """The same, for `render_messages`."""
    spare: bool
    """Whether these go on the shelf, not into service."""
    unit_price: float | None
    """The selling price of one, in whole minor units of `cost.currency`; null if it has none."""
    total_price: float | None
    """The price of all of them."""
    price_source: PriceSource | None
    """Where the price comes from."""
    price_entered: bool
    """Whether the price was typed into the scenario, in a part's description or an extra line, and so is from neither
    the price list nor a catalog.
    """
    offered: bool
    """False for a part that `catalog.only` leaves out, or that stands in for one."""
    typical_w: float
    """What one draws under load; 0 for spares and passive parts."""
    watts_estimated: bool
    """Whether that figure is an estimate."""
    sku: str | None
    """The vendor's own number for the part, from the price list."""
    lead_time: str | None
    """The vendor's lead time, from the price list."""


class ByNetwork(Result):
    """A figure for each network."""

    compute: float
    """The compute fabrics."""
    storage: float
    """The storage network."""
    frontend: float
    """The front-end network."""
    management: float
    """The management network and fabric managers."""


class CableSpec(Result):
    """A cable or fiber in all of its lengths. It needs `medium`, `lengths_m`, and `fiber` or `connector` and `link_gbps`."""

    id: str | None
    """Its id."""
    base: str | None
    """A catalog id that supplies whatever is left out."""
    name: str | None
    """Its name, for people."""
    aliases: list[str] | None
    """Other numbers that price lists know it by."""
    medium: Medium | None
    """What it is made of."""
    fiber: FiberType | None
    """A fiber's glass and connector."""
    connector: Connector | None
    """A cable's plug; a splitter's single one."""
    far_connector: Connector | None
    """The plugs at its other end, if they differ."""
    links: int | None
    """The links that a cable carries. Default 1."""
    legs: int | None
    """The plugs at its other end: more than 1 on a splitter."""
    shuffle: bool | None
    """Whether a fiber has `legs` plugs at both ends, and takes a share of each plug's lanes to every far one."""
    link_gbps: list[float] | None
    """The speed of each link, then any slower ones that it can run at."""
    lane_gbps: float | None
    """Its lanes at full speed. Default: the usual ones for its far plugs."""
    technologies: list[Technology] | None
    """The technologies that it serves. Default: any."""
    lengths_m: list[float] | None
    """The stocked lengths, shortest first."""
    part_numbers: list[str] | None
    """The id of each length. Default: its own id and the length, as in `generic-cat6a-3m`."""
    typical_w: float | None
    """What all of its plugs draw together."""
    price_usd_per_m: float | None
    """What each metre adds to its price."""
    price_usd: float | None
    """Its price in US dollars, before its length is counted."""
    ordering_numbers: dict[str, str] | None
    """The maker's ordering number for a length, by that length's id. Price lists may use either."""
    maker: Maker | None
    """The only maker whose cages take it. Default: any, for which it is ordered with their coding."""
    discontinued: bool | None
    """Whether it is reported to be no longer on sale. Default false."""
    sources: Table[Source] | None
    """Where the figures come from."""


class Calibration(Result):
    """Corrections measured on a real cluster, each as measured over predicted. `check` derives them from a log."""

    fabric_bandwidth: float | None
    """Scales the bandwidth that NICs and uplinks deliver, up to their line rate: 0.1 to 2. Default 1."""
    scale_up_bandwidth: float | None
    """Scales the bandwidth between GPUs that need no NIC, up to their link's rate: 0.1 to 2. Default 1."""
    latency: float | None
    """Scales every latency: 0.1 to 10. Default 1."""
    measured_on: MeasuredHardware | None
    """The hardware that was measured. On any other, the factors are left out. Default: any hardware."""
    sets_pass_marks: bool | None
    """Whether `check` and the acceptance sheet use the factors too, which moves their pass marks. Default false."""


class Catalog(Result):
    """The built-in parts and models. Prices are indicative, and a figure that no source lists is an estimate."""

    date: str
    """The date of the prices."""
    gpus: Table[GpuSpec]
    """GPUs."""
    servers: Table[ServerSpec]
    """Servers."""
    nics: Table[NicSpec]
    """Network adapters."""
    switches: Table[SwitchSpec]
    """Switches."""
    transceivers: Table[TransceiverSpec]
    """Optical modules."""
    cables: Table[CableSpec]
    """Cables and fibers."""
    equipment: Table[EquipmentSpec]
    """Racks, fabric managers, line cards, storage systems, PDUs, coolant units, trunks and panels."""
    models: Table[ModelSpec]
    """Language models."""


class Cause(Result):
    """A reason why a run may be slow."""

    code: str
    """A stable name, such as `tcp_fallback`."""
    seen: bool
    """True if the log shows it; false if it only fits the size of the shortfall."""
    message: str
    """The evidence."""
    command: str
    """A shell command that confirms it or rules it out."""
    remedy: str
    """What to look for in the command's output, and what to do then."""
    message_translatable: Message
    """`message`, for `render_messages`."""
    remedy_translatable: Message
    """The same for `remedy`."""


class Check(CheckMethods):
    """The verdict on pasted test output, topology matrices or lists of links."""

    verdict: Verdict
    """The worst verdict of anything in the text."""
    coverage: Coverage
    """How much of the cluster that verdict speaks for."""
    pool: str | None
    """The pool that the text was judged as; null without a scenario."""
    runs: Table[CheckedRun]
    """The nccl-tests or rccl-tests runs, in order."""
    matrices: Table[CheckedMatrix]
    """The `nvidia-smi topo -m` and `rocm-smi --showtopo` matrices, in order."""
    port_lists: Table[CheckedPortList]
    """Each server's `ibstat` or `ibstatus`, in order."""
    transfers: Table[CheckedTransfer]
    """The runs of `ib_write_bw` and its kin, in order."""
    fabrics: Table[CheckedFabric]
    """The links that `ibnetdiscover`, `iblinkinfo` or LLDP found: one entry for each of these, however many dumps or tables."""
    findings: Table[Finding]
    """Why the verdict is what it is, errors first."""
    calibration: Calibration | None
    """A value for the scenario's `calibration` key, if the cluster passed and its runs measure anything that carries over."""


class CheckedFabric(CheckedFabricMethods):
    """The switches and links that a dump shows. SHARP's aggregation nodes and management ports are left out."""

    line: int
    """The line on which it starts, from 1."""
    verdict: Verdict
    """This fabric's verdict."""
    listing: LinkListing
    """What printed it."""
    switches: int
    """The switches; each chip of a director counts."""
    tier_switches: list[int]
    """The switches of each tier, from the leaves up. Empty if no host shows where the leaves are."""
    hosts: int | None
    """The hosts, if every adapter can be told to be one's."""
    host_links: int
    """The links between a host and a switch."""
    switch_links: int
    """The links between two switches."""
    planned_links: int | None
    """The plan's links on the networks that it shows; null unless it was compared with a plan."""
    compared_links: int | None
    """Those of them that the text speaks for: fewer, if it is part of a dump or some switches' tables."""
    faults: Table[LinkFault]
    """One for each faulty link. Without a scenario, only degraded links can be told."""
    nearest_scenario: inputs.Scenario | None
    """The scenario whose fabric is most like this one; null if it was compared with a plan, or too little is shown."""


class CheckedMatrix(Result):
    """One server's `nvidia-smi topo -m` or `rocm-smi --showtopo`."""

    line: int
    """The line on which it starts, from 1."""
    verdict: Verdict
    """This matrix's verdict."""
    gpus: int | None
    """The GPUs, if the paste shows where their columns end."""
    nics: int | None
    """The NICs of every network, likewise."""
    gpus_without_near_nic: list[int]
    """The numbers of the GPUs that share no PCIe switch with a NIC."""
    gpus_missing_nvlinks: list[int]
    """The numbers of the GPUs that have fewer NVLinks or XGMI links than the others, or than the scenario's."""


class CheckedPort(Result):
    """One port. What the text leaves out is null."""

    name: str
    """Its adapter's name, with its number if that is not 1: `mlx5_0`, `mlx4_0:2`."""
    active: bool | None
    """Whether it can carry traffic."""
    gbps: float | None
    """Its rate as printed, which means nothing unless it is active."""
    ethernet: bool | None
    """Whether its link layer is Ethernet."""


class CheckedPortList(Result):
    """One server's RDMA ports, of every network."""

    line: int
    """The line on which it starts, from 1."""
    verdict: Verdict
    """This list's verdict."""
    ports: Table[CheckedPort]
    """The ports, in the order printed."""


class CheckedRun(Result):
    """One invocation of a test."""

    line: int
    """The line on which it starts, from 1."""
    verdict: Verdict
    """This run's verdict."""
    operation: Operation | None
    """The operation, unless the text leaves it open or it is one that fabricalc does not predict."""
    ranks: int | None
    """The GPUs that took part, from the rank list or else from the numbers."""
    servers: int | None
    """The hosts that took part, if every rank is listed."""
    gpu: str | None
    """The GPU's name, as printed."""
    peak_busbw_gbyte_s: float | None
    """The highest out-of-place bus bandwidth, as printed."""
    share_of_expected: float | None
    """Measured over expected bandwidth at the largest sizes, on which the verdict rests."""
    sizes: Table[CheckedSize]
    """Each row of the table but the empty ones."""
    causes: Table[Cause]
    """Why it may be slow, likeliest first."""


class CheckedSize(Result):
    """One row of a run: the out-of-place result, and what the scenario should give."""

    size_bytes: int
    """The message size."""
    time_s: float
    """The measured time."""
    busbw_gbyte_s: float
    """The measured bus bandwidth, as printed."""
    expected_time_s: float | None
    """The predicted time."""
    expected_busbw_gbyte_s: float | None
    """The predicted bus bandwidth."""
    expected_busbw_range_gbyte_s: tuple[float, float] | None
    """The lowest and highest bus bandwidth that most healthy clusters give."""


class CheckedTransfer(Result):
    """One run of a perftest bandwidth test. A client and its server that print the same count once."""

    line: int
    """The line on which it starts, from 1."""
    verdict: Verdict
    """This run's verdict."""
    device: str | None
    """The adapter, as printed."""
    gpu_memory: bool
    """Whether the text shows that its buffer was on a GPU."""
    size_bytes: int | None
    """Its largest message."""
    gbps: float | None
    """The average at that size, for one port and one direction."""
    share_of_line_rate: float | None
    """That over what the scenario's port and its slot can carry."""


class Collective(Result):
    """The predicted result of one collective."""

    operation: Operation
    """The operation."""
    size_bytes: float
    """The message, as nccl-tests counts it: the whole array, also for all-gather and reduce-scatter."""
    ranks: int
    """The GPUs that take part."""
    time_s: float
    """The expected time."""
    time_range_s: tuple[float, float]
    """The fastest and the slowest time to expect of a healthy cluster."""
    algbw_gbyte_s: float
    """Size over time: nccl-tests' `algbw`."""
    busbw_gbyte_s: float
    """nccl-tests' `busbw`."""
    busbw_range_gbyte_s: tuple[float, float]
    """The lowest and the highest `busbw` to expect of a healthy cluster."""
    algorithm: Algorithm
    """The algorithm that was asked for, or else the fastest."""
    bottleneck: Bottleneck
    """What limits it."""
    uplink_shares: list[float]
    """For each tier that has uplinks, from the leaves up, the share of the NICs' traffic that climbs them."""
    textbook_time_s: float | None
    """For an all-reduce, the textbook 2(N-1)S/(NB), with B one GPU's line rate."""
    calibrated: bool
    """Whether the scenario's `calibration` shaped these figures."""
    working: Working
    """How the time was worked out."""


class ComparedDesign(Result):
    """One named design: a cluster, or several partitions that are bought together."""

    name: str
    """Its name."""
    partitions: Table[Figures]
    """The figures of each of its scenarios."""
    total: Totals
    """Its partitions added up."""
    difference: Totals
    """That total less the first design's."""


class Comparison(ComparisonMethods):
    """Named designs side by side."""

    currency: str
    """The currency of every cost."""
    designs: Table[ComparedDesign]
    """The designs, in the order given."""
    total: Totals
    """All of them added up, for when they are parts of one purchase."""


class ComputeNetwork(Result):
    """A pool's compute fabric. Without one, `tiers` is empty, its counts are 0 and the rest is null.

    Where pools share a fabric, its switches, links and ports are the whole fabric's, and the rest is this pool's.
    """

    technology: Technology | None
    """The network technology."""
    switch: str | None
    """The leaf switch's id."""
    layout: Layout | None
    """How NICs are spread over leaves."""
    tiers: Table[SwitchTier]
    """The tiers, from the leaves up."""
    switches: int
    """Switches in all tiers."""
    host_links: int
    """Links from servers to leaves."""
    host_link_gbps: float | None
    """The speed of each of them."""
    uplink_gbps: float | None
    """The speed of a link between switches."""
    peer_links: int
    """Links between the two leaves of a pair, in all planes."""
    planes: int
    """Whole copies of the fabric."""
    groups: int
    """Groups of servers that share their leaves."""
    servers_per_group: int | None
    """The servers in a full group."""
    pods: int
    """Sets of leaves that share their spines."""
    oversubscription: float | None
    """The achieved ratio at the fullest leaf; 1 is non-blocking."""
    core_oversubscription: float | None
    """The achieved ratio between pods; null with one pod."""
    gbps_per_gpu: float | None
    """What the NICs give each GPU, after the limits of their slots and links."""
    bisection_gbps: float | None
    """What the first half of the servers can send to the second half at once, at line rate."""
    bisection_gbps_per_gpu: float | None
    """The same for each sending GPU, and no more than `gbps_per_gpu`."""
    hops: int
    """Switches on the longest path."""
    free_ports: int
    """Ports with nothing plugged in."""
    servers_before_new_group: int | None
    """How many more servers plug into the present leaves."""
    servers_before_new_tier: int | None
    """How many more servers a design with these settings holds before it needs another tier."""


class Cost(CostMethods):
    """What the cluster costs. Amounts leave out unpriced lines; `complete` says whether there are any."""

    currency: str
    """The ISO 4217 code of every amount."""
    total: float
    """The capital cost: the sum of the bill's lines."""
    network: float
    """The part of it that is the networks, with their adapters and spares."""
    complete: bool
    """Whether every line has a price."""
    unpriced_lines: int
    """Lines without one."""
    by_kind: CostByKind
    """The total by kind of part."""
    by_network: ByNetwork
    """`network` by network."""
    per_gpu: float
    """The total for each GPU; 0 without any."""
    network_per_gpu: float
    """`network` for each GPU."""
    compute_per_port: float | None
    """The compute fabric's cost for each link to a server; null without one."""
    network_share: float | None
    """`network` as a share of the total; null if a line is unpriced."""
    indicative_share: float
    """The share of the total at built-in prices, which are indicative."""
    estimated_share: float
    """The share of the total at built-in prices that are estimates."""
    ownership: Ownership
    """The cost of owning it."""
    rental: Rental | None
    """Renting instead; null unless the scenario gives a rent."""


class CostByKind(Result):
    """Capital cost by kind of part."""

    server: float
    """Servers."""
    switch: float
    """Switches."""
    nic: float
    """Adapters."""
    transceiver: float
    """Optical modules."""
    fiber: float
    """Fibers."""
    cable: float
    """Cables."""
    other: float
    """Racks, fabric managers and patch panels."""
    storage: float
    """Storage systems and drives."""
    facility: float
    """PDUs and coolant units."""
    service: float
    """Software and services."""


class EcmpCost(Result):
    """How much longer things take under ECMP than under adaptive routing: 0.3 is 30%."""

    all_reduce_slowdown: float
    """A 1 GiB all-reduce over all GPUs, with ranks in the servers' order."""
    scattered_all_reduce_slowdown: float
    """The same with the servers in random order, as a scheduler that knows no topology gives them."""
    all_to_all_slowdown: float
    """A 1 GiB all-to-all over all GPUs."""
    step_slowdown: float | None
    """A training step; null without a job."""


class EquipmentSpec(Result):
    """A rack, an appliance, a line card, a storage system, a PDU, a coolant unit or a trunk."""

    id: str | None
    """Its id."""
    base: str | None
    """A catalog id that supplies whatever is left out."""
    name: str | None
    """Its name, for people."""
    aliases: list[str] | None
    """Other numbers that price lists know it by."""
    rack_units: int | None
    """The height that it takes in a rack."""
    typical_w: float | None
    """What it draws under load."""
    max_w: float | None
    """The most that it draws."""
    price_usd: float | None
    """Its price in US dollars."""
    price_usd_per_m: float | None
    """A trunk's price for each metre, on top of that."""
    capacity_tbyte: float | None
    """A storage system's or a drive's usable capacity, in TB."""
    read_gbyte_s: float | None
    """A storage system's peak read rate."""
    write_gbyte_s: float | None
    """Its peak write rate."""
    fewest: int | None
    """The fewest of them that make a system. Default 1."""
    ports: int | None
    """A storage system's network ports, or a trunk's or patch panel's MPO connections. Default 2."""
    port_gbps: float | None
    """The fastest that a storage system's ports run. Default 400."""
    supply_kw: float | None
    """What a PDU can supply continuously."""
    cooling_kw: float | None
    """The heat that a coolant unit carries off."""
    flow_l_min: float | None
    """The coolant that it pumps."""
    discontinued: bool | None
    """Whether it is reported to be no longer on sale. Default false."""
    sources: Table[Source] | None
    """Where the figures come from."""


class Explanation(ExplanationMethods):
    """How a plan's headline figures were worked out."""

    workings: Table[Working]
    """One for each headline figure that the scenario has, pool by pool, and then those of the whole."""


class FailureDomain(Result):
    """What is lost with one part."""

    part: FailedPart
    """The kind of part."""
    gpus_cut_off: int
    """GPUs that are down, or whose own NICs have no path left to the top tier."""
    bandwidth_left: float
    """The share of its bandwidth that `bandwidth_of` keeps."""
    bandwidth_of: str
    """Whose bandwidth that is, such as "its leaf's uplinks"."""
    bandwidth_of_translatable: Message
    """The same, for `render_messages`."""


class Figures(Result):
    """A design's headline figures.

    Sizes, switches, costs and power are totals. The rest describe one pool: the first that trains, or else that has a
    fabric. Inference's describe the first that serves.
    """

    gpus: int
    """GPUs, after rounding up to whole servers."""
    servers: int
    """Servers."""
    tiers: int
    """Switch tiers of the compute fabric; 0 without one."""
    switches: int
    """Switches of all compute fabrics."""
    oversubscription: float | None
    """The achieved ratio at the fullest leaf."""
    gbps_per_gpu: float | None
    """What the NICs give each GPU."""
    all_reduce_s: float | None
    """The time of a 1 GiB all-reduce over all GPUs."""
    currency: str
    """The currency of every cost."""
    network_cost: float
    """The capital cost of all networks."""
    total_cost: float
    """The capital cost of everything."""
    net_cost: float
    """That less the quote's discount, before tax. Budgets apply to this."""
    cost_complete: bool
    """Whether every part has a price. If not, these costs are too low."""
    network_kw: float
    """What the networks draw."""
    it_kw: float
    """What the servers and networks draw under load."""
    facility_kw: float
    """The same at the meter, with cooling."""
    max_it_kw: float
    """The most that the servers and networks can draw: what to provision."""
    max_facility_kw: float
    """The same at the meter. Power limits apply to this."""
    step_s: float | None
    """The time of a training step."""
    exposed_communication_s: float | None
    """The part of it spent on communication that compute does not hide."""
    required_gbps_per_gpu: float | None
    """The least NIC bandwidth that keeps the step within the tolerance."""
    mfu: float | None
    """Model FLOPs utilization."""
    tokens_per_s: float | None
    """Tokens trained each second."""
    days_to_train: float | None
    """Days to train on the token budget."""
    cost_to_train: float | None
    """The cost of owning and running the pool for those days; null if some part has no price."""
    fits_memory: bool | None
    """Whether every workload fits in GPU memory."""
    parallelism: Parallelism | None
    """How the training job is split over GPUs."""
    micro_batch: int | None
    """Sequences that a GPU works on at once."""
    recompute: Recompute | None
    """Which activations are computed twice."""
    gpus_per_replica: int | None
    """GPUs that hold one inference replica."""
    roofline_tokens_per_s: float | None
    """An upper bound on the tokens that inference generates each second."""
    served_tokens_per_s: float | None
    """The tokens that it is predicted to generate each second."""
    max_users: int | None
    """The most users that it serves at once, within its service level."""
    cost_per_million_tokens: float | None
    """The cost of owning and running the pool for a million of those tokens; null if some part has no price."""
    calibrated: bool
    """Whether the times rest on the scenario's `calibration`."""


class Finding(Result):
    """Something to know or to fix, with this input's own numbers."""

    code: str
    """A stable name for this kind of finding."""
    severity: Severity
    """How much it matters."""
    message: str
    """What was found."""
    remedy: str
    """What to do about it."""
    pool: str | None
    """The pool that it is about, where the scenario has several. Keys in the remedy are then that pool's."""
    changes: dict[str, Any] | None
    """What `with_values` takes to carry out the remedy: paths in the scenario and their values. Only in a plan, and
    only where the remedy is one such change.
    """
    for_seller: bool | None
    """In a plan, true if only whoever keeps the catalog or the price list can act on it."""
    message_translatable: Message | None
    """`message`, for `render_messages`. Only a finding that was saved without it lacks it."""
    remedy_translatable: Message | None
    """The same for `remedy`."""


class GpuSpec(Result):
    """A GPU."""

    id: str | None
    """Its id."""
    base: str | None
    """A catalog id that supplies whatever is left out."""
    name: str | None
    """Its name, for people."""
    bf16_tflops: float | None
    """Dense 16-bit matrix speed."""
    fp8_tflops: float | None
    """Dense 8-bit matrix speed, if it has FP8."""
    fp4_tflops: float | None
    """Dense 4-bit matrix speed, if it has FP4."""
    matmul_tflops: float | None
    """The best 16-bit matrix speed that has been measured on it."""
    memory_gbyte: float | None
    """Memory."""
    memory_gbyte_s: float | None
    """Memory bandwidth."""
    max_w: float | None
    """The most that it draws."""
    scale_up: ScaleUp | None
    """How it reaches its neighbours."""
    scale_up_gbyte_s: float | None
    """Its bandwidth to all of its neighbours together, one way."""
    scale_up_peers: int | None
    """In a mesh with one fixed link to each peer, how many peers that takes. With fewer, the other links are idle."""
    scale_up_reduction: bool | None
    """Whether its scale-up switches can reduce data (NVLS)."""
    pcie_generation: int | None
    """The PCIe generation of servers that hold it."""
    coherent_cpu: bool | None
    """Whether it has a coherent link to its CPU, as on Grace, in place of PCIe."""
    price_usd: float | None
    """What one adds to a server's price, in US dollars."""
    sources: Table[Source] | None
    """Where the figures come from."""


class Growth(Result):
    """How the cluster grows to its planned size without recabling."""

    final_gpus: int
    """The planned size, of all pools."""
    premium: float | None
    """What the networks cost now, less what they would cost with no room to grow, and never below 0; null if that
    depends on a part without a price.
    """
    premium_switches: int
    """The same in switches of the compute fabric."""
    new_tier_at_gpus: list[int]
    """The cluster's sizes at which a compute fabric gains a tier, as one pool grows."""
    stages: Table[GrowthStage]
    """The cluster at each size, from today's to the final one."""


class GrowthStage(Result):
    """The whole cluster at one size on the way."""

    gpus: int
    """GPUs."""
    servers: int
    """Servers."""
    pool_servers: list[int]
    """The servers of each pool."""
    tiers: int
    """Tiers of the tallest compute fabric."""
    switches: int
    """Switches of all compute fabrics."""
    used_ports: int
    """Their ports that are in use."""
    free_ports: int
    """Their ports that are free."""
    transceivers: int
    """Optical modules in service in all networks."""
    racks: int
    """Racks."""
    it_kw: float
    """What the servers and networks draw."""
    max_it_kw: float
    """The most that they can draw: what to reserve."""
    network_cost: float
    """The capital cost of the networks so far."""
    total_cost: float
    """The capital cost of everything so far."""
    cost_complete: bool
    """Whether every part has a price. If not, the two costs are too low."""


class Headroom(Result):
    """The priority flow control (PFC) headroom of the ports at both ends of one tier's downlinks."""

    tier: TierRole
    """The tier whose downlinks these are."""
    link_gbps: float
    """Their speed."""
    cable_m: float
    """The longest of them."""
    per_port_bytes: float
    """What can still arrive at a port after it asks for a pause. A switch's own pipeline and cell size add to it."""


class Inference(InferenceMethods):
    """What an inference service needs and delivers. Rates count output tokens, and are null if no replica runs."""

    model: str
    """The model's name."""
    context_length: int
    """Tokens that each request holds."""
    input_tokens: int
    """Those of them in its prompt."""
    output_tokens: int
    """Those in its answer."""
    concurrency: int
    """Requests in flight on one replica."""
    weights_bytes: float
    """One copy of the weights."""
    kv_cache_bytes: float
    """The key-value cache of one replica's requests, before tensor parallelism copies any."""
    gpus_per_replica: int
    """The GPUs of one replica."""
    replicas: int
    """Replicas that the cluster runs; 0 if it cannot hold one."""
    parallelism: ServingParallelism | None
    """How a replica is split; null if it is disaggregated."""
    prefill: Workers | None
    """A disaggregated replica's workers that read prompts."""
    decode: Workers | None
    """Its workers that generate."""
    layout: str
    """A replica's workers, in words."""
    layout_translatable: Message
    """The same, for `render_messages`."""
    fits: bool
    """Whether the weights and the cache fit in a replica's memory. Requests whose cache does not fit queue."""
    spans_servers: bool
    """Whether a replica has GPUs in more than one server."""
    needs_fabric: bool
    """Whether a replica has GPUs that reach each other only through NICs."""
    tokens_per_s: float | None
    """Tokens a second over the whole cluster."""
    tokens_per_s_per_gpu: float | None
    """Tokens a second over one replica's GPUs."""
    tokens_per_s_per_gpu_range: tuple[float, float] | None
    """The lowest and highest that is likely."""
    token_s: float | None
    """The mean time between an answer's tokens."""
    tokens_per_s_per_user: float | None
    """Its inverse: the speed of each answer."""
    first_token_s: float | None
    """The mean wait for an answer's first token, with any queueing."""
    cache_transfer_s: float | None
    """The part of it in which the prompt's cache passes from prefill to decode."""
    users_served: int
    """Requests in flight that the cluster serves within the service level: at most `users`."""
    max_users: int
    """The most that it could serve."""
    max_users_range: tuple[int, int]
    """The same at each end of the rate's range."""
    users_limit: ServingLimit | None
    """What stops it from serving more."""
    cost_per_million_tokens: float | None
    """The cost of owning and running the cluster for a million tokens at this load; null if some part has no price."""
    tokens_per_kwh: float | None
    """Tokens generated on one kWh at the meter."""
    curve: Table[ServingPoint]
    """Throughput against speed, from one request up to as many as fit."""
    speed_factor: float | None
    """The speed of the user's software over that of the published runs, if it was given or measured."""
    required_gbps_per_gpu: float
    """The least NIC bandwidth at which these workers do within 5% of what they would on an unlimited fabric."""
    loss_to_bandwidth: float
    """The share by which they fall short of that on this fabric."""
    loss_without_fabric: float | None
    """The share of its throughput that the cluster loses without a compute fabric, with the best workers each way
    for this service level or speed; null if no fabric can be built.
    """
    fabric_saving: float | None
    """The capital saved by leaving the compute fabric out; null if it is built or has no price."""
    fabric_saving_kw: float | None
    """The power saved by that."""
    roofline_tokens_per_s: float | None
    """An upper bound on the tokens that the cluster generates each second, which no real server reaches."""
    roofline_tokens_per_s_per_request: float | None
    """The same for one request."""
    roofline_tokens_per_kwh: float | None
    """An upper bound on the tokens generated on one kWh at the meter."""
    limit: InferenceLimit | None
    """What sets the bound."""


class InterruptionCause(Result):
    """One kind of part, and how often it stops the job."""

    part: str
    """`gpu`, `server`, `software`, `nic`, `link` or `switch`."""
    count: int
    """How many the job depends on."""
    failures_per_year: float
    """The rate for each."""
    interruptions_per_year: float
    """The two multiplied."""


class JobClassSpec(Result):
    """Jobs of one size."""

    gpus: int | None
    """The GPUs of each job."""
    share: float | None
    """Their share of all GPU time. Shares are scaled to add up to 1. Default 1."""
    hours: float | None
    """Their mean run time on uplinks that limit nothing. Run times are exponentially distributed. Default 4."""
    training: TrainingSpec | None
    """What each job runs. Default: `jobs.training`."""


class JobsSpec(Result):
    """The jobs that share a cluster, and how they are scheduled. `{}` is a research cluster's month."""

    mix: str | Table[JobClassSpec] | None
    """Job sizes and their shares, or a preset: `research`, `llm-lab` or `gpu-cloud`. Default `research`."""
    trace: Table[TracedJob] | None
    """Jobs one by one, in place of a mix, as `read_jobs` gives them."""
    training: TrainingSpec | None
    """What a job runs unless its class says. Default: a dense model that suits its size."""
    load: float | None
    """The GPU time that is asked for, as a share of what there is. Default 0.85, or a trace's own."""
    days: float | None
    """How long a mix is measured for, after a warm-up. Default 30."""
    scheduler: Scheduler | None
    """The order in which jobs start. Default `backfill`."""
    placement: JobPlacement | None
    """How servers are chosen. Default `topology`."""
    seed: int | None
    """The same seed gives the same jobs and failures. Default 1."""
    failures: bool | None
    """Whether servers fail, at the rates under `reliability`. Default false."""
    repair_hours: float | None
    """How long a failed server is out. Default 24, an estimate."""
    spare_servers: int | None
    """Servers that are held back until a shared one fails. Default 0."""
    checkpoint_interval_s: float | None
    """The time between a job's checkpoints. Default 3,600, an estimate."""
    tenants: Table[TenantSpec] | None
    """Groups of users, each with a quota or a partition if it has one."""
    pool: str | None
    """The pool that the jobs run on. Default: the first that trains, or else that has a fabric."""
    list_jobs: bool | None
    """Whether the result lists when and where each job ran. Default false."""
    findings: Table[Finding] | None
    """What `read_jobs` left out or assumed."""


class LinkFault(LinkFaultMethods):
    """A faulty link. Names are the plan's, or as printed for what the plan lacks."""

    kind: LinkFaultKind
    """What is wrong."""
    device: str
    """The device at its end nearer the servers."""
    port: str
    """The port there."""
    rack: str | None
    """That device's rack, if the plan has it."""
    unit: int | None
    """Its lowest rack unit."""
    cable: str | None
    """The cable's label in the cable list."""
    peer_device: str
    """The device at the other end: as planned, or as found if the link is not planned."""
    peer_port: str
    """The port there."""
    message: str
    """What was found, with the racks and units of both ends."""
    remedy: str
    """What to do, such as which plug to move where."""
    message_translatable: Message
    """`message`, for `render_messages`."""
    remedy_translatable: Message
    """The same for `remedy`."""


class Lossless(Result):
    """What a RoCE fabric needs in order to drop nothing."""

    mtu_bytes: int
    """The payload of the largest packet."""
    headroom: Table[Headroom]
    """The buffer that each port must keep for one lossless priority, by tier of link."""
    headroom_per_switch_bytes: float
    """The sum over the ports of the switch that needs the most."""
    settings: Table[LosslessSetting]
    """What the switch, NIC and software suppliers must agree before the order."""
    ecmp: EcmpCost
    """What hashed routing costs against adaptive routing."""


class LosslessSetting(Result):
    """One setting to agree."""

    name: str
    """What it is."""
    value: str
    """What to agree, for this fabric."""
    name_translatable: Message
    """`name`, for `render_messages`."""
    value_translatable: Message
    """The same for `value`."""


class MeasuredHardware(Result):
    """What a calibration holds for. A key that is left out fits any value."""

    gpu: str | None
    """The GPU's name."""
    gpus: int | None
    """GPUs in a server."""
    scale_up_domain: int | None
    """GPUs that share a scale-up link."""
    nics: int | None
    """Compute NICs in a server."""
    nic_gbps: float | None
    """The speed at which one of them links, over all planes."""
    technology: Technology | None
    """The compute fabric's technology."""


class Memory(Result):
    """What one GPU holds."""

    weights_bytes: float
    """Weights."""
    gradients_bytes: float
    """Gradients."""
    optimizer_bytes: float
    """Master weights and Adam's two moments."""
    activations_bytes: float
    """Activations kept for the backward pass."""
    total_bytes: float
    """All of these."""
    usable_bytes: float
    """The GPU's memory, less what the runtime and fragmentation take."""
    fits: bool
    """Whether the total is within that."""


class Message(Result):
    """A sentence or a phrase in no language yet. `render_messages` writes it in the host's."""

    id: str
    """Its key in `english_messages`. Ids may change between releases, unlike the codes of findings and errors."""
    arguments: Table[Argument]
    """What fills its template's places."""


class ModelSpec(Result):
    """A decoder-only transformer: its shape, changes to a `base`, or just a count of `parameters`."""

    id: str | None
    """Its id, if it is a preset."""
    base: str | None
    """A preset, or a count such as `"70B"`, that supplies whatever is left out."""
    name: str | None
    """Its name, for people."""
    layers: int | None
    """How many layers it has."""
    hidden: int | None
    """The width of the residual stream."""
    ffn_hidden: int | None
    """The width of the MLP, or of one expert. Default: an MLP with 8 × `hidden`² weights."""
    heads: int | None
    """Query heads. Default: `hidden` over `head_dim`, or over 128."""
    kv_heads: int | None
    """Key and value heads. Default `heads`."""
    head_dim: int | None
    """The size of a query or key head. Default `hidden` over `heads`."""
    value_head_dim: int | None
    """The size of a value head. Default `head_dim`, less `rope_head_dim`."""
    vocab: int | None
    """The size of the vocabulary. Default 128,256."""
    gated_mlp: bool | None
    """Whether an MLP has three matrices, as with SwiGLU, and not two. Default true."""
    tied_embeddings: bool | None
    """Whether the output layer reuses the input embedding. Default false."""
    experts: int | None
    """Routed experts in a layer. Default: none."""
    experts_per_token: int | None
    """How many of them a token goes to."""
    shared_experts: int | None
    """Experts that every token goes to. Default 0."""
    shared_ffn_hidden: int | None
    """The width of one shared expert. Default `ffn_hidden`."""
    dense_layers: int | None
    """Layers that have a dense MLP in place of experts. Default 0."""
    dense_ffn_hidden: int | None
    """The width of those MLPs. Default: that of a token's experts together."""
    kv_lora_rank: int | None
    """The width of the compressed keys and values. Giving it selects latent attention (MLA)."""
    q_lora_rank: int | None
    """The width of the compressed queries in latent attention. Default: not compressed."""
    rope_head_dim: int | None
    """The part of `head_dim` that carries positions in latent attention, and is cached too. Default 0."""
    sliding_window: int | None
    """How many tokens back a sliding-window layer sees."""
    sliding_layers: int | None
    """How many layers have that window. Default: all that attend."""
    attention_layers: int | None
    """Layers that attend to earlier tokens, where the others are recurrent. Default `layers`."""
    attention_parameters: int | None
    """The mean weights in a layer's attention or what replaces it. Default: as the heads imply."""
    other_parameters: int | None
    """Weights that take memory but next to no arithmetic, such as biases and position tables. Default 0."""
    parameters: int | None
    """All of its weights. Alone, it gives a dense model of that size; beside a shape, the shape decides."""
    active_parameters: int | None
    """The weights that one token uses, as `read_model` counted them. The shape decides."""
    sources: Table[Source] | None
    """Where a preset's figures come from."""
    findings: Table[Finding] | None
    """What `read_model` had to assume. A plan repeats these."""


class Networks(Result):
    """The cluster's networks."""

    compute: ComputeNetwork
    """The fabric that carries collectives: that of the first pool which has one."""
    storage: SideNetwork
    """The network between servers and shared storage."""
    frontend: SideNetwork
    """The network that users and schedulers come in by."""
    management: SideNetwork
    """The out-of-band network, which reaches every server and switch."""
    storage_load: StorageLoad | None
    """What the storage network is sized for; null without one."""
    storage_systems: Table[StorageSystem]
    """The storage systems in the bill, under `"scope": "cluster"`."""
    fabric_managers: int
    """Appliances that manage InfiniBand fabrics; 0 where a switch or a server does, or on Ethernet."""


class NicSpec(Result):
    """A network adapter."""

    id: str | None
    """Its id."""
    base: str | None
    """A catalog id that supplies whatever is left out."""
    name: str | None
    """Its name, for people."""
    aliases: list[str] | None
    """Other numbers that price lists know it by."""
    gbps: float | None
    """Its speed over all of its ports. Default 400."""
    ports: int | None
    """How many cages it has. Default 1."""
    port_gbps: float | None
    """The speed of one, if they cannot all run at it at once."""
    ethernet_port_gbps: float | None
    """Its fastest Ethernet link, if that is slower than its cage."""
    connector: Connector | None
    """Its cages. Default: the usual ones at its speed."""
    lane_gbps: float | None
    """Its fastest electrical lane."""
    technologies: list[Technology] | None
    """The technologies that it speaks, the default first."""
    pcie_generation: int | None
    """The newest PCIe generation that it uses."""
    typical_w: float | None
    """What it draws, without optics."""
    price_usd: float | None
    """Its price in US dollars."""
    maker: Maker | None
    """Who makes its cages, which take that maker's modules and cables, or generic ones. Default: they take any."""
    ocp: bool | None
    """Whether it is an OCP 3.0 card. Default false."""
    reorders: bool | None
    """Whether it takes RoCE packets out of order, as a switch that sprays them requires. Default false."""
    discontinued: bool | None
    """Whether it is reported to be no longer on sale. Default false."""
    sources: Table[Source] | None
    """Where the figures come from."""


class Ownership(OwnershipMethods):
    """The total cost of ownership."""

    years: float
    """The years that it covers."""
    capital: float
    """The bill's total, less the quote's discount and without tax."""
    energy: float | None
    """Energy at the facility's meter, under load throughout; null without an energy price in this currency."""
    support: float
    """Support and maintenance."""
    colocation: float
    """The charge for space."""
    financing: float
    """Interest on the capital."""
    total: float | None
    """All five together; null if a line or energy is unpriced."""
    utilization: float
    """The share of GPU-hours that do paid work."""
    per_gpu_hour: float | None
    """The total for each of those hours."""


class Parallelism(Result):
    """How a model is split over GPUs. The job uses `tensor * context * data * pipeline` of them."""

    tensor: int
    """GPUs that split each layer's matrices."""
    context: int
    """GPUs that split each sequence."""
    data: int
    """Copies of the model, each with its share of the batch."""
    pipeline: int
    """Stages that split the layers."""
    expert: int
    """GPUs that split a layer's experts."""
    expert_tensor: int
    """GPUs that split each expert's matrices."""
    virtual_stages: int
    """Interleaved chunks of layers in each stage."""


class ParallelismSpec(Result):
    """How the model is split over GPUs. A degree that is left out is chosen; data parallelism takes the rest."""

    tensor: int | None
    """GPUs that split each layer's matrices."""
    pipeline: int | None
    """Stages that split the layers."""
    context: int | None
    """GPUs that split each sequence."""
    expert: int | None
    """GPUs that split a layer's experts."""
    expert_tensor: int | None
    """GPUs that split each expert's matrices. Default 1."""
    virtual_stages: int | None
    """Interleaved chunks of layers in each pipeline stage."""


class Plan(PlanMethods):
    """What a cluster needs, and what that will deliver, cost and draw."""

    scenario: inputs.Scenario
    """What the user said, with its `version`. Save this one: changing a key then chooses the rest afresh."""
    resolved: inputs.Scenario
    """The scenario with every choice that was made. Planning it gives the same figures."""
    catalog_date: str
    """The date of the built-in prices."""
    title: str
    """What is bought, in a line: `8 × NVIDIA GB300 NVL72`."""
    title_translatable: Message
    """The same, for `render_messages`."""
    gpus: int
    """GPUs in all pools, after rounding up to whole servers."""
    servers: int
    """Servers in all pools; in an NVL72 rack, trays."""
    server_name: str
    """The name of the first pool's server."""
    pools: Table[PoolPlan]
    """Each pool. A scenario that lists none has one."""
    networks: Networks
    """The networks and their switch tiers."""
    all_reduce: Collective | None
    """An all-reduce of 1 GiB over all GPUs of the pool that `networks.compute` describes; null where no network
    carries one.
    """
    training: Training | None
    """The training job of the first pool that has one."""
    inference: Inference | None
    """The inference service of the first pool that has one."""
    racks: Racks
    """The racks and what they hold."""
    bom: Table[BomLine]
    """The bill of materials."""
    quote: Quote
    """The same as a quote: one line for each part number, with discount and tax."""
    exclusions: list[str]
    """What the bill leaves out, in sentences."""
    exclusions_translatable: Table[Message]
    """The same, for `render_messages`."""
    cost: Cost
    """What it costs to buy and to own."""
    power: Power
    """What it draws."""
    reliability: Reliability
    """How often a job on the first pool that trains stops, and what each failure takes down."""
    lossless: Lossless | None
    """What the first RoCE fabric needs in order to drop nothing; null without one."""
    growth: Growth | None
    """The way to the planned size, if the scenario has one."""
    alternatives: Table[Alternative]
    """The changes that findings propose, priced."""
    findings: Table[Finding]
    """What to know or to fix, the most serious first."""


class PoolPlan(PoolPlanMethods):
    """One pool of like servers, and what it delivers."""

    name: str
    """Its name; `gpu` in a scenario that lists no pools."""
    gpus: int
    """GPUs, after rounding up to whole servers."""
    servers: int
    """Servers; in an NVL72 rack, trays."""
    racks: int | None
    """Racks of servers that are sold by the rack; null for others."""
    server_name: str
    """The server's name."""
    joins: str | None
    """The pool whose compute fabric it is on, if that is not its own."""
    compute: ComputeNetwork
    """Its compute fabric."""
    technologies: list[Technology]
    """The technologies that can be proposed for that fabric: those that its NICs speak, and that `catalog.only` leaves
    parts for.
    """
    all_reduce_s: float | None
    """The time of a 1 GiB all-reduce over its GPUs; null where no fabric joins them."""
    training: Training | None
    """Its training job, if it has one."""
    inference: Inference | None
    """Its inference service, if it has one."""
    cost_share: float
    """Its part of `cost.total`: its servers, its links' share of its fabric, and its GPUs' share of the rest, pools
    without GPUs included. Its workloads' costs rest on this.
    """
    facility_kw_share: float
    """Its part of `power.facility_kw`, in the same way."""


class Power(Result):
    """What the cluster draws. Figures are typical under load unless they say `max`."""

    servers_kw: float
    """The servers, with what is built into them."""
    network_kw: float
    """Switches, adapters, optics and fabric managers."""
    compute_network_kw: float
    """The part of that which is the compute fabric."""
    other_kw: float
    """Storage systems, service nodes, PDUs and coolant units."""
    it_kw: float
    """Servers, networks and that other equipment."""
    facility_kw: float
    """`it_kw` with cooling and distribution losses (PUE)."""
    max_it_kw: float
    """The most that the equipment can draw: what to provision."""
    max_facility_kw: float
    """The same at the facility's meter."""
    max_rack_kw: float
    """The most that the hottest rack can draw."""
    cooling_btu_h: float
    """The heat to remove at `max_it_kw`."""
    cooling: Cooling
    """The least cooling that serves the hottest rack."""
    estimated_share: float
    """The share of `it_kw` that rests on estimates."""


class PriceItem(Result):
    """One part's price."""

    part: str
    """The part's id, in any case."""
    unit_price: float | None
    """The price of one. Null is a price on application, which leaves the part unpriced."""
    sku: str | None
    """The vendor's own number for the part, to appear on the quote."""
    lead_time: str | None
    """The lead time in the vendor's words, such as `6-8 weeks`."""


class PriceList(PriceListMethods):
    """Prices that replace the built-in ones, as `read_prices` gives them or written by hand."""

    currency: str | None
    """The currency of these prices and of the plan, as a code such as `EUR`. Null means US dollars, and `XXX`
    that prices are hidden.
    """
    items: Table[PriceItem]
    """The prices, one for each part."""
    exchange_rates: dict[str, float] | None
    """What one unit of another currency costs in this one: `{"USD": 0.92}`. Built-in prices are in `USD`."""
    price_columns: list[str] | None
    """The heading that the prices were taken from; several if the list's tables differ."""
    unmatched: Table[RowReport]
    """Rows that name no built-in part. They are in `items` too, for parts in the scenario's own `catalog`."""
    skipped: Table[RowReport]
    """Rows that gave no item."""
    findings: Table[Finding]
    """What the reader assumed, and what is worth checking."""


class Quote(QuoteMethods):
    """A quote. It holds no margin and no scenario key, so all of it may be shown to the customer."""

    customer: str | None
    """Who it is for."""
    number: str | None
    """Its number."""
    valid_until: str | None
    """The last day on which it holds."""
    decimals: int
    """The decimals of the currency's minor unit, to which every amount is rounded."""
    sections: Table[QuoteSection]
    """The lines, by kind of part."""
    subtotal: float
    """The sum of the sections, which is `cost.total`."""
    discount_share: float
    """The discount, as a share of that."""
    discount: float
    """The amount taken off."""
    tax_share: float | None
    """Tax, as a share of what is left; null if none is charged."""
    tax: float
    """The amount of tax."""
    total: float
    """What is to pay, for the lines that have a price."""
    reservations: list[str]
    """The design's errors and warnings, to settle before ordering."""
    reservations_translatable: Table[Message]
    """The same, for `render_messages`."""


class QuoteLine(Result):
    """All of one part, whichever networks and pools it is for."""

    part: str
    """The part's id."""
    sku: str | None
    """The vendor's own number for it, from the price list."""
    name: str
    """Its name, for people."""
    name_translatable: Message
    """The same, for `render_messages`. The name in the catalog is not translated."""
    quantity: int
    """How many to order, spares included."""
    spares: int
    """Those of them that are spares."""
    unit_price: float | None
    """The price of one; null if it has none."""
    total_price: float | None
    """The price of all of them."""
    price_source: PriceSource | None
    """Where the price comes from."""
    price_entered: bool
    """Whether the price was typed into the scenario, and so is from neither the price list nor a catalog."""
    offered: bool
    """False for a part that `catalog.only` leaves out, or that stands in for one."""
    lead_time: str | None
    """The vendor's lead time."""


class QuoteSection(Result):
    """Lines of like parts."""

    title: str
    """Its heading."""
    title_translatable: Message
    """The same, for `render_messages`."""
    lines: Table[QuoteLine]
    """Its lines."""
    subtotal: float
    """Their sum."""


class RackItem(Result):
    """Identical devices, one above another."""

    role: DeviceRole
    """What they do."""
    network: NetworkKind | None
    """Their network; null for servers and what comes with them."""
    pool: str | None
    """The pool that they belong to, where the scenario lists its pools."""
    part: str
    """Their part's id."""
    quantity: int
    """How many."""
    lowest_unit: int
    """The lowest unit that they take, from 1 at the bottom."""
    rack_units: int
    """The height of each."""


class RackKind(Result):
    """Racks with the same contents."""

    count: int
    """How many there are."""
    contents: Table[RackItem]
    """What each holds."""
    used_units: int
    """The height that is taken."""
    typical_kw: float
    """What one draws under load, on average, with its adapters and optics."""
    max_kw: float
    """The most that one can draw."""
    limit_kw: float
    """The most that one may draw."""


class Racks(Result):
    """The floor: racks in rows. Racks with the same contents are described once."""

    count: int
    """Racks that hold something, and coolant units that stand in the place of one."""
    rows: int
    """Rows, with those kept for growth."""
    racks_per_row: int
    """Places in a full row."""
    rack_units: int
    """The height of each rack."""
    limit_kw: float
    """The most that a rack may draw; where pools differ, the highest limit."""
    servers_per_rack: int
    """Servers in a full rack of the first pool."""
    kinds: Table[RackKind]
    """The different racks."""
    floor: list[int | None]
    """Each place's index in `kinds`, or null where it is kept for growth. Every second row runs backwards, so that
    consecutive places are neighbours.
    """


class RankedDesign(RankedDesignMethods):
    """One design that the search found."""

    name: str
    """The design in a few words."""
    name_translatable: Message
    """The same, for `render_messages`."""
    scenario: inputs.Scenario
    """The user's scenario with this fabric. Planning it gives these figures."""
    figures: Figures
    """Its headline figures."""
    slowdown: float
    """How much slower than the fastest design it is: in step time, or else in all-reduce time. For general use it is
    the worst of three: on the mix of jobs, in step time, and for a large job on scattered servers.
    """


class Recommendation(RecommendationMethods):
    """Designs in order of merit."""

    objective: Objective
    """What they are ranked by."""
    purpose: Purpose
    """What they are for."""
    ranked: Table[RankedDesign]
    """The best designs that keep the limits, best first."""
    frontier: Table[RankedDesign]
    """The designs that no other beats on both capital cost and speed, cheapest first, whatever the limits."""
    savings: Table[Saving]
    """Thinner designs than general use allows: the best, and the best that gives up each one thing."""
    reason: str
    """Why the winner won, or why nothing qualifies."""
    reason_translatable: Message
    """The same, for `render_messages`."""
    binding_limit: Limit | None
    """What rules out the last designs, when nothing qualifies."""
    designs: int
    """How many designs were compared."""
    step_estimates: int
    """How many step times were estimated in full, communication included."""


class Relaxation(Result):
    """A change that lets some cluster qualify."""

    key: SizeLimit
    """The key to change."""
    value: float
    """Its new value."""


class Reliability(Result):
    """How often a job over all of a pool's GPUs stops, what that costs, and what each kind of failure takes down."""

    time_between_interruptions_s: float | None
    """The mean time between unplanned interruptions; null if every rate is 0."""
    interruptions_per_year: float
    """The same as a count."""
    causes: Table[InterruptionCause]
    """What they come from."""
    checkpoint_pause_s: float | None
    """How long the job pauses for each checkpoint; null without a checkpoint size."""
    recovery_s: float
    """From a failure until training resumes from the last checkpoint."""
    checkpoint_interval_s: float | None
    """The training time between checkpoints that loses the least."""
    goodput: float | None
    """The share of wall-clock time that goes into training which is kept; null without a checkpoint size."""
    basis: str
    """Where the failure rates come from, and how this cluster compares with that run."""
    basis_translatable: Message
    """The same, for `render_messages`."""
    domains: Table[FailureDomain]
    """What the loss of one part takes down, for the worst part of each kind."""


class Rental(RentalMethods):
    """Renting the same GPU-hours instead."""

    per_gpu_hour: float
    """The rent that the scenario gives."""
    total: float
    """The rent for the hours that are used, over the years of ownership."""
    saving: float | None
    """What owning saves against that; negative where renting is cheaper, and null if a line or energy is unpriced."""
    break_even_utilization: float | None
    """The utilization above which owning is cheaper. Above 1, it never is."""


class RowReport(Result):
    """A row of a price list that priced no built-in part."""

    row: int
    """The row's number, from 1, as a spreadsheet shows it."""
    text: str
    """What the row says, shortened."""
    reason: str
    """Why it priced nothing."""
    reason_translatable: Message | None
    """`reason`, for `render_messages`. A scenario does not keep it."""


class Saving(Result):
    """A design that costs less than the winner, but is not fit for general use."""

    design: RankedDesign
    """The design."""
    saves: float
    """How much less it costs to buy, after the quote's discount."""
    gives_up: str
    """What it gives up for that."""
    gives_up_translatable: Message
    """The same, for `render_messages`."""


class ScheduledJob(Result):
    """When and where one job ran."""

    submit_s: float
    """When it arrived."""
    start_s: float
    """When it first started."""
    end_s: float
    """When it ended."""
    gpus: int
    """Its GPUs."""
    servers: list[int]
    """The servers of its last run in rank order, counted from 0."""


class ServerSpec(Result):
    """A server, or one tray of an NVL72 rack."""

    id: str | None
    """Its id."""
    base: str | None
    """A catalog id that supplies whatever is left out."""
    name: str | None
    """Its name, for people."""
    aliases: list[str] | None
    """Other numbers that price lists know it by."""
    gpu: str | GpuSpec | None
    """Its GPU."""
    gpus: int | None
    """How many GPUs it has; 0 for a CPU server."""
    nics: int | None
    """How many NICs it has for the compute fabric."""
    nic: str | NicSpec | None
    """Which NIC. Default: one that suits `nic_gbps` and the switch."""
    nic_gbps: float | None
    """The speed of each NIC."""
    nics_built_in: bool | None
    """Whether its price and watts include those NICs. Default false."""
    nics_per_cage: int | None
    """How many of them share one cage: 2 on a DGX H100. Default 1."""
    io_nic: str | None
    """The id of the two-port adapters that it has built in. Storage and the front end use them if they are fast enough."""
    io_nics: int | None
    """How many of those it has."""
    nic_placement: NicPlacement | None
    """Where the NICs sit. Default `near`."""
    pcie_generation: int | None
    """The PCIe generation of the NICs' slots."""
    pcie_lanes: int | None
    """The lanes of each NIC's slot. Default 16."""
    scale_up: ScaleUp | None
    """How its GPUs are joined. Default: as the GPU usually is."""
    scale_up_domain: int | None
    """How many GPUs share NVLink or its like. Default: the server's GPUs, where they have such a link."""
    servers_per_order: int | None
    """How many are sold together as one rack, as NVL72 trays are."""
    scale_up_switches: int | None
    """The NVLink switch trays that come with such a rack."""
    power_shelves: int | None
    """The 1U power shelves that come with it, half at the bottom and half above the trays."""
    management_switches: int | None
    """The 48-port management switches that come with it."""
    rack_units: int | None
    """Its height."""
    typical_w: float | None
    """What it draws under load. Default 80% of `max_w`."""
    max_w: float | None
    """The most that it draws, with its adapters and optics. A tray's includes its share of the rack's."""
    power_feeds: int | None
    """The power feeds that it needs in order to run on when one fails. Default 2."""
    cooling: Cooling | None
    """The least cooling that it needs. Default `air`."""
    price_usd: float | None
    """Its price in US dollars. A tray's is its share of the rack's."""
    price_usd_without_gpus: float | None
    """Its price without GPUs. Where `price_usd` is left out or no longer holds, theirs is added to this."""
    slots: int | None
    """The PCIe slots that its GPUs leave for adapters. Default: as many as are needed."""
    ocp_slots: int | None
    """Its further OCP 3.0 slots, of 8 lanes. Default 0."""
    discontinued: bool | None
    """Whether it is reported to be no longer on sale. Default false."""
    sources: Table[Source] | None
    """Where the figures come from."""


class ServingParallelism(Result):
    """How one copy of the model is split over its GPUs."""

    tensor: int
    """GPUs that split the matrices of attention and of dense MLPs."""
    pipeline: int
    """Stages that split the layers."""
    expert: int
    """GPUs that a layer's experts are dealt among."""
    attention_data: int
    """Copies of attention in a stage, each with its own requests."""


class ServingPoint(Result):
    """The same replica under another load."""

    concurrency: int
    """Requests in flight on one replica."""
    tokens_per_s_per_gpu: float
    """Output tokens a second, over the replica's GPUs."""
    tokens_per_s_per_user: float
    """The speed of each answer."""
    first_token_s: float
    """The mean wait for a first token."""


class SideNetwork(Result):
    """The storage, front-end or management network. Without switches of its own, `tiers` is empty and its counts are 0."""

    carried_by: NetworkKind | None
    """The network whose switches carry this traffic: itself, another that it shares, or null if it is left out."""
    technology: Technology | None
    """The network technology; `roce` stands for any Ethernet."""
    switch: str | None
    """The leaf switch's id."""
    nic: str | None
    """The id of the servers' adapter; where pools differ, the first one's."""
    tiers: Table[SwitchTier]
    """The tiers, from the leaves up."""
    switches: int
    """Switches in all tiers."""
    host_links: int
    """Links from servers and other managed devices to leaves."""
    host_link_gbps: float | None
    """The speed of each of them; where pools differ, the first one's."""
    reserved_ports: int
    """Leaf ports kept for storage systems and for the site's network, which are not in the bill."""


class Simulation(SimulationMethods):
    """How a cluster serves the jobs that share it.

    A range is a 95% confidence interval, lowest first. A trace has none, since it is one history and not a sample.
    """

    gpus: int
    """The pool's GPUs, spares included."""
    days: float
    """The time measured: a mix's `days`, or from a trace's first arrival until its last job ends."""
    jobs: int
    """The jobs that arrived in it."""
    offered_load: float
    """The GPU time that they asked for, as a share of what there was."""
    utilization: float
    """The share of GPU time that jobs held."""
    utilization_range: tuple[float, float] | None
    """Its range."""
    mean_wait_s: float
    """The mean time from a job's arrival to its first start."""
    mean_wait_range_s: tuple[float, float] | None
    """Its range."""
    p95_wait_s: float
    """The wait that 95% of jobs do not exceed."""
    mean_slowdown: float
    """How much longer jobs ran than each would packed and alone on this fabric, weighted by GPU time: 0.05 is 5%."""
    mean_slowdown_range: tuple[float, float] | None
    """Its range."""
    fabric_slowdown: float
    """The same against uplinks that limit nothing. This is the one by which to compare fabrics."""
    stranded_gpus: float
    """The mean number of GPUs that fragmentation kept idle."""
    interruptions: int
    """How often a failure stopped a job."""
    useful_share: float
    """`utilization`, less what the uplinks' limits and failures wasted."""
    cost_per_useful_gpu_hour: float | None
    """The cost of owning and running the pool, over that useful time; null if some part has no price."""
    currency: str
    """Its currency."""
    by_size: Table[SizeResult]
    """Jobs by size, smallest first."""
    by_tenant: Table[TenantResult]
    """Jobs by tenant, where `jobs.tenants` lists any."""
    tiers: Table[UplinkLoad]
    """How busy each tier's uplinks were, from the leaves up."""
    timeline: Table[TimeSlice]
    """The time measured, in slices."""
    schedule: Table[ScheduledJob] | None
    """Every job in the order given, with `jobs.list_jobs`."""
    basis: str
    """What the jobs and the model rest on."""
    basis_translatable: Message
    """The same, for `render_messages`."""
    findings: Table[Finding]
    """What to know before acting on these figures."""


class SizeOption(SizeOptionMethods):
    """One cluster that meets the need."""

    name: str
    """The cluster in a few words."""
    name_translatable: Message
    """The same, for `render_messages`."""
    scenario: inputs.Scenario
    """The user's scenario with this server, count and fabric. Planning it gives these figures."""
    figures: Figures
    """Its headline figures: the whole cluster's size, cost and power, and the sized pool's speed."""
    reason: str
    """Why it is offered, what it delivers, what binds, and how sure that is."""
    reason_translatable: Message
    """The same, for `render_messages`."""
    binding_limit: SizeLimit
    """What stops it from being smaller or, where the most is asked for, larger."""
    margin: float | None
    """The share by which it is predicted to exceed the users or the deadline's pace; null if neither is given."""
    margin_range: tuple[float, float] | None
    """The same at the low and the high end of the model's range. Below 0, it falls short."""
    cautious_gpus: int | None
    """The GPUs that meet the need even at the low end; null if no count does."""
    days_to_train_range: tuple[float, float] | None
    """The fewest and the most days to train that are likely."""
    max_users_range: tuple[int, int] | None
    """The fewest and the most users that it is likely to serve."""


class SizeResult(Result):
    """The jobs of one size."""

    gpus: int
    """The GPUs of each."""
    jobs: int
    """How many there were."""
    share: float
    """Their share of the GPU time asked for."""
    mean_wait_s: float
    """Their mean wait."""
    p95_wait_s: float
    """The wait that 95% of them do not exceed."""
    mean_slowdown: float
    """Their slowdown against running packed and alone."""
    fabric_slowdown: float
    """Their slowdown against uplinks that limit nothing."""


class Sizing(SizingMethods):
    """A few clusters that meet a need."""

    objective: SizeObjective
    """What they are ranked by."""
    options: Table[SizeOption]
    """Distinct options, best first; empty if nothing qualifies."""
    reason: str
    """The answer in a sentence, or why nothing qualifies and what to relax."""
    reason_translatable: Message
    """The same, for `render_messages`."""
    binding_limit: SizeLimit
    """What binds the best option, or rules out the last."""
    relax: list[Table[Relaxation]]
    """When nothing qualifies, the ways out. Each is a list of changes to make together."""
    designs: int
    """How many designs were compared."""


class Source(Result):
    """Where some of a part's figures come from. A figure that no source lists is an estimate."""

    fields: list[str] | None
    """The keys that it supports."""
    url: str | None
    """The page."""
    evidence: Evidence | None
    """How well it supports them."""


class StepBreakdown(Result):
    """Where the time of a step goes. Communication counts only where compute does not hide it."""

    compute_s: float
    """Forward and backward passes, with recomputation."""
    bubble_s: float
    """Filling and draining the pipeline."""
    tensor_s: float
    """Tensor-parallel communication."""
    context_s: float
    """Context-parallel communication."""
    expert_s: float
    """Sending tokens to experts and back."""
    pipeline_s: float
    """Passing activations between stages."""
    data_s: float
    """Reducing gradients and gathering weights."""
    optimizer_s: float
    """Updating the weights."""
    straggler_s: float
    """Waiting for the slowest GPU."""


class StorageLoad(Result):
    """What checkpoints and data loading ask of shared storage, after what local NVMe takes."""

    checkpoint_bytes: float | None
    """The size of the largest checkpoint; null if neither the scenario nor a model gives it."""
    checkpoint_gbyte_s: float
    """The rate that writes one in the time allowed."""
    loading_gbyte_s: float
    """The rate at which all GPUs read training data."""
    required_gbyte_s: float
    """Both together: what the storage system must deliver."""
    provided_gbyte_s: float
    """What the network can carry between all servers and storage."""
    checkpoint_s: float | None
    """How long a checkpoint stops the job. Storage that is not in the bill is taken to keep up with the network."""


class StorageSystem(Result):
    """One tier of shared storage. Rates are the maker's peaks, or what the systems' links carry if that is less."""

    role: DeviceRole
    """`storage` for the file system, or `object-storage`."""
    part: str
    """The id of its building block."""
    quantity: int
    """How many of those."""
    network: NetworkKind
    """The network that they are on."""
    links: int
    """Their links to it."""
    capacity_bytes: float
    """The usable capacity of all."""
    read_gbyte_s: float
    """The rate at which all can be read."""
    write_gbyte_s: float
    """The rate at which all can be written."""


class Sweep(SweepMethods):
    """One row for each combination of the axes, the last axis changing fastest."""

    axes: list[str]
    """The paths that were varied, which name the first columns."""
    columns: dict[str, list[Any]]
    """The axes, the figures, and `error`: null, or why that row's figures are null."""


class SwitchSpec(Result):
    """A switch."""

    id: str | None
    """Its id."""
    base: str | None
    """A catalog id that supplies whatever is left out."""
    name: str | None
    """Its name, for people."""
    aliases: list[str] | None
    """Other numbers that price lists know it by."""
    technology: Technology | None
    """Its technology; `roce` stands for any Ethernet."""
    ports: int | None
    """How many ports it has at full speed."""
    port_gbps: float | None
    """The speed of each."""
    connector: Connector | None
    """Its cages. Default: the usual ones at its speed."""
    ports_per_cage: int | None
    """2 where cages are twin-port."""
    lane_gbps: float | None
    """Its fastest electrical lane."""
    breakout: int | None
    """The most links that one port splits into. Default 4."""
    uplinks: int | None
    """The further 100G QSFP28 ports that a management switch has."""
    subnet_manager: bool | None
    """Whether it can run an InfiniBand subnet manager itself. Default true."""
    manager_port: bool | None
    """Whether it has a separate cage for a fabric manager."""
    switches_per_order: int | None
    """How many share one box, as the two in a Q3200 do. Every other figure is for one of them."""
    line_card: str | None
    """For a modular chassis, the id of its line card among `equipment`. `ports` and `max_w` are then for a full
    chassis, and `typical_w` and `price_usd` for one without cards.
    """
    line_card_ports: int | None
    """The ports of each line card."""
    rack_units: int | None
    """Its height."""
    typical_w: float | None
    """What it draws without optics."""
    max_w: float | None
    """The most that it draws, with optics."""
    price_usd: float | None
    """Its price in US dollars."""
    maker: Maker | None
    """Who makes it. Its cages take that maker's modules and cables, or generic ones. Default: they take any."""
    flowlets: bool | None
    """Whether it balances Ethernet by load in flowlets, which works with any NIC. Default false."""
    spray_gbps: list[float] | None
    """The link speeds at which it sprays Ethernet packet by packet, for NICs that reorder. Default: none."""
    discontinued: bool | None
    """Whether it is reported to be no longer on sale. Default false."""
    sources: Table[Source] | None
    """Where the figures come from."""


class SwitchTier(Result):
    """One tier of switches. Counts are totals over all planes and rails."""

    role: TierRole
    """Its place in the network."""
    switch: str
    """The id of its switch."""
    switches: int
    """How many switches."""
    downlinks: int
    """Links to the tier below, or to servers."""
    uplinks: int
    """Links to the tier above."""
    free_ports: int
    """Ports with nothing plugged in."""
    oversubscription: float
    """Downlink over uplink bandwidth at its fullest switch; 1 is non-blocking."""


class TenantResult(Result):
    """One tenant's jobs."""

    name: str | None
    """Its name; null for a trace's jobs of no listed tenant."""
    jobs: int
    """How many there were."""
    share: float
    """Their share of the GPU time asked for."""
    mean_wait_s: float
    """Their mean wait."""
    p95_wait_s: float
    """The wait that 95% of them do not exceed."""
    mean_slowdown: float
    """Their slowdown against running packed and alone."""


class TenantSpec(Result):
    """A group of users."""

    name: str | None
    """Its name, as a trace gives it."""
    share: float | None
    """Its share of a mix's jobs. Shares are scaled to add up to 1. Default 1."""
    quota_gpus: int | None
    """The most GPUs that its jobs may hold at once."""
    servers: int | None
    """The servers of a partition of its own. Its jobs run only there, and no others do."""
    isolated: bool | None
    """Whether exports give those servers a VRF, or an InfiniBand partition, on the compute fabric. Default false."""


class TimeSlice(Result):
    """Averages over a slice of the time measured."""

    day: float
    """When it starts."""
    utilization: float
    """The share of GPU time that jobs held."""
    waiting_jobs: float
    """The jobs in the queue."""


class Totals(Result):
    """The figures that add up across partitions, or the differences between two such sums."""

    gpus: int
    """GPUs."""
    servers: int
    """Servers."""
    switches: int
    """Switches of the compute fabric."""
    network_cost: float | None
    """The capital cost of all networks; null if some part has no price."""
    total_cost: float | None
    """The capital cost of everything; null if some part has no price, unless it cancels in a difference."""
    network_kw: float
    """What the networks draw."""
    it_kw: float
    """What the servers and networks draw."""
    facility_kw: float
    """The same at the meter, with cooling."""
    max_it_kw: float
    """The most that the servers and networks can draw."""
    max_facility_kw: float
    """The same at the meter."""
    tokens_per_s: float | None
    """Tokens trained each second; null where nothing trains, or in a difference where one side does not."""
    roofline_tokens_per_s: float | None
    """An upper bound on the tokens that inference generates each second; null in the same way."""
    served_tokens_per_s: float | None
    """The tokens that it is predicted to generate each second; null in the same way."""


class TracedJob(Result):
    """One job of a trace."""

    submit_s: float | None
    """When it joins the queue."""
    gpus: int | None
    """Its GPUs."""
    duration_s: float | None
    """Its run time on uplinks that limit nothing."""
    limit_s: float | None
    """The time limit that backfill plans with. Default: its run time."""
    tenant: str | None
    """Whose it is. A name that `jobs.tenants` lacks has no quota, and runs on the shared servers."""


class Traffic(Result):
    """One collective that a step repeats, as the busiest GPU sees it."""

    kind: TrafficKind
    """What causes it."""
    operation: Operation
    """The operation. A reduce-scatter moves as much as an all-gather, and is counted as one."""
    ranks: int
    """GPUs in each group."""
    size_bytes: float
    """The size of one call, as nccl-tests counts it."""
    calls: float
    """Calls in a step."""
    time_s: float
    """The time of all of them, hidden or not."""
    uses_fabric: bool
    """Whether it leaves the scale-up domain."""


class Training(Result):
    """What a training job achieves."""

    model: str
    """The model's name."""
    parameters: int
    """The model's parameters."""
    active_parameters: int
    """Those that work on each token."""
    sequence_length: int
    """Tokens in a sequence."""
    global_batch: int
    """Sequences in a step."""
    micro_batch: int
    """Sequences that a GPU works on at once."""
    micro_batches: int
    """Micro-batches that each pipeline runs in a step."""
    recompute: Recompute
    """Which activations are computed twice."""
    recomputed_layer_share: float
    """The share of layers whose multiplications are among them: 1 under `full`, and under `selective` what it takes to fit."""
    sharding: Sharding
    """What is split among data-parallel GPUs."""
    parallelism: Parallelism
    """How the model is split over GPUs."""
    gpus: int
    """The GPUs that the job uses."""
    step_s: float
    """The time of one step."""
    step_range_s: tuple[float, float]
    """The fastest and slowest step to expect; software decides where in it a job lands."""
    breakdown: StepBreakdown
    """The parts of a step, which add up to `step_s`."""
    exposed_communication_s: float
    """The part of a step spent on communication that compute does not hide."""
    traffic: Table[Traffic]
    """The collectives of one step."""
    gradient_bytes: float
    """The gradients of the whole model."""
    gradient_bytes_per_gpu: float
    """The part of them that the busiest GPU reduces."""
    memory: Memory
    """What the fullest GPU holds."""
    mfu: float
    """Model FLOPs utilization: useful FLOPs over the peak of all the cluster's GPUs at this precision."""
    compute_efficiency: float
    """The share of its peak that a GPU sustains while it computes, recomputation included."""
    tokens_per_s: float
    """Tokens trained each second."""
    tokens_per_kwh: float | None
    """Tokens trained on one kWh at the meter."""
    tokens: float
    """The token budget."""
    goodput: float
    """The share of wall-clock time that failures and checkpoints leave for training."""
    days: float
    """Days to train on the budget."""
    cost: float | None
    """The cost of owning and running the cluster for those days; null if some part has no price."""
    days_range: tuple[float, float]
    """The fewest and the most days that are likely, from `step_range_s`."""
    cost_range: tuple[float, float] | None
    """The same for the cost."""
    required_gbps_per_gpu: float
    """The least NIC bandwidth that keeps the step within the tolerance; 0 if the job uses no NIC."""
    bandwidth: BandwidthNeed
    """How the step depends on NIC bandwidth."""


class TrainingSpec(Result):
    """A training job."""

    model: str | ModelSpec | None
    """A preset, a parameter count such as "70B", or a shape. Default `llama-3.1-70b`."""
    sequence_length: int | None
    """Tokens in a sequence. Default 8,192."""
    global_batch: int | None
    """Sequences in a step. Default: 4 to 16 million tokens' worth, and more beyond 16,384 GPUs."""
    micro_batch: int | None
    """Sequences that a GPU works on at once. Default: the fastest that fits."""
    precision: Precision | None
    """The number format of matrix multiplications. Default `bf16`."""
    fp32_gradients: bool | None
    """Whether gradients are kept and reduced in 32 bits rather than 16. Default false."""
    recompute: Recompute | None
    """Which activations are computed twice. Default: the fastest that fits."""
    sharding: Sharding | None
    """What is split among data-parallel GPUs. Default `zero1`."""
    shard_group: int | None
    """Data-parallel ranks that share a copy of the weights. Default: all under `zero3`, a domain's under `hybrid`."""
    software: Software | None
    """The generation of the training stack. Default `current`."""
    flash_attention: bool | None
    """Whether attention is fused, so that its scores never reach memory. Default true."""
    sequence_parallel: bool | None
    """Whether tensor parallelism also splits norms and residuals. Default true."""
    parallelism: ParallelismSpec | None
    """How the model is split over GPUs. Default: the fastest that fits."""
    tokens: float | None
    """The token budget that days and cost are given for. Default 1e12."""
    trainable_share: float | None
    """The share of parameters that is trained, such as 0.01 for LoRA. Default 1."""
    compute_efficiency: float | None
    """The share of its peak FLOPs that a GPU sustains while it computes. Default: from the model's shape."""
    measured_step_s: float | None
    """A step time measured on this very scenario, from which `compute_efficiency` is derived."""
    tolerance: float | None
    """How much slower than on an unlimited fabric the required bandwidth lets a step be. Default 0.05."""
    placement: Placement | None
    """Where the job's servers are. Default `packed`."""
    tunable: list[Tunable] | None
    """Keys that are given, but that the required bandwidth may choose afresh. A plan lists those that it chose."""


class TransceiverSpec(Result):
    """An optical module. `connector`, `link_gbps`, `fiber` and `reach_m` are needed."""

    id: str | None
    """Its id."""
    base: str | None
    """A catalog id that supplies whatever is left out."""
    name: str | None
    """Its name, for people."""
    aliases: list[str] | None
    """Other numbers that price lists know it by."""
    connector: Connector | None
    """Its plug."""
    ports: int | None
    """How many fibers it takes: 2 if it is twin-port. Default 1."""
    link_gbps: list[float] | None
    """The speed of each port, then any slower links that a port can carry or be split into."""
    lane_gbps: float | None
    """Its electrical lanes. Default: the usual ones for its plug."""
    fiber: FiberType | None
    """Its fiber."""
    reach_m: float | None
    """The longest fiber that it drives."""
    technologies: list[Technology] | None
    """The technologies that it serves. Default: any."""
    typical_w: float | None
    """What it draws."""
    price_usd: float | None
    """Its price in US dollars."""
    maker: Maker | None
    """The only maker whose cages take it. Default: any, for which it is ordered with their coding."""
    discontinued: bool | None
    """Whether it is reported to be no longer on sale. Default false."""
    sources: Table[Source] | None
    """Where the figures come from."""


class UplinkLoad(Result):
    """One tier's uplinks."""

    role: TierRole
    """The tier that they leave."""
    mean_load: float
    """The share of their line rate that was used, on average."""
    busiest_load: float
    """The same for the busiest leaf group or pod."""


class Workers(Result):
    """The workers for one phase of a disaggregated replica."""

    workers: int
    """How many there are."""
    gpus_per_worker: int
    """The GPUs of each."""
    parallelism: ServingParallelism
    """How each is split."""


class Working(Result):
    """The working behind one headline figure."""

    figure: str
    """The figure's path in a plan, such as `all_reduce.time_s`."""
    pool: str | None
    """The pool whose figure it is, where the scenario has several."""
    title: str
    """The figure's name, for people."""
    title_translatable: Message
    """The same, for `render_messages`."""
    steps: Table[WorkingStep]
    """The steps, ending in the figure."""


class WorkingStep(Result):
    """One line of a working."""

    label: str
    """What this line works out."""
    formula: str
    """The formula with the scenario's numbers in it, and its result."""
    label_translatable: Message
    """`label`, for `render_messages`."""
    formula_translatable: Message
    """The same for `formula`."""
