//! The servers that a compute fabric keeps apart.

use core::ops::Range;

use crate::advice::evaluate::named_or_lead;
use crate::base::error::{ErrorCode, InputError, Result};
use crate::base::message::say;
use crate::handover::export::Names;
use crate::handover::export::names::host_word;
use crate::input::scenario::Scenario;

/// The longest name that Linux gives an interface, and so a VRF.
pub(super) const LONGEST_LINUX_NAME: usize = 15;
const MOST_TENANTS: usize = 64;

/// A VRF, or an InfiniBand partition.
pub(super) struct Tenant {
    pub name: String,
    /// From 1. It gives the VNI and the partition's key.
    pub number: u32,
    /// The pool whose fabric it is on.
    fabric: usize,
    /// Its servers' numbers among all devices.
    servers: Range<u32>,
}

/// A server belongs to the first that has it: a tenant, then a pool, then the rest of a fabric that has either.
pub(super) struct Tenants(pub Vec<Tenant>);

impl Tenants {
    pub(super) fn new(scenario: &Scenario, names: &Names) -> Result<Self> {
        let (design, mut tenants) = (names.design, Self(Vec::new()));
        let (pools, sets) = (&design.cluster.pools, &design.installation.floor.sets);
        if let Some(jobs) = &scenario.jobs {
            let listed = jobs.tenants.as_deref().unwrap_or_default();
            if listed.iter().any(|tenant| tenant.isolated == Some(true)) {
                let pool = named_or_lead(&design.cluster, &design.pools, jobs.pool.as_deref(), "jobs.pool")?;
                if listed.len() > MOST_TENANTS {
                    let fault = say::too_many_entries(listed.len(), MOST_TENANTS);
                    return Err(InputError::new(ErrorCode::LimitExceeded, "jobs.tenants", fault));
                }
                // As in a simulation, partitions take the pool's first servers, in order.
                let (mut first, mut left) = (sets[pool].devices.start, pools[pool].servers);
                for (index, tenant) in listed.iter().enumerate() {
                    let refuse = |code, fault| InputError::new(code, &format!("jobs.tenants[{index}].servers"), fault);
                    let count = tenant.servers.unwrap_or(0);
                    if count > left {
                        return Err(refuse(ErrorCode::Conflict, say::partition_too_large(left)));
                    }
                    if tenant.isolated == Some(true) {
                        if count == 0 {
                            return Err(refuse(ErrorCode::Missing, say::isolation_needs_servers()));
                        }
                        let word = host_word(tenant.name.as_deref().unwrap_or("tenant"));
                        tenants.add(&word, pools[pool].fabric_owner, first..first + count);
                    }
                    (first, left) = (first + count, left - count);
                }
            }
        }
        for (pool, spec) in scenario.pools.iter().flatten().enumerate() {
            if spec.isolated == Some(true) {
                tenants.add(&names.pools[pool], pools[pool].fabric_owner, sets[pool].devices.clone());
            }
        }
        // Servers left among the switches' own routes could send packets into the others' tunnels.
        for fabric in 0..pools.len() {
            if tenants.are_on(fabric) {
                tenants.add("others", fabric, 0..u32::MAX);
            }
        }
        Ok(tenants)
    }

    fn add(&mut self, word: &str, fabric: usize, servers: Range<u32>) {
        let number = self.0.len() as u32 + 1;
        let mut name = format!("t{number}-{word}");
        name.truncate(LONGEST_LINUX_NAME);
        self.0.push(Tenant {
            name: name.trim_end_matches('-').into(),
            number,
            fabric,
            servers,
        });
    }

    pub(super) fn are_on(&self, fabric: usize) -> bool {
        self.0.iter().any(|tenant| tenant.fabric == fabric)
    }

    pub(super) fn of(&self, fabric: usize, server: u32) -> Option<&Tenant> {
        let has_it = |tenant: &&Tenant| tenant.fabric == fabric && tenant.servers.contains(&server);
        self.0.iter().find(has_it)
    }
}

impl Tenant {
    /// It is also the VRF's table, and both halves of its route target.
    pub(super) fn vni(&self) -> u32 {
        10_000 + self.number
    }
}
