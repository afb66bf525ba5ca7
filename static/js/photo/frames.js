// Puts the pictures, which only the browser has, into the frames that Python has drawn.

const INDICES_IN_CORNER = 3.2;

/** Returns the numbers of the pictures that have a frame. After a reload, `canvases` has gaps. */
export function showPictures(form, canvases) {
  const corner = form.querySelector("[data-corner]");
  if (corner) showCorner(corner, canvases);
  placeLabels(form);
  return [...form.querySelectorAll("[data-picture]")].map((frame) => {
    const number = Number(frame.dataset.picture);
    if (canvases[number]) frame.prepend(canvases[number]);
    return number;
  });
}

/** The content security policy allows no style attributes, so sizes and places come as data. */
export function placeLabels(container) {
  for (const frame of container.querySelectorAll(".picture")) {
    frame.style.setProperty("--ratio", frame.dataset.ratio);
  }
  for (const label of container.querySelectorAll(".pile")) {
    label.style.setProperty("--x", label.dataset.x);
    label.style.setProperty("--y", label.dataset.y);
  }
}

function showCorner(corner, canvases) {
  const [number, x, y, dx, dy] = corner.dataset.corner.split(" ").map(Number);
  if (!canvases[number]) return;
  const context = corner.getContext("2d");
  const scale = corner.height / INDICES_IN_CORNER / Math.hypot(dx, dy);
  context.setTransform(scale, 0, 0, scale, corner.width / 2, corner.height / 2);
  context.rotate(Math.atan2(dx, dy));
  context.drawImage(canvases[number], -x, -y);
  corner.hidden = false;
}
