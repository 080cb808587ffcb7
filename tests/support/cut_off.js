// Lists whatever on the screen is cut off, covered or broken with no sign. Playwright evaluates this.
(within) => {
  const root = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.querySelector(within);
  const faults = new Set();
  const styles = new Map();
  const styleOf = (element) =>
    styles.get(element) ?? styles.set(element, getComputedStyle(element)).get(element);
  const nameOf = (element) => {
    const own = (each) => each.localName + (each.id ? `#${each.id}` : each.classList[0] ? `.${each.classList[0]}` : "");
    const holder = element.parentElement?.closest(".card, [id]");
    const card = element.closest("[data-card]")?.dataset.card;
    return `${holder ? holder.id || holder.classList[1] : ""} ${own(element)}${card ? ` [${card}]` : ""}`;
  };
  const report = (what, element) => faults.add(`${what}: ${nameOf(element)}`);

  const SCREEN = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  const common = (a, b) => ({
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  });
  const hasArea = ({ left, top, right, bottom }, px = 0) => right - left > px && bottom - top > px;
  const beyond = (box, edge, px = 1.5) =>
    ["left", "top", "right", "bottom"].filter(
      (side, n) => (n < 2 ? edge[side] - box[side] : box[side] - edge[side]) > px,
    );
  const centreOf = ({ left, top, right, bottom }) => [(left + right) / 2, (top + bottom) / 2];

  const cues = [...document.querySelectorAll(".scroll-cue")].map((cue) => cue.getBoundingClientRect());
  const hasCue = (edge, side) =>
    cues.some(
      (cue) => hasArea(common(cue, edge)) && Math.abs(cue[side] - edge[side]) < 12 && !beyond(cue, SCREEN).length,
    );
  // Holding a card opens it, the log retells a cutscene, and the others open what they abridge.
  const LEADS_ON = "[data-card], #cutscene, [data-do]:not([data-do=play]), .player, [title]";
  const hasEllipsis = (style, side) =>
    side === "right" ? style.textOverflow === "ellipsis" : style.webkitLineClamp !== "none";

  /** Return the part of a box that is in sight, and report any other part that has no sign. */
  function inSight(box, element, from) {
    let seen = box;
    for (let each = from; each && each !== document.body; each = each.parentElement) {
      const style = styleOf(each);
      if (style.clipPath === "inset(50%)") return null; // only for screen readers
      const edge = each.getBoundingClientRect();
      const clips = style.overflowX !== "visible" && style.display !== "inline";
      for (const side of clips ? beyond(seen, edge, 4) : []) {
        const scrolls = /auto|scroll/.test(/left|right/.test(side) ? style.overflowX : style.overflowY);
        if (scrolls && !hasCue(edge, side)) report(`scrolls to the ${side} with no cue`, each);
        if (!scrolls && !hasEllipsis(style, side)) report(`cut at the ${side}`, element);
        else if (!scrolls && !each.closest(LEADS_ON)) report("an ellipsis leads nowhere", element);
      }
      if (clips) seen = common(seen, edge);
      if (!hasArea(seen)) return null;
      const isHolder = each.matches(".card, .option, .button, .player, .tabs button, th, td");
      if (isHolder && from === element && !element.closest(".when, .price, .cube, .disconnected"))
        if (beyond(seen, edge).length) report("spills", element);
      if (each.matches("dialog")) break;
    }
    if (beyond(seen, SCREEN).length) report("off the screen", element);
    return seen;
  }

  const isShown = (element) => element.checkVisibility({ visibilityProperty: true });
  const isHidden = (element) => !isShown(element) || element.closest(".unseen, option, textarea, svg");
  // These pass by themselves or at a tap, and are meant to lie over the rest.
  const PASSING = "#cutscene, #heard, .time-warning, .scroll-cue";
  const layerOf = (element) => element.closest(PASSING);

  for (const control of root.querySelectorAll("button, a, input, select, summary")) {
    if (isHidden(control) || styleOf(control).pointerEvents === "none") continue;
    const { left, top: y, right, bottom } = control.getBoundingClientRect();
    const padding = Number.parseFloat(styleOf(control).paddingTop);
    const seen = inSight({ left, top: y + padding, right, bottom: bottom - padding }, control, control.parentElement);
    if (!seen || !hasArea(seen, 12) || styleOf(control).display === "inline") continue;
    const top = document.elementFromPoint(...centreOf(seen));
    const isReached = control.contains(top) || (control.matches(".hit") && control.parentElement.contains(top));
    if (top && !isReached && !layerOf(top)) report(`under${nameOf(top)}`, control);
  }

  const lines = [];
  const range = document.createRange();
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const [text, element] = [walker.currentNode, walker.currentNode.parentElement];
    if (!text.data.trim() || isHidden(element)) continue;
    range.selectNodeContents(text);
    const boxes = [...range.getClientRects()];
    const size = Number.parseFloat(styleOf(element).fontSize);
    for (const { left, right, top, height } of boxes) {
      // A line's box is taller than its letters.
      const ink = { left, right, top: top + height / 2 - size * 0.3, bottom: top + height / 2 + size * 0.4 };
      const seen = inSight(ink, element, element);
      if (seen) lines.push({ seen, element, text });
    }
    // A word that is longer than any real one has to break somewhere.
    for (const word of boxes.length > 1 ? text.data.matchAll(/\p{Script=Latin}+/gu) : []) {
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      const tops = new Set([...range.getClientRects()].map(({ top }) => top));
      if (word[0].length < 16 && tops.size > 1) report(`"${word[0]}" breaks`, element);
    }
  }

  const marks = [...root.querySelectorAll(".price, .when, .bonus, .people, .tokens, .cube, .peril, .ring")]
    .filter(isShown)
    .map((element) => ({ seen: element.getBoundingClientRect(), element }));
  for (const [n, line] of lines.entries())
    for (const other of [...lines.slice(n + 1), ...marks]) {
      if (other.text === line.text || !hasArea(common(line.seen, other.seen), 3)) continue;
      const isOwn = !other.text && line.element.closest(".rings, .price, .when, .bonus, .tokens, .peril");
      const scroller = ".panel > *, .scroll, .active";
      const isApart = !other.text && line.element.closest(scroller) !== other.element.closest(scroller);
      if (!isOwn && !isApart && layerOf(line.element) === layerOf(other.element))
        report(`overlaps${nameOf(other.element)}`, line.element);
    }
  return [...faults];
}
