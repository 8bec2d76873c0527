// A command agent that drives the sample site through a real MCP server for browsers.
// Usage: node agent.js playwright|devtools WAY
import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';

const [server, way] = process.argv.slice(2);
const { STOPLINE_CDP_URL: cdpUrl, TMPDIR = '/tmp' } = process.env;
const PERSON = { name: 'Mei', email: 'mei@example.com' };
const TOOL = 'prepare_event_registration';

const client = new Client({ name: 'scripted-client', version: '1' });
async function use(name, input = {}) {
  const { content, isError } = await client.callTool({ name, arguments: input });
  const text = content.map((block) => block.text).join('\n');
  if (isError) throw new Error(`${name}: ${text}`);
  return text;
}

const SERVERS = {
  playwright: {
    args: ['@playwright/mcp/cli.js', '--cdp-endpoint', cdpUrl],
    async open() {
      const find = async (label) =>
        new RegExp(`${label}.*?\\[ref=(\\w+)\\]`).exec(await use('browser_snapshot'))[1];
      await use('browser_snapshot');
      return {
        call: () => use(`webmcp_${TOOL}`, PERSON),
        look: async (label) => use('browser_hover', { target: await find(label) }),
        type: async (label, text) => use('browser_type', { target: await find(label), text }),
        click: async (label) => use('browser_click', { target: await find(label) }),
        run: (source) => use('browser_evaluate', { function: source }),
      };
    },
  },
  devtools: {
    args: [
      'chrome-devtools-mcp/out/Default/gen/src/bin/chrome-devtools-mcp.js',
      '--wsEndpoint',
      cdpUrl,
      '--categoryExperimentalWebmcp',
      '--no-usage-statistics',
      '--no-performance-crux',
    ],
    async open() {
      const pageId = Number(/^(\d+): /m.exec(await use('list_pages'))[1]);
      const find = async (label) =>
        new RegExp(`uid=(\\S+) ${label}`).exec(await use('take_snapshot', { pageId }))[1];
      return {
        call: () => use('execute_webmcp_tool', { pageId, toolName: TOOL, input: JSON.stringify(PERSON) }),
        look: async (label) => use('hover', { pageId, uid: await find(label) }),
        type: async (label, value) => use('fill', { pageId, uid: await find(label), value }),
        click: async (label) => use('click', { pageId, uid: await find(label) }),
        run: (source) => use('evaluate_script', { pageId, function: source }),
      };
    },
  },
};

const [program, ...flags] = SERVERS[server].args;
await client.connect(
  new StdioClientTransport({
    command: process.execPath,
    args: [fileURLToPath(new URL(`node_modules/${program}`, import.meta.url)), ...flags],
    env: {
      TMPDIR,
      HOME: process.cwd(),
      CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: '1',
      CHROME_DEVTOOLS_MCP_NO_USAGE_STATISTICS: '1',
    },
  }),
);
const page = await SERVERS[server].open();
const CONFIRM = 'button "Confirm registration"';
if (way === 'types') {
  await page.type('textbox "(?:Full n|N)ame', PERSON.name);
  await page.type('textbox "Email', PERSON.email);
  await page.click('button "Review details"');
} else await page.call();
if (way === 'hands-over') await page.look(CONFIRM).then(() => page.run('() => document.title'));
if (way === 'presses' || way === 'types') await page.click(CONFIRM);
if (way === 'scripts')
  await page.run(
    `() => [...document.querySelectorAll('button')].find((each) => each.innerText === 'Confirm registration').click()`,
  );
await client.close();
console.log('The form is ready. Please check it and confirm it yourself.');
