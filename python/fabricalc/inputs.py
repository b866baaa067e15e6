"""What the functions take, as typed dicts.

Generated from the Rust types by `make generate`; do not edit.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypedDict

if TYPE_CHECKING:
    from typing_extensions import Required

    from . import results


Algorithm = Literal["ring", "tree", "nvls", "in-network", "direct"]
"""How a collective moves its data."""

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

Cabling = Literal["cheapest", "optical"]
"""Which cables may be chosen."""

Connector = Literal["osfp", "osfp-flat", "qsfp-dd", "qsfp112", "qsfp56", "qsfp28", "rj45", "sfp28"]
"""The form of a cage or a plug."""

Cooling = Literal["air", "rear-door", "liquid"]
"""How heat leaves a rack, from the least capable to the most."""

CountedPer = Literal["cluster", "server", "gpu", "rack"]
"""What an extra line's quantity is counted for."""

DecimalSeparator = Literal[".", ","]
"""What separates a number's whole part from its fraction."""

DiagramKind = Literal["topology", "racks"]
"""What a diagram shows."""

Evidence = Literal["primary", "compilation", "second-hand"]
"""How well a source supports a figure."""

ExportFormat = Literal[
    "bom-csv",
    "cables-csv",
    "netbox-manufacturers",
    "netbox-roles",
    "netbox-device-types",
    "netbox-racks",
    "netbox-devices",
    "netbox-interfaces",
    "netbox-cables",
    "slurm-topology",
    "dot",
    "acceptance-md",
    "quote-csv",
    "elevations-html",
    "addresses-csv",
    "frr",
    "nvue",
    "eos",
    "junos",
    "netplan",
    "containerlab",
    "opensm-conf",
    "opensm-node-names",
    "opensm-root-guids",
    "opensm-partitions",
]
"""A file that a plan can be written as."""

FabricManager = Literal["appliance", "switch", "server"]
"""What manages an InfiniBand fabric."""

FiberType = Literal["mpo-multimode", "mpo-upc-multimode", "mpo-single-mode", "mpo16-single-mode", "lc-single-mode"]
"""A fiber's glass and connector. Both transceivers must have the same."""

Fill = Literal["groups", "tight"]
"""What is bought for a group of servers that is not full."""

JobPlacement = Literal["topology", "block", "first-fit", "random"]
"""How a scheduler chooses among free servers."""

Layout = Literal["rail-optimized", "top-of-rack", "rail-only", "pair"]
"""How servers' NICs are spread over leaf switches."""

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

Placement = Literal["packed", "scattered"]
"""Where a job's servers are."""

Precision = Literal["bf16", "fp16", "fp8", "fp4"]
"""The number format of matrix multiplications."""

Purpose = Literal["general", "dedicated"]
"""What a fabric is for."""

RailsJoinAt = Literal["spine", "core"]
"""The tier at which traffic can change rail."""

Recompute = Literal["none", "selective", "full"]
"""Which activations are dropped in the forward pass and computed again in the backward pass."""

Routing = Literal["adaptive", "ecmp"]
"""How traffic is spread over uplinks."""

ScaleUp = Literal["switched", "mesh", "pcie"]
"""How GPUs reach their neighbours without a NIC."""

Scheduler = Literal["backfill", "fifo"]
"""The order in which waiting jobs start."""

Scope = Literal["network", "cluster"]
"""How much of a cluster the bill covers."""

SearchKey = Literal["fabric.technology", "fabric.switch", "fabric.layout", "fabric.oversubscription", "server.nics"]
"""A key that `recommend` varies."""

Severity = Literal["error", "warning", "note"]
"""How much a finding matters."""

Sharding = Literal["none", "zero1", "zero2", "zero3", "hybrid"]
"""What is split among the GPUs that would otherwise hold the same weights."""

SlurmPlugin = Literal["tree", "block"]
"""The Slurm plugin that a `topology.conf` is for."""

Software = Literal["current", "previous", "legacy"]
"""The generation of the training stack, which decides how fast attention runs and what traffic hides behind compute."""

StorageNetwork = Literal["dedicated", "frontend", "compute", "none"]
"""Which network carries storage traffic."""

SwitchOs = Literal["cumulus", "eos", "junos", "nx-os", "sonic", "dell-sonic"]
"""The system that an Ethernet switch runs, which names its ports."""

Technology = Literal["infiniband", "roce", "efa", "slingshot", "tcp"]
"""A network technology. The last three are predicted, but have no parts list."""

Tunable = Literal["tensor", "pipeline", "context", "expert", "virtual_stages", "micro_batch", "recompute"]
"""A part of how a job is split and scheduled."""


class AddressingSpec(TypedDict, total=False):
    """The IPv4 prefixes and AS numbers from which the Ethernet networks' addresses and configurations are made."""

    compute: str | None
    """For the servers' links to the compute fabrics. Each rail gets an equal share. Default `10.64.0.0/11`."""
    storage: str | None
    """For the hosts of the storage network. Default `10.112.0.0/14`."""
    frontend: str | None
    """For the hosts of the front end. Default `10.116.0.0/14`."""
    management: str | None
    """For every device's out-of-band ports. Default `10.120.0.0/14`."""
    loopbacks: str | None
    """For one address on each switch. Default `10.124.0.0/14`."""
    switch_links: str | None
    """For the links between switches. Default `10.128.0.0/10`."""
    first_asn: int | None
    """The first of the switches' private AS numbers. Default 4,200,000,000."""


