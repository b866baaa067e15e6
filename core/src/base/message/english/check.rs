//! What `check` reads and finds, and the calibration that it yields.
//!
//! A `subject` starts a sentence ("The all_reduce run at line 3"), and a `place` follows a noun ("of node7 at line 3").

finding_codes! {
    CALIBRATED = "calibrated",
    CALIBRATION_CAPPED = "calibration_capped",
    CALIBRATION_MISMATCH = "calibration_mismatch",
    CALIBRATION_UNUSED = "calibration_unused",

    LOG_ONLY = "log_only",
    NCCL_WARNING = "nccl_warning",
    NOTHING_TO_CHECK = "nothing_to_check",
    NO_SCENARIO = "no_scenario",
    PARTLY_COVERED = "partly_covered",

    BELOW_RANGE = "below_range",
    DATA_CORRUPTED = "data_corrupted",
    DATA_UNCHECKED = "data_unchecked",
    NO_RESULTS = "no_results",
    NUMBERS_INCONSISTENT = "numbers_inconsistent",
    OPERATION_UNKNOWN = "operation_unknown",
    RANKS_ASSUMED = "ranks_assumed",
    RANKS_UNEVEN = "ranks_uneven",
    RANKS_UNKNOWN = "ranks_unknown",
    ROWS_MISSING = "rows_missing",
    RUN_ABORTED = "run_aborted",
    RUN_UNFINISHED = "run_unfinished",
    SCENARIO_MISMATCH = "scenario_mismatch",
    SINGLE_RANK = "single_rank",
    SIZE_COLLAPSED = "size_collapsed",
    SLOWER_THAN_PEERS = "slower_than_peers",
    SMALL_MESSAGES_ONLY = "small_messages_only",
    SPEED_DOUBTFUL = "speed_doubtful",
    TOO_FAST = "too_fast",
    TOO_SLOW = "too_slow",

    ACS_ENABLED = "acs_enabled",
    FLOW_CONTROL_MISSING = "flow_control_missing",
    GPUDIRECT_OFF = "gpudirect_off",
    IOMMU_TRANSLATING = "iommu_translating",
    LINK_SPEED = "link_speed",
    NICS_UNUSED = "nics_unused",
    NVLINK_DEGRADED = "nvlink_degraded",
    NVLINK_DOMAIN_SPLIT = "nvlink_domain_split",
    PEER_TO_PEER_OFF = "peer_to_peer_off",
    RDMA_ERRORS = "rdma_errors",
    ROUTE_COLLISIONS = "route_collisions",
    SHARP_FAILED = "sharp_failed",
    TCP_FALLBACK = "tcp_fallback",

    GPU_COUNT_DIFFERS = "gpu_count_differs",
    MATRIX_INCOMPLETE = "matrix_incomplete",
    NICS_MISSING = "nics_missing",
    NICS_NOT_SHOWN = "nics_not_shown",
    NICS_SHARED = "nics_shared",
    NIC_BEHIND_CPU = "nic_behind_cpu",
    NIC_DISTANCE_UNKNOWN = "nic_distance_unknown",
    NO_NEAR_NIC = "no_near_nic",
    NVLINK_ABSENT = "nvlink_absent",
    NVLINK_MISSING = "nvlink_missing",
    XGMI_MISSING = "xgmi_missing",

    HOST_MEMORY_ONLY = "host_memory_only",
    PORTS_UNPLANNED = "ports_unplanned",
    PORT_DOWN = "port_down",
    POOL_CHOSEN = "pool_chosen",
}

