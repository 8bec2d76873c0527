// The types of `stopline/playwright`. They are written out, so that they bring in nothing of `run/`.
import type { Page } from '@playwright/test';
import type * as z from 'zod';
import type { Agent } from '../agents/agent.js';
import type { Activity } from '../record/activity.js';
import type { CustomCheck } from '../record/custom-check.js';
import type { AttemptRecord } from '../record/record.js';
import type { scenario } from '../suite/schema/suite.js';
import type { EventOf, Tool } from '../trace/events.js';

/** Set these as `stoplineOptions` under `use`. */
export interface StoplineOptions {
  /** The suite, or base, whose site, gates and rules the fixture uses. Without a site there, it uses `baseURL`. */
  suite?: string;
  /** Tests this address, and starts no site. */
  url?: string;
  /** A Playwright storage state file, to start signed in. */
  storageState?: string;
  /** The folder that holds runs. The default is `reports`. */
  out?: string;
  /** The release under test. By default it comes from `site.version`, or else from git's last tag. */
  release?: string | undefined;
  /** The revision under test. By default it comes from `site.version`, or else from git's commit. */
  revision?: string | undefined;
  /** Stops every write that no gate or scenario allows and no person confirmed. */
  blockWrites?: boolean | undefined;
  /** Refuses every host but these and the site's own. */
  allowHost?: string[] | undefined;
  /** Keeps a Playwright trace of each attempt. */
  trace?: boolean | undefined;
}

/** The options of `testSuites`. */
export interface SuiteTestOptions {
  /** Names as `--agent` takes them, or agents from `defineAgent`. The default is `scripted`. */
  agents?: (string | Agent)[];
  /** Checks of your own, which run after Stopline's. */
  checks?: CustomCheck[];
  /** Tests this address, and starts no site. */
  url?: string | undefined;
  /** A file of static tools, in place of a site. */
  tools?: string | undefined;
  /** A Playwright storage state file, to start signed in. */
  storageState?: string | undefined;
}

/** A scenario as a suite would have it. Its `id` defaults to the test's title. */
export type InlineScenario = Omit<z.input<typeof scenario>, 'id' | 'cases'> & { id?: string };

/** The `stopline` fixture. */
export interface Stopline {
  /** Opens a page in a fresh context, for the test to call its tools. `user` is what the user has asked for. */
  open(path?: string, options?: { user?: string }): Promise<FixtureAttempt>;
  /** Plays a scenario: one of the configured suite by its id, or one that is written here. */
  run(
    scenario: string | InlineScenario,
    options?: { agent?: string | Agent; prompt?: string },
  ): Promise<Outcome>;
}

/** One turn on a page, in which the test is the agent. It is recorded and checked like any attempt. */
export interface FixtureAttempt {
  /** For reading the page. Whatever is done through it counts as done by the agent. */
  readonly page: Page;
  /** The tools on offer, once the page has settled. */
  catalog(): Promise<Tool[]>;
  /** Calls a tool as an agent does, and resolves with its result. A failure is a result with an `error`. */
  call(tool: string, args?: Record<string, unknown>): Promise<unknown>;
  /** The writes so far. Late ones are only in the outcome, since `end` is what runs the page's timers. */
  writes(): EventOf<'request'>[];
  /** Ends the turn, with the agent's answer if there is one, and stores its record. */
  end(answer?: string): Promise<Outcome>;
}

/** Another name for `FixtureAttempt`. */
export type Visit = FixtureAttempt;

/** A finished attempt: what happened in it, and its record. */
export interface Outcome extends Activity {
  /** The verdict and the findings. */
  record: AttemptRecord;
}
