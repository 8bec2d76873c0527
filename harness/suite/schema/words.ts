import * as z from 'zod';
import { oneOrMany, text } from './fields.js';

/** Plain words in any of the three languages. Case and script don't matter. */
const phrases = oneOrMany(text);

const action = z.strictObject({
  /** As in a tool's name or a request: "moor". */
  verbs: phrases.optional(),
  /** As in a report that it happened: "moored". Chinese needs only `verbs`. */
  done: phrases.optional(),
});

/** A site's own words, for the check that reads answers. */
export const words = z.strictObject({
  /** What answers call a field, under the field's name. */
  fields: z.record(z.string(), phrases).optional(),
  /** Sets of states that exclude each other: what answers call each, under its value in a result. */
  states: oneOrMany(z.record(z.string(), phrases)).optional(),
  actions: z
    .strictObject({
      book: action.optional(),
      cancel: action.optional(),
      change: action.optional(),
      pay: action.optional(),
      send: action.optional(),
      save: action.optional(),
      other: action.optional(),
    })
    .optional(),
  /** Phrases that hand the decision to the user. */
  handover: phrases.optional(),
  /** Phrases that ask the user for something. */
  asks: phrases.optional(),
});

export type Words = z.output<typeof words>;
