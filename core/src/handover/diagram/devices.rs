//! The symbols and margin labels that the network drawings share.

use super::repeats::Row;
use super::svg::{CAPTION, MUTED, STRONG, Span, Svg, rail_look};
use crate::base::message::{Message, say};
use crate::input::scenario::Pool;

pub(super) const SWITCH_HEIGHT: i32 = 16;
pub(super) const SERVER_HEIGHT: i32 = 26;
pub(super) const RACK_HEIGHT: i32 = 54;
const CHASSIS: &str = r#"class="server" rx="4" fill-opacity=".06" stroke="currentColor" stroke-opacity=".4""#;

/// What is left of the picture's width beside the margin labels.
pub(super) fn stage(width: i32) -> Span {
    let margin = if width < 560 { 64 } else { 112 };
    Span {
        left: margin,
        width: width - margin,
    }
}

/// A count over its noun, in the margin.
pub(super) fn label(svg: &mut Svg, middle: i32, count: u64, noun: Message) {
    svg.text(0, middle - 1, STRONG, say::drawn_count(count));
    svg.text(0, middle + 13, MUTED, noun);
}

/// What so many symbols are called, where each stands for `servers`.
pub(super) fn symbol_noun(symbols: u32, servers: u32) -> Message {
    if servers > 1 {
        say::drawn_racks(symbols)
    } else {
        say::server(symbols)
    }
}

/// A switch with a row of ports. `look` gives its class and colour.
pub(super) fn switch(svg: &mut Svg, slot: Span, top: i32, look: &str) {
    let body = Span::around(slot.middle(), (slot.width - 4).min(64));
    let paint = r#"rx="3" fill="currentColor" fill-opacity=".18" stroke="currentColor""#;
    svg.rect(body, top, SWITCH_HEIGHT, &format!("{look}{paint}"));
    let ports = Span::around(body.middle(), (body.width - 6) / 4 * 4 - 2);
    if ports.width > 0 {
        let outline = format!("M{} {}h{}", ports.left, top + SWITCH_HEIGHT / 2, ports.width);
        svg.path(&outline, &format!(r#"{look}stroke-width="3" stroke-dasharray="2""#));
    }
}

/// A server, or a rack of `rows` trays, with a block for each GPU in its rail's colour. Gives where cables plug in.
pub(super) fn server(svg: &mut Svg, slot: Span, top: i32, gpus: u32, rows: i32, rails: u32) -> Span {
    let body = Span::around(slot.middle(), (slot.width - 4).min(76));
    svg.rect(body, top, if rows > 1 { RACK_HEIGHT } else { SERVER_HEIGHT }, CHASSIS);
    if gpus == 0 {
        let front = body.inset(6);
        let vents = r#"class="vents" stroke-width="8" stroke-dasharray="1 3" stroke-opacity=".5""#;
        svg.path(
            &format!("M{} {}h{}", front.left, top + SERVER_HEIGHT / 2, front.width),
            vents,
        );
        return front;
    }
    let blocks = gpus.min(8);
    let pitch = ((body.width - 6) / blocks as i32).clamp(1, 14);
    let inside = Span::around(body.middle(), pitch * blocks as i32);
    for block in 0..blocks {
        let x = inside.part(block as usize, blocks as usize).middle();
        let (start, length, dashes) = if rows > 1 {
            (5, RACK_HEIGHT - 10, "4 1")
        } else {
            (7, 12, "none")
        };
        let look = rail_look("gpu", block * rails / blocks, rails);
        let thickness = (pitch * 3 / 4).max(1);
        let look = format!(r#"{look}stroke-width="{thickness}" stroke-dasharray="{dashes}""#);
        svg.path(&format!("M{x} {}v{length}", top + start), &look);
    }
    inside
}

/// Dots in a row's gaps, over how many things each stands for.
pub(super) fn count_gaps(svg: &mut Svg, row: &Row, y: i32) {
    row.mark_gaps(svg, y);
    for (x, skipped) in &row.gaps {
        svg.text(
            *x,
            y + 17,
            &format!(r#"{CAPTION} font-size="9.5""#),
            say::drawn_skipped(*skipped),
        );
    }
}

/// `64 × DGX H100, 512 GPUs`.
pub(super) fn servers_summary(pool: &Pool) -> Message {
    let gpus = match pool.gpus() {
        0 => say::drawn_no_gpus(),
        gpus => say::counted(gpus, say::drawn_gpus(gpus)),
    };
    say::drawn_servers(pool.servers / pool.server.servers_per_order, &pool.server.name, gpus)
}
