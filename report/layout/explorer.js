// Turns each <div class="explorer"> into sliders over frames that gengap has computed.
// Nothing is calculated here: a position of the sliders only picks a frame.
// `explorers` maps each figure to its JSON, as text that is parsed only when the reader comes near.
function startExplorers(explorers) {
  "use strict";

  const GLYPHS = {
    circle: "●", square: "■", diamond: "◆", cross: "✚", x: "✖",
    "triangle-up": "▲", "triangle-down": "▼", "triangle-left": "◀", "triangle-right": "▶",
  };
  const DASHES = { dash: [4, 3], dot: [2, 2], dashdot: [8, 2, 2, 2], longdash: [10, 3], solid: [10, 0] };
  const AXIS = { automargin: true, fixedrange: true, zeroline: false, gridcolor: "#E8E8E8",
    showline: true, mirror: true, linecolor: "#BBBBBB" };
  const LAYOUT = { showlegend: false, dragmode: false, margin: { l: 52, r: 14, t: 4, b: 42 },
    font: { size: 12, family: getComputedStyle(document.body).getPropertyValue("--sans") } };
  const CONFIG = { displayModeBar: false, responsive: true, typesetMath: false };

  // Strings among the children become text nodes, so a user's words are never read as HTML.
  function element(tag, properties, ...children) {
    const node = Object.assign(document.createElement(tag), properties);
    node.append(...children);
    return node;
  }

  function painted(style, ...children) {
    const node = element("span", {}, ...children);
    Object.assign(node.style, style);
    return node;
  }

  // Returns a fresh copy, which plotly may change, with each {"@": i} replaced by the pool's i-th value.
  function resolve(value, pool) {
    if (value === null || typeof value !== "object") return value;
    if (Array.isArray(value)) return value.map((item) => resolve(item, pool));
    if ("@" in value) return resolve(pool[value["@"]], pool);
    return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, resolve(item, pool)]));
  }

  function dashed(colour, dash) {
    let end = 0;
    const stops = DASHES[dash].map((length, i) => `${i % 2 ? "transparent" : colour} ${end}px ${(end += length)}px`);
    return `repeating-linear-gradient(90deg, ${stops})`;
  }

  function legendKey({ label, shape, colour, opacity, dash, width, marker, hollow }) {
    const swatch = element("span", { className: "swatch", ariaHidden: "true" });
    const height = shape === "fill" ? "100%" : `${width}pt`;
    if (shape !== "dots") swatch.append(painted({ width: "100%", height, opacity, background: dashed(colour, shape === "fill" ? "solid" : dash) }));
    if (marker) swatch.append(painted({ color: colour, fontSize: "0.75em" }, hollow ? "○" : GLYPHS[marker]));
    return element("span", {}, swatch, label);
  }

  function colourBar({ colours, ends, log }) {
    const bar = painted({ width: "10em", height: "0.8em", background: `linear-gradient(90deg, ${colours})` });
    return element("span", {}, ends[0], bar, ends[1], log ? " (logarithmic)" : "");
  }

  function readings(columns, rows) {
    const first = rows.some(([title]) => title) ? 0 : 1;
    const line = (tag, texts) => element("tr", {}, ...texts.slice(first).map((text) => element(tag, {}, text)));
    return element("table", {}, line("th", ["", ...columns]), ...rows.map((row) => line("td", row)));
  }

  function build(root, text) {
    const { controls, columns, frames, pool, keepsStill, held } = JSON.parse(text);
    const still = root.querySelector(".still");
    const keys = element("div", { className: "keys" });
    const charts = element("div", { className: "charts", role: "img", ariaLabel: still.querySelector("img")?.alt });
    const numbers = element("div", { className: "readings", ariaLive: "polite" });
    const sliders = controls.map(({ label, values, start }) => {
      const input = element("input", { type: "range", min: 0, max: values.length - 1, value: start, ariaLabel: label, oninput: show });
      const value = element("span", { className: "value", ariaHidden: "true" });
      return { values, input, value, row: element("label", {}, element("span", {}, label), input, value) };
    });

    // Pointing at a cell of a heat map moves the sliders of its row and column.
    function steer(steers, cell) {
      steers?.forEach((axis, i) => {
        const stop = axis?.[1][cell[i]];
        if (Number.isInteger(stop)) sliders[axis[0]].input.value = stop;
      });
      show();
    }

    function draw(chart, cursors, box) {
      const [title, plot] = box.children;
      const { xaxis, yaxis, ...rest } = chart.layout;
      const layout = { ...structuredClone(LAYOUT), ...rest, xaxis: { ...AXIS, ...xaxis }, yaxis: { ...AXIS, ...yaxis } };
      const isNew = !plot.data;
      title.textContent = chart.title;
      plot.classList.toggle("square", chart.square);
      Plotly.react(plot, [...chart.traces, ...cursors].map(({ look, ...data }) => ({ ...look, ...data })), layout, CONFIG);
      if (isNew && chart.steers) {
        for (const event of ["plotly_hover", "plotly_click"]) {
          plot.on(event, ({ points }) => steer(chart.steers, points[0].pointNumber));
        }
      }
    }

    let shown;
    function show() {
      const index = sliders.reduce((total, { values, input }) => total * values.length + input.valueAsNumber, 0);
      if (index === shown) return;
      shown = index;
      for (const { values, input, value } of sliders) {
        value.textContent = input.ariaValueText = values[input.valueAsNumber];
      }
      const [drawing, cursors, rows] = resolve(frames[index], pool);
      const { keys: entries, bar } = drawing.legend;
      keys.replaceChildren(...entries.map(legendKey), ...(bar ? [colourBar(bar)] : []));
      numbers.replaceChildren(readings(columns, rows));
      if (charts.children.length !== drawing.charts.length) {
        charts.querySelectorAll(".plot").forEach((plot) => Plotly.purge(plot));
        const boxes = drawing.charts.map(() => element("div", {}, element("div", {}), element("div", { className: "plot" })));
        charts.replaceChildren(...boxes);
      }
      drawing.charts.forEach((chart, i) => draw(chart, cursors[i], charts.children[i]));
    }

    const panel = element("div", { className: "sliders" }, ...sliders.map(({ row }) => row));
    const note = element("p", { className: "note" }, held && `For ${held}`);
    root.append(element("div", { className: "live" }, panel, keys, charts, numbers, note));
    root.classList.add(keepsStill ? "under-still" : "over-still");
    root.removeAttribute("tabindex");
    show();
  }

  const wake = (root) => {
    observer.unobserve(root);
    if (!root.querySelector(".live")) build(root, explorers[root.dataset.figure]);
  };
  const observer = new IntersectionObserver(
    (entries) => entries.filter((entry) => entry.isIntersecting).forEach((entry) => wake(entry.target)),
    { rootMargin: "400px" },
  );
  for (const root of document.querySelectorAll("div.explorer")) {
    // The Tab key must not pass over an explorer that is still far below the window.
    root.tabIndex = 0;
    root.addEventListener("focus", () => { wake(root); root.querySelector("input").focus(); }, { once: true });
    observer.observe(root);
  }
}
