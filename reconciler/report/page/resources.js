// A line for each resource, with its versions. A version leads to the hosts that have it.

const MOST_VERSIONS = 12;

function versionsOf(column) {
  const merged = new Map();
  for (const { cell, hosts } of column.cells) {
    const key = JSON.stringify([cell.label, cell.marks, cell.verdict]);
    merged.set(key, { cell, hosts: hosts + (merged.get(key)?.hosts ?? 0) });
  }
  return [...merged.values()].sort((one, other) => other.hosts - one.hosts);
}

function resourceLine(column, onChoice) {
  const versions = versionsOf(column);
  const buttons = versions.slice(0, MOST_VERSIONS).map(({ cell, hosts }) =>
    element("button", { onclick: () => onChoice(column, cell) }, version(cell), element("b", {}, number(hosts))),
  );
  if (versions.length > MOST_VERSIONS) buttons.push(`and ${number(versions.length - MOST_VERSIONS)} more`);
  const name = element("button", { className: "link", onclick: () => onChoice(column) }, column.label);
  return element(
    "tr",
    {},
    element("th", { scope: "row" }, name),
    element("td", {}, number(column.hosts)),
    element("td", {}, ...buttons),
  );
}
