/** The published designs of examples/designs, which names each one's source. */

import type { Scenario } from "../../wasm/js/api.js";

export const DESIGNS = {
  basepod: {
    servers: 8,
    server: "dgx-b200",
    fabric: { switch: "qm9700", layout: "pair", cabling: "optical" },
  },
  "superpod-h100": { servers: 127, server: "dgx-h100", fabric: { switch: "qm9700" } },
  "superpod-gb200": {
    racks: 16,
    server: "gb200-nvl72",
    fabric: { switch: "qm9700", servers_per_pod: 144, spines_per_pod: 24, rails_join_at: "core" },
  },
  "ocp-two-planes": {
    gpus: 512,
    server: { base: "dgx-b300", nic: "c8240" },
    fabric: { switch: "z9864f-on", uplink_gbps: 800 },
  },
  "juniper-chassis-spines": {
    servers: 256,
    server: "dgx-h100",
    fabric: {
      technology: "roce",
      switch: { id: "leaf-32", name: "Leaf, 32 × 400G", ports: 32, port_gbps: 400, breakout: 4 },
      spine_switch: { id: "chassis-288", name: "Chassis, 288 × 400G", ports: 288, port_gbps: 400 },
    },
  },
  "eight-planes": {
    gpus: 131_072,
    server: "dgx-b300",
    fabric: { switch: { base: "sn5610", breakout: 8 }, planes: 8, uplink_gbps: 100 },
  },
} satisfies Record<string, Scenario>;

export type DesignName = keyof typeof DESIGNS;

export const GPUS_OF: Readonly<Record<DesignName, number>> = {
  basepod: 64,
  "superpod-h100": 1016,
  "superpod-gb200": 1152,
  "ocp-two-planes": 512,
  "juniper-chassis-spines": 2048,
  "eight-planes": 131_072,
};
