use super::*;
use crate::LinkFaultKind::Degraded;
use crate::testing::for_seeds;

const STANZAS: &str = r#"#
# Topology file: generated on Mon Mar  2 09:00:00 2026
#
Chassis 1 (guid 0x200aa0000000100)

vendid=0x2c9
devid=0xd2f0
switchguid=0x200aa0000000100(200aa0000000100)	# Line 1 Chip 1
Switch	41 "S-0200aa0000000100"		# "MF0;hall-a:MCS8500/L01/U1" enhanced port 0 lid 1 lmc 0
[1][ext 7]	"H-0200bb0000000010"[2](200bb0000000012) 		# "io#1 "north" HCA-1" lid 4 4xHDR s=4 w=2 v=4 e=4
[2][ext 8]	"H-0200bb0000000020"[1](200bb0000000021) 		# "n2 HCA-1" lid 5 4xHDR
[3][ext 9]	"H-0200bb0000000030"[1](200bb0000000031) 		# "n3 HCA-1" lid 6 1xFDR10
[4][ext 10]	"H-0200bb0000000040"[1](200bb0000000041) 		# "n4 HCA-1" lid 7 4xHDR
[5][ext 11]	"H-0200bb0000000050"[1](200bb0000000051) 		# "n5 HCA-1" lid 8 4x???
[21]	"S-0200aa0000000200"[1]		# "MF0;hall-a:MCS8500/S01/U1" lid 2 4xHDR
[41]	"H-0200aa0000000108"[1](200aa0000000108) 		# "sharp-of-line-1" lid 3 4xHDR

Switch	41 "S-0200aa0000000200"		# "MF0;hall-a:MCS8500/S01/U1" enhanced port 0 lid 2 lmc 0
[1]	"S-0200aa0000000100"[21]		# "MF0;hall-a:MCS8500/L01/U1" lid 1 4xHDR
[41]	"H-0200aa0000000208"[1](200aa0000000208) 		# "Mellanox Technologies Aggregation Node" lid 9 4xHDR

devid=0xcf09
Ca	1 "H-0200aa0000000108"		# "sharp-of-line-1"
[1](200aa0000000108) 	"S-0200aa0000000100"[41]		# lid 3 lmc 0 "MF0;hall-a:MCS8500/L01/U1" lid 1 4xHDR

devid=0x101b
Ca	2 "H-0200bb0000000010"		# "io#1 "north" HCA-1"
[2](200bb0000000012) 	"S-0200aa0000000100"[1][ext 7]		# lid 4 lmc 0 "MF0;hall-a:MCS8500/L01/U1" lid 1 4xHDR
"#;

fn counts(check: &Check) -> Vec<[u32; 3]> {
    let counts = |fabric: &crate::CheckedFabric| [fabric.switches, fabric.host_links, fabric.switch_links];
    check.fabrics.iter().map(counts).collect()
}

#[test]
fn a_directors_chips_count_and_its_sharp_engines_do_not() {
    let check = read(STANZAS);
    assert_eq!(
        (counts(&check), faults(&check)),
        (vec![[2, 5, 1]], vec![(Degraded, "n3", "HCA-1")])
    );
    assert!(said(&check).contains("runs at 10 Gb/s, not 200"), "{}", said(&check));
}

#[test]
fn a_lanes_speed_is_multiplied_and_a_hint_is_believed() {
    let text = "Switch 0x0200aa0000000100 Quantum Mellanox Technologies:
       1    1[  ] ==( 2X        53.125 Gbps Active/  LinkUp) (HOQ:16 VL_Stall:7)==>   4    1[  ] \"n1 mlx5_0\" ( Could be 4X )
       1    2[  ] ==( 4X 2.5 Gbps   Down/Disabled)==>             [  ] \"\" ( )";
    let check = read(text);
    assert_eq!((check.verdict, counts(&check)), (Verdict::Fail, vec![[1, 1, 0]]));
    assert!(
        said(&check).contains("to 0x0200aa0000000100 port 1 runs at 100 Gb/s"),
        "{}",
        said(&check)
    );
}

#[test]
fn every_form_survives_what_pasting_does() {
    let design = dgx(15, json!({}));
    let nodes = nodes(&cables(&design), Naming::Factory, Naming::Planned);
    let prefixed = |text: &str, prefix: &str| text.lines().map(|line| format!("{prefix}{line}\n")).collect::<String>();
    let plan = crate::plan(&design).unwrap().networks.compute;
    let managers = 2;
    let expected = [
        plan.switches as u32,
        plan.host_links as u32 + managers,
        plan.tiers[0].uplinks as u32,
    ];
    for tool in TOOLS {
        let text = print(&nodes, tool);
        for pasted in [
            format!("root@ufm:~# ibtool\n```\n{}```", text.replace('\n', "\r\n")),
            text.replace('\t', " ").replace("    ", " ").replace("  ", " "),
            prefixed(&text, "[09:00:01] ufm01: "),
            prefixed(&text, "> ").replace('"', "”"),
            text.repeat(2),
        ] {
            let check = judge(&pasted, &design);
            assert_sound(&check);
            assert_eq!(counts(&check), [expected], "{tool:?}");
        }
    }
}

#[test]
fn the_subnets_of_one_paste_may_repeat_lids_and_names() {
    let design = dgx(12, json!({"layout": "rail-only"}));
    let all = cables(&design);
    let rail = |rail: usize| {
        let cables: Vec<Cable> = all
            .iter()
            .filter(|cable| cable.plugs[0].port == format!("ib{rail}"))
            .cloned()
            .collect();
        print(&nodes(&cables, Naming::Factory, Naming::Planned), Tool::Sections)
    };
    let check = judge(&(0..8).map(rail).collect::<String>(), &design);
    assert_sound(&check);
    assert_eq!(counts(&check), [[8, 96, 0]]);
}

#[test]
fn a_dump_and_a_run_are_judged_together() {
    let design = dgx(4, json!({}));
    let (mut cables, log) = (cables(&design), super::super::log(32, 360.0));
    let check = judge(&(dump(&cables) + &log), &design);
    assert_eq!(
        (check.verdict, check.coverage),
        (Verdict::Pass, crate::Coverage::Cluster)
    );
    cables.pop();
    let check = judge(&(dump(&cables) + &log), &design);
    assert_eq!((check.verdict, check.runs[0].verdict), (Verdict::Fail, Verdict::Pass));
}

#[test]
fn damaged_text_never_panics() {
    let design = dgx(9, json!({}));
    let nodes = nodes(&cables(&design), Naming::Planned, Naming::Own);
    let mut texts = TOOLS.map(|tool| print(&nodes, tool)[..6000].to_string()).to_vec();
    texts.extend([STANZAS, lldp::SAMPLES].map(String::from));
    for_seeds(150, |rng| {
        let mut bytes = crate::testing::pick(rng, &texts).into_bytes();
        for _ in 0..rng.usize(1..40) {
            let (from, to) = (rng.usize(..bytes.len()), rng.usize(..bytes.len()));
            let piece = bytes[from..bytes.len().min(from + rng.usize(1..30))].to_vec();
            bytes.splice(to..bytes.len().min(to + rng.usize(..30)), piece);
        }
        let check = crate::check(&bytes, rng.bool().then_some(&design)).unwrap();
        assert!(check.verdict == Verdict::Pass || !check.findings.is_empty());
    });
}
