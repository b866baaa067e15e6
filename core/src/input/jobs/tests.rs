use super::read_jobs;
use crate::input::scenario::JobsSpec;

fn read(text: &str) -> JobsSpec {
    read_jobs(text.as_bytes()).unwrap_or_else(|error| panic!("{error} in {text}"))
}

fn jobs(text: &str) -> Vec<(f64, u32, f64)> {
    let trace = read(text).trace.unwrap().into_iter();
    trace
        .map(|job| (job.submit_s.unwrap(), job.gpus.unwrap(), job.duration_s.unwrap()))
        .collect()
}

const TWO_JOBS: [(f64, u32, f64); 2] = [(0.0, 16, 93_600.0), (172_800.0, 1, 90.0)];

#[test]
fn sacct_gives_the_jobs_that_ran_on_gpus() {
    let text = "\
$ sacct -aP
JobID|JobName|Account|Submit|Elapsed|Timelimit|AllocTRES|State
7|\"odd|physics|2028-02-28T08:00:00|1-02:00:00|2-00:00:00|cpu=8,gres/gpu:h100=16,gres/gpu=16,gres/gpumem=5G|COMPLETED
7.batch|batch|physics|2028-02-28T08:00:00|1-02:00:00||cpu=8,gres/gpu=8|COMPLETED
8|b|law|2028-02-28T09:00:00|00:10:00|01:00:00|cpu=1,mem=4G|FAILED
9|c|law|2028-02-28T09:00:00|00:00:00|01:00:00||CANCELLED by 1000
10_3|d|law|2028-03-01T08:00:00|01:30|UNLIMITED|gres/gpu:a100=1|TIMEOUT
";
    assert_eq!(jobs(text), TWO_JOBS);
    let (first, finding) = (
        read(text).trace.unwrap().remove(0),
        read(text).findings.unwrap().remove(0),
    );
    assert_eq!(
        (first.limit_s, first.tenant.as_deref()),
        (Some(172_800.0), Some("physics"))
    );
    assert!(finding.code == "jobs_left_out" && finding.message.contains("1 without GPUs and 1 that never ran"));
}

#[test]
fn tables_are_read_as_people_save_them() {
    let files = [
        "submit_s,gpus,duration_s\n172900,1,90\n100,16,93600",
        "\u{feff}Submit time;GPUs;Duration (h)\r\n28.02.2028 08:00;16;26\r\n01.03.2028 08:00;1;0,025\r\n;;\r\n",
        "job_id\tsubmission_time\tduration\tnum_gpu\n1.5\t2028-02-28 09:00:00+01:00\t93600\t16.0\nb\t2028-03-01 08:00:00Z\t90\t0.5\n",
        "submit,note,gpus,runtime\n2/28/2028 1:00 PM,\"two\nlines, \"\"quoted\"\"\",16,1 days 02:00:00\n3/1/2028 13:00,,1,90\n",
        "Submit|Start|End|AllocTRES|\n0|10|93610|gres/gpu=16|\nSubmit|Start|End|AllocTRES|\n172800|172800|172890|gres/gpu=1|\n5|None|Unknown||\n",
        "    Submit ElapsedRaw    AllocTRES \n---------- ---------- ------------ \n2028-02-28      93600  gres/gpu=16 \n2028-03-01         90   gres/gpu=1 \n",
    ];
    for file in files {
        assert_eq!(jobs(file), TWO_JOBS, "{file}");
    }
    assert_eq!(
        read("start,gpus,duration\n0,8,5").findings.unwrap()[0].code,
        "no_submit_times"
    );
}

#[test]
fn what_cannot_be_read_is_named() {
    let files = [
        ("", "no headings"),
        ("JobID|Submit|Elapsed|AllocCPUS\n1|0|5|8", "AllocTRES"),
        ("submit,gpus,duration\n", "no job ran"),
        ("submit,gpus,duration\n0,8,5\n1,many,5", "line 3, \"many\" under gpus"),
        ("submit,gpus,duration\n0,8,-5", "\"-5\""),
        ("submit;gpus;duration\n0;8;3,600", "\"3,600\""),
        ("submit,gpus,duration\n0,8,5,5", "4 cells"),
        ("submit,gpus,duration\n0,\"8,5\n1,8,5", "quotation mark"),
        (
            "submit,gpus,duration\n01/02/2026,8,5\n01/03/2026,8,5",
            "day or the month",
        ),
        ("submit;gpus;duration\n0;8;3.600", "\"3.600\""),
        ("submit,gpus,duration\n46095.3,8,5\n46096.4,8,5", "spreadsheet"),
        ("Submit|Elapsed|AllocTRES\n0|5|billing=8+", "-P"),
    ];
    for (file, words) in files {
        let error = read_jobs(file.as_bytes()).unwrap_err();
        assert!(error.message.contains(words), "{error}");
    }
}

#[test]
fn a_spreadsheets_error_is_no_comment() {
    for error in ["#DIV/0!", "#N/A", "#NAME?"] {
        let text = format!("submit_s,gpus,duration_s\n# Ready!\n{error},8,60\n5,8,60\n");
        let refusal = &read_jobs(text.as_bytes()).unwrap_err().message;
        assert!(refusal.contains("line 3") && refusal.contains(error), "{refusal}");
    }
}

#[test]
fn columns_may_be_aligned_with_spaces_that_do_not_break() {
    let text = "  Submit Elapsed GPUs\n-------- ------- ----\n      10   01:30    8\n";
    assert_eq!(jobs(&text.replace(' ', "\u{a0}")), [(0.0, 8, 90.0)]);
}
