// The controls. What they are set to is kept after the address's "#", so that a view can be linked to.

const RESOURCES_AT_ONCE = 200;
const BAD_REPORTS_AT_FIRST = 3;

const fleet = JSON.parse(byId("data").textContent);
const grid = new Grid(byId("hosts"));
const FLAGS = [...fleet.flags, "differs", "unmanaged"];
const DEFAULTS = { filter: "", flag: "", view: "hosts", order: "gravest" };
const chosen = { ...DEFAULTS };

function showAbout() {
  const { head } = fleet;
  const uncompared = fleet.hosts.filter((host) => host.behind === null).length;
  const parts = [
    `${count(fleet.hosts.length, "host")} in ${fleet.place}`,
    `read ${moment(fleet.read_at)}`,
    head?.revision ? `head ${short(head.revision)} of ${head.ref ?? head.source}` : "the head is not known",
    head?.revision && uncompared && `${count(uncompared, "host")} not compared with it`,
    fleet.name && `only ${fleet.name}`,
    fleet.only_behind && "only hosts that are behind",
    fleet.unselected && `${count(fleet.unselected, "host")} not selected`,
    fleet.of_other_states && `${count(fleet.of_other_states, "host")} of other states left out`,
  ];
  byId("about").textContent = dotted(parts);
  document.title = byId("title").textContent = head?.state ? `Fleet of ${head.state}` : "Fleet";
}

function showErrors() {
  const lead = fleet.head ? "Not all of the state could be read" : "The state could not be read, so the hosts are not compared with it";
  const textContent = `${lead}: ${fleet.errors.join(" ")}`;
  Object.assign(byId("errors"), { hidden: !fleet.errors.length, textContent });
}

function showBadReports() {
  const [box, bad] = [byId("bad-reports"), fleet.bad_reports];
  Object.assign(box, { hidden: !bad.length, open: bad.length <= BAD_REPORTS_AT_FIRST });
  box.querySelector("summary").textContent = `${count(bad.length, "bad report")}, left out`;
  const line = ({ key, reason }) => element("li", {}, element("bdi", { className: "name" }, key), ": ", reason);
  fill(box.querySelector("ul"), bad.map(line));
}

function flagButton(flag) {
  const hosts = fleet.hosts.filter((host) => host.has.has(flag)).length;
  const onclick = () => choose({ flag: chosen.flag === flag ? "" : flag });
  const properties = { value: flag, className: hosts ? flag : "none", onclick };
  const isUnknown = flag === "behind" && fleet.hosts.every((host) => host.behind === null);
  return element("button", properties, `${flag} `, element("b", {}, isUnknown ? "not known" : number(hosts)));
}

function showHostsOf(column, cell) {
  const filter = [column.label, cell?.label].filter(Boolean).map(quoted).join(" ");
  const flag = MARKS.find((mark) => cell?.marks.includes(mark)) ?? chosen.flag;
  choose({ filter, flag, view: "hosts" });
  byId("hosts").focus();
}

function showResources(columns, from = 0) {
  const body = byId("resources").querySelector("tbody");
  const end = from + RESOURCES_AT_ONCE;
  if (from === 0) body.replaceChildren();
  body.append(...columns.slice(from, end).map((column) => resourceLine(column, showHostsOf)));
  Object.assign(byId("more"), { hidden: columns.length <= end, onclick: () => showResources(columns, end) });
}

function showControls() {
  byId("filter").value = chosen.filter;
  byId("order").value = chosen.order;
  byId("ordering").hidden = chosen.view !== "hosts";
  for (const button of byId("flags").children) button.ariaPressed = button.value === chosen.flag;
  for (const button of byId("views").children) button.ariaPressed = button.value === chosen.view;
}

function share(left, all, noun) {
  const whole = count(all.length, noun);
  return left.length < all.length ? `${number(left.length)} of ${whole}` : whole;
}

function show() {
  const { hosts, columns } = select(fleet, chosen.filter, chosen.flag);
  showControls();
  byId("shown").textContent = `${share(hosts, fleet.hosts, "host")}, ${share(columns, fleet.columns, "resource")}`;
  byId("nothing").hidden = hosts.length > 0;
  for (const view of ["hosts", "resources"]) byId(view).hidden = chosen.view !== view || !hosts.length;
  if (chosen.view === "resources") {
    showResources(columns);
    return;
  }
  const ordered = chosen.order === "name" ? hosts : gravestFirst(hosts, fleet.flags);
  const actions = { onHost: (host, column) => showDetails(fleet, host, column), onResource: showHostsOf };
  grid.show(hostsAgainstResources(ordered, columns, fleet.read_at, actions));
}

function choose(changes) {
  Object.assign(chosen, changes);
  show();
  const changed = Object.entries(chosen).filter(([key, value]) => value !== DEFAULTS[key]);
  history.replaceState(null, "", `#${new URLSearchParams(changed)}`);
}

function followAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  const among = (key, values) => (values.includes(given.get(key)) ? given.get(key) : DEFAULTS[key]);
  chosen.filter = given.get("filter") ?? "";
  chosen.flag = among("flag", FLAGS);
  chosen.view = among("view", ["resources"]);
  chosen.order = among("order", ["name"]);
  show();
}

function press(event) {
  const isTyping = event.target === byId("filter");
  if (byId("details").open || event.ctrlKey || event.metaKey) return;
  if (event.key === "Escape") choose({ filter: "", flag: "" });
  else if (event.key === "/" && !isTyping) byId("filter").select();
  else if (["ArrowDown", "Enter"].includes(event.key) && isTyping) byId("hosts").focus();
  else return;
  event.preventDefault();
}

prepare(fleet);
if (!fleet.hosts.length) byId("nothing").textContent = "There is no host to show.";
showAbout();
showErrors();
showBadReports();
fill(byId("flags"), FLAGS.map(flagButton));
followAddress();

addEventListener("hashchange", followAddress);
addEventListener("keydown", press);
byId("filter").oninput = (event) => choose({ filter: event.target.value });
byId("order").onchange = (event) => choose({ order: event.target.value });
for (const button of byId("views").children) button.onclick = () => choose({ view: button.value });
byId("close").onclick = () => byId("details").close();
byId("details").onmousedown = (event) => {
  if (event.target === byId("details")) byId("details").close(); // only its backdrop is not covered by a child
};
