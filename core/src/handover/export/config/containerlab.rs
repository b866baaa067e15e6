//! The plan as a lab, with FRR for every switch.

use super::addresses::AddressPlan;
use super::node::{Naming, Node, port_name};
use super::switch::Switch;
use super::{frr, heading, host, name_of, no_ethernet, path_of};
use crate::base::error::Result;
use crate::design::cabling::CabledLink;
use crate::design::networks::NetworkKind;
use crate::handover::export::ExportFormat;

const CHECKS: &str = "Checked: the links and commands of files like this build a working network of namespaces.\n\
                      Containerlab itself has not read one. Run containerlab deploy beside the archive's frr folder.";
const START_FRR: &str = "sed -i s/bgpd=no/bgpd=yes/ /etc/frr/daemons && exec /usr/lib/frr/docker-start";

/// One network, or all but the out-of-band one.
pub(in crate::handover::export) fn write(plan: &AddressPlan, only: Option<NetworkKind>) -> Result<String> {
    let is_wanted =
        |link: &CabledLink| only.map_or(link.network != NetworkKind::Management, |only| link.network == only);
    let (mut file, mut wires) = (heading('#', "A containerlab topology", CHECKS), String::new());
    let out = &mut file;
    // Containerlab's own management network would take the name eth0.
    put!(
        out,
        "name: fabric\ntopology:\n  defaults:\n    kind: linux\n    image: frrouting/frr:v8.4.1\n    network-mode: none\n  nodes:"
    );
    plan.each_device(&is_wanted, &mut |device, links| {
        let mut node = Node::new(plan, device, links, Naming::Linux)?;
        // On the out-of-band network, another network's switch is only a host.
        let is_switch = plan.is_switch(&device) && !node.ports.is_empty();
        node.ports.extend(node.management.take());
        put!(out, "    \"{}\":", node.name);
        for link in links.iter().filter(|link| link.lower.device == device.number) {
            let lower_port = port_name(plan, link, &link.lower, Naming::Linux)?;
            let upper_port = port_name(plan, link, &link.upper, Naming::Linux)?;
            let (lower, upper) = (&node.name, name_of(plan.names, link.upper.device));
            put!(
                &mut wires,
                "    - endpoints: [\"{lower}:{lower_port}\", \"{upper}:{upper_port}\"]"
            );
        }
        let commands = if is_switch {
            let path = path_of(ExportFormat::Frr, &node.name);
            put!(
                out,
                "      binds: [\"{path}:/etc/frr/frr.conf\"]\n      cmd: sh -c \"{START_FRR}\""
            );
            frr::linux_commands(&Switch::new(plan, node))
        } else {
            put!(out, "      cmd: sleep infinity");
            host::linux_commands(&node)
        };
        put!(out, "      exec:");
        for command in commands {
            let (open, close) = if command.contains('|') {
                ("sh -c \"", "\"")
            } else {
                ("", "")
            };
            put!(out, "        - {open}{command}{close}");
        }
        Ok(())
    })?;
    if wires.is_empty() {
        return Err(no_ethernet(only));
    }
    Ok(file + "  links:\n" + &wires)
}
