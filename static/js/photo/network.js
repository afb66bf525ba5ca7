// Runs a chain of convolutions that `training/export.py` has written: a 32-bit length, that many
// bytes of JSON about the layers, and then their weights as signed bytes.
// A grid is { width, height, values }, with each pixel's channels side by side.
//
// All sums are of whole numbers, far smaller than a number can hold. So the weights of two outputs
// share one number, one of them times PAIR, and each multiplication does the work of two.

const PAIR = 2 ** 27;
const FIXED_POINT_ONE = 128;
const UNROLL = 8;
const MAX_INPUTS = 4096;

const nonZeroInputs = new Float64Array(MAX_INPUTS);
const weightOffsets = new Int32Array(MAX_INPUTS);
const sums = new Float64Array(MAX_INPUTS);

export function networkFrom(bytes) {
  let at = 4 + new DataView(bytes).getUint32(0, true);
  const layers = JSON.parse(new TextDecoder().decode(bytes.slice(4, at))).map((layer) => {
    const [inputs, outputs] = [
      layer.kernel[0] * layer.kernel[1] * layer.inputs,
      layer.biases.length,
    ];
    const single = new Int8Array(bytes, at, inputs * outputs);
    at += single.length;
    const weights = new Float64Array(single.length / 2 + UNROLL);
    for (let pair = 0; pair < single.length / 2; pair++) {
      weights[pair] = single[2 * pair] + single[2 * pair + 1] * PAIR;
    }
    const scales = Float64Array.from(layer.scales);
    const biases = Float64Array.from(layer.biases, (bias) => bias * FIXED_POINT_ONE + 0.5);
    return { ...layer, weights, scales, biases, pairs: outputs / 2 };
  });
  return (grid) => {
    const values = new Int16Array(grid.values.length);
    for (let at = 0; at < values.length; at++) {
      values[at] = Math.floor(grid.values[at] * FIXED_POINT_ONE + 0.5);
    }
    let output = { ...grid, values };
    for (const layer of layers) output = convolve(output, layer, layer !== layers.at(-1));
    return {
      ...output,
      values: new Float32Array(output.values).map((each) => each / FIXED_POINT_ONE),
    };
  };
}

function convolve(input, layer, hasRelu) {
  const { kernel, stride, padding, scales, biases, pairs } = layer;
  const outputSize = (side, size) => Math.floor((side + 2 * padding - size) / stride) + 1;
  const [width, height] = [outputSize(input.width, kernel[1]), outputSize(input.height, kernel[0])];
  const values = new Int16Array(width * height * 2 * pairs);
  const negatives = hasRelu ? -1 : 0;
  let to = 0;
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      accumulate(gather(input, layer, x * stride - padding, y * stride - padding), layer);
      for (let pair = 0, output = 0; pair < pairs; pair++, output += 2) {
        const second = Math.floor(sums[pair] / PAIR + 0.5);
        const one = ((sums[pair] - second * PAIR) * scales[output] + biases[output]) | 0;
        const two = (second * scales[output + 1] + biases[output + 1]) | 0;
        // ReLU without a branch, which the processor would mispredict half the time.
        values[to++] = one & ~((one >> 31) & negatives);
        values[to++] = two & ~((two >> 31) & negatives);
      }
    }
  }
  return { width, height, values };
}

/**
 * Lists the non-zero inputs under the kernel. About half are 0, so skipping those halves the work.
 */
function gather({ width, height, values }, { kernel, inputs, pairs }, left, top) {
  const first = Math.max(0, -left);
  const last = Math.min(kernel[1], width - left);
  let count = 0;
  for (let row = Math.max(0, -top); row < Math.min(kernel[0], height - top); row++) {
    const end = ((top + row) * width + left + last) * inputs;
    let weight = (row * kernel[1] + first) * inputs * pairs;
    for (let at = end - (last - first) * inputs; at < end; at++, weight += pairs) {
      const value = values[at];
      nonZeroInputs[count] = value;
      weightOffsets[count] = weight;
      count += (value | -value) >>> 31;
    }
  }
  return count;
}

/** Eight sums at a time, since that many stay in the processor's registers. */
function accumulate(count, { weights, pairs }) {
  for (let pair = 0; pair < pairs; pair += UNROLL) {
    let [a, b, c, d, e, f, g, h] = [0, 0, 0, 0, 0, 0, 0, 0];
    for (let input = 0; input < count; input++) {
      const value = nonZeroInputs[input];
      const at = (weightOffsets[input] + pair) & 0xffffff; // Spares the checks for overflow below.
      a += value * weights[at];
      b += value * weights[at + 1];
      c += value * weights[at + 2];
      d += value * weights[at + 3];
      e += value * weights[at + 4];
      f += value * weights[at + 5];
      g += value * weights[at + 6];
      h += value * weights[at + 7];
    }
    sums[pair] = a;
    sums[pair + 1] = b;
    sums[pair + 2] = c;
    sums[pair + 3] = d;
    sums[pair + 4] = e;
    sums[pair + 5] = f;
    sums[pair + 6] = g;
    sums[pair + 7] = h;
  }
}
