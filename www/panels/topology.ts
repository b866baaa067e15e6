/** The fabric's drawing, its figures and the networks beside it. */

import { nothing } from "lit";
import type { Plan } from "../../wasm/js/api.js";
import type { Answer } from "../state/answer.js";
import { isTapered } from "../state/taper.js";
import { UNKNOWN } from "../text/format.js";
import { facts, joined, type Markup, section, table } from "../view/blocks.js";
import { drawing } from "../view/drawing.js";
import { drawnLater } from "../view/on-demand.js";
import { switchNames, tierCounts } from "../view/phrases.js";
import { poolTable } from "../view/pools.js";
import { fullWidth, type View } from "../view/view.js";

function fabricFacts({ t, format }: View, { networks: { compute } }: Plan) {
  if (!compute.tiers.length) return nothing;
  const between = compute.core_oversubscription;
  const servers = (count: number | null) =>
    t("topology.moreServers", { count: format.number(count) });
  return facts("tiles", [
    [
      t("topology.oversubscription"),
      format.ratio(compute.oversubscription),
      between !== null && t("topology.betweenPods", { ratio: format.ratio(between) }),
    ],
    [
      t("topology.bisection"),
      format.gbps(compute.bisection_gbps),
      t("perGpu", { value: format.gbps(compute.bisection_gbps_per_gpu) }),
    ],
    [t("topology.hops"), format.number(compute.hops)],
    [t("topology.freePorts"), format.number(compute.free_ports)],
    [
      t("topology.room"),
      servers(compute.servers_before_new_group),
      t("topology.beforeTier", { count: format.number(compute.servers_before_new_tier) }),
    ],
  ]);
}

function networkTable(view: View, { networks, pools }: Plan) {
  const { t, format } = view;
  const owners = pools.filter(({ joins, compute }) => joins === null && compute.tiers.length);
  const fabrics =
    pools.length > 1 && owners.length ? owners : [{ name: "", compute: networks.compute }];
  const all = [
    ...fabrics.map(({ name, compute }) => ["compute", compute, name] as const),
    ...(["storage", "frontend", "management"] as const).map(
      (kind) => [kind, networks[kind], ""] as const,
    ),
  ];
  const rows = all.map(([kind, network, pool]) => {
    const carrier =
      "carried_by" in network ? network.carried_by : network.tiers.length ? kind : null;
    const name = joined(t(`network.${kind}`), pool);
    if (carrier !== kind) {
      const note = carrier ? t.word(carrier) : t("topology.leftOut");
      return [name, note, UNKNOWN, UNKNOWN, UNKNOWN];
    }
    const technology =
      kind !== "compute" && network.technology === "roce" ? "ethernet" : network.technology;
    return [
      name,
      t.word(technology ?? UNKNOWN),
      switchNames(network.tiers) || UNKNOWN,
      tierCounts(view, network.tiers),
      // A network gives the speed of its first pool alone.
      pools.length > 1
        ? format.number(network.host_links)
        : `${format.number(network.host_links)} × ${format.gbps(network.host_link_gbps)}`,
    ];
  });
  const headings = [
    t("topology.network"),
    t("topology.technology"),
    t("field.fabric.switch"),
    t("topology.switches"),
    t("topology.hostLinks"),
  ];
  return table(t("topology.networks"), headings, rows, "wide");
}

const aboutPool = ({ hasSeveralPools, pool }: Answer, content: Markup) =>
  hasSeveralPools && content !== nothing ? section(pool.name, content) : content;

export function topology(view: View, answer: Answer) {
  const { plan } = answer;
  const { growth } = plan;
  return [
    drawing(view, answer, "topology", fullWidth(view)),
    poolTable(view, plan),
    aboutPool(answer, fabricFacts(view, plan)),
    isTapered(answer) ? drawnLater(view, (later) => later.oversubscription(view, answer)) : nothing,
    networkTable(view, plan),
    growth ? drawnLater(view, (later) => later.growthStages(view, answer, growth)) : nothing,
  ];
}
