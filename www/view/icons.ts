import { html } from "lit";

const OUTLINES = {
  link: "M6.8 9.2l2.4-2.4M7 4.6l1.2-1.2a3.1 3.1 0 0 1 4.4 4.4L11.4 9M9 11.4l-1.2 1.2a3.1 3.1 0 0 1-4.4-4.4L4.6 7",
  download: "M8 2.5v8M4.8 7.5L8 10.7l3.2-3.2M3 13.5h10",
  print: "M4.5 6V2.5h7V6M4.5 11.5h-2V6h11v5.5h-2M4.5 9.5h7v4h-7z",
  chevron: "M4.5 6.5L8 10l3.5-3.5",
  settings:
    "M2 5h6m3 0h3M2 11h3m3 0h6M8 5a1.5 1.5 0 1 0 3 0 1.5 1.5 0 1 0-3 0M5 11a1.5 1.5 0 1 0 3 0 1.5 1.5 0 1 0-3 0",
  undo: "M5.5 3L2.5 6l3 3M2.5 6h7a3.5 3.5 0 0 1 0 7H6",
  redo: "M10.5 3l3 3-3 3M13.5 6h-7a3.5 3.5 0 0 0 0 7H10",
  pin: "M5 2.5h6M6 2.5v4L4 10h8l-2-3.5v-4M8 10v4",
  close: "M4 4l8 8M12 4l-8 8",
  error: "M8 1.8a6.2 6.2 0 1 0 0 12.4A6.2 6.2 0 0 0 8 1.8M6 6l4 4M10 6l-4 4",
  warning: "M8 2.2l6.3 11.2H1.7zM8 6.5v3.2M8 11.5v.1",
  note: "M8 1.8a6.2 6.2 0 1 0 0 12.4A6.2 6.2 0 0 0 8 1.8M8 7.5V11M8 5v.1",
  good: "M8 1.8a6.2 6.2 0 1 0 0 12.4A6.2 6.2 0 0 0 8 1.8M5.4 8.2l1.8 1.8 3.4-3.8",
};

export type Icon = keyof typeof OUTLINES;

export const icon = (name: Icon) =>
  html`<svg class="icon icon-${name}" viewBox="0 0 16 16" aria-hidden="true"><path d=${OUTLINES[name]} /></svg>`;
