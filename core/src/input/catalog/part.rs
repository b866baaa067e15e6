//! A part as it is bought, whatever its kind.

use super::{CableSpec, EquipmentSpec, NicSpec, ServerSpec, Source, SwitchSpec, Technology, TransceiverSpec};
use crate::base::text;
use crate::base::units::Watts;

/// How the id of a [`Part::stand_in`] starts.
const STAND_IN: &str = "any-maker-";

/// What a figure rests on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Basis {
    /// The price list, or the scenario's `catalog`.
    Given,
    /// A description of the part in the place where the scenario uses it.
    Entered,
    Sourced,
    Estimate,
}

/// What the bill and the racks need to know of a part. Figures are for one device, even where several are sold as one.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Part {
    pub(crate) id: String,
    /// Whether its id follows the maker's naming scheme, with no source for that very number.
    pub(crate) id_is_guessed: bool,
    pub(crate) name: String,
    pub(crate) aliases: Vec<String>,
    pub(crate) price_usd: Option<f64>,
    pub(crate) price_basis: Basis,
    pub(crate) typical: Watts,
    pub(crate) watts_basis: Basis,
    /// With its adapters and optics; zero for those themselves.
    pub(crate) max: Watts,
    pub(crate) rack_units: u32,
    /// Devices that are sold as one: the trays of an NVL72 rack.
    pub(crate) per_order: u32,
    pub(crate) length_m: Option<f64>,
    pub(crate) discontinued: bool,
}

/// The keys that every part on sale has. `id` and `name` are empty where they are not given.
#[derive(Default)]
pub(crate) struct Listing<'a> {
    pub(crate) id: &'a str,
    pub(crate) name: &'a str,
    pub(crate) aliases: &'a [String],
    pub(crate) price_usd: Option<f64>,
    pub(crate) discontinued: bool,
    typical_w: Option<f64>,
    sources: &'a [Source],
}

pub(crate) trait Sold {
    fn listing(&self) -> Listing<'_>;
}

macro_rules! sold {
    ($($spec:ty),*) => {$(
        impl Sold for $spec {
            fn listing(&self) -> Listing<'_> {
                Listing {
                    id: self.id.as_deref().unwrap_or_default(),
                    name: self.name.as_deref().unwrap_or_default(),
                    aliases: self.aliases.as_deref().unwrap_or_default(),
                    price_usd: self.price_usd,
                    discontinued: self.discontinued.unwrap_or(false),
                    typical_w: self.typical_w,
                    sources: self.sources.as_deref().unwrap_or_default(),
                }
            }
        }
    )*};
}

sold!(
    ServerSpec,
    NicSpec,
    SwitchSpec,
    TransceiverSpec,
    CableSpec,
    EquipmentSpec
);

/// What the figure under `key` rests on.
pub(crate) fn basis_in(sources: &[Source], key: &str) -> Basis {
    let supports = |source: &&Source| source.fields.iter().flatten().any(|field| field == key);
    let Some(source) = sources.iter().find(supports) else {
        return Basis::Estimate;
    };
    match (&source.url, source.evidence) {
        (Some(_), _) => Basis::Sourced,
        (None, Some(_)) => Basis::Given,
        (None, None) => Basis::Entered,
    }
}

impl Listing<'_> {
    pub(crate) fn basis(&self, key: &str) -> Basis {
        basis_in(self.sources, key)
    }

    /// The part. `noun` names one without an id, and `usual` stands in for watts that are not given.
    pub(crate) fn part(&self, noun: &str, usual: Watts) -> Part {
        Part {
            id: if self.id.is_empty() {
                format!("custom-{noun}")
            } else {
                self.id.into()
            },
            id_is_guessed: false,
            name: match (self.name, self.id) {
                ("", "") => format!("Custom {noun}"),
                ("", name) | (name, _) => name.into(),
            },
            aliases: self.aliases.into(),
            price_usd: self.price_usd,
            price_basis: self.basis("price_usd"),
            typical: self.typical_w.map_or(usual, Watts),
            watts_basis: if self.typical_w.is_some() {
                self.basis("typical_w")
            } else {
                Basis::Estimate
            },
            max: Watts(0.0),
            rack_units: 0,
            per_order: 1,
            length_m: None,
            discontinued: self.discontinued,
        }
    }
}

