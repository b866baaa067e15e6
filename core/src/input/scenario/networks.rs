//! The `storage`, `frontend` and `management` keys.

use super::{Calibration, FabricSettings, FabricSpec, Layout, Server};
use super::{Pool, PoolSpec, Scenario, Switch, agreed_technology, is_for_management, oversubscription, speaks};
use crate::base::error::{ErrorCode, InputError, Result};
use crate::base::message::say;
use crate::base::units::{Bandwidth, Bytes, Seconds};
use crate::input::catalog::{EquipmentSpec, Maker, NicSpec, Parts, ScaleUp, SwitchSpec, Technology, look_up};
use crate::input::read::{Choice, Ratio, Size, within};

/// Up to this many servers get one Ethernet pair for everything, and no fabric manager.
pub(crate) const SMALL_CLUSTER_SERVERS: u32 = 8;

keywords! {
    /// Which network carries storage traffic.
    pub enum StorageNetwork {
        /// One of its own.
        Dedicated = "dedicated",
        /// The front end, which is then sized for both.
        Frontend = "frontend",
        /// The compute fabric.
        Compute = "compute",
        /// None: there is no shared storage.
        None = "none",
    }
}

keywords! {
    /// What manages an InfiniBand fabric.
    pub enum FabricManager {
        /// A pair of appliances for each subnet.
        Appliance = "appliance",
        /// A managed switch's own subnet manager.
        Switch = "switch",
        /// A subnet manager such as OpenSM, run on two of the servers.
        Server = "server",
    }
}

settings! {
    /// The storage network, and the traffic that it is sized for.
    pub struct StorageSpec {
        /// Default `dedicated`; `frontend` for up to eight servers, PCIe-only servers, servers with room for one
        /// adapter, and inference alone.
        network: StorageNetwork,
        /// The size of a checkpoint. Default: the training model's.
        checkpoint_bytes: Size,
        /// The time allowed to write one. Default 60.
        checkpoint_write_s: f64,
        /// The rate at which each GPU reads data. Default 0.25.
        loading_gbyte_s_per_gpu: f64,
        /// The share of both that local NVMe stages, and that never crosses the network in a hurry. Default 0.
        local_nvme_share: f64,
        /// A dedicated network's technology: `roce`, the default, or `infiniband`.
        technology: Technology,
        /// Its switch. Default: the cheapest that suits its speed and size, from the compute switch's maker.
        switch: Choice<SwitchSpec>,
        /// Each server's adapter. Default: a built-in one, or else one that suits the speed.
        nic: Choice<NicSpec>,
        /// The speed of each of a server's two links. Default: 100, 200 or 400, by the traffic.
        link_gbps: f64,
        /// The most that a leaf's server links may exceed its uplinks, if the traffic allows. Default 2.
        oversubscription: Ratio,
        /// The parallel file system's or NVMe-oF array's building block. Default `generic-parallel-storage`.
        system: Choice<EquipmentSpec>,
        /// Its usable capacity. Default: whatever comes with the rates.
        capacity_bytes: Size,
        /// The rate at which it must be read. Default: what the GPUs load.
        read_gbyte_s: f64,
        /// The rate at which it must be written. Default: what checkpoints need.
        write_gbyte_s: f64,
        /// The object store's building block. Default `generic-object-storage`.
        object_system: Choice<EquipmentSpec>,
        /// Its usable capacity. Default: no object store.
        object_capacity_bytes: Size,
        /// NVMe drives to add to each GPU server, beyond those that it comes with. Default 0.
        local_bytes_per_server: Size,
    }
}

settings! {
    /// The front-end network, which is Ethernet.
    pub struct FrontendSpec {
        /// Whether to build one. Default true.
        enabled: bool,
        /// Its switch. Default: the cheapest that suits its speed and size, from the compute switch's maker.
        switch: Choice<SwitchSpec>,
        /// Each server's adapter. Default: a built-in one, or else one that suits the speed.
        nic: Choice<NicSpec>,
        /// The speed of each of a server's two links. Default 100, or what storage needs where it shares them. It may
        /// be 25, or 1 or 10 over twisted pair.
        link_gbps: f64,
        /// The most that a leaf's server links may exceed its uplinks. Default 4.
        oversubscription: Ratio,
    }
}

settings! {
    /// The out-of-band management network and the fabric's managers.
    pub struct ManagementSpec {
        /// Whether to build the out-of-band network. Default true.
        enabled: bool,
        /// Its leaf switch, with RJ45 ports. Default: the compute switch's maker's, or else `sn2201`.
        switch: Choice<SwitchSpec>,
        /// Management ports on each server. Default 1.
        ports_per_server: u32,
        /// Default `appliance` where the leaves have ports for a pair, and else `switch` or, for a large subnet,
        /// `server`. Up to eight servers, and a subnet of one switch, default to `switch`.
        fabric_manager: FabricManager,
    }
}

