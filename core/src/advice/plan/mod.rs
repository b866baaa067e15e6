//! The full answer for one scenario.

mod remedies;

#[cfg(test)]
mod tests;

use serde::Serialize;

use crate::advice::evaluate::{Design, PoolDesign};
use crate::advice::growth::Growth;
use crate::advice::quote::Quote;
use crate::advice::review::{Alternative, Lossless, Subject, crowded_by_checkpoints, one_rack_down};
use crate::base::error::Result;
use crate::base::finding::Finding;
use crate::base::message::{Message, say};
use crate::base::order;
use crate::design::bom::BomLine;
use crate::design::cost::{Cost, PoolShare};
use crate::design::networks::Networks;
use crate::design::power::Power;
use crate::design::racks::Racks;
use crate::design::reliability::Reliability;
use crate::design::sizing::ComputeNetwork;
use crate::input::catalog::{CATALOG_DATE, Technology};
use crate::input::scenario::{Pool, Scenario, SetAside};
use crate::speed::collective::Collective;
use crate::speed::serving::Inference;
use crate::speed::training::Training;

/// What a cluster needs, and what that will deliver, cost and draw.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Plan {
    /// What the user said, with its `version`. Save this one: changing a key then chooses the rest afresh.
    pub scenario: Scenario,
    /// The scenario with every choice that was made. Planning it gives the same figures.
    pub resolved: Scenario,
    /// The date of the built-in prices.
    pub catalog_date: String,
    /// What is bought, in a line: `8 × NVIDIA GB300 NVL72`.
    pub title: String,
    /// The same, for `render_messages`.
    pub title_translatable: Message,
    /// GPUs in all pools, after rounding up to whole servers.
    pub gpus: u32,
    /// Servers in all pools; in an NVL72 rack, trays.
    pub servers: u32,
    /// The name of the first pool's server.
    pub server_name: String,
    /// Each pool. A scenario that lists none has one.
    pub pools: Vec<PoolPlan>,
    /// The networks and their switch tiers.
    pub networks: Networks,
    /// An all-reduce of 1 GiB over all GPUs of the pool that `networks.compute` describes; null where no network
    /// carries one.
    pub all_reduce: Option<Collective>,
    /// The training job of the first pool that has one.
    pub training: Option<Training>,
    /// The inference service of the first pool that has one.
    pub inference: Option<Inference>,
    /// The racks and what they hold.
    pub racks: Racks,
    /// The bill of materials.
    pub bom: Vec<BomLine>,
    /// The same as a quote: one line for each part number, with discount and tax.
    pub quote: Quote,
    /// What the bill leaves out, in sentences.
    pub exclusions: Vec<String>,
    /// The same, for `render_messages`.
    pub exclusions_translatable: Vec<Message>,
    /// What it costs to buy and to own.
    pub cost: Cost,
    /// What it draws.
    pub power: Power,
    /// How often a job on the first pool that trains stops, and what each failure takes down.
    pub reliability: Reliability,
    /// What the first RoCE fabric needs in order to drop nothing; null without one.
    pub lossless: Option<Lossless>,
    /// The way to the planned size, if the scenario has one.
    pub growth: Option<Growth>,
    /// The changes that findings propose, priced.
    pub alternatives: Vec<Alternative>,
    /// What to know or to fix, the most serious first.
    pub findings: Vec<Finding>,
}

/// One pool of like servers, and what it delivers.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct PoolPlan {
    /// Its name; `gpu` in a scenario that lists no pools.
    pub name: String,
    /// GPUs, after rounding up to whole servers.
    pub gpus: u32,
    /// Servers; in an NVL72 rack, trays.
    pub servers: u32,
    /// Racks of servers that are sold by the rack; null for others.
    pub racks: Option<u32>,
    /// The server's name.
    pub server_name: String,
    /// The pool whose compute fabric it is on, if that is not its own.
    pub joins: Option<String>,
    /// Its compute fabric.
    pub compute: ComputeNetwork,
    /// The technologies that can be proposed for that fabric: those that its NICs speak, and that `catalog.only` leaves
    /// parts for.
    pub technologies: Vec<Technology>,
    /// The time of a 1 GiB all-reduce over its GPUs; null where no fabric joins them.
    pub all_reduce_s: Option<f64>,
    /// Its training job, if it has one.
    pub training: Option<Training>,
    /// Its inference service, if it has one.
    pub inference: Option<Inference>,
    /// Its part of `cost.total`: its servers, its links' share of its fabric, and its GPUs' share of the rest, pools
    /// without GPUs included. Its workloads' costs rest on this.
    pub cost_share: f64,
    /// Its part of `power.facility_kw`, in the same way.
    pub facility_kw_share: f64,
}

