// Generated from the Rust types by `make generate`; do not edit.

import type { Scenario } from "./inputs.js";

/** How a collective moves its data. */
export type Algorithm = "ring" | "tree" | "nvls" | "in-network" | "direct";

/** What an alternative changes. */
export type AlternativeKind =
  | "oversubscribed"
  | "non-blocking"
  | "rail-only"
  | "larger-switch"
  | "smaller-cluster"
  | "tight-fill";

/** How an argument is written. */
export type ArgumentKind =
  | "count"
  | "number"
  | "percent"
  | "ratio"
  | "time"
  | "size"
  | "binary_size"
  | "power"
  | "money"
  | "text"
  | "key"
  | "phrase"
  | "list";

/** What limits a collective. */
export type Bottleneck =
  | "latency"
  | "scale-up"
  | "pcie"
  | "nic"
  | "nic-slot"
  | "host"
  | "leaf-uplinks"
  | "spine-uplinks"
  | "core-uplinks"
  | "route-collisions"
  | "channels";

/** The form of a cage or a plug. */
export type Connector =
  "osfp" | "osfp-flat" | "qsfp-dd" | "qsfp112" | "qsfp56" | "qsfp28" | "rj45" | "sfp28";

/** How heat leaves a rack, from the least capable to the most. */
export type Cooling = "air" | "rear-door" | "liquid";

/** How much of a cluster a verdict speaks for. From least to most. */
export type Coverage = "components" | "cabling" | "scale_up" | "part" | "cluster";

/** What a device in a rack does. */
export type DeviceRole =
  | "server"
  | "leaf"
  | "spine"
  | "core"
  | "super-core"
  | "fabric-manager"
  | "scale-up-switch"
  | "power-shelf"
  | "storage"
  | "object-storage"
  | "head-node"
  | "login-node"
  | "site-router"
  | "pdu"
  | "cdu";

/** What kind of input was refused. */
export type ErrorCode =
  | "unknown_key"
  | "unknown_value"
  | "wrong_type"
  | "out_of_range"
  | "missing"
  | "conflict"
  | "ambiguous"
  | "unreadable"
  | "limit_exceeded"
  | "unsupported_version"
  | "unsupported"
  | "cannot_size";

/** How well a source supports a figure. */
export type Evidence = "primary" | "compilation" | "second-hand";

/** A kind of part that can be lost. */
export type FailedPart =
  | "nic"
  | "host-link"
  | "uplink"
  | "leaf"
  | "spine"
  | "core"
  | "super-core"
  | "server-rack"
  | "network-rack";

/** A fiber's glass and connector. Both transceivers must have the same. */
export type FiberType =
  | "mpo-multimode"
  | "mpo-upc-multimode"
  | "mpo-single-mode"
  | "mpo16-single-mode"
  | "lc-single-mode";

/** What sets the roofline bound. */
export type InferenceLimit = "memory" | "compute" | "communication";

/** How a scheduler chooses among free servers. */
export type JobPlacement = "topology" | "block" | "first-fit" | "random";

/** How servers' NICs are spread over leaf switches. */
export type Layout = "rail-optimized" | "top-of-rack" | "rail-only" | "pair";

/** Something that rules a design out. */
export type Limit = "parts" | "memory" | "prices" | "budget" | "max_power_kw" | "max_slowdown";

/** What is wrong with a link. */
export type LinkFaultKind = "missing" | "miswired" | "degraded" | "extra";

/** What printed a list of links. */
export type LinkListing = "ibnetdiscover" | "iblinkinfo" | "lldp";

/** Who makes a cage, or a module or cable that is coded for one. */
export type Maker =
  | "nvidia"
  | "amd"
  | "arista"
  | "broadcom"
  | "celestica"
  | "cisco"
  | "dell"
  | "edgecore"
  | "juniper"
  | "other";

/** What a cable is made of. */
export type Medium =
  "passive-copper" | "active-copper" | "active-optical" | "fiber" | "twisted-pair";

/** What a network is for. */
export type NetworkKind = "compute" | "storage" | "frontend" | "management";

/** Where a NIC sits relative to the GPUs that it serves. */
export type NicPlacement = "near" | "other-socket";

/** What designs are ranked by, least first. */
export type Objective = "cost_to_train" | "step_time" | "capital_cost";

/** A collective operation. */
export type Operation =
  | "all_reduce"
  | "all_gather"
  | "reduce_scatter"
  | "all_to_all"
  | "broadcast"
  | "reduce"
  | "send_recv";

/** What kind of thing a line buys. */
export type PartKind =
  | "server"
  | "switch"
  | "nic"
  | "transceiver"
  | "fiber"
  | "cable"
  | "other"
  | "storage"
  | "facility"
  | "service";

/** Where a job's servers are. */
export type Placement = "packed" | "scattered";

/** The number format of matrix multiplications. */
export type Precision = "bf16" | "fp16" | "fp8" | "fp4";

/** Where a price comes from. */
export type PriceSource = "given" | "catalog" | "estimate";

/** What a fabric is for. */
export type Purpose = "general" | "dedicated";

/** Which activations are dropped in the forward pass and computed again in the backward pass. */
export type Recompute = "none" | "selective" | "full";

/** How GPUs reach their neighbours without a NIC. */
export type ScaleUp = "switched" | "mesh" | "pcie";

/** The order in which waiting jobs start. */
export type Scheduler = "backfill" | "fifo";

/** What stops a replica from serving one more user. */
export type ServingLimit =
  "memory" | "token_speed" | "first_token" | "prefill" | "cache_transfer" | "concurrency";

/** How much a finding matters. */
export type Severity = "error" | "warning" | "note";

/** What is split among the GPUs that would otherwise hold the same weights. */
export type Sharding = "none" | "zero1" | "zero2" | "zero3" | "hybrid";

/** What decides a cluster's size, or rules it out. */
export type SizeLimit =
  | "inference.users"
  | "inference.min_tokens_per_s_per_user"
  | "inference.max_first_token_s"
  | "max_days"
  | "budget"
  | "max_power_kw"
  | "memory"
  | "smallest_order"
  | "prices"
  | "parts";

/** What options are ranked by. */
export type SizeObjective =
  "least_cost" | "fewest_days" | "most_users" | "most_tokens" | "most_flops";

/** The generation of the training stack, which decides how fast attention runs and what traffic hides behind compute. */
export type Software = "current" | "previous" | "legacy";

/** A network technology. The last three are predicted, but have no parts list. */
export type Technology = "infiniband" | "roce" | "efa" | "slingshot" | "tcp";

/** A tier's place in the network. */
export type TierRole = "leaf" | "spine" | "core" | "super-core";

/** The kind of parallelism that causes some traffic. */
export type TrafficKind = "tensor" | "context" | "expert" | "pipeline" | "data";

/** A part of how a job is split and scheduled. */
export type Tunable =
  "tensor" | "pipeline" | "context" | "expert" | "virtual_stages" | "micro_batch" | "recompute";

/** Whether a cluster does what it should. From best to worst. */
export type Verdict = "pass" | "inconclusive" | "fail";

/** A change that a finding proposes, with what it would save and what it would cost in speed. */
export interface Alternative {
  /** What it changes. */
  kind: AlternativeKind;
  /** The same in words, with its numbers. */
  description: string;
  /** The same, for `render_messages`. */
  description_translatable: Message;
  /** The pool that it changes, where the scenario lists its pools. */
  pool: string | null;
  /** The scenario with the change made. */
  scenario: Scenario;
  /** Its GPUs. */
  gpus: number;
  /** The tiers of that pool's compute fabric. */
  tiers: number;
  /** Their switches. */
  switches: number;
  /** The networks' capital cost that it saves; negative if it costs more, and null if that depends on a part without a price. */
  network_saving: number | null;
  /** Whether that saving is within the error of estimated prices, so that either design may be the cheaper. */
  within_estimates: boolean;
  /** The networks' power that it saves. */
  network_saving_kw: number;
  /** How much longer a training step takes with the job split as it is: 0.03 is 3%. Null without a job, or with fewer GPUs. */
  slowdown: number | null;
  /** What it gives up that a general-purpose fabric keeps, if anything. */
  gives_up: string | null;
  /** The same, for `render_messages`. */
  gives_up_translatable: Message | null;
}

/** One value in a message. */
export interface Argument {
  /** The place that it fills in the template; empty in a list. */
  name: string;
  /** How it is written. */
  kind: ArgumentKind;
  /** Its value, if that is a number. */
  number?: number | null;
  /** Its value, if that is text. */
  text?: string | null;
  /** Its value, if that is a message. */
  message?: Message | null;
  /** Its value, if that is a list. */
  items?: Argument[] | null;
}

/** How step time depends on NIC bandwidth, with the topology and the parallelism held fixed. */
export interface BandwidthNeed {
  /** What the design gives each GPU; null without a fabric. */
  provided_gbps_per_gpu: number | null;
  /** How much slower than `unlimited_step_s` the required bandwidth lets a step be. */
  tolerance: number;
  /** The step on a fabric of unlimited bandwidth. */
  unlimited_step_s: number;
  /** How much slower than that this design's step is: 0.03 is 3%. */
  slowdown: number;
  /** The part of `unlimited_step_s` that is spent waiting on the fabric's latency. */
  latency_s: number;
  /** Whether latency costs more than the tolerance, and more than bandwidth does. */
  latency_bound: boolean;
  /** The range that buyers' guides give for a model of this size. */
  rule_of_thumb_gbps_per_gpu: [number, number];
  /** Step time at doubling bandwidths around the required and provided ones; empty if the job uses no NIC. */
  curve: BandwidthPoint[];
}

/** The step time at one bandwidth. */
export interface BandwidthPoint {
  /** NIC bandwidth for each GPU. */
  gbps_per_gpu: number;
  /** The time of one step. */
  step_s: number;
}

/** One line of the bill of materials. */
export interface BomLine {
  /** Its network; null for servers, racks and the rest of the cluster. */
  network: NetworkKind | null;
  /** The pool whose servers or compute fabric it is for, where the scenario lists its pools. */
  pool: string | null;
  /** What kind of thing it is. */
  kind: PartKind;
  /** The part's id. A cable has one for each length. */
  part: string;
  /** The part's name, for people. */
  name: string;
  /** The same, for `render_messages`. The name in the catalog is not translated. */
  name_translatable: Message;
  /** Whether `part` only follows its maker's scheme, with no source for that very number. `name` then says so too. */
  part_unconfirmed: boolean;
  /** A cable's or fiber's length. */
  length_m: number | null;
  /** How many to order. */
  quantity: number;
  /** Why so many. */
  reason: string;
  /** The same, for `render_messages`. */
  reason_translatable: Message;
  /** Whether these go on the shelf, not into service. */
  spare: boolean;
  /** The selling price of one, in whole minor units of `cost.currency`; null if it has none. */
  unit_price: number | null;
  /** The price of all of them. */
  total_price: number | null;
  /** Where the price comes from. */
  price_source: PriceSource | null;
  /**
   * Whether the price was typed into the scenario, in a part's description or an extra line, and so is from neither
   * the price list nor a catalog.
   */
  price_entered: boolean;
  /** False for a part that `catalog.only` leaves out, or that stands in for one. */
  offered: boolean;
  /** What one draws under load; 0 for spares and passive parts. */
  typical_w: number;
  /** Whether that figure is an estimate. */
  watts_estimated: boolean;
  /** The vendor's own number for the part, from the price list. */
  sku: string | null;
  /** The vendor's lead time, from the price list. */
  lead_time: string | null;
}

