// The statistic of Reparaz, Balasch and Verbauwhede, "Dude, is my code constant time?".

/** Shares of the fastest measurements to keep. The slow tail is mostly other programs and the GC. */
const CROPS = [0.1, 0.25, 0.5, 0.75, 0.9, 0.99, 1];

function moments(sample) {
  const mean = sample.reduce((sum, x) => sum + x, 0) / sample.length;
  const variance = sample.reduce((sum, x) => sum + (x - mean) ** 2, 0) / (sample.length - 1);
  return { mean, squaredError: variance / sample.length };
}

/** Welch's t for two samples, and the standard error of the difference of their means. */
export function welch(first, second) {
  const [a, b] = [first, second].map(moments);
  const error = Math.sqrt(a.squaredError + b.squaredError);
  return { t: (a.mean - b.mean) / error, error };
}

/** The largest |t| over the crops, with the median, and the standard error of the faster 90%. */
export function compare(first, second) {
  const sorted = Float64Array.from([...first, ...second]).sort();
  const quantile = (share) => sorted[Math.floor(share * (sorted.length - 1))];
  const cropped = (share) =>
    welch(...[first, second].map((sample) => sample.filter((x) => x <= quantile(share))));
  // A crop that holds one class alone has no t; a wider one then has a large t.
  const t = Math.max(...CROPS.map((share) => Math.abs(cropped(share).t) || 0));
  return { t, median: quantile(0.5), error: cropped(0.9).error };
}
