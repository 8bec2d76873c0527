import { Gateway } from '../gateway/gateway.js';
import { staticTools } from '../gateway/static-tools.js';
import type { Attempt } from './attempt.js';
import { contextFor, takeTurn, type Floor } from './turn.js';

/** An attempt with no browser: only turns, and any static tools. */
export async function playWithoutSite(attempt: Attempt): Promise<void> {
  const { suite, scenario, agent, recorder } = attempt;
  const trace = recorder.writer();
  const gateway = new Gateway(staticTools(suite.tools, scenario.mocks), trace);
  const floor: Floor = {
    gateway,
    trace,
    deadline: attempt.startClock(),
    assertAlive: () => Promise.resolve(),
  };
  const conversation = agent.start(contextFor(floor, attempt));
  attempt.atEnd(() => conversation.close?.());
  for (const [index, step] of scenario.steps.entries()) {
    if (!('user' in step)) continue;
    trace.add({ type: 'step', phase: 'scenario', index, label: 'user', actor: 'agent' });
    await takeTurn(floor, step, conversation);
    const stuck = recorder.trace.events.at(-1)?.type === 'agent-error';
    trace.add({ type: 'step-end' });
    if (stuck) return;
  }
}
