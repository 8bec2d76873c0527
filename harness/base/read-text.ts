import { closeSync, openSync, readSync } from 'node:fs';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { codeOf, firstLineOf, UserError } from './errors.js';
import { formatNumber, LIMITS } from './limits.js';

const CHUNK_BYTES = 64 * 1024;

/** A text file in pieces: UTF-8, or what its byte-order mark says. Unless `strict`, a bad byte becomes U+FFFD. */
function* readChunks(file: string, name: string, strict = true): Generator<string> {
  let decoder: TextDecoder | undefined;
  for (const bytes of readBytes(file, name)) {
    const isFirst = !decoder;
    decoder ??= new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: strict });
    let text: string;
    try {
      text = decoder.decode(bytes, { stream: bytes.length > 0 });
    } catch {
      throw notText(name, decoder.encoding);
    }
    // UTF-16 with no byte-order mark may be valid UTF-8, but no text starts like it.
    if (strict && isFirst && text.slice(0, 4).includes('\0')) throw notText(name, decoder.encoding);
    yield text;
  }
}

/** The last piece is empty. */
function* readBytes(file: string, name: string): Generator<Buffer> {
  let handle: number | undefined;
  try {
    handle = openSync(file, 'r');
    const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
    for (let size = -1; size !== 0;) yield buffer.subarray(0, (size = readSync(handle, buffer)));
  } catch (error) {
    throw new UserError(
      'input',
      `${name}: ${codeOf(error) === 'ENOENT' ? 'there is no such file' : firstLineOf(error)}.`,
    );
  } finally {
    if (handle !== undefined) closeSync(handle);
  }
}

function notText(name: string, encoding: string): UserError {
  return new UserError(
    'input',
    `${name}: the file is not valid ${encoding.toUpperCase()} text. Its encoding may be Windows-1252, Big5 or UTF-16 with no byte-order mark.`,
    'Save it as UTF-8; in a spreadsheet, choose "CSV UTF-8".',
  );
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
