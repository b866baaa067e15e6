//! The acceptance sheet: what to run on the finished cluster, and what it should give.

mod cabling;
mod counters;

use core::fmt;

use super::names::Names;
use crate::advice::evaluate::PoolDesign;
use crate::base::text;
use crate::base::units::Bytes;
use crate::handover::check::{Benchmark, LARGE, NCCL_LOGGING, Yardstick};
use crate::input::catalog::Technology;
use crate::speed::collective::Operation;

/// Beyond this, the connections of an all-to-all take much of a GPU's memory.
const MOST_RANKS_ALL_TO_ALL: u32 = 4096;

/// Beyond this, NCCL_DEBUG=INFO prints more than `check` reads.
const MOST_RANKS_LOGGED: u32 = 256;

/// A test that hangs then ends in a line that `check` fails it by.
const TIME_LIMIT_MINUTES: u32 = 30;

struct Sheet<'a> {
    yardstick: &'a Yardstick,
    names: &'a Names<'a>,
    out: &'a mut dyn fmt::Write,
    pool: usize,
    /// The largest message, a power of two of GiB.
    largest_gib: u32,
    steps: u32,
}

/// The sheet of one pool, or else of each that has GPUs.
pub(super) fn write(names: &Names, only: Option<usize>, out: &mut dyn fmt::Write) -> fmt::Result {
    let pools = &names.design.pools;
    let is_tested = |pool: &&PoolDesign| pool.pool.server.gpus > 0 && only.is_none_or(|only| only == pool.index);
    if !pools.iter().any(|pool| is_tested(&pool)) {
        return writeln!(
            out,
            "# Acceptance tests\n\nThese servers have no GPUs, so there are no collectives to test."
        );
    }
    for pool in pools.iter().filter(is_tested) {
        write_for_pool(names, pool, out)?;
    }
    Ok(())
}

fn write_for_pool(names: &Names, design: &PoolDesign, out: &mut dyn fmt::Write) -> fmt::Result {
    let yardstick = &Yardstick::new(design.pool.clone(), design.fabric.clone());
    let (pool, server) = (&yardstick.pool, &yardstick.pool.server);
    // A test holds three buffers of the message's size.
    let largest_gib = [16, 8, 4, 2]
        .into_iter()
        .find(|&gib| Bytes::GIB * f64::from(4 * gib) <= server.gpu.memory)
        .unwrap_or(1);
    let mut sheet = Sheet {
        yardstick,
        names,
        pool: design.index,
        out,
        largest_gib,
        steps: 0,
    };
    sheet.introduce()?;
    sheet.inspect()?;
    sheet.trace_cables()?;

    let per_domain = server.servers_per_domain().min(pool.servers);
    let (per_group, all) = yardstick.fabric.as_ref().map_or((per_domain, per_domain), |fabric| {
        (fabric.servers_per_group, pool.servers)
    });
    let stages = [
        (
            "One server",
            1,
            "Repeat on every server. A slow one would slow every later test.",
        ),
        (
            "One NVLink domain",
            per_domain,
            "Repeat on every rack. This tests NVLink between servers, and no NIC.",
        ),
        (
            "One leaf group",
            per_group.min(all),
            "Repeat on every group. This tests the NICs, their cables and the leaves.",
        ),
        (
            "Full size",
            all,
            "If every group passes and this does not, look at the uplinks and the routing.",
        ),
    ];
    let mut tested = 0;
    for (title, servers, advice) in stages {
        if servers > tested && servers * server.gpus > 1 {
            let is_only_group = servers == pool.servers && title == stages[2].0;
            let (title, advice) = if is_only_group {
                ("Full size", "All servers are in one leaf group.")
            } else {
                (title, advice)
            };
            sheet.test(title, servers, advice, servers > per_domain && tested <= per_domain)?;
        }
        tested = tested.max(servers);
    }
    sheet.watch()
}

