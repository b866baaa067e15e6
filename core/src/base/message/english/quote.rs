//! The rest of the cluster, and the quote.

finding_codes! {
    OUTSIDE_SCOPE = "outside_scope",
    ONE_HALL_ASSUMED = "one_hall_assumed",
    FEEDS_NOT_REDUNDANT = "feeds_not_redundant",
    FIBERS_LEFT_DIRECT = "fibers_left_direct",
    STORAGE_LINKS_SLOW = "storage_links_slow",
}

messages! {
    border_links_uneven() = "must be 0, 2 or a multiple of 4, as each of two routers has the same links to each of two leaves";
    equipment_lacks(key: Key) = "this part cannot do the job, as it has no {key}; name another, or describe one that has";
    extra_needs_name() = "missing; say what the line is for";
    systems_need_side_network() =
        "storage systems cannot be planned on the compute fabric; choose dedicated or frontend, or leave {@scope} out";
    systems_need_a_network() = "a storage system is described, but it has no network; choose dedicated or frontend";
    quote_is_whole() = "does not apply to a quote, which covers a whole plan; bom-csv lists what a stage adds";

    outside_scope() =
        "The bill covers only servers and networks. It leaves out the storage systems, service nodes, border links, PDUs \
         or coolant units that you described.";
    widen_scope() = "Set {@scope} to cluster.";
    one_hall_assumed(racks: Count, mw: Number) =
        "The plan puts {racks} racks and {mw} MW in one hall, which is more than most halls hold. Links between halls are \
         longer, and need other optics.";
    plan_each_hall() = "Plan each hall by itself, and price the links between them separately.";
    feeds_not_redundant(server: Text, needed: Count, feeds: Count) =
        "{server} needs {needed} power feeds to keep full speed when one fails, but the racks have {feeds}.";
    add_feeds(needed: Count) = "Set {@site.feeds} to {needed}, if the site has them.";
    fibers_left_direct(fibers: Count) =
        "{fibers:fiber runs|fibers run} direct instead of through a trunk. With two patch panels on the way, the signal \
         would be too weak.";
    lower_panel_loss() = "Lay them direct, or use single-mode optics or low-loss connectors ({@site.panel_loss_db}).";

    storage_system(count: Count) = "{count?storage system|storage systems}";
    object_server(count: Count) = "{count?object storage server|object storage servers}";
    head_node(count: Count) = "{count?head node|head nodes}";
    login_node(count: Count) = "{count?login node|login nodes}";
    site_router(count: Count) = "{count?site router|site routers}";
    pdu(count: Count) = "{count?PDU|PDUs}";
    cdu(count: Count) = "{count?coolant unit|coolant units}";

    so_many_in_each(each: Count, devices: Phrase) = "{each} in each of {devices}";
    storage_reason(capacity: Size, read: Number, write: Number) =
        "{capacity} usable, read at up to {read} GB/s and written at up to {write} GB/s";
    pdus_reason() = "enough to keep each rack running when one feed fails";
    cdus_reason(working: Count, kw: Number) = "{working} for {kw} kW of heat to liquid, and one on standby";
    trunks_reason(fibers: Count) = "for {fibers:parallel fiber|parallel fibers} between racks";
    panels_reason() = "one set over each rack where trunks end";
    as_listed() = "as listed";
    extra_per_server(each: Count, servers: Count) = "{each} for each of {servers:server|servers}";
    extra_per_gpu(each: Count, gpus: Count) = "{each} for each of {gpus:GPU|GPUs}";
    extra_per_rack(each: Count, racks: Count) = "{each} for each of {racks:rack|racks}";
    whole_cluster_draws(servers: Number, networks: Number, other: Number, all: Number, max: Number) =
        "{servers} kW of servers + {networks} kW of networks + {other} kW of storage and other equipment = {all} kW; {max} kW at most";

    section_servers() = "Servers";
    section_storage() = "Storage";
    section_switches() = "Switches";
    section_adapters() = "Adapters";
    section_optics() = "Optics";
    section_cables() = "Fibers and cables";
    section_racks() = "Racks, power, cooling and other equipment";
    section_services() = "Software and services";

    excludes_storage() = "Storage systems and their links are not included.";
    excludes_service_nodes() = "Head and login nodes are not included, other than servers that are listed.";
    excludes_border() = "Links to the site's network are not included.";
    excludes_site_routers() = "The site's routers and firewalls are not included; the links to them are.";
    excludes_pdus() = "PDUs sized for the racks' load are not included.";
    excludes_shelf_feeds() = "Power feeds to racks that are delivered complete are not included.";
    excludes_cdus() = "Coolant distribution units are not included.";
    excludes_rear_doors() = "Rear-door heat exchangers are not included.";
    excludes_building() = "The building's power and cooling plant, pipework and cable trays are not included.";
    excludes_services() = "Software, licences, support, shipping and installation are not included.";
    excludes_other_services() = "Software, licences, support, shipping and installation are not included, other than as listed.";
    excludes_taxes() = "Taxes and duties are not included.";
    excludes_unpriced() = "Lines without a price are not included in the total.";
    legend_storage_systems() = "Storage systems";
    legend_service_nodes() = "Head and login nodes";
    legend_coolant() = "Coolant units";
    storage_links_slow(gbps: Number, bought: Count, enough: Count) =
        "The plan needs {bought} storage systems because they link at only {gbps} Gb/s. On faster links, {enough} would \
         do.";
    raise_link_speed(key: Key) = "Raise {key}, or choose a faster switch for that network.";
    server_with_gpus(server: Phrase, gpus: Count, gpu: Text) = "{server}, with {gpus} × {gpu}";
    cost_per_gpu_hour() = "Cost for each GPU-hour";
    owning_label() = "Owning";
    owning_formula(capital: Number, interest: Number, support: Number, energy: Number, space: Number, total: Money) =
        "{capital} of capital + {interest} of interest + {support} of support + {energy} of energy + {space} of colocation = {total}";
    each_hour_label() = "Each hour used";
    each_hour_formula(total: Number, gpus: Count, hours: Number, used: Percent, each: Money) =
        "{total} ÷ ({gpus} GPUs × {hours} hours × {used}) = {each}";
    break_even_label() = "Break-even utilization";
    break_even_formula(total: Number, gpus: Count, hours: Number, rent: Money, share: Percent) =
        "{total} ÷ ({gpus} GPUs × {hours} hours × {rent}) = {share}";
}
