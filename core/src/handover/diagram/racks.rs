//! The racks: each kind from the front, and the floor from above.

use super::legend::{Legend, drawn_in};
use super::repeats::sample;
use super::svg::{BOLD, BOLD_CAPTION, CAPTION, Figure, LINE_HEIGHT, MUTED, Span, Svg};
use crate::base::message::{Language, say};
use crate::base::order;
use crate::design::networks::NetworkKind;
use crate::design::racks::{DeviceRole, RackKind, Racks};
use crate::input::scenario::Cluster;

const ELEVATION_HEIGHT: i32 = 200;
const NARROWEST_ELEVATION: i32 = 76;
const MOST_ROWS: i32 = 12;

/// With `pool`, only the racks that hold its servers or its fabric are seen from the front.
pub(super) fn draw<'a>(
    cluster: &Cluster,
    racks: &Racks,
    pool: Option<usize>,
    width: i32,
    language: &'a Language,
) -> Figure<'a> {
    let (mut svg, legend) = (Svg::new(language), Legend::new(cluster));
    let is_wanted = |kind: &&RackKind| {
        let Some(pool) = pool.filter(|_| cluster.pools.len() > 1) else {
            return true;
        };
        let (name, owner) = (
            cluster.listed_name(pool),
            cluster.listed_name(cluster.pools[pool].fabric_owner),
        );
        let mut items = kind.contents.iter();
        items.any(|item| {
            item.pool.as_deref()
                == if item.network == Some(NetworkKind::Compute) {
                    owner
                } else {
                    name
                }
        })
    };
    let mut bottom = elevations(
        &mut svg,
        &legend,
        racks,
        racks.kinds.iter().filter(is_wanted).collect(),
        width,
    );
    bottom = legend.draw(&mut svg, &racks.kinds, width, bottom + 24);
    if racks.floor.len() > 1 {
        bottom = floor(&mut svg, &legend, racks, width, bottom + 34);
    }
    let size = say::drawn_racks_in_rows(racks.count, racks.rows);
    let title = match limits(racks) {
        (lowest, highest) if lowest < highest => say::drawn_limits(size, lowest, highest),
        (_, limit) => say::drawn_one_limit(size, limit),
    };
    let height = bottom + 6;
    Figure { svg, height, title }
}

const OVERLOADED_CABINET: &str =
    r##"class="rack overloaded" rx="5" fill="#e5484d" fill-opacity=".16" stroke="#e5484d" stroke-width="2""##;
const OVERLOADED_METER: &str = r##"rx="2" fill="#e5484d""##;

fn is_over_power(kind: &RackKind) -> bool {
    // A hundredth of a watt, for rounding.
    kind.max_kw > kind.limit_kw + 1e-5
}

fn is_overloaded(racks: &Racks, kind: &RackKind) -> bool {
    is_over_power(kind) || kind.used_units > racks.rack_units
}

/// A coolant unit takes a rack's place, but draws only for its own pumps.
fn has_limit(kind: &RackKind) -> bool {
    kind.contents.iter().any(|item| item.role != DeviceRole::Cdu)
}

/// The lowest and the highest limit on a rack's power.
fn limits(racks: &Racks) -> (f64, f64) {
    let limited = racks.kinds.iter().filter(|kind| has_limit(kind));
    let all = limited.map(|kind| kind.limit_kw);
    (all.clone().fold(f64::INFINITY, f64::min), all.fold(0.0, f64::max))
}

/// The commonest kinds side by side, with each pool's servers and any overloaded kind first. Gives their bottom edge.
fn elevations(svg: &mut Svg, legend: &Legend, racks: &Racks, mut kinds: Vec<&RackKind>, width: i32) -> i32 {
    order::sort_by_key(&mut kinds, |kind| -f64::from(kind.count));
    let (mut firsts, mut others): (Vec<&RackKind>, _) = (Vec::new(), Vec::new());
    for kind in kinds {
        let has_servers = kind.contents.iter().any(|item| item.role == DeviceRole::Server);
        let is_new = firsts
            .iter()
            .all(|first| legend.main_use(first) != legend.main_use(kind));
        if (has_servers && is_new) || is_overloaded(racks, kind) {
            &mut firsts
        } else {
            &mut others
        }
        .push(kind);
    }
    let kinds: Vec<_> = firsts
        .into_iter()
        .chain(others)
        .take((width / NARROWEST_ELEVATION) as usize)
        .collect();
    let span = Span {
        left: 0,
        width: width.min(112 * kinds.len() as i32),
    };
    let (lowest, highest) = limits(racks);
    let shows_limits = lowest < highest || kinds.iter().any(|kind| is_overloaded(racks, kind));
    let bottom = ELEVATION_HEIGHT + 58 + if shows_limits { LINE_HEIGHT } else { 0 };
    for (index, kind) in kinds.iter().enumerate() {
        let slot = span.part(index, kinds.len());
        let frame = Span {
            left: slot.left + 1,
            width: (slot.width - 14).min(88),
        };
        elevation(svg, legend, racks, kind, frame);
        if shows_limits && has_limit(kind) {
            svg.text(frame.middle(), bottom - 4, CAPTION, say::drawn_limit(kind.limit_kw));
        }
    }
    let hidden = racks.count - kinds.iter().map(|kind| kind.count).sum::<u32>();
    if hidden == 0 {
        return bottom;
    }
    svg.paragraph(0, bottom + 22, width, MUTED, say::drawn_other_racks(hidden)) - LINE_HEIGHT
}

