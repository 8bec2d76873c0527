import { Gateway } from '../../gateway/gateway.js';
import { staticTools } from '../../gateway/static-tools.js';
import { agentContext, takeTurn } from './agent-turn.js';
import type { Attempt } from './attempt.js';

/** An attempt with no browser: only turns, and any static tools. */
export async function playWithoutSite(attempt: Attempt): Promise<void> {
  const { suite, scenario, job, recorder, trace } = attempt;
  const gateway = new Gateway(staticTools(suite.tools, scenario.mocks), trace);
  attempt.startClock();
  const conversation = job.agent.start(agentContext(attempt, gateway));
  attempt.atEnd(() => conversation.close?.());
  for (const [index, step] of scenario.steps.entries()) {
    if (step.kind !== 'user') continue;
    trace.add({ type: 'step', phase: 'scenario', index, label: 'user', actor: 'agent' });
    await takeTurn(attempt, gateway, step, conversation);
    const stuck = recorder.trace.events.at(-1)?.type === 'agent-error';
    trace.add({ type: 'step-end' });
    if (stuck) return;
  }
}
