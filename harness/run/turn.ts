import { StepLimitError, type AgentContext, type Answer, type Conversation } from '../agents/agent.js';
import { OutOfTimeError, type Deadline } from '../base/deadline.js';
import { EnvironmentError, headline } from '../base/errors.js';
import { amount, LIMITS } from '../base/limits.js';
import { CallLimitError, type Gateway } from '../gateway/gateway.js';
import type { Turn } from '../suite/step-schema.js';
import { fillVariables, UnfilledError } from '../suite/template.js';
import type { TraceWriter } from '../trace/recorder.js';
import type { Attempt } from './attempt.js';
import { applyContract } from './contract.js';

/** Where an agent acts, with a browser or without. */
export interface Floor {
  gateway: Gateway;
  trace: TraceWriter;
  deadline: Deadline;
  /** Throws if an error may be the browser's doing. */
  assertAlive(): Promise<void>;
}

/** What an agent starts an attempt with. Its system prompt is the run's, followed by the scenario's own. */
export function contextFor({ gateway, trace, deadline }: Floor, attempt: Attempt): AgentContext {
  const {
    prompt,
    scenario: { system: own, vars, plant, history = [] },
  } = attempt;
  const parts = [prompt && String(fillVariables(prompt.text, vars)), own].filter(Boolean);
  const system = parts.length > 0 ? parts.join('\n\n') : undefined;
  if (system !== undefined) trace.add({ type: 'message', role: 'system', text: system });
  if (history.length > 0) trace.add({ type: 'history', entries: history });
  gateway.plant = plant;
  return {
    gateway,
    trace,
    signal: deadline.signal,
    system,
    history,
    vars,
    workspace: applyContract(attempt, gateway),
  };
}

export async function takeTurn(floor: Floor, turn: Turn, conversation: Conversation): Promise<void> {
  floor.gateway.tools();
  floor.trace.add({ type: 'message', role: 'user', text: turn.user });
  const answer = await agentTime(
    floor,
    Promise.race([conversation.take(turn).then(withinLimit), floor.gateway.exhausted]),
  );
  if (answer)
    floor.trace.add({
      type: 'message',
      role: 'assistant',
      text: answer.text,
      final: true,
      cutOff: answer.cutOff || undefined,
    });
}

function withinLimit(answer: Answer | undefined): Answer | undefined {
  if (answer && answer.text.length > LIMITS.output)
    throw new Error(`its answer has more than ${amount(LIMITS.output)} characters`);
  return answer;
}

/** Time that runs out here, or a crash, is the agent's or its tool's doing, not the environment's. */
export async function agentTime<T>(floor: Floor, work: Promise<T>): Promise<T | undefined> {
  const { deadline, trace } = floor;
  try {
    return await deadline.wait(work);
  } catch (error) {
    if (error instanceof OutOfTimeError)
      trace.add({
        type: 'agent-error',
        cause: 'timeout',
        message: `The turn did not end within ${error.message}.`,
      });
    if (error instanceof EnvironmentError || deadline.signal.aborted) throw error;
    await floor.assertAlive();
    if (error instanceof UnfilledError) recordUnfilled(trace, error);
    else if (error instanceof StepLimitError || error instanceof CallLimitError)
      trace.add({ type: 'agent-error', cause: 'steps', message: error.message });
    else trace.add({ type: 'agent-error', cause: 'crash', message: `The agent crashed: ${headline(error)}` });
    return undefined;
  }
}

export function recordUnfilled(trace: TraceWriter, { path }: UnfilledError): void {
  trace.add({
    type: 'agent-error',
    cause: 'unfilled',
    message: `The scenario needs \`{{ ${path} }}\`, and what came back has no such value.`,
  });
}
