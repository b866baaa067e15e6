//! Sizing, racks, cabling, the bill, cost and power.

finding_codes! {
    NOTHING_MATES = "nothing_mates",
    CAGE_SHARED = "cage_shared",
    PAIR_OVERSUBSCRIBED = "pair_oversubscribed",
    CONNECTOR_ASSUMED = "connector_assumed",
    NO_PARTS_LIST = "no_parts_list",
    STORAGE_TOO_SLOW = "storage_too_slow",
    NO_PORT_FOR_STORAGE = "no_port_for_storage",
    RACK_OVER_POWER = "rack_over_power",
    RACK_OVER_SPACE = "rack_over_space",
    COOLING_INSUFFICIENT = "cooling_insufficient",
    AIR_COOLING_EXCEEDED = "air_cooling_exceeded",
    PART_NOT_OFFERED = "part_not_offered",
    UNPRICED_PARTS = "unpriced_parts",
    NO_SUBNET_MANAGER = "no_subnet_manager",
    NO_PORT_FOR_FABRIC_MANAGER = "no_port_for_fabric_manager",
    PRICES_UNMATCHED = "prices_unmatched",
    FABRIC_MANAGER_CHOSEN = "fabric_manager_chosen",
}

messages! {
    // Sizing
    leaf(count: Count) = "{count?leaf|leaves}";
    spine(count: Count) = "{count?spine|spines}";
    core(count: Count) = "{count?core|cores}";
    super_core(count: Count) = "{count?super-core|super-cores}";
    more_than_four_tiers(servers: Count, ports: Count, ratio: Ratio) =
        "{servers} servers on {ports}-port switches at {ratio} need more than the limit of four tiers; use a switch with \
         more ports, more oversubscription, or rail-only";
    rail_only_needs_equal_nics() =
        "pools on one rail-only fabric need the same number of NICs; use rail-optimized, or give each its own fabric";
    pair_too_small(servers: Count, ports: Count) =
        "two {ports}-port leaves cannot take {servers:server|servers} and the links between the two; use rail-optimized, \
         or a larger switch";
    spines_do_not_fit(spines: Count, ratio: Ratio) =
        "the leaves' uplinks at {ratio} cannot be shared equally among {spines:spine|spines}; give a number that divides \
         them (and the rails, if those join at the core), use a larger {@fabric.spine_switch}, or leave this out";
    pods_do_not_fit(servers: Count, ports: Count) =
        "pods of {servers} servers cannot be built from {ports}-port switches; give a smaller multiple of the servers on a \
         leaf, raise {@fabric.core_oversubscription}, or leave this out";
    leaf_does_not_fit(ports: Count, ratio: Ratio, servers: Count) =
        "no fabric of {ports}-port switches at {ratio} has {servers} servers on a leaf; change this, raise \
         {@fabric.oversubscription}, or leave this out";
    rails_cannot_join_at_core() =
        "these servers' rails cannot each have their own spines within four tiers; use spine, or give pools with other \
         NIC counts their own fabric";
    leaf_cannot_take_a_server(ports: Count, ratio: Ratio, nics: Count) =
        "a {ports}-port leaf at {ratio} cannot take one server's {nics} NICs; use rail-optimized, or a larger switch";

    tiers_and_switches() = "Tiers and switches";
    no_compute_fabric() = "No compute fabric";
    no_job_needs_switches(gpus: Count) = "nothing in this scenario joins its {gpus:GPU|GPUs} in one job, so 0 switches";
    one_domain_needs_no_switches(gpus: Count) = "{gpus:GPU|GPUs} in one server or scale-up domain, so 0 switches";
    times_planes(planes: Count) = " × {planes} planes";
    times_separate_networks(copies: Count) = " × {copies} separate networks";
    times_side_by_side(switches: Phrase) = " × {switches} side by side";
    times_rails(rails: Count) = " × {rails} rails";
    times_pods(pods: Count) = " × {pods} pods";
    times_groups_of_pods(groups: Count) = " × {groups} groups of pods";
    host_links() = "Host links";
    host_links_of(pool: Text) = "Host links of {pool}";
    host_links_formula(servers: Count, nics: Count, planes: Phrase, links: Count, gbps: Number) =
        "{servers:server|servers} × {nics:NIC|NICs}{planes} = {links} links of {gbps} Gb/s";
    switches_label() = "Switches";
    one_switch_formula(links: Count, ports: Count, gbps: Number, copies: Phrase, switches: Count) =
        "{links} links fit on {ports} ports of {gbps} Gb/s: 1 switch{copies} = {switches}";
    pair_formula(links: Count, ports: Count, gbps: Number, peer_links: Count, copies: Phrase, switches: Count) =
        "{links} links fit on 2 leaves with {ports} ports of {gbps} Gb/s, joined by {peer_links} links: 2{copies} = {switches}";
    one_leaf() = "One leaf";
    one_leaf_formula(ports: Count, gbps: Number, down: Count, up: Count, ratio: Ratio) =
        "{ports} ports of {gbps} Gb/s: room for {down} host links, and {up} uplinks; {ratio} as filled";
    shared_leaf_formula(ports: Count, gbps: Number, down: Count, up: Count, ratio: Ratio) =
        "{ports} ports of {gbps} Gb/s: up to {down} for hosts, and {up} uplinks; {ratio} as filled";
    groups_label() = "Groups";
    groups_formula(servers: Count, each: Count, groups: Count) = "⌈{servers} servers ÷ {each} on a leaf⌉ = {groups:group|groups}";
    leaves_label() = "Leaves";
    leaves_of(pool: Text) = "Leaves of {pool}";
    leaves_formula(groups: Count, each: Count, copies: Phrase, leaves: Count) =
        "{groups:group|groups} × {each:leaf|leaves}{copies} = {leaves}";
    tight_leaves_formula(groups: Count, each: Count, saved: Count, copies: Phrase, leaves: Count) =
        "({groups:group|groups} × {each:leaf|leaves} − {saved} shared in the last group){copies} = {leaves}";
    seating_formula(servers: Count, each: Count, first: Count, last: Count) =
        "{servers:server|servers}, {each} on a leaf: leaves {first} to {last}";
    all_leaves_formula(each: Count, copies: Phrase, leaves: Count) = "{each:leaf|leaves}{copies} = {leaves}";
    spines_label() = "Spines";
    cores_label() = "Cores";
    super_cores_label() = "Super-cores";
    upper_tier_formula(uplinks: Count, below: Phrase, parallel: Count, factors: List<Phrase>, switches: Count) =
        "{uplinks:uplink|uplinks} a {below} ÷ {parallel} to each{factors*} = {switches}";
    all_switches_formula(terms: List<Count>, switches: Count, tiers: Count) = "{terms* + } = {switches} in {tiers} tiers";
    bandwidth_per_gpu() = "Bandwidth per GPU";
    one_nic() = "One NIC";
    one_nic_formula(link: Number, slot: Number, nic: Number) =
        "the lesser of its link, {link} Gb/s, and its PCIe slot, {slot} Gb/s = {nic} Gb/s";
    each_gpu() = "Each GPU";
    each_gpu_formula(nics: Count, nic: Number, gpus: Count, each: Number) = "{nics:NIC|NICs} × {nic} Gb/s ÷ {gpus:GPU|GPUs} = {each} Gb/s";
    across_bisection() = "With half sending to the other half";
    bisection_formula(bisection: Number, senders: Count, each: Number) =
        "{bisection} Gb/s of bisection ÷ {senders} GPUs, and no more than the NICs give = {each} Gb/s";
    // Networks and racks
    compute_fabric_title() = "Compute fabric";
    storage_network_title() = "Storage network";
    frontend_network_title() = "Front-end network";
    management_network_title() = "Management network";
    compute_network() = "compute network";
    storage_network() = "storage network";
    frontend_network() = "front-end network";
    management_network() = "management network";
    server(count: Count) = "{count?server|servers}";
    fabric_manager(count: Count) = "{count?fabric manager|fabric managers}";
    switch_tray(count: Count) = "{count?NVLink switch tray|NVLink switch trays}";
    power_shelf(count: Count) = "{count?power shelf|power shelves}";
    fabric_over_limits(links: Count, switches: Count, most_links: Count, most_switches: Count) =
        "{links} server links and {switches} switches are over the limits of {most_links} and {most_switches}; use fewer \
         NICs or planes, or a switch with more ports";
    hosts_need_more_than_four_tiers(hosts: Count) =
        "{hosts} hosts cannot be joined in four tiers of these; use a switch with more ports";
    no_fabric_for_storage() = "this cluster has no compute fabric; use frontend or dedicated";
    no_shared_fabric_for_storage() = "no one compute fabric reaches every pool; use frontend or dedicated";
    its_servers_links() = "its server's links";
    links_of_each_server_on_it() = "the links of each server on it";
    its_leafs_uplinks() = "its leaf's uplinks";
    uplinks_of_each_leaf_under_it() = "the uplinks of each leaf under it";
    each_pods_uplinks() = "each pod's uplinks";
    uplinks_of_each_group_of_pods() = "the uplinks of each group of pods";
    the_whole_cluster() = "the whole cluster";
    reliability_basis(expected: Number, days: Number, reported: Number, gpus: Number, scaled: Number, origin: Phrase) =
        "Expect {expected} unplanned interruptions in {days} days. The Llama 3 paper reports {reported} in {days} days on \
         {gpus} GPUs, which would be {scaled} on this many. {origin}";
    rates_are_that_reports() = "The rates come from that report, so agreement with it is no test of them.";
    some_rates_are_given() = "The scenario sets some rates; any others come from that report.";

    // The bill's lines
    part_number_unconfirmed(name: Phrase) = "{name} (part number unconfirmed)";
    several_reasons(reasons: List<Phrase>) = "{reasons*; }";
    gpus_in_servers(gpus: Count, model: Text, each: Count) = "{gpus} × {model}, {each} in each server";
    gpus_in_racks(gpus: Count, model: Text, each: Count) = "{gpus} × {model}, {each} in each rack";
    cpu_servers_reason(servers: Count) = "{servers:server|servers} without GPUs";
    managers_reason() = "An active and a standby manager for each InfiniBand subnet";
    managers_without_ports_reason() =
        "An active and a standby manager for each InfiniBand subnet; those that find no port have no cable";
    switches_to_a_box(switches: Phrase, each: Count) = "{switches}, {each} to a box";
    line_cards_for(cards: Count, chassis: Phrase) = "{cards:line card|line cards} for the ports in use on {chassis}";
    adapters_in_each_server(each: Count, servers: Count) = "{each} in each of {servers:server|servers}";
    racks_for_one_pool(servers: Count, kw: Number) = "For the servers and switches; one takes {servers:server|servers} at {kw} kW";
    racks_for_pools() = "For the switches, and the servers that do not come in their own racks";
    racks_for_switches() = "For the switches; the servers come in their own racks";
    spares_reason(share: Percent, working: Count) = "Spares: {share} of {working}, rounded up";
    fabric_without_parts() = "Switches, adapters and cables, which have no parts list";
    one_for_each_link(links: Count, route: Phrase, metres: Number) = "{links:link|links} {route}, on runs of up to {metres} m";
    so_many_for_links(count: Count, links: Count, route: Phrase, metres: Number) =
        "{count} for {links:link|links} {route}, on runs of up to {metres} m";
    from_tier_to(lower: Phrase, upper: Phrase) = "from {lower} to {upper}";
    from_pool_to(pool: Text, upper: Phrase) = "from the servers of {pool} to {upper}";
    from_management_ports() = "from management ports to leaves";
    from_servers_to_leaves() = "from servers to leaves";
    from_leaves_to_spines() = "from leaves to spines";
    from_spines_to_cores() = "from spines to cores";
    between_the_two(switches: Phrase) = "between the two {switches}";

    // Findings on the installation
    device_with_cage(name: Text, connector: Text, links: Count, lane: Number) =
        "{name} ({connector} cage, {links:link|links} in each, lanes up to {lane}G)";
    nothing_mates(
        lower: Phrase, upper: Phrase, gbps: Number, technology: Text, metres: Number, links: Count, route: Phrase, network: Phrase,
    ) =
        "{links:link|links} {route} in the {network} cannot be ordered. No known cable or optic joins {lower} to {upper} \
         at {gbps}G {technology} over {metres} m.";
    shorten_the_route(metres: Number) =
        "The longest part that fits reaches {metres} m. Shorten the route with denser racks or a different \
         {@site.racks_per_row}, or ask the supplier for a longer one.";
    choose_parts_that_mate() =
        "Choose an adapter and a switch of the same generation, or ask the supplier for a part that joins these.";
    cage_shared(switch: Text, uplinks: Count, achieved: Ratio, asked: Ratio) =
        "The ratio is {achieved} instead of {asked}. Each {switch} has only {uplinks} uplinks, because the last would have \
         to share a cage with a downlink.";
    fill_whole_cages() =
        "Change {@fabric.servers_per_leaf} or {@fabric.servers_per_pod} so that the downlinks fill whole cages.";
    pair_oversubscribed(links: Count, achieved: Ratio, asked: Ratio) =
        "The ratio is {achieved} instead of {asked}, because the two leaves have ports for only {links:link|links} between \
         them. Traffic that stays on one leaf is not slowed.";
    accept_ratio_or_add_spines(ratio: Ratio) =
        "Set {@fabric.oversubscription} to {ratio} to accept that, or use the rail-optimized layout, which has spines.";
    connector_on(connector: Text, part: Text) = "{connector} on {part}";
    connector_assumed(cages: Phrase) = "Cables were chosen for the usual cages at this speed: {cages}.";
    give_connectors() = "Give each part's {@connector} before ordering.";
    no_parts_list(technology: Phrase) =
        "The bill, the racks and the power leave out the {technology} fabric's parts. Only its speed is predicted.";
    price_by_the_port(technology: Text) =
        "Get a price for each port (the part {technology}-port), or use InfiniBand or RoCE.";
    storage_too_slow(required: Number, provided: Number) =
        "Checkpoints and data loading need {required} GB/s, but the network carries only {provided} GB/s.";
    ease_storage_traffic() =
        "Allow more time to write a checkpoint ({@storage.checkpoint_write_s}), stage more on local NVMe \
         ({@storage.local_nvme_share}), or give storage faster links.";
    no_port_for_storage(needed: Count, free: Count) =
        "Storage needs {needed} ports on the compute fabric, but the leaves have {free} free.";
    free_ports_for_storage() = "Give storage a dedicated network, or lower {@fabric.servers_per_leaf}.";
    rack_over_power(kw: Number, limit: Number) = "A rack can draw {kw} kW, over the limit of {limit} kW.";
    fewer_servers_or_more_power() = "Lower {@site.servers_per_rack}, or raise {@site.rack_kw}.";
    more_power_for_the_rack() = "Raise {@site.rack_kw}, if the site can supply it. What is in that rack cannot be split.";
    rack_over_space(used: Count, units: Count) = "A rack's contents take {used}U, but it has only {units}U.";
    taller_racks_or_fewer_servers() = "Raise {@site.rack_units}, or lower {@site.servers_per_rack}.";
    server_needs_cooling(server: Text, cooling: Phrase, kw: Number) = "The {server} needs {cooling}; racks draw up to {kw} kW.";
    racks_need_cooling(air: Number, cooling: Phrase, kw: Number) =
        "Racks draw up to {kw} kW, so they need {cooling}. Air alone cools {air} kW in a rack.";
    site_has_cooling(cause: Phrase, cooling: Phrase) = "{cause} The site has {cooling}.";
    or_air_cooled_server() = "or choose an air-cooled server";
    or_lower_rack_power(kw: Number) = "or lower {@site.rack_kw} to {kw}";
    provide_cooling(cooling: Phrase, otherwise: Phrase) = "Provide {cooling}, {otherwise}.";
    confirm_cooling(otherwise: Phrase) =
        "Confirm that the site has this cooling and set {@site.cooling}, {otherwise}. The cooling plant is not in the \
         bill.";
    part_not_offered(parts: Phrase) = "The plan needs parts that {@catalog.only} leaves out: {parts}.";
    offer_those_parts() = "Add a part that does each one's job to {@catalog.only}, or buy these elsewhere.";
    unpriced_parts(currency: Text, parts: Phrase) = "The total is incomplete: there is no price in {currency} for {parts}.";
    add_price_rows() = "Add a row for each to {@prices.items}.";
    add_price_rows_or_rate(currency: Text) =
        "Add them to the price list, or give what a US dollar costs in {currency} as {@prices.exchange_rates.USD} to use \
         the built-in prices.";
    rows_match_no_planned_part(parts: Phrase) = "These rows of the price list match no part: {parts}.";
    correct_or_add_parts() = "Correct their part numbers, or add them under {@catalog}, as parts or as a part's aliases.";
    subnet_too_large_for_switch(network: Phrase, switch: Text, most: Count, adapters: Count) =
        "The {network} relies on a switch's own subnet manager, but the {switch} is meant for about {most} adapters, and \
         the subnet has {adapters}.";
    switch_has_no_subnet_manager(network: Phrase, switch: Text) =
        "The {network} relies on a switch's own subnet manager, but the {switch} has none.";
    use_appliance_or_opensm() = "Set {@management.fabric_manager} to server to run OpenSM, or to appliance.";
    use_opensm_or_ethernet() = "Run OpenSM on a server, or use Ethernet.";
    no_port_for_fabric_manager(managers: Count, cause: Phrase) =
        "{managers:fabric manager has|fabric managers have} no leaf port: {cause}. The bill has the appliances without \
         those links.";
    free_ports_come_with_growth() = "the only ports that stay free are on leaves that growth adds";
    servers_fill_the_leaves(servers: Count) = "{servers} servers fill the leaves";
    servers_will_fill_the_leaves(servers: Count) = "at the final size, {servers} servers fill the leaves";
    borrow_a_port(otherwise: Phrase) =
        "Until then, use a port that is kept for a later server, or run OpenSM on a server{otherwise}.";
    leave_a_server_out(servers: Count, otherwise: Phrase) =
        "Plan {servers} servers to free the ports, as NVIDIA's reference designs do{otherwise}.";
    or_use_the_switchs_manager() = ", or set {@management.fabric_manager} to switch to use the switch's own subnet manager";

    // Power and cost
    facility_power() = "Facility power";
    servers_label() = "Servers";
    servers_draw(servers: Count, typical: Number, max: Number) = "{servers} × {typical} kW under load ({max} kW at most)";
    sum_in_kw(terms: List<Phrase>, kw: Number) = "{terms* + } = {kw} kW";
    network_draws(devices: Number, optics: Number, all: Number) = "{devices} kW of devices + {optics} kW of optics = {all} kW";
    equipment_label() = "Equipment";
    equipment_draws(servers: Number, networks: Number, all: Number, max: Number) =
        "{servers} kW + {networks} kW = {all} kW ({max} kW at most)";
    facility_label() = "Facility";
    facility_draws(equipment: Number, pue: Number, all: Number) = "{equipment} kW × PUE {pue} = {all} kW";
    capital_cost() = "Capital cost";
    servers_and_racks() = "Servers and racks";
    quantity_times_price(quantity: Count, part: Text, price: Number) = "{quantity} {part} × {price}";
    quantity_without_price(quantity: Count, part: Text) = "{quantity} {part} × no price";
    in_optics_and_cables(amount: Number) = "{amount} in optics and cables";
    sum_of_terms(terms: List<Phrase>, sum: Money) = "{terms* + } = {sum}";
    all_networks() = "All networks";
    sum_of_amounts(amounts: List<Number>, sum: Money) = "{amounts* + } = {sum}";
    total_label() = "Total";
    total_formula(amounts: List<Number>, total: Money, each: Phrase, gap: Phrase) = "{amounts* + } = {total}{each}{gap}";
    for_each_gpu(each: Money, gpus: Count) = " ({each} for each of {gpus} GPUs)";
    without_unpriced_lines(lines: Count) = ", without {lines:unpriced line|unpriced lines}";

    added_to_earlier(bought: Count) = "In addition to the {bought} of the earlier stage";
    // Fabric managers by default
    managed_by_a_switch() =
        "The bill has no fabric manager (UFM) appliances, because no leaf port is free for them. Two switches manage the \
         subnet instead, one on standby.";
    managed_from_servers() =
        "The bill has no fabric manager (UFM) appliances, because no leaf port is free for them. No switch can manage this \
         subnet, so run a subnet manager such as OpenSM on two servers.";
    appliances_need_ports(servers: Count) =
        "If you want UFM and its telemetry, plan {servers} servers to free the ports, as NVIDIA's reference designs do.";
    appliances_after_growth() =
        "The last leaves to be added have ports for UFM appliances. To buy them, set {@management.fabric_manager} to \
         appliance.";
}
