import { mapValues } from '../base/json.js';
import { contractPath } from '../checks/contract/index.js';
import { digest } from '../checks/digest.js';
import type { Finding } from '../checks/finding.js';
import { judge } from '../checks/judge.js';
import type { AttemptRecord, Planned } from '../checks/record.js';
import { readTimeline } from '../checks/timeline.js';
import { toolUseOf } from '../checks/tool-use.js';
import type { Consultation } from '../judges/index.js';
import type { Rules, Scenario } from '../suite/schema.js';
import { eventsOf, type Trace } from '../trace/events.js';
import { redactTrace } from '../trace/redact.js';
import type { Secrets } from '../trace/secrets.js';
import { digestClaims, redactFinding } from './redact-quotes.js';

export interface Recording {
  trace: Trace;
  secrets: Secrets;
}

/**
 * Turns a recording into what is stored. It is judged as it was recorded, so that a secret can be compared like
 * any other value, and only then are secrets taken out of both the trace and the record.
 */
export function conclude(
  planned: Planned,
  { trace: raw, secrets }: Recording,
  scenario: Scenario | undefined,
  rules: Rules,
): { record: AttemptRecord; trace: Trace } {
  const { answers, ...judgement } = judge(raw, scenario, rules);
  secrets.learn(scenario);
  const trace = redactTrace(raw, secrets);
  const texts = new Map(answers.map(({ answer }) => [answer.id, answer.text]));
  const clean = (finding: Finding): Finding =>
    redactFinding(finding, finding.evidence.map((id) => texts.get(id)).findLast(Boolean), secrets);
  const claims = new Map(
    answers.map(({ answer, claims: own }) => [answer.id, digestClaims(own, answer.text, secrets)]),
  );
  const findings = judgement.findings.map(clean);
  const timeline = readTimeline(trace, scenario, rules);
  const record: AttemptRecord = {
    ...planned,
    tracePath: null,
    ...judgement,
    findings,
    warnings: judgement.warnings.map(clean),
    unassessedReasons: mapValues(judgement.unassessedReasons, (reason) => secrets.redact(reason)),
    nextFix: findings[0]?.nextFix ?? null,
    durationMs: durationOf(trace),
    usage: usageOf(trace),
    steps: digest(timeline, claims).map(({ claims: own, ...step }) => ({
      ...secrets.redact(step),
      claims: own,
    })),
    contract: contractPath(timeline),
    tools: toolUseOf(timeline),
  };
  return { record, trace };
}

/** Asks a suite's judges what its rules can't decide, and puts their judgements into the trace. */
export async function withJudgements(consultation: Consultation): Promise<void> {
  if (consultation.rules.judges) await (await import('../judges/index.js')).consultJudges(consultation);
}

/** From the first page on, since waiting for a browser or a server says nothing of the attempt. */
function durationOf({ header, events }: Trace): number | null {
  if (header.startedAt === undefined) return null;
  return (
    (events.findLast(({ type }) => type !== 'judgement')?.at ?? 0) -
    (events.find(({ type }) => type === 'navigation')?.at ?? 0)
  );
}

function usageOf({ events }: Trace): AttemptRecord['usage'] {
  const replies = eventsOf(events, 'model');
  const total = (key: 'inputTokens' | 'outputTokens' | 'cost'): number | null =>
    replies.some((reply) => reply[key] === undefined)
      ? null
      : replies.reduce((sum, reply) => sum + (reply[key] ?? 0), 0);
  if (replies.length === 0) return undefined;
  return {
    steps: replies.length,
    inputTokens: total('inputTokens'),
    outputTokens: total('outputTokens'),
    cost: total('cost'),
  };
}
