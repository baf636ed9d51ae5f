// The design forms work without this script. It keeps the researcher's place, and guards what they typed.
(() => {
  const form = document.getElementById("draft");
  const at = form.dataset.at;
  const inside = (path) => at !== "" && (path === at || path.startsWith(`${at}.`));

  // A button that adds or moves something loads the page again.
  const [page, scrolled] = JSON.parse(sessionStorage.getItem("draft-place") ?? "[]");
  sessionStorage.removeItem("draft-place");
  const part = [...form.querySelectorAll("[data-path]")].find((each) => at !== "" && each.dataset.path === at);
  const target = document.getElementById(at) ?? part?.querySelector("[aria-invalid], input[type=text], textarea, select, .actions button");
  if (page === location.pathname && (at !== "" || !form.querySelector(".error, .problems"))) {
    scrollTo(0, scrolled);
    // What has only just been added is not yet a mistake.
    const blank = [...form.querySelectorAll("[aria-invalid]")].filter((field) => field.value === "" && !field.closest(".pick") && inside(field.id));
    for (const field of blank) {
      field.removeAttribute("aria-invalid");
      document.getElementById(`${field.id}-about`).querySelector(".error").remove();
    }
    if (!form.querySelector(".error")) document.getElementById("to-mend")?.remove();
  }
  target?.focus({ preventScroll: page === location.pathname && form.querySelector("[value=undo]") !== null });

  let unsaved = false;
  form.addEventListener("input", ({ target: field }) => {
    unsaved ||= field.form === form && field.name !== "";
  });
  addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
  form.addEventListener("submit", () => {
    unsaved = false;
    sessionStorage.setItem("draft-place", JSON.stringify([location.pathname, scrollY]));
  });

  // The server takes only so many fields at once, and leaves alone those that are not sent.
  const shown = new FormData(form);
  form.addEventListener("formdata", ({ formData }) => {
    if (form.querySelector("div.problems")) return;
    for (const name of new Set(shown.keys())) {
      if (!form.querySelector(`input[type=hidden][name="${CSS.escape(name)}"]:not(.field *)`) && formData.getAll(name).join("\n") === shown.getAll(name).join("\n")) formData.delete(name);
    }
  });

  const finder = document.getElementById("finder");
  if (finder) {
    finder.hidden = false;
    finder.addEventListener("input", (event) => {
      const words = event.target.value.toLowerCase().split(/\s+/).filter(Boolean);
      for (const topic of form.querySelectorAll("details.card")) {
        for (const field of topic.querySelectorAll(".field")) {
          const text = `${field.dataset.key} ${field.textContent}`.toLowerCase();
          field.hidden = !words.every((word) => text.includes(word));
        }
        topic.hidden = !topic.querySelector(".field:not([hidden])");
        topic.open = words.length > 0;
      }
    });
  }
})();
