// Generated from the Rust types by `make generate`; do not edit.

/** How a collective moves its data. */
export type Algorithm = "ring" | "tree" | "nvls" | "in-network" | "direct";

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

/** Which cables may be chosen. */
export type Cabling = "cheapest" | "optical";

/** The form of a cage or a plug. */
export type Connector =
  "osfp" | "osfp-flat" | "qsfp-dd" | "qsfp112" | "qsfp56" | "qsfp28" | "rj45" | "sfp28";

/** How heat leaves a rack, from the least capable to the most. */
export type Cooling = "air" | "rear-door" | "liquid";

/** What an extra line's quantity is counted for. */
export type CountedPer = "cluster" | "server" | "gpu" | "rack";

/** What separates a number's whole part from its fraction. */
export type DecimalSeparator = "." | ",";

/** What a diagram shows. */
export type DiagramKind = "topology" | "racks";

/** How well a source supports a figure. */
export type Evidence = "primary" | "compilation" | "second-hand";

/** A file that a plan can be written as. */
export type ExportFormat =
  | "bom-csv"
  | "cables-csv"
  | "netbox-manufacturers"
  | "netbox-roles"
  | "netbox-device-types"
  | "netbox-racks"
  | "netbox-devices"
  | "netbox-interfaces"
  | "netbox-cables"
  | "slurm-topology"
  | "dot"
  | "acceptance-md"
  | "quote-csv"
  | "elevations-html"
  | "addresses-csv"
  | "frr"
  | "nvue"
  | "eos"
  | "junos"
  | "netplan"
  | "containerlab"
  | "opensm-conf"
  | "opensm-node-names"
  | "opensm-root-guids"
  | "opensm-partitions";

/** What manages an InfiniBand fabric. */
export type FabricManager = "appliance" | "switch" | "server";

/** A fiber's glass and connector. Both transceivers must have the same. */
export type FiberType =
  | "mpo-multimode"
  | "mpo-upc-multimode"
  | "mpo-single-mode"
  | "mpo16-single-mode"
  | "lc-single-mode";

/** What is bought for a group of servers that is not full. */
export type Fill = "groups" | "tight";

/** How a scheduler chooses among free servers. */
export type JobPlacement = "topology" | "block" | "first-fit" | "random";

/** How servers' NICs are spread over leaf switches. */
export type Layout = "rail-optimized" | "top-of-rack" | "rail-only" | "pair";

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

/** Where a job's servers are. */
export type Placement = "packed" | "scattered";

/** The number format of matrix multiplications. */
export type Precision = "bf16" | "fp16" | "fp8" | "fp4";

/** What a fabric is for. */
export type Purpose = "general" | "dedicated";

/** The tier at which traffic can change rail. */
export type RailsJoinAt = "spine" | "core";

/** Which activations are dropped in the forward pass and computed again in the backward pass. */
export type Recompute = "none" | "selective" | "full";

/** How traffic is spread over uplinks. */
export type Routing = "adaptive" | "ecmp";

/** How GPUs reach their neighbours without a NIC. */
export type ScaleUp = "switched" | "mesh" | "pcie";

/** The order in which waiting jobs start. */
export type Scheduler = "backfill" | "fifo";

/** How much of a cluster the bill covers. */
export type Scope = "network" | "cluster";

/** A key that `recommend` varies. */
export type SearchKey =
  | "fabric.technology"
  | "fabric.switch"
  | "fabric.layout"
  | "fabric.oversubscription"
  | "server.nics";

/** How much a finding matters. */
export type Severity = "error" | "warning" | "note";

/** What is split among the GPUs that would otherwise hold the same weights. */
export type Sharding = "none" | "zero1" | "zero2" | "zero3" | "hybrid";

/** The Slurm plugin that a `topology.conf` is for. */
export type SlurmPlugin = "tree" | "block";

/** The generation of the training stack, which decides how fast attention runs and what traffic hides behind compute. */
export type Software = "current" | "previous" | "legacy";

/** Which network carries storage traffic. */
export type StorageNetwork = "dedicated" | "frontend" | "compute" | "none";