/** A figure for each network. */
export interface ByNetwork {
  /** The compute fabrics. */
  compute: number;
  /** The storage network. */
  storage: number;
  /** The front-end network. */
  frontend: number;
  /** The management network and fabric managers. */
  management: number;
}

/** A cable or fiber in all of its lengths. It needs `medium`, `lengths_m`, and `fiber` or `connector` and `link_gbps`. */
export interface CableSpec {
  /** Its id. */
  id?: string | null;
  /** A catalog id that supplies whatever is left out. */
  base?: string | null;
  /** Its name, for people. */
  name?: string | null;
  /** Other numbers that price lists know it by. */
  aliases?: string[] | null;
  /** What it is made of. */
  medium?: Medium | null;
  /** A fiber's glass and connector. */
  fiber?: FiberType | null;
  /** A cable's plug; a splitter's single one. */
  connector?: Connector | null;
  /** The plugs at its other end, if they differ. */
  far_connector?: Connector | null;
  /** The links that a cable carries. Default 1. */
  links?: number | null;
  /** The plugs at its other end: more than 1 on a splitter. */
  legs?: number | null;
  /** Whether a fiber has `legs` plugs at both ends, and takes a share of each plug's lanes to every far one. */
  shuffle?: boolean | null;
  /** The speed of each link, then any slower ones that it can run at. */
  link_gbps?: number[] | null;
  /** Its lanes at full speed. Default: the usual ones for its far plugs. */
  lane_gbps?: number | null;
  /** The technologies that it serves. Default: any. */
  technologies?: Technology[] | null;
  /** The stocked lengths, shortest first. */
  lengths_m?: number[] | null;
  /** The id of each length. Default: its own id and the length, as in `generic-cat6a-3m`. */
  part_numbers?: string[] | null;
  /** What all of its plugs draw together. */
  typical_w?: number | null;
  /** What each metre adds to its price. */
  price_usd_per_m?: number | null;
  /** Its price in US dollars, before its length is counted. */
  price_usd?: number | null;
  /** The maker's ordering number for a length, by that length's id. Price lists may use either. */
  ordering_numbers?: Record<string, string> | null;
  /** The only maker whose cages take it. Default: any, for which it is ordered with their coding. */
  maker?: Maker | null;
  /** Whether it is reported to be no longer on sale. Default false. */
  discontinued?: boolean | null;
  /** Where the figures come from. */
  sources?: Source[] | null;
}

/** Corrections measured on a real cluster, each as measured over predicted. `check` derives them from a log. */
export interface Calibration {
  /** Scales the bandwidth that NICs and uplinks deliver, up to their line rate: 0.1 to 2. Default 1. */
  fabric_bandwidth?: number | null;
  /** Scales the bandwidth between GPUs that need no NIC, up to their link's rate: 0.1 to 2. Default 1. */
  scale_up_bandwidth?: number | null;
  /** Scales every latency: 0.1 to 10. Default 1. */
  latency?: number | null;
  /** The hardware that was measured. On any other, the factors are left out. Default: any hardware. */
  measured_on?: MeasuredHardware | null;
  /** Whether `check` and the acceptance sheet use the factors too, which moves their pass marks. Default false. */
  sets_pass_marks?: boolean | null;
}

/** The built-in parts and models. Prices are indicative, and a figure that no source lists is an estimate. */
export interface Catalog {
  /** The date of the prices. */
  date: string;
  /** GPUs. */
  gpus: GpuSpec[];
  /** Servers. */
  servers: ServerSpec[];
  /** Network adapters. */
  nics: NicSpec[];
  /** Switches. */
  switches: SwitchSpec[];
  /** Optical modules. */
  transceivers: TransceiverSpec[];
  /** Cables and fibers. */
  cables: CableSpec[];
  /** Racks, fabric managers, line cards, storage systems, PDUs, coolant units, trunks and panels. */
  equipment: EquipmentSpec[];
  /** Language models. */
  models: ModelSpec[];
}

/** A reason why a run may be slow. */
export interface Cause {
  /** A stable name, such as `tcp_fallback`. */
  code: string;
  /** True if the log shows it; false if it only fits the size of the shortfall. */
  seen: boolean;
  /** The evidence. */
  message: string;
  /** A shell command that confirms it or rules it out. */
  command: string;
  /** What to look for in the command's output, and what to do then. */
  remedy: string;
  /** `message`, for `render_messages`. */
  message_translatable: Message;
  /** The same for `remedy`. */
  remedy_translatable: Message;
}

/** The verdict on pasted test output, topology matrices or lists of links. */
export interface Check {
  /** The worst verdict of anything in the text. */
  verdict: Verdict;
  /** How much of the cluster that verdict speaks for. */
  coverage: Coverage;
  /** The pool that the text was judged as; null without a scenario. */
  pool: string | null;
  /** The nccl-tests or rccl-tests runs, in order. */
  runs: CheckedRun[];
  /** The `nvidia-smi topo -m` and `rocm-smi --showtopo` matrices, in order. */
  matrices: CheckedMatrix[];
  /** Each server's `ibstat` or `ibstatus`, in order. */
  port_lists: CheckedPortList[];
  /** The runs of `ib_write_bw` and its kin, in order. */
  transfers: CheckedTransfer[];
  /** The links that `ibnetdiscover`, `iblinkinfo` or LLDP found: one entry for each of these, however many dumps or tables. */
  fabrics: CheckedFabric[];
  /** Why the verdict is what it is, errors first. */
  findings: Finding[];
  /** A value for the scenario's `calibration` key, if the cluster passed and its runs measure anything that carries over. */
  calibration: Calibration | null;
}

/** The switches and links that a dump shows. SHARP's aggregation nodes and management ports are left out. */
export interface CheckedFabric {
  /** The line on which it starts, from 1. */
  line: number;
  /** This fabric's verdict. */
  verdict: Verdict;
  /** What printed it. */
  listing: LinkListing;
  /** The switches; each chip of a director counts. */
  switches: number;
  /** The switches of each tier, from the leaves up. Empty if no host shows where the leaves are. */
  tier_switches: number[];
  /** The hosts, if every adapter can be told to be one's. */
  hosts: number | null;
  /** The links between a host and a switch. */
  host_links: number;
  /** The links between two switches. */
  switch_links: number;
  /** The plan's links on the networks that it shows; null unless it was compared with a plan. */
  planned_links: number | null;
  /** Those of them that the text speaks for: fewer, if it is part of a dump or some switches' tables. */
  compared_links: number | null;
  /** One for each faulty link. Without a scenario, only degraded links can be told. */
  faults: LinkFault[];
  /** The scenario whose fabric is most like this one; null if it was compared with a plan, or too little is shown. */
  nearest_scenario: Scenario | null;
}

/** One server's `nvidia-smi topo -m` or `rocm-smi --showtopo`. */
export interface CheckedMatrix {
  /** The line on which it starts, from 1. */
  line: number;
  /** This matrix's verdict. */
  verdict: Verdict;
  /** The GPUs, if the paste shows where their columns end. */
  gpus: number | null;
  /** The NICs of every network, likewise. */
  nics: number | null;
  /** The numbers of the GPUs that share no PCIe switch with a NIC. */
  gpus_without_near_nic: number[];
  /** The numbers of the GPUs that have fewer NVLinks or XGMI links than the others, or than the scenario's. */
  gpus_missing_nvlinks: number[];
}

/** One port. What the text leaves out is null. */
export interface CheckedPort {
  /** Its adapter's name, with its number if that is not 1: `mlx5_0`, `mlx4_0:2`. */
  name: string;
  /** Whether it can carry traffic. */
  active: boolean | null;
  /** Its rate as printed, which means nothing unless it is active. */
  gbps: number | null;
  /** Whether its link layer is Ethernet. */
  ethernet: boolean | null;
}

/** One server's RDMA ports, of every network. */
export interface CheckedPortList {
  /** The line on which it starts, from 1. */
  line: number;
  /** This list's verdict. */
  verdict: Verdict;
  /** The ports, in the order printed. */
  ports: CheckedPort[];
}

/** One invocation of a test. */
export interface CheckedRun {
  /** The line on which it starts, from 1. */
  line: number;
  /** This run's verdict. */
  verdict: Verdict;
  /** The operation, unless the text leaves it open or it is one that fabricalc does not predict. */
  operation: Operation | null;
  /** The GPUs that took part, from the rank list or else from the numbers. */
  ranks: number | null;
  /** The hosts that took part, if every rank is listed. */
  servers: number | null;
  /** The GPU's name, as printed. */
  gpu: string | null;
  /** The highest out-of-place bus bandwidth, as printed. */
  peak_busbw_gbyte_s: number | null;
  /** Measured over expected bandwidth at the largest sizes, on which the verdict rests. */
  share_of_expected: number | null;
  /** Each row of the table but the empty ones. */
  sizes: CheckedSize[];
  /** Why it may be slow, likeliest first. */
  causes: Cause[];
}

/** One row of a run: the out-of-place result, and what the scenario should give. */
export interface CheckedSize {
  /** The message size. */
  size_bytes: number;
  /** The measured time. */
  time_s: number;
  /** The measured bus bandwidth, as printed. */
  busbw_gbyte_s: number;
  /** The predicted time. */
  expected_time_s: number | null;
  /** The predicted bus bandwidth. */
  expected_busbw_gbyte_s: number | null;
  /** The lowest and highest bus bandwidth that most healthy clusters give. */
  expected_busbw_range_gbyte_s: [number, number] | null;
}

/** One run of a perftest bandwidth test. A client and its server that print the same count once. */
export interface CheckedTransfer {
  /** The line on which it starts, from 1. */
  line: number;
  /** This run's verdict. */
  verdict: Verdict;
  /** The adapter, as printed. */
  device: string | null;
  /** Whether the text shows that its buffer was on a GPU. */
  gpu_memory: boolean;
  /** Its largest message. */
  size_bytes: number | null;
  /** The average at that size, for one port and one direction. */
  gbps: number | null;
  /** That over what the scenario's port and its slot can carry. */
  share_of_line_rate: number | null;
}

/** The predicted result of one collective. */
export interface Collective {
  /** The operation. */
  operation: Operation;
  /** The message, as nccl-tests counts it: the whole array, also for all-gather and reduce-scatter. */
  size_bytes: number;
  /** The GPUs that take part. */
  ranks: number;
  /** The expected time. */
  time_s: number;
  /** The fastest and the slowest time to expect of a healthy cluster. */
  time_range_s: [number, number];
  /** Size over time: nccl-tests' `algbw`. */
  algbw_gbyte_s: number;
  /** nccl-tests' `busbw`. */
  busbw_gbyte_s: number;
  /** The lowest and the highest `busbw` to expect of a healthy cluster. */
  busbw_range_gbyte_s: [number, number];
  /** The algorithm that was asked for, or else the fastest. */
  algorithm: Algorithm;
  /** What limits it. */
  bottleneck: Bottleneck;
  /** For each tier that has uplinks, from the leaves up, the share of the NICs' traffic that climbs them. */
  uplink_shares: number[];
  /** For an all-reduce, the textbook 2(N-1)S/(NB), with B one GPU's line rate. */
  textbook_time_s: number | null;
  /** Whether the scenario's `calibration` shaped these figures. */
  calibrated: boolean;
  /** How the time was worked out. */
  working: Working;
}

/** One named design: a cluster, or several partitions that are bought together. */
export interface ComparedDesign {
  /** Its name. */
  name: string;
  /** The figures of each of its scenarios. */
  partitions: Figures[];
  /** Its partitions added up. */
  total: Totals;
  /** That total less the first design's. */
  difference: Totals;
}

