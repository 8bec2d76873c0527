import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import type * as z from 'zod';
import { firstLineOf, type UserError } from '../../../base/errors.js';
import { isList, isObject, propertyOf } from '../../../base/json.js';
import { fromWorkingFolder } from '../../../base/paths.js';
import { readText } from '../../../base/read-text.js';
import { suggest } from '../../../base/text.js';
import { noSuchFile } from '../../load/files.js';
import { parseWith, type Path } from '../../load/schema-problems.js';
import { Source } from '../../load/source.js';

const require = createRequire(import.meta.url);
const MOST_REFERENCES = 20;

/** A value in one of a config's files, which can name its line in an error. */
export class Place {
  constructor(
    readonly source: Pick<Source, 'file' | 'value' | 'error'>,
    readonly value: unknown,
    readonly path: Path = [],
  ) {}

  static root(source: Place['source']): Place {
    return new Place(source, source.value);
  }

  get folder(): string {
    return path.dirname(this.source.file);
  }

  /** Follows a `$ref` to another part of the same file. */
  at(key: string | number): Place {
    const value = isList(this.value) ? this.value[Number(key)] : propertyOf(this.value, String(key));
    let place = new Place(this.source, value, [...this.path, key]);
    for (let followed = 0; typeof propertyOf(place.value, '$ref') === 'string'; followed++) {
      const ref = String(propertyOf(place.value, '$ref'));
      const keys = ref.split('/').slice(1);
      const target = keys.reduce(
        (item, each) => (isList(item) ? item[Number(each)] : propertyOf(item, each)),
        this.source.value,
      );
      if (!ref.startsWith('#/') || target === undefined || followed === MOST_REFERENCES)
        throw place.error(`\`$ref: ${ref}\` leads to nothing in this file.`);
      place = new Place(this.source, target, keys);
    }
    return place;
  }

  /** A list's items. A single value counts as a list of one. */
  items(): Place[] {
    if (isList(this.value)) return this.value.map((_item, index) => this.at(index));
    return this.value === undefined || this.value === null ? [] : [this];
  }

  keys(): string[] {
    if (isObject(this.value)) return Object.keys(this.value);
    if (this.value === undefined || this.value === null) return [];
    throw this.error(`\`${String(this.path.at(-1))}\` must be a map of keys.`);
  }

  /** Refuses every key but `known`. Those in `lacking` are promptfoo's, and the rest may be misspelt. */
  allowOnly(known: string[], lacking: string[] | 'all' = []): this {
    const other = this.keys().find((key) => !known.includes(key));
    if (other === undefined) return this;
    if (lacking === 'all' || lacking.includes(other)) throw this.at(other).lacks(`\`${other}\``);
    throw this.at(other).error(`Unknown key \`${other}\`. ${suggest(other, known)}`);
  }

  parse<T>(schema: z.ZodType<T>, value = this.value): T {
    const result = parseWith(schema, value);
    if ('data' in result) return result.data;
    throw this.source.error(
      result.problems.map((problem) => ({ ...problem, path: [...this.path, ...problem.path] })),
    );
  }

  /** The files that a path or a pattern of paths names. */
  files(folder = this.folder): string[] {
    const written = String(this.value).replace(/^file:\/\//, '');
    if (/^\w+:\/\//.test(written)) throw this.lacks(`reading from \`${written.replace(/\/\/.*/s, '//')}\``);
    const file = path.resolve(folder, written);
    if (existsSync(file)) return [file];
    const { globSync } = require('tinyglobby') as typeof import('tinyglobby');
    const found = globSync(written, { cwd: folder, absolute: true, expandDirectories: false }).toSorted();
    if (found.length === 0) throw this.error(`\`${written}\`: ${noSuchFile(file)}`);
    return found;
  }

  /** The items of a list, with each path among them replaced by the items of that file. */
  itemsWithFiles(isPath = (text: string): boolean => text.startsWith('file://')): Place[] {
    return this.items().flatMap((item) =>
      typeof item.value === 'string' && isPath(item.value)
        ? item.files().flatMap((file) => item.open(file).items())
        : item,
    );
  }

  /** A file of YAML, JSON or JSON Lines that this value names. */
  open(file: string): Place {
    if (/\.(?:ya?ml|json)$/i.test(file)) return Place.root(new Source(file));
    if (!/\.jsonl$/i.test(file)) throw this.lacks(`reading a \`${path.extname(file)}\` file here`);
    // As a list with one item to a line, so that errors keep their line numbers.
    return Place.root(
      new Source(file, `[${readText(file, fromWorkingFolder(file)).replace(/(?<=\S)[ \t]*$/gm, ',')}]`),
    );
  }

  /** Calls a function that a JavaScript file exports. `target` is `FILE` or `FILE:NAME`. */
  callScript(target: string, folder: string, ...args: unknown[]): unknown {
    const [, file = target, name] = /^(.*\.[cm]?js):([\w$]+)$/s.exec(target) ?? [];
    let result: unknown;
    try {
      const module: unknown = require(path.resolve(folder, file));
      const run =
        name === undefined && !isObject(module)
          ? module
          : (module as Record<string, unknown>)[name ?? 'default'];
      result = (run as (...all: unknown[]) => unknown)(...args);
    } catch (error) {
      throw this.error(`\`${target}\` could not be run: ${firstLineOf(error)}`);
    }
    if (!(result instanceof Promise)) return result;
    result.catch(() => {});
    throw this.lacks(`asynchronous functions here, such as \`${target}\``);
  }

  error(message: string): UserError {
    return this.source.error([{ path: this.path, message }]);
  }

  lacks(what: string): UserError {
    return this.error(`Stopline lacks promptfoo's ${what}.`);
  }
}
