// The part of the build that follows the compiler: what runs is bundled, and the suite's JSON Schema is written.
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { z } from 'zod';

const common = { bundle: true, charset: 'utf8', logLevel: 'warning' } as const;

/** Every command needs these, and they come in many small files. Other packages are loaded as they were installed. */
const INLINED = ['@exodus/bytes', 'ajv', 'ajv-formats', 'munkres', 'yaml', 'zod'];
const { dependencies, peerDependencies } = JSON.parse(readFileSync('package.json', 'utf8')) as Record<
  string,
  object
>;

const [harness, reportPage] = await Promise.all([
  // Node takes longer to find a few hundred modules than a short command takes to run.
  build({
    ...common,
    entryPoints: [
      'cli/main.ts',
      'cli/program.ts',
      'index.ts',
      'playwright/index.ts',
      'gateway/mcp-bridge.ts',
    ].map((entry) => `harness/${entry}`),
    outdir: 'dist/harness',
    platform: 'node',
    format: 'esm',
    external: Object.keys({ ...dependencies, ...peerDependencies }).filter((name) => !INLINED.includes(name)),
    // Inlined CommonJS asks for Node's own modules by `require`.
    banner: {
      js: `import { createRequire as makeRequire } from 'node:module';\nconst require = makeRequire(import.meta.url);`,
    },
    splitting: true,
    chunkNames: 'chunks/[name]-[hash]',
    metafile: true,
  }),
  build({
    ...common,
    entryPoints: ['main.tsx', 'main.css'].map((entry) => `harness/report/page/${entry}`),
    outdir: 'dist/report-page',
    minify: true,
    metafile: true,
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

const inputs = Object.keys({ ...harness.metafile.inputs, ...reportPage.metafile.inputs });
const packages = new Set(inputs.flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []));
const notices = [...packages].toSorted().map((folder) => {
  const licence = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  if (licence === undefined) throw new Error(`${folder} is bundled, but has no licence file.`);
  return `# ${path.basename(folder)}\n\n${readFileSync(path.join(folder, licence), 'utf8')}`;
});
writeFileSync('dist/harness/BUNDLED-LICENCES.txt', notices.join('\n'));

const source = new URL('../modules/suite/schema/suite.js', import.meta.url).href;
const { suiteFile } = (await import(source)) as { suiteFile: z.ZodType };
const schema = z.toJSONSchema(suiteFile, {
  io: 'input',
  target: 'draft-7',
  unrepresentable: 'any',
  reused: 'ref',
});
writeFileSync('dist/suite.schema.json', `${JSON.stringify({ title: 'A Stopline suite', ...schema })}\n`);
