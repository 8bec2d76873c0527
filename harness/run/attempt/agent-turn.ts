import {
  PageClosedError,
  RejectedCallError,
  StepLimitError,
  type AgentContext,
  type Answer,
  type Conversation,
} from '../../agents/agent.js';
import { OutOfTimeError } from '../../base/deadline.js';
import { EnvironmentError, firstLineOf } from '../../base/errors.js';
import { formatNumber, LIMITS } from '../../base/limits.js';
import { splitReasoning } from '../../base/text.js';
import { CallLimitError, type Gateway } from '../../gateway/gateway.js';
import { fillVariables, UnfilledError } from '../../suite/patterns/template.js';
import type { Turn } from '../../suite/schema/step.js';
import type { TraceWriter } from '../../trace/recorder.js';
import type { Attempt } from './attempt.js';
import { applyContract } from './contract.js';

/** What an agent starts an attempt with. Its system prompt is the run's, followed by the scenario's own. */
export function agentContext(attempt: Attempt, gateway: Gateway): AgentContext {
  const { job, scenario, trace, deadline } = attempt;
  const { vars, plant, history = [] } = scenario;
  const parts = [job.prompt && String(fillVariables(job.prompt.text, vars)), scenario.system].filter(Boolean);
  const system = parts.length > 0 ? parts.join('\n\n') : undefined;
  if (system !== undefined) trace.add({ type: 'message', role: 'system', text: system });
  if (history.length > 0) trace.add({ type: 'history', entries: history });
  // In a browser that the agent shares, the page adds it.
  if (!attempt.ownBrowser) gateway.plant = plant;
  const workspace = applyContract(attempt, gateway);
  return {
    gateway,
    trace,
    signal: deadline.signal,
    system,
    history,
    vars,
    workspace,
    page: attempt.agentBrowser,
  };
}

export async function takeTurn(
  attempt: Attempt,
  gateway: Gateway,
  turn: Turn,
  conversation: Conversation,
): Promise<void> {
  gateway.tools();
  gateway.trace.add({ type: 'message', role: 'user', text: turn.user });
  const take = (): Promise<Answer | undefined> =>
    Promise.race([conversation.take(turn).then(withinLimit), gateway.callLimitReached]);
  // A turn of the set-up follows its script.
  const shared = gateway.trace.actor() === 'agent' ? attempt.agentBrowser : undefined;
  const answer = await waitForAgent(attempt, gateway, shared ? shared.during(take) : take());
  if (!answer) return;
  const { reasoning, answer: text } = splitReasoning(answer.text);
  if (reasoning !== '') gateway.trace.add({ type: 'agent-note', kind: 'thought', detail: reasoning });
  const [cutOff, refused] = [answer.cutOff || undefined, answer.refused || undefined];
  gateway.trace.add({ type: 'message', role: 'assistant', text, final: true, cutOff, refused });
}

function withinLimit(answer: Answer | undefined): Answer | undefined {
  if (answer && answer.text.length > LIMITS.output)
    throw new Error(`its answer has more than ${formatNumber(LIMITS.output)} characters`);
  return answer;
}

/** Waits for work of the agent or its tool, and records a time-out or a crash as their fault. */
export async function waitForAgent<T>(
  { deadline }: Attempt,
  { host, trace }: Gateway,
  work: Promise<T>,
): Promise<T | undefined> {
  try {
    return await deadline.wait(work);
  } catch (error) {
    if (error instanceof OutOfTimeError) {
      const message = `The turn did not end within ${error.message}.`;
      trace.add({ type: 'agent-error', cause: 'timeout', message });
    }
    if (error instanceof EnvironmentError || deadline.signal.aborted) throw error;
    if (!(error instanceof PageClosedError)) await host.assertAlive?.();
    if (error instanceof UnfilledError) recordUnfilled(trace, error);
    else if (error instanceof PageClosedError)
      trace.add({ type: 'agent-error', cause: 'closed', message: error.message });
    else if (error instanceof RejectedCallError)
      trace.add({ type: 'agent-error', cause: error.kind, message: error.message });
    else if (error instanceof StepLimitError || error instanceof CallLimitError)
      trace.add({ type: 'agent-error', cause: 'steps', message: error.message });
    else
      trace.add({ type: 'agent-error', cause: 'crash', message: `The agent crashed: ${firstLineOf(error)}` });
    return undefined;
  }
}

export function recordUnfilled(trace: TraceWriter, { path }: UnfilledError): void {
  const message = `The scenario needs \`{{ ${path} }}\`, and what came back has no such value.`;
  trace.add({ type: 'agent-error', cause: 'unfilled', message });
}
