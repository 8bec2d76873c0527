/** Limits on untrusted input. Each is far above real use, and docs/limits.md lists them. */
export const LIMITS = {
  /** Characters of a suite, an evals.json or a file of tools. */
  suite: 10_000_000,
  /** Values in such a file, after YAML aliases are expanded. */
  suiteValues: 1_000_000,
  /** Characters of any other file that is read whole, and of one line of JSON Lines. */
  file: 100_000_000,
  /** Levels of nesting in a suite, a trace, and a call's input or result. */
  depth: 200,
  /** Characters of a call's input or result, as JSON. */
  value: 5_000_000,
  /** Characters of an agent's output in one turn. */
  output: 1_000_000,
  /** Calls in one session of an attempt. */
  calls: 2000,
  /** Actions of an agent on the page, in one attempt. */
  actions: 2000,
  /** What an agent may ask of a shared browser: CDP commands in all and unanswered, connections, and new tabs. */
  relay: { commands: 200_000, unanswered: 2000, connections: 20, tabs: 50 },
  attempts: 100_000,
} as const;

export function isDeeperThan(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth === 0 || Object.values(value).some((item) => isDeeperThan(item, depth - 1));
}

export function formatNumber(number: number): string {
  return String(number).replace(/\B(?=(?:\d{3})+$)/g, ',');
}

/** Says which limit a call's input or result exceeds, if any. */
export function describeExcess(value: unknown): string | undefined {
  if (isDeeperThan(value, LIMITS.depth)) return `is nested more than ${LIMITS.depth} levels deep`;
  const size = typeof value === 'string' ? value.length : (JSON.stringify(value)?.length ?? 0);
  return size > LIMITS.value
    ? `has ${formatNumber(size)} characters, and the limit is ${formatNumber(LIMITS.value)}`
    : undefined;
}
