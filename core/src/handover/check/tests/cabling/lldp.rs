use super::*;
use crate::LinkFaultKind::{Degraded, Missing, Miswired};

/// Each table has a host, a switch and a management port.
pub(super) const SAMPLES: &str = "\
cumulus@tor1:mgmt:~$ nv show interface lldp
Interface  Speed  Type  Remote Host  Remote Port
---------  -----  ----  -----------  -----------------
eth0       1G     eth   oob          swp3
swp1s0     400G   swp   n1           02:00:00:00:0a:01
swp2       400G   swp
swp33s1    400G   swp   agg.example  Ethernet1/5
tor2>show lldp neighbors
Number of table inserts  : 3

Port          Neighbor Device ID       Neighbor Port ID    TTL
---------- ------------------------ ---------------------- ---
Et1/1         localhost                0200.0000.0a02      120
Et33/1        agg.example              Ethernet2/1         120
Ma1           oob                      swp4                120
{master:0}
ops@tor3> show lldp neighbors
Local Interface    Parent Interface    Chassis Id          Port info          System Name
et-0/0/0:0         -                   02:00:00:00:0a:03   ConnectX-7 port 1  n3.example
et-0/0/32:0        ae4                 02:00:00:00:0b:01   Ethernet3/1        AGG
re0:mgmt-0         -                   02:00:00:00:0c:01   swp5               oob
tor4# sh lldp nei
Device ID            Local Intf      Hold-time  Capability  Port ID
oob                  mgmt0           120        B           swp6
a-very-long-host-name.example
                     Eth1/1/1        120                    ens3f0np0
agg                  Eth1/33/1       120        BR          Ethernet4/1
Total entries displayed: 3
==> tor5.txt <==
-------------------------------------------------------------------------------
LLDP neighbors:
-------------------------------------------------------------------------------
Interface:    eth0, via: LLDP, RID: 1, Time: 0 day, 01:00:00
  Chassis:
    SysName:      oob
  Port:
    PortID:       ifname swp7
Interface:    swp1, via: LLDP, RID: 2, Time: 0 day, 01:00:00
  Chassis:
    ChassisID:    mac 02:00:00:00:0a:05
    SysName:      n5
  Port:
    PortID:       mac 02:00:00:00:0a:05
    PortDescr:    eth2
Interface:    swp33, via: LLDP, RID: 3, Time: 0 day, 01:00:00
  Chassis:
    SysName:      agg
  Port:
    PortID:       ifname Ethernet5/1
admin@tor6:~$ show lldp table
LocalPort    RemoteDevice    RemotePortID       Capability    RemotePortDescr
Ethernet0    n6              02:00:00:00:0a:06  O             eth0
Ethernet256  agg             Ethernet6/1        BR            to tor6
eth0         oob             swp8               B
[root@n7 ~]# lldpctl -f keyvalue
lldp.eth0.via=LLDP
lldp.eth0.chassis.name=tor1
lldp.eth0.port.ifname=swp3s0
";

#[test]
fn every_systems_table_is_read_in_one_paste() {
    let check = read(SAMPLES);
    let fabric = &check.fabrics[0];
    assert_eq!(
        (fabric.host_links, fabric.switch_links, &*fabric.tier_switches),
        (7, 6, &[6, 1][..])
    );
}

#[derive(Clone, Copy, Debug)]
enum System {
    Cumulus,
    Nvue,
    Eos,
    Junos,
    NxOs,
    Lldpd,
}

impl System {
    /// From the plan's `swp3s1`, for cages of eight lanes with two links.
    fn port(self, plug: &Plug, is_local: bool) -> String {
        let Some((cage, branch)) = plug.port.strip_prefix("swp").and_then(|port| port.split_once('s')) else {
            return plug.port.replace("eth", "enp9s");
        };
        let (cage, branch): (u32, u32) = (cage.parse().unwrap(), branch.parse().unwrap());
        match self {
            Self::Eos => format!("{}{cage}/{}", if is_local { "Et" } else { "Ethernet" }, 4 * branch + 1),
            Self::NxOs => format!("{}1/{cage}/{}", if is_local { "Eth" } else { "Ethernet" }, branch + 1),
            Self::Junos => format!("et-0/0/{}:{branch}", cage - 1),
            _ => plug.port.clone(),
        }
    }

