/** Small .xlsx workbooks, laid out as Excel saves them. */

import { strToU8, zipSync } from "fflate";

const KINDS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll('"', "&quot;");
const links = (targets) =>
  `<Relationships>${targets.map(([kind, target], id) => `<Relationship Id="r${id}" Type="${KINDS}/${kind}" Target="${target}"/>`).join("")}</Relationships>`;

/** A sheet has a `name`, perhaps a `state`, and `rows` or its own `xml`. A cell is text, a number, or `[number, format]`. */
export function workbook(...sheets) {
  const [strings, formats] = [[], []];
  const cell = (value, reference) => {
    if (typeof value === "string")
      return `<c r="${reference}" t="s"><v>${strings.push(value) - 1}</v></c>`;
    const [number, format] = [value].flat();
    return `<c r="${reference}" s="${format ? formats.push(format) : 0}"><f>1+1</f><v>${number}</v></c>`;
  };
  const row = (cells, index) =>
    `<row r="${index + 1}">${cells.map((value, column) => cell(value, "ABCDEFGH"[column] + (index + 1))).join("")}</row>`;
  const parts = Object.fromEntries(
    sheets.map(({ rows, xml }, index) => [
      `xl/worksheets/sheet${index}.xml`,
      `<worksheet><sheetData>${xml ?? rows.map(row).join("")}</sheetData></worksheet>`,
    ]),
  );
  const listed = sheets.map(
    ({ name, state = "visible" }, id) => `<sheet name="${name}" state="${state}" r:id="r${id}"/>`,
  );
  const codes = formats.map(
    (code, index) => `<numFmt numFmtId="${164 + index}" formatCode="${escaped(code)}"/>`,
  );
  const styles = formats.map((_, index) => `<xf numFmtId="${164 + index}"/>`);
  Object.assign(parts, {
    "_rels/.rels": links([["officeDocument", "xl/workbook.xml"]]),
    "xl/workbook.xml": `<workbook xmlns:r="${KINDS}"><sheets>${listed.join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": links([
      ...sheets.map((_, index) => ["worksheet", `worksheets/sheet${index}.xml`]),
      ["sharedStrings", "sharedStrings.xml"],
      ["styles", "styles.xml"],
    ]),
    "xl/sharedStrings.xml": `<sst>${strings.map((text) => `<si><t>${escaped(text)}</t></si>`).join("")}</sst>`,
    "xl/styles.xml": `<styleSheet><numFmts>${codes.join("")}</numFmts><cellXfs><xf numFmtId="0"/>${styles.join("")}</cellXfs></styleSheet>`,
  });
  return Buffer.from(
    zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)]))),
  );
}
