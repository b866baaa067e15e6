//! What workers deliver to a number of requests that are each followed at once by another.

use super::Service;
use super::constants::CHUNK_TOKENS;
use super::links::Link;
use super::results::ServingLimit;
use super::worker::Worker;
use crate::base::units::Seconds;
use crate::input::scenario::ServiceLevel;

/// What one replica delivers.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Performance {
    pub(crate) tokens_per_s: f64,
    pub(crate) token: Seconds,
    pub(crate) first_token: Seconds,
    /// The requests that are generating, and not waiting.
    pub(super) generating: f64,
}

/// A worker's job.
#[derive(Debug, Clone, Copy)]
pub(super) enum Role {
    /// Prompts and answers, in the same batches.
    Both,
    /// Prompts, whose caches it sends over this link.
    Prefill(Link),
    /// Answers, to the caches that it receives.
    Decode(Link),
}

/// So many like workers.
#[derive(Debug, Clone, Copy)]
pub(super) struct Crew {
    pub(super) workers: u32,
    pub(super) worker: Worker,
    role: Role,
    /// One prompt's part of a step that is full of prompts.
    prompt: Seconds,
    /// Sending or receiving one prompt's cache.
    pub(super) transfer: Seconds,
}

impl Crew {
    pub(super) fn new(service: &Service, worker: Worker, role: Role, workers: u32) -> Self {
        let tokens = f64::from(service.settings.input_tokens);
        let chunk = tokens.max(CHUNK_TOKENS);
        let transfer = match role {
            Role::Both => Seconds(0.0),
            Role::Prefill(link) | Role::Decode(link) => link.streaming(worker.split.cache(service, tokens)),
        };
        Self {
            workers,
            worker,
            role,
            prompt: worker.step(0.0, chunk) * (tokens / chunk),
            transfer: transfer / service.speed_factor(),
        }
    }

    fn batches(&self) -> f64 {
        f64::from(self.workers) * self.worker.split.batches()
    }

    pub(super) fn most_requests(&self) -> f64 {
        f64::from(self.workers) * self.worker.most_requests()
    }

    /// The fullest batch, when `requests` are dealt among them.
    pub(super) fn batch(&self, requests: f64) -> f64 {
        (requests / self.batches()).max(1.0)
    }

    /// The most requests a second that can pass through, apart from generating.
    fn requests_per_s(&self) -> f64 {
        let busy = match self.role {
            Role::Decode(_) => self.transfer,
            Role::Both | Role::Prefill(_) => self.transfer.max(self.prompt),
        };
        self.batches() / busy.0
    }

    /// The wait for a first token where nothing queues for memory, and how many prompts are read in it.
    fn first_token(&self, service: &Service, requests: f64) -> (Seconds, f64) {
        let (constants, batch) = (&service.constants, self.batch(requests));
        let prompts = (libm::pow(batch, constants.bunching) + constants.burst_share * (batch - 1.0)).min(batch);
        let (generating, overhead_ms) = match self.role {
            Role::Both => (batch, constants.admission_ms),
            Role::Prefill(_) | Role::Decode(_) => (0.0, constants.admission_ms + constants.handover_ms),
        };
        let own = self.worker.step(generating, service.settings.input_tokens.into());
        let overhead = Seconds(overhead_ms / 1e3 / service.speed_factor());
        (overhead + own + self.prompt * (prompts - 1.0) + self.transfer, prompts)
    }

    /// The mean time between a request's tokens, if `prompts` are read while it generates.
    fn token(&self, service: &Service, requests: f64, prompts: f64) -> Seconds {
        let (settings, batch) = (&service.settings, self.batch(requests));
        let plain = self.worker.step(batch, 0.0);
        let tokens_per_prompt = f64::from(settings.input_tokens) / f64::from(settings.output_tokens);
        if prompts * tokens_per_prompt <= 0.0 {
            return plain;
        }
        // Few prompts interrupt a step each; many share every step.
        let chunk = (batch * tokens_per_prompt).max(CHUNK_TOKENS.min(settings.input_tokens.into()));
        let interrupted = prompts * tokens_per_prompt / chunk;
        plain * (1.0 - interrupted) + self.worker.step(batch, chunk) * interrupted
    }

    /// The times to the first token and between tokens, of those that this crew has a part in.
    pub(super) fn times(&self, service: &Service, requests: f64) -> (Seconds, Seconds) {
        match self.role {
            Role::Both => {
                // Each other request of the batch brings one prompt: before the first token, or after it.
                let (first_token, prompts) = self.first_token(service, requests);
                (
                    first_token,
                    self.token(service, requests, self.batch(requests) - prompts),
                )
            }
            Role::Prefill(_) => (self.first_token(service, requests).0, Seconds(0.0)),
            Role::Decode(_) => (Seconds(0.0), self.token(service, requests, 0.0)),
        }
    }

