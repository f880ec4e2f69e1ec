// Which hosts and cells a filter leaves. Every word must be found in the host or in the cell.

const MARKS = ["revoked", "held", "drifted", "differs", "unmanaged"];
const MOST_WORDS = 30; // each is one bit of a number
const LEAST_OF_A_HASH = 4;

// `names` match by any part, `hashes` by their start, and `terms` only whole.
function searchable(names, hashes, terms) {
  const lower = (texts) => texts.filter(Boolean).map((text) => text.toLowerCase());
  return { names: lower(names), hashes: lower(hashes), terms: lower([...names, ...terms]) };
}

function prepare(fleet) {
  for (const cell of fleet.cells) {
    const { label, target, kind } = fleet.columns[cell.column];
    const hashes = [cell.commit, cell.digest, cell.digest?.replace("sha256:", "")];
    const terms = [cell.label, target, kind, cell.owner, cell.verdict];
    cell.search = searchable([label, cell.version], hashes, terms);
  }
  const rows = fleet.rows.map((row) => row.map((index) => fleet.cells[index]));
  const marksOfRows = rows.map((row) => new Set(row.flatMap((cell) => cell.marks)));
  for (const host of fleet.hosts) {
    host.cells = rows[host.row];
    host.has = new Set([...host.flags, ...marksOfRows[host.row]]);
    host.search = searchable([host.label, ...host.groups], [host.revision], [host.state, host.ref, host.release]);
  }
}

const quoted = (text) => `"${text.replace(/["\\]/g, "\\$&")}"`;

function wordsOf(query) {
  const found = query.toLowerCase().matchAll(/"((?:[^"\\]|\\.)*)"|"?(\S+)/g);
  const words = Array.from(found, ([, whole, part]) => ({
    text: part ?? whole.replace(/\\(.)/g, "$1"),
    isWhole: part === undefined,
  }));
  return words.filter((word) => word.text).slice(0, MOST_WORDS);
}

function isFound({ text, isWhole }, { names, hashes, terms }) {
  if (terms.includes(text)) return true;
  if (isWhole) return false;
  if (names.some((name) => name.includes(text))) return true;
  return text.length >= LEAST_OF_A_HASH && hashes.some((hash) => hash.startsWith(text));
}

// The hosts that are left, and for each column that is left, its cells with the number of hosts that have them.
function select(fleet, query, flag) {
  const words = wordsOf(query);
  const all = 2 ** words.length - 1;
  const found = (search) => words.reduce((bits, word, at) => (isFound(word, search) ? bits | (1 << at) : bits), 0);
  const mark = MARKS.includes(flag) ? flag : null;
  const ofCells = fleet.cells.map((cell) => found(cell.search));
  const isMarked = fleet.cells.map((cell) => mark === null || cell.marks.includes(mark));
  const uses = new Uint32Array(fleet.cells.length);
  const hostsOfColumn = new Uint32Array(fleet.columns.length);
  const lastCounted = new Array(fleet.columns.length);

  const hosts = fleet.hosts.filter((host) => {
    if (flag && !host.has.has(flag)) return false;
    const ofHost = found(host.search);
    let isLeft = ofHost === all;
    for (const index of fleet.rows[host.row]) {
      if (!isMarked[index] || (ofHost | ofCells[index]) !== all) continue;
      isLeft = true;
      uses[index] += 1;
      const { column } = fleet.cells[index];
      if (lastCounted[column] !== host) hostsOfColumn[column] += 1;
      lastCounted[column] = host;
    }
    return isLeft;
  });

  const columns = fleet.columns.map((column, index) => ({ ...column, index, hosts: hostsOfColumn[index], cells: [] }));
  fleet.cells.forEach((cell, index) => {
    if (uses[index]) columns[cell.column].cells.push({ cell, hosts: uses[index] });
  });
  return { hosts, columns: columns.filter((column) => column.hosts) };
}
