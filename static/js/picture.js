// Draws a result as a score pad on the felt. It is the same in the light theme and the dark.

const WIDTH = 1080;
const MARGIN = 64;
const INSET = 44;
const LEFT = MARGIN + INSET;
const RIGHT = WIDTH - LEFT;
const COLOURS = { paper: "#faf7ee", ink: "#1c211e", faint: "#565e58", gold: "#f7e5a4" };

export function drawResult(canvas, { when, headline, caution, rows, notes }) {
  const pen = canvas.getContext("2d");
  const rowHeight = rows.length > 10 ? 76 : 116;
  const heading = wrapped(pen, headline, 68, WIDTH - 2 * MARGIN);
  const foot = notes.flatMap((note) => wrapped(pen, note, 36, WIDTH - 2 * MARGIN));
  const cautions = caution ? wrapped(pen, caution, 44, WIDTH - 2 * MARGIN) : [];
  const cautionTop = 168 + heading.length * 82;
  const padTop = cautionTop + cautions.length * 60;
  const padHeight = rows.length * rowHeight + 48;
  canvas.width = WIDTH;
  canvas.height = padTop + padHeight + 28 + foot.length * 52 + MARGIN - 16;

  const felt = pen.createRadialGradient(WIDTH / 2, 0, 0, WIDTH / 2, 0, canvas.height);
  felt.addColorStop(0, "#23694b");
  felt.addColorStop(1, "#123c2a");
  fill(pen, felt, 0, 0, WIDTH, canvas.height, 0);
  const centred = { x: WIDTH / 2, align: "center", room: WIDTH - 2 * MARGIN };
  write(pen, when, { ...centred, y: 92, size: 40, colour: COLOURS.gold });
  for (const [at, line] of heading.entries()) {
    write(pen, line, { ...centred, y: 178 + at * 82, size: 68, colour: "#fff" });
  }
  for (const [at, line] of cautions.entries()) {
    write(pen, line, { ...centred, y: cautionTop + at * 60 + 4, size: 44, colour: COLOURS.gold });
  }
  fill(pen, COLOURS.paper, MARGIN, padTop, WIDTH - 2 * MARGIN, padHeight, 32);
  for (const [at, row] of rows.entries())
    drawRow(pen, row, padTop + 24 + at * rowHeight, rowHeight);
  for (const [at, line] of foot.entries()) {
    const y = padTop + padHeight + 54 + at * 52;
    write(pen, line, { ...centred, y, size: 36, colour: "#fff", weight: 400 });
  }
}

function drawRow(pen, { place, name, total, colour }, top, height) {
  const [y, size] = [top + height / 2, height * 0.48];
  if (place === 1) fill(pen, COLOURS.gold, LEFT - 20, top + 4, RIGHT - LEFT + 40, height - 8, 20);
  else fill(pen, "#ddd6c3", LEFT, top - 1, RIGHT - LEFT, 2, 0);
  write(pen, `${place}`, { x: LEFT, y, size: size * 0.8, room: 64, colour: COLOURS.faint });
  write(pen, name, { x: LEFT + 80, y, size, room: RIGHT - LEFT - 300, colour: inkOf(colour) });
  const ink = total.startsWith("−") ? "#ac1f17" : COLOURS.ink;
  write(pen, total, { x: RIGHT, y, size: size * 1.25, room: 200, align: "right", colour: ink });
}

function inkOf(colour) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--ink-${colour}`);
}

function fill(pen, style, ...box) {
  pen.fillStyle = style;
  pen.beginPath();
  pen.roundRect(...box);
  pen.fill();
}

/** Text that is too wide for its room is set smaller, never cut. */
function write(pen, text, { x, y, size, room, colour, align = "left", weight = 700 }) {
  const fitting = Math.min(size, Math.floor((size * room) / widthOf(pen, text, size)));
  Object.assign(pen, { fillStyle: colour, textAlign: align, textBaseline: "middle" });
  pen.font = font(fitting, weight);
  pen.fillText(text, x, y, room);
}

function wrapped(pen, text, size, room) {
  const lines = [];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && widthOf(pen, longer, size) <= room) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

function widthOf(pen, text, size) {
  pen.font = font(size, 700);
  return pen.measureText(text).width;
}

function font(size, weight) {
  return `${weight} ${size}px system-ui, sans-serif`;
}
