//! Tells a host who can act on a finding, and where in the scenario its change goes.

use crate::base::finding::{Finding, FindingCode};
use crate::base::table::Overlay;
use crate::base::value::Value;
use crate::input::scenario::{Cluster, Scenario};

/// Besides these, every finding of the price list is for the seller.
const FOR_THE_SELLER: [FindingCode; 4] = [
    FindingCode::PART_NOT_OFFERED,
    FindingCode::KINDS_LEFT_OPEN,
    FindingCode::CONNECTOR_ASSUMED,
    FindingCode::UNPRICED_PARTS,
];
/// The keys of a pool that remedies change, other than its fabric.
const POOL_KEYS: [&str; 3] = ["server", "training", "calibration"];

pub(super) fn address(finding: &mut Finding, scenario: &Scenario, cluster: &Cluster) {
    let is_for_seller = finding.code.starts_with("price") || FOR_THE_SELLER.into_iter().any(|code| finding.is(code));
    finding.for_seller = is_for_seller.then_some(true);
    if scenario.pools.is_some() && move_into_pool(finding, scenario, cluster).is_none() {
        finding.changes = None;
    }
}

/// None if there is no change, or it removes a key that the pool would then inherit.
fn move_into_pool(finding: &mut Finding, scenario: &Scenario, cluster: &Cluster) -> Option<()> {
    let Value::Object(changes) = finding.changes.as_mut()? else {
        return None;
    };
    let mut names = cluster.pools.iter().map(|pool| Some(&pool.name));
    let pool = names.position(|name| name == finding.pool.as_ref()).unwrap_or(0);
    let inherited = scenario.fabric.as_ref().map(Overlay::keys).unwrap_or_default();
    for (path, value) in changes {
        let owner = match path.split_once('.').unwrap_or((path, "")) {
            ("fabric", key) if *value == Value::Null && inherited.contains(&key) => return None,
            ("fabric", _) => cluster.pools[pool].fabric_owner,
            (key, _) if POOL_KEYS.contains(&key) => pool,
            _ => continue,
        };
        *path = format!("pools[{owner}].{path}");
    }
    Some(())
}