    /// What stops this crew from serving so many users, if anything does.
    fn shortfall(&self, service: &Service, level: &ServiceLevel, users: f64) -> Option<ServingLimit> {
        if !matches!(self.role, Role::Prefill(_)) && users > self.most_requests() {
            return Some(ServingLimit::Memory);
        }
        let arrivals = users * level.tokens_per_s / f64::from(service.settings.output_tokens);
        if !matches!(self.role, Role::Both) && arrivals > self.requests_per_s() {
            let is_network = matches!(self.role, Role::Decode(_)) || self.transfer > self.prompt;
            return Some(if is_network {
                ServingLimit::CacheTransfer
            } else {
                ServingLimit::Prefill
            });
        }
        let (first_token, token) = self.times(service, users);
        if token.0 * level.tokens_per_s > 1.0 {
            return Some(ServingLimit::TokenSpeed);
        }
        level
            .first_token
            .filter(|limit| first_token > *limit)
            .map(|_| ServingLimit::FirstToken)
    }

    /// The most users that it serves, or `None` if that is fewer than `least`.
    pub(super) fn most_users(&self, service: &Service, level: &ServiceLevel, least: u32) -> Option<u32> {
        largest(least.max(1), &|users| {
            self.shortfall(service, level, users.into()).is_none()
        })
    }

    /// The most users that it serves, a whole number on each worker, and what stops it from serving more.
    pub(super) fn capacity(&self, service: &Service, level: &ServiceLevel) -> (u32, ServingLimit) {
        let one = Self { workers: 1, ..*self };
        let each = one.most_users(service, level, 1).unwrap_or(0);
        let limit = one.shortfall(service, level, f64::from(each) + 1.0);
        (each.saturating_mul(self.workers), limit.unwrap_or(ServingLimit::Memory))
    }

    /// Prompts and answers together. Requests beyond what the memory holds wait for a place.
    pub(super) fn serve(&self, service: &Service, requests: f64) -> Performance {
        let (running, answer) = (
            requests.min(self.most_requests()),
            f64::from(service.settings.output_tokens),
        );
        let (first_token, token) = self.times(service, running);
        let requests_per_s = running / (first_token + token * answer).0;
        Performance {
            tokens_per_s: requests_per_s * answer,
            token,
            first_token: first_token + Seconds((requests - running) / requests_per_s),
            generating: running,
        }
    }

    /// This crew's prompts, and `decode`'s answers. By Little's law, whatever is not generating waits for a first token.
    pub(super) fn serve_with(&self, decode: &Self, service: &Service, requests: f64) -> Performance {
        let answer = f64::from(service.settings.output_tokens);
        let least_wait = self.times(service, requests).0;
        let most_per_s = self.requests_per_s().min(decode.requests_per_s());
        let token_at = |generating| decode.times(service, generating).1;
        let sustains = |generating: f64| {
            let answering = token_at(generating) * answer;
            generating <= answering.0 * most_per_s.min(requests / (least_wait + answering).0)
        };
        let (mut generating, mut too_many) = (0.0, requests.min(decode.most_requests()));
        for _ in 0..50 {
            let middle = (generating + too_many) / 2.0;
            if sustains(middle) {
                generating = middle;
            } else {
                too_many = middle;
            }
        }
        let token = token_at(generating);
        let requests_per_s = generating / (token.0 * answer);
        let queueing = (Seconds((requests - generating) / requests_per_s) - least_wait).max(Seconds(0.0));
        // Where the service level leaves room, answers are paced so that prompts need not queue.
        let slack = service
            .settings
            .level
            .map_or(0.0, |level| (1.0 / level.tokens_per_s - token.0).max(0.0));
        let paced = queueing.min(Seconds(slack * answer));
        Performance {
            tokens_per_s: requests_per_s * answer,
            token: token + paced / answer,
            first_token: least_wait + (queueing - paced),
            generating,
        }
    }
}

/// The largest count from `least` up that `holds`, which once false stays false.
pub(crate) fn largest(least: u32, holds: &dyn Fn(u32) -> bool) -> Option<u32> {
    if !holds(least) {
        return None;
    }
    let (mut good, mut bad) = (least, least.saturating_mul(2).max(1));
    while good < bad && holds(bad) {
        (good, bad) = (bad, bad.saturating_mul(2));
    }
    while bad - good > 1 {
        let middle = good + (bad - good) / 2;
        if holds(middle) {
            good = middle;
        } else {
            bad = middle;
        }
    }
    Some(good)
}
