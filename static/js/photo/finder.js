// Finds the spots where a card's corner index may be. `training/finding.py` trains the network. A
// spot is { x, y, dx, dy }: the index's centre, and the vector from its rank to its pip.

const MIN_HEAT = 0.13;
const USUAL_SIZE = 13;
const CHANNELS = 16;
const BRIGHTNESS = Float32Array.from({ length: 256 }, (_, value) => Math.log(value + 12) - 4.5);

/** With `inBlack`, every ink counts as black. */
export function findSpots({ width, height, data }, finder, inBlack) {
  const values = new Float32Array(width * height * 3);
  for (let from = 0, to = 0; from < data.length; from += 4) {
    const darkest = inBlack && Math.min(data[from], data[from + 1], data[from + 2]);
    for (let colour = 0; colour < 3; colour++) {
      values[to++] = BRIGHTNESS[inBlack ? darkest : data[from + colour]];
    }
  }
  const output = finder({ width, height, values });
  // Each output pixel covers 2 × 2 cells, which lie 4 picture pixels apart.
  const [columns, rows] = [output.width * 2, output.height * 2];
  const outputAt = (column, row, channel) => {
    const pixel = (row >> 1) * output.width + (column >> 1);
    return output.values[pixel * CHANNELS + channel * 4 + (row & 1) * 2 + (column & 1)];
  };
  const heatAt = (column, row) => {
    const isInside = column >= 0 && row >= 0 && column < columns && row < rows;
    return isInside ? 1 / (1 + Math.exp(-outputAt(column, row, 0))) : 0;
  };

  function peakAt(column, row, heat) {
    let [x, y, total] = [0, 0, 0];
    for (let down = row - 1; down <= row + 1; down++) {
      for (let across = column - 1; across <= column + 1; across++) {
        const other = heatAt(across, down);
        if (other > heat) return null;
        [x, y, total] = [x + across * other ** 2, y + down * other ** 2, total + other ** 2];
      }
    }
    const angle = Math.atan2(outputAt(column, row, 2), outputAt(column, row, 1));
    const size = USUAL_SIZE * Math.exp(outputAt(column, row, 3));
    const [dx, dy] = [size * Math.cos(angle), size * Math.sin(angle)];
    return { x: (4 * x) / total - 2, y: (4 * y) / total - 2, dx, dy, heat };
  }

  const spots = [];
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const heat = heatAt(column, row);
      const peak = heat > MIN_HEAT && peakAt(column, row, heat);
      if (peak) spots.push(peak);
    }
  }
  return spots;
}

/** The same spot in a picture that is scaled by `factor`. */
export function scaleSpot(spot, factor) {
  const [x, y] = [spot.x, spot.y].map((coordinate) => (coordinate + 0.5) * factor - 0.5);
  return { ...spot, x, y, dx: spot.dx * factor, dy: spot.dy * factor };
}

export const sizeOf = ({ dx, dy }) => Math.hypot(dx, dy);
