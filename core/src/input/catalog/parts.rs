//! The `catalog` key, and the catalog as one scenario sees it.

use std::sync::Arc;

use super::{CableSpec, Catalog, Entry, EquipmentSpec, GpuSpec, NicSpec, ServerSpec, SwitchSpec, TransceiverSpec};
use super::{Evidence, Sold, base_of, catalog, is_stand_in, position_of, unknown_id};
use crate::base::error::{ErrorCode, InputError, Result};
use crate::base::message::say;

/// Of each kind. Choosing optics tries every pair of modules with every fiber.
const MOST_PARTS: usize = 200;
const MOST_OFFERED: usize = 5000;
/// The ids of the first kinds on sale, for a part that has none or that the catalog lacks. No vendor lists these.
const MADE_UP: [&str; 3] = ["custom-server", "custom-nic", "custom-switch"];

settings! {
    /// Parts to add or override, and which parts may be chosen. A part with a built-in id changes only what it gives.
    pub struct CatalogSpec {
        /// GPUs.
        gpus: Vec<GpuSpec>,
        /// Servers.
        servers: Vec<ServerSpec>,
        /// Network adapters.
        nics: Vec<NicSpec>,
        /// Switches.
        switches: Vec<SwitchSpec>,
        /// Optical modules.
        transceivers: Vec<TransceiverSpec>,
        /// Cables and fibers.
        cables: Vec<CableSpec>,
        /// Line cards, storage systems, PDUs and coolant units, and changes to the rack or the fabric manager.
        equipment: Vec<EquipmentSpec>,
        /// The ids of what the vendor sells. A kind of part that has no id here is not restricted.
        only: Vec<String>,
    }
}

/// The catalog as one scenario sees it.
#[derive(Debug, Clone, Default)]
pub(crate) struct Parts {
    changed: Option<Arc<Catalog>>,
    /// The ids that `only` leaves out.
    withheld: Arc<Vec<String>>,
    /// The ids of the kinds of part that `only` says nothing of.
    unrestricted: Arc<Vec<String>>,
}

impl Parts {
    pub(crate) fn resolve(spec: Option<&CatalogSpec>) -> Result<Self> {
        spec.map_or(Ok(Self::default()), |spec| {
            Self::with(spec).map_err(|error| error.under("catalog"))
        })
    }

    fn with(spec: &CatalogSpec) -> Result<Self> {
        let mut changed = catalog().clone();
        merge(&mut changed.gpus, spec.gpus.as_deref(), "gpus")?;
        merge(&mut changed.servers, spec.servers.as_deref(), "servers")?;
        merge(&mut changed.nics, spec.nics.as_deref(), "nics")?;
        merge(&mut changed.switches, spec.switches.as_deref(), "switches")?;
        merge(&mut changed.transceivers, spec.transceivers.as_deref(), "transceivers")?;
        merge(&mut changed.cables, spec.cables.as_deref(), "cables")?;
        merge(&mut changed.equipment, spec.equipment.as_deref(), "equipment")?;
        let restricted = match &spec.only {
            Some(only) => restrict(&mut changed, only)?,
            None => Self::default(),
        };
        Ok(Self {
            changed: Some(Arc::new(changed)),
            ..restricted
        })
    }

    pub(crate) fn catalog(&self) -> &Catalog {
        self.changed.as_deref().unwrap_or_else(|| catalog())
    }

    pub(crate) fn equipment(&self, id: &str) -> Option<&EquipmentSpec> {
        let equipment = &self.catalog().equipment;
        position_of(id, equipment).map(|index| &equipment[index])
    }

    /// Whether the vendor sells this part, or the one that it is a change to.
    pub(crate) fn offers(&self, id: &str) -> bool {
        self.withheld.is_empty() || !(is_stand_in(id) || is_among(&self.withheld, id))
    }

    /// Whether `only` names a part.
    pub(crate) fn names(&self, id: &str) -> bool {
        !self.withheld.is_empty() && self.offers(id) && !self.leaves_open(id)
    }

    /// Whether a part was open to choice only because `only` names none of its kind.
    pub(crate) fn leaves_open(&self, id: &str) -> bool {
        is_among(&self.unrestricted, id)
    }

