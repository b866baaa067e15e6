//! How tools and switch systems spell the names of devices and ports.

use crate::design::cabling::LinkEnd;
use crate::handover::check::paste::fingerprint;
use crate::handover::export::SwitchOs;

/// The key of a port that the text does not identify.
pub(super) const UNKNOWN_PORT: u64 = 0;

/// What an image or a factory calls every device.
const GENERIC_NAMES: [&str; 10] = [
    "localhost",
    "ubuntu",
    "debian",
    "(none)",
    "cumulus",
    "nvos",
    "sonic",
    "switch",
    "mellanox",
    "nvidia",
];

pub(super) fn name_key(name: &str) -> u64 {
    fingerprint(&name.to_ascii_lowercase())
}

/// A host's name without its domain.
pub(super) fn short_name(name: &str) -> &str {
    match name.split_once('.') {
        Some((short, _)) if short.contains(char::is_alphabetic) => short,
        _ => name,
    }
}

/// The name, if it may tell one device from another.
pub(super) fn distinctive(name: &str) -> Option<&str> {
    let is_generic = |generic: &&str| short_name(name).eq_ignore_ascii_case(generic);
    (name.contains(char::is_alphanumeric) && !GENERIC_NAMES.iter().any(is_generic)).then_some(name)
}

/// The device and the adapter in an InfiniBand node's description: `gpu001 mlx5_0`, or `MF0;leaf01:MQM9700/U1`.
pub(super) fn described(description: &str) -> (Option<&str>, &str) {
    if description.contains("Mellanox Technologies") || description.contains("ConnectX") {
        return (None, "");
    }
    if let Some(managed) = description.strip_prefix("MF0;") {
        return (managed.split(':').next().and_then(distinctive), "");
    }
    let (name, adapter) = description
        .split_once([' ', '\t', '/', ':'])
        .unwrap_or((description, ""));
    (distinctive(name), adapter.trim())
}

/// `02:00:00:00:00:01`, `02-00-00-00-00-01` or `0200.0000.0001`.
pub(super) fn is_mac_address(word: &str) -> bool {
    let digits = word.bytes().filter(u8::is_ascii_hexdigit).count();
    digits == 12 && word.bytes().all(|b| b.is_ascii_hexdigit() || b":.-".contains(&b))
}

/// A way of naming an Ethernet switch's ports. Each example is the second of two links in the third cage.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Convention {
    /// `swp3s1`.
    Cumulus,
    /// `Ethernet3/5`, by the link's first lane.
    Eos,
    /// `Ethernet1/3/2`. A name alone does not tell it from EOS's.
    NxOs,
    /// `et-0/0/2:1`.
    Junos,
    /// Any other with a slash, such as `Gi1/0/3`.
    Other,
}

impl Convention {
    /// None for what is no switch's data port, such as `eth0`.
    pub(super) fn of(port: &str) -> Option<Self> {
        let (letters, rest) = split_letters(port);
        let numbers = rest.trim_start_matches('-');
        let is_numbered = numbers.starts_with(|c: char| c.is_ascii_digit())
            && numbers.bytes().all(|b| b.is_ascii_digit() || b"/:.s".contains(&b));
        let has_slash = rest.contains('/');
        match letters {
            _ if !is_numbered || is_management_port(port) => None,
            "swp" => Some(Self::Cumulus),
            "et" | "xe" | "ge" if rest.starts_with('-') => Some(Self::Junos),
            "Et" | "Eth" | "Ethernet" | "ethernet" => Some(Self::Eos),
            "" => None,
            _ => has_slash.then_some(Self::Other),
        }
    }

    /// What it calls one end of a planned link.
    pub(super) fn name(self, end: &LinkEnd) -> Option<String> {
        let system = match self {
            Self::Cumulus => SwitchOs::Cumulus,
            Self::Eos => SwitchOs::Eos,
            Self::NxOs => SwitchOs::NxOs,
            Self::Junos => SwitchOs::Junos,
            Self::Other => return None,
        };
        Some(system.plain_port(end))
    }
}

fn split_letters(port: &str) -> (&str, &str) {
    port.split_at(port.bytes().take_while(u8::is_ascii_alphabetic).count())
}

/// Whether a switch's port of this name is its own management port.
pub(super) fn is_management_port(port: &str) -> bool {
    let (letters, rest) = split_letters(port);
    let is_one_of = |names: &[&str]| names.iter().any(|name| letters.eq_ignore_ascii_case(name));
    is_one_of(&["ma", "management", "mgmt", "em", "me", "fxp", "vme", "re"])
        || (letters == "eth" && !rest.contains('/'))
}

/// The same for every spelling of one Ethernet port: `Et3/1` and `Ethernet3/1`, or `xe-0/0/1.0` and `et-0/0/1`.
pub(super) fn ethernet_port_key(port: &str) -> u64 {
    let port = port.strip_suffix(".0").unwrap_or(port).to_ascii_lowercase();
    match split_letters(&port) {
        ("et" | "eth" | "ethernet" | "xe" | "ge", numbers) => fingerprint(numbers),
        _ => fingerprint(&port),
    }
}

/// An InfiniBand switch in split mode gives each port two numbers, whether it is split or not.
pub(super) fn infiniband_port_key(number: u32, is_in_split_mode: bool) -> u64 {
    u64::from(number) << 1 | u64::from(is_in_split_mode)
}

/// Whether a switch with so many ports is a QM8700 or a QM9700 in split mode, with or without its SHARP port.
pub(super) fn is_in_split_mode(ports: u32) -> bool {
    matches!(ports, 80 | 81 | 128 | 129)
}