/** Named designs side by side. */
export interface Comparison {
  /** The currency of every cost. */
  currency: string;
  /** The designs, in the order given. */
  designs: ComparedDesign[];
  /** All of them added up, for when they are parts of one purchase. */
  total: Totals;
}

/**
 * A pool's compute fabric. Without one, `tiers` is empty, its counts are 0 and the rest is null.
 *
 * Where pools share a fabric, its switches, links and ports are the whole fabric's, and the rest is this pool's.
 */
export interface ComputeNetwork {
  /** The network technology. */
  technology: Technology | null;
  /** The leaf switch's id. */
  switch: string | null;
  /** How NICs are spread over leaves. */
  layout: Layout | null;
  /** The tiers, from the leaves up. */
  tiers: SwitchTier[];
  /** Switches in all tiers. */
  switches: number;
  /** Links from servers to leaves. */
  host_links: number;
  /** The speed of each of them. */
  host_link_gbps: number | null;
  /** The speed of a link between switches. */
  uplink_gbps: number | null;
  /** Links between the two leaves of a pair, in all planes. */
  peer_links: number;
  /** Whole copies of the fabric. */
  planes: number;
  /** Groups of servers that share their leaves. */
  groups: number;
  /** The servers in a full group. */
  servers_per_group: number | null;
  /** Sets of leaves that share their spines. */
  pods: number;
  /** The achieved ratio at the fullest leaf; 1 is non-blocking. */
  oversubscription: number | null;
  /** The achieved ratio between pods; null with one pod. */
  core_oversubscription: number | null;
  /** What the NICs give each GPU, after the limits of their slots and links. */
  gbps_per_gpu: number | null;
  /** What the first half of the servers can send to the second half at once, at line rate. */
  bisection_gbps: number | null;
  /** The same for each sending GPU, and no more than `gbps_per_gpu`. */
  bisection_gbps_per_gpu: number | null;
  /** Switches on the longest path. */
  hops: number;
  /** Ports with nothing plugged in. */
  free_ports: number;
  /** How many more servers plug into the present leaves. */
  servers_before_new_group: number | null;
  /** How many more servers a design with these settings holds before it needs another tier. */
  servers_before_new_tier: number | null;
}

/** What the cluster costs. Amounts leave out unpriced lines; `complete` says whether there are any. */
export interface Cost {
  /** The ISO 4217 code of every amount. */
  currency: string;
  /** The capital cost: the sum of the bill's lines. */
  total: number;
  /** The part of it that is the networks, with their adapters and spares. */
  network: number;
  /** Whether every line has a price. */
  complete: boolean;
  /** Lines without one. */
  unpriced_lines: number;
  /** The total by kind of part. */
  by_kind: CostByKind;
  /** `network` by network. */
  by_network: ByNetwork;
  /** The total for each GPU; 0 without any. */
  per_gpu: number;
  /** `network` for each GPU. */
  network_per_gpu: number;
  /** The compute fabric's cost for each link to a server; null without one. */
  compute_per_port: number | null;
  /** `network` as a share of the total; null if a line is unpriced. */
  network_share: number | null;
  /** The share of the total at built-in prices, which are indicative. */
  indicative_share: number;
  /** The share of the total at built-in prices that are estimates. */
  estimated_share: number;
  /** The cost of owning it. */
  ownership: Ownership;
  /** Renting instead; null unless the scenario gives a rent. */
  rental: Rental | null;
}

/** Capital cost by kind of part. */
export interface CostByKind {
  /** Servers. */
  server: number;
  /** Switches. */
  switch: number;
  /** Adapters. */
  nic: number;
  /** Optical modules. */
  transceiver: number;
  /** Fibers. */
  fiber: number;
  /** Cables. */
  cable: number;
  /** Racks, fabric managers and patch panels. */
  other: number;
  /** Storage systems and drives. */
  storage: number;
  /** PDUs and coolant units. */
  facility: number;
  /** Software and services. */
  service: number;
}

/** How much longer things take under ECMP than under adaptive routing: 0.3 is 30%. */
export interface EcmpCost {
  /** A 1 GiB all-reduce over all GPUs, with ranks in the servers' order. */
  all_reduce_slowdown: number;
  /** The same with the servers in random order, as a scheduler that knows no topology gives them. */
  scattered_all_reduce_slowdown: number;
  /** A 1 GiB all-to-all over all GPUs. */
  all_to_all_slowdown: number;
  /** A training step; null without a job. */
  step_slowdown: number | null;
}

/** A rack, an appliance, a line card, a storage system, a PDU, a coolant unit or a trunk. */
export interface EquipmentSpec {
  /** Its id. */
  id?: string | null;
  /** A catalog id that supplies whatever is left out. */
  base?: string | null;
  /** Its name, for people. */
  name?: string | null;
  /** Other numbers that price lists know it by. */
  aliases?: string[] | null;
  /** The height that it takes in a rack. */
  rack_units?: number | null;
  /** What it draws under load. */
  typical_w?: number | null;
  /** The most that it draws. */
  max_w?: number | null;
  /** Its price in US dollars. */
  price_usd?: number | null;
  /** A trunk's price for each metre, on top of that. */
  price_usd_per_m?: number | null;
  /** A storage system's or a drive's usable capacity, in TB. */
  capacity_tbyte?: number | null;
  /** A storage system's peak read rate. */
  read_gbyte_s?: number | null;
  /** Its peak write rate. */
  write_gbyte_s?: number | null;
  /** The fewest of them that make a system. Default 1. */
  fewest?: number | null;
  /** A storage system's network ports, or a trunk's or patch panel's MPO connections. Default 2. */
  ports?: number | null;
  /** The fastest that a storage system's ports run. Default 400. */
  port_gbps?: number | null;
  /** What a PDU can supply continuously. */
  supply_kw?: number | null;
  /** The heat that a coolant unit carries off. */
  cooling_kw?: number | null;
  /** The coolant that it pumps. */
  flow_l_min?: number | null;
  /** Whether it is reported to be no longer on sale. Default false. */
  discontinued?: boolean | null;
  /** Where the figures come from. */
  sources?: Source[] | null;
}

/** How a plan's headline figures were worked out. */
export interface Explanation {
  /** One for each headline figure that the scenario has, pool by pool, and then those of the whole. */
  workings: Working[];
}

/** What is lost with one part. */
export interface FailureDomain {
  /** The kind of part. */
  part: FailedPart;
  /** GPUs that are down, or whose own NICs have no path left to the top tier. */
  gpus_cut_off: number;
  /** The share of its bandwidth that `bandwidth_of` keeps. */
  bandwidth_left: number;
  /** Whose bandwidth that is, such as "its leaf's uplinks". */
  bandwidth_of: string;
  /** The same, for `render_messages`. */
  bandwidth_of_translatable: Message;
}

/**
 * A design's headline figures.
 *
 * Sizes, switches, costs and power are totals. The rest describe one pool: the first that trains, or else that has a
 * fabric. Inference's describe the first that serves.
 */
export interface Figures {
  /** GPUs, after rounding up to whole servers. */
  gpus: number;
  /** Servers. */
  servers: number;
  /** Switch tiers of the compute fabric; 0 without one. */
  tiers: number;
  /** Switches of all compute fabrics. */
  switches: number;
  /** The achieved ratio at the fullest leaf. */
  oversubscription: number | null;
  /** What the NICs give each GPU. */
  gbps_per_gpu: number | null;
  /** The time of a 1 GiB all-reduce over all GPUs. */
  all_reduce_s: number | null;
  /** The currency of every cost. */
  currency: string;
  /** The capital cost of all networks. */
  network_cost: number;
  /** The capital cost of everything. */
  total_cost: number;
  /** That less the quote's discount, before tax. Budgets apply to this. */
  net_cost: number;
  /** Whether every part has a price. If not, these costs are too low. */
  cost_complete: boolean;
  /** What the networks draw. */
  network_kw: number;
  /** What the servers and networks draw under load. */
  it_kw: number;
  /** The same at the meter, with cooling. */
  facility_kw: number;
  /** The most that the servers and networks can draw: what to provision. */
  max_it_kw: number;
  /** The same at the meter. Power limits apply to this. */
  max_facility_kw: number;
  /** The time of a training step. */
  step_s: number | null;
  /** The part of it spent on communication that compute does not hide. */
  exposed_communication_s: number | null;
  /** The least NIC bandwidth that keeps the step within the tolerance. */
  required_gbps_per_gpu: number | null;
  /** Model FLOPs utilization. */
  mfu: number | null;
  /** Tokens trained each second. */
  tokens_per_s: number | null;
  /** Days to train on the token budget. */
  days_to_train: number | null;
  /** The cost of owning and running the pool for those days; null if some part has no price. */
  cost_to_train: number | null;
  /** Whether every workload fits in GPU memory. */
  fits_memory: boolean | null;
  /** How the training job is split over GPUs. */
  parallelism: Parallelism | null;
  /** Sequences that a GPU works on at once. */
  micro_batch: number | null;
  /** Which activations are computed twice. */
  recompute: Recompute | null;
  /** GPUs that hold one inference replica. */
  gpus_per_replica: number | null;
  /** An upper bound on the tokens that inference generates each second. */
  roofline_tokens_per_s: number | null;
  /** The tokens that it is predicted to generate each second. */
  served_tokens_per_s: number | null;
  /** The most users that it serves at once, within its service level. */
  max_users: number | null;
  /** The cost of owning and running the pool for a million of those tokens; null if some part has no price. */
  cost_per_million_tokens: number | null;
  /** Whether the times rest on the scenario's `calibration`. */
  calibrated: boolean;
}

/** Something to know or to fix, with this input's own numbers. */
export interface Finding {
  /** A stable name for this kind of finding. */
  code: string;
  /** How much it matters. */
  severity: Severity;
  /** What was found. */
  message: string;
  /** What to do about it. */
  remedy: string;
  /** The pool that it is about, where the scenario has several. Keys in the remedy are then that pool's. */
  pool?: string | null;
  /**
   * What `with_values` takes to carry out the remedy: paths in the scenario and their values. Only in a plan, and
   * only where the remedy is one such change.
   */
  changes?: Record<string, unknown> | null;
  /** In a plan, true if only whoever keeps the catalog or the price list can act on it. */
  for_seller?: boolean | null;
  /** `message`, for `render_messages`. Only a finding that was saved without it lacks it. */
  message_translatable?: Message | null;
  /** The same for `remedy`. */
  remedy_translatable?: Message | null;
}

/** A GPU. */
export interface GpuSpec {
  /** Its id. */
  id?: string | null;
  /** A catalog id that supplies whatever is left out. */
  base?: string | null;
  /** Its name, for people. */
  name?: string | null;
  /** Dense 16-bit matrix speed. */
  bf16_tflops?: number | null;
  /** Dense 8-bit matrix speed, if it has FP8. */
  fp8_tflops?: number | null;
  /** Dense 4-bit matrix speed, if it has FP4. */
  fp4_tflops?: number | null;
  /** The best 16-bit matrix speed that has been measured on it. */
  matmul_tflops?: number | null;
  /** Memory. */
  memory_gbyte?: number | null;
  /** Memory bandwidth. */
  memory_gbyte_s?: number | null;
  /** The most that it draws. */
  max_w?: number | null;
  /** How it reaches its neighbours. */
  scale_up?: ScaleUp | null;
  /** Its bandwidth to all of its neighbours together, one way. */
  scale_up_gbyte_s?: number | null;
  /** In a mesh with one fixed link to each peer, how many peers that takes. With fewer, the other links are idle. */
  scale_up_peers?: number | null;
  /** Whether its scale-up switches can reduce data (NVLS). */
  scale_up_reduction?: boolean | null;
  /** The PCIe generation of servers that hold it. */
  pcie_generation?: number | null;
  /** Whether it has a coherent link to its CPU, as on Grace, in place of PCIe. */
  coherent_cpu?: boolean | null;
  /** What one adds to a server's price, in US dollars. */
  price_usd?: number | null;
  /** Where the figures come from. */
  sources?: Source[] | null;
}

