/** A share link's fragment, made without the engine, so that it can hold anything that a visitor might put there. */
export function fragmentFor(scenario) {
  const json = Buffer.from(JSON.stringify({ version: 1, ...scenario }));
  const hash = json.reduce((sum, byte) => Math.imul(sum ^ byte, 0x01000193), 0x811c9dc5);
  return `#fabricalc=1.${json.toString("base64url")}.${String(hash & 0xffff).padStart(5, "0")}`;
}
