//! What NCCL's log lines and the environment show about the path that the data took.

use super::nics::Nics;
use crate::base::message::{Message, say};
use crate::handover::check::paste::{self, after, leading_integer};
use crate::speed::collective::Algorithm;

/// Each field is empty unless a line showed it.
#[derive(Default, Clone)]
pub(in crate::handover::check) struct Signs {
    pub uses_tcp: bool,
    pub uses_rdma: bool,
    /// Some GPU received from the network directly.
    pub gpudirect_on: bool,
    /// Some GPU received from the network through host memory.
    pub gpudirect_off: bool,
    pub uses_shared_memory: bool,
    pub uses_peer_to_peer: bool,
    pub nics: Nics,
    /// The communicator's size.
    pub ranks: Option<u64>,
    /// What `NCCL_ALGO` forces, if that is a ring or a tree.
    pub algorithm: Option<Algorithm>,
    /// The first `NCCL WARN` of each kind.
    pub sharp_failure: Option<Warning>,
    pub rdma_error: Option<Warning>,
    pub other_warning: Option<Warning>,
    /// More than one host wrote lines.
    pub spans_hosts: bool,
    first_host: Option<u64>,
}

#[derive(Clone)]
pub(in crate::handover::check) struct Warning {
    host: String,
    pub text: String,
}

impl Warning {
    pub fn host(&self) -> Message {
        named(&self.host)
    }
}

pub(super) fn named(host: &str) -> Message {
    if host.is_empty() {
        say::a_server()
    } else {
        say::server_named(host)
    }
}

impl Signs {
    /// Whether any line showed a path or a warning.
    pub(super) fn show_anything(&self) -> bool {
        let shows_path = self.uses_tcp || self.uses_rdma || self.uses_shared_memory || self.uses_peer_to_peer;
        let warns = self.sharp_failure.is_some() || self.rdma_error.is_some() || self.other_warning.is_some();
        shows_path || warns || self.gpudirect_off || !self.nics.is_empty()
    }

    /// Reads the text after `NCCL WARN`.
    pub(super) fn read_warning(&mut self, host: &str, text: &str) {
        let is_bad_event = text.contains("async fatal") || (text.contains("async") && text.contains("error"));
        let is_rdma_error = is_bad_event || text.contains("Got completion");
        let kind = if text.contains("SHARP") {
            &mut self.sharp_failure
        } else if is_rdma_error {
            &mut self.rdma_error
        } else {
            &mut self.other_warning
        };
        kind.get_or_insert_with(|| Warning {
            host: paste::excerpt(host),
            text: paste::excerpt(text),
        });
    }

    /// Reads the text after `NCCL INFO`.
    pub(super) fn read_info(&mut self, host: &str, info: &str) {
        let writer = paste::fingerprint(host);
        self.spans_hosts |= *self.first_host.get_or_insert(writer) != writer;
        if let Some(path) = after(info, " via ") {
            self.uses_shared_memory |= path.starts_with("SHM") || path.starts_with("direct shared memory");
            self.uses_peer_to_peer |= path.starts_with("P2P");
            if let Some(network) = path.strip_prefix("NET/") {
                self.read_network(network);
                // Sending through host memory is the default on some healthy servers; receiving is not.
                if network.contains("GDRDMA") {
                    self.gpudirect_on = true;
                } else if info.contains("[receive]") && !network.starts_with("Socket") {
                    self.gpudirect_off = true;
                }
            }
        } else if let Some(network) = after(info, "Using network ") {
            self.read_network(network);
        } else if let Some(provider) = after(info, "rovider is ") {
            self.uses_tcp |= provider.starts_with("tcp") || provider.starts_with("sockets");
            self.nics.read_provider(host, provider);
        } else if let Some(ports) = after(info, "NET/IB : Using ") {
            self.nics.read_listing(host, ports);
        } else if let Some(port) = after(info, "NET/IB").filter(|port| port.contains(" speed=")) {
            self.nics.read_speed(host, port);
        } else if info.contains("GPU Direct RDMA Disabled for HCA") {
            self.gpudirect_off = true;
        } else if let Some(value) = after(info, "NCCL_ALGO set by environment to ") {
            self.read_algorithm(value);
        } else if info.contains("Init ") {
            self.ranks = self.ranks.max(after(info, " nranks ").and_then(leading_integer));
        }
    }

    pub(super) fn read_algorithm(&mut self, value: &str) {
        let value = value.trim_start_matches(['"', '\'']);
        let name = value
            .chars()
            .take(40)
            .take_while(|c| !c.is_whitespace() && !matches!(c, '"' | '\'' | '.'));
        self.algorithm = match name.map(|c| c.to_ascii_lowercase()).collect::<String>().as_str() {
            "ring" => Some(Algorithm::Ring),
            "tree" => Some(Algorithm::Tree),
            _ => None,
        };
    }

    fn read_network(&mut self, name: &str) {
        if name.starts_with("Socket") {
            self.uses_tcp = true;
        } else {
            self.uses_rdma = true;
        }
    }
}
