// Each figure is Plotly's traces and layout, or a sentence that says why there is nothing to draw.

const OURS = "blocktune";
const MEASURED = { name: "measured", color: "#1f62d0", symbol: "circle", dash: "solid", pattern: "", zorder: 1 };
const PREDICTED = { name: "predicted", color: "#c77700", symbol: "diamond-open", dash: "dash", pattern: "/" };
const BASELINE_COLORS = ["#159570", "#c8384f", "#8a56c2", "#6b7685", "#0e9bb5", "#7d6b1d"];
const INK = "#1c2430";
const FAINT = "#aab3c0";
const UNITS = {
  "TFLOP/s": (row, us) => row.flops / us / 1e6,
  "GB/s": (row, us) => row.bytes / us / 1e3,
  "µs": (row, us) => us,
};
const MAX_AXES = 10;
const MAX_LABELLED_TILES = 12; // along a side; the labels of more would overlap

const lookOf = (row) => (row.measured ? MEASURED : PREDICTED);
const shapeOf = (row) => [row.m, row.weight].filter((part) => part !== "").join(",");
// An operation that does not count its work has only times.
const unitsOf = (row) => Object.keys(UNITS).filter((unit) => UNITS[unit](row, 1));
const rounded = (value) => value.toFixed(value >= 100 ? 0 : value >= 10 ? 1 : 2);
const distinct = (values) => [...new Set(values)];
const ascending = (values) => [...values].sort((a, b) => a - b);
const sum = (values) => values.reduce((total, value) => total + value, 0);
const timeOf = (row, name) => row.benchmark.find((timing) => timing.name === name);
const baselinesOf = (rows) =>
  distinct(rows.flatMap((row) => row.benchmark.map(({ name }) => name))).filter((name) => name !== OURS).sort();
// Plotly reads a label as HTML. Hover texts are given whole, since its templates have no escape.
const literal = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
const hover = (texts) => ({ hoverinfo: "text", hovertext: texts.map((lines) => lines.map(literal).join("<br>")) });
const axis = (text, options) => ({
  title: { text, standoff: 8 }, automargin: true, gridcolor: "#e8ecf1", zeroline: false, ...options,
});

