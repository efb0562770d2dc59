// The controls: one view is shown at a time, and one of its rows is chosen.

const byId = (id) => document.getElementById(id);
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
let view, chosen, lines;

function showView() {
  view = views[byId("view").value];
  const { rows } = view;
  rows.forEach((row, place) => (row.place = place));
  const predicted = rows.filter((row) => !row.measured).length;
  byId("summary").textContent = [
    counted(distinct(rows.map(shapeOf)).length, "shape") + (predicted ? ` (${predicted} predicted)` : ""),
    counted(sum(rows.map((row) => row.trials)), "trial"),
    counted(sum(rows.map(failedIn)), "failure"),
  ].join(", ");
  byId("stale").hidden = view.current;
  byId("first-size").textContent = view.firstSize;
  byId("other-sizes").textContent = view.otherSizes;
  const unit = byId("unit").value;
  byId("unit").replaceChildren(...unitsOf(rows[0]).map((name) => new Option(name, name, false, name === unit)));
  byId("weight").replaceChildren(...distinct(rows.map((row) => row.weight)).map((weight) => new Option(weight)));

  lines = fillTable(byId("best"), bestColumns(view), rows);
  for (const [row, line] of lines) {
    line.tabIndex = 0;
    line.onclick = () => choose(row);
    line.onkeydown = ({ key }) => key === "Enter" && choose(row);
  }
  filterRows();
  fillTable(byId("causes"), CAUSE_COLUMNS, view.causes);
  byId("more-causes").textContent = view.moreCauses
    ? `And ${counted(view.moreCauses, "rarer cause")}, which blocktune export --all-trials lists.`
    : "";
  draw(byId("failures"), failuresFigure(view));
  chooseWeight(fullestWeight(rows));
}

// The n,k with the most times to plot against m.
function fullestWeight(rows) {
  const times = new Map();
  for (const row of rows) times.set(row.weight, (times.get(row.weight) ?? 0) + row.benchmark.length + Boolean(row.us));
  return [...times].sort((a, b) => b[1] - a[1])[0][0];
}

function chooseWeight(weight) {
  const rows = view.rows.filter((row) => row.weight === weight);
  reveal(rows.sort((a, b) => b.dots.length - a.dots.length)[0]);
}

// Scrolls the table, and not the page as scrollIntoView would.
function reveal(row) {
  choose(row);
  byId("best").parentElement.scrollTop = lines.get(row).offsetTop - byId("best").tHead.offsetHeight;
}

function choose(row) {
  lines.get(chosen)?.removeAttribute("aria-current");
  chosen = row;
  lines.get(row).setAttribute("aria-current", "true");
  byId("weight").value = row.weight;
  for (const label of document.querySelectorAll(".chosen")) label.textContent = `${shapeOf(row)}, ${lookOf(row).name}`;
  drawSpeed();
  // Plotly must finish with the click before its plot is replaced.
  draw(byId("roofline"), rooflineFigure(view, row), (place) => setTimeout(() => reveal(view.rows[place])));
  draw(byId("progress"), progressFigure(row));
  draw(byId("tiles"), tilesFigure(row));
  draw(byId("axes"), axesFigure(view, row));
}

function drawSpeed() {
  draw(byId("speed"), speedFigure(view, chosen, byId("unit").value));
}

function filterRows() {
  const words = byId("filter").value.toLowerCase().split(/\s+/);
  for (const [row, line] of lines) {
    const text = `${shapeOf(row)} ${configText(row)} ${lookOf(row).name}`.toLowerCase();
    line.hidden = !words.every((word) => text.includes(word));
  }
}

views.forEach(({ gpu, kind, versions, current }, at) => {
  byId("view").add(new Option(`${gpu} · ${kind} · ${versions}${current ? "" : " (not installed)"}`, at));
});
byId("view").onchange = showView;
byId("weight").onchange = ({ target }) => chooseWeight(target.value);
byId("unit").onchange = drawSpeed;
byId("filter").oninput = filterRows;
showView();
