// A column has a title, a row's value to sort by, and how to show it. Stored text goes in as textContent only.

const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
const failedIn = (row) => sum(row.failed.map(([, trials]) => trials));
const SOURCE_COLUMN = { title: "source", kind: "words", value: (row) => lookOf(row).name };
const CAUSE_COLUMNS = [
  { title: "status", kind: "words", value: (cause) => cause.status },
  SOURCE_COLUMN,
  { title: "trials", value: (cause) => cause.trials },
  { title: "shapes", value: (cause) => cause.shapes },
  { title: "for example", kind: "prose", value: (cause) => cause.example },
];

function configText(row) {
  if (row.config) return row.inTable ? row.config : `${row.config} (fastest trial, not in the table)`;
  return row.trials ? "none passed" : "not tuned";
}

function bestColumns(view) {
  const speeds = ["µs", "TFLOP/s", "GB/s"].filter((unit) => unitsOf(view.rows[0]).includes(unit)).map((unit) => ({
    title: unit,
    value: (row) => row.us && UNITS[unit](row, row.us),
    text: rounded,
  }));
  const baselines = baselinesOf(view.rows).map((name) => ({
    title: name,
    value: (row) => (timeOf(row, name) && timeOf(row, OURS) ? timeOf(row, name).us / timeOf(row, OURS).us : null),
    text: (ratio) => `${ratio.toFixed(2)}×`,
  }));
  return [
    { title: shapeOf({ m: view.firstSize, weight: view.otherSizes }), kind: "words", value: shapeOf },
    { title: "config", kind: "prose", value: configText },
    SOURCE_COLUMN,
    ...speeds,
    ...baselines,
    { title: "trials", value: (row) => row.trials },
    { title: "failed", value: failedIn },
  ];
}

// Returns the line of each row.
function fillTable(table, columns, rows) {
  const lines = new Map(rows.map((row) => [row, tableLine(columns, row)]));
  const head = element("tr");
  for (const column of columns) {
    const cell = head.appendChild(element("th", { className: column.kind ?? "" }));
    cell.appendChild(element("button", { textContent: column.title })).onclick = () => {
      const sign = cell.ariaSort === "ascending" ? -1 : 1;
      for (const other of head.children) other.ariaSort = null;
      cell.ariaSort = sign > 0 ? "ascending" : "descending";
      for (const row of sortedBy(column, sign, rows)) table.tBodies[0].append(lines.get(row));
    };
  }
  table.tHead.replaceChildren(head);
  table.tBodies[0].replaceChildren();
  for (const line of lines.values()) table.tBodies[0].append(line);
  table.hidden = !rows.length;
  return lines;
}

function tableLine(columns, row) {
  const line = element("tr", { className: lookOf(row).name });
  for (const { value, text = String, kind = "" } of columns) {
    line.append(element("td", { className: kind, textContent: value(row) === null ? "–" : text(value(row)) }));
  }
  return line;
}

// Rows with no value go last either way.
function sortedBy({ value, kind }, sign, rows) {
  const compare = kind ? new Intl.Collator("en", { numeric: true }).compare : (a, b) => a - b;
  const valued = rows.filter((row) => value(row) !== null).sort((a, b) => sign * compare(value(a), value(b)));
  return [...valued, ...rows.filter((row) => value(row) === null)];
}