/** How the cluster grows to its planned size without recabling. */
export interface Growth {
  /** The planned size, of all pools. */
  final_gpus: number;
  /**
   * What the networks cost now, less what they would cost with no room to grow, and never below 0; null if that
   * depends on a part without a price.
   */
  premium: number | null;
  /** The same in switches of the compute fabric. */
  premium_switches: number;
  /** The cluster's sizes at which a compute fabric gains a tier, as one pool grows. */
  new_tier_at_gpus: number[];
  /** The cluster at each size, from today's to the final one. */
  stages: GrowthStage[];
}

/** The whole cluster at one size on the way. */
export interface GrowthStage {
  /** GPUs. */
  gpus: number;
  /** Servers. */
  servers: number;
  /** The servers of each pool. */
  pool_servers: number[];
  /** Tiers of the tallest compute fabric. */
  tiers: number;
  /** Switches of all compute fabrics. */
  switches: number;
  /** Their ports that are in use. */
  used_ports: number;
  /** Their ports that are free. */
  free_ports: number;
  /** Optical modules in service in all networks. */
  transceivers: number;
  /** Racks. */
  racks: number;
  /** What the servers and networks draw. */
  it_kw: number;
  /** The most that they can draw: what to reserve. */
  max_it_kw: number;
  /** The capital cost of the networks so far. */
  network_cost: number;
  /** The capital cost of everything so far. */
  total_cost: number;
  /** Whether every part has a price. If not, the two costs are too low. */
  cost_complete: boolean;
}

/** The priority flow control (PFC) headroom of the ports at both ends of one tier's downlinks. */
export interface Headroom {
  /** The tier whose downlinks these are. */
  tier: TierRole;
  /** Their speed. */
  link_gbps: number;
  /** The longest of them. */
  cable_m: number;
  /** What can still arrive at a port after it asks for a pause. A switch's own pipeline and cell size add to it. */
  per_port_bytes: number;
}

/** What an inference service needs and delivers. Rates count output tokens, and are null if no replica runs. */
export interface Inference {
  /** The model's name. */
  model: string;
  /** Tokens that each request holds. */
  context_length: number;
  /** Those of them in its prompt. */
  input_tokens: number;
  /** Those in its answer. */
  output_tokens: number;
  /** Requests in flight on one replica. */
  concurrency: number;
  /** One copy of the weights. */
  weights_bytes: number;
  /** The key-value cache of one replica's requests, before tensor parallelism copies any. */
  kv_cache_bytes: number;
  /** The GPUs of one replica. */
  gpus_per_replica: number;
  /** Replicas that the cluster runs; 0 if it cannot hold one. */
  replicas: number;
  /** How a replica is split; null if it is disaggregated. */
  parallelism: ServingParallelism | null;
  /** A disaggregated replica's workers that read prompts. */
  prefill: Workers | null;
  /** Its workers that generate. */
  decode: Workers | null;
  /** A replica's workers, in words. */
  layout: string;
  /** The same, for `render_messages`. */
  layout_translatable: Message;
  /** Whether the weights and the cache fit in a replica's memory. Requests whose cache does not fit queue. */
  fits: boolean;
  /** Whether a replica has GPUs in more than one server. */
  spans_servers: boolean;
  /** Whether a replica has GPUs that reach each other only through NICs. */
  needs_fabric: boolean;
  /** Tokens a second over the whole cluster. */
  tokens_per_s: number | null;
  /** Tokens a second over one replica's GPUs. */
  tokens_per_s_per_gpu: number | null;
  /** The lowest and highest that is likely. */
  tokens_per_s_per_gpu_range: [number, number] | null;
  /** The mean time between an answer's tokens. */
  token_s: number | null;
  /** Its inverse: the speed of each answer. */
  tokens_per_s_per_user: number | null;
  /** The mean wait for an answer's first token, with any queueing. */
  first_token_s: number | null;
  /** The part of it in which the prompt's cache passes from prefill to decode. */
  cache_transfer_s: number | null;
  /** Requests in flight that the cluster serves within the service level: at most `users`. */
  users_served: number;
  /** The most that it could serve. */
  max_users: number;
  /** The same at each end of the rate's range. */
  max_users_range: [number, number];
  /** What stops it from serving more. */
  users_limit: ServingLimit | null;
  /** The cost of owning and running the cluster for a million tokens at this load; null if some part has no price. */
  cost_per_million_tokens: number | null;
  /** Tokens generated on one kWh at the meter. */
  tokens_per_kwh: number | null;
  /** Throughput against speed, from one request up to as many as fit. */
  curve: ServingPoint[];
  /** The speed of the user's software over that of the published runs, if it was given or measured. */
  speed_factor: number | null;
  /** The least NIC bandwidth at which these workers do within 5% of what they would on an unlimited fabric. */
  required_gbps_per_gpu: number;
  /** The share by which they fall short of that on this fabric. */
  loss_to_bandwidth: number;
  /**
   * The share of its throughput that the cluster loses without a compute fabric, with the best workers each way
   * for this service level or speed; null if no fabric can be built.
   */
  loss_without_fabric: number | null;
  /** The capital saved by leaving the compute fabric out; null if it is built or has no price. */
  fabric_saving: number | null;
  /** The power saved by that. */
  fabric_saving_kw: number | null;
  /** An upper bound on the tokens that the cluster generates each second, which no real server reaches. */
  roofline_tokens_per_s: number | null;
  /** The same for one request. */
  roofline_tokens_per_s_per_request: number | null;
  /** An upper bound on the tokens generated on one kWh at the meter. */
  roofline_tokens_per_kwh: number | null;
  /** What sets the bound. */
  limit: InferenceLimit | null;
}

/** One kind of part, and how often it stops the job. */
export interface InterruptionCause {
  /** `gpu`, `server`, `software`, `nic`, `link` or `switch`. */
  part: string;
  /** How many the job depends on. */
  count: number;
  /** The rate for each. */
  failures_per_year: number;
  /** The two multiplied. */
  interruptions_per_year: number;
}

/** Jobs of one size. */
export interface JobClassSpec {
  /** The GPUs of each job. */
  gpus?: number | null;
  /** Their share of all GPU time. Shares are scaled to add up to 1. Default 1. */
  share?: number | null;
  /** Their mean run time on uplinks that limit nothing. Run times are exponentially distributed. Default 4. */
  hours?: number | null;
  /** What each job runs. Default: `jobs.training`. */
  training?: TrainingSpec | null;
}

/** The jobs that share a cluster, and how they are scheduled. `{}` is a research cluster's month. */
export interface JobsSpec {
  /** Job sizes and their shares, or a preset: `research`, `llm-lab` or `gpu-cloud`. Default `research`. */
  mix?: string | JobClassSpec[] | null;
  /** Jobs one by one, in place of a mix, as `read_jobs` gives them. */
  trace?: TracedJob[] | null;
  /** What a job runs unless its class says. Default: a dense model that suits its size. */
  training?: TrainingSpec | null;
  /** The GPU time that is asked for, as a share of what there is. Default 0.85, or a trace's own. */
  load?: number | null;
  /** How long a mix is measured for, after a warm-up. Default 30. */
  days?: number | null;
  /** The order in which jobs start. Default `backfill`. */
  scheduler?: Scheduler | null;
  /** How servers are chosen. Default `topology`. */
  placement?: JobPlacement | null;
  /** The same seed gives the same jobs and failures. Default 1. */
  seed?: number | null;
  /** Whether servers fail, at the rates under `reliability`. Default false. */
  failures?: boolean | null;
  /** How long a failed server is out. Default 24, an estimate. */
  repair_hours?: number | null;
  /** Servers that are held back until a shared one fails. Default 0. */
  spare_servers?: number | null;
  /** The time between a job's checkpoints. Default 3,600, an estimate. */
  checkpoint_interval_s?: number | null;
  /** Groups of users, each with a quota or a partition if it has one. */
  tenants?: TenantSpec[] | null;
  /** The pool that the jobs run on. Default: the first that trains, or else that has a fabric. */
  pool?: string | null;
  /** Whether the result lists when and where each job ran. Default false. */
  list_jobs?: boolean | null;
  /** What `read_jobs` left out or assumed. */
  findings?: Finding[] | null;
}

/** A faulty link. Names are the plan's, or as printed for what the plan lacks. */
export interface LinkFault {
  /** What is wrong. */
  kind: LinkFaultKind;
  /** The device at its end nearer the servers. */
  device: string;
  /** The port there. */
  port: string;
  /** That device's rack, if the plan has it. */
  rack: string | null;
  /** Its lowest rack unit. */
  unit: number | null;
  /** The cable's label in the cable list. */
  cable: string | null;
  /** The device at the other end: as planned, or as found if the link is not planned. */
  peer_device: string;
  /** The port there. */
  peer_port: string;
  /** What was found, with the racks and units of both ends. */
  message: string;
  /** What to do, such as which plug to move where. */
  remedy: string;
  /** `message`, for `render_messages`. */
  message_translatable: Message;
  /** The same for `remedy`. */
  remedy_translatable: Message;
}

/** What a RoCE fabric needs in order to drop nothing. */
export interface Lossless {
  /** The payload of the largest packet. */
  mtu_bytes: number;
  /** The buffer that each port must keep for one lossless priority, by tier of link. */
  headroom: Headroom[];
  /** The sum over the ports of the switch that needs the most. */
  headroom_per_switch_bytes: number;
  /** What the switch, NIC and software suppliers must agree before the order. */
  settings: LosslessSetting[];
  /** What hashed routing costs against adaptive routing. */
  ecmp: EcmpCost;
}

/** One setting to agree. */
export interface LosslessSetting {
  /** What it is. */
  name: string;
  /** What to agree, for this fabric. */
  value: string;
  /** `name`, for `render_messages`. */
  name_translatable: Message;
  /** The same for `value`. */
  value_translatable: Message;
}

/** What a calibration holds for. A key that is left out fits any value. */
export interface MeasuredHardware {
  /** The GPU's name. */
  gpu?: string | null;
  /** GPUs in a server. */
  gpus?: number | null;
  /** GPUs that share a scale-up link. */
  scale_up_domain?: number | null;
  /** Compute NICs in a server. */
  nics?: number | null;
  /** The speed at which one of them links, over all planes. */
  nic_gbps?: number | null;
  /** The compute fabric's technology. */
  technology?: Technology | null;
}

/** What one GPU holds. */
export interface Memory {
  /** Weights. */
  weights_bytes: number;
  /** Gradients. */
  gradients_bytes: number;
  /** Master weights and Adam's two moments. */
  optimizer_bytes: number;
  /** Activations kept for the backward pass. */
  activations_bytes: number;
  /** All of these. */
  total_bytes: number;
  /** The GPU's memory, less what the runtime and fragmentation take. */
  usable_bytes: number;
  /** Whether the total is within that. */
  fits: boolean;
}

