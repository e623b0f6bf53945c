// Selecting and typing in the sheet. What is selected and what was typed stand in the form's fields, which web.js sends.
"use strict";
const grid = () => byId("grid");
const cellAt = ([row, column]) => grid().rows[row].cells[column];
const spotOf = (cell) => [cell.parentElement.rowIndex, cell.cellIndex];
const editor = () => byId("editor");
// Row 0 holds the columns' letters and column 0 the rows' numbers. A spot there stands for all of its column or row.
let anchor = [1, 1];
let active = [1, 1];
let isDragging = false;
// As in Excel, Enter after some Tabs goes back to the column where they began.
let firstTabbed = null;

function nameOf([row, column]) {
  return (column ? cellAt([0, column]).textContent : "") + (row ? cellAt([row, 0]).textContent : "");
}

function selectedRange() {
  const ends = [anchor, active].map((spot) => spot.map((at, axis) => (anchor[axis] && active[axis] ? at : 0)));
  const [first, last] = [Math.min, Math.max].map((end) => [0, 1].map((axis) => end(ends[0][axis], ends[1][axis])));
  return [first, last];
}

function paint() {
  const [first, last] = selectedRange();
  for (const cell of grid().querySelectorAll("[aria-selected]")) cell.removeAttribute("aria-selected");
  for (const row of [...grid().rows].slice(first[0], last[0] ? last[0] + 1 : undefined)) {
    for (const cell of [...row.cells].slice(first[1], last[1] ? last[1] + 1 : undefined)) cell.ariaSelected = "true";
  }
  const cell = cellAt(active);
  grid().querySelector(".active")?.classList.remove("active");
  cell.classList.add("active");
  cell.id = `cell-${active.join("-")}`;
  grid().setAttribute("aria-activedescendant", cell.id);
  byId("about-the-cell").textContent = cell.title;
}

function select(to, isExtending) {
  firstTabbed = null;
  active = [Math.min(Math.max(to[0], 0), grid().rows.length - 1), Math.min(Math.max(to[1], 0), grid().rows[0].cells.length - 1)];
  if (!isExtending) anchor = active;
  const [first, last] = selectedRange().map(nameOf);
  byId("selection").value = first === last && active.every(Boolean) ? first : `${first}:${last}`.replace(/^:$/, "");
  paint();
  cellAt(active).scrollIntoView({ block: "nearest", inline: "nearest" });
}

// After the page was drawn anew, or a range was typed.
function showSelection() {
  if (!grid()) return;
  const [letters, numbers] = [[...grid().rows[0].cells], [...grid().rows].map((row) => row.cells[0])];
  const positionOf = (heads, name) => (name ? heads.findIndex((each) => each.textContent === name) : 0);
  const ends = byId("selection").value.toUpperCase().split(":").map((name) => name.trim().match(/^([A-Z]*)(\d*)$/) ?? []);
  const spots = ends.map(([, letter, number]) => [positionOf(numbers, number), positionOf(letters, letter)]);
  const isOnShow = spots.every((spot) => !spot.includes(-1) && spot.some(Boolean));
  [anchor, active] = isOnShow ? [spots[0], spots.at(-1)] : [[1, 1], [1, 1]];
  if (isOnShow) paint();
  const inQuestion = grid().querySelector("[aria-invalid]");
  const cell = isOnShow ? cellAt(active) : inQuestion;
  const box = byId("window");
  const isHidden = (start, size, scrolled, room) => start < scrolled || start + size > scrolled + room;
  if (cell && active[0] && isHidden(cell.offsetTop, cell.offsetHeight, box.scrollTop, box.clientHeight)) box.scrollTop = cell.offsetTop - 80;
  if (cell && active[1] && isHidden(cell.offsetLeft, cell.offsetWidth, box.scrollLeft, box.clientWidth)) box.scrollLeft = cell.offsetLeft - 120;
}

// In a file only one cell is corrected at a time. Elsewhere, text fills all that is selected.
function keep(text) {
  const fills = grid().dataset.kind !== "file";
  const address = fills ? byId("selection").value : nameOf(active);
  if (!/[\t\n]/.test(text)) {
    for (const cell of fills ? grid().querySelectorAll("td[aria-selected]") : [cellAt(active)]) cell.textContent = text;
  }
  byId("edits").value = JSON.stringify([...JSON.parse(byId("edits").value || "[]"), [address, text]]);
  noteTyping();
}

