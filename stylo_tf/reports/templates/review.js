// Each change is "accepted", "rejected" (the corrections that it covered stay) or "original".
// The choices are kept in the address, as a letter for each change, so that a reload loses none.
const READINGS = { a: "accepted", r: "rejected", o: "original" };
const choices = location.hash.slice(1).split("-").map((letters) => [...letters]);

document.querySelectorAll("section").forEach((section, number) => {
  const find = (selector) => section.querySelector(selector);
  const pieces = JSON.parse(find("script").textContent);
  const spans = new Map();
  const changes = [...new Set(pieces.filter((piece) => typeof piece !== "string").map((piece) => piece.change))];
  const letters = (choices[number] = changes.map((_, change) => choices[number]?.[change] ?? "a"));
  const reading = (change) => READINGS[letters[change]] ?? "accepted";
  const result = () => pieces.map((piece) => (typeof piece === "string" ? piece : piece[reading(piece.change)])).join("");

  function show() {
    for (const [piece, span] of spans) {
      const chosen = reading(piece.change);
      span.setAttribute("aria-checked", chosen === "accepted");
      span.firstChild.textContent = chosen === "rejected" ? piece.rejected : piece.original;
    }
    const accepted = changes.filter((change) => reading(change) === "accepted");
    find("textarea").value = result();
    find(".status").textContent = `${section.dataset.accepted}: ${accepted.length} / ${changes.length}`;
  }

  function decide(decided, letter) {
    for (const change of decided) letters[change] = letter;
    history.replaceState(null, "", "#" + choices.map((each) => each.join("")).join("-"));
    show();
  }

  function editSpan(piece) {
    const span = document.createElement("span");
    Object.assign(span, { className: "edit", tabIndex: 0, title: piece.reason });
    span.dataset.family = piece.family;
    span.setAttribute("role", "checkbox");
    span.append(document.createElement("del"));
    span.appendChild(document.createElement("ins")).textContent = piece.accepted;
    span.onclick = () => decide([piece.change], reading(piece.change) === "accepted" ? "r" : "a");
    span.onkeydown = (event) => {
      if (event.key !== " " && event.key !== "Enter") return;
      event.preventDefault();
      span.click();
    };
    spans.set(piece, span);
    return span;
  }

  for (const piece of pieces) find(".edits").append(typeof piece === "string" ? piece : editSpan(piece));
  find(".accept-all").onclick = () => decide(changes, "a");
  find(".reject-all").onclick = () => decide(changes, "o");
  find(".copy").onclick = async () => {
    try {
      await navigator.clipboard.writeText(result());
    } catch {
      // Some browsers keep the clipboard from pages opened as files.
      find("textarea").select();
      if (!document.execCommand("copy")) return;
    }
    find(".status").textContent = section.dataset.copied;
  };
  show();
});