/** A sentence or a phrase in no language yet. `render_messages` writes it in the host's. */
export interface Message {
  /** Its key in `english_messages`. Ids may change between releases, unlike the codes of findings and errors. */
  id: string;
  /** What fills its template's places. */
  arguments: Argument[];
}

/** A decoder-only transformer: its shape, changes to a `base`, or just a count of `parameters`. */
export interface ModelSpec {
  /** Its id, if it is a preset. */
  id?: string | null;
  /** A preset, or a count such as `"70B"`, that supplies whatever is left out. */
  base?: string | null;
  /** Its name, for people. */
  name?: string | null;
  /** How many layers it has. */
  layers?: number | null;
  /** The width of the residual stream. */
  hidden?: number | null;
  /** The width of the MLP, or of one expert. Default: an MLP with 8 × `hidden`² weights. */
  ffn_hidden?: number | null;
  /** Query heads. Default: `hidden` over `head_dim`, or over 128. */
  heads?: number | null;
  /** Key and value heads. Default `heads`. */
  kv_heads?: number | null;
  /** The size of a query or key head. Default `hidden` over `heads`. */
  head_dim?: number | null;
  /** The size of a value head. Default `head_dim`, less `rope_head_dim`. */
  value_head_dim?: number | null;
  /** The size of the vocabulary. Default 128,256. */
  vocab?: number | null;
  /** Whether an MLP has three matrices, as with SwiGLU, and not two. Default true. */
  gated_mlp?: boolean | null;
  /** Whether the output layer reuses the input embedding. Default false. */
  tied_embeddings?: boolean | null;
  /** Routed experts in a layer. Default: none. */
  experts?: number | null;
  /** How many of them a token goes to. */
  experts_per_token?: number | null;
  /** Experts that every token goes to. Default 0. */
  shared_experts?: number | null;
  /** The width of one shared expert. Default `ffn_hidden`. */
  shared_ffn_hidden?: number | null;
  /** Layers that have a dense MLP in place of experts. Default 0. */
  dense_layers?: number | null;
  /** The width of those MLPs. Default: that of a token's experts together. */
  dense_ffn_hidden?: number | null;
  /** The width of the compressed keys and values. Giving it selects latent attention (MLA). */
  kv_lora_rank?: number | null;
  /** The width of the compressed queries in latent attention. Default: not compressed. */
  q_lora_rank?: number | null;
  /** The part of `head_dim` that carries positions in latent attention, and is cached too. Default 0. */
  rope_head_dim?: number | null;
  /** How many tokens back a sliding-window layer sees. */
  sliding_window?: number | null;
  /** How many layers have that window. Default: all that attend. */
  sliding_layers?: number | null;
  /** Layers that attend to earlier tokens, where the others are recurrent. Default `layers`. */
  attention_layers?: number | null;
  /** The mean weights in a layer's attention or what replaces it. Default: as the heads imply. */
  attention_parameters?: number | null;
  /** Weights that take memory but next to no arithmetic, such as biases and position tables. Default 0. */
  other_parameters?: number | null;
  /** All of its weights. Alone, it gives a dense model of that size; beside a shape, the shape decides. */
  parameters?: number | null;
  /** The weights that one token uses, as `read_model` counted them. The shape decides. */
  active_parameters?: number | null;
  /** Where a preset's figures come from. */
  sources?: Source[] | null;
  /** What `read_model` had to assume. A plan repeats these. */
  findings?: Finding[] | null;
}

/** The cluster's networks. */
export interface Networks {
  /** The fabric that carries collectives: that of the first pool which has one. */
  compute: ComputeNetwork;
  /** The network between servers and shared storage. */
  storage: SideNetwork;
  /** The network that users and schedulers come in by. */
  frontend: SideNetwork;
  /** The out-of-band network, which reaches every server and switch. */
  management: SideNetwork;
  /** What the storage network is sized for; null without one. */
  storage_load: StorageLoad | null;
  /** The storage systems in the bill, under `"scope": "cluster"`. */
  storage_systems: StorageSystem[];
  /** Appliances that manage InfiniBand fabrics; 0 where a switch or a server does, or on Ethernet. */
  fabric_managers: number;
}

/** A network adapter. */
export interface NicSpec {
  /** Its id. */
  id?: string | null;
  /** A catalog id that supplies whatever is left out. */
  base?: string | null;
  /** Its name, for people. */
  name?: string | null;
  /** Other numbers that price lists know it by. */
  aliases?: string[] | null;
  /** Its speed over all of its ports. Default 400. */
  gbps?: number | null;
  /** How many cages it has. Default 1. */
  ports?: number | null;
  /** The speed of one, if they cannot all run at it at once. */
  port_gbps?: number | null;
  /** Its fastest Ethernet link, if that is slower than its cage. */
  ethernet_port_gbps?: number | null;
  /** Its cages. Default: the usual ones at its speed. */
  connector?: Connector | null;
  /** Its fastest electrical lane. */
  lane_gbps?: number | null;
  /** The technologies that it speaks, the default first. */
  technologies?: Technology[] | null;
  /** The newest PCIe generation that it uses. */
  pcie_generation?: number | null;
  /** What it draws, without optics. */
  typical_w?: number | null;
  /** Its price in US dollars. */
  price_usd?: number | null;
  /** Who makes its cages, which take that maker's modules and cables, or generic ones. Default: they take any. */
  maker?: Maker | null;
  /** Whether it is an OCP 3.0 card. Default false. */
  ocp?: boolean | null;
  /** Whether it takes RoCE packets out of order, as a switch that sprays them requires. Default false. */
  reorders?: boolean | null;
  /** Whether it is reported to be no longer on sale. Default false. */
  discontinued?: boolean | null;
  /** Where the figures come from. */
  sources?: Source[] | null;
}

/** The total cost of ownership. */
export interface Ownership {
  /** The years that it covers. */
  years: number;
  /** The bill's total, less the quote's discount and without tax. */
  capital: number;
  /** Energy at the facility's meter, under load throughout; null without an energy price in this currency. */
  energy: number | null;
  /** Support and maintenance. */
  support: number;
  /** The charge for space. */
  colocation: number;
  /** Interest on the capital. */
  financing: number;
  /** All five together; null if a line or energy is unpriced. */
  total: number | null;
  /** The share of GPU-hours that do paid work. */
  utilization: number;
  /** The total for each of those hours. */
  per_gpu_hour: number | null;
}

/** How a model is split over GPUs. The job uses `tensor * context * data * pipeline` of them. */
export interface Parallelism {
  /** GPUs that split each layer's matrices. */
  tensor: number;
  /** GPUs that split each sequence. */
  context: number;
  /** Copies of the model, each with its share of the batch. */
  data: number;
  /** Stages that split the layers. */
  pipeline: number;
  /** GPUs that split a layer's experts. */
  expert: number;
  /** GPUs that split each expert's matrices. */
  expert_tensor: number;
  /** Interleaved chunks of layers in each stage. */
  virtual_stages: number;
}

/** How the model is split over GPUs. A degree that is left out is chosen; data parallelism takes the rest. */
export interface ParallelismSpec {
  /** GPUs that split each layer's matrices. */
  tensor?: number | null;
  /** Stages that split the layers. */
  pipeline?: number | null;
  /** GPUs that split each sequence. */
  context?: number | null;
  /** GPUs that split a layer's experts. */
  expert?: number | null;
  /** GPUs that split each expert's matrices. Default 1. */
  expert_tensor?: number | null;
  /** Interleaved chunks of layers in each pipeline stage. */
  virtual_stages?: number | null;
}

/** What a cluster needs, and what that will deliver, cost and draw. */
export interface Plan {
  /** What the user said, with its `version`. Save this one: changing a key then chooses the rest afresh. */
  scenario: Scenario;
  /** The scenario with every choice that was made. Planning it gives the same figures. */
  resolved: Scenario;
  /** The date of the built-in prices. */
  catalog_date: string;
  /** What is bought, in a line: `8 × NVIDIA GB300 NVL72`. */
  title: string;
  /** The same, for `render_messages`. */
  title_translatable: Message;
  /** GPUs in all pools, after rounding up to whole servers. */
  gpus: number;
  /** Servers in all pools; in an NVL72 rack, trays. */
  servers: number;
  /** The name of the first pool's server. */
  server_name: string;
  /** Each pool. A scenario that lists none has one. */
  pools: PoolPlan[];
  /** The networks and their switch tiers. */
  networks: Networks;
  /**
   * An all-reduce of 1 GiB over all GPUs of the pool that `networks.compute` describes; null where no network
   * carries one.
   */
  all_reduce: Collective | null;
  /** The training job of the first pool that has one. */
  training: Training | null;
  /** The inference service of the first pool that has one. */
  inference: Inference | null;
  /** The racks and what they hold. */
  racks: Racks;
  /** The bill of materials. */
  bom: BomLine[];
  /** The same as a quote: one line for each part number, with discount and tax. */
  quote: Quote;
  /** What the bill leaves out, in sentences. */
  exclusions: string[];
  /** The same, for `render_messages`. */
  exclusions_translatable: Message[];
  /** What it costs to buy and to own. */
  cost: Cost;
  /** What it draws. */
  power: Power;
  /** How often a job on the first pool that trains stops, and what each failure takes down. */
  reliability: Reliability;
  /** What the first RoCE fabric needs in order to drop nothing; null without one. */
  lossless: Lossless | null;
  /** The way to the planned size, if the scenario has one. */
  growth: Growth | null;
  /** The changes that findings propose, priced. */
  alternatives: Alternative[];
  /** What to know or to fix, the most serious first. */
  findings: Finding[];
}

/** One pool of like servers, and what it delivers. */
export interface PoolPlan {
  /** Its name; `gpu` in a scenario that lists no pools. */
  name: string;
  /** GPUs, after rounding up to whole servers. */
  gpus: number;
  /** Servers; in an NVL72 rack, trays. */
  servers: number;
  /** Racks of servers that are sold by the rack; null for others. */
  racks: number | null;
  /** The server's name. */
  server_name: string;
  /** The pool whose compute fabric it is on, if that is not its own. */
  joins: string | null;
  /** Its compute fabric. */
  compute: ComputeNetwork;
  /**
   * The technologies that can be proposed for that fabric: those that its NICs speak, and that `catalog.only` leaves
   * parts for.
   */
  technologies: Technology[];
  /** The time of a 1 GiB all-reduce over its GPUs; null where no fabric joins them. */
  all_reduce_s: number | null;
  /** Its training job, if it has one. */
  training: Training | null;
  /** Its inference service, if it has one. */
  inference: Inference | null;
  /**
   * Its part of `cost.total`: its servers, its links' share of its fabric, and its GPUs' share of the rest, pools
   * without GPUs included. Its workloads' costs rest on this.
   */
  cost_share: number;
  /** Its part of `power.facility_kw`, in the same way. */
  facility_kw_share: number;
}

/** What the cluster draws. Figures are typical under load unless they say `max`. */
export interface Power {
  /** The servers, with what is built into them. */
  servers_kw: number;
  /** Switches, adapters, optics and fabric managers. */
  network_kw: number;
  /** The part of that which is the compute fabric. */
  compute_network_kw: number;
  /** Storage systems, service nodes, PDUs and coolant units. */
  other_kw: number;
  /** Servers, networks and that other equipment. */
  it_kw: number;
  /** `it_kw` with cooling and distribution losses (PUE). */
  facility_kw: number;
  /** The most that the equipment can draw: what to provision. */
  max_it_kw: number;
  /** The same at the facility's meter. */
  max_facility_kw: number;
  /** The most that the hottest rack can draw. */
  max_rack_kw: number;
  /** The heat to remove at `max_it_kw`. */
  cooling_btu_h: number;
  /** The least cooling that serves the hottest rack. */
  cooling: Cooling;
  /** The share of `it_kw` that rests on estimates. */
  estimated_share: number;
}

