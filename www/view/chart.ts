/** Line and scatter charts, drawn at their real size so that text stays legible. */

import { html, nothing, svg } from "lit";
import type { Markup } from "./blocks.js";

const HEIGHT = 300;
const MARGIN = { left: 54, right: 22, top: 26, bottom: 42 };

export interface Axis {
  title: string;
  /** Ascending. The first and last are the ends of the axis. */
  ticks: readonly number[];
  text(value: number): string;
  logarithmic?: boolean;
}

export type Point = readonly [x: number, y: number];

/** A point that is never hidden by another. */
export interface Marker {
  point: Point;
  label: string;
  look: string;
  /** Written inside it. */
  mark?: string;
  isRinged?: boolean;
  isPicked?: boolean;
  pick?(): void;
}

/** Between markers' centres. It is also the least that a target for a finger may be. */
const MARKER_SPACING = 26;

/** Offsets from a point, nearest first: none, and then rings of six, twelve and so on, each starting above it. */
const OFFSETS = [0, 1, 2, 3, 4, 5].flatMap((ring) =>
  Array.from({ length: 6 * ring || 1 }, (_, step): Point => {
    const angle = ring && (Math.PI * step) / (3 * ring);
    const distance = ring * (MARKER_SPACING + 2);
    return [Math.round(distance * Math.sin(angle)), Math.round(-distance * Math.cos(angle))];
  }),
);

/** About five round values that cover `low` to `high`. */
export function roundTicks(low: number, high: number): number[] {
  const rough = (high - low || Math.abs(high) / 10 || 1) / 4;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough * 0.8) ?? 10);
  const first = Math.floor(low / step);
  const count = Math.max(Math.ceil(high / step) - first, 1);
  return Array.from({ length: count + 1 }, (_, index) => (first + index) * step);
}

function scale({ ticks, logarithmic }: Axis, from: number, to: number) {
  const spread = logarithmic ? Math.log : Number;
  const [low, high] = [spread(ticks[0] ?? 0), spread(ticks.at(-1) ?? 1)];
  return (value: number) =>
    Math.round((from + ((spread(value) - low) / (high - low || 1)) * (to - from)) * 10) / 10;
}

export class Chart {
  readonly #x: (value: number) => number;
  readonly #y: (value: number) => number;
  readonly #right: number;
  readonly #bottom = HEIGHT - MARGIN.bottom;

  constructor(
    private readonly width: number,
    private readonly xAxis: Axis,
    private readonly yAxis: Axis,
  ) {
    this.#right = width - MARGIN.right;
    this.#x = scale(xAxis, MARGIN.left, this.#right);
    this.#y = scale(yAxis, this.#bottom, MARGIN.top);
  }

