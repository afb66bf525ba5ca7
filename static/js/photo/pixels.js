// Pictures as ImageData has them: { width, height, data }, with four bytes to a pixel.

/** The picture, and `count` more that are each half the size of the one before. */
export function pyramid(picture, count) {
  if (count === 0) return [picture];
  const [width, height] = [picture.width >> 1, picture.height >> 1];
  const [from, row] = [picture.data, picture.width * 4];
  const data = new Uint8Array(width * height * 4);
  for (let y = 0, to = 0; y < height; y++) {
    for (let x = 0; x < width; x++, to++) {
      for (let at = 2 * y * row + 8 * x, end = at + 3; at < end; at++, to++) {
        data[to] = (from[at] + from[at + 4] + from[at + row] + from[at + row + 4] + 2) >> 2;
      }
    }
  }
  return [picture, ...pyramid({ width, height, data }, count - 1)];
}

/**
 * A grid of `width` × `height` centred on `x`, `y`, whose rows lie `dx`, `dy` apart in the picture.
 */
export function rotatedCrop(picture, { x, y, dx, dy }, width, height) {
  const { data } = picture;
  const values = new Float32Array(width * height * 3);
  const clamp = (coordinate, side) => Math.min(Math.max(coordinate, 0), side - 1.001);
  const row = picture.width * 4;
  let to = 0;
  for (let down = (1 - height) / 2; down < height / 2; down++) {
    for (let across = (1 - width) / 2; across < width / 2; across++) {
      const left = clamp(x + across * dy + down * dx, picture.width);
      const top = clamp(y - across * dx + down * dy, picture.height);
      const [right, lower] = [left - Math.floor(left), top - Math.floor(top)];
      for (let at = Math.floor(top) * row + Math.floor(left) * 4, end = at + 3; at < end; at++) {
        const above = data[at] + (data[at + 4] - data[at]) * right;
        const below = data[at + row] + (data[at + row + 4] - data[at + row]) * right;
        values[to++] = above + (below - above) * lower;
      }
    }
  }
  return { width, height, values };
}

/** How bright the brightest parts are, from 0 to 255. */
export function brightnessOf(picture) {
  return upperQuantile(picture, (at) => picture.data[at], 0.02);
}

/**
 * Sharpness in percent: a sharp edge is as steep in the `fine` picture as in the `coarse` picture.
 */
export function sharpnessOf(fine, coarse) {
  const steepest = (picture) => {
    const { data } = picture;
    const step = (at) => Math.abs(data[at] - (data[at - 4] ?? data[at]));
    // With no edges at all, nothing is out of focus.
    return upperQuantile(picture, step, 0.003) + 4;
  };
  return Math.round((100 * steepest(fine)) / steepest(coarse));
}

/**
 * The highest value of `measure` over the pixels' green bytes, ignoring the top `share` of them.
 */
function upperQuantile({ data }, measure, share) {
  const counts = new Uint32Array(256);
  for (let at = 1; at < data.length; at += 4) counts[measure(at)]++;
  let left = (share * data.length) / 4;
  return counts.findLastIndex((count) => {
    left -= count;
    return left < 0;
  });
}
