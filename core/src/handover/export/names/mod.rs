//! The names of devices, ports, racks and cables.

mod ports;

use core::ops::Range;

use super::ExportOptions;
use super::hostlist::hostlist;
use super::pattern::{Alphabet, Field, Fields, Pattern};
use super::systems::Panel;
use crate::advice::evaluate::Design;
use crate::base::error::{ErrorCode, InputError, Result};
use crate::base::message::say;
use crate::base::order;
use crate::design::bom::Device;
use crate::design::cabling::CabledLink;
use crate::design::networks::NetworkKind;
use crate::design::racks::DeviceRole;
use crate::handover::check::fingerprint;
use crate::input::scenario::Cluster;

/// The `{pool}` of a device that belongs to none.
const SHARED: &str = "shared";

pub(crate) struct Names<'a> {
    pub design: &'a Design,
    /// An earlier stage of growth, whose devices and links are left out.
    pub earlier: Option<&'a Design>,
    pub site: &'a str,
    /// Each pool's `{pool}`.
    pub pools: Vec<String>,
    server: Pattern,
    switch: Pattern,
    rack: Pattern,
    cable: Pattern,
    /// By `PortKind`: for a cage with one link, and for one with several.
    ports: Vec<[Pattern; 2]>,
    pub options: &'a ExportOptions,
    /// By set of devices.
    panels: Vec<Panel>,
}

impl<'a> Names<'a> {
    /// Refuses patterns that give a name which a format cannot hold, or the same name twice.
    pub(crate) fn new(design: &'a Design, earlier: Option<&'a Design>, options: &'a ExportOptions) -> Result<Self> {
        let pattern = |option, given: &Option<String>, usual, fields: &[_], alphabet| {
            Pattern::new(option, given.as_deref().unwrap_or(usual), fields, alphabet)
        };
        let ports = ports::patterns(options)?;
        let server_fields = [Field::N, Field::Pool, Field::Rack, Field::Unit];
        let switch_fields = [
            Field::N,
            Field::Network,
            Field::Role,
            Field::Pool,
            Field::Rack,
            Field::Unit,
        ];
        let usual_server = if design.cluster.lists_pools {
            "{pool}-{n:3}"
        } else {
            "gpu{n:3}"
        };
        let names = Self {
            design,
            earlier,
            pools: pool_words(&design.cluster),
            site: options.netbox_site.as_deref().unwrap_or("GPU cluster"),
            server: pattern(
                "server_name",
                &options.server_name,
                usual_server,
                &server_fields,
                Alphabet::Host,
            )?,
            switch: pattern(
                "switch_name",
                &options.switch_name,
                "{network}-{role}{n:2}",
                &switch_fields,
                Alphabet::Host,
            )?,
            rack: pattern(
                "rack_name",
                &options.rack_name,
                "rack{n:2}",
                &[Field::N],
                Alphabet::Label,
            )?,
            cable: pattern(
                "cable_label",
                &options.cable_label,
                "{network}-{n:5}",
                &[Field::N, Field::Network],
                Alphabet::Label,
            )?,
            ports,
            options,
            panels: ports::panels(design),
        };
        Alphabet::Label.check("netbox_site", names.site)?;
        // The usual patterns are sound by construction, unless a pool's name is a part of them.
        if design.cluster.lists_pools || options.server_name.is_some() || options.switch_name.is_some() {
            let devices: Vec<u32> = design.installation.devices().map(|device| device.number).collect();
            check_distinct(devices.len(), &|index| {
                let device = design.installation.device(devices[index]);
                (0, names.pattern_of(&device), names.device(&device))
            })?;
        }
        if options.rack_name.is_some() {
            let racks = &design.installation.floor.racks;
            check_distinct(racks.len(), &|index| (0, &names.rack, names.rack(racks[index].place)))?;
        }
        if options.cable_label.is_some() {
            check_distinct(3, &|index| {
                (
                    0,
                    &names.cable,
                    names.label(NetworkKind::Management, [0, 1, 9_999_998][index]),
                )
            })?;
        }
        names.check_ports()?;
        Ok(names)
    }

    fn pattern_of(&self, device: &Device) -> &Pattern {
        if device.role == DeviceRole::Server {
            &self.server
        } else {
            &self.switch
        }
    }

