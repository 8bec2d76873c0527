import * as z from 'zod';
import { UserError } from '../../../base/errors.js';
import { isObject } from '../../../base/json.js';
import { fromWorkingFolder } from '../../../base/paths.js';
import { readPromptfooCases } from '../../load/cases.js';
import { Place } from './place.js';
import { varsAt } from './vars.js';

const TEST_KEYS = [
  'description',
  'vars',
  'assert',
  'threshold',
  'options',
  'metadata',
  'prompts',
  'providers',
];
const OPTIONS = [
  'prefix',
  'suffix',
  'transform',
  'postprocess',
  'provider',
  'disableVarExpansion',
  'disableDefaultAsserts',
];

/** A test with what it inherits: `defaultTest` first, then a scenario's `config`, then the test itself. */
export class Test {
  constructor(readonly layers: Place[]) {
    for (const layer of layers)
      layer
        .allowOnly(TEST_KEYS, ['provider', 'providerOutput', 'assertScoringFunction'])
        .at('options')
        .allowOnly(OPTIONS, 'all');
  }

  /** The value of the last layer that has one. */
  at(...keys: string[]): Place | undefined {
    return this.layers
      .map((layer) => keys.reduce((place, key) => place.at(key), layer))
      .findLast(({ value }) => value !== undefined && value !== null);
  }

  text(...keys: string[]): string | undefined {
    return this.at(...keys)?.parse(z.union([z.string(), z.number().transform(String)]));
  }

  isSet(option: string): boolean {
    return this.at('options', option)?.parse(z.boolean()) ?? false;
  }

  vars(): Map<string, Place> {
    return new Map(this.layers.flatMap((layer) => varsAt(layer.at('vars'))));
  }

  assertions(): Place[] {
    return this.layers
      .slice(this.isSet('disableDefaultAsserts') ? 1 : 0)
      .flatMap((layer) => layer.at('assert').itemsWithFiles());
  }
}

/** A config's own tests, then those of its scenarios. With neither, the prompts run once, on `defaultTest` alone. */
export function testsOf(config: Place): Test[] {
  const empty = new Place(config.source, {});
  const [defaults = empty] = config.at('defaultTest').itemsWithFiles();
  const inScenarios = config
    .at('scenarios')
    .itemsWithFiles()
    .flatMap((scenario) => {
      scenario.allowOnly(['description', 'config', 'tests']);
      const own = testsAt(scenario.at('tests'));
      return scenario
        .at('config')
        .itemsWithFiles()
        .flatMap((data) => (own.length > 0 ? own : [empty]).map((test) => [data, test]));
    });
  const all = [...testsAt(config.at('tests')).map((test) => [test]), ...inScenarios];
  return (all.length > 0 ? all : [[empty]]).map((layers) => new Test([defaults, ...layers]));
}

function testsAt(list: Place): Place[] {
  return list.items().flatMap((item) => {
    if (isObject(item.value) && 'path' in item.value) throw item.lacks('generators of tests');
    if (typeof item.value !== 'string') return item;
    if (/\.(?:py|[cm]?[jt]s)(?::\w+)?$/.test(item.value))
      throw item.lacks(`tests from a program, such as \`${item.value}\``);
    return item.files().flatMap((file) => (/\.csv$/i.test(file) ? rowsOf(file) : item.open(file).items()));
  });
}

function rowsOf(file: string): Place[] {
  return readPromptfooCases(file, fromWorkingFolder(file)).map(({ test, place }) => {
    const error = (problems: { message: string }[]): UserError =>
      new UserError('suite', `${place}: ${problems[0]?.message}`);
    return Place.root({ file, value: test, error });
  });
}
