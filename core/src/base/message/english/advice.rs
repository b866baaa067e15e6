//! The review, growth, comparisons and searches.

finding_codes! {
    GROWTH_PREMIUM = "growth_premium",
    TECHNOLOGY_MISMATCH = "technology_mismatch",
    GENERATION_MISMATCH = "generation_mismatch",
    NIC_SLOT_LIMIT = "nic_slot_limit",
    NIC_SHARED = "nic_shared",
    NIC_OTHER_SOCKET = "nic_other_socket",
    CHECKPOINTS_CROWD_NETWORK = "checkpoints_crowd_network",
    RAIL_ONLY_WITHOUT_SCALE_UP = "rail_only_without_scale_up",
    LEAF_SPANS_RACKS = "leaf_spans_racks",
    SUBNET_OVERFULL = "subnet_overfull",
    NO_ROOM_FOR_GROUP = "no_room_for_group",
    TIER_CLIFF = "tier_cliff",
    PART_FILLED_GROUP = "part_filled_group",
    FABRIC_UNUSED = "fabric_unused",
    OVERSUBSCRIPTION_COSTS_MORE = "oversubscription_costs_more",
    FABRIC_OVERBUILT = "fabric_overbuilt",
    LOW_GOODPUT = "low_goodput",
    ECMP_COLLISIONS = "ecmp_collisions",
    ONE_RACK_DOWN = "one_rack_down",
}

