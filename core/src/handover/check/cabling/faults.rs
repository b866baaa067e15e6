//! Names each link that differs from the plan, and says once what has one cause: a swap, or a dead or misplaced device.

use super::claims::Claims;
use super::found::LinkState;
use super::matching::Matching;
use super::place::Place;
use super::scope::Scope;
use super::{MOST_FAULTS, gbps};
use crate::base::finding::{FindingCode, Severity};
use crate::base::message::{Message, say};
use crate::handover::check::remarks::Remarks;
use crate::handover::check::yardstick::is_full_speed;
use crate::handover::check::{LinkFault, LinkFaultKind};

/// With fewer, the faults are worth reading whatever their share.
const MANY_FAULTS: usize = 32;

pub(super) struct Faults {
    pub listed: Vec<LinkFault>,
    /// Whether so many links differ that the plan is probably another cluster's.
    pub are_most_links: bool,
}

struct Judge<'a> {
    claims: &'a Claims<'a>,
    scope: &'a Scope,
    tiers: &'a [usize],
    /// In a simulator, the rate that stands for the planned one.
    simulated_mbps: Option<usize>,
    is_unmanaged: bool,
    /// For each planned device, whether one finding speaks for all its links.
    is_explained: Vec<bool>,
    remarks: &'a mut Remarks,
    listed: Vec<LinkFault>,
    /// By kind.
    counts: [usize; 4],
    unexplained: usize,
}

/// `is_placed` says of each link that was found whether it is on a network that was matched with the plan's.
pub(super) fn list(
    claims: &Claims,
    scope: &Scope,
    is_placed: &[bool],
    tiers: &[usize],
    remarks: &mut Remarks,
) -> Faults {
    let Matching { found, planned, .. } = claims.matching;
    let mut judge = Judge {
        claims,
        scope,
        tiers,
        simulated_mbps: found.usual_mbps(false).filter(|_| found.is_simulated()),
        is_unmanaged: found.is_unmanaged(),
        is_explained: vec![false; planned.devices.len()],
        remarks,
        listed: Vec::new(),
        counts: [0; 4],
        unexplained: 0,
    };
    // Switches come after hosts, and a dead one explains the hosts that it cuts off.
    (0..planned.devices.len())
        .rev()
        .for_each(|device| judge.absent_device(device));
    for device in 0..planned.devices.len() {
        judge.misplaced_device(device);
    }
    for link in (0..planned.links.len()).filter(|&link| scope.is_compared[link]) {
        judge.planned_link(link);
    }
    for link in (0..found.links.len()).filter(|&link| is_placed[link] && claims.planned_of[link].is_none()) {
        judge.extra_link(link);
    }
    judge.summarise()
}

