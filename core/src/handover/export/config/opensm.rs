//! OpenSM's settings, and its files of GUIDs.

use super::heading;
use super::tenants::Tenants;
use crate::base::error::{ErrorCode, InputError, Result};
use crate::base::message::say;
use crate::design::networks::{Network, NetworkKind};
use crate::handover::check::{Identity, identities};
use crate::handover::export::{ExportFormat, Names};
use crate::input::catalog::Technology;
use crate::input::scenario::{Routing, Scenario};

const CHECKS: &str = "Checked: OpenSM 3.3 loads files like this and routes a fabric that ibsim simulates.";
const DUMP: &str = "dump";
const FOLDER: &str = "/etc/opensm";
/// The files that need GUIDs, with the names that the settings give them.
const GUID_FILES: [(ExportFormat, &str); 3] = [
    (ExportFormat::OpensmNodeNames, "node-names.map"),
    (ExportFormat::OpensmRootGuids, "root-guids.conf"),
    (ExportFormat::OpensmPartitions, "partitions.conf"),
];

/// The InfiniBand networks, and what a dump says of their devices.
pub(in crate::handover::export) struct Subnets<'a> {
    names: &'a Names<'a>,
    tenants: Tenants,
    networks: Vec<&'a Network>,
    /// Empty without a dump.
    found: Vec<Identity>,
}

impl<'a> Subnets<'a> {
    pub(in crate::handover::export) fn new(scenario: &Scenario, names: &'a Names<'a>) -> Result<Self> {
        let is_infiniband = |network: &&Network| network.technology == Technology::Infiniband && network.is_installed();
        let mut found = Vec::new();
        if let Some(dump) = &names.options.dump {
            found = identities(dump.as_bytes(), names).map_err(|error| error.under(DUMP))?;
            if found.is_empty() {
                return Err(InputError::new(ErrorCode::Conflict, DUMP, say::dump_matches_nothing()));
            }
        }
        Ok(Self {
            names,
            tenants: Tenants::new(scenario, names)?,
            networks: names
                .design
                .installation
                .networks
                .iter()
                .filter(is_infiniband)
                .collect(),
            found,
        })
    }

    /// One file for the network that the options choose: by default the one in the dump, or else the first.
    pub(in crate::handover::export) fn write(&self, format: ExportFormat, pool: Option<usize>) -> Result<String> {
        let is_chosen = |network: &&Network| {
            self.names.options.network.is_none_or(|kind| network.kind == kind)
                && pool.is_none_or(|pool| network.end_of(pool).is_some())
        };
        let chosen = || self.networks.iter().copied().filter(is_chosen);
        match (chosen().find(|network| self.is_in_dump(network)), chosen().next()) {
            (Some(network), _) => Ok(self.file(format, network)),
            (_, None) => Err(InputError::new(ErrorCode::Unsupported, "format", say::no_infiniband())),
            (_, Some(_)) if !self.found.is_empty() => {
                Err(InputError::new(ErrorCode::Conflict, DUMP, say::dump_matches_nothing()))
            }
            (_, Some(network)) if format == ExportFormat::OpensmConf => Ok(self.file(format, network)),
            _ => Err(InputError::new(ErrorCode::Missing, DUMP, say::dump_is_needed(format))),
        }
    }

    /// Gives `keep` the path and content of every file that can be written.
    pub(in crate::handover::export) fn write_all(&self, keep: &mut dyn FnMut(&str, &str) -> Result<()>) -> Result<()> {
        for network in &self.networks {
            let mut folder = format!("opensm/{}", network.kind);
            if let Some(pool) = network.owner.filter(|_| self.names.design.cluster.lists_pools) {
                folder.extend(["-", &self.names.pools[pool]]);
            }
            keep(&format!("{folder}/opensm.conf"), &self.settings(network))?;
            for (format, name) in GUID_FILES.into_iter().filter(|_| self.is_in_dump(network)) {
                keep(&format!("{folder}/{name}"), &self.file(format, network))?;
            }
        }
        Ok(())
    }

    /// The tier of one of a network's switches.
    fn tier_of(&self, network: &Network, device: u32) -> Option<usize> {
        let set = self.names.design.installation.floor.shelf_of(device).set;
        let tier = set.checked_sub(network.leaf_set?)?;
        (tier < network.planned.tiers.len()).then_some(tier)
    }

    fn is_in_dump(&self, network: &Network) -> bool {
        self.found
            .iter()
            .any(|found| self.tier_of(network, found.device).is_some())
    }

    /// The switches and adapters of a network that the dump has.
    fn found_on(&self, network: &'a Network) -> impl Iterator<Item = &Identity> {
        let floor = &self.names.design.installation.floor;
        self.found
            .iter()
            .filter(move |found| match (found.port, found.network) {
                (None, _) => self.tier_of(network, found.device).is_some(),
                (_, NetworkKind::Compute) => {
                    network.kind == found.network && network.end_of(floor.shelf_of(found.device).set).is_some()
                }
                (_, NetworkKind::Management) => network.kind == NetworkKind::Compute,
                (_, kind) => network.kind == kind,
            })
    }

