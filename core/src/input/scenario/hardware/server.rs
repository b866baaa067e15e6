//! A server, or one tray of an NVL72 rack.

use super::{Gpu, Nic, is_usual_leaf, speaks};
use crate::base::error::{ErrorCode, InputError, Result};
use crate::base::message::say;
use crate::base::units::{Bandwidth, Watts};
use crate::input::catalog::{
    Basis, Cooling, GpuSpec, NicPlacement, NicSpec, Part, Parts, ScaleUp, ServerSpec, Sold, Technology, basis_in, find,
    look_up,
};
use crate::input::read::Choice;

const DEFAULT_SERVER: &str = "dgx-h100";
/// A server's most watts for each watt of its GPUs: 1.82 on a DGX H100, 1.79 on a DGX B200.
const SERVER_PER_GPU_WATTS: f64 = 1.8;
/// The most that a two-socket server without GPUs draws; an estimate.
const CPU_SERVER_WATTS: Watts = Watts(1000.0);
/// The share of its maximum that a server draws under load; an estimate.
const TYPICAL_LOAD: f64 = 0.8;

#[derive(Debug, Clone)]
pub(crate) struct Server {
    pub(crate) id: String,
    pub(crate) name: String,
    pub(crate) part: Part,
    pub(crate) gpu: Gpu,
    /// 0 to 1,024.
    pub(crate) gpus: u32,
    /// Compute NICs: 0 to 64.
    pub(crate) nics: u32,
    /// Which, unless that is left to suit the switch.
    pub(crate) nic: Option<Nic>,
    /// A NIC's rated speed. `Pool::nic_bandwidth` has what it can really carry.
    pub(crate) nic_gbps: f64,
    pub(crate) nic_technologies: Vec<Technology>,
    pub(crate) nic_placement: NicPlacement,
    pub(crate) nics_built_in: bool,
    /// A divisor of `nics`.
    pub(crate) nics_per_cage: u32,
    /// The built-in adapter for storage and the front end, and how many of it there are.
    pub(crate) io_nic: Option<(NicSpec, u32)>,
    /// PCIe slots for adapters, if they are known.
    pub(crate) slots: Option<u32>,
    pub(crate) ocp_slots: u32,
    pub(crate) pcie_generation: u32,
    pub(crate) pcie_lanes: u32,
    pub(crate) scale_up: ScaleUp,
    /// GPUs that share a scale-up link: a divisor or a multiple of `gpus`, and 1 with PCIe alone.
    pub(crate) scale_up_domain: u32,
    /// 18 where whole NVL72 racks are bought, and otherwise 1.
    pub(crate) servers_per_order: u32,
    pub(crate) comes_with: RackFittings,
    pub(crate) power_feeds: u32,
    pub(crate) cooling: Cooling,
}

/// What a rack-scale system has beside its compute trays. Their price and power are in the trays'.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct RackFittings {
    pub(crate) scale_up_switches: u32,
    pub(crate) power_shelves: u32,
    pub(crate) management_switches: u32,
}

impl RackFittings {
    fn of(spec: &ServerSpec, trays: u32) -> Self {
        let given = |count: Option<u32>| count.filter(|_| trays > 1).unwrap_or(0).min(trays);
        Self {
            scale_up_switches: given(spec.scale_up_switches),
            power_shelves: given(spec.power_shelves),
            management_switches: given(spec.management_switches),
        }
    }
}

impl Server {
    pub(in crate::input::scenario) fn resolve(choice: Option<&Choice<ServerSpec>>, parts: &Parts) -> Result<Self> {
        let servers = &parts.catalog().servers;
        let spec = match choice {
            Some(choice) => look_up(choice, servers, "server")?,
            None => Self::usual(parts).cloned().unwrap_or_default(),
        };
        Self::new(spec, parts).map_err(|error| error.under("server"))
    }

    /// The server of a pool that names none.
    pub(crate) fn usual(parts: &Parts) -> Option<&ServerSpec> {
        let score = |server: &ServerSpec| {
            (server.gpus != Some(0)).then(|| f64::from(server.id.as_deref() != Some(DEFAULT_SERVER)))
        };
        parts.best(&parts.catalog().servers, &score)
    }

