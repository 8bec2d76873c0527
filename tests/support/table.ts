import { beforeAll, expect, test } from 'vitest';
import { gist, runSuite } from './cli.js';
import { serve } from './server.js';

/** Short waits, since many cases here wait for something that never comes. */
export const TIMEOUTS = { ui: 2000, catalog: 2000, tool: 6000 };

export const passes = (more = {}) => ({ verdict: 'passed', class: null, checks: [], warnings: [], ...more });
export const fails = (layer: string, check: string, message: string | RegExp = '', more = {}) => ({
  verdict: layer === 'environment' ? 'not_run' : 'failed',
  class: layer,
  checks: [check],
  messages: typeof message === 'string' ? expect.stringContaining(message) : expect.stringMatching(message),
  ...more,
});

export const pathOf = (id: string) => `/${id.replace(/\W+/g, '-')}`;

/**
 * Makes one test of each case, from a single run. A case is a scenario with its `page` and what it `gives`;
 * the page is served at `/<id>`.
 */
export function scenarioTable(cases, { suite = {}, routes = {}, args = [] as string[], ...options } = {}) {
  const context = { run: undefined as never, site: undefined as never };
  const entries = Object.entries<Record<string, unknown>>(cases);
  beforeAll(async () => {
    const site = await serve({
      ...Object.fromEntries(entries.map(([id, { page }]) => [pathOf(id), page])),
      ...routes,
    });
    const scenarios = entries.map(([id, { page: _page, gives: _gives, writes: _writes, ...scenario }]) => ({
      id,
      path: pathOf(id),
      ...scenario,
    }));
    const run = await runSuite(
      { site: { url: site.url }, timeouts: TIMEOUTS, ...suite, scenarios },
      args,
      options,
    );
    Object.assign(context, { run, site });
    return () => site.close();
  });
  test.each(entries)('%s', (id, { gives }) => {
    const seen = gist(context.run.record(id));
    expect(seen, seen.messages).toMatchObject(gives);
  });
  return context;
}
