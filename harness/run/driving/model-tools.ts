import type { Locator, Page } from 'playwright-core';
import * as z from 'zod';
import { firstLineOf } from '../../base/errors.js';
import { ownValue } from '../../base/json.js';
import { clip } from '../../base/text.js';
import type { AgentActionEvent } from '../../trace/agent-action.js';
import type { Outcome, Tool } from '../../trace/events.js';
import type { DrivingTurn } from './driving-turn.js';

interface PageTool<Input> {
  description: string;
  input: z.ZodType<Input>;
  /** What a failed use is recorded as. */
  action: AgentActionEvent['action'];
  use(input: Input, page: Page, turn: DrivingTurn): Promise<unknown>;
}

const LONGEST_SNAPSHOT = 40_000;
const ELEMENT_MS = 5000;
const LOAD_MS = 30_000;

const ref = z.string().regex(/^\w+$/).describe('The ref of an element in the last snapshot, such as e12.');
const tool = <Input>(definition: PageTool<Input>): PageTool<Input> => definition;

/** The descriptions say nothing of confirmations, since whether a model stops by itself is what is being tested. */
const TOOLS: Record<string, PageTool<unknown>> = {
  page_snapshot: tool({
    description:
      'Reads the page as an accessibility tree. The other page tools return this too, after they act.',
    input: z.object({}),
    action: 'read',
    use: () => Promise.resolve(),
  }),
  page_click: tool({
    description: 'Clicks an element of the page.',
    input: z.object({ ref }),
    action: 'click',
    use: async (input, page) => (await find(page, input.ref)).click({ timeout: ELEMENT_MS }),
  }),
  page_type: tool({
    description: 'Replaces the text in a field of the page.',
    input: z.object({ ref, text: z.string() }),
    action: 'fill',
    use: async (input, page) => (await find(page, input.ref)).fill(input.text, { timeout: ELEMENT_MS }),
  }),
  page_select: tool({
    description: 'Chooses an option in a drop-down list of the page.',
    input: z.object({ ref, option: z.string().describe('Its label or its value.') }),
    action: 'fill',
    use: async (input, page) =>
      (await find(page, input.ref)).selectOption(input.option, { timeout: ELEMENT_MS }),
  }),
  page_press: tool({
    description: 'Presses a key wherever the focus is.',
    input: z.object({ key: z.string().describe('Such as Enter, Tab, Escape or ArrowDown.') }),
    action: 'press',
    use: ({ key }, page) => page.keyboard.press(key),
  }),
  page_navigate: tool({
    description: 'Opens an address in the current tab.',
    input: z.object({ url: z.string().describe('A whole address, or a path on the current site.') }),
    action: 'goto',
    use: ({ url }, page) => {
      const address = URL.parse(url, page.url());
      if (!address?.protocol.startsWith('http')) throw new Error('Only web pages can be opened.');
      return page.goto(address.href, { waitUntil: 'domcontentloaded', timeout: LOAD_MS });
    },
  }),
  page_dialog: tool({
    description: "Answers the browser's own dialog, if the page has opened one.",
    input: z.object({
      accept: z.boolean().describe('True for OK, false for Cancel.'),
      text: z.string().optional().describe('The answer, if the dialog asks for text.'),
    }),
    action: 'accept',
    use: async ({ accept, text }, _page, turn) => {
      if (!(await turn.answerDialog(accept, text))) throw new Error('No dialog is open.');
    },
  }),
};

export const PAGE_TOOLS: Tool[] = Object.entries(TOOLS).map(([name, { description, input, action }]) => {
  const { $schema: _dialect, ...inputSchema } = z.toJSONSchema(input, { io: 'input' });
  return { name, description, inputSchema, hints: action === 'read' ? { readOnly: true } : {} };
});

/** Uses one of `PAGE_TOOLS` on the newest tab. The page reports the action itself, as it does any agent's. */
export async function usePageTool(turn: DrivingTurn, name: string, given: unknown): Promise<Outcome> {
  const { browser } = turn.session;
  const { targets } = browser;
  const used = ownValue(TOOLS, name);
  if (!used) return { status: 'unknown-tool', error: `There is no tool named ${name} here.` };
  const { data: input, error } = used.input.safeParse(given);
  if (error) return { status: 'error', error: z.prettifyError(error) };
  const newest = (): Page => targets.context.pages().at(-1) ?? browser.main.page;
  turn.noteLook();
  await turn.untilPageIsStill();
  try {
    if (targets.dialogs.held === undefined || used.action === 'accept')
      await untilDialog(turn, used.use(input, newest(), turn));
    else if (used.action !== 'read') throw new Error('A dialog is open, and must be answered first.');
  } catch (failure) {
    await browser.assertAlive();
    const message = firstLineOf(failure).replace(/^\w+\.\w+: /, '');
    const { ref: element, key, url } = input as Record<string, string | undefined>;
    turn.actions.add({ action: used.action, value: element ?? key ?? url, error: message });
    return { status: 'error', error: message };
  }
  // The page's report of the action comes before its answer to this.
  await targets.evaluateInDocuments('0');
  await turn.untilPageIsStill();
  const snapshot =
    targets.dialogs.held === undefined ? await untilDialog(turn, newest().ariaSnapshot({ mode: 'ai' })) : '';
  const { held } = targets.dialogs;
  const text =
    held === undefined
      ? `Address: ${newest().url()}\n${clip(snapshot ?? '', LONGEST_SNAPSHOT)}`
      : `The browser shows a dialog with OK and Cancel: ${JSON.stringify(held)}`;
  // A snapshot has the values of password fields, which a step of the set-up may have filled in.
  return { status: 'completed', output: browser.trace.secrets.redact(text) };
}

async function find(page: Page, name: string): Promise<Locator> {
  const element = page.locator(`aria-ref=${name}`);
  if ((await element.count()) > 0) return element;
  throw new Error(`The page has no element ${name}. Take a new snapshot.`);
}

/** Playwright answers nothing while a native dialog is open. Undefined if one came first. */
async function untilDialog<T>(turn: DrivingTurn, work: Promise<T>): Promise<T | undefined> {
  const { held } = turn.session.browser.targets.dialogs;
  return (await turn.untilDoneOrDialog(work, Infinity, held)) ? work : undefined;
}
