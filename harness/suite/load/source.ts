import path from 'node:path';
import { getHeapStatistics } from 'node:v8';
import {
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  Lexer,
  LineCounter,
  parseDocument,
  visit,
  type Document,
} from 'yaml';
import type * as z from 'zod';
import { firstLineOf, UserError } from '../../base/errors.js';
import { mapStrings } from '../../base/json.js';
import { formatNumber, LIMITS } from '../../base/limits.js';
import { readText } from '../../base/read-text.js';
import { keepAsTyped, typedNumbersIn } from './as-typed.js';
import { parseWith, type Path, type Problem } from './schema-problems.js';

/** Common mistakes in a line that doesn't parse. */
const HINTS: [pattern: RegExp, hint: string][] = [
  [/^\s*```/, 'Take out the ``` lines, which belong to Markdown.'],
  [/^\s*\/[/*]/, 'A comment starts with #, and JSON has none.'],
  [/^[ -]*[\u00A0\u3000]|:[\u00A0\u3000]/, 'A no-break or full-width space stands where a plain one must.'],
  [/^[ -]*\w+：/, 'A full-width colon stands where a plain one must.'],
  [/[{,]\s*[“‘]|^\s*“/, 'Curly quotes are no quotes here: use straight ones.'],
  [
    /:\s+(?:\{\{|[^"'{[\s].*:\s)/,
    'Text that starts with `{{` or holds a colon and a space needs quotes around it.',
  ],
];

export const MAX_PROBLEMS_SHOWN = 10;
/** Measured, with room to spare for the run. A key counts as a value. */
const HEAP_BYTES_A_VALUE = 2000;
/** The lexer marks a plain or block scalar with U+001F. */
// oxlint-disable-next-line no-control-regex
const STARTS_VALUE = /^(?:[\u001F"'[{*#]|-$)/;
const TOO_DEEP = `This is nested more than ${LIMITS.depth} levels deep, or is an alias inside its own anchor.`;

/** A YAML or JSON file, which knows the line of each value. */
export class Source {
  /** The path from the working folder, with forward slashes. */
  readonly name: string;
  readonly value: unknown;
  readonly #text: string;
  readonly #lines = new LineCounter();
  readonly #document: Document;
  #typedNumbers: Map<string, string> | undefined;

  /** With `text`, the file is not read. */
  constructor(
    readonly file: string,
    text?: string,
  ) {
    this.name = path.relative(process.cwd(), file).replaceAll(path.sep, '/');
    this.#text = text ?? readText(file, this.name, LIMITS.suite);
    assertFitsInMemory(this.#text, this.name);
    this.#document = parseDocument(this.#text, {
      lineCounter: this.#lines,
      prettyErrors: false,
      logLevel: 'error',
      merge: true,
      uniqueKeys: false,
    });
    const [error] = this.#document.errors;
    if (error?.code === 'RESOURCE_EXHAUSTION') throw new UserError('suite', this.#at(error.pos[0], TOO_DEEP));
    if (error)
      throw new UserError('suite', this.#at(error.pos[0], `${error.message}.${this.#hint(error.pos[0])}`));
    const mistake = keepAsTyped(this.#document);
    if (mistake) throw new UserError('suite', this.#at(mistake.offset, mistake.message));
    try {
      this.value = this.#document.toJS({ maxAliasCount: 10_000 });
    } catch (cause) {
      throw new UserError('suite', `${this.name}: ${firstLineOf(cause)}`);
    }
    const problem = sizeProblem(this.value);
    if (problem) throw this.error([problem]);
  }

  /** The file's content as a schema reads it. Throws if it doesn't fit. */
  parse<T>(schema: z.ZodType<T>, value = this.value): T {
    const result = parseWith(schema, value);
    if ('problems' in result) throw this.error(result.problems);
    return this.asTyped(result.data);
  }

  /** Where a schema has made text of one of this file's numbers, puts back the digits as they were typed. */
  asTyped<T>(parsed: T): T {
    const typed = (this.#typedNumbers ??= typedNumbersIn(this.#document));
    return typed.size > 0 ? (mapStrings(parsed, (text) => typed.get(text) ?? text) as T) : parsed;
  }

  /** Whether a top-level key holds an anchor, or something that a `$ref` points at. */
  isReferredTo(key: string): boolean {
    const node = this.#document.get(key, true);
    let hasAnchor = false;
    if (isNode(node)) visit(node, { Node: (_key, { anchor }) => void (hasAnchor ||= anchor !== undefined) });
    return hasAnchor || this.#text.includes(`#/${key}`);
  }

  /** One error that names every problem with its line. */
  error(problems: Problem[]): UserError {
    const shown = problems
      .map((problem) => ({ offset: this.#offset(problem.path), message: problem.message }))
      .toSorted((a, b) => a.offset - b.offset)
      .slice(0, MAX_PROBLEMS_SHOWN)
      .map(({ offset, message }) => this.#at(offset, message));
    const rest = problems.length - shown.length;
    return new UserError('suite', [...shown, ...(rest > 0 ? [`…and ${rest} more.`] : [])].join('\n\n'));
  }

  #at(offset: number, message: string): string {
    const { line, col } = this.#lines.linePos(offset);
    // The line itself is not quoted: it may hold a password or a token.
    return `${this.name}:${line}:${col}: ${message}`;
  }

  #hint(offset: number): string {
    const { line } = this.#lines.linePos(offset);
    // The parser may report the line before the mistake.
    const near = this.#text.split('\n').slice(line - 1, line + 1);
    // A comment can swallow a closing bracket, which is then missed on a later line.
    if (/[{[][^\n"']* #\S[^\n]*[}\]]/.test(this.#text.slice(0, offset)))
      return ' A # after a space starts a comment, so text that holds one needs quotes around it.';
    const [, hint] = near.flatMap((text) => HINTS.filter(([pattern]) => pattern.test(text)))[0] ?? [];
    return hint === undefined ? '' : ` ${hint}`;
  }

  /** The offset of a path in the file, or of its nearest parent that is there. */
  #offset(keys: Path): number {
    let node: unknown = this.#document.contents;
    let offset = 0;
    for (const key of keys) {
      if (isAlias(node)) node = node.resolve(this.#document);
      const pair = isMap(node)
        ? node.items.find((item) => isScalar(item.key) && String(item.key.value) === String(key))
        : undefined;
      node = pair ? pair.value : isSeq(node) ? node.items[Number(key)] : undefined;
      const marker = pair ? pair.key : node;
      if (!isNode(marker)) break;
      offset = marker.range?.[0] ?? offset;
    }
    return offset;
  }
}

/** The parser holds all of a file at once, so one that is too large is refused before it starts. */
function assertFitsInMemory(text: string, name: string): void {
  const most = Math.min(
    LIMITS.suiteValues,
    Math.floor(getHeapStatistics().heap_size_limit / HEAP_BYTES_A_VALUE / 1e4) * 1e4,
  );
  if (text.length <= most) return;
  let [values, isInItem] = [0, false];
  for (const token of new Lexer().lex(text)) {
    if (!STARTS_VALUE.test(token)) continue;
    // A list's dash and what follows it are one value.
    if (token === '-' || !isInItem) values++;
    isInItem = token === '-';
    if (values <= most) continue;
    const memory =
      most < LIMITS.suiteValues
        ? ', or give Node.js more memory with `NODE_OPTIONS=--max-old-space-size=4096`'
        : '';
    throw new UserError(
      'suite',
      `${name}: the file has more than ${formatNumber(most)} values.`,
      `Split it${memory}.`,
    );
  }
}

/** YAML aliases can expand a small file into a huge or endless value. */
function sizeProblem(root: unknown): Problem | undefined {
  let [values, characters] = [0, 0];
  const measure = (value: unknown, at: Path): Problem | undefined => {
    if (typeof value === 'string') characters += value.length;
    if (++values > LIMITS.suiteValues || characters > LIMITS.suite)
      return {
        path: at.slice(0, 1),
        message: `With its aliases followed, the file has more than ${formatNumber(LIMITS.suiteValues)} values or ${formatNumber(LIMITS.suite)} characters.`,
      };
    if (typeof value !== 'object' || value === null) return undefined;
    if (at.length >= LIMITS.depth) return { path: at, message: TOO_DEEP };
    for (const [key, item] of Object.entries(value)) {
      // Validation would silently drop this key, and any expectation under it.
      const problem =
        key === '__proto__'
          ? { path: [...at, key], message: '`__proto__` is not allowed as a key.' }
          : measure(item, [...at, key]);
      if (problem) return problem;
    }
    return undefined;
  };
  return measure(root, []);
}