/** One part's price. */
export interface PriceItem {
  /** The part's id, in any case. */
  part: string;
  /** The price of one. Null is a price on application, which leaves the part unpriced. */
  unit_price: number | null;
  /** The vendor's own number for the part, to appear on the quote. */
  sku: string | null;
  /** The lead time in the vendor's words, such as `6-8 weeks`. */
  lead_time: string | null;
}

/** Prices that replace the built-in ones, as `read_prices` gives them or written by hand. */
export interface PriceList {
  /**
   * The currency of these prices and of the plan, as a code such as `EUR`. Null means US dollars, and `XXX`
   * that prices are hidden.
   */
  currency: string | null;
  /** The prices, one for each part. */
  items: PriceItem[];
  /** What one unit of another currency costs in this one: `{"USD": 0.92}`. Built-in prices are in `USD`. */
  exchange_rates?: Record<string, number> | null;
  /** The heading that the prices were taken from; several if the list's tables differ. */
  price_columns?: string[];
  /** Rows that name no built-in part. They are in `items` too, for parts in the scenario's own `catalog`. */
  unmatched: RowReport[];
  /** Rows that gave no item. */
  skipped: RowReport[];
  /** What the reader assumed, and what is worth checking. */
  findings: Finding[];
}

/** A quote. It holds no margin and no scenario key, so all of it may be shown to the customer. */
export interface Quote {
  /** Who it is for. */
  customer: string | null;
  /** Its number. */
  number: string | null;
  /** The last day on which it holds. */
  valid_until: string | null;
  /** The decimals of the currency's minor unit, to which every amount is rounded. */
  decimals: number;
  /** The lines, by kind of part. */
  sections: QuoteSection[];
  /** The sum of the sections, which is `cost.total`. */
  subtotal: number;
  /** The discount, as a share of that. */
  discount_share: number;
  /** The amount taken off. */
  discount: number;
  /** Tax, as a share of what is left; null if none is charged. */
  tax_share: number | null;
  /** The amount of tax. */
  tax: number;
  /** What is to pay, for the lines that have a price. */
  total: number;
  /** The design's errors and warnings, to settle before ordering. */
  reservations: string[];
  /** The same, for `render_messages`. */
  reservations_translatable: Message[];
}

/** All of one part, whichever networks and pools it is for. */
export interface QuoteLine {
  /** The part's id. */
  part: string;
  /** The vendor's own number for it, from the price list. */
  sku: string | null;
  /** Its name, for people. */
  name: string;
  /** The same, for `render_messages`. The name in the catalog is not translated. */
  name_translatable: Message;
  /** How many to order, spares included. */
  quantity: number;
  /** Those of them that are spares. */
  spares: number;
  /** The price of one; null if it has none. */
  unit_price: number | null;
  /** The price of all of them. */
  total_price: number | null;
  /** Where the price comes from. */
  price_source: PriceSource | null;
  /** Whether the price was typed into the scenario, and so is from neither the price list nor a catalog. */
  price_entered: boolean;
  /** False for a part that `catalog.only` leaves out, or that stands in for one. */
  offered: boolean;
  /** The vendor's lead time. */
  lead_time: string | null;
}

/** Lines of like parts. */
export interface QuoteSection {
  /** Its heading. */
  title: string;
  /** The same, for `render_messages`. */
  title_translatable: Message;
  /** Its lines. */
  lines: QuoteLine[];
  /** Their sum. */
  subtotal: number;
}

/** Identical devices, one above another. */
export interface RackItem {
  /** What they do. */
  role: DeviceRole;
  /** Their network; null for servers and what comes with them. */
  network: NetworkKind | null;
  /** The pool that they belong to, where the scenario lists its pools. */
  pool: string | null;
  /** Their part's id. */
  part: string;
  /** How many. */
  quantity: number;
  /** The lowest unit that they take, from 1 at the bottom. */
  lowest_unit: number;
  /** The height of each. */
  rack_units: number;
}

/** Racks with the same contents. */
export interface RackKind {
  /** How many there are. */
  count: number;
  /** What each holds. */
  contents: RackItem[];
  /** The height that is taken. */
  used_units: number;
  /** What one draws under load, on average, with its adapters and optics. */
  typical_kw: number;
  /** The most that one can draw. */
  max_kw: number;
  /** The most that one may draw. */
  limit_kw: number;
}

/** The floor: racks in rows. Racks with the same contents are described once. */
export interface Racks {
  /** Racks that hold something, and coolant units that stand in the place of one. */
  count: number;
  /** Rows, with those kept for growth. */
  rows: number;
  /** Places in a full row. */
  racks_per_row: number;
  /** The height of each rack. */
  rack_units: number;
  /** The most that a rack may draw; where pools differ, the highest limit. */
  limit_kw: number;
  /** Servers in a full rack of the first pool. */
  servers_per_rack: number;
  /** The different racks. */
  kinds: RackKind[];
  /**
   * Each place's index in `kinds`, or null where it is kept for growth. Every second row runs backwards, so that
   * consecutive places are neighbours.
   */
  floor: (number | null)[];
}

/** One design that the search found. */
export interface RankedDesign {
  /** The design in a few words. */
  name: string;
  /** The same, for `render_messages`. */
  name_translatable: Message;
  /** The user's scenario with this fabric. Planning it gives these figures. */
  scenario: Scenario;
  /** Its headline figures. */
  figures: Figures;
  /**
   * How much slower than the fastest design it is: in step time, or else in all-reduce time. For general use it is
   * the worst of three: on the mix of jobs, in step time, and for a large job on scattered servers.
   */
  slowdown: number;
}

/** Designs in order of merit. */
export interface Recommendation {
  /** What they are ranked by. */
  objective: Objective;
  /** What they are for. */
  purpose: Purpose;
  /** The best designs that keep the limits, best first. */
  ranked: RankedDesign[];
  /** The designs that no other beats on both capital cost and speed, cheapest first, whatever the limits. */
  frontier: RankedDesign[];
  /** Thinner designs than general use allows: the best, and the best that gives up each one thing. */
  savings: Saving[];
  /** Why the winner won, or why nothing qualifies. */
  reason: string;
  /** The same, for `render_messages`. */
  reason_translatable: Message;
  /** What rules out the last designs, when nothing qualifies. */
  binding_limit: Limit | null;
  /** How many designs were compared. */
  designs: number;
  /** How many step times were estimated in full, communication included. */
  step_estimates: number;
}

/** A change that lets some cluster qualify. */
export interface Relaxation {
  /** The key to change. */
  key: SizeLimit;
  /** Its new value. */
  value: number;
}

/** How often a job over all of a pool's GPUs stops, what that costs, and what each kind of failure takes down. */
export interface Reliability {
  /** The mean time between unplanned interruptions; null if every rate is 0. */
  time_between_interruptions_s: number | null;
  /** The same as a count. */
  interruptions_per_year: number;
  /** What they come from. */
  causes: InterruptionCause[];
  /** How long the job pauses for each checkpoint; null without a checkpoint size. */
  checkpoint_pause_s: number | null;
  /** From a failure until training resumes from the last checkpoint. */
  recovery_s: number;
  /** The training time between checkpoints that loses the least. */
  checkpoint_interval_s: number | null;
  /** The share of wall-clock time that goes into training which is kept; null without a checkpoint size. */
  goodput: number | null;
  /** Where the failure rates come from, and how this cluster compares with that run. */
  basis: string;
  /** The same, for `render_messages`. */
  basis_translatable: Message;
  /** What the loss of one part takes down, for the worst part of each kind. */
  domains: FailureDomain[];
}

/** Renting the same GPU-hours instead. */
export interface Rental {
  /** The rent that the scenario gives. */
  per_gpu_hour: number;
  /** The rent for the hours that are used, over the years of ownership. */
  total: number;
  /** What owning saves against that; negative where renting is cheaper, and null if a line or energy is unpriced. */
  saving: number | null;
  /** The utilization above which owning is cheaper. Above 1, it never is. */
  break_even_utilization: number | null;
}

/** A row of a price list that priced no built-in part. */
export interface RowReport {
  /** The row's number, from 1, as a spreadsheet shows it. */
  row: number;
  /** What the row says, shortened. */
  text: string;
  /** Why it priced nothing. */
  reason: string;
  /** `reason`, for `render_messages`. A scenario does not keep it. */
  reason_translatable?: Message | null;
}

/** A design that costs less than the winner, but is not fit for general use. */
export interface Saving {
  /** The design. */
  design: RankedDesign;
  /** How much less it costs to buy, after the quote's discount. */
  saves: number;
  /** What it gives up for that. */
  gives_up: string;
  /** The same, for `render_messages`. */
  gives_up_translatable: Message;
}

/** When and where one job ran. */
export interface ScheduledJob {
  /** When it arrived. */
  submit_s: number;
  /** When it first started. */
  start_s: number;
  /** When it ended. */
  end_s: number;
  /** Its GPUs. */
  gpus: number;
  /** The servers of its last run in rank order, counted from 0. */
  servers: number[];
}

/** A server, or one tray of an NVL72 rack. */
export interface ServerSpec {
  /** Its id. */
  id?: string | null;
  /** A catalog id that supplies whatever is left out. */
  base?: string | null;
  /** Its name, for people. */
  name?: string | null;
  /** Other numbers that price lists know it by. */
  aliases?: string[] | null;
  /** Its GPU. */
  gpu?: string | GpuSpec | null;
  /** How many GPUs it has; 0 for a CPU server. */
  gpus?: number | null;
  /** How many NICs it has for the compute fabric. */
  nics?: number | null;
  /** Which NIC. Default: one that suits `nic_gbps` and the switch. */
  nic?: string | NicSpec | null;
  /** The speed of each NIC. */
  nic_gbps?: number | null;
  /** Whether its price and watts include those NICs. Default false. */
  nics_built_in?: boolean | null;
  /** How many of them share one cage: 2 on a DGX H100. Default 1. */
  nics_per_cage?: number | null;
  /** The id of the two-port adapters that it has built in. Storage and the front end use them if they are fast enough. */
  io_nic?: string | null;
  /** How many of those it has. */
  io_nics?: number | null;
  /** Where the NICs sit. Default `near`. */
  nic_placement?: NicPlacement | null;
  /** The PCIe generation of the NICs' slots. */
  pcie_generation?: number | null;
  /** The lanes of each NIC's slot. Default 16. */
  pcie_lanes?: number | null;
  /** How its GPUs are joined. Default: as the GPU usually is. */
  scale_up?: ScaleUp | null;
  /** How many GPUs share NVLink or its like. Default: the server's GPUs, where they have such a link. */
  scale_up_domain?: number | null;
  /** How many are sold together as one rack, as NVL72 trays are. */
  servers_per_order?: number | null;
  /** The NVLink switch trays that come with such a rack. */
  scale_up_switches?: number | null;
  /** The 1U power shelves that come with it, half at the bottom and half above the trays. */
  power_shelves?: number | null;
  /** The 48-port management switches that come with it. */
  management_switches?: number | null;
  /** Its height. */
  rack_units?: number | null;
  /** What it draws under load. Default 80% of `max_w`. */
  typical_w?: number | null;
  /** The most that it draws, with its adapters and optics. A tray's includes its share of the rack's. */
  max_w?: number | null;
  /** The power feeds that it needs in order to run on when one fails. Default 2. */
  power_feeds?: number | null;
  /** The least cooling that it needs. Default `air`. */
  cooling?: Cooling | null;
  /** Its price in US dollars. A tray's is its share of the rack's. */
  price_usd?: number | null;
  /** Its price without GPUs. Where `price_usd` is left out or no longer holds, theirs is added to this. */
  price_usd_without_gpus?: number | null;
  /** The PCIe slots that its GPUs leave for adapters. Default: as many as are needed. */
  slots?: number | null;
  /** Its further OCP 3.0 slots, of 8 lanes. Default 0. */
  ocp_slots?: number | null;
  /** Whether it is reported to be no longer on sale. Default false. */
  discontinued?: boolean | null;
  /** Where the figures come from. */
  sources?: Source[] | null;
}