impl Judge<'_> {
    fn absent_device(&mut self, device: usize) {
        let planned = self.claims.matching.planned;
        let links = &planned.devices[device].links;
        let compared = || links.iter().filter(|&&link| self.scope.is_compared[link]);
        // One switch's table shows too little of another device to say that it is off.
        let is_seen_enough =
            compared().count() > 1 && (!planned.devices[device].is_switch || compared().count() == links.len());
        let is_absent = links.iter().all(|&link| self.claims.found_of[link].is_none());
        let is_cut_off = compared().all(|&link| self.is_explained[planned.far_device(link, device)]);
        if is_seen_enough && is_absent && !is_cut_off {
            let place = Place::on(self.claims.matching, device, String::new());
            let message = say::device_absent(place.device_phrase(), compared().count());
            self.remarks
                .error(FindingCode::DEVICE_ABSENT, message, say::power_device());
            self.is_explained[device] = true;
        }
    }

    /// A device whose cables are nearly all another's has that one's place, or its name.
    fn misplaced_device(&mut self, device: usize) {
        let matching = self.claims.matching;
        if let Some(other) = matching.node_of[device].and_then(|node| matching.cabled_as(node)) {
            let [own, others] = [device, other].map(|device| Place::on(matching, device, String::new()));
            let message = say::device_misplaced(own.device_phrase(), others.device_phrase());
            let remedy = say::rename_or_recable(&others.device);
            self.remarks.error(FindingCode::DEVICE_MISPLACED, message, remedy);
            self.is_explained[device] = true;
        }
    }

    fn planned_link(&mut self, link: usize) {
        let matching @ Matching { found, planned, .. } = self.claims.matching;
        let state = self.claims.found_of[link].map(|found_link| found.links[found_link].state);
        let stray = self.claims.stray_end(link);
        let weakness = state.and_then(|state| self.weakness(state, planned.links[link].gbps));
        if state.is_some() && stray.is_none() && weakness.is_none() {
            return;
        }
        let (places, cable) = (
            Place::of_planned(matching, link),
            planned.names.cable(&planned.links[link]),
        );
        let subject = say::cable_between(&cable, places[0].phrase(), places[1].phrase());
        let mut is_told = planned.devices_of(link).iter().any(|&device| self.is_explained[device]);
        let mut finding = None;
        let (kind, code, said) = if let Some((end, side)) = stray {
            let (wrong, right) = (Place::of_found(matching, end).phrase(), places[side].phrase());
            let message = say::link_miswired(&cable, places[1 - side].phrase(), wrong.clone(), right.clone());
            is_told |= matching.device_of[end.node].is_some_and(|device| self.is_explained[device]);
            let mut remedy = say::move_plug(wrong, right);
            if let Some(other) = self.swapped_with(link) {
                remedy = self.swap(link, other);
                let other_cable = planned.names.cable(&planned.links[other]);
                let from = Place::of_planned(matching, other)[0].phrase();
                finding = Some(say::links_swapped(&cable, places[0].phrase(), other_cable, from));
                is_told |= other < link;
            }
            (LinkFaultKind::Miswired, FindingCode::LINK_MISWIRED, [message, remedy])
        } else if let Some(weakness) = weakness {
            (
                LinkFaultKind::Degraded,
                FindingCode::LINK_DEGRADED,
                weakness.said(subject),
            )
        } else {
            (
                LinkFaultKind::Missing,
                FindingCode::LINK_MISSING,
                [say::link_missing(subject), say::mend_missing_link()],
            )
        };
        if !is_told {
            self.unexplained += 1 + usize::from(finding.is_some());
            self.remarks
                .error(code, finding.unwrap_or_else(|| said[0].clone()), said[1].clone());
        }
        self.add(kind, places, Some(cable), said);
    }

    /// The planned link whose port a stray end is in, if that link's stray end is in this one's.
    fn swapped_with(&self, link: usize) -> Option<usize> {
        let taken_by = |link| self.claims.matching.planned_at(self.claims.stray_end(link)?.0);
        taken_by(link).filter(|&other| other != link && taken_by(other) == Some(link))
    }

    /// Swapping either pair of ends mends the fabric. The pair that is closer together is the one that was mixed up.
    fn swap(&self, link: usize, other: usize) -> Message {
        let matching @ Matching { planned, .. } = self.claims.matching;
        let ends = |is_stray: bool| {
            [link, other].map(|link| {
                let stray_side = self.claims.stray_end(link).map_or(1, |(_, side)| side);
                let side = if is_stray { stray_side } else { 1 - stray_side };
                (link, planned.devices_of(link)[side])
            })
        };
        let closeness = |[(_, one), (_, other)]: [(usize, usize); 2]| {
            let is_one_host = one == other && !planned.devices[one].is_switch;
            let is_one_rack = planned.device(one).rack == planned.device(other).rack;
            u8::from(is_one_host) + u8::from(one == other) + u8::from(is_one_rack)
        };
        let [one, other] = ends(closeness(ends(true)) >= closeness(ends(false)))
            .map(|(link, device)| Place::on(matching, device, planned.port_name(link, device)).phrase());
        say::swap_plugs(one, other)
    }

    fn weakness(&self, state: LinkState, planned_gbps: f64) -> Option<Weakness> {
        let expected = self.simulated_mbps.map_or(planned_gbps, gbps);
        match state.mbps.map(gbps) {
            Some(gbps) if !is_full_speed(gbps, expected) => Some(Weakness::Slow(gbps, expected)),
            _ => (state.is_inactive && !self.is_unmanaged).then_some(Weakness::Inactive),
        }
    }

    fn extra_link(&mut self, link: usize) {
        let matching @ Matching { found, planned, .. } = self.claims.matching;
        let mut ends = found.links[link].ends;
        // The plan numbers devices from the servers up.
        let height = |node: usize| matching.device_of[node].map(|device| planned.device(device).role);
        let is_upside_down = match (height(ends[0].node), height(ends[1].node)) {
            (Some(one), Some(other)) => {
                (one, matching.device_of[ends[0].node]) > (other, matching.device_of[ends[1].node])
            }
            _ => self.tiers[ends[0].node] > self.tiers[ends[1].node],
        };
        if found.joins_switches(link) && is_upside_down {
            ends.swap(0, 1);
        }
        let places = ends.map(|end| Place::of_found(matching, &end));
        let said = [
            say::link_extra(places[0].phrase(), places[1].phrase()),
            say::remove_extra_link(),
        ];
        // A further host does no harm, but a further path between switches can upset the routing.
        let severity = if found.joins_switches(link) {
            Severity::Error
        } else {
            Severity::Warning
        };
        self.remarks
            .add(severity, FindingCode::LINK_EXTRA, said[0].clone(), said[1].clone());
        self.unexplained += 1;
        self.add(LinkFaultKind::Extra, places, None, said);
    }

    fn add(&mut self, kind: LinkFaultKind, places: [Place; 2], cable: Option<String>, said: [Message; 2]) {
        self.counts[kind as usize] += 1;
        if self.listed.len() < MOST_FAULTS {
            self.listed.push(LinkFault::new(kind, places, cable, said));
        }
    }

    fn summarise(self) -> Faults {
        let ([missing, miswired, degraded, extra], compared) = (self.counts, self.scope.compared_links);
        let (message, remedy) = if self.listed.is_empty() {
            (say::cabling_sound(compared), say::test_speed_next())
        } else {
            (
                say::cabling_faulty(compared, missing, miswired, degraded, extra),
                say::mend_and_dump_again(),
            )
        };
        self.remarks.note(FindingCode::CABLING_COMPARED, message, remedy);
        let are_most_links = self.unexplained >= MANY_FAULTS && 2 * self.unexplained > compared;
        if are_most_links {
            self.remarks.error(
                FindingCode::CABLING_DIFFERS,
                say::cabling_differs(),
                say::give_scenario_as_built(),
            );
        }
        Faults {
            listed: self.listed,
            are_most_links,
        }
    }
}

/// Why a link that is up is degraded.
#[derive(Clone, Copy)]
pub(super) enum Weakness {
    /// Its rate, and the one expected, in Gb/s.
    Slow(f64, f64),
    /// Its rate, where the tool says that it could be higher.
    BelowItsEnds(f64),
    Inactive,
}

impl Weakness {
    /// The message and the remedy.
    pub(super) fn said(self, subject: Message) -> [Message; 2] {
        match self {
            Self::Slow(gbps, expected) => [say::link_slow(subject, gbps, expected), say::mend_slow_link()],
            Self::BelowItsEnds(gbps) => [say::link_below_its_ends(subject, gbps), say::mend_slow_link()],
            Self::Inactive => [say::link_inactive(subject), say::mend_inactive_link()],
        }
    }
}