    fn new(spec: ServerSpec, parts: &Parts) -> Result<Self> {
        let catalog = parts.catalog();
        let gpu = look_up(
            spec.gpu.as_ref().unwrap_or(&Choice::Id("h100-sxm".into())),
            &catalog.gpus,
            "gpu",
        )?;
        let gpus = spec.gpus.unwrap_or(8);
        let nics = spec.nics.unwrap_or(gpus.min(64));
        let io_nic = spec
            .io_nic
            .as_ref()
            .map(|id| find(id, &catalog.nics, "io_nic"))
            .transpose()?;
        let nic_spec = spec
            .nic
            .as_ref()
            .map(|nic| look_up(nic, &catalog.nics, "nic"))
            .transpose()?
            .map(|nic| NicSpec {
                gbps: nic.gbps.or(spec.nic_gbps.filter(|_| nic.port_gbps.is_none())),
                ..nic
            });
        let nic = nic_spec.as_ref().map(Nic::new);
        let nic_gbps = spec
            .nic_gbps
            .or(nic.as_ref().map(|nic| nic.ports.gbps))
            .unwrap_or(400.0);
        if let Some(nic) = nic.as_ref().filter(|nic| nic.ports.gbps < nic_gbps) {
            let fault = say::nic_slower_than_given(&nic.part.id, nic.ports.gbps);
            return Err(InputError::new(ErrorCode::Conflict, "nic_gbps", fault));
        }
        let nic_spec = nic_spec.unwrap_or_default();
        let (scale_up, scale_up_domain) = match gpus {
            0 => (ScaleUp::Pcie, 1),
            _ => scale_up_of(&spec, gpu.scale_up, gpus)?,
        };

        let part = part_of(&spec, &gpu, gpus, scale_up_domain);
        let gpu = Gpu::new(gpu, scale_up, scale_up_domain);
        let slot_generation = spec.pcie_generation.unwrap_or(gpu.pcie_generation);
        Ok(Self {
            id: part.id.clone(),
            name: part.name.clone(),
            nic_technologies: nic_spec
                .technologies
                .unwrap_or(vec![Technology::Infiniband, Technology::Roce]),
            nic_placement: spec.nic_placement.unwrap_or(NicPlacement::Near),
            nics_built_in: spec.nics_built_in.unwrap_or(false),
            nics_per_cage: spec
                .nics_per_cage
                .filter(|shared| nics.is_multiple_of(*shared))
                .unwrap_or(1),
            io_nic: io_nic.map(|nic| (nic.clone(), spec.io_nics.unwrap_or(1))),
            pcie_generation: slot_generation.min(nic_spec.pcie_generation.unwrap_or(slot_generation)),
            pcie_lanes: spec.pcie_lanes.unwrap_or(16),
            slots: spec.slots,
            ocp_slots: spec.ocp_slots.unwrap_or(0),
            servers_per_order: part.per_order,
            comes_with: RackFittings::of(&spec, part.per_order),
            power_feeds: spec.power_feeds.unwrap_or(2),
            cooling: spec.cooling.unwrap_or(Cooling::Air),
            part,
            gpu,
            gpus,
            nics,
            nic,
            nic_gbps,
            scale_up,
            scale_up_domain,
        })
    }

    /// Whether its NICs can run a technology. Only those with a parts list can be ruled out.
    pub(crate) fn speaks(&self, technology: Technology) -> bool {
        let needed = technology.of_switches().of_parts();
        needed.is_none_or(|needed| self.nic_technologies.contains(&needed))
    }

    /// Whether a fabric of this technology can be proposed for it: its NIC, or else one on offer, speaks to a leaf on offer.
    pub(crate) fn can_be_offered(&self, technology: Technology, parts: &Parts) -> bool {
        let is_offered = |id: &Option<String>| parts.offers(id.as_deref().unwrap_or_default());
        let nics = &parts.catalog().nics;
        let has_nic = || nics.iter().any(|nic| speaks(nic, technology) && is_offered(&nic.id));
        self.nic_technologies.contains(&technology)
            && has_leaf_on_offer(technology, parts)
            && (self.nic.is_some() || has_nic())
    }

    /// The first technology of its NICs that can be offered, or for which at least a switch can.
    pub(super) fn usual_technology(&self, parts: &Parts) -> Technology {
        let spoken = || self.nic_technologies.iter().copied().take(2);
        let first = spoken().next().unwrap_or(Technology::Infiniband);
        if first.of_parts().is_none() {
            return first;
        }
        let offered = spoken().find(|technology| self.can_be_offered(*technology, parts));
        offered
            .or_else(|| spoken().find(|technology| has_leaf_on_offer(*technology, parts)))
            .unwrap_or(first)
    }

    /// Servers that reach each other without a NIC: 18 in an NVL72 rack, and otherwise 1.
    pub(crate) fn servers_per_domain(&self) -> u32 {
        (self.scale_up_domain / self.gpus.max(1)).max(1)
    }

