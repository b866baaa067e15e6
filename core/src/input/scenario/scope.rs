//! The `scope` key, and what it adds to the bill: storage systems, service nodes, border links, PDUs and CDUs.

use super::{Scenario, Server, SideNetworks, StorageNetwork, StorageSpec};
use crate::base::error::{ErrorCode, InputError, Result};
use crate::base::finding::{Finding, FindingCode};
use crate::base::message::{Message, say};
use crate::base::units::{Bandwidth, Bytes};
use crate::input::catalog::{EquipmentSpec, Part, Parts, ServerSpec, Sold, look_up};
use crate::input::read::{Choice, within};

const FILE_SYSTEM: &str = "generic-parallel-storage";
const OBJECT_STORE: &str = "generic-object-storage";
const PDU: &str = "generic-pdu-34kw";
const SERVICE_NODE: &str = "cpu-server";
const MOST_BYTES: f64 = 1e19;

keywords! {
    /// How much of a cluster the bill covers.
    pub enum Scope {
        /// Servers, racks and networks.
        Network = "network",
        /// Those, and storage systems, service nodes, border links, PDUs and coolant units.
        Cluster = "cluster",
    }
}

settings! {
    /// Servers that run the cluster's own services, under `"scope": "cluster"`.
    pub struct ServiceNodesSpec {
        /// Head nodes, for the scheduler and provisioning. Default 2.
        head: u32,
        /// Login nodes. Default 2.
        login: u32,
        /// Their server. Default `cpu-server`.
        server: Choice<ServerSpec>,
    }
}

settings! {
    /// Links from the front end to two of the site's routers, under `"scope": "cluster"`.
    pub struct BorderSpec {
        /// How many: 0, 2, or a multiple of 4. Default 4.
        links: u32,
        /// The length of each. Default 30.
        length_m: f64,
    }
}

/// What `"scope": "cluster"` adds.
#[derive(Debug, Clone)]
pub(crate) struct Facility {
    pub(crate) file_system: StorageTier,
    pub(crate) object_store: Option<StorageTier>,
    /// Drives to add to each GPU server.
    pub(crate) local_capacity: Bytes,
    pub(crate) head_nodes: u32,
    pub(crate) login_nodes: u32,
    pub(crate) service_node: Part,
    pub(crate) border_links: u32,
    pub(crate) border_m: f64,
    pub(crate) pdu: EquipmentSpec,
    pub(crate) feeds: Option<u32>,
    pub(crate) cdu: Option<EquipmentSpec>,
}

/// One tier of shared storage, and what the user asks of it.
#[derive(Debug, Clone)]
pub(crate) struct StorageTier {
    pub(crate) system: EquipmentSpec,
    pub(crate) capacity: Bytes,
    pub(crate) read: Option<Bandwidth>,
    pub(crate) write: Option<Bandwidth>,
}

impl Facility {
    /// `None` under the default scope. Its keys are checked either way.
    pub(super) fn resolve(scenario: &Scenario, networks: &SideNetworks, parts: &Parts) -> Result<Option<Self>> {
        if scenario.scope != Some(Scope::Cluster) && !scenario.has_facility_keys() {
            return Ok(None);
        }
        let (storage, site) = (
            scenario.storage.clone().unwrap_or_default(),
            scenario.site.clone().unwrap_or_default(),
        );
        let nodes = scenario.service_nodes.clone().unwrap_or_default();
        let border = scenario.border.clone().unwrap_or_default();
        let server = nodes.server.unwrap_or_else(|| {
            usual_or_offered(
                SERVICE_NODE,
                &parts.catalog().servers,
                |server| server.gpus == Some(0),
                parts,
            )
        });
        let border_links = within("border.links", border.links, 0.0, 64.0)?.unwrap_or(4);
        if border_links != 2 && !border_links.is_multiple_of(4) {
            return Err(InputError::new(
                ErrorCode::OutOfRange,
                "border.links",
                say::border_links_uneven(),
            ));
        }
        let cdu = site
            .cdu
            .as_ref()
            .map(|cdu| equipment(cdu, "site.cdu", &[("cooling_kw", |cdu| cdu.cooling_kw)], parts));
        let pdu = site
            .pdu
            .unwrap_or_else(|| usual_or_offered(PDU, &parts.catalog().equipment, |pdu| pdu.supply_kw.is_some(), parts));
        let facility = Self {
            file_system: StorageTier::file_system(&storage, parts).map_err(|error| error.under("storage"))?,
            object_store: StorageTier::object_store(&storage, parts).map_err(|error| error.under("storage"))?,
            local_capacity: within(
                "storage.local_bytes_per_server",
                storage.local_bytes_per_server,
                0.0,
                1e15,
            )?
            .map_or(Bytes(0.0), |size| Bytes(size.0)),
            head_nodes: within("service_nodes.head", nodes.head, 0.0, 256.0)?.unwrap_or(2),
            login_nodes: within("service_nodes.login", nodes.login, 0.0, 256.0)?.unwrap_or(2),
            service_node: Server::resolve(Some(&server), parts)
                .map_err(|error| error.under("service_nodes"))?
                .part,
            border_links,
            border_m: within("border.length_m", border.length_m, 1.0, 1e5)?.unwrap_or(30.0),
            pdu: equipment(&pdu, "site.pdu", &[("supply_kw", |pdu| pdu.supply_kw)], parts)?,
            feeds: within("site.feeds", site.feeds, 2.0, 6.0)?,
            cdu: cdu.transpose()?,
        };
        if scenario.scope != Some(Scope::Cluster) {
            return Ok(None);
        }
        let refuse = |fault: Message| Err(InputError::new(ErrorCode::Conflict, "storage.network", fault));
        match networks.storage_network {
            StorageNetwork::Compute => refuse(say::systems_need_side_network()),
            StorageNetwork::None if describes_shared_storage(&storage) => refuse(say::systems_need_a_network()),
            _ => Ok(Some(facility)),
        }
    }
}

