//! A network to which every host has two links, on different leaves.

use super::switch_choice::{cheapest, closest_speed};
use super::{Guests, HostEnd, Network, NetworkKind};
use crate::base::error::{ErrorCode, InputError, Result};
use crate::base::message::say;
use crate::base::units::Bandwidth;
use crate::design::sizing::{Attachment, Demand, Reserved};
use crate::input::catalog::{NicSpec, Parts, SwitchSpec};
use crate::input::scenario::{Cluster, DualHomed, Nic, NicDuty, Pool, Shape, Switch, TierSwitches, speaks};

pub(crate) const LINKS_PER_HOST: u32 = 2;
/// Ports of each leaf that are kept for the site's own network. A storage network has none.
const SITE_PORTS: u32 = 1;
/// The fastest links that an OCP slot's eight lanes are given unasked.
const OCP_LINK_GBPS: f64 = 100.0;

/// Like hosts with two links each.
#[derive(Debug, Clone)]
pub(crate) struct DualHomedHosts {
    pub(crate) end: HostEnd,
    pub(crate) planned: u32,
    pub(crate) present: u32,
    pub(crate) link_gbps: f64,
}

/// What a dual-homed network must connect.
pub(crate) struct DualHomedNeed<'a> {
    pub(crate) kind: NetworkKind,
    pub(crate) given: &'a DualHomed,
    pub(crate) hosts: Vec<DualHomedHosts>,
    /// What must flow between all of them and storage.
    pub(crate) storage: Option<Bandwidth>,
    /// What plugs into its kept ports, where those run at some speed.
    pub(crate) guests: &'a dyn Fn(f64) -> Vec<Guests>,
    /// Whether they are near enough to their leaves for splitter fibers.
    pub(crate) may_split: bool,
}

impl Nic {
    /// How many of these adapters give a host its two links.
    pub(crate) fn adapters_per_host(&self) -> u32 {
        LINKS_PER_HOST.div_ceil(self.ports.cages)
    }
}

impl DualHomedHosts {
    /// Every pool's servers. `usual_gbps` is a pool's link speed unless one is given, and `adapter` counts the built-in
    /// adapters that other networks have taken.
    pub(crate) fn of_pools(
        cluster: &Cluster,
        given: &DualHomed,
        usual_gbps: &dyn Fn(usize) -> f64,
        adapter: u32,
    ) -> Vec<Self> {
        let wanted_gbps = |index: usize| given.link_gbps.unwrap_or_else(|| usual_gbps(index));
        let fastest = (0..cluster.pools.len()).map(wanted_gbps).fold(0.0, f64::max);
        let switch_gbps = match &given.switch {
            Some(switch) => switch.port_gbps,
            None => closest_speed(given.technology, fastest, false, cluster),
        };
        let of_pool = |(index, pool): (usize, &Pool)| {
            let link_gbps = wanted_gbps(index).min(switch_gbps.unwrap_or(f64::INFINITY));
            Self::of_pool(index, pool, given, link_gbps, adapter, &cluster.parts)
        };
        cluster.in_port_order().map(of_pool).collect()
    }

    fn of_pool(index: usize, pool: &Pool, given: &DualHomed, link_gbps: f64, adapter: u32, parts: &Parts) -> Self {
        let (technology, server) = (given.technology, &pool.server);
        let is_ocp = server
            .free_slots()
            .is_some_and(|free| (free..free + server.ocp_slots).contains(&adapter));
        let link_gbps = match (is_ocp, given.link_gbps, &given.nic) {
            (true, None, None) => link_gbps.min(OCP_LINK_GBPS),
            _ => link_gbps,
        };
        let serves = |spec: &NicSpec| match &given.nic {
            Some(named) => named == spec,
            None => speaks(spec, technology) && Nic::new(spec).ports.links_at(technology, link_gbps),
        };
        let built_in = server
            .io_nic
            .as_ref()
            .filter(|(spec, count)| adapter < *count && serves(spec));
        let duty = NicDuty {
            technology,
            links: LINKS_PER_HOST,
            link_gbps,
            lane_gbps: 0.0,
            is_sprayed: false,
            is_ocp,
        };
        let spec = given.nic.as_ref().or(built_in.map(|(spec, _)| spec));
        let mut nic = spec.map_or_else(|| Nic::suited_to(duty, parts), Nic::new);
        // Where two adapters are built in, a network takes one port of each, and so has both slots.
        let slots = built_in.map_or(1, |(_, count)| LINKS_PER_HOST.min(*count));
        nic.ports.gbps = nic.ports.gbps.min(server.slot_bandwidth().in_gbps()) * f64::from(slots);
        Self {
            planned: pool.planned_servers(),
            present: pool.servers,
            link_gbps: link_gbps.min(nic.ports.fastest_link_gbps(technology)),
            end: HostEnd {
                set: index,
                nics_bought: nic.adapters_per_host() - u32::from(built_in.is_some()),
                cage: nic.ports.cage(1),
                nic: Some(nic),
                nics_per_cage: 1,
                first_port: 0,
            },
        }
    }
}