    /// The PCIe slots that its compute NICs leave, if that is known.
    pub(crate) fn free_slots(&self) -> Option<u32> {
        let taken = if self.nics_built_in { 0 } else { self.nics };
        Some(self.slots?.saturating_sub(taken))
    }

    /// Its compute NICs' lanes, where the NIC is known.
    pub(crate) fn nic_lane_gbps(&self) -> Option<f64> {
        self.nic.as_ref().map(|nic| nic.ports.lane_gbps)
    }

    /// What a NIC's slot carries: 126, 252 and 504 Gb/s for 16 lanes of PCIe 3, 4 and 5.
    pub(crate) fn slot_bandwidth(&self) -> Bandwidth {
        pcie_bandwidth(self.pcie_generation, self.pcie_lanes)
    }

    /// The fastest link that a NIC makes to each plane, and the planes: by default, as many as it needs.
    pub(crate) fn link_gbps(&self, technology: Technology, planes: Option<u32>) -> (f64, u32) {
        let fastest = self
            .nic
            .as_ref()
            .map_or(self.nic_gbps, |nic| nic.ports.fastest_link_gbps(technology));
        let planes = planes.unwrap_or(((self.nic_gbps / fastest) as u32).clamp(1, 8));
        ((self.nic_gbps / f64::from(planes)).min(fastest), planes)
    }
}

/// The server as it is bought. The watts, price and height that its entry leaves out follow from its GPUs.
fn part_of(spec: &ServerSpec, gpu: &GpuSpec, gpus: u32, scale_up_domain: u32) -> Part {
    let usual_max = match gpus {
        0 => CPU_SERVER_WATTS,
        _ => Watts(gpu.max_w.unwrap_or(700.0) * f64::from(gpus) * SERVER_PER_GPU_WATTS),
    };
    let max = spec
        .max_w
        .or(spec.typical_w.map(|typical| typical / TYPICAL_LOAD))
        .map_or(usual_max, Watts);
    let mut part = spec.listing().part("server", max * TYPICAL_LOAD);
    if part.price_usd.is_none() {
        let of_gpus = if gpus == 0 {
            Some(0.0)
        } else {
            gpu.price_usd.map(|each| each * f64::from(gpus))
        };
        part.price_usd = spec.price_usd_without_gpus.zip(of_gpus).map(|(bare, gpus)| bare + gpus);
        let bases = [
            spec.listing().basis("price_usd_without_gpus"),
            basis_in(gpu.sources.as_deref().unwrap_or_default(), "price_usd"),
        ];
        part.price_basis = match bases.contains(&Basis::Entered) {
            true => Basis::Entered,
            false => Basis::Estimate,
        };
    }
    Part {
        max: max.max(part.typical),
        rack_units: spec.rack_units.unwrap_or(if scale_up_domain > gpus.max(1) {
            1
        } else {
            gpus.clamp(2, 8)
        }),
        per_order: spec.servers_per_order.unwrap_or(1),
        ..part
    }
}

fn has_leaf_on_offer(technology: Technology, parts: &Parts) -> bool {
    let mut switches = parts.catalog().switches.iter();
    switches.any(|switch| {
        switch.technology == Some(technology) && is_usual_leaf(switch) && parts.offers(switch.listing().id)
    })
}

/// How a server's GPUs are joined, and how many of them are.
fn scale_up_of(spec: &ServerSpec, usual: Option<ScaleUp>, gpus: u32) -> Result<(ScaleUp, u32)> {
    let bridged = spec.scale_up_domain.is_some_and(|domain| domain > 1);
    let scale_up = spec.scale_up.unwrap_or(match usual.unwrap_or(ScaleUp::Pcie) {
        ScaleUp::Pcie if bridged => ScaleUp::Mesh,
        usual => usual,
    });
    let domain = if scale_up == ScaleUp::Pcie {
        1
    } else {
        spec.scale_up_domain.unwrap_or(gpus)
    };
    if !domain.is_multiple_of(gpus) && !gpus.is_multiple_of(domain) {
        let fault = say::domain_does_not_fit(domain, gpus);
        return Err(InputError::new(ErrorCode::Conflict, "scale_up_domain", fault));
    }
    Ok((scale_up, domain))
}

pub(crate) fn pcie_bandwidth(generation: u32, lanes: u32) -> Bandwidth {
    let x16_gbps = [126.0, 252.0, 504.0, 968.0, 1936.0][generation.clamp(3, 7) as usize - 3];
    Bandwidth::gbps(x16_gbps * f64::from(lanes) / 16.0)
}
