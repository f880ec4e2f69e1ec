// Elements and wording. A string becomes a text node here, and is never parsed as HTML.

const byId = (id) => document.getElementById(id);

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function fill(parent, children) {
  const fragment = new DocumentFragment();
  for (const child of children) fragment.append(child);
  parent.replaceChildren(fragment);
}

const number = new Intl.NumberFormat("en").format;
const count = (amount, noun) => `${number(amount)} ${noun}${amount === 1 ? "" : "s"}`;
const dotted = (texts) => texts.filter(Boolean).join(" \u00b7 ");
const short = (revision) => (revision ?? "").replace("sha256:", "").slice(0, 7);

function moment(seconds) {
  const date = new Date(seconds * 1000);
  if (seconds === null || Number.isNaN(date.getTime())) return "";
  return date.toISOString().replace("T", " ").replace(/:\d\d\.\d+Z/, " UTC");
}

function age(seconds, now) {
  if (seconds === null) return "never";
  const minutes = Math.round((now - seconds) / 60);
  if (minutes < -5) return "in the future";
  if (minutes < 1) return "just now";
  if (minutes < 120) return `${minutes} min ago`;
  if (minutes < 48 * 60) return `${Math.floor(minutes / 60)} h ago`;
  return `${number(Math.floor(minutes / 60 / 24))} days ago`;
}

// A version with its marks. The style draws a sign for each, and a screen reader gets the word.
function version(cell) {
  const label = cell.label || cell.marks.join(", ");
  const marks = cell.verdict === "FAIL" ? [...cell.marks, "FAIL"] : cell.marks;
  const signs = marks.map((mark) => element("i", { className: `sign ${mark}`, role: "img", ariaLabel: mark }));
  const title = [cell.label, ...marks].filter(Boolean).join(", ");
  return element("span", { className: ["version", ...marks].join(" "), title }, ...signs, element("bdi", {}, label));
}
