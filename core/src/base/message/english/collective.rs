//! Collectives.

messages! {
    no_such_message_size(largest: Size) = "no message has this size; give 0 bytes to {largest}";
    too_few_ranks(gpus: Count) =
        "a collective needs 2 or more ranks; give that many, within the cluster's {gpus:GPU|GPUs}";
    too_many_ranks(ranks: Count, stride: Count, needed: Count, gpus: Count) =
        "{ranks} ranks at a stride of {stride} take {needed} GPUs, and the cluster has {gpus:GPU|GPUs}; give fewer";
    ranks_without_fabric(domain: Count) =
        "no compute fabric joins these GPUs; keep within {domain:GPU|GPUs}, or give the servers NICs and enable the fabric";
    algorithm_unavailable(operation: Text, algorithm: Text, reason: Phrase, usual: Text) =
        "{operation} cannot use {algorithm}: {reason}; use {usual}, or leave this out";
    algorithm_not_for_operation() = "it is not an algorithm for this operation";
    algorithm_needs_nvlink_switches() =
        "it needs NVLink switches that reduce data (Hopper or later, more than 4 GPUs in a domain)";
    algorithm_needs_more_ranks() = "it needs more than 2 ranks in each NVLink domain";
    algorithm_needs_in_network_reduction() = "it needs InfiniBand with {@fabric.in_network_reduction} turned on";
    algorithm_needs_two_domains() = "these ranks share one domain, so their traffic reaches no fabric switch";

    all_reduce_title() = "All-reduce time";
    all_gather_title() = "All-gather time";
    reduce_scatter_title() = "Reduce-scatter time";
    all_to_all_title() = "All-to-all time";
    broadcast_title() = "Broadcast time";
    reduce_title() = "Reduce time";
    send_recv_title() = "Send and receive time";

    collective_group_label() = "Group";
    collective_group(size: BinarySize, ranks: Count, stride: Count, domains: Phrase, algorithm: Text) =
        "{size} over {ranks} ranks at a stride of {stride}: {domains}; algorithm {algorithm}";
    packed_domains(domains: Count, ranks: Number) = "{domains:domain|domains} of {ranks}";
    scattered_domains(domains: Count, ranks: Number) = "{domains:domain|domains} of {ranks}, scattered";
    scale_up_link_label() = "Scale-up link of one GPU";
    pcie_link_label() = "PCIe link of one GPU";
    domain_nics_label() = "NICs of one domain";
    busiest_uplink_label() = "Busiest uplink";
    link_transfer(share: Number, size: Size, gbyte_s: Number, efficiency: Percent, time: Time) =
        "{share} × {size} ÷ ({gbyte_s} GB/s × {efficiency}) = {time}";
    leaving_leaf_label() = "Leaving a leaf";
    leaving_pod_label() = "Leaving a pod";
    leaving_cores_label() = "Leaving the cores";
    share_of_nic_traffic(share: Percent) = "{share} of the NICs' traffic";
    collective_latency_label() = "Latency";
    collective_latency(start: Time, steps: Time, factor: Number, latency: Time) =
        "{start} to start + {steps} of steps × {factor} for the protocol = {latency}";
    collective_time_label() = "Time";
    collective_time(latency: Time, moving: Time, factor: Number, time: Time) =
        "{latency} + {moving} on the slowest link × {factor} for the protocol = {time}";
    collective_range_label() = "Range";
    collective_range(fastest: Time, slowest: Time, bottleneck: Phrase) = "{fastest} to {slowest}; limited by {bottleneck}";
    limit_is_latency() = "latency";
    limit_is_scale_up() = "the scale-up links";
    limit_is_pcie() = "PCIe";
    limit_is_nic() = "the NICs";
    limit_is_nic_slot() = "the NICs' PCIe slots";
    limit_is_host() = "the hosts' CPUs";
    limit_is_channels() = "NCCL's channels";
    limit_is_leaf_uplinks() = "the leaves' uplinks";
    limit_is_spine_uplinks() = "the spines' uplinks";
    limit_is_core_uplinks() = "the cores' uplinks";
    limit_is_route_collisions() = "flows that collide";
    collective_busbw_label() = "Bus bandwidth";
    collective_busbw(factor: Number, size: Size, time: Time, gbyte_s: Number) =
        "{factor} × {size} ÷ {time} = {gbyte_s} GB/s";
    textbook_label() = "Textbook 2(N−1)S/(NB)";
    textbook_all_reduce(ranks: Count, size: Size, gbyte_s: Number, time: Time, caveat: Phrase) =
        "2 × ({ranks} − 1) × {size} ÷ ({ranks} × {gbyte_s} GB/s) = {time}; {caveat}";
    textbook_ignores_other_nics() = "this counts only one GPU's NIC bandwidth in each domain, and no latency";
    textbook_ignores_overhead() = "this counts no latency and no overhead";
}
