// The part of the build that follows the compiler: what runs is bundled, and the suite's JSON Schema is written.
import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { z } from 'zod';

const common = { bundle: true, charset: 'utf8', logLevel: 'warning' } as const;

const [harness] = await Promise.all([
  // Node takes longer to find a few hundred modules than a short command takes to run.
  build({
    ...common,
    entryPoints: ['cli/main.ts', 'index.ts', 'playwright/index.ts', 'gateway/mcp-bridge.ts'].map(
      (entry) => `harness/${entry}`,
    ),
    outdir: 'dist/harness',
    platform: 'node',
    format: 'esm',
    packages: 'external',
    splitting: true,
    chunkNames: 'chunks/[name]-[hash]',
    metafile: true,
  }),
  build({
    ...common,
    entryPoints: ['main.tsx', 'main.css'].map((entry) => `harness/report/page/${entry}`),
    outdir: 'dist/report-page',
    minify: true,
  }),
  build({
    ...common,
    entryPoints: ['main.ts', 'main.css'].map((entry) => `sample-site/browser/${entry}`),
    outdir: 'dist/sample-site/assets',
    format: 'esm',
  }),
]);

const CHUNKS = 'dist/harness/chunks';
for (const name of readdirSync(CHUNKS))
  if (!(`${CHUNKS}/${name}` in harness.metafile.outputs)) rmSync(path.join(CHUNKS, name));

const source = new URL('../modules/suite/schema.js', import.meta.url).href;
const { suiteFile } = (await import(source)) as { suiteFile: z.ZodType };
const schema = z.toJSONSchema(suiteFile, {
  io: 'input',
  target: 'draft-7',
  unrepresentable: 'any',
  reused: 'ref',
});
writeFileSync('dist/suite.schema.json', `${JSON.stringify({ title: 'A Stopline suite', ...schema })}\n`);
