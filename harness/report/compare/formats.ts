import { oneLine, printableJson } from '../../base/escape.js';
import { mapValues } from '../../base/json.js';
import type { Notice } from '../../record/notice.js';
import { FORMAT_VERSION } from '../../store/layout.js';
import { linked, shipParagraphs, table, text } from '../formats/markdown-text.js';
import { shipLines } from '../words.js';
import { CHANGES } from './compare.js';
import type { Change, Comparison } from './comparison.js';
import { describeCatalogChange, changeLines, describeRelease, describeTotals } from './words.js';

type ComparisonFormat = (comparison: Comparison, notices: Notice[]) => string;

const CATALOG = 'Changes to the tool catalog';

const plain: ComparisonFormat = (comparison, notices) => {
  const { before, after, catalog, decision } = comparison;
  const toolLines = catalog.map((change) => `  ${change.tool}: ${describeCatalogChange(change)}`);
  const blocks = [
    [
      `${describeRelease(before)} → ${describeRelease(after)}`,
      ...notices.map(({ message }) => `Warning: ${message}`),
    ],
    ...changeLines(comparison).map(({ title, lines }) => [
      `${title} (${lines.length})`,
      ...lines.flatMap(({ name, move, cause, tracePath }) => [
        `  ${name}: ${move}`,
        ...(cause ? [`    ${cause}`, ...(tracePath ? [`    ${tracePath}`] : [])] : []),
      ]),
    ]),
    toolLines.length > 0 ? [CATALOG, ...toolLines] : [],
    decision ? shipLines(decision) : [],
    [describeTotals(comparison)],
  ];
  return `${blocks
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.map(oneLine).join('\n'))
    .join('\n\n')}\n`;
};

const md: ComparisonFormat = (comparison, notices) => {
  const { before, after, catalog, decision } = comparison;
  const toolRows = catalog.map((change) => [text(change.tool), text(describeCatalogChange(change))]);
  const parts = [
    `# ${text(describeRelease(before))} → ${text(describeRelease(after))}`,
    ...notices.map(({ message }) => `> **Warning:** ${text(message)}`),
    ...(decision ? shipParagraphs(decision) : []),
    describeTotals(comparison),
    ...changeLines(comparison).flatMap(({ title, lines }) => [
      `## ${title}`,
      table(
        ['Scenario', 'Change', 'Cause'],
        lines.map(({ name, move, cause, tracePath }) => [
          linked(text(name), tracePath, '.'),
          text(move),
          text(cause),
        ]),
      ),
    ]),
    ...(toolRows.length > 0 ? [`## ${CATALOG}`, table(['Tool', 'Change'], toolRows)] : []),
  ];
  return `${parts.join('\n\n')}\n`;
};

const json: ComparisonFormat = (comparison, notices) => {
  const summary = mapValues(CHANGES, (_title, change) => comparison[change as Change].length);
  return `${printableJson({ formatVersion: FORMAT_VERSION, summary, notices, ...comparison }, 2)}\n`;
};

export const COMPARISON_FORMATS = { text: plain, md, json };
