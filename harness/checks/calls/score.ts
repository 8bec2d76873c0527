import { sumOf } from '../../base/group.js';
import { callScoreOf, type CallScore } from '../../record/call-score.js';
import { requiredCalls } from '../../suite/expected-calls.js';
import type { Timeline } from '../timeline.js';
import { argumentMismatches } from './comparison.js';
import { readTurnCalls } from './turn-calls.js';

/** Partial credit over the turns that list their calls. Undefined if there is none. */
export function scoreCalls(timeline: Timeline): CallScore | undefined {
  const turns = readTurnCalls(timeline).filter(
    ({ step, expect }) => step.start.actor === 'agent' && expect.calls,
  );
  if (turns.length === 0) return undefined;
  const right = turns.flatMap(({ matched }) =>
    [...matched].flatMap(([call, expected]) =>
      call.tool && argumentMismatches(expected, call).length === 0 ? expected : [],
    ),
  );
  // The calls of a turn that was never reached are expected too.
  const written = (timeline.scenario?.steps ?? []).filter((step) => step.kind === 'user');
  return callScoreOf({
    made: sumOf(turns.map(({ step }) => step.calls.length)),
    right: right.length,
    required: sumOf(written.map(({ expect }) => requiredCalls(expect?.calls).length)),
    found: right.filter(({ optional }) => !optional).length,
  });
}
