import { isList, isObject, mapValues, type JsonObject } from '../../base/json.js';
import type { Dialect } from './dialects.js';
import { describedAs, followRef, inWords, listAt, objectAt, type SchemaChange } from './keywords.js';

/** These tell a model nothing that the kept keywords don't. */
const NOT_TOLD = /^(?:\$(?:schema|id|comment|defs)|definitions|title)$/;
/** A schema needs a type here, so this stands for one that has none. */
const ANY_VALUE = [{ type: 'string' }, { type: 'number' }, { type: 'boolean' }];
/** References that multiply one another could otherwise fill the memory. */
const MOST_REFERENCES = 200;

/** Rewrites a schema with only the keywords that Gemini and Ollama show their models. It tells the rest in words. */
export class FewKeywords {
  #references = 0;

  constructor(
    readonly root: JsonObject,
    readonly dialect: Dialect,
    readonly changes: SchemaChange[],
  ) {}

  /** `at` is the parameter's path, and `open` the references that lead to it. */
  rewrite(given: unknown, at: string, isRequired: boolean, open: unknown[] = []): JsonObject {
    const schema = isObject(given) ? given : {};
    const { $ref, allOf, ...beside } = schema;
    const target = followRef(schema, this.root);
    if (target !== schema) {
      if (!open.includes($ref) && ++this.#references <= MOST_REFERENCES)
        return this.rewrite(target, at, isRequired, [...open, $ref]);
      return {
        type: 'object',
        description: describedAs(schema['description'], 'It has the shape of its parent.'),
      };
    }
    if (isList(allOf) && allOf.length === 1 && isObject(allOf[0]))
      return this.rewrite({ ...allOf[0], ...beside }, at, isRequired, open);

    const { anyOf, oneOf, ...own } = schema;
    const branches = [anyOf, oneOf].find(isList)?.filter(isObject) ?? [];
    if (branches.length > 0 && branches.every((branch) => 'const' in branch))
      return this.rewrite(asChoices(own, branches), at, isRequired, open);
    const { type } = own;
    const options = isList(type) ? type.map((each) => ({ type: each })) : type === undefined ? branches : [];
    const real = options.filter((option) => option['type'] !== 'null');
    if (real.length === 0) return this.#withOneType(schema, at, isRequired, open);
    // Gemini allows no other keyword beside `anyOf`.
    const shared = {
      ...(isList(type) ? schema : own),
      ...(real.length < options.length && { nullable: true }),
    };
    const rewritten = real.map((option) => this.rewrite({ ...shared, ...option }, at, isRequired, open));
    return rewritten.length === 1 && rewritten[0] ? rewritten[0] : { anyOf: rewritten };
  }

  #withOneType(schema: JsonObject, at: string, isRequired: boolean, open: unknown[]): JsonObject {
    const type = typeOf(schema);
    const kept: JsonObject = { type };
    if (type === 'object') {
      const properties = objectAt(schema, 'properties');
      const required = listAt(schema, 'required').filter((name) => Object.hasOwn(properties, String(name)));
      kept['properties'] = mapValues(properties, (each, name) =>
        this.rewrite(each, at === '' ? name : `${at}.${name}`, required.includes(name), open),
      );
      kept['required'] = required.length > 0 ? required : undefined;
    }
    if (type === 'array') kept['items'] = this.rewrite(schema['items'], `${at}[]`, true, open);
    const choices = type === 'string' ? this.#choicesOf(schema, at, isRequired) : undefined;
    const told = Object.entries(schema).filter(
      ([key, value]) =>
        !(NOT_TOLD.test(key) || ['type', 'description', 'properties', 'required'].includes(key)) &&
        !(key === 'items' && !isList(value)) &&
        !(key === 'additionalProperties' && typeof value === 'boolean') &&
        !(choices && (key === 'enum' || key === 'const')),
    );
    for (const [key] of told)
      this.changes.push({ effect: 'drops', what: `\`${key}\` of ${at === '' ? 'the input' : `\`${at}\``}` });
    const words = describedAs(schema['description'] ?? schema['title'], inWords(Object.fromEntries(told)));
    const description = words || undefined;
    if (type === undefined) return { anyOf: ANY_VALUE.map((each) => ({ ...each, description })) };
    return { ...kept, enum: choices, description };
  }

  /** The choices that can be sent as an `enum`. Undefined if they must be told in words. */
  #choicesOf(schema: JsonObject, at: string, isRequired: boolean): unknown[] | undefined {
    const all = choicesIn(schema).filter((choice) => choice !== null);
    const dropsEmpty = this.dialect.refusesEmptyChoice && all.includes('');
    if (dropsEmpty) this.changes.push({ effect: 'refuses', what: `the empty choice of \`${at}\`` });
    // Leaving an optional parameter out says the same as its empty choice.
    const choices = dropsEmpty ? all.filter((choice) => choice !== '') : all;
    const isWhole = choices.every((choice) => typeof choice === 'string') && !(dropsEmpty && isRequired);
    return isWhole && choices.length > 0 ? choices : undefined;
  }
}

function choicesIn(schema: JsonObject): unknown[] {
  return 'const' in schema ? [schema['const']] : listAt(schema, 'enum');
}

function typeOf(schema: JsonObject): unknown {
  const { type, properties, items } = schema;
  if (typeof type === 'string') return type;
  if (properties || items) return properties ? 'object' : 'array';
  const kinds = new Set(choicesIn(schema).flatMap((choice) => (choice === null ? [] : typeof choice)));
  return kinds.size === 1 ? [...kinds][0] : undefined;
}

/** The browser writes a `<select>` as one branch for each option, with its label as the `title`. */
function asChoices(schema: JsonObject, branches: JsonObject[]): JsonObject {
  const labels = branches.flatMap(({ const: value, title, description = title }) =>
    typeof description === 'string' &&
    value !== '' &&
    description.toLowerCase() !== String(value).toLowerCase()
      ? `${JSON.stringify(value)} is ${JSON.stringify(description)}`
      : [],
  );
  return {
    ...schema,
    enum: branches.map((branch) => branch['const']),
    description: describedAs(schema['description'], labels.length > 0 ? `${labels.join(', ')}.` : ''),
  };
}