    fn table(self, cables: &[Cable], owner: &str) -> String {
        let mut text = String::from(match self {
            Self::Cumulus => "LocalPort  Speed  Mode  RemoteHost  RemotePort\n",
            Self::Nvue => "Interface  Speed  Type  Remote Host  Remote Port\n",
            Self::Eos => "Port  Neighbor Device ID  Neighbor Port ID  TTL\n",
            Self::Junos => "Local Interface  Parent Interface  Chassis Id  Port info  System Name\n",
            Self::NxOs => "Device ID  Local Intf  Hold-time  Capability  Port ID\n",
            Self::Lldpd => "LLDP neighbors:\n",
        });
        for cable in cables {
            let Some(side) = cable.plugs.iter().position(|plug| plug.device == owner) else {
                continue;
            };
            let (near, far) = (&cable.plugs[side], &cable.plugs[1 - side]);
            let (port, far_port, gbps) = (self.port(near, true), self.port(far, false), cable.lanes * 100);
            let name = far.device.clone() + ".hall-b.example";
            text += &match self {
                Self::Cumulus => format!("{port}  {gbps}G  Interface/L3  {name}  {far_port}\n"),
                Self::Nvue => format!("{port}  {gbps}G  swp  {name}  {far_port}\n"),
                Self::Eos => format!("{port}  {name}  {far_port}  120\n"),
                Self::Junos => format!("{port}  -  02:00:00:00:00:01  {far_port}  {name}\n"),
                Self::NxOs => format!("{name:.20}\n    {port}  120  BR  {far_port}\n"),
                Self::Lldpd => {
                    format!("Interface: {port}, via: LLDP, RID: 1\n  SysName: {name}\n  PortID: ifname {far_port}\n")
                }
            };
        }
        text
    }

    /// Every switch's table, or every host's, each after what `announce` gives.
    fn tables(self, cables: &[Cable], of_switches: bool, announce: fn(&str, String) -> String) -> String {
        let plugs = cables
            .iter()
            .flat_map(|cable| &cable.plugs)
            .filter(|plug| plug.is_switch() == of_switches);
        let owners: std::collections::BTreeSet<&str> = plugs.map(|plug| &*plug.device).collect();
        owners
            .into_iter()
            .map(|owner| announce(owner, self.table(cables, owner)))
            .collect()
    }
}

fn prompted(owner: &str, table: String) -> String {
    format!("admin@{owner}:~$ show lldp neighbors\n{table}")
}

fn roce() -> Scenario {
    dgx(20, json!({"technology": "roce"}))
}

/// Swaps two servers' cables, and pulls an uplink.
fn damaged(design: &Scenario) -> (Vec<Cable>, Plug) {
    let mut cables = cables(design);
    let (one, other) = (at(&cables, "gpu002", "eth1"), at(&cables, "gpu011", "eth6"));
    swap(&mut cables, one, other);
    let [lost, _] = cables.pop().unwrap().plugs;
    (cables, lost)
}

#[test]
fn ports_match_the_plan_in_any_systems_spelling() {
    let design = roce();
    let (damaged, lost) = damaged(&design);
    let expected = [
        (Missing, &*lost.device, &*lost.port),
        (Miswired, "gpu002", "eth1"),
        (Miswired, "gpu011", "eth6"),
    ];
    for system in [
        System::Cumulus,
        System::Nvue,
        System::Eos,
        System::Junos,
        System::NxOs,
        System::Lldpd,
    ] {
        let check = judge(&system.tables(&cables(&design), true, prompted), &design);
        assert_sound(&check);
        assert_eq!(check.coverage, crate::Coverage::Cabling, "{system:?}");
        assert_eq!(
            faults(&judge(&system.tables(&damaged, true, prompted), &design)),
            expected,
            "{system:?}"
        );
    }
}

#[test]
fn a_table_is_known_by_its_title_its_prefix_or_its_neighbours() {
    let design = roce();
    let (damaged, _) = damaged(&design);
    let ways: [fn(&str, String) -> String; 5] = [
        |owner, table| format!("=== {owner} ===\n{table}"),
        |owner, table| format!("me@jump1:~$ ssh admin@{owner} show lldp neighbors\n{table}"),
        |owner, table| table.lines().map(|line| format!("{owner}: {line}\n")).collect(),
        |owner, table| table.lines().map(|line| format!("{owner} | {line}\n")).collect(),
        |_, table| table,
    ];
    for system in [System::Eos, System::NxOs, System::Lldpd] {
        let expected = judge(&system.tables(&damaged, true, prompted), &design);
        for (index, way) in ways.into_iter().enumerate() {
            let check = judge(&system.tables(&damaged, true, way), &design);
            assert_eq!(faults(&check), faults(&expected), "{system:?} {index}");
            assert_eq!(
                check.fabrics[0].switches, expected.fabrics[0].switches,
                "{system:?} {index}"
            );
        }
    }
}

