// Saves each answer as it is given: one request at a time, in order, and again until the server has it.
const form = document.getElementById("answers");
const saved = document.getElementById("saved");
const action = form.getAttribute("action");
const unsaved = new Map();
const RETRY_MS = 1500;
const TYPING_MS = 1000;
let saving = null;
let typing;

// Items are named by the researcher, and a field named "submit" or "action" hides the form's own.
const onForm = (method, ...values) => HTMLFormElement.prototype[method].call(form, ...values);

function say(text, waiting) {
  saved.textContent = text;
  saved.classList.toggle("waiting", waiting);
}

async function send(item, answer) {
  const reply = await fetch(`${action}/item`, {
    method: "POST",
    body: new URLSearchParams({ item, answer }),
    signal: AbortSignal.timeout(10000),
  });
  if (!reply.headers.get("Content-Type")?.startsWith("text/plain") || reply.status >= 500) throw new Error("no answer");
  const error = document.getElementById(`${item}-error`);
  error.textContent = await reply.text();
  error.closest(".item").classList.toggle("marked", !reply.ok);
  return reply.ok;
}

async function drain() {
  while (unsaved.size > 0) {
    const [item, answer] = unsaved.entries().next().value;
    try {
      say((await send(item, answer)) ? "Saved" : "", false);
      if (unsaved.get(item) === answer) unsaved.delete(item);
    } catch {
      say("No connection. Please keep this page open: your answers are saved when it is back.", true);
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

function save(field) {
  unsaved.set(field.name, field.value);
  saving ??= drain().finally(() => (saving = null));
}

onForm("addEventListener", "change", ({ target }) => save(target));
onForm("addEventListener", "input", ({ target }) => {
  if (target.matches("textarea")) {
    clearTimeout(typing);
    typing = setTimeout(() => save(target), TYPING_MS);
  }
});

// On a tablet, Enter after a number would hand in a form whose other questions are optional.
onForm("addEventListener", "keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("input")) {
    event.preventDefault();
    event.target.blur();
  }
});

// With the server away, handing in would replace the answers that wait here with the browser's error page.
let handingIn = false;
onForm("addEventListener", "submit", async (event) => {
  event.preventDefault();
  if (!handingIn) {
    handingIn = true;
    clearTimeout(typing);
    await saving;
    onForm("submit");
  }
});
addEventListener("pageshow", () => (handingIn = false));
addEventListener("beforeunload", (event) => unsaved.size > 0 && event.preventDefault());

// A form that was refused would be sent again by a reload, over the answers given since.
history.replaceState(null, "", action);

document.querySelector(".item.marked")?.scrollIntoView({ block: "center" });