impl Sheet<'_> {
    fn introduce(&mut self) -> fmt::Result {
        let (pool, server) = (&self.yardstick.pool, &self.yardstick.pool.server);
        let servers = text::counted(pool.servers, "server", "servers");
        let of_pool = self
            .names
            .design
            .cluster
            .listed_name(self.pool)
            .map(|name| format!("{}, ", escaped(name)));
        let gpus = text::counted(pool.gpus(), "GPU", "GPUs");
        writeln!(self.out, "# Acceptance tests: {}{gpus}\n", of_pool.unwrap_or_default())?;
        write!(
            self.out,
            "{servers} ({}), each with {} × {}",
            escaped(&server.name),
            server.gpus,
            escaped(&server.gpu.name)
        )?;
        match &self.yardstick.fabric {
            Some(fabric) => writeln!(
                self.out,
                " and {} × {} Gb/s on {}: {}, {}, {} at the leaves.",
                fabric.nics * fabric.planes,
                text::number(fabric.ports.host_gbps),
                pool.fabric.technology.title(),
                fabric.layout,
                text::counted(fabric.tiers.len() as u64, "tier", "tiers"),
                text::ratio(fabric.oversubscription_at(0)),
            ),
            None => writeln!(self.out, ". There is no compute fabric."),
        }?;
        writeln!(
            self.out,
            "\nBuild {} with `make MPI=1 MPI_HOME=/path/to/mpi` and put its `build` folder on the PATH. Keep the cluster otherwise idle, \
             and have its scenario at hand as `scenario.json`, which the hand-over archive holds.\n\n\
             Figures are out-of-place bus bandwidth (`busbw`) in GB/s, as fabricalc predicts it; agree on them before \
             testing. Most healthy clusters fall in the range. A run passes when no value is wrong and two of its three \
             largest sizes reach the pass mark, with no collapse at any size. Check the logs of a repeated step together, \
             and `check` also names the servers that are slower than their peers.",
            if self.yardstick.is_amd() {
                "rccl-tests"
            } else {
                "nccl-tests"
            }
        )?;
        match &self.yardstick.calibration_finding {
            Some(finding) => writeln!(self.out, "\n**{}** {}", escaped_whole(&finding.message), finding.remedy),
            None => Ok(()),
        }
    }

    fn heading(&mut self, title: &str) -> fmt::Result {
        self.steps += 1;
        writeln!(self.out, "\n## {}. {title}\n", self.steps)
    }

    fn inspect(&mut self) -> fmt::Result {
        self.heading("Wiring, on every server")?;
        let pool = &self.yardstick.pool;
        let topology = if self.yardstick.is_amd() {
            "rocm-smi --showtopo"
        } else {
            "nvidia-smi topo -m"
        };
        writeln!(self.out, "```sh\n{topology} > topo.txt")?;
        if self.yardstick.has_verbs_fabric() {
            writeln!(self.out, "ibstat >> topo.txt")?;
        }
        writeln!(self.out, "fabricalc check topo.txt --scenario scenario.json")?;
        let Some(fabric) = &self.yardstick.fabric else {
            return writeln!(self.out, "```");
        };
        let command = match pool.fabric.technology {
            Technology::Infiniband | Technology::Roce => "",
            Technology::Efa => "grep . /sys/class/infiniband/*/ports/*/state /sys/class/infiniband/*/ports/*/rate\n",
            Technology::Slingshot => "cxi_stat\n",
            Technology::Tcp => "grep . /sys/class/net/*/speed\n",
        };
        let ports = text::counted(fabric.nics * fabric.planes, "compute port", "compute ports");
        writeln!(
            self.out,
            "{command}```\n\nExpect {ports} up at {} Gb/s.",
            text::number(fabric.ports.host_gbps)
        )?;
        if pool.fabric.in_network_reduction {
            writeln!(
                self.out,
                "The figures below assume SHARP: export `NCCL_COLLNET_ENABLE=1` and load its plugin."
            )?;
        }
        Ok(())
    }

    fn test(&mut self, title: &str, servers: u32, advice: &str, by_rail: bool) -> fmt::Result {
        let server = &self.yardstick.pool.server;
        let (per_server, largest) = (server.gpus, self.largest_gib);
        let ranks = servers * per_server;
        self.heading(&format!("{title}: {}", text::counted(ranks, "GPU", "GPUs")))?;
        let mut tests = vec![
            ("all_reduce", Benchmark::packed(Operation::AllReduce, ranks)),
            ("all_gather", Benchmark::packed(Operation::AllGather, ranks)),
        ];
        if ranks <= MOST_RANKS_ALL_TO_ALL {
            tests.push(("alltoall", Benchmark::packed(Operation::AllToAll, ranks)));
        }
        // One communicator on each rail sends everything through the NICs, so that NVLink cannot hide a slow one.
        if by_rail && per_server > 1 && per_server.is_power_of_two() && server.servers_per_domain() == 1 {
            tests.push((
                "all_reduce",
                Benchmark {
                    stride: per_server,
                    groups: per_server,
                    ..Benchmark::packed(Operation::AllReduce, servers)
                },
            ));
        }

        let hosts = self.names.hostlist(self.pool, 0..servers);
        let logging = if ranks <= MOST_RANKS_LOGGED {
            NCCL_LOGGING
        } else {
            "NCCL_DEBUG=WARN"
        };
        writeln!(self.out, "{advice}\n\n```sh\nexport {logging}")?;
        writeln!(
            self.out,
            "run() {{ srun --mpi=pmix -N {servers} -w '{hosts}' --ntasks-per-node={per_server} --gpus-per-node={per_server} --time={TIME_LIMIT_MINUTES} \"$@\"; }}\n{{"
        )?;
        let sizes = [
            Bytes::MIB,
            LARGE,
            Bytes::GIB * f64::from(largest) / 4.0,
            Bytes::GIB * f64::from(largest) / 2.0,
            Bytes::GIB * f64::from(largest),
        ];
        let mut table = String::from("| Test | Size | Expected | Range | Pass mark |\n|---|--:|--:|--:|--:|\n");
        for (index, (program, benchmark)) in tests.into_iter().enumerate() {
            let Ok(expected) = sizes
                .iter()
                .map(|&size| self.yardstick.expect(&benchmark, size))
                .collect::<Result<Vec<_>, _>>()
            else {
                continue;
            };
            let split = if benchmark.stride > 1 {
                format!("env NCCL_TESTS_SPLIT_MASK={:#x} ", benchmark.stride - 1)
            } else {
                String::new()
            };
            writeln!(
                self.out,
                "  run {split}{program}_perf -b 1M -e {largest}G -f 2 -g 1 -c 1"
            )?;
            for expected in &expected[if index == 0 { 0 } else { 2 }..] {
                let busbw = |time| text::number(expected.busbw_at(time));
                table += &format!(
                    "| `{program}_perf`{} | {} | {} | {}–{} | {} |\n",
                    if benchmark.stride > 1 { ", by rail" } else { "" },
                    text::binary_size(expected.size),
                    busbw(expected.time),
                    busbw(expected.slowest),
                    busbw(expected.fastest),
                    if expected.size > LARGE {
                        busbw(expected.longest_passing)
                    } else {
                        String::new()
                    },
                );
            }
        }
        let log = format!("step{}.log", self.steps);
        write!(
            self.out,
            "}} > {log} 2>&1\nfabricalc check {log} --scenario scenario.json\n```\n\n{table}"
        )
    }

    fn watch(&mut self) -> fmt::Result {
        self.heading("Counters to watch afterwards")?;
        let gpu_errors = if self.yardstick.is_amd() {
            "`amd-smi metric --ecc`"
        } else {
            "`nvidia-smi nvlink -e` and `dmesg | grep -i xid`"
        };
        writeln!(
            self.out,
            "Record them before and after the tests, and alert on them in service. On GPUs, {gpu_errors} should show nothing new."
        )?;
        let Some(fabric) = &self.yardstick.fabric else {
            return Ok(());
        };
        writeln!(self.out)?;
        counters::write(self.yardstick.pool.fabric.technology, self.out)?;
        let ratio = (0..fabric.tiers.len())
            .map(|tier| fabric.oversubscription_at(tier))
            .fold(1.0, f64::max);
        if ratio > 1.0 {
            writeln!(
                self.out,
                "\nThis fabric is oversubscribed {}, so even congestion on its uplinks is by design.",
                text::ratio(ratio)
            )?;
        }
        Ok(())
    }
}

/// A user's text, with nothing that Markdown or HTML would act on.
fn escaped(name: &str) -> String {
    escaped_whole(&text::excerpt(name))
}

fn escaped_whole(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        if "\\`*_[]<>&|~#!$:@".contains(c) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}