    /// The entry with the least score among those that have one. A part that is discontinued is a last resort, and after
    /// it one that is not offered.
    pub(crate) fn best<'a, T: Sold>(&self, entries: &'a [T], score: &dyn Fn(&T) -> Option<f64>) -> Option<&'a T> {
        let mut best = None;
        for entry in entries {
            let Some(score) = score(entry) else { continue };
            let listing = entry.listing();
            let rank = (!self.offers(listing.id), listing.discontinued, score);
            if best.is_none_or(|(least, _)| rank < least) {
                best = Some((rank, entry));
            }
        }
        best.map(|(_, entry)| entry)
    }
}

fn is_among(ids: &[String], id: &str) -> bool {
    let base = id.strip_prefix("custom-").unwrap_or(id);
    ids.iter().any(|other| other == id || other == base)
}

fn merge<T: Entry>(entries: &mut Vec<T>, given: Option<&[T]>, key: &str) -> Result<()> {
    let given = given.unwrap_or_default();
    check_count(key, given.len(), MOST_PARTS)?;
    for (index, custom) in given.iter().enumerate() {
        let here = |error: InputError| error.under(&format!("{key}[{index}]"));
        let id = own_id(custom.id(), custom.id().and_then(|id| position_of(id, &given[..index]))).map_err(here)?;
        let same = position_of(id, entries);
        let base = base_of(custom, entries)
            .map_err(here)?
            .or(same.map(|same| &entries[same]));
        let whole = custom.completed(base, Some(Evidence::Primary)).map_err(here)?;
        match same {
            Some(same) => entries[same] = whole,
            None => entries.push(whole),
        }
    }
    Ok(())
}

fn own_id(id: Option<&str>, earlier: Option<usize>) -> Result<&str> {
    if let Some(earlier) = earlier {
        return Err(InputError::new(
            ErrorCode::Conflict,
            "id",
            say::part_id_repeated(earlier),
        ));
    }
    id.ok_or_else(|| InputError::new(ErrorCode::Missing, "id", say::part_id_missing()))
}

fn check_count(key: &str, count: usize, most: usize) -> Result<()> {
    if count > most {
        let fault = say::parts_too_many(count, most);
        return Err(InputError::new(ErrorCode::LimitExceeded, key, fault));
    }
    Ok(())
}

/// What `only` leaves out, and leaves open. A cable that it names by length keeps those lengths alone.
fn restrict(catalog: &mut Catalog, only: &[String]) -> Result<Parts> {
    check_count("only", only.len(), MOST_OFFERED)?;
    let known = catalog.priced_ids();
    let is_in = |ids: &[String], id: &str| ids.iter().any(|other| other.trim().eq_ignore_ascii_case(id.trim()));
    if let Some(index) = only.iter().position(|id| !is_in(&known, id)) {
        let known: Vec<&str> = known.iter().map(String::as_str).collect();
        return Err(unknown_id(&format!("only[{index}]"), &only[index], &known));
    }
    let mut offered = only.to_vec();
    for cable in &mut catalog.cables {
        let stock = (0..cable.lengths().len()).map(|stock| (cable.lengths()[stock], cable.id_at(stock)));
        let is_named = |id: &str| is_in(only, id) || cable.ordering_number_of(id).is_some_and(|id| is_in(only, id));
        let (lengths, numbers): (Vec<f64>, Vec<String>) = stock.filter(|(_, id)| is_named(id)).unzip();
        let has_alias = cable.listing().aliases.iter().any(|alias| is_in(only, alias));
        if let Some(family) = cable
            .id
            .as_ref()
            .filter(|family| !lengths.is_empty() && !is_in(only, family) && !has_alias)
        {
            offered.push(family.clone());
            (cable.lengths_m, cable.part_numbers) = (Some(lengths), Some(numbers));
        }
    }
    let (mut withheld, mut unrestricted) = (Vec::new(), Vec::new());
    for (index, kind) in catalog.on_sale().iter().enumerate() {
        let mut left_out: Vec<String> = Vec::new();
        for listing in kind.iter().map(|spec| spec.listing()) {
            if !is_in(&offered, listing.id) && !listing.aliases.iter().any(|alias| is_in(only, alias)) {
                left_out.push(listing.id.into());
            }
        }
        let ids = match left_out.len() == kind.len() {
            true => &mut unrestricted,
            false => &mut withheld,
        };
        ids.append(&mut left_out);
        ids.extend(MADE_UP.get(index).map(|id| String::from(*id)));
    }
    Ok(Parts {
        changed: None,
        withheld: Arc::new(withheld),
        unrestricted: Arc::new(unrestricted),
    })
}