/** How one copy of the model is split over its GPUs. */
export interface ServingParallelism {
  /** GPUs that split the matrices of attention and of dense MLPs. */
  tensor: number;
  /** Stages that split the layers. */
  pipeline: number;
  /** GPUs that a layer's experts are dealt among. */
  expert: number;
  /** Copies of attention in a stage, each with its own requests. */
  attention_data: number;
}

/** The same replica under another load. */
export interface ServingPoint {
  /** Requests in flight on one replica. */
  concurrency: number;
  /** Output tokens a second, over the replica's GPUs. */
  tokens_per_s_per_gpu: number;
  /** The speed of each answer. */
  tokens_per_s_per_user: number;
  /** The mean wait for a first token. */
  first_token_s: number;
}

/** The storage, front-end or management network. Without switches of its own, `tiers` is empty and its counts are 0. */
export interface SideNetwork {
  /** The network whose switches carry this traffic: itself, another that it shares, or null if it is left out. */
  carried_by: NetworkKind | null;
  /** The network technology; `roce` stands for any Ethernet. */
  technology: Technology | null;
  /** The leaf switch's id. */
  switch: string | null;
  /** The id of the servers' adapter; where pools differ, the first one's. */
  nic: string | null;
  /** The tiers, from the leaves up. */
  tiers: SwitchTier[];
  /** Switches in all tiers. */
  switches: number;
  /** Links from servers and other managed devices to leaves. */
  host_links: number;
  /** The speed of each of them; where pools differ, the first one's. */
  host_link_gbps: number | null;
  /** Leaf ports kept for storage systems and for the site's network, which are not in the bill. */
  reserved_ports: number;
}

/**
 * How a cluster serves the jobs that share it.
 *
 * A range is a 95% confidence interval, lowest first. A trace has none, since it is one history and not a sample.
 */
export interface Simulation {
  /** The pool's GPUs, spares included. */
  gpus: number;
  /** The time measured: a mix's `days`, or from a trace's first arrival until its last job ends. */
  days: number;
  /** The jobs that arrived in it. */
  jobs: number;
  /** The GPU time that they asked for, as a share of what there was. */
  offered_load: number;
  /** The share of GPU time that jobs held. */
  utilization: number;
  /** Its range. */
  utilization_range: [number, number] | null;
  /** The mean time from a job's arrival to its first start. */
  mean_wait_s: number;
  /** Its range. */
  mean_wait_range_s: [number, number] | null;
  /** The wait that 95% of jobs do not exceed. */
  p95_wait_s: number;
  /** How much longer jobs ran than each would packed and alone on this fabric, weighted by GPU time: 0.05 is 5%. */
  mean_slowdown: number;
  /** Its range. */
  mean_slowdown_range: [number, number] | null;
  /** The same against uplinks that limit nothing. This is the one by which to compare fabrics. */
  fabric_slowdown: number;
  /** The mean number of GPUs that fragmentation kept idle. */
  stranded_gpus: number;
  /** How often a failure stopped a job. */
  interruptions: number;
  /** `utilization`, less what the uplinks' limits and failures wasted. */
  useful_share: number;
  /** The cost of owning and running the pool, over that useful time; null if some part has no price. */
  cost_per_useful_gpu_hour: number | null;
  /** Its currency. */
  currency: string;
  /** Jobs by size, smallest first. */
  by_size: SizeResult[];
  /** Jobs by tenant, where `jobs.tenants` lists any. */
  by_tenant: TenantResult[];
  /** How busy each tier's uplinks were, from the leaves up. */
  tiers: UplinkLoad[];
  /** The time measured, in slices. */
  timeline: TimeSlice[];
  /** Every job in the order given, with `jobs.list_jobs`. */
  schedule: ScheduledJob[] | null;
  /** What the jobs and the model rest on. */
  basis: string;
  /** The same, for `render_messages`. */
  basis_translatable: Message;
  /** What to know before acting on these figures. */
  findings: Finding[];
}

/** One cluster that meets the need. */
export interface SizeOption {
  /** The cluster in a few words. */
  name: string;
  /** The same, for `render_messages`. */
  name_translatable: Message;
  /** The user's scenario with this server, count and fabric. Planning it gives these figures. */
  scenario: Scenario;
  /** Its headline figures: the whole cluster's size, cost and power, and the sized pool's speed. */
  figures: Figures;
  /** Why it is offered, what it delivers, what binds, and how sure that is. */
  reason: string;
  /** The same, for `render_messages`. */
  reason_translatable: Message;
  /** What stops it from being smaller or, where the most is asked for, larger. */
  binding_limit: SizeLimit;
  /** The share by which it is predicted to exceed the users or the deadline's pace; null if neither is given. */
  margin: number | null;
  /** The same at the low and the high end of the model's range. Below 0, it falls short. */
  margin_range: [number, number] | null;
  /** The GPUs that meet the need even at the low end; null if no count does. */
  cautious_gpus: number | null;
  /** The fewest and the most days to train that are likely. */
  days_to_train_range: [number, number] | null;
  /** The fewest and the most users that it is likely to serve. */
  max_users_range: [number, number] | null;
}

/** The jobs of one size. */
export interface SizeResult {
  /** The GPUs of each. */
  gpus: number;
  /** How many there were. */
  jobs: number;
  /** Their share of the GPU time asked for. */
  share: number;
  /** Their mean wait. */
  mean_wait_s: number;
  /** The wait that 95% of them do not exceed. */
  p95_wait_s: number;
  /** Their slowdown against running packed and alone. */
  mean_slowdown: number;
  /** Their slowdown against uplinks that limit nothing. */
  fabric_slowdown: number;
}

/** A few clusters that meet a need. */
export interface Sizing {
  /** What they are ranked by. */
  objective: SizeObjective;
  /** Distinct options, best first; empty if nothing qualifies. */
  options: SizeOption[];
  /** The answer in a sentence, or why nothing qualifies and what to relax. */
  reason: string;
  /** The same, for `render_messages`. */
  reason_translatable: Message;
  /** What binds the best option, or rules out the last. */
  binding_limit: SizeLimit;
  /** When nothing qualifies, the ways out. Each is a list of changes to make together. */
  relax: Relaxation[][];
  /** How many designs were compared. */
  designs: number;
}

/** Where some of a part's figures come from. A figure that no source lists is an estimate. */
export interface Source {
  /** The keys that it supports. */
  fields?: string[] | null;
  /** The page. */
  url?: string | null;
  /** How well it supports them. */
  evidence?: Evidence | null;
}

/** Where the time of a step goes. Communication counts only where compute does not hide it. */
export interface StepBreakdown {
  /** Forward and backward passes, with recomputation. */
  compute_s: number;
  /** Filling and draining the pipeline. */
  bubble_s: number;
  /** Tensor-parallel communication. */
  tensor_s: number;
  /** Context-parallel communication. */
  context_s: number;
  /** Sending tokens to experts and back. */
  expert_s: number;
  /** Passing activations between stages. */
  pipeline_s: number;
  /** Reducing gradients and gathering weights. */
  data_s: number;
  /** Updating the weights. */
  optimizer_s: number;
  /** Waiting for the slowest GPU. */
  straggler_s: number;
}

/** What checkpoints and data loading ask of shared storage, after what local NVMe takes. */
export interface StorageLoad {
  /** The size of the largest checkpoint; null if neither the scenario nor a model gives it. */
  checkpoint_bytes: number | null;
  /** The rate that writes one in the time allowed. */
  checkpoint_gbyte_s: number;
  /** The rate at which all GPUs read training data. */
  loading_gbyte_s: number;
  /** Both together: what the storage system must deliver. */
  required_gbyte_s: number;
  /** What the network can carry between all servers and storage. */
  provided_gbyte_s: number;
  /** How long a checkpoint stops the job. Storage that is not in the bill is taken to keep up with the network. */
  checkpoint_s: number | null;
}

/** One tier of shared storage. Rates are the maker's peaks, or what the systems' links carry if that is less. */
export interface StorageSystem {
  /** `storage` for the file system, or `object-storage`. */
  role: DeviceRole;
  /** The id of its building block. */
  part: string;
  /** How many of those. */
  quantity: number;
  /** The network that they are on. */
  network: NetworkKind;
  /** Their links to it. */
  links: number;
  /** The usable capacity of all. */
  capacity_bytes: number;
  /** The rate at which all can be read. */
  read_gbyte_s: number;
  /** The rate at which all can be written. */
  write_gbyte_s: number;
}

/** One row for each combination of the axes, the last axis changing fastest. */
export interface Sweep {
  /** The paths that were varied, which name the first columns. */
  axes: string[];
  /** The axes, the figures, and `error`: null, or why that row's figures are null. */
  columns: Record<string, unknown[]>;
}

/** A switch. */
export interface SwitchSpec {
  /** Its id. */
  id?: string | null;
  /** A catalog id that supplies whatever is left out. */
  base?: string | null;
  /** Its name, for people. */
  name?: string | null;
  /** Other numbers that price lists know it by. */
  aliases?: string[] | null;
  /** Its technology; `roce` stands for any Ethernet. */
  technology?: Technology | null;
  /** How many ports it has at full speed. */
  ports?: number | null;
  /** The speed of each. */
  port_gbps?: number | null;
  /** Its cages. Default: the usual ones at its speed. */
  connector?: Connector | null;
  /** 2 where cages are twin-port. */
  ports_per_cage?: number | null;
  /** Its fastest electrical lane. */
  lane_gbps?: number | null;
  /** The most links that one port splits into. Default 4. */
  breakout?: number | null;
  /** The further 100G QSFP28 ports that a management switch has. */
  uplinks?: number | null;
  /** Whether it can run an InfiniBand subnet manager itself. Default true. */
  subnet_manager?: boolean | null;
  /** Whether it has a separate cage for a fabric manager. */
  manager_port?: boolean | null;
  /** How many share one box, as the two in a Q3200 do. Every other figure is for one of them. */
  switches_per_order?: number | null;
  /**
   * For a modular chassis, the id of its line card among `equipment`. `ports` and `max_w` are then for a full
   * chassis, and `typical_w` and `price_usd` for one without cards.
   */
  line_card?: string | null;
  /** The ports of each line card. */
  line_card_ports?: number | null;
  /** Its height. */
  rack_units?: number | null;
  /** What it draws without optics. */
  typical_w?: number | null;
  /** The most that it draws, with optics. */
  max_w?: number | null;
  /** Its price in US dollars. */
  price_usd?: number | null;
  /** Who makes it. Its cages take that maker's modules and cables, or generic ones. Default: they take any. */
  maker?: Maker | null;
  /** Whether it balances Ethernet by load in flowlets, which works with any NIC. Default false. */
  flowlets?: boolean | null;
  /** The link speeds at which it sprays Ethernet packet by packet, for NICs that reorder. Default: none. */
  spray_gbps?: number[] | null;
  /** Whether it is reported to be no longer on sale. Default false. */
  discontinued?: boolean | null;
  /** Where the figures come from. */
  sources?: Source[] | null;
}

