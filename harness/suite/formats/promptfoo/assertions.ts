import * as z from 'zod';
import { canonical, isList, isObject, type JsonObject } from '../../../base/json.js';
import { withFileValues } from '../../load/assertion-files.js';
import type { ModelSpec } from '../../schema/agent.js';
import {
  assertion,
  namesFile,
  judgeKindOf,
  readsFileLater,
  resolveFiles,
  takesThreshold,
  type Assertion,
} from '../../schema/assertion.js';
import type { Judges } from '../../schema/judge.js';
import { Place } from './place.js';
import { graderAt } from './providers.js';
import { render } from './render.js';
import type { Test } from './tests.js';
import { rendering } from './vars.js';

const KEYS = ['type', 'value', 'threshold', 'weight', 'metric', 'assert', 'transform', 'config', 'provider'];
/** What promptfoo grades with where a config names nothing, and an OpenAI key is set. */
const DEFAULT_GRADERS = { panel: 'openai:gpt-6-sol', embedding: 'openai:embedding:text-embedding-3-large' };

/** Turns the assertions of a config's tests into ours, and collects the models that grade them. */
export class AssertionReader {
  readonly #graders: { panel?: ModelSpec; embedding?: ModelSpec } = {};
  readonly notices = new Set<string>();

  constructor(
    readonly folder: string,
    readonly env: Record<string, string>,
  ) {}

  get judges(): Judges | undefined {
    const { panel, embedding } = this.#graders;
    return (panel ?? embedding) && { panel: panel && [panel], embedding };
  }

  /** A test with a `threshold` is one set, which its weighted score decides. */
  read(test: Test, scope: JsonObject): Assertion[] {
    const all = test.assertions().map((place) => this.#read(place, test, scope));
    const threshold = test.at('threshold')?.parse(z.number().nonnegative());
    return threshold === undefined || all.length === 0
      ? all
      : [{ type: 'assert-set', assert: all, threshold }];
  }

  #read(place: Place, test: Test, scope: JsonObject): Assertion {
    const {
      provider: _provider,
      threshold,
      ...written
    } = place.allowOnly(KEYS, ['rubricPrompt', 'contextTransform', 'normalizeUnicode']).value as JsonObject;
    const type = String(written['type']);
    if (type === 'assert-set') {
      const members = place
        .at('assert')
        .itemsWithFiles()
        .map((member) => this.#read(member, test, scope));
      return place.parse(assertion, { ...written, threshold, assert: members });
    }
    const transform = [
      test.text('options', 'transform') ?? test.text('options', 'postprocess'),
      written['transform'],
    ].filter(Boolean);
    const filled = {
      ...written,
      value: this.#filled(place.at('value'), scope),
      // promptfoo passes over a threshold that a type has no use for.
      threshold: takesThreshold(type) ? threshold : undefined,
      transform: transform.length > 0 ? transform : undefined,
    };
    const parsed = resolveFiles(place.parse(assertion, withFileValues(filled, this.folder)), this.folder);
    const unread = readsFileLater(type) ? undefined : [parsed.value].flat().find(namesFile);
    if (unread) throw place.at('value').lacks(`values from a file such as \`${unread}\``);
    const kind = judgeKindOf(parsed);
    if (kind) this.#useGrader(kind, place, test);
    return parsed;
  }

  #filled(place: Place, scope: JsonObject): unknown {
    const fill = (value: unknown): unknown => {
      if (typeof value === 'string' && value.startsWith('package:'))
        throw place.lacks('values from a `package:`');
      return typeof value === 'string'
        ? rendering(place, () => render(value, scope))
        : typeof value === 'boolean'
          ? String(value)
          : value;
    };
    return isList(place.value) ? place.value.map(fill) : (fill(place.value) ?? undefined);
  }

  #useGrader(kind: 'panel' | 'embedding', place: Place, test: Test): void {
    const given =
      place.at('provider').value === undefined ? test.at('options', 'provider') : place.at('provider');
    const byKind = isObject(given?.value) && ('text' in given.value || 'embedding' in given.value);
    const named = byKind ? given.at(kind === 'panel' ? 'text' : 'embedding') : given;
    const found = named?.value === undefined ? undefined : graderAt(named, this.env);
    const fits = found && (byKind || /embed/.test(found.model) === (kind === 'embedding'));
    const grader = fits
      ? found
      : graderAt(new Place(place.source, DEFAULT_GRADERS[kind], place.path), this.env);
    if (!fits)
      this.notices.add(
        `No grader is named for \`${String(place.at('type').value)}\`, so ${grader.model} is asked.`,
      );
    if (canonical((this.#graders[kind] ??= grader)) !== canonical(grader))
      throw (named ?? place).lacks('use of several graders in one config');
  }
}
