import { mapValues } from '../base/json.js';
import { runJavascript } from '../checks/assertions/javascript.js';
import { contractPath } from '../checks/contract/index.js';
import { runCustomChecks } from '../checks/custom/index.js';
import { digest, toolUseOf } from '../checks/digest.js';
import { evaluate } from '../checks/evaluate.js';
import { readTimeline } from '../checks/read-timeline.js';
import type { Timeline } from '../checks/timeline.js';
import type { JudgeOptions } from '../judges/index.js';
import type { Finding } from '../record/finding.js';
import { isScripted, type AttemptRecord, type PlannedAttempt } from '../record/record.js';
import type { Scenario } from '../suite/schema/suite.js';
import type { Trace } from '../trace/events.js';
import { redactTrace } from '../trace/redact.js';
import { digestClaims, redactFinding } from './redact-quotes.js';
import { usageIn } from './usage.js';

/**
 * Evaluates a trace, and returns what is stored of it. The checks see it as it was recorded, so that a secret can be
 * compared like any other value. Only then are secrets taken out of the trace and the record.
 */
export async function buildRecord(
  planned: PlannedAttempt,
  recording: Omit<JudgeOptions, 'javascript'>,
): Promise<{ record: AttemptRecord; timeline: Timeline }> {
  const { trace: raw, secrets, scenario, rules } = recording;
  const javascript = await runJavascript(raw, scenario, rules);
  if (rules.judges) await (await import('../judges/index.js')).askJudges({ ...recording, javascript });
  const custom = await runCustomChecks(raw, scenario, rules);
  const { answers, ...evaluation } = evaluate(raw, scenario, rules, { javascript, custom });
  secrets.learn(scenario);
  const trace = redactTrace(raw, secrets);
  const texts = new Map(answers.map(({ answer }) => [answer.id, answer.text]));
  const clean = (finding: Finding): Finding =>
    redactFinding(finding, finding.evidence.map((id) => texts.get(id)).findLast(Boolean), secrets);
  const claims = new Map(
    answers.map(({ answer, claims: own }) => [answer.id, digestClaims(own, answer.text, secrets)]),
  );
  const findings = evaluation.findings.map(clean);
  const timeline = readTimeline(trace, scenario, rules);
  const record: AttemptRecord = {
    ...planned,
    tracePath: null,
    ...evaluation,
    findings,
    warnings: evaluation.warnings.map(clean),
    unassessedReasons: mapValues(evaluation.unassessedReasons, (reason) => secrets.redact(reason)),
    nextFix: findings[0]?.nextFix ?? null,
    durationMs: durationOf(trace),
    ...usageIn(trace),
    siteOnly: isSiteOnly(planned, scenario) || undefined,
    steps: digest(timeline, claims).map(({ claims: own, ...step }) => ({
      ...secrets.redact(step),
      claims: own,
    })),
    contract: contractPath(timeline),
    tools: toolUseOf(timeline),
  };
  return { record, timeline };
}

function isSiteOnly({ agent }: PlannedAttempt, scenario: Scenario | undefined): boolean {
  return !isScripted(agent) && scenario !== undefined && scenario.steps.every(({ kind }) => kind !== 'user');
}

/** Duration from the first page load. Excludes browser and server start-up. */
function durationOf({ header, events }: Trace): number | null {
  if (header.startedAt === undefined) return null;
  return (
    (events.findLast(({ type }) => type !== 'judgement')?.at ?? 0) -
    (events.find(({ type }) => type === 'navigation')?.at ?? 0)
  );
}
