import type { Claim } from './bench-grounding-cli.js';

const CORPORA = ['real', 'changed', 'people', 'written'] as const;
export type Corpus = (typeof CORPORA)[number];

const firings = new Map<string, Record<Corpus, { right: number; wrong: number }>>();

/** Counts each rule that failed an answer once. `isRight` is whether the answer has an error. */
export function countFirings(corpus: Corpus, claims: readonly Claim[], isRight: boolean): void {
  const rules = claims.flatMap(({ status, kind, rule }) =>
    status === 'contradicted' ? `${kind}: ${rule}` : [],
  );
  for (const rule of new Set(rules)) {
    const none = (): { right: number; wrong: number } => ({ right: 0, wrong: 0 });
    const counts = firings.get(rule) ?? { real: none(), changed: none(), people: none(), written: none() };
    counts[corpus][isRight ? 'right' : 'wrong']++;
    firings.set(rule, counts);
  }
}

export function printFirings(): void {
  const line = (name: string, cells: readonly string[]): void =>
    console.log(name.padEnd(44) + cells.map((cell) => cell.padStart(10)).join(''));
  line('\nRule: right/wrong firings '.padEnd(45), CORPORA);
  for (const [rule, counts] of [...firings].sort(([a], [b]) => a.localeCompare(b)))
    line(
      rule,
      CORPORA.map((corpus) => `${counts[corpus].right}/${counts[corpus].wrong}`),
    );
}
