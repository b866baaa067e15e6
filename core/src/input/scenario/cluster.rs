//! A scenario's hardware, validated: its pools, and what they share.

use super::{
    Addressing, FabricSettings, Facility, FailureRates, MOST_GPUS, Market, Pool, PoolSpec, Scenario, Server,
    SideNetworks, Site, Terms,
};
use crate::base::error::{ErrorCode, InputError, Result};
use crate::base::finding::Finding;
use crate::base::message::{Message, say};
use crate::base::table::Overlay;
use crate::base::text;
use crate::input::catalog::{Parts, Technology};
use crate::input::read::remedy_among;

pub(crate) const MOST_POOLS: usize = 32;
const LONGEST_NAME: usize = 40;
/// The pool of a scenario that lists none.
const ONLY_POOL: &str = "gpu";
/// Top-level keys that belong to one pool.
const POOL_KEYS: [&str; 8] = [
    "gpus",
    "servers",
    "racks",
    "server",
    "training",
    "inference",
    "growth",
    "calibration",
];

/// Everything in a scenario but its workloads, with every default filled in.
#[derive(Debug, Clone)]
pub(crate) struct Cluster {
    /// Never empty.
    pub(crate) pools: Vec<Pool>,
    /// Whether the scenario lists its pools, so that results should name them.
    pub(crate) lists_pools: bool,
    pub(crate) side_networks: SideNetworks,
    pub(crate) site: Site,
    /// What the bill covers beyond servers, racks and networks.
    pub(crate) facility: Option<Facility>,
    pub(crate) terms: Terms,
    pub(crate) reliability: FailureRates,
    pub(crate) parts: Parts,
}

impl Cluster {
    pub(crate) fn resolve(scenario: &Scenario) -> Result<Self> {
        let market = Market::of(scenario)?;
        check_pool_list(scenario)?;
        Addressing::resolve(scenario.addressing.as_ref())?;
        let parts = market.parts.clone();
        let specs = scenario.pool_specs();
        let pools = resolve_pools(scenario, &specs, &parts)?;
        let side_networks = SideNetworks::resolve(scenario, &specs, &pools, &parts)?;
        Ok(Self {
            facility: Facility::resolve(scenario, &side_networks, &parts)?,
            terms: Terms::resolve(scenario)?,
            side_networks,
            site: Site::resolve(scenario, market)?,
            reliability: FailureRates::resolve(scenario.reliability.as_ref()).map_err(|e| e.under("reliability"))?,
            lists_pools: scenario.pools.is_some(),
            pools,
            parts,
        })
    }

    pub(crate) fn gpus(&self) -> u32 {
        self.pools.iter().map(Pool::gpus).sum()
    }

    pub(crate) fn servers(&self) -> u32 {
        self.pools.iter().map(|pool| pool.servers).sum()
    }

    pub(crate) fn grows(&self) -> bool {
        self.pools.iter().any(|pool| pool.growth.is_some())
    }

    /// The pools with their indices, in the order in which they take a network's ports.
    ///
    /// Those that grow come last, so that no switch is bought early to reach the others.
    pub(crate) fn in_port_order(&self) -> impl Iterator<Item = (usize, &Pool)> {
        let those_that = |grow: bool| {
            let pools = self.pools.iter().enumerate();
            pools.filter(move |(_, pool)| pool.growth.is_some() == grow)
        };
        those_that(false).chain(those_that(true))
    }

    /// A pool and those that join its fabric, in the same order.
    pub(crate) fn pools_on_fabric_of(&self, owner: usize) -> impl Iterator<Item = (usize, &Pool)> {
        self.in_port_order().filter(move |(_, pool)| pool.fabric_owner == owner)
    }

    /// Whether every server on the fabric that a pool is on can run a technology.
    pub(crate) fn nics_speak(&self, technology: Technology, pool: usize) -> bool {
        let mut pools = self.pools_on_fabric_of(self.pools[pool].fabric_owner);
        pools.all(|(_, pool)| pool.server.speaks(technology))
    }

    /// Whether a technology can be proposed for the fabric that a pool is on.
    pub(crate) fn can_offer(&self, technology: Technology, pool: usize) -> bool {
        let mut pools = self.pools_on_fabric_of(self.pools[pool].fabric_owner);
        pools.all(|(_, pool)| pool.server.can_be_offered(technology, &self.parts))
    }

    /// The technologies that can.
    pub(crate) fn technologies_on_offer(&self, pool: usize) -> Vec<Technology> {
        let all = [Technology::Infiniband, Technology::Roce].into_iter();
        all.filter(|technology| self.can_offer(*technology, pool)).collect()
    }

    /// The pool that an option names.
    pub(crate) fn pool_named(&self, name: &str, path: &str) -> Result<usize> {
        position_among(
            name,
            &self.pools.iter().map(|pool| pool.name.as_str()).collect::<Vec<_>>(),
            path,
        )
    }

    /// A finding, marked as being about one pool where there are several.
    pub(crate) fn about(&self, pool: Option<usize>, finding: Finding) -> Finding {
        match pool.filter(|_| self.pools.len() > 1) {
            Some(pool) => finding.about_pool(&self.pools[pool].name),
            None => finding,
        }
    }

