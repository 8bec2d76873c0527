import { count } from '../base/text.js';
import type { ContractPath } from '../checks/contract/index.js';
import type { AttemptRecord } from '../checks/record.js';
import type { Standing } from './standing.js';
import { isPartial, type Breakdown, type Rates } from './summary.js';

export const SHIP_WORDS: Record<Standing['ship'], string> = {
  yes: 'Ready to ship',
  no: 'Not ready to ship',
  unknown: 'Not proven',
};

export function verdictWords(record: AttemptRecord): string {
  return `${record.verdict.replace('_', ' ')}${isPartial(record) ? ' (partial)' : ''}`;
}

export function ratesWords({ passed, failed, notRun, partial, passRate, interval, passHatK }: Rates): string {
  const counts = `${passed} passed, ${failed} failed, ${notRun} not run${partial > 0 ? `, ${partial} partial` : ''}`;
  const rate = interval
    ? `pass rate ${rateWords(passRate)} (95% interval ${intervalWords(interval)})`
    : rateWords(passRate);
  return [counts, rate, passHatWords(passHatK)].filter(Boolean).join('; ');
}

export function breakdownWords({
  failuresByLayer,
  gates,
  uncalledTools,
}: Breakdown): Record<keyof Breakdown, string> {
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
export function rateWords(rate: number | null): string {
  return rate === null ? 'none judged' : `${Math.floor(rate * 1000 + 1e-9) / 10}%`;
}

/** Why a record is not a plain pass, in a sentence. */
/** The gravest first. */
export const CLAIM_STATUSES = ['contradicted', 'unverified', 'unchecked', 'supported'] as const;

export function causeWords({ findings, notRunReason, unassessed }: AttemptRecord): string {
  return (
    findings[0]?.message ??
    notRunReason ??
    (unassessed.length > 0 ? `Not assessed: ${unassessed.join(', ')}.` : '')
  );
}

export function agentWords({ agent, prompt }: { agent: string; prompt?: string | null | undefined }): string {
  return prompt ? `${agent} with prompt ${prompt}` : agent;
}

export function intervalWords(interval: [number, number] | null): string {
  return interval ? `${Math.floor(interval[0] * 100)}–${Math.ceil(interval[1] * 100)}%` : '';
}

/** The chance that all attempts pass, for the most attempts that any scenario had. Nothing where that is one. */
export function passHatWords(passHatK: Record<string, number>): string {
  const [k, chance] = Object.entries(passHatK).at(-1) ?? [];
  return chance === undefined || k === '1' ? '' : `pass^${k} ${rateWords(chance)}`;
}

export function usageWords({
  steps,
  inputTokens,
  outputTokens,
  cost,
}: NonNullable<AttemptRecord['usage']>): string {
  const tokens =
    inputTokens === null || outputTokens === null ? [] : [`${inputTokens} tokens in, ${outputTokens} out`];
  return [
    count(steps, 'step'),
    ...tokens,
    ...(cost === null ? [] : [`cost ${Number(cost.toPrecision(3))}`]),
  ].join(', ');
}

export function expectedPathWords({ expected }: ContractPath): string {
  return expected
    .map(({ stage, optional, repeatable }) => {
      const notes = [optional && 'optional', repeatable && 'repeatable'].filter(Boolean);
      return notes.length > 0 ? `${stage} (${notes.join(', ')})` : stage;
    })
    .join(' → ');
}

export function actualPathWords({ actual }: ContractPath): string {
  const words = actual.map(({ stage, status }) => (status === 'passed' ? stage : `${stage} (${status})`));
  return words.join(' → ') || 'no stage';
}