/** The system that an Ethernet switch runs, which names its ports. */
export type SwitchOs = "cumulus" | "eos" | "junos" | "nx-os" | "sonic" | "dell-sonic";

/** A network technology. The last three are predicted, but have no parts list. */
export type Technology = "infiniband" | "roce" | "efa" | "slingshot" | "tcp";

/** A part of how a job is split and scheduled. */
export type Tunable =
  "tensor" | "pipeline" | "context" | "expert" | "virtual_stages" | "micro_batch" | "recompute";

/** The IPv4 prefixes and AS numbers from which the Ethernet networks' addresses and configurations are made. */
export interface AddressingSpec {
  /** For the servers' links to the compute fabrics. Each rail gets an equal share. Default `10.64.0.0/11`. */
  compute?: string | null;
  /** For the hosts of the storage network. Default `10.112.0.0/14`. */
  storage?: string | null;
  /** For the hosts of the front end. Default `10.116.0.0/14`. */
  frontend?: string | null;
  /** For every device's out-of-band ports. Default `10.120.0.0/14`. */
  management?: string | null;
  /** For one address on each switch. Default `10.124.0.0/14`. */
  loopbacks?: string | null;
  /** For the links between switches. Default `10.128.0.0/10`. */
  switch_links?: string | null;
  /** The first of the switches' private AS numbers. Default 4,200,000,000. */
  first_asn?: number | null;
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

/** Links from the front end to two of the site's routers, under `"scope": "cluster"`. */
export interface BorderSpec {
  /** How many: 0, 2, or a multiple of 4. Default 4. */
  links?: number | null;
  /** The length of each. Default 30. */
  length_m?: number | null;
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

/** Parts to add or override, and which parts may be chosen. A part with a built-in id changes only what it gives. */
export interface CatalogSpec {
  /** GPUs. */
  gpus?: GpuSpec[] | null;
  /** Servers. */
  servers?: ServerSpec[] | null;
  /** Network adapters. */
  nics?: NicSpec[] | null;
  /** Switches. */
  switches?: SwitchSpec[] | null;
  /** Optical modules. */
  transceivers?: TransceiverSpec[] | null;
  /** Cables and fibers. */
  cables?: CableSpec[] | null;
  /** Line cards, storage systems, PDUs and coolant units, and changes to the rack or the fabric manager. */
  equipment?: EquipmentSpec[] | null;
  /** The ids of what the vendor sells. A kind of part that has no id here is not restricted. */
  only?: string[] | null;
}

/** Which GPUs take part in a collective, and how. */
export interface CollectiveOptions {
  /** The algorithm. Default: the fastest that the hardware has. */
  algorithm?: Algorithm | null;
  /** How many GPUs take part. Default: as many as the pool holds at this stride. */
  ranks?: number | null;
  /**
   * The distance between them: 8 for one GPU in each 8-GPU server. The GPUs in between run the same
   * collective in groups of their own, at the same time. Default 1.
   */
  stride?: number | null;
  /** Where the job's servers are. Default `packed`. */
  placement?: Placement | null;
  /** The pool that it runs on. Default: the first that trains, or else that has a fabric. */
  pool?: string | null;
}

/** How a diagram is drawn. */
export interface DiagramOptions {
  /** The width to lay it out for, from 240 to 4,000. A narrower picture collapses more. Default 880. */
  width_px?: number | null;
  /** Draw only this pool's racks, or its compute fabric with any pools that share it. Default: every pool. */
  pool?: string | null;
  /** How captions and their numbers are written. Default: English. */
  language?: Language | null;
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

/**
 * What an export lists and how things are named in it.
 *
 * In a pattern, `{n}` counts from 1, `{n0}` from 0, and `{n:3}` has three digits.
 */
export interface ExportOptions {
  /** List only this network's links. Default: those of all. */
  network?: NetworkKind | null;
  /** List only what growth has added since the pool had this many GPUs. Default: everything. */
  since_gpus?: number | null;
  /**
   * The pool that `acceptance-md` tests, `since_gpus` counts and OpenSM's files are for. Default: each pool, the
   * first that grows, and the first on InfiniBand.
   */
  pool?: string | null;
  /**
   * Servers' host names, from `pool`, `n`, `rack` and `unit`. With `pool`, each pool counts its own. Default
   * `gpu{n:3}`, or `{pool}-{n:3}` where the scenario lists its pools.
   */
  server_name?: string | null;
  /**
   * The names of switches and other devices, from `network`, `role`, `pool`, `n`, `rack` and `unit`.
   * Default `{network}-{role}{n:2}`.
   */
  switch_name?: string | null;
  /** Racks' names, from `n`. Default `rack{n:2}`. */
  rack_name?: string | null;
  /**
   * Cables' labels, from `network` and `n`. Without `network`, `n` counts through all networks. Growth changes no
   * label, so an early stage skips numbers. Default `{network}-{n:5}`.
   */
  cable_label?: string | null;
  /** A server's ports on the compute fabric, from `n`, `cage` and `lane`. Default `ib{n0}` or `eth{n0}`. */
  server_port?: string | null;
  /** A server's ports on the other networks, from `network`, `n`, `cage` and `lane`. Default `{network}{n0}`. */
  side_port?: string | null;
  /** Every device's out-of-band ports, from `n`. Default `mgmt{n0}`. */
  management_port?: string | null;
  /**
   * An InfiniBand switch's ports, from `n`, `cage` and `lane`. Default `IB1/{cage}/{lane}`, or `IB1/{cage}`
   * where a cage has one link; on XDR switches, `sw{cage}p{lane}`.
   */
  infiniband_port?: string | null;
  /** An Ethernet switch's ports, from `n`, `cage` and `lane`. Default: as its system names them. */
  ethernet_port?: string | null;
  /** The system on every Ethernet switch. Default: the usual one for each switch's maker, or else `cumulus`. */
  switch_os?: SwitchOs | null;
  /** The NetBox site, which must exist. Default `GPU cluster`. */
  netbox_site?: string | null;
  /** The plugin for `slurm-topology`. Default `block` where NVLink joins several servers, and otherwise `tree`. */
  slurm_plugin?: SlurmPlugin | null;
  /** The switch or server to configure, by its name in the cable list. */
  device?: string | null;
  /** The release of Cumulus Linux that `nvue` is for, from `"5.12"`. Its syntax changed in 5.15, the default. */
  cumulus_version?: string | null;
  /** What `ibnetdiscover` printed on the built fabric, from which OpenSM's files take their GUIDs. */
  dump?: string | null;
}

/** A line of your own in the bill, for software or a service. */
export interface ExtraSpec {
  /** What it is. */
  name?: string | null;
  /** Its part number, under which the price list may price it. */
  part?: string | null;
  /** How many for each of `per`. Default 1. */
  quantity?: number | null;
  /** Default `cluster`. */
  per?: CountedPer | null;
  /** The price of one, in the plan's currency. Default: the price list's. */
  unit_price?: number | null;
}

/** The compute fabric. */
export interface FabricSpec {
  /** Whether to build one. By default it is left out when nothing in the scenario would use it. */
  enabled?: boolean | null;
  /** The network technology. Default: the switch's, or else the NIC's. */
  technology?: Technology | null;
  /** The leaf switch. Default: one that suits the technology and the NIC. */
  switch?: string | SwitchSpec | null;
  /** The spine switch. Default: the leaf's. */
  spine_switch?: string | SwitchSpec | null;
  /** The switch above the spines. Default: the spine's. */
  core_switch?: string | SwitchSpec | null;
  /** The speed of links between switches. Default: the hosts', but at least 400 where the ports allow. */
  uplink_gbps?: number | null;
  /** How NICs are spread over leaves. Default `rail-optimized`. */
  layout?: Layout | null;
  /** The most that a leaf's downlinks may exceed its uplinks: 3 or "3:1". Default 1. */
  oversubscription?: number | string | null;
  /** The same between pods. Default 1. */
  core_oversubscription?: number | string | null;
  /** Whole copies of the fabric, each with its share of every NIC. Default 1, unless the NIC needs more. */
  planes?: number | null;
  /** How many servers a leaf serves. Default: whatever takes the fewest switches. */
  servers_per_leaf?: number | null;
  /** How many servers share their spines. Default: pods only where two tiers cannot reach. */
  servers_per_pod?: number | null;
  /** The spines of one plane of a pod; without pods, of the whole plane. Default: the fewest. */
  spines_per_pod?: number | null;
  /** The tier at which traffic can change rail. Default `spine`. */
  rails_join_at?: RailsJoinAt | null;
  /** What is bought for a part-filled group. Default `groups`. */
  fill?: Fill | null;
  /** How traffic is spread over uplinks. Default `adaptive` where the switches, NIC and link speed have it. */
  routing?: Routing | null;
  /** Whether switches reduce data in flight (SHARP). Default false. */
  in_network_reduction?: boolean | null;
  /** Which cables may be chosen. Default `cheapest`. */
  cabling?: Cabling | null;
  /** The largest packet payload, for RoCE's buffer headroom. Default 4,096. */
  mtu_bytes?: number | null;
}

/** What owning costs beyond capital, energy and support, and what renting would. Amounts are in the plan's currency. */
export interface FinanceSpec {
  /** The share of GPU-hours that do paid work. Default 1. */
  utilization?: number | null;
  /** The charge for space, on the most that the equipment can draw. Energy is extra. Default 0. */
  colocation_per_kw_month?: number | null;
  /** Yearly interest on the capital, which is repaid evenly over `site.years`. Default 0. */
  cost_of_capital?: number | null;
  /** What a like GPU costs to rent. Default: no comparison. */
  rent_per_gpu_hour?: number | null;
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

/** The front-end network, which is Ethernet. */
export interface FrontendSpec {
  /** Whether to build one. Default true. */
  enabled?: boolean | null;
  /** Its switch. Default: the cheapest that suits its speed and size, from the compute switch's maker. */
  switch?: string | SwitchSpec | null;
  /** Each server's adapter. Default: a built-in one, or else one that suits the speed. */
  nic?: string | NicSpec | null;
  /**
   * The speed of each of a server's two links. Default 100, or what storage needs where it shares them. It may
   * be 25, or 1 or 10 over twisted pair.
   */
  link_gbps?: number | null;
  /** The most that a leaf's server links may exceed its uplinks. Default 4. */
  oversubscription?: number | string | null;
}

/** What to rank designs by, and the limits that they must keep. */
export interface Goal {
  /** What to rank by. Default `cost_to_train`, or `capital_cost` without a training job. */
  objective?: Objective | null;
  /** The most that the whole cluster may cost to buy, in the plan's currency: a limit on `net_cost`. */
  budget?: number | null;
  /** The most that it may be able to draw at the meter: a limit on `max_facility_kw`. */
  max_power_kw?: number | null;
  /** How much slower than the fastest design it may be: 0.05 is 5%. */
  max_slowdown?: number | null;
  /** Keys that stay as the scenario has them. */
  keep?: SearchKey[] | null;
  /** How many designs to rank. Default 10. */
  top?: number | null;
  /** The pool whose fabric to choose. Default: the first that trains, or else that has a fabric. */
  pool?: string | null;
  /** What the fabric is for. Default `general`. */
  purpose?: Purpose | null;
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

/** The size that the cluster will reach. Its networks are designed for that size and partly populated. */
export interface GrowthSpec {
  /** The final number of GPUs. */
  gpus?: number | null;
  /** The final number of servers, in place of `gpus`. */
  servers?: number | null;
  /** The final number of racks, in place of `gpus`, for servers that are sold by the rack. */
  racks?: number | null;
  /** GPU counts to report on the way. Default: each doubling, and each size that adds a tier. */
  stage_gpus?: number[] | null;
}

/** An inference service. */
export interface InferenceSpec {
  /** A preset, a parameter count such as "70B", or a shape. Default `llama-3.1-70b`. */
  model?: string | ModelSpec | null;
  /** Tokens that each request holds, prompt and answer together. Default 8,192. */
  context_length?: number | null;
  /** Tokens in the mean prompt. Default: the context less the answer. */
  input_tokens?: number | null;
  /** Tokens in the mean answer. Default: the context less the prompt, or 1,024, or an eighth of a shorter context. */
  output_tokens?: number | null;
  /** Requests in flight on one replica, or `"max"` for as many as fit. Default: as the service level asks, or 32. */
  concurrency?: number | "max" | null;
  /** The number format of the weights. Default `bf16`. */
  precision?: Precision | null;
  /** The number format of the key-value cache. Default `bf16`. */
  kv_cache_precision?: Precision | null;
  /** The GPUs of one replica. Default: what serves the most users, or without a service level the fewest that fit. */
  gpus_per_replica?: number | null;
  /** How a replica is split. */
  parallelism?: ServingParallelismSpec | null;
  /** Workers that only read prompts. With `decode`, they are one disaggregated replica. */
  prefill?: WorkersSpec | null;
  /** Workers that only generate. */
  decode?: WorkersSpec | null;
  /** Service level: requests in flight over all replicas. Default: as many as can be served. */
  users?: number | null;
  /** Service level: the least speed of each answer. Default 10. */
  min_tokens_per_s_per_user?: number | null;
  /** Service level: the longest mean wait for an answer's first token. Default: no limit. */
  max_first_token_s?: number | null;
  /** The output rate that you measured on this replica at this `concurrency`. It sets `speed_factor`. */
  measured_tokens_per_s_per_gpu?: number | null;
  /** The speed of your software over that of the published runs. Default 1. */
  speed_factor?: number | null;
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

/** How a host wants messages written. Whatever it leaves out is as in English. */
export interface Language {
  /** Translations of `english_messages`, by id. */
  templates?: Record<string, string> | null;
  /** What to call keys, by path: `{"fabric.enabled": "Compute fabric"}`. */
  key_labels?: Record<string, string> | null;
  /** Default `.`. */
  decimal_separator?: string | null;
  /** What stands between thousands. Default `,`. */
  group_separator?: string | null;
}

/** The out-of-band management network and the fabric's managers. */
export interface ManagementSpec {
  /** Whether to build the out-of-band network. Default true. */
  enabled?: boolean | null;
  /** Its leaf switch, with RJ45 ports. Default: the compute switch's maker's, or else `sn2201`. */
  switch?: string | SwitchSpec | null;
  /** Management ports on each server. Default 1. */
  ports_per_server?: number | null;
  /**
   * Default `appliance` where the leaves have ports for a pair, and else `switch` or, for a large subnet,
   * `server`. Up to eight servers, and a subnet of one switch, default to `switch`.
   */
  fabric_manager?: FabricManager | null;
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

/** What a cluster must do, and the limits that it must keep. A service level comes from the scenario's `inference`. */
export interface Need {
  /** The most days that training on `training.tokens` may take. */
  max_days?: number | null;
  /** The most that the whole cluster may cost to buy, in the plan's currency: a limit on `net_cost`. */
  budget?: number | null;
  /** The most that it may be able to draw at the meter: a limit on `max_facility_kw`. */
  max_power_kw?: number | null;
  /** The ids of the servers to consider. Default: the scenario's server if it names one, or else all that are on sale. */
  servers?: string[] | null;
  /** The pool to size; the limits apply to the whole cluster. Default: the first with the work that is asked for. */
  pool?: string | null;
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

/** Servers that are alike, with their workloads. All pools share storage, the front end, management and the floor. */
export interface PoolSpec {
  /** What results and host names call it. Default `pool1`, `pool2` and so on. */
  name?: string | null;
  /** How many GPUs, rounded up to whole servers. Default 512. */
  gpus?: number | null;
  /** How many servers, in place of `gpus`. Default 4 where they have no GPUs. */
  servers?: number | null;
  /** How many racks, in place of `gpus`, for servers that are sold by the rack. */
  racks?: number | null;
  /** The server. Default `dgx-h100`. */
  server?: string | ServerSpec | null;
  /** Its own compute fabric. The top-level `fabric` supplies whatever this leaves out. */
  fabric?: FabricSpec | null;
  /** The name of the pool whose compute fabric it plugs into, in place of `fabric`. */
  joins?: string | null;
  /** Whether exports give it a VRF, or an InfiniBand partition, of its own on the compute fabric. Default false. */
  isolated?: boolean | null;
  /** A training job on this pool. */
  training?: TrainingSpec | null;
  /** An inference service on this pool. */
  inference?: InferenceSpec | null;
  /** The size that this pool will grow to. */
  growth?: GrowthSpec | null;
  /** Corrections measured on this pool, as `check` gives them. */
  calibration?: Calibration | null;
}

/** One part's price. */
export interface PriceItem {
  /** The part's id, in any case. */
  part: string;
  /** The price of one. Null is a price on application, which leaves the part unpriced. */
  unit_price?: number | null;
  /** The vendor's own number for the part, to appear on the quote. */
  sku?: string | null;
  /** The lead time in the vendor's words, such as `6-8 weeks`. */
  lead_time?: string | null;
}

/** Prices that replace the built-in ones, as `read_prices` gives them or written by hand. */
export interface PriceList {
  /**
   * The currency of these prices and of the plan, as a code such as `EUR`. Null means US dollars, and `XXX`
   * that prices are hidden.
   */
  currency?: string | null;
  /** The prices, one for each part. */
  items?: PriceItem[];
  /** What one unit of another currency costs in this one: `{"USD": 0.92}`. Built-in prices are in `USD`. */
  exchange_rates?: Record<string, number> | null;
  /** The heading that the prices were taken from; several if the list's tables differ. */
  price_columns?: string[];
  /** Rows that name no built-in part. They are in `items` too, for parts in the scenario's own `catalog`. */
  unmatched?: RowReport[];
  /** Rows that gave no item. */
  skipped?: RowReport[];
  /** What the reader assumed, and what is worth checking. */
  findings?: Finding[];
}

/** Settles what a price list leaves ambiguous. */
export interface PriceOptions {
  /** The list's decimal separator. Default: as its prices show. */
  decimal_separator?: DecimalSeparator | null;
  /** The list's currency, as a code such as `EUR`. Default: as the list says. */
  currency?: string | null;
  /** The heading of the column of unit prices. Default: the one that says so. */
  price_column?: string | null;
  /**
   * Whether the prices will be made public. Then `price_column` is needed if the list has several columns of
   * prices, or one that reads as the seller's cost. Default false.
   */
  for_publication?: boolean | null;
}

/** Who a quote is for, and its terms. A share link leaves all of this out. */
export interface QuoteSpec {
  /** Who it is for. */
  customer?: string | null;
  /** Its number. */
  number?: string | null;
  /** The last day on which it holds, as it should be printed. */
  valid_until?: string | null;
  /** The seller's share of each selling price: 0.2 sells at 100 what costs 80. Only the selling price is shown. Default 0. */
  margin?: number | null;
  /** The share taken off the subtotal. Default 0. */
  discount?: number | null;
  /** Tax on what is left, as a share. Default: none is charged, and the quote says so. */
  tax?: number | null;
}

/** How often each kind of part stops a job, and what a stop costs. The default rates come from the Llama 3 paper. */
export interface ReliabilitySpec {
  /** Stops a year for each GPU, its memory included. */
  gpu_failures_per_year?: number | null;
  /** Stops a year for each server, apart from its GPUs and NICs. */
  server_failures_per_year?: number | null;
  /** Stops a year for each compute NIC. */
  nic_failures_per_year?: number | null;
  /** Stops a year for each link of the compute fabric. */
  link_failures_per_year?: number | null;
  /** Stops a year for each compute switch. Default 0, because the default link rate includes them. */
  switch_failures_per_year?: number | null;
  /** Stops a year from software, for each server that runs it. */
  software_failures_per_year?: number | null;
  /** The time to notice a failure and start the job again, before the checkpoint is read. Default 300, an estimate. */
  restart_s?: number | null;
  /** How long the job pauses for each checkpoint. Default: what the storage design gives. */
  checkpoint_pause_s?: number | null;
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

/** A cluster, and optionally its workload, site and prices. Every key is optional: `{}` is 512 H100s on InfiniBand. */
export interface Scenario {
  /** The format's version, which is 1. A newer one is refused. */
  version?: number | null;
  /** How many GPUs, rounded up to whole servers. Default 512. */
  gpus?: number | null;
  /** How many servers, in place of `gpus`. */
  servers?: number | null;
  /** How many racks, in place of `gpus`, for servers that are sold by the rack. */
  racks?: number | null;
  /** The server. Default `dgx-h100`. */
  server?: string | ServerSpec | null;
  /** Several kinds of server, each with its own size and workloads, in place of those keys here. */
  pools?: PoolSpec[] | null;
  /** The compute fabric, which carries collectives between servers. With `pools`, their default. */
  fabric?: FabricSpec | null;
  /** A training job. `{}` is Llama 3.1 70B. */
  training?: TrainingSpec | null;
  /** An inference service. */
  inference?: InferenceSpec | null;
  /** The jobs that share the cluster, for `simulate` and `recommend`. */
  jobs?: JobsSpec | null;
  /** How much of the cluster the bill covers. Default `network`. */
  scope?: Scope | null;
  /** The storage network and, under `"scope": "cluster"`, the storage systems. */
  storage?: StorageSpec | null;
  /** The front-end network. */
  frontend?: FrontendSpec | null;
  /** The out-of-band management network and the fabric's managers. */
  management?: ManagementSpec | null;
  /** Head and login nodes. */
  service_nodes?: ServiceNodesSpec | null;
  /** Links to the site's own network. */
  border?: BorderSpec | null;
  /** The Ethernet networks' prefixes and AS numbers, for exports. */
  addressing?: AddressingSpec | null;
  /** Racks, energy and years of ownership. */
  site?: SiteSpec | null;
  /** The size that the cluster will grow to. */
  growth?: GrowthSpec | null;
  /** Failure rates and the time to recover. */
  reliability?: ReliabilitySpec | null;
  /** Corrections measured on a real cluster, as `check` gives them. */
  calibration?: Calibration | null;
  /** The share of extra optics and cables. Default 0.02. */
  spares?: number | null;
  /** A price list, as `read_prices` gives it. */
  prices?: PriceList | null;
  /** Lines of your own in the bill, for software and services. */
  extras?: ExtraSpec[] | null;
  /** Who the quote is for, and its terms. */
  quote?: QuoteSpec | null;
  /** Utilization, colocation, interest, and a rent to compare with. */
  finance?: FinanceSpec | null;
  /** Parts to add or override, and which parts may be chosen. */
  catalog?: CatalogSpec | null;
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

/** Servers that run the cluster's own services, under `"scope": "cluster"`. */
export interface ServiceNodesSpec {
  /** Head nodes, for the scheduler and provisioning. Default 2. */
  head?: number | null;
  /** Login nodes. Default 2. */
  login?: number | null;
  /** Their server. Default `cpu-server`. */
  server?: string | ServerSpec | null;
}

/**
 * How a copy of the model is split. A degree that is left out is chosen; attention is data-parallel over the
 * GPUs left.
 */
export interface ServingParallelismSpec {
  /** GPUs that split the matrices of attention and of dense MLPs. */
  tensor?: number | null;
  /** Stages that split the layers. */
  pipeline?: number | null;
  /** GPUs that a layer's experts are dealt among. Any others of the stage split each expert's matrices. */
  expert?: number | null;
}

/** Racks, energy and years of ownership. */
export interface SiteSpec {
  /** The most that a rack may draw. Default: `air_cooling_kw`, or what one server or NVL72 rack needs. */
  rack_kw?: number | null;
  /** The height of a rack. Default 48. */
  rack_units?: number | null;
  /** Servers in a rack. Default: as many as its power and height allow. */
  servers_per_rack?: number | null;
  /** Racks in a row. Default 16, or more where that keeps the hall square. */
  racks_per_row?: number | null;
  /** The width of a rack. Default 0.6. */
  rack_width_m?: number | null;
  /** From one row to the next: a rack's depth and an aisle. Default 2.4. */
  row_pitch_m?: number | null;
  /** What each cable needs beyond its route. Default 0.5. */
  cable_slack_m?: number | null;
  /** The depth of a rack, half of which a cable to another rack crosses at each end. Default 1.2. */
  rack_depth_m?: number | null;
  /** The loop left at each end of a cable that goes farther than the next rack. Default 0.5. */
  service_loop_m?: number | null;
  /** Whether long parallel fibers run in trunks between patch panels, where the optics allow. Default false. */
  trunks?: boolean | null;
  /** What the connection at one patch panel loses. Default 0.35, for low-loss MPO. */
  panel_loss_db?: number | null;
  /** Whether to buy few different cables, in lengths of 3, 10, 30, 50 and 100 m, and not the cheapest. Default false. */
  fewest_parts?: boolean | null;
  /** The racks' PDU, under `"scope": "cluster"`. Default `generic-pdu-34kw`. */
  pdu?: string | EquipmentSpec | null;
  /** Power feeds to each rack, of which one may fail. Default 2, or what its servers need. */
  feeds?: number | null;
  /** The coolant distribution unit, under `"scope": "cluster"`. Default: the cheapest for the load. */
  cdu?: string | EquipmentSpec | null;
  /** The cooling that the site has. Default: whatever the racks need. */
  cooling?: Cooling | null;
  /** The most that air cools in one rack. Default 45. */
  air_cooling_kw?: number | null;
  /** Facility power over equipment power. Default 1.3. */
  pue?: number | null;
  /** The price of energy, in the plan's currency. Default 0.10 US dollars. */
  energy_price_per_kwh?: number | null;
  /** Each year's support, as a share of the capital cost. Default 0.05. */
  support_share?: number | null;
  /** Years of ownership. Default 5. */
  years?: number | null;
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

/** The storage network, and the traffic that it is sized for. */
export interface StorageSpec {
  /**
   * Default `dedicated`; `frontend` for up to eight servers, PCIe-only servers, servers with room for one
   * adapter, and inference alone.
   */
  network?: StorageNetwork | null;
  /** The size of a checkpoint. Default: the training model's. */
  checkpoint_bytes?: number | string | null;
  /** The time allowed to write one. Default 60. */
  checkpoint_write_s?: number | null;
  /** The rate at which each GPU reads data. Default 0.25. */
  loading_gbyte_s_per_gpu?: number | null;
  /** The share of both that local NVMe stages, and that never crosses the network in a hurry. Default 0. */
  local_nvme_share?: number | null;
  /** A dedicated network's technology: `roce`, the default, or `infiniband`. */
  technology?: Technology | null;
  /** Its switch. Default: the cheapest that suits its speed and size, from the compute switch's maker. */
  switch?: string | SwitchSpec | null;
  /** Each server's adapter. Default: a built-in one, or else one that suits the speed. */
  nic?: string | NicSpec | null;
  /** The speed of each of a server's two links. Default: 100, 200 or 400, by the traffic. */
  link_gbps?: number | null;
  /** The most that a leaf's server links may exceed its uplinks, if the traffic allows. Default 2. */
  oversubscription?: number | string | null;
  /** The parallel file system's or NVMe-oF array's building block. Default `generic-parallel-storage`. */
  system?: string | EquipmentSpec | null;
  /** Its usable capacity. Default: whatever comes with the rates. */
  capacity_bytes?: number | string | null;
  /** The rate at which it must be read. Default: what the GPUs load. */
  read_gbyte_s?: number | null;
  /** The rate at which it must be written. Default: what checkpoints need. */
  write_gbyte_s?: number | null;
  /** The object store's building block. Default `generic-object-storage`. */
  object_system?: string | EquipmentSpec | null;
  /** Its usable capacity. Default: no object store. */
  object_capacity_bytes?: number | string | null;
  /** NVMe drives to add to each GPU server, beyond those that it comes with. Default 0. */
  local_bytes_per_server?: number | string | null;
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

/** The workers for one phase of a disaggregated replica. Whatever is left out is chosen. */
export interface WorkersSpec {
  /** How many there are. Each holds a copy of the model. */
  workers?: number | null;
  /** The GPUs of each. */
  gpus_per_worker?: number | null;
  /** How each is split. */
  parallelism?: ServingParallelismSpec | null;
}
