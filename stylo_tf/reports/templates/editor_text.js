// The text field, the marks that lie under it, and the card that opens at a mark.
export const field = document.getElementById("text");
const marks = document.getElementById("marks");
const popup = document.getElementById("popup");

// Each piece of the marked copy, with its offsets as the field counts them.
function* pieces() {
  let start = 0;
  for (const node of [...marks.childNodes]) {
    const end = start + node.textContent.length;
    yield { node, start, end, keys: node.dataset?.keys.split(" ") ?? [] };
    start = end;
  }
}

// Keeps the marks on their words until the server sends new ones.
export function followTyping() {
  const [before, after] = [marks.textContent, field.value];
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (tail < shorter - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  let typed = after.slice(head, after.length - tail);
  for (const { node, start, end } of pieces()) {
    if (end < head || start > before.length - tail) continue;
    const text = node.textContent;
    node.textContent = text.slice(0, Math.max(head - start, 0)) + typed + text.slice(before.length - tail - start);
    typed = "";
  }
  marks.append(typed);
  field.scrollTop = 0;
}

export function closeCard() {
  if (popup.contains(document.activeElement)) field.focus({ preventScroll: true });
  popup.hidden = true;
  popup.replaceChildren();
  for (const mark of marks.querySelectorAll(".current")) mark.classList.remove("current");
}

function light(keys) {
  const found = [...pieces()].filter((piece) => piece.keys.some((key) => keys.includes(key)));
  for (const { node } of found) node.classList.add("current");
  return found;
}

export function openCardAtCaret() {
  closeCard();
  const caret = field.selectionStart;
  const here = [...pieces()].filter(({ start, end, keys }) => keys.length && start <= caret && caret <= end);
  if (!here.length || caret !== field.selectionEnd) return;
  const keys = [...new Set(here.flatMap((piece) => piece.keys))];
  light(keys);
  for (const card of keys.map((key) => document.querySelector(`#side [data-card="${key}"]`)).filter(Boolean)) {
    const copy = popup.appendChild(card.cloneNode(true));
    copy.classList.add("card");
    copy.querySelector("details")?.setAttribute("open", "");
  }
  popup.hidden = false;
  const [paper, mark] = [marks.getBoundingClientRect(), here.at(-1).node.getBoundingClientRect()];
  popup.style.top = `${mark.bottom - paper.top + 6}px`;
  popup.style.left = `${Math.max(0, Math.min(mark.left - paper.left, paper.width - popup.offsetWidth))}px`;
}

// Scrolls to a mark. To mend it, also selects its words, so that typing replaces them.
export function goTo(key, mend) {
  closeCard();
  const found = light([key]);
  if (!found.length) return;
  if (mend) {
    const end = found.reduce((reached, piece) => (piece.start === reached ? piece.end : reached), found[0].start);
    field.focus({ preventScroll: true });
    field.setSelectionRange(found[0].start, end);
  }
  found[0].node.scrollIntoView({ block: "center" });
}
