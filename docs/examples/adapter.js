// An adapter for `purereg check -- node adapter.js`. Put your own solver in place of `solve`.

// Givens rotations fold each row of [X | y] into a triangle.
function solve({ x, y, intercept, weights }) {
  const n = x[0].length + intercept;
  const r = Array.from({ length: n }, () => Array(n + 1).fill(0));
  x.forEach((given, i) => {
    const root = Math.sqrt(weights ? weights[i] : 1);
    const row = [...(intercept ? [1] : []), ...given, y[i]].map((v) => v * root);
    for (let k = 0; k < n; k++) {
      if (row[k] === 0) continue;
      const length = Math.hypot(r[k][k], row[k]);
      const [c, s] = [r[k][k] / length, row[k] / length];
      for (let j = k; j <= n; j++) {
        [r[k][j], row[j]] = [c * r[k][j] + s * row[j], c * row[j] - s * r[k][j]];
      }
    }
  });
  const w = Array(n).fill(0);
  for (let k = n - 1; k >= 0; k--) {
    if (r[k][k] <= 1e-14 * Math.hypot(...r.map((row) => row[k]))) {
      return { error: `column ${k} depends on the others` };
    }
    w[k] = w.reduce((rest, wj, j) => rest - r[k][j] * wj, r[k][n]) / r[k][k];
  }
  return { coefficients: w };
}

import("node:readline").then(({ createInterface }) => {
  createInterface({ input: process.stdin }).on("line", (line) => {
    console.log(JSON.stringify(solve(JSON.parse(line))));
  });
});
