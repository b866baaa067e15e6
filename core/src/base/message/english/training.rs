//! Training.

finding_codes! {
    TRAINING_MEMORY_OVERFLOW = "training_memory_overflow",
    IDLE_GPUS = "idle_gpus",
    UNEVEN_HEADS = "uneven_heads",
    UNEVEN_STAGES = "uneven_stages",
    UNEVEN_BATCH = "uneven_batch",
    NO_FP8 = "no_fp8",
    TCP_BOUND = "tcp_bound",
    EFFICIENCY_FROM_MEASUREMENT = "efficiency_from_measurement",
    LATENCY_BOUND = "latency_bound",
    BANDWIDTH_BOUND = "bandwidth_bound",
}

messages! {
    fp4_is_not_for_training() = "fp4 is for inference only; give bf16, fp16 or fp8";
    shard_group_without_sharding() = "only zero3 and hybrid have one; set {@training.sharding}, or leave this out";
    measured_step_with_efficiency() = "it sets {@training.compute_efficiency}; give only one of the two";
    micro_batch_over_global_batch() = "larger than {@training.global_batch}; both count sequences, so lower it";
    expert_degree_too_high(experts: Count, most: Count) =
        "the model has {experts:expert|experts} in a layer; give at most {most}, or leave this out";
    degrees_leave_no_sets() =
        "these degrees leave no whole sets of GPUs; lower {@training.parallelism.expert} or \
         {@training.parallelism.tensor}, or raise {@training.global_batch}";
    degrees_need_fabric(needed: Number, gpus: Count) =
        "these degrees need {needed} GPUs, but without a fabric a job has {gpus}; lower one, or add a fabric";
    degrees_need_gpus(needed: Number, gpus: Count) =
        "these degrees need {needed} GPUs, but the cluster has {gpus}; lower one, or leave it out";
    measured_step_impossible(fastest: Time, slowest: Time) =
        "this job takes between {fastest} and {slowest} at any compute efficiency; give the time in seconds, with the \
         GPUs, batch and parallelism of the measured run";

    training_overflows(needed: Size, activations: Size, usable: Size) =
        "The job does not fit in GPU memory. It needs {needed} on each GPU ({activations} for activations), and {usable} \
         is usable. Any times given assume that it fits.";
    training_barely_fits(needed: Size, usable: Size) =
        "The job may not fit in GPU memory. It needs {needed} on each GPU, and only {usable} is usually left after the \
         runtime and fragmentation.";
    make_training_fit() =
        "Add GPUs, set {@training.sharding} to zero3, or train fewer of the parameters. If you set \
         {@training.parallelism}, {@training.micro_batch} or {@training.recompute}, leave them to the plan.";
    idle_without_fabric(used: Count, gpus: Count) = "The job uses {used} of {gpus} GPUs: no fabric joins the rest.";
    give_servers_a_fabric() = "Give the servers NICs and a compute fabric.";
    idle_in_racks(used: Count, gpus: Count) =
        "The job uses {used} of {gpus} GPUs: its expert or tensor groups do not fill a rack.";
    divide_the_domain() = "Choose tensor and expert degrees that divide the GPUs in a rack.";
    idle_for_small_batch(used: Count, gpus: Count) =
        "The job uses {used} of {gpus} GPUs: the batch is too small for more copies of the model.";
    raise_global_batch() = "Raise {@training.global_batch}, or split the model further.";
    idle_remainder(used: Count, gpus: Count) =
        "The job uses {used} of {gpus} GPUs: the rest are too few for another copy of the model.";
    divide_the_gpus() = "Choose parallelism degrees whose product divides the number of GPUs.";
    uneven_heads(heads: Count, gpus: Count) =
        "The model's {heads} attention heads do not split evenly over {gpus} GPUs. Most software refuses that.";
    divide_the_heads() = "Set {@training.parallelism.tensor} to a divisor of the heads, or leave it out.";
    uneven_stages(layers: Count, stages: Count, excess: Percent) =
        "{layers} layers do not split evenly over {stages} pipeline stages. The fullest has {excess} more work than the \
         average.";
    divide_the_layers() = "Set {@training.parallelism.pipeline} to a divisor of the layers, or leave it out.";
    uneven_batch(batch: Count, padded: Count) =
        "A batch of {batch} does not split evenly over the GPUs, so it takes as long as a batch of {padded}.";
    round_global_batch(unit: Count) = "Make {@training.global_batch} a multiple of {unit}.";
    training_lacks_fp8() = "This GPU has no FP8 arithmetic, so the step time is that of 16-bit training.";
    train_in_bf16() = "Set {@training.precision} to bf16, or choose a GPU with FP8 arithmetic.";
    step_is_tcp_bound(share: Percent) =
        "Communication takes {share} of each step. Over TCP the hosts' CPUs are the limit, so faster NICs help little.";
    train_over_rdma() = "Use RoCE or InfiniBand, and take the required bandwidth from that plan.";
    efficiency_from_measurement(step: Time, efficiency: Number) =
        "The measured step of {step} implies a compute efficiency of {efficiency}.";
    carry_efficiency_over(efficiency: Number) =
        "To predict another cluster, remove {@training.measured_step_s} and set {@training.compute_efficiency} to \
         {efficiency}.";
    step_is_latency_bound(latency: Time, step: Time) =
        "Latency limits this job, so faster NICs will not help. It takes {latency} of each {step} step.";
    use_larger_collectives() =
        "Send fewer, larger messages: raise {@training.micro_batch}, lower {@training.shard_group}, or set \
         {@training.sharding} to zero1.";
    step_is_bandwidth_bound(provided: Number, slowdown: Longer, required: Number, tolerance: Percent) =
        "The network slows training. Compared with an unlimited fabric, a step takes {slowdown} at {provided} Gb/s for \
         each GPU. It would take {required} Gb/s to come within {tolerance}.";
    send_less(usable: Number) =
        "Faster NICs cannot deliver that, since each GPU's PCIe link carries about {usable} Gb/s. Send less instead: use a \
         larger batch, or other parallelism.";
    weigh_faster_fabric() = "Get a recommendation, which weighs a faster fabric against its cost.";

    step_time_title() = "Step time";
    step_split_label() = "Split";
    step_split(tensor: Count, context: Count, data: Count, pipeline: Count, gpus: Count) =
        "tensor {tensor} × context {context} × data {data} × pipeline {pipeline} = {gpus} GPUs";
    step_micro_batches_label() = "Micro-batches";
    step_micro_batches(batch: Count, data: Count, micro_batch: Count, micro_batches: Count) =
        "{batch} sequences ÷ ({data} × {micro_batch}) = {micro_batches}";
    step_layer_label() = "One layer";
    step_layer(tflop: Number, share: Percent, peak: Number, matrices: Time, attention: Time, rest: Time, layer: Time) =
        "{tflop} TFLOP at {share} of {peak} TFLOP/s: matrices {matrices} + attention {attention} + element-wise {rest} \
         = {layer}";
    step_compute_label() = "Compute";
    step_compute(micro_batches: Count, stage: Time, compute: Time) =
        "{micro_batches} × {stage} in the slowest stage = {compute}";
    tensor_traffic_label() = "Tensor traffic";
    context_traffic_label() = "Context traffic";
    expert_traffic_label() = "Expert traffic";
    pipeline_traffic_label() = "Pipeline traffic";
    data_traffic_label() = "Gradient and weight traffic";
    traffic_through_fabric(calls: Number, operation: Text, size: Size, gpus: Count, time: Time) =
        "{calls} × {operation} of {size} over {gpus} GPUs through the fabric = {time}";
    traffic_within_domain(calls: Number, operation: Text, size: Size, gpus: Count, time: Time) =
        "{calls} × {operation} of {size} over {gpus} GPUs without a NIC = {time}";
    step_exposed_label() = "Exposed communication";
    step_exposed(all: Time, hidden: Time, exposed: Time) = "{all} − {hidden} hidden behind compute = {exposed}";
    step_bubble_label() = "Pipeline bubble";
    step_bubble(idle: Number, each: Time, bubble: Time) = "{idle} idle micro-batches × {each} = {bubble}";
    step_total_label() = "Step";
    step_total(compute: Time, communication: Time, bubble: Time, update: Time, stragglers: Time, step: Time) =
        "compute {compute} + communication {communication} + bubble {bubble} + update {update} + stragglers \
         {stragglers} = {step}";

    required_bandwidth_title() = "Required bandwidth per GPU";
    rule_of_thumb_label() = "Rule of thumb";
    guide_bandwidth(gbps: Number) = "{gbps} Gb/s";
    guide_bandwidths(least: Number, most: Number) = "{least} to {most} Gb/s";
    bandwidth_rule_of_thumb(guides: Phrase, own: Size, all: Size, step: Time) =
        "{guides}, from the model's size alone. It ignores the GPU's speed, the batch and the split: here a GPU \
         reduces {own} of {all} of gradients in a step of {step}";
    unlimited_step_label() = "Step on an unlimited fabric";
    unlimited_step(step: Time, latency: Time) = "{step}, of which {latency} is latency";
    provided_step_label() = "Step on this fabric";
    provided_step(step: Time, gbps: Number, slowdown: Percent) = "{step} at {gbps} Gb/s, which is {slowdown} slower";
    allowed_step_label() = "Step allowed";
    allowed_step(unlimited: Time, tolerance: Percent, allowed: Time) = "{unlimited} + {tolerance} = {allowed}";
    required_bandwidth_label() = "Required";
    required_bandwidth(allowed: Time, gbps: Number) = "the least bandwidth that gives {allowed} = {gbps} Gb/s";
    no_bandwidth_required() = "the job sends nothing through a NIC = 0 Gb/s";

    training_days_title() = "Days to train";
    training_rate_label() = "Rate";
    training_rate(batch: Count, length: Count, step: Time, rate: Number) =
        "{batch} × {length} tokens ÷ {step} = {rate} tokens/s";
    training_days_label() = "Days";
    training_days(billions: Number, rate: Number, goodput: Percent, days: Number) =
        "{billions} billion tokens ÷ {rate} tokens/s ÷ {goodput} goodput = {days} days";
    training_cost_label() = "Cost";
    training_cost(days: Number, per_day: Number, cost: Number) = "{days} days × {per_day} a day to own and run = {cost}";
}
