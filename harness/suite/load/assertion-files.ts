import path from 'node:path';
import { isList, isObject } from '../../base/json.js';
import { fromWorkingFolder } from '../../base/paths.js';
import { readText } from '../../base/read-text.js';
import { readsFileLater } from '../schema/assertion.js';
import { Source } from './source.js';

/** Any other value that starts with `file://` is text, as in a check that no such address leaks. */
const DATA_FILE = /^file:\/\/(.+\.(txt|md|json|ya?ml))$/is;

/** An assertion as it was written, with each `file://` value replaced by what the file holds. */
export function withFileValues(written: unknown, folder: string): unknown {
  if (!isObject(written)) return written;
  const { type, value, assert } = written;
  if (isList(assert)) return { ...written, assert: assert.map((each) => withFileValues(each, folder)) };
  if (value === undefined || readsFileLater(String(type))) return written;
  const loaded = isList(value) ? value.flatMap((item) => contentOf(item, folder)) : contentOf(value, folder);
  return { ...written, value: loaded };
}

function contentOf(value: unknown, folder: string): unknown {
  const [, name, ending = ''] = (typeof value === 'string' && DATA_FILE.exec(value)) || [];
  if (name === undefined) return value;
  const file = path.resolve(folder, name);
  return /txt|md/i.test(ending) ? readText(file, fromWorkingFolder(file)).trim() : new Source(file).value;
}
