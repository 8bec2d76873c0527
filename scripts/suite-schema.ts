// Writes the JSON Schema of a suite, for editors. It is part of the build.
import { writeFileSync } from 'node:fs';
import { z } from 'zod';

const source = new URL('../harness/suite/schema.js', import.meta.url).href;
const { suiteFile } = (await import(source)) as { suiteFile: z.ZodType };
const schema = z.toJSONSchema(suiteFile, {
  io: 'input',
  target: 'draft-7',
  unrepresentable: 'any',
  reused: 'ref',
});
writeFileSync(
  new URL('../suite.schema.json', import.meta.url),
  `${JSON.stringify({ title: 'A Stopline suite', ...schema })}\n`,
);
