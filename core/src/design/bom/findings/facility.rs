//! Findings on the hall, power feeds and trunks.

use crate::base::finding::{Finding, FindingCode};
use crate::base::message::say;
use crate::base::units::Watts;
use crate::design::bom::Installation;
use crate::design::cabling::Patching;
use crate::input::scenario::Cluster;

/// Few halls hold or feed more than this; both are estimates.
const HALL_RACKS: usize = 1000;
const HALL_POWER: Watts = Watts(30e6);

impl Installation {
    pub(super) fn one_hall(&self, _: &Cluster) -> Option<Finding> {
        let racks = self.floor.racks_in_use().count();
        let max: Watts = self.floor.racks.iter().map(|rack| rack.max).sum();
        (racks > HALL_RACKS || max > HALL_POWER).then(|| {
            Finding::note(
                FindingCode::ONE_HALL_ASSUMED,
                say::one_hall_assumed(racks, max.in_kw() / 1e3),
                say::plan_each_hall(),
            )
        })
    }

    pub(super) fn slow_storage_links(&self, cluster: &Cluster) -> Option<Finding> {
        let of = |network| Some((self.storage.systems_for_slow_links(cluster, network)?, network));
        let ((bought, enough), network) = self.networks.iter().find_map(of)?;
        let message = say::storage_links_slow(network.planned.tiers.uplink_gbps, bought, enough);
        Some(Finding::warning(
            FindingCode::STORAGE_LINKS_SLOW,
            message,
            say::raise_link_speed(format!("{}.link_gbps", network.kind)),
        ))
    }

    pub(super) fn too_few_feeds(&self, cluster: &Cluster) -> Option<Finding> {
        let feeds = cluster.facility.as_ref()?.feeds?;
        let server = cluster
            .pools
            .iter()
            .map(|pool| &pool.server)
            .find(|server| server.power_feeds > feeds)?;
        let message = say::feeds_not_redundant(&server.name, server.power_feeds, feeds);
        Some(
            Finding::warning(
                FindingCode::FEEDS_NOT_REDUNDANT,
                message,
                say::add_feeds(server.power_feeds),
            )
            .set_number("site.feeds", server.power_feeds),
        )
    }

    pub(super) fn beyond_loss_budget(&self, _: &Cluster) -> Option<Finding> {
        let tallies = self.cables.runs.iter().flat_map(|run| &run.tallies);
        let direct = tallies.filter(|tally| tally.patching == Some(Patching::BeyondBudget));
        let fibers: u64 = direct.map(|tally| tally.cables).sum();
        (fibers > 0).then(|| {
            Finding::note(
                FindingCode::FIBERS_LEFT_DIRECT,
                say::fibers_left_direct(fibers),
                say::lower_panel_loss(),
            )
        })
    }
}
