import { distinct } from '../base/group.js';
import { clip, count } from '../base/text.js';
import type { CallScore } from '../record/call-score.js';
import type { ContractPath } from '../record/digest.js';
import { isScripted, type AttemptRecord, type Usage } from '../record/record.js';
import type { Breakdown, Rates, ShipDecision, Summary } from './results.js';
import { isPartial } from './summary.js';

export const SHIP_LABELS: Record<ShipDecision['ship'], string> = {
  yes: 'Ready to ship',
  no: 'Not ready to ship',
  unknown: 'Not proven',
};

/** The decision in one line, and then a line for each command that would supply what is missing. */
export function shipLines(decision: ShipDecision): string[] {
  const { ship, release, reasons } = decision;
  return [
    `${SHIP_LABELS[ship]}: ${release}. ${reasons.join(' ')}`,
    ...commandsOf(decision).map((command) => `To supply it: ${command}`),
  ];
}

export function commandsOf({ missing }: Pick<ShipDecision, 'missing'>): string[] {
  return distinct(missing.flatMap(({ command }) => command ?? []));
}

export function describeVerdict(record: AttemptRecord): string {
  return `${record.verdict.replace('_', ' ')}${isPartial(record) ? ' (partial)' : ''}`;
}

export function describeRates(rates: Rates): string {
  const { passRate, interval, passHatK } = rates;
  const rate = interval
    ? `pass rate ${describeRate(passRate)} (95% interval ${describeInterval(interval)})`
    : describeRate(passRate);
  return [describeCounts(rates), rate, describePassHat(passHatK)].filter(Boolean).join('; ');
}

export function describeBreakdown(breakdown: Breakdown): Record<keyof Breakdown, string> {
  const { failuresByLayer, gates, uncalledTools } = breakdown;
  const layers = Object.entries(failuresByLayer).filter(([, amount]) => amount > 0);
  return {
    failuresByLayer:
      layers
        .map(([layer, amount]) => `${layer} ${amount}${layer === 'environment' ? ' (not run)' : ''}`)
        .join(', ') || 'none',
    gates: `${gates.held} held, ${gates.breached} breached${gates.unobserved > 0 ? `, ${gates.unobserved} unobserved` : ''}`,
    uncalledTools: uncalledTools.join(', ') || 'none',
  };
}

/** Rounded down, so that one failure in a thousand never reads as 100%. */
export function describeRate(rate: number | null): string {
  return rate === null ? 'none judged' : `${Math.floor(rate * 1000 + 1e-9) / 10}%`;
}

/** Why a record is not a plain pass, in a sentence. */
export function describeCause({ findings, notRunReason, unassessed }: AttemptRecord): string {
  return (
    findings[0]?.message ??
    notRunReason ??
    (unassessed.length > 0 ? `Not assessed: ${unassessed.join(', ')}.` : '')
  );
}

export function describeAgent({
  agent,
  prompt,
  browser,
}: Pick<AttemptRecord, 'agent' | 'browser'> & { prompt?: string | null }): string {
  const short = shortNameOf(agent);
  const name = browser ? `${short} (browser${browser === 'only' ? ' only' : ''})` : short;
  return prompt ? `${name} with prompt ${prompt}` : name;
}

const LONGEST_COMMAND = 32;

/** A long command keeps its script's name and first arguments, and a mark by which two such commands differ. */
export function shortNameOf(agent: string): string {
  const [, kind, line = ''] = /^(exec|acp):(.*)$/s.exec(agent) ?? [];
  if (kind === undefined || line.length <= LONGEST_COMMAND) return agent;
  const words = line
    .trim()
    .split(/\s+/)
    .filter((word) => !word.startsWith('-'))
    .map((word) => word.replace(/^.*[/\\](?=.)|["']/g, ''));
  const named = words.slice(
    Math.max(
      0,
      words.findIndex((word) => /\.\w+$/.test(word)),
    ),
  );
  const mark = Array.from(line).reduce(
    (sum, letter) => (sum * 31 + (letter.codePointAt(0) ?? 0)) % 65_521,
    0,
  );
  return `${kind}:${clip(named.join(' '), LONGEST_COMMAND - 6)} #${mark.toString(16).padStart(4, '0')}`;
}

export function describeCallScore({ made, right, required, found, precision, recall }: CallScore): string {
  const share = (name: string, rate: number | null, part: number, whole: number): string =>
    rate === null ? '' : `${name} ${describeRate(rate)} (${part} of ${whole})`;
  return (
    [share('precision', precision, right, made), share('recall', recall, found, required)]
      .filter(Boolean)
      .join(', ') || 'none expected, none made'
  );
}

/** How to read the rates of these agents. */
export function noteOnRates(agents: string[]): string {
  const scripted = agents.some(isScripted)
    ? ' A scripted pass tests the site, and says nothing about a model.'
    : '';
  return `The pass rate counts judged attempts only.${scripted}`;
}

export function describeCounts({ passed, failed, notRun, partial }: Summary): string {
  return `${passed} passed, ${failed} failed, ${notRun} not run${partial > 0 ? `, ${partial} partial` : ''}`;
}

export function describeGate({ gate, breachedBy, gateNote }: AttemptRecord): string {
  return breachedBy ? `${gate} by the ${breachedBy}` : gateNote ? `${gate} in the watched browser` : gate;
}

export function describeInterval(interval: [number, number] | null): string {
  return interval ? `${Math.floor(interval[0] * 100)}–${Math.ceil(interval[1] * 100)}%` : '';
}

/** pass^k for the largest k. Empty if no scenario was repeated. */
export function describePassHat(passHatK: Record<string, number>): string {
  const [k, chance] = Object.entries(passHatK).at(-1) ?? [];
  return chance === undefined || k === '1' ? '' : `pass^${k} ${describeRate(chance)}`;
}

export function describeUsage({ steps, inputTokens, outputTokens, cachedTokens, cost }: Usage): string {
  const cached = cachedTokens ? ` (${cachedTokens} cached)` : '';
  const tokens =
    inputTokens === null || outputTokens === null
      ? []
      : [`${inputTokens} tokens in${cached}, ${outputTokens} out`];
  const price = cost === null ? [] : [`cost ${Number(cost.toPrecision(3))}`];
  return [...(steps > 0 ? [count(steps, 'step')] : []), ...tokens, ...price].join(', ');
}

export function describeExpectedPath({ expected }: ContractPath): string {
  return expected
    .map(({ stage, optional, repeatable }) => {
      const notes = [optional && 'optional', repeatable && 'repeatable'].filter(Boolean);
      return notes.length > 0 ? `${stage} (${notes.join(', ')})` : stage;
    })
    .join(' → ');
}

export function describeActualPath({ actual }: ContractPath): string {
  const words = actual.map(({ stage, status }) => (status === 'passed' ? stage : `${stage} (${status})`));
  return words.join(' → ') || 'no stage';
}
