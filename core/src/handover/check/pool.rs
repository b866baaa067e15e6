//! Finds the pool that pasted output is from.

use super::benchmark::family;
use super::nccl::Transcript;
use crate::advice::evaluate::{PoolDesign, Pools, named_or_lead};
use crate::base::error::Result;
use crate::base::finding::{Finding, FindingCode};
use crate::base::message::say;
use crate::input::scenario::Scenario;

/// The one that was asked for. Or among the pools with the GPU that ran, the one whose name the hosts have, or else the one that single figures describe.
/// Where there are several, a note says which.
pub(super) fn tested(
    scenario: &Scenario,
    runs: &[Transcript],
    asked: Option<&str>,
) -> Result<(PoolDesign, Option<Finding>)> {
    let Pools { cluster, mut pools, .. } = Pools::new(scenario)?;
    let lead = named_or_lead(&cluster, &pools, asked, "pool")?;
    if asked.is_some() {
        return Ok((pools.swap_remove(lead), None));
    }
    let host = runs
        .iter()
        .find_map(|run| run.host_names().first().map(|name| letters_of(name)));
    let gpu = runs.iter().find_map(|run| family(run.devices.gpu.as_deref()?));
    let likeness = |design: &&PoolDesign| {
        let (pool, name) = (&design.pool, letters_of(&design.pool.name));
        let named = host
            .as_ref()
            .filter(|host| host.starts_with(&name))
            .map_or(0, |_| name.len());
        let has_gpu = gpu.is_some() && family(&pool.server.gpu.name) == gpu;
        (pool.server.gpus > 0, has_gpu, named, design.index == lead)
    };
    let index = pools
        .iter()
        .rev()
        .max_by_key(likeness)
        .map_or(lead, |design| design.index);
    let has_choice = cluster.pools.iter().filter(|pool| pool.server.gpus > 0).count() > 1;
    let note = has_choice.then(|| {
        Finding::note(
            FindingCode::POOL_CHOSEN,
            say::judged_as_pool(&cluster.pools[index].name),
            say::check_each_pool(),
        )
    });
    Ok((pools.swap_remove(index), note))
}

fn letters_of(name: &str) -> String {
    name.chars()
        .filter(char::is_ascii_alphanumeric)
        .map(|letter| letter.to_ascii_lowercase())
        .collect()
}
