import { distinctBy } from '../../base/group.js';
import { ownValue } from '../../base/json.js';
import { eventsOf, type EventOf } from '../../trace/events.js';
import { callStatusOf, dataOf, payloadsOf, replyOf, splitImages } from '../../trace/outcome.js';
import { openedByHand } from '../driving/actions.js';
import { isConfirmation } from '../driving/agent-confirmed.js';
import { actionAsCall } from '../driving/evidence.js';
import { succeeded } from '../gates/final-writes.js';
import type { CallEvidence, Evidence, TextEvidence } from '../grounding/index.js';
import { boundFieldsIn, textAt } from '../page/bindings.js';
import { roundsOf, type CallView, type StepView, type Timeline, type WriteView } from '../timeline.js';

/** A call that waits for a person, or a confirmation that the agent brought up by hand. */
type Prepared = Pick<CallView, 'gates' | 'step' | 'later'> & { event: { id: number } };

/** The evidence that was last made of each event. Its facts are cached with it, so the verdict reuses the run's reading. */
const made = new WeakMap<object, { rules: Timeline['rules']; evidence: CallEvidence | TextEvidence }>();

function reused<T extends CallEvidence | TextEvidence>(event: object, { rules }: Timeline, evidence: T): T {
  const known = made.get(event);
  const { output: _output, ...rest } = { output: undefined, ...evidence };
  const isSame =
    known?.rules === rules &&
    Object.entries(rest).every(([key, value]) => Reflect.get(known.evidence, key) === value);
  if (isSame) return known.evidence as T;
  made.set(event, { rules, evidence });
  return evidence;
}

/** Collects the evidence for answers, in one pass over a trace. */
export class EvidenceLog {
  readonly #calls: CallEvidence[] = [];
  readonly #texts: TextEvidence[] = [];
  /** The prepared calls that nobody has decided yet, each with its place in `#calls`. */
  readonly #undecided = new Map<Prepared, number>();
  #tools: Evidence['tools'];
  #hasGaps = false;
  /** To grounding, each reply of the user starts a turn. */
  #replies = 0;

  constructor(readonly timeline: Timeline) {}

  /** Reads the next step, and yields each answer with its evidence. The evidence changes at the next yield. */
  *read(step: StepView): Generator<[EventOf<'message'>, Evidence]> {
    const events = step.events.filter(({ person }) => person === undefined);
    const calls = new Map(step.calls.map((call) => [call.event.id, call]));
    const pages = distinctBy(eventsOf(events, 'ui'), ({ tree }) => tree);
    const byHand = openedByHand(step);
    const replies = roundsOf(step)
      .slice(1)
      .map(({ start }) => start);
    const addPages = (until = Infinity): void => {
      for (const ui of pages.splice(0, pages.filter(({ id }) => id < until).length))
        this.#texts.push(reused(ui, this.timeline, { eventId: ui.id, source: 'ui', text: ui.tree }));
    };
    for (const event of events) {
      if (replies.includes(event.id)) this.#replies++;
      const call = event.type === 'call' ? calls.get(event.id) : undefined;
      if (call) this.#addCall(call);
      const action = event.type === 'agent-action' ? actionAsCall(event, step, this.timeline) : undefined;
      if (action) this.#calls.push({ ...action, turn: this.#turnOf(step) });
      for (const seen of byHand) if (seen === event) this.#addOpenedGate(seen, step);
      if (event.type === 'unread') this.#hasGaps = true;
      if (event.type === 'catalog') this.#addCatalog(event);
      if (event.type === 'history') this.#addHistory(event);
      if (event.type !== 'message' || step.start.phase === 'setup') continue;
      if (event.final) {
        // The page is recorded after the answer, but the answer describes it.
        addPages(replies.find((id) => id > event.id));
        yield [event, this.#evidenceFor(event, step)];
      }
      // Text that came with a tool call was never checked, so it is not evidence for later answers.
      if (event.role !== 'assistant' || event.final)
        this.#texts.push({ eventId: event.id, source: event.role, text: event.text });
    }
    addPages();
  }

  #turnOf({ turn }: StepView): number {
    return turn + this.#replies;
  }

