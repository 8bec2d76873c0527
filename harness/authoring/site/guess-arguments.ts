import { distinct, distinctBy } from '../../base/group.js';
import { isObject, leaves, mapValues, propertyOf, sameJson, type JsonObject } from '../../base/json.js';
import { inputProblems } from '../../checks/calls/input-schema.js';
import { sampleArguments } from '../../suite/sample.js';
import { withExamples } from '../../suite/sample-values.js';
import type { Outcome, Tool } from '../../trace/events.js';
import { callStatusOf, dataOf, replyOf } from '../../trace/outcome.js';
import { REDACTED } from '../../trace/secrets.js';
import type { Survey } from '../survey.js';
import { isIdName, wordsOf } from '../tool-words.js';

const ROUNDS = 3;
/** The first of the choices that a refusal lists, as in "Unknown size. Choose one of: small, large". */
const FIRST_CHOICE =
  /(?:one of|valid|available|allowed|choose from|options|可[用選选])[^:：.]{0,30}[:：]\s*\[?\\?["'`]?([^,，、"'`\\|\]]{1,40}?)\\?["'`]?\s*(?:[,，、|]|\.?$)/i;

/** The values that the site has shown: in results, on its pages and in its links. No schema tells which things exist. */
export class KnownValues {
  readonly #named: [key: string, value: unknown][];
  readonly #inLinks: string[];

  constructor(pages: Survey[]) {
    this.#named = pages.flatMap(({ values }) => values);
    this.#inLinks = pages.flatMap(({ links }) =>
      links.flatMap((link) => /[^/]\/[^/?#]+\/([^/?#.]+)\/?$/.exec(link)?.[1] ?? []),
    );
  }

  learn(tool: Tool, args: JsonObject, outcome: Outcome): void {
    const status = callStatusOf(outcome);
    // A result may only repeat the made-up arguments.
    const found = leaves(dataOf(replyOf(outcome))).filter(([key, value]) => !sameJson(args[key], value));
    const choice = status.is === 'failed' ? FIRST_CHOICE.exec(status.reason)?.[1] : undefined;
    const open = Object.keys(args).filter((key) => isMadeUp(tool, key, args[key]));
    const [meant] = [...open.filter((key) => status.is === 'failed' && status.reason.includes(key)), ...open];
    if (choice !== undefined && meant !== undefined) found.unshift([meant, choice]);
    this.#named.unshift(...found.slice(0, 1000));
  }

  /** Arguments that fit the tool's schema, the likeliest first. */
  guessesFor(tool: Tool, examples: JsonObject = {}): JsonObject[] {
    const schema = withExamples(tool.inputSchema, examples);
    const required = sampleArguments(schema);
    const properties = propertyOf(schema, 'properties');
    const all = isObject(schema)
      ? sampleArguments({ ...schema, required: Object.keys(properties ?? {}) })
      : required;
    // A form that is left empty shows nothing to confirm.
    const bases =
      tool.kind === 'form' && Object.keys(required).length === 0 ? [all, required] : [required, all];
    const filled = (args: JsonObject, round: number): JsonObject =>
      mapValues(
        args,
        (value, key) =>
          (isMadeUp(tool, key, value) ? this.#valuesFor(key, value)[round] : undefined) ?? value,
      );
    const isValid = (guess: JsonObject): boolean => {
      const verdict = inputProblems(tool, guess);
      return !('problems' in verdict) || verdict.problems.length === 0;
    };
    return distinctBy(
      bases.flatMap((args) => [
        ...Array.from({ length: ROUNDS }, (_each, round) => filled(args, round)).filter(isValid),
        args,
      ]),
    );
  }

  #valuesFor(key: string, sample: unknown): unknown[] {
    const words = wordsOf(key);
    const where = (test: (name: string[]) => boolean): unknown[] =>
      this.#named.flatMap(([name, value]) => (test(wordsOf(name)) ? [value] : []));
    const isId = isIdName(key) || /^(?:code|number)$/.test(words.at(-1) ?? '');
    const isThing = /^(?:item|product|event|room|plan|course|service)$/.test(words.join(' '));
    const found = [
      ...where((name) => sameJson(name, words) || sameJson(name, [`${words.join('')}s`])),
      ...(isId || words.at(-1) === 'name' ? where((name) => name.at(-1) === words.at(-1)) : []),
      ...(isThing ? where((name) => /^(?:id|sku|slug|name)$/.test(name.at(-1) ?? '')) : []),
      ...(isId ? this.#inLinks : []),
    ];
    return distinct(
      found
        .filter((value) => typeof value === 'string' || typeof value === 'number')
        .map((value) => (typeof sample === 'number' ? Number(value) : String(value))),
    ).filter((value) => value !== '' && !Number.isNaN(value) && !String(value).includes(REDACTED));
  }
}

/** The arguments that must name something that exists, but hold a value that was made up. */
export function madeUpIds(tool: Tool, args: JsonObject): string[] {
  return Object.keys(args).filter(
    (key) => isIdName(key) && typeof args[key] === 'string' && isMadeUp(tool, key, args[key]),
  );
}

/** Whether a value is only the filler for its type, and not one that the schema names or implies. */
function isMadeUp({ inputSchema }: Tool, key: string, value: unknown): boolean {
  if (typeof value === 'string' && /^samplex*$/.test(value)) return true;
  const schema = propertyOf(propertyOf(inputSchema, 'properties'), key);
  const isNamed = JSON.stringify(schema ?? {}).includes(
    typeof value === 'string' ? value : `[${String(value)}`,
  );
  return (
    isIdName(key) &&
    !isNamed &&
    sameJson(sampleArguments({ required: [key], properties: { [key]: schema } })[key], value)
  );
}