#[derive(Debug, Clone)]
pub(crate) struct SideNetworks {
    pub(crate) storage_network: StorageNetwork,
    pub(crate) traffic: StorageTraffic,
    pub(crate) storage: DualHomed,
    pub(crate) frontend: Option<DualHomed>,
    /// The out-of-band network's leaf, if there is such a network.
    pub(crate) management_leaf: Option<Switch>,
    pub(crate) management_ports_per_server: u32,
    pub(crate) fabric_manager: Option<FabricManager>,
    /// Whose switches are preferred: the maker of the largest pool's compute leaves.
    pub(crate) maker: Option<Maker>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct StorageTraffic {
    pub(crate) checkpoint: Option<Bytes>,
    pub(crate) write_time: Seconds,
    pub(crate) loading_per_gpu: Bandwidth,
    pub(crate) local_share: f64,
}

/// What the user said of a network to which every host has two links.
#[derive(Debug, Clone)]
pub(crate) struct DualHomed {
    pub(crate) technology: Technology,
    pub(crate) switch: Option<SwitchSpec>,
    pub(crate) nic: Option<NicSpec>,
    pub(crate) link_gbps: Option<f64>,
    pub(crate) oversubscription: f64,
}

impl SideNetworks {
    pub(super) fn resolve(scenario: &Scenario, specs: &[PoolSpec], pools: &[Pool], parts: &Parts) -> Result<Self> {
        let storage = scenario.storage.clone().unwrap_or_default();
        let FrontendSpec {
            enabled,
            switch,
            nic,
            link_gbps,
            oversubscription,
        } = scenario.frontend.clone().unwrap_or_default();
        let technology = Some(Technology::Roce);
        let frontend = StorageSpec {
            technology,
            switch,
            nic,
            link_gbps,
            oversubscription,
            ..StorageSpec::default()
        };
        let frontend = DualHomed::resolve(&frontend, 4.0, parts).map_err(|error| error.under("frontend"))?;
        let frontend = (enabled != Some(false)).then_some(frontend);

        let is_small = pools.iter().map(Pool::planned_servers).sum::<u32>() <= SMALL_CLUSTER_SERVERS;
        let is_modest = is_small
            || specs
                .iter()
                .zip(pools)
                .all(|(spec, pool)| asks_little_of_storage(spec, pool))
            || pools.iter().any(has_one_adapter);
        let management = scenario.management.clone().unwrap_or_default();
        let largest = pools
            .iter()
            .rev()
            .max_by_key(|pool| pool.planned_servers() * pool.server.gpus);
        let maker = largest.and_then(|pool| pool.fabric.switches.leaf.cage.maker);
        let in_storage = |error: InputError| error.under("storage");
        Ok(Self {
            storage_network: storage_network(&storage, frontend.is_some(), is_modest).map_err(in_storage)?,
            traffic: StorageTraffic::resolve(&storage).map_err(in_storage)?,
            storage: DualHomed::resolve(&storage, 2.0, parts).map_err(in_storage)?,
            frontend,
            management_leaf: Some(management_leaf(management.switch.as_ref(), maker, parts)?)
                .filter(|_| management.enabled != Some(false)),
            management_ports_per_server: within("management.ports_per_server", management.ports_per_server, 1.0, 4.0)?
                .unwrap_or(1),
            fabric_manager: management.fabric_manager,
            maker,
        })
    }
}

fn asks_little_of_storage(spec: &PoolSpec, pool: &Pool) -> bool {
    let serves_only = spec.inference.is_some() && spec.training.is_none();
    serves_only || pool.server.scale_up == ScaleUp::Pcie
}

/// A rack-scale tray has no slot for the adapter that a second network would need, and nor has a full server.
fn has_one_adapter(pool: &Pool) -> bool {
    let server = &pool.server;
    let is_full = server.free_slots().is_some_and(|free| free + server.ocp_slots < 2);
    is_full || (server.servers_per_order > 1 && matches!(server.io_nic, Some((_, 1))))
}

fn storage_network(spec: &StorageSpec, has_frontend: bool, is_modest: bool) -> Result<StorageNetwork> {
    let describes_one = spec.technology.is_some()
        || spec.switch.is_some()
        || spec.nic.is_some()
        || spec.link_gbps.is_some()
        || spec.oversubscription.is_some();
    let fault = match spec.network {
        None if is_modest && has_frontend && !describes_one => return Ok(StorageNetwork::Frontend),
        None | Some(StorageNetwork::Dedicated) => return Ok(StorageNetwork::Dedicated),
        Some(StorageNetwork::Frontend) if !has_frontend => say::front_end_not_enabled(),
        Some(_) if describes_one => say::describes_own_storage_network(),
        Some(network) => return Ok(network),
    };
    Err(InputError::new(ErrorCode::Conflict, "network", fault))
}

fn management_leaf(choice: Option<&Choice<SwitchSpec>>, maker: Option<Maker>, parts: &Parts) -> Result<Switch> {
    let switches = &parts.catalog().switches;
    let here = |error: InputError| error.under("management.switch");
    let Some(choice) = choice else {
        let is_foreign = |switch: &SwitchSpec| is_for_management(switch).then_some(f64::from(switch.maker != maker));
        let generic = SwitchSpec::default();
        let spec = parts.best(switches, &is_foreign).unwrap_or(&generic);
        return Switch::unasked(spec, Technology::Roce, 1.0, parts).map_err(here);
    };
    let spec = look_up(choice, switches, "management.switch")?;
    if spec.port_gbps.is_some() && !is_for_management(&spec) {
        let fault = say::management_ports_are_rj45();
        return Err(InputError::new(ErrorCode::Unsupported, "management.switch", fault));
    }
    Switch::new(&spec, Technology::Roce, 1.0, parts).map_err(here)
}

impl StorageTraffic {
    fn resolve(spec: &StorageSpec) -> Result<Self> {
        let loading = within("loading_gbyte_s_per_gpu", spec.loading_gbyte_s_per_gpu, 0.0, 1e3)?.unwrap_or(0.25);
        Ok(Self {
            checkpoint: within("checkpoint_bytes", spec.checkpoint_bytes, 1.0, 1e18)?.map(|size| Bytes(size.0)),
            write_time: Seconds(within("checkpoint_write_s", spec.checkpoint_write_s, 0.1, 1e6)?.unwrap_or(60.0)),
            loading_per_gpu: Bandwidth::gbyte_s(loading),
            local_share: within("local_nvme_share", spec.local_nvme_share, 0.0, 1.0)?.unwrap_or(0.0),
        })
    }
}

impl DualHomed {
    /// An Ethernet network with every choice left open.
    pub(crate) fn ethernet(oversubscription: f64) -> Self {
        Self {
            technology: Technology::Roce,
            switch: None,
            nic: None,
            link_gbps: None,
            oversubscription,
        }
    }