impl DualHomedNeed<'_> {
    /// The network on the switch that was given, or else on the one that makes it cheapest.
    pub(crate) fn build(self, cluster: &Cluster) -> Result<Network> {
        let refuse = |error: InputError| error.under(&format!("{}.switch", self.kind));
        let chosen = self.given.switch.is_none().then(|| cheapest(&self, cluster)).flatten();
        let built = match chosen {
            Some(network) => Some(network),
            None => {
                let generic = SwitchSpec::default();
                self.built_on(self.given.switch.as_ref().unwrap_or(&generic), &cluster.parts)
                    .map_err(refuse)?
            }
        };
        let Some(network) = built else {
            let hosts: u32 = self.hosts.iter().map(|hosts| hosts.planned).sum();
            return Err(refuse(InputError::new(
                ErrorCode::CannotSize,
                "",
                say::hosts_need_more_than_four_tiers(hosts),
            )));
        };
        let installed = |set: usize| {
            self.hosts
                .iter()
                .find(|hosts| hosts.end.set == set)
                .map_or(0, |hosts| hosts.present)
        };
        let present = network.planned.populate(&installed);
        let guests = (self.guests)(network.planned.tiers.uplink_gbps);
        let hosts = self.hosts.into_iter().map(|hosts| hosts.end).collect();
        Ok(Network {
            present,
            hosts,
            ..network
        }
        .with_guests(guests))
    }

    pub(super) fn fastest_link_gbps(&self) -> f64 {
        self.hosts.iter().map(|hosts| hosts.link_gbps).fold(0.0, f64::max)
    }

    /// The planned network on one switch, without its hosts' ends; `None` if four tiers do not reach.
    pub(super) fn built_on(&self, spec: &SwitchSpec, parts: &Parts) -> Result<Option<Network>> {
        let technology = self.given.technology;
        let switch = if self.given.switch.is_some() {
            Switch::new
        } else {
            Switch::unasked
        };
        let switches = TierSwitches::all(switch(spec, technology, self.fastest_link_gbps(), parts)?);
        Ok(self.demand(&switches).best().map(|planned| Network {
            kind: self.kind,
            owner: None,
            technology,
            switches,
            present: planned.populate(&|_| 0),
            planned,
            hosts: Vec::new(),
            optical: false,
            manager: None,
            leaf_set: None,
            guests: Vec::new(),
        }))
    }

    fn demand(&self, switches: &TierSwitches) -> Demand {
        let attach = |hosts: &DualHomedHosts| Attachment {
            hosts: hosts.end.set,
            servers: hosts.planned,
            nics: LINKS_PER_HOST,
            servers_per_rack: 1,
            rails_per_plug: 1,
            ports: switches
                .leaf
                .host_ports(hosts.link_gbps, Some(hosts.end.cage.lane_gbps)),
        };
        let attachments: Vec<Attachment> = self.hosts.iter().map(attach).collect();
        let usual_gbps = attachments
            .iter()
            .map(|hosts| switches.leaf.usual_uplink_gbps(hosts.ports));
        let uplink_gbps = usual_gbps.fold(0.0, f64::max);
        let links_of =
            |hosts: &Attachment| Bandwidth::gbps(hosts.ports.host_gbps) * f64::from(hosts.nics * hosts.servers);
        let all_links: Bandwidth = attachments.iter().map(links_of).sum();
        let ports_for = |storage: Bandwidth| libm::ceil(storage.min(all_links).in_gbps() / uplink_gbps) as u32;
        Demand {
            owner: attachments[0].hosts,
            attachments,
            planes: 1,
            radixes: switches.radixes(uplink_gbps),
            uplink_gbps,
            shape: Shape {
                oversubscription: self.given.oversubscription,
                ..Shape::default()
            },
            dual_homed: true,
            reserved: Reserved {
                guests: (self.guests)(uplink_gbps).iter().map(|guests| guests.ports).collect(),
                for_storage: self.storage.map_or(0, |storage| ports_for(storage).max(LINKS_PER_HOST)),
                for_site: if self.kind == NetworkKind::Storage {
                    0
                } else {
                    SITE_PORTS
                },
            },
        }
    }
}
