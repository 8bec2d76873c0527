import { appendFileSync, cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';

interface Stored {
  id: string;
  scenario: string;
  tracePath: string;
}

/** Makes a sealed run of `count` records, each with its own scenario and files, from the attempts of a small one. */
export async function multiplyRun(runDir: string, count: number, out: string): Promise<void> {
  const read = (name: string): string => readFileSync(path.join(runDir, name), 'utf8');
  const manifest = JSON.parse(read('run.json')) as { id: string; release: string; plan: Stored[] };
  const records = read('records.jsonl')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line) as Stored);
  const dir = path.join(out, manifest.release, manifest.id);
  mkdirSync(dir, { recursive: true });
  const plan = Array.from({ length: count }, (_each, index) => {
    const record = records[index % records.length] as Stored;
    const name = `${index + 1}-${record.scenario}`;
    const own = { id: `${manifest.id}/${name}`, scenario: name };
    cpSync(path.join(runDir, record.tracePath, '..'), path.join(dir, 'attempts', name), { recursive: true });
    appendFileSync(
      path.join(dir, 'records.jsonl'),
      `${JSON.stringify({ ...record, ...own, tracePath: `attempts/${name}/trace.jsonl` })}\n`,
    );
    return { ...manifest.plan.find(({ id }) => id === record.id), ...own };
  });
  writeFileSync(path.join(dir, 'run.json'), JSON.stringify({ ...manifest, plan }));
  writeFileSync(path.join(dir, 'tools.jsonl'), read('tools.jsonl'));
  const seal = new URL('../../modules/store/seal.js', import.meta.url).href;
  writeFileSync(
    path.join(dir, 'seal.json'),
    ((await import(seal)) as { sealOf(dir: string): string }).sealOf(dir),
  );
}
