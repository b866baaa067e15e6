//! Finds an entry by id, and checks one that the user describes.

use super::{CableSpec, EquipmentSpec, GpuSpec, Medium, NicSpec, ServerSpec, SwitchSpec, TransceiverSpec};
use super::{Evidence, Sold, Source};
use crate::base::error::{ErrorCode, InputError, Result};
use crate::base::message::{Message, say};
use crate::base::table::Overlay;
use crate::input::read::{Choice, remedy_among, within};

const MOST_LENGTHS: usize = 64;
const LONGEST_ID: usize = 80;

/// Something that has a catalog id, and can be described as changes to another.
pub(crate) trait Entry: Overlay + Clone {
    fn id(&self) -> Option<&str>;
    fn base(&self) -> Option<&str>;

    /// The user's description with `base` filling its gaps, checked. Paths in errors start inside it.
    ///
    /// A seller's catalog is `evidence` for its own figures. A description elsewhere in a scenario has none.
    fn completed(&self, base: Option<&Self>, _evidence: Option<Evidence>) -> Result<Self> {
        Ok(base.map_or_else(|| self.clone(), |base| self.over(base)))
    }
}

/// The entry that an id names, or a description with its base filled in.
pub(crate) fn look_up<T: Entry>(choice: &Choice<T>, entries: &[T], path: &str) -> Result<T> {
    let found = match choice {
        Choice::Id(id) => find(id, entries, "").cloned(),
        Choice::Custom(custom) => base_of(&**custom, entries).and_then(|base| custom.completed(base, None)),
    };
    found.map_err(|error| error.under(path))
}

pub(super) fn base_of<'a, T: Entry>(custom: &T, entries: &'a [T]) -> Result<Option<&'a T>> {
    custom.base().map(|base| find(base, entries, "base")).transpose()
}

pub(crate) fn position_of<T: Entry>(id: &str, entries: &[T]) -> Option<usize> {
    entries
        .iter()
        .position(|entry| entry.id().is_some_and(|known| known.eq_ignore_ascii_case(id.trim())))
}

pub(crate) fn find<'a, T: Entry>(id: &str, entries: &'a [T], path: &str) -> Result<&'a T> {
    match position_of(id, entries) {
        Some(index) => Ok(&entries[index]),
        None => Err(unknown_id(
            path,
            id,
            &entries.iter().filter_map(Entry::id).collect::<Vec<_>>(),
        )),
    }
}

pub(super) fn unknown_id(path: &str, id: &str, known: &[&str]) -> InputError {
    let fault = say::id_unknown(id, remedy_among(id, known));
    InputError::new(ErrorCode::UnknownValue, path, fault)
}

/// Implements [`Entry`], given each number's range, the keys that belong to one id alone, what else a change
/// makes stale, and any further check.
macro_rules! entry {
    (
        $spec:ty { $($key:ident: $least:literal..=$most:literal),* }
        $(own: $($own:ident),*;)? $(stale: $stale:ident;)? $(check: $check:ident;)?
    ) => {
        impl Entry for $spec {
            fn id(&self) -> Option<&str> {
                self.id.as_deref()
            }

            fn base(&self) -> Option<&str> {
                self.base.as_deref()
            }

            fn completed(&self, base: Option<&Self>, evidence: Option<Evidence>) -> Result<Self> {
                let mut whole = self.over(base.unwrap_or(self));
                whole.id = whole.id.as_deref().map(plain_id).transpose()?;
                $(if whole.id.as_deref() != base.and_then(Entry::id) {
                    $(whole.$own.clone_from(&self.$own);)*
                })?
                $($stale(self, &mut whole, base.unwrap_or(self));)?
                mark_given(&mut whole.sources, &self.keys(), evidence);
                const RANGES: &[(&str, f64, f64)] = &[$((stringify!($key), $least, $most)),*];
                check_ranges(RANGES, &[$(whole.$key.map(f64::from)),*])?;
                $($check(&whole)?;)?
                Ok(whole)
            }
        }
    };
}