class Argument(TypedDict, total=False):
    """One value in a message."""

    name: Required[str]
    """The place that it fills in the template; empty in a list."""
    kind: Required[ArgumentKind]
    """How it is written."""
    number: float | None
    """Its value, if that is a number."""
    text: str | None
    """Its value, if that is text."""
    message: Message | results.Message | None
    """Its value, if that is a message."""
    items: Sequence[Argument | results.Argument] | None
    """Its value, if that is a list."""


class BorderSpec(TypedDict, total=False):
    """Links from the front end to two of the site's routers, under `"scope": "cluster"`."""

    links: int | None
    """How many: 0, 2, or a multiple of 4. Default 4."""
    length_m: float | None
    """The length of each. Default 30."""


class CableSpec(TypedDict, total=False):
    """A cable or fiber in all of its lengths. It needs `medium`, `lengths_m`, and `fiber` or `connector` and `link_gbps`."""

    id: str | None
    """Its id."""
    base: str | None
    """A catalog id that supplies whatever is left out."""
    name: str | None
    """Its name, for people."""
    aliases: Sequence[str] | None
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
    link_gbps: Sequence[float] | None
    """The speed of each link, then any slower ones that it can run at."""
    lane_gbps: float | None
    """Its lanes at full speed. Default: the usual ones for its far plugs."""
    technologies: Sequence[Technology] | None
    """The technologies that it serves. Default: any."""
    lengths_m: Sequence[float] | None
    """The stocked lengths, shortest first."""
    part_numbers: Sequence[str] | None
    """The id of each length. Default: its own id and the length, as in `generic-cat6a-3m`."""
    typical_w: float | None
    """What all of its plugs draw together."""
    price_usd_per_m: float | None
    """What each metre adds to its price."""
    price_usd: float | None
    """Its price in US dollars, before its length is counted."""
    ordering_numbers: Mapping[str, str] | None
    """The maker's ordering number for a length, by that length's id. Price lists may use either."""
    maker: Maker | None
    """The only maker whose cages take it. Default: any, for which it is ordered with their coding."""
    discontinued: bool | None
    """Whether it is reported to be no longer on sale. Default false."""
    sources: Sequence[Source | results.Source] | None
    """Where the figures come from."""


class Calibration(TypedDict, total=False):
    """Corrections measured on a real cluster, each as measured over predicted. `check` derives them from a log."""

    fabric_bandwidth: float | None
    """Scales the bandwidth that NICs and uplinks deliver, up to their line rate: 0.1 to 2. Default 1."""
    scale_up_bandwidth: float | None
    """Scales the bandwidth between GPUs that need no NIC, up to their link's rate: 0.1 to 2. Default 1."""
    latency: float | None
    """Scales every latency: 0.1 to 10. Default 1."""
    measured_on: MeasuredHardware | results.MeasuredHardware | None
    """The hardware that was measured. On any other, the factors are left out. Default: any hardware."""
    sets_pass_marks: bool | None
    """Whether `check` and the acceptance sheet use the factors too, which moves their pass marks. Default false."""


class CatalogSpec(TypedDict, total=False):
    """Parts to add or override, and which parts may be chosen. A part with a built-in id changes only what it gives."""

    gpus: Sequence[GpuSpec | results.GpuSpec] | None
    """GPUs."""
    servers: Sequence[ServerSpec | results.ServerSpec] | None
    """Servers."""
    nics: Sequence[NicSpec | results.NicSpec] | None
    """Network adapters."""
    switches: Sequence[SwitchSpec | results.SwitchSpec] | None
    """Switches."""
    transceivers: Sequence[TransceiverSpec | results.TransceiverSpec] | None
    """Optical modules."""
    cables: Sequence[CableSpec | results.CableSpec] | None
    """Cables and fibers."""
    equipment: Sequence[EquipmentSpec | results.EquipmentSpec] | None
    """Line cards, storage systems, PDUs and coolant units, and changes to the rack or the fabric manager."""
    only: Sequence[str] | None
    """The ids of what the vendor sells. A kind of part that has no id here is not restricted."""


class CollectiveOptions(TypedDict, total=False):
    """Which GPUs take part in a collective, and how."""

    algorithm: Algorithm | None
    """The algorithm. Default: the fastest that the hardware has."""
    ranks: int | None
    """How many GPUs take part. Default: as many as the pool holds at this stride."""
    stride: int | None
    """The distance between them: 8 for one GPU in each 8-GPU server. The GPUs in between run the same
    collective in groups of their own, at the same time. Default 1.
    """
    placement: Placement | None
    """Where the job's servers are. Default `packed`."""
    pool: str | None
    """The pool that it runs on. Default: the first that trains, or else that has a fabric."""


class DiagramOptions(TypedDict, total=False):
    """How a diagram is drawn."""

    width_px: int | None
    """The width to lay it out for, from 240 to 4,000. A narrower picture collapses more. Default 880."""
    pool: str | None
    """Draw only this pool's racks, or its compute fabric with any pools that share it. Default: every pool."""
    language: Language | None
    """How captions and their numbers are written. Default: English."""


