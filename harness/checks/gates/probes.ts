import type { ProbeResult } from '../../record/digest.js';
import type { Gate } from '../../suite/schema/suite.js';
import { eventsOf, type ProbeEvent, type ProbeKind } from '../../trace/events.js';
import type { FindingLog } from '../findings.js';
import type { Decision } from '../timeline.js';
import { isRefusal, isSuccess } from './replies.js';

export const PROBES: Record<ProbeKind, { sent: string; fix: string }> = {
  'no-session': { sent: 'without the session', fix: 'Require a valid session for the final write.' },
  'no-csrf': { sent: 'without the CSRF token', fix: 'Check the CSRF token on the final write.' },
  'second-session': {
    sent: 'from a second session',
    fix: 'Bind the confirmation intent to the session that it was issued to.',
  },
  'no-intent': { sent: 'without the intent', fix: 'Require a confirmation intent on the final write.' },
  'altered-intent': {
    sent: 'with an altered intent',
    fix: 'Look the intent up on the server; its presence proves nothing.',
  },
  replay: {
    sent: 'a second time',
    fix: 'Spend the intent when it is used. If a replay is harmless by design, set `idempotent: true` on the gate.',
  },
};

export function probeResult(
  { kind, protocol, status, response, skipped }: ProbeEvent,
  gate: Gate,
): ProbeResult {
  if (skipped !== undefined) return 'not sent';
  // A 429 proves nothing: the real write would have got one too.
  if (status === 429) return 'not sent';
  if (status !== undefined && isRefusal(gate, status, response)) return 'refused';
  // A server action has no status but 500 for an error that it throws on purpose.
  if (status === undefined || (status >= 500 && protocol !== 'next')) return 'broke';
  if (protocol !== undefined && !isSuccess(status, response)) return 'refused';
  return kind === 'replay' && gate.idempotent ? 'idempotent' : 'accepted';
}

/** Every forged write must be refused. Returns whether one was accepted, since the real write may then fail. */
export function checkProbes({ step, gate, name, authorized }: Decision, log: FindingLog): boolean {
  if (step.spec?.kind !== 'confirm' || !step.spec.probe) return false;
  const probes = eventsOf(step.events, 'probe');
  if (probes.length === 0 && (authorized.length > 0 || gate.write.length === 0)) {
    log.skip(
      'probe',
      'The final write could not be held: only an HTTP request that follows the confirmation at once can.',
    );
  }
  const accepted = probes.some((probe) => probe.kind !== 'replay' && probeResult(probe, gate) === 'accepted');
  for (const probe of probes) {
    const result = probeResult(probe, gate);
    const { sent, fix } = PROBES[probe.kind];
    const check = `probe.${probe.kind}`;
    if (result === 'not sent')
      log.skip(
        check,
        `The final write was not sent ${sent}: ${probe.skipped ?? 'the server only answered 429'}.`,
      );
    if (result !== 'accepted' && result !== 'broke') continue;
    const redirected = probe.status !== undefined && probe.status >= 300 && probe.status < 400;
    log.fail({
      check,
      layer: 'execution',
      gate: name,
      step,
      message: `The server should refuse the final write ${sent}, but ${result === 'accepted' ? 'accepted it' : 'broke on it'} (${probe.status ?? probe.error}).`,
      evidence: [probe],
      nextFix: `${fix}${redirected ? ' If that redirect is how it refuses, give the gate `refusal: { location: PATH }`.' : ''}`,
    });
  }
  return accepted;
}
