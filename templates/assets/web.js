// Every form works as a plain post. This keeps the page, and so what was typed, when a request fails.
"use strict";
const main = () => document.querySelector("main");
let unsaved = "unsaved" in main().dataset;

function announce(text, failed) {
  const line = document.getElementById(failed ? "failure" : "status");
  line.textContent = text;
}

function download(blob, disposition) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(blob);
  link.download = disposition.match(/filename="?([^";]+)/)[1];
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
  // A stop notice does not hold the record, so the work is not saved by it.
  unsaved = unsaved && link.download.endsWith(".stopped.pdf");
  announce(`Downloaded ${link.download}`);
}

function swap(page, focusId) {
  const top = window.scrollY;
  const samePage = document.title === page.title;
  const opened = [...document.querySelectorAll("details[open][id]")].map((each) => each.id);
  main().replaceWith(page.querySelector("main"));
  document.querySelector("nav").replaceWith(page.querySelector("nav"));
  document.title = page.title;
  unsaved = "unsaved" in main().dataset;
  opened.forEach((id) => document.getElementById(id)?.setAttribute("open", ""));
  totalRows();
  window.scrollTo(0, samePage ? top : 0);
  const wanted = main().querySelector("[data-focus]");
  wanted?.scrollIntoView();
  (wanted ?? document.getElementById(focusId) ?? main().querySelector("h1")).focus({ preventScroll: true });
  announce("");
  document.getElementById("spoken").textContent = main().querySelector("[data-announce]")?.textContent ?? "";
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (form.getAttribute("method") !== "post") return;
  event.preventDefault();
  const body = new FormData(form, event.submitter);
  const focused = document.activeElement;
  const focusId = focused.dataset.then ?? focused.id;
  announce("", true);
  announce("Working…");
  form.inert = true;
  try {
    const response = await fetch(form.getAttribute("action"), { method: "POST", body });
    const disposition = response.headers.get("Content-Disposition");
    if (disposition) return download(await response.blob(), disposition);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (response.ok) return swap(page, focusId);
    fail(form, page.querySelector("main p")?.textContent ?? "That was too large.");
  } catch {
    fail(form, "The worksheet program did not answer. Start it again with “worksheet serve”, then try again.");
  } finally {
    form.inert = false;
    if (focused.isConnected) focused.focus({ preventScroll: true });
  }
});

function fail(form, text) {
  form.querySelectorAll("input[type=file]").forEach((input) => (input.value = ""));
  announce("");
  announce(`${text} What you entered is still here.`, true);
}

function refresh(form) {
  form.requestSubmit(form.querySelector("[value=refresh]"));
}

function totalRows() {
  const needed = document.getElementById("r.ratings_per_unit")?.value;
  for (const output of document.querySelectorAll(".grid output")) {
    const counts = [...output.closest("tr").querySelectorAll("input")].slice(1).map((each) => each.value.trim());
    const total = counts.reduce((sum, each) => sum + Number(each.replace(",", ".")), 0);
    const text = Number.isNaN(total) ? "?" : needed && total !== Number(needed) ? `${total}, not ${needed}` : total;
    output.value = counts.some(Boolean) ? text : "";
  }
}

document.addEventListener("input", (event) => {
  unsaved ||= event.target.form?.id === "report";
  main().classList.add("edited"); // hides a result that is no longer of what is typed
  totalRows();
  if (event.inputType === "insertFromPaste" && "refresh" in event.target.dataset) refresh(event.target.form);
});

document.addEventListener("change", ({ target }) => {
  if (target.type === "file" || ("refresh" in target.dataset && target.type !== "textarea")) refresh(target.form);
});

// A file dropped anywhere goes to the page's file field, and never replaces the page.
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  const input = document.querySelector("input[type=file]");
  if (!input) return;
  document.getElementById("source-upload")?.click();
  input.files = event.dataTransfer.files;
  refresh(input.form);
});

document.addEventListener("click", (event) => {
  const target = event.target.closest("a[href^='#']");
  const field = target && document.getElementById(target.getAttribute("href").slice(1));
  if (!field) return;
  event.preventDefault();
  field.closest("details")?.setAttribute("open", "");
  field.scrollIntoView({ block: "center" });
  field.focus({ preventScroll: true });
});

window.addEventListener("beforeunload", (event) => {
  if (unsaved) event.preventDefault();
});
totalRows();