    /// A pool's name, where the scenario lists its pools.
    pub(crate) fn listed_name(&self, pool: usize) -> Option<&str> {
        self.lists_pools.then(|| self.pools[pool].name.as_str())
    }
}

fn check_pool_list(scenario: &Scenario) -> Result<()> {
    let Some(pools) = &scenario.pools else { return Ok(()) };
    if let Some(key) = scenario.keys().into_iter().find(|key| POOL_KEYS.contains(key)) {
        return Err(InputError::new(ErrorCode::Conflict, key, say::belongs_in_a_pool()));
    }
    match pools.len() {
        0 => Err(InputError::new(ErrorCode::Missing, "pools", say::no_pools())),
        1..=MOST_POOLS => Ok(()),
        count => Err(InputError::new(
            ErrorCode::LimitExceeded,
            "pools",
            say::too_many_pools(count, MOST_POOLS),
        )),
    }
}

fn resolve_pools(scenario: &Scenario, specs: &[PoolSpec], parts: &Parts) -> Result<Vec<Pool>> {
    let names = names_of(scenario, specs)?;
    let own_fabric = |index: usize| {
        let (own, default) = (
            specs[index].fabric.as_ref(),
            scenario.pools.as_ref().and(scenario.fabric.as_ref()),
        );
        let settings = |server: &Server| FabricSettings::resolve(own, default, server, parts);
        Pool::new(&specs[index], names[index].clone(), index, &settings, parts).map_err(|error| {
            // A fault that the default has by itself is the default's.
            let server = Server::resolve(specs[index].server.as_ref(), parts);
            let of_default = server
                .ok()
                .and_then(|server| FabricSettings::resolve(None, default, &server, parts).err());
            if of_default.as_ref() == Some(&error) {
                error
            } else {
                scenario.in_pool(index, error)
            }
        })
    };
    let mut pools = Vec::with_capacity(specs.len());
    for (index, spec) in specs.iter().enumerate() {
        let here = |error| scenario.in_pool(index, error);
        pools.push(match joined_pool(spec, specs, &names).map_err(here)? {
            None => own_fabric(index)?,
            Some(owner) => {
                let known = pools.get(owner).map(|owner: &Pool| owner.fabric.clone());
                let fabric = known.map_or_else(|| own_fabric(owner).map(|owner| owner.fabric), Ok)?;
                let settings = |server: &Server| fabric.joined_by(server, &names[owner], parts);
                Pool::new(spec, names[index].clone(), owner, &settings, parts).map_err(here)?
            }
        });
    }
    let places = |pool: &Pool| u64::from(pool.planned_servers() * pool.server.gpus.max(1));
    match pools.iter().map(places).sum::<u64>() {
        gpus if gpus <= MOST_GPUS.into() => Ok(pools),
        gpus => Err(InputError::new(
            ErrorCode::LimitExceeded,
            "pools",
            say::too_many_gpus(gpus, MOST_GPUS),
        )),
    }
}

fn names_of(scenario: &Scenario, specs: &[PoolSpec]) -> Result<Vec<String>> {
    let mut names: Vec<String> = Vec::with_capacity(specs.len());
    for (index, spec) in specs.iter().enumerate() {
        let name = match (&spec.name, &scenario.pools) {
            (Some(name), _) => name.trim().into(),
            (None, Some(_)) => format!("pool{}", index + 1),
            (None, None) => ONLY_POOL.into(),
        };
        let refuse = |code, fault: Message| Err(scenario.in_pool(index, InputError::new(code, "name", fault)));
        if !(1..=LONGEST_NAME).contains(&name.chars().count()) || name.contains(char::is_control) {
            return refuse(
                ErrorCode::OutOfRange,
                say::unusable_pool_name(text::excerpt(&name), LONGEST_NAME),
            );
        }
        if let Some(earlier) = names.iter().position(|other| other.eq_ignore_ascii_case(&name)) {
            return refuse(ErrorCode::Conflict, say::pool_name_taken(earlier));
        }
        names.push(name);
    }
    Ok(names)
}

/// The pool whose fabric this one joins, if any.
fn joined_pool(spec: &PoolSpec, specs: &[PoolSpec], names: &[String]) -> Result<Option<usize>> {
    let Some(name) = &spec.joins else { return Ok(None) };
    let owner = position_among(name, &names.iter().map(String::as_str).collect::<Vec<_>>(), "joins")?;
    if specs[owner].joins.is_some() {
        return Err(InputError::new(
            ErrorCode::Conflict,
            "joins",
            say::joined_pool_has_no_fabric(&names[owner]),
        ));
    }
    if spec.fabric.as_ref().is_some_and(|fabric| !fabric.keys().is_empty()) {
        return Err(InputError::new(
            ErrorCode::Conflict,
            "fabric",
            say::fabric_beside_joins(&names[owner]),
        ));
    }
    Ok(Some(owner))
}

fn position_among(name: &str, names: &[&str], path: &str) -> Result<usize> {
    names
        .iter()
        .position(|known| known.eq_ignore_ascii_case(name.trim()))
        .ok_or_else(|| {
            let fault = say::unknown_pool(text::excerpt(name), remedy_among(name, names));
            InputError::new(ErrorCode::UnknownValue, path, fault)
        })
}