#[test]
fn one_table_speaks_only_for_its_own_links() {
    let design = roce();
    let mut cables = cables(&design);
    let table = |cables: &[Cable]| System::Cumulus.table(cables, "compute-leaf02");
    let check = judge(&table(&cables), &design);
    assert_sound(&check);
    assert_eq!(
        check.fabrics[0].compared_links,
        Some(table(&cables).lines().count() as u32 - 1)
    );
    assert!(codes(&check).contains(&"cabling_partial"));
    let slow = cables
        .iter()
        .position(|cable| cable.plugs[1].device == "compute-leaf02")
        .unwrap();
    cables[slow].lanes = 2;
    let lower = &cables[slow].plugs[0];
    assert_eq!(
        faults(&judge(&table(&cables), &design)),
        [(Degraded, &*lower.device, &*lower.port)]
    );
}

#[test]
fn servers_own_lists_show_a_swap_alone_or_beside_the_switches() {
    let design = roce();
    let (damaged, _) = damaged(&design);
    let of_hosts = System::Lldpd.tables(&damaged, false, prompted);
    let swapped = [(Miswired, "gpu002", "eth1"), (Miswired, "gpu011", "eth6")];
    assert_eq!(faults(&judge(&of_hosts, &design)), swapped);
    let both = System::Cumulus.tables(&damaged, true, prompted) + &of_hosts;
    assert_eq!(faults(&judge(&both, &design))[1..], swapped);
}

#[test]
fn servers_without_lldp_are_not_missing() {
    let design = roce();
    let mut cables = cables(&design);
    cables.retain(|cable| cable.plugs[0].is_switch());
    let check = judge(&System::Nvue.tables(&cables, true, prompted), &design);
    assert_eq!((complaints(&check), faults(&check)), (vec!["hosts_silent"], vec![]));
}

#[test]
fn neighbours_that_give_an_index_for_their_port_are_paired() {
    let design = roce();
    let text = System::Junos.tables(&cables(&design), true, prompted);
    let indexed = text.lines().map(|line| match line.split_once(":01  et-") {
        Some((start, rest)) => format!("{start}:01  531  {}\n", rest.split_once("  ").unwrap().1),
        None => format!("{line}\n"),
    });
    assert_sound(&judge(&indexed.collect::<String>(), &design));
}

#[test]
fn switches_that_describe_their_ports_show_only_the_faults() {
    // The exported configurations describe each port by its far end, and Junos announces that in place of its name.
    let design = roce();
    let mut cables = cables(&design);
    let uplinks: Vec<usize> = (0..cables.len())
        .filter(|&cable| cables[cable].plugs[0].is_switch())
        .collect();
    let swapped = [uplinks[0], uplinks[uplinks.len() - 1]];
    let lower = swapped.map(|cable| cables[cable].plugs[0].clone());
    swap(&mut cables, swapped[0], swapped[1]);
    let junos = System::Junos
        .tables(&cables, true, prompted)
        .replace(":01  et-", ":01  peer et-");
    let lldpd = System::Lldpd
        .tables(&cables, true, prompted)
        .replace("ifname swp", "local 531\n  PortDescr: peer swp9");
    for text in [junos, lldpd] {
        let expected = lower.each_ref().map(|plug| (Miswired, &*plug.device, &*plug.port));
        assert_eq!(faults(&judge(&text, &design)), expected);
    }
}

#[test]
fn a_servers_own_list_shows_a_rail_that_it_has_lost() {
    let design = dgx(40, json!({"technology": "roce", "layout": "rail-only"}));
    let mut cables = cables(&design);
    cables.remove(at(&cables, "gpu002", "eth3"));
    let text = prompted("gpu002", System::Lldpd.table(&cables, "gpu002"));
    assert_eq!(faults(&judge(&text, &design)), [(Missing, "gpu002", "eth3")]);
}

#[test]
fn a_pass_says_what_the_tables_cannot_show() {
    let design = roce();
    let with_rates = System::Cumulus.tables(&cables(&design), true, prompted);
    let limits = |text: &str| {
        let check = judge(text, &design);
        assert_sound(&check);
        ["rates_unknown", "matched_by_position"].map(|code| codes(&check).contains(&code))
    };
    assert_eq!(limits(&with_rates), [false, false]);
    assert_eq!(
        limits(&System::Eos.tables(&cables(&design), true, prompted)),
        [true, false]
    );
    assert_eq!(limits(&with_rates.replace("enp9s", "02:00:00:00:00:0")), [false, true]);
}

#[test]
fn the_front_end_is_checked_too() {
    let design = roce();
    let mut cables = cables_with(&design, &ExportOptions::default(), NetworkKind::Frontend);
    let [lost, _] = cables.remove(3).plugs;
    let check = judge(&System::Lldpd.tables(&cables, true, prompted), &design);
    assert_eq!(faults(&check), [(Missing, &*lost.device, &*lost.port)]);
}
