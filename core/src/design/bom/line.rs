//! One line of the bill, as a plan shows it.

use serde::Serialize;

use crate::base::message::Message;
use crate::design::networks::NetworkKind;

keywords! {
    /// What kind of thing a line buys.
    pub enum PartKind {
        /// A server, or a whole NVL72 rack.
        Server = "server",
        /// A switch, or a modular one's chassis or line card.
        Switch = "switch",
        /// A network adapter that is not built into its server.
        Nic = "nic",
        /// An optical module.
        Transceiver = "transceiver",
        /// A fiber between two modules.
        Fiber = "fiber",
        /// A copper or optical cable with its own plugs.
        Cable = "cable",
        /// Racks, fabric managers and patch panels.
        Other = "other",
        /// A storage system, or a server's extra drives.
        Storage = "storage",
        /// A PDU or a coolant unit.
        Facility = "facility",
        /// Software or a service, from the scenario's `extras`.
        Service = "service",
    }
}

keywords! {
    /// Where a price comes from.
    pub enum PriceSource {
        /// The scenario's price list, or its own description of the part.
        Given = "given",
        /// A reseller's price at the catalog's date; indicative.
        Catalog = "catalog",
        /// The catalog's estimate, for which there is no source.
        Estimate = "estimate",
    }
}

/// One line of the bill of materials.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct BomLine {
    /// Its network; null for servers, racks and the rest of the cluster.
    pub network: Option<NetworkKind>,
    /// The pool whose servers or compute fabric it is for, where the scenario lists its pools.
    pub pool: Option<String>,
    /// What kind of thing it is.
    pub kind: PartKind,
    /// The part's id. A cable has one for each length.
    pub part: String,
    /// The part's name, for people.
    pub name: String,
    /// The same, for `render_messages`. The name in the catalog is not translated.
    pub name_translatable: Message,
    /// Whether `part` only follows its maker's scheme, with no source for that very number. `name` then says so too.
    pub part_unconfirmed: bool,
    /// A cable's or fiber's length.
    pub length_m: Option<f64>,
    /// How many to order.
    pub quantity: u64,
    /// Why so many.
    pub reason: String,
    /// The same, for `render_messages`.
    pub reason_translatable: Message,
    /// Whether these go on the shelf, not into service.
    pub spare: bool,
    /// The selling price of one, in whole minor units of `cost.currency`; null if it has none.
    pub unit_price: Option<f64>,
    /// The price of all of them.
    pub total_price: Option<f64>,
    /// Where the price comes from.
    pub price_source: Option<PriceSource>,
    /// Whether the price was typed into the scenario, in a part's description or an extra line, and so is from neither
    /// the price list nor a catalog.
    pub price_entered: bool,
    /// False for a part that `catalog.only` leaves out, or that stands in for one.
    pub offered: bool,
    /// What one draws under load; 0 for spares and passive parts.
    pub typical_w: f64,
    /// Whether that figure is an estimate.
    pub watts_estimated: bool,
    /// The vendor's own number for the part, from the price list.
    pub sku: Option<String>,
    /// The vendor's lead time, from the price list.
    pub lead_time: Option<String>,
}
