import { distinct, distinctBy, groupBy } from '../../base/group.js';
import { canonical, isObject, type JsonObject } from '../../base/json.js';
import { COMBINERS, followRef, listAt, objectAt } from './keywords.js';

const NOT_AT_THE_TOP = [...COMBINERS, 'not', 'enum', 'const'];
/** Ends a chain of references that leads back to itself. */
const DEEPEST = 5;

/**
 * Makes a tool's schema the plain object that every provider requires. The parameters of its branches are lifted into
 * it, and the keywords that it may not keep come back in `removed`.
 */
export function asPlainObject(root: JsonObject): { schema: JsonObject; removed: JsonObject } {
  const whole = followRef(root, root);
  const { properties, required } = parametersOf(whole, root, 0);
  const entries = Object.entries(whole);
  const kept = Object.fromEntries(entries.filter(([key]) => !NOT_AT_THE_TOP.includes(key)));
  return {
    schema: { ...kept, type: 'object', properties, required: required.length > 0 ? required : undefined },
    removed: Object.fromEntries(entries.filter(([key]) => NOT_AT_THE_TOP.includes(key))),
  };
}

function parametersOf(
  schema: JsonObject,
  root: JsonObject,
  depth: number,
): { properties: JsonObject; required: unknown[] } {
  const branchesOf = (key: string): ReturnType<typeof parametersOf>[] =>
    (depth < DEEPEST ? listAt(schema, key) : [])
      .filter(isObject)
      .map((branch) => parametersOf(followRef(branch, root), root, depth + 1));
  const [all, alternatives] = [branchesOf('allOf'), [...branchesOf('anyOf'), ...branchesOf('oneOf')]];
  const inEvery = (alternatives[0]?.required ?? []).filter((name) =>
    alternatives.every(({ required }) => required.includes(name)),
  );
  const offered = alternatives.flatMap(({ properties }) => Object.entries(properties));
  const merged = groupBy(offered, ([name]) => name).map((same): [string, unknown] => {
    const anyOf = distinctBy(
      same.map(([, each]) => each),
      canonical,
    );
    return [same[0][0], anyOf.length > 1 ? { anyOf } : anyOf[0]];
  });
  return {
    properties: Object.fromEntries([
      ...merged,
      ...all.flatMap(({ properties }) => Object.entries(properties)),
      ...Object.entries(objectAt(schema, 'properties')),
    ]),
    required: distinct([
      ...listAt(schema, 'required'),
      ...all.flatMap(({ required }) => required),
      ...inEvery,
    ]),
  };
}