/// Whether an id is one that a part without its own was given, and that names nothing in the catalog.
pub(crate) fn is_made_up(id: &str) -> bool {
    id.starts_with("custom-") || is_stand_in(id)
}

pub(crate) fn is_stand_in(id: &str) -> bool {
    id.starts_with(STAND_IN)
}

impl Part {
    /// Its id in the catalog. That of a cable's length is its family's, which is its last alias.
    pub(crate) fn catalog_id(&self) -> &str {
        self.length_m.and(self.aliases.last()).unwrap_or(&self.id)
    }

    /// Its figures without its name: what takes its place in a plan when the vendor sells nothing that does its job.
    pub(crate) fn stand_in(self, noun: &str, technology: Technology, ports: u32, port_gbps: f64) -> Self {
        let gbps = text::number(port_gbps).replace(',', "");
        let speaks = if technology == Technology::Infiniband {
            "InfiniBand"
        } else {
            "Ethernet"
        };
        Self {
            id: format!("{STAND_IN}{speaks}-{noun}-{ports}x{gbps}g").to_ascii_lowercase(),
            name: format!("{speaks} {noun}, {ports} × {gbps}G (not on offer)"),
            aliases: Vec::new(),
            price_basis: Basis::Estimate,
            watts_basis: Basis::Estimate,
            discontinued: false,
            ..self
        }
    }

    /// Something that is needed, and that the catalog has no part for.
    pub(crate) fn unknown(id: &str, name: &str) -> Self {
        Listing {
            id,
            name,
            ..Listing::default()
        }
        .part("", Watts(0.0))
    }
}

impl TransceiverSpec {
    pub(crate) fn part(&self) -> Part {
        self.listing().part("transceiver", self.typical())
    }

    /// Modules draw about 2 W for each 100 Gb/s.
    pub(crate) fn typical(&self) -> Watts {
        let gbps = self.link_gbps.iter().flatten().next().unwrap_or(&0.0) * f64::from(self.ports.unwrap_or(1));
        Watts(self.typical_w.unwrap_or(gbps / 50.0))
    }
}

impl CableSpec {
    /// One of its stocked lengths. A price for the whole family applies to each.
    pub(crate) fn part_at(&self, stock: usize) -> Part {
        let mut family = self.listing().part("cable", Watts(0.0));
        let length = self.lengths()[stock];
        let id = self.id_at(stock);
        let ordering_number = self.ordering_number_of(&id);
        family.aliases.extend(ordering_number.cloned());
        family.aliases.push(family.id);
        Part {
            id,
            id_is_guessed: self.part_numbers.is_some()
                && ordering_number.is_none()
                && self.listing().basis("part_numbers") == Basis::Estimate,
            name: format!("{}, {} m", family.name, text::number(length)),
            price_usd: self.price_usd_at(stock),
            length_m: Some(length),
            ..family
        }
    }
}

impl EquipmentSpec {
    /// A trunk that is made to one length. A price for the whole family applies to each.
    pub(crate) fn part_of_length(&self, length_m: f64) -> Part {
        let mut family = self.part();
        let (id, length) = (format!("{}-{length_m}m", family.id), text::number(length_m));
        family.aliases.push(family.id);
        Part {
            id,
            name: format!("{}, {length} m", family.name),
            price_usd: self
                .price_usd
                .map(|price| price + self.price_usd_per_m.unwrap_or(0.0) * length_m),
            length_m: Some(length_m),
            ..family
        }
    }

    pub(crate) fn part(&self) -> Part {
        let part = self.listing().part("equipment", Watts(self.max_w.unwrap_or(0.0)));
        Part {
            max: self.max_w.map_or(part.typical, Watts),
            rack_units: self.rack_units.unwrap_or(1),
            ..part
        }
    }
}
