//! What `recommend` asks of a fabric for general use.

use super::SearchKey;
use crate::advice::evaluate::{Design, ReferenceJobs, Sacrifices};
use crate::input::scenario::{JobPlacement, Scenario};
use crate::speed::collective::Interconnect;
use crate::speed::training::Run;

#[derive(Debug)]
pub(super) struct GeneralUse {
    pub(super) reference_jobs: ReferenceJobs,
    most_nics: u32,
    /// The kinds of sacrifice that the user has chosen, by keeping their keys.
    kept: [bool; 3],
    /// Whether the scenario says where jobs are placed, so that nothing is left to chance.
    placement_is_given: bool,
    /// A job over the whole pool, which stands for the next one, unless the scenario lists its jobs or only serves.
    usual_job: Option<Run>,
}

impl GeneralUse {
    pub(super) fn new(
        scenario: &Scenario,
        (design, pool): (&Design, usize),
        reference_jobs: ReferenceJobs,
        most_nics: u32,
        keep: &[SearchKey],
    ) -> Self {
        let (training, inference) = scenario.workloads_of(pool);
        let by_topology = scenario.jobs.as_ref().and_then(|jobs| jobs.placement) == Some(JobPlacement::Topology);
        let may_train_anything = (training.is_some() || inference.is_none()) && !reference_jobs.is_given;
        Self {
            most_nics,
            kept: [SearchKey::Nics, SearchKey::Layout, SearchKey::Oversubscription].map(|key| keep.contains(&key)),
            placement_is_given: training.is_some_and(|job| job.placement.is_some())
                || (reference_jobs.is_given && by_topology),
            usual_job: may_train_anything.then(|| design.pools[pool].usual_run()).flatten(),
            reference_jobs,
        }
    }

    pub(super) fn sacrifices(&self, design: &Design, pool: usize) -> Sacrifices {
        design.sacrifices(pool, self.most_nics).but_for(self.kept)
    }

    /// How many times longer the uplinks make a step on servers in no order: of the pool's `own` job or of the usual
    /// one, whichever feels it more.
    ///
    /// A ring in order sends almost nothing up from a leaf, so any ratio would do for it. But a cluster stays in order
    /// only while its scheduler knows the topology, and no spare has taken a failed server's place.
    pub(super) fn scattered_stretch(&self, own: Option<&Run>, interconnect: &Interconnect) -> Option<f64> {
        let unlimited = interconnect.with_unlimited_uplinks();
        let stretch = |run: &Run| run.scattered_step_on(interconnect) / run.scattered_step_on(&unlimited);
        let runs = own.into_iter().chain(&self.usual_job);
        runs.filter(|_| !self.placement_is_given).map(stretch).reduce(f64::max)
    }
}

