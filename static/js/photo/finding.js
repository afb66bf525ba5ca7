// Where a corner index may be. `training/finding.py` says what the network was taught.
// A spot is { x, y, dx, dy }: its middle, and the way from its rank to its pip.

const LEAST_HEAT = 0.13;
const USUAL_SIZE = 13;
const CHANNELS = 16;
const BRIGHTNESS = Float32Array.from({ length: 256 }, (_, value) => Math.log(value + 12) - 4.5);

export function spotsIn({ width, height, data }, finder) {
  const values = new Float32Array(width * height * 3);
  for (let from = 0, to = 0; from < data.length; from += 4) {
    for (let colour = 0; colour < 3; colour++) values[to++] = BRIGHTNESS[data[from + colour]];
  }
  const answers = finder({ width, height, values });
  // Each of the network's pixels answers for 2 × 2 cells, which lie 4 pixels apart.
  const [columns, rows] = [answers.width * 2, answers.height * 2];
  const answer = (column, row, which) => {
    const pixel = (row >> 1) * answers.width + (column >> 1);
    return answers.values[pixel * CHANNELS + which * 4 + (row & 1) * 2 + (column & 1)];
  };
  const heatAt = (column, row) => {
    const isInside = column >= 0 && row >= 0 && column < columns && row < rows;
    return isInside ? 1 / (1 + Math.exp(-answer(column, row, 0))) : 0;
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
    const turn = Math.atan2(answer(column, row, 2), answer(column, row, 1));
    const size = USUAL_SIZE * Math.exp(answer(column, row, 3));
    const [dx, dy] = [size * Math.cos(turn), size * Math.sin(turn)];
    return { x: (4 * x) / total - 2, y: (4 * y) / total - 2, dx, dy, heat };
  }

  const spots = [];
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const heat = heatAt(column, row);
      const peak = heat > LEAST_HEAT && peakAt(column, row, heat);
      if (peak) spots.push(peak);
    }
  }
  return spots;
}

/** The spot in a picture that is `times` as large. */
export function enlarged(spot, times) {
  const [x, y] = [spot.x, spot.y].map((place) => (place + 0.5) * times - 0.5);
  return { ...spot, x, y, dx: spot.dx * times, dy: spot.dy * times };
}

export const sizeOf = ({ dx, dy }) => Math.hypot(dx, dy);