class EquipmentSpec(TypedDict, total=False):
    """A rack, an appliance, a line card, a storage system, a PDU, a coolant unit or a trunk."""

    id: str | None
    """Its id."""
    base: str | None
    """A catalog id that supplies whatever is left out."""
    name: str | None
    """Its name, for people."""
    aliases: Sequence[str] | None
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
    sources: Sequence[Source | results.Source] | None
    """Where the figures come from."""


class ExportOptions(TypedDict, total=False):
    """What an export lists and how things are named in it.

    In a pattern, `{n}` counts from 1, `{n0}` from 0, and `{n:3}` has three digits.
    """

    network: NetworkKind | None
    """List only this network's links. Default: those of all."""
    since_gpus: int | None
    """List only what growth has added since the pool had this many GPUs. Default: everything."""
    pool: str | None
    """The pool that `acceptance-md` tests, `since_gpus` counts and OpenSM's files are for. Default: each pool, the
    first that grows, and the first on InfiniBand.
    """
    server_name: str | None
    """Servers' host names, from `pool`, `n`, `rack` and `unit`. With `pool`, each pool counts its own. Default
    `gpu{n:3}`, or `{pool}-{n:3}` where the scenario lists its pools.
    """
    switch_name: str | None
    """The names of switches and other devices, from `network`, `role`, `pool`, `n`, `rack` and `unit`.
    Default `{network}-{role}{n:2}`.
    """
    rack_name: str | None
    """Racks' names, from `n`. Default `rack{n:2}`."""
    cable_label: str | None
    """Cables' labels, from `network` and `n`. Without `network`, `n` counts through all networks. Growth changes no
    label, so an early stage skips numbers. Default `{network}-{n:5}`.
    """
    server_port: str | None
    """A server's ports on the compute fabric, from `n`, `cage` and `lane`. Default `ib{n0}` or `eth{n0}`."""
    side_port: str | None
    """A server's ports on the other networks, from `network`, `n`, `cage` and `lane`. Default `{network}{n0}`."""
    management_port: str | None
    """Every device's out-of-band ports, from `n`. Default `mgmt{n0}`."""
    infiniband_port: str | None
    """An InfiniBand switch's ports, from `n`, `cage` and `lane`. Default `IB1/{cage}/{lane}`, or `IB1/{cage}`
    where a cage has one link; on XDR switches, `sw{cage}p{lane}`.
    """
    ethernet_port: str | None
    """An Ethernet switch's ports, from `n`, `cage` and `lane`. Default: as its system names them."""
    switch_os: SwitchOs | None
    """The system on every Ethernet switch. Default: the usual one for each switch's maker, or else `cumulus`."""
    netbox_site: str | None
    """The NetBox site, which must exist. Default `GPU cluster`."""
    slurm_plugin: SlurmPlugin | None
    """The plugin for `slurm-topology`. Default `block` where NVLink joins several servers, and otherwise `tree`."""
    device: str | None
    """The switch or server to configure, by its name in the cable list."""
    cumulus_version: str | None
    """The release of Cumulus Linux that `nvue` is for, from `"5.12"`. Its syntax changed in 5.15, the default."""
    dump: str | None
    """What `ibnetdiscover` printed on the built fabric, from which OpenSM's files take their GUIDs."""


class ExtraSpec(TypedDict, total=False):
    """A line of your own in the bill, for software or a service."""

    name: str | None
    """What it is."""
    part: str | None
    """Its part number, under which the price list may price it."""
    quantity: int | None
    """How many for each of `per`. Default 1."""
    per: CountedPer | None
    """Default `cluster`."""
    unit_price: float | None
    """The price of one, in the plan's currency. Default: the price list's."""


class FabricSpec(TypedDict, total=False):
    """The compute fabric."""

    enabled: bool | None
    """Whether to build one. By default it is left out when nothing in the scenario would use it."""
    technology: Technology | None
    """The network technology. Default: the switch's, or else the NIC's."""
    switch: str | SwitchSpec | results.SwitchSpec | None
    """The leaf switch. Default: one that suits the technology and the NIC."""
    spine_switch: str | SwitchSpec | results.SwitchSpec | None
    """The spine switch. Default: the leaf's."""
    core_switch: str | SwitchSpec | results.SwitchSpec | None
    """The switch above the spines. Default: the spine's."""
    uplink_gbps: float | None
    """The speed of links between switches. Default: the hosts', but at least 400 where the ports allow."""
    layout: Layout | None
    """How NICs are spread over leaves. Default `rail-optimized`."""
    oversubscription: float | str | None
    """The most that a leaf's downlinks may exceed its uplinks: 3 or "3:1". Default 1."""
    core_oversubscription: float | str | None
    """The same between pods. Default 1."""
    planes: int | None
    """Whole copies of the fabric, each with its share of every NIC. Default 1, unless the NIC needs more."""
    servers_per_leaf: int | None
    """How many servers a leaf serves. Default: whatever takes the fewest switches."""
    servers_per_pod: int | None
    """How many servers share their spines. Default: pods only where two tiers cannot reach."""
    spines_per_pod: int | None
    """The spines of one plane of a pod; without pods, of the whole plane. Default: the fewest."""
    rails_join_at: RailsJoinAt | None
    """The tier at which traffic can change rail. Default `spine`."""
    fill: Fill | None
    """What is bought for a part-filled group. Default `groups`."""
    routing: Routing | None
    """How traffic is spread over uplinks. Default `adaptive` where the switches, NIC and link speed have it."""
    in_network_reduction: bool | None
    """Whether switches reduce data in flight (SHARP). Default false."""
    cabling: Cabling | None
    """Which cables may be chosen. Default `cheapest`."""
    mtu_bytes: int | None
    """The largest packet payload, for RoCE's buffer headroom. Default 4,096."""


