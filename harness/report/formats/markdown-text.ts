import { oneLine } from '../../base/escape.js';
import { linkTo } from './links.js';

/** GitHub takes a job summary of up to 1 MiB. */
const MOST_ROWS = 1000;

export function table(head: string[], rows: (string | number)[][]): string {
  const lines = [head, head.map(() => '---'), ...rows.slice(0, MOST_ROWS)].map(
    (cells) => `| ${cells.join(' | ')} |`,
  );
  const rest = rows.length - MOST_ROWS;
  if (rest > 0) lines.push('', `${rest} more rows are left out here. The other formats have them all.`);
  return lines.join('\n');
}

/** Escapes text, so that it yields no markup, HTML, link or mention. */
export function text(words: string): string {
  return oneLine(words).replace(
    /[\\`*[\]<>|~&$@#]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|:(?=\/\/)|(?<=www)\./gu,
    '\\$&',
  );
}

export function linked(markup: string, file: string | null, from: string): string {
  return file === null ? markup : `[${markup}](${linkTo(file, from)})`;
}
