//! Findings on racks' power, height and cooling.

use super::SLACK;
use crate::base::finding::{Finding, FindingCode};
use crate::base::message::say;
use crate::design::bom::Installation;
use crate::design::power::cooling_needed;
use crate::input::catalog::Cooling;
use crate::input::scenario::Cluster;

impl Installation {
    pub(super) fn rack_power(&self, cluster: &Cluster) -> Option<Finding> {
        let site = &cluster.site;
        // A rack of switches is packed to what air cools, but is over its limit only beyond the site's.
        let site_limit = |pool: Option<usize>| site.rack_limit(&cluster.pools[pool.unwrap_or(0)].server);
        let over = self
            .floor
            .racks
            .iter()
            .filter(|rack| rack.max > rack.limit && rack.max > site_limit(rack.pool) * SLACK);
        let worst = over.reduce(|a, b| if b.max > a.max { b } else { a })?;
        let can_be_split = worst
            .pool
            .is_some_and(|pool| site.inseparable(&cluster.pools[pool].server) == 1);
        let message = say::rack_over_power(worst.max.in_kw(), site_limit(worst.pool).in_kw());
        let error = |remedy| Finding::error(FindingCode::RACK_OVER_POWER, message, remedy);
        let finding = match site.servers_per_rack {
            Some(2..) if can_be_split => error(say::fewer_servers_or_more_power()).unset(&["site.servers_per_rack"]),
            _ => error(say::more_power_for_the_rack()).set_number("site.rack_kw", libm::ceil(worst.max.in_kw())),
        };
        Some(cluster.about(worst.pool, finding))
    }

    pub(super) fn rack_space(&self, cluster: &Cluster) -> Option<Finding> {
        let tallest = self.floor.racks.iter().max_by_key(|rack| rack.used_units)?;
        (tallest.used_units > cluster.site.rack_units).then(|| {
            let message = say::rack_over_space(tallest.used_units, cluster.site.rack_units);
            let finding = Finding::error(
                FindingCode::RACK_OVER_SPACE,
                message,
                say::taller_racks_or_fewer_servers(),
            );
            let finding = match cluster.site.servers_per_rack {
                Some(2..) => finding.unset(&["site.servers_per_rack"]),
                _ => finding,
            };
            cluster.about(tallest.pool, finding)
        })
    }

    pub(super) fn cooling(&self, cluster: &Cluster) -> Option<Finding> {
        let (site, hottest) = (&cluster.site, self.floor.hottest_rack());
        let needed = Some(cooling_needed(cluster, hottest)).filter(|needed| *needed > Cooling::Air)?;
        let (kw, air_kw, method) = (hottest.in_kw(), site.air_limit.in_kw(), needed.phrase());
        let (cause, otherwise) = match cluster.pools.iter().find(|pool| pool.server.cooling == needed) {
            Some(pool) => (
                say::server_needs_cooling(&pool.server.name, method.clone(), kw),
                say::or_air_cooled_server(),
            ),
            None => (
                say::racks_need_cooling(air_kw, method.clone(), kw),
                say::or_lower_rack_power(air_kw),
            ),
        };
        match site.cooling {
            Some(cooling) if cooling < needed => {
                let message = say::site_has_cooling(cause, cooling.phrase());
                Some(Finding::error(
                    FindingCode::COOLING_INSUFFICIENT,
                    message,
                    say::provide_cooling(method, otherwise),
                ))
            }
            Some(_) => None,
            None => Some(
                Finding::note(
                    FindingCode::AIR_COOLING_EXCEEDED,
                    cause,
                    say::confirm_cooling(otherwise),
                )
                .set_word("site.cooling", &needed),
            ),
        }
    }
}