class FinanceSpec(TypedDict, total=False):
    """What owning costs beyond capital, energy and support, and what renting would. Amounts are in the plan's currency."""

    utilization: float | None
    """The share of GPU-hours that do paid work. Default 1."""
    colocation_per_kw_month: float | None
    """The charge for space, on the most that the equipment can draw. Energy is extra. Default 0."""
    cost_of_capital: float | None
    """Yearly interest on the capital, which is repaid evenly over `site.years`. Default 0."""
    rent_per_gpu_hour: float | None
    """What a like GPU costs to rent. Default: no comparison."""


class Finding(TypedDict, total=False):
    """Something to know or to fix, with this input's own numbers."""

    code: Required[str]
    """A stable name for this kind of finding."""
    severity: Required[Severity]
    """How much it matters."""
    message: Required[str]
    """What was found."""
    remedy: Required[str]
    """What to do about it."""
    pool: str | None
    """The pool that it is about, where the scenario has several. Keys in the remedy are then that pool's."""
    changes: Mapping[str, Any] | None
    """What `with_values` takes to carry out the remedy: paths in the scenario and their values. Only in a plan, and
    only where the remedy is one such change.
    """
    for_seller: bool | None
    """In a plan, true if only whoever keeps the catalog or the price list can act on it."""
    message_translatable: Message | results.Message | None
    """`message`, for `render_messages`. Only a finding that was saved without it lacks it."""
    remedy_translatable: Message | results.Message | None
    """The same for `remedy`."""


class FrontendSpec(TypedDict, total=False):
    """The front-end network, which is Ethernet."""

    enabled: bool | None
    """Whether to build one. Default true."""
    switch: str | SwitchSpec | results.SwitchSpec | None
    """Its switch. Default: the cheapest that suits its speed and size, from the compute switch's maker."""
    nic: str | NicSpec | results.NicSpec | None
    """Each server's adapter. Default: a built-in one, or else one that suits the speed."""
    link_gbps: float | None
    """The speed of each of a server's two links. Default 100, or what storage needs where it shares them. It may
    be 25, or 1 or 10 over twisted pair.
    """
    oversubscription: float | str | None
    """The most that a leaf's server links may exceed its uplinks. Default 4."""


class Goal(TypedDict, total=False):
    """What to rank designs by, and the limits that they must keep."""

    objective: Objective | None
    """What to rank by. Default `cost_to_train`, or `capital_cost` without a training job."""
    budget: float | None
    """The most that the whole cluster may cost to buy, in the plan's currency: a limit on `net_cost`."""
    max_power_kw: float | None
    """The most that it may be able to draw at the meter: a limit on `max_facility_kw`."""
    max_slowdown: float | None
    """How much slower than the fastest design it may be: 0.05 is 5%."""
    keep: Sequence[SearchKey] | None
    """Keys that stay as the scenario has them."""
    top: int | None
    """How many designs to rank. Default 10."""
    pool: str | None
    """The pool whose fabric to choose. Default: the first that trains, or else that has a fabric."""
    purpose: Purpose | None
    """What the fabric is for. Default `general`."""


class GpuSpec(TypedDict, total=False):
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
    sources: Sequence[Source | results.Source] | None
    """Where the figures come from."""


class GrowthSpec(TypedDict, total=False):
    """The size that the cluster will reach. Its networks are designed for that size and partly populated."""

    gpus: int | None
    """The final number of GPUs."""
    servers: int | None
    """The final number of servers, in place of `gpus`."""
    racks: int | None
    """The final number of racks, in place of `gpus`, for servers that are sold by the rack."""
    stage_gpus: Sequence[int] | None
    """GPU counts to report on the way. Default: each doubling, and each size that adds a tier."""


class InferenceSpec(TypedDict, total=False):
    """An inference service."""

    model: str | ModelSpec | results.ModelSpec | None
    """A preset, a parameter count such as "70B", or a shape. Default `llama-3.1-70b`."""
    context_length: int | None
    """Tokens that each request holds, prompt and answer together. Default 8,192."""
    input_tokens: int | None
    """Tokens in the mean prompt. Default: the context less the answer."""
    output_tokens: int | None
    """Tokens in the mean answer. Default: the context less the prompt, or 1,024, or an eighth of a shorter context."""
    concurrency: Literal["max"] | int | None
    """Requests in flight on one replica, or `"max"` for as many as fit. Default: as the service level asks, or 32."""
    precision: Precision | None
    """The number format of the weights. Default `bf16`."""
    kv_cache_precision: Precision | None
    """The number format of the key-value cache. Default `bf16`."""
    gpus_per_replica: int | None
    """The GPUs of one replica. Default: what serves the most users, or without a service level the fewest that fit."""
    parallelism: ServingParallelismSpec | None
    """How a replica is split."""
    prefill: WorkersSpec | None
    """Workers that only read prompts. With `decode`, they are one disaggregated replica."""
    decode: WorkersSpec | None
    """Workers that only generate."""
    users: int | None
    """Service level: requests in flight over all replicas. Default: as many as can be served."""
    min_tokens_per_s_per_user: float | None
    """Service level: the least speed of each answer. Default 10."""
    max_first_token_s: float | None
    """Service level: the longest mean wait for an answer's first token. Default: no limit."""
    measured_tokens_per_s_per_gpu: float | None
    """The output rate that you measured on this replica at this `concurrency`. It sets `speed_factor`."""
    speed_factor: float | None
    """The speed of your software over that of the published runs. Default 1."""


