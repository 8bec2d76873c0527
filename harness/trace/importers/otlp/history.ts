import { canonical, sameJson } from '../../../base/json.js';
import { callStatusOf } from '../../outcome.js';
import { takeCall, type CallEntry, type Entry, type ResultEntry } from '../common/entries.js';
import type { ModelCall } from './model-call.js';
import type { ToolRun } from './tool-run.js';

/** A key that identifies a message or a call across repeats. Undefined for any other entry. */
export function keyOf(entry: Entry): string | undefined {
  if (entry.kind === 'call') return canonical([entry.tool, entry.input]);
  const isSaid = entry.kind === 'user' || (entry.kind === 'assistant' && entry.text !== '');
  return isSaid ? `${entry.kind} ${entry.text.replace(/\s+/g, '')}` : undefined;
}

interface Item {
  entry: Entry;
  key: string | undefined;
  /** When it was first seen. */
  at: number;
}

/** One conversation, put together from model calls that each repeat some of it. */
export class History {
  readonly #items: Item[] = [];
  readonly #notes = new Set<string>();
  readonly #results = new Map<CallEntry, ResultEntry>();
  readonly #ran = new Set<CallEntry>();

  /** Whether a model call continues this conversation. A call with no user message always does. */
  isContinuedBy({ input }: ModelCall): boolean {
    const first = input.find(({ kind }) => kind === 'user');
    const key = first && keyOf(first);
    return key === undefined || this.#items.some((item) => item.key === key);
  }

  add({ span, input, output }: ModelCall): void {
    const open: CallEntry[] = [];
    const known = new Map<CallEntry | undefined, CallEntry>();
    const places = this.#placesOf(input);
    for (const [index, entry] of input.entries()) {
      const repeated = places[index]?.entry;
      if (entry.kind === 'call') {
        open.push(entry);
        known.set(entry, repeated?.kind === 'call' ? repeated : entry);
      }
      if (repeated) continue;
      if (entry.kind === 'result') {
        const call = known.get(takeCall(open, entry)) ?? takeCall(this.#unanswered(), entry);
        if (call && this.#results.has(call)) continue;
        if (call) this.#results.set(call, entry);
        if (!call && !this.#isNew(entry)) continue;
      } else if (entry.kind !== 'tools' && keyOf(entry) === undefined && !this.#isNew(entry)) continue;
      const next = places.slice(index).find(Boolean);
      this.#insert(entry, span.start, next && entry.kind !== 'tools' ? this.#items.indexOf(next) : undefined);
    }
    for (const entry of output) {
      if (entry.kind === 'thought') this.#isNew(entry);
      const call = entry.kind === 'result' ? takeCall(this.#unanswered(), entry) : undefined;
      if (call && entry.kind === 'result') this.#results.set(call, entry);
      this.#insert(entry, span.end);
    }
  }

  /** Finds the call for a tool's span, by its id or else by its tool, arguments and time. */
  callOf({ call, missingInput, span }: ToolRun): CallEntry | undefined {
    const calls = this.#calls().filter(({ entry }) => entry.tool === call.tool && !this.#ran.has(entry));
    const withId = calls.find(({ entry }) => call.id && entry.id === call.id);
    const possible = calls.filter(({ entry }) => !call.id || !entry.id);
    const alike = possible.filter(({ entry }) => missingInput || sameJson(entry.input, call.input));
    // Prefers the latest batch of calls before the span. Earlier calls may be from a turn whose spans are missing.
    const latest = alike.findLast(({ at }) => at <= span.start)?.at;
    const sameInput = calls.find(({ entry }) => !missingInput && sameJson(entry.input, call.input));
    return (withId ?? alike.find(({ at }) => at === latest) ?? alike[0] ?? sameInput ?? possible[0])?.entry;
  }

  /** Adds what only a tool's span knows: a call or a result that no model call repeats, or that the call failed. */
  addRun(run: ToolRun): void {
    const call = this.callOf(run) ?? run.call;
    this.#ran.add(call);
    if (call === run.call) {
      const next = this.#items.findIndex(({ at }) => at > run.span.start);
      for (const entry of run.missingInput ? [run.missingInput, call] : [call])
        this.#insert(entry, run.span.start, next < 0 ? undefined : next);
    }
    const [result, ...unread] = run.result;
    if (result?.kind !== 'result') return;
    const reported = this.#results.get(call);
    if (reported) {
      const [seen, ran] = [reported, result].map(({ outcome }) => callStatusOf(outcome).is);
      if (seen === 'succeeded' && ran === 'failed') reported.outcome = result.outcome;
      return;
    }
    this.#results.set(call, result);
    const start = this.#items.findIndex(({ entry }) => entry === call);
    const at = this.#items[start]?.at ?? 0;
    const end = this.#items.findIndex(
      (each, index) => index > start && (each.at !== at || !['call', 'result'].includes(each.entry.kind)),
    );
    for (const entry of end < 0 ? [result, ...unread] : [...unread, result])
      this.#insert(entry, at, end < 0 ? undefined : end);
  }

  /** Each call and its result get a new shared id, since instrumentations give one call several ids. */
  entries(): Entry[] {
    const ids = new Map<Entry, string>();
    for (const [index, pair] of [...this.#results].entries())
      for (const entry of pair) ids.set(entry, `#${index}`);
    return this.#items.map(({ entry }) =>
      entry.kind === 'call' || entry.kind === 'result'
        ? { ...entry, id: ids.get(entry) ?? `${entry.kind} with no pair` }
        : entry,
    );
  }

  /** For each entry, the item that it repeats, if any. Repeats must come in the same order. */
  #placesOf(input: Entry[]): (Item | undefined)[] {
    let from = 0;
    return input.map((entry) => {
      const key = keyOf(entry);
      if (key === undefined) return undefined;
      const rest = this.#items.slice(from);
      const hasSameId = ({ entry: other }: Item): boolean =>
        entry.kind === 'call' &&
        other.kind === 'call' &&
        Boolean(entry.id) &&
        other.id === entry.id &&
        other.tool === entry.tool;
      const found = rest.find(hasSameId) ?? rest.find((item) => item.key === key);
      if (found) from += rest.indexOf(found) + 1;
      return found;
    });
  }

  #calls(): { entry: CallEntry; at: number }[] {
    return this.#items.flatMap(({ entry, at }) => (entry.kind === 'call' ? [{ entry, at }] : []));
  }

  #unanswered(): CallEntry[] {
    return this.#calls().flatMap(({ entry }) => (this.#results.has(entry) ? [] : [entry]));
  }

  #isNew(note: Entry): boolean {
    const key = canonical(note);
    return !this.#notes.has(key) && Boolean(this.#notes.add(key));
  }

  #insert(entry: Entry, at: number, place = this.#items.length): void {
    this.#items.splice(place, 0, { entry, key: keyOf(entry), at });
  }
}
