/* An adapter for purereg check. Put your own solver in place of `solve`.
 *
 *     cc -O2 -o adapter adapter.c -lm && purereg check -- ./adapter
 */
#define _POSIX_C_SOURCE 200809L
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Givens rotations fold each row of [X | y] into a triangle. Returns 0 for dependent columns. */
static int solve(int m, int n, int intercept, const double *x, const double *y,
                 const double *weights, double *w) {
    double r[n][n + 1], row[n + 1];
    memset(r, 0, sizeof r);
    for (int i = 0; i < m; i++) {
        double root = weights ? sqrt(weights[i]) : 1;
        for (int j = 0; j < n; j++) row[j] = root * (j < intercept ? 1 : *x++);
        row[n] = root * y[i];
        for (int k = 0; k < n; k++) {
            if (row[k] == 0) continue;
            double length = hypot(r[k][k], row[k]), c = r[k][k] / length, s = row[k] / length;
            for (int j = k; j <= n; j++) {
                double above = r[k][j];
                r[k][j] = c * above + s * row[j];
                row[j] = c * row[j] - s * above;
            }
        }
    }
    for (int k = n - 1; k >= 0; k--) {
        double length = 0, rest = r[k][n];
        for (int i = 0; i <= k; i++) length = hypot(length, r[i][k]);
        if (r[k][k] <= 1e-14 * length) return 0;
        for (int j = k + 1; j < n; j++) rest -= r[k][j] * w[j];
        w[k] = rest / r[k][k];
    }
    return 1;
}

/* Reads the numbers after a key, through any brackets, and returns their count. */
static int numbers(char *line, const char *key, double *into) {
    char *at = strstr(line, key), *end;
    int count = 0;
    for (at = at ? at + strlen(key) : NULL; at; at = end) {
        at += strspn(at, " [],");
        into[count] = strtod(at, &end);
        if (end == at) break;
        count++;
    }
    return count;
}

int main(void) {
    char *line = NULL;
    size_t size = 0;
    while (getline(&line, &size, stdin) > 0) {
        double *x = malloc(4 * size * sizeof *x), *y = x + size, *weights = y + size;
        double *w = weights + size;
        int intercept = strstr(line, "\"intercept\": true") != NULL;
        int m = numbers(line, "\"y\":", y), n = numbers(line, "\"x\":", x) / m + intercept;
        if (solve(m, n, intercept, x, y, numbers(line, "\"weights\":", weights) ? weights : NULL, w)) {
            for (int j = 0; j < n; j++) printf("%s%.17g", j ? ", " : "{\"coefficients\": [", w[j]);
            puts("]}");
        } else {
            puts("{\"error\": \"dependent columns\"}");
        }
        free(x);
    }
    free(line);
    return 0;
}