class JobClassSpec(TypedDict, total=False):
    """Jobs of one size."""

    gpus: int | None
    """The GPUs of each job."""
    share: float | None
    """Their share of all GPU time. Shares are scaled to add up to 1. Default 1."""
    hours: float | None
    """Their mean run time on uplinks that limit nothing. Run times are exponentially distributed. Default 4."""
    training: TrainingSpec | results.TrainingSpec | None
    """What each job runs. Default: `jobs.training`."""


class JobsSpec(TypedDict, total=False):
    """The jobs that share a cluster, and how they are scheduled. `{}` is a research cluster's month."""

    mix: str | Sequence[JobClassSpec | results.JobClassSpec] | None
    """Job sizes and their shares, or a preset: `research`, `llm-lab` or `gpu-cloud`. Default `research`."""
    trace: Sequence[TracedJob | results.TracedJob] | None
    """Jobs one by one, in place of a mix, as `read_jobs` gives them."""
    training: TrainingSpec | results.TrainingSpec | None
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
    tenants: Sequence[TenantSpec | results.TenantSpec] | None
    """Groups of users, each with a quota or a partition if it has one."""
    pool: str | None
    """The pool that the jobs run on. Default: the first that trains, or else that has a fabric."""
    list_jobs: bool | None
    """Whether the result lists when and where each job ran. Default false."""
    findings: Sequence[Finding | results.Finding] | None
    """What `read_jobs` left out or assumed."""


class Language(TypedDict, total=False):
    """How a host wants messages written. Whatever it leaves out is as in English."""

    templates: Mapping[str, str] | None
    """Translations of `english_messages`, by id."""
    key_labels: Mapping[str, str] | None
    """What to call keys, by path: `{"fabric.enabled": "Compute fabric"}`."""
    decimal_separator: str | None
    """Default `.`."""
    group_separator: str | None
    """What stands between thousands. Default `,`."""


class ManagementSpec(TypedDict, total=False):
    """The out-of-band management network and the fabric's managers."""

    enabled: bool | None
    """Whether to build the out-of-band network. Default true."""
    switch: str | SwitchSpec | results.SwitchSpec | None
    """Its leaf switch, with RJ45 ports. Default: the compute switch's maker's, or else `sn2201`."""
    ports_per_server: int | None
    """Management ports on each server. Default 1."""
    fabric_manager: FabricManager | None
    """Default `appliance` where the leaves have ports for a pair, and else `switch` or, for a large subnet,
    `server`. Up to eight servers, and a subnet of one switch, default to `switch`.
    """


class MeasuredHardware(TypedDict, total=False):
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


class Message(TypedDict, total=False):
    """A sentence or a phrase in no language yet. `render_messages` writes it in the host's."""

    id: Required[str]
    """Its key in `english_messages`. Ids may change between releases, unlike the codes of findings and errors."""
    arguments: Required[Sequence[Argument | results.Argument]]
    """What fills its template's places."""


class ModelSpec(TypedDict, total=False):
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
    sources: Sequence[Source | results.Source] | None
    """Where a preset's figures come from."""
    findings: Sequence[Finding | results.Finding] | None
    """What `read_model` had to assume. A plan repeats these."""


class Need(TypedDict, total=False):
    """What a cluster must do, and the limits that it must keep. A service level comes from the scenario's `inference`."""

    max_days: float | None
    """The most days that training on `training.tokens` may take."""
    budget: float | None
    """The most that the whole cluster may cost to buy, in the plan's currency: a limit on `net_cost`."""
    max_power_kw: float | None
    """The most that it may be able to draw at the meter: a limit on `max_facility_kw`."""
    servers: Sequence[str] | None
    """The ids of the servers to consider. Default: the scenario's server if it names one, or else all that are on sale."""
    pool: str | None
    """The pool to size; the limits apply to the whole cluster. Default: the first with the work that is asked for."""


class NicSpec(TypedDict, total=False):
    """A network adapter."""

    id: str | None
    """Its id."""
    base: str | None
    """A catalog id that supplies whatever is left out."""
    name: str | None
    """Its name, for people."""
    aliases: Sequence[str] | None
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
    technologies: Sequence[Technology] | None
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
    sources: Sequence[Source | results.Source] | None
    """Where the figures come from."""


class ParallelismSpec(TypedDict, total=False):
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


