import { closeSync, openSync, readSync } from 'node:fs';
import { codeOf, firstLineOf, UserError } from './errors.js';
import { formatNumber, LIMITS } from './limits.js';

const CHUNK_BYTES = 64 * 1024;

/** A text file in pieces: UTF-8, or the UTF-16 that Windows tools write, by its byte-order mark. */
function* readChunks(file: string, name: string, strict = true): Generator<string> {
  let encoding: string | undefined;
  let handle: number | undefined;
  try {
    handle = openSync(file, 'r');
    const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
    let decoder: TextDecoder | undefined;
    for (let size = readSync(handle, buffer); size > 0; size = readSync(handle, buffer)) {
      const mark = buffer.subarray(0, Math.min(size, 2)).toString('hex');
      encoding ??= mark === 'fffe' ? 'utf-16le' : mark === 'feff' ? 'utf-16be' : 'utf-8';
      decoder ??= new TextDecoder(encoding, { fatal: strict });
      yield decoder.decode(buffer.subarray(0, size), { stream: true });
    }
  } catch (error) {
    if (codeOf(error) === 'ERR_ENCODING_INVALID_ENCODED_DATA') {
      throw new UserError(
        'input',
        `${name}: the file is not valid ${encoding?.toUpperCase()}.`,
        'Save it as UTF-8.',
      );
    }
    throw new UserError(
      'input',
      `${name}: ${codeOf(error) === 'ENOENT' ? 'there is no such file' : firstLineOf(error)}.`,
    );
  } finally {
    if (handle !== undefined) closeSync(handle);
  }
}

/** A whole text file, with `\n` for every kind of line break. `name` is how errors call it. */
export function readText(file: string, name = file, most: number = LIMITS.file): string {
  let text = '';
  for (const chunk of readChunks(file, name))
    if ((text += chunk).length > most) throw tooLong(`${name}: the file`, most);
  return text.replaceAll(/\r\n?/g, '\n');
}

function tooLong(what: string, most: number): UserError {
  return new UserError('input', `${what} has more than ${formatNumber(most)} characters.`, 'Split it.');
}

/** A file's lines one at a time, each with its number, so that its size doesn't matter. Unless `strict`, a bad byte spoils only its line. */
export function* readLines(file: string, { strict = true } = {}): Generator<[line: string, number: number]> {
  let rest = '';
  let number = 0;
  for (const chunk of readChunks(file, file, strict)) {
    // A carriage return at the very end may be the first half of a line break.
    const lines = /[\r\n]/.test(chunk) ? (rest + chunk).split(/\r\n|\r(?!$)|\n/) : [rest + chunk];
    rest = lines.pop() ?? '';
    for (const line of lines) yield [line, ++number];
    if (rest.length > LIMITS.file) throw tooLong(`${file}:${number + 1}: the line`, LIMITS.file);
  }
  if (rest !== '') yield [rest.replace(/\r$/, ''), ++number];
}
