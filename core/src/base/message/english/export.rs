//! Exports and drawings.

finding_codes! {}

messages! {
    too_large_for_a_browser(format: Text, limit: BinarySize) =
        "this cluster's {format} is over {limit}, more than fits in a browser; save the scenario and run `fabricalc export` \
         from the Python package, which writes files of any size";
    stages_need_growth() = "only a pool that is laid out for its final size keeps its cables; give that size in {@growth}";
    not_an_earlier_size(gpus: Count, now: Count) = "{gpus} GPUs is not an earlier size; give 1 to {now}";
    not_in_a_host_name(character: Excerpt) = "\"{character}\" cannot be in this name; use letters, digits and - _ .";
    not_in_a_port_name(character: Excerpt) =
        "\"{character}\" cannot be in this name; use letters, digits, spaces and - _ . / :";
    not_in_a_label(character: Excerpt) = "\"{character}\" cannot be in this name; use printable text";
    name_not_usable(name: Excerpt) =
        "\"{name}\" is not a usable name; start with a letter or digit, and end without a space";
    name_too_long(name: Excerpt, longest: Count) =
        "\"{name}\" is too long for NetBox and Slurm; use at most {longest} characters";
    use_these_fields(fault: Phrase, fields: List<Text>, from_zero: Text, padded: Text) =
        "{fault}; use {fields}; {from_zero} counts from 0, and {padded} has three digits";
    brace_not_closed() = "a { is not closed";
    not_a_field(field: Excerpt) = "{field} is not a field of this name";
    name_given_twice(name: Excerpt, also: Phrase, fields: List<Text>) =
        "\"{name}\" would be given twice{also}; add a field that tells them apart, such as {fields* or }";
    once_through(option: Key) = ", once through {option}";

    // Addresses and configurations
    not_a_prefix(text: Excerpt) = "\"{text}\" is not an IPv4 prefix; write it like 10.64.0.0/16";
    prefix_has_host_bits(given: Text, whole: Text) = "{given} is not where a prefix starts; did you mean {whole}?";
    prefix_not_for_hosts(given: Text) = "hosts cannot use all of {given}; give a private prefix, such as 10.64.0.0/16";
    asn_not_private(asn: Text) =
        "{asn} is not a private AS number; give one from 64512 to 65534, or from 4200000000 to 4294967294";
    prefix_too_small(given: Text, holds: Count, needs: Count, length: Text) =
        "{given} holds {holds:address|addresses}, and this plan needs {needs}; give a /{length} or larger";
    prefixes_overlap(given: Text, key: Key, other: Text) = "{given} overlaps {key}, which is {other}; move one of them";
    too_few_asns(needs: Count, left: Count) =
        "this plan needs {needs} AS numbers, and the private range has {left} from here; start at 4200000000";
    isolation_needs_servers() = "only a tenant with servers of its own can be isolated; give their number";
    payload_too_large(payload: Count, most: Count) =
        "a payload of {payload} bytes does not fit a switch's largest frame; give at most {most}";
    device_is_needed(format: Text, example: Text) =
        "{format} configures one device; name it, such as {example}, or take the archive, which has them all";
    unknown_device(name: Excerpt, remedy: Phrase) = "no installed device is called \"{name}\"; {remedy}";
    not_an_ethernet_switch(name: Excerpt, format: Text, example: Text) =
        "{name} is not an Ethernet switch; {format} is for one such as {example}, netplan for a server, and opensm-conf \
         for InfiniBand";
    not_an_ethernet_host(name: Excerpt, example: Text) =
        "{name} is not a server with Ethernet links; netplan is for one such as {example}";
    not_an_interface_name(name: Excerpt) =
        "\"{name}\" cannot name an interface in a configuration; leave out spaces and, for Linux, keep to 15 characters \
         without / or :";
    unknown_cumulus_version(version: Excerpt) =
        "\"{version}\" is not a release that can be written; give 5.12 or a later 5.x, as text";
    no_ethernet() = "this plan has no Ethernet links for this format; give it a RoCE fabric or a front end";
    no_ethernet_in(network: Phrase) = "this plan has no Ethernet links in its {network}; choose another network";
    no_infiniband() = "OpenSM manages InfiniBand, and no such network is chosen; for Ethernet, export addresses-csv";
    dump_is_needed(format: Text) = "{format} lists GUIDs, which a plan lacks; give what ibnetdiscover printed on the fabric";
    dump_matches_nothing() =
        "nothing in it matches this InfiniBand network; give the whole output of ibnetdiscover, and see what check says of it";
    archive_has_every_device() = "the archive has every device's files; leave this out, or export one file";
    archive_too_large(limit: BinarySize, files: Count) =
        "this cluster's archive is over {limit} or {files} files; export the files one by one, with `fabricalc export` \
         from the Python package";

    // Drawings
    drawn_count(count: Count) = "{count}";
    drawn_skipped(count: Count) = "+{count}";
    drawn_parts(parts: List<Phrase>) = "{parts*; }";
    drawn_servers(quantity: Count, server: Excerpt, gpus: Phrase) = "{quantity} × {server}, {gpus}";
    drawn_no_gpus() = "no GPUs";
    drawn_gpus(count: Count) = "{count?GPU|GPUs}";
    drawn_racks(count: Count) = "{count?rack|racks}";
    drawn_fabric(layout: Phrase, tiers: List<Phrase>, pools: List<Phrase>) = "A {layout} fabric of {tiers} for {pools* and }";
    drawn_group(number: Count) = "Group {number}";
    drawn_in_pods(spines: Phrase, pods: Count) = "{spines} in {pods} pods";
    drawn_links(count: Count) = "{count} ×";
    drawn_speed(gbps: Number) = "{gbps}G";
    drawn_tapered_speed(gbps: Number, ratio: Ratio) = "{gbps}G, {ratio}";
    drawn_links_at(count: Count, speed: Phrase) = "{count} × {speed}";
    drawn_tier_switch(switches: Phrase, name: Excerpt) = "{switches}: {name}";
    drawn_rails_at_core() = "Each rail of a pod has its own spines; rails meet only at the cores.";
    drawn_one_plane(planes: Count) = "One of {planes} planes is drawn.";
    drawn_no_fabric() = "No compute fabric";
    drawn_no_fabric_for(servers: Phrase) = "No compute fabric for {servers}";
    drawn_one_rack(number: Count, gpus: Count) = "Rack {number}: {gpus:GPU|GPUs}";
    drawn_one_server(number: Count, gpus: Count) = "Server {number}: {gpus:GPU|GPUs}";
    drawn_scale_up_switch(gbyte_s: Number) = "Scale-up switch, {gbyte_s} GB/s";
    drawn_scale_up_mesh(gbyte_s: Number) = "Scale-up mesh, {gbyte_s} GB/s";
    drawn_pcie(generation: Text) = "PCIe {generation}";
    drawn_racks_in_rows(racks: Count, rows: Count) = "{racks:rack|racks} in {rows:row|rows}";
    drawn_one_limit(racks: Phrase, kw: Number) = "{racks}, each limited to {kw} kW";
    drawn_limits(racks: Phrase, lowest: Number, highest: Number) = "{racks}, with limits from {lowest} to {highest} kW";
    drawn_load(kw: Number) = "≤ {kw} kW";
    drawn_limit(kw: Number) = "limit {kw} kW";
    drawn_other_racks(count: Count) = "{count:rack|racks} with other contents {count?is|are} not drawn.";
    drawn_floor(racks: Phrase) = "Floor: {racks}";
    drawn_floor_with_room(racks: Phrase) = "Floor: {racks}; faint places are kept free";
    drawn_row(number: Count) = "Row {number}";
    drawn_more_rows(count: Count) = "⋯ {count:more row|more rows}";
    legend_servers() = "Servers";
    legend_cpu_servers() = "CPU servers";
    legend_scale_up() = "Scale-up switches";
    legend_power() = "Power shelves";
    legend_compute() = "Compute fabric";
    legend_storage() = "Storage";
    legend_frontend() = "Front end";
    legend_management() = "Management";
}
