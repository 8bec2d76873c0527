import type { Conversation } from '../agents/agent.js';
import { scriptedAgent } from '../agents/scripted.js';
import { boundIn } from '../checks/bindings.js';
import type { Notes } from '../checks/finding.js';
import { isOpen } from '../checks/gates/decisions.js';
import { examine } from '../checks/judge.js';
import { readTimeline, type Timeline } from '../checks/timeline.js';
import type { Step } from '../suite/step-schema.js';
import { decisionsOf, labelOf, personOf } from '../suite/steps.js';
import { eventsOf, type HaltEvent } from '../trace/events.js';
import type { Attempt } from './attempt.js';
import { observeStep, watchForGlimpses } from './observe.js';
import type { Seat, Stage } from './stage.js';
import { actorOf, floorOf, playStep } from './steps.js';
import { contextFor } from './turn.js';

type Attachments = Attempt['attachments'];

/** Opens the page and plays the scenario's steps, for as long as they still make sense. */
export async function playScenario(stage: Stage, attempt: Attempt): Promise<void> {
  const { scenario, agent, attachments } = attempt;
  const seat = await stage.seat();
  await seat.session.recordUi();
  const context = contextFor(floorOf(seat), attempt);
  stage.trace.add({ type: 'step-end' });

  for (const [phase, steps] of [
    ['setup', scenario.setup],
    ['scenario', scenario.steps],
  ] as const) {
    // Set-up is not the agent's work, so its turns follow their scripts.
    const conversation = (phase === 'setup' ? scriptedAgent : agent).start(context);
    try {
      for (const [index, step] of steps.entries()) {
        const halt =
          reasonNotToDecide(stage, step) ??
          (await play(stage, { phase, index, step }, conversation, attachments));
        if (halt) return void stage.trace.add({ type: 'halt', ...halt });
      }
    } finally {
      await conversation.close?.();
    }
  }
}

type Halt = Omit<HaltEvent, 'type'>;

async function play(
  stage: Stage,
  { phase, index, step }: { phase: 'setup' | 'scenario'; index: number; step: Step },
  conversation: Conversation,
  attachments: Attachments,
): Promise<Halt | undefined> {
  const [actor, label] = [actorOf(step), labelOf(step)];
  const start = stage.trace.add({
    type: 'step',
    phase,
    index,
    label,
    actor: phase === 'setup' ? 'scenario' : actor,
  });
  stage.policy.enter(step, phase === 'setup');
  for (const each of stage.seats.values()) each.tools.beginStep();
  const seat = await stage.seat(personOf(step));
  const writesBefore = seat.session.watcher.log.writes.length;
  const wentWrong = (): boolean =>
    judgeSoFar(stage).notes.findings.some((finding) => finding.step.start === start);

  const url = seat.session.main.page.url();
  const glimpses = await watchForGlimpses(seat, step);
  const since = Date.now();
  await playStep(stage, seat, step, conversation);
  const played = judgeSoFar(stage).timeline.steps.at(-1);
  await observeStep(stage, seat, step, {
    since,
    writesBefore,
    glimpses,
    patient: !wentWrong(),
    bound: played ? boundIn(played) : [],
  });
  await seat.session.assertAlive();
  stage.trace.add({ type: 'step-end' });

  const failed = wentWrong();
  if (failed || (phase === 'scenario' && seat.tools.prepared.size > 0))
    await keepScreenshot(seat, `${phase}-${index + 1}.png`, attachments);
  const events = stage.options.recorder.trace.events.slice(start.id);
  const followed = phase === 'scenario' && index < stage.options.scenario.steps.length - 1;
  if (followed && !failed && seat.tools.prepared.size > 0 && (await seat.session.settler.hasTimers())) {
    stage.preempted ??= { seat, url, calls: eventsOf(events, 'call') };
  }
  const stuck =
    eventsOf(events, 'agent-error').length > 0 ||
    eventsOf(events, 'action').some((action) => action.error !== undefined);
  return stuck || (failed && phase === 'setup') ? { cause: 'step-failed' } : undefined;
}

export async function keepScreenshot(
  { session }: Seat,
  file: string,
  attachments: Attachments,
): Promise<void> {
  const image = await session.screenshot();
  if (!image) return;
  attachments.set(file, image);
  session.trace.add({ type: 'screenshot', file });
}

/** A person is not made to decide at a gate that has failed, or at one where the agent prepared nothing. */
function reasonNotToDecide(stage: Stage, step: Step): Halt | undefined {
  const decisions = decisionsOf(step);
  if (decisions.length === 0) return undefined;
  const { timeline, notes } = judgeSoFar(stage);
  for (const { gate, person } of decisions) {
    if (notes.findings.some((finding) => finding.gate === gate && finding.layer === 'human_authority'))
      return { cause: 'gate-failed', gate };
    // After a person's own clicks and typing, there may be something to confirm that no tool prepared.
    const last = timeline.steps.findLast(
      ({ spec }) => spec && personOf(spec) === person && !('fault' in spec || 'request' in spec),
    );
    const wasCalling = last?.spec !== undefined && ('user' in last.spec || 'call' in last.spec);
    if (wasCalling && !isOpen(timeline, gate, person)) return { cause: 'gate-not-open', gate };
  }
  return undefined;
}

function judgeSoFar({ options: { recorder, scenario, suite } }: Stage): { timeline: Timeline; notes: Notes } {
  const timeline = readTimeline(recorder.trace, scenario, suite);
  return { timeline, notes: examine(timeline) };
}
