//! What parts can do, who takes them, and whether they are on sale.

finding_codes! {
    JOB_ON_FRONT_END = "job_on_front_end",
    KINDS_LEFT_OPEN = "kinds_left_open",
    NO_ADAPTIVE_ROUTING = "no_adaptive_routing",
    PARTS_DISCONTINUED = "parts_discontinued",
    TOO_FEW_SLOTS = "too_few_slots",
}

messages! {
    module_coded_for(name: Phrase, makers: List<Text>) = "{name}, coded for {makers*, | or }";
    part_of_length(name: Text, metres: Number) = "{name}, {metres} m";
    cable_coded_for(name: Phrase, makers: List<Text>) = "{name}, coded for {makers*, | and }";

    kinds_left_open(parts: Phrase) =
        "{@catalog.only} names no part of some kinds, so these come from the whole catalog: {parts}.";
    name_each_kind() = "Check that the vendor supplies them, or add what it sells of each kind to {@catalog.only}.";
    no_switch_on_offer() = "No design qualifies: no switch on offer suits these servers' NICs.";
    no_fabric_on_offer() = "No switch on offer suits these servers' NICs.";
    likely_least_to_train() = "is likely to cost least to train on";
    likely_least_to_buy() = "is likely to cost least to buy";
    option_without_prices(kw: Power) = "It can draw {kw}.";
    parts_discontinued(parts: Phrase) = "These parts are reported to be no longer on sale: {parts}.";
    confirm_stock() = "Ask the vendor whether it still has them, or choose their successors.";

    too_few_slots(server: Text, cards: Count, ocp_cards: Count, slots: Count, ocp_slots: Count) =
        "Each {server} needs {cards:PCIe card|PCIe cards} and {ocp_cards:OCP card|OCP cards}, but has \
         {slots:PCIe slot|PCIe slots} and {ocp_slots:OCP slot|OCP slots} for adapters.";
    use_fewer_adapters() =
        "Put storage on the front end ({@storage.network}), leave {@frontend.nic} and {@frontend.link_gbps} unset, or \
         lower {@server.nics}.";

    switches_do_not_adapt(gbps: Number) =
        "The figures assume adaptive routing, which these switches are not known to have on {gbps}G links.";
    nic_does_not_reorder(switch: Text, nic: Text) =
        "The figures assume adaptive routing. On the {switch} that needs an adapter that takes packets out of order, \
         which the {nic} is not known to do.";
    plan_for_ecmp() = "Set {@fabric.routing} to ecmp, or choose switches and NICs with adaptive routing.";

    front_end_serves_the_job(gbps: Number) =
        "The plan has no compute fabric: the job trains about as fast by TCP over the front end's {gbps}G links.";
    job_on_front_end(gbps: Number) = "With no compute fabric, the job trains over the front end's {gbps}G links, by TCP.";
    enable_fabric_for_other_jobs() = "Turn {@fabric.enabled} on if the cluster will run jobs that send more.";

    ties_on_estimates(gap: Money) = ", costs about the same (estimated prices are {gap} apart)";
    with_caution_on_estimates(reason: Phrase, rival: Phrase) =
        "{reason} Only estimated prices put it ahead of {rival}, so get quotes for both.";
}
