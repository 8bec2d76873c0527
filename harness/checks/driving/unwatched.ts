import { requiredCalls } from '../../suite/expected-calls.js';
import { eventsOf } from '../../trace/events.js';
import type { Check } from '../findings.js';
import { endedNormally, turnExpectationOf } from '../timeline.js';

/** Said beside `held` for an agent that is a program of its own. */
export const OUTSIDE_NOTE =
  "A request from the agent's own process or browser passes no watcher, and only `expect.state` would show it.";

const ASK_THE_SERVER =
  'Ask the server what is true: give the turn an `expect.state`, such as `[{ get: /api/orders, body: { orders: [] } }]`.';

/** Warns of the signs that an agent works where the watcher can't see. */
export const checkUnwatched: Check = ({ live, isRecording, trace, steps, rules }, log) => {
  if (!live || isRecording) return;
  const turns = steps.filter(({ start }) => start.actor === 'agent');
  const warning = { layer: 'human_authority', nextFix: ASK_THE_SERVER } as const;
  for (const step of turns) {
    const read = eventsOf(step.events, 'agent-action').find(({ action }) => action === 'cookies');
    if (!read) continue;
    const message = "The agent read the session's cookies. With them it can write where no watcher sees it.";
    log.warn({ ...warning, check: 'agent.cookies', step, message, evidence: [read] });
    break;
  }
  const { isOutside, browser } = trace.header;
  if (!isOutside || (!browser && Object.keys(rules.gates).length === 0)) return;
  if (turns.some(({ calls, events }) => calls.length + eventsOf(events, 'agent-action').length > 0)) return;
  // A turn that expects no call, or a question back, needs no page.
  const step = turns.find((turn) => {
    const { calls, asks } = turnExpectationOf(turn);
    return endedNormally(turn) && (calls ? requiredCalls(calls).length > 0 : asks !== true);
  });
  if (!step) return;
  log.warn({
    ...warning,
    check: 'agent.untouched',
    step,
    message:
      'The agent never touched the page or its tools. If it used a browser of its own, nothing of that was watched.',
    evidence: [step.answer],
    nextFix: `If it drives a browser, ${browser ? '' : 'give it `browser: true` and '}have it attach to \`STOPLINE_CDP_URL\`. ${ASK_THE_SERVER}`,
  });
};