    fn file(&self, format: ExportFormat, network: &'a Network) -> String {
        match format {
            ExportFormat::OpensmNodeNames => self.node_names(network),
            ExportFormat::OpensmRootGuids => self.root_guids(network),
            ExportFormat::OpensmPartitions => self.partitions(network),
            _ => self.settings(network),
        }
    }

    fn settings(&self, network: &Network) -> String {
        let mut file = heading('#', "OpenSM's settings", CHECKS);
        let (out, tiers) = (&mut file, &network.present.tiers);
        put!(
            out,
            "# Save it as {FOLDER}/opensm.conf. On the standby manager, lower sm_priority.\nsm_priority 14"
        );
        if tiers.copies > 1 {
            put!(
                out,
                "# This fabric is {} subnets. Run a manager on each, with its own guid and subnet_prefix.",
                tiers.copies
            );
        }
        let fabric = network.owner.map(|pool| &self.names.design.cluster.pools[pool].fabric);
        let engines = match fabric {
            _ if tiers.len() == 1 => "minhop",
            Some(fabric) if fabric.routing == Routing::Adaptive => {
                put!(
                    out,
                    "# The plan counts on adaptive routing. Only NVIDIA's OpenSM has ar_updn, which is untested here."
                );
                "ar_updn,ftree,updn"
            }
            _ => "ftree,updn",
        };
        put!(out, "routing_engine {engines}");
        if fabric.is_some_and(|fabric| fabric.in_network_reduction) {
            put!(out, "# For NVIDIA's OpenSM, with sharp_am running.\nsharp_enabled 2");
        }
        let mark = if self.is_in_dump(network) {
            ""
        } else {
            put!(
                out,
                "# These files need GUIDs. Export them with the option dump, and then remove the marks."
            );
            if network.owner.is_some_and(|fabric| self.tenants.are_on(fabric)) {
                put!(out, "# WARNING: until then, no tenant is isolated.");
            }
            "# "
        };
        let [names, roots, partitions] = GUID_FILES.map(|(_, name)| name);
        put!(
            out,
            "{mark}node_name_map_name {FOLDER}/{names}\n{mark}partition_config_file {FOLDER}/{partitions}"
        );
        if tiers.len() > 1 {
            put!(out, "{mark}root_guid_file {FOLDER}/{roots}");
        }
        file
    }

    fn node_names(&self, network: &'a Network) -> String {
        let mut file = heading('#', "The plan's name for each GUID", CHECKS);
        let (names, mut last) = (self.names, None);
        for found in self.found_on(network) {
            // An adapter with several ports has one name.
            if last.replace(found.node_guid) == Some(found.node_guid) {
                continue;
            }
            let device = names.design.installation.device(found.device);
            let adapter = found.port.map_or(String::new(), |port| format!(" HCA-{}", port + 1));
            put!(
                &mut file,
                "{:#018x} \"{}{adapter}\"",
                found.node_guid,
                names.device(&device)
            );
        }
        file
    }

    fn root_guids(&self, network: &'a Network) -> String {
        let mut file = heading('#', "The top tier's switches", CHECKS);
        let (top, mut count) = (network.present.tiers.len() - 1, 0);
        for found in self.found_on(network) {
            if self.tier_of(network, found.device) == Some(top) {
                put!(&mut file, "{:#018x}", found.node_guid);
                count += 1;
            }
        }
        let planned = network.present.tiers[top].switches();
        if count < planned {
            put!(
                &mut file,
                "# WARNING: the dump has {count} of a subnet's {planned}. Export this again once it has all."
            );
        }
        file
    }

    fn partitions(&self, network: &'a Network) -> String {
        let mut file = heading('#', "InfiniBand partitions", CHECKS);
        let out = &mut file;
        let Some(fabric) = network.owner.filter(|fabric| self.tenants.are_on(*fabric)) else {
            put!(out, "Default=0x7fff, ipoib : ALL=full;");
            return file;
        };
        put!(
            out,
            "# Limited members reach only the manager, so an adapter that the dump lacks reaches no server.\n\
             Default=0x7fff : ALL=limited, ALL_SWITCHES=full, SELF=full;"
        );
        for tenant in &self.tenants.0 {
            let is_member = |found: &&Identity| {
                let own = self.tenants.of(fabric, found.device);
                found.port.is_some()
                    && found.network == NetworkKind::Compute
                    && own.is_some_and(|own| own.number == tenant.number)
            };
            let members: Vec<String> = self
                .found_on(network)
                .filter(is_member)
                .map(|found| format!("  {:#018x}", found.port_guid))
                .collect();
            if !members.is_empty() {
                // With indx0, programs that name no partition use this one.
                let (name, key, members) = (&tenant.name, tenant.number, members.join(",\n"));
                put!(out, "{name}={key:#06x}, ipoib, indx0, defmember=full :\n{members};");
            }
        }
        file
    }
}
