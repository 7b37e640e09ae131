// Runs in a copy of the page, and leaves what it saw as JSON in #probe. See observed in browser_test.go.
addEventListener("load", () => {
  const byId = (id) => document.getElementById(id);
  const all = (selector) => [...document.querySelectorAll(selector)];
  const view = () => {
    const names = all(".group > .entry").filter((e) => e.checkVisibility()).map((e) => e.querySelector(".tags code").textContent);
    const empty = byId("filter-empty").checkVisibility() ? ["empty"] : [];
    return [byId("filter-count").textContent, ...names.map((name) => name.split("/").pop().slice(0, 6)).sort(), ...empty].join("|");
  };
  const seen = {
    ran: window.injected === true,
    made: all("*")
      .filter((e) => e.matches("img, [data-injected], [href^='javascript:' i]") || e.getAttributeNames().some((name) => name.startsWith("on")))
      .map((e) => e.tagName),
    text: document.querySelector("main").textContent,
    styled: getComputedStyle(document.querySelector("nav")).display === "flex",
    views: {},
  };
  try {
    for (const settings of ["", "text=ZEBRA plan", "harm=crash", "sdk=framework", "status=new", "status=known&sdk=framework"]) {
      byId("filter-clear").click();
      for (const [name, value] of new URLSearchParams(settings)) {
        byId(`filter-${name}`).value = value;
        byId(`filter-${name}`).dispatchEvent(new Event("input", { bubbles: true }));
      }
      seen.views[settings] = view();
    }
  } finally {
    const probe = document.createElement("pre");
    probe.id = "probe";
    probe.textContent = JSON.stringify(seen);
    document.body.replaceChildren(probe);
  }
});
