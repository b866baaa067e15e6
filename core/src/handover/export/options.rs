//! What can be exported, and how things are named in it.

use crate::design::networks::NetworkKind;

keywords! {
    /// A file that a plan can be written as.
    pub enum ExportFormat {
        /// The bill of materials, for a spreadsheet.
        BomCsv = "bom-csv",
        /// Every link with its devices, racks, ports, length and parts, as CSV.
        CablesCsv = "cables-csv",
        /// NetBox's manufacturers, as CSV. Import the NetBox files in the order of this list.
        NetboxManufacturers = "netbox-manufacturers",
        /// NetBox's device roles, as CSV.
        NetboxRoles = "netbox-roles",
        /// NetBox's device types, as CSV.
        NetboxDeviceTypes = "netbox-device-types",
        /// NetBox's racks, as CSV.
        NetboxRacks = "netbox-racks",
        /// NetBox's devices, as CSV.
        NetboxDevices = "netbox-devices",
        /// NetBox's interfaces, as CSV.
        NetboxInterfaces = "netbox-interfaces",
        /// NetBox's cables, as CSV.
        NetboxCables = "netbox-cables",
        /// Slurm's `topology.conf`.
        SlurmTopology = "slurm-topology",
        /// Every link as Graphviz DOT, which Cumulus PTM reads as `topology.dot`.
        Dot = "dot",
        /// The tests to run on the finished cluster and the results to expect, in Markdown.
        AcceptanceMd = "acceptance-md",
        /// The quote for the customer, as CSV.
        QuoteCsv = "quote-csv",
        /// Every rack with its name, unit numbers and devices, as a page to print.
        ElevationsHtml = "elevations-html",
        /// Each end of every Ethernet link with its address and AS number, as CSV.
        AddressesCsv = "addresses-csv",
        /// One switch's `frr.conf`. It needs `device`.
        Frr = "frr",
        /// One switch's configuration for Cumulus Linux, as NVUE's YAML. It needs `device`.
        Nvue = "nvue",
        /// One switch's configuration for Arista's EOS. It needs `device`.
        Eos = "eos",
        /// One switch's configuration for Junos, as `set` commands. It needs `device`.
        Junos = "junos",
        /// One server's addresses and routes, for netplan. It needs `device`.
        Netplan = "netplan",
        /// The Ethernet networks as a containerlab topology, with FRR for each switch.
        Containerlab = "containerlab",
        /// OpenSM's `opensm.conf`.
        OpensmConf = "opensm-conf",
        /// OpenSM's node name map. It needs `dump`.
        OpensmNodeNames = "opensm-node-names",
        /// OpenSM's list of root GUIDs. It needs `dump`.
        OpensmRootGuids = "opensm-root-guids",
        /// OpenSM's `partitions.conf`. It needs `dump`.
        OpensmPartitions = "opensm-partitions",
    }
}

keywords! {
    /// The Slurm plugin that a `topology.conf` is for.
    pub enum SlurmPlugin {
        /// `topology/tree`: leaf groups under pods.
        Tree = "tree",
        /// `topology/block`: one block for each NVLink domain.
        Block = "block",
    }
}

keywords! {
    /// The system that an Ethernet switch runs, which names its ports.
    pub enum SwitchOs {
        /// Cumulus Linux: `swp1s1`.
        Cumulus = "cumulus",
        /// Arista's EOS: `Ethernet1/5`.
        Eos = "eos",
        /// Junos: `et-0/0/0:1`.
        Junos = "junos",
        /// Cisco's NX-OS: `Ethernet1/1/2`.
        NxOs = "nx-os",
        /// Community SONiC: `Ethernet4`.
        Sonic = "sonic",
        /// Dell's Enterprise SONiC, with standard names: `Eth1/1/2`.
        DellSonic = "dell-sonic",
    }
}

settings! {
    /// What an export lists and how things are named in it.
    ///
    /// In a pattern, `{n}` counts from 1, `{n0}` from 0, and `{n:3}` has three digits.
    pub struct ExportOptions {
        /// List only this network's links. Default: those of all.
        network: NetworkKind,
        /// List only what growth has added since the pool had this many GPUs. Default: everything.
        since_gpus: u64,
        /// The pool that `acceptance-md` tests, `since_gpus` counts and OpenSM's files are for. Default: each pool, the
        /// first that grows, and the first on InfiniBand.
        pool: String,
        /// Servers' host names, from `pool`, `n`, `rack` and `unit`. With `pool`, each pool counts its own. Default
        /// `gpu{n:3}`, or `{pool}-{n:3}` where the scenario lists its pools.
        server_name: String,
        /// The names of switches and other devices, from `network`, `role`, `pool`, `n`, `rack` and `unit`.
        /// Default `{network}-{role}{n:2}`.
        switch_name: String,
        /// Racks' names, from `n`. Default `rack{n:2}`.
        rack_name: String,
        /// Cables' labels, from `network` and `n`. Without `network`, `n` counts through all networks. Growth changes no
        /// label, so an early stage skips numbers. Default `{network}-{n:5}`.
        cable_label: String,
        /// A server's ports on the compute fabric, from `n`, `cage` and `lane`. Default `ib{n0}` or `eth{n0}`.
        server_port: String,
        /// A server's ports on the other networks, from `network`, `n`, `cage` and `lane`. Default `{network}{n0}`.
        side_port: String,
        /// Every device's out-of-band ports, from `n`. Default `mgmt{n0}`.
        management_port: String,
        /// An InfiniBand switch's ports, from `n`, `cage` and `lane`. Default `IB1/{cage}/{lane}`, or `IB1/{cage}`
        /// where a cage has one link; on XDR switches, `sw{cage}p{lane}`.
        infiniband_port: String,
        /// An Ethernet switch's ports, from `n`, `cage` and `lane`. Default: as its system names them.
        ethernet_port: String,
        /// The system on every Ethernet switch. Default: the usual one for each switch's maker, or else `cumulus`.
        switch_os: SwitchOs,
        /// The NetBox site, which must exist. Default `GPU cluster`.
        netbox_site: String,
        /// The plugin for `slurm-topology`. Default `block` where NVLink joins several servers, and otherwise `tree`.
        slurm_plugin: SlurmPlugin,
        /// The switch or server to configure, by its name in the cable list.
        device: String,
        /// The release of Cumulus Linux that `nvue` is for, from `"5.12"`. Its syntax changed in 5.15, the default.
        cumulus_version: String,
        /// What `ibnetdiscover` printed on the built fabric, from which OpenSM's files take their GUIDs.
        dump: String,
    }
}