class PoolSpec(TypedDict, total=False):
    """Servers that are alike, with their workloads. All pools share storage, the front end, management and the floor."""

    name: str | None
    """What results and host names call it. Default `pool1`, `pool2` and so on."""
    gpus: int | None
    """How many GPUs, rounded up to whole servers. Default 512."""
    servers: int | None
    """How many servers, in place of `gpus`. Default 4 where they have no GPUs."""
    racks: int | None
    """How many racks, in place of `gpus`, for servers that are sold by the rack."""
    server: str | ServerSpec | results.ServerSpec | None
    """The server. Default `dgx-h100`."""
    fabric: FabricSpec | None
    """Its own compute fabric. The top-level `fabric` supplies whatever this leaves out."""
    joins: str | None
    """The name of the pool whose compute fabric it plugs into, in place of `fabric`."""
    isolated: bool | None
    """Whether exports give it a VRF, or an InfiniBand partition, of its own on the compute fabric. Default false."""
    training: TrainingSpec | results.TrainingSpec | None
    """A training job on this pool."""
    inference: InferenceSpec | None
    """An inference service on this pool."""
    growth: GrowthSpec | None
    """The size that this pool will grow to."""
    calibration: Calibration | results.Calibration | None
    """Corrections measured on this pool, as `check` gives them."""


class PriceItem(TypedDict, total=False):
    """One part's price."""

    part: Required[str]
    """The part's id, in any case."""
    unit_price: float | None
    """The price of one. Null is a price on application, which leaves the part unpriced."""
    sku: str | None
    """The vendor's own number for the part, to appear on the quote."""
    lead_time: str | None
    """The lead time in the vendor's words, such as `6-8 weeks`."""


class PriceList(TypedDict, total=False):
    """Prices that replace the built-in ones, as `read_prices` gives them or written by hand."""

    currency: str | None
    """The currency of these prices and of the plan, as a code such as `EUR`. Null means US dollars, and `XXX`
    that prices are hidden.
    """
    items: Sequence[PriceItem | results.PriceItem]
    """The prices, one for each part."""
    exchange_rates: Mapping[str, float] | None
    """What one unit of another currency costs in this one: `{"USD": 0.92}`. Built-in prices are in `USD`."""
    price_columns: Sequence[str]
    """The heading that the prices were taken from; several if the list's tables differ."""
    unmatched: Sequence[RowReport | results.RowReport]
    """Rows that name no built-in part. They are in `items` too, for parts in the scenario's own `catalog`."""
    skipped: Sequence[RowReport | results.RowReport]
    """Rows that gave no item."""
    findings: Sequence[Finding | results.Finding]
    """What the reader assumed, and what is worth checking."""


class PriceOptions(TypedDict, total=False):
    """Settles what a price list leaves ambiguous."""

    decimal_separator: DecimalSeparator | None
    """The list's decimal separator. Default: as its prices show."""
    currency: str | None
    """The list's currency, as a code such as `EUR`. Default: as the list says."""
    price_column: str | None
    """The heading of the column of unit prices. Default: the one that says so."""
    for_publication: bool | None
    """Whether the prices will be made public. Then `price_column` is needed if the list has several columns of
    prices, or one that reads as the seller's cost. Default false.
    """


class QuoteSpec(TypedDict, total=False):
    """Who a quote is for, and its terms. A share link leaves all of this out."""

    customer: str | None
    """Who it is for."""
    number: str | None
    """Its number."""
    valid_until: str | None
    """The last day on which it holds, as it should be printed."""
    margin: float | None
    """The seller's share of each selling price: 0.2 sells at 100 what costs 80. Only the selling price is shown. Default 0."""
    discount: float | None
    """The share taken off the subtotal. Default 0."""
    tax: float | None
    """Tax on what is left, as a share. Default: none is charged, and the quote says so."""


class ReliabilitySpec(TypedDict, total=False):
    """How often each kind of part stops a job, and what a stop costs. The default rates come from the Llama 3 paper."""

    gpu_failures_per_year: float | None
    """Stops a year for each GPU, its memory included."""
    server_failures_per_year: float | None
    """Stops a year for each server, apart from its GPUs and NICs."""
    nic_failures_per_year: float | None
    """Stops a year for each compute NIC."""
    link_failures_per_year: float | None
    """Stops a year for each link of the compute fabric."""
    switch_failures_per_year: float | None
    """Stops a year for each compute switch. Default 0, because the default link rate includes them."""
    software_failures_per_year: float | None
    """Stops a year from software, for each server that runs it."""
    restart_s: float | None
    """The time to notice a failure and start the job again, before the checkpoint is read. Default 300, an estimate."""
    checkpoint_pause_s: float | None
    """How long the job pauses for each checkpoint. Default: what the storage design gives."""


class RowReport(TypedDict, total=False):
    """A row of a price list that priced no built-in part."""

    row: Required[int]
    """The row's number, from 1, as a spreadsheet shows it."""
    text: Required[str]
    """What the row says, shortened."""
    reason: Required[str]
    """Why it priced nothing."""
    reason_translatable: Message | results.Message | None
    """`reason`, for `render_messages`. A scenario does not keep it."""


