//! What `check` finds in lists of links.
//!
//! A `link` starts a sentence ("Cable compute-00001 from ... to ..."), and an end is a port of a device, with its rack.

finding_codes! {
    CABLING_COMPARED = "cabling_compared",
    CABLING_DIFFERS = "cabling_differs",
    CABLING_PARTIAL = "cabling_partial",
    DEVICE_ABSENT = "device_absent",
    DEVICE_MISPLACED = "device_misplaced",
    FABRIC_FOUND = "fabric_found",
    FABRIC_IRREGULAR = "fabric_irregular",
    FABRIC_SIMULATED = "fabric_simulated",
    FABRIC_UNMATCHED = "fabric_unmatched",
    HOSTS_SILENT = "hosts_silent",
    LINK_DEGRADED = "link_degraded",
    LINK_EXTRA = "link_extra",
    LINK_MISSING = "link_missing",
    LINK_MISWIRED = "link_miswired",
    MANAGERS_ABSENT = "managers_absent",
    MATCHED_BY_POSITION = "matched_by_position",
    NEAREST_SCENARIO = "nearest_scenario",
    RATES_UNKNOWN = "rates_unknown",
    SUBNET_UNMANAGED = "subnet_unmanaged",
}

messages! {
    in_rack_at_unit(rack: Text, unit: Count, seen_as: Phrase) = " ({rack}, unit {unit}{seen_as})";
    seen_as(name: Text) = "; {name} in the list";
    device_at(device: Text, place: Phrase) = "{device}{place}";
    port_at(device: Text, port: Text, place: Phrase) = "{device} port {port}{place}";
    cable_between(cable: Text, one: Phrase, other: Phrase) = "Cable {cable} from {one} to {other}";
    link_between(one: Phrase, other: Phrase) = "The link from {one} to {other}";

    link_missing(link: Phrase) = "{link} is not up.";
    mend_missing_link() = "Seat both plugs and enable both ports. If it stays down, clean the fiber, then replace the cable or a module.";
    link_miswired(cable: Text, from: Phrase, found: Phrase, planned: Phrase) =
        "Cable {cable} from {from} ends at {found}, not at {planned}.";
    links_swapped(cable: Text, from: Phrase, other_cable: Text, other_from: Phrase) =
        "Cables {cable}, from {from}, and {other_cable}, from {other_from}, are swapped.";
    move_plug(from: Phrase, to: Phrase) = "Move the plug from {from} to {to}.";
    swap_plugs(one: Phrase, other: Phrase) = "Swap the plugs in {one} and {other}.";
    link_slow(link: Phrase, gbps: Number, expected: Number) = "{link} runs at {gbps} Gb/s, not {expected}.";
    link_below_its_ends(link: Phrase, gbps: Number) = "{link} runs at {gbps} Gb/s, though both ends can do more.";
    mend_slow_link() = "Seat both plugs again, and check both ports' speed settings. If it stays slow, clean the fiber, then replace \
        the cable or a module.";
    link_inactive(link: Phrase) = "{link} is up, but not active.";
    mend_inactive_link() = "Look for that port in the subnet manager's log, then reset it with `ibportstate`.";
    link_extra(one: Phrase, other: Phrase) = "The link from {one} to {other} is not in the plan.";
    remove_extra_link() = "Unplug it, unless it is meant to be there.";
    device_absent(device: Phrase, links: Count) = "{device} is absent: none of its {links:link|links} is up.";
    power_device() = "Check that it is on and has started, with its drivers and, on Ethernet, LLDP; then check its cables.";
    device_misplaced(device: Phrase, other: Phrase) = "{device} has the cables that are meant for {other}.";
    rename_or_recable(other: Text) = "If it stands where {other} should, give it that name, or give the naming options that it was named by. If not, move its cables.";

    cabling_sound(links: Count) = "Compared with the plan: {links:link|links}, and no fault.";
    test_speed_next() = "Errors on a link show only under load, so go on to the acceptance sheet's tests.";
    cabling_faulty(links: Count, missing: Count, miswired: Count, degraded: Count, extra: Count) =
        "Compared with the plan: {links:link|links}. Missing: {missing}. Miswired: {miswired}. Degraded: {degraded}. Extra: {extra}.";
    mend_and_dump_again() = "Mend them, then list the links again.";
    cabling_differs() = "Most links differ from the plan, so this fabric was probably built to another.";
    fabric_unmatched(line: Count) = "No switch in the list at line {line} has a name from the plan, or is cabled as one of its switches.";
    switches_unmatched(switches: Count) = "Left out: {switches:switch|switches} that nothing joins to the plan's.";
    give_scenario_as_built() = "Give the scenario and the naming options that the cable list was exported with.";
    cabling_partial(compared: Count, planned: Count) = "The text speaks for {compared} of the plan's {planned:link|links}.";
    paste_every_table() = "Paste every switch's table together, each after its prompt.";
    paste_whole_dumps() = "Paste the whole output. Each plane or separate rail needs a dump of its own: choose its adapter with `-C`.";
    hosts_silent() = "No host announces itself, so hosts' links were not compared.";
    run_lldpd() = "Run `lldpd` on the servers, and list the neighbours again.";
    managers_absent(managers: Count) = "None of the plan's fabric managers is connected; {managers:link was|links were} left out.";
    connect_managers() = "Connect them, unless the subnet manager runs elsewhere.";
    matched_by_position(switches: Count, adapters: Count) =
        "Known only by where they are plugged in, as their names are not the plan's: {switches:switch|switches} and \
        {adapters:adapter|adapters}. Two adapters without names can be swapped unseen, and a plane or pool can be \
        taken for one just like it.";
    name_devices() = "Give the naming options that the cluster was built with. On InfiniBand, `rdma-ndd` gives adapters their host's name; \
        on Ethernet, `lldpcli configure lldp portidsubtype ifname` names them.";
    adapter_unusual(port: Phrase, adapter: Text) = "The cable for {port} is in {adapter}, which most servers do not use for it.";
    look_at_adapter() = "Move it to the right adapter, unless that server names its adapters differently.";
    rates_unknown(links: Count) = "The text gives no rate for {links:link|links}, so a slow one would not show.";
    look_at_rates() = "Look at the ports' speeds on the switches.";
    fabric_simulated() = "This is a simulator's fabric, so its links' speeds were held only to each other.";
    dump_real_fabric() = "Check the real fabric too.";
    subnet_unmanaged() = "No link is active: no subnet manager has set this fabric up.";
    start_subnet_manager() = "Start OpenSM or UFM, then list the links again.";
    too_many_links_to_compare(most: Count) = "a list of links can be compared with a plan of up to {most} links; check one network or pool at a time";

    by_tier(switches: List<Count>) = " ({switches*, | and } by tier, from the leaves up)";
    of_hosts(hosts: Count) = " to {hosts:host|hosts}";
    fabric_found(line: Count, switches: Count, tiers: Phrase, host_links: Count, hosts: Phrase, switch_links: Count) =
        "The list at line {line} shows {switches:switch|switches}{tiers}, {host_links:host link|host links}{hosts} and \
        {switch_links:link|links} between switches.";
    compare_with_scenario() = "With the scenario that it was built to, every cable is compared with the plan.";
    paste_whole_fabric() = "Some of these switches are only mentioned. With every switch's links, the nearest scenario can be given.";
    other_networks(switches: Count) = "Left out of the pattern and the nearest scenario: {switches:switch|switches} that nothing joins to the largest network.";
    check_networks_apart() = "Check each other network by itself. If there is none, look for uplinks that are down.";
    uplinks_differ(switch: Text, uplinks: Count, usual: Count) = "{switch} has {uplinks:uplink|uplinks}, and others of its tier have {usual}.";
    look_at_uplinks() = "Look for a port that is down, or for a cable in the wrong switch.";
    uplinks_uneven(switch: Text, links: Count, above: Text, usual: Count) =
        "{switch} has {links:link|links} to {above}, and {usual} to most others.";
    even_out_uplinks() = "Spread its uplinks evenly, as fat-tree routing expects.";
    link_within_tier(one: Phrase, other: Phrase) = "The link from {one} to {other} joins two switches of one tier.";
    host_links_differ(host: Text, links: Count, usual: Count) = "{host} has {links:link|links} under its name, and most servers have {usual}.";
    look_at_adapters() = "Run `ibstat` or `ip link` there, and look for a port that is down or an adapter without a name.";
    adapter_off_rail(adapter: Phrase, leaf: Phrase, usual: Text) = "{adapter} goes to {leaf}, where most servers have their {usual}.";
    keep_to_rails() = "Move it to its own rail's leaf, or its traffic crosses the spines.";
    nearest_scenario(servers: Count, links: Count, switches: Count, switch_links: Count) =
        "The nearest scenario has {servers:server|servers} with {links:link|links} each, {switches:switch|switches} and \
        {switch_links:link|links} between switches.";
    nearest_has_fixed_spines() = "The nearest scenario keeps the spines at today's number.";
    free_spines() = "Once they are full, remove its {@fabric.spines_per_pod} or {@growth}, so that spines are added before a tier is.";
    set_server() = "No dump shows the GPUs, so set its {@server}. Then raise {@servers}, and compare the two plans to see what more servers need.";
    set_server_and_count() = "No name shows which adapters are one server's, so set its {@server} and {@servers}. Then raise {@servers}, \
        and compare the two plans to see what more servers need.";
}
