"use strict";

const $ = (selector) => document.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const [table, code, text] = [$("#table"), $("#code"), $("#text")];
const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

let server = null; // {base, limits}
let running = new AbortController();
let askAgain = null; // repeats the request of the report that is shown, in another format
let droppedName = null;

function element(name, content, properties = {}) {
  return Object.assign(document.createElement(name), { textContent: content }, properties);
}

function clear() {
  running.abort();
  $("#working").textContent = $("#problem").textContent = "";
  $("#result").hidden = $("#detections").hidden = true;
}

// Only the latest task may show anything.
async function task(doing, work) {
  clear();
  const { signal } = (running = new AbortController());
  $("#working").textContent = doing;
  try {
    await work(signal);
  } catch (error) {
    if (!signal.aborted) $("#problem").textContent = error.message;
  }
  if (!signal.aborted) $("#working").textContent = "";
}

// The server

async function post(route, body, signal) {
  const isForm = body instanceof FormData;
  const sent = isForm ? body : new Blob([JSON.stringify(body)], { type: "application/json" });
  const size = isForm ? [...body.values()].reduce((sum, part) => sum + (part.size ?? 0), 0) : sent.size;
  if (size > server.limits.upload_bytes) throw new Error(`That is over ${largest()}, which is this server's limit.`);
  const reply = await fetch(new URL(route, server.base), { method: "POST", body: sent, signal }).catch(() => {
    throw new Error("The server did not answer, so nothing was checked. Is it still running?");
  });
  if (reply.ok) return reply;
  const { detail } = await reply.json().catch(() => ({}));
  throw new Error(typeof detail === "string" ? detail : `The server answered with status ${reply.status}.`);
}

const largest = () => `${server.limits.upload_bytes / 2 ** 20} MiB`;

async function connect(address, signal) {
  const base = new URL(address);
  const about = await fetch(new URL("capabilities", base), { signal }).then((reply) => reply.json()).catch(() => null);
  if (about?.tool !== "leakward") return false;
  server = { base, limits: about.limits };
  $("#limits").textContent =
    `Up to ${largest()} and ${count(about.limits.rows, "row")}, as ${about.formats.join(", ")}. The server keeps nothing.`;
  showConnection();
  return true;
}

function showConnection() {
  $("#connection").textContent = server ? `Connected to ${server.base.host}` : "Not connected";
  $("#connection").classList.toggle("on", Boolean(server));
  $("#offline").hidden = Boolean(server);
  $("#online").hidden = !server;
  $("#disconnect").hidden = !server || server.base.href === new URL(".", location).href;
}

// The address is never taken from a link, which could send somebody's table to a stranger.
function remembered(address) {
  try {
    if (address !== undefined) localStorage.setItem("leakward.backend", address);
    return localStorage.getItem("leakward.backend");
  } catch {
    return null;
  }
}

// Results

function adopt(host, part, style) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`${style.replaceAll(":root", ":host")} main { max-width: none; padding: 0; }`);
  const root = host.shadowRoot ?? host.attachShadow({ mode: "open" });
  root.adoptedStyleSheets = [sheet];
  root.replaceChildren(...(part ? [part] : []));
  host.hidden = !part;
}

function showReport(html, again) {
  const [, style = ""] = html.match(/<style>(.*?)<\/style>/s) ?? [];
  const page = new DOMParser().parseFromString(html.slice(html.indexOf("<main>")), "text/html");
  if (!page.querySelector("main")) throw new Error("The server's answer is not a report.");
  all("script, meta, link, base, iframe, object, embed, form", page).forEach((unwanted) => unwanted.remove());
  adopt($("#hypotheses"), page.querySelector("#ai"), style);
  adopt($("#report"), page.querySelector("main"), style);
  askAgain = again;
  $("#prerecorded").hidden = Boolean(again);
  $("#save").hidden = !again;
  $("#result").hidden = false;
  $("#result").scrollIntoView({ behavior: "smooth" });
}

async function report(route, body, signal) {
  const ask = (format, signal) => post(`${route}?format=${format}`, body, signal);
  showReport(await (await ask("html", signal)).text(), ask);
}

function showDetections(source, { detections: shown, total }) {
  const characters = [...source]; // the server counts code points
  const marked = [];
  let position = 0;
  for (const { start, end, name } of shown) {
    const mark = element("mark", characters.slice(Math.max(start, position), end).join(""));
    mark.dataset.name = name;
    marked.push(characters.slice(position, start).join(""), mark);
    position = Math.max(position, end);
  }
  const rows = shown.map(({ name, sample, confidence }) => {
    const row = element("tr", "");
    row.append(...[name, sample, confidence].map((cell) => element("td", cell)));
    return row;
  });
  const some = shown.length < total ? `; the first ${shown.length.toLocaleString("en")} are marked` : "";
  $("#detections h2").textContent = rows.length ? `${count(total, "value")} found${some}` : "No personal data found";
  $("#detections pre").replaceChildren(...marked, characters.slice(position).join(""));
  $("#detections tbody").replaceChildren(...rows);
  $("#detections table").hidden = $("#detections pre").hidden = !rows.length;
  $("#detections").hidden = false;
}

// Input

function showFiles() {
  for (const drop of all(".drop")) {
    const [file] = drop.querySelector("input").files;
    drop.querySelector("span").textContent = file?.name ?? "Drop a table here, or choose one";
    drop.classList.toggle("filled", Boolean(file));
  }
}