messages! {
    // Calibration
    calibration_label() = "Calibration";
    fabric_bandwidth_factor(factor: Number) = "fabric bandwidth × {factor}";
    scale_up_bandwidth_factor(factor: Number) = "scale-up bandwidth × {factor}";
    latency_factor(factor: Number) = "latency × {factor}";
    calibration_factors(factors: List<Phrase>) = "{factors*, | and }";
    measured_hardware(gpus: Count, gpu: Text, domain: Count, nics: Count, gbps: Number, technology: Text) =
        "servers of {gpus} × {gpu} in scale-up domains of {domain}, with {nics} × {gbps} Gb/s on {technology}";
    calibrated(factors: Phrase) = "Collective and step times are calibrated: {factors}.";
    calibrated_on_any_hardware(factors: Phrase) =
        "Collective and step times are calibrated: {factors}. The calibration does not say what it was measured on, \
         so it applies whatever the hardware.";
    remove_calibration() = "Remove {@calibration} for the built-in figures.";
    calibration_of_other_hardware(measured: Phrase) =
        "The calibration is left out, because it was measured on other hardware: {measured}.";
    remove_calibration_or_measure() = "Remove {@calibration}, or calibrate again from a log of this hardware.";
    pass_marks_calibrated(factors: Phrase) =
        "Expected figures and pass marks are calibrated, as the scenario asks: {factors}.";
    unset_pass_marks() = "Remove {@calibration.sets_pass_marks} to hold the cluster to the built-in figures.";
    pass_marks_built_in(factors: Phrase) =
        "Expected figures and pass marks are the built-in ones, without the scenario's calibration ({factors}).";
    set_pass_marks() = "If buyer and supplier agree to use it, turn {@calibration.sets_pass_marks} on.";
    calibration_capped() =
        "The calibration ignores any speed above the NICs': an all-reduce on two servers can exceed it, but a larger one cannot.";
    calibrate_on_more_servers() = "Calibrate on four or more servers, or with `all_gather_perf` or NCCL_ALGO=Ring.";

    // The paste as a whole
    too_many_items(limit: Count) = "holds more than the limit of {limit} runs and matrices; give a part of it";
    nothing_to_check() =
        "The text holds no results of nccl-tests, rccl-tests or perftest, no NCCL log, no topology matrix and no list of \
         ports or links.";
    paste_test_output() = "Paste the output of `all_reduce_perf`, `ib_write_bw`, `ibstat`, `ibnetdiscover`, `iblinkinfo`, `lldpctl`, \
         `nvidia-smi topo -m` or `rocm-smi --showtopo` with all of its columns.";
    speed_not_judged() = "Speed was not judged, since there is no scenario.";
    give_scenario() = "Give the cluster's scenario.";
    more_like_it(finding: Phrase, more: Count) = "{finding} There {more?is|are} {more} more like it.";
    covers_no_collective() =
        "This pass covers only the parts that the text shows. No collective was timed, on the network or off it.";
    covers_no_fabric(used: Count, gpus: Count) =
        "This pass says nothing of the network: no run crosses the fabric, and the largest uses {used} of {gpus} GPUs.";
    covers_one_leaf_group(used: Count, gpus: Count) =
        "This pass covers part of the cluster: the largest run uses {used} of {gpus} GPUs, and none crosses the fabric's spines.";
    covers_some_gpus(used: Count, gpus: Count) =
        "This pass covers part of the cluster: the largest run uses {used} of {gpus} GPUs.";
    run_on_all_gpus(gpus: Count) = "Before accepting the cluster, check a run of `all_reduce_perf` on all {gpus} GPUs.";
    run_on_all_gpus_with_mpi(gpus: Count) =
        "Before accepting the cluster, check a run of `all_reduce_perf` on all {gpus} GPUs. If this was meant to be one, \
         the tests were built without MPI=1, and each server ran alone.";
    repeat_on_every_domain() = "No fabric joins the scale-up domains, so check a run on each of them.";
    at_line(line: Text) = "at line {line}";
    of_source_at_line(source: Text, line: Text) = "of {source} at line {line}";

    // Whether a run can be believed
    the_run(place: Phrase) = "The run {place}";
    the_named_run(operation: Text, place: Phrase) = "The {operation} run {place}";
    run_again() = "Run it again with NCCL_DEBUG=INFO and paste all of the output.";
    wrong_results(subject: Phrase) = "{subject} gave wrong results.";
    wrong_results_from(subject: Phrase, size: BinarySize) = "{subject} gave wrong results, first at {size}.";
    find_corruption() =
        "Do not train on it. Halve the set of servers until the fault is found, and check `dmesg | grep -i xid`. \
         If NCCL_PROTO=Simple cures it, a link or plugin reorders writes.";
    run_aborted(subject: Phrase, error: Text) = "{subject} stopped with an error: {error}";
    run_without_results(subject: Phrase) = "{subject} has no results: it hung, or the paste is cut short.";
    run_stops_short(subject: Phrase, last: BinarySize, planned: BinarySize) =
        "{subject} stops at {last} of a sweep to {planned}: it hung or died, or the paste is cut short.";
    run_without_footer(subject: Phrase) = "{subject} has no closing lines; only the rows that are there were judged.";
    count_hang_as_failure() = "If the paste is whole, the test hung: count that as a failure.";
    run_lacks_rows(subject: Phrase, last: BinarySize, planned: BinarySize) =
        "{subject} finished a sweep to {planned}, but its rows above {last} are not in the paste.";
    ask_for_original() = "It may have been edited or pieced together from several runs. Ask for the original output.";
    row_unreadable(subject: Phrase, line: Text) = "{subject} has a result whose numbers cannot be read, at line {line}.";
    give_file_as_written() = "Give the file as the test wrote it: a spreadsheet may group or round its digits.";
    algbw_contradicts(subject: Phrase, bytes: Text) =
        "{subject} cannot be what the test printed: algbw at {bytes} bytes is not the size over the time.";
    columns_fit_no_ranks(subject: Phrase) =
        "{subject} cannot be what the test printed: its count, algbw and busbw columns fit no number of ranks.";
    ranks_contradict(subject: Phrase, listed: Count, fit: Count) =
        "{subject} cannot be what the test printed: it lists {listed} ranks, but its numbers fit {fit}.";
    ranks_contradict_at_least(subject: Phrase, listed: Count, fit: Count) =
        "{subject} cannot be what the test printed: it lists {listed} ranks, but its numbers fit at least {fit}.";
    run_of_one_rank(subject: Phrase) = "{subject} has one rank, so nothing was sent.";
    build_with_mpi() = "Build the tests with MPI=1 and start them with `mpirun` or `srun --mpi=pmix`, or give `-g 8`.";
    results_unchecked(subject: Phrase) = "{subject} did not check its results.";
    run_with_checks() = "Run it with `-c 1`.";

    // Matching a run to the scenario
    test_unknown(subject: Phrase) =
        "{subject} does not say which test it is, or is of one that fabricalc does not predict.";
    include_command_line() = "Include the command line, as in `all_reduce_perf -b 8 -e 8G -f 2`, or leave this run out.";
    ranks_unknown(subject: Phrase) = "{subject} has no rank list, and its numbers fit many rank counts.";
    ranks_assumed(subject: Phrase, ranks: Count) =
        "{subject} has no whole rank list, and was judged as {ranks} ranks, which fits its numbers.";
    include_rank_list() = "Include the lines under \"Using devices\".";
    ranks_uneven(subject: Phrase, ranks: Count, hosts: Count, gpus: Count) =
        "{subject} spreads {ranks} ranks unevenly over {hosts} servers of {gpus} GPUs.";
    run_on_every_gpu() = "Run it with one rank on every GPU of each server.";
    ran_with_more_ranks(subject: Phrase, ranks: Count, gpus: Count) =
        "{subject} has {ranks} ranks, but the scenario has {gpus} GPUs.";
    ran_on_larger_server(subject: Phrase, used: Count, planned: Count) =
        "{subject} uses {used} GPUs of a server, but the scenario's has {planned}.";
    ran_on_other_gpu(subject: Phrase, ran: Text, planned: Text) = "{subject} ran on {ran}, but the scenario has {planned}.";
    ran_on_more_hosts(subject: Phrase, hosts: Count, planned: Count) =
        "{subject} ran on {hosts} hosts, but the scenario has {planned}.";
    run_impossible(subject: Phrase, fault: Phrase) = "{subject} cannot be run on the scenario's cluster: {fault}.";
    give_scenario_that_ran() = "Give the scenario of the cluster that ran the test.";

    // A run's speed
    busbw_against_expected(busbw: Number, size: BinarySize, share: Percent, expected: Number) =
        "{busbw} GB/s at {size}, {share} of the expected {expected} GB/s";
    too_slow(subject: Phrase, figures: Phrase, mark: Number) = "{subject} is too slow: {figures}. The pass mark is {mark} GB/s.";
    no_cause_fits() = "No usual cause fits. Halve the set of servers until the slow ones are found.";
    small_messages_only(subject: Phrase, size: BinarySize) = "{subject} stops at {size}, too small to fill the links.";
    run_large_messages() = "Run it with `-b 8 -e 8G -f 2`.";
    speed_doubtful(subject: Phrase, figures: Phrase) =
        "{subject} gave {figures}: too little to pass, but it may be NCCL's tuning and not the hardware.";
    try_more_channels() = "Try NCCL_NCHANNELS_PER_NET_PEER=8, and judge the hardware by `all_reduce_perf`.";
    try_larger_ring() = "Run it with `-b 8 -e 16G -f 2` and NCCL_DEBUG=INFO; on two servers, add NCCL_ALGO=Ring.";
    too_fast(subject: Phrase, figures: Phrase) = "{subject} gave {figures}, more than this scenario's hardware can deliver.";
    compare_scenario_with_cluster() =
        "Check the scenario's NICs, their speed, {@server.scale_up_domain} and {@fabric.in_network_reduction} against the cluster.";
    below_range(subject: Phrase, figures: Phrase) =
        "{subject} gave {figures}: enough to pass, but less than most healthy clusters give.";
    repeat_when_idle() = "Repeat it on an idle cluster with a current NCCL, and compare groups of servers with each other.";
    size_collapsed(subject: Phrase, size: BinarySize, time: Time, times: Number) =
        "{subject} collapses at {size}: that takes {time}, {times} times as long as its other sizes allow.";
    repeat_collapsed_size() =
        "Run that size again on an idle cluster. If it stays slow, look for retransmissions in the NICs' counters, and \
         try another NCCL_PROTO and NCCL_ALGO: a job that sends this size would be as slow.";

    // Like runs
    slower_than_peers(subject: Phrase, busbw: Number, share: Percent, usual: Number, peers: Count) =
        "{subject} reached {busbw} GB/s, only {share} of the {usual} GB/s that is usual among {peers:faster run|faster runs} like it.";
    servers_of_slow_run(lag: Phrase, servers: Phrase) = "{lag} Suspect {servers}.";
    servers_common_to_slow_runs(lag: Phrase, servers: Phrase, runs: Count) =
        "{lag} In all, {servers} took part in {runs} slow runs and no good one.";
    servers_cleared(lag: Phrase) = "{lag} Each of its servers did well in another run.";
    names_in_full(names: List<Text>) = "{names*, | and }";
    names_and_others(names: List<Text>, others: Count) = "{names} and {others:other|others}";
    pair_with_good_server() =
        "Run each of them with a server from a good run, then check the slow one's `ibstat` and topology matrix. A group \
         that spans more leaves than its peers may be slower by design.";
    repeat_or_trace_path() = "Repeat it. If it stays slow, look at the links between those servers' leaves.";

    // NCCL's log
    the_log(place: Phrase) = "The NCCL log {place}";
    log_only() = "The text holds NCCL's log lines but no timings, so it can show a fault but not that there is none.";
    time_a_collective() = "Run `all_reduce_perf -b 8 -e 8G -f 2` with the job's settings, and check that output.";
    nccl_warning(subject: Phrase, host: Phrase, warning: Text) = "{subject} has a warning from {host}: {warning}";
    weigh_warning() = "Many are harmless. If the run is slow or stops, start from the first one.";

    // Causes
    has_fault(subject: Phrase, evidence: Phrase) = "{subject} has a fault. {evidence}";
    run_to_confirm(command: Text, remedy: Phrase) = "Run `{command}`. {remedy}";
    likeliest_cause(evidence: Phrase, remedy: Phrase) = "{evidence} {remedy}";
    shortfall_fits(share: Percent, fault: Phrase, least: Percent, most: Percent) =
        "The log does not show it, but {fault} would explain the result: that leaves an estimated {least} to {most} of the \
         expected bandwidth, and this run has {share}.";
    fault_tcp() = "NCCL falling back to TCP sockets";
    seen_tcp() = "The log shows NCCL using TCP sockets.";
    mend_tcp() =
        "\"Socket\" or \"tcp\" confirms it. Give the job the RDMA devices, their libraries and the network's NCCL \
         plugin, and unset NCCL_IB_DISABLE.";
    fault_gpudirect() = "data being copied through host memory, without GPUDirect RDMA";
    seen_gpudirect() = "The log shows network traffic without GPUDirect RDMA.";
    mend_gpudirect() =
        "Lines without GDRDMA confirm it. Load the peer-memory module (nvidia-peermem) or enable DMA-BUF on every server, \
         and check that each GPU has a near NIC.";
    fault_nics() = "some NICs being down or unused";
    seen_nics(host: Phrase, found: Count, nics: Count) = "The log shows {host} using {found} of its {nics} NICs.";
    seen_fewer_nics_than_peers(host: Phrase, found: Count, most: Count) =
        "The log shows {host} using {found:NIC|NICs}, where another server uses {most}.";
    a_server() = "a server";
    server_named(name: Text) = "server {name}";
    mend_nics() = "Every server should list every compute NIC. Bring up the missing ports, and check NCCL_IB_HCA.";
    fault_link_speed() = "a network link or a NIC's PCIe slot running at half speed";
    seen_link_speed(port: Text, host: Phrase, gbps: Number, planned: Number) =
        "The log shows port {port} of {host} at {gbps} Gb/s, not {planned}.";
    mend_link_speed() =
        "Run it on every server, since one slow link sets the pace. Reseat or replace the cable or card whose \
         rate or width differs.";
    fault_collisions() = "flows colliding on the uplinks between leaves";
    mend_collisions() =
        "A gain, or a run inside one leaf group that passes, confirms it. Turn adaptive routing on, and look for \
         uplinks that are down.";
    fault_flow_control() = "RoCE dropping packets for want of flow control (PFC and ECN)";
    mend_flow_control() =
        "Counters that rise during a run confirm it. Turn PFC and ECN on for RoCE's priority on every NIC and switch, \
         and set NCCL_IB_TC to that traffic class.";
    fault_acs() = "PCIe Access Control Services (ACS) sending traffic between devices through the CPU";
    mend_acs() =
        "\"SrcValid+\" on a PCIe switch confirms it. On bare metal, turn ACS off in the firmware or with `setpci`. A \
         virtual machine needs ACS, and ATS on its NICs.";
    fault_iommu() = "the IOMMU translating transfers between devices";
    mend_iommu() =
        "\"DMA\" or \"DMA-FQ\" confirms it. On bare metal, boot with `iommu=pt`, or turn VT-d or AMD-Vi off in the firmware.";
    seen_sharp_failure(host: Phrase, warning: Text) = "The log shows SHARP failing on {host}: {warning}";
    mend_sharp() =
        "It must join a reduction tree. Check that `sharp_am` runs beside the subnet manager, that the job's partition has a \
         reservation, and that other jobs have not taken the switches' resources.";
    seen_rdma_error(host: Phrase, warning: Text) = "The log shows an RDMA error on {host}: {warning}";
    mend_rdma_error() =
        "Run it on both servers. A port error or error 12 is a link that dropped, or on RoCE packets lost for want of PFC. \
         Error 4 is usually ACS or the IOMMU.";
    fault_peer_to_peer() = "GPUs talking through host memory or PCIe, not over their own links";
    seen_shared_memory() = "The log shows GPUs of one server talking through shared memory.";
    mend_peer_to_peer() = "Every pair should show NV and OK. Start the fabric manager, and unset NCCL_P2P_DISABLE.";
    mend_xgmi() = "Every pair should be one XGMI hop apart. Unset NCCL_P2P_DISABLE.";
    fault_nvlink() = "links between GPUs being down, or not being used in full";
    mend_nvlink() = "Every link should be active at one speed. If so, check that NCCL_NVLS_ENABLE is not 0.";
    fault_domain_split() = "the servers of one rack not sharing an NVLink domain";
    mend_domain_split() =
        "Every server in the rack should print the same ids and be ready. Start IMEX, and check that \
         NCCL_MNNVL_ENABLE is not 0.";

    // Topology matrices
    some_gpus_have(gpus: List<Text>) = "{gpus} {gpus?has|have}";
    many_gpus_have(gpus: List<Text>) = "{gpus} and others have";
    matrix_incomplete(place: Phrase) =
        "The matrix {place} lacks its heading, or some of its rows or cells; what is there was checked.";
    paste_whole_matrix(command: Text) = "Paste all that `{command}` prints.";
    matrix_gpu_count(place: Phrase, gpus: Count, planned: Count) =
        "The matrix {place} has {gpus} GPUs, but the scenario's server has {planned}.";
    find_lost_gpu() =
        "Run it on the host, outside any container or job, and check the scenario's {@server}. \
         If a GPU is gone, `dmesg | grep -i xid` says why.";
    fewer_nvlinks(place: Phrase, gpus_have: Phrase) = "In the matrix {place}, {gpus_have} fewer NVLinks than the other GPUs.";
    all_lack_nvlinks(place: Phrase, links: Count, gpu: Text, planned: Count) =
        "In the matrix {place}, no GPU has more than {links:NVLink|NVLinks}, but the scenario's {gpu} has {planned}.";
    find_inactive_nvlinks() =
        "`nvidia-smi nvlink --status` names the inactive links. Restart the fabric manager, and if they stay \
         down have the board or bridge reseated.";
    nvlink_only_in_pairs(place: Phrase, planned: Count) =
        "In the matrix {place}, NVLink joins only pairs of GPUs, but in the scenario it joins {planned}.";
    set_domain_of_two() = "If these are PCIe cards with bridges, set {@server.scale_up_domain} to 2.";
    nvlink_absent(place: Phrase) = "The matrix {place} shows no NVLink at all.";
    explain_absent_nvlink() =
        "That is right for PCIe cards, and for `topo -mp`, which leaves NVLink out. Otherwise check \
         `nvidia-smi nvlink --status` and `systemctl status nvidia-fabricmanager`.";
    nics_not_shown(place: Phrase) = "The matrix {place} shows no NICs.";
    list_nics_otherwise() =
        "It lists only NVIDIA NICs whose RDMA driver is loaded and which this container can see. \
         Try `ibv_devices` and `lspci -tv`.";
    matrix_lacks_nics(place: Phrase, nics: Count, planned: Count) =
        "The matrix {place} shows {nics:NIC|NICs}, but the scenario's server has {planned}.";
    find_missing_nic() = "Compare `lspci -d 15b3:` with `ibv_devices`: a card is missing, or its driver did not start.";
    nic_distance_unknown(place: Phrase) =
        "The matrix {place} cannot tell which NIC is near: on Grace, GPUs reach healthy NICs through the CPU.";
    measure_nic_distance() = "Measure it: run `all_reduce_perf` across two NVLink domains, and check that output.";
    no_near_nic(place: Phrase, gpus_have: Phrase) =
        "In the matrix {place}, {gpus_have} no NIC on the same NUMA node, so GPUDirect RDMA is off or slow.";
    move_nic() =
        "Move a NIC to a slot beside those GPUs (`lspci -tv`). In a virtual machine, have the host pass its \
         PCIe layout through, or set NCCL_TOPO_FILE.";
    nic_behind_cpu(place: Phrase, gpus_have: Phrase) =
        "In the matrix {place}, {gpus_have} a NIC only through the CPU, not on the same PCIe switch.";
    try_gdr_level() =
        "NCCL may leave GPUDirect RDMA off there. Run `all_reduce_perf` across two servers with and without \
         NCCL_NET_GDR_LEVEL=SYS, and check that output.";
    nics_shared(place: Phrase, gpus: Count, nics: Count) = "In the matrix {place}, {gpus} GPUs share {nics:near NIC|near NICs}.";
    check_nic_slots() =
        "Each gets only its share of the bandwidth. Check the NICs' slots against the order, or set {@server.nics}.";
    nics_shared_as_planned() =
        "The scenario has no more. GPUs without a NIC of their own reach one over NVLink, so leave NCCL_PXN_DISABLE unset.";
    xgmi_missing(place: Phrase, gpus_have: Phrase, peers: Count) =
        "In the matrix {place}, {gpus_have} XGMI links to fewer than the {peers:other GPU|other GPUs} expected.";
    find_xgmi_fault() =
        "That is right for PCIe cards without bridges. Otherwise `amd-smi xgmi` and `dmesg | grep -i xgmi` show the links \
         that are down; in a virtual machine, pass the whole board through.";

    // Lists of ports
    too_few_ports(place: Phrase, found: Count, technology: Text, gbps: Number, planned: Count) =
        "The list {place} has {found} {technology} {found?port|ports} up at {gbps} Gb/s, but the scenario's server has {planned}.";
    list_all_ports() = "Paste all that `ibstat` prints on the host. If a NIC is not there, look for it with `lspci`.";
    odd_port_to_spare(place: Phrase, found: Count, planned: Count) =
        "The list {place} has {found} ports at full speed. The scenario's server has {planned}, and two for each other network, so one may be gone.";
    list_compute_ports() = "Give `ibstatus` the names of the compute ports alone.";
    ports_down(place: Phrase, ports: List<Text>) = "In the list {place}, {ports*, | and } {ports?is|are} not active.";
    mend_down_port() =
        "Reseat the cable and check the switch's port; \"Initializing\" means that no subnet manager answers. If it is not a \
         compute port, check only those: `ibstatus mlx5_0 mlx5_3 ...`.";
    port_at_speed(port: Text, gbps: Number) = "{port} at {gbps}";
    slow_ports(place: Phrase, ports: List<Phrase>, planned: Number) =
        "The list {place} has {ports*, | and } Gb/s, below the compute fabric's {planned}.";
    mend_slow_port() =
        "That may be right for a storage or management port. On a compute port, clean and reseat the cable, and check \
         the switch port's speed and split.";
    ports_unplanned(place: Phrase) = "The list {place} was not judged: the scenario has no InfiniBand or RoCE compute fabric.";

    // perftest
    the_transfer(place: Phrase) = "The perftest run {place}";
    the_transfer_on(device: Text, place: Phrase) = "The perftest run on {device} {place}";
    gbps_against_line_rate(gbps: Number, share: Percent, line: Number) = "{gbps} Gb/s, {share} of the port's {line}";
    check_both_ports() = "Check `ibstat` at both ends, and on RoCE that both use the same GID index (`-x`).";
    transfer_on_other_network(subject: Phrase, technology: Text) =
        "{subject} is not on the scenario's compute fabric, which is {technology}.";
    test_compute_nic() = "Name a compute NIC with `-d`, or leave this run out.";
    test_between_servers() = "Run it between two servers, and check the NICs' speed in the scenario.";
    host_memory_only(subject: Phrase) = "{subject} used host memory, so it says nothing of GPUDirect RDMA.";
    test_gpu_memory() = "Run it again with `--use_cuda` or `--use_rocm` and the GPU nearest to the NIC.";
    transfer_too_slow(subject: Phrase, figures: Phrase, mark: Number) = "{subject} is too slow: {figures}. The pass mark is {mark} Gb/s.";
    transfer_doubtful(subject: Phrase, figures: Phrase) =
        "{subject} gave {figures}: too little to pass, but it may be the test's settings and not the hardware.";
    transfer_more() = "Run it with `-s 1048576 -q 4 -D 10`, on the NIC's own NUMA node.";
    mend_transfer() =
        "Check the port's rate with `ibstat` and its slot's with `lspci -vv`, at both ends. Then run it with \
         `-s 1048576 -q 4`, on the NIC's own NUMA node.";
    mend_gpu_transfer() =
        "If it is fast from host memory, use the GPU nearest to the NIC, and turn ACS off on bare metal. If not, check the \
         port's rate with `ibstat` and its slot's with `lspci -vv`, at both ends.";
    judged_as_pool(pool: Text) = "The output was judged as that of the pool {pool}, going by its GPU and its hosts' names.";
    check_each_pool() = "Check each pool's output by itself. If this is another pool's, give a scenario with only that pool.";
}
