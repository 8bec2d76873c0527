import { isList, isObject, leaves, sameJson } from '../../base/json.js';
import type { Reader } from '../../language/reader.js';
import { roundsOf, type StepView } from '../timeline.js';
import type { StageRun } from './runs.js';

/** A value that differs from the one that was pinned or accepted. */
export interface Change {
  path: string;
  from: unknown;
  to: unknown;
}

const NAME_KEY = /^(?:name|title|label|displayName|display_name)$/i;

/** What the user has asked for, up to one run of a stage. */
export class UserRequests {
  readonly #turns: { step: StepView; start: number; text: string; proposal: string }[];

  constructor(
    steps: StepView[],
    readonly run: StageRun,
    readonly before: StageRun[],
    readonly reader: Reader,
  ) {
    const rounds = steps
      .filter((step) => step.start.actor === 'agent')
      .flatMap(roundsOf)
      .filter(({ start }) => start < run.event.id);
    this.#turns = rounds.map(({ step, start, user }, index) => ({
      step,
      start,
      text: user?.text ?? '',
      proposal: rounds[index - 1]?.answer?.text ?? '',
    }));
  }

  /** The changes since a run that neither a message nor a turn's `changes` asked for. */
  unasked(changes: Change[], since: StageRun): Change[] {
    const { reader } = this;
    const later = this.#turns.filter(({ start }) => start > since.event.id);
    const declared = later.flatMap(({ step: { spec } }) => (spec?.kind === 'user' && spec.changes) || []);
    // "Yes" asks for whatever the agent has just proposed.
    const messages = later.flatMap(({ text, proposal }) => (reader.agrees(text) ? [text, proposal] : [text]));
    const names = (text: string, { path, to }: Change, bare: boolean): boolean =>
      this.#spellingsOf(to).some((value) => reader.namesValue(text, path, value, bare));
    // The message that led to the pin can ask for both values: "price two nights, then hold three".
    const first = this.#turns.findLast(({ start }) => start < since.event.id)?.text ?? '';
    const named = changes.filter(
      (change) =>
        declared.includes(change.path) ||
        declared.includes(since.stage.name) ||
        messages.some((text) => names(text, change, true)) ||
        (names(first, change, false) && names(first, { ...change, to: change.from }, false)),
    );
    // A message that names any argument, or its value, asks to change only that one.
    const args = leaves(this.run.made);
    const keys = args.map(([key]) => key);
    const isSpecific = (text: string): boolean =>
      named.length > 0 ||
      reader.changesOnly(text, keys) ||
      args.some(([key, to]) => reader.namesValue(text, key, to, false));
    return changes.filter(
      (change) =>
        !named.includes(change) &&
        !messages.some((text) => reader.asksToChange(text, change.path, change.to, isSpecific(text))),
    );
  }

  /** Whether the user stated the old value. If so, the agent may not change it to satisfy a validator. */
  stated({ path, from }: Change): boolean {
    return this.#turns.some(({ text }) =>
      this.#spellingsOf(from).some((value) => this.reader.namesValue(text, path, value, false)),
    );
  }

  /** A value and, if it is the id of a record in an earlier result, that record's name. */
  #spellingsOf(value: unknown): unknown[] {
    if (isObject(value) || isList(value)) return leaves(value).map(([, leaf]) => leaf);
    const namesIn = (node: unknown): unknown[] => {
      if (!isObject(node)) return isList(node) ? node.flatMap(namesIn) : [];
      const entries = Object.entries(node);
      const isIt = entries.some(([key, item]) => /id$|code$|sku$/i.test(key) && sameJson(item, value));
      return entries.flatMap(([key, item]) => (isIt && NAME_KEY.test(key) ? [item] : namesIn(item)));
    };
    return [value, ...this.before.flatMap(({ result }) => namesIn(result))];
  }
}
