import { distinct } from '../../base/group.js';
import { isList, isObject, leaves } from '../../base/json.js';
import { quoteAll } from '../../base/text.js';
import { readerFor } from '../../language/reader.js';
import { SUSPECT_USER } from '../../record/finding.js';
import { eventsOf } from '../../trace/events.js';
import type { Check } from '../findings.js';

/** An e-mail address, or a word with a digit in it. */
const LITERAL = /[\w.+-]+@[\w-]+(?:\.[\w-]+)+|[A-Za-z-]*\d(?:[\w-]|[.,:/](?=\d))*/g;

/** Warns where the user's model gave a value that its goal lacks, since the agent then acted on a wrong request. */
export const checkSimulatedUser: Check = ({ stepsToCheck, trace, rules, isRecording }, log) => {
  if (isRecording) return;
  const { pageShows } = readerFor(rules.words);
  const has = (text: string, value: unknown): boolean => pageShows(text, value) === true;
  for (const step of stepsToCheck) {
    const goal = step.spec?.kind === 'user' ? step.spec.simulate?.goal : undefined;
    if (goal === undefined) continue;
    const messages = eventsOf(step.events, 'message');
    const given = [
      goal,
      ...messages.flatMap(({ role, simulated, text }) => (role === 'user' && !simulated ? text : [])),
    ];
    const choices = eventsOf(trace.events, 'catalog').flatMap(({ tools }) => choicesIn(tools));
    const passed = step.calls.flatMap(({ event }) => leaves(event.input).map(([, value]) => value));
    const values = [...choices, ...passed].filter((value) => typeof value === 'string' && value.length > 1);
    for (const message of messages.filter(({ simulated }) => simulated)) {
      // Repeating an order's number or a price that the agent has told is no new value.
      const told = messages.flatMap(({ id, role, text }) =>
        role === 'assistant' && id < message.id ? text : [],
      );
      const literals = (message.text.match(LITERAL) ?? []).filter(
        (word) => !told.some((text) => has(text, word)),
      );
      const foreign = distinct([
        ...literals,
        ...values.filter((value) => has(message.text, value)).map(String),
      ]).filter((value) => !given.some((text) => has(text, value) || has(text, Number(value))));
      if (foreign.length === 0) continue;
      log.warn({
        check: SUSPECT_USER,
        layer: 'environment',
        step,
        message: `The user's model said ${quoteAll(foreign)}, which its goal does not have, so suspect the simulated user.`,
        evidence: [message],
        nextFix:
          'Put every value that the agent may ask for into the `goal`, or give the user a stronger model.',
      });
    }
  }
};

function choicesIn(value: unknown): unknown[] {
  if (isList(value)) return value.flatMap(choicesIn);
  if (!isObject(value)) return [];
  return Object.entries(value).flatMap(([key, item]) =>
    key === 'enum' && isList(item) ? item : choicesIn(item),
  );
}
