// Redraws the manual's pictures in docs/images from dist/. Run `make npm` first.
// With names as arguments, it redraws only those.

import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { launch, serve } from "../tests/browser/support/browser.mjs";
import { pasteLog, settled } from "../tests/browser/support/panels.mjs";
import { enter } from "../tests/browser/support/visitor.mjs";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

const MARGIN_PX = 8;
const text = (path) => readFileSync(path, "utf8");
const [server, browser] = [await serve("dist", "/fabricalc/"), await launch()];

async function open(body) {
  const viewport = { width: 1200, height: 900 };
  const page = await browser.newPage({ viewport, deviceScaleFactor: 1.5 });
  const start =
    '<!doctype html><html lang="en"><body style="margin: 24px; font-family: system-ui">';
  await page.goto(server.add("/page.html", start + body));
  await page.locator(".frame:not(.loading)").waitFor();
  return page;
}

const calculator = (scenario, panels) =>
  open(`<script type="module" src="/fabricalc/widget.js"></script>
    <fabric-calculator scenario='${JSON.stringify(scenario)}' ${panels ? `panels="${panels}"` : ""}></fabric-calculator>`);

/** Each gives the part of a page to draw, with the design that its guide uses. */
const PICTURES = {
  async widget() {
    const page = await calculator({ gpus: 1024, training: { model: "llama-3.1-405b" } });
    await page.locator(".drawing").waitFor();
    return page.locator("fabric-calculator");
  },

  async size() {
    const lengths = { input_tokens: 2000, output_tokens: 500 };
    const level = { min_tokens_per_s_per_user: 30, max_first_token_s: 2 };
    const page = await calculator({ inference: { precision: "fp8", ...lengths, ...level } });
    await page.getByRole("button", { name: "Start from a need" }).click();
    await enter(page.getByLabel("Concurrent users", { exact: true }), "5000");
    await settled(page);
    await page.locator(".start .cards > li").first().waitFor();
    return page.locator(".start");
  },

  async quote() {
    const pools = [
      { name: "train", servers: 48, server: "dgx-b200" },
      { name: "old", servers: 15, server: "dgx-h100", joins: "train" },
      { name: "serve", racks: 2, server: "gb200-nvl72", inference: { model: "deepseek-v3" } },
      { name: "login", servers: 4, server: "cpu-server" },
    ];
    const scenario = { pools, scope: "cluster", service_nodes: { login: 0 } };
    const page = await calculator(scenario, "racks");
    return page.locator(".drawing");
  },

  async embed() {
    for (const name of ["rules.json", "prices.csv"]) {
      server.add(`/fabricalc/${name}`, text(`examples/${name}`));
    }
    const page = await open(/```html\n(.*?)```/s.exec(text("docs/guides/embed.md"))[1]);
    await page.locator(".drawing").waitFor();
    return page.locator("body > form");
  },

  async accept() {
    const planned = { servers: 8, server: "dgx-a100", fabric: { switch: "qm8700" } };
    const page = await calculator(planned, "check");
    await pasteLog(page, text("examples/swapped-cable.ibnetdiscover"));
    await page.locator(".faults").waitFor();
    return page.locator(".panel");
  },
};

/** A screenshot as WebP, which is a fraction of the PNG's size. */
async function photograph(subject) {
  const page = subject.page();
  await subject.waitFor();
  await page.evaluate(() => scrollTo(0, 0));
  const { x, y, width, height } = await subject.boundingBox();
  const clip = {
    x: x - MARGIN_PX,
    y: y - MARGIN_PX,
    width: width + 2 * MARGIN_PX,
    height: height + 2 * MARGIN_PX,
  };
  const png = await page.screenshot({ clip, fullPage: true });
  const address = await page.evaluate(async (base64) => {
    const image = Object.assign(new Image(), { src: `data:image/png;base64,${base64}` });
    await image.decode();
    const canvas = document.createElement("canvas");
    Object.assign(canvas, { width: image.width, height: image.height });
    canvas.getContext("2d").drawImage(image, 0, 0);
    return canvas.toDataURL("image/webp", 0.8);
  }, png.toString("base64"));
  await page.close();
  return Buffer.from(address.split(",")[1], "base64");
}

const asked = process.argv.slice(2);
try {
  for (const name of asked.length ? asked : Object.keys(PICTURES)) {
    writeFileSync(`docs/images/${name}.webp`, await photograph(await PICTURES[name]()));
  }
} finally {
  await browser.close();
  server.close();
}
