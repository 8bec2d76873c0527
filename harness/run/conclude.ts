import { digest } from '../checks/digest.js';
import type { Finding } from '../checks/finding.js';
import { judge } from '../checks/judge.js';
import type { AttemptRecord, Planned } from '../checks/record.js';
import type { Scenario, Suite } from '../suite/schema.js';
import type { Trace } from '../trace/events.js';
import type { Recorder } from '../trace/recorder.js';
import { redactTrace } from '../trace/redact.js';
import { mapValues } from '../base/json.js';

/**
 * Turns a recording into what is stored. It is judged as it was recorded, so that a secret can be compared like
 * any other value, and only then are secrets taken out of both the trace and the record.
 */
export function conclude(
  planned: Planned,
  recorder: Recorder,
  scenario: Scenario,
  suite: Suite,
): { record: AttemptRecord; trace: Trace } {
  const { secrets } = recorder;
  const judgement = judge(recorder.trace, scenario, suite);
  secrets.learn(scenario);
  const trace = redactTrace(recorder.trace, secrets);
  const clean = (finding: Finding): Finding => ({
    ...finding,
    message: secrets.redact(finding.message),
    nextFix: secrets.redact(finding.nextFix),
  });
  const findings = judgement.findings.map(clean);
  const record: AttemptRecord = {
    ...planned,
    tracePath: null,
    ...judgement,
    findings,
    warnings: judgement.warnings.map(clean),
    unassessedReasons: mapValues(judgement.unassessedReasons, (reason) => secrets.redact(reason)),
    nextFix: findings[0]?.nextFix ?? null,
    durationMs:
      (trace.events.at(-1)?.at ?? 0) - (trace.events.find(({ type }) => type === 'navigation')?.at ?? 0),
    steps: digest(trace, scenario, suite),
  };
  return { record, trace };
}