messages! {
    // Plans and growth
    order_title(pools: List<Phrase>) = "{pools* + }";
    quantity_of(quantity: Count, name: Text) = "{quantity} × {name}";
    workload_without_gpus(server: Text) = "{server} has no GPUs to run this on; use a pool that has some";
    and_amount(amount: Money) = " and {amount}";
    growth_premium(gpus: Count, switches: Count, price: Phrase, tiers: Phrase) =
        "Leaving room for {gpus} GPUs adds {switches:compute switch|compute switches}{price} today, and avoids recabling \
         later. {tiers}";
    no_tier_added() = "The fabric needs no further tier.";
    tiers_added_at(sizes: List<Count>) = "The fabric gains a tier at {sizes* and at } GPUs.";
    reserve_for_growth(racks: Count, kw: Number, racks_now: Count, kw_now: Number) =
        "Reserve {racks:rack|racks} and {kw} kW for the final size. Today it takes {racks_now:rack|racks} and up to \
         {kw_now} kW.";

    // Bottlenecks
    technology_mismatch(server: Text, spoken: Phrase, fabric: Phrase) =
        "No link will come up: the NICs of {server} are for {spoken}, but the fabric is {fabric}.";
    match_the_technology(spoken: Phrase, needed: Phrase) =
        "Set {@fabric.technology} to {spoken} with a switch to match, or choose NICs for {needed} ({@server.nic}).";
    nics_link_slower(nic: Number, switch: Text, linked: Number, lost: Percent) =
        "The {nic} Gb/s NICs link to {switch} at {linked} Gb/s, so {lost} of their bandwidth is unused.";
    match_generation_or_split(planes: Number) =
        "Use a switch of the NICs' generation, split each NIC over {planes} planes ({@fabric.planes}), or buy slower NICs.";
    ports_faster_than_nics(host: Number, port: Number, switch: Text, unused: Percent) =
        "The NICs run at {host} Gb/s on {port} Gb/s ports of {switch}. The ports cannot be split further, so {unused} of \
         each is unused.";
    match_generation() =
        "Use a switch of the NICs' generation, unless faster NICs are planned. Mixed generations need their own cables.";
    nic_slot_limit(link: Number, generation: Count, lanes: Count, slot: Number, unused: Percent) =
        "Each NIC links at {link} Gb/s, but its PCIe {generation} x{lanes} slot carries {slot} Gb/s: {unused} of the link \
         is paid for and unused.";
    faster_slot_or_slower_nics(generation: Count, gbps: Number) =
        "Use a PCIe {generation} x16 slot, or buy NICs and switch ports of no more than {gbps} Gb/s.";
    slower_nics(gbps: Number) = "Buy NICs and switch ports of no more than {gbps} Gb/s.";
    nic_shared(gpus: Count, nics: Count, each: Number, need: Phrase) =
        "{gpus} GPUs share {nics:NIC|NICs}, so each GPU gets {each} Gb/s{need}.";
    this_job_needs(gbps: Number) = "; this job needs {gbps} Gb/s";
    own_nics_for_heavier_jobs(gpus: Count) =
        "That is enough here. For jobs that send more, raise {@server.nics} to {gpus}.";
    own_or_faster_nics(gpus: Count) = "Raise {@server.nics} to {gpus}, so that each GPU has its own, or use faster NICs.";
    nics_on_other_socket(own: Time, near: Time) =
        "The NICs are on the other CPU socket, so traffic crosses both CPUs and cannot use GPUDirect RDMA. A 1 GiB \
         all-reduce takes {own} instead of {near}.";
    put_nics_near_gpus() =
        "Put each NIC under the same PCIe switch or CPU as its GPUs; `nvidia-smi topo -m` then shows PIX or PXB, not SYS.";
    checkpoints_crowd_network(required: Number, provided: Number, others: Phrase, lasting: Time) =
        "Each checkpoint crowds out {others} for {lasting}. With data loading it needs {required} GB/s, and the network \
         that they share carries {provided} GB/s.";
    shared_with_collectives() = "the traffic between GPUs";
    shared_with_users() = "users' traffic";
    give_storage_room() = "Give storage its own network, stage checkpoints on local NVMe, or allow more time to write them.";

    // Layouts
    rail_only_without_scale_up(rails: Count, gpus: Count) =
        "Traffic between the {rails} rails must cross PCIe: the rails are separate networks, and no link such as NVLink \
         joins a server's {gpus} GPUs.";
    use_rail_optimized() = "Use the rail-optimized layout, whose spines join the rails.";
    leaf_spans_racks(on_leaf: Count, in_rack: Count, racks: Count) =
        "Each leaf serves {racks} racks, since it takes {on_leaf} servers and a rack holds {in_rack}. If the rack with the \
         leaf loses power, the others are cut off too.";
    one_leaf_for_each_rack(servers: Count) =
        "Set {@fabric.servers_per_leaf} to {servers}, allow more power in a rack, or use the rail-optimized layout.";
    subnet_overfull(nics: Count, switches: Count, needed: Count, most: Count) =
        "{nics} NICs and {switches} switches need {needed} addresses, but one InfiniBand subnet has {most}.";
    split_the_subnet() =
        "Use rail-only, where each rail is its own subnet, or RoCE; or split the cluster into subnets joined by routers, \
         which the bill does not include.";
    switch_is_full(ports: Count) = "The {ports}-port switch is full. One more server would need spines and new cabling.";
    tier_is_full(tiers: Count, servers: Count) =
        "This fabric is as large as {tiers} tiers of these switches allow. Growing past {servers} servers would need \
         another tier and new cabling.";
    give_the_final_size() =
        "If the cluster will grow, give its final size in {@growth.gpus}. The plan then leaves room, and shows what that \
         costs.";

    // Alternatives
    alternative_summary(description: Phrase, switches: Count, money: Phrase, speed: Phrase) =
        "{description}: {switches:switch|switches}{money}{speed}";
    saves_network_cost(amount: Money) = ", saves {amount}";
    adds_network_cost(amount: Money) = ", costs {amount} more";
    same_step_time() = ", trains just as fast";
    steps_shorter(share: Percent) = ", a training step takes {share} less time";
    steps_longer(share: Longer) = ", a training step takes {share}";
    at_the_leaves(ratio: Ratio) = "{ratio} at the leaves";
    non_blocking_throughout() = "1:1 throughout";
    rail_only() = "Rail-only";
    tight_fill() = "Tight fill";
    switch_on_technology(switch: Text, technology: Text) = "{switch} ({technology})";
    so_many_servers(servers: Count, gpus: Count) = "{servers} servers ({gpus} GPUs)";
    tier_cliff(servers: Count, fewer: Count, most: Count, tiers: Count, switches: Count) =
        "The fabric needs {tiers} tiers and {switches} switches for {servers} servers. Up to {most} servers would fit in \
         {fewer:tier|tiers}.";
    ways_round_the_tier(ways: List<Phrase>) = "Any of these avoids the extra tier. {ways*. }.";
    part_filled_group(filled: Count, group: Count, switches: Count) =
        "The last group has only {filled} of its {group} servers, but the {switches} switches are sized for a full group.";
    fill_tightly(summary: Phrase) = "If no servers will be added, set {@fabric.fill} to tight. {summary}.";
    fabric_unused(switches: Count, price: Phrase) =
        "No workload here uses the compute fabric, which takes {switches:switch|switches}{price}.";
    disable_the_fabric() =
        "Turn {@fabric.enabled} off, unless the cluster will train, or will run prefill and decode on separate servers.";
    oversubscription_costs_more(ratio: Ratio, slower: Longer, dearer: Percent) =
        "Oversubscribing at {ratio} costs more than it saves. Compared with 1:1, a training step takes {slower}, so the \
         whole run costs {dearer} more.";
    oversubscription_unlikely_to_pay(ratio: Ratio, slower: Longer) =
        "Oversubscribing at {ratio} is unlikely to pay. Compared with 1:1, a training step takes {slower}.";
    remove_oversubscription(summary: Phrase) =
        "Remove the oversubscription, or get a recommendation for a ratio in between. {summary}.";
    fabric_overbuilt(limit: Percent, ratio: Ratio) =
        "This training job does not need a non-blocking fabric. At {ratio}, even a mix of jobs would slow by less than \
         {limit}.";
    raise_oversubscription(summary: Phrase) =
        "If the scheduler will keep each job on neighboring servers, raise {@fabric.oversubscription}. {summary}.";
    low_goodput(goodput: Percent) =
        "Only {goodput} of the time goes to training; failures and checkpoints take the rest. The days and cost to train \
         allow for that.";
    shorten_pauses() =
        "Speed up checkpoints (local NVMe, faster storage) and restarts ({@reliability.restart_s}), or run several smaller \
         jobs.";

    // Routing and lossless Ethernet
    ecmp_collisions(all_reduce: Longer, scattered: Longer, all_to_all: Longer, step: Phrase) =
        "Without adaptive routing, flows collide on the uplinks. On scattered servers, an all-reduce takes {scattered}. On \
         neighboring servers it takes {all_reduce}, and an all-to-all {all_to_all}.{step}";
    step_takes_longer(share: Longer) = " A training step takes {share}.";
    use_adaptive_routing() =
        "Choose switches and NICs with adaptive routing. Failing that, schedule jobs by topology, and spread each \
         connection over more flows (NCCL_IB_QPS_PER_CONNECTION).";
    traffic_class_label() = "Traffic class";
    traffic_class_setting() =
        "One lossless priority for RoCE and a strict one for congestion notifications, trusted by DSCP on every port.";
    pfc_label() = "PFC";
    pfc_setting() = "On for that priority alone, on every NIC and switch port, with a watchdog against pause storms.";
    headroom_label() = "Headroom";
    headroom_setting(ports: List<Phrase>, per_switch: Size) = "At least {ports}; {per_switch} in one switch.";
    headroom_on_downlinks(size: Size, tier: Phrase, metres: Number) = "{size} on {tier} downlinks ({metres} m)";
    congestion_control_label() = "Congestion control";
    congestion_control_setting() =
        "ECN marking that starts below the PFC threshold, and the same scheme (DCQCN or the vendor's) on every NIC.";
    mtu_label() = "MTU";
    mtu_setting(payload: Count, frame: Number) = "A RoCE payload of {payload} bytes, so at least {frame} on every Ethernet port.";
    routing_label() = "Routing";
    routing_must_adapt(worst: Longer) =
        "Adaptive, with NICs that accept packets out of order. Under ECMP, collectives take up to {worst}.";
    routing_may_be_either() = "Adaptive or ECMP: it makes no difference to collectives here.";
    // Comparisons and searches
    no_named_scenarios() = "no named scenarios; give an object such as {\"small\": {\"gpus\": 256}, \"large\": {\"gpus\": 512}}";
    no_partitions() = "no partitions; give a scenario, or a list of them";
    other_currency(own: Text, first: Text) = "priced in {own}, but the first is in {first}; give all the same currency";
    objective_needs_training(objective: Text) =
        "{objective} needs a training job; add {@training}, or rank by capital_cost";
    design_name(switch: Excerpt, layout: Phrase, ratio: Ratio, pods: Phrase, nics: Count, gbps: Number, technology: Text) =
        "{switch}, {layout}, {ratio}{pods}, {nics} × {gbps}G {technology}";
    rail_optimized_layout() = "rail-optimized";
    top_of_rack_layout() = "top-of-rack";
    rail_only_layout() = "rail-only";
    pair_layout() = "pair";
    between_pods(ratio: Ratio) = " ({ratio} between pods)";
    none_mates() = "No design qualifies: each has parts that cannot be connected. The plan's findings name them.";
    none_fits_memory() =
        "No design qualifies: the workload does not fit in GPU memory, whatever the fabric. The plan's findings say by how \
         much.";
    none_is_priced() =
        "No design qualifies: each lacks a price for some part or for energy. Add the prices, or rank by step time.";
    none_within_budget(most: Money, closest: Phrase, needed: Money) =
        "No design fits the budget of {most}. The closest costs {needed}: {closest}.";
    none_within_power(most: Number, closest: Phrase, needed: Number) =
        "No design fits the power limit of {most} kW. The closest can draw {needed} kW: {closest}.";
    none_within_slowdown(most: Percent, closest: Phrase, needed: Percent) =
        "No design is within {most} of full speed. The closest is {needed} slower: {closest}.";
    nothing_to_choose(name: Phrase) = "{name} is planned for this scenario, so there is nothing to choose.";
    wins_outright(name: Phrase, merit: Phrase) =
        "The best design is {name}. It {merit}, and no design is noticeably faster.";
    wins_against(name: Phrase, merit: Phrase, title: Phrase, rival: Phrase, speed: Phrase, price: Phrase) =
        "The best design is {name}. It {merit}. {title} is {rival}. Next to that, the best design {speed}{price}.";
    costs_least_to_train(cost: Money) = "costs least to train on, at {cost}";
    has_shortest_step(step: Time) = "has the shortest step, at {step}";
    costs_least_to_buy(cost: Money) = "costs least to buy, at {cost}";
    within_the_limits(merit: Phrase) = "{merit}, among the designs within the limits";
    cheapest_at_full_speed() = "The cheapest design that runs at full speed";
    cheapest_design() = "The cheapest design";
    its_step_is_longer(share: Longer) = "takes {share} for a training step";
    its_step_is_shorter(share: Percent) = "takes {share} less time for a training step";
    its_all_reduce_is_longer(share: Longer) = "takes {share} for an all-reduce";
    its_all_reduce_is_shorter(share: Percent) = "takes {share} less time for an all-reduce";
    and_costs_more(amount: Money) = ", and costs {amount} more";
    and_costs_less(amount: Money) = ", and costs {amount} less";
    with_caution_on_ratio(reason: Phrase) =
        "{reason} This assumes one job on neighboring servers; other jobs may lose more to the oversubscription.";
    without_the_calibration(reason: Phrase) =
        "{reason} The calibration is not used, since it holds for only some of the designs.";
    // The loss of a rack
    switch_rack_cuts_off(cut_off: Count, gpus: Count) = "Losing one rack of switches would cut off {cut_off} of the {gpus} GPUs.";
    server_rack_cuts_off(cut_off: Count, gpus: Count) = "Losing one rack of servers would take down {cut_off} of the {gpus} GPUs.";
    use_two_leaves() =
        "Give that rack two power feeds, or spread the servers over more leaves: use the pair layout or two planes, or \
         lower {@fabric.servers_per_leaf}.";
    give_that_rack_two_feeds() =
        "Give that rack two power feeds, or spread the servers over more racks if they can be split.";
}