fn elevation(svg: &mut Svg, legend: &Legend, racks: &Racks, kind: &RackKind, frame: Span) {
    let cabinet = r#"class="rack" rx="5" fill-opacity=".04" stroke="currentColor" stroke-opacity=".35""#;
    let look = if is_overloaded(racks, kind) {
        OVERLOADED_CABINET
    } else {
        cabinet
    };
    svg.rect(frame, 1, ELEVATION_HEIGHT + 10, look);
    let units = racks.rack_units.max(kind.used_units).max(1) as i32;
    let top_of = |unit: u32| 6 + ELEVATION_HEIGHT - (unit as i32 - 1).min(units) * ELEVATION_HEIGHT / units;
    for item in drawn_in(kind) {
        for device in 0..item.quantity.min(ELEVATION_HEIGHT as u32) {
            let lowest = item.lowest_unit + device * item.rack_units;
            let (top, bottom) = (top_of(lowest + item.rack_units), top_of(lowest));
            draw_device(
                svg,
                legend,
                frame.inset(5),
                top,
                (bottom - top - 1).max(1),
                legend.use_of(item),
            );
        }
    }
    let load = (kind.max_kw / kind.limit_kw).min(1.0);
    let (meter, base) = (frame.inset(2), ELEVATION_HEIGHT + 18);
    svg.rect(meter, base, 4, r#"rx="2" fill-opacity=".12""#);
    svg.rect(
        Span {
            width: (f64::from(meter.width) * load) as i32,
            ..meter
        },
        base,
        4,
        if is_over_power(kind) {
            OVERLOADED_METER
        } else {
            r#"rx="2" fill-opacity=".6""#
        },
    );
    let count = say::counted(kind.count, say::drawn_racks(kind.count));
    svg.text(frame.middle(), base + 22, BOLD_CAPTION, count);
    svg.text(frame.middle(), base + 36, CAPTION, say::drawn_load(kind.max_kw));
}

/// A tall device is a box with vents, and a thin one a stroke.
fn draw_device(svg: &mut Svg, legend: &Legend, span: Span, top: i32, height: i32, used_for: usize) {
    let across = |span: Span| {
        format!(
            "M{} {}{}h{}",
            span.left,
            top + height / 2,
            ["", ".5"][height as usize % 2],
            span.width
        )
    };
    if height < 14 {
        return svg.path(
            &across(span),
            &format!(r#"{} stroke-width="{height}""#, legend.color("device", used_for)),
        );
    }
    svg.rect(span, top, height, &legend.fill(used_for));
    let vents = r##"color="#fff" stroke-opacity=".35" stroke-dasharray="2 3""##;
    svg.path(
        &across(span.inset(7)),
        &format!(r#"{vents} stroke-width="{}""#, height / 2),
    );
}

/// Each rack in the colour of its main use. Gives the bottom edge.
fn floor(svg: &mut Svg, legend: &Legend, racks: &Racks, width: i32, baseline: i32) -> i32 {
    let size = say::drawn_racks_in_rows(racks.count, racks.rows);
    let heading = if racks.floor.contains(&None) && width > 400 {
        say::drawn_floor_with_room(size)
    } else {
        say::drawn_floor(size)
    };
    svg.text(0, baseline, BOLD, heading);
    let color = |kind| legend.color("place", legend.main_use(kind));
    let colors: Vec<String> = racks.kinds.iter().map(color).collect();
    let faint = r#"class="kept" stroke-opacity=".1""#;

    let (per_row, room) = (racks.racks_per_row.max(1), width - 70);
    let columns = sample(per_row, (room / 4).min(200));
    // Where places are left out, dots stand before the last.
    let gap = if columns.len() < per_row as usize { 16 } else { 0 };
    let pitch = ((room - gap) / columns.len() as i32).min(26);
    let depth = if racks.rows > 4 { 14 } else { 26 };
    let (mut top, mut next) = (baseline + 12, 0);
    for row in sample(racks.rows, MOST_ROWS) {
        if row > next {
            svg.text(70, top + 9, MUTED, say::drawn_more_rows(row - next));
            top += 20;
        }
        svg.text(0, top + depth / 2 + 4, MUTED, say::drawn_row(row + 1));
        for (slot, column) in columns.iter().enumerate() {
            let place = row * per_row + if row % 2 == 0 { *column } else { per_row - 1 - column };
            if let Some(kind) = racks.floor.get(place as usize) {
                let paint = kind
                    .and_then(|kind| colors.get(kind as usize))
                    .map_or(faint, |color| color);
                let (mut left, width) = (70 + slot as i32 * pitch, pitch - 1 - pitch / 12);
                if gap > 0 && slot + 1 == columns.len() {
                    svg.ellipsis(left + gap / 2, top + depth / 2);
                    left += gap;
                }
                svg.path(
                    &format!("M{left} {}h{width}", top + depth / 2),
                    &format!(r#"{paint} stroke-width="{depth}""#),
                );
            }
        }
        (top, next) = (top + depth + depth / 3, row + 1);
    }
    top
}