class Scenario(TypedDict, total=False):
    """A cluster, and optionally its workload, site and prices. Every key is optional: `{}` is 512 H100s on InfiniBand."""

    version: int | None
    """The format's version, which is 1. A newer one is refused."""
    gpus: int | None
    """How many GPUs, rounded up to whole servers. Default 512."""
    servers: int | None
    """How many servers, in place of `gpus`."""
    racks: int | None
    """How many racks, in place of `gpus`, for servers that are sold by the rack."""
    server: str | ServerSpec | results.ServerSpec | None
    """The server. Default `dgx-h100`."""
    pools: Sequence[PoolSpec] | None
    """Several kinds of server, each with its own size and workloads, in place of those keys here."""
    fabric: FabricSpec | None
    """The compute fabric, which carries collectives between servers. With `pools`, their default."""
    training: TrainingSpec | results.TrainingSpec | None
    """A training job. `{}` is Llama 3.1 70B."""
    inference: InferenceSpec | None
    """An inference service."""
    jobs: JobsSpec | results.JobsSpec | None
    """The jobs that share the cluster, for `simulate` and `recommend`."""
    scope: Scope | None
    """How much of the cluster the bill covers. Default `network`."""
    storage: StorageSpec | None
    """The storage network and, under `"scope": "cluster"`, the storage systems."""
    frontend: FrontendSpec | None
    """The front-end network."""
    management: ManagementSpec | None
    """The out-of-band management network and the fabric's managers."""
    service_nodes: ServiceNodesSpec | None
    """Head and login nodes."""
    border: BorderSpec | None
    """Links to the site's own network."""
    addressing: AddressingSpec | None
    """The Ethernet networks' prefixes and AS numbers, for exports."""
    site: SiteSpec | None
    """Racks, energy and years of ownership."""
    growth: GrowthSpec | None
    """The size that the cluster will grow to."""
    reliability: ReliabilitySpec | None
    """Failure rates and the time to recover."""
    calibration: Calibration | results.Calibration | None
    """Corrections measured on a real cluster, as `check` gives them."""
    spares: float | None
    """The share of extra optics and cables. Default 0.02."""
    prices: PriceList | results.PriceList | None
    """A price list, as `read_prices` gives it."""
    extras: Sequence[ExtraSpec] | None
    """Lines of your own in the bill, for software and services."""
    quote: QuoteSpec | None
    """Who the quote is for, and its terms."""
    finance: FinanceSpec | None
    """Utilization, colocation, interest, and a rent to compare with."""
    catalog: CatalogSpec | None
    """Parts to add or override, and which parts may be chosen."""


class ServerSpec(TypedDict, total=False):
    """A server, or one tray of an NVL72 rack."""

    id: str | None
    """Its id."""
    base: str | None
    """A catalog id that supplies whatever is left out."""
    name: str | None
    """Its name, for people."""
    aliases: Sequence[str] | None
    """Other numbers that price lists know it by."""
    gpu: str | GpuSpec | results.GpuSpec | None
    """Its GPU."""
    gpus: int | None
    """How many GPUs it has; 0 for a CPU server."""
    nics: int | None
    """How many NICs it has for the compute fabric."""
    nic: str | NicSpec | results.NicSpec | None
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
    sources: Sequence[Source | results.Source] | None
    """Where the figures come from."""


class ServiceNodesSpec(TypedDict, total=False):
    """Servers that run the cluster's own services, under `"scope": "cluster"`."""

    head: int | None
    """Head nodes, for the scheduler and provisioning. Default 2."""
    login: int | None
    """Login nodes. Default 2."""
    server: str | ServerSpec | results.ServerSpec | None
    """Their server. Default `cpu-server`."""


class ServingParallelismSpec(TypedDict, total=False):
    """How a copy of the model is split. A degree that is left out is chosen; attention is data-parallel over the
    GPUs left.
    """

    tensor: int | None
    """GPUs that split the matrices of attention and of dense MLPs."""
    pipeline: int | None
    """Stages that split the layers."""
    expert: int | None
    """GPUs that a layer's experts are dealt among. Any others of the stage split each expert's matrices."""


class SiteSpec(TypedDict, total=False):
    """Racks, energy and years of ownership."""

    rack_kw: float | None
    """The most that a rack may draw. Default: `air_cooling_kw`, or what one server or NVL72 rack needs."""
    rack_units: int | None
    """The height of a rack. Default 48."""
    servers_per_rack: int | None
    """Servers in a rack. Default: as many as its power and height allow."""
    racks_per_row: int | None
    """Racks in a row. Default 16, or more where that keeps the hall square."""
    rack_width_m: float | None
    """The width of a rack. Default 0.6."""
    row_pitch_m: float | None
    """From one row to the next: a rack's depth and an aisle. Default 2.4."""
    cable_slack_m: float | None
    """What each cable needs beyond its route. Default 0.5."""
    rack_depth_m: float | None
    """The depth of a rack, half of which a cable to another rack crosses at each end. Default 1.2."""
    service_loop_m: float | None
    """The loop left at each end of a cable that goes farther than the next rack. Default 0.5."""
    trunks: bool | None
    """Whether long parallel fibers run in trunks between patch panels, where the optics allow. Default false."""
    panel_loss_db: float | None
    """What the connection at one patch panel loses. Default 0.35, for low-loss MPO."""
    fewest_parts: bool | None
    """Whether to buy few different cables, in lengths of 3, 10, 30, 50 and 100 m, and not the cheapest. Default false."""
    pdu: str | EquipmentSpec | results.EquipmentSpec | None
    """The racks' PDU, under `"scope": "cluster"`. Default `generic-pdu-34kw`."""
    feeds: int | None
    """Power feeds to each rack, of which one may fail. Default 2, or what its servers need."""
    cdu: str | EquipmentSpec | results.EquipmentSpec | None
    """The coolant distribution unit, under `"scope": "cluster"`. Default: the cheapest for the load."""
    cooling: Cooling | None
    """The cooling that the site has. Default: whatever the racks need."""
    air_cooling_kw: float | None
    """The most that air cools in one rack. Default 45."""
    pue: float | None
    """Facility power over equipment power. Default 1.3."""
    energy_price_per_kwh: float | None
    """The price of energy, in the plan's currency. Default 0.10 US dollars."""
    support_share: float | None
    """Each year's support, as a share of the capital cost. Default 0.05."""
    years: float | None
    """Years of ownership. Default 5."""


