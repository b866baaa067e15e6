//! Which of the parts that mate to buy.

use super::{Form, Harness, Selection};
use crate::base::units::Watts;
use crate::input::catalog::{Basis, CableSpec, Listing, Sold};
use crate::input::scenario::Cluster;

/// What a part costs for comparison, and what counts against it before cost does.
#[derive(Clone, Copy)]
pub(super) struct Offer {
    withheld: bool,
    /// And not on the price list: a vendor who prices a part still has it.
    discontinued: bool,
    /// Whether the price list prices it.
    listed: bool,
    /// In the plan's currency.
    price: Option<f64>,
    price_usd: Option<f64>,
}

/// The best harness so far for links of one length.
pub(super) struct Search<'a> {
    cluster: &'a Cluster,
    length_m: f64,
    pub(super) selection: Selection,
    rank: (bool, u8, bool, f64),
    /// The cables so far that reach, at the price list's price.
    listed: Vec<&'a CableSpec>,
}

impl Offer {
    pub(super) const NOTHING: Self = Self {
        withheld: false,
        discontinued: false,
        listed: false,
        price: Some(0.0),
        price_usd: Some(0.0),
    };

    /// With one link's share of a part that so many `links` share.
    #[inline(always)]
    pub(super) fn with(&self, part: Self, links: u32) -> Self {
        let plus = |sum: Option<f64>, price: Option<f64>| Some(sum? + price? / f64::from(links));
        Self {
            withheld: self.withheld || part.withheld,
            discontinued: self.discontinued || part.discontinued,
            listed: false,
            price: plus(self.price, part.price),
            price_usd: plus(self.price_usd, part.price_usd),
        }
    }

    /// A part whose price is on application is compared at its built-in one.
    pub(super) fn new(cluster: &Cluster, listing: &Listing, listed: Option<f64>, price_usd: Option<f64>) -> Self {
        let price = listed.or(price_usd.zip(cluster.site.usd_rate).map(|(usd, rate)| usd * rate));
        Self {
            withheld: !cluster.parts.offers(listing.id),
            discontinued: listing.discontinued && listed.is_none(),
            listed: listed.is_some(),
            price,
            price_usd,
        }
    }

    /// A firm price is never undercut by a like part's placeholder.
    pub(super) fn is_firm(&self) -> bool {
        self.listed && !self.withheld
    }

    pub(super) fn is_placeholder(&self, part: &dyn Sold) -> bool {
        !self.listed && part.listing().basis("price_usd") != Basis::Given
    }
}

impl<'a> Search<'a> {
    pub(super) fn new(cluster: &'a Cluster, length_m: f64) -> Self {
        let selection = Selection {
            harness: None,
            lengths_m: (0.0, f64::INFINITY),
            stocked_m: 0.0,
            watts: [Watts(0.0); 3],
            price: None,
            price_usd: None,
        };
        Self {
            cluster,
            length_m,
            selection,
            rank: (true, u8::MAX, true, 0.0),
            listed: Vec::new(),
        }
    }

    /// Keeps a harness, at its shortest length that reaches, if it is the best so far. `ends` is one link's share of
    /// its modules.
    pub(super) fn consider(&mut self, harness: Harness, ends: &Offer, reach_m: f64) {
        let (site, cable) = (&self.cluster.site, &self.cluster.parts.catalog().cables[harness.cable]);
        let lengths = cable.lengths();
        let is_too_short = |length: &&f64| **length < self.length_m && **length <= reach_m;
        let stock = lengths.iter().take_while(is_too_short).count();
        let (above, up_to) = &mut self.selection.lengths_m;
        *above = above.max(lengths[..stock].last().copied().unwrap_or(0.0));
        let Some(length) = lengths.get(stock).filter(|length| **length <= reach_m) else {
            return;
        };
        *up_to = up_to.min(*length);

        let family = cable.listing();
        let row = (!site.market.prices.items.is_empty()).then(|| {
            let id = cable.id_at(stock);
            site.listed(&id, family.aliases)
                .or_else(|| site.listed(cable.ordering_number_of(&id)?, &[]))
                .or_else(|| site.listed(family.id, &[]))
        });
        let listed = row.flatten().and_then(|item| item.unit_price);
        let plugs = if harness.form == Form::Shuffle {
            cable.legs.unwrap_or(1)
        } else {
            1
        };
        let own = Offer::new(self.cluster, &family, listed, cable.price_usd_at(stock));

        if own.is_firm() && harness.modules.is_none() {
            self.listed.push(cable);
        } else if self.listed.iter().any(|other| other.medium == cable.medium) && own.is_placeholder(cable) {
            return;
        }
        let link = ends.with(own, harness.links * plugs);
        // What makes a complete quote comes first, then what the built-in prices can compare.
        let prices = (link.price, link.price_usd);
        let (class, cost) = match prices {
            (Some(cost), _) => (0, cost),
            (None, Some(cost)) => (1, cost),
            (None, None) => (2, *length),
        };
        let rank = (link.withheld, class, link.discontinued, cost);
        if rank < self.rank {
            (self.rank, self.selection.harness) = (rank, Some(Harness { stock, ..harness }));
            self.selection.stocked_m = *length;
            (self.selection.price, self.selection.price_usd) = prices;
        }
    }
}