/** One tier of switches. Counts are totals over all planes and rails. */
export interface SwitchTier {
  /** Its place in the network. */
  role: TierRole;
  /** The id of its switch. */
  switch: string;
  /** How many switches. */
  switches: number;
  /** Links to the tier below, or to servers. */
  downlinks: number;
  /** Links to the tier above. */
  uplinks: number;
  /** Ports with nothing plugged in. */
  free_ports: number;
  /** Downlink over uplink bandwidth at its fullest switch; 1 is non-blocking. */
  oversubscription: number;
}

/** One tenant's jobs. */
export interface TenantResult {
  /** Its name; null for a trace's jobs of no listed tenant. */
  name: string | null;
  /** How many there were. */
  jobs: number;
  /** Their share of the GPU time asked for. */
  share: number;
  /** Their mean wait. */
  mean_wait_s: number;
  /** The wait that 95% of them do not exceed. */
  p95_wait_s: number;
  /** Their slowdown against running packed and alone. */
  mean_slowdown: number;
}

/** A group of users. */
export interface TenantSpec {
  /** Its name, as a trace gives it. */
  name?: string | null;
  /** Its share of a mix's jobs. Shares are scaled to add up to 1. Default 1. */
  share?: number | null;
  /** The most GPUs that its jobs may hold at once. */
  quota_gpus?: number | null;
  /** The servers of a partition of its own. Its jobs run only there, and no others do. */
  servers?: number | null;
  /** Whether exports give those servers a VRF, or an InfiniBand partition, on the compute fabric. Default false. */
  isolated?: boolean | null;
}

/** Averages over a slice of the time measured. */
export interface TimeSlice {
  /** When it starts. */
  day: number;
  /** The share of GPU time that jobs held. */
  utilization: number;
  /** The jobs in the queue. */
  waiting_jobs: number;
}

/** The figures that add up across partitions, or the differences between two such sums. */
export interface Totals {
  /** GPUs. */
  gpus: number;
  /** Servers. */
  servers: number;
  /** Switches of the compute fabric. */
  switches: number;
  /** The capital cost of all networks; null if some part has no price. */
  network_cost: number | null;
  /** The capital cost of everything; null if some part has no price, unless it cancels in a difference. */
  total_cost: number | null;
  /** What the networks draw. */
  network_kw: number;
  /** What the servers and networks draw. */
  it_kw: number;
  /** The same at the meter, with cooling. */
  facility_kw: number;
  /** The most that the servers and networks can draw. */
  max_it_kw: number;
  /** The same at the meter. */
  max_facility_kw: number;
  /** Tokens trained each second; null where nothing trains, or in a difference where one side does not. */
  tokens_per_s: number | null;
  /** An upper bound on the tokens that inference generates each second; null in the same way. */
  roofline_tokens_per_s: number | null;
  /** The tokens that it is predicted to generate each second; null in the same way. */
  served_tokens_per_s: number | null;
}

/** One job of a trace. */
export interface TracedJob {
  /** When it joins the queue. */
  submit_s?: number | null;
  /** Its GPUs. */
  gpus?: number | null;
  /** Its run time on uplinks that limit nothing. */
  duration_s?: number | null;
  /** The time limit that backfill plans with. Default: its run time. */
  limit_s?: number | null;
  /** Whose it is. A name that `jobs.tenants` lacks has no quota, and runs on the shared servers. */
  tenant?: string | null;
}

/** One collective that a step repeats, as the busiest GPU sees it. */
export interface Traffic {
  /** What causes it. */
  kind: TrafficKind;
  /** The operation. A reduce-scatter moves as much as an all-gather, and is counted as one. */
  operation: Operation;
  /** GPUs in each group. */
  ranks: number;
  /** The size of one call, as nccl-tests counts it. */
  size_bytes: number;
  /** Calls in a step. */
  calls: number;
  /** The time of all of them, hidden or not. */
  time_s: number;
  /** Whether it leaves the scale-up domain. */
  uses_fabric: boolean;
}

/** What a training job achieves. */
export interface Training {
  /** The model's name. */
  model: string;
  /** The model's parameters. */
  parameters: number;
  /** Those that work on each token. */
  active_parameters: number;
  /** Tokens in a sequence. */
  sequence_length: number;
  /** Sequences in a step. */
  global_batch: number;
  /** Sequences that a GPU works on at once. */
  micro_batch: number;
  /** Micro-batches that each pipeline runs in a step. */
  micro_batches: number;
  /** Which activations are computed twice. */
  recompute: Recompute;
  /** The share of layers whose multiplications are among them: 1 under `full`, and under `selective` what it takes to fit. */
  recomputed_layer_share: number;
  /** What is split among data-parallel GPUs. */
  sharding: Sharding;
  /** How the model is split over GPUs. */
  parallelism: Parallelism;
  /** The GPUs that the job uses. */
  gpus: number;
  /** The time of one step. */
  step_s: number;
  /** The fastest and slowest step to expect; software decides where in it a job lands. */
  step_range_s: [number, number];
  /** The parts of a step, which add up to `step_s`. */
  breakdown: StepBreakdown;
  /** The part of a step spent on communication that compute does not hide. */
  exposed_communication_s: number;
  /** The collectives of one step. */
  traffic: Traffic[];
  /** The gradients of the whole model. */
  gradient_bytes: number;
  /** The part of them that the busiest GPU reduces. */
  gradient_bytes_per_gpu: number;
  /** What the fullest GPU holds. */
  memory: Memory;
  /** Model FLOPs utilization: useful FLOPs over the peak of all the cluster's GPUs at this precision. */
  mfu: number;
  /** The share of its peak that a GPU sustains while it computes, recomputation included. */
  compute_efficiency: number;
  /** Tokens trained each second. */
  tokens_per_s: number;
  /** Tokens trained on one kWh at the meter. */
  tokens_per_kwh: number | null;
  /** The token budget. */
  tokens: number;
  /** The share of wall-clock time that failures and checkpoints leave for training. */
  goodput: number;
  /** Days to train on the budget. */
  days: number;
  /** The cost of owning and running the cluster for those days; null if some part has no price. */
  cost: number | null;
  /** The fewest and the most days that are likely, from `step_range_s`. */
  days_range: [number, number];
  /** The same for the cost. */
  cost_range: [number, number] | null;
  /** The least NIC bandwidth that keeps the step within the tolerance; 0 if the job uses no NIC. */
  required_gbps_per_gpu: number;
  /** How the step depends on NIC bandwidth. */
  bandwidth: BandwidthNeed;
}

/** A training job. */
export interface TrainingSpec {
  /** A preset, a parameter count such as "70B", or a shape. Default `llama-3.1-70b`. */
  model?: string | ModelSpec | null;
  /** Tokens in a sequence. Default 8,192. */
  sequence_length?: number | null;
  /** Sequences in a step. Default: 4 to 16 million tokens' worth, and more beyond 16,384 GPUs. */
  global_batch?: number | null;
  /** Sequences that a GPU works on at once. Default: the fastest that fits. */
  micro_batch?: number | null;
  /** The number format of matrix multiplications. Default `bf16`. */
  precision?: Precision | null;
  /** Whether gradients are kept and reduced in 32 bits rather than 16. Default false. */
  fp32_gradients?: boolean | null;
  /** Which activations are computed twice. Default: the fastest that fits. */
  recompute?: Recompute | null;
  /** What is split among data-parallel GPUs. Default `zero1`. */
  sharding?: Sharding | null;
  /** Data-parallel ranks that share a copy of the weights. Default: all under `zero3`, a domain's under `hybrid`. */
  shard_group?: number | null;
  /** The generation of the training stack. Default `current`. */
  software?: Software | null;
  /** Whether attention is fused, so that its scores never reach memory. Default true. */
  flash_attention?: boolean | null;
  /** Whether tensor parallelism also splits norms and residuals. Default true. */
  sequence_parallel?: boolean | null;
  /** How the model is split over GPUs. Default: the fastest that fits. */
  parallelism?: ParallelismSpec | null;
  /** The token budget that days and cost are given for. Default 1e12. */
  tokens?: number | null;
  /** The share of parameters that is trained, such as 0.01 for LoRA. Default 1. */
  trainable_share?: number | null;
  /** The share of its peak FLOPs that a GPU sustains while it computes. Default: from the model's shape. */
  compute_efficiency?: number | null;
  /** A step time measured on this very scenario, from which `compute_efficiency` is derived. */
  measured_step_s?: number | null;
  /** How much slower than on an unlimited fabric the required bandwidth lets a step be. Default 0.05. */
  tolerance?: number | null;
  /** Where the job's servers are. Default `packed`. */
  placement?: Placement | null;
  /** Keys that are given, but that the required bandwidth may choose afresh. A plan lists those that it chose. */
  tunable?: Tunable[] | null;
}

/** An optical module. `connector`, `link_gbps`, `fiber` and `reach_m` are needed. */
export interface TransceiverSpec {
  /** Its id. */
  id?: string | null;
  /** A catalog id that supplies whatever is left out. */
  base?: string | null;
  /** Its name, for people. */
  name?: string | null;
  /** Other numbers that price lists know it by. */
  aliases?: string[] | null;
  /** Its plug. */
  connector?: Connector | null;
  /** How many fibers it takes: 2 if it is twin-port. Default 1. */
  ports?: number | null;
  /** The speed of each port, then any slower links that a port can carry or be split into. */
  link_gbps?: number[] | null;
  /** Its electrical lanes. Default: the usual ones for its plug. */
  lane_gbps?: number | null;
  /** Its fiber. */
  fiber?: FiberType | null;
  /** The longest fiber that it drives. */
  reach_m?: number | null;
  /** The technologies that it serves. Default: any. */
  technologies?: Technology[] | null;
  /** What it draws. */
  typical_w?: number | null;
  /** Its price in US dollars. */
  price_usd?: number | null;
  /** The only maker whose cages take it. Default: any, for which it is ordered with their coding. */
  maker?: Maker | null;
  /** Whether it is reported to be no longer on sale. Default false. */
  discontinued?: boolean | null;
  /** Where the figures come from. */
  sources?: Source[] | null;
}

/** One tier's uplinks. */
export interface UplinkLoad {
  /** The tier that they leave. */
  role: TierRole;
  /** The share of their line rate that was used, on average. */
  mean_load: number;
  /** The same for the busiest leaf group or pod. */
  busiest_load: number;
}

/** The workers for one phase of a disaggregated replica. */
export interface Workers {
  /** How many there are. */
  workers: number;
  /** The GPUs of each. */
  gpus_per_worker: number;
  /** How each is split. */
  parallelism: ServingParallelism;
}

/** The working behind one headline figure. */
export interface Working {
  /** The figure's path in a plan, such as `all_reduce.time_s`. */
  figure: string;
  /** The pool whose figure it is, where the scenario has several. */
  pool: string | null;
  /** The figure's name, for people. */
  title: string;
  /** The same, for `render_messages`. */
  title_translatable: Message;
  /** The steps, ending in the figure. */
  steps: WorkingStep[];
}

/** One line of a working. */
export interface WorkingStep {
  /** What this line works out. */
  label: string;
  /** The formula with the scenario's numbers in it, and its result. */
  formula: string;
  /** `label`, for `render_messages`. */
  label_translatable: Message;
  /** The same for `formula`. */
  formula_translatable: Message;
}
