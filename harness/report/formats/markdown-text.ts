import { oneLine } from '../../base/escape.js';
import type { ShipDecision } from '../results.js';
import { commandsOf, SHIP_LABELS } from '../words.js';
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

/** A ship decision, with the commands that would supply what is missing, and what its gates were tested for. */
export function shipParagraphs(decision: ShipDecision): string[] {
  const { ship, release, reasons, coverage } = decision;
  const commands = commandsOf(decision).map((command) => `    ${oneLine(command)}`);
  const gates = coverage.gates.map(({ name, held, breached, confirmed, probed }) => [
    text(name),
    held,
    breached,
    confirmed,
    probed,
  ]);
  return [
    `**${SHIP_LABELS[ship]}:** ${text(release)}. ${text(reasons.join(' ').replaceAll('`', ''))}`,
    ...(commands.length > 0 ? ['To supply what is missing:', commands.join('\n')] : []),
    ...(gates.length > 0 ? [table(['Gate', 'Held', 'Breached', 'Confirmed', 'Probed'], gates)] : []),
  ];
}
