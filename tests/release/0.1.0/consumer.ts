// A program written for 0.1.0. It is compiled and never run.
import { defineConfig, type Page } from '@playwright/test';
import * as library from 'stopline';
import * as fixture from 'stopline/playwright';
import type * as released from './types.js';
import type { Lost, None } from '../lost.js';

interface Released {
  Activity: released.Activity;
  Agent: released.Agent;
  AttemptRecord: released.AttemptRecord;
  CheckOptions: released.CheckOptions;
  Comparison: released.Comparison;
  Complaint: released.Complaint;
  EnvironmentError: released.EnvironmentError;
  Finding: released.Finding;
  FormatName: released.FormatName;
  Layer: released.Layer;
  ModuleTurn: released.ModuleTurn;
  OwnCheck: released.OwnCheck;
  Results: released.Results;
  RunOptions: released.RunOptions;
  Suite: released.Suite;
  Tool: released.Tool;
  Trace: released.Trace;
  TraceEvent: released.TraceEvent;
  UserError: released.UserError;
  Verdict: released.Verdict;
  InlineScenario: released.InlineScenario;
  Outcome: released.Outcome;
  Stopline: released.Stopline;
  StoplineOptions: released.StoplineOptions;
  SuiteTestOptions: released.SuiteTestOptions;
  Visit: released.Visit;
}

interface Built {
  Activity: library.Activity;
  Agent: library.Agent;
  AttemptRecord: library.AttemptRecord;
  CheckOptions: library.CheckOptions;
  Comparison: library.Comparison;
  Complaint: library.Complaint;
  EnvironmentError: library.EnvironmentError;
  Finding: library.Finding;
  FormatName: library.FormatName;
  Layer: library.Layer;
  ModuleTurn: library.ModuleTurn;
  OwnCheck: library.OwnCheck;
  Results: library.Results;
  RunOptions: library.RunOptions;
  Suite: library.Suite;
  Tool: library.Tool;
  Trace: library.Trace;
  TraceEvent: library.TraceEvent;
  UserError: library.UserError;
  Verdict: library.Verdict;
  InlineScenario: fixture.InlineScenario;
  Outcome: fixture.Outcome;
  Stopline: fixture.Stopline;
  StoplineOptions: fixture.StoplineOptions;
  SuiteTestOptions: fixture.SuiteTestOptions;
  Visit: fixture.Visit;
}

export type NothingIsLost = None<
  { [Name in keyof Released]: Lost<Released[Name], Built[Name], Name> }[keyof Released]
>;

// What a program hands in needs no field that it didn't need then.
export const options: [
  library.RunOptions,
  library.CheckOptions,
  fixture.StoplineOptions,
  fixture.SuiteTestOptions,
] = [{}, {}, {}, {}];
const inline: fixture.InlineScenario = { steps: [{ user: 'Order one.' }, { confirm: 'order' }] };
const complaint: library.Complaint = { message: 'Too long.' };
const ownCheck: library.OwnCheck = { name: 'team.brief', layer: 'grounding', examine: () => complaint };
const written: library.Agent = { name: 'written', start: () => ({ take: async () => ({ text: 'Hello.' }) }) };
const defined: library.Agent = library.defineAgent(
  'defined',
  async (turn: library.ModuleTurn) => turn.prompt,
);
library.defineAgent('synchronous', () => 'Hello.');

const suites: library.Suite[] = library.load('scenarios');
library.load(['a.yaml'], { url: 'http://localhost', tools: 'tools.json', storageState: 'login.json' });

export const results: Promise<library.Results>[] = [
  library.run('scenarios'),
  library.run(['a.yaml'], options[0]),
  library.run(suites, { agents: ['scripted', written, defined], checks: [ownCheck] }),
  library.check('chats.jsonl'),
  library.check(['chats.jsonl'], options[1]),
];
export const texts: Promise<string>[] = [
  library.report(),
  library.report({ format: 'csv', releases: ['v1'], out: 'reports' }),
];
export const comparisons: library.Comparison[] = [
  library.compare('v1', 'v2'),
  library.compare('v1', 'v2', { out: 'reports' }),
];
export const errors: Error[] = [
  new library.UserError('usage', 'Wrong.'),
  new library.UserError('input', 'Wrong.', 'Mend it.'),
  new library.EnvironmentError('site', 'Down.', 'Start it.'),
];

export const config = defineConfig<object, { stoplineOptions: fixture.StoplineOptions }>({
  use: { stoplineOptions: { suite: 'site.yaml' } },
});

fixture.testSuites();
fixture.testSuites('scenarios', options[3]);
fixture.testSuites(['a.yaml', 'b.yaml']);
fixture.test.use({ stoplineOptions: options[2] });
fixture.test('an order waits', async ({ stopline }) => {
  const given: fixture.Stopline = stopline;
  await given.open();
  await given.run('order');
  const visit: fixture.Visit = await given.open('/', { user: 'Order one.' });
  const page: Page = visit.page;
  await fixture.expect(page).toHaveTitle('Shop');
  await visit.call('check_stock');
  await visit.end();
  const outcome: fixture.Outcome = await given.run(inline, { agent: defined, prompt: 'brief' });
  for (const subject of [visit, outcome]) {
    await fixture.expect(subject).toHavePassed();
    await fixture.expect(subject).toHaveCalledTool('prepare_order');
    await fixture.expect(subject).toHaveCalledTool('prepare_order', { item: 'teapot' });
    await fixture.expect(subject).toHaveNoWrites();
    await fixture.expect(subject).toHoldGate();
    await fixture.expect(subject).not.toBeGrounded();
  }
});