  #outline = (points: readonly Point[]) =>
    `M${points.map(([x, y]) => `${this.#x(x)} ${this.#y(y)}`).join("L")}`;

  line(points: readonly Point[], look = "") {
    return points.length ? svg`<path class="line ${look}" d=${this.#outline(points)} />` : nothing;
  }

  band(lower: readonly Point[], upper: readonly Point[]) {
    const outline = this.#outline([...lower, ...upper.toReversed()]);
    return lower.length ? svg`<path class="band" d="${outline}Z" />` : nothing;
  }

  /** A labelled vertical rule. Labels on different `rows` never collide. */
  rule(value: number, label: string, row: number) {
    const x = this.#x(value);
    const side = x > (MARGIN.left + this.#right) / 2 ? -1 : 1;
    return svg`<path class="rule" d="M${x} ${MARGIN.top}V${this.#bottom}" />
      <text class="callout-text" x=${x + 6 * side} y=${MARGIN.top + 14 + 16 * row}
        text-anchor=${side < 0 ? "end" : "start"}>${label}</text>`;
  }

  #readout = (label: string) =>
    svg`<text class="readout" x=${this.#right} y="12" text-anchor="end">${label}</text>`;

  /** A point that shows its label under the pointer. */
  dot([x, y]: Point, label: string, look = "") {
    const [cx, cy] = [this.#x(x), this.#y(y)];
    return svg`<g class="dot ${look}">
      <circle class="reach" cx=${cx} cy=${cy} r="14" /><circle cx=${cx} cy=${cy} r="4" />${this.#readout(label)}</g>`;
  }

  /** The nearest spot in the plot that is clear of those taken. */
  #freeSpot([x, y]: Point, taken: readonly Point[]): Point {
    const isFree = ([left, top]: Point) =>
      left >= MARGIN.left &&
      left <= this.#right &&
      top >= MARGIN.top &&
      top <= this.#bottom &&
      taken.every((other) => Math.hypot(other[0] - left, other[1] - top) >= MARKER_SPACING);
    return OFFSETS.map(([right, down]): Point => [x + right, y + down]).find(isFree) ?? [x, y];
  }

  /** One that would cover an earlier marker stands aside, on a line to its true place. */
  markers(markers: readonly Marker[]) {
    const spots: Point[] = [];
    const leaders = markers.map(({ point }) => {
      const place: Point = [this.#x(point[0]), this.#y(point[1])];
      const spot = this.#freeSpot(place, spots);
      spots.push(spot);
      return { line: `M${place}L${spot}`, end: `M${place}h0` };
    });
    const drawn = markers.map(({ label, look, mark, isRinged, isPicked, pick }, index) => {
      const [cx, cy = 0] = spots[index] ?? [];
      const press = (event: KeyboardEvent) => {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        pick?.();
      };
      return svg`<g class="dot marker ${look} ${isRinged ? "ringed" : ""}" @click=${pick} @keydown=${press}
        role=${pick ? "button" : nothing} tabindex=${pick ? 0 : nothing}
        aria-label=${pick ? `${mark ?? ""} ${label}`.trim() : nothing} aria-pressed=${pick ? !!isPicked : nothing}>
        <circle class="reach" cx=${cx} cy=${cy} r="12" /><circle cx=${cx} cy=${cy} r=${mark ? 9.5 : 5} />
        <text class="mark" x=${cx} y=${cy + 3.5} text-anchor="middle">${mark}</text>${pick ? nothing : this.#readout(label)}
        <title>${label}</title></g>`;
    });
    return svg`<path class="leader" d=${leaders.map(({ line }) => line).join("")} />
      <path class="leader end" d=${leaders.map(({ end }) => end).join("")} />${drawn}`;
  }

  /** `description` stands in for the picture. One with markers to pick is a `group`. */
  draw(description: string, layers: Markup, role: "img" | "group" = "img") {
    const { xAxis, yAxis } = this;
    const every = Math.ceil((xAxis.ticks.length * 54) / (this.#right - MARGIN.left + 54));
    return html`<svg class="chart" part="chart" role=${role} aria-label=${description}
      width=${this.width} height=${HEIGHT} viewBox="0 0 ${this.width} ${HEIGHT}">
      ${yAxis.ticks.map(
        (tick) => svg`<path class="grid" d="M${MARGIN.left} ${this.#y(tick)}H${this.#right}" />
          <text x=${MARGIN.left - 8} y=${this.#y(tick) + 4} text-anchor="end">${yAxis.text(tick)}</text>`,
      )}
      ${xAxis.ticks.map((tick, index) =>
        index % every
          ? nothing
          : svg`<text x=${this.#x(tick)} y=${this.#bottom + 18} text-anchor="middle">${xAxis.text(tick)}</text>`,
      )}
      <text class="y-title" y="12">${yAxis.title}</text>
      <text x=${(MARGIN.left + this.#right) / 2} y=${HEIGHT - 4} text-anchor="middle">${xAxis.title}</text>
      ${layers}
    </svg>`;
  }
}

/** `look` is a class of the marks themselves. */
export type KeyEntry = readonly [look: string, label: string];

/** What a chart's marks mean. */
export const chartKey = (entries: readonly KeyEntry[]) =>
  html`<ul class="key">${entries.map(
    ([look, label]) => html`<li><i class="key-${look}"></i>${label}</li>`,
  )}</ul>`;