entry! { GpuSpec {
    bf16_tflops: 0.1..=1e6, fp8_tflops: 0.1..=1e6, fp4_tflops: 0.1..=1e6, matmul_tflops: 0.1..=1e6,
    memory_gbyte: 0.1..=1e6, memory_gbyte_s: 1.0..=1e7, max_w: 1.0..=1e5, scale_up_gbyte_s: 0.1..=1e6,
    scale_up_peers: 1.0..=1024.0, pcie_generation: 3.0..=7.0, price_usd: 0.0..=1e9
} stale: drop_stale_gpu_figures; }
entry! { ServerSpec {
    gpus: 0.0..=1024.0, nics: 0.0..=64.0, nic_gbps: 1.0..=12_800.0, nics_per_cage: 1.0..=2.0, io_nics: 0.0..=8.0,
    pcie_generation: 3.0..=7.0, pcie_lanes: 1.0..=48.0, scale_up_domain: 1.0..=65_536.0,
    servers_per_order: 1.0..=1024.0, scale_up_switches: 0.0..=64.0, rack_units: 1.0..=100.0, typical_w: 50.0..=2e6,
    max_w: 50.0..=2e6, price_usd: 0.0..=1e12, power_shelves: 0.0..=16.0, management_switches: 0.0..=4.0,
    price_usd_without_gpus: 0.0..=1e12, slots: 0.0..=64.0, ocp_slots: 0.0..=8.0, power_feeds: 2.0..=6.0
} own: discontinued, aliases; stale: drop_stale_server_figures; }
entry! { NicSpec {
    gbps: 1.0..=12_800.0, ports: 1.0..=8.0, port_gbps: 1.0..=12_800.0, ethernet_port_gbps: 1.0..=12_800.0,
    lane_gbps: 1.0..=800.0, pcie_generation: 3.0..=7.0, typical_w: 0.0..=1e3, price_usd: 0.0..=1e12
} own: discontinued, aliases; stale: drop_stale_nic_figures; }
entry! { SwitchSpec {
    ports: 4.0..=4096.0, port_gbps: 1.0..=12_800.0, ports_per_cage: 1.0..=2.0, lane_gbps: 1.0..=800.0,
    breakout: 1.0..=8.0, uplinks: 2.0..=64.0, switches_per_order: 1.0..=8.0, line_card_ports: 1.0..=4096.0,
    rack_units: 1.0..=100.0, typical_w: 5.0..=1e6, max_w: 5.0..=1e6, price_usd: 0.0..=1e12
} own: discontinued, aliases; stale: drop_stale_switch_figures; }
entry! { TransceiverSpec {
    ports: 1.0..=8.0, lane_gbps: 1.0..=800.0, reach_m: 1.0..=1e5, typical_w: 0.0..=1e3, price_usd: 0.0..=1e12
} own: discontinued, aliases, maker; check: check_transceiver; }
entry! { CableSpec {
    links: 1.0..=8.0, legs: 1.0..=8.0, lane_gbps: 1.0..=800.0, typical_w: 0.0..=1e3, price_usd: 0.0..=1e12,
    price_usd_per_m: 0.0..=1e6
} own: discontinued, aliases, part_numbers, ordering_numbers, maker; stale: drop_stale_cable_figures; check: check_cable; }
entry! { EquipmentSpec {
    rack_units: 0.0..=100.0, typical_w: 0.0..=1e6, max_w: 0.0..=1e6, price_usd: 0.0..=1e12, price_usd_per_m: 0.0..=1e6,
    capacity_tbyte: 1.0..=1e6, read_gbyte_s: 0.1..=1e5, write_gbyte_s: 0.1..=1e5, fewest: 1.0..=64.0, ports: 2.0..=256.0,
    port_gbps: 1.0..=12_800.0, supply_kw: 1.0..=1e3, cooling_kw: 10.0..=1e5, flow_l_min: 10.0..=1e6
} own: discontinued, aliases; }

/// A measured speed belongs to the peak that it was measured at.
fn drop_stale_gpu_figures(given: &GpuSpec, whole: &mut GpuSpec, base: &GpuSpec) {
    if whole.bf16_tflops != base.bf16_tflops {
        whole.matmul_tflops = given.matmul_tflops;
    }
}

/// Other GPUs have another price and draw, and other NICs are not the built-in ones.
fn drop_stale_server_figures(given: &ServerSpec, whole: &mut ServerSpec, base: &ServerSpec) {
    let same_model = |gpu: &Choice<GpuSpec>| match (gpu, &base.gpu) {
        (Choice::Id(id), Some(Choice::Id(own))) => id.eq_ignore_ascii_case(own),
        (Choice::Custom(custom), Some(Choice::Id(own))) => custom.base.as_ref() == Some(own),
        _ => false,
    };
    let gpus_differ = whole.gpus != base.gpus || !given.gpu.as_ref().is_none_or(same_model);
    if gpus_differ {
        (whole.typical_w, whole.max_w) = (given.typical_w, given.max_w);
    }
    if whole.nic != base.nic || (base.nic_gbps.is_some() && whole.nic_gbps > base.nic_gbps) {
        whole.nic.clone_from(&given.nic);
        (whole.nic_gbps, whole.nics_built_in, whole.nics_per_cage) =
            (given.nic_gbps, given.nics_built_in, given.nics_per_cage);
    }
    let has_more_built_in = whole.nics_built_in == Some(true) && base.nics.is_some() && whole.nics > base.nics;
    if has_more_built_in {
        whole.price_usd_without_gpus = given.price_usd_without_gpus;
    }
    if gpus_differ || has_more_built_in {
        whole.price_usd = given.price_usd;
        rename(given, [&mut whole.id, &mut whole.name], &mut whole.aliases);
    }
}

/// An adapter of another speed is another product.
fn drop_stale_nic_figures(given: &NicSpec, whole: &mut NicSpec, base: &NicSpec) {
    if (whole.gbps, whole.ports) != (base.gbps, base.ports) {
        (whole.port_gbps, whole.ethernet_port_gbps) = (given.port_gbps, given.ethernet_port_gbps);
        (whole.lane_gbps, whole.price_usd, whole.typical_w) = (given.lane_gbps, given.price_usd, given.typical_w);
        rename(given, [&mut whole.id, &mut whole.name], &mut whole.aliases);
    }
}

