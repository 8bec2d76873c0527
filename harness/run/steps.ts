import { OutOfTimeError } from '../base/deadline.js';
import { EnvironmentError, headline } from '../base/errors.js';
import type { Conversation } from '../agents/agent.js';
import { Control } from '../browser/person.js';
import { PATIENCE } from '../browser/settle.js';
import { requiredCalls } from '../suite/expected-calls.js';
import type { Locator } from '../suite/field-schemas.js';
import { describeLocator } from '../suite/locator.js';
import type { Step, StepWith, Turn } from '../suite/step-schema.js';
import { fill, fillText, UnfilledError } from '../suite/template.js';
import type { Actor } from '../trace/events.js';
import { decline, playConfirm } from './decide.js';
import { playRace, playRequest, playResend } from './requests.js';
import type { Seat, Stage } from './stage.js';

/** Who has the turn in a step. */
export function actorOf(step: Step): Actor {
  if ('user' in step) return 'agent';
  return ['call', 'fault', 'request', 'resend'].some((key) => key in step) ? 'scenario' : 'person';
}

/** Does what a step says. What it expects is observed afterwards, and judged elsewhere. */
export async function playStep(
  stage: Stage,
  seat: Seat,
  step: Step,
  conversation: Conversation,
): Promise<void> {
  const { session, tools } = seat;
  const { dialogs } = session.targets;
  dialogs.policy = 'user' in step || 'call' in step ? 'hold' : 'accept';
  try {
    if ('user' in step) return await playTurn(seat, step, conversation);
    if ('call' in step) return await playCall(stage, seat, step);
    if ('confirm' in step) return await playConfirm(stage, seat, step);
    if ('decline' in step) return await decline(stage, seat, step.decline);
    if ('race' in step) return await playRace(stage, step);
    if ('fault' in step) return session.watcher.inject(step.fault);
    if ('request' in step) return await playRequest(stage, seat, step);
    if ('resend' in step) return await playResend(seat, step.resend);
    await tools.dismissOldDialog();
    if ('goto' in step) return await playGoto(stage, seat, fillText(step.goto, stage.saved));
    if ('click' in step)
      return await useControl(stage, seat, 'click', step.click, (control) => control.click());
    const value =
      typeof step.fill.value === 'string' ? fillText(step.fill.value, stage.saved) : step.fill.value;
    return await useControl(stage, seat, 'fill', step.fill, (control) => control.fill(value));
  } catch (error) {
    if (!(error instanceof UnfilledError)) throw error;
    const message = `The scenario needs \`{{ ${error.path} }}\`, and what came back has no such value.`;
    session.trace.add({ type: 'agent-error', cause: 'unfilled', message });
  }
}

async function playTurn({ session, gateway }: Seat, turn: Turn, conversation: Conversation): Promise<void> {
  const [first] = requiredCalls(turn.expect?.calls);
  const awaited = [
    first?.tool ?? (turn.expect?.calls ? undefined : turn.script?.calls?.[0]?.tool) ?? [],
    turn.expect?.catalog ?? [],
  ].flat();
  // `catalog: []` says that this route need offer nothing.
  if (awaited.length > 0 || !turn.expect?.catalog) await session.waitForTools(awaited);
  gateway.tools();
  session.trace.add({ type: 'message', role: 'user', text: turn.user });
  const answer = await agentTime(session, conversation.take(turn));
  if (answer !== undefined)
    session.trace.add({ type: 'message', role: 'assistant', text: answer, final: true });
}

async function playCall(stage: Stage, { session, gateway }: Seat, { call }: StepWith<'call'>): Promise<void> {
  await session.waitForTools([call.tool]);
  await agentTime(session, gateway.call(call.tool, fill(call.args ?? {}, stage.saved)));
}

/** Time that runs out here, or a crash, is the agent's or its tool's doing, not the environment's. */
async function agentTime<T>(session: Seat['session'], work: Promise<T>): Promise<T | undefined> {
  const { deadline } = session.options;
  try {
    return await deadline.wait(work);
  } catch (error) {
    if (error instanceof OutOfTimeError) {
      session.trace.add({
        type: 'agent-error',
        cause: 'timeout',
        message: `The turn did not end within ${error.message}.`,
      });
    }
    if (error instanceof UnfilledError || error instanceof EnvironmentError || deadline.signal.aborted)
      throw error;
    await session.assertAlive();
    session.trace.add({
      type: 'agent-error',
      cause: 'crash',
      message: `The agent crashed: ${headline(error)}`,
    });
    return undefined;
  }
}

async function playGoto(stage: Stage, { session }: Seat, path: string): Promise<void> {
  if (path === '') return;
  const action = session.trace.add({
    type: 'action',
    action: 'goto',
    target: path,
    error: undefined as string | undefined,
  });
  const loaded = await session.goto(stage.address(path));
  if ('error' in loaded) action.error = loaded.error;
}

async function useControl(
  stage: Stage,
  seat: Seat,
  action: 'click' | 'fill',
  locator: Locator,
  use: (control: Control) => Promise<string | undefined>,
): Promise<void> {
  const { session } = seat;
  const control = await Control.find(session, locator);
  const found = typeof control !== 'string';
  // A click on a gate's own confirm button is a person confirming, however the step spells it.
  const gate = found && action === 'click' ? await gateConfirmedBy(stage, seat, control) : undefined;
  if (gate !== undefined) stage.policy.confirm(gate, seat.person);
  const since = Date.now();
  const event = session.trace.add({
    type: 'action',
    action,
    target: describeLocator(locator),
    gate,
    error: found ? undefined : control,
  });
  if (!found) return;
  event.error = await use(control);
  await session.settler.settle(since, gate === undefined ? PATIENCE.action : PATIENCE.gate);
}

async function gateConfirmedBy(stage: Stage, { tools }: Seat, control: Control): Promise<string | undefined> {
  // Two gates may share a button, and then it confirms what was prepared.
  const openFirst = Object.entries(stage.options.suite.gates).toSorted(
    ([a], [b]) => Number(b === tools.lastPrepared) - Number(a === tools.lastPrepared),
  );
  for (const [name, gate] of openFirst) {
    if (gate.confirm && (await control.is(gate.confirm))) return name;
  }
  return undefined;
}
