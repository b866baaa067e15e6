//! The scenario's keys and the catalog.

finding_codes! {
    ROUNDED_UP = "rounded_up",
}

messages! {
    too_many_gpus(gpus: Count, limit: Count) = "{gpus} GPUs is over the limit of {limit}; plan fewer";
    rounded_up_to_servers(asked: Count, given: Count, unit: Count) =
        "{asked:GPU was|GPUs were} rounded up to {given}, because each server has {unit}.";
    rounded_up_to_racks(asked: Count, given: Count, unit: Count) =
        "{asked:GPU was|GPUs were} rounded up to {given}, because each rack has {unit}.";
    ask_for_multiple(unit: Count) = "Ask for a multiple of {unit} GPUs to get exactly that many.";
    too_many_servers(servers: Count, limit: Count) = "{servers} servers is over the limit of {limit}; plan fewer";
    size_of_zero() = "0 is too few; give 1 or more";
    server_has_no_gpus(server: Text) = "{server} has no GPUs; give the size as {@servers}";
    not_sold_by_the_rack(server: Text) = "{server} is not sold by the rack; give the size as {@gpus} or {@servers}";
    servers_against_gpus(held: Count, gpus: Count) =
        "these servers hold {held} GPUs, but {@gpus} is {gpus}; give only one of the two";
    racks_against_size(held: Count, gpus: Count) =
        "these racks hold {held} GPUs, but another key gives {gpus}; give the size once";

    belongs_in_a_pool() = "with {@pools}, each pool has its own; move this into one of them";
    no_pools() = "the list is empty; give a pool, or leave this out";
    too_many_pools(pools: Count, limit: Count) = "{pools} pools is over the limit of {limit}; merge those that are alike";
    unusable_pool_name(name: Text, longest: Count) = "\"{name}\" cannot be a name; give 1 to {longest} characters on one line";
    pool_name_taken(earlier: Count) = "pool [{earlier}] has it too; give each pool its own";
    unknown_pool(name: Text, remedy: Phrase) = "no pool is named \"{name}\"; {remedy}";
    joined_pool_has_no_fabric(pool: Text) = "{pool} has no fabric of its own; name a pool that joins no other";
    fabric_beside_joins(pool: Text) = "this pool is on the fabric of {pool}; describe it there, or leave {@joins} out";
    joined_fabric_is_disabled(pool: Text) = "the fabric of {pool} is not enabled; enable it, or leave this out";
    no_nics_to_join_with(server: Text) = "{server} has no compute NICs; give {@server.nics}, or leave this out";

    final_size_missing() = "missing; give the final size as {@gpus} or {@servers}";
    fewer_gpus_than_now(target: Count, now: Count) =
        "{target} GPUs is fewer than the cluster's {now}; give the final size, not the increase";
    fewer_servers_than_now(target: Count, now: Count) =
        "{target} servers is fewer than the pool's {now}; give the final size, not the increase";
    stage_out_of_range(stages: Count, gpus: Count) = "out of range; give up to {stages} sizes from 1 to {gpus} GPUs";

    switches_do_not_reduce(technology: Text) = "{technology} switches do not reduce data; use infiniband, or leave this out";
    switch_for_other_technology(switch: Text, own: Text, given: Text) =
        "the switch {switch} is for {own}, not {given}; change one, or leave one out";
    uplink_faster_than_ports(switch: Text, gbps: Number) =
        "the ports of {switch} run at {gbps} Gb/s at most; give no more than that, or use a faster switch";
    line_card_ports_missing() = "missing; give the ports of one line card";
    pair_has_no_spines() = "a pair of leaves has no spines or pods; leave this out, or use another layout";
    no_rails_to_join(layout: Phrase) =
        "a {layout} fabric has no spines for each rail; use rail-optimized, or leave this out";
    ratio_below_one() = "below 1:1; put the servers' side first, as in \"3:1\", or give 1 for a non-blocking fabric";
    nic_slower_than_given(nic: Text, gbps: Number) =
        "{nic} carries at most {gbps} Gb/s; lower this, or change {@server.nic}";
    domain_does_not_fit(domain: Count, gpus: Count) =
        "{domain} does not fit servers of {gpus} GPUs; give a divisor or a multiple of {gpus}";

    front_end_not_enabled() = "the front end is not enabled; enable it, or use dedicated";
    describes_own_storage_network() =
        "{@storage.technology}, {@storage.switch}, {@storage.nic}, {@storage.link_gbps} and {@storage.oversubscription} \
         apply only to a dedicated storage network; leave them out, or use dedicated";
    management_ports_are_rj45() = "management ports are RJ45; give a switch with 1G or 10G ports, such as sn2201";
    no_parts_for(technology: Text) = "there are no parts for {technology}; use roce or infiniband";
    adapter_does_not_speak(technology: Text) = "this adapter does not speak {technology}; choose another, or leave this out";
    air_cooling() = "air cooling";
    rear_door_cooling() = "rear-door cooling";
    liquid_cooling() = "liquid cooling";
}
