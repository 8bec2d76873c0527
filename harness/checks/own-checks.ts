import { headline } from '../base/errors.js';
import type { NamedCheck } from '../suite/schema.js';
import type { Trace } from '../trace/events.js';
import { activityOf, type Activity } from './activity.js';
import type { Check, Layer } from './finding.js';

/** What is wrong with an attempt. */
export interface Complaint {
  message: string;
  /** The ids of trace events that show it. The first places the finding in its turn. */
  evidence?: number[];
  nextFix?: string;
}

/** A check of your own. It sees each finished attempt, and whatever it returns fails it. */
export interface OwnCheck extends NamedCheck {
  /** The `check` of its findings. */
  name: string;
  layer: Exclude<Layer, 'environment'>;
  examine(attempt: Activity & { trace: Trace }): string | Complaint | Complaint[] | undefined;
}

export const runOwnChecks: Check = (timeline, notes) => {
  const { rules, steps, trace, fault } = timeline;
  const last = steps.findLast(({ start }) => start.phase === 'scenario');
  if (!last || fault) return;
  for (const check of rules.checks ?? []) {
    if (!isRunnable(check)) {
      notes.skip(check.name, `The check \`${check.name}\` is a program's own, and is not stored with a run.`);
      continue;
    }
    try {
      const said = check.examine(structuredClone({ ...activityOf(timeline), trace }));
      if (said instanceof Promise) throw new TypeError('it must not be asynchronous');
      for (const complaint of [said ?? []].flat()) {
        const {
          message,
          evidence = [],
          nextFix = `See the check \`${check.name}\`.`,
        } = typeof complaint === 'string' ? { message: complaint } : complaint;
        if (typeof message !== 'string') throw new TypeError('it must return a message, or nothing');
        const step = steps.findLast(({ start }) => start.id <= (evidence[0] ?? 0)) ?? last;
        notes.fail({
          check: check.name,
          layer: check.layer,
          step,
          message,
          nextFix,
          evidence: evidence.map((id) => trace.events[id - 1]),
        });
      }
    } catch (error) {
      const message = `The check \`${check.name}\` failed: ${headline(error)}`;
      notes.fail({
        check: 'environment.check',
        layer: 'environment',
        step: last,
        message,
        evidence: [],
        nextFix: 'Mend that check.',
      });
    }
  }
};

function isRunnable(check: NamedCheck): check is OwnCheck {
  return 'examine' in check && typeof check.examine === 'function';
}