/// The usual part, unless the vendor sells only others that do its job.
fn usual_or_offered<T: Sold>(usual: &str, entries: &[T], does_the_job: fn(&T) -> bool, parts: &Parts) -> Choice<T> {
    let is_unusual = |entry: &T| does_the_job(entry).then(|| f64::from(entry.listing().id != usual));
    Choice::Id(
        parts
            .best(entries, &is_unusual)
            .map_or(usual, |entry| entry.listing().id)
            .into(),
    )
}

fn describes_shared_storage(spec: &StorageSpec) -> bool {
    let sizes = spec.capacity_bytes.or(spec.object_capacity_bytes);
    sizes.is_some() || spec.system.is_some() || spec.read_gbyte_s.or(spec.write_gbyte_s).is_some()
}

impl Scenario {
    fn has_facility_keys(&self) -> bool {
        self.describes_facility()
            || self.storage.as_ref().is_some_and(|spec| spec.object_system.is_some())
            || self.site.as_ref().is_some_and(|site| site.feeds.is_some())
    }

    fn describes_facility(&self) -> bool {
        let describes_storage =
            |spec: &StorageSpec| describes_shared_storage(spec) || spec.local_bytes_per_server.is_some();
        let describes_supply = self
            .site
            .as_ref()
            .is_some_and(|site| site.pdu.is_some() || site.cdu.is_some());
        self.storage.as_ref().is_some_and(describes_storage)
            || describes_supply
            || self.service_nodes.is_some()
            || self.border.is_some()
    }

    /// A warning where keys describe equipment that the scope leaves out.
    pub(crate) fn outside_scope(&self) -> Option<Finding> {
        (self.describes_facility() && self.scope != Some(Scope::Cluster)).then(|| {
            Finding::warning(FindingCode::OUTSIDE_SCOPE, say::outside_scope(), say::widen_scope())
                .set_word("scope", &Scope::Cluster)
        })
    }
}

impl StorageTier {
    fn file_system(spec: &StorageSpec, parts: &Parts) -> Result<Self> {
        let rate = |key, given| Ok(within(key, given, 0.0, 1e6)?.map(Bandwidth::gbyte_s));
        let stores_files = |system: &EquipmentSpec| {
            STORAGE_FIGURES.iter().all(|(_, read)| read(system).is_some()) && system.id.as_deref() != Some(OBJECT_STORE)
        };
        let usual = || usual_or_offered(FILE_SYSTEM, &parts.catalog().equipment, stores_files, parts);
        let system = spec.system.clone().unwrap_or_else(usual);
        Ok(Self {
            system: equipment(&system, "system", &STORAGE_FIGURES, parts)?,
            capacity: within("capacity_bytes", spec.capacity_bytes, 0.0, MOST_BYTES)?
                .map_or(Bytes(0.0), |size| Bytes(size.0)),
            read: rate("read_gbyte_s", spec.read_gbyte_s)?,
            write: rate("write_gbyte_s", spec.write_gbyte_s)?,
        })
    }

    fn object_store(spec: &StorageSpec, parts: &Parts) -> Result<Option<Self>> {
        let system = spec.object_system.clone().unwrap_or(Choice::Id(OBJECT_STORE.into()));
        let system = equipment(&system, "object_system", &STORAGE_FIGURES, parts)?;
        let capacity = within("object_capacity_bytes", spec.object_capacity_bytes, 0.0, MOST_BYTES)?;
        Ok(capacity.filter(|size| size.0 > 0.0).map(|size| Self {
            system,
            capacity: Bytes(size.0),
            read: None,
            write: None,
        }))
    }
}

const STORAGE_FIGURES: [Figure; 3] = [
    ("capacity_tbyte", |system| system.capacity_tbyte),
    ("read_gbyte_s", |system| system.read_gbyte_s),
    ("write_gbyte_s", |system| system.write_gbyte_s),
];

/// A key that equipment must have for some job, and how to read it.
type Figure = (&'static str, fn(&EquipmentSpec) -> Option<f64>);

fn equipment(choice: &Choice<EquipmentSpec>, path: &str, needed: &[Figure], parts: &Parts) -> Result<EquipmentSpec> {
    let spec = look_up(choice, &parts.catalog().equipment, path)?;
    match needed.iter().find(|(_, read)| read(&spec).is_none()) {
        Some((key, _)) => Err(InputError::new(ErrorCode::Missing, path, say::equipment_lacks(key))),
        None => Ok(spec),
    }
}
