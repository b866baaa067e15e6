//! Chooses the cheapest parts that reach, that mate at both ends, and that the cages' makers take.

mod cheapest;

use std::sync::Mutex;

use crate::base::units::Watts;
use crate::input::catalog::{CableSpec, Medium, Sold, Technology, TransceiverSpec};
use crate::input::scenario::{Cage, Cluster};
use cheapest::{Offer, Search};

/// Two cages and the link between them: all that decides which parts mate.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Joint {
    pub(crate) technology: Technology,
    pub(crate) gbps: f64,
    pub(crate) lower: Cage,
    pub(crate) upper: Cage,
    pub(crate) allowed: Allowed,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Allowed {
    Anything,
    Optics,
    /// Transceivers and fiber, because a fabric manager will use the rest of the upper cage.
    Modules,
    /// The same, with the module that is in the upper cage already.
    UpperModule(usize),
}

/// How a cable's links are spread over its plugs.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Form {
    /// One plug at the upper device holds them all. The lower end may have several.
    HeadAbove,
    /// The same the other way round.
    HeadBelow,
    /// Several plugs at both ends, each with links to every far one.
    Shuffle,
}

/// The parts of a link. Indices are into the catalog's cables and transceivers.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Harness {
    pub(crate) cable: usize,
    /// Which of its lengths.
    pub(crate) stock: usize,
    /// At the lower end and the upper; none for a cable with its own plugs.
    pub(crate) modules: Option<[usize; 2]>,
    pub(crate) form: Form,
    /// The links in its head; in a shuffle, those in each plug.
    pub(crate) links: u32,
}

/// The answer for every length that rounds up to the same stock.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Selection {
    pub(crate) harness: Option<Harness>,
    /// It holds above the first length and up to the second. With no harness, the first is the most that anything reaches.
    pub(crate) lengths_m: (f64, f64),
    /// The cable's own length.
    pub(crate) stocked_m: f64,
    /// What the lower module, the upper module and the cable draw.
    pub(crate) watts: [Watts; 3],
    /// What one link costs in the plan's currency, and at the built-in prices.
    pub(crate) price: Option<f64>,
    pub(crate) price_usd: Option<f64>,
}

/// A module that fits one end.
#[derive(Clone, Copy)]
struct Fit<'a> {
    index: usize,
    spec: &'a TransceiverSpec,
    links_per_fiber: u32,
    offer: Offer,
}

/// What has been selected for each joint and number of parallel links. A search meets the same in design after design.
type Selections = Mutex<Vec<(Joint, u32, Vec<Selection>)>>;

impl Selection {
    #[inline(always)]
    pub(crate) fn holds_at(&self, length_m: f64) -> bool {
        length_m <= self.lengths_m.1 && length_m > self.lengths_m.0
    }
}

impl Joint {
    /// `parallel` links join each pair of devices. Only those can share a plug at both ends.
    pub(crate) fn select(&self, cluster: &Cluster, parallel: u32, length_m: f64) -> Selection {
        // A thread that finds the selections in use does without them.
        let Some(Ok(mut all)) = cluster.site.market.memo::<Selections>().map(Mutex::try_lock) else {
            return self.select_afresh(cluster, parallel, length_m);
        };
        let place = all
            .iter()
            .position(|(joint, links, _)| *links == parallel && joint == self);
        let place = place.unwrap_or(all.len());
        if place == all.len() {
            all.push((*self, parallel, Vec::new()));
        }
        let known = &mut all[place].2;
        if let Some(selection) = known.iter().find(|selection| selection.holds_at(length_m)) {
            return *selection;
        }
        let selection = self.select_afresh(cluster, parallel, length_m);
        known.push(selection);
        selection
    }

    fn select_afresh(&self, cluster: &Cluster, parallel: u32, length_m: f64) -> Selection {
        let catalog = cluster.parts.catalog();
        let mut search = Search::new(cluster, length_m);
        for (index, cable) in catalog.cables.iter().enumerate() {
            if let Some(form) = self.way_round(cable, parallel) {
                let links = cable.links.unwrap_or(1);
                search.consider(
                    Harness {
                        cable: index,
                        stock: 0,
                        modules: None,
                        form,
                        links,
                    },
                    &Offer::NOTHING,
                    1e9,
                );
            }
        }
        let uppers = self.modules_for(self.upper, cluster);
        let lowers = if self.lower == self.upper {
            uppers.clone()
        } else {
            self.modules_for(self.lower, cluster)
        };
        let is_allowed = |upper: &&Fit| !matches!(self.allowed, Allowed::UpperModule(only) if only != upper.index);
        let fibers: Vec<(usize, &CableSpec)> = catalog
            .cables
            .iter()
            .enumerate()
            .filter(|(_, cable)| cable.medium == Some(Medium::Fiber))
            .collect();
        for lower in &lowers {
            for upper in uppers.iter().filter(is_allowed) {
                self.consider_fibers([lower, upper], &fibers, parallel, &mut search);
            }
        }
        let mut selection = search.selection;
        if let Some(harness) = selection.harness {
            let [lower, upper] = harness.modules.map_or([Watts(0.0); 2], |both| {
                both.map(|module| catalog.transceivers[module].typical())
            });
            selection.watts = [
                lower,
                upper,
                Watts(catalog.cables[harness.cable].typical_w.unwrap_or(0.0)),
            ];
        }
        selection
    }

