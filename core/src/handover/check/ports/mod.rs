//! Judges a server's RDMA ports: whether enough of the fabric's kind are up, at its speed.
//!
//! Nothing in the text says which network a port is on, so storage and management ports are among them.

mod read;

use super::remarks::Remarks;
use super::yardstick::{Yardstick, is_full_speed};
use super::{CheckedPort, CheckedPortList, Verdict, paste};
use crate::base::finding::{FindingCode, Severity};
use crate::base::message::{Message, say};
use crate::input::catalog::Technology;
use crate::input::scenario::Pool;

pub(super) fn check(text: &str, yardstick: Option<&Yardstick>, remarks: &mut Remarks) -> Vec<CheckedPortList> {
    let judge = |list: read::PortList| {
        let place = paste::place(list.source.as_deref(), list.line);
        match yardstick {
            Some(yardstick) if yardstick.has_verbs_fabric() => compare(&list.ports, &yardstick.pool, &place, remarks),
            Some(_) => remarks.note(
                FindingCode::PORTS_UNPLANNED,
                say::ports_unplanned(place),
                say::give_scenario_that_ran(),
            ),
            None => name_down(
                &list.ports.iter().collect::<Vec<_>>(),
                Severity::Warning,
                &place,
                remarks,
            ),
        }
        CheckedPortList {
            line: list.line,
            verdict: remarks.take_verdict().max(Verdict::at_best(yardstick.is_some())),
            ports: list.ports,
        }
    };
    read::read(text).into_iter().map(judge).collect()
}

fn compare(ports: &[CheckedPort], pool: &Pool, place: &Message, remarks: &mut Remarks) {
    let (fabric, planned_gbps) = (&pool.fabric, pool.fabric.ports.host_gbps);
    let is_other_kind = |port: &CheckedPort| port.ethernet == Some(fabric.technology != Technology::Roce);
    let ports: Vec<&CheckedPort> = ports.iter().filter(|port| !is_other_kind(port)).collect();
    // A port that is down still prints a rate.
    let up = || ports.iter().filter(|port| port.active != Some(false));
    // A NIC may show its planes as one port.
    let links = |port: &CheckedPort| {
        let carries = |links: &u32| {
            port.gbps
                .is_some_and(|gbps| is_full_speed(gbps, planned_gbps * f64::from(*links)))
        };
        (1..=fabric.planes).take_while(carries).count() as u32
    };
    let (found, planned) = (
        up().map(|port| links(port)).sum::<u32>(),
        pool.server.nics * fabric.planes,
    );
    let slow: Vec<Message> = up()
        .filter(|port| links(port) == 0)
        .filter_map(|port| Some(say::port_at_speed(&port.name, port.gbps?)))
        .collect();

    if found < planned {
        // Fewer ports than planned, all of them sound, may be part of the list.
        let is_fault = !slow.is_empty() || up().count() < ports.len();
        let severity = if is_fault { Severity::Error } else { Severity::Warning };
        let message = say::too_few_ports(place.clone(), found, fabric.technology.title(), planned_gbps, planned);
        remarks.add(severity, FindingCode::NICS_MISSING, message, say::list_all_ports());
    }
    // Every other network has two links to a server, so an odd port to spare may stand in for a NIC that is gone.
    if found > planned && (found - planned) % 2 == 1 && slow.is_empty() && up().count() == ports.len() {
        let message = say::odd_port_to_spare(place.clone(), found, planned);
        remarks.warning(FindingCode::NICS_MISSING, message, say::list_compute_ports());
    }
    let severity = if found < planned {
        Severity::Error
    } else {
        Severity::Warning
    };
    name_down(&ports, severity, place, remarks);
    if !slow.is_empty() {
        // With no port to spare at full speed, the slow ones are another network's.
        let severity = if found == planned { Severity::Note } else { severity };
        let message = say::slow_ports(place.clone(), slow, planned_gbps);
        remarks.add(severity, FindingCode::LINK_SPEED, message, say::mend_slow_port());
    }
}

fn name_down(ports: &[&CheckedPort], severity: Severity, place: &Message, remarks: &mut Remarks) {
    let down = ports.iter().filter(|port| port.active == Some(false));
    let names: Vec<&str> = down.map(|port| port.name.as_str()).collect();
    if !names.is_empty() {
        let message = say::ports_down(place.clone(), names);
        remarks.add(severity, FindingCode::PORT_DOWN, message, say::mend_down_port());
    }
}
