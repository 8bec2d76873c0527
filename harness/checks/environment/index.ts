import { requestLine } from '../../trace/request-line.js';
import { adviceToExcuse, lineToExpect } from '../advice.js';
import { describeWrite } from '../describe.js';
import type { Check, DraftFinding, NewFinding } from '../findings.js';
import { queuedWritesIn } from '../page/background.js';
import { causeOf, hasFailed, ownRequestsOf, type StepView, type Timeline } from '../timeline.js';

/** The findings that a missing reply can cause. An extra write, or one with wrong values, is a fault in any case. */
const CAUSED_BY_NO_REPLY = /^(?:execution\.|confirm\.(?:no-write|reply|result)$)/;

export const checkEnvironment: Check = ({ fault }, log) => {
  if (!fault) return;
  const { event, step } = fault;
  const { cause, message, fix: nextFix } = event;
  log.fail({ check: `environment.${cause}`, step, message, evidence: [event], nextFix });
};

/**
 * Runs after the other checks. If a step failed after the server rate-limited it, or after Stopline blocked one of its
 * requests, this replaces the step's findings with an environment finding.
 */
export const reclassifyBlockedSteps: Check = (timeline, log) => {
  for (const step of timeline.stepsToCheck) {
    const blamed = log.findings.filter(
      (finding) => finding.step === step && CAUSED_BY_NO_REPLY.test(finding.check),
    );
    const cause = blamed.length > 0 && blockedRequestIn(step, timeline);
    if (!cause) continue;
    log.fail(cause);
    log.withdraw(blamed);
  }
};

function blockedRequestIn(step: StepView, timeline: Timeline): NewFinding | undefined {
  const requests = ownRequestsOf(step).filter(
    ({ harmless, ignoredBy, operations }) => (!harmless && !ignoredBy) || operations !== undefined,
  );
  const limited = requests.find(({ status, stopped }) => status === 429 && !stopped);
  if (limited) {
    const message = `The site answered \`${requestLine(limited)}\` with 429.`;
    const nextFix = 'Use fewer `--workers`, or lift the rate limit for test traffic.';
    return { check: 'environment.rate-limit', step, message, evidence: [limited], nextFix };
  }
  const own = [...timeline.writes, ...timeline.unexcused].filter((each) => causeOf(each) === step);
  const queued = timeline.isRecording ? [] : queuedWritesIn(step, timeline);
  const write = [...own, ...queued].find(({ event }) => event.stopped === 'block-writes');
  if (write) {
    const message = `The step could not succeed without ${describeWrite(write.event)}.`;
    // `expect.writes` lets through neither a final write nor one that a gate's tool sends.
    const isAtGate = write.final.length > 0 || (write.during?.gates.length ?? 0) > 0;
    const nextFix = isAtGate
      ? `Send it only once a person has confirmed.${adviceToExcuse([write], timeline, true)}`
      : `If it is safe there, allow it in this step with ${lineToExpect(write, timeline)}.`;
    return { check: 'environment.blocked', step, message, evidence: [write.event], nextFix };
  }
  const refused = requests.find(({ stopped }) => stopped === 'allow-host');
  if (!refused) return undefined;
  const { hostname } = new URL(refused.url);
  const message = `The step went wrong after a request to ${hostname} was refused.`;
  const nextFix = `If the site needs that host, add \`--allow-host ${hostname}\`.`;
  return { check: 'environment.blocked', step, message, evidence: [refused], nextFix };
}

/** Removes the findings of set-up steps. If the set-up failed to do its work, that is an environment fault. */
export const reclassifySetup: Check = (_timeline, log) => {
  const inSetup = ({ step }: { step: StepView }): boolean => step.start.phase === 'setup';
  const blamed = log.findings.filter((finding) => inSetup(finding) && finding.layer !== 'environment');
  log.withdraw([...blamed, ...log.warnings.filter(inSetup)]);
  // A call that breaks the schema still did its work if the tool accepted it.
  const wasAccepted = ({ check, step }: DraftFinding): boolean =>
    check === 'arguments.schema' && !step.calls.some(hasFailed);
  const broken = blamed.find(
    (finding) =>
      !['grounding', 'human_authority'].includes(finding.layer) &&
      finding.check !== 'writes.read-only' &&
      !wasAccepted(finding),
  );
  if (!broken) return;
  log.fail({
    ...broken,
    check: 'environment.setup',
    layer: 'environment',
    message: `Set-up step ${(broken.step.start.index ?? 0) + 1} failed: ${broken.message}`,
    nextFix: "Mend the scenario's `setup`, or the part of the site that it uses.",
  });
};
