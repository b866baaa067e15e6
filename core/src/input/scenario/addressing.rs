//! The `addressing` key.

use core::fmt;

use crate::base::error::{ErrorCode, InputError, Result};
use crate::base::message::say;

settings! {
    /// The IPv4 prefixes and AS numbers from which the Ethernet networks' addresses and configurations are made.
    pub struct AddressingSpec {
        /// For the servers' links to the compute fabrics. Each rail gets an equal share. Default `10.64.0.0/11`.
        compute: String,
        /// For the hosts of the storage network. Default `10.112.0.0/14`.
        storage: String,
        /// For the hosts of the front end. Default `10.116.0.0/14`.
        frontend: String,
        /// For every device's out-of-band ports. Default `10.120.0.0/14`.
        management: String,
        /// For one address on each switch. Default `10.124.0.0/14`.
        loopbacks: String,
        /// For the links between switches. Default `10.128.0.0/10`.
        switch_links: String,
        /// The first of the switches' private AS numbers. Default 4,200,000,000.
        first_asn: u32,
    }
}

/// The private AS numbers of RFC 6996.
const PRIVATE_ASNS: [[u32; 2]; 2] = [[64_512, 65_534], [4_200_000_000, 4_294_967_294]];

/// An IPv4 address with the length of its prefix.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Prefix {
    pub(crate) address: u32,
    pub(crate) length: u32,
}

/// An IPv4 address alone.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Address(pub(crate) u32);

pub(crate) struct Addressing {
    /// In the order of `PATHS`, which starts in that of the kinds of network.
    pub(crate) prefixes: [Prefix; 6],
    pub(crate) first_asn: u32,
    /// The end of the private range that the first is in.
    pub(crate) last_asn: u32,
}

impl Addressing {
    pub(crate) const LOOPBACKS: usize = 4;
    pub(crate) const SWITCH_LINKS: usize = 5;
    pub(crate) const PATHS: [&str; 6] = [
        "addressing.compute",
        "addressing.storage",
        "addressing.frontend",
        "addressing.management",
        "addressing.loopbacks",
        "addressing.switch_links",
    ];

    pub(crate) fn resolve(spec: Option<&AddressingSpec>) -> Result<Self> {
        let unset = AddressingSpec::default();
        let spec = spec.unwrap_or(&unset);
        let given = [
            &spec.compute,
            &spec.storage,
            &spec.frontend,
            &spec.management,
            &spec.loopbacks,
            &spec.switch_links,
        ];
        let usual = [(64, 11), (112, 14), (116, 14), (120, 14), (124, 14), (128, 10)];
        let mut prefixes = usual.map(|(second, length)| Prefix {
            address: u32::from_be_bytes([10, second, 0, 0]),
            length,
        });
        for (index, text) in given.into_iter().enumerate() {
            if let Some(text) = text {
                prefixes[index] = Prefix::read(text, Self::PATHS[index])?;
            }
        }
        let first_asn = spec.first_asn.unwrap_or(PRIVATE_ASNS[1][0]);
        let [first, last_asn] = PRIVATE_ASNS[usize::from(first_asn > PRIVATE_ASNS[0][1])];
        if !(first..=last_asn).contains(&first_asn) {
            let fault = say::asn_not_private(first_asn);
            return Err(InputError::new(ErrorCode::OutOfRange, "addressing.first_asn", fault));
        }
        Ok(Self {
            prefixes,
            first_asn,
            last_asn,
        })
    }
}

impl Prefix {
    fn read(text: &str, path: &str) -> Result<Self> {
        let Some(prefix) = Self::parse(text.trim()) else {
            return Err(InputError::new(ErrorCode::WrongType, path, say::not_a_prefix(text)));
        };
        let whole = prefix.widened_to(prefix.length);
        let fault = match prefix.address >> 24 {
            _ if whole != prefix => say::prefix_has_host_bits(prefix, whole),
            first if prefix.length < 8 || matches!(first, 0 | 127 | 224..) => say::prefix_not_for_hosts(prefix),
            _ => return Ok(prefix),
        };
        Err(InputError::new(ErrorCode::OutOfRange, path, fault))
    }

    fn parse(text: &str) -> Option<Self> {
        let (octets, length) = text.split_once('/')?;
        let (mut address, mut count) = (0, 0);
        for octet in octets.split('.') {
            address = address << 8 | octet.parse().ok().filter(|octet: &u32| *octet < 256)?;
            count += 1;
        }
        let length = length.parse().ok().filter(|length| *length <= 32 && count == 4)?;
        Some(Self { address, length })
    }

    pub(crate) fn size(self) -> u64 {
        1 << (32 - self.length)
    }

    /// The prefix of some length that holds this address.
    fn widened_to(self, length: u32) -> Self {
        let address = self.address & !u32::MAX.checked_shr(length).unwrap_or(0);
        Self { address, length }
    }

    /// One of at least so many equal shares.
    pub(crate) fn share(self, index: u32, count: u32) -> Self {
        let length = self.length + count.next_power_of_two().ilog2();
        self.at(index << (32 - length), length)
    }

    pub(crate) fn at(self, offset: u32, length: u32) -> Self {
        let address = self.address + offset;
        Self { address, length }
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        let length = self.length.min(other.length);
        self.widened_to(length) == other.widened_to(length)
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [a, b, c, d] = self.0.to_be_bytes().map(u32::from);
        write!(f, "{a}.{b}.{c}.{d}")
    }
}

impl fmt::Display for Prefix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", Address(self.address), self.length)
    }
}
