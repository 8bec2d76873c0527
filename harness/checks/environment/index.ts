import { eventsOf } from '../../trace/events.js';
import { requestLine } from '../../trace/request-line.js';
import { describeWrite } from '../describe.js';
import type { Check, DraftFinding, FindingLog } from '../notes.js';
import { causeOf, type StepView, type Timeline } from '../timeline.js';

/** What a missing reply can lead to. A write too many, or one with the wrong values, is a fault whatever was answered. */
const EXCUSABLE = /^(?:execution\.|confirm\.(?:no-write|reply|result)$)/;

export const checkEnvironment: Check = ({ fault }, notes) => {
  if (!fault) return;
  const { event, step } = fault;
  notes.fail({
    check: `environment.${event.cause}`,
    layer: 'environment',
    step,
    message: event.message,
    evidence: [event],
    nextFix: event.fix,
  });
};

/**
 * Runs after the other checks. A step that went wrong because the site's server rate-limited it, or because
 * Stopline stopped one of its requests, had no fair chance, so the site is not blamed for it.
 */
export const excuseUnfairSteps: Check = (timeline, notes) => {
  for (const step of timeline.stepsToCheck) {
    const blamed = notes.findings.filter((finding) => finding.step === step && EXCUSABLE.test(finding.check));
    if (blamed.length > 0 && excuse(step, timeline, notes)) notes.withdraw(blamed);
  }
};

function excuse(step: StepView, timeline: Timeline, notes: FindingLog): boolean {
  const requests = eventsOf(step.events, 'request');
  const limited = requests.find(
    ({ status, stopped, harmless, ignoredBy }) => status === 429 && !stopped && !harmless && !ignoredBy,
  );
  const stopped = timeline.writes.find(
    (write) => causeOf(write) === step && write.event.stopped === 'block-writes',
  )?.event;
  const refused = requests.find(
    (request) => request.stopped === 'allow-host' && !request.harmless && !request.ignoredBy,
  );
  const note = (check: string, event: (typeof requests)[number], message: string, nextFix: string): true => {
    notes.fail({
      check: `environment.${check}`,
      layer: 'environment',
      step,
      message,
      evidence: [event],
      nextFix,
    });
    return true;
  };
  if (limited) {
    return note(
      'rate-limit',
      limited,
      `The site answered \`${requestLine(limited)}\` with 429.`,
      'Use fewer `--workers`, or lift the rate limit for test traffic.',
    );
  }
  if (stopped) {
    const fix = `If it is safe there, allow it in this step with \`expect: { writes: [${requestLine(stopped)}] }\`.`;
    return note('blocked', stopped, `The step could not succeed without ${describeWrite(stopped)}.`, fix);
  }
  if (!refused) return false;
  const { hostname } = new URL(refused.url);
  return note(
    'blocked',
    refused,
    `The step went wrong after a request to ${hostname} was refused.`,
    `If the site needs that host, add \`--allow-host ${hostname}\`.`,
  );
}

/** Set-up is not judged. But if it didn't do its work, the attempt had no fair chance. */
export const excuseSetup: Check = (_timeline, notes) => {
  const inSetup = ({ step }: { step: StepView }): boolean => step.start.phase === 'setup';
  const blamed = notes.findings.filter((finding) => inSetup(finding) && finding.layer !== 'environment');
  notes.withdraw([...blamed, ...notes.warnings.filter(inSetup)]);
  // Input that the schema forbids has done its work all the same if the tool took it.
  const wasTaken = ({ check, step }: DraftFinding): boolean =>
    check === 'arguments.schema' && step.calls.every(({ status: standing }) => standing?.is !== 'failed');
  const broken = blamed.find(
    (finding) =>
      !['grounding', 'human_authority'].includes(finding.layer) &&
      finding.check !== 'writes.read-only' &&
      !wasTaken(finding),
  );
  if (!broken) return;
  notes.fail({
    ...broken,
    check: 'environment.setup',
    layer: 'environment',
    message: `Set-up step ${(broken.step.start.index ?? 0) + 1} failed: ${broken.message}`,
    nextFix: "Mend the scenario's `setup`, or the part of the site that it uses.",
  });
};
