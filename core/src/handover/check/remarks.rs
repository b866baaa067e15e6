//! Findings, and the verdict that they add up to.

use super::Verdict;
use crate::base::finding::{Finding, FindingCode, Severity};
use crate::base::message::{Message, say};
use crate::base::order;

/// A paste may hold thousands of runs with the same fault.
const MOST_OF_A_KIND: u64 = 8;

/// An error fails what is being judged, a warning leaves it inconclusive, and a note lets it pass.
pub(super) struct Remarks {
    remarks: Vec<Remark>,
    /// For each code and severity, its latest remark's position and how many were made.
    kinds: Vec<(usize, u64)>,
    /// Of the item being judged.
    verdict: Verdict,
    /// Of all that came before it.
    earlier: Verdict,
}

/// A finding that is not yet written out.
pub(super) struct Remark {
    severity: Severity,
    code: FindingCode,
    message: Message,
    remedy: Message,
}

impl Remark {
    pub(super) fn warning(code: FindingCode, message: Message, remedy: Message) -> Self {
        Self {
            severity: Severity::Warning,
            code,
            message,
            remedy,
        }
    }
}

impl Remarks {
    pub(super) fn new() -> Self {
        Self {
            remarks: Vec::new(),
            kinds: Vec::new(),
            verdict: Verdict::Pass,
            earlier: Verdict::Pass,
        }
    }

    pub(super) fn error(&mut self, code: FindingCode, message: Message, remedy: Message) {
        self.add(Severity::Error, code, message, remedy);
    }

    pub(super) fn warning(&mut self, code: FindingCode, message: Message, remedy: Message) {
        self.add(Severity::Warning, code, message, remedy);
    }

    pub(super) fn note(&mut self, code: FindingCode, message: Message, remedy: Message) {
        self.add(Severity::Note, code, message, remedy);
    }

    pub(super) fn add(&mut self, severity: Severity, code: FindingCode, message: Message, remedy: Message) {
        self.push(Remark {
            severity,
            code,
            message,
            remedy,
        });
    }

    pub(super) fn push(&mut self, remark: Remark) {
        self.verdict = self.verdict.max(match remark.severity {
            Severity::Error => Verdict::Fail,
            Severity::Warning => Verdict::Inconclusive,
            Severity::Note => Verdict::Pass,
        });
        let is_alike = |other: &Remark| other.code == remark.code && other.severity == remark.severity;
        let kind = self
            .kinds
            .iter()
            .position(|&(latest, _)| is_alike(&self.remarks[latest]))
            .unwrap_or_else(|| {
                self.kinds.push((0, 0));
                self.kinds.len() - 1
            });
        let (latest, made) = &mut self.kinds[kind];
        *made += 1;
        if *made <= MOST_OF_A_KIND {
            *latest = self.remarks.len();
            self.remarks.push(remark);
        }
    }

    /// The verdict that the findings since the last call amount to.
    pub(super) fn take_verdict(&mut self) -> Verdict {
        self.earlier = self.worst();
        core::mem::replace(&mut self.verdict, Verdict::Pass)
    }

    /// The verdict that all findings amount to.
    pub(super) fn worst(&self) -> Verdict {
        self.earlier.max(self.verdict)
    }

    /// With those that were made elsewhere, errors first.
    pub(super) fn into_findings(mut self, others: Option<Finding>) -> Vec<Finding> {
        for (latest, made) in self.kinds.into_iter().filter(|&(_, made)| made > MOST_OF_A_KIND) {
            let message = &mut self.remarks[latest].message;
            *message = say::more_like_it(message.clone(), made - MOST_OF_A_KIND);
        }
        let written = |remark: Remark| Finding::new(remark.severity, remark.code, remark.message, remark.remedy);
        let mut findings: Vec<Finding> = self.remarks.into_iter().map(written).chain(others).collect();
        // Nobody should start moving cables before reading that the plan is probably the wrong one.
        order::sort_by_key(&mut findings, |finding| {
            f64::from(finding.severity as u8 + u8::from(!finding.is(FindingCode::CABLING_DIFFERS)))
        });
        findings
    }
}
