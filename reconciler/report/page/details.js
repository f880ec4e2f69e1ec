// All that is known of one host, and of the cell that was chosen.

function facts(title, pairs) {
  const known = pairs.filter(([, value]) => value);
  const entries = known.flatMap(([name, value]) => [element("dt", {}, name), element("dd", {}, value)]);
  return [element("h3", {}, title), element("dl", {}, ...entries)];
}

function listed(title, className, texts) {
  if (!texts.length) return [];
  const list = element("ul", {});
  fill(list, texts.map((text) => element("li", {}, text)));
  return [element("h3", { className }, title), list];
}

function cellFacts(column, cell) {
  return facts(column.label, [
    ["Version", version(cell)],
    ["Drift", cell.drift],
    ["Owner", cell.owner],
    ["Commit", cell.commit],
    ["Digest", cell.digest],
    ["Verdict", cell.verdict],
  ]);
}

function hostFacts(host, now) {
  const when = (seconds) => [age(seconds, now), moment(seconds)].filter(Boolean).join(", ");
  return facts("Host", [
    ["Groups", host.groups.join(", ")],
    ["Home", host.home],
    ["State", host.state],
    ["Source", host.source],
    ["Ref", host.ref],
    ["Path", host.path],
    ["Signatures", host.checks_signatures ? "checked" : "not checked"],
    ["Revision", host.revision],
    ["Attempted", host.attempted_revision === host.revision ? "" : host.attempted_revision],
    ["Behind", { true: "yes", false: "no", null: "not known" }[host.behind]],
    ["Paused", host.paused ? "yes" : ""],
    ["Last apply", when(host.last_attempt)],
    ["Last report", when(host.sent_at)],
    ["Release", host.release],
  ]);
}

function showDetails(fleet, host, column) {
  const unmanaged = host.cells.filter((cell) => cell.marks.includes("unmanaged"));
  fill(byId("details-title"), [element("bdi", {}, host.label), ...host.flags.map(flagOf)]);
  fill(byId("facts"), [
    ...(column ? cellsAt(host, column).flatMap((cell) => cellFacts(column, cell)) : []),
    ...listed("Revoked, and still there", "revoked", host.revoked),
    ...listed("Errors", "failing", host.errors),
    ...listed("Held", "held", host.held),
    ...listed("Drifted", "drifted", host.drift),
    ...listed("Unmanaged", "unmanaged", unmanaged.map((cell) => fleet.columns[cell.column].label)),
    ...hostFacts(host, fleet.read_at),
  ]);
  byId("details").showModal();
}