    /// A pool as a job finds it on this network: TCP over one link of each server, as the other is there for failures
    /// and for storage.
    pub(crate) fn as_fabric_of(&self, pool: &Pool, link_gbps: f64, parts: &Parts) -> Option<Pool> {
        let server = Server {
            nics: 1,
            nic: None,
            nic_gbps: link_gbps,
            nics_per_cage: 1,
            ..pool.server.clone()
        };
        let spec = FabricSpec {
            technology: Some(Technology::Tcp),
            layout: Some(Layout::TopOfRack),
            oversubscription: Some(Ratio(self.oversubscription)),
            ..FabricSpec::default()
        };
        let mut seen = pool.clone();
        seen.fabric = FabricSettings::resolve(Some(&spec), None, &server, parts).ok()?;
        (seen.server, seen.fabric_owner, seen.growth) = (server, 0, None);
        seen.calibration = Calibration::default();
        Some(seen)
    }

    fn resolve(spec: &StorageSpec, usual_ratio: f64, parts: &Parts) -> Result<Self> {
        let catalog = parts.catalog();
        let switch = spec
            .switch
            .as_ref()
            .map(|switch| look_up(switch, &catalog.switches, "switch"))
            .transpose()?;
        let nic = spec
            .nic
            .as_ref()
            .map(|nic| look_up(nic, &catalog.nics, "nic"))
            .transpose()?;
        let technology = agreed_technology(spec.technology, switch.as_ref(), "switch")?.unwrap_or(Technology::Roce);
        let Some(technology) = technology.of_switches().of_parts() else {
            let fault = say::no_parts_for(technology);
            return Err(InputError::new(ErrorCode::Unsupported, "technology", fault));
        };
        if nic.as_ref().is_some_and(|nic| !speaks(nic, technology)) {
            let fault = say::adapter_does_not_speak(technology);
            return Err(InputError::new(ErrorCode::Conflict, "nic", fault));
        }
        Ok(Self {
            technology,
            switch,
            nic,
            link_gbps: within("link_gbps", spec.link_gbps, 1.0, 12_800.0)?,
            oversubscription: oversubscription("oversubscription", spec.oversubscription.or(Some(Ratio(usual_ratio))))?,
        })
    }
}
