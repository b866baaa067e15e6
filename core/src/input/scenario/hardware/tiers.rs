//! The switch of each tier, and the speed between them.

use super::{Balancing, Switch, agreed_technology};
use crate::base::error::{ErrorCode, InputError, Result};
use crate::base::message::say;
use crate::input::catalog::{Parts, SwitchSpec, Technology, look_up};
use crate::input::read::{Choice, within};
use crate::input::scenario::{FabricSpec, Ports, Radix};

/// A tier without a switch of its own has the one below's.
#[derive(Debug, Clone)]
pub(crate) struct TierSwitches {
    pub(crate) leaf: Switch,
    spine: Option<Box<Switch>>,
    /// For every tier above the spines.
    core: Option<Box<Switch>>,
}

impl TierSwitches {
    pub(crate) fn all(switch: Switch) -> Self {
        Self {
            leaf: switch,
            spine: None,
            core: None,
        }
    }

    pub(in crate::input::scenario) fn resolve(
        leaf: Switch,
        spec: &FabricSpec,
        technology: Technology,
        hosts: Ports,
        parts: &Parts,
    ) -> Result<Self> {
        let usual_gbps = spec.uplink_gbps.unwrap_or(leaf.usual_uplink_gbps(hosts)).max(1.0);
        let upper = |choice: &Option<Choice<SwitchSpec>>, key| {
            let Some(choice) = choice else { return Ok(None) };
            let spec = look_up(choice, &parts.catalog().switches, key)?;
            agreed_technology(Some(technology), Some(&spec), key)?;
            let switch = Switch::new(&spec, technology, usual_gbps, parts).map_err(|error| error.under(key))?;
            Ok(Some(Box::new(switch)))
        };
        Ok(Self {
            spine: upper(&spec.spine_switch, "spine_switch")?,
            core: upper(&spec.core_switch, "core_switch")?,
            leaf,
        })
    }

    /// Tier 0 is the leaves.
    pub(crate) fn at(&self, tier: usize) -> &Switch {
        match (tier, &self.spine, &self.core) {
            (2.., _, Some(core)) => core,
            (1.., Some(spine), _) => spine,
            _ => &self.leaf,
        }
    }

    /// The speed that was given, or else the leaves' usual one, as far as every tier's ports can run at it.
    pub(crate) fn uplink_gbps(&self, given: Option<f64>, hosts: Ports) -> Result<f64> {
        let slower = |a: &'_ Switch, b: &'_ Switch| a.port_gbps.total_cmp(&b.port_gbps);
        let slowest = self.each().min_by(|a, b| slower(a, b)).unwrap_or(&self.leaf);
        match within("uplink_gbps", given, 1.0, 12_800.0)? {
            None => Ok(self.leaf.usual_uplink_gbps(hosts).min(slowest.port_gbps)),
            Some(gbps) if gbps <= slowest.port_gbps => Ok(gbps),
            Some(_) => {
                let fault = say::uplink_faster_than_ports(&slowest.id, slowest.port_gbps);
                Err(InputError::new(ErrorCode::Conflict, "uplink_gbps", fault))
            }
        }
    }

    /// The ports of the leaf, the spine and the core for links of this speed.
    pub(crate) fn radixes(&self, uplink_gbps: f64) -> [Radix; 3] {
        let slowest_lane = self
            .each()
            .map(|switch| switch.cage.lane_gbps)
            .fold(f64::INFINITY, f64::min);
        [0, 1, 2].map(|tier| self.at(tier).radix(uplink_gbps, slowest_lane))
    }

    /// What every tier can do on links of this speed.
    pub(crate) fn balancing(&self, uplink_gbps: f64) -> Balancing {
        let of_each = self.each().map(|switch| switch.balancing(uplink_gbps));
        of_each.min().unwrap_or(Balancing::Hashing)
    }

    pub(crate) fn each(&self) -> impl Iterator<Item = &Switch> {
        (0..3).map(|tier| self.at(tier))
    }
}
