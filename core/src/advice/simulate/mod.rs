//! Many jobs on one cluster: a seeded event simulation. docs/sharing.md has the rules.

mod arrivals;
mod engine;
mod failures;
mod findings;
mod log;
mod placement;
mod queue;
mod results;
mod room;
mod servers;
mod settings;
mod summary;

#[cfg(test)]
mod tests;

pub use results::*;

use crate::advice::evaluate::{Design, SharedPool, named_or_lead};
use crate::base::error::Result;
use crate::base::message::say;
use crate::base::units::Seconds;
use crate::design::reliability::Reliability;
use crate::input::jobs::Mix;
use crate::input::scenario::{JobPlacement, JobsSpec, Scenario, Scheduler};
use arrivals::{Arrivals, Job, USUAL_LOAD};
use engine::{Engine, Setup};
use failures::Failures;
use log::Log;
use placement::Placer;
use settings::Settings;
use summary::Summary;

/// Runs the scenario's `jobs` on its cluster: how long they wait, and how much they slow each other.
///
/// ```
/// let scenario = fabricalc::Scenario::from_json(r#"{"gpus": 256, "jobs": {"mix": "research", "load": 0.7}}"#)?;
/// let month = fabricalc::simulate(&scenario)?;
/// assert!(month.utilization > 0.4 && month.mean_slowdown < 0.01);
/// # Ok::<(), fabricalc::InputError>(())
/// ```
pub fn simulate(scenario: &Scenario) -> Result<Simulation> {
    let usual = JobsSpec::default();
    let spec = scenario.jobs.as_ref().unwrap_or(&usual);
    let design = Design::before_training(scenario)?;
    let index = named_or_lead(&design.cluster, &design.pools, spec.pool.as_deref(), "jobs.pool")?;
    let shared = SharedPool::new(&design, index, spec)?;
    let pool = &shared.pool.pool;
    let settings = Settings::resolve(spec, pool.servers)?;
    let mix = Mix::resolve(spec, shared.reach(settings.fewest_servers(pool.server.gpus)))?;
    let workloads = mix
        .classes
        .iter()
        .map(|class| shared.workload(class))
        .collect::<Result<Vec<_>>>()?;
    let placer = placer(&shared, spec);
    let arrivals = match &spec.trace {
        Some(trace) => Arrivals::of_trace(trace, &mix, &settings, pool.gpus())?,
        None => Arrivals::of_mix(&mix, &settings, pool.gpus())?,
    };
    let size_path = |job: &Job| match spec.trace {
        Some(_) => format!("jobs.trace[{}].gpus", job.index),
        None => mix.classes[job.class].size_path.clone(),
    };
    arrivals.check_fit(&settings, &placer, pool.server.gpus, &size_path)?;
    let mut failures = None;
    if spec.failures == Some(true) {
        let reliability = Reliability::of(
            &design.cluster,
            &design.installation,
            index,
            shared.pool.fabric.as_ref(),
        );
        let restart = design.cluster.reliability.restart;
        failures = Failures::new(&reliability, restart, &settings, pool.servers, &arrivals)?;
    }
    let setup = Setup {
        shared: &shared,
        settings: &settings,
        placer: &placer,
        workloads: &workloads,
        backfills: spec.scheduler != Some(Scheduler::Fifo),
        lists_jobs: spec.list_jobs == Some(true),
    };
    let log = Engine::run(&setup, &arrivals, failures);
    Ok(report(&design, &setup, &mix, &arrivals, &log))
}

fn placer(shared: &SharedPool<'_>, spec: &JobsSpec) -> Placer {
    let servers = shared.pool.pool.servers;
    let mut levels: Vec<u32> = shared.exits.iter().map(|exit| exit.servers).chain([servers]).collect();
    levels.dedup();
    Placer {
        policy: spec.placement.unwrap_or(JobPlacement::Topology),
        servers,
        per_domain: shared.servers_per_domain(),
        levels,
    }
}

fn report(design: &Design, setup: &Setup<'_>, mix: &Mix, arrivals: &Arrivals, log: &Log) -> Simulation {
    let (shared, gpus) = (setup.shared, setup.shared.pool.pool.gpus());
    let summary = Summary::new(arrivals, log, setup.settings, gpus);
    let (is_sample, useful_share) = (
        arrivals.window.end.is_finite(),
        summary.share_of(log.useful).clamp(0.0, 1.0),
    );
    let cost_per_day = design.upkeep(shared.pool).cost_per_day.filter(|_| useful_share > 0.0);
    let basis = say::simulation_basis(mix.basis.clone().unwrap_or_else(say::basis_of_own_jobs));
    let mut result = Simulation {
        gpus,
        days: summary.length / Seconds::DAY,
        jobs: summary.all.jobs(),
        offered_load: summary.share_of(summary.all.asked),
        utilization: summary.utilization(),
        utilization_range: is_sample.then(|| summary.utilization_range()),
        mean_wait_s: summary.all.mean_wait(),
        mean_wait_range_s: is_sample.then(|| summary.wait_range()),
        p95_wait_s: summary.all.p95_wait(),
        mean_slowdown: summary.all.slowdown(),
        mean_slowdown_range: is_sample.then(|| summary.slowdown_range()),
        fabric_slowdown: summary.all.fabric_slowdown(),
        stranded_gpus: summary.stranded_gpus(),
        interruptions: log.interruptions,
        useful_share,
        cost_per_useful_gpu_hour: cost_per_day.map(|cost| cost / (24.0 * f64::from(gpus) * useful_share)),
        currency: design.cluster.site.currency(),
        by_size: summary.by_size(),
        by_tenant: summary.by_tenant(setup.settings),
        tiers: summary.tiers(&shared.exits),
        timeline: summary.timeline(),
        schedule: summary.schedule(),
        basis: basis.to_string(),
        basis_translatable: basis,
        findings: Vec::new(),
    };
    let load = setup.settings.load.unwrap_or(USUAL_LOAD);
    let found = [
        (is_sample && summary.queue_grows()).then(|| findings::overloaded(&result)),
        findings::overflow(mix, setup.workloads),
        findings::small_sample(&result, load).filter(|_| is_sample),
        findings::assumed_workload(mix, shared),
    ];
    result.findings.extend(found.into_iter().flatten());
    result
}