function showColumns(found) {
  for (const select of all("#columns select")) {
    const chosen = select.value;
    const options = (found?.columns ?? []).map(({ name }) => new Option(name, name, false, name === chosen));
    select.replaceChildren(new Option(select.required ? "Choose a column" : "None", ""), ...options);
  }
  $("#columns").disabled = !found;
  $("#shape").textContent = found ? `${count(found.rows, "row")} and ${count(found.columns.length, "column")}.` : "";
}

async function inspect(signal) {
  const body = new FormData(table);
  body.delete("test");
  try {
    showColumns(table.elements.file.files.length ? await (await post("inspect", body, signal)).json() : null);
  } catch (error) {
    if (!signal.aborted) showColumns(null);
    table.querySelector("details").open ||= /date_order|decimal/.test(error.message);
    throw error;
  }
}

async function take(target, file) {
  if (target instanceof HTMLTextAreaElement) {
    target.value = await file.text();
    if (target.form === code) droppedName = file.name;
    return clear();
  }
  const files = new DataTransfer();
  files.items.add(file);
  target.files = files.files;
  target.dispatchEvent(new Event("change", { bubbles: true }));
}

function sourceName(source) {
  const isNotebook = /^\s*\{/.test(source) && /"(cells|worksheets)"\s*:/.test(source);
  const suffix = isNotebook ? ".ipynb" : ".py";
  return droppedName?.endsWith(suffix) ? droppedName : `snippet${suffix}`;
}

function onSubmit(form, doing, work) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    task(doing, work);
  });
}

onSubmit($("#connect"), "Connecting…", async (signal) => {
  const address = $("#connect").elements.url.value.trim().replace(/\/*$/, "/");
  if (!(await connect(address, signal))) {
    throw new Error(`No Leakward server answered at ${address}. Is it running, with --allow-origin ${location.origin}?`);
  }
  remembered(address);
});

onSubmit(table, "Auditing…", async (signal) => {
  if (!table.elements.file.files.length) throw new Error("Choose a table of training rows first.");
  if ($("#columns").disabled) return inspect(signal);
  const body = new FormData(table);
  body.set("include_intelligence", "true");
  return report("audit", body, signal);
});

onSubmit(code, "Scanning…", (signal) => {
  const { source: { value: source }, include_ai: { checked: include_ai } } = code.elements;
  return report("scan", { source, name: sourceName(source), include_ai, include_intelligence: true }, signal);
});

onSubmit(text, "Reading…", async (signal) => {
  const source = text.elements.text.value;
  showDetections(source, await (await post("detect", { text: source }, signal)).json());
});

table.addEventListener("change", ({ target }) => {
  showFiles();
  if (["file", "date_order", "decimal"].includes(target.name)) task("Reading the columns…", inspect);
});

table.addEventListener("reset", () => {
  clear();
  showColumns(null);
  setTimeout(showFiles); // the fields are emptied after this event
});

for (const zone of all(".drop, textarea")) {
  for (const name of ["dragover", "dragleave", "drop"]) {
    zone.addEventListener(name, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      zone.classList.toggle("over", name === "dragover");
      if (name === "drop") take(zone.querySelector("input") ?? zone, event.dataTransfer.files[0]);
    });
  }
}

for (const button of all("[data-sample]")) {
  button.addEventListener("click", async () => {
    const { sample } = button.dataset;
    const content = await (await fetch(`examples/${sample}`)).blob();
    take(button.form.querySelector("input[type=file], textarea"), new File([content], sample));
  });
}

const tabs = all("[role=tab]");
for (const [index, tab] of tabs.entries()) {
  tab.addEventListener("click", () => {
    clear();
    for (const each of tabs) {
      each.setAttribute("aria-selected", each === tab);
      each.tabIndex = each === tab ? 0 : -1;
      document.getElementById(each.getAttribute("aria-controls")).hidden = each !== tab;
    }
  });
  tab.addEventListener("keydown", ({ key }) => {
    const step = { ArrowRight: 1, ArrowLeft: -1 }[key];
    const next = step && tabs.at((index + step) % tabs.length);
    next?.focus();
    next?.click();
  });
}

for (const button of all("[data-format]")) {
  button.addEventListener("click", async () => {
    const { format } = button.dataset;
    try {
      const href = URL.createObjectURL(await (await askAgain(format)).blob());
      element("a", "", { href, download: `leakward.${format}` }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    } catch (error) {
      $("#problem").textContent = error.message;
    }
  });
}

for (const link of location.protocol === "file:" ? [] : all("#examples a")) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    task("", async (signal) => showReport(await (await fetch(link.href, { signal })).text(), null));
  });
}

$("#disconnect").addEventListener("click", () => {
  server = null;
  remembered("");
  clear();
  showConnection();
});

$("#origin").textContent = location.protocol === "file:" ? "https://where-this-page-is.example" : location.origin;
showColumns(null);
(async () => {
  $("#offline").hidden = true;
  const own = location.protocol !== "file:" && (await connect(new URL(".", location), AbortSignal.timeout(5000)));
  showConnection();
  if (!own && remembered()) {
    $("#connect").elements.url.value = remembered();
    $("#connect").requestSubmit();
  }
})();
