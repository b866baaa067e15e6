//! The `site`, `spares` and `prices` keys, validated.

use std::sync::Arc;

use super::{Market, NO_CURRENCY, Pool, PriceItem, Scenario, Server};
use crate::base::error::Result;
use crate::base::money::{Money, decimals_of};
use crate::base::units::Watts;
use crate::input::catalog::{Cooling, EquipmentSpec, Part};
use crate::input::read::{Choice, within};

/// Room air carries off about this much from one rack. Four DGX H100s, at 40.8 kW, are NVIDIA's air-cooled design.
const AIR_COOLING_KW: f64 = 45.0;
/// What a rack-scale system's default limit leaves for its management switches.
const RACK_HEADROOM_KW: f64 = 1.0;
/// What a water-cooled door carries off; an estimate.
const REAR_DOOR_LIMIT: Watts = Watts(80e3);
const ENERGY_USD_PER_KWH: f64 = 0.1;

settings! {
    /// Racks, energy and years of ownership.
    pub struct SiteSpec {
        /// The most that a rack may draw. Default: `air_cooling_kw`, or what one server or NVL72 rack needs.
        rack_kw: f64,
        /// The height of a rack. Default 48.
        rack_units: u32,
        /// Servers in a rack. Default: as many as its power and height allow.
        servers_per_rack: u32,
        /// Racks in a row. Default 16, or more where that keeps the hall square.
        racks_per_row: u32,
        /// The width of a rack. Default 0.6.
        rack_width_m: f64,
        /// From one row to the next: a rack's depth and an aisle. Default 2.4.
        row_pitch_m: f64,
        /// What each cable needs beyond its route. Default 0.5.
        cable_slack_m: f64,
        /// The depth of a rack, half of which a cable to another rack crosses at each end. Default 1.2.
        rack_depth_m: f64,
        /// The loop left at each end of a cable that goes farther than the next rack. Default 0.5.
        service_loop_m: f64,
        /// Whether long parallel fibers run in trunks between patch panels, where the optics allow. Default false.
        trunks: bool,
        /// What the connection at one patch panel loses. Default 0.35, for low-loss MPO.
        panel_loss_db: f64,
        /// Whether to buy few different cables, in lengths of 3, 10, 30, 50 and 100 m, and not the cheapest. Default false.
        fewest_parts: bool,
        /// The racks' PDU, under `"scope": "cluster"`. Default `generic-pdu-34kw`.
        pdu: Choice<EquipmentSpec>,
        /// Power feeds to each rack, of which one may fail. Default 2, or what its servers need.
        feeds: u32,
        /// The coolant distribution unit, under `"scope": "cluster"`. Default: the cheapest for the load.
        cdu: Choice<EquipmentSpec>,
        /// The cooling that the site has. Default: whatever the racks need.
        cooling: Cooling,
        /// The most that air cools in one rack. Default 45.
        air_cooling_kw: f64,
        /// Facility power over equipment power. Default 1.3.
        pue: f64,
        /// The price of energy, in the plan's currency. Default 0.10 US dollars.
        energy_price_per_kwh: f64,
        /// Each year's support, as a share of the capital cost. Default 0.05.
        support_share: f64,
        /// Years of ownership. Default 5.
        years: f64,
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Site {
    /// What the user said that any rack may draw.
    rack_limit: Option<Watts>,
    pub(crate) rack_units: u32,
    pub(crate) servers_per_rack: Option<u32>,
    pub(crate) racks_per_row: Option<u32>,
    pub(crate) rack_width_m: f64,
    pub(crate) row_pitch_m: f64,
    pub(crate) cable_slack_m: f64,
    pub(crate) rack_depth_m: f64,
    pub(crate) service_loop_m: f64,
    /// What each patch panel loses, where fibers run in trunks.
    pub(crate) panel_loss_db: Option<f64>,
    pub(crate) fewest_parts: bool,
    pub(crate) cooling: Option<Cooling>,
    pub(crate) air_limit: Watts,
    pub(crate) pue: f64,
    pub(crate) energy_price_per_kwh: Option<f64>,
    pub(crate) support_share: f64,
    pub(crate) years: f64,
    pub(crate) spares: f64,
    pub(crate) market: Arc<Market>,
    pub(crate) currency_decimals: u32,
    pub(crate) hides_prices: bool,
    /// What a US dollar costs in the plan's currency, if that is known.
    pub(crate) usd_rate: Option<f64>,
}

impl Site {
    pub(super) fn resolve(scenario: &Scenario, market: Arc<Market>) -> Result<Self> {
        let spares = within("spares", scenario.spares, 0.0, 1.0)?.unwrap_or(0.02);
        Self::new(&scenario.site.clone().unwrap_or_default(), market, spares).map_err(|e| e.under("site"))
    }

    fn new(spec: &SiteSpec, market: Arc<Market>, spares: f64) -> Result<Self> {
        let rack_units = within("rack_units", spec.rack_units, 8.0, 100.0)?.unwrap_or(48);
        let air_kw = within("air_cooling_kw", spec.air_cooling_kw, 1.0, 2000.0)?.unwrap_or(AIR_COOLING_KW);
        let rack_kw = within("rack_kw", spec.rack_kw, 1.0, 2000.0)?;
        let panel_loss_db = within("panel_loss_db", spec.panel_loss_db, 0.0, 5.0)?.unwrap_or(0.35);
        let (usd_rate, currency) = (market.prices.rate_from("USD"), market.prices.currency());
        Ok(Self {
            rack_limit: rack_kw.map(|kw| Watts(kw * 1e3)),
            air_limit: Watts(air_kw * 1e3),
            servers_per_rack: within("servers_per_rack", spec.servers_per_rack, 1.0, 100.0)?,
            racks_per_row: within("racks_per_row", spec.racks_per_row, 1.0, 1e4)?,
            rack_width_m: within("rack_width_m", spec.rack_width_m, 0.3, 3.0)?.unwrap_or(0.6),
            row_pitch_m: within("row_pitch_m", spec.row_pitch_m, 1.0, 20.0)?.unwrap_or(2.4),
            cable_slack_m: within("cable_slack_m", spec.cable_slack_m, 0.0, 100.0)?.unwrap_or(0.5),
            rack_depth_m: within("rack_depth_m", spec.rack_depth_m, 0.0, 5.0)?.unwrap_or(1.2),
            service_loop_m: within("service_loop_m", spec.service_loop_m, 0.0, 20.0)?.unwrap_or(0.5),
            panel_loss_db: (spec.trunks == Some(true)).then_some(panel_loss_db),
            fewest_parts: spec.fewest_parts.unwrap_or(false),
            cooling: spec.cooling,
            pue: within("pue", spec.pue, 1.0, 4.0)?.unwrap_or(1.3),
            energy_price_per_kwh: within("energy_price_per_kwh", spec.energy_price_per_kwh, 0.0, 1e6)?
                .or(usd_rate.map(|rate| rate * ENERGY_USD_PER_KWH)),
            support_share: within("support_share", spec.support_share, 0.0, 1.0)?.unwrap_or(0.05),
            years: within("years", spec.years, 0.1, 50.0)?.unwrap_or(5.0),
            currency_decimals: decimals_of(&currency),
            hides_prices: currency == NO_CURRENCY,
            rack_units,
            spares,
            market,
            usd_rate,
        })
    }

    /// Servers that must stand in one rack: the trays of a scale-up domain, and otherwise 1.
    pub(crate) fn inseparable(&self, server: &Server) -> u32 {
        let domain = server.servers_per_domain();
        match server.servers_per_order {
            1 if domain * server.part.rack_units < self.rack_units => domain,
            per_order => per_order,
        }
    }

    /// The most that a rack of these servers may draw.
    pub(crate) fn rack_limit(&self, server: &Server) -> Watts {
        let least_kw = server.part.max.in_kw() * f64::from(self.inseparable(server)) + RACK_HEADROOM_KW;
        self.rack_limit
            .unwrap_or(self.air_limit.max(Watts(libm::ceil(least_kw) * 1e3)))
    }

    /// The same for a rack of switches, which air cools.
    pub(crate) fn network_rack_limit(&self) -> Watts {
        self.rack_limit
            .map_or(self.air_limit, |limit| limit.min(self.air_limit))
    }

    /// The least cooling that carries off what a rack draws.
    pub(crate) fn cooling_for(&self, rack: Watts) -> Cooling {
        match rack {
            _ if rack <= self.air_limit => Cooling::Air,
            _ if rack <= REAR_DOOR_LIMIT => Cooling::RearDoor,
            _ => Cooling::Liquid,
        }
    }

    /// The price list's row for a part, under its id or else an alias.
    pub(crate) fn listed(&self, id: &str, aliases: &[String]) -> Option<&PriceItem> {
        let market = &self.market;
        let by_alias = || aliases.iter().find_map(|alias| market.row_of(alias));
        market.prices.items.get(market.row_of(id).or_else(by_alias)?)
    }

    pub(crate) fn currency(&self) -> String {
        self.market.prices.currency()
    }

    /// The price of one order of a part. A row without a price leaves it unpriced.
    pub(crate) fn price_of(&self, part: &Part) -> Option<Money> {
        match self.listed(&part.id, &part.aliases) {
            Some(item) => item.unit_price.map(Money::new),
            None => Some(Money::new(part.price_usd? * f64::from(part.per_order) * self.usd_rate?)),
        }
    }

    /// An amount in the plan's currency, rounded to its minor unit.
    pub(crate) fn payable(&self, amount: f64) -> Money {
        Money::to_decimals(amount, self.currency_decimals)
    }

    /// Writes the choices made here into a scenario.
    pub(crate) fn record_choices(&self, pools: &[Pool], scenario: &mut Scenario) {
        scenario.spares = Some(self.spares);
        let spec = scenario.site.get_or_insert_default();
        // One limit for all racks would change the pools whose own is another.
        let limit = same_for_all(pools.iter().map(|pool| self.rack_limit(&pool.server).in_kw()));
        spec.rack_kw = spec.rack_kw.or(limit.filter(|kw| *kw <= 2000.0));
        spec.rack_units = Some(self.rack_units);
        spec.rack_width_m = Some(self.rack_width_m);
        spec.row_pitch_m = Some(self.row_pitch_m);
        spec.cable_slack_m = Some(self.cable_slack_m);
        spec.rack_depth_m = Some(self.rack_depth_m);
        spec.service_loop_m = Some(self.service_loop_m);
        spec.air_cooling_kw.get_or_insert(AIR_COOLING_KW);
        spec.pue = Some(self.pue);
        spec.energy_price_per_kwh = spec
            .energy_price_per_kwh
            .or(self.energy_price_per_kwh.filter(|kwh| *kwh <= 1e6));
        spec.support_share = Some(self.support_share);
        spec.years = Some(self.years);
    }
}

/// The one value that all have, if they agree.
pub(crate) fn same_for_all<T: PartialEq>(mut values: impl Iterator<Item = T>) -> Option<T> {
    let first = values.next()?;
    values.all(|value| value == first).then_some(first)
}
