import type { Conversation } from '../../agents/agent.js';
import { scriptedAgent } from '../../agents/scripted.js';
import type { BrowserSession } from '../../browser/session.js';
import { isGateOpen } from '../../checks/gates/decisions.js';
import { MidRunChecks } from '../../checks/mid-run.js';
import { boundFieldsIn } from '../../checks/page/bindings.js';
import { UnfilledError } from '../../suite/patterns/template.js';
import type { Step } from '../../suite/schema/step.js';
import { decisionsOf, labelOf, personOf, withSavedValues } from '../../suite/steps.js';
import { eventsOf, type HaltEvent } from '../../trace/events.js';
import { sessionOf } from '../session/open-session.js';
import { handlerOf } from '../steps/index.js';
import { agentContext, recordUnfilled } from './agent-turn.js';
import type { Attempt } from './attempt.js';
import { observeStep, watchForBriefSights } from './observe.js';
import { StepWrites } from './step-writes.js';
import type { OpenedGate } from './unattended-replay.js';

type Halt = Omit<HaltEvent, 'type'>;

interface PlacedStep {
  phase: 'setup' | 'scenario';
  index: number;
  step: Step;
}

/**
 * Opens the page and plays the scenario's steps, until one makes the rest pointless. `toReplay` is the first gate that
 * was open, with timers running on its page, when a later step began.
 */
export async function playScenario(attempt: Attempt): Promise<{ toReplay?: OpenedGate }> {
  const { suite, scenario, job, recorder, trace } = attempt;
  const user = await sessionOf(attempt);
  await user.browser.recordUi();
  if (job.agent.browser) {
    const shared = new (await import('../driving/agent-browser.js')).AgentBrowser(user);
    attempt.agentBrowser = shared;
    attempt.atEnd(() => shared.close());
  }
  const context = agentContext(attempt, user.gateway);
  trace.add({ type: 'step-end' });

  const checks = new MidRunChecks(recorder.trace, scenario, suite);
  let toReplay: OpenedGate | undefined;
  for (const [phase, steps] of [
    ['setup', scenario.setup],
    ['scenario', scenario.steps],
  ] as const) {
    // Set-up is not the agent's work, so its turns follow their scripts.
    const conversation = (phase === 'setup' ? scriptedAgent : job.agent).start(context);
    try {
      for (const [index, step] of steps.entries()) {
        const { halt, opened } =
          reasonNotToDecide(checks, step) ??
          (await playStep(
            attempt,
            checks,
            { phase, index, step: withSavedValues(step, attempt.saved) },
            conversation,
          ));
        if (opened && index < steps.length - 1 && (await opened.session.browser.settler.hasTimers()))
          toReplay ??= opened;
        if (!halt) continue;
        trace.add({ type: 'halt', ...halt });
        return { toReplay };
      }
    } finally {
      await conversation.close?.();
    }
  }
  return { toReplay };
}

async function playStep(
  attempt: Attempt,
  checks: MidRunChecks,
  { phase, index, step }: PlacedStep,
  conversation: Conversation,
): Promise<{ halt?: Halt; opened?: OpenedGate }> {
  const handler = handlerOf(step);
  const actor = phase === 'setup' ? 'scenario' : handler.actor;
  const start = attempt.trace.add({ type: 'step', phase, index, label: labelOf(step), actor });
  attempt.policy.enter(step, phase === 'setup', start.at);
  for (const { tools } of attempt.sessions.values()) tools.beginStep();
  const session = await sessionOf(attempt, personOf(step));
  const { browser, tools } = session;
  const stepWrites = new StepWrites(browser);
  const url = browser.main.page.url();
  const briefSights = await watchForBriefSights(browser, step, stepWrites);
  const since = Date.now();

  browser.targets.dialogs.policy = handler.acts === 'through tools' ? 'hold' : 'accept';
  try {
    await handler.play(step, attempt, session, conversation);
  } catch (error) {
    if (!(error instanceof UnfilledError)) throw error;
    recordUnfilled(browser.trace, error);
  }
  await stepWrites.identify();
  const patient = !checks.stepHasFailed();
  const played = checks.timeline.steps.at(-1);
  const bound = played ? boundFieldsIn(played) : [];
  await observeStep(attempt, session, step, { since, stepWrites, briefSights, patient, bound });
  if (handler.acts !== 'on the network') await browser.recordUi();
  await browser.assertAlive();
  await stepWrites.identify();
  attempt.trace.add({ type: 'step-end' });

  const failed = checks.stepHasFailed();
  const isAtGate = phase === 'scenario' && tools.prepared.size > 0;
  if (failed || isAtGate) await keepScreenshot(attempt, browser, `${phase}-${index + 1}.png`);
  const events = attempt.recorder.trace.events.slice(start.id);
  const stuck =
    eventsOf(events, 'agent-error').length > 0 ||
    eventsOf(events, 'action').some((action) => action.error !== undefined);
  return {
    halt: stuck || (failed && phase === 'setup') ? { cause: 'step-failed' } : undefined,
    opened: isAtGate && !failed ? { session, url, calls: eventsOf(events, 'call') } : undefined,
  };
}

export async function keepScreenshot(
  { attachments }: Attempt,
  browser: BrowserSession,
  file: string,
): Promise<void> {
  const image = await browser.screenshot();
  if (!image) return;
  attachments.set(file, image);
  browser.trace.add({ type: 'screenshot', file });
}

/** A person is not made to decide at a gate that has failed, or at one where the agent prepared nothing. */
function reasonNotToDecide(checks: MidRunChecks, step: Step): { halt: Halt; opened?: never } | undefined {
  for (const { gate, person } of decisionsOf(step)) {
    if (checks.gateHasFailed(gate)) return { halt: { cause: 'gate-failed', gate } };
    // After a person's own clicks and typing, there may be something to confirm that no tool prepared.
    const last = checks.timeline.steps.findLast(
      ({ spec }) => spec && personOf(spec) === person && handlerOf(spec).acts !== 'on the network',
    )?.spec;
    if (last && handlerOf(last).acts === 'through tools' && !isGateOpen(checks.timeline, gate, person))
      return { halt: { cause: 'gate-not-open', gate } };
  }
  return undefined;
}
