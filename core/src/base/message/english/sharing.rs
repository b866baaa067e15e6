//! Shared clusters: job mixes, traces and their simulation.

finding_codes! {
    UNEVEN_LEAVES = "uneven_leaves",
    JOBS_LEFT_OUT = "jobs_left_out",
    NO_SUBMIT_TIMES = "no_submit_times",
    QUEUE_GROWS = "queue_grows",
    SMALL_SAMPLE = "small_sample",
    WORKLOAD_ASSUMED = "workload_assumed",
    JOB_MEMORY_OVERFLOW = "job_memory_overflow",
}

messages! {
    wanted_preset_or_list() = "a preset's id or a list";
    unknown_mix(id: Excerpt, remedy: Phrase) = "no mix is named \"{id}\"; {remedy}";
    mix_beside_trace() = "{@jobs.mix} is given too; give only one of the two";
    days_beside_trace() = "a trace runs until its last job ends; leave this out";
    no_gpu_time() = "no job takes any GPU time; give at least one that does";
    job_key_missing() = "missing; give it for every job";
    too_many_entries(count: Count, limit: Count) = "{count} entries is over the limit of {limit}; give fewer";
    too_many_jobs(count: Count, limit: Count) =
        "about {count} jobs would arrive, which is over the limit of {limit}; give fewer days, or longer jobs";
    too_many_failures(limit: Count) = "over {limit} failures would strike; give fewer days, or lower rates";
    no_job_arrives() = "no job arrives in this time; give more days, or shorter jobs";
    tenant_name_taken(earlier: Count) = "tenant [{earlier}] has it too; give each tenant its own";
    partition_too_large(left: Count) = "only {left:server is|servers are} left for partitions; give fewer";
    job_never_fits(gpus: Count) = "a job of {gpus} GPUs is larger than the cluster; make it smaller, or plan more GPUs";
    job_needs_fabric(gpus: Count, most: Count) =
        "a job of {gpus} GPUs needs a compute fabric; give at most {most}, or turn {@fabric.enabled} on";
    job_over_quota(gpus: Count, tenant: Excerpt, quota: Count) =
        "a job of {gpus} GPUs is over the quota of {quota} that {tenant} has; make it smaller, or raise the quota";
    job_over_partition(gpus: Count, servers: Count) =
        "a job of {gpus:GPU|GPUs} cannot be placed on the {servers:server|servers} open to it; make it smaller, or leave it \
         more servers";

    basis_of_research_mix() =
        "The mix is an estimate: 60% of GPU time follows the sizes and run times of Microsoft's ITP traces, and the rest is \
         larger jobs, some with experts.";
    basis_of_llm_lab_mix() =
        "The mix is an estimate: jobs of 256 GPUs or more take 80% of GPU time, between the shares reported for Meta's RSC \
         and Acme's Kalos clusters.";
    basis_of_gpu_cloud_mix() = "The mix is an estimate of rentals that last days; no provider's trace is behind it.";
    basis_of_own_jobs() = "The jobs are the scenario's own.";
    simulation_basis(jobs: Phrase) =
        "{jobs} How much jobs slow each other is modeled, and has not been checked against a published run.";
    queue_keeps_growing(asked: Percent, used: Percent) =
        "The queue kept growing, so a longer run would show longer waits. Jobs asked for {asked} of the GPU time and got \
         {used}.";
    lower_the_load() = "Lower {@jobs.load}, or raise {@jobs.days} to see whether the queue settles.";
    drawn_load_differs(drawn: Percent, asked: Percent) =
        "By chance, the simulated jobs ask for {drawn} of the GPU time instead of {asked}.";
    simulate_longer() = "Raise {@jobs.days} for steadier figures, and compare fabrics with the same {@jobs.seed}.";
    dense_jobs_assumed(share: Percent) =
        "Jobs that use the fabric and name no model are assumed to train dense models. They take {share} of the GPU time.";
    say_what_jobs_run() = "Give {@jobs.training} if they run something else: models with experts ask more of a fabric.";
    job_overflows(gpus: Count) =
        "The jobs of {gpus} GPUs do not fit in GPU memory, so their simulated traffic is not realistic.";
    make_job_fit() = "Give them a smaller model or more GPUs.";

    leaves_are_uneven(full: Count, last: Count) =
        "One group has {full} servers and the other only {last}. The oversubscription costs little now, and will cost more \
         as the second group fills.";
    even_out_leaves(servers: Count) = "Set {@fabric.servers_per_leaf} to {servers} to see what it costs with even groups.";
    uneven_leaves_label() = "Uneven leaves";
    job_is_uneven(full: Count, last: Count, share: Percent) =
        "{full:server is|servers are} in one leaf group and {last} in the next, so {share} of the first's traffic leaves it";
    gives_up_nics(nics: Count) = "a NIC for each GPU (a server has {nics})";
    gives_up_reach() = "paths between rails";
    gives_up_evidence(ratio: Ratio) = "a proven ratio ({ratio} is beyond published measurements)";
    gives_up_speed(slower: Percent) = "speed on a mix of jobs ({slower} slower)";
    gives_up_free_placement(slower: Percent) = "free placement (a large job runs {slower} slower on scattered servers)";
    what_it_gives_up(things: List<Phrase>) = "gives up {things*, | and }";
    summary_with_sacrifice(summary: Phrase, gives_up: Phrase) = "{summary}, but {gives_up}";
    wins_for_general_use(name: Phrase, merit: Phrase) = "For general use, the best design is {name}: it {merit}.";
    with_comparison(reason: Phrase, comparison: Phrase) = "{reason} {comparison}.";
    no_jobs_need_a_fabric() = "Nothing that the scenario runs would cross a compute fabric";
    mix_runs_at_full_speed() = "No design runs a mix of jobs noticeably faster";
    mix_runs_slower(slower: Percent, price: Phrase) = "It runs a mix of jobs {slower} slower than the fastest design{price}";

    no_job_headings() =
        "no headings of a table of jobs were found; give CSV with submit_s, gpus and duration_s, or the output of sacct -aXP \
         -o JobID,Submit,ElapsedRaw,AllocTRES";
    job_column_missing(headings: Excerpt, remedy: Phrase) = "the headings \"{headings}\" lack a column; {remedy}";
    needs_submit_column() = "add when each job arrived, as submit_s or as Submit from sacct";
    needs_gpu_column() = "add each job's GPUs, as gpus or as AllocTRES from sacct";
    needs_duration_column() = "add how long each job ran, as duration_s or as ElapsedRaw from sacct";
    on_job_line(line: Count, fault: Phrase) = "on line {line}, {fault}";
    job_quote_unclosed() = "a quotation mark is never closed; close or remove it";
    job_has_extra_cells(cells: Count, headings: Count) =
        "{cells} cells stand under {headings} headings; quote any text that holds the separator, or leave its column out";
    job_cell_unreadable(text: Excerpt, heading: Excerpt, remedy: Phrase) = "\"{text}\" under {heading} cannot be read; {remedy}";
    write_a_moment() = "give seconds, or a date such as 2026-03-01T08:00:00";
    write_a_duration() = "give a number without separators, or a time such as 1-02:30:00";
    write_a_gpu_count() = "give a number of GPUs, or resources such as gres/gpu=8";
    job_resources_cut_short(text: Excerpt) = "sacct cut \"{text}\" short; run it with -P";
    job_dates_ambiguous() = "the dates could have the day or the month first; write them as 2026-03-01";
    job_dates_are_serial() =
        "the arrivals could be seconds or a spreadsheet's days; format them as dates, or name the column submit_s";
    no_job_ran(without_gpus: Count, never_ran: Count) =
        "no job ran on a GPU: {without_gpus} had none, and {never_ran} never ran; give a period that has GPU jobs";
    jobs_left_out(read: Count, without_gpus: Count, never_ran: Count) =
        "{read:job was|jobs were} read, leaving out {without_gpus} without GPUs and {never_ran} that never ran.";
    check_job_counts() = "Check that these counts are what you expect.";
    starts_stand_for_submits() = "The file has no submit times, so each job arrives when it started and waits come out short.";
    add_submit_column() = "Add the column Submit.";
}
