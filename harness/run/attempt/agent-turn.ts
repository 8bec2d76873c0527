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
import { eventsOf, type TraceEvent } from '../../trace/events.js';
import { callStatusOf } from '../../trace/outcome.js';
import type { TraceWriter } from '../../trace/recorder.js';
import type { Attempt } from './attempt.js';
import { applyContract } from './contract.js';
import { UserSide, type UserMessage } from './user-side.js';

/** What an agent starts an attempt with. Its system prompt is the run's, followed by the scenario's own. */
export function agentContext(attempt: Attempt, gateway: Gateway): AgentContext {
  const { job, scenario, trace, deadline } = attempt;
  const { vars, plant, history = [] } = scenario;
  const lead = job.prompt ? String(fillVariables(job.prompt.text, vars)) : defaultPromptOf(job);
  const parts = [lead, scenario.system].filter(Boolean);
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
    wholePrompt: scenario.wholePrompt,
    workspace,
    page: attempt.agentBrowser,
  };
}

/** webmcp-evals tells a model its job and the date, and its cases count on that. */
function defaultPromptOf({ scenario, agent }: Attempt['job']): string | undefined {
  if (scenario.format !== 'webmcp-evals' || agent.readsNoPrompt) return undefined;
  const [now, today] = [new Date(), new Date().toLocaleDateString('sv')];
  return `You help a user on a web page, through the page's tools. Use only those tools, and make no call that the request does not need. Today's date is ${today} (${now.toDateString()}).`;
}

/** Plays a turn: the user's message and the answer, then each reply of the user with its answer. */
export async function takeTurn(
  attempt: Attempt,
  gateway: Gateway,
  turn: Turn,
  conversation: Conversation,
): Promise<void> {
  const { trace } = gateway;
  // A turn of the set-up follows its script.
  const isAgent = trace.actor() === 'agent';
  const shared = isAgent ? attempt.agentBrowser : undefined;
  const user = new UserSide(turn, !isAgent || attempt.job.agent.readsNoPrompt === true, attempt, trace);
  const play = async ({ text, simulated, script }: UserMessage, isReply: boolean): Promise<void> => {
    gateway.tools();
    const { id } = trace.add({ type: 'message', role: 'user', text, simulated });
    const take = (): Promise<Answer | undefined> =>
      Promise.race([
        conversation.take({ ...turn, user: text, script }, isReply).then(withinLimit),
        gateway.callLimitReached,
      ]);
    const answer = await waitForAgent(attempt, gateway, shared ? shared.during(take) : take());
    const said = answer ? recordAnswer(trace, answer) : '';
    // What a gate waits for is a person's press, which the user of a turn never gives.
    if (said.trim() === '' || answer?.cutOff || opensGate(attempt, attempt.recorder.trace.events.slice(id)))
      return;
    const reply = await user.replyTo(said);
    if (!reply) return;
    await attempt.sessions.get(undefined)?.browser.recordUi();
    await play(reply, true);
  };
  await play(await user.open(), false);
}

function recordAnswer(trace: TraceWriter, { text: whole, cutOff, refused, isJson }: Answer): string {
  const { reasoning, answer: text } = splitReasoning(whole);
  if (reasoning !== '') trace.add({ type: 'agent-note', kind: 'thought', detail: reasoning });
  const marks = { cutOff: cutOff || undefined, refused: refused || undefined, isJson: isJson || undefined };
  return trace.add({ type: 'message', role: 'assistant', text, final: true, ...marks }).text;
}

/** Whether these events left a confirmation open, through a tool or by hand. */
function opensGate({ suite }: Attempt, events: TraceEvent[]): boolean {
  const gateTools = Object.values(suite.gates).map(({ tool }) => tool);
  const gateCalls = eventsOf(events, 'call').flatMap(({ id, tool }) => (gateTools.includes(tool) ? id : []));
  return (
    eventsOf(events, 'observation').some(({ of, sight }) => of === 'shows' && sight.visible) ||
    eventsOf(events, 'result').some((result) => {
      const { is } = callStatusOf(result);
      return is === 'waiting' || (is === 'succeeded' && gateCalls.includes(result.call));
    })
  );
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
