import { sumOf } from '../base/group.js';

const Z_95 = 1.959963984540054;

/** The 95% Wilson interval of a pass rate. Unlike the normal approximation, it stays wide for 3 passes of 3. */
export function wilson(passed: number, judged: number): [low: number, high: number] | null {
  if (judged === 0) return null;
  const rate = passed / judged;
  const weight = (Z_95 * Z_95) / judged;
  const margin = Z_95 * Math.sqrt((rate * (1 - rate) + weight / 4) / judged);
  const bound = (sign: number): number => (rate + weight / 2 + sign * margin) / (1 + weight);
  return [passed === 0 ? 0 : bound(-1), passed === judged ? 1 : bound(1)];
}

/** For each k, C(passed, k) / C(judged, k), averaged over the scenarios with at least k judged attempts. */
export function passHatK(scenarios: { passed: number; judged: number }[]): Record<string, number> {
  const chances = scenarios.map(({ passed, judged }) => {
    let chance = 1;
    return Array.from(
      { length: judged },
      (_unused, drawn) => (chance *= Math.max(0, passed - drawn) / (judged - drawn)),
    );
  });
  const longest = chances.reduce((most, each) => Math.max(most, each.length), 0);
  return Object.fromEntries(
    Array.from({ length: longest }, (_unused, index) => {
      const known = chances.flatMap((each) => each[index] ?? []);
      return [index + 1, sumOf(known) / known.length];
    }),
  );
}

interface Counts {
  passed: number;
  failed: number;
}

/** Fisher's exact test, two-sided: the chance of a difference this large between two samples of one pass rate. */
export function fisher(a: Counts, b: Counts): number {
  const [inA, inB, passes] = [a.passed + a.failed, b.passed + b.failed, a.passed + b.passed];
  const logFactorials = [0];
  for (let n = 1; n <= inA + inB; n++) logFactorials.push((logFactorials[n - 1] ?? 0) + Math.log(n));
  const logChoose = (n: number, k: number): number =>
    (logFactorials[n] ?? 0) - (logFactorials[k] ?? 0) - (logFactorials[n - k] ?? 0);
  const chanceOf = (passesInA: number): number =>
    Math.exp(logChoose(inA, passesInA) + logChoose(inB, passes - passesInA) - logChoose(inA + inB, passes));
  // Tables that are exactly as likely may differ by rounding.
  const seen = chanceOf(a.passed) * (1 + 1e-7);
  let sum = 0;
  for (let k = Math.max(0, passes - inB); k <= Math.min(inA, passes); k++)
    if (chanceOf(k) <= seen) sum += chanceOf(k);
  return Math.min(1, sum);
}