function startEditing(text) {
  if (!("takesTyping" in grid().dataset) || !active.every(Boolean)) return false;
  const input = Object.assign(document.createElement("input"), { id: "editor", type: "text" });
  input.defaultValue = cellAt(active).textContent;
  input.value = text ?? input.defaultValue;
  input.ariaLabel = `Cell ${nameOf(active)}`;
  cellAt(active).append(input);
  input.focus();
  input.setSelectionRange(input.value.length, input.value.length);
  changes++;
  return true;
}

function stopEditing(isKept) {
  const input = editor();
  if (!input) return;
  input.id = "";
  grid().focus({ preventScroll: true });
  input.remove();
  const isOneCell = String(anchor) === String(active);
  if (isKept && (input.value !== input.defaultValue || !isOneCell)) keep(input.value);
  sendEdits();
}

const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1], PageUp: [-10, 0], PageDown: [10, 0] };
const moved = ([down, across], far = 1) => [active[0] + down * far, active[1] + across * far];

function keyInTheEditor(event) {
  const back = event.shiftKey ? -1 : 1;
  const move = { Enter: [back, 0], Tab: [0, back], ArrowUp: [-1, 0], ArrowDown: [1, 0], Escape: [0, 0] }[event.key];
  if (!move || event.isComposing) return;
  event.preventDefault();
  stopEditing(event.key !== "Escape");
  const [row, column] = moved(move);
  const began = firstTabbed ?? active[1];
  select([row, event.key === "Enter" ? began : column]);
  if (event.key === "Tab") firstTabbed = began;
}

function keyInTheGrid(event) {
  const isFar = event.ctrlKey || event.metaKey;
  if (event.key in MOVES) {
    const to = moved(MOVES[event.key], isFar ? 1000 : 1);
    select(isFar ? to.map((at) => Math.max(at, 1)) : to, event.shiftKey);
  } else if (event.key === " " && (isFar || event.shiftKey)) {
    select(isFar ? [0, active[1]] : [active[0], 0]);
  } else if (event.key === "Enter" && firstTabbed) {
    select([active[0] + 1, firstTabbed]);
  } else if (event.key === "Tab" && firstTabbed && !event.shiftKey && active[1] < grid().rows[0].cells.length - 1) {
    const began = firstTabbed; // only while a row is being typed, so that Tab can otherwise leave the grid
    select(moved([0, 1]));
    firstTabbed = began;
  } else if (isFar && !event.shiftKey && event.key.toLowerCase() === "z") {
    undo();
  } else if (event.key === "Enter" || event.key === "F2") {
    startEditing();
  } else if (["Delete", "Backspace"].includes(event.key) && startEditing("")) {
    stopEditing(true);
  } else if (event.key.length !== 1 || isFar || !startEditing(event.key)) {
    return;
  }
  event.preventDefault();
}

// True where the grid takes the text. A block of cells that is pasted on a file's sheet is a new table.
function pasteIntoTheGrid(text) {
  const isBlock = /\t|\n./s.test(text.trimEnd());
  const takesIt = document.activeElement === grid() && "takesTyping" in grid().dataset && active.every(Boolean);
  if (!takesIt || (isBlock && grid().dataset.kind === "file")) return false;
  keep(isBlock ? text : text.trim());
  sendEdits();
  return true;
}

document.addEventListener("keydown", (event) => {
  if (event.target === editor()) keyInTheEditor(event);
  else if (event.target === grid()) keyInTheGrid(event);
});

const cellUnder = ({ target }) => (target === editor() ? null : target.closest?.("#grid :is(td, th)"));

document.addEventListener("mousedown", (event) => {
  if (event.target !== editor()) stopEditing(true);
  const cell = cellUnder(event);
  if (!cell || event.button) return;
  event.preventDefault();
  isDragging = true;
  grid().focus({ preventScroll: true });
  select(spotOf(cell), event.shiftKey);
});
document.addEventListener("mouseover", (event) => {
  const cell = isDragging && cellUnder(event);
  if (cell) select(spotOf(cell).map((at, axis) => anchor[axis] && Math.max(at, 1)), true);
});
document.addEventListener("mouseup", () => (isDragging = false));
document.addEventListener("dblclick", (event) => cellUnder(event) && startEditing());
document.addEventListener("focusin", ({ target }) => target === grid() && !byId("selection").value && select(active));
document.addEventListener("input", ({ target }) => target.id === "selection" && showSelection());
showSelection();
