//! The fabrics that `recommend` tries.

use super::SearchKey;
use crate::design::sizing::Demand;
use crate::input::catalog::{Basis, ServerSpec, Sold, SwitchSpec, Technology};
use crate::input::read::{Choice, Ratio};
use crate::input::scenario::{Cluster, Layout, PoolSpec, RailsJoinAt, Scenario, Shape, is_usual_leaf};

const LAYOUTS: [Layout; 3] = [Layout::RailOptimized, Layout::RailOnly, Layout::TopOfRack];
const LEAF_RATIOS: [f64; 4] = [1.0, 2.0, 3.0, 7.0];
/// Tried above non-blocking pods, as large sites taper.
const CORE_RATIOS: [f64; 2] = [3.0, 7.0];

/// A choice of switch and of how many NICs a server has. `None` is as the scenario has it.
#[derive(Debug, Clone)]
pub(super) struct Equipment {
    pub(super) technology: Technology,
    pub(super) switch: Option<String>,
    pub(super) nics: Option<u32>,
}

/// The most NICs that any of these gives a server that now has `own`.
pub(super) fn most_nics(equipment: &[Equipment], own: u32) -> u32 {
    equipment.iter().filter_map(|each| each.nics).fold(own, u32::max)
}

/// The pool whose fabric is being chosen.
#[derive(Debug, Clone)]
pub(super) struct Target {
    pub(super) pool: usize,
    /// The pool whose keys describe that fabric.
    pub(super) owner: usize,
    server: String,
    technology: Technology,
    /// Whether the vendor lacks the switch that the scenario names for a higher tier.
    lacks_upper_switch: bool,
}

impl Target {
    pub(super) fn new(cluster: &Cluster, index: usize) -> Self {
        let pool = &cluster.pools[index];
        let switches = &pool.fabric.switches;
        let mut others = switches.each().filter(|switch| switch.id != switches.leaf.id);
        Self {
            lacks_upper_switch: others.any(|switch| !cluster.parts.offers(&switch.id)),
            pool: index,
            owner: pool.fabric_owner,
            server: pool.server.id.clone(),
            technology: pool.fabric.technology,
        }
    }
}

impl Equipment {
    pub(super) fn all(scenario: &Scenario, cluster: &Cluster, target: &Target, keep: &[SearchKey]) -> Vec<Self> {
        let mut all = Vec::new();
        let counts = nic_counts(cluster, target, keep);
        for (technology, switch) in switches(scenario, cluster, target, keep) {
            all.extend(counts.iter().map(|&nics| Self {
                technology,
                switch: switch.clone(),
                nics,
            }));
        }
        all
    }

    pub(super) fn apply(&self, scenario: &Scenario, target: &Target) -> Scenario {
        let mut changed = scenario.clone();
        if let Some(id) = &self.switch {
            changed.change_pool(target.owner, &mut |pool| {
                let fabric = pool.fabric.get_or_insert_default();
                fabric.change_switch(Choice::Id(id.clone()), self.technology, target.technology);
                fabric.planes = None;
                if target.lacks_upper_switch {
                    (fabric.spine_switch, fabric.core_switch, fabric.uplink_gbps) = (None, None, None);
                }
            });
        }
        if let Some(nics) = self.nics {
            changed.change_pool(target.pool, &mut |pool| set_nics(pool, &target.server, nics));
        }
        changed
    }
}

/// The scenario's own switch, and then the others on offer that every pool on the fabric can use.
fn switches(
    scenario: &Scenario,
    cluster: &Cluster,
    target: &Target,
    keep: &[SearchKey],
) -> Vec<(Technology, Option<String>)> {
    let pool = &cluster.pools[target.pool];
    let given = scenario
        .pool_specs()
        .swap_remove(target.owner)
        .fabric
        .and_then(|fabric| fabric.switch);
    let is_as_listed = !matches!(given, Some(Choice::Custom(_))) && !target.lacks_upper_switch;
    let own_id = Some(&pool.fabric.switches.leaf.id).filter(|_| is_as_listed);
    let may_use = |technology: Technology| match technology == target.technology {
        true => cluster.nics_speak(technology, target.pool),
        false => !keep.contains(&SearchKey::Technology) && cluster.can_offer(technology, target.pool),
    };
    let mut switches = vec![(target.technology, None)];
    let mut unlisted: Vec<&SwitchSpec> = Vec::new();
    for switch in cluster
        .parts
        .catalog()
        .switches
        .iter()
        .filter(|_| !keep.contains(&SearchKey::Switch))
    {
        let (Some(id), Some(technology)) = (&switch.id, switch.technology) else {
            continue;
        };
        let is_fast_enough = switch.port_gbps.is_some_and(|gbps| 2.0 * gbps >= pool.server.nic_gbps);
        let listing = switch.listing();
        let is_listed = cluster.parts.names(id) || cluster.site.listed(id, listing.aliases).is_some();
        let is_on_sale = cluster.parts.offers(id) && (is_listed || !listing.discontinued);
        // Many makers build the same switch, and the catalog has one set of estimates for them.
        let is_copy = !is_listed && unlisted.iter().any(|earlier| is_same_estimate(earlier, switch));
        if is_fast_enough
            && is_usual_leaf(switch)
            && Some(id) != own_id
            && is_on_sale
            && !is_copy
            && may_use(technology)
        {
            switches.push((technology, Some(id.clone())));
            unlisted.extend(Some(switch).filter(|_| !is_listed));
        }
    }
    switches
}

