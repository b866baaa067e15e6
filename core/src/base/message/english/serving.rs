//! Inference.

finding_codes! {
    FABRIC_LEFT_OUT = "fabric_left_out",
    INFERENCE_MEMORY_OVERFLOW = "inference_memory_overflow",
    REPLICA_TOO_LARGE = "replica_too_large",
    SERVICE_LEVEL_MISSED = "service_level_missed",
}

messages! {
    lengths_disagree(context: Count, input: Count, output: Count) =
        "{context} is not the sum of {input} input and {output} output tokens; leave it out, or correct them";
    parallelism_belongs_to_phases() =
        "a disaggregated replica has one for each phase; move it under {@inference.prefill} and {@inference.decode}";
    workers_exceed_replica(gpus: Count, needed: Count) =
        "{gpus} is fewer than the {needed} GPUs of the prefill and decode workers; leave it out";
    serving_tensor_over_heads(heads: Count) = "the model has only {heads:head|heads} to split; give at most that";
    serving_stages_over_layers(layers: Count) = "the model has only {layers:layer|layers} to split; give at most that";
    serving_expert_over_experts(experts: Count, most: Count) = "the model has {experts} experts; give at most {most}";
    serving_split_does_not_divide(unit: Count, gpus: Count) =
        "these degrees need a multiple of {unit} GPUs, not {gpus}; change the count or leave a degree out";
    measurement_sets_speed_factor() = "a measurement sets {@inference.speed_factor}; give only one of them";
    measurement_needs_concurrency() = "missing; give the requests that were in flight on the replica that you measured";
    measured_rate_implausible(measured: Number, predicted: Number) =
        "{measured} is far from the {predicted} predicted; give output tokens alone, over one replica's GPUs, \
         with the lengths and concurrency that you measured";

    one_gpu_worker() = "1 GPU";
    split_worker(gpus: Count, degrees: List<Phrase>) = "{gpus} GPUs ({degrees})";
    serving_tensor(degree: Count) = "tensor {degree}";
    serving_pipeline(degree: Count) = "pipeline {degree}";
    serving_expert(degree: Count) = "expert {degree}";
    serving_attention_data(degree: Count) = "attention data {degree}";
    disaggregated_layout(prefilling: Count, prefill: Phrase, decoding: Count, decode: Phrase) =
        "prefill on {prefilling} × {prefill}, decode on {decoding} × {decode}";

    replica_too_large(gpus: Count, joined: Count) =
        "One replica of the model takes {gpus:GPU|GPUs}, but only {joined} here can work together.";
    add_gpus_for_replica() = "Add GPUs and a fabric that joins them, or lower the concurrency, context or precision.";
    weights_overflow(gpus: Count, needed: Size, usable: Size) =
        "The model does not fit on {gpus:GPU|GPUs}. Its weights and one request need {needed} on each, and {usable} is \
         usable.";
    weights_barely_fit(weights: Size, room: Size) =
        "The model barely fits. Its weights take {weights} of each GPU, which leaves {room} for the KV cache only if the \
         runtime's reserve is used.";
    requests_queue(held: Count, asked: Count, first_token: Time) =
        "A replica has memory for {held} of its {asked} requests. The others queue, so a first token takes {first_token}.";
    shrink_or_widen_replica() = "Lower the concurrency, context or precision, or give a replica more GPUs.";
    level_out_of_reach(speed: Number, first_token: Time) =
        "The service level cannot be met. Even a single user gets {speed} tokens/s, and waits {first_token} for a first \
         token.";
    relax_level_or_speed_up() =
        "Relax {@inference.min_tokens_per_s_per_user} or {@inference.max_first_token_s}, or use a faster GPU or a lower \
         {@inference.precision}.";
    users_not_served(served: Count, users: Count, speed: Number, limit: Phrase) =
        "The cluster serves only {served} of its {users} users at {speed} tokens/s each. It is limited by {limit}.";
    concurrency_over_level(requests: Count, most: Count, limit: Phrase) =
        "Each replica is given {requests} requests, but meets the service level only up to {most}. It is limited by \
         {limit}.";
    add_gpus_or_relax_level() = "Add GPUs, or relax the service level. Sizing from the need finds how many GPUs it takes.";
    limited_by_cache_memory() = "the requests that fit in memory and in a batch";
    limited_by_token_speed() = "the speed of each answer";
    limited_by_first_token() = "the wait for a first token";
    limited_by_prefill() = "the rate at which it reads prompts";
    limited_by_cache_transfer() = "the rate at which caches pass from prefill to decode";
    limited_by_concurrency() = "{@inference.concurrency}";

    fabric_left_out_of_pcie(saving: Phrase) =
        "The plan has no compute fabric, since these PCIe servers have no training job. That saves {saving}.";
    fabric_left_out_of_serving(gpus: Count, saving: Phrase) =
        "The plan has no compute fabric, since a replica of {gpus:GPU|GPUs} does not use one. That saves {saving}.";
    fabric_left_out_at_no_loss(gpus: Count, saving: Phrase) =
        "The plan has no compute fabric, since a replica of {gpus:GPU|GPUs} does not use one. That saves {saving}, and \
         costs no throughput.";
    fabric_left_out_at_small_loss(gpus: Count, loss: Percent, saving: Phrase) =
        "The plan has no compute fabric, since a replica of {gpus:GPU|GPUs} does not use one. That saves {saving}, and \
         costs {loss} of the peak throughput at this speed.";
    fabric_left_out_at_a_loss(gpus: Count, loss: Percent, saving: Phrase) =
        "The plan has no compute fabric, since a replica of {gpus:GPU|GPUs} does not use one. At full load that is no \
         saving: a fabric adds only {saving}, and without it the cluster loses {loss} of its peak throughput at this \
         speed.";
    capital_and_power(capital: Money, kw: Power) = "{capital} and {kw}";
    power_alone(kw: Power) = "{kw}";
    enable_fabric_if_used() =
        "Turn {@fabric.enabled} on if the cluster will train, or will run prefill and decode on separate servers.";
    enable_fabric_for_throughput() =
        "If you will need that throughput, turn {@fabric.enabled} on and give {@inference.min_tokens_per_s_per_user}. The \
         plan then spreads the model to reach it.";

    gpus_per_replica_title() = "GPUs per replica";
    replica_label() = "Replica";
    weights_label() = "Weights";
    weights_on_gpu(billions: Number, width: Number, weights: Size) = "{billions} billion parameters × {width} B leave {weights} on each GPU";
    cache_label() = "Cache";
    cache_on_gpu(context: Count, request: Size) = "a request of {context} tokens takes {request} on each GPU of its batch";
    requests_held_label() = "Requests held";
    requests_held(room: Size, batch: Count, held: Count) = "{room} of room holds {batch} in a batch, and {held} in a worker";
    serving_rate_title() = "Tokens a second for each GPU";
    decoding_step_label() = "Decoding step";
    decoding_step(batch: Number, step: Time, communication: Time) = "a batch of {batch} takes {step}, with {communication} of communication";
    token_time_label() = "Time per token";
    token_time(step: Time, prompts: Time, token: Time) = "{step} + {prompts} for others' prompts = {token}";
    first_token_label() = "First token";
    first_token_time(prompt: Time, tokens: Count, waiting: Time, first_token: Time) =
        "{prompt} for a prompt of {tokens} tokens + {waiting} of waiting = {first_token}";
    serving_rate_label() = "Rate";
    serving_rate(requests: Number, answer: Count, first_token: Time, token: Time, gpus: Count, rate: Number) =
        "{requests} requests × {answer} tokens ÷ ({first_token} + {answer} × {token}) ÷ {gpus:GPU|GPUs} = {rate} tokens/s";
    roofline_title() = "Tokens a second, at most";
    roofline_limits_label() = "Least time for a token";
    roofline_limits(memory: Time, compute: Time, communication: Time) =
        "reading memory {memory}, arithmetic {compute}, communication {communication}";
    roofline_label() = "Roofline bound";
    roofline_bound(replicas: Count, rate: Number) = "{replicas:replica|replicas} ÷ the longest = {rate} tokens/s";
}
