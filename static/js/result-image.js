// Draws a result on a canvas, as a score pad on the felt. The light and dark themes give the same
// image.

const WIDTH = 1080;
const MARGIN = 64;
const INSET = 44;
const LEFT = MARGIN + INSET;
const RIGHT = WIDTH - LEFT;
const COLOURS = { paper: "#faf7ee", ink: "#1c211e", faint: "#565e58", gold: "#f7e5a4" };

export function drawResult(canvas, { when, headline, caution, rows, notes }) {
  const context = canvas.getContext("2d");
  const rowHeight = rows.length > 10 ? 76 : 116;
  const heading = wrapText(context, headline, 68, WIDTH - 2 * MARGIN);
  const foot = notes.flatMap((note) => wrapText(context, note, 36, WIDTH - 2 * MARGIN));
  const cautions = caution ? wrapText(context, caution, 44, WIDTH - 2 * MARGIN) : [];
  const cautionTop = 168 + heading.length * 82;
  const padTop = cautionTop + cautions.length * 60;
  const padHeight = rows.length * rowHeight + 48;
  canvas.width = WIDTH;
  canvas.height = padTop + padHeight + 28 + foot.length * 52 + MARGIN - 16;

  const felt = context.createRadialGradient(WIDTH / 2, 0, 0, WIDTH / 2, 0, canvas.height);
  felt.addColorStop(0, "#23694b");
  felt.addColorStop(1, "#123c2a");
  fillRoundRect(context, felt, 0, 0, WIDTH, canvas.height, 0);
  const centred = { x: WIDTH / 2, align: "center", maxWidth: WIDTH - 2 * MARGIN };
  drawText(context, when, { ...centred, y: 92, size: 40, colour: COLOURS.gold });
  for (const [index, line] of heading.entries()) {
    drawText(context, line, { ...centred, y: 178 + index * 82, size: 68, colour: "#fff" });
  }
  for (const [index, line] of cautions.entries()) {
    drawText(context, line, {
      ...centred,
      y: cautionTop + index * 60 + 4,
      size: 44,
      colour: COLOURS.gold,
    });
  }
  fillRoundRect(context, COLOURS.paper, MARGIN, padTop, WIDTH - 2 * MARGIN, padHeight, 32);
  for (const [index, row] of rows.entries())
    drawRow(context, row, padTop + 24 + index * rowHeight, rowHeight);
  for (const [index, line] of foot.entries()) {
    const y = padTop + padHeight + 54 + index * 52;
    drawText(context, line, { ...centred, y, size: 36, colour: "#fff", weight: 400 });
  }
}

function drawRow(context, { place, name, total, colour }, top, height) {
  const [y, size] = [top + height / 2, height * 0.48];
  if (place === 1)
    fillRoundRect(context, COLOURS.gold, LEFT - 20, top + 4, RIGHT - LEFT + 40, height - 8, 20);
  else fillRoundRect(context, "#ddd6c3", LEFT, top - 1, RIGHT - LEFT, 2, 0);
  drawText(context, `${place}`, {
    x: LEFT,
    y,
    size: size * 0.8,
    maxWidth: 64,
    colour: COLOURS.faint,
  });
  drawText(context, name, {
    x: LEFT + 80,
    y,
    size,
    maxWidth: RIGHT - LEFT - 300,
    colour: inkOf(colour),
  });
  const ink = total.startsWith("−") ? "#ac1f17" : COLOURS.ink;
  drawText(context, total, {
    x: RIGHT,
    y,
    size: size * 1.25,
    maxWidth: 200,
    align: "right",
    colour: ink,
  });
}

function inkOf(colour) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--ink-${colour}`);
}

function fillRoundRect(context, style, ...box) {
  context.fillStyle = style;
  context.beginPath();
  context.roundRect(...box);
  context.fill();
}

/** Text wider than `maxWidth` is set smaller, never cut. */
function drawText(context, text, { x, y, size, maxWidth, colour, align = "left", weight = 700 }) {
  const fitting = Math.min(size, Math.floor((size * maxWidth) / widthOf(context, text, size)));
  Object.assign(context, { fillStyle: colour, textAlign: align, textBaseline: "middle" });
  context.font = font(fitting, weight);
  context.fillText(text, x, y, maxWidth);
}

function wrapText(context, text, size, maxWidth) {
  const lines = [];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && widthOf(context, longer, size) <= maxWidth)
      lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

function widthOf(context, text, size) {
  context.font = font(size, 700);
  return context.measureText(text).width;
}

function font(size, weight) {
  return `${weight} ${size}px system-ui, sans-serif`;
}
