// Saves each answer as it is given: one request at a time, in order, and again until the server has it.
const RETRY_MS = 1500;
const TYPING_MS = 1000;
const TIMEOUT_MS = 10000;
const KEY = "unsent-answer ";

const rest = () => new Promise((resolve) => setTimeout(resolve, RETRY_MS));
const post = (address, body) => fetch(address, { method: "POST", body, signal: AbortSignal.timeout(TIMEOUT_MS) });

// An answer is in the browser's storage until the server has it, and no longer. A browser may refuse to store.
const unsent = {
  keyOf: ({ action, item }) => `${KEY}${action} ${item}`,
  with(use) {
    try {
      return use(localStorage);
    } catch {
      return undefined;
    }
  },
  all: () => unsent.with((store) => Object.keys(store).filter((key) => key.startsWith(KEY)).map((key) => JSON.parse(store.getItem(key)))) ?? [],
  keep: (given) => unsent.with((store) => store.setItem(unsent.keyOf(given), JSON.stringify(given))),
  // A later answer to the same item may have taken its place.
  drop: (given) => unsent.with((store) => JSON.parse(store.getItem(unsent.keyOf(given))).answer === given.answer && store.removeItem(unsent.keyOf(given))),
};

// Gives the server's verdict, or null if it has none yet. From the answer's age, and the answers that this tablet
// knows, the server tells whether another device has given a newer one.
async function send(given) {
  const body = new URLSearchParams({ item: given.item, answer: given.answer, waitedMs: Math.max(0, Date.now() - given.at) });
  given.known.forEach((answer) => body.append("known", answer));
  try {
    const reply = await post(`${given.action}/item`, body);
    if (!reply.headers.get("Content-Type")?.startsWith("text/plain") || reply.status >= 500) return null;
    const text = await reply.text();
    unsent.drop(given);
    return { status: reply.status, text };
  } catch {
    return null;
  }
}

// What an earlier participant left unsent goes to their own form, and so off this tablet. It is never shown.
async function sendLeftovers(ownAction) {
  for (const given of unsent.all().filter(({ action }) => action !== ownAction)) {
    while (!(await send(given))) await rest();
  }
}

function run(form, action) {
  const status = document.getElementById("saved");
  const phrases = status.dataset;
  const fields = [...document.querySelectorAll("#answers input, #answers textarea")];
  const shownField = fields.find(({ name }) => name === "_shown.answers");
  const shown = new Map(Object.entries(JSON.parse(shownField.value)));
  const known = new Map();
  const queue = new Map();
  let saving = null;
  let typing;
  let finishing = false;

  // Items are named by the researcher, and a field named "submit" or "action" hides the form's own.
  const onForm = (method, ...values) => HTMLFormElement.prototype[method].call(form, ...values);

  function say(text, waiting) {
    status.textContent = text;
    status.classList.toggle("waiting", waiting);
  }

  function fill(item, answer) {
    for (const field of fields.filter(({ name }) => name === item)) {
      if (field.type === "radio") field.checked = field.value === answer;
      else field.value = answer;
    }
  }

  async function waitForServer() {
    say(finishing ? phrases.offlineAtFinish : phrases.offline, true);
    await rest();
  }

  // Finish stores only what differs from the shown answers, so it cannot wipe those of another device.
  function settle({ item, answer }, { status: code, text }) {
    const overtaken = code === 409;
    if (code === 200 || overtaken) {
      shown.set(item, overtaken ? text : answer);
      shownField.value = JSON.stringify(Object.fromEntries(shown));
      known.delete(item);
    }
    if (overtaken && !queue.has(item)) fill(item, text);
    const error = document.getElementById(`${item}-error`);
    error.textContent = overtaken ? phrases.answeredElsewhere : text;
    error.closest(".item").classList.toggle("marked", code !== 200);
    say(code === 200 && queue.size === 0 ? phrases.saved : "", false);
  }

  async function drain() {
    while (queue.size > 0) {
      const [given] = queue.values();
      const verdict = await send(given);
      if (verdict) {
        if (queue.get(given.item) === given) queue.delete(given.item);
        settle(given, verdict);
      } else {
        await waitForServer();
      }
    }
  }

  function note({ name: item, value: answer }) {
    const sent = known.get(item)?.slice(-10) ?? [];
    const given = { action, item, answer, at: Date.now(), known: [...new Set([shown.get(item) ?? "", ...sent, answer])] };
    unsent.keep(given);
    return given;
  }

  function save(given) {
    known.set(given.item, given.known);
    queue.set(given.item, given);
    saving ??= drain().finally(() => (saving = null));
  }

  // An ordinary sending would, with the server away, replace the form with the browser's error page.
  async function finish() {
    for (;;) {
      await saving;
      const reply = await post(action, new URLSearchParams(new FormData(form))).catch(() => null);
      // It takes this page's place in the history, where the next participant would find it.
      if (reply?.redirected) return location.replace(reply.url);
      // The server died over it, and the page as it stands now tells how far it got.
      if (reply?.status === 409) return location.reload();
      // The server is there, and has a page that says what is wrong.
      if ([400, 404].includes(reply?.status)) return onForm("submit");
      await waitForServer();
    }
  }

  onForm("addEventListener", "change", ({ target }) => {
    clearTimeout(typing);
    save(note(target));
  });
  onForm("addEventListener", "input", ({ target }) => {
    note(target);
    clearTimeout(typing);
    if (target.matches("textarea")) typing = setTimeout(() => save(note(target)), TYPING_MS);
  });

  // On a tablet, Enter after a number would hand in a form whose other questions are optional.
  onForm("addEventListener", "keydown", (event) => {
    if (event.key === "Enter" && event.target.matches("input")) {
      event.preventDefault();
      event.target.blur();
    }
  });

  onForm("addEventListener", "submit", (event) => {
    event.preventDefault();
    if (!finishing) {
      finishing = true;
      finish();
    }
  });

  // Back must not show answers whose link has closed since.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  addEventListener("beforeunload", (event) => queue.size > 0 && event.preventDefault());

  // A form that was refused would be sent again by a reload.
  history.replaceState(null, "", action);

  for (const given of unsent.all().filter((each) => each.action === action)) {
    fill(given.item, given.answer);
    save(given);
  }
  document.querySelector(".item.marked")?.scrollIntoView({ block: "center" });
}

// In a visitor's station the session goes on by itself, and there is no experimenter.
if (window !== top) document.getElementById("in-the-lab")?.remove();

const answers = document.getElementById("answers");
const ownAction = answers && Element.prototype.getAttribute.call(answers, "action");
if (answers) run(answers, ownAction);
sendLeftovers(ownAction);
