// Typesets the maths, starts the explorers, and works the downloads, the ledger's filters and the table of contents.
(() => {
  "use strict";

  if (window.katex) {
    for (const span of document.querySelectorAll("span.math")) {
      const displayMode = span.classList.contains("display");
      katex.render(span.textContent, span, { displayMode, throwOnError: false, strict: false });
    }
  }

  async function unpack(element) {
    const packed = await fetch(`data:application/gzip;base64,${element.dataset.gzip}`);
    return new Response(packed.body.pipeThrough(new DecompressionStream("gzip")));
  }

  // The charting library and the explorers' frames are most of the page, so they come compressed.
  for (const explorers of document.querySelectorAll("template#explorers")) {
    unpack(explorers).then(async (code) => {
      document.body.append(Object.assign(document.createElement("script"), { text: await code.text() }));
    });
  }

  for (const button of document.querySelectorAll("[data-save]")) {
    button.addEventListener("click", async () => {
      const still = button.closest("figure").querySelector(".still img");
      const content = await (button.dataset.gzip ? unpack(button) : fetch(still.src));
      const href = URL.createObjectURL(await content.blob());
      Object.assign(document.createElement("a"), { href, download: button.dataset.save }).click();
    });
  }

  for (const ledger of document.querySelectorAll(".ledger")) {
    const form = ledger.querySelector("form");
    const claims = [...ledger.querySelectorAll(".claim")];
    const filter = () => {
      const wanted = [...new FormData(form)].filter(([, value]) => value);
      for (const claim of claims) claim.hidden = wanted.some(([name, value]) => claim.dataset[name] !== value);
      const shown = claims.filter((claim) => !claim.hidden).length;
      form.querySelector("output").value = `${shown} of ${claims.length} claims`;
    };
    form.addEventListener("change", filter);
    filter();
  }

  // Beside the text the contents stay open; above it they would push the text off the screen.
  const contents = document.querySelector("nav details");
  const beside = matchMedia("(min-width: 1100px)");
  const fold = () => (contents.open = beside.matches);
  beside.addEventListener("change", fold);
  fold();

  const reading = new IntersectionObserver(
    (changes) => {
      for (const { target, isIntersecting } of changes) {
        contents.querySelector(`[href="#${CSS.escape(target.id)}"]`)?.classList.toggle("current", isIntersecting);
      }
    },
    { rootMargin: "-20% 0px -79% 0px" },
  );
  for (const section of document.querySelectorAll("section[id]")) reading.observe(section);
})();