    /// The devices to list: all that are installed, or those added since the earlier stage.
    pub(crate) fn devices(&self) -> impl Iterator<Item = Device<'a>> {
        let earlier = self.earlier.map(|earlier| &earlier.installation.floor);
        self.design
            .installation
            .devices()
            .filter(move |device| earlier.is_none_or(|floor| !floor.spot(device.number).installed))
    }

    pub(crate) fn device(&self, device: &Device) -> String {
        let ((network, role), pattern) = (self.role_words(device), self.pattern_of(device));
        pattern.name(Fields {
            pool: device.pool.map_or(SHARED, |pool| &self.pools[pool]),
            network,
            role,
            n: if pattern.has(Field::Pool) && device.pool.is_some() {
                device.own_index
            } else {
                device.index
            },
            rack: device.rack,
            unit: device.lowest_unit.saturating_sub(1),
            ..Fields::default()
        })
    }

    /// A device's `{network}` and `{role}`.
    pub(crate) fn role_words(&self, device: &Device) -> (&'static str, &'static str) {
        let has_gpus = |pool: usize| self.design.cluster.pools[pool].server.gpus > 0;
        let role = match device.role {
            DeviceRole::Server if device.pool.is_some_and(has_gpus) => return ("gpu", "server"),
            DeviceRole::Server => return ("cpu", "server"),
            DeviceRole::ScaleUpSwitch => return ("nvlink", "switch"),
            DeviceRole::PowerShelf => return ("power", "shelf"),
            DeviceRole::FabricManager => return ("fabric", "manager"),
            DeviceRole::Storage => return ("storage", "system"),
            DeviceRole::ObjectStorage => return ("object", "store"),
            DeviceRole::HeadNode => return ("head", "node"),
            DeviceRole::LoginNode => return ("login", "node"),
            DeviceRole::SiteRouter => return ("site", "router"),
            DeviceRole::Pdu => return ("rack", "pdu"),
            DeviceRole::Cdu => return ("coolant", "unit"),
            DeviceRole::Leaf => "leaf",
            DeviceRole::Spine => "spine",
            DeviceRole::Core => "core",
            DeviceRole::SuperCore => "supercore",
        };
        (device.network.map_or("", network_word), role)
    }

    pub(crate) fn rack(&self, place: u32) -> String {
        self.rack.name(Fields {
            n: place,
            ..Fields::default()
        })
    }

    /// A device's rack and lowest unit. The site's routers have neither, and what hangs beside the rails has no unit.
    pub(crate) fn place(&self, device: &Device) -> [String; 2] {
        match (device.role, device.part.rack_units) {
            (DeviceRole::SiteRouter, _) => Default::default(),
            (_, 0) => [self.rack(device.rack), String::new()],
            _ => [self.rack(device.rack), device.lowest_unit.to_string()],
        }
    }

    pub(crate) fn cable(&self, link: &CabledLink) -> String {
        self.label(
            link.network,
            if self.cable.has(Field::Network) {
                link.number_in_kind
            } else {
                link.number
            },
        )
    }

    fn label(&self, network: NetworkKind, n: u32) -> String {
        self.cable.name(Fields {
            network: network_word(network),
            n,
            ..Fields::default()
        })
    }

    /// Those of some of a pool's servers that are installed, as Slurm lists them.
    pub(crate) fn hostlist(&self, pool: usize, servers: Range<u32>) -> String {
        let installation = &self.design.installation;
        let first = installation.floor.sets[pool].devices.start;
        let servers = servers.start..servers.end.min(self.design.cluster.pools[pool].servers);
        hostlist(&mut servers.map(|server| self.device(&installation.device(first + server))))
    }
}

/// Each pool's name as a host name can hold it. One that leaves nothing, or another's, is called by its number.
fn pool_words(cluster: &Cluster) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    for pool in &cluster.pools {
        let word = host_word(&pool.name);
        let is_usable = !word.is_empty() && !words.contains(&word);
        words.push(if is_usable {
            word
        } else {
            format!("pool{}", words.len() + 1)
        });
    }
    words
}

/// Some text's letters and digits, with hyphens for whatever lies between them.
pub(super) fn host_word(text: &str) -> String {
    let pieces = text.split(|c: char| !c.is_ascii_alphanumeric());
    let pieces: Vec<&str> = pieces.filter(|piece| !piece.is_empty()).collect();
    pieces.join("-").to_ascii_lowercase()
}

fn network_word(network: NetworkKind) -> &'static str {
    match network {
        NetworkKind::Compute => "compute",
        NetworkKind::Storage => "storage",
        NetworkKind::Frontend => "frontend",
        NetworkKind::Management => "management",
    }
}

/// `named` gives each thing's scope, pattern and name. Names in one scope must differ by more than their case.
fn check_distinct<'p>(count: usize, named: &dyn Fn(usize) -> (usize, &'p Pattern, String)) -> Result<()> {
    let mut keys = Vec::with_capacity(count);
    for index in 0..count {
        let (scope, pattern, name) = named(index);
        pattern.alphabet.check(pattern.option, &name)?;
        let key = fingerprint(&name.to_ascii_lowercase()) ^ scope as u64;
        keys.push((key, index));
    }
    order::sort_by_key(&mut keys, |&(key, _)| key as f64);
    for pair in keys.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
        let ((scope, first, name), (other_scope, second, other)) = (named(pair[0].1), named(pair[1].1));
        if scope == other_scope && name.eq_ignore_ascii_case(&other) {
            let also = (first.option != second.option).then(|| say::once_through(first.option));
            let fault = say::name_given_twice(&name, also, ["{n}", "{network}"]);
            return Err(InputError::new(ErrorCode::Conflict, second.option, fault));
        }
    }
    Ok(())
}