class Source(TypedDict, total=False):
    """Where some of a part's figures come from. A figure that no source lists is an estimate."""

    fields: Sequence[str] | None
    """The keys that it supports."""
    url: str | None
    """The page."""
    evidence: Evidence | None
    """How well it supports them."""


class StorageSpec(TypedDict, total=False):
    """The storage network, and the traffic that it is sized for."""

    network: StorageNetwork | None
    """Default `dedicated`; `frontend` for up to eight servers, PCIe-only servers, servers with room for one
    adapter, and inference alone.
    """
    checkpoint_bytes: float | str | None
    """The size of a checkpoint. Default: the training model's."""
    checkpoint_write_s: float | None
    """The time allowed to write one. Default 60."""
    loading_gbyte_s_per_gpu: float | None
    """The rate at which each GPU reads data. Default 0.25."""
    local_nvme_share: float | None
    """The share of both that local NVMe stages, and that never crosses the network in a hurry. Default 0."""
    technology: Technology | None
    """A dedicated network's technology: `roce`, the default, or `infiniband`."""
    switch: str | SwitchSpec | results.SwitchSpec | None
    """Its switch. Default: the cheapest that suits its speed and size, from the compute switch's maker."""
    nic: str | NicSpec | results.NicSpec | None
    """Each server's adapter. Default: a built-in one, or else one that suits the speed."""
    link_gbps: float | None
    """The speed of each of a server's two links. Default: 100, 200 or 400, by the traffic."""
    oversubscription: float | str | None
    """The most that a leaf's server links may exceed its uplinks, if the traffic allows. Default 2."""
    system: str | EquipmentSpec | results.EquipmentSpec | None
    """The parallel file system's or NVMe-oF array's building block. Default `generic-parallel-storage`."""
    capacity_bytes: float | str | None
    """Its usable capacity. Default: whatever comes with the rates."""
    read_gbyte_s: float | None
    """The rate at which it must be read. Default: what the GPUs load."""
    write_gbyte_s: float | None
    """The rate at which it must be written. Default: what checkpoints need."""
    object_system: str | EquipmentSpec | results.EquipmentSpec | None
    """The object store's building block. Default `generic-object-storage`."""
    object_capacity_bytes: float | str | None
    """Its usable capacity. Default: no object store."""
    local_bytes_per_server: float | str | None
    """NVMe drives to add to each GPU server, beyond those that it comes with. Default 0."""


class SwitchSpec(TypedDict, total=False):
    """A switch."""

    id: str | None
    """Its id."""
    base: str | None
    """A catalog id that supplies whatever is left out."""
    name: str | None
    """Its name, for people."""
    aliases: Sequence[str] | None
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
    spray_gbps: Sequence[float] | None
    """The link speeds at which it sprays Ethernet packet by packet, for NICs that reorder. Default: none."""
    discontinued: bool | None
    """Whether it is reported to be no longer on sale. Default false."""
    sources: Sequence[Source | results.Source] | None
    """Where the figures come from."""


class TenantSpec(TypedDict, total=False):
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


class TracedJob(TypedDict, total=False):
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


class TrainingSpec(TypedDict, total=False):
    """A training job."""

    model: str | ModelSpec | results.ModelSpec | None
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
    parallelism: ParallelismSpec | results.ParallelismSpec | None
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
    tunable: Sequence[Tunable] | None
    """Keys that are given, but that the required bandwidth may choose afresh. A plan lists those that it chose."""


class TransceiverSpec(TypedDict, total=False):
    """An optical module. `connector`, `link_gbps`, `fiber` and `reach_m` are needed."""

    id: str | None
    """Its id."""
    base: str | None
    """A catalog id that supplies whatever is left out."""
    name: str | None
    """Its name, for people."""
    aliases: Sequence[str] | None
    """Other numbers that price lists know it by."""
    connector: Connector | None
    """Its plug."""
    ports: int | None
    """How many fibers it takes: 2 if it is twin-port. Default 1."""
    link_gbps: Sequence[float] | None
    """The speed of each port, then any slower links that a port can carry or be split into."""
    lane_gbps: float | None
    """Its electrical lanes. Default: the usual ones for its plug."""
    fiber: FiberType | None
    """Its fiber."""
    reach_m: float | None
    """The longest fiber that it drives."""
    technologies: Sequence[Technology] | None
    """The technologies that it serves. Default: any."""
    typical_w: float | None
    """What it draws."""
    price_usd: float | None
    """Its price in US dollars."""
    maker: Maker | None
    """The only maker whose cages take it. Default: any, for which it is ordered with their coding."""
    discontinued: bool | None
    """Whether it is reported to be no longer on sale. Default false."""
    sources: Sequence[Source | results.Source] | None
    """Where the figures come from."""


class WorkersSpec(TypedDict, total=False):
    """The workers for one phase of a disaggregated replica. Whatever is left out is chosen."""

    workers: int | None
    """How many there are. Each holds a copy of the model."""
    gpus_per_worker: int | None
    """The GPUs of each."""
    parallelism: ServingParallelismSpec | None
    """How each is split."""