/// Whether the second has nothing over the first that a search could tell.
fn is_same_estimate(one: &SwitchSpec, other: &SwitchSpec) -> bool {
    let figures = |switch: &SwitchSpec| {
        let ports = (
            switch.technology,
            switch.ports,
            switch.port_gbps,
            switch.connector,
            switch.flowlets,
        );
        (ports, switch.typical_w, switch.price_usd)
    };
    figures(one) == figures(other) && one.max_w <= other.max_w && other.listing().basis("price_usd") == Basis::Estimate
}

/// The scenario's own, and then all, half and a quarter of the NICs that the server can have.
fn nic_counts(cluster: &Cluster, target: &Target, keep: &[SearchKey]) -> Vec<Option<u32>> {
    let mut counts = vec![None];
    if !keep.contains(&SearchKey::Nics) {
        let own = cluster.pools[target.pool].server.nics;
        // The scenario may have lowered what the catalog's version of this server has.
        let listed = cluster
            .parts
            .catalog()
            .servers
            .iter()
            .find(|server| server.id.as_ref() == Some(&target.server));
        let most = listed.and_then(|server| server.nics).unwrap_or(0).max(own);
        let shares = [1, 2, 4]
            .into_iter()
            .filter(|share| most.is_multiple_of(*share) && most / share != own);
        counts.extend(shares.map(|share| Some(most / share)));
    }
    counts
}

fn set_nics(pool: &mut PoolSpec, own_server: &str, nics: u32) {
    let mut server = match pool.server.take() {
        Some(Choice::Custom(server)) => server,
        _ => Box::new(ServerSpec {
            base: Some(own_server.into()),
            ..ServerSpec::default()
        }),
    };
    server.nics = Some(nics);
    pool.server = Some(Choice::Custom(server));
}

/// The arrangements of a fabric's switches that differ from each other, the plainest first.
pub(super) fn shapes(cluster: &Cluster, target: &Target, keep: &[SearchKey]) -> Vec<Shape> {
    let demand = Demand::compute(cluster, target.owner);
    let own = Shape {
        servers_per_leaf: None,
        servers_per_pod: None,
        spines_per_pod: None,
        rails_join_at: RailsJoinAt::Spine,
        ..demand.shape
    };
    let (mut shapes, mut seen) = (Vec::new(), Vec::new());
    let mut add = |shape: Shape| {
        let Some(blueprint) = demand.with_shape(shape).best() else {
            return usize::MAX;
        };
        let tiers = blueprint.tiers.len();
        if !seen.contains(&blueprint) {
            seen.push(blueprint);
            shapes.push(shape);
        }
        tiers
    };
    for layout in layouts(cluster, target, keep) {
        if keep.contains(&SearchKey::Oversubscription) {
            add(Shape { layout, ..own });
            continue;
        }
        let at = |oversubscription, core_oversubscription| Shape {
            layout,
            oversubscription,
            core_oversubscription,
            ..own
        };
        let [non_blocking, ..] = LEAF_RATIOS.map(|ratio| add(at(ratio, 1.0)));
        if non_blocking > 2 {
            let untapered = demand.with_shape(at(1.0, 1.0));
            untapered
                .least_oversubscription_for(non_blocking - 1)
                .map(|ratio| add(at(ratio, 1.0)));
            for ratio in CORE_RATIOS {
                add(at(1.0, ratio));
            }
        }
    }
    shapes
}

fn layouts(cluster: &Cluster, target: &Target, keep: &[SearchKey]) -> Vec<Layout> {
    let pool = &cluster.pools[target.pool];
    if keep.contains(&SearchKey::Layout) {
        return vec![pool.fabric.shape.layout];
    }
    let mut pools = cluster.pools_on_fabric_of(target.owner);
    let can_change_rail = pools.all(|(_, pool)| pool.server.scale_up_domain >= pool.server.gpus);
    let has_a_point = |layout: &Layout| match layout {
        Layout::RailOptimized => true,
        Layout::RailOnly => pool.server.nics > 1 && can_change_rail,
        _ => pool.server.nics > 1,
    };
    LAYOUTS.into_iter().filter(has_a_point).collect()
}

/// Arranges a fabric's switches as `shape`, one of [`shapes`].
pub(super) fn reshape(pool: &mut PoolSpec, shape: &Shape) {
    let fabric = pool.fabric.get_or_insert_default();
    (fabric.layout, fabric.oversubscription) = (Some(shape.layout), Some(Ratio(shape.oversubscription)));
    fabric.core_oversubscription = (shape.core_oversubscription > 1.0).then_some(Ratio(shape.core_oversubscription));
    (fabric.servers_per_leaf, fabric.servers_per_pod) = (None, None);
    (fabric.spines_per_pod, fabric.rails_join_at) = (None, None);
}
