// The content of the grid: hosts against resources.

const ROOM_OF_A_HOST = 42; // characters, for its name and its flags

const cellsAt = (host, column) => host.cells.filter((cell) => cell.column === column.index);
const flagOf = (flag) => element("span", { className: `flag ${flag}` }, flag);

function gravestFirst(hosts, flags) {
  const ranked = [...flags, "differs"];
  const weight = (host) => ranked.reduce((sum, flag) => sum * 2 + host.has.has(flag), 0);
  const weights = new Map(hosts.map((host) => [host, weight(host)]));
  return [...hosts].sort((one, other) => weights.get(other) - weights.get(one));
}

function hostHeader(host, now) {
  const facts = dotted([host.groups.join(", "), short(host.revision), age(host.last_attempt, now)]);
  const flags = element("span", { className: "flags", title: host.flags.join(", ") }, ...host.flags.map(flagOf));
  flags.classList.toggle("crowded", [host.label, ...host.flags].join("   ").length > ROOM_OF_A_HOST);
  return [
    element("div", { className: "line" }, element("bdi", { className: "name", title: host.label }, host.label), flags),
    element("small", { title: facts }, facts),
  ];
}

function columnHeader(column) {
  const where = column.target === "hermes" ? column.kind : `${column.kind} @${column.target}`;
  return [
    element("bdi", { className: "name", title: column.label }, column.name),
    element("small", { title: where }, where),
  ];
}

function hostsAgainstResources(hosts, columns, now, { onHost, onResource }) {
  return {
    rows: hosts.length + 1,
    columns: columns.length + 1,
    draw(row, at) {
      const [host, column] = [hosts[row - 1], columns[at - 1]];
      if (host && column) return cellsAt(host, column).map(version);
      if (host) return hostHeader(host, now);
      if (column) return columnHeader(column);
      const facts = dotted(["groups", "revision", "last apply"]);
      return [element("span", { className: "name" }, "Host"), element("small", {}, facts)];
    },
    open(row, at) {
      const [host, column] = [hosts[row - 1], columns[at - 1]];
      if (host) onHost(host, column);
      else if (column) onResource(column);
    },
  };
}
