//! Sizing a cluster from a need.

messages! {
    no_need() =
        "nothing to size for; give {@inference.users}, or {@max_days} with a training job, or {@budget} or \
         {@max_power_kw}";
    deadline_needs_training() = "a deadline needs a training job; add {@training}, with its model and tokens";
    not_a_gpu_server(id: Text, remedy: Phrase) = "\"{id}\" is not a GPU server of the catalog; {remedy}";
    nothing_to_size() = "this server has no GPUs to size; name another, or leave it out";
    no_servers_to_consider() = "there is no server to consider; list at least one";

    sized_cluster(gpus: Count, servers: Count, server: Text, fabric: Phrase) = "{gpus:GPU|GPUs}: {servers} × {server}, {fabric}";
    sized_racks(gpus: Count, racks: Count, server: Text, fabric: Phrase) =
        "{gpus} GPUs: {racks:rack|racks} of {server}, {fabric}";
    sized_fabric(ratio: Ratio, gbps: Number, technology: Text) = "{gbps}G {technology} at {ratio}";
    sized_without_fabric() = "no compute fabric";
    cheapest_cluster(name: Phrase, servers: Count) =
        "The cheapest cluster that meets the need is {name}. {servers:server model was|server models were} considered.";
    ablest_cluster(name: Phrase, servers: Count) =
        "The cluster that does the most within the limits is {name}. {servers:server model was|server models were} \
         considered.";

    size_sentences(sentences: List<Phrase>) = "{sentences* }";
    option_cheapest(cost: Money, kw: Power) = "It is the cheapest, at {cost}, and can draw {kw}.";
    option_draws_least(kw: Power, cost: Money, premium: Percent) =
        "It draws the least power, at most {kw}. It costs {cost}, {premium} more than the cheapest.";
    option_dearer(cost: Money, premium: Percent, kw: Power) =
        "It costs {cost}, {premium} more than the cheapest, and can draw {kw}.";
    option_unpriced(kw: Power) = "It can draw {kw}. Some of its parts have no price, so its cost is not ranked.";
    option_does_most(cost: Money, kw: Power) = "It does the most, for {cost} and at most {kw}.";
    option_does_less(share: Percent, cost: Money, kw: Power) =
        "It does {share} as much as the best, for {cost} and at most {kw}.";
    option_does(work: Phrase) = "It {work}.";
    option_does_either(trains: Phrase, serves: Phrase) = "With the whole cluster on one task, it {trains}, or {serves}.";
    option_trains(days: Number, fewest: Number, most: Number) = "trains in {days} days (likely {fewest} to {most})";
    option_serves(users: Count, fewest: Count, most: Count) = "serves up to {users:user|users} (likely {fewest} to {most})";
    option_generates(rate: Number) = "generates {rate} tokens/s";
    option_peaks(petaflops: Number) = "Its 16-bit peak is {petaflops} PFLOPS; give a workload to rank by real work.";
    size_set_by(limit: Phrase) = "Its size is set by {limit}.";
    met_at_low_end() = "It meets the need even at the slow end of the likely range.";
    more_at_low_end(gpus: Count) = "At the slow end of the likely range, it would take {gpus} GPUs.";
    missed_at_low_end() = "At the slow end of the likely range, no number of these servers meets the need.";

    bound_by_users() = "the number of users";
    bound_by_deadline() = "the deadline";
    bound_by_budget() = "the budget";
    bound_by_power() = "the power limit";
    bound_by_memory() = "GPU memory";
    bound_by_smallest_order() = "the smallest order that can be placed";
    bound_by_prices() = "parts without a price";
    bound_by_parts() = "the largest cluster that can be built";

    nothing_qualifies(limit: Phrase, ways: List<Phrase>) = "No cluster qualifies, because of {limit}. One would if you {ways*, |, or }.";
    nothing_qualifies_nearby(limit: Phrase) =
        "No cluster qualifies, because of {limit}. Those that come nearest cannot be built; relax it further, or consider \
         other servers.";
    changes_together(changes: List<Phrase>) = "{changes* and }";
    raise_budget(budget: Money) = "raised the budget to {budget}";
    raise_power_limit(kw: Number) = "raised the power limit to {kw} kW";
    allow_days(days: Number) = "allowed {days} days";
    accept_token_speed(speed: Number) = "accepted {speed} tokens/s for each user";
    accept_first_token(time: Time) = "accepted a first token in {time}";
    serve_fewer_users(users: Count) = "served {users:user|users}";
    nothing_holds_the_model() =
        "No cluster qualifies, because the workload does not fit in GPU memory. Lower its precision or its lengths, leave \
         its parallelism unset, or consider other servers.";
    nothing_is_priced() =
        "The budget cannot be checked, because some parts have no price. Get prices for them, or leave the budget out.";
    nothing_can_be_built(fault: Phrase) =
        "No cluster that meets the need can be built. Consider other servers, or plan one to see what it lacks. {fault}";
}