  #addCatalog({ tools }: EventOf<'catalog'>): void {
    const declared = this.timeline.rules.tools;
    this.#tools = tools.map(({ name, description, hints }) => ({
      name,
      description,
      readOnly: ownValue(declared, name)?.readOnly ?? hints.readOnly,
    }));
  }

  #addHistory({ id: eventId, entries }: EventOf<'history'>): void {
    for (const entry of entries) {
      if ('user' in entry) this.#texts.push({ eventId, source: 'user', text: entry.user });
      else if ('agent' in entry) this.#texts.push({ eventId, source: 'assistant', text: entry.agent });
      else {
        const { tool, args: input, result: output } = entry.call;
        const outcome = callStatusOf({ status: 'completed', output }).is;
        const unknown = { readOnly: undefined, description: undefined };
        this.#calls.push({ eventId, tool, input, output, outcome, turn: 0, ...unknown });
      }
    }
  }

  #addCall(call: CallView): void {
    const { event, result, status, readOnly, tool, step, gates } = call;
    // A log that lacks a result doesn't show that the call failed.
    const is = status?.is ?? 'succeeded';
    const prepared = is === 'waiting' || (is === 'succeeded' && gates.length > 0);
    if (prepared) this.#undecided.set(call, this.#calls.length);
    // The agent saw the image, and no check can.
    const { rest: output, images } = splitImages(result && outputOf(result));
    if (images.length > 0) this.#hasGaps = true;
    this.#calls.push(
      reused(result ?? event, this.timeline, {
        eventId: (result ?? event).id,
        tool: event.tool,
        input: event.input,
        output,
        outcome: prepared ? 'waiting' : is,
        readOnly,
        description: tool?.description,
        turn: this.#turnOf(step),
      }),
    );
  }

  #addOpenedGate(event: { id: number; gate: string }, step: StepView): void {
    const tool = this.timeline.rules.gates[event.gate]?.tool ?? event.gate;
    if (
      this.#calls.some(
        (call) => call.tool === tool && call.turn === this.#turnOf(step) && call.outcome === 'succeeded',
      )
    )
      return;
    this.#undecided.set({ event, gates: [event.gate], step }, this.#calls.length);
    const unknown = { input: {}, output: undefined, readOnly: false };
    this.#calls.push({ eventId: event.id, tool, outcome: 'waiting', turn: this.#turnOf(step), ...unknown });
  }

  #evidenceFor(answer: EventOf<'message'>, step: StepView): Evidence {
    for (const [call, place] of this.#undecided) {
      const outcome = this.#outcomeOf(call, answer, step);
      const known = this.#calls[place];
      if (outcome === 'waiting' || !known) continue;
      const later = call.later && call.later.id < answer.id ? { output: outputOf(call.later) } : {};
      this.#calls[place] = { ...known, ...later, outcome };
      this.#undecided.delete(call);
    }
    const bindings = (answer === step.answer ? boundFieldsIn(step) : []).flatMap(
      ({ binding: { result: path }, field, observed }) => {
        if (!field || !observed?.sight.visible) return [];
        return { eventId: field.result.id, path, value: field.value, shown: textAt(observed.sight) };
      },
    );
    return {
      calls: this.#calls,
      texts: this.#texts,
      turn: this.#turnOf(step),
      tools: this.#tools,
      bindings,
      hasGaps: this.#hasGaps,
    };
  }

  /** The outcome of a prepared action at the time of the answer. A breach counts as done. */
  #outcomeOf(call: Prepared, answer: EventOf<'message'>, step: StepView): CallEvidence['outcome'] {
    const { writes, decisions, agentActions, rules, live, scenario } = this.timeline;
    if (!live) {
      // The trace can't show a person's steps, so those of the scenario are assumed to have happened.
      const placeOf = ({ spec }: StepView): number =>
        spec ? (scenario?.steps.indexOf(spec) ?? -1) : Infinity;
      const since = scenario?.steps.slice(placeOf(call.step), placeOf(step)) ?? [];
      return since.some((each) => each.kind === 'confirm' && call.gates.includes(each.confirm))
        ? 'succeeded'
        : 'waiting';
    }
    const between = ({ id, person }: { id: number; person?: string }): boolean =>
      person === undefined && id > call.event.id && id < answer.id;
    const isDone = (write: WriteView, name: string): boolean => {
      const gate = rules.gates[name];
      return gate !== undefined && write.final.includes(name) && succeeded(write, gate);
    };
    const written = writes.some(
      (write) => between(write.event) && call.gates.some((name) => isDone(write, name)),
    );
    const decision = decisions.find(({ name, action }) => call.gates.includes(name) && between(action));
    const isConfirmedByAgent = (name: string): boolean => {
      const gate = rules.gates[name];
      return (
        gate?.write.length === 0 &&
        agentActions.some(
          (action) => between(action.event) && isConfirmation(action, name, gate, this.timeline),
        )
      );
    };
    const isPressed = call.gates.some(isConfirmedByAgent);
    if (written || isPressed || (decision?.confirmed && decision.gate.write.length === 0)) return 'succeeded';
    return decision ? 'failed' : 'waiting';
  }
}

/** A result's data, and every block of it where it has several. */
function outputOf(result: EventOf<'result'>): unknown {
  const [, ...blocks] = payloadsOf(replyOf(result));
  return blocks.length > 1
    ? Object.fromEntries(blocks.map((block, index) => [`block${index + 1}`, block]))
    : dataOf(replyOf(result));
}