/// Whether a pool is one domain, or the scenario says what it runs and none of that leaves a domain.
pub(super) fn serves_without_fabric(design: &Design, index: usize, jobs: &ReferenceJobs) -> bool {
    let pool = &design.pools[index];
    let (domain, replica) = (pool.interconnect.domain(), pool.replica.as_ref());
    let stays_inside = pool.trained.is_none()
        && replica.map_or(jobs.is_given, |replica| !replica.needs_fabric)
        && (!jobs.is_given || jobs.largest_job() <= domain);
    let is_alone = design.cluster.pools_on_fabric_of(pool.pool.fabric_owner).count() == 1;
    is_alone && (stays_inside || pool.pool.gpus() <= domain)
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use crate::testing::scenario;
    use crate::{Input, Layout, Recommendation, Severity, plan, recommend};

    fn found(base: &Value, goal: Value) -> Recommendation {
        recommend(
            &scenario(base.clone()),
            &Input::from_json(&goal.to_string()).read().unwrap(),
        )
        .unwrap()
    }

    #[test]
    fn a_general_fabric_keeps_its_nics_and_reach_and_draws_no_warning() {
        let clusters = [
            json!({"gpus": 2048, "training": {"model": "llama-3.1-405b"}}),
            json!({"gpus": 1024, "server": "dgx-b200"}),
        ];
        for cluster in clusters {
            let general = found(&cluster, json!({"top": 3}));
            for design in &general.ranked {
                assert!(design.figures.oversubscription <= Some(3.0) && design.figures.gbps_per_gpu == Some(400.0));
                assert_ne!(
                    design.scenario.fabric.as_ref().and_then(|fabric| fabric.layout),
                    Some(Layout::RailOnly)
                );
                let findings = plan(&design.scenario).unwrap().findings;
                assert!(
                    findings.iter().all(|finding| finding.severity == Severity::Note),
                    "{findings:?}"
                );
            }
            assert_eq!(general.reason.matches(". ").count(), 1, "{}", general.reason);
            let thinnest = &general.savings[0];
            assert!(thinnest.saves > 0.0 && thinnest.gives_up.starts_with("gives up"));
            assert_eq!(
                thinnest.design.name,
                found(&cluster, json!({"purpose": "dedicated"})).ranked[0].name
            );
        }
    }

    #[test]
    fn the_scenarios_own_jobs_decide_how_thin_the_leaves_may_be() {
        let sharded = json!({"model": "8B", "sharding": "zero3", "sequence_length": 2048, "global_batch": 256,
            "parallelism": {"tensor": 1, "pipeline": 1}});
        let ratio = |jobs| {
            let best = found(
                &json!({"gpus": 1024, "jobs": jobs}),
                json!({"keep": ["fabric.switch"], "top": 1}),
            );
            best.ranked[0].figures.oversubscription.unwrap()
        };
        assert_eq!(ratio(json!({"mix": [{"gpus": 16, "share": 0.01}, {"gpus": 8}]})), 3.0);
        assert!(ratio(json!({"mix": [{"gpus": 256, "training": sharded}], "placement": "random"})) < 3.0);
    }

    #[test]
    fn a_general_fabric_does_not_count_on_servers_in_order_unless_told_to() {
        let keep = json!({"keep": ["fabric.switch", "fabric.layout", "server.nics"], "top": 1});
        let on = |placement: Value| {
            let training = json!({"model": "llama-3.1-405b", "placement": placement});
            json!({"gpus": 2048, "server": "hgx-b200", "fabric": {"switch": "z9864f-on"}, "training": training})
        };
        let (open, packed) = (found(&on(Value::Null), keep.clone()), found(&on(json!("packed")), keep));
        assert_eq!(open.ranked[0].figures.oversubscription, Some(1.0));
        assert_eq!(packed.ranked[0].figures.oversubscription, Some(3.0));

        let saving = &open.savings[0];
        assert!(saving.gives_up.contains("scattered"), "{}", saving.gives_up);
        let scattered_step = |design: &crate::RankedDesign| {
            let mut resolved = plan(&design.scenario).unwrap().resolved;
            resolved.training.as_mut().unwrap().placement = Some(crate::Placement::Scattered);
            plan(&resolved).unwrap().training.unwrap().step_s
        };
        let slowdown = scattered_step(&saving.design) / scattered_step(&open.ranked[0]) - 1.0;
        assert!(
            slowdown > 0.02 && saving.design.slowdown >= 0.99 * slowdown,
            "{slowdown}"
        );
    }

    #[test]
    fn no_fabric_wins_where_nothing_would_use_one() {
        let tiers = |cluster: Value| found(&cluster, json!({"top": 1})).ranked[0].figures.tiers;
        assert_eq!(tiers(json!({"gpus": 64, "jobs": {"mix": [{"gpus": 8}]}})), 0);
        assert_eq!(
            tiers(json!({"gpus": 64, "fabric": {"enabled": true}, "inference": {"gpus_per_replica": 8}})),
            0
        );
        assert_eq!(tiers(json!({"gpus": 64, "jobs": {"mix": [{"gpus": 16}]}})), 1);
    }
}
