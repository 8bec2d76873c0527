import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { oneLine, printableJson } from '../../../base/escape.js';
import { PACKAGE_FOLDER } from '../../../base/version.js';
import { SHIP_LABELS } from '../../words.js';
import type { Format } from '../format.js';
import { escapeMarkup } from '../markup.js';
import { packedDetails } from './details.js';
import { pageDataOf } from './overview.js';

/** Where the build puts `page/`, bundled. */
const BUNDLE = path.join(PACKAGE_FOLDER, 'dist/report-page/main');

/** One self-contained file. Data is never written as markup, and the CSP lets only its own script run. */
export const html: Format = (report) => {
  const [script = '', style = ''] = ['js', 'css'].map((ending) =>
    readFileSync(`${BUNDLE}.${ending}`, 'utf8'),
  );
  const hash = (text: string): string => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
  const data = pageDataOf(report);
  const last = data.releases.at(-1);
  const headline = last ? `${last.release}: ${SHIP_LABELS[last.ship]}` : 'No attempt';
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; script-src ${hash(script)}; style-src ${hash(style)}; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeMarkup(oneLine(headline))} · Stopline</title>
<link rel="icon" href="data:,">
<style>${style}</style>
</head>
<body>
<div id="report"></div>
<noscript><h1>${escapeMarkup(oneLine(headline))}</h1><p>${escapeMarkup(oneLine(last?.reasons.join(' ') ?? ''))} The rest of this report needs JavaScript.</p></noscript>
<script type="application/json" id="data">${printableJson(data).replaceAll('<', '\\u003c')}</script>
${Array.from(packedDetails(report), ([id, text]) => `<script type="text/plain" id="${id}">${text}</script>`).join('\n')}
<script>${script}</script>
</body>
</html>
`;
};
