use super::*;
use crate::Verdict;
use crate::testing::{for_seeds, pick};

const SPLINTERS: [&str; 20] = [
    "\n",
    " ",
    "0",
    "-1",
    "1e308",
    "nan",
    "inf",
    "18446744073709551615",
    "N/A",
    "é",
    "\u{1b}[",
    "\"",
    "{",
    "}",
    ":",
    " NCCL INFO ",
    "GPU71 ",
    " X ",
    "NV99",
    "\nn1: ",
];

fn mangled(text: &str, rng: &mut fastrand::Rng) -> String {
    let mut words: Vec<&str> = text
        .split_inclusive([' ', '\t', '\n', ','])
        .filter(|word| *word != " ")
        .collect();
    for _ in 0..rng.usize(1..12) {
        let at = rng.usize(..words.len());
        match rng.u8(..4) {
            0 => words.insert(at, pick(rng, &SPLINTERS)),
            1 => words[at] = pick(rng, &SPLINTERS),
            2 => words[at] = pick(rng, &words),
            _ => words.truncate(at + 1),
        }
    }
    words.concat()
}

#[test]
fn mangled_input_gives_a_finite_and_explained_verdict() {
    let json = r#"{"nccl_version":1, "config":{"ngpus":8, "devices":[{"rank":0, "hostname":"a"}]}, "results":[{"size":1073741824, "out_of_place":{"time":5000.0, "alg_bw":214.75, "bus_bw":375.81, "nwrong":0}}]}"#;
    let samples = [
        log_with(16, 450.0, &["Using network IB"]),
        rows(32, 350.0),
        matrix(8, 8, hgx),
        json.into(),
    ];
    let scenario = dgx(4);
    for_seeds(400, |rng| {
        let text = mangled(&pick(rng, &samples), rng);
        let check = crate::check(text.as_bytes(), rng.bool().then_some(&scenario)).unwrap();
        let printed = format!(
            "{:?}",
            check
                .runs
                .iter()
                .map(|run| (run.share_of_expected, &run.sizes))
                .collect::<Vec<_>>()
        );
        assert!(!printed.contains("NaN") && !printed.contains("inf"), "{printed}");
        assert!(check.verdict == Verdict::Pass || !check.findings.is_empty(), "{text}");
    });
}

#[test]
fn any_all_reduce_table_is_read_back_and_its_ranks_are_never_misread() {
    for_seeds(200, |rng| {
        let (ranks, busbw) = (rng.u64(2..600), f64::from(rng.u32(100..90_000)) / 100.0);
        let check = read(&rows(ranks, busbw));
        assert_eq!(
            (codes(&check), check.runs[0].peak_busbw_gbyte_s),
            (vec!["no_scenario"], Some(busbw))
        );
        assert!(check.runs[0].ranks.is_none_or(|read| u64::from(read) == ranks));
    });
}

#[test]
fn a_slower_run_never_gets_a_better_verdict() {
    for servers in [1, 2, 4, 16] {
        let verdicts =
            (1..=19).map(|step| judge(&rows(servers * 8, f64::from(step) * 20.0), &dgx(servers as u32)).verdict);
        assert!(verdicts.rev().is_sorted(), "{servers} servers");
    }
}

#[test]
fn findings_do_not_grow_with_the_runs() {
    let check = judge(&row(16, GIB, 20.0).repeat(500), &dgx(2));
    assert_eq!((check.runs.len(), check.findings.len()), (500, 8));
    assert!(check.findings[7].message.ends_with("There are 492 more like it."));
}
