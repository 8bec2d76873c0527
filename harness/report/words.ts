import { count } from '../base/text.js';
import type { ContractPath } from '../record/digest.js';
import type { AttemptRecord } from '../record/record.js';
import type { Breakdown, Rates, ShipDecision } from './results.js';
import { isPartial } from './summary.js';

export const SHIP_LABELS: Record<ShipDecision['ship'], string> = {
  yes: 'Ready to ship',
  no: 'Not ready to ship',
  unknown: 'Not proven',
};

export function describeVerdict(record: AttemptRecord): string {
  return `${record.verdict.replace('_', ' ')}${isPartial(record) ? ' (partial)' : ''}`;
}

export function describeRates(rates: Rates): string {
  const { passed, failed, notRun, partial, passRate, interval, passHatK } = rates;
  const counts = `${passed} passed, ${failed} failed, ${notRun} not run${partial > 0 ? `, ${partial} partial` : ''}`;
  const rate = interval
    ? `pass rate ${describeRate(passRate)} (95% interval ${describeInterval(interval)})`
    : describeRate(passRate);
  return [counts, rate, describePassHat(passHatK)].filter(Boolean).join('; ');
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
  const name = browser ? `${agent} (browser${browser === 'only' ? ' only' : ''})` : agent;
  return prompt ? `${name} with prompt ${prompt}` : name;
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

export function describeUsage(usage: NonNullable<AttemptRecord['usage']>): string {
  const { steps, inputTokens, outputTokens, cost } = usage;
  const tokens =
    inputTokens === null || outputTokens === null ? [] : [`${inputTokens} tokens in, ${outputTokens} out`];
  const price = cost === null ? [] : [`cost ${Number(cost.toPrecision(3))}`];
  return [count(steps, 'step'), ...tokens, ...price].join(', ');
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
