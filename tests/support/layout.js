// Lists what is wrong with the layout of the page. `atHand` selects what must be on the screen
// without scrolling.
(atHand) => {
  const CONTROLS = "a[href], button, input, select, summary, textarea";
  const SLACK = 1.5;
  const faults = new Set();
  const root = document.documentElement;
  const screen = new DOMRect(0, 0, root.clientWidth, root.clientHeight);

  const style = (element) => getComputedStyle(element);
  const box = (element) => element.getBoundingClientRect();
  const around = (element) => (element ? [element, ...around(element.parentElement)] : []);
  const scrolls = (element) => ["auto", "scroll"].includes(style(element).overflowY);
  const isPinned = (element) => ["sticky", "fixed"].includes(style(element).position);
  const isOpaque = (element) => style(element).backgroundColor.startsWith("rgb(");
  const isWithin = (inner, outer) =>
    inner.left > outer.left - SLACK &&
    inner.right < outer.right + SLACK &&
    inner.top > outer.top - SLACK &&
    inner.bottom < outer.bottom + SLACK;
  const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true }) && !element.closest(".sr, option");

  function note(fault, ...things) {
    const words = (each) => each.textContent?.trim() || each.ariaLabel || each.name || each;
    const quoted = things.map((each) => `"${`${words(each)}`.replace(/\s+/g, " ").slice(0, 40)}"`);
    faults.add([fault, ...quoted].join(" "));
  }

  /** A line's box is taller than its letters, so that close lines would seem to overlap. */
  function inkOf(node, start = 0, end = node.length) {
    const range = new Range();
    range.setStart(node, start);
    range.setEnd(node, end);
    return [...range.getClientRects()]
      .filter(({ width }) => width > 0.5)
      .map(({ x, y, width, height }) => new DOMRect(x, y + height / 5, width, height * 0.6));
  }

  function texts(within) {
    const walker = document.createTreeWalker(within, NodeFilter.SHOW_TEXT);
    const found = [];
    while (walker.nextNode()) {
      const node = walker.currentNode;
      if (node.data.trim() && isShown(node.parentElement)) found.push(node);
    }
    return found;
  }

  /** Only a name may be shortened, and only while a few letters of it are left. */
  function linesOf(node) {
    const lines = inkOf(node, node.data.search(/\S/), node.data.trimEnd().length);
    const name = node.parentElement.closest(".name");
    if (!name || style(name).textOverflow !== "ellipsis") return lines;
    if (name.scrollWidth <= name.clientWidth) return lines;
    const { x, width } = box(name);
    if (width < 3 * Number.parseFloat(style(name).fontSize)) note("name cut too short", node);
    return lines.map(({ y, height }) => new DOMRect(x, y, width, height));
  }

  function checkCut(node, lines) {
    if (lines.some(({ left, right }) => left < -SLACK || right > screen.right + SLACK)) {
      note("off the side", node);
    }
    for (const outer of around(node.parentElement)) {
      if (outer === document.body || scrolls(outer)) return;
      const { overflowX, display, borderLeftWidth } = style(outer);
      const hasEdge = overflowX !== "visible" || isOpaque(outer) || borderLeftWidth !== "0px";
      if (!hasEdge || display === "contents") continue;
      if (!lines.every((line) => isWithin(line, box(outer)))) note("cut or out of its box", node);
      if (["absolute", "fixed"].includes(style(outer).position)) return;
    }
  }

  /** A word may break only if it would fill most of a line on a phone. */
  function checkWords(node) {
    for (const { 0: word, index } of node.data.matchAll(/[+−]?\d+([.,]\d+)?|\p{L}+/gu)) {
      const parts = inkOf(node, index, index + word.length);
      const isBroken = parts.some(({ top }) => top >= parts[0].bottom);
      const width = parts.reduce((sum, part) => sum + part.width, 0);
      if (isBroken && width < 0.75 * Math.min(screen.width, screen.height)) note("broken", word);
    }
  }

  /** What scrolls may pass under what does not. Texts in two boxes must not even touch. */
  function checkOverlaps(written) {
    const placed = written.flatMap(({ node, lines }) => {
      const outers = around(node.parentElement);
      const layer = outers.find((each) => scrolls(each) || style(each).position === "sticky");
      const block = outers.find((each) => style(each).display !== "inline");
      return lines.map((line) => ({ node, line, layer, block }));
    });
    for (const [index, a] of placed.entries()) {
      for (const b of placed.slice(index + 1)) {
        if (a.layer !== b.layer || a.node === b.node) continue;
        const across = Math.min(a.line.right, b.line.right) - Math.max(a.line.left, b.line.left);
        const down = Math.min(a.line.bottom, b.line.bottom) - Math.max(a.line.top, b.line.top);
        if (down > 1 && across > (a.block === b.block ? 1 : -1)) note("overlap", a.node, b.node);
      }
    }
  }

  function checkField(field) {
    const shown = field.selectedOptions?.[0]?.text ?? field.value;
    const pen = new OffscreenCanvas(1, 1).getContext("2d");
    const { fontWeight, fontSize, fontFamily, paddingLeft, paddingRight } = style(field);
    pen.font = `${fontWeight} ${fontSize} ${fontFamily}`;
    const room = field.clientWidth - Number.parseFloat(paddingLeft) - Number.parseFloat(paddingRight);
    // A long name cannot fit, but then the field must be wide enough for an ordinary one.
    const needed = Math.min(pen.measureText(shown).width, pen.measureText("n".repeat(12)).width);
    if (needed > room + SLACK) note("cut in its field", shown);
  }

  function takesTap(control) {
    const { x, y, width, height } = control.getClientRects()[0];
    const top = document
      .elementsFromPoint(x + width / 2, y + height / 2)
      .find((each) => each.className !== "shield");
    return control.contains(top);
  }

  function checkReach(elements) {
    for (const element of elements.filter((each) => each.matches(atHand))) {
      if (!isWithin(box(element), screen) || !takesTap(element)) note("not at hand", element);
    }
    for (const control of elements.filter((each) => each.matches(CONTROLS) && !takesTap(each))) {
      const isReached = ["nearest", "center", "start", "end"].some((block) => {
        control.scrollIntoView({ block });
        return takesTap(control);
      });
      if (!isReached) note("covered", control);
    }
  }

  function checkScrolling(shown) {
    for (const element of [root, ...shown.filter(scrolls)]) {
      const isField = element.matches(CONTROLS);
      if (!isField && element.scrollWidth > element.clientWidth + 1) note("scrolls sideways");
    }
    const tall = shown.filter((each) => isPinned(each) && box(each).width > 0.9 * screen.width);
    const pinned = tall.reduce((sum, each) => sum + box(each).height, 0);
    if (root.scrollHeight > screen.height + 1 && pinned > 0.6 * screen.height) {
      note("too little is left to scroll in");
    }
  }

  const shown = [...document.body.querySelectorAll("*")].filter(isShown);
  const rewind = () => {
    for (const element of [root, ...shown]) element.scrollTop = 0;
  };
  rewind();
  // An open menu or crib lies over the page on purpose.
  const menu = document.querySelector(".menu[open]");
  const written = texts(menu ?? document.body).map((node) => ({ node, lines: linesOf(node) }));
  for (const { node, lines } of written) {
    checkCut(node, lines);
    if (lines.length > 1) checkWords(node);
  }
  checkOverlaps(written);
  checkScrolling(shown);
  const typedIn = "select, input:not([type]), [type=text], [type=number]";
  for (const field of shown.filter((each) => each.matches(typedIn))) checkField(field);
  const inUse = document.querySelector(".crib[open]")?.closest(".controls") ?? menu ?? document.body;
  checkReach(shown.filter((each) => inUse.contains(each)));
  rewind();
  return [...faults];
};
