import type { Conversation } from '../agents/agent.js';
import { Control } from '../browser/person.js';
import { PATIENCE } from '../browser/settle.js';
import { requiredCalls } from '../suite/expected-calls.js';
import type { Locator } from '../suite/field-schemas.js';
import { describeLocator } from '../suite/locator.js';
import type { Step, StepWith, Turn } from '../suite/step-schema.js';
import { fill, fillText, UnfilledError } from '../suite/template.js';
import type { ActionEvent, Actor } from '../trace/events.js';
import { decline, playConfirm } from './decide.js';
import { playRace, playRequest, playResend } from './requests.js';
import type { Seat, Stage } from './stage.js';
import { agentTime, recordUnfilled, takeTurn, type Floor } from './turn.js';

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
    if ('click' in step) return await useControl(stage, seat, step.click);
    const value =
      typeof step.fill.value === 'string' ? fillText(step.fill.value, stage.saved) : step.fill.value;
    return await useControl(stage, seat, step.fill, value);
  } catch (error) {
    if (!(error instanceof UnfilledError)) throw error;
    recordUnfilled(session.trace, error);
  }
}

export function floorOf({ session, gateway }: Seat): Floor {
  return {
    gateway,
    trace: session.trace,
    deadline: session.options.deadline,
    assertAlive: () => session.assertAlive(),
  };
}

async function playTurn(seat: Seat, turn: Turn, conversation: Conversation): Promise<void> {
  const { expect, script } = turn;
  const [first] = expect?.calls ? requiredCalls(expect.calls) : (script?.calls ?? []);
  const awaited = [first?.tool ?? [], expect?.catalog ?? []].flat();
  // `catalog: []` says that this route need offer nothing, but it must be there.
  if (awaited.length > 0 || !expect?.catalog || seat.session.state.isNotFound)
    await seat.session.waitForTools(awaited);
  await takeTurn(floorOf(seat), turn, conversation);
}

async function playCall(stage: Stage, seat: Seat, { call }: StepWith<'call'>): Promise<void> {
  await seat.session.waitForTools([call.tool]);
  await agentTime(floorOf(seat), seat.gateway.call(call.tool, fill(call.args ?? {}, stage.saved)));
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

/** Fills a value in or, with none, clicks. */
async function useControl(
  stage: Stage,
  seat: Seat,
  locator: Locator,
  value?: string | boolean,
): Promise<void> {
  const { session } = seat;
  const action = value === undefined ? 'click' : 'fill';
  const control = await Control.find(session, locator);
  const found = typeof control !== 'string';
  // A click on a gate's own confirm button is a person confirming, however the step spells it.
  const gate = found && action === 'click' ? await gateConfirmedBy(stage, seat, control) : undefined;
  if (gate !== undefined) stage.policy.confirm(gate, seat.person);
  const since = Date.now();
  const event: ActionEvent = session.trace.add({
    type: 'action',
    action,
    target: describeLocator(locator),
    gate,
    error: found ? undefined : control,
  });
  if (!found) return;
  event.error = await (value === undefined ? control.click() : control.fill(value));
  const field = String([locator.label ?? locator.name ?? locator.testId].flat()[0]);
  if (event.error === undefined && !control.takesPassword)
    event.value = session.trace.secrets.redact({ [field]: value })[field];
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
