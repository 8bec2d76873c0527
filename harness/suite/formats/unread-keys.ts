import { isObject } from '../../base/json.js';
import { nearest } from '../../base/text.js';

/** What other tools call the keys of an expectation. Passing over one would drop what it expects. */
const OTHER_SPELLINGS = /^(?:expect|arg|param|input$|tool_?(?:calls?|name)?$|calls?$|function|output$)/i;

/** Sets aside the keys that another tool's file may have, but that nothing reads. A near miss stays, to be refused. */
export class UnreadKeys {
  readonly names = new Set<string>();

  strip(value: unknown, known: string[], otherSpellings = OTHER_SPELLINGS): unknown {
    if (!isObject(value)) return value;
    // `note` is near `name` and `role`, so short keys are not compared.
    const long = known.filter((key) => key.length > 4);
    const isNearMiss = (key: string): boolean => otherSpellings.test(key) || nearest(key, long) !== undefined;
    const unread = Object.keys(value).filter((key) => !known.includes(key) && !isNearMiss(key));
    for (const key of unread) this.names.add(key);
    return Object.fromEntries(Object.entries(value).filter(([key]) => !unread.includes(key)));
  }
}
