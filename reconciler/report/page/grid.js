// A grid whose first row and column stay in view. A large one has elements only for what can be seen.

const DRAWN_WHOLE = 2000; // cells: the browser's own search then finds them all
const MARGIN = { rows: 8, columns: 2 };

const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

class Grid {
  // `content` has `rows` and `columns`, headers included, `draw(row, column)` and `open(row, column)`.
  #content = { rows: 0, columns: 0 };
  #active = { row: 1, column: 0 };
  #drawn = "";
  #view;
  #sheet = element("div", { className: "sheet", role: "rowgroup" });

  constructor(view) {
    this.#view = view;
    view.append(this.#sheet);
    view.addEventListener("scroll", () => this.#draw());
    view.addEventListener("keydown", (event) => this.#press(event));
    view.addEventListener("click", (event) => this.#click(event));
    new ResizeObserver(() => this.#draw()).observe(view);
  }

  show(content) {
    this.#content = content;
    this.#active = { row: 1, column: 0 };
    this.#drawn = "";
    Object.assign(this.#view, { ariaRowCount: content.rows, ariaColCount: content.columns });
    this.#sheet.style.setProperty("--rows", content.rows - 1);
    this.#sheet.style.setProperty("--columns", content.columns - 1);
    this.#view.scrollTo(0, 0);
    this.#draw();
  }

  // The style sets the sizes. `rows` and `columns` are how many fit beside the headers.
  #sizes() {
    const style = getComputedStyle(this.#view);
    const pixels = (name) => parseFloat(style.getPropertyValue(name));
    const [height, width] = [pixels("--row-height"), pixels("--column-width")];
    const rows = (this.#view.clientHeight - pixels("--header-height")) / height;
    const columns = (this.#view.clientWidth - pixels("--header-width")) / width;
    return { height, width, rows, columns };
  }

  #draw() {
    const { rows, columns } = this.#content;
    const sizes = this.#sizes();
    const isWhole = rows * columns <= DRAWN_WHOLE;
    const span = (scrolled, fit, margin, total) => {
      const first = isWhole ? 1 : Math.max(1, Math.floor(scrolled) + 1 - margin);
      const end = isWhole ? total : Math.min(total, Math.ceil(scrolled + fit) + 1 + margin);
      return [0, ...Array.from({ length: end - first }, (_, step) => first + step)];
    };
    const down = span(this.#view.scrollTop / sizes.height, sizes.rows, MARGIN.rows, rows);
    const across = span(this.#view.scrollLeft / sizes.width, sizes.columns, MARGIN.columns, columns);
    if (rows && this.#drawn !== `${down}/${across}`) {
      this.#drawn = `${down}/${across}`;
      fill(this.#sheet, down.map((row) => this.#row(row, across)));
    }
    this.#markActive();
  }

  #row(row, across) {
    const line = element("div", { role: "row", ariaRowIndex: row + 1 });
    line.style.setProperty("--row", row - 1);
    for (const column of across) {
      const cell = element("div", { id: `cell-${row}-${column}`, role: "gridcell", ariaColIndex: column + 1 });
      if (column === 0) cell.role = "rowheader";
      if (row === 0) cell.role = "columnheader";
      cell.style.setProperty("--column", column - 1);
      cell.append(...this.#content.draw(row, column));
      line.append(cell);
    }
    return line;
  }

  #markActive() {
    const id = `cell-${this.#active.row}-${this.#active.column}`;
    this.#sheet.querySelector(".active")?.classList.remove("active");
    byId(id)?.classList.add("active");
    this.#view.setAttribute("aria-activedescendant", byId(id) ? id : "");
  }

  #moveTo(row, column) {
    row = clamp(row, 0, this.#content.rows - 1);
    column = clamp(column, 0, this.#content.columns - 1);
    this.#active = { row, column };
    const [view, { height, width, rows, columns }] = [this.#view, this.#sizes()];
    if (row) view.scrollTop = clamp(view.scrollTop, (row - Math.max(rows, 1)) * height, (row - 1) * height);
    if (column) view.scrollLeft = clamp(view.scrollLeft, (column - Math.max(columns, 1)) * width, (column - 1) * width);
    this.#draw();
  }

  #press(event) {
    const { row, column } = this.#active;
    const page = Math.max(1, Math.floor(this.#sizes().rows));
    const isFar = event.ctrlKey || event.metaKey;
    const moves = {
      ArrowUp: [row - 1, column],
      ArrowDown: [row + 1, column],
      ArrowLeft: [row, column - 1],
      ArrowRight: [row, column + 1],
      PageUp: [Math.max(1, row - page), column],
      PageDown: [row + page, column],
      Home: isFar ? [1, column] : [row, 0],
      End: isFar ? [Infinity, column] : [row, Infinity],
    };
    if (event.key === "Enter") this.#content.open(row, column);
    else if (event.key in moves && !event.altKey) this.#moveTo(...moves[event.key]);
    else return;
    event.preventDefault();
  }

  #click(event) {
    const cell = event.target.closest("[aria-colindex]");
    const isSelecting = !getSelection().isCollapsed && cell?.contains(getSelection().anchorNode);
    if (!cell || isSelecting) return;
    const [row, column] = [cell.parentElement.ariaRowIndex - 1, cell.ariaColIndex - 1];
    this.#active = { row, column };
    this.#markActive();
    this.#content.open(row, column);
  }
}
