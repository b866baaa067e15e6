/** The demo page, which `?lang=de` turns into German. */

const calculator = document.querySelector("fabric-calculator");
const link = document.querySelector<HTMLAnchorElement>("#language");

if (calculator && link) {
  if (new URLSearchParams(location.search).get("lang") === "de") {
    calculator.lang = "de";
    calculator.setAttribute("labels", "labels-de.json");
    Object.assign(link, { search: "", lang: "en", textContent: "English" });
  }
  // The design comes along.
  link.addEventListener("click", () => {
    link.hash = location.hash;
  });
}

export {};