    /// Which way round a cable with its own plugs mates, if it does.
    fn way_round(&self, cable: &CableSpec, parallel: u32) -> Option<Form> {
        let (head, links) = (cable.connector?, cable.links.unwrap_or(1));
        let (leg, links_per_leg) = (cable.far_connector.unwrap_or(head), links / cable.legs.unwrap_or(1));
        let fits = |at_head: Cage, at_leg: Cage| {
            (at_head.links, at_leg.links) == (links, links_per_leg)
                && at_head.takes(head, cable.maker)
                && at_leg.takes(leg, cable.maker)
        };
        let head_is_upper = fits(self.upper, self.lower);
        let is_allowed = match (self.allowed, cable.medium?) {
            (_, Medium::Fiber) => false,
            (Allowed::Anything, _) | (Allowed::Optics, Medium::ActiveOptical) => true,
            _ => false,
        };
        if !is_allowed || !(head_is_upper || fits(self.lower, self.upper)) || !parallel.is_multiple_of(links_per_leg) {
            return None;
        }
        // A cable runs slower by slowing its lanes.
        let slowing = self.gbps / self.rating(&cable.link_gbps, &cable.technologies)?;
        let lane_gbps = cable.lane_gbps.unwrap_or(leg.usual_lane_gbps()) * slowing;
        let form = if head_is_upper {
            Form::HeadAbove
        } else {
            Form::HeadBelow
        };
        (lane_gbps <= self.lower.lane_gbps && lane_gbps <= self.upper.lane_gbps).then_some(form)
    }

    /// A part's full speed, if it can carry this link.
    fn rating(&self, speeds: &Option<Vec<f64>>, technologies: &Option<Vec<Technology>>) -> Option<f64> {
        let speeds = speeds.as_deref()?;
        let runs = speeds.contains(&self.gbps);
        let speaks = technologies
            .as_ref()
            .is_none_or(|spoken| spoken.contains(&self.technology));
        speeds.first().copied().filter(|_| runs && speaks)
    }

    fn modules_for<'a>(&self, cage: Cage, cluster: &'a Cluster) -> Vec<Fit<'a>> {
        let fit = |(index, spec): (usize, &'a TransceiverSpec)| {
            let (plug, ports) = (spec.connector?, spec.ports.unwrap_or(1));
            let links_per_fiber = cage.links / ports;
            let fits = cage.takes(plug, spec.maker)
                && spec.lane_gbps.unwrap_or(plug.usual_lane_gbps()) <= cage.lane_gbps
                && cage.links.is_multiple_of(ports)
                && self.gbps * f64::from(links_per_fiber) <= self.rating(&spec.link_gbps, &spec.technologies)?;
            fits.then(|| {
                let listing = spec.listing();
                let listed = cluster
                    .site
                    .listed(listing.id, listing.aliases)
                    .and_then(|item| item.unit_price);
                Fit {
                    index,
                    spec,
                    links_per_fiber,
                    offer: Offer::new(cluster, &listing, listed, spec.price_usd),
                }
            })
        };
        let mut fits: Vec<Fit> = cluster
            .parts
            .catalog()
            .transceivers
            .iter()
            .enumerate()
            .filter_map(fit)
            .collect();
        let listed: Vec<Fit> = fits.iter().filter(|fit| fit.offer.is_firm()).copied().collect();
        fits.retain(|fit| !(listed.iter().any(|other| other.is_like(fit)) && fit.offer.is_placeholder(fit.spec)));
        fits
    }

    fn consider_fibers(
        &self,
        [lower, upper]: [&Fit; 2],
        fibers: &[(usize, &CableSpec)],
        parallel: u32,
        search: &mut Search,
    ) {
        if !lower.speaks_to(upper) {
            return;
        }
        let Some((form, legs)) = fiber_form(lower.links_per_fiber, upper.links_per_fiber, parallel) else {
            return;
        };
        let links = upper.links_per_fiber.max(lower.links_per_fiber);
        let modules = Some([lower.index, upper.index]);
        let reach_m = lower.spec.reach_m.unwrap_or(0.0).min(upper.spec.reach_m.unwrap_or(0.0));
        let ends = Offer::NOTHING
            .with(lower.offer, self.lower.links)
            .with(upper.offer, self.upper.links);
        for &(cable, fiber) in fibers {
            let is_same_glass = fiber.fiber == upper.spec.fiber;
            if is_same_glass
                && fiber.legs.unwrap_or(1) == legs
                && fiber.shuffle.unwrap_or(false) == (form == Form::Shuffle)
            {
                search.consider(
                    Harness {
                        cable,
                        stock: 0,
                        modules,
                        form,
                        links,
                    },
                    &ends,
                    reach_m,
                );
            }
        }
    }
}

/// The fiber that joins plugs of so many links, and its legs, where `parallel` links join each pair of devices.
fn fiber_form(lower_links: u32, upper_links: u32, parallel: u32) -> Option<(Form, u32)> {
    let (most, fewest) = (lower_links.max(upper_links), lower_links.min(upper_links));
    if parallel.is_multiple_of(fewest) {
        let form = if upper_links >= lower_links {
            Form::HeadAbove
        } else {
            Form::HeadBelow
        };
        return most.is_multiple_of(fewest).then_some((form, most / fewest));
    }
    // A plug's links go to several far devices, and so do those of each far plug.
    (most == fewest && most.is_multiple_of(parallel)).then_some((Form::Shuffle, most / parallel))
}

impl Fit<'_> {
    fn speaks_to(&self, other: &Self) -> bool {
        let rated = |fit: &Self| fit.spec.link_gbps.iter().flatten().next().copied();
        self.spec.fiber == other.spec.fiber && rated(self) == rated(other)
    }

    /// Whether it can do all that another in the same cage can.
    fn is_like(&self, other: &Self) -> bool {
        self.speaks_to(other)
            && self.links_per_fiber == other.links_per_fiber
            && self.spec.reach_m == other.spec.reach_m
    }
}