/// Plans a cluster.
///
/// ```
/// let plan = fabricalc::plan(&fabricalc::Scenario::from_json(r#"{"servers": 127}"#)?)?;
/// let switches: Vec<u64> = plan.networks.compute.tiers.iter().map(|tier| tier.switches).collect();
/// assert_eq!(switches, [32, 16]);
/// # Ok::<(), fabricalc::InputError>(())
/// ```
pub fn plan(scenario: &Scenario) -> Result<Plan> {
    let (set_aside, lean) = SetAside::of(scenario)?;
    let mut plan = plan_of(&lean)?;
    let alternatives = plan.alternatives.iter_mut().map(|way| &mut way.scenario);
    set_aside.put_back(&mut alternatives.chain([&mut plan.resolved]));
    plan.scenario = scenario.versioned();
    Ok(plan)
}

fn plan_of(scenario: &Scenario) -> Result<Plan> {
    let design = Design::new(scenario)?;
    let Design {
        cluster, installation, ..
    } = &design;
    let (mut pools, mut findings) = (Vec::new(), Vec::new());
    let (mut alternatives, mut lossless) = (Vec::new(), None);
    let (racks, cost) = (installation.racks(cluster), Cost::of(cluster, installation));
    for pool in &design.pools {
        let workloads = design.workloads(scenario, pool);
        let planned = PoolPlan {
            training: workloads.training,
            inference: workloads.inference,
            ..PoolPlan::of(&design, pool)
        };
        let review = Subject {
            scenario,
            design: &design,
            pool,
            compute: &planned.compute,
            training: planned.training.as_ref(),
        }
        .review();
        let remarks = [pool.pool.rounding(), pool.pool.calibration_finding()]
            .into_iter()
            .flatten();
        let own = review.findings.into_iter().chain(remarks).chain(workloads.findings);
        findings.extend(own.map(|finding| cluster.about(Some(pool.index), finding)));
        alternatives.extend(review.alternatives);
        lossless = lossless.or(review.lossless);
        pools.push(planned);
    }
    let lead = design.lead();
    let described = design.pools.iter().find(|pool| pool.fabric.is_some()).unwrap_or(lead);
    let networks = installation.describe_networks(cluster, pools[described.index].compute.clone());
    let reliability = Reliability::of(cluster, installation, lead.index, lead.fabric.as_ref());
    let growth = Growth::of(scenario, &design)?;
    findings.extend(crowded_by_checkpoints(&networks));
    findings.extend(one_rack_down(cluster, &racks, &reliability));
    findings.extend(installation.findings(cluster));
    findings.extend(scenario.outside_scope());
    findings.extend(growth.as_ref().and_then(|growth| growth.finding(&cost.currency)));
    for finding in &mut findings {
        remedies::address(finding, scenario, cluster);
    }
    order::sort_by_key(&mut findings, |finding| f64::from(finding.severity as u8));
    let (bom, exclusions) = (installation.lines(cluster), installation.exclusions(cluster));
    let title = say::order_title(cluster.pools.iter().map(ordered));
    Ok(Plan {
        scenario: Scenario::default(),
        resolved: design.resolved(scenario),
        catalog_date: CATALOG_DATE.into(),
        title: title.to_string(),
        title_translatable: title,
        gpus: cluster.gpus(),
        servers: cluster.servers(),
        server_name: cluster.pools[0].server.name.clone(),
        all_reduce: described.interconnect.headline(),
        training: pools.iter().find_map(|pool| pool.training.clone()),
        inference: pools.iter().find_map(|pool| pool.inference.clone()),
        quote: Quote::of(cluster, &bom, &findings),
        bom,
        exclusions: exclusions.iter().map(Message::to_string).collect(),
        exclusions_translatable: exclusions,
        power: Power::of(cluster, installation),
        pools,
        reliability,
        networks,
        racks,
        cost,
        lossless,
        growth,
        alternatives,
        findings,
    })
}

/// A pool as it is ordered: by the rack, where it is sold so.
fn ordered(pool: &Pool) -> Message {
    say::quantity_of(pool.servers / pool.server.servers_per_order, &pool.server.name)
}

impl PoolPlan {
    /// Without its workloads.
    fn of(design: &Design, own: &PoolDesign) -> Self {
        let (cluster, pool) = (&design.cluster, &own.pool);
        let share = PoolShare::of(cluster, &design.installation, own.index);
        let fabric = design.fabric_of(own.index).zip(own.fabric.as_ref());
        let compute =
            fabric.map(|(whole, topology)| ComputeNetwork::describe(cluster, own.index, &whole.present, topology));
        Self {
            name: pool.name.clone(),
            gpus: pool.gpus(),
            servers: pool.servers,
            racks: (pool.server.servers_per_order > 1).then(|| pool.servers / pool.server.servers_per_order),
            server_name: pool.server.name.clone(),
            joins: (pool.fabric_owner != own.index).then(|| cluster.pools[pool.fabric_owner].name.clone()),
            compute: compute.unwrap_or_default(),
            technologies: cluster.technologies_on_offer(own.index),
            all_reduce_s: own.all_reduce().map(|time| time.0),
            training: None,
            inference: None,
            cost_share: share.capital,
            facility_kw_share: share.facility_kw,
        }
    }
}
