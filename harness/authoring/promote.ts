import { copyFileSync, existsSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { stringify } from 'yaml';
import { UserError, writeError } from '../base/errors.js';
import { makeFolder } from '../base/paths.js';
import { slugOf } from '../base/text.js';
import type { AttemptRecord } from '../record/record.js';
import type { FoundRecord } from '../store/find-record.js';
import {
  entriesIn,
  ENTRY_FILES,
  ENTRY_FORMAT_VERSION,
  readFailure,
  type Failure,
} from '../suite/formats/corpus-entry.js';
import { loadSuites } from '../suite/load/index.js';
import { withKind } from '../suite/schema/step.js';
import { mapSteps } from '../suite/steps.js';
import { eventsOf } from '../trace/events.js';
import { parseTrace } from '../trace/format.js';
import { entrySuite } from './entry-suite.js';
import { freeName } from './free-name.js';

/** Findings that a change to the site can mend. The others are the agent's, and a replay would only repeat them. */
const SITE_FAULT =
  /^(?:execution|confirm|probe|writes)\.|^gate\.(?!handover|other-tool|agent-)|^selection\.(?:catalog|unknown-tool)$|^arguments\.schema$/;

export interface Promoted {
  folder: string;
  failure: Failure;
  /** The environment variables that its scenario needs in place of secrets. */
  variables: string[];
}

/** Copies a failed attempt into the corpus at `corpus`. The record and its run are only read. */
export function promote({ record, manifest }: FoundRecord, corpus: string, name?: string): Promoted {
  const { tracePath } = record;
  if (record.verdict !== 'failed' || tracePath === null)
    throw new UserError(
      'usage',
      `${record.id} is ${record.verdict.replace('_', ' ')}, and only a failure can be promoted.`,
    );
  const attempt = record.source?.attempt ?? record.id;
  const existing = entriesIn(corpus).find((entry) => readFailure(entry).origin['attempt'] === attempt);
  if (existing !== undefined)
    throw new UserError('usage', `This attempt is in the corpus already, as ${existing}.`);

  const trace = parseTrace(tracePath);
  const stored = manifest.suites.find((each) => each.name === record.suite);
  const suite = stored && mapSteps(stored, withKind);
  const judgedAs = record.source ? record.judgedAs : record.scenario;
  const scenario = suite?.scenarios.find(({ id }) => id === judgedAs);
  const folder = freeFolder(corpus, name, record);
  const { content, variables } = entrySuite({ suite, scenario, trace }, path.basename(folder), folder);
  const failure = failureOf(record, attempt, trace.header.startedAt ?? manifest.startedAt);
  try {
    makeFolder(folder);
    writeFileSync(path.join(folder, ENTRY_FILES.suite), stringify(content, { lineWidth: 110 }));
    const screenshots = eventsOf(trace.events, 'screenshot').map(({ file }) => path.basename(file));
    for (const file of [ENTRY_FILES.trace, ...screenshots]) {
      const source = path.join(path.dirname(tracePath), file);
      if (existsSync(source)) copyFileSync(source, path.join(folder, file));
    }
    writeFileSync(path.join(folder, ENTRY_FILES.failure), failureYaml(failure));
    loadSuites([folder], { scripted: false, willRun: false });
  } catch (error) {
    rmSync(folder, { recursive: true, force: true });
    throw writeError(folder, error);
  }
  return { folder, failure, variables };
}

function freeFolder(corpus: string, name: string | undefined, { scenario }: AttemptRecord): string {
  const base = path.join(corpus, slugOf(name ?? scenario) || 'failure');
  if (name !== undefined && existsSync(base))
    throw new UserError('usage', `${base} exists already.`, 'Choose another `--name`.');
  return freeName(base, existsSync);
}

function failureOf(record: AttemptRecord, attempt: string, recordedAt: string): Failure {
  const { id, suite, scenario, scenarioVersion, agent, prompt, release, revision, source } = record;
  const findings = record.findings.filter(({ layer }) => layer !== 'environment');
  const imported = source && { file: path.basename(source.file), line: source.line };
  return {
    formatVersion: ENTRY_FORMAT_VERSION,
    rootCause: '',
    replay: findings.some(({ check }) => SITE_FAULT.test(check)),
    failureClass: String(record.failureClass),
    findings: findings.map((finding) => ({ ...finding })),
    origin: {
      record: id,
      attempt,
      release,
      revision,
      suite: suite || undefined,
      scenario,
      scenarioVersion,
      agent,
      prompt,
      recordedAt,
      imported,
    },
  };
}

function failureYaml(failure: Failure): string {
  return stringify(failure, { lineWidth: 110 })
    .replace(/^rootCause:/m, '# Why it happened, and what mended it.\n$&')
    .replace(
      /^replay:/m,
      "# Whether the recorded calls can show a fix. They can't where the fault was the agent's own.\n$&",
    );
}
