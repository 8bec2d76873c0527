import { requiredCalls } from '../../suite/expected-calls.js';
import { fill } from '../../suite/patterns/template.js';
import { takeTurn, waitForAgent } from '../attempt/agent-turn.js';
import type { StepHandler } from './handler.js';

export const user: StepHandler<'user'> = {
  actor: 'agent',
  acts: 'through tools',
  async play(turn, attempt, { browser, gateway }, conversation) {
    const { expect, script } = turn;
    const [first] = expect?.calls ? requiredCalls(expect.calls) : (script?.calls ?? []);
    const awaited = [first?.tool ?? [], expect?.catalog ?? []].flat();
    // `catalog: []` says that this route need offer no tool, but the route must exist.
    const needsTools = awaited.length > 0 || !expect?.catalog || browser.state.isNotFound;
    const isOffered = attempt.job.agent.browser !== 'only' || browser.trace.actor() !== 'agent';
    if (needsTools && isOffered) await browser.waitForTools(awaited);
    await takeTurn(attempt, gateway, turn, conversation);
  },
};

export const call: StepHandler<'call'> = {
  actor: 'scenario',
  acts: 'through tools',
  async play({ call: { tool, args = {} } }, attempt, { browser, gateway }) {
    await browser.waitForTools([tool]);
    await waitForAgent(attempt, gateway, gateway.call(tool, fill(args, attempt.saved)));
  },
};
