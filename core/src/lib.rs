//! What network a GPU cluster needs, and what it will deliver, cost and draw.
//!
//! One [`Scenario`] goes in, and [`plan`] gives the full answer.
//!
//! ```
//! let scenario = fabricalc::Scenario::from_json(r#"{"gpus": 512, "server": "dgx-h100"}"#)?;
//! let plan = fabricalc::plan(&scenario)?;
//! assert_eq!(plan.networks.compute.switches, 24);
//! # Ok::<(), fabricalc::InputError>(())
//! ```

#![forbid(unsafe_code)]
#![warn(missing_docs, unnameable_types)]

// The layers, in order: none imports from a later one. `tests/layers.rs` holds them to it.
#[macro_use]
mod base;

mod input;

mod design;

mod speed;

mod advice;

mod handover;

#[cfg(any(test, feature = "fit"))]
#[doc(hidden)]
pub mod fit;
#[cfg(test)]
mod testing;

pub use base::error::{ErrorCode, ErrorDetails, InputError};
pub use base::finding::{Finding, Severity};
pub use base::message::{Argument, ArgumentKind, Language, Message, english_messages, render_messages};
pub use base::working::{Working, WorkingStep};

pub use input::catalog::{
    CableSpec, Catalog, CatalogSpec, Connector, Cooling, EquipmentSpec, Evidence, FiberType, GpuSpec, Maker, Medium,
    ModelSpec, NicPlacement, NicSpec, ScaleUp, ServerSpec, Source, SwitchSpec, Technology, TransceiverSpec, catalog,
};
pub use input::jobs::read_jobs;
pub use input::link::{read_link, share_link};
pub use input::model::read_model;
pub use input::prices::{DecimalSeparator, PriceOptions, read_price_rows, read_prices};
pub use input::read::{Choice, Input, Ratio, Size, Value, to_json};
pub use input::scenario::{
    AddressingSpec, BorderSpec, Cabling, Calibration, CountedPer, ExchangeRates, ExtraSpec, FabricManager, FabricSpec,
    Fill, FinanceSpec, FrontendSpec, GrowthSpec, InferenceSpec, JobClassSpec, JobMix, JobPlacement, JobsSpec, Layout,
    ManagementSpec, MeasuredHardware, ParallelismSpec, PoolSpec, Precision, PriceItem, PriceList, QuoteSpec,
    RailsJoinAt, Recompute, ReliabilitySpec, Routing, RowReport, Scenario, Scheduler, Scope, ServiceNodesSpec,
    ServingParallelismSpec, Sharding, SiteSpec, Software, StorageNetwork, StorageSpec, TenantSpec, TracedJob,
    TrainingSpec, Tunable, WorkersSpec,
};

pub use design::bom::{BomLine, PartKind, PriceSource};
pub use design::cost::{ByNetwork, Cost, CostByKind};
pub use design::networks::{NetworkKind, Networks, SideNetwork, StorageLoad, StorageSystem};
pub use design::ownership::{Ownership, Rental};
pub use design::power::Power;
pub use design::racks::{DeviceRole, RackItem, RackKind, Racks};
pub use design::reliability::{FailedPart, FailureDomain, InterruptionCause, Reliability};
pub use design::sizing::{ComputeNetwork, SwitchTier, TierRole};

pub use speed::collective::{Algorithm, Bottleneck, Collective, Operation, Placement};
pub use speed::serving::{Inference, InferenceLimit, ServingLimit, ServingParallelism, ServingPoint, Workers};
pub use speed::training::{
    BandwidthNeed, BandwidthPoint, Memory, Parallelism, StepBreakdown, Traffic, TrafficKind, Training,
};

pub use advice::collective::{CollectiveOptions, collective};
pub use advice::compare::{ComparedDesign, Comparison, Totals, compare};
pub use advice::evaluate::Figures;
pub use advice::explain::{Explanation, explain};
pub use advice::growth::{Growth, GrowthStage};
pub use advice::plan::{Plan, PoolPlan, plan};
pub use advice::quote::{Quote, QuoteLine, QuoteSection};
pub use advice::review::{Alternative, AlternativeKind, EcmpCost, Headroom, Lossless, LosslessSetting};
pub use advice::search::{
    Column, Goal, Limit, Objective, Purpose, RankedDesign, Recommendation, Recommender, Saving, SearchKey, Sweep,
    Sweeper, recommend, sweep, with_values,
};
pub use advice::simulate::{ScheduledJob, Simulation, SizeResult, TenantResult, TimeSlice, UplinkLoad, simulate};
pub use advice::size::{Need, Relaxation, SizeLimit, SizeObjective, SizeOption, Sizing, size_cluster};

pub use handover::check::{
    Cause, Check, CheckedFabric, CheckedMatrix, CheckedPort, CheckedPortList, CheckedRun, CheckedSize, CheckedTransfer,
    Coverage, LinkFault, LinkFaultKind, LinkListing, Verdict, check, check_with,
};
pub use handover::diagram::{DiagramKind, DiagramOptions, diagram};
pub use handover::export::{ExportFormat, ExportOptions, SlurmPlugin, SwitchOs, archive, export, export_to};