function median(values) {
  const sorted = ascending(values);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

function draw(plot, figure, onChoose) {
  Plotly.purge(plot);
  const absent = typeof figure === "string";
  plot.className = absent ? "plot absent" : "plot";
  plot.textContent = absent ? figure : "";
  if (absent) return;
  const layout = {
    font: { family: "system-ui, sans-serif", size: 12, color: INK },
    margin: { l: 10, r: 10, t: 10, b: 10 },
    legend: { orientation: "h", x: 0, y: 1, yanchor: "bottom" },
    showlegend: true,
    hovermode: "closest",
    ...figure.layout,
  };
  Plotly.newPlot(plot, figure.traces, layout, { responsive: true, displayModeBar: false });
  if (onChoose) plot.on("plotly_click", ({ points: [point] }) => onChoose(point.customdata));
}

// Our times, with a series for each source. The benchmark's is separate, since the baselines were timed beside it.
function ourSeries(rows) {
  const tuned = [MEASURED, PREDICTED].map((look) => ({
    look,
    name: `${OURS}, ${look.name}`,
    points: rows.filter((row) => row.us && lookOf(row) === look).map((row) => ({ row, us: row.us, note: row.config })),
  }));
  return [...tuned, benchmarkSeries(rows, OURS, { ...MEASURED, color: INK, symbol: "x-thin-open", dash: "dot" })];
}

function benchmarkSeries(rows, name, look) {
  const points = rows.filter((row) => timeOf(row, name)).map((row) => {
    const { us, imprecise } = timeOf(row, name);
    return { row, us, note: imprecise ? "outside blocktune's tolerance" : "timed by blocktune bench" };
  });
  return { look, name: name === OURS ? `${OURS}, in bench` : name, points };
}

function seriesTrace({ look, name, points }, mode, x, y) {
  const figures = (row, us) => unitsOf(row).map((unit) => `${rounded(UNITS[unit](row, us))} ${unit}`).join(", ");
  return {
    mode,
    zorder: look.zorder,
    name: literal(name),
    x: points.map(({ row }) => x(row)),
    y: points.map(({ row, us }) => y(row, us)),
    marker: { color: look.color, symbol: look.symbol, size: 7 },
    line: { color: look.color, dash: look.dash, width: 1.8 },
    ...hover(points.map(({ row, us, note }) => [`${shapeOf(row)}: ${name}`, figures(row, us), note])),
  };
}

function speedFigure(view, chosen, unit) {
  const rows = view.rows.filter((row) => row.weight === chosen.weight);
  const baselines = baselinesOf(view.rows).map((name, at) =>
    benchmarkSeries(rows, name, { color: BASELINE_COLORS[at % BASELINE_COLORS.length], symbol: "square", dash: "solid" }),
  );
  const series = [...ourSeries(rows), ...baselines].filter(({ points }) => points.length);
  if (!series.length) return "No config has a time at these sizes.";
  const ms = distinct(rows.map((row) => row.m));
  return {
    traces: series.map((one) => seriesTrace(one, "lines+markers", (row) => row.m, UNITS[unit])),
    layout: {
      xaxis: axis(literal(view.firstSize), { type: "log", ...(ms.length <= 12 && { tickvals: ms }) }),
      yaxis: axis(unit, unit === "µs" ? { type: "log" } : { rangemode: "tozero" }),
    },
  };
}

function rooflineFigure(view, chosen) {
  if (!chosen.flops) return "This operation does not count its arithmetic.";
  const intensity = (row) => row.flops / row.bytes;
  // A shape that was tuned is drawn once.
  const series = ourSeries(view.rows.map((row) => (row.us ? { ...row, benchmark: [] } : row)));
  const traces = series.filter(({ points }) => points.length).map((one) => ({
    ...seriesTrace(one, "markers", intensity, UNITS["TFLOP/s"]),
    customdata: one.points.map(({ row }) => row.place),
  }));
  if (!traces.length) return "No config has passed.";
  if (view.roof) {
    const { flopsPerUs, bytesPerUs } = view.roof;
    const ridge = flopsPerUs / bytesPerUs;
    const sorted = ascending([ridge, ...traces.flatMap((trace) => trace.x)].filter((x) => x > 0));
    const x = [sorted[0] / 1.5, ridge, sorted.at(-1) * 1.5];
    traces.push({
      mode: "lines",
      name: `${rounded(bytesPerUs / 1e3)} GB/s, ${rounded(flopsPerUs / 1e6)} TFLOP/s`,
      x,
      y: x.map((value) => Math.min(flopsPerUs, value * bytesPerUs) / 1e6),
      line: { color: FAINT },
      hoverinfo: "skip",
    });
  }
  if (chosen.us) {
    const marker = { symbol: "circle-open", size: 16, color: INK };
    const place = { x: [intensity(chosen)], y: [UNITS["TFLOP/s"](chosen, chosen.us)] };
    traces.push({ mode: "markers", name: shapeOf(chosen), ...place, marker, zorder: 2, hoverinfo: "skip" });
  }
  const decades = { type: "log", dtick: 1, exponentformat: "none" };
  return { traces, layout: { xaxis: axis("FLOP per byte", decades), yaxis: axis("TFLOP/s", decades) } };
}

const whyNoTimes = (row) => (row.trials ? "No trial of this shape has passed." : "This shape has no stored trials.");

function progressFigure(row) {
  if (!row.dots.length) return whyNoTimes(row);
  const look = lookOf(row);
  const trace = (name, points, style) => ({
    name,
    x: points.map(([number]) => number),
    y: points.map(([, us]) => us),
    ...hover(points.map(([number, us]) => [`${name}: ${rounded(us)} µs at trial ${number}`])),
    ...style,
  });
  const steps = [...row.improvements, [row.trials, row.improvements.at(-1)[1]]];
  return {
    traces: [
      trace(`${look.name} trial`, row.dots, { mode: "markers", marker: { color: FAINT, symbol: look.symbol, size: 5 } }),
      trace("best so far", steps, { mode: "lines", line: { shape: "hv", color: look.color, dash: look.dash } }),
    ],
    layout: {
      xaxis: axis("trial", row.trials < 10 && { dtick: 1 }),
      yaxis: axis("µs", { type: "log", minorloglabels: "complete" }),
    },
  };
}

function tilesFigure(row) {
  if (!row.tiles.length) return whyNoTimes(row);
  const [ms, ns] = [0, 1].map((at) => ascending(distinct(row.tiles.map((tile) => tile[at]))));
  if (!row.tiles.length) return "This needs two axes.";
  const [down, across] = row.tileAxes.map(literal);
  const best = row.improvements.at(-1)[1];
  const labelled = Math.max(ms.length, ns.length) <= MAX_LABELLED_TILES;
  const tileAxis = (name, sizes) => axis(name, { type: "category", categoryarray: sizes.map(String), showgrid: false });
  const trace = {
    type: "heatmap",
    x: row.tiles.map(([, n]) => String(n)),
    y: row.tiles.map(([m]) => String(m)),
    z: row.tiles.map(([, , us]) => us / best),
    text: row.tiles.map(([, , us]) => rounded(us)),
    ...(labelled && { texttemplate: "%{text}", textfont: { size: 11 } }),
    ...hover(row.tiles.map(([m, n, us, trials]) => [`${m}x${n}: ${rounded(us)} µs`, `the best of ${trials}`])),
    hoverongaps: false,
    // One scale for all shapes, so that a colour always means the same loss.
    zmin: 1,
    zmax: 1.5,
    colorscale: [[0, lookOf(row).color], [1, "#e9edf3"]],
    colorbar: { thickness: 8, outlinewidth: 0, tickvals: [1, 1.25, 1.5], ticktext: ["best", "1.25×", "≥1.5×"] },
    xgap: 2,
    ygap: 2,
  };
  return { traces: [trace], layout: { xaxis: tileAxis(across, ns), yaxis: tileAxis(down, ms), showlegend: false } };
}

function axesFigure(view, row) {
  if (!row.dots.length) return whyNoTimes(row);
  if (!row.axisCosts.length) return "Only one config of this shape has passed.";
  const look = lookOf(row);
  const costs = [...row.axisCosts].sort((a, b) => b[1] - a[1]).slice(0, MAX_AXES).reverse();
  const allCosts = view.rows.filter((other) => lookOf(other) === look).flatMap((other) => other.axisCosts);
  const usual = costs.map(([name]) => [name, median(allCosts.filter(([of]) => of === name).map(([, cost]) => cost))]);
  const trace = (name, pairs, style) => ({
    name,
    y: pairs.map(([axisName]) => axisName),
    x: pairs.map(([, cost]) => 100 * (cost - 1)),
    ...hover(pairs.map(([axisName, cost]) => [`${axisName}, ${name}: ${(100 * (cost - 1)).toFixed(1)}% slower`])),
    ...style,
  });
  const bars = { type: "bar", orientation: "h", marker: { color: look.color, pattern: { shape: look.pattern } } };
  const ticks = { mode: "markers", marker: { symbol: "line-ns-open", size: 14, color: INK, line: { width: 2 } } };
  return {
    traces: [trace("this shape", costs, bars), trace("median of all shapes", usual, ticks)],
    layout: {
      xaxis: axis("time lost with another value", { ticksuffix: "%", rangemode: "tozero" }),
      yaxis: axis("", { showgrid: false, dtick: 1, ticksuffix: " " }),
    },
  };
}

function failuresFigure(view) {
  const traces = [MEASURED, PREDICTED].map((look) => {
    const failed = view.rows.filter((row) => lookOf(row) === look).flatMap((row) => row.failed);
    const y = distinct(failed.map(([status]) => status));
    const x = y.map((status) => sum(failed.filter(([of]) => of === status).map(([, trials]) => trials)));
    const marker = { color: look.color, pattern: { shape: look.pattern } };
    return { type: "bar", orientation: "h", name: look.name, x, y, marker, hoverinfo: "x+y+name" };
  }).filter(({ x }) => x.length);
  if (!traces.length) return view.rows.some((row) => row.trials) ? "No trial has failed." : "There are no stored trials.";
  const few = sum(traces.flatMap(({ x }) => x)) < 10;
  const yaxis = axis("", { categoryorder: "total ascending", dtick: 1, ticksuffix: " " });
  return { traces, layout: { barmode: "stack", xaxis: axis("trials", few && { dtick: 1 }), yaxis } };
}