/// So is a switch with other ports.
fn drop_stale_switch_figures(given: &SwitchSpec, whole: &mut SwitchSpec, base: &SwitchSpec) {
    if (whole.ports, whole.port_gbps) != (base.ports, base.port_gbps) {
        (whole.price_usd, whole.typical_w, whole.max_w) = (given.price_usd, given.typical_w, given.max_w);
        rename(given, [&mut whole.id, &mut whole.name], &mut whole.aliases);
    }
    if whole.port_gbps != base.port_gbps {
        whole.lane_gbps = given.lane_gbps;
    }
}

/// Another product must be neither ordered under its base's number nor priced from its base's row of a price list.
fn rename(given: &dyn Sold, [id, name]: [&mut Option<String>; 2], aliases: &mut Option<Vec<String>>) {
    let given = given.listing();
    if let Some(id) = id.as_mut().filter(|_| given.id.is_empty()) {
        id.insert_str(0, "custom-");
        *aliases = Some(given.aliases.into());
    }
    if let Some(name) = name.as_mut().filter(|_| given.name.is_empty()) {
        name.push_str(" (modified)");
    }
}

/// A price that is given is the whole price, and other lengths have other numbers.
fn drop_stale_cable_figures(given: &CableSpec, whole: &mut CableSpec, base: &CableSpec) {
    if given.price_usd.is_some() {
        whole.price_usd_per_m = given.price_usd_per_m;
    }
    if whole.lengths_m != base.lengths_m && given.part_numbers.is_none() {
        let known = |length: &f64| base.lengths().iter().position(|stocked| stocked == length);
        let numbers = whole
            .lengths()
            .iter()
            .map(|length| whole.part_numbers.as_ref()?.get(known(length)?).cloned());
        whole.part_numbers = numbers.collect();
    }
}

fn plain_id(id: &str) -> Result<String> {
    if !(1..=LONGEST_ID).contains(&id.trim().len()) {
        let fault = say::part_id_malformed(id, LONGEST_ID);
        return Err(InputError::new(ErrorCode::OutOfRange, "id", fault));
    }
    Ok(id.trim().to_ascii_lowercase())
}

/// The user's own figures are neither sourced nor estimates: a source without a page stands for them.
fn mark_given(sources: &mut Option<Vec<Source>>, keys: &[&str], evidence: Option<Evidence>) {
    let fields = Some(keys.iter().map(|key| (*key).into()).collect());
    sources.get_or_insert_default().insert(
        0,
        Source {
            fields,
            url: None,
            evidence,
        },
    );
}

fn check_ranges(ranges: &[(&str, f64, f64)], values: &[Option<f64>]) -> Result<()> {
    for ((key, least, most), value) in ranges.iter().zip(values) {
        within(key, *value, *least, *most)?;
    }
    Ok(())
}

fn require(key: &str, given: bool) -> Result<()> {
    if given {
        Ok(())
    } else {
        Err(InputError::new(ErrorCode::Missing, key, say::part_key_missing()))
    }
}

fn require_list(key: &str, list: Option<&[f64]>, least: f64, most: f64) -> Result<()> {
    require(key, list.is_some_and(|list| !list.is_empty()))?;
    list.into_iter()
        .flatten()
        .try_for_each(|value| within(key, Some(*value), least, most).map(drop))
}

fn check_transceiver(spec: &TransceiverSpec) -> Result<()> {
    require("connector", spec.connector.is_some())?;
    require("fiber", spec.fiber.is_some())?;
    require("reach_m", spec.reach_m.is_some())?;
    require_list("link_gbps", spec.link_gbps.as_deref(), 1.0, 12_800.0)
}

fn check_cable(spec: &CableSpec) -> Result<()> {
    let conflict = |key, fault: Message| Err(InputError::new(ErrorCode::Conflict, key, fault));
    require("medium", spec.medium.is_some())?;
    require_list("lengths_m", spec.lengths_m.as_deref(), 0.1, 1e5)?;
    let lengths = spec.lengths();
    if lengths.len() > MOST_LENGTHS || !lengths.is_sorted_by(|a, b| a < b) {
        return conflict("lengths_m", say::cable_lengths_unordered(MOST_LENGTHS));
    }
    if spec
        .part_numbers
        .as_ref()
        .is_some_and(|numbers| numbers.len() != lengths.len())
    {
        return conflict("part_numbers", say::cable_numbers_mismatch());
    }
    if spec.medium == Some(Medium::Fiber) {
        return require("fiber", spec.fiber.is_some());
    }
    if !spec.links.unwrap_or(1).is_multiple_of(spec.legs.unwrap_or(1)) {
        return conflict("links", say::cable_legs_unequal());
    }
    require("connector", spec.connector.is_some())?;
    require_list("link_gbps", spec.link_gbps.as_deref(), 1.0, 12_800.0)
}
