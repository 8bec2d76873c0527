import { show } from '../base/text.js';
import type { JudgeFailure, Opinion } from '../trace/judgement.js';

/** How near the answer, whose vector is the first, comes to the nearest of the texts. */
export function similarityOf([answer = [], ...vectors]: number[][], texts: string[]): Opinion | JudgeFailure {
  const scores = texts.map((_text, index) => cosine(answer, vectors[index] ?? []));
  if (!scores.every(Number.isFinite)) {
    const fix = 'Name an embedding model under `judges.embedding`.';
    return { error: 'its vectors are missing, empty or of different lengths', fix };
  }
  const best = Math.max(...scores);
  // Rounding lets the same text reach a threshold of 1.
  const score = Math.max(0, Number(best.toFixed(6)));
  return { score, reasoning: `The cosine similarity to ${show(texts[scores.indexOf(best)])} is ${score}.` };
}

function cosine(a: number[], b: number[]): number {
  return a.length === b.length ? dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b)) : NaN;
}

function dot(a: number[], b: number[]): number {
  return a.reduce((sum, value, index) => sum + value * (b[index] ?? 0), 0);
}
